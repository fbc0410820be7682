package search

import (
	"iter"
	"maps"
	"slices"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
)

// How many files and symbols get a close look.
const (
	filesLookedAt    = 60
	testsLookedAt    = 6
	namesLookedAt    = 20 // that are only like an identifier of the query
	symbolsOfFile    = 8
	leastShareInFile = 0.45 // of the score of the file's best symbol
)

type scoredFile = ranked[graph.FileID]

// A candidate is a symbol with all that speaks for it.
type candidate struct {
	symbol  graph.SymbolID
	file    *fileSignals
	signals symbolSignals
	score   float32
}

// A shortlist is the candidates for one query.
type shortlist struct {
	*textMatch
	scope      Scope
	candidates []candidate
	place      map[graph.SymbolID]int // in candidates
	ofFile     map[graph.FileID]*fileSignals
	tests      []scoredFile // that match best
	best       float32      // the highest BM25F of a candidate
}

// shortlist returns the scored symbols of the files that match best, and those that the query names.
func (m *textMatch) shortlist(scope Scope, names map[graph.SymbolID]nameMatch) *shortlist {
	const usual = filesLookedAt * symbolsOfFile / 2
	l := &shortlist{textMatch: m, scope: scope, best: leastScore, candidates: make([]candidate, 0, usual),
		place: make(map[graph.SymbolID]int, usual), ofFile: make(map[graph.FileID]*fileSignals, filesLookedAt)}
	var files []scoredFile
	files, l.tests = m.roughOrder(scope)
	for file, symbols := range m.bestSymbols(files, scope) {
		l.take(symbols...)
		l.ofFile[file.id].Rough = file.score / files[0].score
	}
	alike := topK[graph.SymbolID]{n: namesLookedAt}
	for _, s := range slices.Sorted(maps.Keys(names)) {
		if names[s].how <= Folded {
			l.take(s)
		} else {
			alike.offer(s, names[s].similarity*m.q.prior(m.g, s))
		}
	}
	l.take(idsOf(alike.best())...)
	for i := range l.candidates {
		if c := &l.candidates[i]; c.signals.NamedAs == 0 {
			c.signals.LikeName = cube(min(1, names[c.symbol].similarity))
		}
	}
	l.score()
	return l
}

// leastScore can be divided by.
const leastScore = 1e-6

// score can be called again after more were taken.
func (l *shortlist) score() {
	for i := range l.candidates {
		l.candidates[i].signals.Relative = l.candidates[i].signals.Text / l.best
	}
	l.support()
	for i := range l.candidates {
		c := &l.candidates[i]
		c.score = weighted(c.file, &weights.File) + weighted(&c.signals, &weights.Symbol)
	}
}

// roughOrder sorts the files by BM25, which needs no look into them. Tests are also sorted apart.
func (m *textMatch) roughOrder(scope Scope) (files, tests []scoredFile) {
	w := &weights.Words
	// Some have no symbol to show.
	all, ofTests := topK[graph.FileID]{n: 2 * filesLookedAt}, topK[graph.FileID]{n: testsLookedAt}
	if scope.Accepts != nil { // any of them may be the first with an accepted symbol
		all.n = len(m.files)
	}
	for _, file := range m.files {
		var score float32
		for c, cell := range m.cellsOf(file) {
			score += m.share[c] * (cell.text + w.RoughHeld*cell.held + w.RoughDeclared*cell.declared + w.RoughName*cell.name + w.RoughFolder*cell.folder)
		}
		if m.g.Tiers[file] == graph.Test {
			ofTests.offer(file, score)
		}
		if file >= scope.From && file < scope.To {
			all.offer(file, score*m.q.tierPrior(m.g.Tiers[file]))
		}
	}
	return all.best(), ofTests.best()
}

// bestSymbols yields the first of files that have something in scope, each with its best symbols.
func (m *textMatch) bestSymbols(files []scoredFile, scope Scope) iter.Seq2[scoredFile, []graph.SymbolID] {
	return func(yield func(scoredFile, []graph.SymbolID) bool) {
		for i, left := 0, filesLookedAt; i < len(files) && left > 0; i++ {
			if symbols := m.bestIn(files[i].id, scope); len(symbols) > 0 {
				if left--; !yield(files[i], symbols) {
					return
				}
			}
		}
	}
}

// bestIn returns the symbols of a file that match best, or its longest if only the file as a whole does.
func (m *textMatch) bestIn(file graph.FileID, scope Scope) []graph.SymbolID {
	g, fm := m.g, m.matchFile(file)
	best := topK[graph.SymbolID]{n: symbolsOfFile}
	for i, d := range fm.decls {
		if s := g.ID(file, d); fm.scores[i] > best.floor && scope.Holds(g, s) && m.q.admits(g, s) {
			best.offer(s, fm.scores[i]*m.q.kindPrior(g, s))
		}
	}
	if found := best.best(); len(found) > 0 {
		least := leastShareInFile * found[0].score
		return idsOf(slices.DeleteFunc(found, func(s scored) bool { return s.score < least }))
	}
	if len(m.q.tokens) == 1 { // a name, which that symbol does not have
		return nil
	}
	best.n = 1
	for d, decl := range g.Files[file].Facts.Decls {
		if s := g.ID(file, facts.DeclID(d)); decl.Parent == facts.Top && scope.Holds(g, s) && m.q.admits(g, s) {
			best.offer(s, float32(1+decl.End-decl.Start))
		}
	}
	return idsOf(best.best())
}

// take makes candidates of the symbols that are none yet.
func (l *shortlist) take(symbols ...graph.SymbolID) {
	for _, s := range symbols {
		if _, taken := l.place[s]; taken {
			continue
		}
		file := l.g.FileOf(s)
		if l.ofFile[file] == nil {
			l.ofFile[file] = l.fileSignals(file)
		}
		signals, inDoc := l.symbolSignals(s)
		f := l.ofFile[file]
		f.Symbols += signals.Text / 4
		f.Doc = max(f.Doc, inDoc*(signals.Class+signals.Type))
		if slices.Contains(l.q.identifiers, l.g.ShortName(s)) {
			f.Declares = max(f.Declares, min(signals.NamedAs, 1))
		}
		l.place[s], l.best = len(l.candidates), max(l.best, signals.Text)
		l.candidates = append(l.candidates, candidate{symbol: s, file: f, signals: signals})
	}
}
