package typescript

import "skel/index/internal/facts"

func (x *extractor) contextualParameter(function node, index int) facts.ExprID {
	return x.b.Param(x.expected(function), index)
}

// expected returns the type that is asked of an expression, or of the attributes of a JSX element.
// It is remembered because every entry of a table asks for the table's.
func (x *extractor) expected(n node) facts.ExprID {
	want, known := x.expectations[n]
	if known {
		return want
	}
	switch x.Kind(n) {
	case kJsxOpeningElement:
		want = x.expectedProps(n)
	case kObject:
		want = x.withTagsOf(n, x.askedByHolder(n))
	default:
		want = x.askedByHolder(n)
	}
	x.expectations[n] = want
	return want
}

// maxExpectedArguments keeps a call with a table for arguments from being counted through for each.
const maxExpectedArguments = 32

func (x *extractor) askedByHolder(n node) facts.ExprID {
	holder := x.Parent(n)
	switch x.Kind(holder) {
	case kArguments:
		if last := x.operand(holder, maxExpectedArguments); last == none || n < last {
			return x.b.Argument(x.value(x.Parent(holder)), x.position(n))
		}
	case kVariableDeclarator, kFieldDefinition, kParameter:
		return max(x.typeOf(x.Child(holder, fType)), x.docAnnotation(holder))
	case kAsExpression, kSatisfiesExpression:
		if t := x.operand(holder, 1); t != none {
			return x.typeOf(t)
		}
		return x.expected(holder) // as const
	case kParenthesizedExpression, kTernaryExpression, kBinaryExpression, kJsxExpression:
		return x.expected(holder)
	case kSpreadElement:
		return x.expected(x.Parent(holder))
	case kPair, kJsxAttribute:
		return x.member(x.expected(x.Parent(holder)), x.memberName(holder))
	case kObject:
		return x.member(x.expected(holder), x.memberName(n))
	case kArray:
		return x.member(x.expected(holder), facts.IndexMember)
	case kAssignmentExpression:
		if x.marks[holder].decl == facts.Top {
			return x.value(x.Child(holder, fLeft))
		}
	case kReturnStatement, kArrowFunction:
		for holder != none && !x.isFunction(holder) && x.Kind(holder) != kFunctionDeclaration && x.Kind(holder) != kMethodDefinition {
			holder = x.Parent(holder)
		}
		if declared := x.Child(holder, fReturnType); declared != none {
			return x.b.Unwrap(x.typeOf(declared), awaitedMember)
		}
		// Unless a call names its type arguments, its callback's result may decide them, not the reverse.
		if list := x.Parent(holder); x.Kind(list) != kArguments || x.Has(x.Parent(list), kTypeArguments) {
			return x.b.Unwrap(x.b.Call(x.expected(holder), nil, nil), awaitedMember)
		}
	}
	return facts.Unknown
}

// withTagsOf keeps those alternatives of a union that have the tags of an object literal.
func (x *extractor) withTagsOf(object node, want facts.ExprID) facts.ExprID {
	tags := 0
	for m := range x.Children(object) {
		if !x.mayHaveMembers(want) || tags == maxTags {
			break
		}
		if value := x.bare(x.Child(m, fValue)); x.isTag(value) && x.size(value) <= maxTagLength {
			want, tags = x.byTag(want, x.memberName(m), value, true), tags+1
		}
	}
	return want
}

// A union's tag is short, and among the first constants of a literal.
const (
	maxTags      = 4
	maxTagLength = 60
)

// expectedProps returns the type of the props of the component that a JSX element names.
func (x *extractor) expectedProps(element node) facts.ExprID {
	tag := x.Child(element, fName)
	if x.Kind(tag) != kMemberExpression && x.isIntrinsicTag(tag) {
		return facts.Unknown
	}
	made := x.b.Call(x.value(tag), x.typeArguments(element), []facts.ExprID{facts.Unknown})
	return x.b.First(x.b.Argument(made, 0), x.member(made, "props"))
}

// useInLiteral counts "f({ a: 1 })" and "<F a={1} />" as uses of the field a of the expected type.
func (x *extractor) useInLiteral(use pendingUse) {
	want := x.expected(use.at)
	if !x.mayHaveMembers(want) {
		return
	}
	for m := range x.Children(use.at) {
		switch x.Kind(m) {
		case kPair, kShorthand, kJsxAttribute, kMethodDefinition:
			x.b.Use(x.b.Member(want, x.memberName(m)), use.from, x.Nodes[m].Line, facts.RoleSet)
		}
	}
}
