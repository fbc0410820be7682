package python

import (
	"slices"
	"strings"

	"skel/index/internal/facts"
)

// typeFrom returns the type of a variable: as annotated, or else that of the values given at some sites.
func (x *extractor) typeFrom(v *variable, sites []site) facts.ExprID {
	for _, s := range v.firstSites() {
		if parent := x.Parent(s.name); x.Kind(parent) == kAssignment || x.Kind(parent) == kParameter && slices.Contains(sites, s) {
			if t := x.typeOf(x.Child(parent, fType)); t != facts.Unknown && s.name != x.receiverName(v) {
				return t
			}
		}
	}
	types := make([]facts.ExprID, 0, len(sites))
	for _, s := range sites {
		switch {
		case s.decl != facts.Top:
			types = append(types, x.b.Named(s.decl))
		case x.imports.bound[s.name].origin != "":
			types = append(types, x.imports.bound[s.name].expr)
		case x.Kind(x.assigned(s.name)) != kNone:
			types = append(types, x.bound(s.name, v))
		}
	}
	return x.b.Union(nonEmpty(types)...)
}

// nonEmpty keeps a union of nothing from passing for an external value.
func nonEmpty(types []facts.ExprID) []facts.ExprID {
	if len(types) == 0 {
		return []facts.ExprID{facts.Unknown}
	}
	return types
}

func (x *extractor) receiverName(v *variable) node {
	if x.Kind(v.scope.node) != kFunction {
		return none
	}
	return x.receiver(v.scope.node)
}

// bound returns the type of what one site gives to v.
func (x *extractor) bound(name node, v *variable) facts.ExprID {
	switch {
	case x.Kind(v.scope.node) == kTypeParameters:
		return x.typeParameter(name)
	case x.Contains(x.Child(v.scope.node, fParameters), name) && x.Kind(x.Parent(name)) != kWalrus:
		return x.parameter(name, v.scope)
	case x.Text(name) == "self" && x.classOf(v.scope) != nil && x.takesClass(v.scope.node):
		return x.b.Self(x.classOf(v.scope).decl)
	}
	return x.target(name)
}

// target returns the type of what is assigned to n.
func (x *extractor) target(n node) facts.ExprID {
	parent := x.Parent(n)
	switch x.Kind(parent) {
	case kAssignment:
		return x.value(x.assigned(n))
	case kWalrus:
		return x.value(x.Child(parent, fValue))
	case kFor, kForClause:
		return x.elementOf(x.Child(parent, fRight), x.Has(parent, tAsync))
	case kParentheses:
		return x.target(parent)
	case kTuple, kList:
		whole := x.target(parent)
		index, ok := x.position(parent, n)
		if !ok {
			return x.iterated(whole)
		}
		return x.b.First(x.b.Element(whole, index), x.iterated(whole))
	case kAs:
		return x.typeOf(x.patternClass(parent))
	case kAsTarget:
		return x.entered(x.Parent(parent))
	}
	return facts.Unknown
}

// maxPosition bounds the search for a place in a list.
const maxPosition = 32

// position returns the number of the operand of list that holds n, and whether that is its number at run
// time too, which it is not after a "*".
func (x *extractor) position(list, n node) (index int, certain bool) {
	certain = true
	for c := range x.Children(list) {
		if x.Contains(c, n) || index == maxPosition {
			break
		}
		if certain = certain && x.Kind(c) != kSplat; x.IsOperand(c) {
			index++
		}
	}
	return index, certain && index < maxPosition
}

// entered returns the type of b in "with a as b" or "except A as b".
func (x *extractor) entered(as node) facts.ExprID {
	if x.Kind(x.Parent(as)) == kExcept {
		return x.typeOf(x.First(as))
	}
	manager := x.value(x.First(as))
	result := x.callMethod(manager, "__enter__")
	if x.Has(x.statementOf(as), tAsync) {
		result = x.awaited(x.callMethod(manager, "__aenter__"))
	}
	// Most managers give themselves, also where __enter__ is a dependency's or a superclass's.
	return x.b.Merge(result, manager)
}

func (x *extractor) parameter(name node, function *scope) facts.ExprID {
	if x.Kind(function.node) == kFunction && x.receiver(function.node) == name {
		if x.takesClass(function.node) {
			return x.b.Static(x.classOf(function).decl)
		}
		return x.b.Self(x.classOf(function).decl)
	}
	switch parent := x.Parent(name); x.Kind(parent) {
	case kSplat:
		return x.container("list", x.typeOf(x.Child(x.Parent(parent), fType)))
	case kDoubleSplat:
		return x.container("dict", facts.External, x.typeOf(x.Child(x.Parent(parent), fType)))
	case kParameter:
		// A default of the project's tells the type; a number or None may well stand in for something else.
		if t := x.value(x.Child(parent, fValue)); t != facts.Unknown && !x.b.IsPlain(t) {
			return t
		}
	default:
		if index, ok := x.position(parent, name); ok && x.Kind(function.node) == kLambda {
			return x.lambdaParameter(function.node, index)
		}
	}
	return x.passedTo(name, function)
}

// passedTo returns the type of what this file passes for a parameter of a function that, by convention,
// no other file calls: a nested one, a private one, or the __init__ of a private class.
func (x *extractor) passedTo(parameter node, function *scope) facts.ExprID {
	called, class := function, x.classOf(function)
	if x.b.Decl(function.decl).Kind == facts.KindConstructor {
		called, class = class, nil
	}
	d := x.b.Decl(called.decl)
	name := x.b.Str(d.Name)
	private := d.Flags&facts.Local != 0 || strings.HasPrefix(name, "_") && !strings.HasSuffix(name, "__")
	position, positional := x.position(x.Child(function.node, fParameters), parameter)
	if !private || position == maxPosition || x.Has(x.Parent(parameter), kType) {
		return facts.Unknown
	}
	if x.receiver(function.node) != none {
		position--
	}
	var types []facts.ExprID
	for _, call := range x.calls[name][:min(len(x.calls[name]), maxSites)] {
		callee := x.Child(call, fFunction)
		if method, ok := x.receiverOf(x.Child(callee, fObject)); class != nil && (!ok || x.classOf(method) != class) {
			continue
		}
		if v := x.find(name, callee); class == nil && (x.Kind(callee) != kName || v == nil || v.sites[0].decl != called.decl) {
			continue
		}
		if given := x.arguments(x.Operands(x.Child(call, fArguments))); positional && position < len(given) && x.Has(call, kArguments) {
			types = append(types, given[position])
		} else {
			types = append(types, x.value(x.keywordArgument(call, x.Text(parameter))))
		}
	}
	if t := x.b.Union(types...); !x.b.IsPlain(t) {
		return t
	}
	return facts.Unknown
}

// lambdaParameter takes its type from the call that the lambda is passed to.
func (x *extractor) lambdaParameter(lambda node, index int) facts.ExprID {
	list := x.Parent(lambda)
	if x.Kind(list) == kKeyword && x.Text(x.First(list)) == "key" && x.Kind(x.Parent(x.Parent(list))) == kCall {
		call := x.Parent(x.Parent(list))
		if x.lastName(call) == "sort" {
			return x.elementOf(x.Child(x.First(call), fObject), false)
		}
		return x.elementOf(x.First(x.Parent(list)), false)
	}
	position, ok := x.position(list, lambda)
	if !ok || x.Kind(list) != kArguments || x.Kind(x.Parent(list)) != kCall {
		return facts.Unknown
	}
	call := x.b.Call(x.value(x.First(x.Parent(list))), nil, x.arguments(x.Operands(list)[:position]))
	return x.b.Param(x.b.Argument(call, position), index)
}

// function lowers a function or a lambda. A method is as its callers see it, without self.
func (x *extractor) function(n node) facts.ExprID {
	s := x.opened[n]
	var params []facts.ExprID
	variadic, receiver, defaults := false, none, 0
	if x.Kind(n) == kFunction {
		receiver = x.receiver(n)
	}
	for _, p := range x.Operands(x.Child(n, fParameters)) {
		name := x.parameterName(p)
		if name == none || name == receiver || variadic || x.Kind(x.Parent(name)) == kDoubleSplat {
			continue
		}
		params, variadic = append(params, x.typeOf(x.Child(p, fType))), x.Kind(x.Parent(name)) == kSplat
		if x.Child(p, fValue) != none {
			defaults++
		}
	}
	if x.Kind(n) == kLambda {
		return x.b.FuncWithDefaults(nil, params, defaults, variadic, x.value(x.Child(n, fBody)))
	}
	typeParams := x.typeParamsIn(x.Child(n, fTypeParameters), x.Child(n, fParameters))
	if class := x.classOf(s); class != nil && len(typeParams) > 0 {
		shared := x.classTypeParams(class.node)
		typeParams = slices.DeleteFunc(typeParams, func(p facts.ExprID) bool { return slices.Contains(shared, p) })
	}
	result := x.result(n, s)
	if x.Has(n, tAsync) && len(s.yields) == 0 {
		result = x.container("_Awaitable", result)
	}
	return x.b.FuncWithDefaults(typeParams, params, defaults, variadic, result)
}

// result returns a function's annotated result, or else the type of what it returns or yields.
func (x *extractor) result(function node, s *scope) facts.ExprID {
	if annotation := x.Child(function, fType); annotation != none {
		return x.typeOf(annotation)
	}
	var types []facts.ExprID
	for _, yield := range s.yields[:min(len(s.yields), maxSites)] {
		if x.Has(yield, tFrom) {
			types = append(types, x.elementOf(x.First(yield), false))
		} else {
			types = append(types, x.value(x.First(yield)))
		}
	}
	if len(types) > 0 {
		return x.container("_Iterator", x.b.Union(types...))
	}
	for _, value := range s.returns[:min(len(s.returns), maxSites)] {
		types = append(types, x.value(value))
	}
	return x.b.Union(nonEmpty(types)...)
}
