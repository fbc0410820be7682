package link

import (
	"slices"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
)

// bindings give type parameters their arguments. An argument is evaluated, or inferred from the call's
// values, only when its parameter is met.
type bindings struct {
	owner      scope    // where the parameters are declared, with the bindings around them
	typeParams []uint32 // expressions of the owner's file
	params     []uint32 // the declared types that the site's values are matched against
	site       callSite
	arguments  []*value // the memo, parallel to typeParams
	// receiver, if set, is the value on which a member of declaration holder was found: an Addition, an interface, or
	// the class of a method whose path is spelled.
	receiver *value
	holder   facts.DeclID
}

func bind(owner scope, typeParams, params []uint32, site callSite) scope {
	if len(typeParams) == 0 {
		return owner
	}
	return scope{owner.file, &bindings{owner: owner, typeParams: typeParams, params: params, site: site}}
}

// typeArgument returns what a type parameter stands for; where nothing says, its default or constraint.
func (l *linker) typeArgument(in scope, param facts.ExprID) *value {
	l.argumentsRead++
	e := l.facts(in.file).Exprs[param]
	for b := in.bindings; b != nil; b = b.owner.bindings {
		if i := slices.Index(b.typeParams, uint32(param)); i >= 0 && b.owner.file == in.file {
			if v := l.boundArgument(b, i); v != nil || i < len(b.site.typeArgs) {
				return v
			}
			if v := l.eval(in, facts.ExprID(e.B)); v != nil {
				return v
			}
			break
		}
	}
	return l.eval(scope{file: in.file}, facts.ExprID(e.A))
}

func (l *linker) boundArgument(b *bindings, i int) *value {
	if b.arguments == nil {
		b.arguments = make([]*value, len(b.typeParams))
	}
	if b.arguments[i] == nil {
		b.arguments[i] = pending
		if v := l.findArgument(b, i); v != nil {
			b.arguments[i] = v
		}
	}
	if b.arguments[i] == pending {
		return nil
	}
	return b.arguments[i]
}

func (l *linker) findArgument(b *bindings, i int) *value {
	if i < len(b.site.typeArgs) {
		return l.eval(b.site.scope, facts.ExprID(b.site.typeArgs[i]))
	}
	f, want := l.facts(b.owner.file), facts.ExprID(b.typeParams[i])
	if b.receiver != nil {
		return l.infer(b.owner, f.Decls[b.holder].Type, b.receiver, want)
	}
	// A callback's result may depend on the parameter itself, so plain values are asked first.
	for _, callbacks := range [...]bool{false, true} {
		for n := range min(len(b.params), len(b.site.args)) {
			declared := facts.ExprID(b.params[n])
			if (f.Exprs[declared].Op == facts.OpFunc) == callbacks && mentions(f, declared, want, 0) {
				if v := l.infer(b.owner, declared, l.eval(b.site.scope, facts.ExprID(b.site.args[n])), want); v != nil {
					return v
				}
			}
		}
	}
	return nil
}

// maxMention is how deep in a declared type a type parameter is looked for.
const maxMention = 4

func mentions(f *facts.File, declared, want facts.ExprID, depth int) bool {
	if declared == want || depth == maxMention {
		return declared == want
	}
	e := f.Exprs[declared]
	switch e.Op {
	case facts.OpFunc:
		return mentions(f, facts.ExprID(e.A), want, depth+1) || slices.Contains(f.List(facts.List(e.B))[e.N:], uint32(want))
	case facts.OpInstance, facts.OpUnion, facts.OpMerge, facts.OpTuple:
		return slices.ContainsFunc(f.List(facts.List(e.B)), func(part uint32) bool { return mentions(f, facts.ExprID(part), want, depth+1) })
	case facts.OpObject:
		for p := range slices.Chunk(f.List(facts.List(e.B)), facts.PropertyWidth) {
			if mentions(f, facts.ExprID(p[1]), want, depth+1) {
				return true
			}
		}
	}
	return false
}

// infer returns the part of actual that stands where declared has the type parameter want.
func (l *linker) infer(in scope, declared facts.ExprID, actual *value, want facts.ExprID) *value {
	f := l.facts(in.file)
	if declared == want {
		return actual
	}
	if actual == nil || !mentions(f, declared, want, 0) || !l.enter() {
		return nil
	}
	defer l.leave()
	e := f.Exprs[declared]
	list := f.List(facts.List(e.B))
	switch e.Op {
	case facts.OpFunc:
		if fn := l.signature(actual, 0); fn != nil {
			if i := slices.Index(list[e.N:], uint32(want)); i >= 0 && !mentions(f, facts.ExprID(e.A), want, 0) {
				return l.parameter(fn, i)
			}
			return l.infer(in, facts.ExprID(e.A), l.result(fn, callSite{}), want)
		}
		if actual.form == static {
			return l.infer(in, facts.ExprID(e.A), l.construct(actual, callSite{}), want)
		}
	case facts.OpUnion, facts.OpMerge:
		// In "T | Promise<T>" the bare parameter is the last resort.
		for _, part := range list {
			if facts.ExprID(part) != want {
				if v := l.infer(in, facts.ExprID(part), actual, want); v != nil {
					return v
				}
			}
		}
		if slices.Contains(list, uint32(want)) {
			return actual
		}
	case facts.OpTuple:
		for i, part := range list {
			if v := l.infer(in, facts.ExprID(part), l.element(actual, i), want); v != nil {
				return v
			}
		}
	case facts.OpObject:
		for p := range slices.Chunk(list, facts.PropertyWidth) {
			name := f.Str(facts.Str(p[0]))
			if name == facts.NewMember {
				return l.construct(actual, callSite{})
			}
			if v := l.infer(in, facts.ExprID(p[1]), l.typeOfAll(l.member(actual, name, facts.AsValue), false), want); v != nil {
				return v
			}
		}
	case facts.OpInstance:
		return l.inferFromInstance(in, e, actual, want)
	}
	return nil
}

// inferFromInstance pairs type arguments by position, for the same generic type or two built-in ones.
func (l *linker) inferFromInstance(in scope, declared facts.Expr, actual *value, want facts.ExprID) (found *value) {
	generics := l.refer(in, facts.ExprID(declared.A), facts.AsType)
	if len(generics) == 0 || generics[0].at.Decl == facts.Top {
		return nil
	}
	generic, list := generics[len(generics)-1].at, l.facts(in.file).List(facts.List(declared.B))
	if shape := l.shapeOf(generic, actual); shape != facts.Unknown {
		for i, param := range l.facts(generic.File).List(l.decl(generic).TypeParams) {
			if i < len(list) && found == nil {
				found = l.infer(in, facts.ExprID(list[i]), l.infer(scope{file: generic.File}, shape, actual, facts.ExprID(param)), want)
			}
		}
		return found
	}
	l.eachPart(actual, func(part *value) {
		if part.form != instance || part.bindings == nil || part.place() != generic && int(min(part.file, generic.File)) < l.projectFiles {
			return
		}
		for i := 0; found == nil && i < len(list) && len(list) == len(part.bindings.typeParams); i++ {
			found = l.infer(in, facts.ExprID(list[i]), l.boundArgument(part.bindings, i), want)
		}
	})
	return found
}

// shapeOf returns what actual is matched against in place of a generic type: an alias's target, or for
// a function or class the signature by which the type is called. Otherwise it is Unknown.
func (l *linker) shapeOf(generic graph.Place, actual *value) facts.ExprID {
	f := l.facts(generic.File)
	if decl := &f.Decls[generic.Decl]; decl.Kind == facts.KindType {
		return decl.Type
	}
	if actual.form == function || actual.form == merge && actual.parts[0].form == function {
		for d := range f.Children(generic.Decl, facts.CallMember) {
			return f.Decls[d].Type
		}
	}
	if actual.form == static {
		for d := range f.Children(generic.Decl, facts.NewMember) {
			return f.Decls[d].Type
		}
	}
	return facts.Unknown
}
