// Package graph is the immutable snapshot of an index: files, symbols, edges, keys and ranks.
// It never reads a file and knows no language. Equal input gives an equal Graph.
package graph

import (
	"sort"
	"sync"

	"skel/index/internal/facts"
)

// SymbolID numbers the declarations of all files in order. Each file's first stands for the file itself.
type SymbolID uint32

// Link says how an edge is known.
type Link uint8

// The ways in which an edge is known, most certain first.
const (
	Direct     Link = iota // where the compiler's go-to-definition leads
	Interface              // through a member that the target implements or overrides
	Overloaded             // the arguments leave several overloads, of which the target is one
	Keyed                  // joined by a string
	Guess                  // by name alone
)

func (l Link) String() string {
	return [...]string{"direct", "interface", "overload", "key", "guess"}[l]
}

// An Edge is a use, or a relation between two declarations, on a line of the file of From.
type Edge struct {
	From, To SymbolID
	// Heir, unless 0, is the receiver's type where that only inherits To.
	Heir     SymbolID
	Line     uint32
	Role     facts.Role
	Link     Link
	Overload Overload // of To
}

// A Graph never changes once built, so queries share it without a lock.
type Graph struct {
	Files []File // sorted by Path
	Tiers []Tier // parallel to Files

	first  []SymbolID // of each file, and one more for the end
	fileOf []FileID

	// The edges from s are out[outStart[s]:outStart[s+1]]; in and inStart are alike for the edges to s.
	out, in           []Edge
	outStart, inStart []uint32

	// Keys is sorted by name, then kind.
	Keys      []Key
	routes    routeTable
	mountedAs map[string][]string // the whole paths of a route, by the name that its router gives it
	keyOfDecl map[SymbolID]*KeySite

	rank    []float32
	sources int

	recent recentWords // like the tables below, filled on demand; no answer depends on it

	fileLinks  func() *fileLinks
	byRank     func() []SymbolID
	children   func() *children
	columns    func() *columns
	unresolved func() []unresolvedUse
	lowered    func() []string
	sieve      func() *sieve
	byBaseName func() map[string][]FileID
}

// Build joins files, which must be sorted by path and linked.
func Build(files []File) *Graph {
	g := &Graph{Files: files, Tiers: make([]Tier, len(files)), first: make([]SymbolID, len(files)+1)}
	for i := range files {
		g.first[i+1] = g.first[i] + SymbolID(len(files[i].Facts.Decls))
		g.Tiers[i] = TierOf(&files[i])
		if files[i].Language != "" {
			g.sources++
		}
	}
	g.fileOf = make([]FileID, g.first[len(files)])
	for i := range files {
		for s := g.first[i]; s < g.first[i+1]; s++ {
			g.fileOf[s] = FileID(i)
		}
	}
	var guesses []Edge
	var side sync.WaitGroup
	side.Go(func() { guesses = append(g.stubEdges(), g.guesses()...) })
	refs := g.references()
	keys := g.joinKeys(refs)
	side.Wait()
	all := [][]Edge{refs, keys, guesses, g.structuralEdges(refs)}
	side.Go(func() { g.out, g.outStart = g.grouped(all, func(e *Edge) SymbolID { return e.From }) })
	g.in, g.inStart = g.grouped(all, func(e *Edge) SymbolID { return e.To })
	side.Wait()
	g.rank = g.rankSymbols()
	g.fileLinks, g.children = sync.OnceValue(g.linkFiles), sync.OnceValue(g.listChildren)
	g.columns, g.unresolved = sync.OnceValue(g.gatherColumns), sync.OnceValue(g.listUnresolved)
	g.lowered, g.byBaseName = sync.OnceValue(g.lowerPaths), sync.OnceValue(g.groupByBaseName)
	g.byRank, g.sieve = sync.OnceValue(g.sortByRank), sync.OnceValue(g.buildSieve)
	return g
}

func (g *Graph) references() []Edge {
	count := 0
	for i := range g.Files {
		count += len(g.Files[i].Links.Refs)
	}
	edges := make([]Edge, 0, count)
	for i := range g.Files {
		for _, r := range g.Files[i].Links.Refs {
			e := Edge{From: g.ID(FileID(i), r.From), To: g.At(r.To), Line: r.Line, Role: r.Role, Link: r.Link, Overload: r.Overload}
			if r.Heir.Decl != facts.Top {
				e.Heir = g.At(r.Heir)
			}
			if r.Role == facts.RoleHandler {
				e.Role, e.Link = facts.RoleCall, Keyed
			}
			edges = append(edges, e)
		}
	}
	return edges
}

// grouped is a counting sort of the edges by one end.
func (g *Graph) grouped(all [][]Edge, end func(*Edge) SymbolID) ([]Edge, []uint32) {
	start := make([]uint32, g.Symbols()+2)
	for _, edges := range all {
		for i := range edges {
			start[end(&edges[i])+2]++
		}
	}
	for s := 1; s < len(start); s++ {
		start[s] += start[s-1]
	}
	sorted := make([]Edge, start[len(start)-1])
	for _, edges := range all {
		for i := range edges {
			next := &start[end(&edges[i])+1]
			sorted[*next] = edges[i]
			*next++
		}
	}
	return sorted, start[:len(start)-1]
}

// Symbols returns the number of SymbolIDs.
func (g *Graph) Symbols() int { return len(g.fileOf) }

// Sources returns the number of source files.
func (g *Graph) Sources() int { return g.sources }

// Edges returns every edge.
func (g *Graph) Edges() []Edge { return g.out }

// From returns the edges that start at s.
func (g *Graph) From(s SymbolID) []Edge { return g.out[g.outStart[s]:g.outStart[s+1]] }

// To returns the edges that end at s.
func (g *Graph) To(s SymbolID) []Edge { return g.in[g.inStart[s]:g.inStart[s+1]] }

// ID returns the symbol of a file's declaration.
func (g *Graph) ID(file FileID, d facts.DeclID) SymbolID { return g.first[file] + SymbolID(d) }

// At returns the symbol at a place.
func (g *Graph) At(p Place) SymbolID { return g.ID(p.File, p.Decl) }

// FileOf returns the file that declares s.
func (g *Graph) FileOf(s SymbolID) FileID { return g.fileOf[s] }

// Find returns the file with exactly this path.
func (g *Graph) Find(path string) (FileID, bool) {
	i := sort.Search(len(g.Files), func(i int) bool { return g.Files[i].Path >= path })
	return FileID(i), i < len(g.Files) && g.Files[i].Path == path
}

// Folder returns the range of the files below a folder; "" is the root.
func (g *Graph) Folder(folder string) (from, to FileID) {
	if folder == "" {
		return 0, FileID(len(g.Files))
	}
	from, _ = g.Find(folder + "/")
	to, _ = g.Find(folder + "0") // the byte after "/"
	return from, to
}
