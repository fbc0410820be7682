package query

import (
	"cmp"
	"slices"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/search"
)

// Entries are the places where the outside world starts the code of a scope, tests aside.
type Entries struct {
	Programs []graph.SymbolID
	// These hold registrations.
	Routes, Commands, Tasks []graph.SymbolID
}

// EntryPoints returns the entries of a scope. Of all but the routes, those that set most code going come first.
func EntryPoints(g *graph.Graph, scope search.Scope) Entries {
	var e Entries
	byKind := map[facts.KeyKind]*[]graph.SymbolID{facts.KeyRoute: &e.Routes, facts.KeyCommand: &e.Commands, facts.KeyTask: &e.Tasks}
	for s := g.ID(scope.From, facts.Top); s < g.ID(scope.To, facts.Top); s++ {
		switch {
		case g.Tier(s) == graph.Test:
		case g.Decl(s).Kind == facts.KindKey && g.IsSymbol(s):
			if list := byKind[g.Registration(s).Key.Kind]; list != nil {
				*list = append(*list, s)
			}
		case g.Tier(s) == graph.Main && StartsProgram(g, s):
			e.Programs = append(e.Programs, s)
		}
	}
	for _, list := range [...][]graph.SymbolID{e.Programs, e.Commands, e.Tasks} {
		sortByReach(g, list)
	}
	return e
}

// These bound the walks that weigh entry points.
const (
	maxEntriesWeighed = 100
	maxReach          = 400
)

func sortByReach(g *graph.Graph, entries []graph.SymbolID) {
	reach, w := map[graph.SymbolID]int{}, newWalker(g, graph.Out)
	for _, s := range entries[:min(len(entries), maxEntriesWeighed)] {
		reach[s] = len(w.walk([]graph.SymbolID{s}, maxReach))
	}
	slices.SortStableFunc(entries, func(a, b graph.SymbolID) int { return reach[b] - reach[a] })
}

// StartsProgram reports whether s is where a program starts, such as main.
func StartsProgram(g *graph.Graph, s graph.SymbolID) bool {
	d, f := g.Decl(s), &g.Files[g.FileOf(s)]
	if !f.IsSource() || !d.Kind.Callable() && d.Kind != facts.KindClass || d.Kind == facts.KindTest || d.Receiver != 0 {
		return false
	}
	if d.Parent != facts.Top && d.Flags&facts.IsStatic == 0 && g.Decl(g.Parent(s)).Flags&facts.Singleton == 0 {
		return false
	}
	return g.ShortName(s) == "main" && d.Kind != facts.KindClass || f.Language.Starts != nil && f.Language.Starts(f.Path, g.ShortName(s))
}

// A RouteGroup is the routes whose paths start alike.
type RouteGroup struct {
	Prefix string
	paths  []string
}

// Size returns the number of routes.
func (r RouteGroup) Size() int { return len(r.paths) }

// GroupRoutes divides routes by the starts of their paths until no group holds over half of them, the largest first.
func GroupRoutes(g *graph.Graph, routes []graph.SymbolID) []RouteGroup {
	var all RouteGroup
	for _, s := range routes {
		all.paths = append(all.paths, g.Registration(s).Key.Name)
	}
	groups := all.divided()
	for len(groups) > 0 && 2*groups[0].Size() > len(routes) {
		parts := groups[0].divided()
		if parts[0].Prefix == groups[0].Prefix {
			break
		}
		groups = append(parts, groups[1:]...)
		slices.SortStableFunc(groups, largerGroupFirst)
	}
	return groups
}

func largerGroupFirst(a, b RouteGroup) int { return cmp.Compare(b.Size(), a.Size()) }

// divided groups the paths by one more segment. A parameter is none, since it names nothing.
func (r RouteGroup) divided() (parts []RouteGroup) {
	places := map[string]int{}
	for _, path := range r.paths {
		prefix, from := path, min(len(r.Prefix)+1, len(path))
		if end := strings.IndexAny(path[from:], "/."); end >= 0 {
			prefix = path[:from+end]
		}
		if r.Prefix != "" && strings.ContainsAny(prefix[len(r.Prefix):], ":{<[*") {
			prefix = r.Prefix
		}
		if _, known := places[prefix]; !known {
			places[prefix], parts = len(parts), append(parts, RouteGroup{Prefix: prefix})
		}
		parts[places[prefix]].paths = append(parts[places[prefix]].paths, path)
	}
	slices.SortStableFunc(parts, largerGroupFirst)
	return parts
}
