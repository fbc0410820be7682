package render

import (
	"cmp"
	"slices"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/phrase"
	"skel/index/internal/query"
)

// outsideItem stands at a line of the project, since a dependency's file may have no path.
func (w *Writer) outsideItem(to *graph.Outside, user graph.FileID, line uint32) Item {
	kind := to.Kind
	if kind == facts.KindFile { // it was not looked up
		kind = facts.KindFunction
	}
	return Item{Name: cmp.Or(to.Name, to.Module), Kind: kind.String(), File: w.Graph.Files[user].Path, Line: int(line),
		Address: query.OutsideAddress(w.Graph, user, to), Origin: cmp.Or(to.Origin, to.Module, "built-in")}
}

func (w *Writer) outsideSpan(call graph.OutsideUse) Span {
	item := w.outsideItem(call.Outside, w.Graph.FileOf(call.From), call.Line)
	return Span{Text: query.ShortOutsideName(call.Outside), Role: RoleName, Target: &item}
}

// OutsideUses lists the lines that use a symbol of a dependency, or with byFile counts them.
func (w *Writer) OutsideUses(s query.OutsideSymbol, filter query.UseFilter, byFile bool) Result {
	list := plainUseList(s.Kept(w.Graph, filter), filter)
	list.outside = &s
	if byFile {
		return w.usesByFile(list).result()
	}
	a := w.useLines(list)
	if s.OnValue && s.Unknown > 0 {
		a.line(note("not listed: %s of this name that could not be resolved: %s", phrase.Count(s.Unknown, "use"), callOf("search_text", lastNameOf(s.Name))))
	}
	return a.result()
}

func lastNameOf(qualified string) string { return qualified[strings.LastIndexByte(qualified, '.')+1:] }

func (a *answer) outsideHeadline(s *query.OutsideSymbol, summary string) {
	item := a.outsideItem(s.Outside, s.Uses[0].File, s.Uses[0].Line)
	line := Line{{Text: s.Address, Role: RoleName, Target: &item}}
	if s.Origin != "" {
		line = append(line, note(" (%s)", s.Origin))
	}
	a.line(append(line, heading(": %s", summary))...)
}

// OutsideSymbols counts the uses of several symbols of dependencies, under a title.
func (w *Writer) OutsideSymbols(title string, symbols []query.OutsideSymbol, filter query.UseFilter) Result {
	type row struct {
		query.OutsideSymbol
		uses, files int
	}
	var rows []row
	filter.Depth = 1
	allFiles, lines := map[graph.FileID]bool{}, 0
	for _, s := range symbols {
		uses, files := s.Kept(w.Graph, filter), map[graph.FileID]bool{}
		for _, u := range uses {
			files[u.File], allFiles[u.File] = true, true
		}
		if lines += len(uses); len(uses) > 0 {
			rows = append(rows, row{s, len(uses), len(files)})
		}
	}
	// A module's rows stay together, and the modules with the most used symbol come first.
	most := map[string]int{}
	for _, r := range rows {
		most[r.Module] = max(most[r.Module], r.uses)
	}
	slices.SortStableFunc(rows, func(x, y row) int {
		return cmp.Or(most[y.Module]-most[x.Module], strings.Compare(x.Module, y.Module), y.uses-x.uses)
	})
	a := w.begin()
	a.line(heading("%s: %s of %s in %s", title, phrase.Count(lines, "use"), phrase.Count(len(rows), "symbol"), phrase.Count(len(allFiles), "file")))
	page := w.window(len(rows), anyNumber)
	a.page(page, func(i int) {
		r := rows[i]
		if i == page.from || r.Module != rows[i-1].Module {
			a.section("%s", cmp.Or(r.Module, "global"))
		}
		item := w.outsideItem(r.Outside, r.Uses[0].File, r.Uses[0].Line)
		item.Count = r.uses
		line := Line{plain(" "), {Text: item.Name, Role: RoleName, Target: a.item(item)}, note(" %d", r.uses)}
		if r.files > 1 {
			line = append(line, note(" in %d files", r.files))
		}
		a.line(line...)
	})
	if len(rows) > 0 {
		a.line(note("the lines of one: %s", callOf("find_references", rows[0].Address)))
	}
	return a.result()
}

// noteOverriddenOutside keeps a member that a dependency calls from reading as unused.
func (a *answer) noteOverriddenOutside(s graph.SymbolID) {
	if to := a.Graph.OverriddenOutside(s); to != nil {
		item := a.outsideItem(to, a.Graph.FileOf(s), a.Graph.Decl(s).Line)
		a.line(note("overrides "), Span{Text: item.Address, Role: RoleName, Target: &item}, note(", which %s may call", cmp.Or(to.Origin, "the language")))
	}
}

func (a *answer) outsideCallee(call graph.OutsideUse) {
	name := a.outsideSpan(call)
	name.Target.Depth, name.Target.Link = 1, graph.Direct.String()
	name.Target = a.item(*name.Target)
	line := Line{plain(" "), name}
	if call.Origin != "" {
		line = append(line, note(" (%s)", call.Origin))
	}
	a.line(append(line, note(" called at "), lineOnly(name.Target))...)
}

// mostOutsideNamed is how many callees of dependencies one line names.
const mostOutsideNamed = 8

// noteOutsideCalls names some calls on one line.
func (a *answer) noteOutsideCalls(title string, calls []graph.OutsideUse) {
	if len(calls) == 0 {
		return
	}
	line, separator := Line{note("%s", title)}, " "
	for _, call := range calls[:min(len(calls), mostOutsideNamed)] {
		line, separator = append(line, plain(separator), a.outsideSpan(call)), ", "
	}
	if more := len(calls) - mostOutsideNamed; more > 0 {
		line = append(line, note(" and %d more", more))
	}
	a.line(line...)
}

// outsideCallsOfStart is how many calls of dependencies a trace names beside its start if it is short, and so
// has little else to tell. Beside any other hop it names one.
const outsideCallsOfStart = 2

// outsideSpans names what a hop does through dependencies, unless a row above has named it. In a longer
// trace, only effects are worth the room.
func (t *tree) outsideSpans(hop *query.Hop) (spans Line) {
	s := hop.Symbol
	if t.outsideCalls == nil || t.Graph.Tier(s) == graph.Generated {
		return nil
	}
	calls, known := t.outsideCalls[s]
	if !known {
		calls = query.TellingOutsideCalls(t.Graph, s)
		slices.SortStableFunc(calls, func(x, y graph.OutsideUse) int { return t.weightOf(y) - t.weightOf(x) })
		if hop.Parent == query.NoParent && len(t.hops) <= 2*shortTrace {
			calls = calls[:min(len(calls), outsideCallsOfStart)]
		} else {
			calls = calls[:min(1, countWhile(calls, func(call graph.OutsideUse) bool { return query.IsEffect(t.Graph, call) }))]
		}
		t.outsideCalls[s] = calls
	}
	separator := note(" calls ")
	for _, call := range calls {
		if !t.named[call.OutsideName] {
			t.named[call.OutsideName] = true
			spans, separator = append(spans, separator, t.outsideSpan(call)), plain(", ")
		}
	}
	return spans
}

// weightOf puts effects first, and among equals what the project's own types inherit, and then the standard library's.
func (t *tree) weightOf(call graph.OutsideUse) int {
	weight := 0
	switch {
	case call.Heir.Decl != facts.Top:
		weight = 2
	case call.Standard:
		weight = 1
	}
	if query.IsEffect(t.Graph, call) {
		weight += 3
	}
	return weight
}
