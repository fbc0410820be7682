package outline

import (
	"strings"

	"skel/index/internal/facts"
)

// A notation is how one schema language writes its comments, strings and names.
type notation struct {
	lineComment   string
	blockComments bool
	// stringEnd returns the length of the string or quoted name that text starts with: 0 if there is none, and -1 if
	// it never ends.
	stringEnd func(text string) int
	// inWords are the characters of a word besides letters, digits and "_".
	inWords string
}

// A token is a word, a string with its quotes, or one other character. Its text is empty at the end of the file.
type token struct {
	text    string
	start   int
	line    uint32
	comment string // that stands on the lines just above, with its markers
}

func (t token) isWord() bool {
	return t.text != "" && (isWordByte(t.text[0]) || len(t.text) > 1 && t.text[0] == '.')
}

func isWordByte(c byte) bool { return c == '_' || c >= 0x80 || c-'0' < 10 || c|0x20-'a' < 26 }

// A lexer yields one token at a time, so that a large file takes no memory.
type lexer struct {
	*notation
	b        *facts.Builder
	source   string
	at       int
	line     uint32
	token    token
	lastEnd  int    // of the token before
	lastLine uint32 // on which that ends
	unclosed int    // strings so far
}

const mostUnclosed = 20

func newLexer(b *facts.Builder, n *notation, source string) lexer {
	l := lexer{notation: n, b: b, source: source, line: 1}
	l.next()
	return l
}

func (l *lexer) done() bool { return l.token.text == "" }

// next returns the current token and moves on.
func (l *lexer) next() token {
	passed := l.token
	if passed.text != "" {
		l.lastEnd, l.lastLine = l.at, l.line
	}
	comment := l.skipSpace()
	rest := l.source[l.at:]
	length := 0
	if rest != "" {
		length = l.stringEnd(rest)
	}
	if length < 0 {
		// Taking the rest of the line, and giving up after several, keeps the work linear.
		l.b.Problem(l.line, "unclosed string")
		l.unclosed++
		length = strings.IndexByte(rest, '\n')
		if length < 0 || l.unclosed > mostUnclosed {
			length = len(rest)
		}
	}
	if length == 0 {
		for length < len(rest) && (isWordByte(rest[length]) || strings.IndexByte(l.inWords, rest[length]) >= 0) {
			length++
		}
	}
	if length == 0 && rest != "" {
		length = 1
	}
	l.token = token{text: rest[:length], start: l.at, line: l.line, comment: comment}
	l.advance(length)
	return passed
}

func (l *lexer) advance(length int) {
	l.line += uint32(strings.Count(l.source[l.at:l.at+length], "\n"))
	l.at += length
}

// skipSpace returns the comments that lead up to the next token without a blank line.
func (l *lexer) skipSpace() string {
	from, to, breaks := 0, 0, 0
	for l.at < len(l.source) {
		rest := l.source[l.at:]
		if rest[0] <= ' ' {
			if rest[0] == '\n' {
				l.line++
				breaks++
			}
			l.at++
			continue
		}
		length := l.commentLength(rest)
		if length == 0 {
			break
		}
		isTrailing := l.line == l.lastLine
		if from == to || breaks > 1 {
			from = l.at
		}
		l.advance(length)
		to, breaks = l.at, 0
		if isTrailing {
			from = to
		}
	}
	if breaks > 1 {
		return ""
	}
	return l.source[from:to]
}

func (l *lexer) commentLength(rest string) int {
	switch {
	case strings.HasPrefix(rest, l.lineComment):
		line, _, _ := strings.Cut(rest, "\n")
		return len(line)
	case l.blockComments && strings.HasPrefix(rest, "/*"):
		if end := strings.Index(rest[2:], "*/"); end >= 0 {
			return end + len("/**/")
		}
		l.b.Problem(l.line, "unclosed comment")
		return len(rest)
	default:
		return 0
	}
}

// accept passes the current token if it is text.
func (l *lexer) accept(text string) bool {
	if l.token.text != text {
		return false
	}
	l.next()
	return true
}

// skip passes one token, or a bracket with all that it holds.
func (l *lexer) skip() {
	line := l.token.line
	for depth := 0; !l.done(); {
		switch l.next().text {
		case "(", "[", "{":
			depth++
		case ")", "]", "}":
			depth--
		}
		if depth <= 0 {
			return
		}
	}
	l.b.Problem(min(line, max(l.lastLine, 1)), "unclosed bracket")
}

// since returns the source from a token to the last one that was passed.
func (l *lexer) since(first token) string { return l.source[first.start:max(first.start, l.lastEnd)] }

// declare adds what starts at first and ends with the last token that was passed, which is also its signature.
func (l *lexer) declare(d facts.Decl, first token, name string) facts.DeclID {
	return l.declareAs(d, first, name, oneLine(l.since(first), maxSignature))
}

func (l *lexer) declareAs(d facts.Decl, first token, name, signature string) facts.DeclID {
	d.Name, d.Signature = l.b.Intern(oneLine(name, maxName)), l.b.Store(signature)
	d.Doc = l.b.Store(docOf(first.comment))
	d.Start, d.End = first.line, max(first.line, l.lastLine)
	if d.Line == 0 {
		d.Line = first.line
	}
	return l.b.Declare(d)
}

// extend makes d end with the last token that was passed.
func (l *lexer) extend(d facts.DeclID) { l.b.Decl(d).End = max(l.b.Decl(d).End, l.lastLine) }

// docOf takes the markers off a comment or a description.
func docOf(comment string) string {
	var lines []string
	for line := range strings.Lines(comment[:min(len(comment), 4*maxDoc)]) {
		lines = append(lines, strings.TrimSuffix(strings.Trim(line, " \t\r\n\"#-"), "*/"))
		lines[len(lines)-1] = strings.TrimLeft(lines[len(lines)-1], "/*")
	}
	return oneLine(strings.Join(lines, " "), maxDoc)
}

// escapedStringEnd is a notation's stringEnd for strings of one line in which a backslash escapes.
func escapedStringEnd(text string) int {
	if text[0] != '"' && text[0] != '\'' {
		return 0
	}
	for i := 1; i < len(text) && text[i] != '\n'; i++ {
		switch text[i] {
		case '\\':
			i++
		case text[0]:
			return i + 1
		}
	}
	return -1
}

// mostDeclarations bounds what one schema adds to the index.
const mostDeclarations = 5000

// isFull reports whether a schema has as many declarations as it may. It then says so, and the reader must stop.
func (l *lexer) isFull(last facts.DeclID) bool {
	if last < mostDeclarations || l.done() {
		return false
	}
	note(l.b, facts.Top, l.token.line, "… the rest of the file is left out")
	return true
}
