package csharp

import "skel/index/internal/facts"

// variable returns the type of the variable, parameter or field that is declared by the name at n.
func (x *extractor) variable(name node) facts.ExprID { return x.lowering.Once(name, x.lowerVariable) }

func (x *extractor) lowerVariable(name node) facts.ExprID {
	n := x.Parent(name)
	if x.Kind(name) == kImplicitParameter {
		return x.b.Param(x.expected(n), 0)
	}
	if t := x.writtenType(n); t != none {
		return x.lowerType(t)
	}
	switch x.Kind(n) {
	case kParameter:
		return x.b.Param(x.expected(x.Parent(x.Parent(n))), x.Position(n))
	case kQuery: // after "into"
		return x.selected(x.Before(name))
	case kFrom, kJoin:
		return x.elementOf(x.value(x.next(name)))
	case kJoinInto:
		return x.builtin("IEnumerable", x.variable(x.rangeVariable(x.Parent(n))))
	case kLet:
		return x.value(x.Last(n))
	}
	return x.assigned(name)
}

// writtenType returns the type that is written for the variable which n declares, or none if it is to be inferred.
func (x *extractor) writtenType(n node) node {
	if x.Kind(n) == kDeclarator {
		n = x.Parent(n)
	}
	t := x.Child(n, fType)
	if x.Kind(t) == kWrappedType {
		t = x.Child(t, fType)
	}
	if x.Text(t) == "var" {
		return none
	}
	return t
}

// assigned returns the value that a name, a pattern or a list of names is given or matched against.
func (x *extractor) assigned(n node) facts.ExprID {
	switch parent := x.Parent(n); x.Kind(parent) {
	case kDeclarator:
		return x.value(x.initialValue(parent))
	case kForEach:
		return x.elementOf(x.value(x.Child(parent, fRight)))
	case kDesignations:
		return x.b.Member(x.assigned(parent), componentMember(x.Position(n)))
	case kAssignment:
		return x.value(x.Child(parent, fRight))
	case kArgument:
		if list := x.Parent(parent); x.Kind(list) == kTuple {
			return x.b.Member(x.assigned(list), componentMember(x.Position(parent)))
		}
		return x.expected(n) // out var
	case kIs:
		return x.value(x.First(parent))
	case kSwitchArm:
		return x.value(x.First(x.Parent(parent)))
	case kSwitchSection:
		return x.value(x.Child(x.Parent(x.Parent(parent)), fValue))
	case kSubpattern:
		if x.Kind(x.Parent(parent)) == kPositionalClause {
			return x.b.Member(x.matched(x.Parent(x.Parent(parent))), componentMember(x.Position(parent)))
		}
		return x.value(x.First(parent))
	case kRecursivePattern:
		return x.matched(parent)
	case kBlock, kCall, kLambda, kExpressionStatement, kTuple:
		return facts.Unknown
	default:
		if parent == none {
			return facts.Unknown
		}
		return x.assigned(parent)
	}
}

// matched returns the value whose parts a recursive pattern looks at.
func (x *extractor) matched(pattern node) facts.ExprID {
	if t := x.Child(pattern, fType); t != none {
		return x.lowerType(t)
	}
	return x.assigned(pattern)
}

// elementOf returns what a loop over a collection yields.
func (x *extractor) elementOf(collection facts.ExprID) facts.ExprID {
	if collection <= facts.External {
		return facts.Unknown
	}
	enumerator := x.b.Get(x.member(collection, "GetEnumerator", facts.MethodOf(0)))
	return x.b.First(x.b.Get(x.b.Member(enumerator, "Current")), x.b.Get(x.b.Member(collection, "_element")))
}

// selected returns what the last clause of a query yields.
func (x *extractor) selected(clause node) facts.ExprID {
	if x.Kind(clause) == kGroup {
		return x.builtin("IGrouping", x.value(x.Last(clause)), x.value(x.First(clause)))
	}
	return x.value(x.First(clause))
}

// expected returns the type that the place of n asks for. A lambda's parameters and "new()" take theirs from it.
func (x *extractor) expected(n node) facts.ExprID {
	switch parent := x.Parent(n); x.Kind(parent) {
	case kArgument:
		if list := x.Parent(parent); x.Kind(list) == kArguments {
			return x.b.Argument(x.application(list), x.Position(parent))
		}
	case kParenthesized, kTernary:
		return x.expected(parent)
	case kBinary: // ??
		if x.Nodes[n].Field == fRight {
			return x.value(x.Child(parent, fLeft))
		}
	case kSwitchArm:
		return x.expected(x.Parent(parent))
	case kDeclarator, kParameter, kProperty:
		return x.lowerType(x.writtenType(parent))
	case kAssignment:
		if left := x.Child(parent, fLeft); x.Kind(left) != kBrackets {
			return x.value(left)
		}
		return x.b.Call(x.member(x.initialized(x.Parent(parent)), indexerName, facts.AsMethod), nil, nil) // { [key] = n }
	case kCast:
		return x.value(parent)
	case kInitializer:
		return x.elementOf(x.initialized(parent))
	case kLambda, kReturn, kArrow:
		return x.returnType(n)
	case kYield:
		return x.elementOf(x.returnType(n))
	}
	if list := x.Parent(x.Parent(n)); x.Kind(list) == kBrackets { // a collection expression
		return x.elementOf(x.expected(list))
	}
	return facts.Unknown
}

// returnType returns what the function around n must return.
func (x *extractor) returnType(n node) facts.ExprID {
	function := x.Enclosing(x.Parent(n), kLambda, kMethod, kLocalFunction, kProperty, kIndexer, kOperator)
	var result facts.ExprID
	if x.Kind(function) == kLambda {
		result = x.b.Call(x.expected(function), nil, nil)
	} else {
		result = x.lowerType(x.Child(function, fType))
	}
	if x.hasModifier(function, "async") {
		return x.b.Unwrap(result, awaitedMember)
	}
	return result
}

// initialized returns the value that an initializer fills.
func (x *extractor) initialized(initializer node) facts.ExprID {
	switch parent := x.Parent(initializer); x.Kind(parent) {
	case kNew, kImplicitNew, kNewArray:
		return x.value(parent)
	case kAssignment, kDeclarator, kProperty:
		return x.expected(initializer)
	}
	return facts.Unknown
}

// implicitOwner returns the value whose member the simple name at n is although no dot says so: in an initializer,
// a with expression, a property pattern or an attribute's arguments.
func (x *extractor) implicitOwner(n node) (owner facts.ExprID, has bool) {
	parent := x.Parent(n)
	switch holder := x.Parent(parent); {
	case x.Kind(n) != kIdentifier:
	case x.Kind(parent) == kWithEntry && x.First(parent) == n:
		return x.value(x.First(holder)), true
	case x.Kind(parent) == kAssignment && x.Kind(holder) == kInitializer && x.Nodes[n].Field == fLeft:
		return x.initialized(holder), true
	case x.setsProperty(n):
		return x.b.Instance(x.attributeClass(x.Enclosing(n, kAttribute))), true
	}
	for depth := 0; x.Kind(parent) == kMember && x.First(parent) == n && depth < maxNameParts; depth++ {
		n, parent = parent, x.Parent(parent)
	}
	if x.Kind(parent) == kSubpattern && x.First(parent) == n && x.Last(parent) != n {
		return x.matched(x.Parent(x.Parent(parent))), true
	}
	return facts.Unknown, false
}
