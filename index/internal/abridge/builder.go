package abridge

import (
	"strings"

	"skel/index/internal/phrase"
)

// builderCalls is how many calls on lines of their own make a chain a builder's.
const builderCalls = 5

// isBuilder reports whether the statement on lines from to last is a long chain of calls, one on each line.
func (b *Body) isBuilder(from, last int) bool {
	calls := 0
	for at := from + 1; at <= last; at++ {
		if strings.HasPrefix(b.lines[at].shape, ".") || strings.HasSuffix(b.lines[at-1].shape, ".") {
			calls++
		}
	}
	return calls >= builderCalls && !strings.HasSuffix(b.lines[last].shape, "{")
}

// withoutChainedArguments keeps the first and the last call of a chain, and of those between the names that fit a row.
func withoutChainedArguments(text string) string {
	l := (&lexer{}).line(text)
	var links []int // where each call after the first starts
	for i := 0; i < len(l.shape); i++ {
		if isOpener(l.shape[i]) {
			i = closerOf(l.shape, i)
			if i+1 < len(l.shape) && l.shape[i+1] == '.' {
				links = append(links, i+1)
			}
		}
	}
	if len(links) == 0 {
		return phrase.ClipWords(text, rowLength)
	}
	short := l.code[:links[0]]
	for _, at := range links[:len(links)-1] {
		if len(short) > rowLength {
			short += "…"
			break
		}
		short += "." + word().FindString(l.code[at:])
	}
	return phrase.ClipWords(short+l.code[links[len(links)-1]:], logicLength)
}
