package search

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"skel/index/internal/graph"
	"skel/index/internal/parallel"
	"skel/index/internal/words"
)

// maxConcepts is how many words of a query count: the rarest.
const maxConcepts = 16

// A textMatch is how one query's words meet the files of a graph.
type textMatch struct {
	g *graph.Graph
	q *query
	// filesWith and size are those of the code, or of the outlines.
	filesWith func(words.Word) []graph.WordInFile
	size      graph.Size
	// share is, by concept, its part of the query's worth among files; shareInSymbols is the same among symbols.
	share, shareInSymbols []float32
	// terms are those that the project has. Their weights say how far each stands for its concept.
	terms []conceptTerm

	files   []graph.FileID // that hold any term
	row     []int32        // by file: its place in files, plus one
	cells   []fileCell     // len(share) for each of files
	matches map[graph.FileID]*fileMatch

	// Room for work.
	held      []heldTerm
	rows      arena[int32]
	declCells arena[declCell]
}

type conceptTerm struct {
	term
	concept int
	holders []graph.WordInFile
	// Outside tests: how often the file that has it most has it, and how many files have it in their names.
	most, named float32
}

// A fileCell is how strongly a file holds one concept in each place, from 0 to 1.
type fileCell struct{ text, held, declared, name, folder, home, onlyName float32 }

var textMatches = sync.Pool{New: func() any { return &textMatch{matches: map[graph.FileID]*fileMatch{}} }}

func zeroed[T any](buffer []T, n int) []T {
	buffer = slices.Grow(buffer[:0], n)[:n]
	clear(buffer)
	return buffer
}

// matchText looks the query's words up in all source files, or else in all outlines. The caller must release the result.
func matchText(g *graph.Graph, q *query, inOutlines bool) *textMatch {
	m := textMatches.Get().(*textMatch)
	m.g, m.q, m.files, m.cells, m.terms = g, q, m.files[:0], m.cells[:0], m.terms[:0]
	m.filesWith, m.size = g.FilesWith, g.Code()
	if inOutlines {
		m.filesWith, m.size = g.OutlinesWith, g.Outlines()
	}
	m.row = zeroed(m.row, len(g.Files))
	parallel.For(len(q.concepts), func(c int) { g.FilesWith(q.concepts[c].terms[0].word) }) // which the graph remembers
	q.fitTo(g)
	for c := range q.concepts {
		for _, t := range q.concepts[c].terms {
			m.terms = append(m.terms, conceptTerm{term: t, concept: c})
		}
	}
	parallel.For(len(m.terms), func(t int) { m.terms[t].holders = m.filesWith(m.terms[t].word) })
	m.weighConcepts()
	for _, t := range m.terms {
		for _, h := range t.holders {
			m.add(h, t)
		}
	}
	return m
}

func (m *textMatch) release() {
	m.g, m.q, m.filesWith = nil, nil, nil
	clear(m.matches)
	clear(m.terms)
	clear(m.held[:cap(m.held)])
	m.rows.room, m.declCells.room = m.rows.room[:0], m.declCells.room[:0]
	textMatches.Put(m)
}

// weighConcepts sets the shares by rarity, and drops the terms that count for nothing.
func (m *textMatch) weighConcepts() {
	concepts := m.q.concepts
	m.share, m.shareInSymbols = zeroed(m.share, len(concepts)), zeroed(m.shareInSymbols, len(concepts))
	var own worth
	for i := range m.terms {
		t := &m.terms[i]
		rarity := m.count(t)
		if t.word == concepts[t.concept].terms[0].word {
			own = rarity
		}
		// A rare synonym must not outweigh the word that was asked for.
		weight := concepts[t.concept].weight * t.weight
		t.weight = weight * min(own.inFiles, rarity.inFiles)
		if len(t.holders) > 0 {
			m.share[t.concept] = max(m.share[t.concept], t.weight)
			m.shareInSymbols[t.concept] = max(m.shareInSymbols[t.concept], weight*min(own.inSymbols, rarity.inSymbols))
		}
	}
	m.keepRarest()
	m.terms = slices.DeleteFunc(m.terms, func(t conceptTerm) bool { return len(t.holders) == 0 || m.share[t.concept] == 0 })
	for i := range m.terms {
		m.terms[i].weight /= m.share[m.terms[i].concept]
	}
	scaleToOne(m.share)
	scaleToOne(m.shareInSymbols)
}

// A worth is how well a word tells files apart, and symbols.
type worth struct{ inFiles, inSymbols float32 }

// count sums up a term's holders.
func (m *textMatch) count(t *conceptTerm) worth {
	w, decls, paths := &weights.Words, 0, float32(0)
	for _, h := range t.holders {
		decls, paths = decls+max(1, int(h.Decls)), paths+oneIf(h.InName || h.InFolder)
		if m.g.Tiers[h.File] == graph.Main {
			t.most, t.named = max(t.most, float32(h.Count)), t.named+oneIf(h.InName)
		}
	}
	topical := 1 + w.Topical*saturate(paths/float32(len(t.holders)+5), 0.2)
	return worth{topical * rarity(len(t.holders), m.size.Files, w.RarestInFiles), topical * rarity(decls, m.size.Symbols, w.RarestInSymbols)}
}

func (m *textMatch) keepRarest() {
	if len(m.share) <= maxConcepts {
		return
	}
	least := slices.SortedFunc(slices.Values(m.share), func(a, b float32) int { return cmp.Compare(b, a) })[maxConcepts-1]
	for c, share := range m.share {
		if share < least {
			m.share[c], m.shareInSymbols[c] = 0, 0
		}
	}
}

func scaleToOne(shares []float32) {
	var sum float32
	for _, share := range shares {
		sum += share
	}
	for i := range shares {
		if shares[i] > 0 {
			shares[i] /= sum
		}
	}
}

// rarity is BM25's inverse frequency. floor stops a word that occurs twice, often by accident, from outweighing all others.
func rarity(count, all int, floor float32) float32 {
	return log1p((float32(max(all-count, 0)) + 0.5) / (float32(count) + floor))
}

func log1p(x float32) float32 { return float32(math.Log1p(float64(x))) }

// saturate grows from 0 towards 1, and is a half at half.
func saturate(x, half float32) float32 { return x / (half + x) }

func (m *textMatch) add(h graph.WordInFile, t conceptTerm) {
	w, width := &weights.Words, len(m.share)
	if m.row[h.File] == 0 {
		m.files = append(m.files, h.File)
		m.cells = append(m.cells, make([]fileCell, width)...)
		m.row[h.File] = int32(len(m.files))
	}
	cell := &m.cells[int(m.row[h.File]-1)*width+t.concept]
	length := 1 - w.FileLengthEffect + w.FileLengthEffect*float32(h.Length)/w.TypicalFile
	cell.text = max(cell.text, t.weight*saturate(float32(h.Count)/length, w.FileSaturation))
	cell.home = max(cell.home, t.weight*min(1, float32(h.Count)/(t.most+3)))
	cell.held = max(cell.held, t.weight)
	if h.Declared {
		cell.declared = max(cell.declared, t.weight)
	}
	if h.InName {
		cell.name = max(cell.name, t.weight)
		cell.onlyName = max(cell.onlyName, t.weight/max(t.named, 1))
	} else if h.InFolder {
		cell.folder = max(cell.folder, t.weight)
	}
}

// cellsOf returns a file's cell for each concept, or nothing if it holds none.
func (m *textMatch) cellsOf(file graph.FileID) []fileCell {
	if m.row[file] == 0 {
		return nil
	}
	return m.cells[int(m.row[file]-1)*len(m.share):][:len(m.share)]
}

// strengthOf returns how far a word stands for any concept, and for which.
func (m *textMatch) strengthOf(word words.Word) (strength float32, concept int) {
	for _, t := range m.terms {
		if t.word == word && t.weight > strength {
			strength, concept = t.weight, t.concept
		}
	}
	return strength, concept
}
