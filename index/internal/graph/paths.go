package graph

import (
	"cmp"
	"context"
	"slices"

	"skel/index/internal/facts"
)

const (
	// MaxHops is the longest call path that is looked for.
	MaxHops = 12
	// maxCandidates bounds the paths from which the distinct ones are chosen, and maxSteps the search for them.
	maxCandidates = 400
	maxPathSteps  = 200_000
)

// A Path is a chain of calls.
type Path []Edge

// Paths returns up to n call paths from any of from to any of to: short and certain ones first, and each
// as unlike the ones before as possible. Tests are not passed through.
func (g *Graph) Paths(ctx context.Context, from, to []SymbolID, n int) []Path {
	calls, order := g.reachable(ctx, from, to)
	remaining := distancesTo(to, calls, order)
	var candidates []Path
	var path Path
	steps := 0
	var extend func(at, start SymbolID, hops int)
	extend = func(at, start SymbolID, hops int) {
		if hops == 0 {
			candidates = append(candidates, slices.Clone(path))
			return
		}
		for _, e := range calls[at] {
			left, leads := remaining[e.To]
			if steps++; steps > maxPathSteps || len(candidates) == maxCandidates {
				return
			}
			if leads && left < hops && (left == 0) == (hops == 1) && e.To != start &&
				!slices.ContainsFunc(path, func(before Edge) bool { return before.To == e.To }) {
				path = append(path, e)
				extend(e.To, start, hops-1)
				path = path[:len(path)-1]
			}
		}
	}
	for hops := 1; hops <= MaxHops; hops++ {
		for _, start := range from {
			extend(start, start, hops)
		}
	}
	return g.distinctPaths(candidates, n)
}

// reachable returns the calls of everything within MaxHops of from, and those symbols in order.
func (g *Graph) reachable(ctx context.Context, from, to []SymbolID) (map[SymbolID][]Edge, []SymbolID) {
	calls, depth := map[SymbolID][]Edge{}, map[SymbolID]int{}
	order := slices.Clone(from)
	for _, s := range from {
		depth[s] = 0
	}
	for i := 0; i < len(order) && depth[order[i]] < MaxHops && ctx.Err() == nil; i++ {
		s := order[i]
		edges := g.Calls(s)
		slices.SortStableFunc(edges, func(a, b Edge) int { return cmp.Or(cmp.Compare(a.To, b.To), cmp.Compare(a.Link, b.Link)) })
		for _, e := range slices.CompactFunc(edges, func(a, b Edge) bool { return a.To == b.To }) {
			if g.Tier(e.To) == Test && g.Tier(s) != Test && !slices.Contains(to, e.To) {
				continue
			}
			e.From = s
			calls[s] = append(calls[s], e)
			if _, seen := depth[e.To]; !seen {
				depth[e.To], order = depth[s]+1, append(order, e.To)
			}
		}
	}
	return calls, order
}

func distancesTo(to []SymbolID, calls map[SymbolID][]Edge, order []SymbolID) map[SymbolID]int {
	callers := map[SymbolID][]SymbolID{}
	for _, s := range order {
		for _, e := range calls[s] {
			callers[e.To] = append(callers[e.To], s)
		}
	}
	distance := map[SymbolID]int{}
	for _, s := range to {
		distance[s] = 0
	}
	for queue := slices.Clone(to); len(queue) > 0; queue = queue[1:] {
		for _, caller := range callers[queue[0]] {
			if _, seen := distance[caller]; !seen {
				distance[caller], queue = distance[queue[0]]+1, append(queue, caller)
			}
		}
	}
	return distance
}

// distinctPaths picks greedily: a hop costs 1, more if it is uncertain, and a path that only repeats the
// symbols of those already chosen is left out.
func (g *Graph) distinctPaths(candidates []Path, n int) []Path {
	cost := func(p Path) (sum int) {
		for _, e := range p {
			sum += [...]int{Direct: 2, Interface: 3, Overloaded: 3, Keyed: 2, ByName: 4, Guess: 8}[e.Link]
		}
		return sum
	}
	slices.SortStableFunc(candidates, func(a, b Path) int { return cmp.Compare(cost(a), cost(b)) })
	var chosen []Path
	shown := map[SymbolID]bool{}
	// A nested function of one that is shown is the same way, told at more length.
	isNew := func(e Edge) bool {
		d := g.Decl(e.To)
		return !shown[e.To] && (d.Flags&facts.Local == 0 || d.Kind == facts.KindKey || !shown[g.Parent(e.To)])
	}
	for _, p := range candidates {
		if len(chosen) < n && !g.repeatsKey(p) && (!shown[p[0].From] || slices.ContainsFunc(p, isNew)) {
			chosen = append(chosen, p)
			for _, e := range p {
				shown[e.From], shown[e.To] = true, true
			}
		}
	}
	return chosen
}

// repeatsKey reports whether a path passes one key twice, which is a detour through another of its handlers.
func (g *Graph) repeatsKey(p Path) bool {
	var keys []*Key
	for _, e := range p {
		if site := g.Registration(e.To); site != nil {
			if slices.Contains(keys, site.Key) {
				return true
			}
			keys = append(keys, site.Key)
		}
	}
	return false
}
