package search

import (
	"strings"

	"skel/index/internal/graph"
)

// AsksForOverview reports whether a question is about the whole rather than any part.
func AsksForOverview(question string) bool {
	for _, token := range parse(question).tokens {
		if word := strings.ToLower(token); !overviewWords[word] && !framing[word] {
			return false
		}
	}
	return true
}

var overviewWords = setOf(`overview architecture structure structured organized organised layout tour summary summarize summarise
	describe main areas parts components modules high level high-level big picture project repo repository codebase code
	base app application whole show overall general quick brief`)

// Explore returns the n symbols that a question needs most, best first.
func Explore(g *graph.Graph, question string, scope Scope, n int) []graph.SymbolID {
	m := matchText(g, parse(question))
	defer m.release()
	return m.leaders(scope, n)
}
