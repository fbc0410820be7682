package abridge

import (
	"strings"

	"skel/index/internal/lazy"
)

// A PlainLine is a line without what cannot change a program: its comments and most of its spaces.
type PlainLine struct {
	Text string
	// Shape is as long as Text, with the insides of strings blanked.
	Shape string
	// Starts says that no bracket or string is open where the line starts. Only then does Indent mean anything.
	Starts bool
	Indent int
}

// directive is a comment that a compiler reads, as "//go:embed" is.
var directive = lazy.Regexp(`^//(go:|export )`)

// Plain returns the lines of a file. With stringsAreDocs, a statement that is only a long string counts as a comment.
func Plain(file []string, lineComment string, stringsAreDocs bool) []PlainLine {
	plain := make([]PlainLine, len(file))
	lex, depth, inDoc := lexer{lineComment: lineComment}, 0, false
	for i, text := range file {
		l := lex.line(text)
		starts := depth == 0 && l.indent != withinString
		if bare := strings.TrimLeft(l.code, "rRuU"); stringsAreDocs && starts && (strings.HasPrefix(bare, `"""`) || strings.HasPrefix(bare, "'''")) {
			inDoc = true
		}
		if inDoc {
			inDoc = lex.quote != ""
			continue
		}
		p := PlainLine{Starts: starts, Indent: l.indent}
		p.Text, p.Shape = withoutSpaces(l)
		switch {
		case l.indent == withinString:
			spaces := len(text) - len(strings.TrimLeft(text, " \t"))
			p.Text, p.Shape = text[:spaces]+p.Text, strings.Repeat(string(blank), spaces)+p.Shape
		case l.code == "" && directive().MatchString(text):
			p.Text, p.Shape = text, strings.Repeat(string(blank), len(text))
		case strings.HasPrefix(l.code, "<!--") && strings.HasSuffix(l.code, "-->"):
			p.Text, p.Shape = "", ""
		}
		for at := range len(p.Shape) {
			if isOpener(p.Shape[at]) {
				depth++
			} else if isCloser(p.Shape[at]) {
				depth = max(depth-1, 0)
			}
		}
		plain[i] = p
	}
	return plain
}

// withoutSpaces keeps one space between two words, and those in strings.
func withoutSpaces(l line) (text, shape string) {
	var code, kept []byte
	for i := range len(l.shape) {
		c := l.shape[i]
		if c == ' ' || c == '\t' {
			if len(kept) > 0 && isWordByte(kept[len(kept)-1]) && i+1 < len(l.shape) && isWordByte(l.shape[i+1]) {
				code, kept = append(code, ' '), append(kept, ' ')
			}
			continue
		}
		code, kept = append(code, l.code[i]), append(kept, c)
	}
	return string(code), string(kept)
}

// NameAt returns each place where name stands in the line as a whole word, outside strings.
func (l PlainLine) NameAt(name string) (places []int) {
	for from := 0; name != ""; {
		at := strings.Index(l.Shape[from:], name)
		if at < 0 {
			break
		}
		at += from
		from = at + len(name)
		if (at == 0 || !isWordByte(l.Shape[at-1])) && (from == len(l.Shape) || !isWordByte(l.Shape[from])) {
			places = append(places, at)
		}
	}
	return places
}

// maxListLines bounds the lines over which a list of arguments is followed.
const maxListLines = 400

// ListAfter returns the elements of the list in round brackets that opens at a place of the first of lines, after type
// arguments if there are any. With ofTypes, the commas of Map<K, V> part nothing.
func ListAfter(lines []PlainLine, at int, ofTypes bool) (elements []string, ok bool) {
	whole := piece{lines[0].Text[at:], lines[0].Shape[at:]}
	for i := 1; ; i++ {
		open := openingOfList(whole.shape)
		if open < 0 {
			return nil, false
		}
		if end := closerOf(whole.shape, open); end < len(whole.shape) {
			inside := whole.slice(open+1, end)
			if ofTypes || strings.Contains(inside.shape, ">(") {
				inside.shape = withoutTypeArguments(inside.shape)
			}
			for _, element := range inside.elements() {
				elements = append(elements, element.shape)
			}
			return elements, true
		}
		if i == len(lines) || i > maxListLines {
			return nil, false
		}
		whole = piece{whole.code + lines[i].Text, whole.shape + lines[i].Shape}
	}
}

// listOpening is what may stand between a name and its list: type arguments, or "=async" where a variable holds a function.
var listOpening = lazy.Regexp(`^(?:<[^(]*>|\[[^(]*\]|\?\.?|[=:](?:async ?)?(?:function ?\w*)?(?:<[^(]*>)?)?\(`)

func openingOfList(shape string) int { return len(listOpening().FindString(shape)) - 1 }
