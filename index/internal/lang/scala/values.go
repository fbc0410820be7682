package scala

import (
	"skel/index/internal/facts"
	"skel/index/internal/lang/internal/jvm"
	"skel/index/internal/lang/scala/internal/ast"
)

// value returns the type of an expression.
func (x *extractor) value(n node) facts.ExprID {
	switch x.Kind(n) {
	case ast.Name:
		if b := x.scopes.Find(x.name(n), n, asTerm); x.isLocal(b) {
			return x.variable(b.At)
		}
		return x.get(x.reference(n), x.name(n))
	case ast.This:
		return x.this(x.classNamed(n))
	case ast.Super:
		return x.b.Super(x.classNamed(n))
	case ast.String:
		return x.b.Instance(x.b.Builtin("String"))
	case ast.Literal:
		return jvm.Literal(&x.b, x.Text(n))
	case ast.Assign:
		return facts.External
	default:
		return x.lowering.Once(n, x.lowerValue)
	}
}

// get returns the value of a name, which a method without parameters computes. An object that is not
// the project's stays external, so that its methods are not guessed.
func (x *extractor) get(reference facts.ExprID, name string) facts.ExprID {
	if jvm.IsTypeName(name) {
		return reference
	}
	return x.b.Get(reference)
}

func (x *extractor) lowerValue(n node) facts.ExprID {
	switch x.Kind(n) {
	case ast.Select:
		if index, ok := tupleIndex(x.nameOf(n)); ok {
			return x.b.Element(x.value(x.owner(n)), index)
		}
		return x.get(x.reference(n), x.nameOf(n))
	case ast.Prefix:
		return x.b.Get(x.reference(n))
	case ast.TypeApply:
		return x.typeApplication(n)
	case ast.Apply, ast.Infix:
		return x.applied(n)
	case ast.New:
		return x.created(n)
	case ast.Typed:
		if t := x.Child(n, ast.TypeField); t != none {
			return x.lowerType(t)
		}
		return x.value(x.owner(n))
	case ast.Tuple:
		return x.tuple(x.values(x.operands(n)))
	case ast.Block:
		if statements := x.operands(n); len(statements) > 0 {
			return x.value(statements[len(statements)-1])
		}
		return facts.External
	case ast.Branches:
		return x.firstKnown(x.inField(n, ast.ValueField))
	case ast.Match:
		return x.firstKnown(x.operands(x.ChildOfKind(n, ast.Cases)))
	case ast.Case:
		return x.value(x.Child(n, ast.ValueField))
	case ast.Cases:
		return x.b.Func(nil, nil, false, x.firstKnown(x.operands(n)))
	case ast.Lambda, ast.Section:
		return x.b.Func(nil, nil, false, x.value(x.Child(n, ast.ValueField)))
	case ast.Placeholder:
		return x.placeholder(n)
	case ast.For:
		source := x.value(x.Child(x.ChildOfKind(n, ast.Generator), ast.ValueField))
		yielded := x.b.Func(nil, nil, false, x.value(x.Child(n, ast.ValueField)))
		return x.b.Call(x.member(source, "map", asTerm), nil, []facts.ExprID{yielded})
	default:
		return facts.Unknown
	}
}

func (x *extractor) values(nodes []node) (values []facts.ExprID) {
	for _, n := range nodes {
		values = append(values, x.value(n))
	}
	return values
}

// maxBranches bounds the outcomes of a condition or match that are asked for its type.
const maxBranches = 3

func (x *extractor) firstKnown(branches []node) facts.ExprID {
	found := facts.Unknown
	for _, branch := range branches[:min(len(branches), maxBranches)] {
		found = x.b.First(found, x.value(branch))
	}
	return found
}

func (x *extractor) typeApplication(n node) facts.ExprID {
	function, types := x.owner(n), x.lowerTypes(n)
	switch name := x.name(max(function, x.Child(function, ast.NameField))); {
	case len(types) == 1 && name == "asInstanceOf":
		return types[0]
	case x.reference(function) == facts.Unknown:
		return x.value(function)
	default:
		return x.b.Call(x.reference(function), types, nil)
	}
}

// argumentsOf returns the list that a name is applied to, or none.
func (x *extractor) argumentsOf(n node) node {
	if x.Kind(x.Parent(n)) == ast.TypeApply && x.Nodes[n].Field == ast.OwnerField {
		n = x.Parent(n)
	}
	if x.Kind(n) != ast.Infix {
		if n = x.Parent(n); x.Kind(n) != ast.Apply {
			return none
		}
	}
	return x.ChildOfKind(n, ast.Arguments)
}

func (x *extractor) applied(n node) facts.ExprID {
	arguments := x.ChildOfKind(n, ast.Arguments)
	switch {
	case x.Kind(n) == ast.Infix && isUniversal(x.nameOf(n)):
		return facts.External
	case x.Kind(n) == ast.Infix && x.nameOf(n) == "->":
		return x.b.Tuple(x.value(x.owner(n)), x.tuple(x.values(x.operands(arguments))))
	case x.Has(arguments, ast.Implicit):
		return x.value(x.owner(n))
	case x.Kind(n) == ast.Apply && len(x.operands(arguments)) == 0 && x.Kind(x.owner(n)) == ast.Select:
		return x.b.First(x.application(arguments), x.value(x.owner(n))) // a Java record's accessor is a field
	default:
		return x.application(arguments)
	}
}

// application returns the Call or New that an argument list belongs to.
func (x *extractor) application(arguments node) facts.ExprID {
	return x.lowering.Once(arguments, func(arguments node) facts.ExprID {
		n, args := x.Parent(arguments), x.values(x.operands(arguments))
		switch x.Kind(n) {
		case ast.Infix:
			return x.b.Call(x.reference(n), nil, args)
		case ast.Apply:
			function, types := x.owner(n), []facts.ExprID(nil)
			if x.Kind(function) == ast.TypeApply {
				function, types = x.owner(function), x.lowerTypes(function)
			}
			if callee := x.reference(function); callee != facts.Unknown && x.Kind(function) != ast.Infix {
				return x.b.Call(callee, types, args)
			}
			return x.b.Call(x.value(function), types, args)
		case ast.Parents:
			class := x.classBefore(arguments)
			if x.Kind(class) == ast.AppliedType {
				return x.b.New(x.reference(class), x.lowerTypes(class), args)
			}
			return x.b.New(x.reference(class), nil, args)
		default:
			return facts.Unknown
		}
	})
}

// classBefore returns the parent class that takes the given arguments.
func (x *extractor) classBefore(arguments node) (class node) {
	for c := x.Parent(arguments) + 1; c < arguments; c = x.Nodes[c].After {
		if x.isOperand(c) && x.Kind(c) != ast.Arguments {
			class = c
		}
	}
	return class
}

func (x *extractor) created(n node) facts.ExprID {
	if body := x.Child(n, ast.BodyField); body != none {
		return x.b.Self(x.marks[body].class)
	}
	types := x.parentTypes(n)
	if arguments := x.ChildOfKind(x.parentsOf(n), ast.Arguments); len(types) == 1 && arguments != none {
		return x.b.First(x.application(arguments), types[0])
	}
	return x.b.Merge(types...)
}

// expected returns the type that the place of n asks for, from which a function literal's parameters take theirs.
func (x *extractor) expected(n node) facts.ExprID {
	switch parent := x.Parent(n); x.Kind(parent) {
	case ast.Arguments:
		return x.b.Argument(x.application(parent), x.position(n))
	case ast.Tuple, ast.Block, ast.Branches, ast.Match:
		return x.expected(parent)
	case ast.Case:
		if cases := x.Parent(parent); x.Kind(x.Parent(cases)) == ast.Match {
			return x.expected(cases)
		}
		return facts.Unknown
	case ast.Val, ast.Def, ast.Param, ast.Typed:
		return x.lowerType(x.Child(parent, ast.TypeField))
	case ast.Given:
		return x.b.Merge(x.parentTypes(parent)...)
	case ast.Assign:
		if x.Kind(x.Parent(parent)) == ast.Arguments {
			return facts.Unknown
		}
		return x.value(x.owner(parent))
	case ast.Lambda:
		return x.b.Call(x.expected(parent), nil, nil)
	default:
		return facts.Unknown
	}
}
