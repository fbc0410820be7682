package typescript

import (
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/lang/typescript/internal/jsdoc"
)

// Members of the prelude's types that stand for an operator.
const (
	awaitedMember = "%awaited"
	eachMember    = "%each"
	thisMember    = "%this" // of a function type: the "this" that it declares
)

// maxInferred is how many arguments, elements or return statements contribute to a type.
const maxInferred = 6

// value returns the type of the expression n.
func (x *extractor) value(n node) facts.ExprID { return x.lowering.Once(n, x.lowerValue) }

func (x *extractor) lowerValue(n node) facts.ExprID {
	switch x.Kind(n) {
	case kIdentifier, kShorthand:
		return x.valueOfName(n, x.meaningAt(n))
	case kThis, kThisType:
		return x.thisValue(n)
	case kSuper:
		if class, _ := x.classOfThis(n); class != facts.Top {
			return x.b.Super(class)
		}
	case kMemberExpression:
		owner, name := x.value(x.Child(n, fObject)), x.Text(x.Child(n, fProperty))
		if name == "prototype" {
			return x.b.New(owner, nil, nil)
		}
		switch {
		case x.Text(n) == "module.exports":
			return x.exportsObject()
		case x.Text(x.Child(n, fObject)) == "globalThis":
			return x.b.Global(name)
		}
		return x.narrowed(n, x.member(owner, name))
	case kSequenceExpression: // (0, a.b)()
		if x.operand(n, 2) == none {
			return x.value(x.operand(n, 1))
		}
	case kSubscriptExpression:
		return x.subscript(x.value(x.Child(n, fObject)), x.Child(n, fIndex))
	case kCallExpression, kNewExpression:
		return x.application(n)
	case kAwaitExpression:
		return x.b.Unwrap(x.value(x.operand(n, 0)), awaitedMember)
	case kParenthesizedExpression:
		return x.orInferred(x.docAnnotation(n), x.value(x.operand(n, 0)))
	case kNonNullExpression, kSatisfiesExpression, kInstantiationExpression:
		return x.value(x.operand(n, 0))
	case kAsExpression:
		if t := x.operand(n, 1); t != none {
			return x.typeOf(t)
		}
		return x.value(x.operand(n, 0)) // as const
	case kTypeAssertion:
		if t := x.operand(x.operand(n, 0), 0); x.Text(t) != "const" {
			return x.typeOf(t)
		}
		return x.value(x.operand(n, 1))
	case kAssignmentExpression, kAugmentedAssignmentExpression:
		return x.value(x.Child(n, fRight))
	case kTernaryExpression:
		return x.b.Union(x.value(x.Child(n, fConsequence)), x.value(x.Child(n, fAlternative)))
	case kBinaryExpression:
		return x.binary(n)
	case kObject:
		return x.properties(n)
	case kArray:
		return x.array(n)
	case kClass:
		return x.classValue(n)
	case kArrowFunction, kFunctionExpression, kFunctionDeclaration, kFunctionSignature, kMethodDefinition,
		kMethodSignature, kCallSignature, kConstructSignature:
		return x.function(n)
	case kString:
		return x.stringConstant(n)
	case kTemplateString, kNumber, kLiteral, kUnaryExpression:
		return x.scalarOf(n)
	case kNull, kJsxElement, kJsxOpeningElement:
		return facts.External
	}
	return facts.Unknown
}

// classValue is the class that n declares. A mixin has also the members of whichever base it is given.
func (x *extractor) classValue(n node) facts.ExprID {
	class := x.b.Static(x.marks[n].decl)
	base := x.Child(x.extendsClause(n), fValue)
	if b := x.scopes.Find(x.Text(base), base, facts.AsValue); b != nil && x.Kind(x.Parent(b.At)) == kParameter {
		return x.b.Merge(class, x.value(base))
	}
	return class
}

// maxConstantLength keeps prose out of the constants that may name a key.
const maxConstantLength = 80

// stringConstant keeps the text of a named constant, since it may be used as a string key.
func (x *extractor) stringConstant(n node) facts.ExprID {
	holder := x.Parent(x.dressed(n))
	// A table of constants is marked "as const", or has capitals for names.
	for at, isTable := holder, false; x.Kind(at) == kPair; {
		table := x.dressed(x.Parent(at))
		if call := x.Parent(x.Parent(table)); x.calleeName(call) == "freeze" {
			table = x.dressed(call)
		}
		isTable = isTable || x.Kind(table) == kAsExpression || startsUpper(x.memberName(at))
		if at = x.Parent(table); x.marks[holder].decl == facts.Top && (isTable || startsUpper(x.Text(x.Child(at, fName)))) {
			holder = at
		}
	}
	if text, _ := x.stringValue(n); x.marks[holder].decl != facts.Top && text != "" && len(text) <= maxConstantLength {
		return x.b.String(text)
	}
	return x.b.Scalar(facts.StringType)
}

func (x *extractor) member(owner facts.ExprID, name string) facts.ExprID {
	if owner == facts.Unknown {
		return owner
	}
	if x.b.IsPlain(owner) {
		return facts.External
	}
	if e := x.b.Expr(owner); e.Op == facts.OpGlobal && x.b.Str(facts.Str(e.A)) == "window" {
		// Projects add to the interface Window, which the prelude cannot see.
		return x.b.First(x.b.Member(x.b.Instance(x.b.Global("Window")), name), x.b.Member(owner, name))
	}
	return x.b.Member(owner, name)
}

func (x *extractor) subscript(owner facts.ExprID, index node) facts.ExprID {
	if name, ok := x.stringValue(index); ok {
		return x.member(owner, name)
	}
	if text := x.Text(index); x.Kind(index) == kNumber && len(text) == 1 {
		return x.b.Element(owner, int(text[0]-'0'))
	}
	return x.member(owner, facts.IndexMember)
}

func (x *extractor) binary(n node) facts.ExprID {
	switch x.Kind(x.Child(n, fOperator)) {
	case tAnd:
		return x.value(x.Child(n, fRight))
	case tOr:
		return x.b.Union(x.value(x.Child(n, fLeft)), x.value(x.Child(n, fRight)))
	default:
		return facts.External
	}
}

func (x *extractor) builtin(name string, argument facts.ExprID) facts.ExprID {
	return x.b.Instance(x.b.Global(name), argument)
}

// tuple is an array whose elements are also known by their places.
func (x *extractor) tuple(elements []facts.ExprID) facts.ExprID {
	return x.b.Merge(x.b.Tuple(elements...), x.builtin("Array", x.b.Union(elements...)))
}

func (x *extractor) array(n node) facts.ExprID {
	var elements []facts.ExprID
	spreads := false
	for c := range x.Children(n) {
		switch {
		case len(elements) == maxInferred || !x.IsOperand(c):
		case x.Kind(c) == kSpreadElement:
			elements, spreads = append(elements, x.member(x.value(x.operand(c, 0)), eachMember)), true
		default:
			elements = append(elements, x.value(c))
		}
	}
	element := facts.Unknown
	if len(elements) > 0 {
		element = x.b.Union(elements...)
	}
	if spreads || len(elements) < 2 || !x.mayHaveMembers(element) {
		return x.builtin("Array", element)
	}
	return x.tuple(elements)
}

func (x *extractor) application(n node) facts.ExprID {
	if x.view != nil && n == x.view.props {
		return x.b.Self(x.view.id)
	}
	if spec, ok := x.loadedModule(n); ok {
		module := x.module(spec, x.Nodes[n].Line, x.loadFlags(n))
		if x.Kind(x.Child(n, fFunction)) == kImport && !x.inType(n) {
			return x.builtin("Promise", module)
		}
		return module
	}
	if x.Kind(n) == kNewExpression {
		return x.withAllArguments(x.b.New(x.value(x.Child(n, fConstructor)), x.typeArguments(n), x.arguments(n)), n)
	}
	callee := x.Child(n, fFunction)
	if x.Kind(callee) == kSuper {
		class, _ := x.classOfThis(n)
		return x.b.New(x.value(x.Child(x.extendsClause(x.declared[class].class), fValue)), nil, x.arguments(n))
	}
	if x.Kind(callee) == kAwaitExpression { // see roleOf
		return x.b.Unwrap(x.b.Call(x.value(x.operand(callee, 0)), x.typeArguments(n), x.arguments(n)), awaitedMember)
	}
	switch receiver := x.Child(callee, fObject); {
	case x.b.IsPlain(x.value(callee)):
		return facts.Unknown
	case x.calleeName(n) == "bind" && receiver != none && x.Kind(x.argument(n, 0)) == kThis:
		return x.value(receiver)
	case x.Text(callee) == "Promise.all" && x.Kind(x.argument(n, 0)) == kArray:
		var results []facts.ExprID
		for i := 0; i < maxInferred && x.operand(x.argument(n, 0), i) != none; i++ {
			results = append(results, x.b.Unwrap(x.value(x.operand(x.argument(n, 0), i)), awaitedMember))
		}
		return x.builtin("Promise", x.tuple(results))
	}
	return x.withAllArguments(x.b.Call(x.value(callee), x.typeArguments(n), x.arguments(n)), n)
}

// withAllArguments notes in call that the node n has more arguments than arguments lists, or a spread.
func (x *extractor) withAllArguments(call facts.ExprID, n node) facts.ExprID {
	list := x.Child(n, fArguments)
	if x.Kind(list) == kTemplateString || x.Has(list, kSpreadElement) || x.argument(n, maxInferred) != none {
		return x.b.WithMoreArguments(call)
	}
	return call
}

func (x *extractor) arguments(call node) []facts.ExprID {
	var values []facts.ExprID
	for i := range maxInferred {
		argument := x.argument(call, i)
		if argument == none {
			break
		}
		values = append(values, x.argumentValue(argument))
	}
	return values
}

func (x *extractor) argumentValue(n node) facts.ExprID {
	if t, ok := x.literal(n); ok {
		return t
	}
	return x.value(n)
}

func (x *extractor) function(n node) facts.ExprID {
	var params []facts.ExprID
	variadic, optional := false, 0
	for p := range x.Children(x.Child(n, fParameters)) {
		pattern := x.Child(p, fPattern)
		if x.Kind(p) != kParameter || x.Kind(pattern) == kThis {
			continue
		}
		t := max(x.typeOf(x.Child(p, fType)), x.docParameter(n, pattern, len(params)))
		variadic = x.Kind(pattern) == kRestPattern
		if variadic {
			t = x.member(t, facts.IndexMember)
		} else if x.Child(p, fValue) != none || x.isMarkedOptional(p, pattern) {
			optional++
		}
		params = append(params, t)
	}
	return x.b.FuncWithDefaults(x.typeParameters(n), params, optional, variadic, x.resultType(n))
}

// isMarkedOptional reports whether a question mark follows the pattern of a parameter.
func (x *extractor) isMarkedOptional(parameter, pattern node) bool {
	if pattern == none {
		return false
	}
	rest := x.Text(parameter)[x.Nodes[pattern].End-x.Nodes[parameter].Start:]
	return strings.HasPrefix(strings.TrimSpace(rest), "?")
}

func (x *extractor) resultType(function node) facts.ExprID {
	if declared := max(x.Child(function, fReturnType), x.Child(function, fType)); declared != none {
		return x.typeOf(declared)
	}
	return x.orInferred(x.tagged(x.functionTags(function), function, isResult), x.inferredResult(function))
}

func (x *extractor) inferredResult(function node) facts.ExprID {
	body := x.Child(function, fBody)
	result := facts.Unknown
	if body != none && x.Kind(body) != kStatementBlock {
		result = x.value(body)
	} else if body != none && !x.Has(function, tStar) {
		var results []facts.ExprID
		for r := x.marks[function].chain; r != none && len(results) < maxInferred; r = x.marks[r].chain {
			if returned := x.operand(r, 0); returned != none {
				results = append(results, x.value(returned))
			}
		}
		result = x.b.Union(results...)
	}
	if x.Has(function, tAsync) {
		return x.builtin("Promise", x.b.Unwrap(result, awaitedMember))
	}
	return result
}

// thisHolder returns the function or member that decides what "this" is at n.
func (x *extractor) thisHolder(n node) node {
	for n = x.Parent(n); n != none; n = x.Parent(n) {
		switch x.Kind(n) {
		case kMethodDefinition, kFunctionExpression, kFunctionDeclaration, kFieldDefinition, kClassStaticBlock:
			return n
		case kMethodSignature, kPropertySignature:
			if x.Kind(x.Parent(n)) != kObjectType {
				return n
			}
		}
	}
	return none
}

// classOfThis returns the class or constructor function that "this" belongs to at n, or Top.
func (x *extractor) classOfThis(n node) (class facts.DeclID, static bool) {
	holder := x.thisHolder(n)
	if body := x.Parent(holder); x.Kind(body) == kClassBody || x.Kind(body) == kInterfaceBody {
		return x.marks[x.Parent(body)].decl, x.Has(holder, tStatic)
	}
	id := x.marks[holder].decl
	if x.Kind(holder) == kFunctionExpression {
		id = x.holderOf(holder)
	}
	switch d := x.b.Decl(id); {
	case !x.javascript || id == facts.Top:
	case d.Kind == facts.KindMethod && x.declared[d.Parent].expanded && x.b.Decl(d.Parent).Kind != facts.KindVariable:
		return d.Parent, d.Flags&facts.IsStatic != 0
	case d.Kind == facts.KindFunction && startsUpper(x.Text(x.declared[id].name)):
		return id, false
	}
	return facts.Top, false
}

func startsUpper(name string) bool { return name != "" && name[0] >= 'A' && name[0] <= 'Z' }

// thisParameter returns the parameter by which a function declares its "this", or none.
func (x *extractor) thisParameter(function node) node {
	if first := x.operand(x.Child(function, fParameters), 0); x.Kind(x.Child(first, fPattern)) == kThis {
		return first
	}
	return none
}

func (x *extractor) thisValue(n node) facts.ExprID {
	holder := x.thisHolder(n)
	if declared := x.thisParameter(holder); declared != none && !x.Contains(declared, n) {
		return x.typeOf(x.Child(declared, fType))
	}
	if x.isOption(holder) || x.isInVueTemplate(n) {
		return x.b.Self(x.view.id)
	}
	if documented := x.tagged(x.functionTags(holder), holder, func(tag jsdoc.Tag) bool { return tag.Name == "this" }); documented != facts.Unknown {
		return documented
	}
	if class, static := x.classOfThis(n); class != facts.Top {
		if static {
			return x.b.Static(class)
		}
		return x.b.Self(class)
	}
	object := x.Parent(holder)
	switch x.Kind(object) {
	case kArguments:
		return x.member(x.expected(holder), thisMember)
	case kPair:
		object = x.Parent(object)
	case kAssignmentExpression:
		return x.value(x.Child(x.Child(object, fLeft), fObject))
	}
	if x.Kind(object) != kObject {
		return facts.Unknown
	}
	if owner := x.holderOf(object); owner != facts.Top && x.b.Decl(owner).Meaning != 0 {
		return x.b.Named(owner)
	}
	return x.b.First(x.expected(object), x.value(object))
}
