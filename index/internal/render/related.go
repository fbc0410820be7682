package render

import (
	"slices"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/query"
	"skel/index/internal/words"
)

// A symbol that no trace passes gets a mention if it has leastChance, or less where its file is listed already,
// since a path takes as many tokens as a name.
const leastChance, leastChanceInFile = 0.006, 0.004

// mostOfFile keeps a large class, whose members all share its words, from filling the list.
const mostOfFile = 7

// worthMention returns what was found, outside the traces, while it is likely enough to be worth its tokens.
func worthMention(g *graph.Graph, x query.Exploration, traced []graph.SymbolID) (related []graph.SymbolID) {
	listed := map[graph.FileID]int{}
	for _, f := range x.Found {
		s, file := f.Symbol, g.FileOf(f.Symbol)
		chance := f.Chance * x.Appetite
		isLikely := chance >= leastChance || listed[file] > 0 && chance >= leastChanceInFile
		if float32(listed[file]) >= mostOfFile*x.Appetite {
			continue
		}
		if isLikely && !slices.Contains(traced, s) && !isImplied(g, s, traced) && !isImplied(g, s, related) {
			related = append(related, s)
			listed[file]++
		}
	}
	return related
}

// isImplied reports whether s is only the key of a handler that is shown, or has the name of another
// registration or implementation that is, as the drivers of a store have.
func isImplied(g *graph.Graph, s graph.SymbolID, shown []graph.SymbolID) bool {
	handler, delegates := query.Delegate(g, s)
	isTwin := func(other graph.SymbolID) bool {
		return g.Name(other) == g.Name(s) && (g.Decl(s).Kind == facts.KindKey || len(g.Related(s, facts.RoleOverrides, graph.Out)) > 0)
	}
	return delegates && slices.Contains(shown, handler) || slices.ContainsFunc(shown, isTwin)
}

// likelyStrays returns the functions that matter to the question and that no trace passes. Where one calls into a
// trace, it is another way in, and may be the one that the reader means.
func likelyStrays(g *graph.Graph, x query.Exploration) (strays []graph.SymbolID) {
	if len(x.Traces) == 0 {
		return nil
	}
	for _, f := range x.Found {
		if kind := g.Decl(f.Symbol).Kind; f.Chance >= leastChance && kind.Callable() && kind != facts.KindKey && !x.Passes(f.Symbol) && !x.Callers.Holds(f.Symbol) {
			strays = append(strays, f.Symbol)
		}
	}
	return strays
}

// namesByFile names symbols on one row for each file. They are leads, most of which the reader will not follow, so
// they get neither lines nor more of a path than an address needs.
func (a *answer) namesByFile(symbols []graph.SymbolID) {
	g := a.Graph
	for rest := a.inFileOrder(symbols); len(rest) > 0; {
		file := g.FileOf(rest[0])
		n := countWhile(rest, func(s graph.SymbolID) bool { return g.FileOf(s) == file })
		line := Line{{Text: g.ShortPath(file), Role: RolePath, Target: fileItem(g.Files[file].Path, 1)}, plain(":")}
		for _, s := range rest[:n] {
			line = append(line, plain(" "), Span{Text: a.nameInFile(s), Role: RoleName, Target: a.item(a.itemOf(s))})
		}
		a.line(line...)
		rest = rest[n:]
	}
}

// nameInFile returns the name of s without its owner, unless that is one word or its file has another of that name.
func (w *Writer) nameInFile(s graph.SymbolID) string {
	g := w.Graph
	isRival := func(other graph.SymbolID) bool {
		return g.FileOf(other) == g.FileOf(s) && g.Primary(other) != g.Primary(s)
	}
	if g.Decl(s).Kind == facts.KindKey || !words.IsCompound(g.ShortName(s)) || slices.ContainsFunc(g.Named(g.ShortName(s)), isRival) {
		return shortKey(w.itemOf(s).Name)
	}
	return g.ShortName(s)
}

// straysOfRow is how many other callers one row of a trace names.
const straysOfRow = 2

// straySpans names the callers of a hop that matter and that no row has named.
func (t *tree) straySpans(a *answer, hop *query.Hop) (spans Line) {
	if hop.Parent == query.NoParent || hop.IsUtility || !slices.Contains(t.subjects, hop.Symbol) {
		return nil
	}
	separator := note(", also from ")
	for _, s := range query.OtherCallers(t.Graph, hop.Symbol, t.strays) {
		if len(spans) < 2*straysOfRow && !slices.Contains(t.straysNamed, s) {
			t.straysNamed = append(t.straysNamed, s)
			spans = append(spans, separator, Span{Text: t.Names.Short(s), Role: RoleName, Target: a.item(t.itemOf(s))})
			separator = plain(", ")
		}
	}
	return spans
}
