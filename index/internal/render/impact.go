package render

import (
	"slices"
	"strings"

	"skel/index/internal/graph"
	"skel/index/internal/impact"
	"skel/index/internal/phrase"
)

const (
	impactBudget = 1000
	// mostImpactRows is the size from which a larger one would show no more within the largest budget.
	mostImpactRows = 200
)

// An Impact is a report, with what its reader asked for.
type Impact struct {
	impact.Report
	Base      string // empty for a report on targets
	Depth     int    // of the callers that are listed
	Only      string
	MaxTokens int
	Mistakes  []error // in some of several targets
}

// An impactAnswer is an answer that also shows symbols of the base.
type impactAnswer struct {
	*answer
	Impact
}

// Impact leads with what is broken. Its parts share the budget, and each says how to get all of it.
func (w *Writer) Impact(r Impact) Result {
	if r.Only != "" {
		return impactAnswer{w.begin(), r}.onePart()
	}
	write := func(size int) *answer {
		a := impactAnswer{w.begin(), r}
		a.summary()
		a.brokenUses(3 * size)
		a.changedDeclarations(4*size, size)
		a.callersByDistance(2 * size)
		a.entriesReached(size)
		a.testsToRun(min(2+size/2, size), 1+size/8)
		a.unseenFiles(size)
		return a.answer
	}
	budget := w.asked(r.MaxTokens, impactBudget)
	a := write(largest(1, mostImpactRows, func(size int) bool { return write(size).cost.Tokens() <= budget }))
	a.meta.Tests = w.pathsOfTests(r.Tests)
	return a.result()
}

func (w *Writer) pathsOfTests(tests []impact.TestFile) *[]string {
	paths := []string{}
	for _, t := range tests {
		paths = append(paths, strings.Clone(w.Graph.Files[t.File].Path))
	}
	return &paths
}

// TestPaths is for a shell: whole paths and nothing else, however many.
func (w *Writer) TestPaths(tests []impact.TestFile) Result {
	a := w.begin()
	a.meta.Tests = w.pathsOfTests(tests)
	for _, path := range *a.meta.Tests {
		a.line(Span{Text: path, Target: a.itemAs("test", *fileItem(path, 1))})
	}
	return a.result()
}

func (a *answer) itemAs(part string, item Item) *Item {
	item.Impact = part
	return a.item(item)
}

func (a impactAnswer) summary() {
	for _, err := range a.Mistakes {
		a.line(Failure(err).Lines[0]...)
	}
	if a.Base == "" {
		var names []string
		for _, s := range a.Targets {
			names = append(names, a.nameOrPath(a.New, s))
		}
		a.line(heading("a change of %s reaches %s", phrase.Some(names, 3), phrase.Count(len(a.Callers), "caller")))
		return
	}
	var parts []string
	if files := a.changedFiles(); files > 0 {
		parts = append(parts, phrase.Count(len(a.Changes), "change")+" in "+phrase.Count(files, "file"))
	}
	if len(a.Breaks) > 0 {
		parts = append(parts, phrase.Count(len(a.Breaks), "broken use"))
	} else if len(a.Changes) > 0 {
		parts = append(parts, "no broken use found")
	}
	if a.Moved > 0 {
		parts = append(parts, phrase.Count(a.Moved, "file")+" only moved")
	}
	if a.Reworded > 0 {
		parts = append(parts, "only comments, layout or imports differ in "+phrase.Count(a.Reworded, "file"))
	}
	if len(a.Changes) == 0 {
		parts = slices.Insert(parts, 0, "no declaration changed")
	}
	a.line(heading("against %s: %s", phrase.Clip(a.Base, 60), strings.Join(parts, "; ")))
}

func (a impactAnswer) changedFiles() int {
	paths := map[string]bool{}
	for _, c := range a.Changes {
		g, s := a.Place(c)
		paths[g.Path(s)] = true
	}
	return len(paths)
}

func (a impactAnswer) nameOrPath(g *graph.Graph, s graph.SymbolID) string {
	if !g.IsSymbol(s) {
		return g.ShortPath(g.FileOf(s))
	}
	return phrase.ClipWords(g.Name(s), titleLength)
}

// noteRestOf says how many of a part have no row.
func (a impactAnswer) noteRestOf(part string, more int) {
	if more > 0 {
		a.line(note("%d more: %s", more, a.callFor(part)))
	}
}

func (a impactAnswer) callFor(part string) Call {
	return a.Call.with("maxTokens", "").with("only", part)
}

// onePart pages through one part, an item to a row.
func (a impactAnswer) onePart() Result {
	a.summary()
	list := func(total int, write func(i int)) {
		page := a.window(total, anyNumber)
		if a.MaxTokens > 0 {
			page.budget = a.asked(a.MaxTokens, 0)
		}
		a.page(page, write)
		if total == 0 {
			a.line(note("no %s", strings.Replace(a.Only, "broken", "broken uses", 1)))
		}
	}
	switch a.Only {
	case "broken":
		list(len(a.Breaks), func(i int) { a.brokenRow(i, i == a.Paging.Offset) })
	case "changes":
		list(len(a.Changes), func(i int) { a.changeRow(a.Changes[i]) })
	case "callers":
		listed := a.callersWithin()
		list(len(listed), func(i int) { a.callerRow(listed, i, i == a.Paging.Offset) })
	case "entries":
		list(len(a.Entries), func(i int) {
			a.symbol(a.Entries[i], hitSignature)
			a.items[len(a.items)-1].Impact = "entry"
		})
	default:
		list(len(a.Tests), func(i int) { a.testFileRow(a.Tests[i], titlesOfOnePart) })
	}
	a.meta.Tests = a.pathsOfTests(a.Tests)
	return a.result()
}

// unseenFiles names what differs and is not code, since whatever reads those files is not among the callers.
func (a impactAnswer) unseenFiles(most int) {
	if len(a.Unseen) == 0 {
		return
	}
	// Settings and schemas matter more than documents and pictures.
	files := slices.Clone(a.Unseen)
	slices.SortStableFunc(files, func(x, y impact.File) int { return a.dullness(x) - a.dullness(y) })
	line := Line{note("not code, so their effect is not seen:")}
	for _, f := range files[:min(len(files), most)] {
		item := a.itemAs("unseen", *fileItem(f.Path, 1))
		line = append(line, plain(" "), Span{Text: f.Path, Role: RoleName, Target: item}, note("%s", [...]string{"", " (new)", " (deleted)"}[f.Status]))
	}
	if len(files) > most {
		line = append(line, note(" and %d more", len(files)-most))
	}
	a.line(line...)
}

func (a impactAnswer) dullness(f impact.File) int {
	file, exists := a.New.Find(f.Path)
	switch {
	case !exists:
		return 2
	case a.New.Files[file].Spelled == nil: // which only what may name the project's code has
		return 1
	}
	return 0
}
