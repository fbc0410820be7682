package graph

import (
	"cmp"
	"slices"

	"skel/index/internal/facts"
)

// A Step is one symbol with the calls that it makes within a flow.
type Step struct {
	From  SymbolID
	Calls []Edge
	Depth int // 0 for an entry point: nothing before it in the flow calls it
}

const (
	maxCallsPerStep = 6
	// A second caller shows that two ways meet; more only show that the callee is a helper.
	maxMentions = 2
	// minShareOfFirst ends a flow before the chains that add next to nothing to the first.
	minShareOfFirst = 0.08
	// A call of something with more than utilityUses uses is no step, unless that is among the leadingPlaces.
	utilityUses   = 60
	leadingPlaces = 8
)

// A flow is the calls among a few symbols.
type flow struct {
	place map[SymbolID]int // by relevance
	calls map[SymbolID][]Edge
}

// Flow orders the calls among symbols, which come sorted by relevance, for reading: depth first from one
// entry point after another, each time the one whose chain of calls explains most of what is left.
func (g *Graph) Flow(symbols []SymbolID) []Step {
	f := flow{map[SymbolID]int{}, map[SymbolID][]Edge{}}
	for i, s := range symbols {
		f.place[s] = i
	}
	for _, s := range symbols {
		f.calls[s] = f.among(g, s)
	}
	var steps []Step
	told, mentions := map[SymbolID]bool{}, map[SymbolID]int{}
	var visit func(s SymbolID, depth int)
	visit = func(s SymbolID, depth int) {
		if told[s] {
			return
		}
		told[s] = true
		calls := slices.DeleteFunc(slices.Clone(f.calls[s]), func(e Edge) bool { return mentions[e.To] >= maxMentions })
		if len(calls) > 0 {
			steps = append(steps, Step{s, calls, depth})
		}
		for _, e := range calls {
			mentions[e.To]++
		}
		for _, e := range calls {
			visit(e.To, depth+1)
		}
	}
	for floor := 0.0; ; {
		entry, most := SymbolID(0), floor
		for _, s := range symbols {
			if weight := f.chain(s, told, map[SymbolID]float64{}); weight > most && len(f.calls[s]) > 0 {
				entry, most = s, weight
			}
		}
		if most == floor {
			return steps
		}
		floor = max(floor, most*minShareOfFirst)
		visit(entry, 0)
	}
}

// chain returns the relevance along the best chain of calls from s, outside what is told already.
func (f flow) chain(s SymbolID, told map[SymbolID]bool, known map[SymbolID]float64) float64 {
	if weight, ok := known[s]; ok || told[s] {
		return weight
	}
	known[s] = 0 // ends cycles
	var rest float64
	for _, e := range f.calls[s] {
		rest = max(rest, f.chain(e.To, told, known))
	}
	known[s] = rest + 1/float64(3+f.place[s])
	return known[s]
}

// among returns the most relevant calls from s to the other symbols, in the order of the source.
func (f flow) among(g *Graph, s SymbolID) []Edge {
	var calls []Edge
	for _, e := range g.Calls(s) {
		if f.isStep(g, s, e.To) && !slices.ContainsFunc(calls, func(seen Edge) bool { return seen.To == e.To }) {
			calls = append(calls, e)
		}
	}
	// A bare declaration says nothing beside the code behind it.
	all := slices.Clone(calls)
	calls = slices.DeleteFunc(calls, func(e Edge) bool {
		return slices.ContainsFunc(all, func(other Edge) bool {
			return other.Link == Interface && e.Link == Direct && g.ShortName(other.To) == g.ShortName(e.To) && g.DeclaresOnly(e.To)
		})
	})
	slices.SortStableFunc(calls, func(a, b Edge) int { return cmp.Compare(f.place[a.To], f.place[b.To]) })
	calls = calls[:min(len(calls), maxCallsPerStep)]
	slices.SortStableFunc(calls, func(a, b Edge) int { return cmp.Compare(a.Line, b.Line) })
	return calls
}

func (f flow) isStep(g *Graph, from, to SymbolID) bool {
	place, shown := f.place[to]
	// A service's key stands in its class and leads back to it.
	circular := to == from || g.Decl(to).Kind == facts.KindKey && g.Parent(to) == from || g.Decl(from).Kind == facts.KindKey && g.Parent(from) == to
	return shown && !circular && (place < leadingPlaces || len(g.To(to)) <= utilityUses)
}

// DeclaresOnly reports whether s is a member without code: abstract, or of an interface.
func (g *Graph) DeclaresOnly(s SymbolID) bool {
	return g.Decl(s).Flags&facts.Abstract != 0 || g.Decl(g.Parent(s)).Kind == facts.KindInterface
}
