package search

import (
	"cmp"
	"math"
	"slices"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
)

// centrality grows slowly with PageRank, from about 1 for a symbol that nothing uses.
func centrality(g *graph.Graph, s graph.SymbolID) float32 {
	return 1 + weights.Names.Rank*float32(math.Log1p(g.Rank(s)*float64(g.Code().Symbols)))
}

// prior is how likely a symbol is what anyone searches for, whatever its words. An exported function is 1.
func (q *query) prior(g *graph.Graph, s graph.SymbolID) float32 {
	weight := q.kindPrior(g, s) * q.rolePrior(g.Decl(s)) * q.tierPrior(g.Tier(s))
	if q.intent == Usage && len(g.To(s)) == 0 {
		weight *= weights.Names.Unused
	}
	return weight
}

func (q *query) kindPrior(g *graph.Graph, s graph.SymbolID) float32 {
	switch kind, w := g.Decl(s).Kind, &weights.Names; {
	case kind == facts.KindClass:
		return w.Class
	case kind == facts.KindMethod:
		return w.Method
	case kind == facts.KindVariable && q.intent != Definition: // else a constant is as likely as anything
		return w.Variable
	case kind == facts.KindField, kind == facts.KindConstructor, kind == facts.KindKey:
		return w.Minor
	default:
		return 1
	}
}

// rolePrior weighs who can use a declaration, and whether it declares or implements.
func (q *query) rolePrior(d *facts.Decl) float32 {
	w := &weights.Names
	declares := d.Kind == facts.KindInterface || d.Kind == facts.KindType || d.Kind == facts.KindMethod && d.Flags&facts.Abstract != 0
	switch {
	case d.Flags&facts.Local != 0:
		return w.Local
	case declares && q.intent == Definition:
		return w.AskedFor
	case declares && q.intent == Implementation:
		return w.Minor
	case declares && d.Kind == facts.KindMethod:
		return w.Abstract
	case d.Parent == facts.Top && d.Flags&facts.Exported == 0 && d.Kind != facts.KindKey:
		return w.Unexported
	default:
		return 1
	}
}

func (q *query) tierPrior(tier graph.Tier) float32 {
	switch {
	case tier == graph.Main:
		return 1
	case q.wantsTests:
		return weights.Names.AskedFor
	case tier == graph.Test:
		return weights.Names.Test
	default:
		return weights.Names.Generated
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
