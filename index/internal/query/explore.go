package query

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/search"
)

// An Exploration is the flows that answer a question, and the symbols that matter to it.
type Exploration struct {
	Traces []*Trace
	// Callers is the way back from the start of the first trace, which is its first hop.
	Callers *Trace
	// Found is what the words of the question led to, the most relevant first.
	Found []search.Found
}

const (
	maxTraces = 2
	// The entry point of a trace is chosen among the callers of the leading symbols, at most callersSearched each.
	leadingSymbols  = 16
	callersSearched = 120
	// secondTraceShare is how much a further trace must explain, beside the first.
	secondTraceShare = 0.3
	// Where a request or an event comes in is a better start than the function behind it.
	entryBonus = 1.25
	// exploredAttention is what the main line of a flow counts where the question's words do not reach.
	exploredAttention = 0.15
	exploredNodes     = 1200
)

// Explore traces the flows that pass most of what was found. They start at named, as far as that has any.
func Explore(g *graph.Graph, found []search.Found, named []graph.SymbolID, topic search.Topic, scope search.Scope) Exploration {
	x := Exploration{Found: found}
	left := map[graph.SymbolID]float32{}
	for _, f := range found {
		left[f.Symbol] = f.Relevance
	}
	told := map[graph.SymbolID]bool{}
	var firstGain float32
	for len(x.Traces) < maxTraces {
		named = slices.DeleteFunc(named, func(s graph.SymbolID) bool { return told[s] })
		start, gain := bestEntry(g, found, left, told, scope)
		firstGain = max(firstGain, gain)
		if len(named) > 0 {
			start = named[0]
		} else if gain == 0 || gain < secondTraceShare*firstGain {
			break
		}
		walker := newWalker(g, graph.Out)
		walker.avoid = told
		t := choose(g, walker.walk([]graph.SymbolID{start}, exploredNodes), graph.Out, interest{left, topic, exploredAttention})
		for _, hop := range t.Hops {
			told[hop.Symbol] = true
			delete(left, hop.Symbol)
			if hop.Key != nil {
				told[hop.Via.To] = true
				delete(left, hop.Via.To)
			}
		}
		x.Traces = append(x.Traces, t)
	}
	if len(x.Traces) > 0 {
		x.Callers = callersAbove(g, x.Traces[0].Hops[0].Symbol, found)
	}
	return x
}

// bestEntry returns the symbol from which most of the relevance that is left can be reached, and how much that is.
func bestEntry(g *graph.Graph, found []search.Found, left map[graph.SymbolID]float32, told map[graph.SymbolID]bool, scope search.Scope) (graph.SymbolID, float32) {
	gain := map[graph.SymbolID]float32{}
	walker := newWalker(g, graph.In)
	walker.avoid = told
	leading := 0
	for _, f := range found {
		kind := g.Decl(f.Symbol).Kind
		if left[f.Symbol] == 0 || leading == leadingSymbols || !kind.Callable() && kind != facts.KindVariable {
			continue
		}
		leading++
		for _, n := range walker.walk([]graph.SymbolID{f.Symbol}, callersSearched) {
			gain[n.Symbol] += f.Relevance * n.reach
		}
	}
	var best graph.SymbolID
	var most float32
	for _, s := range slices.Sorted(maps.Keys(gain)) {
		if !scope.Holds(g, s) || len(g.Calls(s)) == 0 {
			continue
		}
		// A caller of everything, such as main, reaches the subject without being about it.
		worth := gain[s] * float32(math.Sqrt(float64(0.5+left[s])))
		if g.Decl(s).Kind == facts.KindKey {
			worth *= entryBonus
		}
		if worth > most {
			best, most = s, worth
		}
	}
	if most == 0 {
		return 0, 0
	}
	return climb(g, best, told, scope), most
}

// callersAbove traces back from s, preferring the callers that the question found.
func callersAbove(g *graph.Graph, s graph.SymbolID, found []search.Found) *Trace {
	relevant := relevance{}
	for _, f := range found {
		relevant[f.Symbol] = f.Relevance
	}
	nodes := newWalker(g, graph.In).walk([]graph.SymbolID{s}, callersShown)
	return choose(g, nodes, graph.In, interest{relevant: relevant})
}

// callersShown bounds the walk above a trace to the nearest callers.
const callersShown = 6

// maxClimb is how many hops above the subject an entry point may be.
const maxClimb = 2

// climb returns the handler of a key that leads to s through sole callers, or else s.
func climb(g *graph.Graph, s graph.SymbolID, told map[graph.SymbolID]bool, scope search.Scope) graph.SymbolID {
	at := s
	for range maxClimb {
		above := slices.DeleteFunc(callers(g, at), func(e graph.Edge) bool { return g.Tier(e.From) == graph.Test || e.Link == graph.Guess })
		if g.Decl(at).Kind == facts.KindKey || len(above) != 1 || told[above[0].From] || !scope.Holds(g, above[0].From) {
			break
		}
		at = above[0].From
	}
	if g.Decl(at).Kind == facts.KindKey {
		return at
	}
	return s
}

// Bodies returns the shown symbols whose source tells most, best first: relevant code that is more than a wrapper.
func (x Exploration) Bodies(g *graph.Graph, inTraces, listed []graph.SymbolID) []graph.SymbolID {
	const listedShare = 0.5 // of a symbol that no trace passes
	worth := map[graph.SymbolID]float32{}
	for _, f := range x.Found {
		d := g.Decl(f.Symbol)
		if !d.Kind.Callable() || d.Flags&facts.Abstract != 0 || d.End == d.Start {
			continue
		}
		size := float32(math.Sqrt(float64(min(d.End-d.Start, 40))))
		if slices.Contains(inTraces, f.Symbol) {
			worth[f.Symbol] = f.Relevance * size
		} else if slices.Contains(listed, f.Symbol) {
			worth[f.Symbol] = f.Relevance * size * listedShare
		}
	}
	return slices.SortedFunc(maps.Keys(worth), func(a, b graph.SymbolID) int { return cmp.Or(cmp.Compare(worth[b], worth[a]), cmp.Compare(a, b)) })
}
