package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"skel/index/internal/address"
	"skel/index/internal/graph"
	"skel/index/internal/phrase"
	"skel/index/internal/query"
)

const (
	maxGuessesShown   = 10
	maxConstantsNoted = 3
	useTextLength     = 90
	// Up to fewInTests uses or matches in tests cost no more to list than to count and ask for.
	fewInTests = 2
)

// A useList is one answer about uses.
type useList struct {
	target address.Target
	// outside stands in place of the target.
	outside *query.OutsideSymbol
	uses    []query.Use
	filter  query.UseFilter
	// usual is the commonest kind, which rows leave unsaid.
	usual query.UseKind
	// folded says that the uses in a test file share one row.
	folded   bool
	suspects query.Suspects
	// isCalledOutside says that the target overrides a member of a dependency.
	isCalledOutside bool
}

// Uses lists the lines that use a symbol or a key.
func (w *Writer) Uses(t address.Target, uses []query.Use, filter query.UseFilter) Result {
	list := w.useList(t, uses, filter)
	a := w.useLines(list)
	if len(t.Keys) == 0 {
		a.noteUnlisted(list)
	}
	a.noteKeyLimits(t.Keys)
	a.noteOtherOverloads(t, "find_references")
	a.notePassedOver(t)
	return a.result()
}

func (w *Writer) useLines(list useList) *answer {
	page := w.window(len(list.uses), anyNumber)
	// The text of the lines is shown if there is room for all of it.
	a := w.useRows(list, page, true)
	if len(a.items) < page.to-page.from {
		a = w.useRows(list, page, false)
	}
	if list.folded && slices.ContainsFunc(a.items, func(i Item) bool { return w.isInTests(i) }) {
		a.line(note("tests=only lists the tests by title"))
	}
	if !list.folded && len(w.titlesToShow(list).hidden) > 0 {
		a.line(note("limit=200 lists every title"))
	}
	return a
}

func (a *answer) useHeadline(list useList) {
	if list.outside != nil {
		a.outsideHeadline(list.outside, usesSummary(list))
	} else {
		a.headline(list.target, usesSummary(list))
	}
}

func (w *Writer) isInTests(item Item) bool {
	file, ok := w.Graph.Find(item.File)
	return ok && w.Graph.Tier(w.Graph.Enclosing(file, uint32(item.Line))) == graph.Test
}

func (w *Writer) useList(t address.Target, uses []query.Use, filter query.UseFilter) useList {
	list := plainUseList(uses, filter)
	isOfTests := len(t.Symbols) > 0 && w.Graph.Tier(t.Symbols[0]) == graph.Test
	inTests := 0
	for _, u := range uses {
		if w.Graph.Tier(u.From) == graph.Test {
			inTests++
		}
	}
	list.target, list.folded = t, list.folded && !isOfTests && inTests > fewInTests
	if len(t.Keys) == 0 && filter.Kind != query.Extend {
		list.suspects = query.SuspectSearch{Graph: w.Graph, Lines: w.Reads.Lines, Files: filter.Files}.Find(t.Symbols[0], list.uses)
		list.isCalledOutside = w.Graph.OverriddenOutside(t.Symbols[0]) != nil
	}
	return list
}

func plainUseList(uses []query.Use, filter query.UseFilter) useList {
	list := useList{filter: filter, folded: filter.Tests != query.OnlyTests && filter.Kind != query.Extend}
	guesses := 0
	for _, u := range uses {
		if u.Link == graph.Guess {
			guesses++
		}
		if u.Link != graph.Guess || guesses <= maxGuessesShown {
			list.uses = append(list.uses, u)
		}
	}
	if kinds := kindsByCount(list.uses); len(kinds) > 0 {
		list.usual = kinds[0].kind
	}
	return list
}

func (w *Writer) useRows(list useList, page window, withText bool) *answer {
	g, a, uses := w.Graph, w.begin(), list.uses
	if len(list.target.Keys) == 0 || len(uses) == 0 {
		a.useHeadline(list)
	}
	section, titles := "", w.titlesToShow(list)
	a.page(page, func(i int) {
		u := uses[i]
		if u.Site != nil && (i == page.from || uses[i-1].Site.Key != u.Site.Key) {
			a.section("%s", list.keyHeading(u.Site.Key))
			section = ""
		}
		if title := useSection(g, u); title != section {
			a.section("%s", title)
			section = title
		}
		item := w.siteItem(u.From, int(u.Line))
		item.Depth, item.Link, item.Use = u.Depth, u.Link.String(), u.Kind.String()
		var previous *query.Use
		if a.group == item.File {
			previous = &uses[i-1]
		}
		if list.folded && g.Tier(u.From) == graph.Test {
			noun := "use"
			if g.Tiers[u.File] != graph.Test { // the file's other uses may stand just above
				noun = "test use"
			}
			if previous != nil && g.Tier(previous.From) != graph.Test {
				a.group = ""
			}
			a.foldedRow(item, countWhile(uses[i:page.to], func(other query.Use) bool { return other.File == u.File && useSection(g, other) == section }), noun)
		} else if test, ok := query.EnclosingTest(g, u.From); ok {
			a.testRow(item, test, u, previous, titles)
		} else {
			a.useRow(list, item, u, previous, withText)
		}
	})
	return a
}

func countWhile[T any](list []T, holds func(T) bool) int {
	n := 0
	for n < len(list) && holds(list[n]) {
		n++
	}
	return n
}

// foldedRow lists an item of a test file. The first prints the file with a count, and stands for the others.
func (a *answer) foldedRow(item Item, n int, noun string) {
	target := a.item(item)
	if a.group != item.File {
		a.line(pathSpan(target), note(": %s", phrase.Count(n, noun)))
		a.group = item.File
	}
}

func (a *answer) useRow(list useList, item Item, u query.Use, previous *query.Use, withText bool) {
	g := a.Graph
	a.path(item.File)
	target := a.item(item)
	line := Line{number(item.Line, target)}
	isRegistration := u.Site != nil && u.Site.Registers
	if isRegistration {
		line = append(line, a.handlerSpans(u.From, target)...)
	} else if previous == nil || previous.From != u.From || !withText {
		line = append(line, Span{Text: item.Name, Role: RoleName, Target: target})
		line = append(line, a.homeSpans(u.From)...)
	}
	if u.Site == nil {
		if u.Kind != list.usual || u.Kind == query.Handle {
			line = append(line, note(" [%s]", u.Kind))
		}
		line = append(line, linkRemark(u.Link))
	}
	switch {
	case u.Depth > 1:
		line = append(line, plain(" -> "))
		line = append(line, a.toldApart(u.To, list.uses)...)
	case isRegistration, u.Kind == query.Handle, u.Kind == query.Extend && item.Name != "":
	case withText || item.Name == "":
		if strings.TrimSpace(line[1:].String()) != "" {
			line = append(line, plain(": "))
		}
		name := g.ShortName(u.To)
		if u.Site != nil {
			name = u.Site.Key.Name
		} else if list.outside != nil {
			name = lastNameOf(list.outside.Name)
		}
		line = append(line, Span{Text: a.lineText(u, name), Role: RoleCode, Target: target})
	}
	if first := slices.IndexFunc(line[1:], func(s Span) bool { return s.Text != "" }); first >= 0 {
		line[1+first].Text = strings.TrimPrefix(line[1+first].Text, " ") // the number ends in a space
	}
	a.line(line...)
}

// calleesOfHandler is how many of a handler's calls its row names.
const calleesOfHandler = 3

// handlerSpans names what a registration runs, since the heading has named its key.
func (a *answer) handlerSpans(s graph.SymbolID, target *Item) []Span {
	g := a.Graph
	handler, delegates := query.Delegate(g, s)
	calls := query.HandlerCalls(g, s, calleesOfHandler)
	text := strings.TrimPrefix(strings.TrimSpace(strings.TrimPrefix(g.Signature(s), g.Name(s))), "-> ")
	if len(calls) > 0 && strings.HasPrefix(text, "(") {
		text = "" // what it calls tells more than its parameters
	}
	if text == "" || text[0] == '(' {
		text = "handler" + text
	}
	spans := []Span{{Text: phrase.ClipWords(text, useTextLength), Role: RoleCode, Target: target}}
	if delegates {
		spans = []Span{a.nameSpan(handler)}
		if verbs := g.Registration(s).Verbs.String(); verbs != "" && verbs != spans[0].Text {
			spans = slices.Insert(spans, 0, plain(verbs+" "))
		}
	}
	if home, _ := query.Home(g, s); !delegates || home != g.Parent(handler) { // else its name tells where it is
		spans = append(spans, a.homeSpans(s)...)
	}
	separator := note(" calls ")
	for _, callee := range calls {
		spans = append(spans, separator, a.nameSpan(callee))
		separator = plain(", ")
	}
	return spans
}

func (a *answer) homeSpans(s graph.SymbolID) []Span {
	if home, ok := query.Home(a.Graph, s); ok {
		return []Span{plain(" in "), a.nameSpan(home)}
	}
	return nil
}

// toldApart is the name of s, with its file if another symbol that the list leads to has that name too.
func (a *answer) toldApart(s graph.SymbolID, uses []query.Use) []Span {
	g := a.Graph
	name := a.nameSpan(s)
	isNamesake := func(u query.Use) bool {
		return u.To != s && g.ShortName(u.To) == g.ShortName(s) && g.Name(u.To) == name.Text
	}
	if !slices.ContainsFunc(uses, isNamesake) {
		return []Span{name}
	}
	return []Span{name, note(" (%s:%d)", g.ShortPath(g.FileOf(s)), name.Target.Line)}
}

func useSection(g *graph.Graph, u query.Use) string {
	if u.Site == nil {
		if u.Depth == 1 {
			return ""
		}
		return fmt.Sprintf("depth %d", u.Depth)
	}
	title := "triggered"
	if u.Site.Registers {
		title = "registered"
	}
	if receiver := query.ReceiverName(g, u.Site); receiver != "" {
		title += " on " + receiver
	}
	return title
}

// lineText returns the line of a use. Of a long one it keeps the part from name on.
func (w *Writer) lineText(u query.Use, name string) string {
	lines, _ := w.Reads.Lines(&w.Graph.Files[u.File])
	if u.Line < 1 || int(u.Line) > len(lines) {
		return ""
	}
	text := lines[u.Line-1]
	// Of the rows that share a line the last is taken, since the first with the name is often its import or its declaration.
	for _, row := range w.rowsOf(u.From, lines) {
		if strings.Contains(row, name) {
			text = row
		}
	}
	text = strings.TrimRight(strings.TrimSpace(text), " ;,{")
	return excerpt(text, strings.Index(text, name), useTextLength)
}

// excerpt cuts text to about limit bytes, among which is the one at column.
func excerpt(text string, column, limit int) string {
	if len(text) > limit && column > limit*2/3 {
		text = "…" + text[column-limit/4:]
	}
	return phrase.ClipWords(strings.ToValidUTF8(text[:min(len(text), 2*limit)], ""), limit)
}

type kindCount struct {
	kind query.UseKind
	n    int
}

// kindsByCount counts the uses of each kind, the commonest first.
func kindsByCount(uses []query.Use) []kindCount {
	counts := []kindCount{{kind: query.Call}, {kind: query.Read}, {kind: query.Write}, {kind: query.Type}, {kind: query.Extend}, {kind: query.Handle}}
	for _, u := range uses {
		counts[slices.IndexFunc(counts, func(c kindCount) bool { return c.kind == u.Kind })].n++
	}
	slices.SortStableFunc(counts, func(a, b kindCount) int { return b.n - a.n })
	return slices.DeleteFunc(counts, func(c kindCount) bool { return c.n == 0 })
}

func usesSummary(list useList) string {
	if len(list.uses) == 0 {
		if list.isNarrowed() {
			return "no such uses"
		}
		if list.isCalledOutside {
			return "no uses in the project"
		}
		if len(list.suspects.Places) > 0 || list.suspects.Incomplete || list.suspects.Unsought {
			return "no resolved uses"
		}
		return "no uses"
	}
	files := map[graph.FileID]bool{}
	var byLink [graph.Guess + 1]int
	for _, u := range list.uses {
		files[u.File] = true
		byLink[u.Link]++
	}
	var kinds []string
	for _, c := range kindsByCount(list.uses) {
		kinds = append(kinds, phrase.Count(c.n, strings.Replace(c.kind.String(), "extend", "extension", 1)))
	}
	summary := strings.Join(kinds, ", ") + " in " + phrase.Count(len(files), "file")
	for link := graph.Interface; link <= graph.Guess && len(list.target.Keys) == 0; link++ {
		if byLink[link] > 0 {
			summary += fmt.Sprintf(", %d by %s", byLink[link], link)
		}
	}
	return summary
}

func (list useList) isNarrowed() bool {
	f := list.filter
	return f.Within != nil || f.Kind != query.AnyUse || f.Tests == query.ExcludeTests || f.Tests == query.OnlyTests
}

func keySummary(key *graph.Key) string {
	registrations := len(key.Registrations())
	return fmt.Sprintf("%s: %s, %s", key, phrase.Count(registrations, "registration"), phrase.Count(len(key.Sites)-registrations, "trigger"))
}

// keyHeading is keySummary, which counts all sites, with how many of them a filter has left out of the list.
func (list useList) keyHeading(key *graph.Key) string {
	hidden := len(key.Sites)
	for _, u := range list.uses {
		if u.Site != nil && u.Site.Key == key {
			hidden--
		}
	}
	if hidden <= 0 || !list.isNarrowed() {
		return keySummary(key)
	}
	return fmt.Sprintf("%s; %d filtered out", keySummary(key), hidden)
}

// UsesByFile counts the uses in each file.
func (w *Writer) UsesByFile(t address.Target, uses []query.Use, filter query.UseFilter) Result {
	list := w.useList(t, uses, filter)
	a := w.usesByFile(list)
	if len(t.Keys) == 0 {
		a.noteUnlisted(list)
	}
	a.notePassedOver(t)
	return a.result()
}

func (w *Writer) usesByFile(list useList) *answer {
	var counts []query.FileCount
	places := map[graph.FileID]int{}
	for _, u := range list.uses {
		if _, ok := places[u.File]; !ok {
			places[u.File] = len(counts)
			counts = append(counts, query.FileCount{File: u.File})
		}
		counts[places[u.File]].Lines++
	}
	a := w.begin()
	a.useHeadline(list)
	a.fileCounts(counts)
	return a
}

// fileCounts lists files by their counts, tests last.
func (a *answer) fileCounts(counts []query.FileCount) {
	g := a.Graph
	slices.SortStableFunc(counts, func(x, y query.FileCount) int {
		return cmp.Or(cmp.Compare(g.Tiers[x.File], g.Tiers[y.File]), y.Lines-x.Lines)
	})
	a.page(a.window(len(counts), anyNumber), func(i int) {
		item := fileItem(g.Files[counts[i].File].Path, 1)
		item.Count = counts[i].Lines
		a.line(pathSpan(a.item(*item)), note(" %d", item.Count))
	})
}
