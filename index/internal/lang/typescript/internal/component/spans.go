package component

import (
	"slices"
	"strings"
	"unicode"
)

// A span is a piece of the file.
type span struct {
	text string
	at   int
}

func (s span) from(i int) span { return span{s.text[i:], s.at + i} }
func (s span) to(i int) span   { return span{s.text[:i], s.at} }

func (s span) trimmed() span {
	s = s.from(len(s.text) - len(strings.TrimLeftFunc(s.text, unicode.IsSpace)))
	return s.to(len(strings.TrimRightFunc(s.text, unicode.IsSpace)))
}

// cut splits JavaScript around the first separator that is outside all brackets and literals.
// A separator of letters must be a whole word.
func (s span) cut(separator string) (before, after span, found bool) {
	i := findOutermost(s.text, func(i int) bool {
		end := i + len(separator)
		if !strings.HasPrefix(s.text[i:], separator) {
			return false
		}
		return !isNamePart(separator[0]) || i > 0 && !isNamePart(s.text[i-1]) && s.text[i-1] != '.' && (end == len(s.text) || !isNamePart(s.text[end]))
	})
	if i < 0 || i == len(s.text) {
		return s.trimmed(), s.from(len(s.text)), false
	}
	return s.to(i).trimmed(), s.from(i + len(separator)).trimmed(), true
}

// isBalanced reports whether s closes all the brackets and literals that it opens, so that it cannot swallow what follows.
func (s span) isBalanced() bool {
	return findOutermost(s.text, func(int) bool { return false }) == len(s.text)
}

func isSpace(c byte) bool  { return c <= ' ' }
func isLetter(c byte) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' }
func isDigit(c byte) bool  { return c >= '0' && c <= '9' }

func isNamePart(c byte) bool { return isLetter(c) || isDigit(c) || c == '_' || c == '$' || c >= 0x80 }

// isPath reports whether text is a name, or several with dots between them.
func isPath(text string) bool {
	for name := range strings.SplitSeq(text, ".") {
		if name == "" || isDigit(name[0]) || strings.ContainsFunc(name, func(r rune) bool { return r < 0x80 && !isNamePart(byte(r)) }) {
			return false
		}
	}
	return true
}

// findOutermost returns the first offset in JavaScript that matches and is outside all brackets, literals and comments.
// Without one it returns len(text), or -1 if the brackets or quotes do not pair up.
func findOutermost(text string, matches func(i int) bool) int {
	var expected []byte // what closes each open bracket or template
	previous := byte('(')
	for i := 0; i < len(text); i++ {
		c, last := text[i], len(expected)-1
		switch {
		case last >= 0 && c == expected[last]:
			expected = expected[:last]
		case last >= 0 && expected[last] == '`':
			if c == '\\' {
				i++
			} else if strings.HasPrefix(text[i:], "${") {
				expected, i = append(expected, '}'), i+1
			}
		case last < 0 && matches(i):
			return i
		case c == '(' || c == '[' || c == '{' || c == '`':
			expected = append(expected, ")]}`"[strings.IndexByte("([{`", c)])
		case c == ')' || c == ']' || c == '}':
			return -1
		case c == '"' || c == '\'' || c == '/':
			length := literalLength(text[i:], previous)
			if c == '/' && length == 1 && endsInKeyword(text[:i]) {
				length = max(1, literalLength(text[i:], '('))
			}
			if length == 0 {
				return -1
			}
			i += length - 1
		}
		if !isSpace(c) {
			previous = c
		}
	}
	if len(expected) > 0 {
		return -1
	}
	return len(text)
}

// endsInKeyword reports whether a value comes next, though a word ends the text: a slash then starts a regular expression.
func endsInKeyword(text string) bool {
	return slices.ContainsFunc([]string{"#if ", " if ", "return ", "=> "}, func(keyword string) bool { return strings.HasSuffix(text, keyword) })
}

// literalLength returns the length of the string, regular expression, comment or division sign that text starts
// with, or 0 if it has no end. previous is the last character before it that is no space.
func literalLength(text string, previous byte) int {
	switch {
	case strings.HasPrefix(text, "//"):
		comment, _, _ := strings.Cut(text, "\n")
		return len(comment)
	case strings.HasPrefix(text, "/*"):
		if end := strings.Index(text[2:], "*/"); end >= 0 {
			return end + len("/**/")
		}
		return 0
	case text[0] == '/' && strings.IndexByte("(,=:[&|?{;", previous) < 0:
		return 1
	}
	inClass := false
	for i := 1; i < len(text) && text[i] != '\n'; i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case text[0] == '/' && (c == '[' || c == ']'):
			inClass = c == '['
		case c == text[0] && !inClass:
			return i + 1
		}
	}
	return 0
}
