package csharp

import (
	"skel/index/internal/facts"
)

// awaitedMember is the prelude's name for what awaiting a value gives.
const awaitedMember = "_awaited"

// value returns the type of an expression.
func (x *extractor) value(n node) facts.ExprID {
	switch x.Kind(n) {
	case kIdentifier:
		return x.valueOfName(n)
	case kThis:
		return x.self(n)
	case kBase:
		return x.b.Super(x.ownClass(n))
	case kString, kInterpolated:
		return x.builtin("String")
	case kLiteral:
		return x.literal(x.Text(n))
	case kIs:
		return x.scalar("bool")
	case kTypeof:
		return x.builtin("Type")
	case kPredefined: // before a static member, which the prelude lets an instance reach too
		return x.lowerType(n)
	default:
		return x.lowering.Once(n, x.lowerValue)
	}
}

func (x *extractor) self(n node) facts.ExprID {
	if own := x.ownClass(n); own != facts.Top {
		return x.b.Self(own)
	}
	return facts.Unknown
}

func (x *extractor) valueOfName(n node) facts.ExprID {
	if owner, has := x.implicitOwner(n); has {
		return x.member(owner, x.nameOf(n), facts.AsValue)
	}
	b := x.binding(n, anyMember)
	switch {
	case isLocal(b):
		return x.variable(b.At)
	case x.Text(n) == "value" && x.Enclosing(n, kAccessor) != none:
		return x.lowerType(x.Child(x.Enclosing(n, kProperty, kIndexer), fType))
	case b == nil && x.mayBeType(n) && (x.scalarName(n) != "" || isLocal(x.binding(n, facts.AsType))):
		if t := x.lowerType(n); x.scalarName(n) == "" {
			return t
		}
		return x.b.First(x.lookUp(n, anyMember), x.lowerType(n))
	}
	return x.lookUp(n, anyMember)
}

func (x *extractor) lowerValue(n node) facts.ExprID {
	switch x.Kind(n) {
	case kMember, kQualifiedName, kAliasedName, kGenericName:
		return x.named(n)
	case kCall:
		return x.result(n)
	case kNew, kNewArray, kCast:
		return x.lowerType(x.Child(n, fType))
	case kDefault:
		return x.lowerType(x.Child(n, fType))
	case kDeclaration:
		return x.lowerType(x.writtenType(n))
	case kImplicitNew:
		return x.expected(n)
	case kAs:
		return x.lowerType(x.Child(n, fRight))
	case kImplicitArray:
		return x.arrayOf(x.value(x.First(x.ChildOfKind(n, kInitializer))))
	case kAnonymousObject:
		return x.anonymousObject(n)
	case kTuple:
		return x.tupleOf(x.Operands(n))
	case kParenthesized, kWith:
		return x.value(x.First(n))
	case kUnary:
		return x.value(x.First(n))
	case kAwait:
		return x.b.Unwrap(x.value(x.First(n)), awaitedMember)
	case kBinary:
		return x.binary(n)
	case kTernary:
		return x.either(x.Child(n, fConsequence), x.Child(n, fAlternative))
	case kSwitchExpression:
		arm := x.ChildOfKind(n, kSwitchArm)
		return x.either(x.Last(arm), x.Last(x.next(arm)))
	case kAssignment:
		return x.value(x.Child(n, fLeft))
	case kElement:
		return x.element(n)
	case kQuery:
		return x.builtin("IEnumerable", x.selected(x.Last(n)))
	case kLambda:
		return x.lambda(n)
	}
	return facts.Unknown
}

// named returns the type of what a dotted or generic name refers to.
func (x *extractor) named(n node) facts.ExprID {
	qualifier, name := x.split(n)
	if x.Kind(x.lastName(n)) == kGenericName && x.mayBeType(n) { // its static members may hold its type arguments
		return x.b.Instance(x.reference(n, anyMember), x.typeArguments(x.lastName(n))...)
	}
	found := x.reference(n, anyMember)
	if x.Text(name) == "Value" { // of a nullable struct, which has the type of the struct itself
		return x.b.Unwrap(x.value(qualifier), "Value")
	}
	return found
}

// either returns the type of two alternatives, of which one may say nothing.
func (x *extractor) either(a, b node) facts.ExprID {
	switch {
	case x.Text(a) == "null" || x.Kind(a) == kImplicitNew:
		return x.value(b)
	case x.Text(b) == "null" || x.Kind(b) == kImplicitNew || b == none:
		return x.value(a)
	}
	return x.b.First(x.value(a), x.value(b))
}

// result returns the type of a call. Every value has the methods of object, whether or not its type is known.
func (x *extractor) result(call node) facts.ExprID {
	function, arguments := x.Child(call, fFunction), x.ChildOfKind(call, kArguments)
	receiver, _ := x.split(function)
	switch name := x.Text(x.lastName(function)); {
	case name == "nameof", name == "ToString":
		return x.builtin("String")
	case name == "GetType" && x.First(arguments) == none:
		return x.builtin("Type")
	case name == "GetValueOrDefault" && x.First(arguments) == none:
		return x.b.Unwrap(x.value(receiver), "Value")
	case name == "Invoke" && receiver != none: // a delegate's
		return x.b.First(x.application(arguments), x.b.Call(x.value(receiver), nil, nil))
	}
	return x.application(arguments)
}

// indexer returns the member that "a[i]" calls, and the call.
func (x *extractor) indexer(n node) (member, call facts.ExprID) {
	brackets := x.Last(n)
	member = x.member(x.value(x.First(n)), indexerName, facts.MethodOf(len(x.Operands(brackets))))
	return member, x.lowering.Once(brackets, func(node) facts.ExprID {
		labels, args := x.arguments(brackets)
		return x.b.Call(member, labels, args)
	})
}

func (x *extractor) element(n node) facts.ExprID {
	if x.Kind(x.Last(x.First(x.Last(n)))) == kRange {
		return x.value(x.First(n))
	}
	_, call := x.indexer(n)
	return call
}

// binary returns the type of an operation. Of two different numbers it is the one that is not a plain literal.
func (x *extractor) binary(n node) facts.ExprID {
	left, right := x.Child(n, fLeft), x.Child(n, fRight)
	switch x.operator(n) {
	case "==", "!=", "<", ">", "<=", ">=", "&&", "||":
		return x.scalar("bool")
	case "??":
		if kind := x.Kind(right); kind == kLiteral || kind == kString {
			return x.either(right, left)
		}
		return x.either(left, right)
	case "<<", ">>", ">>>":
		return x.value(left)
	case "+":
		for operand, depth := n, 0; x.Kind(operand) == kBinary && depth < maxTerms; operand, depth = x.Child(operand, fLeft), depth+1 {
			if x.isText(x.Child(operand, fLeft)) || x.isText(x.Child(operand, fRight)) {
				return x.builtin("String")
			}
		}
	}
	if x.Kind(left) == kLiteral && x.value(left) == x.scalar("int") {
		return x.value(right)
	}
	if x.Kind(right) == kLiteral && x.value(right) == x.scalar("int") {
		return x.value(left)
	}
	return x.b.Union(x.value(left), x.value(right))
}

func (x *extractor) isText(n node) bool { return x.Kind(n) == kString || x.Kind(n) == kInterpolated }

func (x *extractor) anonymousObject(n node) facts.ExprID {
	var properties []facts.Property
	name := none
	for _, operand := range x.Operands(n) {
		switch {
		case x.namesProperty(operand):
			name = operand
			continue
		case x.Kind(operand) == kAssignment && name == none:
			name, operand = x.Child(operand, fLeft), x.Child(operand, fRight)
		case name == none:
			name = x.lastName(operand)
		}
		if x.Kind(name) == kIdentifier {
			properties = append(properties, facts.Property{Name: x.nameOf(name), Expr: x.value(operand)})
		}
		name = none
	}
	return x.b.Object(properties)
}

// lambda returns a function with the parameters' written types. "delegate { }" takes any.
func (x *extractor) lambda(n node) facts.ExprID {
	body := x.Last(n)
	if x.Kind(body) == kBlock {
		body = x.marks[n].returned
	}
	result := x.value(body)
	if x.hasModifier(n, "async") {
		result = x.builtin("Task", result)
	}
	list := x.ChildOfKind(n, kParameters)
	if list == none {
		return x.b.Func(nil, []facts.ExprID{facts.Unknown}, !x.Has(n, kImplicitParameter), result)
	}
	return x.function(nil, x.Operands(list), result)
}

// arguments returns the values of a list, and their Labels if any is passed by name. The type of "new()" comes from
// the call, and so has no say in it.
func (x *extractor) arguments(list node) (labels, args []facts.ExprID) {
	var names []string
	for argument := range x.Children(list) {
		label, value := x.label(argument), x.Last(argument)
		if x.Kind(argument) != kArgument || x.setsProperty(label) {
			continue
		}
		if label != none {
			names = append(append(names, make([]string, len(args)-len(names))...), x.nameOf(label))
		}
		if x.Kind(value) == kImplicitNew {
			value = none
		}
		args = append(args, x.value(value))
	}
	if names != nil {
		labels = append(labels, x.b.Labels(append(names, make([]string, len(args)-len(names))...)))
	}
	return labels, args
}

// application returns the Call or New that an argument list belongs to.
func (x *extractor) application(list node) facts.ExprID {
	return x.lowering.Once(list, func(list node) facts.ExprID {
		labels, args := x.arguments(list)
		create := func(t node) facts.ExprID {
			return x.b.New(x.reference(t, facts.AsType), append(x.typeArguments(x.lastName(t)), labels...), args)
		}
		switch n := x.Parent(list); x.Kind(n) {
		case kCall:
			function := x.Child(n, fFunction)
			callee := x.callee(n)
			if callee == facts.Unknown {
				callee = x.value(function)
			}
			return x.b.Call(callee, append(x.typeArguments(x.lastName(function)), labels...), args)
		case kNew:
			return create(x.Child(n, fType))
		case kImplicitNew:
			return x.b.New(x.b.Member(x.expected(n), facts.ClassMember), labels, args)
		case kConstructorCall:
			return x.b.New(x.constructed(n), labels, args)
		case kAttribute:
			return x.b.New(x.attributeClass(n), labels, args)
		default: // of a base class
			return create(x.Before(list))
		}
	})
}

// maxTerms bounds how much of a long sum is searched for a string.
const maxTerms = 256
