package python

import (
	"strconv"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/syntax"
)

// maxInferred is how many arguments or elements contribute to a type.
const maxInferred = 6

// value returns the type of an expression. None counts as unknown, since it holds the place of something else.
func (x *extractor) value(n node) facts.ExprID { return x.lowering.Once(n, x.lowerValue) }

func (x *extractor) lowerValue(n node) facts.ExprID {
	switch x.Kind(n) {
	case kName, kAttribute:
		if narrow := x.narrowed(n); narrow != facts.Unknown {
			return narrow
		}
		return x.withManager(n, x.described(x.referenceOf(n)))
	case kString, kStrings, kInteger, kScalar, kNot:
		return x.scalarOf(n)
	case kParentheses:
		return x.value(x.First(n))
	case kWalrus:
		return x.value(x.Child(n, fValue))
	case kAwait:
		return x.awaited(x.value(x.First(n)))
	case kCall:
		return x.call(n)
	case kSubscript:
		return x.subscript(n)
	case kLambda:
		return x.function(n)
	case kBoolean:
		return x.b.Union(x.value(x.Child(n, fLeft)), x.value(x.Child(n, fRight)))
	case kConditional:
		operands := x.Operands(n)
		return x.b.Union(x.value(x.First(n)), x.value(operands[len(operands)-1]))
	case kBinary:
		left := x.value(x.Child(n, fLeft))
		if x.Has(n, tPlus) || x.Has(n, tPipe) {
			return left
		}
		if x.b.IsPlain(left) {
			return facts.External // 2 * "a" is no number
		}
	case kTuple:
		return x.b.Tuple(x.values(x.Operands(n))...)
	case kList:
		return x.container("list", x.anyOf(x.Operands(n), 0))
	case kDictionary:
		return x.container("dict", x.anyOf(x.Operands(n), fLeft), x.anyOf(x.Operands(n), fValue))
	case kComprehension:
		if body := x.Child(n, fBody); x.Kind(body) == kPair {
			return x.container("dict", x.value(x.Child(body, fLeft)), x.value(x.Child(body, fValue)))
		}
		return x.container("list", x.value(x.Child(n, fBody)))
	}
	return facts.Unknown
}

func (x *extractor) values(nodes []node) []facts.ExprID {
	types := make([]facts.ExprID, min(len(nodes), 2*maxInferred))
	for i := range types {
		types[i] = x.value(nodes[i])
	}
	return types
}

// anyOf returns the type of the elements of a literal, or of one field of each.
func (x *extractor) anyOf(elements []node, field syntax.Field) facts.ExprID {
	var types []facts.ExprID
	for _, element := range elements[:min(len(elements), maxInferred)] {
		if field != 0 {
			element = x.Child(element, field)
		}
		types = append(types, x.value(element))
	}
	return x.b.Union(nonEmpty(types)...)
}

// container is an instance of a class of the prelude.
func (x *extractor) container(class string, arguments ...facts.ExprID) facts.ExprID {
	return x.b.Instance(x.b.Builtin(class), arguments...)
}

func (x *extractor) callMethod(owner facts.ExprID, name string) facts.ExprID {
	if owner == facts.Unknown || x.b.IsPlain(owner) {
		return facts.Unknown
	}
	return x.b.Call(x.b.Member(owner, name), nil, nil)
}

func (x *extractor) awaited(t facts.ExprID) facts.ExprID { return x.callMethod(t, "__awaited__") }

func (x *extractor) iterated(t facts.ExprID) facts.ExprID {
	return x.callMethod(x.callMethod(t, "__iter__"), "__next__")
}

// elementOf returns the type of what a loop over n gives.
func (x *extractor) elementOf(n node, async bool) facts.ExprID {
	switch n = x.unwrapped(n); {
	case async:
		return x.awaited(x.callMethod(x.callMethod(x.value(n), "__aiter__"), "__anext__"))
	case x.Kind(n) == kTuple:
		return x.anyOf(x.Operands(n), 0)
	}
	return x.iterated(x.value(n))
}

func (x *extractor) subscript(n node) facts.ExprID {
	object, index := x.Child(n, fValue), x.Child(n, fSubscript)
	owner := x.value(object)
	if x.Kind(index) == kSlice || isCapitalized(x.lastName(object)) && x.Kind(object) != kCall { // a part, or a generic class
		return owner
	}
	item := x.callMethod(owner, "__getitem__")
	if position, err := strconv.ParseUint(x.Text(index), 10, 8); err == nil {
		return x.b.First(x.b.Element(owner, int(position)), item)
	}
	return item
}

// arguments returns the types of the positional ones.
func (x *extractor) arguments(written []node) (types []facts.ExprID) {
	for _, n := range written[:min(len(written), maxInferred)] {
		if kind := x.Kind(n); kind == kKeyword || kind == kSplat || kind == kDoubleSplat {
			break
		}
		types = append(types, x.argument(n))
	}
	return types
}

func (x *extractor) call(n node) facts.ExprID {
	function, written := x.Child(n, fFunction), x.writtenArguments(n)
	ref := x.referenceOf(function)
	if t, ok := x.specialCall(ref.standardName(), n, written); ok {
		return t
	}
	if method := shortcuts[ref.origin]; method != "" {
		return x.callMethod(x.shortcutRows(n), method)
	}
	if name := ref.standardName(); ref.expr == facts.External && scalarNames[name] != "" {
		return x.b.Scalar(scalarNames[name])
	}
	callee := x.value(function)
	if callee == facts.Unknown || x.b.IsPlain(callee) {
		if strings.HasPrefix(ref.origin, builtins) {
			return facts.External
		}
		return facts.Unknown
	}
	args := x.arguments(written)
	result := x.application(callee, written)
	// An external class makes an external value, and so does an external function if it is given nothing of ours.
	plain := ref.origin != "" && len(args) == len(written)
	for _, argument := range args {
		plain = plain && x.b.IsPlain(argument)
	}
	if plain || ref.origin != "" && isCapitalized(x.lastName(function)) {
		return x.b.First(result, x.b.New(callee, nil, args))
	}
	return result
}

// writtenArguments returns the arguments of a call; a generator needs no parentheses of its own.
func (x *extractor) writtenArguments(call node) []node {
	list := x.Child(call, fArguments)
	if x.Kind(list) == kArguments {
		return x.Operands(list)
	}
	return []node{list}
}

func (x *extractor) application(callee facts.ExprID, written []node) facts.ExprID {
	args := x.arguments(written)
	call := x.b.Call(callee, nil, args)
	if len(args) < len(written) {
		return x.b.WithMoreArguments(call)
	}
	return call
}

// addUse records a use of target by the name or attribute n, with the call that n is the function of.
func (x *extractor) addUse(target facts.ExprID, n node, line uint32, role facts.Role) {
	call := facts.Unknown
	if x.Nodes[n].Field == fFunction {
		call = x.application(facts.External, x.writtenArguments(x.Parent(n)))
	}
	x.b.UseInCall(target, call, x.marks[n].owner, line, role)
}

// specialCall lowers the calls whose result no signature can state.
func (x *extractor) specialCall(name string, call node, arguments []node) (facts.ExprID, bool) {
	switch {
	case name == "super":
		if class := x.classAround(call); class != nil {
			return x.b.Super(class.decl), true
		}
	case len(arguments) == 0:
	case name == "cast":
		return x.typeOf(arguments[0]), true
	case name == "type":
		if method, ok := x.receiverOf(arguments[0]); ok {
			return x.b.Static(x.classOf(method).decl), true
		}
	case name == "partial":
		return x.value(arguments[0]), true
	case name == "NewType":
		return x.classOfType(x.typeOf(arguments[len(arguments)-1])), true
	}
	return facts.Unknown, false
}
