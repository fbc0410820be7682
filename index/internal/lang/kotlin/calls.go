package kotlin

import (
	"slices"

	"skel/index/internal/facts"
	"skel/index/internal/lang/internal/jvm"
	"skel/index/internal/lang/kotlin/internal/ast"
)

// A site is a call as far as it decides what is called.
type site struct {
	at        node
	name      string
	meaning   facts.Meaning // of the methods that are looked for
	arguments facts.ExprID  // Unknown for a function that is only referred to
}

// siteOf describes a call of a name with the Arguments among the children of n.
func (x *extractor) siteOf(n node, name string) site {
	return site{n, name, facts.MethodOf(len(x.arguments(n))), x.argumentsOf(n)}
}

// argumentsOf returns a Call of nothing, in which the body of a lambda has no say.
func (x *extractor) argumentsOf(n node) facts.ExprID {
	list := x.ChildOfKind(n, ast.Arguments)
	if list == none {
		return x.b.Arguments()
	}
	return x.lowering.Once(list, func(node) facts.ExprID {
		return x.application(n, facts.External, nil, func(value node) facts.ExprID {
			if x.Kind(value) == ast.Lambda {
				return x.b.Func(nil, nil, false, facts.Unknown)
			}
			return x.value(value)
		})
	})
}

// application returns a Call of callee with the arguments of n.
func (x *extractor) application(n node, callee facts.ExprID, typeArgs []facts.ExprID, lower func(node) facts.ExprID) facts.ExprID {
	arguments := x.arguments(n)
	values, labels := make([]facts.ExprID, len(arguments)), make([]string, len(arguments))
	for i, argument := range arguments {
		values[i], labels[i] = lower(x.valueOf(argument)), x.nameOf(argument)
		if x.Nodes[argument].Field == ast.TrailingField {
			labels[i] = facts.LastLabel
		} else if x.Has(argument, ast.Star) {
			values[i] = x.b.Element(values[i], 0)
		}
	}
	if slices.ContainsFunc(labels, func(label string) bool { return label != "" }) {
		typeArgs = append(typeArgs, x.b.Labels(labels))
	}
	return x.b.Call(callee, typeArgs, values)
}

// callee returns what a Call or Infix calls.
func (x *extractor) callee(n node) facts.ExprID {
	if x.Kind(n) == ast.Infix {
		return x.method(x.value(x.owner(n)), x.siteOf(n, x.nameOf(n)))
	}
	switch f := x.owner(n); x.Kind(f) {
	case ast.Name:
		return x.lowering.Once(f, func(f node) facts.ExprID { return x.functionInScope(x.siteOf(n, x.name(f))) })
	case ast.Select:
		return x.lowering.Once(f, func(f node) facts.ExprID { return x.selectedFunction(f, x.siteOf(n, x.nameOf(f))) })
	case ast.This:
		if x.Kind(x.Parent(n)) == ast.Constructor {
			return x.b.Named(x.marks[x.classAround(n, "")].owner)
		}
	case ast.SuperRef:
		return x.typeNamed(x.superclass(x.classAround(n, "")))
	}
	return x.value(x.owner(n))
}

// superclass returns the type that a class's constructors delegate to, or none. Where only secondary constructors
// pass it arguments, it is taken to be the first.
func (x *extractor) superclass(class node) node {
	if _, known := x.superclasses[class]; !known {
		x.superclasses[class] = x.findSuperclass(class)
	}
	return x.superclasses[class]
}

func (x *extractor) findSuperclass(class node) node {
	for _, super := range x.all(class, ast.Super) {
		if x.Has(super, ast.Arguments) {
			return x.typeOf(super)
		}
	}
	if x.Has(class, ast.Constructor) || !x.Has(x.ChildOfKind(class, ast.Body), ast.Constructor) && !x.hasModifier(class, "expect") {
		return none
	}
	return x.typeOf(x.ChildOfKind(class, ast.Super))
}

func (x *extractor) selectedFunction(selection node, s site) facts.ExprID {
	owner := x.value(x.owner(selection))
	if b := x.local(s.name, s.at, facts.AsValue); b != nil && x.owner(x.withoutNull(x.typeOf(b.At))) != none && x.holdsFunction(b.At) {
		return x.first(x.b.Suited(x.member(owner, s.name, s.meaning), s.arguments), x.variable(b.At))
	}
	found := x.method(owner, s)
	if pkg := x.inPackage(selection); pkg != facts.Unknown {
		function := x.b.Choice(facts.NoReceiver, facts.Unknown, s.arguments, x.b.Member(pkg, functionPrefix+s.name))
		return x.first(found, function, x.b.MemberAs(pkg, s.name, facts.AsValue))
	}
	return found
}

// method returns what owner.name(…) calls: a member, an extension, or a property or class of that name. A member that
// does not seem to take the arguments is the last resort, since then their types were not understood.
func (x *extractor) method(owner facts.ExprID, s site) facts.ExprID {
	method := x.b.MemberAs(owner, s.name, s.meaning)
	extension := x.b.Choice(facts.SomeReceiver, owner, s.arguments, x.sources(functionPrefix, s.name, s.at, x.receiversAt(s.at))...)
	return x.first(x.b.Suited(method, s.arguments), extension, x.b.Suited(x.member(owner, s.name, facts.AsValue), s.arguments), method)
}

// holdsFunction reports whether a variable is declared so that calling its name surely calls its value.
func (x *extractor) holdsFunction(variable node) bool {
	return x.Kind(x.withoutNull(x.typeOf(variable))) == ast.FuncType || x.Kind(x.valueOf(variable)) == ast.Lambda
}

// maxHidden bounds the local namesakes that a call may mean.
const maxHidden = 16

// functionInScope returns what name(…) calls.
func (x *extractor) functionInScope(s site) facts.ExprID {
	var found, values, lastResorts readings
	b := x.local(s.name, s.at, facts.AsValue)
	for hidden := 0; b != nil && !x.isTopLevel(b.At) && hidden < maxHidden; b, hidden = x.scopes.Outer(b), hidden+1 {
		switch {
		case b.Decl != facts.Top:
			found.add(x.b.Suited(x.b.Named(b.Decl), s.arguments))
			lastResorts.add(x.b.Named(b.Decl))
		case x.holdsFunction(b.At):
			return x.first(append(found, x.variable(b.At))...)
		case b.Meaning == facts.AsValue:
			values.add(x.variable(b.At))
		}
	}
	if x.implicitVariable(x.owner(s.at)) != none {
		return x.implicitValue(x.owner(s.at))
	}
	receivers := x.receiversFor(s.name, s.at)
	sources := x.sources(functionPrefix, s.name, s.at, receivers)
	for _, r := range receivers {
		method := x.b.MemberAs(r, s.name, s.meaning)
		found.add(x.b.Suited(method, s.arguments))
		found.add(x.b.Choice(facts.KnownReceiver, r, s.arguments, sources...))
		values.add(x.b.Suited(x.b.MemberAs(r, s.name, facts.AsValue), s.arguments))
	}
	for _, owner := range x.opened {
		found.add(x.b.Suited(x.b.MemberAs(owner, s.name, s.meaning), s.arguments))
	}
	for _, imported := range x.imported[s.name] {
		if x.b.Expr(imported.owner).Op != facts.OpModule {
			found.add(x.b.MemberAs(imported.owner, imported.name, s.meaning))
		}
	}
	found.add(x.b.Choice(facts.NoReceiver, facts.Unknown, s.arguments, sources...))
	found = append(found, values...)
	var outer readings
	x.topLevel(&outer, s.name, s.at, facts.AsValue)
	for _, value := range outer {
		found.add(x.b.Suited(value, s.arguments))
	}
	if x.Enclosing(s.at, ast.Lambda) != none && !jvm.IsTypeName(s.name) { // it may have a receiver of an unknown type
		found.add(x.b.Choice(facts.SomeReceiver, facts.Unknown, s.arguments, sources...))
	}
	return x.first(append(found, lastResorts...)...)
}

// referenced returns what "a::name" or "::name" refers to, where a is a value or a type.
func (x *extractor) referenced(n node) facts.ExprID {
	s := site{at: n, name: x.nameOf(n), meaning: facts.AsMethod}
	switch qualifier := x.owner(n); {
	case qualifier == none:
		return x.functionInScope(s)
	case x.Kind(qualifier) == ast.Call && !x.Has(qualifier, ast.Arguments), jvm.IsTypeName(x.lastName(qualifier)):
		return x.first(x.method(x.classValue(qualifier), s), x.member(x.value(qualifier), s.name, facts.AsValue|facts.AsMethod))
	default:
		return x.method(x.value(qualifier), s)
	}
}

// classValue returns a value of the class that an expression names.
func (x *extractor) classValue(n node) facts.ExprID {
	if x.Kind(n) == ast.Call { // it only has type arguments
		n = x.owner(n)
	}
	if x.Kind(n) != ast.Name && x.Kind(n) != ast.Select {
		return facts.Unknown
	}
	return x.b.Instance(x.property(n, reading))
}

// operatorName returns the method that an operator stands for.
func operatorName(operator string) string {
	switch operator {
	case "+":
		return "plus"
	case "-":
		return "minus"
	case "*":
		return "times"
	case "/":
		return "div"
	case "%":
		return "rem"
	case "..":
		return "rangeTo"
	case "..<":
		return "rangeUntil"
	}
	return ""
}

func unaryName(operator string) string {
	switch operator {
	case "+":
		return "unaryPlus"
	case "-":
		return "unaryMinus"
	case "!":
		return "not"
	case "++":
		return "inc"
	case "--":
		return "dec"
	}
	return ""
}

// implied returns the method that syntax calls on a value, and the arguments.
func (x *extractor) implied(n node, owner facts.ExprID, name string, args ...facts.ExprID) (method, arguments facts.ExprID) {
	s := site{n, name, facts.MethodOf(len(args)), x.b.Arguments(args...)}
	if owner <= facts.External || name == "" {
		return facts.Unknown, s.arguments
	}
	extension := x.b.Choice(facts.KnownReceiver, owner, s.arguments, x.sources(functionPrefix, name, n, x.receiversAt(n))...)
	return x.first(x.b.Suited(x.b.MemberAs(owner, name, s.meaning), s.arguments), extension), s.arguments
}

// impliedResult returns what such a method gives.
func (x *extractor) impliedResult(n node, owner facts.ExprID, name string, args ...facts.ExprID) facts.ExprID {
	method, _ := x.implied(n, owner, name, args...)
	return x.b.Call(method, nil, args)
}

func (x *extractor) argumentValues(n node) (values []facts.ExprID) {
	for _, argument := range x.arguments(n) {
		values = append(values, x.value(x.valueOf(argument)))
	}
	return values
}

// call returns the Call that a node with Arguments makes.
func (x *extractor) call(n node) facts.ExprID {
	switch x.Kind(n) {
	case ast.Super, ast.Annotation:
		return x.application(n, x.typeNamed(x.typeOf(n)), x.typeArguments(x.typeOf(n)), x.value)
	case ast.EnumEntry:
		return x.application(n, x.b.Static(x.b.Decl(x.marks[n].owner).Parent), nil, x.value)
	case ast.Call, ast.Infix:
		return x.lowering.Once(n, func(n node) facts.ExprID { return x.application(n, x.callee(n), x.typeArguments(n), x.value) })
	}
	return facts.Unknown
}

// expected returns the type that the place of n asks for, from which a lambda takes its parameters and its receiver.
func (x *extractor) expected(n node) facts.ExprID {
	switch parent := x.Parent(n); x.Kind(parent) {
	case ast.Argument:
		return x.expectedArgument(parent)
	case ast.Paren, ast.If, ast.Branch, ast.When:
		return x.expected(parent)
	case ast.Property, ast.Param, ast.Fun, ast.Cast:
		return x.lowerType(x.typeOf(parent))
	case ast.Jump:
		return x.lowerType(x.typeOf(x.Enclosing(n, ast.Fun)))
	}
	return facts.Unknown
}

func (x *extractor) expectedArgument(argument node) facts.ExprID {
	call := x.Parent(x.Parent(argument))
	if x.Kind(call) == ast.Assign || x.Kind(call) == ast.Binary {
		return x.value(x.owner(call))
	}
	expected := x.b.Argument(x.call(call), x.Position(argument))
	if x.Kind(call) == ast.Call && x.Position(argument) == 0 && jvm.IsTypeName(x.lastName(x.owner(call))) { // Runnable { … }
		return x.first(expected, x.b.Instance(x.callee(call), x.typeArguments(call)...))
	}
	return expected
}

// expectedOfLambda is remembered at the lambda's block, which is never a value by itself.
func (x *extractor) expectedOfLambda(lambda node) facts.ExprID {
	return x.lowering.Once(x.valueOf(lambda), func(node) facts.ExprID { return x.expected(lambda) })
}
