package graph

import (
	"iter"
	"math"
	"slices"

	"skel/index/internal/facts"
	"skel/index/internal/parallel"
)

const (
	damping    = 0.85
	iterations = 20 // the order of the top ranks has settled well before

	// A use from a test, or from the same file, says less about importance than one from other code.
	testWeight     = 0.1
	sameFileWeight = 0.25
	// The files of a package all use each other, and would pass their rank round in a circle.
	samePackageWeight = 0.05
	// A field is read far more often than it is thought about.
	fieldWeight = 0.1
	// A call reaches only one of a member's implementations.
	implementationWeight = 0.3
)

type arc struct {
	from, to uint32
	weight   float32
}

// pageRank returns ranks that are still to be scaled. What a node does not pass on is spread like the prior, which
// only scales the result, so it is left out. A node without arcs therefore keeps its prior and moves no other.
func pageRank(prior []float32, arcs ...[]arc) []float32 {
	total := make([]float32, len(prior))
	for _, some := range arcs {
		for _, a := range some {
			total[a.from] += a.weight
		}
	}
	for _, some := range arcs {
		for i := range some {
			// A node whose only uses are weak passes on little, not everything.
			some[i].weight *= damping / max(1, total[some[i].from])
		}
	}
	rank, next := slices.Clone(prior), total
	for range iterations {
		copy(next, prior)
		for _, some := range arcs {
			for _, a := range some {
				next[a.to] += rank[a.from] * a.weight
			}
		}
		rank, next = next, rank
	}
	return rank
}

// ranks add up to 1 when they are divided by their sum.
type ranks struct {
	raw []float32
	sum float64
}

func scaled(raw []float32) ranks {
	r := ranks{raw: raw}
	for _, rank := range raw {
		r.sum += float64(rank)
	}
	return r
}

func (r ranks) of(node uint32) float64 {
	if r.sum == 0 {
		return 0
	}
	return float64(float32(float64(r.raw[node]) / r.sum))
}

func (g *Graph) priorOf(file FileID) float32 {
	if g.Tiers[file] != Main {
		return testWeight
	}
	return 1
}

// weightOf returns what a use of s counts.
func (g *Graph) weightOf(s SymbolID) float32 {
	if g.InOutline(s) && g.Decl(s).Kind != facts.KindFile {
		return 0
	}
	if kind := g.Decl(s).Kind; kind == facts.KindField || kind == facts.KindNote {
		return fieldWeight
	}
	return 1
}

func (g *Graph) priorOfSymbol(s SymbolID) float32 {
	prior := g.weightOf(s) * g.priorOf(g.fileOf[s])
	if d := g.Decl(s); d.Kind == facts.KindTest || d.Flags&facts.TestOnly != 0 {
		prior *= testWeight // a file has many, and together they count about as the file does
	}
	return prior
}

// withNewSymbols completes the ranks that were carried over.
func (g *Graph) withNewSymbols(raw []float32) []float32 {
	for s, rank := range raw {
		// The parts of outlines stay at 0, and stored ranks cannot be written to.
		if rank == 0 && g.weightOf(SymbolID(s)) != 0 {
			raw[s] = g.priorOfSymbol(SymbolID(s))
		}
	}
	return raw
}

func (g *Graph) rankSymbols() []float32 {
	prior, arcs := make([]float32, g.Symbols()), make([][]arc, len(g.Files))
	g.joined()
	parallel.Workers(len(g.Files), func(files iter.Seq[int]) {
		var edges []Edge
		var found []arc
		for i := range files {
			file := FileID(i)
			for s := g.first[file]; s < g.first[file+1]; s++ {
				prior[s] = g.priorOfSymbol(s)
			}
			edges = g.appendEdgesFrom(edges[:0], file)
			found = g.appendArcs(found[:0], edges)
			arcs[file] = slices.Clone(found)
		}
	})
	return pageRank(prior, arcs...)
}

// appendArcs reorders the edges that start in one file. Several uses of one symbol by another count once.
func (g *Graph) appendArcs(arcs []arc, edges []Edge) []arc {
	edges = slices.DeleteFunc(edges, func(e Edge) bool {
		if e.Role == facts.RoleOverrides { // what is asked of a member is asked of its implementations
			arcs = append(arcs, arc{uint32(e.To), uint32(e.From), implementationWeight})
		}
		return e.Link == Guess || !e.Role.IsUse() || e.Role == facts.RoleSet || e.From == e.To
	})
	pairs := make([]uint64, len(edges))
	for i, e := range edges {
		pairs[i] = uint64(e.From)<<32 | uint64(e.To)
	}
	slices.Sort(pairs)
	for _, pair := range slices.Compact(pairs) {
		from, to := SymbolID(pair>>32), SymbolID(pair)
		weight := g.weightOf(to)
		if g.fileOf[from] == g.fileOf[to] {
			weight *= sameFileWeight
		}
		// A call of super would pass rank round in a circle.
		if g.nameHash(from) != g.nameHash(to) || g.Decl(to).Kind != facts.KindMethod || !g.overrides(from, to) {
			arcs = append(arcs, arc{uint32(from), uint32(to), weight})
		}
	}
	return arcs
}

// Rank returns the PageRank of s among all symbols.
func (g *Graph) Rank(s SymbolID) float64 { return g.rank.get().of(uint32(s)) }

// ByRank returns all symbols, the highest rank first. The result must not be changed.
func (g *Graph) ByRank() []SymbolID { return g.byRank() }

func (g *Graph) sortByRank() []SymbolID {
	// Positive floats sort like their bits, which makes this a sort of plain integers.
	keys := make([]uint64, g.Symbols())
	for s, rank := range g.rank.get().raw {
		keys[s] = uint64(^math.Float32bits(rank))<<32 | uint64(s)
	}
	slices.Sort(keys)
	symbols := make([]SymbolID, len(keys))
	for i, key := range keys {
		symbols[i] = SymbolID(key)
	}
	return symbols
}
