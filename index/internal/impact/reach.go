package impact

import (
	"cmp"
	"slices"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/query"
)

// A Caller is a declaration outside tests that uses a seed, or another Caller.
type Caller struct {
	graph.Edge // From is the caller
	Depth      int
}

// maxReached bounds a walk from a change that everything depends on.
const maxReached = 20000

// callers walks back from seeds, nearest first. It also returns the entry points among them all.
func callers(g *graph.Graph, seeds []graph.SymbolID) (all []Caller, entries []graph.SymbolID) {
	seen := map[graph.SymbolID]bool{}
	var frontier []graph.SymbolID
	for _, s := range seeds {
		if s = g.Primary(s); !seen[s] && g.Tier(s) != graph.Test {
			seen[s], frontier = true, append(frontier, s)
		}
	}
	for depth := 1; len(frontier) > 0 && len(all) < maxReached; depth++ {
		var level []Caller
		for _, s := range frontier {
			if isEntry(g, s) {
				entries = append(entries, s)
			}
			level = append(level, usersOf(g, s, depth, seen)...)
		}
		slices.SortStableFunc(level, func(a, b Caller) int {
			return cmp.Or(cmp.Compare(g.Tier(a.From), g.Tier(b.From)), cmp.Compare(g.FileOf(a.From), g.FileOf(b.From)), cmp.Compare(a.Line, b.Line))
		})
		frontier = frontier[:0]
		for _, c := range level {
			if c.Link != graph.Guess && g.IsSymbol(c.From) && (c.Role != facts.RoleType || g.Decl(c.From).Kind.Callable()) {
				frontier = append(frontier, c.From)
			}
		}
		all = append(all, level...)
	}
	return all, entries
}

// usersOf returns the callers of s that are not yet seen. Naming a type, or a guess, counts only next to the change.
func usersOf(g *graph.Graph, s graph.SymbolID, depth int, seen map[graph.SymbolID]bool) (users []Caller) {
	for _, e := range g.UsesOf(s) {
		e.From = g.Primary(runner(g, e.From))
		isFaint := e.Role == facts.RoleType || e.Link == graph.Guess
		if seen[e.From] || g.Tier(e.From) == graph.Test || registers(g, e) || isFaint && depth > 1 {
			continue
		}
		seen[e.From] = e.Link != graph.Guess
		if e.Link != graph.Guess || !slices.ContainsFunc(users, func(c Caller) bool { return c.From == e.From }) {
			users = append(users, Caller{e, depth})
		}
	}
	return users
}

// runner returns the function on whose behalf a nested one runs.
func runner(g *graph.Graph, s graph.SymbolID) graph.SymbolID {
	for d := g.Decl(s); d.Flags&facts.Local != 0 && d.Kind != facts.KindKey && d.Kind != facts.KindTest && g.IsSymbol(g.Parent(s)); d = g.Decl(s) {
		s = g.Parent(s)
	}
	return s
}

// registers reports whether e only leads from a function to a handler that it sets up, and does not run.
func registers(g *graph.Graph, e graph.Edge) bool {
	return e.Link == graph.Keyed && e.Role == facts.RoleRead && g.Decl(e.To).Kind == facts.KindKey
}

func isEntry(g *graph.Graph, s graph.SymbolID) bool {
	if g.Decl(s).Kind != facts.KindKey {
		return query.StartsProgram(g, s)
	}
	kind := g.Registration(s).Key.Kind
	return g.IsSymbol(s) && (kind == facts.KeyRoute || kind == facts.KeyTask || kind == facts.KeyCommand || kind == facts.KeyMethod)
}
