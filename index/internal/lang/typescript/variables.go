package typescript

import "skel/index/internal/facts"

// valueOfName returns the type of the variable, function or import that n names.
func (x *extractor) valueOfName(n node, meaning facts.Meaning) facts.ExprID {
	b := x.scopes.Find(x.Text(n), n, meaning)
	if value, ok := x.viewValue(n, b); ok {
		return value
	}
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
		return facts.External
	case kAssignmentExpression, kFunctionExpression, kClass:
		return x.value(holder)
	case kImportAlias:
		return x.value(x.operand(holder, 1))
	default:
		return facts.Unknown
	}
}

func (x *extractor) initialType(name, declarator node) facts.ExprID {
	value := x.Child(declarator, fValue)
	if annotation := x.Child(declarator, fType); annotation != none {
		if x.Kind(value) == kObject && x.isFixedLocal(name) { // it stays the alternative of a union that it starts as
			return x.expected(value)
		}
		return x.typeOf(annotation)
	}
	if value == none || x.Kind(value) == kNull {
		value = none
		if b := x.scopes.Find(x.Text(name), name, facts.AsValue); b != nil {
			value = b.Assigned
		}
	}
	return x.orInferred(x.docAnnotation(declarator), x.value(value))
}

// isFixedLocal reports whether name declares a local that is never assigned to.
func (x *extractor) isFixedLocal(name node) bool {
	b := x.scopes.Find(x.Text(name), name, facts.AsValue)
	return b != nil && b.Decl == facts.Top && b.Assigned == none
}
