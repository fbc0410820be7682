package scala

import (
	"skel/index/internal/facts"
	"skel/index/internal/lang/internal/jvm"
	"skel/index/internal/lang/scala/internal/ast"
)

// isUniversal reports whether an operator is one that every value has.
func isUniversal(name string) bool {
	return name == "==" || name == "!=" || name == "eq" || name == "ne"
}

// use records what the name, selection or operation at n refers to.
func (x *extractor) use(n node) {
	at, role := max(n, x.Child(n, ast.NameField)), facts.RoleCall
	var target facts.ExprID
	switch kind, name := x.Kind(n), x.name(at); {
	case kind == ast.Apply:
		at, target = x.owner(n), x.appliedMember(x.owner(n))
	case kind == ast.TypeName || kind == ast.TypeSelect || kind == ast.Projection:
		if target, role = x.reference(n), facts.RoleType; x.isCreated(n) && target > facts.External {
			// A call finds only a class, and what follows "new" may be an alias.
			x.b.UseInCall(target, x.creationOf(n), x.marks[n].owner, x.Nodes[at].Line, facts.RoleCall)
		}
	case kind == ast.Name && x.isArgumentLabel(n):
		target, role = x.labelledField(n), facts.RoleRead
	case isUniversal(name), x.Kind(x.Parent(n)) == ast.This, x.Kind(x.Parent(n)) == ast.Super:
		return
	default:
		// A plain name after a dot may be a call: nothing tells a method without parameters from a value.
		if target = x.reference(n); x.argumentsOf(n) == none && jvm.IsTypeName(name) {
			role = facts.RoleRead
		}
		if x.isWritten(n) {
			role = facts.RoleWrite
		}
	}
	if target > facts.External {
		call := facts.Unknown
		if role == facts.RoleCall {
			call = x.callOf(n)
		}
		x.b.UseInCall(target, call, x.marks[n].owner, x.Nodes[at].Line, role)
	}
}

// callOf returns the call that holds the arguments of the name or application n.
func (x *extractor) callOf(n node) facts.ExprID {
	arguments := x.argumentsOf(n)
	if x.Kind(n) == ast.Apply {
		arguments = x.ChildOfKind(n, ast.Arguments)
	}
	if arguments == none || x.Has(arguments, ast.Implicit) {
		return x.b.Arguments()
	}
	return x.application(arguments)
}

// creationOf returns the call of the constructor whose class is written at n.
func (x *extractor) creationOf(n node) facts.ExprID {
	if x.Kind(x.Parent(n)) == ast.AppliedType {
		n = x.Parent(n)
	}
	return x.application(x.ChildOfKind(x.Parent(n), ast.Arguments))
}

// isCreated reports whether a type is the class after "new", and not the parent of an anonymous one.
func (x *extractor) isCreated(n node) bool {
	if x.Kind(x.Parent(n)) == ast.AppliedType && x.Nodes[n].Field == ast.OwnerField {
		n = x.Parent(n)
	}
	creation := x.Parent(x.Parent(n))
	return x.Kind(creation) == ast.New && x.Kind(x.Parent(n)) == ast.Parents && !x.Has(creation, ast.Template) && x.position(n) == 0
}

// appliedMember returns the apply method that "f(…)" calls if f is an object or a variable. It is never guessed.
func (x *extractor) appliedMember(function node) facts.ExprID {
	if x.Kind(function) == ast.TypeApply {
		function = x.owner(function)
	}
	callee := x.reference(function)
	switch x.Kind(function) {
	case ast.Name:
		if callee == facts.Unknown {
			callee = x.value(function)
		}
	case ast.Select:
	default:
		return facts.Unknown
	}
	if callee <= facts.External {
		return facts.Unknown
	}
	return x.b.First(x.member(callee, "apply", asTerm), facts.External)
}

func (x *extractor) isArgumentLabel(n node) bool {
	assign := x.Parent(n)
	list := x.Parent(assign)
	inParentheses := x.Kind(list) == ast.Arguments && x.Nodes[list].Start < x.Nodes[assign].Start
	return x.Kind(assign) == ast.Assign && x.Nodes[n].Field == ast.OwnerField && inParentheses
}

// labelledField returns the field that "C(name = …)" or "c.copy(name = …)" sets.
func (x *extractor) labelledField(label node) facts.ExprID {
	arguments := x.Parent(x.Parent(label))
	if call := x.Parent(arguments); x.Kind(call) != ast.Parents {
		function := x.owner(call)
		if x.Kind(function) == ast.TypeApply {
			function = x.owner(function)
		}
		if name := x.name(max(function, x.Child(function, ast.NameField))); name != "copy" && !jvm.IsTypeName(name) {
			return facts.Unknown
		}
	}
	return x.member(x.application(arguments), x.name(label), asTerm)
}
