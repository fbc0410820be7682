// Package abridge shortens a declaration's source to what a reader needs of it. It does not parse: it knows
// comments, strings, brackets and indentation, so it serves every language and broken source alike. What a line
// does with the project's code it is told by marks. It never reads a file.
package abridge

import (
	"strings"

	"skel/index/internal/lazy"
)

// A Body is the lines of one declaration.
type Body struct {
	// What Steps was asked about, and the lines that it shows for their data.
	focus  Focus
	isData map[int]bool
	// chosen holds the variables whose values some rows choose, so that the calls which take them show them.
	chosen []string

	first int // the number of lines[0] in its file
	lines []line
}

type line struct {
	// code is the line without comments and indentation. shape is as long, with the insides of strings blanked.
	code, shape string
	indent      int
	// parent is the line that this one is nested under, or none.
	parent int
	// head is the line whose statement this one carries on, as ") {" does, or else the line itself.
	head int
	// end is the first line at whose end every bracket that this one opens is closed.
	end int
}

const (
	none = -1
	// blank stands in a shape for a byte of a string.
	blank = '\x00'
	// withinString is the indentation of a line that starts inside a string, which says nothing about nesting.
	withinString = 1 << 20
)

// Read takes the lines from and to of a file, counted from 1.
func Read(file []string, from, to int, lineComment string) *Body {
	from, to = max(from, 1), min(to, len(file))
	b := &Body{first: from}
	lex := lexer{lineComment: lineComment}
	for n := from; n <= to; n++ {
		b.lines = append(b.lines, lex.line(file[n-1]))
	}
	b.nest()
	return b
}

var (
	// nextBranch starts a branch on the line that ends the one before.
	nextBranch = lazy.Regexp(`^\}\s*(else|catch|finally)\b`)
	caseLabel  = lazy.Regexp(`^(case\b|default\s*(:|->))`)
)

// nest fills in parent, head and end.
func (b *Body) nest() {
	var brackets []int // the line of each bracket that is open
	var outer []int    // the lines that the next one may be nested under
	previous := none
	for i := range b.lines {
		l := &b.lines[i]
		l.parent, l.head, l.end = none, i, i
		if l.code == "" {
			continue
		}
		innermost := none
		if len(brackets) > 0 {
			innermost = brackets[len(brackets)-1]
		}
		for len(outer) > 0 && b.lines[outer[len(outer)-1]].indent >= l.indent {
			outer = outer[:len(outer)-1]
		}
		if len(outer) > 0 {
			l.parent = b.lines[outer[len(outer)-1]].head
		}
		switch {
		case isCloser(l.shape[0]) && innermost != none && !nextBranch().MatchString(l.shape):
			l.head = b.lines[innermost].head
		case l.shape == "{" && previous != none && b.opensBlock(previous):
			l.head = b.lines[previous].head
		case caseLabel().MatchString(l.shape) && innermost > l.parent:
			l.parent = b.lines[innermost].head // a case need not be indented
		}
		outer, previous = append(outer, i), i
		for at := range len(l.shape) {
			if c := l.shape[at]; isOpener(c) {
				brackets = append(brackets, i)
			} else if isCloser(c) && len(brackets) > 0 {
				b.lines[brackets[len(brackets)-1]].end = i
				brackets = brackets[:len(brackets)-1]
			}
		}
	}
}

// opensBlock reports whether a "{" on the next line belongs to line i, rather than being an element of a list.
func (b *Body) opensBlock(i int) bool {
	shape := b.lines[i].shape
	return !strings.ContainsAny(shape[len(shape)-1:], ",([;{")
}

func isOpener(c byte) bool { return c == '(' || c == '[' || c == '{' }
func isCloser(c byte) bool { return c == ')' || c == ']' || c == '}' }

// A lexer carries an open comment or string from one line to the next.
type lexer struct {
	lineComment string
	inComment   bool
	quote       string // that ends the open string
}

func (x *lexer) line(text string) line {
	l := line{indent: len(text) - len(strings.TrimLeft(text, " \t"))}
	if x.quote != "" {
		l.indent = withinString
	}
	var code, shape []byte
	for rest := text; rest != ""; {
		n, kept, isString := x.next(rest, shape)
		if kept {
			code = append(code, rest[:n]...)
		}
		if isString {
			shape = append(shape, strings.Repeat(string(blank), n)...)
		} else if kept {
			shape = append(shape, rest[:n]...)
		}
		rest = rest[n:]
	}
	from := len(code) - len(strings.TrimLeft(string(code), " \t"))
	to := max(from, len(strings.TrimRight(string(code), " \t")))
	l.code, l.shape = string(code[from:to]), string(shape[from:to])
	return l
}

// next takes n bytes off rest. They are code, the inside of a string, or a comment, which is not kept.
func (x *lexer) next(rest string, before []byte) (n int, kept, isString bool) {
	switch {
	case x.inComment:
		x.inComment = !strings.HasPrefix(rest, "*/")
		if x.inComment {
			return 1, false, false
		}
		return 2, false, false
	case x.quote != "" && strings.HasPrefix(rest, x.quote):
		n, x.quote = len(x.quote), ""
		return n, true, false
	case x.quote != "" && rest[0] == '\\' && (x.quote != "`" || strings.Count(rest, "`") != 1):
		return min(2, len(rest)), true, true
	case x.quote != "":
		return 1, true, true
	case x.lineComment != "" && strings.HasPrefix(rest, x.lineComment):
		return len(rest), false, false
	case x.lineComment == "//" && strings.HasPrefix(rest, "/*"):
		x.inComment = true
		return 2, false, false
	case strings.HasPrefix(rest, `"""`), strings.HasPrefix(rest, "'''"):
		x.quote = rest[:3]
		return 3, true, false
	case rest[0] == '`', (rest[0] == '"' || rest[0] == '\'') && closesOnLine(rest):
		x.quote = rest[:1]
	case rest[0] == '/' && x.lineComment == "//" && expectsValue(before) && closesOnLine(rest):
		x.quote = "/" // a regular expression
	}
	return 1, true, false
}

// closesOnLine tells a string from an apostrophe in markup.
func closesOnLine(rest string) bool {
	for i := 1; i < len(rest); i++ {
		switch rest[i] {
		case '\\':
			i++
		case rest[0]:
			return true
		}
	}
	return false
}

func expectsValue(before []byte) bool {
	text := strings.TrimSpace(string(before[max(0, len(before)-8):]))
	return text == "" || strings.ContainsAny(text[len(text)-1:], "(,=:!&|?[") || strings.HasSuffix(text, "return")
}
