package ast

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// text reads a string from its first quote. The code in an interpolated one becomes tokens.
func (l *lexer) text(start int, interpolated bool) {
	quote := `"`
	if strings.HasPrefix(l.rest(), `"""`) {
		quote = `"""`
	}
	if l.at += len(quote); interpolated {
		l.emit(opener, start).text = textOpener
	}
	for !strings.HasPrefix(l.rest(), quote) {
		rest := l.rest()
		switch {
		case rest == "" || rest[0] == '\n' && quote == `"`:
			l.fail(start)
			quote = ""
		case quote == `"` && (strings.HasPrefix(rest, `\"`) || strings.HasPrefix(rest, `\\`)):
			l.at += 2
		case interpolated && rest[0] == '$':
			l.splice()
		default:
			l.at++
		}
	}
	if l.at += len(quote); len(quote) > 1 {
		l.skipWhile(func(r rune) bool { return r == '"' })
	}
	if interpolated {
		l.closeText()
	} else {
		l.emit(quoted, start)
	}
}

func (l *lexer) closeText() { l.emit(closer, l.at).text = textCloser }

// splice reads what follows a dollar sign.
func (l *lexer) splice() {
	l.at++
	start := l.at
	switch r, _ := utf8.DecodeRuneInString(l.rest()); {
	case r == '$' || r == '"':
		l.at++
	case r == '{':
		l.code(true)
	case isLetter(r):
		l.skipWhile(func(r rune) bool { return r != '$' && (isLetter(r) || isDigit(r)) })
		l.name(word, start)
	}
}

func (l *lexer) startsXML() bool {
	next, _ := utf8.DecodeRuneInString(l.rest()[1:])
	return l.at < l.lastTag && unicode.IsLetter(next) && l.at > 0 && strings.IndexByte(" \t\n({>", l.source[l.at-1]) >= 0
}

// xml reads elements until no other follows.
func (l *lexer) xml() {
	start := l.at
	l.emit(opener, start).text = textOpener
	defer l.closeText()
	for open := 0; l.at < len(l.source); {
		switch rest := l.rest(); {
		case strings.HasPrefix(rest, "<!--"):
			l.skipPast("-->")
		case strings.HasPrefix(rest, "<![CDATA["):
			l.skipPast("]]>")
		case strings.HasPrefix(rest, "<?"):
			l.skipPast("?>")
		case strings.HasPrefix(rest, "{{"):
			l.at += 2
		case rest[0] == '{':
			l.code(true)
		case rest[0] == '<':
			if open += l.tag(); open <= 0 && !l.skipToSibling() {
				return
			}
		default:
			l.at++
		}
	}
	l.fail(start)
}

func (l *lexer) skipToSibling() bool {
	end := l.at
	if l.skipWhile(unicode.IsSpace); strings.HasPrefix(l.rest(), "<") && l.startsXML() {
		return true
	}
	l.at = end
	return false
}

// tag reads a tag and returns by how much it changes the number of open elements.
func (l *lexer) tag() int {
	closes := strings.HasPrefix(l.rest(), "</")
	for l.at < len(l.source) {
		switch c := l.source[l.at]; c {
		case '{':
			l.code(true)
		case '"', '\'':
			l.at++
			l.skipPast(string(c))
		case '>':
			if l.at++; closes {
				return -1
			} else if l.source[l.at-2] == '/' {
				return 0
			}
			return 1
		default:
			l.at++
		}
	}
	return 1
}

func (l *lexer) skipPast(end string) {
	_, after, _ := strings.Cut(l.rest(), end)
	l.at = len(l.source) - len(after)
}
