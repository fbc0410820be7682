package repair

import (
	"strings"
)

type tokenKind uint8

const (
	nothing tokenKind = iota // before the first token or after the last
	word
	punctuation
	quoted  // a string
	literal // a number, a regular expression or a JSX tag
	templateText
	jsxText // between tags, or an attribute's string
)

type token struct {
	start, end int32
	partner    int32 // the index of the matching bracket or backtick; 0 if there is none
	kind       tokenKind
	startsLine bool
}

// maxNesting bounds recursion on hostile input.
const maxNesting = 500

// A lexer cuts source into tokens well enough to tell code from comments, strings and JSX text.
// "<" and ">" always stand alone, so that type arguments can be matched.
type lexer struct {
	source  string
	at      int
	tokens  []token // tokens[0] is nothing
	newline bool    // since the last token
	nesting int
	// retries is how many more bytes may be read again after a "<" turns out not to start JSX.
	retries int
}

func lex(source string) []token {
	l := &lexer{source: source, tokens: make([]token, 1, len(source)/6+1), retries: 4*len(source) + 1<<16}
	for l.at < len(source) {
		if l.code(); l.at < len(source) {
			l.emit(punctuation, l.at+1) // a stray "}"
		}
	}
	return l.tokens
}

func (l *lexer) emit(kind tokenKind, end int) int {
	l.tokens = append(l.tokens, token{start: int32(l.at), end: int32(end), kind: kind, startsLine: l.newline})
	l.at, l.newline = end, false
	return len(l.tokens) - 1
}

func (l *lexer) pair(open, closing int) {
	l.tokens[open].partner, l.tokens[closing].partner = int32(closing), int32(open)
}

func (l *lexer) sees(text string) bool { return strings.HasPrefix(l.source[l.at:], text) }

// past returns the offset after the next terminator at or after from, or the end of the source.
func (l *lexer) past(from int, terminator string) int {
	if i := strings.Index(l.source[from:], terminator); i >= 0 {
		return from + i + len(terminator)
	}
	return len(l.source)
}

// skipTrivia passes white space and comments, and reports whether anything follows.
func (l *lexer) skipTrivia() bool {
	for l.at < len(l.source) {
		end := l.at + 1
		switch c := l.source[l.at]; {
		case isSpace(c):
		case c == '/' && l.sees("//"):
			end = l.past(l.at, "\n")
		case c == '/' && l.sees("/*"):
			end = l.past(l.at+2, "*/")
		default:
			return true
		}
		l.newline = l.newline || strings.Contains(l.source[l.at:end], "\n")
		l.at = end
	}
	return false
}

// code reads up to a "}" that it did not open.
func (l *lexer) code() {
	var open []int
	for l.skipTrivia() && l.source[l.at] != '}' {
		l.next(&open)
	}
}

// next reads one token or nested construct; open holds the "(" and "[" that are not closed yet.
func (l *lexer) next(open *[]int) {
	switch c := l.source[l.at]; {
	case c == '(' || c == '[':
		*open = append(*open, l.emit(punctuation, l.at+1))
	case c == ')' || c == ']':
		if closing, last := l.emit(punctuation, l.at+1), len(*open)-1; last >= 0 {
			l.pair((*open)[last], closing)
			*open = (*open)[:last]
		}
	case isWordByte(c):
		end, kind := l.at+1, word
		if '0' <= c && c <= '9' {
			kind = literal
		}
		for end < len(l.source) && isWordByte(l.source[end]) {
			end++
		}
		l.emit(kind, end)
	case c == '{':
		l.braces(1)
	case c == '"' || c == '\'':
		l.emit(quoted, l.delimited(c))
	case c == '`':
		l.template()
	case c == '/' && l.expectsOperand():
		l.emit(literal, l.delimited(c))
	case c == '<' && l.expectsOperand() && l.tryElement():
	case l.sees("..."):
		l.emit(punctuation, l.at+3)
	case l.sees("=>") || l.sees("?.") || l.sees("??") || l.sees("&&") || l.sees("==") || l.sees("++") || l.sees("--"):
		l.emit(punctuation, l.at+2)
	default:
		l.emit(punctuation, l.at+1)
	}
}

// braces reads "{" or "${", which is width bytes long, up to its "}".
func (l *lexer) braces(width int) {
	open := l.emit(punctuation, l.at+width)
	if l.nesting >= maxNesting {
		return
	}
	l.nesting++
	l.code()
	l.nesting--
	if l.at < len(l.source) {
		l.pair(open, l.emit(punctuation, l.at+1))
	}
}

// delimited returns the end of a string or regular expression, or of its line if it is not closed.
func (l *lexer) delimited(delimiter byte) int {
	inClass := false
	for i := l.at + 1; i < len(l.source); i++ {
		switch c := l.source[i]; {
		case c == '\\':
			if i++; strings.HasPrefix(l.source[i:], "\r\n") {
				i++
			}
		case c == '\n':
			return i
		case c == delimiter && !inClass:
			return i + 1
		case delimiter == '/' && (c == '[' || c == ']'):
			inClass = c == '['
		}
	}
	return len(l.source)
}

func (l *lexer) template() {
	open := l.emit(punctuation, l.at+1)
	for i := l.at; i < len(l.source); i++ {
		switch c := l.source[i]; {
		case c == '\\':
			i++
		case c == '`':
			l.emit(templateText, i)
			l.pair(open, l.emit(punctuation, i+1))
			return
		case c == '$' && strings.HasPrefix(l.source[i:], "${"):
			l.emit(templateText, i)
			l.braces(2)
			i = l.at - 1
		}
	}
	l.emit(templateText, len(l.source))
}

// beforeOperand holds the keywords that an expression or a type follows.
var beforeOperand = setOf("return typeof case default in of new void delete throw yield await else do instanceof extends")

// expectsOperand tells a regular expression from a division, and JSX from a comparison.
func (l *lexer) expectsOperand() bool {
	last := l.tokens[len(l.tokens)-1]
	switch text := l.source[last.start:last.end]; last.kind {
	case nothing:
		return true
	case word:
		return beforeOperand[text] && (last.start == 0 || l.source[last.start-1] != '.')
	case punctuation:
		if text == "!" { // "x! / 2" asserts, "!/x/.test(y)" negates
			return last.start == 0 || !isWordByte(l.source[last.start-1]) && !strings.ContainsRune(")]", rune(l.source[last.start-1]))
		}
		return !closesOperand[text]
	}
	return false
}

var closesOperand = setOf(") ] } ` ++ -- <")

// tryElement reads a JSX element, or nothing if the "<" starts type parameters or a cast.
func (l *lexer) tryElement() bool {
	if l.retries < 0 {
		return false
	}
	at, count, newline := l.at, len(l.tokens), l.newline
	if l.element() {
		return true
	}
	l.retries -= l.at - at
	l.at, l.tokens, l.newline = at, l.tokens[:count], newline
	return false
}

func (l *lexer) element() bool {
	if l.nesting >= maxNesting {
		return false
	}
	l.nesting++
	defer func() { l.nesting-- }()
	for l.emit(literal, l.at+1); l.skipTrivia(); {
		switch c := l.source[l.at]; {
		case l.sees("/>"):
			l.emit(literal, l.at+2)
			return true
		case c == '>':
			l.at++
			return l.children()
		case c == '{':
			l.braces(1)
		case c == '"' || c == '\'':
			l.emit(jsxText, l.past(l.at+1, string(c)))
		case c == '<':
			l.typeArguments()
		case isWordByte(c) || strings.ContainsRune(".:-=", rune(c)):
			l.at++
		default:
			return false
		}
	}
	return false
}

// typeArguments reads those of a JSX tag.
func (l *lexer) typeArguments() {
	var open []int
	for depth := 0; l.skipTrivia(); {
		switch l.source[l.at] {
		case '<':
			depth++
			l.emit(punctuation, l.at+1)
		case '>':
			l.emit(punctuation, l.at+1)
			if depth--; depth == 0 {
				return
			}
		default:
			l.next(&open)
		}
	}
}

func (l *lexer) children() bool {
	for {
		length := strings.IndexAny(l.source[l.at:], "<>{}")
		if length < 0 {
			l.at = len(l.source)
			return false
		}
		l.emit(jsxText, l.at+length)
		switch {
		case l.sees("</"):
			l.emit(literal, l.past(l.at, ">"))
			return true
		case l.sees("{"):
			l.braces(1)
		case !l.sees("<") || !l.element():
			return false
		}
	}
}

func isSpace(c byte) bool { return c == ' ' || '\t' <= c && c <= '\r' }

func isWordByte(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' || c == '_' || c == '$' || c == '#' || c >= 0x80
}

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for w := range strings.FieldsSeq(words) {
		set[w] = true
	}
	return set
}
