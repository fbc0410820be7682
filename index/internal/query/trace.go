package query

import (
	"cmp"
	"slices"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/search"
	"skel/index/internal/words"
)

// A relevance says how much symbols matter to the reader, from 0 to 1.
type relevance = map[graph.SymbolID]float32

// A Trace is the flow from some symbols, or to them, as a tree in which each symbol stands once.
type Trace struct {
	// Hops holds the starts, then the hops that are worth a row, the most telling first. Any prefix is a tree.
	Hops []Hop
	// FocusMissed says that nothing on the way matches the focus.
	FocusMissed bool

	nodes []node
	order []int // the node of each hop
}

// A node is a symbol that the walk reached, by the best way there is.
type node struct {
	Hop // whose Parent is a node
	// reach is the product of the steps from the start: how surely this way belongs to the flow.
	reach, step float32
	// self is the class of the object that a method runs on, where the way to it tells; else 0.
	self graph.SymbolID
	// theme is the words of the start's name, or of the last rpc on the way, at which another program's flow starts.
	theme []words.Word
	// themeShare is how many of them are in its own name, from 0 to 1.
	themeShare float32
	// verbs are the methods of the request that it handles, where those are known.
	verbs facts.Verbs
	// isTwin says that it implements the same call as the node before, under the same name, as the drivers of a store do.
	isTwin bool
	// reports says that it only logs or measures what goes on. It then shares the words of every subject.
	reports  bool
	repeats  int // the calls from here to symbols that stand elsewhere in the tree
	children int
}

const (
	// maxNodes bounds a walk. In a large repository it goes about ten hops deep along the specific calls.
	maxNodes = 3000
	// leastReach ends a way that has passed several utilities or guesses.
	leastReach = 0.01
	maxHops    = 150
)

// TraceFlow follows calls from starts, or back to their entry points. The branches that match focus go deep.
func TraceFlow(g *graph.Graph, starts []graph.SymbolID, direction graph.Direction, focus string, request Request) *Trace {
	w := newWalker(g, direction)
	w.request = request
	nodes := w.walk(starts, maxNodes)
	if strings.TrimSpace(focus) == "" {
		return choose(g, nodes, direction, interest{})
	}
	var reached []graph.SymbolID
	for _, n := range nodes[min(len(starts), len(nodes)):] {
		reached = append(reached, n.Symbol)
		if n.Key != nil {
			reached = append(reached, n.Via.To)
		}
	}
	relevance := search.Focus(g, focus, reached)
	if len(relevance) == 0 {
		t := choose(g, nodes, direction, interest{})
		t.FocusMissed = true
		return t
	}
	return choose(g, nodes, direction, interest{relevant: relevance, words: search.TopicOf(focus), attentionWeight: focusedAttention})
}

// LeftOut counts what the first n hops call that has no row among them.
func (t *Trace) LeftOut(n int) (utilities []graph.SymbolID, repeats, others int) {
	shown := make([]bool, len(t.nodes))
	for _, at := range t.order[:n] {
		shown[at] = true
		repeats += t.nodes[at].repeats
	}
	for at, node := range t.nodes {
		switch {
		case shown[at] || node.isTwin || node.Parent == NoParent || !shown[node.Parent]:
		case node.IsUtility:
			utilities = append(utilities, node.Symbol)
		default:
			others++
		}
	}
	return utilities, repeats, others
}

// Holds reports whether s is one of the hops.
func (t *Trace) Holds(s graph.SymbolID) bool {
	return slices.ContainsFunc(t.Hops, func(hop Hop) bool { return hop.Symbol == s })
}

// Branches returns how many calls the start of a trace has, or how many callers, with a row or without.
func (t *Trace) Branches() int { return t.nodes[0].children }

// MainCalls returns the n calls that tell most of what s does, in the order of the source.
func MainCalls(g *graph.Graph, s graph.SymbolID, n int) []graph.SymbolID {
	return firstInOrder(mainHops(g, s), n)
}

// HandlerCalls is MainCalls for the handler of the registration s. Of a listener's overloads, only its own counts.
func HandlerCalls(g *graph.Graph, s graph.SymbolID, n int) []graph.SymbolID {
	handler, _ := Delegate(g, s)
	hops := mainHops(g, handler)
	if via := Callees(g, s); len(via) == 1 && via[0].Link == graph.Keyed && via[0].Overload != graph.AnyOverload {
		own := calleesOfOverload(g, via[0].To, via[0].Overload)
		hops = slices.DeleteFunc(hops, func(hop Hop) bool {
			return !slices.ContainsFunc(own, func(e graph.Edge) bool { return e.To == hop.Via.To })
		})
	}
	return firstInOrder(hops, n)
}

// firstInOrder returns the symbols of the first n hops, in the order of their lines.
func firstInOrder(hops []Hop, n int) []graph.SymbolID {
	hops = hops[:min(len(hops), n)]
	slices.SortStableFunc(hops, func(a, b Hop) int { return cmp.Compare(a.Via.Line, b.Via.Line) })
	var calls []graph.SymbolID
	for _, hop := range hops {
		calls = append(calls, hop.Symbol)
	}
	return calls
}

// WrappedHandler returns the function that the registration s hands to a wrapper, or else its main call, or nothing.
func WrappedHandler(g *graph.Graph, s graph.SymbolID) []graph.SymbolID {
	hops := mainHops(g, s)
	if len(hops) == 0 {
		return nil
	}
	handedOn := slices.IndexFunc(hops, func(hop Hop) bool { return hop.Via.Role == facts.RoleRead })
	return []graph.SymbolID{hops[max(handedOn, 0)].Symbol}
}

// mainHops returns the calls of s, the most telling first.
func mainHops(g *graph.Graph, s graph.SymbolID) []Hop {
	const lookedAt = 40
	t := choose(g, newWalker(g, graph.Out).walk([]graph.SymbolID{s}, lookedAt), graph.Out, interest{})
	return slices.DeleteFunc(t.Hops, func(hop Hop) bool {
		return hop.Parent != 0 || hop.Key != nil || hop.Symbol == g.Parent(s)
	})
}
