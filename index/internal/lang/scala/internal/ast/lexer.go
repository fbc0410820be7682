package ast

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"skel/index/internal/syntax"
)

type class uint8

const (
	endOfFile class = iota
	word            // a name of letters, or in backquotes
	operator
	reserved // a keyword or punctuation
	opener   // a bracket, or the start of a text with code in it
	closer
	literal
	quoted // a string without code in it
)

// The brackets around the code in an interpolated string or an XML literal.
const (
	textOpener = `"<`
	textCloser = `>"`
)

type token struct {
	text       string
	start, end uint32
	line       uint32
	indent     int // of its line
	partner    int // a bracket's other half; 0 if it has none
	class      class
	startsLine bool
}

type comment struct{ start, end, line uint32 }

type lexer struct {
	source   string
	at       int
	tokens   []token // the first is a blank, so that 0 names no token
	comments []comment
	depth    int
	lastTag  int    // no XML literal starts after this offset
	broken   uint32 // the line of the first comment or string that never ends

	// The line that holds the offset counted.
	counted, lineStart int
	line               uint32
	lineEnded          bool // since the last token
}

// The words that Scala 3 added are left out, since Scala 2 may use them as names.
var keywords = set("abstract case catch class def do else extends false final finally for forSome if implicit import " +
	"lazy match new null object override package private protected return sealed super this throw trait true try type " +
	"val var while with yield _ : = => ?=> =>> <- <: >: <% # @")

func set(words string) map[string]bool {
	all := map[string]bool{}
	for w := range strings.FieldsSeq(words) {
		all[w] = true
	}
	return all
}

func (l *lexer) scan(source string) {
	*l = lexer{source: source, tokens: append(l.tokens[:0], token{}), comments: l.comments[:0], line: 1, lineEnded: true,
		lastTag: max(strings.LastIndex(source, "</"), strings.LastIndex(source, "/>"))}
	if strings.HasPrefix(source, "#!") {
		l.skipLine()
	}
	l.code(false)
	l.emit(endOfFile, len(source))
	pairBrackets(l.tokens)
}

func (l *lexer) rest() string { return l.source[l.at:] }

func (l *lexer) skipLine() {
	line, _, _ := strings.Cut(l.rest(), "\n")
	l.at += len(line)
}

func (l *lexer) lineOf(offset int) uint32 {
	passed := l.source[l.counted:offset]
	if last := strings.LastIndexByte(passed, '\n'); last >= 0 {
		l.line, l.lineStart = l.line+uint32(strings.Count(passed, "\n")), l.counted+last+1
	}
	l.counted = offset
	return l.line
}

func (l *lexer) fail(offset int) {
	if l.broken == 0 {
		l.broken = uint32(1 + strings.Count(l.source[:offset], "\n"))
	}
}

// emit adds the token from start to the present offset.
func (l *lexer) emit(c class, start int) *token {
	t := token{text: l.source[start:l.at], start: uint32(start), end: uint32(l.at), line: l.lineOf(start), class: c,
		startsLine: l.lineEnded, indent: l.tokens[len(l.tokens)-1].indent}
	if l.lineEnded {
		lead := l.source[l.lineStart:start]
		t.indent = len(lead) - len(strings.TrimLeft(lead, " \t"))
	}
	l.tokens, l.lineEnded = append(l.tokens, t), false
	return &l.tokens[len(l.tokens)-1]
}

// code reads tokens to the end of the file, or of the braces that are embedded in a text.
func (l *lexer) code(embedded bool) {
	if l.depth++; l.depth > syntax.MaxDepth {
		l.fail(l.at)
		l.at = len(l.source)
	}
	for braces := 0; l.at < len(l.source); {
		c := l.source[l.at]
		l.step()
		if c == '{' {
			braces++
		} else if c == '}' {
			if braces--; embedded && braces == 0 {
				break
			}
		}
	}
	l.depth--
}

func (l *lexer) step() {
	start, rest := l.at, l.rest()
	r, size := utf8.DecodeRuneInString(rest)
	switch {
	case r <= ' ' || r > unicode.MaxASCII && !isLetter(r) && !isOperator(r):
		l.at, l.lineEnded = l.at+size, l.lineEnded || r == '\n'
	case isLetter(r):
		l.word()
	case startsComment(rest):
		l.comment()
	case isDigit(r) || r == '.' && len(rest) > 1 && isDigit(rune(rest[1])):
		l.number()
	case r == '"':
		l.text(start, false)
	case r == '\'':
		l.character()
	case r == '`':
		l.backquoted()
	case r == '<' && l.startsXML():
		l.xml()
	case isOperator(r):
		l.skipOperator()
		l.name(operator, start)
	default:
		l.at += size
		l.emit(punctuation(r), start)
	}
}

func punctuation(r rune) class {
	switch r {
	case '(', '[', '{':
		return opener
	case ')', ']', '}':
		return closer
	default:
		return reserved
	}
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

func isLetter(r rune) bool {
	return r == '_' || r == '$' || unicode.IsLetter(r) || r > unicode.MaxASCII && unicode.In(r, unicode.Mark, unicode.Number)
}

func isOperator(r rune) bool {
	if r > unicode.MaxASCII {
		return unicode.In(r, unicode.Sm, unicode.So)
	}
	return strings.ContainsRune(`!#%&*+-/:<=>?@\^|~`, r)
}

func startsComment(text string) bool {
	return strings.HasPrefix(text, "//") || strings.HasPrefix(text, "/*")
}

func (l *lexer) skipWhile(test func(rune) bool) {
	for l.at < len(l.source) {
		r, size := utf8.DecodeRuneInString(l.rest())
		if !test(r) {
			return
		}
		l.at += size
	}
}

func (l *lexer) skipOperator() {
	l.skipWhile(func(r rune) bool { return isOperator(r) && !startsComment(l.rest()) })
}

func (l *lexer) word() {
	start := l.at
	l.skipWhile(func(r rune) bool { return isLetter(r) || isDigit(r) })
	if l.at > start+1 && l.source[l.at-1] == '_' { // as in unary_! and size_=
		l.skipOperator()
	}
	if strings.HasPrefix(l.rest(), `"`) && !keywords[l.source[start:l.at]] && l.source[start:l.at] != "then" {
		l.text(start, true)
		return
	}
	l.name(word, start)
}

func (l *lexer) name(c class, start int) {
	t := l.emit(c, start)
	switch t.text {
	case "⇒":
		t.text = "=>"
	case "←":
		t.text = "<-"
	}
	if keywords[t.text] {
		t.class = reserved
	}
}

func (l *lexer) backquoted() {
	start := l.at
	l.at++
	if l.skipWhile(func(r rune) bool { return r != '`' && r != '\n' }); strings.HasPrefix(l.rest(), "`") {
		l.at++
	} else {
		l.fail(start)
	}
	l.emit(word, start)
}

func (l *lexer) number() {
	start := l.at
	hexadecimal := strings.HasPrefix(l.rest(), "0x")
	l.skipWhile(func(r rune) bool {
		rest := l.rest()
		digitFollows := len(rest) > 1 && isDigit(rune(rest[1]))
		inExponent := (r == '-' || r == '+') && !hexadecimal && l.source[l.at-1]|0x20 == 'e'
		return isDigit(r) || isLetter(r) || digitFollows && (r == '.' || inExponent)
	})
	l.emit(literal, start)
}

// character reads 'c'. Any other apostrophe starts a symbol or quotes code, and only the code matters.
func (l *lexer) character() {
	start := l.at
	l.at++
	rest := l.rest()
	_, size := utf8.DecodeRuneInString(rest)
	if strings.HasPrefix(rest, `\`) && len(rest) > 2 {
		size = 2 + max(0, strings.IndexByte(rest[2:min(len(rest), len(`\u0000'`))], '\''))
	}
	switch {
	case strings.HasPrefix(rest[size:], "'"):
		l.at += size + 1
		l.emit(literal, start)
	case strings.HasPrefix(rest, "{"), strings.HasPrefix(rest, "["):
		l.emit(reserved, start)
	default:
		l.skipWhile(func(r rune) bool { return isLetter(r) || isDigit(r) })
		if l.at == start+1 {
			l.skipOperator()
		}
		l.emit(literal, start)
	}
}

func (l *lexer) comment() {
	start := l.at
	if l.source[start+1] == '/' {
		l.skipLine()
	} else {
		l.skipBlockComment()
		l.lineEnded = l.lineEnded || strings.Contains(l.source[start:l.at], "\n")
	}
	l.comments = append(l.comments, comment{uint32(start), uint32(l.at), l.lineOf(start)})
}

func (l *lexer) skipBlockComment() {
	start := l.at
	for depth := 0; l.at < len(l.source); {
		switch rest := l.rest(); {
		case strings.HasPrefix(rest, "/*"):
			l.at, depth = l.at+2, depth+1
		case strings.HasPrefix(rest, "*/"):
			if l.at, depth = l.at+2, depth-1; depth == 0 {
				return
			}
		default:
			l.at++
		}
	}
	l.fail(start)
}
