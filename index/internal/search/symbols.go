package search

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/words"
)

// A Scope limits a search.
type Scope struct {
	From, To graph.FileID
	// Accepts, if set, must also hold.
	Accepts func(graph.SymbolID) bool
}

// Everywhere is the scope of the whole project.
func Everywhere(g *graph.Graph) Scope { return Scope{To: graph.FileID(len(g.Files))} }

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
)

// Symbols returns what matches text, best first. Overloads and merged declarations count once.
func Symbols(g *graph.Graph, text string, scope Scope) []Hit {
	q := parse(text)
	m := matchText(g, q)
	defer m.release()
	names := q.matchNames(g, scope)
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
		if scope.Holds(g, s) && g.Primary(s) == s {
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
			h.Name = nameBonus * h.Text * m.nameShare(g.ShortName(s), stemmer)
			h.Centrality *= support[i]
			h.Score = (h.Name + h.Text) * h.Centrality * h.Prior
			hits = append(hits, h)
		}
	}
	return ranked(g, hits, q)
}

// matchNames matches the token that is a name, if one is. "Owner.member" needs both to match.
func (q *query) matchNames(g *graph.Graph, scope Scope) map[graph.SymbolID]nameMatch {
	at := slices.IndexFunc(q.tokens, looksLikeName)
	if len(q.tokens) == 1 {
		at = 0
	}
	if at < 0 {
		return nil
	}
	token := q.tokens[at]
	found := matchNames(g, token, scope)
	if dot := strings.LastIndexByte(token, '.'); dot > 0 && dot < len(token)-1 {
		owner := strings.ToLower(token[:dot+1])
		for s, match := range matchNames(g, token[dot+1:], scope) {
			f := g.Files[g.FileOf(s)].Facts
			full := "." + strings.ToLower(f.Str(f.Info.Package)+"."+strings.TrimSuffix(g.Name(s), g.ShortName(s)))
			if strings.HasSuffix(full, "."+owner) {
				found[s] = match
			} else if _, known := found[s]; !known && match.how <= Folded {
				found[s] = nameMatch{Substring, 0.5}
			}
		}
	}
	for s, match := range found {
		if len(q.tokens) > 1 && match.how == Prefix { // the other words may well be a better guide
			found[s] = nameMatch{Substring, match.similarity}
		}
	}
	if len(q.tokens) > 3 { // in a sentence, a name is one clue among others
		for s, match := range found {
			found[s] = nameMatch{max(match.how, Substring), match.similarity * match.similarity * wholeNameBonus}
		}
	}
	return found
}

type scored struct {
	symbol graph.SymbolID
	score  float32
}

// top returns the n best, best first.
func top(all []scored, n int) []scored {
	order := func(a, b scored) int { return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(a.symbol, b.symbol)) }
	kept := all[:0]
	floor := float32(0)
	for _, candidate := range all {
		if candidate.score < floor || candidate.score == 0 {
			continue
		}
		if kept = append(kept, candidate); len(kept) == 2*n {
			slices.SortFunc(kept, order)
			kept, floor = kept[:n], kept[n-1].score
		}
	}
	slices.SortFunc(kept, order)
	return kept[:min(n, len(kept))]
}

// leaders returns the n symbols in scope whose words match best.
func (m *textMatch) leaders(scope Scope, n int) []graph.SymbolID {
	all := make([]scored, 0, len(m.symbols))
	for _, s := range m.symbols {
		if scope.Holds(m.g, s) && m.g.Primary(s) == s {
			all = append(all, scored{s, m.of(s) * m.q.prior(m.g, s)})
		}
	}
	var best []graph.SymbolID
	for _, leader := range top(all, n) {
		best = append(best, leader.symbol)
	}
	return best
}

// maxSupporters is how many edges of one symbol are looked at.
const maxSupporters = 40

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
	tier := func(h Hit) Match {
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

// centrality grows slowly with PageRank, from about 1 for a symbol that nothing uses.
func centrality(g *graph.Graph, s graph.SymbolID) float32 {
	return 1 + rankEffect*float32(math.Log1p(g.Rank(s)*float64(g.Symbols())))
}

// prior is how likely a symbol is what anyone searches for, whatever its words.
func (q *query) prior(g *graph.Graph, s graph.SymbolID) float32 {
	d, weight := g.Decl(s), float32(1)
	switch d.Kind {
	case facts.KindField, facts.KindConstructor:
		weight = 0.6
	case facts.KindKey:
		weight = keyPrior
		if g.Registration(s).Key.Kind == facts.KeySetting {
			weight = 0.65
		}
	case facts.KindClass:
		weight = 1 + classBonus
	case facts.KindMethod:
		weight = 1 - methodCost
	case facts.KindVariable:
		weight = variablePrior
	}
	if len(q.tokens) > 2 && (d.Kind == facts.KindType || d.Kind == facts.KindInterface) {
		weight = typePrior // a sentence describes behaviour
	}
	if len(q.tokens) > 2 && d.Flags&facts.Markup != 0 && !q.wantsViews {
		weight *= markupPrior
	}
	if len(q.tokens) > 2 && d.Kind != facts.KindClass {
		weight *= 1 - 4*substancePrior/(1+float32(d.Length)/15)
	}
	declares := d.Kind == facts.KindInterface || d.Kind == facts.KindType || d.Kind == facts.KindMethod && d.Flags&facts.Abstract != 0
	switch {
	case d.Flags&facts.Local != 0:
		weight *= 0.75
	case declares && q.intent == Definition:
		weight *= 1.1
	case declares && q.intent == Implementation:
		weight *= 0.6
	case declares && d.Kind == facts.KindMethod:
		weight *= 0.8
	case d.Parent == facts.Top && d.Flags&facts.Exported == 0 && d.Kind != facts.KindKey:
		weight *= 1 - privateCost
	}
	if q.intent == Usage && len(g.To(s)) == 0 {
		weight *= 0.6
	}
	switch tier := g.Tier(s); {
	case q.wantsTests && tier != graph.Main:
		weight *= 1.2
	case tier == graph.Test:
		weight *= 0.45
	case tier == graph.Generated:
		weight *= 0.55
	}
	return weight
}

// Order sorts symbols of one name the way a search for that name would.
func Order(g *graph.Graph, symbols []graph.SymbolID) {
	q := &query{}
	slices.SortFunc(symbols, func(a, b graph.SymbolID) int {
		return cmp.Or(cmp.Compare(centrality(g, b)*q.prior(g, b), centrality(g, a)*q.prior(g, a)), cmp.Compare(a, b))
	})
}
