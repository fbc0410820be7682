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
	ByName                 // in a language whose types are not inferred
	Guess                  // by name, where types would tell but are unknown
)

func (l Link) String() string {
	return [...]string{"direct", "interface", "overload", "key", "name", "guess"}[l]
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

// A Graph never changes once built, so queries share it without a lock. Building one costs little: its tables are
// filled when they are first needed, and no answer depends on when that is.
type Graph struct {
	*whole
	following *following // nil unless it is a view; see Through
}

// whole is what a graph shares with its views.
type whole struct {
	Files []File // sorted by Path
	Tiers []Tier // parallel to Files

	first          []SymbolID // of each file, and one more for the end
	fileOf         []FileID
	code, outlines Size

	perFile     []fileTables
	recent      recentWords
	sortedLists sync.Map // ListKey to the list in order

	rank       lazy[ranks]
	structural lazy[[]Edge]
	keys       lazy[*keyTable]
	words      lazy[*wordFilter]

	relations  func() []Edge
	joined     func() joinedEdges
	readers    func() *readers
	fileLinks  func() *fileLinks
	byRank     func() []SymbolID
	names      func() []facts.NameKey
	lowered    func() []string
	byBaseName func() map[string][]FileID

	memberNames    func() map[uint32]bool
	outsideImports func() map[string]int
}

// Build joins files, which must be sorted by path and linked. It takes the tables that are known.
func Build(files []File, known Tables) *Graph {
	g := &Graph{whole: &whole{Files: files, Tiers: make([]Tier, len(files)), first: firstSymbols(files), perFile: make([]fileTables, len(files))}}
	g.fileOf = make([]FileID, g.first[len(files)])
	for i := range files {
		g.Tiers[i] = files[i].Tier
		if files[i].IsSource() {
			g.code.Files++
		}
		if files[i].IsOutline() {
			g.outlines.Files++
			g.outlines.Symbols += len(files[i].Facts.Decls) - 1
		}
		for s := g.first[i]; s < g.first[i+1]; s++ {
			g.fileOf[s] = FileID(i)
		}
	}
	g.code.Symbols = g.Symbols() - g.outlines.Symbols
	g.rank.build = func() ranks { return scaled(g.rankSymbols()) }
	g.structural.build = func() []Edge { return append([]Edge{}, g.structuralEdges(g.relations())...) }
	g.keys.build, g.words.build = g.joinKeys, g.buildWordFilter
	if known.Rank != nil {
		g.rank.value.Store(new(scaled(g.withNewSymbols(known.Rank))))
	}
	if known.Structural != nil {
		g.structural.value.Store(&known.Structural)
	}
	if known.words != nil {
		g.words.value.Store(&known.words)
	}
	g.relations = sync.OnceValue(g.writtenRelations)
	g.joined, g.readers = sync.OnceValue(g.join), sync.OnceValue(g.listReaders)
	g.fileLinks, g.byRank = sync.OnceValue(g.linkFiles), sync.OnceValue(g.sortByRank)
	g.names = sync.OnceValue(g.gatherNames)
	g.lowered, g.byBaseName = sync.OnceValue(g.lowerPaths), sync.OnceValue(g.groupByBaseName)
	g.memberNames, g.outsideImports = sync.OnceValue(g.gatherMemberNames), sync.OnceValue(g.countOutsideImports)
	return g
}

func firstSymbols(files []File) []SymbolID {
	first := make([]SymbolID, len(files)+1)
	for i := range files {
		first[i+1] = first[i] + SymbolID(len(files[i].Facts.Decls))
	}
	return first
}

// Symbols returns the number of SymbolIDs.
func (g *Graph) Symbols() int { return len(g.fileOf) }

// A Size counts a part of the graph.
type Size struct{ Files, Symbols int }

// Code counts the source files, and the symbols that share the rank: all but those declared in outlines.
func (g *Graph) Code() Size { return g.code }

// Outlines counts the outlines and what they declare.
func (g *Graph) Outlines() Size { return g.outlines }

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
