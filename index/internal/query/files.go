package query

import (
	"cmp"
	"slices"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
)

// A Neighbour is a file that imports, or is imported by, a nearer one.
type Neighbour struct {
	graph.Import
	Depth int
}

// Neighbours returns the files that import a file, or that it imports, level by level and the most central first.
func Neighbours(g *graph.Graph, file graph.FileID, direction graph.Direction, depth int, files Files) []Neighbour {
	step := g.Importers
	if direction == graph.Out {
		step = g.Imports
	}
	found, seen := []Neighbour{{Import: graph.Import{File: file}}}, map[graph.FileID]bool{file: true}
	for i := 0; i < len(found) && found[i].Depth < depth; i++ {
		for _, next := range step(found[i].File) {
			if !seen[next.File] {
				seen[next.File] = true
				found = append(found, Neighbour{next, found[i].Depth + 1})
			}
		}
	}
	found = slices.DeleteFunc(found[1:], func(n Neighbour) bool { return !files.keep(g, n.File) })
	slices.SortFunc(found, func(a, b Neighbour) int {
		return cmp.Or(cmp.Compare(a.Depth, b.Depth), cmp.Compare(g.Tiers[a.File], g.Tiers[b.File]),
			cmp.Compare(g.FileRank(b.File), g.FileRank(a.File)), cmp.Compare(a.File, b.File))
	})
	return found
}

// ImportChain returns the shortest chain of imports from one file to another, or nil.
func ImportChain(g *graph.Graph, from, to graph.FileID) []graph.Import {
	type step struct {
		before graph.FileID
		line   uint32
	}
	reached := map[graph.FileID]step{from: {}}
	for queue := []graph.FileID{from}; len(queue) > 0; queue = queue[1:] {
		for _, next := range g.Imports(queue[0]) {
			if _, seen := reached[next.File]; !seen {
				reached[next.File] = step{queue[0], next.Line}
				queue = append(queue, next.File)
			}
		}
	}
	if _, ok := reached[to]; !ok {
		return nil
	}
	var chain []graph.Import
	for at := to; at != from; at = reached[at].before {
		chain = append(chain, graph.Import{File: at, Line: reached[at].line})
	}
	slices.Reverse(chain)
	return chain
}

// Ends returns the symbols at which a call path may start or end. A file stands for all that it declares.
func Ends(g *graph.Graph, symbols []graph.SymbolID) []graph.SymbolID {
	if len(symbols) != 1 || g.IsSymbol(symbols[0]) {
		return symbols
	}
	var all []graph.SymbolID
	for s := symbols[0]; s < g.ID(g.FileOf(symbols[0])+1, facts.Top); s++ {
		if g.Primary(s) == s && g.Decl(s).Flags&facts.Local == 0 {
			all = append(all, s)
		}
	}
	return all
}
