package kotlin

import (
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/lang/internal/jvm"
	"skel/index/internal/lang/kotlin/internal/ast"
)

// primitive returns the value of a type that Java has as a primitive, or Unknown.
func (x *extractor) primitive(name string) facts.ExprID {
	switch name {
	case "Int", "Long", "Short", "Byte", "Char", "Float", "Double", "Boolean":
		return jvm.Primitive(&x.b, strings.ToLower(name))
	}
	return facts.Unknown
}

func (x *extractor) builtin(name string, typeArgs ...facts.ExprID) facts.ExprID {
	return x.b.Instance(x.b.Builtin(name), typeArgs...)
}

// arrayOf returns an array that suits those of Java, and has the extensions of a collection.
func (x *extractor) arrayOf(element facts.ExprID) facts.ExprID {
	return x.b.Merge(x.b.Object([]facts.Property{{Name: facts.IndexMember, Expr: element}}), x.builtin("_Elements", element))
}

func (x *extractor) withoutNull(t node) node {
	for x.Kind(t) == ast.Nullable {
		t = x.typeOf(t)
	}
	return t
}

// lowerType returns a value of the type that n spells. Whether it may be null makes no difference to its members.
func (x *extractor) lowerType(n node) facts.ExprID {
	switch n = x.withoutNull(n); x.Kind(n) {
	case ast.FuncType:
		return x.lowering.Once(n, x.functionType)
	case ast.TypeRef:
		return x.lowering.Once(n, x.namedType)
	}
	return facts.Unknown
}

func (x *extractor) namedType(n node) facts.ExprID {
	name, arguments := x.nameOf(n), x.typeArguments(n)
	b := x.scopes.Find(name, n, facts.AsType)
	switch element, isArray := strings.CutSuffix(name, "Array"); {
	case x.owner(n) != none || x.imported[name] != nil:
	case b != nil && b.Decl == facts.Top:
		return x.typeParameter(b.At)
	case b != nil && x.b.Str(x.b.Info().Package) != preludePackage:
	case name == "Unit" || name == "Nothing":
		return facts.External
	case x.primitive(name) != facts.Unknown:
		return x.primitive(name)
	case name == "Array" && len(arguments) == 1:
		return x.arrayOf(arguments[0])
	case isArray && x.primitive(element) != facts.Unknown:
		return x.arrayOf(x.primitive(element))
	}
	if class := x.typeNamed(n); class != facts.Unknown {
		return x.b.Instance(class, arguments...)
	}
	return facts.Unknown
}

// functionType keeps the receiver of "A.() -> B" beside the function, where a lambda's body finds it.
func (x *extractor) functionType(n node) facts.ExprID {
	function := x.b.Func(nil, x.lowerTypes(n), false, x.lowerType(x.typeOf(n)))
	if x.owner(n) == none {
		return function
	}
	return x.b.Merge(function, x.b.Object([]facts.Property{
		{Name: facts.ReceiverMember, Expr: x.lowerType(x.owner(n))}, {Name: facts.CallMember, Expr: function}}))
}

func (x *extractor) lowerTypes(list node) (types []facts.ExprID) {
	for _, t := range x.plainOperands(list) {
		types = append(types, x.lowerType(t))
	}
	return types
}

func (x *extractor) typeArguments(n node) []facts.ExprID {
	return x.lowerTypes(x.ChildOfKind(n, ast.TypeArgs))
}

func (x *extractor) typeParameter(n node) facts.ExprID {
	return x.lowering.Identity(n, func(n node) facts.ExprID {
		bounds := []facts.ExprID{facts.Unknown}
		for _, bound := range append(x.all(x.Parent(x.Parent(n)), ast.Constraint), n) {
			if x.nameOf(bound) == x.nameOf(n) && x.nameOf(x.withoutNull(x.typeOf(bound))) != "Any" {
				bounds = append(bounds, x.lowerType(x.typeOf(bound)))
			}
		}
		return x.b.TypeParam(x.b.Merge(bounds...), facts.Unknown)
	})
}

// variable returns the type of a Property or Param.
func (x *extractor) variable(n node) facts.ExprID { return x.lowering.Once(n, x.lowerVariable) }

func (x *extractor) lowerVariable(n node) facts.ExprID {
	switch holder := x.Parent(n); {
	case x.hasModifier(n, "vararg"):
		return x.arrayOf(x.lowerType(x.typeOf(n)))
	case x.typeOf(n) != none:
		return x.lowerType(x.typeOf(n))
	case x.Kind(n) == ast.Property:
		return x.inferred(n)
	case x.Kind(holder) == ast.Pattern:
		return x.impliedResult(n, x.variable(holder), component(x.Position(n)))
	case x.Kind(holder) == ast.Property:
		return x.value(x.valueOf(holder))
	case x.Kind(holder) == ast.For:
		all := x.value(x.owner(holder))
		return x.first(x.impliedResult(holder, x.impliedResult(holder, all, "iterator"), "next"), x.b.Element(all, 0))
	case x.Kind(x.Parent(holder)) == ast.Lambda:
		return x.b.Param(x.expectedOfLambda(x.Parent(holder)), x.Position(n))
	case x.Kind(x.Parent(holder)) == ast.Accessor:
		return x.variable(x.Parent(x.Parent(holder)))
	}
	return facts.Unknown
}

// inferred returns the type of a property that states none.
func (x *extractor) inferred(n node) facts.ExprID {
	if value := x.valueOf(n); value != none {
		return x.value(value)
	}
	if delegate := x.ChildOfKind(n, ast.Delegate); delegate != none {
		return x.impliedResult(n, x.value(x.valueOf(delegate)), "getValue", facts.Unknown, facts.Unknown)
	}
	for _, accessor := range x.all(n, ast.Accessor) {
		if x.keyword(accessor) == "get" {
			return x.result(accessor)
		}
	}
	return facts.Unknown
}
