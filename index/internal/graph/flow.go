package graph

import (
	"cmp"
	"slices"
)

// A Step is one symbol with the calls that it makes within a flow.
type Step struct {
	From  SymbolID
	Calls []Edge
	Entry bool // nothing before it in the flow calls it
}

const maxCallsPerStep = 5

// Flow orders the calls among symbols for reading: from each entry point, depth first. Symbols come
// sorted by relevance; of the callers, only the most steps that are most relevant are kept.
func (g *Graph) Flow(symbols []SymbolID, most int) []Step {
	place := map[SymbolID]int{}
	for i, s := range symbols {
		place[s] = i
	}
	calls := map[SymbolID][]Edge{}
	var callers []SymbolID
	for _, s := range symbols {
		for _, e := range g.Calls(s) {
			_, shown := place[e.To]
			if shown && e.To != s && !slices.ContainsFunc(calls[s], func(seen Edge) bool { return seen.To == e.To }) {
				calls[s] = append(calls[s], e)
			}
		}
		slices.SortStableFunc(calls[s], func(a, b Edge) int { return cmp.Compare(place[a.To], place[b.To]) })
		calls[s] = calls[s][:min(len(calls[s]), maxCallsPerStep)]
		slices.SortStableFunc(calls[s], func(a, b Edge) int { return cmp.Compare(a.Line, b.Line) })
		if len(calls[s]) > 0 {
			callers = append(callers, s)
		}
	}
	// A step is as relevant as its two ends, and one that joins more symbols explains more.
	weight := func(s SymbolID) (sum float64) {
		for _, e := range calls[s] {
			sum += 1 / float64(10+place[s]+place[e.To])
		}
		return sum
	}
	slices.SortStableFunc(callers, func(a, b SymbolID) int { return cmp.Compare(weight(b), weight(a)) })
	callers = callers[:min(len(callers), most)]
	pending, called := map[SymbolID]bool{}, map[SymbolID]bool{}
	for _, s := range callers {
		pending[s] = true
		for _, e := range calls[s] {
			called[e.To] = true
		}
	}
	var steps []Step
	var visit func(s SymbolID, entry bool)
	visit = func(s SymbolID, entry bool) {
		if pending[s] {
			pending[s], steps = false, append(steps, Step{s, calls[s], entry})
			for _, e := range calls[s] {
				visit(e.To, false)
			}
		}
	}
	for _, inCycle := range [...]bool{false, true} {
		for _, s := range callers {
			if called[s] == inCycle {
				visit(s, true)
			}
		}
	}
	return steps
}
