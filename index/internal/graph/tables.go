package graph

import (
	"slices"
	"sync"
	"sync/atomic"

	"skel/index/internal/facts"
)

// Tables are what takes long to work out from all files. They are stored with the files, and carried from one graph
// to the next where a change leaves them as they are. A nil table is built when it is first needed.
type Tables struct {
	Rank       []float32 // by symbol, not yet scaled; 0 for a symbol that is new and has no edges
	Structural []Edge    // without lines
	words      *wordFilter
}

// A lazy is a table that is built at most once, unless it was given.
type lazy[T any] struct {
	build func() T
	turn  sync.Mutex
	value atomic.Pointer[T]
}

func (l *lazy[T]) get() T {
	if built := l.value.Load(); built != nil {
		return *built
	}
	l.turn.Lock()
	defer l.turn.Unlock()
	if l.value.Load() == nil {
		l.value.Store(new(l.build()))
	}
	return *l.value.Load()
}

// known returns the table if it is there, and else nothing.
func (l *lazy[T]) known() (table T) {
	if built := l.value.Load(); built != nil {
		return *built
	}
	return table
}

// Tables builds those that are stored.
func (g *Graph) Tables() Tables {
	return Tables{Rank: g.rank.get().raw, Structural: g.structural.get()}
}

// Carried describes the change from a graph to the next.
type Carried struct {
	Files    []File           // of the next
	NewFile  []FileID         // by old file
	NewDecls [][]facts.DeclID // by old file; nil where declarations keep their IDs
	Edited   []FileID         // new IDs
	// SameFiles says that no file came or went. SameTypes says that no symbol went, and that all types, methods and
	// written relations are the same. SameEdges says the same of all Refs and key sites, but for their lines.
	SameFiles, SameTypes, SameEdges bool
}

// Carry returns those of the tables that g has built which still hold after a change.
func (g *Graph) Carry(c Carried) (kept Tables) {
	if filter := g.words.known(); filter != nil && c.SameFiles {
		kept.words = filter.with(c.Edited)
	}
	if !c.SameTypes {
		return kept
	}
	first := firstSymbols(c.Files)
	move := func(s SymbolID) SymbolID {
		file := g.fileOf[s]
		d := facts.DeclID(s - g.first[file])
		if decls := c.NewDecls[file]; decls != nil {
			d = decls[d]
		}
		return first[c.NewFile[file]] + SymbolID(d)
	}
	isMoved := !slices.Equal(first, g.first)
	kept.Structural = g.structural.known()
	if isMoved {
		kept.Structural = slices.Clone(kept.Structural)
		for i, e := range kept.Structural {
			kept.Structural[i].From, kept.Structural[i].To = move(e.From), move(e.To)
		}
	}
	// A new declaration may implement one of a stub, or be the stub of an old one.
	hasStub := func(file FileID) bool { return len(g.stubPairs(file)) > 0 }
	if !c.SameEdges || isMoved && slices.ContainsFunc(c.Edited, hasStub) {
		return kept
	}
	kept.Rank = g.rank.known().raw
	if old := kept.Rank; isMoved && old != nil {
		kept.Rank = make([]float32, first[len(first)-1])
		for s, rank := range old {
			if rank != 0 { // the parts of outlines have none, and may have gone
				kept.Rank[move(SymbolID(s))] = rank
			}
		}
	}
	return kept
}
