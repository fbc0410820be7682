package query

import (
	"cmp"
	"slices"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/search"
)

// Damping is why something says less about a project than its PageRank suggests. Rank gathers at the ends of chains
// of calls, which is where the helpers and the generated types are.
type Damping string

// The values of Damping.
const (
	NotDamped       Damping = ""
	DampedUtility   Damping = "utility"
	DampedGenerated Damping = "generated"
)

const (
	// dampedShare is what the rank of a utility or of generated code counts. The best-ranked utility of a project has
	// up to ten times the rank of its twentieth symbol, and should not be among those.
	dampedShare = 0.05
	// Judging reads all uses, so only the head of a ranking is judged. Further down, ranks hardly differ.
	judgedSymbols = 500
	judgedFiles   = 100
	// markerLines is the size below which a base type only adds a field or two, such as an id.
	markerLines = 10
)

func (d Damping) share() float64 {
	if d == NotDamped {
		return 1
	}
	return dampedShare
}

// A Ranking lists symbols or files by their PageRank, of which the damped ones count only a share.
type Ranking[ID comparable] struct {
	Order  []ID
	Damped map[ID]Damping
}

// damp reorders the first n of byRank.
func damp[ID comparable](byRank []ID, n int, rank func(ID) float64, judge func(ID) Damping) Ranking[ID] {
	head, damped := byRank[:min(len(byRank), n)], map[ID]Damping{}
	for _, id := range head {
		damped[id] = judge(id)
	}
	slices.SortStableFunc(head, func(a, b ID) int { return cmp.Compare(rank(b)*damped[b].share(), rank(a)*damped[a].share()) })
	return Ranking[ID]{byRank, damped}
}

// TopSymbols returns the symbols in scope, the most central first.
func TopSymbols(g *graph.Graph, scope search.Scope) Ranking[graph.SymbolID] {
	return damp(ByRank(g, scope), judgedSymbols, g.Rank, newWalker(g, graph.Out).dampingOf)
}

// TopFiles returns the source files in scope, the most central first. A file is judged by its best-ranked symbol.
func TopFiles(g *graph.Graph, scope search.Scope) Ranking[graph.FileID] {
	w := newWalker(g, graph.Out)
	return damp(FilesByRank(g, scope), judgedFiles, g.FileRank, func(file graph.FileID) Damping {
		best := g.ID(file, facts.Top)
		for s := best + 1; s < g.ID(file+1, facts.Top); s++ {
			if !g.IsSymbol(best) || g.Rank(s) > g.Rank(best) {
				best = s
			}
		}
		return w.dampingOf(best)
	})
}

func (w *walker) dampingOf(s graph.SymbolID) Damping {
	switch {
	case w.g.IsGenerated(s):
		return DampedGenerated
	case w.isHelper(s) || w.servesHelpers(s):
		return DampedUtility
	default:
		return NotDamped
	}
}

// isHelper reports whether s is what a trace calls a utility, or a bare base type, or lies among helpers.
// Other types are no helpers however widely they are used: they are what the project is about.
func (w *walker) isHelper(s graph.SymbolID) bool {
	g, d := w.g, w.g.Decl(s)
	switch {
	case helperPath.matches(g.Path(s)) || reports(g, s):
		return true
	case d.Kind.Callable() || d.Kind == facts.KindVariable:
		return w.isUtility(s)
	default:
		heirs := len(g.Related(s, facts.RoleInherits, graph.In))
		return d.End-d.Start < markerLines && heirs >= utilityCallers && !slices.ContainsFunc(g.Members(s), func(member graph.SymbolID) bool {
			return g.Decl(member).Kind.Callable()
		})
	}
}

// servesHelpers reports whether s has only a few users, and they are helpers. It then owes its rank to them.
func (w *walker) servesHelpers(s graph.SymbolID) bool {
	g := w.g
	var users []graph.SymbolID
	for _, e := range g.To(s) {
		if e.Role.IsUse() && e.From != s && g.Tier(e.From) != graph.Test && !slices.Contains(users, e.From) {
			users = append(users, e.From)
		}
		if len(users) > fewCallers {
			return false
		}
	}
	return len(users) > 0 && !slices.ContainsFunc(users, func(user graph.SymbolID) bool { return !w.isHelper(user) })
}
