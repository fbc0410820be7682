package typescript

import "skel/index/internal/facts"

// valueOfName returns the type of the variable, function or import that n names.
func (x *extractor) valueOfName(n node, meaning facts.Meaning) facts.ExprID {
	b := x.scopes.Find(x.Text(n), n, meaning)
	if x.spansFiles(b) {
		return x.b.Merge(x.reference(n, meaning), x.b.Global(x.Text(n)))
	}
	if b == nil || b.Decl != facts.Top || b.Imported != facts.Unknown {
		return x.reference(n, meaning)
	}
	return x.narrowed(n, x.variableType(b.At))
}

// variableType returns the type of what flows into a name or pattern where it is declared.
func (x *extractor) variableType(pattern node) facts.ExprID {
	return x.lowering.Once(pattern, x.lowerPattern)
}

func (x *extractor) lowerPattern(n node) facts.ExprID {
	holder := x.Parent(n)
	switch x.Kind(holder) {
	case kVariableDeclarator:
		return x.initialType(n, holder)
	case kParameter:
		if annotation := x.Child(holder, fType); annotation != none {
			return x.typeOf(annotation)
		}
		function, position := x.Parent(x.Parent(holder)), x.position(holder)
		return x.orInferred(x.docParameter(function, n, position), x.b.First(x.contextualParameter(function, position), x.value(x.Child(holder, fValue))))
	case kArrowFunction:
		return x.orInferred(x.docParameter(holder, n, 0), x.contextualParameter(holder, 0))
	case kObjectPattern:
		if x.Kind(n) == kRestPattern {
			return x.variableType(holder)
		}
		name := n
		if x.Kind(n) == kObjectAssignmentPattern {
			name = x.Child(n, fLeft)
		}
		return x.member(x.variableType(holder), x.Text(name))
	case kPairPattern:
		return x.member(x.variableType(x.Parent(holder)), x.nameText(x.Child(holder, fKey)))
	case kArrayPattern:
		if x.Kind(n) == kRestPattern {
			return x.variableType(holder)
		}
		return x.b.Element(x.variableType(holder), x.position(n))
	case kAssignmentPattern, kObjectAssignmentPattern, kRestPattern:
		return x.variableType(holder)
	case kForInStatement:
		if x.Has(holder, tOf) {
			return x.b.Unwrap(x.member(x.value(x.Child(holder, fRight)), eachMember), awaitedMember)
		}
		return facts.Foreign
	case kAssignmentExpression, kFunctionExpression, kClass:
		return x.value(holder)
	case kImportAlias:
		return x.value(x.operand(holder, 1))
	default:
		return facts.Unknown
	}
}

func (x *extractor) initialType(name, declarator node) facts.ExprID {
	if annotation := x.Child(declarator, fType); annotation != none {
		return x.typeOf(annotation)
	}
	value := x.Child(declarator, fValue)
	if value == none || x.Kind(value) == kNull {
		value = none
		if b := x.scopes.Find(x.Text(name), name, facts.AsValue); b != nil {
			value = b.Assigned
		}
	}
	return x.orInferred(x.docAnnotation(declarator), x.value(value))
}

func (x *extractor) contextualParameter(function node, index int) facts.ExprID {
	return x.b.Param(x.expected(function), index)
}

// expected returns the type that the surroundings of an expression ask of it.
func (x *extractor) expected(n node) facts.ExprID {
	holder := x.Parent(n)
	switch x.Kind(holder) {
	case kArguments:
		return x.b.Argument(x.value(x.Parent(holder)), x.position(n))
	case kVariableDeclarator, kFieldDefinition, kParameter:
		return max(x.typeOf(x.Child(holder, fType)), x.docAnnotation(holder))
	case kAsExpression, kSatisfiesExpression:
		return x.typeOf(x.operand(holder, 1))
	case kParenthesizedExpression, kTernaryExpression, kBinaryExpression:
		return x.expected(holder)
	case kPair:
		return x.member(x.expected(x.Parent(holder)), x.memberName(holder))
	case kObject:
		return x.member(x.expected(holder), x.memberName(n))
	case kArray:
		return x.member(x.expected(holder), facts.IndexMember)
	case kAssignmentExpression:
		if x.marks[holder].decl == facts.Top {
			return x.value(x.Child(holder, fLeft))
		}
	case kReturnStatement, kArrowFunction:
		for holder != none && !x.isFunction(holder) && x.Kind(holder) != kFunctionDeclaration && x.Kind(holder) != kMethodDefinition {
			holder = x.Parent(holder)
		}
		if declared := x.Child(holder, fReturnType); declared != none {
			return x.b.Unwrap(x.typeOf(declared), awaitedMember)
		}
		if x.Kind(x.Parent(holder)) != kArguments { // there the result may decide the type, not the reverse
			return x.b.Unwrap(x.b.Call(x.expected(holder), nil, nil), awaitedMember)
		}
	}
	return facts.Unknown
}
