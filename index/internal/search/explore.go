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

const (
	candidateCount = 400
	seedCount      = 100
)

var (
	questionNameBonus = 0.4
	seedSharpness     = 3.0
	substanceEffect   = 0.3
	usesEffect        = 0.24
	fileEffect        = 0.25
	folderEffect      = 0.3
	forwardShare      = 0.5
	backwardShare     = 0.6
	memberShare       = 0.3
	ownerShare        = 0.3
	hubDamping        = 0.5
	steering          = 0.5
	markupWeight      = 0.6
	implementShare    = 1.0
	onward            = 0.6
	ownWeight         = 0.5
	textFloor         = 0.2
	textEffect        = 1.0
	typeWeight        = 0.5
	keyWeight         = 0.6
	variableWeight    = 0.8
	classWeight       = 1.5
	localWeight       = 0.5
	crowding          = 0.97
	fanDamping        = 1.0
	finalUses         = 0.1
	finalSubstance    = 0.1
)

func pow(x float32, y float64) float32 { return float32(math.Pow(float64(x), y)) }

// An exploration is the state of one question.
type exploration struct {
	*textMatch
	scope Scope
	best  float32 // the highest score by words
}

// Explore returns the n symbols that a question needs most, best first. Words find seeds; the parts of
// the repository where seeds gather count for more; and weight spreads from the seeds along the graph.
func Explore(g *graph.Graph, question string, scope Scope, n int) []graph.SymbolID {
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
			fit := pow(float32(textFloor)+x.of(s)/x.best, textEffect)
			all = append(all, scored{s, reached.score * fit * x.worth(s, finalSubstance, finalUses)})
		}
	}
	return x.varied(top(all, 3*n), n)
}

// worth is how much a symbol can explain, whatever the question: real code that other code relies on.
func (x exploration) worth(s graph.SymbolID, substanceEffect, usesEffect float64) float32 {
	g, d := x.g, x.g.Decl(s)
	weight, length := 1.0, float32(d.Length)
	switch {
	case d.Kind == facts.KindField, d.Kind == facts.KindConstructor, d.Kind == facts.KindNamespace:
		weight = 0.3
	case d.Kind == facts.KindInterface, d.Kind == facts.KindType, d.Kind == facts.KindEnum, d.Kind == facts.KindMethod && d.Flags&facts.Abstract != 0:
		weight = typeWeight
	case d.Kind == facts.KindKey && g.Registration(s).Key.Kind == facts.KeySetting:
		weight = 0.3
	case d.Kind == facts.KindKey:
		weight = keyWeight
	case d.Kind == facts.KindVariable:
		weight = variableWeight
	case d.Kind == facts.KindClass:
		weight, length = classWeight, max(length, float32(d.End-d.Start))
	case d.Flags&facts.Local != 0:
		weight = localWeight
	}
	if g.Files[g.FileOf(s)].Facts.Info.Traits&facts.Stub != 0 {
		weight *= 0.5
	}
	if d.Flags&facts.Markup != 0 && !x.q.wantsViews {
		weight *= markupWeight
	}
	if g.Tier(s) != graph.Main && !x.q.wantsTests {
		weight *= 0.2
	}
	return float32(weight) * pow(min(length+5, 200)/200, substanceEffect) * pow(1+float32(g.Rank(s)*float64(g.Symbols())), usesEffect)
}

func (x exploration) candidates() []scored {
	stemmer := stemmers.Get().(*words.Stemmer)
	defer stemmers.Put(stemmer)
	names := x.q.matchNames(x.g, x.scope)
	symbols := x.leaders(x.scope, candidateCount)
	for s, match := range names {
		if match.similarity >= wholeNameBonus && x.scope.Holds(x.g, s) && x.g.Primary(s) == s && !slices.Contains(symbols, s) {
			symbols = append(symbols, s)
		}
	}
	var all []scored
	for _, s := range symbols {
		score := x.of(s) * (1 + float32(questionNameBonus)*x.nameShare(x.g.ShortName(s), stemmer))
		if names[s].similarity >= wholeNameBonus { // the question names it
			score += names[s].similarity
		}
		all = append(all, scored{s, score * x.worth(s, substanceEffect, usesEffect)})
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

const (
	spreadRounds = 3
	spreadWidth  = 150
)

// spread is personalised PageRank, cut off after a few steps and to the symbols that hold any weight.
func (x exploration) spread(seeds []scored) []scored {
	var total []scored
	place := map[graph.SymbolID]int{}
	gather := func(into []scored, places map[graph.SymbolID]int, s graph.SymbolID, weight float32) []scored {
		if i, ok := places[s]; ok {
			into[i].score += weight
			return into
		}
		places[s] = len(into)
		return append(into, scored{s, weight})
	}
	for _, seed := range seeds {
		total = gather(total, place, seed.symbol, float32(ownWeight)*seed.score)
	}
	known := map[graph.SymbolID][]scored{}
	for round, wave := 0, seeds; round < spreadRounds; round++ {
		var next []scored
		nextPlace := map[graph.SymbolID]int{}
		for _, from := range wave {
			if _, ok := known[from.symbol]; !ok {
				known[from.symbol] = x.neighbours(from.symbol)
			}
			for _, to := range known[from.symbol] {
				next = gather(next, nextPlace, to.symbol, float32(onward)*from.score*to.score)
			}
		}
		for _, reached := range next {
			total = gather(total, place, reached.symbol, reached.score)
		}
		wave = top(next, spreadWidth)
	}
	return total
}

// maxCallers is how many callers a symbol may have for any one of them to say something about it.
const maxCallers = 60

// neighbours returns where the weight of s goes next, and in what shares.
func (x exploration) neighbours(s graph.SymbolID) []scored {
	g := x.g
	var next []scored
	add := func(to graph.SymbolID, share float64, link graph.Link) {
		for g.Decl(to).Flags&facts.Local != 0 && g.IsSymbol(g.Parent(to)) {
			to = g.Parent(to)
		}
		to = g.Primary(to)
		if to != s && g.IsSymbol(to) && (g.Tier(to) == graph.Main || x.q.wantsTests) && !slices.ContainsFunc(next, func(n scored) bool { return n.symbol == to }) {
			// Utilities that everything uses would otherwise collect the weight of every question.
			fit := min(1, x.of(to)/x.best)
			ubiquity := pow(1+float32(len(g.To(to)))/10, hubDamping*float64(1-fit)) / pow(float32(textFloor)+fit, steering)
			next = append(next, scored{to, float32(share) * [...]float32{graph.Direct: 1, graph.Interface: 0.8, graph.Keyed: 0.8, graph.Guess: 0.5}[link] / ubiquity})
		}
	}
	for _, e := range g.Calls(s) {
		add(e.To, forwardShare, e.Link)
	}
	if len(g.To(s)) <= maxCallers {
		for _, e := range g.UsesOf(s) {
			add(e.From, backwardShare, e.Link)
		}
	}
	for _, other := range slices.Concat(g.Related(s, facts.RoleOverrides, graph.In), g.Related(s, facts.RoleInherits, graph.Out), g.Related(s, facts.RoleInstanceOf, graph.Out)) {
		add(other, implementShare, graph.Interface)
	}
	add(g.Parent(s), ownerShare, graph.Direct)
	for _, member := range g.Members(s) {
		if g.Decl(member).Kind.Callable() {
			add(member, memberShare, graph.Direct)
		}
	}
	var sum float32
	for _, n := range next {
		sum += n.score
	}
	divisor := pow(max(sum, 1), fanDamping)
	for i := range next {
		next[i].score /= divisor
	}
	return next
}

// varied takes the n best, with each further symbol of one file counting a little less.
func (x exploration) varied(candidates []scored, n int) []graph.SymbolID {
	taken := map[graph.FileID]int{}
	for i := range candidates {
		file := x.g.FileOf(candidates[i].symbol)
		candidates[i].score *= pow(float32(crowding), float64(taken[file]))
		taken[file]++
	}
	var symbols []graph.SymbolID
	for _, c := range top(candidates, n) {
		symbols = append(symbols, c.symbol)
	}
	return symbols
}
