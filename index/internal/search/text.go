package search

import (
	"math"
	"slices"
	"sync"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/parallel"
	"skel/index/internal/words"
)

// What one occurrence of a word is worth in each field of BM25F.
const (
	nameWeight      = 2.5
	ownerWeight     = 1.0
	signatureWeight = 0.4
	docWeight       = 0.8
	bodyWeight      = 0.5
	fileNameWeight  = 1.2
	folderWeight    = 0.9
	contextWeight   = 0.4 // anywhere else in the file
)

const (
	saturation   = 2.0  // BM25's k1
	lengthEffect = 0.26 // BM25's b: a long function is more often the answer than a long text is
	typicalBody  = 96   // words
	typicalFile  = 150  // lines
	// rarestCount stops a word that occurs twice, often by accident, from outweighing all others.
	rarestCount = 10
	// topicBonus is the most that it adds when files are named after a word.
	topicBonus = 0.5
	// coverageEffect is the share of a score that depends on how many of the concepts are held.
	coverageEffect = 0.3
)

// A textMatch is BM25F for one query: for each symbol that holds any of its words, a score per concept.
type textMatch struct {
	g       *graph.Graph
	q       *query
	symbols []graph.SymbolID
	scores  []float32 // len(q.concepts) for each of symbols
	row     []int32   // by symbol: its place in symbols, plus one
	inPath  []float32 // len(q.concepts) for each file: what the path alone is worth
	best    []float32 // by concept: the most that it can be worth
}

var textMatches = sync.Pool{New: func() any { return &textMatch{} }}

func zeroed[T int32 | float32](buffer []T, n int) []T {
	buffer = slices.Grow(buffer[:0], n)[:n]
	clear(buffer)
	return buffer
}

// matchText scores the whole graph. The caller must release the result.
func matchText(g *graph.Graph, q *query) *textMatch {
	m := textMatches.Get().(*textMatch)
	m.g, m.q, m.symbols, m.scores = g, q, m.symbols[:0], m.scores[:0]
	m.row, m.inPath, m.best = zeroed(m.row, g.Symbols()), zeroed(m.inPath, len(g.Files)*len(q.concepts)), zeroed(m.best, len(q.concepts))

	var terms []term
	for _, c := range q.concepts {
		terms = append(terms, c.terms...)
	}
	hits, counts := make([][]graph.Holder, len(terms)), make([]int, len(terms))
	parallel.For(len(terms), func(t int) {
		hits[t] = g.Holders(terms[t].word)
		for _, hit := range hits[t] {
			counts[t] += max(1, len(hit.Postings))
		}
	})
	t := 0
	for c, concept := range q.concepts {
		own := rarity(counts[t], g.Symbols())
		// A word that files and folders are named after is a subject of the code, however common it is.
		named := 0
		for _, hit := range hits[t] {
			if pathWeight(hit) > 0 {
				named++
			}
		}
		topical := 1 + topicBonus*saturate(10*float32(named)/float32(len(hits[t])+5))
		for _, term := range concept.terms {
			// A rare synonym must not outweigh the word that was asked for.
			worth := topical * concept.weight * term.weight * min(own, rarity(counts[t], g.Symbols()))
			for _, hit := range hits[t] {
				m.best[c] = max(m.best[c], worth)
				m.add(hit, c, worth)
			}
			t++
		}
	}
	return m
}

func (m *textMatch) release() {
	m.g, m.q = nil, nil
	textMatches.Put(m)
}

func rarity(count, all int) float32 {
	return float32(math.Log(1 + (float64(all-count)+0.5)/float64(count+rarestCount)))
}

func pathWeight(h graph.Holder) float32 {
	switch {
	case h.InName:
		return fileNameWeight
	case h.InFolder:
		return folderWeight
	default:
		return 0
	}
}

func saturate(frequency float32) float32 { return frequency / (saturation + frequency) }

func (m *textMatch) add(h graph.Holder, c int, worth float32) {
	file, inPath := h.File, pathWeight(h)
	width, lengths := len(m.q.concepts), m.g.Lengths()
	var inFile float32
	for _, p := range h.Postings {
		inFile += float32(p.BodyCount())
		s := m.g.ID(file, p.Decl())
		if m.row[s] == 0 {
			m.symbols = append(m.symbols, s)
			m.scores = append(m.scores, make([]float32, width)...)
			m.row[s] = int32(len(m.symbols))
		}
		length := 1 - lengthEffect + lengthEffect*float32(lengths[s])/typicalBody
		frequency := inPath + bodyWeight*float32(p.BodyCount())/max(length, 0.8)
		for _, field := range [...]struct {
			place  facts.Places
			weight float32
		}{{facts.InName, nameWeight}, {facts.InOwner, ownerWeight}, {facts.InSignature, signatureWeight}, {facts.InDoc, docWeight}} {
			if p.In(field.place) {
				frequency += field.weight
			}
		}
		score := &m.scores[int(m.row[s]-1)*width+c]
		*score = max(*score, worth*saturate(frequency))
	}
	// A word elsewhere in the file is context for every symbol in it.
	context := contextWeight * saturate(inFile/(1+float32(h.Lines)/typicalFile))
	m.inPath[int(file)*width+c] = max(m.inPath[int(file)*width+c], worth*saturate(inPath+context))
}

// of returns the score of s, from 0 to 1. Holding more of the concepts counts for more than holding few well.
func (m *textMatch) of(s graph.SymbolID) float32 {
	width := len(m.q.concepts)
	path := m.inPath[int(m.g.FileOf(s))*width:][:width]
	own := path
	if m.row[s] > 0 {
		own = m.scores[int(m.row[s]-1)*width:][:width]
	}
	var sum, held, most float32
	for c, best := range m.best {
		most += best
		if score := max(own[c], path[c]); score > 0 {
			sum, held = sum+score, held+best
		}
	}
	if sum == 0 {
		return 0
	}
	return sum / most * (1 - coverageEffect + coverageEffect*held/most)
}

// nameShare returns how much of a name is words of the query, from 0 to 1.
func (m *textMatch) nameShare(name string, stemmer *words.Stemmer) float32 {
	var matched, count float32
	for part := range words.Split(name) {
		w := stemmer.Of(part)
		if w == words.None {
			continue
		}
		var best float32
		for _, c := range m.q.concepts {
			for _, t := range c.terms {
				if t.word == w {
					best = max(best, t.weight*t.weight)
				}
			}
		}
		matched, count = matched+best, count+1
	}
	return matched / max(count, 1)
}

var stemmers = sync.Pool{New: func() any { return &words.Stemmer{} }}
