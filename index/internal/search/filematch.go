package search

import (
	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/words"
)

// A fileMatch is how the query's words meet the declarations of one file.
type fileMatch struct {
	decls []facts.DeclID // that hold any term
	row   []int32        // by declaration: its place in decls, plus one
	cells []declCell     // one for each concept, for each of decls
	// scores is BM25F, from 0 to 1, parallel to decls. A declaration that holds no term has pathScore.
	scores    []float32
	pathScore float32
}

// A declCell is how strongly a declaration holds one concept in each place, from 0 to 1.
type declCell struct{ text, name, owner, doc float32 }

// A heldTerm is a term with its postings in one file.
type heldTerm struct {
	term
	concept  int
	postings []facts.Posting
}

// An arena hands out zeroed slices, whose room the next query uses again.
type arena[T any] struct{ room []T }

func (a *arena[T]) take(n int) []T {
	if len(a.room)+n > cap(a.room) {
		a.room = make([]T, 0, max(n, 2*cap(a.room), 1024))
	}
	taken := a.room[len(a.room) : len(a.room)+n : len(a.room)+n]
	a.room = a.room[:len(a.room)+n]
	clear(taken)
	return taken
}

// matchFile works the match out on first use.
func (m *textMatch) matchFile(file graph.FileID) *fileMatch {
	if known := m.matches[file]; known != nil {
		return known
	}
	inFile := m.cellsOf(file)
	fm := &fileMatch{}
	m.matches[file] = fm
	if inFile == nil {
		return fm
	}
	f, w, width := m.g.Files[file].Facts, &weights.Words, len(m.share)
	fm.row = m.rows.take(len(f.Decls))
	m.held = m.held[:0]
	for _, t := range m.terms {
		if inFile[t.concept].held < t.weight {
			continue
		}
		postings := words.Postings(f, t.word)
		m.held = append(m.held, heldTerm{t.term, t.concept, postings})
		for _, p := range postings {
			if fm.row[p.Decl()] == 0 {
				fm.decls = append(fm.decls, p.Decl())
				fm.row[p.Decl()] = int32(len(fm.decls))
			}
		}
	}
	fm.cells = m.declCells.take(len(fm.decls) * width)
	for _, t := range m.held {
		inPath := max(w.InFileName*inFile[t.concept].name, w.InFolder*inFile[t.concept].folder)
		for _, p := range t.postings {
			fm.cells[int(fm.row[p.Decl()]-1)*width+t.concept].add(p, t.weight, inPath, f.Decls[p.Decl()].Length)
		}
	}
	fm.scores = make([]float32, len(fm.decls))
	for c, share := range m.shareInSymbols {
		// A word elsewhere in the file is context for every symbol in it.
		around := saturate(max(w.InFileName*inFile[c].name, w.InFolder*inFile[c].folder)+w.InFile*inFile[c].text, w.Saturation)
		fm.pathScore += share * around
		for i := range fm.scores {
			fm.scores[i] += share * max(around, fm.cells[i*width+c].text)
		}
	}
	return fm
}

func (c *declCell) add(p facts.Posting, strength, inPath float32, length uint16) {
	w := &weights.Words
	inBody := float32(p.BodyCount()) / max(1-w.LengthEffect+w.LengthEffect*float32(length)/w.TypicalBody, 0.8)
	frequency := inPath + w.InBody*inBody
	if p.In(facts.InName) {
		frequency, c.name = frequency+w.InName, max(c.name, strength)
	}
	if p.In(facts.InOwner) {
		frequency, c.owner = frequency+w.InOwner, max(c.owner, strength)
	}
	if p.In(facts.InDoc) {
		frequency, c.doc = frequency+w.InDoc, max(c.doc, strength)
	}
	if p.In(facts.InSignature) {
		frequency += w.InSignature
	}
	c.text = max(c.text, strength*saturate(frequency, w.Saturation))
}

// placeOf returns the match of the file of s, and the place of s in it, or -1 if s holds no term itself.
func (m *textMatch) placeOf(s graph.SymbolID) (*fileMatch, int) {
	file := m.g.FileOf(s)
	fm := m.matchFile(file)
	if fm.row == nil {
		return fm, -1
	}
	return fm, int(fm.row[s-m.g.ID(file, facts.Top)]) - 1
}

// of returns how well the words of s match, from 0 to 1.
func (m *textMatch) of(s graph.SymbolID) float32 {
	fm, i := m.placeOf(s)
	if i < 0 {
		return fm.pathScore
	}
	return fm.scores[i]
}
