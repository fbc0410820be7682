package search

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/parallel"
)

// A Scope limits a search.
type Scope struct {
	From, To graph.FileID
	// Accepts, if set, must also hold.
	Accepts func(graph.SymbolID) bool
	// Tests says that tests are asked for. Otherwise a search passes over their titles.
	Tests bool
	// Outlines says that the scope holds the parts of outlines in place of code.
	Outlines bool
}

// Everywhere is the scope of the whole project.
func Everywhere(g *graph.Graph) Scope { return Scope{To: graph.FileID(len(g.Files))} }

// Where returns the part of the scope for which accepts holds too. Nil accepts everything.
func (sc Scope) Where(accepts func(graph.SymbolID) bool) Scope {
	first := sc.Accepts
	if first != nil && accepts != nil {
		sc.Accepts = func(s graph.SymbolID) bool { return first(s) && accepts(s) }
	} else if accepts != nil {
		sc.Accepts = accepts
	}
	return sc
}

// Holds reports whether s is a symbol within the scope.
func (sc Scope) Holds(g *graph.Graph, s graph.SymbolID) bool {
	file := g.FileOf(s)
	return file >= sc.From && file < sc.To && g.IsSymbol(s) && g.InOutline(s) == sc.Outlines && (sc.Accepts == nil || sc.Accepts(s))
}

// A Hit is a symbol that a search found.
type Hit struct {
	Symbol graph.SymbolID
	Match  Match
	Score  float32
	// The score of a query of one word is made of name, and that of any other of words.
	name  nameScore
	words *candidate
	// crowding is what it has lost to better hits in its file.
	crowding float32
}

// A nameScore is (similarity + text) × centrality × prior.
type nameScore struct{ similarity, text, centrality, prior float32 }

// codeHits is Symbols without the outlines.
func codeHits(g *graph.Graph, text string, scope Scope) ([]Hit, *Doubt) {
	q := parse(text)
	q.wantsTests = q.wantsTests || scope.Tests
	m, names := q.match(g, scope)
	defer m.release()
	if len(q.tokens) == 1 {
		return m.byName(names, scope), nil
	}
	l := m.shortlist(scope, names)
	hits := l.hits(names)
	if len(hits) > 0 && hits[0].Match <= Folded {
		return hits, nil
	}
	return hits, l.doubt()
}

// match finds the query's words, and the symbols in scope that it names.
func (q *query) match(g *graph.Graph, scope Scope) (m *textMatch, names map[graph.SymbolID]nameMatch) {
	parallel.For(2, func(job int) {
		if job == 0 {
			m = matchText(g, q, scope.Outlines)
			return
		}
		names = q.matchNames(g, scope)
		maps.DeleteFunc(names, func(s graph.SymbolID, _ nameMatch) bool { return !scope.Holds(g, s) || !q.admits(g, s) })
	})
	return m, names
}

// admits reports whether s can be a hit: the first of its namesakes, and no test's title unless tests are asked for.
func (q *query) admits(g *graph.Graph, s graph.SymbolID) bool {
	return g.Primary(s) == s && (q.wantsTests || g.Decl(s).Kind != facts.KindTest)
}

// closeTypo is the similarity from which a name is surely what was meant: one slip in eight letters.
const closeTypo = 0.84

// byName ranks for a query of one word, which is a name or a part of one.
func (m *textMatch) byName(names map[graph.SymbolID]nameMatch, scope Scope) []Hit {
	g, q, w := m.g, m.q, &weights.Names
	var hits []Hit
	add := func(s graph.SymbolID, match nameMatch) {
		n := nameScore{match.similarity, w.Text * m.of(s), centrality(g, s), q.prior(g, s)}
		hits = append(hits, Hit{Symbol: s, Match: match.how, Score: (n.similarity + n.text) * n.centrality * n.prior, name: n})
	}
	for s, match := range names {
		add(s, match)
	}
	files, _ := m.roughOrder(scope)
	for _, symbols := range m.bestSymbols(files, scope) {
		for _, s := range symbols {
			if _, named := names[s]; !named {
				add(s, nameMatch{Words, w.WholeName * w.Text * m.of(s) * m.readName(g.ShortName(s)).ofName})
			}
		}
	}
	mistyped := slices.ContainsFunc(hits, func(h Hit) bool { return h.Match == Typo && h.name.similarity >= closeTypo })
	sortHits(hits, func(h Hit) Match {
		switch {
		case mistyped && h.Match > Substring:
			return Words
		case h.Match == Prefix && g.Tier(h.Symbol) == graph.Test && !q.wantsTests:
			return Typo
		default:
			return min(h.Match, Typo)
		}
	})
	if len(hits) == 0 {
		return nil
	}
	floor := w.LeastShare * min(1, hits[0].Score)
	return slices.DeleteFunc(hits, func(h Hit) bool { return h.Match > Prefix && h.Score < floor })
}

func sortHits[Tier cmp.Ordered](hits []Hit, tier func(Hit) Tier) {
	slices.SortFunc(hits, func(a, b Hit) int {
		return cmp.Or(cmp.Compare(tier(a), tier(b)), cmp.Compare(b.Score, a.Score), cmp.Compare(a.Symbol, b.Symbol))
	})
}

// hits ranks for a query of several words. What it names outright comes first.
func (l *shortlist) hits(names map[graph.SymbolID]nameMatch) []Hit {
	hits := make([]Hit, len(l.candidates))
	for i := range l.candidates {
		c := &l.candidates[i]
		hits[i] = Hit{Symbol: c.symbol, Match: Words, Score: c.score, words: c}
		if match, named := names[c.symbol]; named {
			hits[i].Match = match.how
		}
	}
	tier := func(h Hit) int {
		if h.Match == Exact && names[h.Symbol].similarity == withHome {
			return -1
		}
		return int(min(h.Match, Prefix))
	}
	sortHits(hits, tier)
	inFile := map[graph.FileID]float32{}
	for i := range hits {
		h, file := &hits[i], l.g.FileOf(hits[i].Symbol)
		h.crowding = weights.Page.Crowding * log1p(inFile[file])
		h.Score -= h.crowding
		inFile[file]++
	}
	sortHits(hits, tier)
	if len(hits) == 0 {
		return nil
	}
	floor := hits[0].Score - weights.Page.Margin
	return slices.DeleteFunc(hits, func(h Hit) bool { return h.Match > Prefix && h.Score < floor })
}

// Explain takes the score apart.
func (h Hit) Explain(intent Intent) string {
	how := fmt.Sprintf("match: %s; intent: %s", h.Match, intent)
	if c := h.words; c != nil {
		return fmt.Sprintf("%.2f = symbol (%s) + file (%s) - crowding %.2f; %s",
			h.Score, partsOf(&c.signals, &weights.Symbol), partsOf(c.file, &weights.File), h.crowding, how)
	}
	n := h.name
	return fmt.Sprintf("%.3f = (name %.3f + text %.3f) x centrality %.2f x prior %.2f; %s", h.Score, n.similarity, n.text, n.centrality, n.prior, how)
}
