package graph

import (
	"iter"
	"slices"
	"sort"
	"sync/atomic"

	"skel/index/internal/facts"
	"skel/index/internal/parallel"
)

// Edges are not kept in one table, which every edit would have to build again. They are laid out for one file at a
// time, when a query first asks, from the Refs of the files' Links and from the few edges that are joined globally.

// An edgeTable holds the edges that start, or end, in one file: those of declaration d are edges[start[d]:start[d+1]].
type edgeTable struct {
	edges []Edge
	start []uint32
}

// fileTables are filled on demand. Two queries may both build one; they build the same.
type fileTables struct {
	out, in  atomic.Pointer[edgeTable]
	children atomic.Pointer[children]
	open     atomic.Pointer[[]openUse]
}

// From returns the edges that start at s.
func (g *Graph) From(s SymbolID) []Edge {
	file := g.fileOf[s]
	t := g.perFile[file].out.Load()
	if t == nil {
		t = g.tableOf(file, g.appendEdgesFrom(nil, file), In)
		g.perFile[file].out.Store(t)
	}
	if g.following != nil {
		return g.followFrom(s, t.of(s-g.first[file]))
	}
	return t.of(s - g.first[file])
}

// To returns the edges that end at s.
func (g *Graph) To(s SymbolID) []Edge {
	file := g.fileOf[s]
	t := g.perFile[file].in.Load()
	if t == nil {
		t = g.tableOf(file, g.edgesTo(file), Out)
		g.perFile[file].in.Store(t)
	}
	if g.following != nil && g.following.inwards {
		return g.followTo(s, t.of(s-g.first[file]))
	}
	return t.of(s - g.first[file])
}

func (t *edgeTable) of(d SymbolID) []Edge { return t.edges[t.start[d]:t.start[d+1]:t.start[d+1]] }

// Edges yields every edge, and keeps none.
func (g *Graph) Edges() iter.Seq[Edge] {
	return func(yield func(Edge) bool) {
		for file := range FileID(len(g.Files)) {
			for _, e := range g.appendEdgesFrom(nil, file) {
				if !yield(e) {
					return
				}
			}
		}
	}
}

func (g *Graph) edgeOf(file FileID, r *Ref) Edge {
	e := Edge{From: g.ID(file, r.From), To: g.At(r.To), Line: r.Line, Role: r.Role, Link: r.Link, Overload: r.Overload}
	if r.Heir.Decl != facts.Top {
		e.Heir = g.At(r.Heir)
	}
	if r.Role == facts.RoleHandler {
		e.Role, e.Link = facts.RoleCall, Keyed
	}
	return e
}

func (g *Graph) appendEdgesFrom(edges []Edge, file FileID) []Edge {
	refs, joined := g.Files[file].Links.Refs, g.joined().from.of(SymbolID(file))
	edges = slices.Grow(edges, len(refs)+len(joined))
	for i := range refs {
		edges = append(edges, g.edgeOf(file, &refs[i]))
	}
	return append(edges, joined...)
}

func (g *Graph) edgesTo(file FileID) []Edge {
	var edges []Edge
	for _, reader := range g.readers().of(file) {
		links := g.Files[reader].Links
		from := sort.Search(len(links.ByTarget), func(i int) bool { return links.Refs[links.ByTarget[i]].To.File >= file })
		for _, i := range links.ByTarget[from:] {
			if links.Refs[i].To.File != file {
				break
			}
			edges = append(edges, g.edgeOf(reader, &links.Refs[i]))
		}
	}
	return append(edges, g.joined().to.of(SymbolID(file))...)
}

// tableOf groups the edges of a file by their end that lies in it, which is the far one in direction.
func (g *Graph) tableOf(file FileID, edges []Edge, direction Direction) *edgeTable {
	first := g.first[file]
	return grouped(edges, int(g.first[file+1]-first), func(e *Edge) SymbolID { return direction.Far(*e) - first })
}

// grouped is a counting sort, which keeps the order within each of n groups.
func grouped(edges []Edge, n int, groupOf func(*Edge) SymbolID) *edgeTable {
	start := make([]uint32, n+2)
	for i := range edges {
		start[groupOf(&edges[i])+2]++
	}
	for i := 1; i < len(start); i++ {
		start[i] += start[i-1]
	}
	sorted := make([]Edge, len(edges))
	for i := range edges {
		next := &start[groupOf(&edges[i])+1]
		sorted[*next] = edges[i]
		*next++
	}
	return &edgeTable{sorted, start[:n+1]}
}

// readers lists, for each file, itself and the files that were linked by reading it. Only those can refer to it.
type readers struct {
	files []FileID
	start []uint32
}

func (r *readers) of(file FileID) []FileID { return r.files[r.start[file]:r.start[file+1]] }

func (g *Graph) listReaders() *readers {
	r := &readers{start: make([]uint32, len(g.Files)+2)}
	for file := range g.Files {
		r.start[file+2]++
		for _, read := range g.Files[file].Links.Reads {
			r.start[read+2]++
		}
	}
	for i := 1; i < len(r.start); i++ {
		r.start[i] += r.start[i-1]
	}
	r.files = make([]FileID, r.start[len(r.start)-1])
	add := func(read, reader FileID) {
		r.files[r.start[read+1]] = reader
		r.start[read+1]++
	}
	for file := range FileID(len(g.Files)) {
		add(file, file)
		for _, read := range g.Files[file].Links.Reads {
			add(read, file)
		}
	}
	return r
}

// joinedEdges are those that no file's Links hold, grouped by the file of each end.
type joinedEdges struct{ from, to *edgeTable }

func (g *Graph) join() joinedEdges {
	var parts [2][]Edge
	parallel.For(len(parts), func(i int) {
		if i == 0 {
			parts[i] = g.keys.get().edges
		} else {
			parts[i] = slices.Concat(g.stubEdges(), g.guesses(), g.implied())
		}
	})
	all := slices.Concat(parts[:]...)
	return joinedEdges{
		from: grouped(all, len(g.Files), func(e *Edge) SymbolID { return SymbolID(g.fileOf[e.From]) }),
		to:   grouped(all, len(g.Files), func(e *Edge) SymbolID { return SymbolID(g.fileOf[e.To]) }),
	}
}

// implied returns the relations that follow from the types' methods, each on the line where its start now stands.
func (g *Graph) implied() []Edge {
	edges := slices.Clone(g.structural.get())
	for i := range edges {
		edges[i].Line = g.Decl(edges[i].From).Line
	}
	return edges
}

// writtenRelations returns the edges from types to their supertypes, and from members to what they override or belong to.
func (g *Graph) writtenRelations() (edges []Edge) {
	for file := range FileID(len(g.Files)) {
		// They are linked after the uses.
		refs := g.Files[file].Links.Refs
		from := len(refs)
		for from > 0 && refs[from-1].Role >= facts.RoleInherits {
			from--
		}
		for i := from; i < len(refs); i++ {
			edges = append(edges, g.edgeOf(file, &refs[i]))
		}
	}
	return edges
}
