package csharp

import "bytes"

// A token is a word, a literal, a directive's line or one byte of punctuation.
type token struct{ start, end int }

var byteOrderMark = []byte("\xef\xbb\xbf")

// tokenize passes over comments. It only serves to find directives and what must be masked, so a broken literal
// ends with its line where it can.
func tokenize(source []byte) []token {
	tokens := make([]token, 0, len(source)/8)
	for i := len(source) - len(bytes.TrimPrefix(source, byteOrderMark)); i < len(source); {
		start, c := i, source[i]
		switch {
		case c <= ' ':
			i++
			continue
		case bytes.HasPrefix(source[i:], []byte("//")):
			i = endOf(source, i, "\n")
			continue
		case bytes.HasPrefix(source[i:], []byte("/*")):
			i = min(endOf(source, i+2, "*/")+2, len(source))
			continue
		case c == '#':
			i = endOf(source, i, "\n")
		case isWordByte(c):
			for i < len(source) && isWordByte(source[i]) {
				i++
			}
		default:
			i = endOfLiteral(source, i, 0)
		}
		tokens = append(tokens, token{start, i})
	}
	return tokens
}

func isWordByte(c byte) bool {
	return c == '_' || c >= 0x80 || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
}

// endOf returns where a text next starts, or the end of the source.
func endOf(source []byte, from int, text string) int {
	if i := bytes.Index(source[from:], []byte(text)); i >= 0 {
		return from + i
	}
	return len(source)
}

// maxInterpolation bounds how deep strings lie in one another.
const maxInterpolation = 8

// endOfLiteral returns the end of the string or character that starts at i. If none does, it is i+1.
func endOfLiteral(source []byte, start, depth int) int {
	const longestPrefix = 8
	i, verbatim, interpolated := start, false, false
	for ; i < len(source) && i < start+longestPrefix && (source[i] == '@' || source[i] == '$'); i++ {
		verbatim, interpolated = verbatim || source[i] == '@', interpolated || source[i] == '$'
	}
	if i == len(source) || source[i] != '"' && source[i] != '\'' {
		return start + 1
	}
	quote := source[i]
	if opening := len(source[i:]) - len(bytes.TrimLeft(source[i:], `"`)); opening >= 3 && !verbatim {
		return min(endOf(source, i+opening, string(source[i:i+opening]))+opening, len(source))
	}
	for i++; i < len(source); i++ {
		isDoubled := i+1 < len(source) && source[i+1] == source[i]
		switch c := source[i]; {
		case c == '\\' && !verbatim, c == quote && verbatim && isDoubled, c == '{' && interpolated && isDoubled:
			i++
		case c == quote:
			return i + 1
		case c == '\n' && !verbatim:
			return i
		case c == '{' && interpolated && depth < maxInterpolation:
			for i < len(source) && source[i] != '}' && source[i] != '\n' {
				i = endOfLiteral(source, i, depth+1)
			}
			i--
		}
	}
	return len(source)
}
