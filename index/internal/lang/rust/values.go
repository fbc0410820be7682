package rust

import (
	"slices"
	"strconv"
	"strings"

	"skel/index/internal/facts"
)

// maxBranches is how many branches of an if or a match are asked for its type.
const maxBranches = 4

// value returns the type of an expression.
func (x *extractor) value(n node) facts.ExprID { return x.lowering.Once(n, x.lowerValue) }

func (x *extractor) lowerValue(n node) facts.ExprID {
	switch x.Kind(n) {
	case kName, kPath:
		if call := x.callOf(n); call != none && x.Text(n) == "Default::default" {
			return x.either(x.b.MemberAs(x.expected(call), "default", asItem), x.path(n, asItem))
		}
		return x.path(n, asItem)
	case kSelf:
		return x.selfType(x.marks[n].holder)
	case kTurbofish:
		return x.value(x.Child(n, fFunction))
	case kString:
		return x.b.Scalar("str")
	case kLiteral, kAssignment:
		return facts.External
	case kRange:
		return x.b.Instance(x.b.Builtin(x.rangeType(n)))
	case kWrapper, kBlock:
		return x.value(x.Last(n))
	case kStatement: // an if or a match that ends a block is a statement without a semicolon
		if strings.HasSuffix(x.Text(n), ";") {
			return facts.Unknown
		}
		return x.value(x.First(n))
	case kIf:
		return x.firstOf([]node{x.Child(n, fConsequence), x.Child(n, fAlternative)})
	case kMatch:
		var results []node
		for _, arm := range x.Operands(x.Child(n, fBody)) {
			results = append(results, x.Child(arm, fValue))
		}
		return x.firstOf(results)
	case kAccess:
		return x.access(n)
	case kCall:
		return x.call(n)
	case kMacro:
		return x.macroValue(n)
	case kClosure:
		return x.closure(n)
	case kStructLiteral:
		return x.constructed(x.Child(n, fName))
	case kTuple:
		return x.b.Tuple(x.values(n)...)
	case kArray:
		return x.sequenceOf(x.value(x.First(n)))
	case kIndex:
		if x.Kind(x.Last(n)) == kRange {
			return x.value(x.First(n))
		}
		return x.b.MemberAs(x.value(x.First(n)), outputMember, asType)
	case kTry:
		return x.b.Member(x.value(x.First(n)), valueMember)
	case kAwait: // the type of an async function is written as what awaiting it gives
		return x.b.Unwrap(x.value(x.First(n)), outputMember)
	case kCast:
		return x.lowerType(x.Child(n, fType))
	case kBinary:
		return x.value(x.Child(n, fLeft))
	default:
		return facts.Unknown
	}
}

// rangeType names the type of a range by the ends that it has.
func (x *extractor) rangeType(n node) string {
	text, name := x.Text(n), "Range"
	switch {
	case text == "..":
		return "RangeFull"
	case strings.HasSuffix(text, ".."):
		return "RangeFrom"
	case strings.HasPrefix(text, ".."):
		name = "RangeTo"
	}
	if strings.HasSuffix(strings.TrimSpace(x.Slice(x.Nodes[n].Start, x.Nodes[x.Last(n)].Start)), "=") {
		name += "Inclusive"
	}
	return name
}

func (x *extractor) values(list node) (values []facts.ExprID) {
	for _, n := range x.Operands(list) {
		values = append(values, x.value(n))
	}
	return values
}

// firstOf returns the type of the first branch that has one. None and Err say little, so they come last.
func (x *extractor) firstOf(branches []node) facts.ExprID {
	var telling, vague []facts.ExprID
	for _, branch := range branches {
		result := branch
		for x.Kind(result) == kBlock || x.Kind(result) == kWrapper {
			result = x.Last(result)
		}
		switch text := x.Text(result); {
		case len(telling) == maxBranches || x.value(branch) == facts.Unknown:
		case text == "None" || strings.HasPrefix(text, "Err("):
			vague = []facts.ExprID{x.value(branch)}
		default:
			telling = append(telling, x.value(branch))
		}
	}
	e := facts.Unknown
	for _, branch := range slices.Backward(append(telling, vague...)) {
		e = x.either(branch, e)
	}
	return e
}

func (x *extractor) either(first, second facts.ExprID) facts.ExprID {
	if second == facts.Unknown {
		return first
	}
	return x.b.First(first, second)
}

// callOf returns the call whose callee is n, or none.
func (x *extractor) callOf(n node) node {
	if x.Kind(x.Parent(n)) == kTurbofish {
		n = x.Parent(n)
	}
	if x.Kind(x.Parent(n)) == kCall && x.Nodes[n].Field == fFunction {
		return x.Parent(n)
	}
	return none
}

func (x *extractor) access(n node) facts.ExprID {
	receiver, field := x.value(x.Child(n, fValue)), x.name(x.Child(n, fField))
	if name := x.Child(n, fValue); x.Kind(name) == kName && !isCapitalized(x.name(name)) && x.find(name, facts.AsValue) == nil {
		receiver = facts.Unknown // a variable that a macro binds
	}
	if position, err := strconv.Atoi(field); err == nil && position >= 0 {
		return x.either(x.b.Member(receiver, field), x.b.Element(receiver, position))
	}
	if x.callOf(n) != none {
		return x.b.MemberAs(receiver, field, asItem)
	}
	return x.b.MemberAs(receiver, field, asField)
}

func (x *extractor) call(n node) facts.ExprID {
	callee, typeArguments := x.Child(n, fFunction), none
	if x.Kind(callee) == kTurbofish {
		callee, typeArguments = x.Child(callee, fFunction), x.Child(callee, fTypeArguments)
	}
	if x.Text(callee) == "Self" {
		return x.value(callee)
	}
	// These are mostly derived or a dependency's, so that no declaration says what they return.
	if method := x.Text(x.Child(callee, fField)); method == "clone" || method == "to_owned" {
		return x.value(x.Child(callee, fValue))
	}
	arguments := x.Child(n, fArguments)
	result := x.b.Call(x.value(callee), x.lowerTypes(typeArguments), x.values(arguments))
	if x.Kind(callee) != kPath || slices.ContainsFunc(x.Operands(arguments), func(a node) bool { return x.Kind(a) == kClosure }) {
		return result
	}
	owner := x.Child(callee, fPath)
	if name := x.name(x.bare(owner)); !isCapitalized(name) || name == "Default" || name == "From" {
		return result
	}
	switch x.Text(x.Child(callee, fName)) {
	case "new", "default", "from", "from_iter", "with_capacity", "empty":
		return x.either(result, x.lowerType(owner))
	case "try_from", "from_str", "deserialize":
		return x.either(result, x.b.Instance(x.b.Builtin("Result"), x.lowerType(owner)))
	}
	return result
}

// constructed returns the struct or the variant with named fields that a literal or a pattern names.
func (x *extractor) constructed(name node) facts.ExprID {
	if segments := x.segments(name); len(segments) > 0 && x.Kind(name) != kGenericType {
		return x.either(x.lowerType(name), x.follow(segments, asType))
	}
	return x.lowerType(name)
}

func (x *extractor) macroValue(n node) facts.ExprID {
	switch x.Text(x.Child(n, fMacro)) {
	case "vec", "smallvec":
		return x.sequenceOf(x.value(x.First(x.Last(n))))
	case "dbg", "ready", "pin":
		return x.value(x.First(x.Last(n)))
	case "format":
		return x.b.Instance(x.b.Builtin("String"))
	default:
		return facts.Unknown
	}
}

// closure leaves out the parameters' types that are not written: those follow from the call that it is passed to.
func (x *extractor) closure(n node) facts.ExprID {
	result := x.lowerType(x.Child(n, fResult))
	if result == facts.Unknown {
		result = x.value(x.Child(n, fBody))
	}
	var params []facts.ExprID
	for _, parameter := range x.Operands(x.Child(n, fParameters)) {
		params = append(params, x.lowerType(x.Child(parameter, fType)))
	}
	return x.b.Func(nil, params, false, result)
}

// expected returns the type that the surroundings of an expression ask for.
func (x *extractor) expected(n node) facts.ExprID {
	for x.Kind(x.Parent(n)) == kWrapper {
		n = x.Parent(n)
	}
	switch parent := x.Parent(n); {
	case x.Kind(parent) == kArguments && x.Kind(x.Parent(parent)) == kCall:
		position, ok := x.position(n)
		if !ok {
			return facts.Unknown
		}
		return x.b.Argument(x.value(x.Parent(parent)), position)
	case x.Kind(parent) == kLet:
		return x.lowerType(x.Child(parent, fType))
	case x.Kind(parent) == kBaseValue:
		return x.value(x.Parent(x.Parent(parent)))
	case x.Kind(parent) == kFieldValue:
		return x.b.MemberAs(x.value(x.Parent(x.Parent(parent))), x.name(x.First(parent)), asField)
	case x.Kind(parent) == kBlock && n == x.Last(parent) && x.Kind(x.Parent(parent)) == kFunction:
		return x.lowerType(x.Child(x.Parent(parent), fResult))
	default:
		return facts.Unknown
	}
}
