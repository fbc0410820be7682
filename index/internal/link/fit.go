package link

import (
	"slices"

	"skel/index/internal/facts"
)

// A fit says how well an argument suits a parameter, worst first. All above possible are certain.
type fit uint8

const (
	misfit   fit = iota
	possible     // too little is known of one of the types
	unboxed      // converted to a scalar
	anything     // the parameter takes every value
	boxed        // a scalar that is converted
	subtype
	exact
)

// fitDeclared takes a parameter's type as it is written, since evaluating a union forgets its scalars.
func (l *linker) fitDeclared(argument *value, in scope, declared facts.ExprID) fit {
	if declared == facts.Unknown {
		return anything
	}
	if !l.enter() {
		return possible
	}
	defer l.leave()
	f := l.facts(in.file)
	e := f.Exprs[declared]
	switch e.Op {
	case facts.OpUnion:
		best := misfit
		for _, part := range f.List(facts.List(e.B)) {
			best = max(best, l.fitDeclared(argument, in, facts.ExprID(part)))
		}
		return min(best, subtype)
	case facts.OpInstance:
		if found := l.refer(in, facts.ExprID(e.A), facts.AsType); len(found) == 1 && found[0].at.Decl != facts.Top {
			if alias := l.decl(found[0].at); alias.Kind == facts.KindType {
				file := found[0].at.File
				site := callSite{scope: in, typeArgs: f.List(facts.List(e.B))}
				if alias.Type == facts.Unknown {
					return possible
				}
				return l.fitDeclared(argument, bind(scope{file: file}, l.facts(file).List(alias.TypeParams), nil, site), alias.Type)
			}
		}
	}
	param := l.eval(in, declared)
	if param == nil && e.Op == facts.OpTypeParam {
		return anything
	}
	return l.fit(argument, param)
}

// fit compares two values. Type arguments are not compared.
func (l *linker) fit(argument, param *value) fit {
	if param != nil && l.isMarked(param, facts.AnyType) {
		if argument != nil && l.typeName(argument) == l.typeName(param) {
			return exact
		}
		return anything
	}
	if argument == nil || param == nil || isNameless(argument) || isNameless(param) {
		return possible
	}
	switch {
	case argument.form == union:
		return l.fitOfAll(argument.parts, param)
	case param.form == union || param.form == merge:
		return l.fitOfCompound(argument, param)
	case argument.form == merge:
		best := misfit
		for _, part := range argument.parts {
			best = max(best, l.fit(part, param))
		}
		return best
	case argument.form == text:
		return l.fitOfText(argument, param)
	case argument.scalar && l.typeName(argument) == facts.NullType:
		if param.scalar || l.isMarked(param, facts.ValueType) {
			return misfit
		}
		return subtype
	case isNamed(argument) && isNamed(param):
		return l.fitByName(argument, param)
	}
	return l.fitByForm(argument, param)
}

// isNamed reports whether v, which is not external, has a typeName.
func isNamed(v *value) bool { return v.form == instance || v.form == externalForm }

// fitOfAll is the worst fit of the alternatives of a union. A check of the type may have left only some.
func (l *linker) fitOfAll(alternatives []*value, param *value) fit {
	worst, best := exact, misfit
	for _, alternative := range alternatives {
		f := l.fit(alternative, param)
		worst, best = min(worst, f), max(best, f)
	}
	if worst == misfit && best != misfit {
		return possible
	}
	return worst
}

// fitOfCompound is never certain of a misfit for a union, which has lost its scalars.
func (l *linker) fitOfCompound(argument, param *value) fit {
	if param.form == merge {
		worst := subtype
		for _, part := range param.parts {
			worst = min(worst, l.fit(argument, part))
		}
		return worst
	}
	best := possible
	for _, part := range param.parts {
		best = max(best, l.fit(argument, part))
	}
	return min(best, subtype)
}

// fitOfText serves a named constant, which may be an enum's member.
func (l *linker) fitOfText(argument, param *value) fit {
	written := l.facts(argument.file).Str(facts.Str(argument.id))
	switch {
	case param.form == text && written == l.facts(param.file).Str(facts.Str(param.id)), param.literal == facts.Hash(written):
		return exact
	case param.scalar && param.literal == 0 && l.typeName(param) == facts.StringType:
		return subtype
	case param.form == text, param.scalar, param.form == function:
		return misfit
	}
	return possible
}

// fitByName walks the supertypes of the argument, then of what it converts to.
func (l *linker) fitByName(argument, param *value) fit {
	if l.isSameType(argument, param) {
		switch {
		case param.literal == argument.literal:
			return exact
		case param.literal == 0:
			return subtype
		case argument.literal == 0:
			return possible
		}
		return misfit
	}
	found := l.ancestry(argument, param)
	if found == isAncestor {
		return subtype
	}
	if described := l.described(argument); described != nil && int(described.file) >= l.projectFiles {
		converted := l.typeOfAll(l.member(described, facts.ConvertedMember, facts.AsValue), false)
		if converted != nil && !isNameless(converted) && (l.isSameType(converted, param) || l.ancestry(converted, param) == isAncestor) {
			if argument.scalar {
				return boxed
			}
			return unboxed
		}
	}
	if l.isAccepted(argument, param) {
		return boxed
	}
	if l.isFinal(param) || l.isFinal(argument) && !l.isStructural(param) {
		return misfit
	}
	return l.fitOfUnrelated(param, found)
}

// isAccepted reports whether a type of the project converts an argument to itself; see facts.AcceptedMember.
func (l *linker) isAccepted(argument, param *value) bool {
	if !l.isProjectType(param) {
		return false
	}
	main := l.mainPart(param.place())
	f := l.facts(main.File)
	for d := range f.Children(main.Decl, facts.AcceptedMember) {
		for _, source := range l.evalAll(scope{file: main.File}, f.List(facts.List(f.Exprs[f.Decls[d].Type].B))) {
			if source != nil && (l.isSameType(argument, source) || l.ancestry(argument, source) == isAncestor) {
				return true
			}
		}
	}
	return false
}

// fitOfUnrelated judges a parameter's type that is not among the known supertypes of the argument.
func (l *linker) fitOfUnrelated(param *value, found kinship) fit {
	switch {
	case found == ancestryUnknown, l.isStructural(param):
		return possible
	case param.form == instance && int(param.file) < l.projectFiles: // no dependency extends a type of the project
		return misfit
	case found == ancestryExternal, found == ancestryDescribed && param.form == externalForm:
		return possible
	}
	return misfit
}

// A kinship is what a walk of supertypes found: the one that it looked for, or else how far it could see.
type kinship uint8

const (
	ancestryKnown     kinship = iota // all supertypes are the project's
	ancestryDescribed                // some are the prelude's, which lists only supertypes that it has itself
	ancestryExternal                 // some are a dependency's
	ancestryUnknown
	isAncestor
)

// maxAncestors bounds a walk of supertypes.
const maxAncestors = 64

func (l *linker) ancestry(v, wanted *value) kinship {
	found := ancestryKnown
	queue := []*value{v}
	for i := 0; i < len(queue); i++ {
		if queue[i] == nil || i == maxAncestors {
			return ancestryUnknown
		}
		if i > 0 && l.isSameType(queue[i], wanted) {
			return isAncestor
		}
		t := l.described(queue[i])
		if t == nil {
			found = max(found, ancestryExternal)
			continue
		}
		f := l.facts(t.file)
		if int(t.file) >= l.projectFiles {
			found = max(found, ancestryDescribed)
		} else if f.Decls[t.id].Kind == facts.KindEnum { // it has supertypes that are not written
			found = max(found, ancestryExternal)
		}
		for _, base := range append(l.evalAll(scope{file: t.file}, f.List(f.Decls[t.id].Supers)), l.basesOfOtherParts(t)...) {
			if base == nil {
				found = ancestryUnknown
			} else if !slices.ContainsFunc(queue, func(seen *value) bool { return l.isSameType(seen, base) }) {
				queue = append(queue, base)
			}
		}
	}
	return found
}

// described returns v if it is an instance, and for a scalar an instance of the prelude's type of its name.
func (l *linker) described(v *value) *value {
	if v.form == instance {
		return v
	}
	if v.scalar {
		if found := l.ambient(v.file, l.typeName(v), facts.AsType); len(found) > 0 {
			return l.newValue(instance, scope{file: found[0].at.File}, uint32(found[0].at.Decl))
		}
	}
	return nil
}

// isSameType compares the project's types by their place, and others by their simple name.
func (l *linker) isSameType(a, b *value) bool {
	if !isNamed(a) || !isNamed(b) || isNameless(a) || isNameless(b) {
		return false
	}
	if l.isProjectType(a) || l.isProjectType(b) {
		return a.form == b.form && (a.place() == b.place() || l.mainPart(a.place()) == l.mainPart(b.place()))
	}
	return l.typeName(a) == l.typeName(b)
}

func (l *linker) isProjectType(v *value) bool {
	return v.form == instance && int(v.file) < l.projectFiles
}

// isMarked reports whether v is a type of the prelude that lists marker among its own supertypes.
func (l *linker) isMarked(v *value, marker string) bool {
	if v.form != instance || l.isProjectType(v) {
		return false
	}
	f := l.facts(v.file)
	return slices.ContainsFunc(f.List(f.Decls[v.id].Supers), func(super uint32) bool {
		e := f.Exprs[super]
		return e.Op == facts.OpInstance && f.Str(lastName(f, facts.ExprID(e.A))) == marker
	})
}

// isFinal reports whether all subtypes and supertypes of v are known.
func (l *linker) isFinal(v *value) bool {
	return v.scalar || l.isMarked(v, facts.FinalType) || l.isMarked(v, facts.ValueType)
}

// isStructural reports whether a value may suit v without naming it as a supertype.
func (l *linker) isStructural(v *value) bool {
	if v.form != instance {
		return false
	}
	f := l.facts(v.file)
	kind := f.Decls[v.id].Kind
	return f.Info.Traits&facts.Nominal == 0 && (kind == facts.KindInterface || kind == facts.KindEnum)
}

// fitByForm compares values of which at least one has no name: a function, an array, a literal object.
func (l *linker) fitByForm(argument, param *value) fit {
	switch {
	case l.isFinal(param), l.isFinal(argument) && param.form != text:
		return misfit
	case argument.form == function && param.form == function:
		return l.fitOfFunctions(argument, param)
	case argument.form == function && param.form == instance && l.isReified(argument): // no class stands for a function there
		return misfit
	case argument.form == function:
		return l.fitIfCallable(param)
	case param.form == function && argument.form != static:
		return l.fitIfCallable(argument)
	}
	nominal := l.facts(param.file).Info.Traits&facts.Nominal != 0
	switch {
	case nominal && argument.form == object && param.form == object:
		return l.fitOfArrays(l.arrayElement(argument), l.arrayElement(param))
	case nominal && (argument.form == object || param.form == object): // only an array suits an array
		return misfit
	case argument.form == object && param.form == instance && !l.isStructural(param):
		return misfit
	}
	return possible
}

// fitOfFunctions compares only the numbers of parameters, and those only where they tell overloads apart.
func (l *linker) fitOfFunctions(argument, param *value) fit {
	fn, _, _ := l.parts(argument)
	_, _, wanted := l.parts(param)
	if f := l.facts(argument.file); f.Info.Traits&facts.Reified != 0 && !(argumentCount{listed: len(wanted)}).suits(f, fn) {
		return misfit
	}
	return subtype
}

// fitIfCallable judges a function against v. A dependency's type may be one that functions stand for.
func (l *linker) fitIfCallable(v *value) fit {
	if v.form != instance && v.form != object || len(l.member(v, facts.CallMember, facts.AsValue)) > 0 {
		return possible
	}
	return misfit
}

// fitOfArrays compares elements, which are not converted.
func (l *linker) fitOfArrays(element, wanted *value) fit {
	if element == nil || !l.enter() {
		return possible
	}
	defer l.leave()
	if element.scalar || wanted != nil && wanted.scalar {
		if wanted != nil && l.isSameType(element, wanted) {
			return exact
		}
		return misfit
	}
	f := l.fit(element, wanted)
	if wanted == nil || f == anything {
		return subtype
	}
	return f
}

// arrayElement returns the element of an array that is an Object expression, or a Merge that starts with one. Otherwise it is nil.
func (l *linker) arrayElement(v *value) *value {
	if v != nil && v.form == merge {
		v = v.parts[0]
	}
	if v == nil || v.form != object {
		return nil
	}
	return l.typeOfAll(l.property(v, facts.IndexMember, facts.AsValue), false)
}
