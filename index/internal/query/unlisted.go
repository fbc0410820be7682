package query

import (
	"slices"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
)

// Reexports returns the lines that pass s on under another address.
func Reexports(g *graph.Graph, s graph.SymbolID) []graph.Import {
	var places []graph.Import
	for _, part := range g.Namesakes(s) {
		for _, e := range g.To(part) {
			if e.Role == facts.RoleReexport {
				places = append(places, graph.Import{File: g.FileOf(e.From), Line: e.Line})
			}
		}
	}
	if g.Decl(s).Parent != facts.Top || !g.IsListed(s) {
		return places
	}
	return append(places, g.Barrels(g.FileOf(s))...)
}

// A KeyConstant is a constant that spells a key, with the number of its uses that are no site of that key.
// Wrappers of unknown shape are among those.
type KeyConstant struct {
	Symbol    graph.SymbolID
	OtherUses int
}

// KeyConstants returns the constants of keys that have other uses outside tests.
func KeyConstants(g *graph.Graph, keys []*graph.Key) []KeyConstant {
	var constants []graph.SymbolID
	sites := map[fileLine]bool{}
	for _, key := range keys {
		for _, site := range key.Sites {
			sites[fileLine{g.FileOf(site.Symbol), site.Line}] = true
			if constant, ok := constantAt(g, site); ok && !slices.Contains(constants, constant) {
				constants = append(constants, constant)
			}
		}
	}
	var found []KeyConstant
	for _, constant := range constants {
		others := slices.DeleteFunc(UsingLines(g, AnyUse, constant), func(u Use) bool {
			return sites[fileLine{u.File, u.Line}] || g.Tier(u.From) == graph.Test
		})
		if len(others) > 0 {
			found = append(found, KeyConstant{constant, len(others)})
		}
	}
	return found
}

// constantAt returns the constant that a site uses in place of its key's string.
func constantAt(g *graph.Graph, site graph.KeySite) (graph.SymbolID, bool) {
	for _, e := range slices.Concat(g.From(site.Symbol), g.From(g.Parent(site.Symbol))) {
		f := g.Files[g.FileOf(e.To)].Facts
		t := f.Exprs[g.Decl(e.To).Type]
		if e.Line == site.Line && t.Op == facts.OpString && f.Str(facts.Str(t.A)) == site.Key.Name {
			return e.To, true
		}
	}
	return 0, false
}
