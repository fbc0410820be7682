package query

import (
	"cmp"
	"math"
	"slices"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/words"
)

// A walker finds the best way to each symbol, as Dijkstra's algorithm does, with products in place of sums.
type walker struct {
	g         *graph.Graph
	direction graph.Direction
	callers   map[graph.SymbolID]int
	avoid     map[graph.SymbolID]bool // told already, in another trace
	request   Request
}

func newWalker(g *graph.Graph, direction graph.Direction) *walker {
	return &walker{g: g, direction: direction, callers: map[graph.SymbolID]int{}}
}

// followedNodes is how many of the best nodes see through dependencies. Hardly any of the others gets a row.
const followedNodes = 100

// walk returns at most limit nodes, each after its parent.
func (w *walker) walk(starts []graph.SymbolID, limit int) []node {
	var nodes []node
	pending := &nodeQueue{}
	for _, s := range starts {
		pending.add(node{Hop: Hop{Symbol: s, Parent: NoParent}, reach: 1, step: 1, verbs: w.request.Verbs, self: cmp.Or(w.request.Heir, w.g.Parent(s)), theme: wordsOfName(w.g, starts[len(starts)-1])})
	}
	placed := map[graph.SymbolID]bool{}
	for pending.Len() > 0 && len(nodes) < limit {
		n := pending.take()
		if placed[n.Symbol] || w.avoid[n.Symbol] {
			if n.Parent != NoParent && !n.IsUtility {
				nodes[n.Parent].repeats++
			}
			continue
		}
		placed[n.Symbol] = true
		if n.Parent != NoParent {
			nodes[n.Parent].children++
		}
		if nodes = append(nodes, n); len(nodes) == followedNodes {
			w.g = w.g.Own()
		}
		if n.reach < leastReach || n.Parent != NoParent && n.Via.Link == graph.Guess {
			continue
		}
		for _, next := range w.next(n) {
			next.Parent, next.reach = len(nodes)-1, n.reach*next.step
			pending.add(next)
		}
	}
	return nodes
}

// What a step is worth beside a plain call of a function that nothing else calls.
const (
	plainStep = 0.92
	// A handler that is only registered here runs some other time.
	registeredStep = 0.35
	guessedStep    = 0.45
	// Of several implementations of one call, the reader follows one; the others mostly repeat it.
	otherImplementationStep = 0.7
	generatedStep           = 0.4
	// Up to fewCallers, a function belongs to each of its callers' flows. With more it fades by sharingEffect:
	// to a half at 25 callers, and to a quarter at 150.
	fewCallers    = 3
	sharingEffect = 0.35
	// The main line of a flow carries its name, as send calls sendMessage, and loses next to nothing at such a step.
	themeEffect = 0.9
	// A function is a utility from utilityCallers on if it is short, and from three times as many whatever its size.
	utilityCallers = 10
	utilityLines   = 20
)

// next returns the nodes one step from n, without their Parent and reach.
func (w *walker) next(n node) []node {
	g := w.g
	var next []node
	edges, theme := w.edges(n), n.theme
	if g.IsRPC(n.Symbol) {
		theme = wordsOfName(g, n.Symbol)
	}
	for i, e := range edges {
		s := w.direction.Far(e)
		if g.Tier(s) == graph.Test && g.Tier(n.Symbol) != graph.Test {
			continue
		}
		to := node{Hop: Hop{Symbol: s, Via: e}, step: w.stepOf(e), theme: theme}
		if w.direction == graph.Out {
			to.Key, to.IsUtility, to.self = FiredKey(g, e), w.isUtility(s), g.Parent(s)
			to.reports = reports(g, s) && (n.reports || !reportingPath.matches(g.Path(n.Symbol)))
			to.IsUtility, to.verbs = to.IsUtility || to.reports, verbsOfHop(g, n, to)
			if e.Heir != 0 && e.Link == graph.Direct && !g.Extends(n.self, e.Heir) {
				to.self = g.Primary(e.Heir)
			} else if g.IsSymbol(to.self) && g.Extends(n.self, to.self) {
				to.self = n.self
			}
			to.themeShare, to.Implementations = w.themeShare(s, theme), countImplementations(g, edges, e)
			if e.Link == graph.Guess && (to.Implementations > 1 || g.DeclaresOnly(s) && !g.IsRPC(s)) {
				continue // at most one of them is right
			}
			if !to.IsUtility && e.Link != graph.Guess && to.themeShare == 1 {
				to.step = float32(math.Pow(float64(to.step), 1-themeEffect))
			}
			if i > 0 && e.Link == graph.Interface && edges[i-1].Link == graph.Interface && g.ShortName(edges[i-1].To) == g.ShortName(s) {
				to.step *= otherImplementationStep
				to.isTwin = g.Name(edges[i-1].To) == g.Name(s)
			}
		}
		if e.Link == graph.Keyed && e.Overload != graph.AnyOverload && w.direction == graph.Out {
			to.Symbol = g.Picked(s, e.Overload)[0]
		}
		if to.Key != nil {
			to.Symbol, _ = Delegate(g, s)
			for _, other := range edges {
				if FiredKey(g, other) == to.Key && g.Tier(other.To) != graph.Test {
					to.Handlers++
				}
			}
		}
		next = append(next, to)
	}
	if n.Parent == NoParent && w.direction == graph.Out {
		w.admitWrapped(n.Symbol, next)
	}
	return next
}

// admitWrapped counts the only function that a short start calls as no utility, since it is all that the start does.
func (w *walker) admitWrapped(start graph.SymbolID, callees []node) {
	var working []int
	for i, n := range callees {
		if kind := w.g.Decl(n.Symbol).Kind; kind.Callable() && kind != facts.KindConstructor && !n.reports {
			working = append(working, i)
		}
	}
	if d := w.g.Decl(start); len(working) == 1 && d.End-d.Start < utilityLines && callees[working[0]].IsUtility {
		callees[working[0]].IsUtility, callees[working[0]].step = false, plainStep
	}
}

func wordsOfName(g *graph.Graph, s graph.SymbolID) []words.Word {
	name := g.ShortName(s)
	if g.Decl(s).Kind == facts.KindKey {
		name = g.Registration(s).Key.Name
	}
	var all []words.Word
	for word := range words.Split(name) {
		if known := words.Of(word); known != words.None {
			all = append(all, known)
		}
	}
	return all
}

// themeShare returns how many of the words of a theme the name of s holds, from 0 to 1.
func (w *walker) themeShare(s graph.SymbolID, theme []words.Word) float32 {
	name, held := wordsOfName(w.g, s), 0
	for _, word := range theme {
		if slices.Contains(name, word) {
			held++
		}
	}
	return float32(held) / float32(max(len(theme), 1))
}

// countImplementations returns how many of edges the call behind e may take. It is 0 for a direct call.
func countImplementations(g *graph.Graph, edges []graph.Edge, e graph.Edge) int {
	if e.Link != graph.Interface && e.Link != graph.Guess {
		return 0
	}
	n := 0
	for _, other := range edges {
		if other.Link == e.Link && other.Line == e.Line && g.ShortName(other.To) == g.ShortName(e.To) && g.Tier(other.To) != graph.Test {
			n++
		}
	}
	return n
}

func (w *walker) stepOf(e graph.Edge) float32 {
	step := float32(plainStep)
	switch {
	case e.Link == graph.Guess:
		step *= guessedStep
	case e.Link == graph.Keyed && e.Role == facts.RoleRead:
		step *= registeredStep
	}
	if w.g.Tier(w.direction.Far(e)) == graph.Generated {
		step *= generatedStep
	}
	if callers := w.callersOf(e.To); callers > fewCallers {
		step *= float32(math.Pow(fewCallers/float64(callers), sharingEffect))
	}
	return step
}

func (w *walker) isUtility(s graph.SymbolID) bool {
	callers, d := w.callersOf(s), w.g.Decl(s)
	if d.Kind == facts.KindKey {
		return false
	}
	return callers >= 3*utilityCallers || callers >= utilityCallers && d.End-d.Start < utilityLines
}

// callersOf counts the symbols outside tests that use s or what it implements.
func (w *walker) callersOf(s graph.SymbolID) int {
	if count, known := w.callers[s]; known {
		return count
	}
	g, count := w.g, 0
	used := append(g.Related(s, facts.RoleOverrides, graph.Out), s)
	if g.Decl(s).Kind == facts.KindConstructor {
		used = append(used, g.Parent(s))
	}
	for _, target := range used {
		previous := s
		for _, e := range g.To(target) {
			if e.From != previous && e.Role.IsUse() && e.Role != facts.RoleType && e.Link != graph.Guess && g.Tier(e.From) != graph.Test {
				count++
				previous = e.From
			}
		}
	}
	w.callers[s] = count
	return count
}

// edges returns the edges along which the flow goes on from n, one to each symbol.
func (w *walker) edges(n node) []graph.Edge {
	g, s := w.g, n.Symbol
	if w.direction == graph.In {
		// What registers a handler does not set it off, so the way back ends at a key that nothing fires.
		return slices.DeleteFunc(callers(g, s), func(e graph.Edge) bool { return g.Decl(s).Kind == facts.KindKey && e.Role != facts.RoleCall })
	}
	kind := g.Decl(s).Kind
	if (n.Parent == NoParent || n.Via.Role == facts.RoleMemberOf) && !kind.Callable() {
		return append(Callees(g, s), entryMembers(g, s)...)
	}
	if n.Parent == NoParent && g.DeclaresOnly(s) && !g.IsRPC(s) {
		var edges []graph.Edge
		for _, implementation := range g.Implementations(s) {
			edges = append(edges, graph.Edge{From: s, To: implementation, Line: g.Decl(s).Line, Role: facts.RoleCall, Link: graph.Interface})
		}
		// A client's interface makes requests, though it has no code.
		return append(edges, slices.DeleteFunc(Callees(g, s), func(e graph.Edge) bool { return FiredKey(g, e) == nil })...)
	}
	calls := Callees(g, s)
	if n.verbs != 0 && w.request.Lines != nil {
		calls = w.callsOfRequest(n)
	}
	// Listeners often share one name, and differ only in the event that they take.
	if overload := g.OverloadOf(s); n.Via.Link == graph.Keyed && overload != graph.AnyOverload {
		calls = calleesOfOverload(g, s, overload)
	}
	return slices.DeleteFunc(slices.Clone(calls), func(e graph.Edge) bool {
		return saysNothing(g, s, e, calls) || isOfAnotherClass(g, n, e)
	})
}

// isOfAnotherClass reports whether e leads from an inherited method to an override that the object at hand lacks.
func isOfAnotherClass(g *graph.Graph, n node, e graph.Edge) bool {
	base, owner := g.Parent(n.Symbol), g.Parent(e.To)
	return e.Link == graph.Interface && n.self != base && g.Extends(owner, base) && !g.Extends(n.self, owner) && !g.Extends(owner, n.self)
}

// saysNothing reports whether another of the calls of s tells all that e does.
func saysNothing(g *graph.Graph, s graph.SymbolID, e graph.Edge, calls []graph.Edge) bool {
	d := g.Decl(e.To)
	switch {
	case d.Kind == facts.KindKey:
		kind := g.Registration(e.To).Key.Kind
		// Reading a setting runs nothing, and a service's key only leads to the class whose method is called.
		return kind == facts.KeySetting || kind == facts.KeyService
	case e.From == s && e.Line < g.Decl(s).Line && d.End-d.Start < utilityLines && e.Line >= g.Decl(s).Start:
		return true // a small decorator only marks s
	case d.Flags&facts.Local != 0 && isWithin(g, e.To, s):
		return true // its calls count as those of s
	case d.Kind == facts.KindClass:
		return slices.ContainsFunc(calls, func(other graph.Edge) bool {
			return g.Decl(other.To).Kind == facts.KindConstructor && g.Primary(g.Parent(other.To)) == e.To
		})
	case g.DeclaresOnly(e.To) && !g.IsRPC(e.To):
		return slices.ContainsFunc(calls, func(other graph.Edge) bool {
			return other.Link == graph.Interface && g.Tier(other.To) != graph.Test && !g.DeclaresOnly(other.To) && g.ShortName(other.To) == g.ShortName(e.To)
		})
	case e.Role == facts.RoleRead && d.Kind.Callable():
		// A task is named where it is queued, and the row of its key says more.
		return slices.ContainsFunc(calls, func(other graph.Edge) bool {
			handler, delegates := Delegate(g, other.To)
			return other.Line == e.Line && other.Role == facts.RoleCall && delegates && handler == e.To
		})
	default:
		return false
	}
}

// entryMembers returns edges to the functions of a class, an object or a file that none of the others calls.
func entryMembers(g *graph.Graph, s graph.SymbolID) []graph.Edge {
	members := slices.DeleteFunc(g.Members(s), func(m graph.SymbolID) bool {
		d := g.Decl(m)
		return !d.Kind.Callable() && d.Kind != facts.KindClass || d.Flags&facts.Implied != 0 || g.Primary(m) != m
	})
	called := map[graph.SymbolID]bool{}
	for _, m := range members {
		for _, e := range g.Calls(m) {
			called[e.To] = called[e.To] || e.To != m
		}
	}
	var edges []graph.Edge
	for _, m := range members {
		if !called[m] {
			edges = append(edges, graph.Edge{From: s, To: m, Line: g.Decl(m).Line, Role: facts.RoleMemberOf})
		}
	}
	return edges
}

// callers returns one edge from each function that calls s or hands it on. A nested function's calls count as those
// of the function around it.
func callers(g *graph.Graph, s graph.SymbolID) []graph.Edge {
	var edges []graph.Edge
	seen := map[graph.SymbolID]bool{s: true}
	isHandler := g.HandlesRPC(s)
	for _, e := range g.UsesOf(s) {
		if isHandler && g.IsGenerated(e.From) {
			continue // it only carries the calls of the rpc
		}
		for g.Decl(e.From).Flags&facts.Local != 0 && g.Decl(e.From).Kind != facts.KindKey && g.IsSymbol(g.Parent(e.From)) {
			e.From = g.Parent(e.From)
		}
		e.From = g.Primary(e.From)
		if e.Role != facts.RoleType && !seen[e.From] {
			seen[e.From] = true
			edges = append(edges, e)
		}
	}
	return edges
}
