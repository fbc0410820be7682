package search

import (
	"math"
	"slices"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
)

const (
	spreadRounds = 3
	spreadWidth  = 150 // how many symbols pass weight on in a round
)

func pow(x float32, y float64) float32 { return float32(math.Pow(float64(x), y)) }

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
		total = gather(total, place, seed.id, weights.Spread.Kept*seed.score)
	}
	known := map[graph.SymbolID][]scored{}
	for round, wave := 0, seeds; round < spreadRounds; round++ {
		var next []scored
		nextPlace := map[graph.SymbolID]int{}
		for _, from := range wave {
			if _, ok := known[from.id]; !ok {
				known[from.id] = x.neighbours(from.id)
			}
			for _, to := range known[from.id] {
				next = gather(next, nextPlace, to.id, weights.Spread.Onward*from.score*to.score)
			}
		}
		for _, reached := range next {
			total = gather(total, place, reached.id, reached.score)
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
	g, w := x.g, &weights.Spread
	var next []scored
	add := func(to graph.SymbolID, share float32, link graph.Link) {
		to = x.outermost(to)
		if to != s && g.IsSymbol(to) && (g.Tier(to) == graph.Main || x.q.wantsTests) && !slices.ContainsFunc(next, func(n scored) bool { return n.id == to }) {
			next = append(next, scored{to, share * w.shareOf(link) * pow(w.TextFloor+x.fit(to), 0.5) / x.ubiquity(to)})
		}
	}
	for _, e := range g.Calls(s) {
		add(e.To, w.Callee, e.Link)
	}
	normalise(next)
	callees := len(next)
	if len(g.To(s)) <= maxCallers {
		for _, e := range g.UsesOf(s) {
			add(e.From, w.Caller, e.Link)
		}
	}
	for _, other := range slices.Concat(g.Related(s, facts.RoleOverrides, graph.In), g.Related(s, facts.RoleInherits, graph.Out), g.Related(s, facts.RoleInstanceOf, graph.Out)) {
		add(other, w.Implementation, graph.Interface)
	}
	add(g.Parent(s), w.Member, graph.Direct)
	for _, member := range g.Members(s) {
		if g.Decl(member).Kind.Callable() {
			add(member, w.Member, graph.Direct)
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

// outermost returns the function that a nested one is part of, or else s.
func (x exploration) outermost(s graph.SymbolID) graph.SymbolID {
	for x.g.Decl(s).Flags&facts.Local != 0 && x.g.IsSymbol(x.g.Parent(s)) {
		s = x.g.Parent(s)
	}
	return x.g.Primary(s)
}

func (w *spreadWeights) shareOf(link graph.Link) float32 {
	return [...]float32{graph.Direct: 1, graph.Interface: w.Indirect, graph.Overloaded: w.Indirect, graph.Keyed: w.Indirect, graph.ByName: w.Indirect, graph.Guess: w.Guess}[link]
}
