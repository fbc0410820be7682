package query

import (
	"container/heap"
	"math"
	"slices"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/search"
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
	utility     bool
	repeats     int // the calls from here to symbols that stand elsewhere in the tree
	children    int
}

const (
	// maxNodes bounds a walk. In a large repository it goes about ten hops deep along the specific calls.
	maxNodes = 3000
	// leastReach ends a way that has passed several utilities or guesses.
	leastReach = 0.01
	maxHops    = 150
)

// TraceFlow follows calls from starts, or back to their entry points. The branches that match focus go deep.
func TraceFlow(g *graph.Graph, starts []graph.SymbolID, direction graph.Direction, focus string) *Trace {
	nodes := newWalker(g, direction).walk(starts, maxNodes)
	if strings.TrimSpace(focus) == "" {
		return choose(g, nodes, direction, nil, 1)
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
		t := choose(g, nodes, direction, nil, 1)
		t.FocusMissed = true
		return t
	}
	return choose(g, nodes, direction, relevance, focusedAttention)
}

// LeftOut counts what the first n hops call that has no row among them.
func (t *Trace) LeftOut(n int) (utilities, repeats, others int) {
	shown := make([]bool, len(t.nodes))
	for _, at := range t.order[:n] {
		shown[at] = true
		repeats += t.nodes[at].repeats
	}
	for at, node := range t.nodes {
		switch {
		case shown[at] || node.Parent == NoParent || !shown[node.Parent]:
		case node.utility:
			utilities++
		default:
			others++
		}
	}
	return utilities, repeats, others
}

// A walker finds the best way to each symbol, as Dijkstra's algorithm does, with products in place of sums.
type walker struct {
	g         *graph.Graph
	direction graph.Direction
	callers   map[graph.SymbolID]int
	avoid     map[graph.SymbolID]bool // told already, in another trace
}

func newWalker(g *graph.Graph, direction graph.Direction) *walker {
	return &walker{g: g, direction: direction, callers: map[graph.SymbolID]int{}}
}

// walk returns at most limit nodes, each after its parent.
func (w *walker) walk(starts []graph.SymbolID, limit int) []node {
	var nodes []node
	pending := &nodeQueue{}
	for _, s := range starts {
		pending.add(node{Hop: Hop{Symbol: s, Parent: NoParent}, reach: 1, step: 1})
	}
	placed := map[graph.SymbolID]bool{}
	for pending.Len() > 0 && len(nodes) < limit {
		n := pending.take()
		if placed[n.Symbol] || w.avoid[n.Symbol] {
			if n.Parent != NoParent && !n.utility {
				nodes[n.Parent].repeats++
			}
			continue
		}
		placed[n.Symbol] = true
		if n.Parent != NoParent {
			nodes[n.Parent].children++
		}
		nodes = append(nodes, n)
		if n.reach < leastReach {
			continue
		}
		for _, next := range w.next(n) {
			next.Parent, next.reach = len(nodes)-1, n.reach*next.step
			pending.add(next)
		}
	}
	return nodes
}

// A nodeQueue gives the node of the highest reach first, and among equals the one that came first.
type nodeQueue struct {
	all  []node
	heap []int
}

func (q *nodeQueue) add(n node) {
	q.all = append(q.all, n)
	q.heap = append(q.heap, len(q.all)-1)
	heap.Fix(q, len(q.heap)-1)
}

func (q *nodeQueue) take() node {
	first := q.all[q.heap[0]]
	heap.Pop(q)
	return first
}

func (q *nodeQueue) Len() int      { return len(q.heap) }
func (q *nodeQueue) Swap(i, j int) { q.heap[i], q.heap[j] = q.heap[j], q.heap[i] }
func (q *nodeQueue) Push(any)      {} // add does it, without boxing

func (q *nodeQueue) Pop() any {
	q.heap = q.heap[:len(q.heap)-1]
	return nil
}

func (q *nodeQueue) Less(i, j int) bool {
	a, b := q.all[q.heap[i]].reach, q.all[q.heap[j]].reach
	return a > b || a == b && q.heap[i] < q.heap[j]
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
	// A function is a utility from utilityCallers on if it is short, and from three times as many whatever its size.
	utilityCallers = 10
	utilityLines   = 20
)

// next returns the nodes one step from n, without their Parent and reach.
func (w *walker) next(n node) []node {
	g := w.g
	var next []node
	edges := w.edges(n)
	for i, e := range edges {
		s := w.direction.Far(e)
		if g.Tier(s) == graph.Test && g.Tier(n.Symbol) != graph.Test {
			continue
		}
		to := node{Hop: Hop{Symbol: s, Via: e}, step: w.stepOf(e)}
		if w.direction == graph.Out {
			to.Key, to.utility = FiredKey(g, e), w.isUtility(s)
			if i > 0 && e.Link == graph.Interface && edges[i-1].Link == graph.Interface && g.ShortName(edges[i-1].To) == g.ShortName(s) {
				to.step *= otherImplementationStep
			}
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
	return next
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
		return callers(g, s)
	}
	kind := g.Decl(s).Kind
	if n.Parent == NoParent && !kind.Callable() {
		return append(Callees(g, s), entryMembers(g, s)...)
	}
	if n.Parent == NoParent && g.DeclaresOnly(s) {
		var edges []graph.Edge
		for _, implementation := range g.Implementations(s) {
			edges = append(edges, graph.Edge{From: s, To: implementation, Line: g.Decl(s).Line, Role: facts.RoleCall, Link: graph.Interface})
		}
		return edges
	}
	calls := Callees(g, s)
	return slices.DeleteFunc(slices.Clone(calls), func(e graph.Edge) bool { return saysNothing(g, s, e, calls) })
}

// saysNothing reports whether another of the calls of s tells all that e does.
func saysNothing(g *graph.Graph, s graph.SymbolID, e graph.Edge, calls []graph.Edge) bool {
	d := g.Decl(e.To)
	switch {
	case d.Kind == facts.KindKey:
		kind := g.Registration(e.To).Key.Kind
		// Reading a setting runs nothing, and a service's key only leads to the class whose method is called.
		return kind == facts.KeySetting || kind == facts.KeyService
	case d.Flags&facts.Local != 0 && isWithin(g, e.To, s):
		return true // its calls count as those of s
	case d.Kind == facts.KindClass:
		return slices.ContainsFunc(calls, func(other graph.Edge) bool {
			return g.Decl(other.To).Kind == facts.KindConstructor && g.Primary(g.Parent(other.To)) == e.To
		})
	case g.DeclaresOnly(e.To):
		return slices.ContainsFunc(calls, func(other graph.Edge) bool {
			return other.Link == graph.Interface && g.Tier(other.To) != graph.Test && !g.DeclaresOnly(other.To) && g.ShortName(other.To) == g.ShortName(e.To)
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
	for _, e := range g.UsesOf(s) {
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
