package search

import (
	"cmp"
	"math"
	"slices"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
)

// rankEffect keeps PageRank to settling near ties: the most central symbol gains about a half.
const rankEffect = 0.06

// centrality grows slowly with PageRank, from about 1 for a symbol that nothing uses.
func centrality(g *graph.Graph, s graph.SymbolID) float32 {
	return 1 + rankEffect*float32(math.Log1p(g.Rank(s)*float64(g.Symbols())))
}

// prior is how likely a symbol is what anyone searches for, whatever its words. An exported function is 1.
func (q *query) prior(g *graph.Graph, s graph.SymbolID) float32 {
	weight := q.kindPrior(g, s) * q.rolePrior(g.Decl(s)) * q.tierPrior(g.Tier(s))
	if q.intent == Usage && len(g.To(s)) == 0 {
		weight *= 0.6
	}
	return weight
}

func (q *query) kindPrior(g *graph.Graph, s graph.SymbolID) float32 {
	d, weight := g.Decl(s), float32(1)
	switch d.Kind {
	case facts.KindClass:
		return 1.08
	case facts.KindMethod:
		weight = 0.97
	case facts.KindVariable:
		if q.intent != Definition { // else a constant is as likely as anything
			weight = 0.65
		}
	case facts.KindField, facts.KindConstructor, facts.KindKey:
		weight = 0.6
	case facts.KindType, facts.KindInterface:
		if q.isSentence { // which describes behaviour
			weight = 0.5
		}
	}
	if !q.isSentence {
		return weight
	}
	if d.Flags&facts.Markup != 0 && !q.wantsViews {
		weight *= 0.85
	}
	return weight * (1 - 0.2/(1+float32(d.Length)/15)) // a one-liner seldom does what a sentence says
}

// rolePrior weighs who can use a declaration, and whether it declares or implements.
func (q *query) rolePrior(d *facts.Decl) float32 {
	declares := d.Kind == facts.KindInterface || d.Kind == facts.KindType || d.Kind == facts.KindMethod && d.Flags&facts.Abstract != 0
	switch {
	case d.Flags&facts.Local != 0:
		return 0.75
	case declares && q.intent == Definition:
		return 1.1
	case declares && q.intent == Implementation:
		return 0.6
	case declares && d.Kind == facts.KindMethod:
		return 0.8
	case d.Parent == facts.Top && d.Flags&facts.Exported == 0 && d.Kind != facts.KindKey:
		return 0.88
	default:
		return 1
	}
}

func (q *query) tierPrior(tier graph.Tier) float32 {
	switch {
	case tier == graph.Main:
		return 1
	case q.wantsTests:
		return 1.2
	case tier == graph.Test:
		return 0.45
	default:
		return 0.55
	}
}

// Ranked reduces symbols to the first of their namesakes, and sorts those the way a search for their name would.
// It reuses the room of symbols.
func Ranked(g *graph.Graph, symbols []graph.SymbolID) []graph.SymbolID {
	for i, s := range symbols {
		symbols[i] = g.Primary(s)
	}
	q := &query{}
	slices.SortFunc(symbols, func(a, b graph.SymbolID) int {
		return cmp.Or(cmp.Compare(centrality(g, b)*q.prior(g, b), centrality(g, a)*q.prior(g, a)), cmp.Compare(a, b))
	})
	return slices.Compact(symbols)
}
