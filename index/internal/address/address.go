// Package address turns what a caller typed into symbols, keys and files, and a symbol back into text that
// names it. It writes no answer: what it cannot find is a typed error, which callers inspect and add to.
package address

import (
	"slices"
	"strconv"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/indexer"
	"skel/index/internal/words"
	"skel/index/internal/workspace"
)

// A Resolver reads addresses within one snapshot.
type Resolver struct {
	g         *graph.Graph
	snapshot  *indexer.Snapshot
	workspace *workspace.Workspace
}

// NewResolver returns the Resolver of a snapshot of w.
func NewResolver(snapshot *indexer.Snapshot, w *workspace.Workspace) *Resolver {
	return &Resolver{g: snapshot.Graph, snapshot: snapshot, workspace: w}
}

// A Target is what a name means: one symbol, several to choose from, or string keys.
// A file stands in Symbols as its own symbol.
type Target struct {
	Given   string
	Symbols []graph.SymbolID // best first; each is the first of its namesakes
	Keys    []*graph.Key
	// Overload picks one declaration of the only symbol, when that was named by its line.
	Overload graph.Overload
	// PassedOver counts the symbols of the same name that lost to the one that was chosen.
	PassedOver int
}

// Registrations returns the declarations that register the target's keys.
func (t Target) Registrations() []graph.SymbolID {
	var symbols []graph.SymbolID
	for _, key := range t.Keys {
		for _, site := range key.Registrations() {
			symbols = append(symbols, site.Symbol)
		}
	}
	return symbols
}

// Starts returns the symbols from which a walk along edges begins.
func (t Target) Starts() []graph.SymbolID { return append(t.Registrations(), t.Symbols...) }

// IsFile reports whether the target is one file.
func (t Target) IsFile(g *graph.Graph) bool { return len(t.Symbols) == 1 && !g.IsSymbol(t.Symbols[0]) }

// Of returns the address that means s and nothing else, whatever other files come and go.
func Of(g *graph.Graph, s graph.SymbolID) string {
	switch {
	case !g.IsSymbol(s):
		return g.Path(s)
	case needsLine(g, s):
		return g.Path(s) + ":" + strconv.Itoa(int(g.Decl(s).Line))
	default:
		return g.Path(s) + "#" + g.Name(s)
	}
}

// needsLine reports whether "path#name" would not mean s.
func needsLine(g *graph.Graph, s graph.SymbolID) bool {
	if g.Decl(s).Flags&facts.Local != 0 && g.Name(s) == g.ShortName(s) && isImported(g, s) || sharesName(g, s) {
		return true
	}
	const localWithNamesakes = facts.Local | facts.Merged
	for at := s; g.IsSymbol(at); at = g.Parent(at) {
		d := g.Decl(at)
		if d.Kind == facts.KindKey || d.Kind == facts.KindTest || d.Flags&localWithNamesakes == localWithNamesakes || isBehindMethod(g, at) {
			return true
		}
	}
	return false
}

// isImported reports whether the file of s knows something else by its name, which "path#name" would mean.
func isImported(g *graph.Graph, s graph.SymbolID) bool {
	f, name := g.Files[g.FileOf(s)].Facts, g.ShortName(s)
	return slices.ContainsFunc(f.Aliases, func(alias facts.Alias) bool { return f.Str(alias.Name) == name })
}

// isBehindMethod reports whether s is a field whose name, on its own, means a method of the same type.
func isBehindMethod(g *graph.Graph, s graph.SymbolID) bool {
	d := g.Decl(s)
	if d.Kind != facts.KindField || d.Flags&facts.Merged == 0 {
		return false
	}
	f := g.Files[g.FileOf(s)].Facts
	for other := range f.Children(d.Parent, g.ShortName(s)) {
		if f.Decls[other].Meaning == facts.AsMethod {
			return true
		}
	}
	return false
}

// Short returns the cheapest address that means s in this snapshot, for a hint that is pasted at once.
func (r *Resolver) Short(s graph.SymbolID) string {
	g := r.g
	if !g.IsSymbol(s) {
		return g.ShortPath(g.FileOf(s))
	}
	candidates := []string{g.ShortName(s), g.Name(s), r.ByLine(s)}
	switch {
	case needsLine(g, s):
		candidates = candidates[2:]
	case !words.IsCompound(candidates[0]): // one common word would not tell the reader what it is
		candidates = candidates[1:]
	}
	for _, candidate := range candidates {
		t, err := r.Symbol(candidate, "")
		if err == nil && len(t.Symbols) == 1 && t.Symbols[0] == g.Primary(s) && t.PassedOver == 0 && t.Overload == graph.AnyOverload {
			return candidate
		}
	}
	return Of(g, s)
}

// ByLine returns the address of s by the shortest end of its path and its line.
func (r *Resolver) ByLine(s graph.SymbolID) string {
	return r.g.ShortPath(r.g.FileOf(s)) + ":" + strconv.Itoa(int(r.g.Decl(s).Line))
}

func (r *Resolver) all(symbols []graph.SymbolID) []string {
	list := make([]string, len(symbols))
	for i, s := range symbols {
		list[i] = Of(r.g, s)
	}
	return list
}
