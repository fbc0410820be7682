package java

import (
	"strconv"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/lang/internal/jvm"
)

// lowerType returns a value of the type that n spells.
func (x *extractor) lowerType(n node) facts.ExprID {
	switch x.Kind(n) {
	case kPrimitive:
		return jvm.Primitive(&x.b, x.Text(n))
	case kAnnotatedType:
		return x.lowerType(x.Last(n))
	case kWildcard:
		return x.lowerType(x.Last(n))
	case kArrayType:
		return x.withDimensions(x.lowerType(x.Child(n, fElement)), n)
	case kTypeIdentifier, kIdentifier:
		if b := x.scopes.Find(x.Text(n), n, facts.AsType); isLocal(b) {
			return x.typeParameter(x.Parent(b.At))
		}
	}
	if name := x.reference(n, facts.AsType); name > facts.External {
		return x.b.Instance(name, x.typeArguments(n)...)
	}
	return facts.Unknown
}

func (x *extractor) typeArguments(n node) (arguments []facts.ExprID) {
	for _, argument := range x.Operands(x.ChildOfKind(n, kTypeArguments)) {
		arguments = append(arguments, x.lowerType(argument))
	}
	return arguments
}

func (x *extractor) typeParameters(n node) (params []facts.ExprID) {
	for _, param := range x.Operands(x.ChildOfKind(n, kTypeParameters)) {
		params = append(params, x.typeParameter(param))
	}
	return params
}

func (x *extractor) typeParameter(n node) facts.ExprID {
	return x.lowering.Identity(n, func(n node) facts.ExprID {
		return x.b.TypeParam(x.b.Merge(x.lowerTypes(x.ChildOfKind(n, kTypeBound))...), facts.Unknown)
	})
}

func (x *extractor) lowerTypes(list node) (types []facts.ExprID) {
	for _, t := range x.Operands(list) {
		types = append(types, x.lowerType(t))
	}
	return types
}

func (x *extractor) arrayOf(element facts.ExprID) facts.ExprID {
	return x.b.Object([]facts.Property{{Name: facts.IndexMember, Expr: element},
		{Name: "length", Expr: jvm.Primitive(&x.b, "int")}, {Name: facts.AnyMember, Expr: facts.External}})
}

// withDimensions wraps t in an array for each pair of brackets among the children of n.
func (x *extractor) withDimensions(t facts.ExprID, n node) facts.ExprID {
	for c := range x.Children(n) {
		if x.Kind(c) != kDimensions {
			continue
		}
		pairs := 1
		if x.First(c) == none {
			pairs = strings.Count(x.Text(c), "[")
		}
		for range pairs {
			t = x.arrayOf(t)
		}
	}
	return t
}

// writtenType returns the type that a method, parameter or the like states; for "T... rest" it is T.
func (x *extractor) writtenType(n node) facts.ExprID {
	if x.Kind(n) == kSpreadParameter {
		return x.lowerType(x.First(n))
	}
	return x.withDimensions(x.lowerType(x.Child(n, fType)), n)
}

// variable returns the type of the variable, parameter or field that is declared by the name at n.
func (x *extractor) variable(name node) facts.ExprID { return x.lowering.Once(name, x.lowerVariable) }

func (x *extractor) lowerVariable(name node) facts.ExprID {
	n := x.Parent(name)
	holder := x.statementOf(n)
	inferred := x.Text(x.Child(holder, fType)) == "var"
	switch x.Kind(holder) {
	case kSpreadParameter:
		return x.arrayOf(x.writtenType(holder))
	case kLambda:
		return x.b.Param(x.expected(n), 0)
	case kInferredParameters:
		return x.b.Param(x.expected(x.Parent(n)), x.Position(name))
	case kCatchParameter:
		return x.b.Merge(x.lowerTypes(x.ChildOfKind(n, kCatchType))...)
	case kInstanceof:
		return x.lowerType(x.Child(n, fRight))
	case kTypePattern:
		if x.Text(x.First(n)) == "var" {
			return x.matched(n)
		}
		return x.lowerType(x.First(n))
	}
	switch {
	case !inferred:
		return x.withDimensions(x.lowerType(x.Child(holder, fType)), n)
	case x.Kind(n) == kParameter:
		return x.b.Param(x.expected(x.Parent(x.Parent(n))), x.Position(n))
	case x.Kind(n) == kForEach:
		all := x.value(x.Child(n, fValue))
		iterator := x.b.Get(x.b.MemberAs(all, "iterator", facts.MethodOf(0)))
		return x.b.First(x.b.Element(all, 0), x.b.Get(x.b.MemberAs(iterator, "next", facts.MethodOf(0))))
	default:
		return x.value(x.Child(n, fValue))
	}
}

// componentMember names the hidden member by which a pattern finds a record's component from its position.
func componentMember(index int) string { return "%" + strconv.Itoa(index) }

// matched returns the type of the component that a part of a record pattern stands for.
func (x *extractor) matched(part node) facts.ExprID {
	record := x.Parent(x.Parent(part))
	if x.Kind(record) != kRecordPattern {
		return facts.Unknown
	}
	return x.b.Member(x.lowerType(x.First(record)), componentMember(x.Position(part)))
}
