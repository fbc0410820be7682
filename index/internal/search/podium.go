package search

import (
	"cmp"
	"slices"

	"skel/index/internal/graph"
)

type scored struct {
	symbol graph.SymbolID
	score  float32
}

func symbolsOf(list []scored) []graph.SymbolID {
	symbols := make([]graph.SymbolID, len(list))
	for i, s := range list {
		symbols[i] = s.symbol
	}
	return symbols
}

// A podium keeps the n best of what it is offered.
type podium struct {
	n     int
	kept  []scored
	floor float32 // nothing below it can be among them
}

func (p *podium) offer(candidate scored) {
	if candidate.score < p.floor || candidate.score == 0 {
		return
	}
	if p.kept = append(p.kept, candidate); len(p.kept) == 2*p.n {
		p.floor = p.best()[p.n-1].score
	}
}

// best returns them, best first.
func (p *podium) best() []scored {
	slices.SortFunc(p.kept, func(a, b scored) int {
		if a.score != b.score {
			return cmp.Compare(b.score, a.score)
		}
		return cmp.Compare(a.symbol, b.symbol)
	})
	p.kept = p.kept[:min(p.n, len(p.kept))]
	return p.kept
}

// top returns the n best, best first. It reuses the room of all.
func top(all []scored, n int) []scored {
	p := podium{n: n, kept: all[:0]}
	for _, candidate := range all {
		p.offer(candidate)
	}
	return p.best()
}
