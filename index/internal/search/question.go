package search

import (
	"slices"
	"strings"

	"skel/index/internal/graph"
	"skel/index/internal/words"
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

// focusSharpness keeps many weak matches from outweighing a good one.
const focusSharpness = 3

// Focus judges candidates by how well they match some words, beside the best of them. Those that match not at all
// are left out.
func Focus(g *graph.Graph, text string, candidates []graph.SymbolID) map[graph.SymbolID]float32 {
	m := matchText(g, parse(text), false)
	defer m.release()
	relevance := map[graph.SymbolID]float32{}
	var best float32
	for _, s := range candidates {
		if _, i := m.placeOf(s); i >= 0 {
			score := m.of(s)
			relevance[s] = score
			best = max(best, score)
		}
	}
	for s, score := range relevance {
		relevance[s] = pow(score/best, focusSharpness)
	}
	return relevance
}

// Names returns the words of a question that are spelled as code or as a route, not as prose.
func Names(question string) []string {
	var names []string
	for _, word := range strings.Fields(question) {
		token := strings.TrimSuffix(strings.Trim(strings.TrimRight(word, ".,;:?!"), "\"'`"), "()")
		if len(token) > 1 && (looksLikeName(token) || token[0] == '/' || word[0] == '`' || strings.HasPrefix(token, "key:") || strings.Contains(word, "()")) {
			names = append(names, token)
		}
	}
	return names
}

// A Topic is the telling words of a question.
type Topic []words.Word

// TopicOf leaves out the words of text that many names have whatever they are about.
func TopicOf(text string) Topic {
	var topic Topic
	for _, c := range parse(text).concepts {
		if c.weight == 1 {
			topic = append(topic, c.terms[0].word, words.Sibling(c.terms[0].word))
		}
	}
	return topic
}

// IsIn reports whether name has one of the words.
func (t Topic) IsIn(name string) bool {
	for part := range words.Split(name) {
		if len(t) > 0 && slices.Contains(t, words.Of(part)) {
			return true
		}
	}
	return false
}
