package java

import (
	"bytes"

	"skel/index/internal/facts"
	"skel/index/internal/lang/internal/jvm"
)

// value returns the type of an expression.
func (x *extractor) value(n node) facts.ExprID {
	switch x.Kind(n) {
	case kIdentifier:
		if b := x.scopes.Find(x.Text(n), n, facts.AsValue); isLocal(b) {
			return x.variable(b.At)
		}
		return x.lookUp(n, facts.AsValue)
	case kFieldAccess:
		return x.reference(n, facts.AsValue)
	case kThis:
		return x.b.Self(x.classes[x.marks[n].class].decl)
	case kSuper:
		return x.b.Super(x.classes[x.marks[n].class].decl)
	case kString:
		return x.b.Instance(x.b.Global("String"))
	case kLiteral:
		return jvm.Literal(&x.b, x.Text(n))
	case kInstanceof:
		return jvm.Primitive(&x.b, "boolean")
	default:
		return x.lowering.Once(n, x.lowerValue)
	}
}

func (x *extractor) lowerValue(n node) facts.ExprID {
	switch x.Kind(n) {
	case kCall:
		if arguments := x.Child(n, fArguments); x.First(arguments) != none {
			return x.application(arguments)
		}
		return x.b.Get(x.callee(n), x.typeArguments(n)...) // a record's accessor is a field
	case kNew:
		return x.created(n)
	case kNewArray:
		return x.writtenType(n)
	case kCast:
		return x.lowerType(x.Child(n, fType))
	case kParenthesized, kExpressionStatement, kYield, kUnary, kUpdate:
		return x.value(x.First(n))
	case kBinary:
		return x.binary(n)
	case kTernary:
		if x.Text(x.Child(n, fAlternative)) == "null" {
			return x.value(x.Child(n, fConsequence))
		}
		return x.b.First(x.value(x.Child(n, fConsequence)), x.value(x.Child(n, fAlternative)))
	case kSwitch:
		return x.value(x.Last(x.First(x.Child(n, fBody))))
	case kBlock:
		return x.value(x.ChildOfKind(n, kYield))
	case kAssignment:
		return x.value(x.Child(n, fLeft))
	case kArrayAccess:
		return x.b.Element(x.value(x.Child(n, fArray)), 0)
	case kClassLiteral:
		return x.b.Instance(x.b.Global("Class"), x.lowerType(x.First(n)))
	case kLambda:
		result := x.Child(n, fBody)
		if x.Kind(result) == kBlock {
			result = x.marks[n].returned
		}
		return x.b.Func(nil, nil, false, x.value(result))
	case kMethodReference:
		if x.memberName(n) == none {
			return x.b.Func(nil, nil, false, x.lowerType(x.First(n)))
		}
		method := x.referencedMethod(n)
		return x.b.Func(nil, nil, false, x.b.First(x.b.Call(method, nil, nil), x.b.Get(method)))
	default:
		return facts.Unknown
	}
}

// operator returns that of a binary expression. It is no node, and so is read from between the children.
func (x *extractor) operator(n node) string {
	end := x.Nodes[n].Start
	for c := range x.Children(n) {
		if between := bytes.TrimSpace(x.Source[min(end, x.Nodes[c].Start):x.Nodes[c].Start]); len(between) > 0 {
			return string(between)
		}
		end = x.Nodes[c].End
	}
	return ""
}

// binary returns the type of an operation. The union of a String and a primitive is the String, and that
// of two different primitives says nothing.
func (x *extractor) binary(n node) facts.ExprID {
	left, right := x.Child(n, fLeft), x.Child(n, fRight)
	switch x.operator(n) {
	case "==", "!=", "<", ">", "<=", ">=", "&&", "||":
		return jvm.Primitive(&x.b, "boolean")
	case "<<", ">>", ">>>":
		return x.value(left)
	case "+":
		for operand := n; x.Kind(operand) == kBinary; operand = x.Child(operand, fLeft) {
			if x.Kind(x.Child(operand, fLeft)) == kString || x.Kind(x.Child(operand, fRight)) == kString {
				return x.b.Instance(x.b.Global("String"))
			}
		}
	}
	if x.Kind(right) == kLiteral && x.value(right) == jvm.Primitive(&x.b, "int") { // it widens only what is narrower
		return x.value(left)
	}
	return x.b.Union(x.value(left), x.value(right))
}

func (x *extractor) created(n node) facts.ExprID {
	if body := x.ChildOfKind(n, kBody); body != none {
		return x.b.Self(x.marks[body].owner)
	}
	t, arguments := x.Child(n, fType), x.Child(n, fArguments)
	typeArguments := x.typeArguments(t)
	if x.Kind(t) == kGenericType && len(typeArguments) == 0 && x.First(arguments) != none { // "<>" infers them
		return x.application(arguments)
	}
	return x.b.Instance(x.createdClass(n), typeArguments...)
}

// application returns the Call or New that an argument list belongs to.
func (x *extractor) application(arguments node) facts.ExprID {
	return x.lowering.Once(arguments, func(arguments node) facts.ExprID {
		var args []facts.ExprID
		for _, argument := range x.Operands(arguments) {
			args = append(args, x.value(argument))
		}
		switch n := x.Parent(arguments); x.Kind(n) {
		case kCall:
			return x.b.Call(x.callee(n), x.typeArguments(n), args)
		case kNew:
			return x.b.New(x.createdClass(n), x.typeArguments(x.Child(n, fType)), args)
		case kConstructorCall:
			return x.b.New(x.constructed(n), nil, args)
		default: // an enum's constant
			return x.b.New(x.b.Static(x.classes[x.marks[n].class].decl), nil, args)
		}
	})
}

// expected returns the type that the place of n asks for, from which a lambda's parameters take theirs.
func (x *extractor) expected(n node) facts.ExprID {
	switch parent := x.Parent(n); x.Kind(parent) {
	case kArguments:
		return x.b.Argument(x.application(parent), x.Position(n))
	case kParenthesized, kTernary:
		return x.expected(parent)
	case kDeclarator:
		return x.variable(x.Child(parent, fName))
	case kAssignment, kCast:
		return x.value(parent)
	case kLambda:
		return x.b.Call(x.expected(parent), nil, nil)
	case kReturn:
		method := x.Enclosing(n, kMethod)
		if lambda := x.Enclosing(parent, kLambda); lambda > method {
			return x.b.Call(x.expected(lambda), nil, nil)
		}
		return x.writtenType(method)
	default:
		return facts.Unknown
	}
}
