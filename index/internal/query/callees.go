package query

import (
	"cmp"
	"slices"

	"skel/index/internal/address"
	"skel/index/internal/facts"
	"skel/index/internal/graph"
)

// A Hop is one row of a tree of calls.
type Hop struct {
	Symbol graph.SymbolID
	// Parent is the place of the hop above in the same list, always an earlier one, or NoParent for a start.
	Parent int
	// Via leads from the parent to Symbol, or in a tree of callers from Symbol to the parent.
	Via graph.Edge
	// Key is set where Via fires a key, which Symbol handles.
	Key *graph.Key
	// Handlers is how many the key has at this place, shown or not.
	Handlers int
	// Implementations is how many a call through an interface has, shown or not.
	Implementations int
	// IsUtility says that so much calls Symbol that it belongs to no one flow. Only a Trace sets it.
	IsUtility bool
}

// NoParent is the Parent of a start.
const NoParent = -1

// Callees returns what s calls, renders or hands on as a function, once each, in the order of the source.
func Callees(g *graph.Graph, s graph.SymbolID) []graph.Edge { return distinct(s, g.Calls(s)) }

// distinct keeps the first and surest edge to each symbol but s. Guesses come last.
func distinct(s graph.SymbolID, edges []graph.Edge) []graph.Edge {
	slices.SortStableFunc(edges, func(a, b graph.Edge) int {
		return cmp.Or(cmp.Compare(a.To, b.To), cmp.Compare(a.Link, b.Link), cmp.Compare(a.Line, b.Line))
	})
	var known, guessed []graph.Edge
	for _, e := range slices.CompactFunc(edges, func(a, b graph.Edge) bool { return a.To == b.To }) {
		switch {
		case e.To == s:
		case e.Link == graph.Guess:
			guessed = append(guessed, e)
		default:
			known = append(known, e)
		}
	}
	byLine := func(a, b graph.Edge) int { return cmp.Compare(a.Line, b.Line) }
	slices.SortStableFunc(known, byLine)
	slices.SortStableFunc(guessed, byLine)
	return append(known, guessed...)
}

// dependencies is Callees for code. A class or type has no calls of its own, so all that its members use counts.
func dependencies(g *graph.Graph, s graph.SymbolID) []graph.Edge {
	if g.Decl(s).Kind.Callable() {
		return Callees(g, s)
	}
	edges := g.UsedBy(s)
	members := g.Members(s)
	for _, member := range members {
		if g.Decl(member).Kind.Callable() && g.Decl(member).Flags&facts.Abstract == 0 {
			edges = append(edges, g.Calls(member)...)
		} else {
			edges = append(edges, g.UsedBy(member)...)
		}
	}
	return slices.DeleteFunc(distinct(s, edges), func(e graph.Edge) bool { return slices.Contains(members, e.To) })
}

// calleesOfOverload is Callees for the lines of one overload. One that is only a signature runs the code of them all.
func calleesOfOverload(g *graph.Graph, s graph.SymbolID, overload graph.Overload) []graph.Edge {
	own := g.Decl(g.Picked(s, overload)[0])
	if own.Flags&facts.SignatureOnly != 0 {
		return Callees(g, s)
	}
	return distinct(s, slices.DeleteFunc(g.Calls(s), func(e graph.Edge) bool { return e.Line < own.Start || e.Line > own.End }))
}

// CalleeTree returns the target and all that it calls within depth hops, each once, below its nearest caller.
// What files leaves out is not followed either, or the tree would have gaps.
func CalleeTree(g *graph.Graph, t address.Target, depth int, files Files) []Hop {
	var hops []Hop
	seen := map[graph.SymbolID]bool{}
	for _, s := range t.Starts() {
		seen[s] = true
		hops = append(hops, Hop{Symbol: s, Parent: NoParent})
	}
	from := 0
	for level := 1; level <= depth; level++ {
		end := len(hops)
		for parent := from; parent < end; parent++ {
			var edges []graph.Edge
			switch s := hops[parent].Symbol; {
			case level == 1 && t.Overload != graph.AnyOverload:
				edges = calleesOfOverload(g, s, t.Overload)
			case level == 1:
				edges = dependencies(g, s)
			case hops[parent].Via.Link != graph.Guess:
				edges = Callees(g, s)
			}
			for _, e := range edges {
				if !seen[e.To] && (level == 1 || e.Link != graph.Guess) && files.keepSymbol(g, e.To) {
					seen[e.To] = true
					hops = append(hops, Hop{Symbol: e.To, Parent: parent, Via: e, Key: FiredKey(g, e)})
				}
			}
		}
		from = end
	}
	return hops
}

// FiredKey returns the key that an edge fires, or nil.
func FiredKey(g *graph.Graph, e graph.Edge) *graph.Key {
	if e.Role != facts.RoleCall || g.Decl(e.To).Kind != facts.KindKey {
		return nil
	}
	return g.Registration(e.To).Key
}

// Delegate returns the function that the registration s only hands on, as in on("paid", sendReceipt).
func Delegate(g *graph.Graph, s graph.SymbolID) (graph.SymbolID, bool) {
	if g.Decl(s).Kind != facts.KindKey {
		return s, false
	}
	calls := Callees(g, s)
	// A handler that an interface declares is its one implementation.
	if len(calls) == 2 && (calls[0].Link == graph.Keyed || calls[1].Link == graph.Keyed) {
		if i := slices.IndexFunc(calls, func(e graph.Edge) bool { return e.Link == graph.Interface }); i >= 0 {
			return calls[i].To, true
		}
	}
	if len(calls) != 1 || !g.Decl(calls[0].To).Kind.Callable() || g.Decl(calls[0].To).Kind == facts.KindKey {
		return s, false
	}
	if e := calls[0]; e.Role == facts.RoleRead || e.Link == graph.Keyed {
		if e.Link == graph.Keyed && e.Overload != graph.AnyOverload {
			return g.Picked(e.To, e.Overload)[0], true
		}
		return e.To, true
	}
	return s, false
}
