package stub

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"skel/index/internal/deps/jvm/notation"
)

func set(words string) map[string]bool {
	all := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		all[word] = true
	}
	return all
}

var reserved = set(`abstract case catch class def do else enum export extends false final finally for forSome given if
	implicit import lazy macro match new null object override package private protected return sealed super then this throw
	trait true try type val var while with yield _ : = => <- <: <% >: # @ =>> ?=> ⇒ ←`)

func isOperator(r rune) bool {
	return strings.ContainsRune(`!#%&*+-/:<=>?@\^|~`, r) || r >= utf8.RuneSelf && unicode.In(r, unicode.Sm, unicode.So) && r != utf8.RuneError
}

func isSymbolic(name string) bool { return name != "" && strings.TrimFunc(name, isOperator) == "" }

// identifier puts a name in backquotes if it needs them.
func identifier(name string) string {
	word := strings.TrimRightFunc(name, isOperator)
	first, _ := utf8.DecodeRuneInString(word)
	plain := name != "" && !reserved[name] && !unicode.IsDigit(first) &&
		(word == name || word == "" || len(word) > 1 && strings.HasSuffix(word, "_")) &&
		!strings.Contains(name, "//") && !strings.Contains(name, "/*") &&
		!strings.ContainsFunc(word, func(r rune) bool { return r != '_' && r != '$' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	if plain {
		return name
	}
	return "`" + strings.Map(func(r rune) rune {
		if r == '`' || unicode.IsControl(r) {
			return '?'
		}
		return r
	}, name) + "`"
}

// dotted writes the name of a package.
func dotted(name string) string {
	parts := strings.Split(name, ".")
	for i, part := range parts {
		parts[i] = identifier(part)
	}
	return strings.Join(parts, ".")
}

// colon puts a colon and a space after text, apart from a name that would swallow it.
func colon(text string) string {
	if last, _ := utf8.DecodeLastRuneInString(text); last == '_' && text != "_" && !strings.HasSuffix(text, " _") || isOperator(last) {
		return text + " : "
	}
	return text + ": "
}

func isPackageObject(name string) bool {
	return name == "package" || strings.HasSuffix(name, "$package")
}

// isInvented reports whether a compiler made up the name.
func isInvented(name string) bool { return strings.Contains(name, "$") }

// Decode undoes the encoding of operators and other characters in the names of Scala 2 and of class files.
func Decode(name string) string {
	if !strings.Contains(name, "$") {
		return name
	}
	parts := strings.Split(notation.DecodeOperators(name), "$u")
	for i := 1; i < len(parts); i++ {
		digits := parts[i][:min(4, len(parts[i]))]
		if code, err := strconv.ParseUint(digits, 16, 16); err == nil && len(digits) == 4 {
			parts[i] = string(rune(code)) + parts[i][4:]
		} else {
			parts[i] = "$u" + parts[i]
		}
	}
	return strings.Join(parts, "")
}

// Quote writes a string, or with the mark ' a character, as Scala does.
func Quote(text string, mark rune) string {
	const escaped, letters = "\n\t\r\b\f", "ntrbf"
	out := []rune{mark}
	for _, r := range text {
		switch at := strings.IndexRune(escaped, r); {
		case r == mark || r == '\\':
			out = append(out, '\\', r)
		case at >= 0:
			out = append(out, '\\', rune(letters[at]))
		case !unicode.IsPrint(r) && r <= math.MaxUint16:
			out = append(out, []rune(fmt.Sprintf(`\u%04x`, r))...)
		default:
			out = append(out, r)
		}
	}
	return string(append(out, mark))
}

// Char is the type of a character literal.
func Char(unit uint16) *Type {
	if !utf8.ValidRune(rune(unit)) {
		return &Type{Form: Literal, Name: fmt.Sprintf(`'\u%04x'`, unit)}
	}
	return &Type{Form: Literal, Name: Quote(string(rune(unit)), '\'')}
}

// Float is the type of a literal of 32 or 64 bits. A value that no literal spells has the plain type.
func Float(value float64, bits int) *Type {
	name, suffix := "Double", ""
	if bits == 32 {
		name, suffix = "Float", "f"
	}
	if math.IsNaN(value) || math.IsInf(value, 0) {
		return InScala(name)
	}
	text := strconv.FormatFloat(value, 'g', -1, bits)
	if !strings.ContainsAny(text, ".e") {
		text += ".0"
	}
	return &Type{Form: Literal, Name: text + suffix}
}
