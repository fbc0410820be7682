package typescript

import "skel/index/internal/facts"

// The Scalars that tell overloads apart, besides facts.StringType.
const (
	numberType  = "_number"
	booleanType = "_boolean"
)

// predefinedType lowers a keyword such as "string".
func (x *extractor) predefinedType(keyword string) facts.ExprID {
	switch keyword {
	case "any", "unknown", "object":
		return facts.Unknown
	case "string":
		return x.b.Scalar(facts.StringType)
	case "number":
		return x.b.Scalar(numberType)
	case "boolean":
		return x.b.Scalar(booleanType)
	}
	return facts.External
}

// literal returns the type of a literal with what it says, which may pick an overload. Only an argument and a
// literal type keep that, since a variable may later hold something else.
func (x *extractor) literal(n node) (facts.ExprID, bool) {
	switch kind := x.Kind(n); {
	case kind == kString:
		text, _ := x.stringValue(n)
		return x.b.Literal(facts.StringType, text), true
	case kind == kNumber:
		return x.b.Literal(numberType, x.Text(n)), true
	case x.isBoolean(n):
		return x.b.Literal(booleanType, x.Text(n)), true
	}
	return facts.External, false
}

func (x *extractor) isBoolean(n node) bool {
	return x.Kind(n) == kLiteral && (x.Text(n) == "true" || x.Text(n) == "false")
}

// scalarOf returns the type of a literal that is no string in quotes, or of a unary operation.
func (x *extractor) scalarOf(n node) facts.ExprID {
	switch kind := x.Kind(n); {
	case kind == kTemplateString:
		return x.b.Scalar(facts.StringType)
	case kind == kNumber:
		return x.b.Scalar(numberType)
	case x.isBoolean(n), kind == kUnaryExpression && x.Text(x.Child(n, fOperator)) == "!":
		return x.b.Scalar(booleanType)
	}
	return facts.External
}

// mayHaveMembers reports whether something of the project's may be found in t.
func (x *extractor) mayHaveMembers(t facts.ExprID) bool { return t != facts.Unknown && !x.b.IsPlain(t) }
