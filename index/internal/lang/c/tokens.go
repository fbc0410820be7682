package c

import "bytes"

// A token is a word, a literal or one character of punctuation.
type token struct {
	text  string
	start int
	line  uint32
	// startsLine says that only blanks and comments stand before it on a line that continues no other.
	startsLine bool
}

func isWordByte(c byte) bool {
	return c == '_' || c == '$' || c >= 0x80 || c-'0' < 10 || c|0x20-'a' < 26
}

func (t token) isWord() bool { return t.text != "" && isWordByte(t.text[0]) && t.text[0]-'0' >= 10 }

func (t token) isName() bool { return t.isWord() && keywords[t.text] == notKeyword }

func (t token) end() int { return t.start + len(t.text) }

// isCapitals reports whether a name is spelled as macros are.
func (t token) isCapitals() bool {
	for i := range len(t.text) {
		if t.text[i]-'a' < 26 {
			return false
		}
	}
	return t.isName() && len(t.text) > 1
}

type keywordKind uint8

const (
	notKeyword keywordKind = iota
	qualifier
	basicType
	tagKeyword
	otherKeyword
)

var keywords = map[string]keywordKind{
	"static": qualifier, "extern": qualifier, "inline": qualifier, "__inline": qualifier, "__inline__": qualifier, "const": qualifier,
	"volatile": qualifier, "register": qualifier, "restrict": qualifier, "__restrict": qualifier, "__restrict__": qualifier,
	"typedef": qualifier, "_Atomic": qualifier, "_Noreturn": qualifier, "__thread": qualifier, "__extension__": qualifier, "__forceinline": qualifier,
	"void": basicType, "char": basicType, "short": basicType, "int": basicType, "long": basicType, "float": basicType, "double": basicType,
	"signed": basicType, "unsigned": basicType, "_Bool": basicType, "bool": basicType,
	"struct": tagKeyword, "union": tagKeyword, "enum": tagKeyword,
	"if": otherKeyword, "else": otherKeyword, "for": otherKeyword, "while": otherKeyword, "do": otherKeyword, "switch": otherKeyword,
	"case": otherKeyword, "default": otherKeyword, "break": otherKeyword, "continue": otherKeyword, "return": otherKeyword,
	"goto": otherKeyword, "sizeof": otherKeyword, "defined": otherKeyword, "__attribute__": otherKeyword, "__declspec": otherKeyword,
	"asm": otherKeyword, "__asm": otherKeyword, "__asm__": otherKeyword, "offsetof": otherKeyword, "_Generic": otherKeyword,
	"__volatile__": otherKeyword, "_Alignof": otherKeyword, "__alignof__": otherKeyword,
}

// tokenize leaves out comments.
func tokenize(source []byte) []token {
	text, tokens := string(source), make([]token, 0, len(source)/5)
	line, startsLine := uint32(1), true
	for at := 0; at < len(text); {
		c, end := text[at], at+1
		switch {
		case c == '\n':
			line, startsLine = line+1, true
		case c == '\\' && (bytes.HasPrefix(source[end:], []byte("\n")) || bytes.HasPrefix(source[end:], []byte("\r\n"))):
			end, line = at+bytes.IndexByte(source[at:], '\n')+1, line+1
		case c <= ' ':
		case c == '/' && end < len(text) && (text[end] == '/' || text[end] == '*'):
			end = commentEnd(source, at)
			line += uint32(bytes.Count(source[at:end], []byte("\n")))
		default:
			end = tokenEnd(text, at)
			tokens = append(tokens, token{text[at:end], at, line, startsLine})
			if startsLine = false; c == '"' {
				line += uint32(bytes.Count(source[at:end], []byte("\n")))
			}
		}
		at = end
	}
	return tokens
}

func commentEnd(source []byte, start int) int {
	closing, length := []byte("*/"), 2
	if source[start+1] == '/' {
		closing, length = []byte("\n"), 0
	}
	if at := bytes.Index(source[start+2:], closing); at >= 0 {
		return start + 2 + at + length
	}
	return len(source)
}

func tokenEnd(text string, start int) int {
	end, first := start+1, text[start]
	switch {
	case first == '"' || first == '\'':
		for ; end < len(text) && text[end] != first && text[end] != '\n'; end++ {
			if text[end] == '\\' {
				end++
			}
		}
		if end < len(text) && text[end] == first {
			end++
		}
	case isWordByte(first):
		for end < len(text) && isWordByte(text[end]) {
			end++
		}
	}
	return min(end, len(text))
}
