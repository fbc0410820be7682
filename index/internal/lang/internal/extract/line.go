package extract

import (
	"bytes"
	"strings"
)

// Lengths in bytes that every language's signatures keep to.
const (
	MaxSignature   = 600
	MaxInitializer = 60
	MaxLiteral     = 40   // a longer literal or argument list is shown as "…"
	MaxLine        = 4000 // for a list of exports, which is all that some files have
)

// A Line is a signature being written.
type Line []byte

// Write appends source with each run of white space as one space, or none just inside brackets.
func (l *Line) Write(text string) {
	line := *l
	text = text[:min(len(text), 2*MaxLine)]
	for i := 0; i < len(text); {
		if text[i] > ' ' {
			line = append(line, text[i])
			i++
			continue
		}
		broken := false
		for ; i < len(text) && text[i] <= ' '; i++ {
			broken = broken || text[i] == '\n'
		}
		if broken && i < len(text) && strings.IndexByte(")]}>.", text[i]) >= 0 && !strings.HasPrefix(text[i:], "...") {
			line = bytes.TrimRight(line, ",; ")
			if text[i] != '}' {
				continue
			}
		}
		if last := len(line) - 1; last >= 0 && line[last] != ' ' && (!broken || strings.IndexByte("([<", line[last]) < 0) {
			line = append(line, ' ')
		}
	}
	*l = line
}

// Clip cuts text to limit bytes and marks the cut.
func Clip(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit], "") + "…"
}
