package kotlin

import (
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/lang/internal/jvm"
	"skel/index/internal/lang/kotlin/internal/ast"
)

// use records what the name, call or operator at n refers to.
func (x *extractor) use(n node) {
	switch x.Kind(n) {
	case ast.Name, ast.Select:
		x.useProperty(n)
	case ast.TypeRef:
		x.useType(n)
	case ast.Call:
		x.useCall(n)
	case ast.Infix:
		x.record(n, x.callee(n), x.argumentsOf(n), facts.RoleCall)
	case ast.EnumEntry:
		x.record(n, x.b.Named(x.b.Decl(x.marks[n].owner).Parent), x.argumentsOf(n), facts.RoleCall)
	case ast.Reference:
		if x.nameOf(n) != "class" {
			x.record(n, x.referenced(n), facts.Unknown, facts.RoleRead)
		}
	case ast.Argument:
		x.useLabel(n)
	default:
		x.useOperator(n)
	}
}

// record notes a use on the line of the name in n.
func (x *extractor) record(n node, target, arguments facts.ExprID, role facts.Role) {
	if target > facts.External {
		x.b.UseInCall(target, arguments, x.marks[n].owner, x.Nodes[max(n, x.Child(n, ast.NameField))].Line, role)
	}
}

func (x *extractor) useProperty(n node) {
	switch {
	case x.Kind(x.Parent(n)) == ast.Call: // see useCall
	case x.isAssigned(n):
		x.record(n, x.property(n, writing), facts.Unknown, facts.RoleWrite)
	case x.Kind(x.Parent(n)) == ast.Index && x.isAssigned(x.Parent(n)):
		x.record(n, x.property(n, reading), facts.Unknown, facts.RoleWrite)
	default:
		x.record(n, x.property(n, reading), facts.Unknown, facts.RoleRead)
	}
}

func (x *extractor) isAssigned(n node) bool {
	parent := x.Parent(n)
	return x.Kind(parent) == ast.Assign || x.Kind(parent) == ast.Unary && (x.nameOf(parent) == "++" || x.nameOf(parent) == "--")
}

func (x *extractor) useType(n node) {
	if super := x.Parent(n); x.Kind(super) == ast.Super && x.Has(super, ast.Arguments) {
		x.record(n, x.typeNamed(n), x.argumentsOf(super), facts.RoleCall)
	} else if x.primitive(x.nameOf(n)) == facts.Unknown {
		x.record(n, x.typeNamed(n), facts.Unknown, facts.RoleType)
	}
}

func (x *extractor) useCall(n node) {
	callee := x.owner(n)
	isNamed := x.Kind(callee) == ast.Name || x.Kind(callee) == ast.Select || x.Kind(x.Parent(n)) == ast.Constructor
	if isNamed && !x.callsVariable(callee) {
		x.record(callee, x.callee(n), x.argumentsOf(n), facts.RoleCall)
	}
}

// callsVariable reports whether a callee is a local variable's value, which is no symbol.
func (x *extractor) callsVariable(callee node) bool {
	b := x.local(x.name(callee), callee, facts.AsValue)
	return b != nil && b.Decl == facts.Top && x.holdsFunction(b.At) || x.implicitVariable(callee) != none
}

// useLabel makes "Point(x = 1)" and "p.copy(x = 1)" set the property x.
func (x *extractor) useLabel(n node) {
	label, call := x.nameOf(n), x.Parent(x.Parent(n))
	if label == "" {
		return
	}
	made := x.lowerType(x.typeOf(call))
	if callee := x.lastName(x.owner(call)); callee == "copy" || jvm.IsTypeName(callee) {
		made = x.value(call)
	}
	x.record(n, x.member(made, label, facts.AsValue), facts.Unknown, facts.RoleSet)
}

// useOperator records the method that an operator stands for. Where none is found, it is taken to be a built-in one.
func (x *extractor) useOperator(n node) {
	operator, owner, args := x.nameOf(n), x.value(x.owner(n)), x.argumentValues(n)
	var names []string
	switch name := operatorName(strings.TrimSuffix(operator, "=")); {
	case x.Kind(n) == ast.Index && x.isAssigned(n) && x.nameOf(x.Parent(n)) == "=":
		names, args = []string{"set"}, append(args, x.value(x.operand(x.Parent(n))))
	case x.Kind(n) == ast.Index:
		names = []string{"get"}
	case x.Kind(n) == ast.Unary:
		names = []string{unaryName(operator)}
	case x.Kind(n) == ast.Assign && name != "":
		names = []string{name + "Assign", name}
	case operator == "in" || operator == "!in":
		names, owner, args = []string{"contains"}, x.value(x.operand(n)), []facts.ExprID{owner}
	case operator == "<" || operator == ">" || operator == "<=" || operator == ">=":
		names = []string{"compareTo"}
	default:
		names = []string{name}
	}
	if x.b.IsPlain(owner) && (len(args) == 0 || x.b.IsPlain(args[0])) {
		return
	}
	var found readings
	var arguments facts.ExprID
	for _, name := range names {
		var method facts.ExprID
		method, arguments = x.implied(n, owner, name, args...)
		found.add(method)
	}
	if len(found) == 0 {
		return
	}
	at := n
	if x.Kind(n) == ast.Index {
		at = x.ChildOfKind(n, ast.Arguments)
	}
	x.record(at, x.b.First(x.first(found...), x.b.Builtin(facts.BuiltinOperator)), arguments, facts.RoleCall)
}
