package search

import (
	"cmp"
	"slices"

	"skel/index/internal/graph"
)

// A ranked is a file, a symbol or a declaration with a score above 0.
type ranked[ID cmp.Ordered] struct {
	id    ID
	score float32
}

type scored = ranked[graph.SymbolID]

func idsOf[ID cmp.Ordered](list []ranked[ID]) []ID {
	ids := make([]ID, len(list))
	for i, r := range list {
		ids[i] = r.id
	}
	return ids
}

// A topK keeps the n best of what it is offered.
type topK[ID cmp.Ordered] struct {
	n     int
	kept  []ranked[ID]
	floor float32 // nothing below it can be among them
}

func (p *topK[ID]) offer(id ID, score float32) {
	if score < p.floor || score == 0 {
		return
	}
	if p.kept = append(p.kept, ranked[ID]{id, score}); len(p.kept) == 2*p.n {
		p.floor = p.best()[p.n-1].score
	}
}

// best returns them, best first.
func (p *topK[ID]) best() []ranked[ID] {
	slices.SortFunc(p.kept, func(a, b ranked[ID]) int {
		if a.score != b.score {
			return cmp.Compare(b.score, a.score)
		}
		return cmp.Compare(a.id, b.id)
	})
	p.kept = p.kept[:min(p.n, len(p.kept))]
	return p.kept
}

// top returns the n best, best first. It reuses the room of all.
func top[ID cmp.Ordered](all []ranked[ID], n int) []ranked[ID] {
	p := topK[ID]{n: n, kept: all[:0]}
	for _, r := range all {
		p.offer(r.id, r.score)
	}
	return p.best()
}
