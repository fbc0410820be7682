package link

import (
	"slices"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
)

// A callSite holds the expressions that a function or generic type is applied to.
type callSite struct {
	scope
	typeArgs, args []uint32
	labels         []uint32 // parallel to args, or nil
	more           bool     // arguments follow that are not listed
}

func (l *linker) siteOf(in scope, call facts.Expr) callSite {
	f := l.facts(in.file)
	list := f.List(facts.List(call.B))
	typeArgs, labels := f.CutLabels(list[:call.N])
	return callSite{scope: in, typeArgs: typeArgs, labels: labels, args: list[call.N:], more: call.Variadic}
}

// parts takes a function value apart.
func (l *linker) parts(fn *value) (e facts.Expr, typeParams, params []uint32) {
	f := l.facts(fn.file)
	e = f.Exprs[fn.id]
	list := f.List(facts.List(e.B))
	typeParams, _ = f.CutLabels(list[:e.N])
	return e, typeParams, list[e.N:]
}

func (s callSite) count() argumentCount { return argumentCount{len(s.args), s.more} }

// functions returns what calling v may call: its overloads, in order.
func (l *linker) functions(v *value) []*value {
	if v != nil && v.form == function {
		return []*value{v}
	}
	var found []*value
	add := func(fn *value) {
		if fn.form == function {
			found = append(found, fn)
		}
	}
	l.eachPart(v, func(part *value) {
		switch part.form {
		case module:
			l.eachPart(l.typeOfAll(l.whole(part, facts.AsValue), false), add)
		case instance, object:
			l.eachPart(l.typeOfAll(l.member(part, facts.CallMember, facts.AsValue), false), add)
		default:
			add(part)
		}
	})
	return found
}

// signature returns the function of v whose number of parameters is nearest to that of the arguments, or nil.
func (l *linker) signature(v *value, arguments int) *value {
	return l.nearest(l.functions(v), arguments)
}

func (l *linker) nearest(functions []*value, arguments int) *value {
	const tooFewParameters = 100 // worse than any number left over, which may be optional
	var best *value
	bestDistance := 0
	for _, fn := range functions {
		e, _, params := l.parts(fn)
		distance := len(params) - arguments
		if distance < 0 && e.Variadic {
			distance = 0
		} else if distance < 0 {
			distance = tooFewParameters - distance
		}
		if best == nil || distance < bestDistance {
			best, bestDistance = fn, distance
		}
	}
	return best
}

// chosenFunctions returns what calling v at a site calls: several if the arguments do not decide.
func (l *linker) chosenFunctions(v *value, site callSite) []candidate {
	functions := l.functions(v)
	if len(functions) == 0 {
		return nil
	}
	var candidates []candidate
	// A prelude lists only as many parameters as carry a type, so its overloads go by their number.
	if len(functions) > 1 && !l.isPrelude(functions[0].file) {
		for _, fn := range functions {
			if e, _, _ := l.parts(fn); site.count().suits(l.facts(fn.file), e) {
				candidates = append(candidates, candidate{fn: fn})
			}
		}
	}
	if len(candidates) == 0 {
		return []candidate{{fn: l.nearest(functions, len(site.args))}}
	}
	return l.choose(candidates, site)
}

// chosenMethods is chosenFunctions for a method in a Nominal language, whose overloads may be inherited and
// so are not all in its type. For any other callee it returns nothing.
func (l *linker) chosenMethods(callee facts.ExprID, site callSite) []candidate {
	if l.facts(site.file).Info.Traits&facts.Nominal == 0 || len(site.args) == 0 {
		return nil
	}
	found := l.refer(site.scope, callee, facts.AsValue)
	if len(found) != 1 || found[0].at.Decl == facts.Top || !l.decl(found[0].at).Kind.Callable() {
		return nil
	}
	return l.chosenOverloads(found[0], site)
}

// results returns the result of the one chosen function, or an undecided union of those of several.
func (l *linker) results(chosen []candidate, site callSite) *value {
	if len(chosen) == 1 {
		return l.result(chosen[0].fn, site)
	}
	var results []*value
	for _, c := range chosen {
		result := l.result(c.fn, site)
		isRepeated := slices.ContainsFunc(results, func(seen *value) bool {
			return l.compareTypes(seen, result) == equal && seen.bindings == result.bindings
		})
		if !isRepeated {
			results = append(results, result)
		}
	}
	return l.combineResults(results, true)
}

func (l *linker) call(callee *value, site callSite) *value {
	return l.mapUnion(callee, func(v *value) *value {
		if chosen := l.chosenFunctions(v, site); len(chosen) > 0 {
			return l.results(chosen, site)
		}
		if made := l.construct(v, site); !isNameless(made) {
			return made
		}
		return nil // a dependency's function may well return one of ours
	})
}

// returnedReceiver returns the instance that a method is called on, if the method returns it. That may be
// of a subclass, which the method does not know.
func (l *linker) returnedReceiver(in scope, method facts.ExprID, fn *value) *value {
	access := l.facts(in.file).Exprs[method]
	if fn == nil || fn.form != function || access.Op != facts.OpMember {
		return nil
	}
	exprs := l.facts(fn.file).Exprs
	result := exprs[exprs[fn.id].A]
	if result.Op != facts.OpSelf {
		return nil
	}
	receiver, found := l.eval(in, facts.ExprID(access.A)), l.refer(in, method, facts.AsValue)
	if receiver == nil || receiver.form != instance && receiver.form != merge || len(found) != 1 || found[0].at.File != fn.file {
		return nil
	}
	if decl := l.decl(found[0].at); decl.Parent != facts.DeclID(result.A) || decl.Flags&facts.IsStatic != 0 {
		return nil
	}
	return receiver
}

func (l *linker) get(found []entity, site callSite) *value {
	if leadsOut(found) {
		return nil // a dependency's member may well hold one of ours
	}
	return l.mapUnion(l.typeOfAll(found, false), func(v *value) *value {
		if v.form != function && (v.form != merge || v.parts[0].form != function) {
			return v
		}
		if fn := l.signature(v, 0); fn != nil && l.accepts(fn.file, facts.ExprID(fn.id), 0) {
			return l.result(fn, site)
		}
		return v
	})
}

// accepts reports whether a value of type t takes so many arguments, as what is no Func may.
func (l *linker) accepts(file graph.FileID, t facts.ExprID, arguments int) bool {
	f := l.facts(file)
	e := f.Exprs[t]
	if e.Op != facts.OpFunc {
		return true
	}
	return argumentCount{listed: arguments}.suits(f, e)
}

func (l *linker) applied(fn *value, site callSite) scope {
	_, typeParams, _ := l.parts(fn)
	return bind(fn.scope, typeParams, l.paramsFor(fn, site), site)
}

func (l *linker) result(fn *value, site callSite) *value {
	e, _, _ := l.parts(fn)
	return l.eval(l.applied(fn, site), facts.ExprID(e.A))
}

func (l *linker) construct(class *value, site callSite) *value {
	if class == nil || !l.enter() {
		return nil
	}
	defer l.leave()
	switch class.form {
	case externalForm:
		return l.externalInstance(class, site)
	case static:
		return l.newInstance(class.place(), site)
	case module:
		return l.construct(l.typeOfAll(l.whole(class, facts.AsValue), false), site)
	case instance, object:
		constructors := l.typeOfAll(l.member(class, facts.NewMember, facts.AsValue), false)
		if chosen := l.chosenFunctions(constructors, site); len(chosen) > 0 {
			return l.results(chosen, site)
		}
	case union, merge:
		made := make([]*value, len(class.parts))
		for i, part := range class.parts {
			made[i] = l.construct(part, site)
		}
		return l.combine(class.form, made)
	}
	return nil
}

func (l *linker) newInstance(class graph.Place, site callSite) *value {
	f, in := l.facts(class.File), scope{file: class.File}
	if typeParams := f.List(f.Decls[class.Decl].TypeParams); len(typeParams) > 0 {
		var params []uint32
		if len(site.args) > 0 {
			if constructor := l.constructor(class, site); constructor != nil {
				params = l.paramsFor(constructor, site)
			}
		}
		in = bind(in, typeParams, params, site)
	}
	return l.newValue(instance, in, uint32(class.Decl))
}

// constructor returns the function that constructing a class at a site calls, or nil.
func (l *linker) constructor(class graph.Place, site callSite) *value {
	first, ok := l.firstConstructor(class)
	if !ok {
		return nil
	}
	if chosen := l.chosenFunctions(l.typeOf(entity{at: first}), site); len(chosen) > 0 {
		return chosen[0].fn
	}
	return nil
}

func (l *linker) firstConstructor(class graph.Place) (graph.Place, bool) {
	decls := l.facts(class.File).Decls
	for d := class.Decl + 1; int(d) < len(decls) && decls[d].Line <= decls[class.Decl].End; d++ {
		if decls[d].Parent == class.Decl && decls[d].Kind == facts.KindConstructor {
			return graph.Place{File: class.File, Decl: d}, true
		}
	}
	return graph.Place{}, false
}

func (l *linker) parameter(fn *value, index int) *value {
	if fn == nil {
		return nil
	}
	e, _, params := l.parts(fn)
	if e.Variadic {
		index = min(index, len(params)-1)
	}
	if index < 0 || index >= len(params) {
		return nil
	}
	return l.eval(fn.scope, facts.ExprID(params[index]))
}

// expectedArgument returns the declared type of the parameter that receives an argument.
func (l *linker) expectedArgument(in scope, call facts.Expr, index int) *value {
	if call.Op == facts.OpUnwrap { // an awaited call
		call = l.facts(in.file).Exprs[call.A]
	}
	if call.Op != facts.OpCall && call.Op != facts.OpNew {
		return nil
	}
	callee, site := l.eval(in, facts.ExprID(call.A)), l.siteOf(in, call)
	if chosen, extended := l.extensionCall(facts.ExprID(call.A), site); len(chosen) > 0 {
		return l.expectedBy(chosen[0].fn, extended, index+1)
	}
	chosen := l.chosenMethods(facts.ExprID(call.A), site)
	if len(chosen) == 0 {
		chosen = l.chosenFunctions(callee, site)
	}
	if len(chosen) > 0 {
		return l.expectedBy(chosen[0].fn, site, index)
	}
	if made := l.construct(callee, site); made != nil && made.form == instance {
		if fn := l.constructor(made.place(), site); fn != nil {
			return l.parameter(l.newValue(function, made.scope, fn.id), l.position(fn, site, index))
		}
	}
	return nil
}

// expectedBy returns the type of a parameter of fn, with the type arguments that the site gives it.
func (l *linker) expectedBy(fn *value, site callSite, index int) *value {
	in := l.applied(fn, site)
	_, _, params := l.parts(fn)
	index = l.position(fn, site, index)
	var constraint *value
	// "T extends Action" expects an Action: what T stands for would be the argument itself.
	if index >= 0 && index < len(params) {
		if declared := l.facts(fn.file).Exprs[params[index]]; declared.Op == facts.OpTypeParam {
			constraint = l.eval(in, facts.ExprID(declared.A))
		}
	}
	expected := l.parameter(l.newValue(function, in, fn.id), index)
	if constraint == nil || isExternal(constraint) {
		return expected
	}
	return l.combine(merge, []*value{constraint, expected})
}
