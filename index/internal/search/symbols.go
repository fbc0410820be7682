package search

import (
	"cmp"
	"fmt"
	"slices"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/parallel"
	"skel/index/internal/words"
)

// A Scope limits a search.
type Scope struct {
	From, To graph.FileID
	// Accepts, if set, must also hold.
	Accepts func(graph.SymbolID) bool
	// Tests says that tests are asked for. Otherwise a search passes over their titles.
	Tests bool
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

// span returns the first symbol of the scope's files, and the one after the last.
func (sc Scope) span(g *graph.Graph) (from, to graph.SymbolID) {
	return g.ID(sc.From, facts.Top), g.ID(sc.To, facts.Top)
}

// Holds reports whether s is a symbol within the scope.
func (sc Scope) Holds(g *graph.Graph, s graph.SymbolID) bool {
	file := g.FileOf(s)
	return file >= sc.From && file < sc.To && g.IsSymbol(s) && (sc.Accepts == nil || sc.Accepts(s))
}

// A Hit is a symbol that a search found. Score is (Name + Text) × Centrality × Prior.
type Hit struct {
	Symbol     graph.SymbolID
	Match      Match
	Score      float32
	Name       float32 // how like the query the name is
	Text       float32 // BM25F
	Centrality float32 // from PageRank
	Prior      float32 // from the kind of symbol and of file, and the intent
}

const (
	// A hit that scores under this share of the best one is noise.
	minShareOfBest = 0.4
	// maxWordHits bounds the hits that match only by their words.
	maxWordHits = 300
	// Beside a name that was typed as one word, its parts count for little.
	partsWeight = 0.4
	// wholeNameBonus is what it adds when a name consists of the query's words.
	wholeNameBonus = 0.35
	// closeTypo is the similarity from which a name is surely what was meant: one slip in eight letters.
	closeTypo = 0.84
)

// Symbols returns what matches text, best first. Overloads and merged declarations count once.
func Symbols(g *graph.Graph, text string, scope Scope) []Hit {
	q := parse(text)
	q.wantsTests = q.wantsTests || scope.Tests
	var m *textMatch
	var names map[graph.SymbolID]nameMatch
	parallel.For(2, func(job int) {
		if job == 0 {
			m = matchText(g, q)
		} else {
			names = q.matchNames(g, scope)
		}
	})
	defer m.release()
	textWeight := float32(1)
	if len(q.tokens) == 1 {
		textWeight = partsWeight
	}
	hit := func(s graph.SymbolID, name nameMatch) Hit {
		h := Hit{Symbol: s, Match: name.how, Name: name.similarity, Text: textWeight * m.of(s), Centrality: centrality(g, s), Prior: q.prior(g, s)}
		if len(q.tokens) > 1 && name.how <= Prefix {
			h.Text *= 4 // the other words are there to choose among these
		}
		h.Score = (h.Name + h.Text) * h.Centrality * h.Prior
		return h
	}
	var hits []Hit
	for s, name := range names {
		if scope.Holds(g, s) && q.admits(g, s) {
			hits = append(hits, hit(s, name))
		}
	}
	stemmer := stemmers.Get().(*words.Stemmer)
	defer stemmers.Put(stemmer)
	leaders := m.leaders(scope, maxWordHits)
	support := m.support(leaders)
	for i, s := range leaders {
		if _, named := names[s]; !named {
			h := hit(s, nameMatch{how: Words})
			h.Name = wholeNameBonus * h.Text * m.nameShare(g.ShortName(s), stemmer)
			h.Centrality *= support[i]
			h.Score = (h.Name + h.Text) * h.Centrality * h.Prior
			hits = append(hits, h)
		}
	}
	return ranked(g, hits, q)
}

// admits reports whether s can be a hit: the first of its namesakes, and no test's title unless tests are asked for.
func (q *query) admits(g *graph.Graph, s graph.SymbolID) bool {
	return g.Primary(s) == s && (q.wantsTests || g.Decl(s).Kind != facts.KindTest)
}

// leaders returns the n symbols in scope whose words match best.
func (m *textMatch) leaders(scope Scope, n int) []graph.SymbolID {
	// The first round needs no look at a declaration, which for thousands of symbols is most of the work.
	first := podium{n: shortlist * n, kept: make([]scored, 0, 2*shortlist*n)}
	from, to := scope.span(m.g)
	for _, s := range m.symbols {
		if s >= from && s < to && (scope.Accepts == nil || scope.Holds(m.g, s)) {
			first.offer(scored{s, m.of(s) * m.q.tierPrior(m.g.Tier(s))})
		}
	}
	second := podium{n: n}
	for _, candidate := range first.best() {
		if s := candidate.symbol; m.g.IsSymbol(s) && m.q.admits(m.g, s) {
			second.offer(scored{s, m.of(s) * m.q.prior(m.g, s)})
		}
	}
	return symbolsOf(second.best())
}

// shortlist is how many times more symbols than are wanted get a close look.
const shortlist = 3

const (
	// maxSupporters is how many edges of one symbol are looked at.
	maxSupporters = 40
	// The most that matching callers, callees and neighbours in the file add to a score.
	callerSupport = 0.25
	calleeSupport = 0.1
	fileSupport   = 0.1
)

// support returns, for each of leaders, a factor from 1 that grows when its callers, its callees and the
// other symbols of its file match the words too: then it is part of the subject and no stray mention.
func (m *textMatch) support(leaders []graph.SymbolID) []float32 {
	g, factors := m.g, make([]float32, len(leaders))
	if len(leaders) == 0 {
		return nil
	}
	strength, inFile := map[graph.SymbolID]float32{}, map[graph.FileID]float32{}
	for _, s := range leaders {
		share := min(1, m.of(s)/m.of(leaders[0]))
		strength[s] = share * share * share
		inFile[g.FileOf(s)] += strength[s]
	}
	among := func(edges []graph.Edge, direction graph.Direction) (sum float32) {
		previous := graph.SymbolID(0)
		for _, e := range edges[:min(len(edges), maxSupporters)] {
			if other := direction.Far(e); other != previous && e.From != e.To {
				sum, previous = sum+strength[other], other
			}
		}
		return sum
	}
	for i, s := range leaders {
		factors[i] = 1 + callerSupport*saturate(among(g.To(s), graph.In)) + calleeSupport*saturate(among(g.From(s), graph.Out)) +
			fileSupport*saturate(inFile[g.FileOf(s)]-strength[s])
	}
	return factors
}

func ranked(g *graph.Graph, hits []Hit, q *query) []Hit {
	isSlip := func(h Hit) bool { return h.Match == Typo && h.Name >= closeTypo }
	mistyped := len(q.tokens) == 1 && slices.ContainsFunc(hits, isSlip)
	tier := func(h Hit) Match {
		if mistyped && h.Match > Substring {
			return Words
		}
		if h.Match == Prefix && g.Tier(h.Symbol) == graph.Test && !q.wantsTests {
			return Typo
		}
		return min(h.Match, Typo)
	}
	slices.SortFunc(hits, func(a, b Hit) int {
		return cmp.Or(cmp.Compare(tier(a), tier(b)), cmp.Compare(b.Score, a.Score), cmp.Compare(a.Symbol, b.Symbol))
	})
	if len(hits) == 0 {
		return nil
	}
	floor := minShareOfBest * min(1, hits[0].Score)
	return slices.DeleteFunc(hits, func(h Hit) bool { return h.Match > Prefix && h.Score < floor })
}

// Explain takes the score apart.
func (h Hit) Explain(intent Intent) string {
	return fmt.Sprintf("%.3f = (name %.3f + text %.3f) x centrality %.2f x prior %.2f; match: %s; intent: %s",
		h.Score, h.Name, h.Text, h.Centrality, h.Prior, h.Match, intent)
}
