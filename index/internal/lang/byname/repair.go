package byname

import (
	"bytes"
	"regexp"

	"skel/index/internal/lazy"
)

// A Mask hides from a grammar what it does not know. The first group of each match is overwritten, and keeps its length.
type Mask struct {
	Pattern func() *regexp.Regexp
	// With is written at the group's start, and the rest is blank. Word makes the group one identifier instead.
	With string
	Word bool
	// NotAfter are the characters after which, blanks aside, a match is something else.
	NotAfter string
}

func mask(pattern string) Mask { return Mask{Pattern: lazy.Regexp(pattern)} }

func (m Mask) with(text string) Mask { m.With = text; return m }

func (m Mask) word() Mask { m.Word = true; return m }

func (m Mask) notAfter(characters string) Mask { m.NotAfter = characters; return m }

func masked(source []byte, masks []Mask) []byte {
	text := bytes.Clone(source)
	for _, m := range masks {
		for _, match := range m.Pattern().FindAllSubmatchIndex(text, -1) {
			before := bytes.TrimRight(text[:match[2]], " \t\r\n")
			if len(before) == 0 || bytes.IndexByte([]byte(m.NotAfter), before[len(before)-1]) < 0 {
				m.overwrite(text[match[2]:match[3]])
			}
		}
	}
	return text
}

func (m Mask) overwrite(group []byte) {
	for i, c := range group {
		switch {
		case m.Word:
			group[i] = '_'
		case c == '\n':
		case i < len(m.With):
			group[i] = m.With[i]
		default:
			group[i] = ' '
		}
	}
}
