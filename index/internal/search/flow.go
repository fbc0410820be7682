package search

import (
	"cmp"
	"fmt"
	"math"
	"path"
	"slices"

	"skel/index/internal/graph"
)

const (
	seedCount    = 60
	reachedCount = 200 // that the spread adds to the candidates
)

// A Found is a symbol that a question needs. The one that it needs most has a Relevance of 1.
type Found struct {
	Symbol    graph.SymbolID
	Relevance float32
	// Chance is its part of the odds of all that were weighed. A question with one clear answer leaves the rest little.
	Chance  float32
	signals flowSignals
}

func (f *Found) score() float32 { return weighted(&f.signals, &weights.Flow) }

// Explain takes the score apart from which the relevance comes.
func (f Found) Explain() string {
	return fmt.Sprintf("relevance %.2f, from %.2f = %s", f.Relevance, f.score(), partsOf(&f.signals, &weights.Flow))
}

// An exploration is the state of one question.
type exploration struct{ *shortlist }

// Explore finds the n symbols that a question needs most. A search finds seeds, and weight spreads from them
// along the graph.
func Explore(g *graph.Graph, question string, scope Scope, n int) ([]Found, *Doubt) {
	m, names := parse(question).match(g, scope)
	defer m.release()
	x := exploration{m.shortlist(scope, names)}
	doubt := x.doubt()
	if len(x.candidates) == 0 {
		return nil, doubt
	}
	found := x.flow()
	for i := range found {
		found[i].Relevance = found[i].score()
	}
	slices.SortFunc(found, func(a, b Found) int {
		return cmp.Or(cmp.Compare(b.Relevance, a.Relevance), cmp.Compare(a.Symbol, b.Symbol))
	})
	best, odds := found[0].Relevance, float32(0)
	for _, f := range found {
		odds += exp(f.Relevance - best)
	}
	found = found[:min(n, len(found))]
	for i, f := range found {
		found[i].Chance, found[i].Relevance = exp(f.Relevance-best)/odds, exp((f.Relevance-best)*weights.Spread.Relevance)
	}
	return found, doubt
}

func exp(x float32) float32 { return float32(math.Exp(float64(x))) }

func (x exploration) bestScore() float32 {
	return slices.MaxFunc(x.candidates, func(a, b candidate) int { return cmp.Compare(a.score, b.score) }).score
}

// seeds returns the best candidates, with scores that add up to 1.
func (x exploration) seeds() []scored {
	best, seeds := x.bestScore(), topK[graph.SymbolID]{n: seedCount}
	for _, c := range x.candidates {
		seeds.offer(c.symbol, exp((c.score-best)*weights.Spread.Sharpness))
	}
	var sum float32
	for _, seed := range seeds.best() {
		sum += seed.score
	}
	for i := range seeds.kept {
		seeds.kept[i].score /= sum
	}
	return seeds.kept
}

// A gathering is where the weight of the seeds lies, and what they call.
type gathering struct {
	own, called map[graph.SymbolID]float32
	inFile      map[graph.FileID]float32
	inFolder    map[string]float32
}

func (x exploration) gather(seeds []scored) gathering {
	g := x.g
	at := gathering{map[graph.SymbolID]float32{}, map[graph.SymbolID]float32{}, map[graph.FileID]float32{}, map[string]float32{}}
	for _, seed := range seeds {
		at.own[seed.id] = seed.score
		at.inFile[g.FileOf(seed.id)] += seed.score
		at.inFolder[path.Dir(g.Path(seed.id))] += seed.score
		seen := map[graph.SymbolID]bool{seed.id: true}
		for _, e := range g.Calls(seed.id) {
			at.called[e.To] += seed.score * oneIf(!seen[e.To])
			seen[e.To] = true
		}
	}
	return at
}

// flow returns the candidates and what they lead to, with their signals.
func (x exploration) flow() []Found {
	g, seeds := x.g, x.seeds()
	reached, spread := x.spread(seeds), map[graph.SymbolID]float32{}
	for _, r := range reached {
		spread[r.id] = r.score
	}
	for _, r := range top(reached, reachedCount) {
		if x.scope.Holds(g, r.id) && x.q.admits(g, r.id) {
			x.take(r.id)
		}
	}
	x.score()
	best, at := x.bestScore(), x.gather(seeds)
	level := func(weight float32) float32 { return log1p(100*max(weight, 0)) / 3 }
	found := make([]Found, len(x.candidates))
	for i, c := range x.candidates {
		s, in, file := c.symbol, &c.signals, c.file
		isOutsider := func(e graph.Edge) bool { return g.FileOf(e.From) != g.FileOf(s) && g.Tier(e.From) == graph.Main }
		found[i] = Found{Symbol: s, signals: flowSignals{
			Search: max(c.score-best, -12) / 4, Text: in.Relative, NameShare: in.NameShare, FileSize: file.Size,
			Spread: level(3 * spread[s]), Callers: level(at.called[s]),
			InFile: level(at.inFile[g.FileOf(s)] - at.own[s]), InFolder: level(at.inFolder[path.Dir(g.Path(s))] - at.own[s]),
			Size: in.Size, Calls: log1p(float32(len(g.From(s)))) / 3,
			Exposed: oneIf(slices.ContainsFunc(g.To(s), isOutsider)), HasDoc: oneIf(g.Decl(s).Doc != 0),
			Method: in.Method, Class: in.Class, Type: in.Type, Variable: in.Variable, Field: in.Field, Key: in.Key,
			Local: in.Local, Abstract: in.Abstract, View: in.View, Outside: file.Test + file.Generated + file.Stub,
		}}
	}
	return found
}
