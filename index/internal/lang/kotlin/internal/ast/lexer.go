package ast

import (
	"strings"

	"skel/index/internal/syntax"
)

type tokenKind uint8

const (
	tEnd  tokenKind = iota
	tWord           // a name or a keyword; one in backquotes keeps them, and so is no keyword
	tLiteral
	tSymbol
	tStringStart // the tokens of its templates follow
	tStringEnd
)

type token struct {
	start, end, line uint32
	kind             tokenKind
	startsLine       bool
}

type lexer struct {
	source           string
	at               int
	line             uint32
	startsLine       bool
	tokens, comments []token
	unclosed         uint32 // the line of the first string or comment that never ends
	depth            int
}

// symbols are those of several characters, longest first. ">" and "!" stand alone, as in "List<List<T>>= a" and "!!a".
var symbols = []string{"===", "!==", "..<", "==", "!=", "<=", "&&", "||", "++", "--", "+=", "-=", "*=", "/=", "%=", "->", "::", "..", "?.", "?:"}

func (l *lexer) run(source string) {
	*l = lexer{source: source, line: 1, startsLine: true, tokens: l.tokens[:0], comments: l.comments[:0]}
	if strings.HasPrefix(source, "\uFEFF") {
		l.at = len("\uFEFF")
	}
	if l.sees("#!") {
		l.skipLine()
	}
	l.code(false)
	l.startsLine = true
	l.add(tEnd, l.at)
}

func (l *lexer) sees(text string) bool { return strings.HasPrefix(l.source[l.at:], text) }

func (l *lexer) peek(ahead int) byte {
	if l.at+ahead < len(l.source) {
		return l.source[l.at+ahead]
	}
	return 0
}

func (l *lexer) add(kind tokenKind, start int) {
	l.tokens = append(l.tokens, token{uint32(start), uint32(l.at), l.line, kind, l.startsLine})
	l.startsLine = false
}

func (l *lexer) skipLine() {
	for l.at < len(l.source) && l.source[l.at] != '\n' {
		l.at++
	}
}

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' || c == '_' || c >= 0x80 }

// code reads tokens up to the end of the source, or of a template.
func (l *lexer) code(inTemplate bool) {
	braces := 0
	for l.at < len(l.source) {
		start := l.at
		switch c := l.source[start]; {
		case c == '\n':
			l.at, l.line, l.startsLine = start+1, l.line+1, true
		case c <= ' ':
			l.at++
		case c == '/' && (l.peek(1) == '/' || l.peek(1) == '*'):
			l.comment()
		case c == '"' || c == '$' && (l.peek(1) == '$' || l.peek(1) == '"'):
			l.text()
		case isLetter(c) || c == '$':
			for isLetter(l.peek(0)) || isDigit(l.peek(0)) || l.peek(0) == '$' {
				l.at++
			}
			l.add(tWord, start)
		case c == '`':
			l.quoted(c)
			l.add(tWord, start)
		case c == '\'':
			l.quoted(c)
			l.add(tLiteral, start)
		case isDigit(c) || c == '.' && isDigit(l.peek(1)):
			l.number()
		default:
			l.symbol()
			switch c {
			case '{':
				braces++
			case '}':
				braces--
			}
			if inTemplate && braces == 0 {
				return
			}
		}
	}
}

func (l *lexer) symbol() {
	start, length := l.at, 1
	if strings.IndexByte("=.&|+->:", l.peek(1)) >= 0 && !l.sees("?::") {
		for _, s := range symbols {
			if l.sees(s) {
				length = len(s)
				break
			}
		}
	}
	l.at += length
	l.add(tSymbol, start)
}

func (l *lexer) quoted(quote byte) {
	for l.at++; l.at < len(l.source) && l.peek(0) != '\n'; {
		c := l.peek(0)
		l.at++
		if c == quote {
			return
		}
		if c == '\\' && quote == '\'' && l.peek(0) >= ' ' {
			l.at++
		}
	}
	l.noteUnclosed(l.line)
}

func (l *lexer) noteUnclosed(line uint32) {
	if l.unclosed == 0 {
		l.unclosed = line
	}
}

func (l *lexer) number() {
	start, isHex := l.at, l.peek(1)|0x20 == 'x'
	for l.at++; ; l.at++ {
		c := l.peek(0)
		isSign := (c == '-' || c == '+') && !isHex && l.source[l.at-1]|0x20 == 'e'
		if !isDigit(c) && !isLetter(c) && !isSign && (c != '.' || !isDigit(l.peek(1))) {
			break
		}
	}
	l.add(tLiteral, start)
}

// comment reads one of either sort. Block comments nest.
func (l *lexer) comment() {
	start, line := l.at, l.line
	if l.sees("//") {
		l.skipLine()
	} else {
		open := 1
		for l.at += 2; open > 0 && l.at < len(l.source); l.at++ {
			switch c := l.source[l.at]; {
			case c == '\n':
				l.line, l.startsLine = l.line+1, true
			case c == '/' && l.peek(1) == '*':
				open, l.at = open+1, l.at+1
			case c == '*' && l.peek(1) == '/':
				open, l.at = open-1, l.at+1
			}
		}
		if open > 0 {
			l.noteUnclosed(line)
		}
	}
	l.comments = append(l.comments, token{start: uint32(start), end: uint32(l.at), line: line})
}

func (l *lexer) skipDollars() int {
	start := l.at
	for l.peek(0) == '$' {
		l.at++
	}
	return l.at - start
}

// text reads a string. The dollars before it say how many start a template.
func (l *lexer) text() {
	start, line := l.at, l.line
	dollars := max(1, l.skipDollars())
	if l.peek(0) != '"' {
		l.add(tWord, start)
		return
	}
	quotes := `"`
	if l.sees(`"""`) {
		quotes = `"""`
	}
	isRaw := len(quotes) > 1
	l.at += len(quotes)
	l.add(tStringStart, start)
	for !l.sees(quotes) || isRaw && l.peek(len(quotes)) == '"' {
		switch c := l.peek(0); {
		case l.at == len(l.source), c == '\n' && !isRaw:
			l.noteUnclosed(line)
			l.add(tStringEnd, l.at)
			return
		case c == '\n':
			l.at, l.line = l.at+1, l.line+1
		case c == '\\' && !isRaw && l.peek(1) >= ' ':
			l.at += 2
		case c != '$':
			l.at++
		case l.skipDollars() >= dollars:
			l.template()
		}
	}
	l.at += len(quotes)
	l.add(tStringEnd, l.at)
}

func (l *lexer) template() {
	switch start := l.at; {
	case l.peek(0) == '{' && l.depth < syntax.MaxDepth:
		l.depth++
		l.code(true)
		l.depth--
	case isLetter(l.peek(0)):
		for isLetter(l.peek(0)) || isDigit(l.peek(0)) {
			l.at++
		}
		l.add(tWord, start)
	}
}
