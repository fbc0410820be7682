package typescript

import "skel/index/internal/facts"

// typeOf lowers a type as it is written.
func (x *extractor) typeOf(n node) facts.ExprID {
	for x.Kind(n) == kTypeWrapper {
		n = x.operand(n, 0)
	}
	switch x.Kind(n) {
	case kThisType, kCallExpression: // the latter is import("…")
		return x.value(n)
	case kMemberExpression: // import("…").Name
		return x.b.Instance(x.value(n))
	}
	return x.lowering.Once(n, x.lowerType)
}

func (x *extractor) lowerType(n node) facts.ExprID {
	switch x.Kind(n) {
	case kTypeIdentifier, kNestedTypeIdentifier:
		return x.namedType(n, nil)
	case kGenericType:
		return x.namedType(x.Child(n, fName), x.typeArguments(n))
	case kPredefinedType:
		return x.predefinedType(x.Text(n))
	case kLiteralType:
		t, _ := x.literal(x.operand(n, 0))
		return t
	case kArrayType:
		return x.builtin("Array", x.typeOf(x.operand(n, 0)))
	case kTupleType:
		return x.tuple(x.typesOf(n))
	case kParameter: // a labelled element of a tuple
		return x.typeOf(x.Child(n, fType))
	case kRestType:
		return x.member(x.typeOf(x.operand(n, 0)), facts.IndexMember)
	case kUnionType:
		return x.b.Union(x.typesOf(n)...)
	case kIntersectionType:
		return x.b.Merge(x.typesOf(n)...)
	case kConditionalType:
		return x.b.Union(x.typeOf(x.Child(n, fConsequence)), x.typeOf(x.Child(n, fAlternative)))
	case kObjectType:
		return x.objectType(n)
	case kInterfaceDeclaration: // a local one, which is no symbol
		return x.b.Merge(append([]facts.ExprID{x.properties(x.Child(n, fBody))}, x.supertypes(n)...)...)
	case kFunctionType:
		if declared := x.thisParameter(n); declared != none {
			return x.b.Merge(x.function(n), x.b.Object([]facts.Property{{Name: thisMember, Expr: x.typeOf(x.Child(declared, fType))}}))
		}
		return x.function(n)
	case kConstructorType:
		return x.b.Object([]facts.Property{{Name: facts.NewMember, Expr: x.function(n)}})
	case kTypePredicate:
		return x.b.Object([]facts.Property{{Name: guardMember, Expr: x.typeOf(x.Child(n, fType))}})
	case kTypeQuery:
		return x.value(x.operand(n, 0))
	case kLookupType:
		index := x.operand(n, 1)
		if x.Kind(index) == kLiteralType {
			index = x.operand(index, 0)
		}
		return x.subscript(x.typeOf(x.operand(n, 0)), index)
	case kInferType:
		return facts.Unknown
	}
	return facts.External
}

func (x *extractor) typesOf(n node) []facts.ExprID {
	var types []facts.ExprID
	for c := range x.Children(n) {
		if x.IsOperand(c) {
			types = append(types, x.typeOf(c))
		}
	}
	return types
}

func (x *extractor) typeArguments(n node) []facts.ExprID {
	return x.typesOf(x.ChildOfKind(n, kTypeArguments))
}

// typeName returns what a plain or dotted type name refers to.
func (x *extractor) typeName(n node) facts.ExprID {
	switch x.Kind(n) {
	case kNestedTypeIdentifier:
		return x.member(x.value(x.Child(n, fModule)), x.Text(x.Child(n, fName)))
	case kMemberExpression:
		return x.value(n)
	default:
		return x.reference(n, facts.AsType)
	}
}

func (x *extractor) namedType(name node, arguments []facts.ExprID) facts.ExprID {
	if b := x.scopes.Find(x.Text(name), name, facts.AsType); b == nil && len(arguments) == 1 {
		// These take a type apart, which the prelude cannot say.
		switch x.Text(name) {
		case "ReturnType":
			return x.b.Call(arguments[0], nil, nil)
		case "InstanceType":
			return x.b.New(arguments[0], nil, nil)
		case "Awaited":
			return x.b.Unwrap(arguments[0], awaitedMember)
		case "Parameters":
			return x.b.Tuple(x.b.Param(arguments[0], 0), x.b.Param(arguments[0], 1), x.b.Param(arguments[0], 2))
		}
	} else if text := x.Text(name); b == nil && len(arguments) == 2 && (text == "Exclude" || text == "Extract") {
		kept := x.b.Filter(arguments[0], arguments[1], text == "Extract")
		if text == "Extract" {
			return x.b.Merge(kept, arguments[1])
		}
		return kept
	} else if x.spansFiles(b) {
		return x.b.Merge(x.b.Instance(x.typeName(name), arguments...), x.b.Instance(x.b.Global(text), arguments...))
	} else if b != nil && b.Decl == facts.Top && b.Imported == facts.Unknown {
		switch holder := x.Parent(b.At); x.Kind(holder) {
		case kTypeParameter:
			return x.typeParameter(holder)
		case kTypeAliasDeclaration:
			return x.typeOf(x.Child(holder, fValue))
		case kInterfaceDeclaration:
			return x.typeOf(holder)
		case kClass:
			return x.b.Self(x.marks[holder].decl)
		}
	}
	if target := x.typeName(name); target > facts.External {
		return x.b.Instance(target, arguments...)
	}
	return facts.Unknown
}

func (x *extractor) typeParameters(generic node) []facts.ExprID {
	var parameters []facts.ExprID
	for p := range x.Children(x.Child(generic, fTypeParameters)) {
		if x.Kind(p) == kTypeParameter {
			parameters = append(parameters, x.typeParameter(p))
		}
	}
	return parameters
}

func (x *extractor) typeParameter(p node) facts.ExprID {
	return x.lowering.Identity(p, func(p node) facts.ExprID {
		return x.b.TypeParam(x.typeOf(x.Child(p, fConstraint)), x.typeOf(x.Child(p, fValue)))
	})
}

func (x *extractor) mappedClause(objectType node) node {
	return x.ChildOfKind(x.ChildOfKind(objectType, kIndexSignature), kMappedTypeClause)
}

// objectType treats { [K in keyof T]: … } as T, whose members its members lead back to.
func (x *extractor) objectType(n node) facts.ExprID {
	keys := x.Child(x.mappedClause(n), fType)
	if x.Kind(keys) == kIndexTypeQuery {
		return x.typeOf(x.operand(keys, 0))
	}
	return x.properties(n)
}

func (x *extractor) extendsClause(class node) node {
	return x.ChildOfKind(x.ChildOfKind(class, kClassHeritage), kExtendsClause)
}

// supertypes lists what a class or interface extends, then what it implements.
func (x *extractor) supertypes(n node) []facts.ExprID {
	heritage := x.ChildOfKind(n, kClassHeritage)
	var supers []facts.ExprID
	if clause := x.extendsClause(n); clause != none {
		supers = append(supers, x.b.New(x.value(x.Child(clause, fValue)), x.typeArguments(clause), nil))
	}
	supers = append(supers, x.typesOf(x.ChildOfKind(heritage, kImplementsClause))...)
	return append(supers, x.typesOf(x.ChildOfKind(n, kExtendsTypeClause))...)
}

// isExportOfModule reports whether a lookup type is typeof import("…")["name"].
func (x *extractor) isExportOfModule(lookup node) bool {
	owner := x.operand(lookup, 0)
	for x.Kind(owner) == kTypeWrapper {
		owner = x.operand(owner, 0)
	}
	return x.Kind(owner) == kTypeQuery && x.Kind(x.operand(owner, 0)) == kCallExpression && x.Kind(x.operand(lookup, 1)) == kLiteralType
}

// inType reports whether an import("…") is a type, and so the module itself rather than a promise of it.
func (x *extractor) inType(n node) bool {
	for x.Kind(x.Parent(n)) == kMemberExpression {
		n = x.Parent(n)
	}
	switch x.Kind(x.Parent(n)) {
	case kTypeQuery, kTypeWrapper, kTypeAliasDeclaration, kTypeArguments, kUnionType, kIntersectionType, kGenericType,
		kArrayType, kLookupType, kTupleType, kFunctionType, kConditionalType:
		return true
	case kAsExpression, kSatisfiesExpression:
		return x.operand(x.Parent(n), 1) == n
	default:
		return false
	}
}
