package query

import (
	"cmp"
	"slices"
	"strings"

	"skel/index/internal/address"
	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/search"
)

// KindFilter returns a test for a kind of symbol or of key. Without a kind it is nil: any will do.
func KindFilter(g *graph.Graph, kind string) func(graph.SymbolID) bool {
	if kind == "" {
		return nil
	}
	if kind == facts.KindTest.String() {
		return g.IsTest
	}
	if keyKind, ok := KeyKindNamed(kind); ok {
		return func(s graph.SymbolID) bool {
			return g.Decl(s).Kind == facts.KindKey && g.Registration(s).Key.Kind == keyKind
		}
	}
	return func(s graph.SymbolID) bool {
		return slices.ContainsFunc(g.Namesakes(s), func(part graph.SymbolID) bool { return g.Decl(part).Kind.String() == kind })
	}
}

// KeyKindNamed returns the kind of key that a search's kind means. "method" means the kind of symbol.
func KeyKindNamed(kind string) (facts.KeyKind, bool) {
	keyKind, ok := facts.ParseKeyKind(kind)
	return keyKind, ok && kind != facts.KindMethod.String()
}

// ByRank returns the symbols in scope, the most central first. Nothing uses a test's title, so those have no rank.
func ByRank(g *graph.Graph, scope search.Scope) []graph.SymbolID {
	// Judging them in the order of their files is several times faster than in that of their ranks.
	held := make([]bool, g.Symbols())
	for s := g.ID(scope.From, facts.Top); s < g.ID(scope.To, facts.Top); s++ {
		d := g.Decl(s)
		held[s] = d.Kind != facts.KindTest && scope.Holds(g, s) && (d.Flags&facts.Merged == 0 || g.Primary(s) == s)
	}
	return slices.DeleteFunc(slices.Clone(g.ByRank()), func(s graph.SymbolID) bool { return !held[s] })
}

// FilesByRank returns the source files in scope, the most central first.
func FilesByRank(g *graph.Graph, scope search.Scope) []graph.FileID {
	var files []graph.FileID
	for file := scope.From; file < scope.To; file++ {
		if g.Files[file].IsSource() {
			files = append(files, file)
		}
	}
	slices.SortStableFunc(files, func(a, b graph.FileID) int { return cmp.Compare(g.FileRank(b), g.FileRank(a)) })
	return files
}

// Contents returns what a scope holds in the order of the source, tests last. Unless nested is set, it leaves out
// what is declared within something that it lists. The parts of outlines are listed only where there is no code.
func Contents(g *graph.Graph, scope search.Scope, nested bool) []graph.SymbolID {
	if code := contents(g, scope, nested); len(code) > 0 {
		return code
	}
	scope.Outlines = true
	return contents(g, scope, nested)
}

// Registrations is Contents for a scope of keys. Those that schemas declare count beside those of the code.
func Registrations(g *graph.Graph, scope search.Scope) []graph.SymbolID {
	keys := contents(g, scope, true)
	scope.Outlines = true
	for _, s := range contents(g, scope, true) {
		if g.InOutline(s) {
			keys = append(keys, s)
		}
	}
	slices.SortStableFunc(keys, func(a, b graph.SymbolID) int { return cmp.Compare(g.Tier(a), g.Tier(b)) })
	return keys
}

func contents(g *graph.Graph, scope search.Scope, nested bool) []graph.SymbolID {
	var byTier [graph.Test + 1][]graph.SymbolID
	for s := g.ID(scope.From, facts.Top); s < g.ID(scope.To, facts.Top); s++ {
		if scope.Holds(g, s) && g.Primary(s) == s && (nested || !scope.Holds(g, g.Parent(s))) {
			byTier[g.Tier(s)] = append(byTier[g.Tier(s)], s)
		}
	}
	return slices.Concat(byTier[:]...)
}

// Outline returns the declarations of a scope that tell what it does, the most central first and tests last.
func Outline(g *graph.Graph, scope search.Scope) []graph.SymbolID {
	symbols := ByRank(g, scope.Where(func(s graph.SymbolID) bool {
		d := g.Decl(s)
		return d.Kind != facts.KindField && d.Kind != facts.KindConstructor && d.Flags&facts.Local == 0 && !g.IsTest(s)
	}))
	slices.SortStableFunc(symbols, func(a, b graph.SymbolID) int { return cmp.Compare(g.Tier(a), g.Tier(b)) })
	return symbols
}

// UpperParts is Outline for a scope without code: the parts of its outlines, level by level, without inner fields.
func UpperParts(g *graph.Graph, scope search.Scope) []graph.SymbolID {
	scope.Outlines = true
	depth := func(s graph.SymbolID) (levels int) {
		for ; g.IsSymbol(s); s = g.Parent(s) {
			levels++
		}
		return levels
	}
	parts := slices.DeleteFunc(contents(g, scope, true), func(s graph.SymbolID) bool { return g.Decl(s).Kind == facts.KindField && depth(s) > 1 })
	slices.SortStableFunc(parts, func(a, b graph.SymbolID) int { return cmp.Compare(depth(a), depth(b)) })
	return parts
}

// IsExported reports whether s is part of what its folder offers to other code.
func IsExported(g *graph.Graph, s graph.SymbolID) bool {
	return g.Decl(s).Flags&facts.Protected == 0 && g.IsPublic(s)
}

// Skeleton returns what a file's skeleton shows, as offsets from the file's own symbol.
func Skeleton(g *graph.Graph, file graph.FileID) []graph.SymbolID {
	top := g.ID(file, facts.Top)
	var offsets []graph.SymbolID
	var visit func(owner graph.SymbolID)
	visit = func(owner graph.SymbolID) {
		for _, s := range g.Children(owner) {
			if g.Decl(s).Flags&facts.Implied == 0 && !g.IsDormant(s) {
				offsets = append(offsets, s-top)
			}
			visit(s)
		}
	}
	visit(top)
	return offsets
}

// RoutesFirst makes the routes that answer a request its exact matches. A search knows them only as they are written.
func RoutesFirst(g *graph.Graph, request string, scope search.Scope, hits []search.Hit) []search.Hit {
	if _, path := address.CutVerbs(request); !strings.HasPrefix(path, "/") {
		return hits
	}
	var first []search.Hit
	for _, s := range search.Ranked(g, address.Target{Keys: address.KeysNamed(g, request)}.Registrations()) {
		if !scope.Holds(g, s) {
			continue
		}
		route := search.Hit{Symbol: s}
		if i := slices.IndexFunc(hits, func(h search.Hit) bool { return h.Symbol == s }); i >= 0 {
			route = hits[i]
			hits = slices.Delete(hits, i, i+1)
		}
		route.Match = search.Exact
		first = append(first, route)
	}
	return append(first, hits...)
}
