package modules

import (
	"regexp"
	"strings"
	"sync"
)

// A token is a word, a literal or a sign of a bundler's configuration.
type token struct {
	kind tokenKind
	text string // of a literal, without its quotes or slashes
}

type tokenKind uint8

const (
	sign tokenKind = iota
	word
	text
	pattern // a regular expression
)

func (t token) is(s string) bool { return t.kind <= word && t.text == s }

var (
	nextToken = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?s:\s+|//[^\n]*|/\*.*?\*/|[\w$]+|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|` + "`(?:\\\\.|[^`\\\\])*`" + `|=>|.)`)
	})
	nextPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^/((?:\\.|\[(?:\\.|[^\]\\\n])*\]|[^/\\\n\[])+)/[a-z]*`)
	})
)

// maxScript bounds the text that is read of one configuration.
const maxScript = 64 << 10

// tokenize splits JavaScript. A template becomes its texts and expressions, in order.
func tokenize(source string) []token {
	var tokens []token
	for source = source[:min(len(source), maxScript)]; source != ""; {
		found := nextToken().FindString(source)
		switch c := found[0]; {
		case c <= ' ', c == '/' && len(found) > 1:
		case c == '/' && len(tokens) > 0 && tokens[len(tokens)-1].kind == sign && !tokens[len(tokens)-1].is(")"):
			if match := nextPattern().FindStringSubmatch(source); match != nil {
				found = match[0]
				tokens = append(tokens, token{pattern, match[1]})
			}
		case c == '`' && len(found) > 1:
			for rest := found[1 : len(found)-1]; rest != ""; {
				var literal, expression string
				literal, rest, _ = strings.Cut(rest, "${")
				expression, rest, _ = strings.Cut(rest, "}")
				if literal != "" {
					tokens = append(tokens, token{text, literal})
				}
				tokens = append(tokens, tokenize(expression)...)
			}
		case (c == '"' || c == '\'') && len(found) > 1:
			tokens = append(tokens, token{text, found[1 : len(found)-1]})
		case c == '_' || c == '$' || c >= '0' && c <= '9' || c|0x20 >= 'a' && c|0x20 <= 'z':
			tokens = append(tokens, token{word, found})
		default:
			tokens = append(tokens, token{sign, found})
		}
		source = source[len(found):]
	}
	return tokens
}

// expression returns the tokens up to the first comma, closing bracket or new statement that is not nested.
func expression(tokens []token) []token {
	depth := 0
	for i, t := range tokens {
		switch {
		case t.is("(") || t.is("[") || t.is("{"):
			depth++
		case t.is(")") || t.is("]") || t.is("}"):
			depth--
		}
		if depth < 0 || depth == 0 && (t.is(",") || t.is(";") || startsStatement(t)) {
			return tokens[:i]
		}
		// Without semicolons, a word after a complete value starts the next statement.
		endsValue := t.kind == text || t.is(")") || t.is("}") || t.is("]")
		if depth == 0 && endsValue && i+1 < len(tokens) && tokens[i+1].is("module") {
			return tokens[:i+1]
		}
	}
	return tokens
}

func startsStatement(t token) bool {
	return t.is("const") || t.is("let") || t.is("var") || t.is("export") || t.is("function") || t.is("if")
}

// elements returns the members of the object, list or arguments that tokens start with.
func elements(tokens []token) [][]token {
	var list [][]token
	for len(tokens) > 1 {
		element := expression(tokens[1:])
		list = append(list, element)
		tokens = tokens[1+len(element):]
		if len(tokens) == 0 || !tokens[0].is(",") {
			break
		}
	}
	return list
}

// definitions returns the value of each variable, and the parameters and body of each function.
func definitions(tokens []token) map[string][]token {
	defined := map[string][]token{}
	for i := 0; i+3 < len(tokens); i++ {
		name := tokens[i+1]
		if !startsStatement(tokens[i]) || name.kind != word || defined[name.text] != nil {
			continue
		}
		if tokens[i].is("function") {
			defined[name.text] = expression(tokens[i+2:])
		} else if tokens[i+2].is("=") {
			defined[name.text] = expression(tokens[i+3:])
		}
	}
	return defined
}
