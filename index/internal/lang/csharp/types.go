package csharp

import (
	"slices"
	"strconv"
	"strings"

	"skel/index/internal/facts"
)

// scalars are the library's value types that overloads are often told apart by, under their keywords and their names.
// The prelude declares each as "_int", and its nullable form as "_int_".
var scalars = map[string]string{
	"bool": "bool", "Boolean": "bool", "char": "char", "Char": "char", "byte": "byte", "Byte": "byte", "sbyte": "sbyte", "SByte": "sbyte",
	"short": "short", "Int16": "short", "ushort": "ushort", "UInt16": "ushort", "int": "int", "Int32": "int", "uint": "uint", "UInt32": "uint",
	"long": "long", "Int64": "long", "ulong": "ulong", "UInt64": "ulong", "float": "float", "Single": "float", "double": "double",
	"Double": "double", "decimal": "decimal", "Decimal": "decimal", "nint": "nint", "nuint": "nuint", "void": "void",
	"DateTime": "DateTime", "DateTimeOffset": "DateTimeOffset", "TimeSpan": "TimeSpan", "Guid": "Guid",
}

// builtin returns a value of one of the prelude's types.
func (x *extractor) builtin(name string, typeArgs ...facts.ExprID) facts.ExprID {
	return x.b.Instance(x.b.Builtin(name), typeArgs...)
}

// scalar returns a value of one of the scalars. It is no facts.Scalar, since it has members and may be extended.
func (x *extractor) scalar(name string) facts.ExprID { return x.builtin("_" + name) }

// scalarName returns the name in scalars of the type at n, or "".
func (x *extractor) scalarName(n node) string {
	name := scalars[x.Text(x.lastName(n))]
	if name == "" || x.Kind(n) == kPredefined {
		return name
	}
	if qualifier, _ := x.split(n); qualifier != none && x.Text(qualifier) != "System" || qualifier == none && x.binding(n, facts.AsType) != nil {
		return ""
	}
	return name
}

// lowerType returns a value of the type that n spells.
func (x *extractor) lowerType(n node) facts.ExprID {
	if name := x.scalarName(n); name != "" {
		return x.scalar(name)
	}
	switch x.Kind(n) {
	case kPredefined:
		if x.Text(n) == "string" {
			return x.builtin("String")
		}
		return x.builtin("Object")
	case kNullableType:
		return x.nullable(x.Child(n, fType))
	case kWrappedType:
		return x.lowerType(x.Child(n, fType))
	case kArrayType:
		return x.arrayOf(x.lowerType(x.Child(n, fType)))
	case kTupleType:
		return x.tupleOf(x.Operands(n))
	case kIdentifier:
		switch b := x.binding(n, facts.AsType); {
		case isLocal(b):
			return x.typeParameter(x.Parent(b.At))
		case b != nil && b.Decl == facts.Top: // an alias may give type arguments
			return x.lowerType(x.Last(b.At))
		case x.Text(n) == "dynamic":
			return facts.Unknown
		}
	}
	if special := x.specialType(x.lastName(n)); special != facts.Unknown {
		return special
	}
	if name := x.reference(n, facts.AsType); name > facts.External {
		return x.b.Instance(name, x.typeArguments(x.lastName(n))...)
	}
	return facts.Unknown
}

// nullable keeps "T?" apart from T only for the scalars: one file cannot tell whether any other T is a class.
func (x *extractor) nullable(t node) facts.ExprID {
	if name := x.scalarName(t); name != "" {
		return x.scalar(name + "_")
	}
	return x.lowerType(t)
}

// specialType lowers the library's types that a prelude cannot describe, such as the delegates that share a name.
func (x *extractor) specialType(n node) facts.ExprID {
	name := x.nameOf(n)
	if !slices.Contains([]string{"Func", "Action", "Expression", "Nullable"}, name) || x.binding(n, facts.AsType) != nil {
		return facts.Unknown
	}
	arguments := x.typeArguments(n)
	switch last := len(arguments) - 1; {
	case name == "Action" && last >= 0:
		return x.b.Func(nil, arguments, false, x.scalar("void"))
	case name == "Action": // a project may well have a class of this name
		return x.b.First(x.b.Instance(x.reference(n, facts.AsType)), x.b.Func(nil, nil, false, x.scalar("void")))
	case last < 0:
		return facts.Unknown
	case name == "Func":
		return x.b.Func(nil, arguments[:last], false, arguments[last])
	case name == "Nullable":
		return x.nullable(x.First(x.ChildOfKind(n, kTypeArguments)))
	}
	return arguments[0]
}

// elementType returns the T of "T[]" or "Span<T>".
func (x *extractor) elementType(t node) node {
	switch x.Kind(t) {
	case kNullableType:
		return x.elementType(x.Child(t, fType))
	case kArrayType:
		return x.Child(t, fType)
	}
	return x.First(x.ChildOfKind(x.lastName(t), kTypeArguments))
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
		var bounds []facts.ExprID
		for clause := range x.Children(x.Parent(x.Parent(n))) {
			if x.Kind(clause) != kConstraints || x.nameOf(x.First(clause)) != x.nameOf(x.Child(n, fName)) {
				continue
			}
			for constraint := range x.Children(clause) {
				if t := x.Child(constraint, fType); t != none {
					bounds = append(bounds, x.lowerType(t))
				}
			}
		}
		if len(bounds) == 0 {
			return x.b.TypeParam(facts.Unknown, facts.Unknown)
		}
		return x.b.TypeParam(x.b.Merge(bounds...), facts.Unknown)
	})
}

// arrayOf is an Object, by which overloads compare the elements, and an instance of the prelude's type, which has the methods.
func (x *extractor) arrayOf(element facts.ExprID) facts.ExprID {
	return x.b.Merge(x.b.Object([]facts.Property{{Name: facts.IndexMember, Expr: element}}), x.builtin("Array", element))
}

// tupleOf returns the type of a tuple, from the elements of its type or the arguments of its value.
func (x *extractor) tupleOf(elements []node) facts.ExprID {
	var properties []facts.Property
	for i, element := range elements {
		var t facts.ExprID
		name := x.Child(element, fName)
		if x.Kind(element) == kTupleElement {
			t = x.lowerType(x.Child(element, fType))
		} else {
			t = x.value(x.Last(element))
			if name == none {
				name = x.lastName(x.Last(element))
			}
		}
		properties = append(properties, facts.Property{Name: componentMember(i), Expr: t}, facts.Property{Name: "Item" + strconv.Itoa(i+1), Expr: t})
		if x.Kind(name) == kIdentifier {
			properties = append(properties, facts.Property{Name: x.nameOf(name), Expr: t})
		}
	}
	return x.b.Object(properties)
}

// literal returns the type of a literal that is no string.
func (x *extractor) literal(text string) facts.ExprID {
	text = strings.ToLower(text)
	isHex := strings.HasPrefix(text, "0x")
	switch {
	case text == "null":
		return x.b.Scalar(facts.NullType)
	case text == "true" || text == "false":
		return x.scalar("bool")
	case strings.HasPrefix(text, "'"):
		return x.scalar("char")
	case strings.HasSuffix(text, "ul"), strings.HasSuffix(text, "lu"):
		return x.scalar("ulong")
	case strings.HasSuffix(text, "l"):
		return x.scalar("long")
	case strings.HasSuffix(text, "u"):
		return x.scalar("uint")
	case strings.HasSuffix(text, "m"):
		return x.scalar("decimal")
	case !isHex && strings.HasSuffix(text, "f"):
		return x.scalar("float")
	case !isHex && strings.ContainsAny(text, ".de"):
		return x.scalar("double")
	}
	switch value, _ := strconv.ParseUint(text, 0, 64); {
	case value >= 1<<63:
		return x.scalar("ulong")
	case value >= 1<<32:
		return x.scalar("long")
	case value >= 1<<31:
		return x.scalar("uint")
	}
	return x.scalar("int")
}
