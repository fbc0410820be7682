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
		if g.Decl(s).Kind != facts.KindKey {
			// A program's main often only hands over to a framework, which then calls what its file has set up.
			reach[s] += importedFiles(g, g.FileOf(s))
		}
	}
	slices.SortStableFunc(entries, func(a, b graph.SymbolID) int { return reach[b] - reach[a] })
}

// importedFiles counts the files that loading a file loads, up to about maxReach.
func importedFiles(g *graph.Graph, file graph.FileID) int {
	seen := map[graph.FileID]bool{file: true}
	for queue := []graph.FileID{file}; len(queue) > 0 && len(seen) < maxReach; queue = queue[1:] {
		for _, next := range g.Imports(queue[0]) {
			if !seen[next.File] {
				seen[next.File] = true
				queue = append(queue, next.File)
			}
		}
	}
	return len(seen) - 1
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
	routes []route
}

type route struct {
	path         string
	registration graph.SymbolID
}

// Size returns the number of routes.
func (r RouteGroup) Size() int { return len(r.routes) }

// First returns the route that stands for the group: the one with the shortest path.
func (r RouteGroup) First() graph.SymbolID {
	return slices.MinFunc(r.routes, func(a, b route) int { return len(a.path) - len(b.path) }).registration
}

// GroupRoutes divides routes by the starts of their paths until no group holds over half of them, the largest first.
func GroupRoutes(g *graph.Graph, routes []graph.SymbolID) []RouteGroup {
	var all RouteGroup
	for _, s := range routes {
		all.routes = append(all.routes, route{g.Registration(s).Key.Name, s})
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

func largerGroupFirst(a, b RouteGroup) int {
	return cmp.Or(cmp.Compare(b.Size(), a.Size()), strings.Compare(a.Prefix, b.Prefix))
}

// divided groups the paths by one more segment. A parameter is none, since it names nothing.
func (r RouteGroup) divided() (parts []RouteGroup) {
	places := map[string]int{}
	for _, one := range r.routes {
		path := one.path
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
		parts[places[prefix]].routes = append(parts[places[prefix]].routes, one)
	}
	slices.SortStableFunc(parts, largerGroupFirst)
	return parts
}
