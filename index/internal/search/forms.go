package search

import (
	"slices"
	"strings"

	"skel/index/internal/graph"
	"skel/index/internal/words"
)

// endings are the pairs that make words of one family whose stems differ: parse and parser, resolve and resolution.
var endings = [...][2]string{{"e", "er"}, {"", "er"}, {"e", "or"}, {"", "or"}, {"e", "ion"}, {"er", "ration"}, {"ve", "ution"},
	{"y", "ication"}, {"y", "ier"}, {"", "ure"}, {"e", "al"}, {"de", "sion"}, {"be", "ption"}, {"", "ment"}}

const (
	// leastRoot keeps endings and "re" off the short words with which they make another: port and report.
	leastRoot = 4
	// A long word may be shortened to so many letters, as "auth" is.
	shortest, longest, leastDropped = 4, 6, 3
)

// addForms adds what code may call a word, whatever the project.
func (c *concept) addForms() {
	w := &weights.Words
	for _, other := range vocabulary().alternativesOf(c.terms[0].word) {
		c.add(other.word, other.weight(w))
	}
	for _, base := range bases(c.text) {
		for _, pair := range endings {
			for i, ending := range pair {
				if root, ok := strings.CutSuffix(base, ending); ok && len(root) >= leastRoot-len(pair[0]) {
					c.add(words.Of(root+pair[1-i]), w.Derived)
				}
			}
		}
	}
	if len(c.text) > leastRoot {
		c.add(words.Of("re"+c.text), w.Repeated)
	}
	for n := shortest; n <= min(longest, len(c.text)-leastDropped); n++ {
		c.add(words.Of(c.text[:n]), w.ShortForm)
	}
}

// bases returns what a word may be without its inflection.
func bases(word string) []string {
	for _, inflection := range [...]string{"ing", "ed"} {
		if root, ok := strings.CutSuffix(word, inflection); ok {
			return []string{root, root + "e"}
		}
	}
	return []string{strings.TrimSuffix(word, "s")}
}

// declaring counts the files that have a word in a name of theirs.
func declaring(g *graph.Graph, word words.Word) (files int) {
	for _, h := range g.FilesWith(word) {
		if h.Declared || h.InName {
			files++
		}
	}
	return files
}

// isNoun reports whether the code has made a word of its own of an -ing form.
func isNoun(g *graph.Graph, word words.Word) bool {
	files := float32(declaring(g, word))
	return files > min(weights.Words.NounFiles, weights.Words.NounShare*float32(declaring(g, words.Sibling(word))))
}

// fitTo adds the forms that depend on how a project spells things.
func (q *query) fitTo(g *graph.Graph) {
	for i := range q.concepts {
		c := &q.concepts[i]
		// "handling" is "handle", unless the code has made a noun of it, as of "setting".
		if own := c.terms[0].word; words.IsIngForm(own) && !isNoun(g, own) {
			c.terms[0].word, c.terms[1] = words.Sibling(own), term{own, 1}
		}
		q.addInitials(g, i)
	}
	for i := range len(q.concepts) {
		q.splitCompound(g, i)
	}
}

// addInitials lets a file's name stand for the three or four words from concept i on that it is the initials of.
func (q *query) addInitials(g *graph.Graph, i int) {
	initials := ""
	for _, c := range q.concepts[i:min(i+4, len(q.concepts))] {
		initials += c.text[:1]
		word := words.Of(initials)
		if len(initials) >= 3 && word != words.None && slices.ContainsFunc(g.FilesWith(word), func(h graph.WordInFile) bool { return h.InName }) {
			for j := range len(initials) {
				q.concepts[i+j].add(word, weights.Words.Initials)
			}
		}
	}
}

// splitCompound reads "websocket" as two words as well, if the project's names have them side by side more often.
func (q *query) splitCompound(g *graph.Graph, i int) {
	const leastHalf, commonWord = 3, 10
	whole := q.concepts[i]
	most := declaring(g, whole.terms[0].word)
	if most > commonWord || len(q.concepts) == maxWordsRead {
		return
	}
	best := 0
	for at := leastHalf; at <= len(whole.text)-leastHalf; at++ {
		first, second, files := words.Of(whole.text[:at]), words.Of(whole.text[at:]), 0
		if first == words.None || second == words.None || len(g.FilesWith(first)) <= most {
			continue
		}
		for _, h := range g.FilesWith(second) {
			if f := g.Files[h.File].Facts; h.Declared && words.PairOf(first, second).InFile(f) && len(words.Postings(f, first)) > 0 {
				files++
			}
		}
		if files > most+1 {
			best, most = at, files
		}
	}
	if best == 0 {
		return
	}
	halves := [2]concept{}
	for half, text := range [...]string{whole.text[:best], whole.text[best:]} {
		halves[half] = concept{text: text, terms: []term{{words.Of(text), 1}, {whole.terms[0].word, 1}}, weight: whole.weight * weights.Words.Compound}
	}
	q.concepts[i], q.concepts = halves[0], append(q.concepts, halves[1])
	q.pairs = append(q.pairs, pair{i, len(q.concepts) - 1, true})
}
