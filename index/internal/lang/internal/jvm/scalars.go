package jvm

import (
	"strings"

	"skel/index/internal/facts"
)

// Primitive returns a value of a primitive type, given as Java spells it. The whole family uses these
// names, so a call from one language finds the overload in another.
func Primitive(b *facts.Builder, name string) facts.ExprID { return b.Scalar("_" + name) }

// Literal returns the type of a literal that is no string.
func Literal(b *facts.Builder, text string) facts.ExprID {
	text = strings.ToLower(strings.TrimPrefix(text, "-"))
	isHex := strings.HasPrefix(text, "0x") && !strings.Contains(text, "p")
	switch {
	case text == "null":
		return b.Scalar(facts.NullType)
	case text == "true" || text == "false":
		return Primitive(b, "boolean")
	case len(text) > 2 && text[0] == '\'' && text[len(text)-1] == '\'':
		return Primitive(b, "char")
	case text == "" || !strings.Contains(".0123456789", text[:1]):
		return facts.External
	case strings.HasSuffix(text, "l"):
		return Primitive(b, "long")
	case !isHex && strings.HasSuffix(text, "f"):
		return Primitive(b, "float")
	case !isHex && strings.ContainsAny(text, ".dep"):
		return Primitive(b, "double")
	}
	return Primitive(b, "int")
}
