package scala

import (
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/lang/internal/jvm"
	"skel/index/internal/lang/scala/internal/ast"
)

// lowerType returns a value of the type that n spells.
func (x *extractor) lowerType(n node) facts.ExprID {
	switch x.Kind(n) {
	case ast.TypeName, ast.TypeSelect, ast.Projection:
		return x.instance(n, nil)
	case ast.AppliedType:
		return x.instance(x.owner(n), x.lowerTypes(n))
	case ast.InfixType:
		return x.instance(x.Child(n, ast.NameField), x.lowerTypes(n))
	case ast.SingletonType:
		return x.value(x.owner(n))
	case ast.Bounded:
		return x.lowerType(x.Child(n, ast.BoundField))
	case ast.Repeated:
		return x.b.Instance(x.b.Builtin("Seq"), x.lowerType(x.owner(n)))
	case ast.Intersection:
		return x.b.Merge(x.lowerTypes(n)...)
	case ast.Union:
		return x.b.Union(x.lowerTypes(n)...)
	case ast.Tuple:
		return x.tuple(x.lowerTypes(n))
	case ast.FunctionType:
		list, result := x.owner(n), x.lowerType(x.Child(n, ast.ValueField))
		if x.Kind(list) == ast.Tuple {
			return x.b.Func(nil, x.lowerTypes(list), false, result)
		}
		return x.b.Func(nil, []facts.ExprID{x.lowerType(list)}, false, result)
	case ast.Literal:
		return facts.External
	default:
		return facts.Unknown
	}
}

func (x *extractor) lowerTypes(n node) (types []facts.ExprID) {
	for _, t := range x.operands(n) {
		types = append(types, x.lowerType(t))
	}
	return types
}

func (x *extractor) tuple(elements []facts.ExprID) facts.ExprID {
	switch len(elements) {
	case 0:
		return facts.External
	case 1:
		return elements[0]
	default:
		return x.b.Tuple(elements...)
	}
}

func (x *extractor) instance(name node, arguments []facts.ExprID) facts.ExprID {
	if x.Kind(name) == ast.TypeName {
		b := x.scopes.Find(x.name(name), name, facts.AsType)
		if x.isLocal(b) {
			return x.typeParameter(x.Parent(b.At))
		}
		if b == nil && isPrimitive(x.name(name)) {
			return jvm.Primitive(&x.b, strings.ToLower(x.name(name)))
		}
	}
	if t := x.reference(name); t > facts.External {
		return x.b.Instance(t, arguments...)
	}
	return facts.Unknown
}

func isPrimitive(name string) bool {
	switch name {
	case "Boolean", "Byte", "Short", "Char", "Int", "Long", "Float", "Double":
		return true
	}
	return false
}

func (x *extractor) typeParameters(n node) (params []facts.ExprID) {
	for _, param := range x.operands(x.ChildOfKind(n, ast.TypeParams)) {
		params = append(params, x.typeParameter(param))
	}
	return params
}

func (x *extractor) typeParameter(n node) facts.ExprID {
	return x.lowering.Identity(n, func(n node) facts.ExprID {
		return x.b.TypeParam(x.lowerType(x.Child(n, ast.BoundField)), facts.Unknown)
	})
}
