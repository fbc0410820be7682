package search

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"skel/index/internal/graph"
	"skel/index/internal/words"
)

// A Doubt says why a query of several words has no good match.
type Doubt struct {
	// Lacking are the words that the project has nowhere. Without any, its words only never occur together.
	Lacking []LackingWord
}

// A LackingWord comes with the project's own words that are nearest in spelling or meaning.
type LackingWord struct {
	Word    string
	Nearest []string
}

const nearestShown = 3

// held returns the largest part of the query that one file holds. Unlike a share, it counts the
// words that the project lacks, each as much as a rare one.
func (l *shortlist) held() (most float32) {
	var known, all float32
	for c, concept := range l.q.concepts {
		all += concept.weight
		known += concept.weight * oneIf(l.share[c] > 0 || len(l.share) > maxConcepts)
	}
	files := slices.Collect(maps.Values(l.ofFile))
	if len(l.tests) > 0 { // which leads to the code that it uses
		files = append(files, l.fileSignals(l.tests[0].id))
	}
	for _, signals := range files {
		most = max(most, (signals.Held+signals.Home+signals.Name)/2)
	}
	return most * known / max(all, leastScore)
}

// doubt returns nil if some file matches well.
func (l *shortlist) doubt() *Doubt {
	if len(l.q.tokens) < 2 || l.held() >= weights.Page.LeastHeld {
		return nil
	}
	d := &Doubt{}
	var counts map[string]int
	for _, c := range l.q.concepts {
		if c.weight < 1 || len(l.g.FilesWith(c.terms[0].word))+len(l.g.FilesWith(c.terms[1].word)) > 0 {
			continue
		}
		if counts == nil {
			counts = nameWords(l.g)
		}
		d.Lacking = append(d.Lacking, LackingWord{c.text, l.nearest(c, counts)})
	}
	return d
}

// nameWords counts the words of all names outside tests, in lower case.
func nameWords(g *graph.Graph) map[string]int {
	asWritten, counts := map[string]int{}, map[string]int{}
	for s := range graph.SymbolID(g.Symbols()) {
		if g.Tier(s) == graph.Main && !g.InOutline(s) {
			for word := range words.Split(g.ShortName(s)) {
				asWritten[word]++
			}
		}
	}
	for word, n := range asWritten {
		counts[strings.ToLower(word)] += n
	}
	return counts
}

// nearest returns the commonest of the words that may stand for a concept, or are a slip or an ending away from it.
func (m *textMatch) nearest(c concept, counts map[string]int) []string {
	const sharedStart = 5
	spelling := newNameMatcher(c.text)
	near := slices.DeleteFunc(slices.Collect(maps.Keys(counts)), func(word string) bool {
		startsAlike := len(c.text) >= sharedStart && strings.HasPrefix(word, c.text[:sharedStart])
		stem := words.Of(word)
		return !startsAlike && spelling.distance([]byte(word)) > spelling.typos &&
			!slices.ContainsFunc(c.terms, func(t term) bool { return t.word == stem })
	})
	slices.SortFunc(near, func(a, b string) int { return cmp.Or(cmp.Compare(counts[b], counts[a]), cmp.Compare(a, b)) })
	return near[:min(len(near), nearestShown)]
}
