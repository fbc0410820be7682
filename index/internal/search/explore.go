package search

import (
	"math"
	"path"
	"slices"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/words"
)

// AsksForOverview reports whether a question is about the whole rather than any part.
func AsksForOverview(question string) bool {
	for _, token := range parse(question).tokens {
		if word := strings.ToLower(token); !overviewWords[word] && !framing[word] {
			return false
		}
	}
	return true
}

var overviewWords = setOf(`overview architecture structure structured organized organised layout tour summary summarize summarise
	describe main areas parts components modules high level high-level big picture project repo repository codebase code
	base app application whole show overall general quick brief`)

// Finding the seeds.
const (
	candidateCount    = 400
	seedCount         = 100
	questionNameBonus = 0.4
	frontDoorEffect   = 0.3
	// seedSharpness is the power of a candidate's score: many weak matches must not outweigh a good one.
	seedSharpness = 3
	// fileEffect and folderEffect are the powers of the weight that gathers around a candidate.
	fileEffect   = 0.25
	folderEffect = 0.3
)

// An emphasis is the powers of a symbol's size and of its PageRank in its worth.
type emphasis struct{ size, rank float64 }

// Seeds must be substantial; what the graph leads to has been vouched for already.
var asSeed, asReached = emphasis{0.2, 0.24}, emphasis{0.1, 0.2}

const (
	// textFloor is how well a symbol without any of the question's words fits, where the best one has 1.
	textFloor = 0.2
	// crowdCost is what a symbol loses for each better one in its file.
	crowdCost = 0.03
)

func pow(x float32, y float64) float32 { return float32(math.Pow(float64(x), y)) }

// An exploration is the state of one question.
type exploration struct {
	*textMatch
	scope Scope
	best  float32 // the highest score by words
}

// A Found is a symbol that a question needs. The one that it needs most has a Relevance of 1.
type Found struct {
	Symbol    graph.SymbolID
	Relevance float32
}

// Explore finds the n symbols that a question needs most. Words find seeds; the parts of
// the repository where seeds gather count for more; and weight spreads from the seeds along the graph.
func Explore(g *graph.Graph, question string, scope Scope, n int) []Found {
	x := exploration{matchText(g, parse(question)), scope, 0}
	defer x.release()
	seeds := x.route(x.candidates())
	if len(seeds) == 0 {
		return nil
	}
	var all []scored
	for _, seed := range seeds {
		x.best = max(x.best, x.of(seed.symbol), math.SmallestNonzeroFloat32)
	}
	for _, reached := range x.spread(seeds) {
		if s := reached.symbol; scope.Holds(g, s) {
			all = append(all, scored{s, reached.score * (textFloor + x.fit(s)) * x.worth(s, asReached)})
		}
	}
	// Tests explain something only where nothing else does.
	if main := slices.DeleteFunc(slices.Clone(all), func(c scored) bool { return g.Tier(c.symbol) == graph.Test }); len(main) > 0 && !x.q.wantsTests {
		all = main
	}
	best := x.varied(x.withDelegates(top(all, 3*n), n/4+1), n)
	found := make([]Found, len(best))
	for i, b := range best {
		found[i] = Found{b.symbol, b.score / best[0].score}
	}
	return found
}

// worth is how much a symbol can explain, whatever the question: real code that other code relies on.
func (x exploration) worth(s graph.SymbolID, by emphasis) float32 {
	g, d := x.g, x.g.Decl(s)
	weight, length := 1.0, float32(d.Length)
	switch {
	case d.Kind == facts.KindField, d.Kind == facts.KindConstructor, d.Kind == facts.KindNamespace:
		weight = 0.3
	case d.Kind == facts.KindInterface, d.Kind == facts.KindType, d.Kind == facts.KindEnum, d.Kind == facts.KindMethod && d.Flags&facts.Abstract != 0:
		weight = 0.5
	case d.Kind == facts.KindKey && g.Registration(s).Key.Kind == facts.KeySetting:
		weight = 0.3
	case d.Kind == facts.KindKey:
		weight = 0.6
	case d.Kind == facts.KindVariable:
		weight = 0.8
	case d.Kind == facts.KindClass:
		weight, length = 1.5, max(length, float32(d.End-d.Start))
	case d.Flags&facts.Local != 0:
		weight = 0.5
	}
	if g.Files[g.FileOf(s)].Facts.Info.Traits&facts.Stub != 0 {
		weight *= 0.5
	}
	if d.Flags&facts.Markup != 0 && !x.q.wantsViews {
		weight *= 0.6
	}
	if g.Tier(s) != graph.Main && !x.q.wantsTests {
		weight *= 0.2
	}
	return float32(weight) * pow(min(length+5, 200)/200, by.size) * pow(1+float32(g.Rank(s)*float64(g.Symbols())), by.rank)
}

func (x exploration) candidates() []scored {
	stemmer := stemmers.Get().(*words.Stemmer)
	defer stemmers.Put(stemmer)
	names := x.q.matchNames(x.g, x.scope)
	symbols := x.leaders(x.scope, candidateCount)
	for s, match := range names {
		if match.similarity >= wholeNameBonus && x.scope.Holds(x.g, s) && x.q.admits(x.g, s) && !slices.Contains(symbols, s) {
			symbols = append(symbols, s)
		}
	}
	var all []scored
	for _, s := range symbols {
		// What is named after the subject and used all over is the subject's front door.
		named := x.nameShare(x.g.ShortName(s), stemmer)
		score := x.of(s) * (1 + questionNameBonus*named) * pow(1+float32(len(x.g.To(s)))/10, frontDoorEffect*float64(named))
		if names[s].similarity >= wholeNameBonus { // the question names it
			score += names[s].similarity
		}
		all = append(all, scored{s, score * x.worth(s, asSeed)})
	}
	return top(all, candidateCount)
}

// route favours the files and folders in which good candidates gather, and returns the seeds.
func (x exploration) route(candidates []scored) []scored {
	if len(candidates) == 0 {
		return nil
	}
	g, best := x.g, candidates[0].score
	inFile, inFolder := map[graph.FileID]float32{}, map[string]float32{}
	for i := range candidates {
		c := &candidates[i]
		c.score = pow(c.score/best, seedSharpness)
		inFile[g.FileOf(c.symbol)] += c.score
		inFolder[path.Dir(g.Path(c.symbol))] += c.score
	}
	for i := range candidates {
		c := &candidates[i]
		c.score *= pow(inFile[g.FileOf(c.symbol)], fileEffect) * pow(inFolder[path.Dir(g.Path(c.symbol))], folderEffect)
	}
	return top(candidates, seedCount)
}

// varied takes the n best, with each further symbol of one file counting a little less.
func (x exploration) varied(candidates []scored, n int) []scored {
	taken := map[graph.FileID]int{}
	for i := range candidates {
		file := x.g.FileOf(candidates[i].symbol)
		candidates[i].score *= pow(1-crowdCost, float64(taken[file]))
		taken[file]++
	}
	return top(candidates, n)
}

// Focus judges candidates by how well they match some words, beside the best of them. Those that match not at all
// are left out.
func Focus(g *graph.Graph, text string, candidates []graph.SymbolID) map[graph.SymbolID]float32 {
	m := matchText(g, parse(text))
	defer m.release()
	relevance := map[graph.SymbolID]float32{}
	var best float32
	for _, s := range candidates {
		if score := m.of(s); m.row[s] > 0 && score > 0 {
			relevance[s] = score
			best = max(best, score)
		}
	}
	for s, score := range relevance {
		relevance[s] = pow(score/best, seedSharpness)
	}
	return relevance
}

// Names returns the words of a question that are spelled as code or as a route, not as prose.
func Names(question string) []string {
	var names []string
	for _, word := range strings.Fields(question) {
		token := strings.TrimSuffix(strings.Trim(strings.TrimRight(word, ".,;:?!"), "\"'`"), "()")
		if len(token) > 1 && (looksLikeName(token) || token[0] == '/' || word[0] == '`' || strings.HasPrefix(token, "key:") || strings.Contains(word, "()")) {
			names = append(names, token)
		}
	}
	return names
}

// A Topic is the telling words of a question.
type Topic []words.Word

// TopicOf leaves out the words of text that many names have whatever they are about.
func TopicOf(text string) Topic {
	var topic Topic
	for _, c := range parse(text).concepts {
		if c.weight == 1 {
			topic = append(topic, c.terms[0].word, words.Sibling(c.terms[0].word))
		}
	}
	return topic
}

// IsIn reports whether name has one of the words.
func (t Topic) IsIn(name string) bool {
	for part := range words.Split(name) {
		if len(t) > 0 && slices.Contains(t, words.Of(part)) {
			return true
		}
	}
	return false
}
