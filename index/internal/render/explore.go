package render

import (
	"slices"
	"strings"

	"skel/index/internal/graph"
	"skel/index/internal/phrase"
	"skel/index/internal/query"
	"skel/index/internal/search"
	"skel/index/internal/words"
)

const (
	defaultExploreBudget = 1200
	// nextLineTokens is kept free for the last line.
	nextLineTokens = 50
	bodiesToOpen   = 3
	docsShown      = 2
	docLength      = 80
	// doubtfulPercent is how much of the budget goes to a question that has no good match.
	doubtfulPercent = 35
)

// tracePercents is how much of the budget the traces so far may take.
var tracePercents = []int{45, 60}

// ExploreBudget returns the tokens that an exploration or overview may take.
func (w *Writer) ExploreBudget(maxTokens int) int { return w.asked(maxTokens, defaultExploreBudget) }

// Appetite returns how much more than usual a reader wants who has given maxTokens. At the default budget an
// exploration mostly stops long before that is spent.
func Appetite(maxTokens int) float32 {
	share := max(1, float32(maxTokens)/defaultExploreBudget)
	return share * share
}

// Explored is what a question found.
type Explored struct {
	query.Exploration
	Doubt   *search.Doubt
	Explain bool
	// Parts are those of outlines, best first. With PartsLead they are more likely the answer than the code is.
	Parts     []graph.SymbolID
	PartsLead bool
}

// Exploration shows the traces, then what else matters by name alone, then the call that reads the main bodies.
func (w *Writer) Exploration(explored Explored, budget int) Result {
	g, a, x := w.Graph, w.begin(), explored.Exploration
	parts, partsCost := w.fittingParts(explored, budget)
	if explored.PartsLead {
		a.parts(parts)
		if len(x.Traces)+len(x.Found) > 0 {
			a.section("code")
		}
	} else if explored.Doubt != nil {
		a.doubt(explored.Doubt)
	}
	if explored.Doubt != nil {
		budget = max(min(budget, minBudget+partsCost), budget*doubtfulPercent/100)
	}
	budget -= nextLineTokens
	docs := w.helpfulDocs(x)
	var traced, named []graph.SymbolID
	strays := likelyStrays(g, x)
	for i, trace := range x.Traces {
		t := w.treeOf(trace, graph.Out)
		t.docs, t.subjects, t.strays = docs, x.Subjects(), strays
		n := largest(0, len(trace.Hops), func(n int) bool {
			trial := w.begin()
			t.writeAll(trial, n)
			return (a.cost + trial.cost).Tokens() <= budget*tracePercents[i]/100
		})
		if i > 0 && n < 2 {
			break
		}
		t.writeAll(a, max(n, 1))
		for _, hop := range trace.Hops[:max(n, 1)] {
			traced = append(traced, hop.Symbol)
			if hop.Key != nil {
				traced = append(traced, hop.Via.To)
			}
		}
		named = append(named, t.straysNamed...)
		strays = slices.DeleteFunc(strays, func(s graph.SymbolID) bool { return slices.Contains(named, s) })
		if i == 0 {
			traced = append(traced, a.callersAbove(x.Callers, traced, budget*tracePercents[1]/100)...)
		}
	}
	related := worthMention(g, x, slices.Concat(traced, named))
	related = related[:largest(0, len(related), func(n int) bool {
		trial := w.begin()
		trial.namesByFile(related[:n])
		if !explored.PartsLead {
			trial.parts(parts)
		}
		return (a.cost + trial.cost).Tokens() <= budget
	})]
	if len(related) > 0 && len(traced) > 0 {
		a.section("related")
	}
	a.grouped("related", func() { a.namesByFile(related) })
	if explored.PartsLead {
		a.readNext(parts, budget+nextLineTokens)
	} else {
		a.try(budget, func() { a.parts(parts) })
		bodies := x.Bodies(g, traced, slices.Concat(named, related))
		a.openNext(bodies[:min(len(bodies), bodiesToOpen)], budget+nextLineTokens)
	}
	if explored.Explain {
		a.scores(x.Found, slices.Concat(traced, named, related))
	}
	return a.result()
}

// scores says why each of the shown symbols was found. The others are only on the way to those.
func (a *answer) scores(found []search.Found, shown []graph.SymbolID) {
	a.section("scores")
	for _, f := range found {
		if slices.Contains(shown, f.Symbol) && !a.try(maxBudget, func() { a.line(note("%s: %s", a.Graph.Name(f.Symbol), f.Explain())) }) {
			return
		}
	}
}

// callersAbove shows who sets off the first trace, and returns those that got a row.
func (a *answer) callersAbove(callers *query.Trace, traced []graph.SymbolID, budget int) []graph.SymbolID {
	var shown []graph.SymbolID
	for _, hop := range callers.Hops[1:] {
		if slices.Contains(traced, hop.Symbol) {
			break
		}
		shown = append(shown, hop.Symbol)
	}
	t := a.treeOf(callers, graph.In)
	t.layOut(len(shown) + 1)
	write := func() {
		direct := 0
		for _, hop := range callers.Hops[:len(shown)+1] {
			if hop.Parent == 0 {
				direct++
			}
		}
		if direct < callers.Branches() {
			a.line(heading("called by %d, such as", callers.Branches()))
		} else {
			a.line(heading("called by"))
		}
		for _, row := range t.rows[1:] {
			t.write(a, row)
		}
	}
	if len(shown) == 0 || !a.try(budget, func() { a.grouped("caller", write) }) {
		return nil
	}
	return shown
}

// helpfulDocs returns the first sentences of the most relevant docs that say more than their symbols' names.
func (w *Writer) helpfulDocs(x query.Exploration) map[graph.SymbolID]string {
	docs := map[graph.SymbolID]string{}
	for _, f := range x.Found[:min(len(x.Found), 3*docsShown)] {
		if !x.Passes(f.Symbol) {
			continue
		}
		name := w.Graph.ShortName(f.Symbol)
		sentence := strings.TrimPrefix(phrase.FirstSentence(w.Graph.Doc(f.Symbol)), name+" ")
		if len(docs) < docsShown && newWords(sentence, w.Graph.Name(f.Symbol)) >= 3 {
			docs[f.Symbol] = phrase.ClipWords(sentence, docLength)
		}
	}
	return docs
}

// newWords counts the words of text that name lacks.
func newWords(text, name string) int {
	known := []words.Word{words.None}
	for word := range words.Split(name) {
		known = append(known, words.Of(word))
	}
	n := 0
	for word := range words.Split(text) {
		if !slices.Contains(known, words.Of(word)) {
			n++
		}
	}
	return n
}

// openNext ends an answer with the call that reads the steps of as many of symbols as the budget can name.
func (a *answer) openNext(symbols []graph.SymbolID, budget int) {
	var addresses []string
	for _, s := range symbols {
		addresses = append(addresses, a.Names.Short(s))
	}
	for n := len(symbols); n > 0; n-- {
		line := Line{note("next: get_symbol_source")}
		for i, s := range symbols[:n] {
			item := a.itemOf(s)
			line = append(line, plain(" "), Span{Text: quoted(addresses[i]), Role: RoleName, Target: &item})
		}
		if a.try(budget, func() { a.line(append(line, note(" detail=steps"))...) }) {
			a.meta.Next = strings.Join(addresses[:n], " ")
			return
		}
	}
}
