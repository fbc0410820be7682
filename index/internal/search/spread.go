package search

import (
	"slices"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
)

const (
	spreadRounds = 3
	spreadWidth  = 150 // how many symbols pass weight on in a round
	ownWeight    = 0.5 // the share of its weight that a seed keeps
	onward       = 0.6 // the share that survives a step
)

// How a symbol's weight is shared among its neighbours.
const (
	calleeShare    = 0.35
	callerShare    = 0.6
	memberShare    = 0.45 // and its owner's
	implementShare = 1
)

var linkShare = [...]float32{graph.Direct: 1, graph.Interface: 0.8, graph.Keyed: 0.8, graph.Guess: 0.5}

// spread is personalised PageRank, cut off after a few steps and to the symbols that hold any weight.
func (x exploration) spread(seeds []scored) []scored {
	var total []scored
	place := map[graph.SymbolID]int{}
	gather := func(into []scored, places map[graph.SymbolID]int, s graph.SymbolID, weight float32) []scored {
		if i, ok := places[s]; ok {
			into[i].score += weight
			return into
		}
		places[s] = len(into)
		return append(into, scored{s, weight})
	}
	for _, seed := range seeds {
		total = gather(total, place, seed.symbol, ownWeight*seed.score)
	}
	known := map[graph.SymbolID][]scored{}
	for round, wave := 0, seeds; round < spreadRounds; round++ {
		var next []scored
		nextPlace := map[graph.SymbolID]int{}
		for _, from := range wave {
			if _, ok := known[from.symbol]; !ok {
				known[from.symbol] = x.neighbours(from.symbol)
			}
			for _, to := range known[from.symbol] {
				next = gather(next, nextPlace, to.symbol, onward*from.score*to.score)
			}
		}
		for _, reached := range next {
			total = gather(total, place, reached.symbol, reached.score)
		}
		wave = top(next, spreadWidth)
	}
	return total
}

// fit is how well the words of s match, where the best seed has 1.
func (x exploration) fit(s graph.SymbolID) float32 { return min(1, x.of(s)/x.best) }

// ubiquity damps the utilities that everything uses, which would collect the weight of every question.
// One that the question is about is spared.
func (x exploration) ubiquity(s graph.SymbolID) float32 {
	users := len(x.g.To(s))
	for _, base := range x.g.Related(s, facts.RoleOverrides, graph.Out) {
		users += len(x.g.To(base))
	}
	return pow(1+float32(users)/10, 0.5*float64(1-x.fit(s)))
}

// maxCallers is how many callers a symbol may have for any one of them to say something about it.
const maxCallers = 60

// neighbours returns where the weight of s goes next, and in what shares.
func (x exploration) neighbours(s graph.SymbolID) []scored {
	g := x.g
	var next []scored
	add := func(to graph.SymbolID, share float32, link graph.Link) {
		for g.Decl(to).Flags&facts.Local != 0 && g.IsSymbol(g.Parent(to)) {
			to = g.Parent(to)
		}
		to = g.Primary(to)
		if to != s && g.IsSymbol(to) && (g.Tier(to) == graph.Main || x.q.wantsTests) && !slices.ContainsFunc(next, func(n scored) bool { return n.symbol == to }) {
			next = append(next, scored{to, share * linkShare[link] * pow(textFloor+x.fit(to), 0.5) / x.ubiquity(to)})
		}
	}
	for _, e := range g.Calls(s) {
		add(e.To, calleeShare, e.Link)
	}
	normalise(next)
	callees := len(next)
	if len(g.To(s)) <= maxCallers {
		for _, e := range g.UsesOf(s) {
			add(e.From, callerShare, e.Link)
		}
	}
	for _, other := range slices.Concat(g.Related(s, facts.RoleOverrides, graph.In), g.Related(s, facts.RoleInherits, graph.Out), g.Related(s, facts.RoleInstanceOf, graph.Out)) {
		add(other, implementShare, graph.Interface)
	}
	add(g.Parent(s), memberShare, graph.Direct)
	for _, member := range g.Members(s) {
		if g.Decl(member).Kind.Callable() {
			add(member, memberShare, graph.Direct)
		}
	}
	normalise(next[callees:]) // apart, so that many callers do not starve the callees
	return next
}

// normalise scales shares down to a sum of at most 1.
func normalise(shares []scored) {
	var sum float32
	for _, share := range shares {
		sum += share.score
	}
	for i := range shares {
		shares[i].score /= max(sum, 1)
	}
}

const (
	// A function with at most this many words and callees only hands its work on.
	thinWords   = 45
	thinCallees = 2
	// delegateShare is how much of a thin function's relevance belongs to the code that does the work.
	delegateShare = 0.95
	maxDelegation = 5
)

// withDelegates follows the leading symbols through wrappers to the code behind them, which seldom shares
// their words: an answer that ends at a wrapper explains nothing.
func (x exploration) withDelegates(found []scored, leading int) []scored {
	var follow func(from scored, depth int)
	follow = func(from scored, depth int) {
		for _, to := range x.delegates(from.symbol) {
			next := scored{to, from.score * delegateShare / x.ubiquity(to)}
			if i := slices.IndexFunc(found, func(f scored) bool { return f.symbol == to }); i < 0 {
				found = append(found, next)
			} else {
				found[i].score = max(found[i].score, next.score)
			}
			if depth < maxDelegation {
				follow(next, depth+1)
			}
		}
	}
	for _, leader := range slices.Clone(found[:min(len(found), leading)]) {
		follow(leader, 1)
	}
	return found
}

// delegates returns the callees of s, if s is thin.
func (x exploration) delegates(s graph.SymbolID) []graph.SymbolID {
	g := x.g
	if d := g.Decl(s); d.Length > thinWords || d.Kind == facts.KindClass {
		return nil
	}
	var callees []graph.SymbolID
	for _, e := range g.Calls(s) {
		if e.To != s && e.Link != graph.Guess && !g.DeclaresOnly(e.To) && g.Tier(e.To) == graph.Main && x.scope.Holds(g, e.To) &&
			g.Decl(e.To).Flags&facts.Local == 0 && !slices.Contains(callees, e.To) {
			callees = append(callees, e.To)
		}
	}
	if len(callees) > thinCallees {
		return nil
	}
	return callees
}
