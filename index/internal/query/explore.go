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
	// Appetite divides what anything must be worth to be shown.
	Appetite float32
}

const (
	maxTraces = 2
	// The entry point of a trace is chosen among the callers of the leading symbols, at most callersSearched each.
	leadingSymbols  = 16
	callersSearched = 120
	// secondTraceShare is how much a further trace must explain, beside the first.
	secondTraceShare = 0.3
	// A second trace is mostly beside the point, unless the relevance of its hops adds up to secondTraceRelevance.
	secondTraceRelevance = 1.8
	// What a row must gain, after the firstTraceRows that any flow gets. On the tuning suites, about one in twenty of
	// the rows below that is asked for, and a name among the related ones takes a quarter of a row's tokens.
	firstTraceRows                  = 7
	firstTraceGain, secondTraceGain = 0.2, 0.3
	// Where a request or an event comes in is a better start than the function behind it.
	entryBonus = 1.25
	// A function that registers wiringKeys routes or events sets up a whole program, so it and its callers are near every
	// subject.
	wiringKeys  = 5
	wiringShare = 0.3
	// exploredAttention is what the main line of a flow counts where the question's words do not reach.
	exploredAttention = 0.15
	exploredNodes     = 1200
)

// Explore traces the flows that pass most of what was found. They start at named, as far as that has any.
// appetite is 1 for an ordinary answer, and more for a reader who has asked for a longer one.
func Explore(g *graph.Graph, found []search.Found, named []graph.SymbolID, topic search.Topic, scope search.Scope, appetite float32, lines LineReader) Exploration {
	x := Exploration{Found: found, Appetite: appetite}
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
		asked := interest{relevant: left, words: topic, attentionWeight: exploredAttention, freeRows: firstTraceRows, wantedGain: firstTraceGain / appetite}
		if len(x.Traces) > 0 {
			asked.freeRows, asked.wantedGain = 0, secondTraceGain/appetite
		}
		walker := newWalker(g, graph.Out)
		walker.avoid, walker.request.Lines = told, lines
		t := choose(g, walker.walk([]graph.SymbolID{start}, exploredNodes), graph.Out, asked)
		if len(x.Traces) > 0 && len(named) == 0 && t.relevanceOf(left) < secondTraceRelevance/appetite {
			break
		}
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

// Passes reports whether s is a hop of a trace.
func (x Exploration) Passes(s graph.SymbolID) bool {
	return slices.ContainsFunc(x.Traces, func(t *Trace) bool { return t.Holds(s) })
}

// Subjects returns the few symbols that the question is most about.
func (x Exploration) Subjects() (subjects []graph.SymbolID) {
	const few = 4
	for _, f := range x.Found[:min(len(x.Found), few)] {
		subjects = append(subjects, f.Symbol)
	}
	return subjects
}

func countKeys(g *graph.Graph, s graph.SymbolID) (n int) {
	for _, member := range g.Members(s) {
		if g.Decl(member).Kind == facts.KindKey {
			n++
		}
	}
	return n
}

// relevanceOf adds up how much the hops matter.
func (t *Trace) relevanceOf(relevant relevance) (sum float32) {
	for _, hop := range t.Hops {
		sum += relevant[hop.Symbol]
	}
	return sum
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
		nodes := walker.walk([]graph.SymbolID{f.Symbol}, callersSearched)
		shares := make([]float32, len(nodes))
		for i, n := range nodes {
			shares[i] = 1
			if n.Parent != NoParent {
				shares[i] = shares[n.Parent]
			}
			if countKeys(g, n.Symbol) >= wiringKeys {
				shares[i] = wiringShare
			}
			gain[n.Symbol] += f.Relevance * n.reach * shares[i]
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

const (
	// callersWalked bounds the walk above a trace, and callersShown the rows that are chosen from it.
	callersWalked, callersShown = 40, 4
	// A caller's caller gets a row if it is where a request or an event comes in, or has this relevance.
	relevantCaller = 0.3
)

// callersAbove traces back from s, preferring the callers that the question found. It leaves out the way further up
// to main, which is the same for every question.
func callersAbove(g *graph.Graph, s graph.SymbolID, found []search.Found) *Trace {
	relevant := relevance{}
	for _, f := range found {
		relevant[f.Symbol] = f.Relevance
	}
	nodes := newWalker(g, graph.In).walk([]graph.SymbolID{s}, callersWalked)
	gain := make([]float32, len(nodes))
	for i, n := range nodes {
		switch {
		case n.Via.Link == graph.Guess && n.Parent != NoParent:
		case g.Decl(n.Symbol).Kind == facts.KindKey:
			gain[i] = relevantCaller + relevant[n.Symbol]
		case n.Parent == 0, relevant[n.Symbol] >= relevantCaller:
			gain[i] = 2*leastGain + relevant[n.Symbol]
		}
	}
	order := bestChains(nodes, gain, interest{})
	return traceOf(nodes, order[:min(len(order), 1+callersShown)])
}

// EntriesAbove returns the way back from s to the nearest routes, events or tasks, in at most a few hops.
func EntriesAbove(g *graph.Graph, s graph.SymbolID) *Trace {
	const mostHops = 3
	nodes := newWalker(g, graph.In).walk([]graph.SymbolID{s}, callersWalked)
	gain := make([]float32, len(nodes))
	for i, n := range nodes {
		if g.Decl(n.Symbol).Kind == facts.KindKey {
			gain[i] = n.reach
		}
	}
	order := bestChains(nodes, gain, interest{})
	order = order[:min(len(order), 1+mostHops)]
	for len(order) > 1 && gain[order[len(order)-1]] == 0 { // a way that was cut short leads nowhere
		order = order[:len(order)-1]
	}
	return traceOf(nodes, order)
}

// OtherCallers returns those of candidates that call s.
func OtherCallers(g *graph.Graph, s graph.SymbolID, candidates []graph.SymbolID) []graph.SymbolID {
	edges := callers(g, s)
	return slices.DeleteFunc(slices.Clone(candidates), func(candidate graph.SymbolID) bool {
		return !slices.ContainsFunc(edges, func(e graph.Edge) bool { return e.From == candidate && e.Link != graph.Guess })
	})
}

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
	const leastBody = 0.4   // beside the best: a reader will run the call as it stands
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
	bodies := slices.SortedFunc(maps.Keys(worth), func(a, b graph.SymbolID) int { return cmp.Or(cmp.Compare(worth[b], worth[a]), cmp.Compare(a, b)) })
	for i, s := range bodies {
		if worth[s] < leastBody*worth[bodies[0]] {
			return bodies[:i]
		}
	}
	return bodies
}
