package python

import (
	"strings"

	"skel/index/internal/facts"
)

// scalarNames gives the built-in types that tell overloads apart their names in the prelude.
var scalarNames = map[string]string{"bool": "_bool", "int": "_int", "float": "_float", "str": facts.StringType, "bytes": "_bytes"}

// scalarOf returns the type of a literal, a comparison or the like.
func (x *extractor) scalarOf(n node) facts.ExprID {
	if x.Kind(n) == kNot {
		return x.b.Scalar(scalarNames["bool"])
	}
	if x.Kind(n) == kScalar && x.First(n) != none { // an operation
		return facts.External
	}
	if name, _ := literal(x.Text(n)); name != "" {
		return x.b.Scalar(name)
	}
	return facts.External
}

// argument is value, but keeps what a literal says, which may pick an overload.
func (x *extractor) argument(n node) facts.ExprID {
	t := x.value(n)
	if kind := x.Kind(n); t != facts.External && (kind == kString || kind == kInteger || kind == kScalar) {
		if name, value := literal(x.Text(n)); value != "" {
			return x.b.Literal(name, value)
		}
	}
	return t
}

// literalTypes lowers the inside of Literal[…]. It says nothing if that holds an enum's member or the like.
func (x *extractor) literalTypes(list string) facts.ExprID {
	var types []facts.ExprID
	for text := range strings.SplitSeq(strings.TrimRight(list, ", \n"), ",") {
		name, value := literal(strings.TrimSpace(text))
		if value == "" {
			return facts.External
		}
		types = append(types, x.b.Literal(name, value))
	}
	return x.b.Union(types...)
}

// literal returns the Scalar that text is of, and its value if that is plain to see. Either may be empty.
func literal(text string) (name, value string) {
	quote := strings.IndexAny(text, `"'`)
	switch {
	case text == "True" || text == "False":
		return scalarNames["bool"], text
	case quote == 0:
		return facts.StringType, strings.Trim(text, `"'`)
	case quote > 0 && strings.ContainsAny(text[:quote], "bB"):
		return scalarNames["bytes"], ""
	case quote > 0:
		return facts.StringType, ""
	case text == "" || !strings.Contains(".0123456789", text[:1]) || strings.ContainsAny(text, "jJ"):
		return "", ""
	case strings.ContainsAny(text, ".eE") && !strings.ContainsAny(text, "xX"):
		return scalarNames["float"], ""
	}
	return scalarNames["int"], text
}
