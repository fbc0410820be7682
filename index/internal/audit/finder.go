package audit

import (
	"cmp"
	"slices"
)

// A finder looks for cycles among the imports up to some strength.
type finder struct {
	arcs    [][]arc // by unit
	weakest Strength
	// component numbers the sets of units that all lead to each other, from 1. No cycle leaves one.
	component []int
	// visited holds the last search that came to a unit, plus one, and via the step by which it did.
	visited []unit
	via     []step
}

type step struct {
	from unit
	arc
}

func newFinder(arcs [][]arc, weakest Strength) *finder {
	f := &finder{arcs: arcs, weakest: weakest, component: make([]int, len(arcs)), visited: make([]unit, len(arcs)), via: make([]step, len(arcs))}
	f.numberComponents()
	return f
}

// numberComponents is Tarjan's algorithm.
func (f *finder) numberComponents() {
	order, count := make([]int, len(f.arcs)), 0
	var stack []unit
	var visit func(u unit) int
	visit = func(u unit) int {
		count++
		order[u], stack = count, append(stack, u)
		lowest, depth := count, len(stack)-1
		for _, a := range f.arcs[u] {
			switch {
			case a.Strength > f.weakest:
			case order[a.to] == 0:
				lowest = min(lowest, visit(a.to))
			case f.component[a.to] == 0:
				lowest = min(lowest, order[a.to])
			}
		}
		if lowest == order[u] {
			for _, member := range stack[depth:] {
				f.component[member] = lowest
			}
			stack = stack[:depth]
		}
		return lowest
	}
	for u := range unit(len(f.arcs)) {
		if order[u] == 0 {
			visit(u)
		}
	}
}

// pairsFrom returns the cycles of u and one later unit that are of just the finder's strength.
func (f *finder) pairsFrom(u unit) (pairs [][]arc) {
	for _, out := range f.arcs[u] {
		i, found := slices.BinarySearchFunc(f.arcs[out.to], u, func(a arc, to unit) int { return cmp.Compare(a.to, to) })
		if found && u < out.to && max(out.Strength, f.arcs[out.to][i].Strength) == f.weakest {
			pairs = append(pairs, []arc{out, f.arcs[out.to][i]})
		}
	}
	return pairs
}

// shortestThrough returns a shortest cycle that starts at start, or nil.
func (f *finder) shortestThrough(start unit) []arc {
	for queue := []unit{start}; len(queue) > 0; queue = queue[1:] {
		u := queue[0]
		for _, a := range f.arcs[u] {
			if a.Strength > f.weakest || f.component[a.to] != f.component[start] || f.visited[a.to] == start+1 {
				continue
			}
			if a.to == start {
				cycle := []arc{a}
				for ; u != start; u = f.via[u].from {
					cycle = append(cycle, f.via[u].arc)
				}
				slices.Reverse(cycle)
				return cycle
			}
			f.visited[a.to], f.via[a.to], queue = start+1, step{u, a}, append(queue, a.to)
		}
	}
	return nil
}
