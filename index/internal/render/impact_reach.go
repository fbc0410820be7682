package render

import (
	"fmt"
	"slices"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/impact"
	"skel/index/internal/phrase"
)

const (
	impactTitleLength = 60
	titlesOfOnePart   = 8
	// mostTestFiles is how many are named unasked. Those that come later hardly touch the change.
	mostTestFiles   = 10
	fewestTestFiles = 3
	mostTitles      = 3
)

func (a impactAnswer) callersWithin() []impact.Caller {
	return a.Callers[:countWhile(a.Callers, func(c impact.Caller) bool { return c.Depth <= a.Depth })]
}

func (a impactAnswer) callersTitle(depth int) string {
	count := 0
	for _, c := range a.Callers {
		if c.Depth == depth {
			count++
		}
	}
	if depth == 1 {
		return "used by " + fmt.Sprint(count)
	}
	return fmt.Sprintf("%d steps away: %d", depth, count)
}

// callersByDistance gives the callers of each distance a row for each file.
func (a impactAnswer) callersByDistance(most int) {
	listed := a.callersWithin()
	shown := listed[:min(len(listed), most)]
	for rest, depth := shown, 0; len(rest) > 0; {
		first := rest[0]
		if first.Depth != depth {
			depth = first.Depth
			a.section("%s", a.callersTitle(depth))
		}
		file := a.New.FileOf(first.From)
		n := countWhile(rest, func(c impact.Caller) bool { return c.Depth == depth && a.New.FileOf(c.From) == file })
		line := Line{pathSpan(fileItem(a.New.Files[file].Path, 1)), plain(":")}
		line[0].Text = a.mention(file)
		for i, c := range rest[:n] {
			if i > 0 {
				line = append(line, plain(","))
			}
			line = append(line, a.callerSpans(c)...)
		}
		a.line(line...)
		rest = rest[n:]
	}
	a.noteRestOf("callers", len(listed)-len(shown))
	if further := len(a.Callers) - len(listed); further > 0 && len(shown) == len(listed) {
		a.line(note("%d further away: %s", further, a.callFor("callers").with("depth", fmt.Sprint(a.Callers[len(a.Callers)-1].Depth))))
	}
}

func (a impactAnswer) callerSpans(c impact.Caller) Line {
	item := a.siteItem(c.From, int(c.Line))
	item.Depth, item.Link = c.Depth, c.Link.String()
	target := a.itemAs("caller", item)
	line := Line{number(target.Line, target), {Text: "top-level code", Role: RoleName, Target: target}}
	if a.New.IsSymbol(c.From) {
		line[1].Text = a.keyOrName(a.New, c.From)
	}
	if c.Link == graph.Guess {
		line = append(line, linkRemark(c.Link))
	}
	return line
}

func (a impactAnswer) callerRow(callers []impact.Caller, i int, isFirst bool) {
	c := callers[i]
	if isFirst || callers[i-1].Depth != c.Depth {
		a.section("%s", a.callersTitle(c.Depth))
	}
	a.path(a.New.Path(c.From))
	a.line(append(a.callerSpans(c), plain(" -> "), a.nameSpan(c.To))...)
}

func (a impactAnswer) entriesReached(most int) {
	if len(a.Entries) == 0 {
		return
	}
	g := a.New
	line := Line{heading("%s reached:", phrase.Count(len(a.Entries), "entry point"))}
	for i, s := range a.Entries[:min(len(a.Entries), most)] {
		name := Span{Text: a.keyOrName(g, s), Role: RoleName, Target: a.itemAs("entry", a.itemOf(s))}
		if g.Decl(s).Kind != facts.KindKey {
			name.Text = g.ShortPath(g.FileOf(s))
		}
		if i > 0 {
			line = append(line, plain(","))
		}
		line = append(line, plain(" "), name)
	}
	a.line(line...)
	a.noteRestOf("entries", len(a.Entries)-most)
}

func (a impactAnswer) testsToRun(files, titles int) {
	if len(a.Tests) == 0 {
		if len(a.Changes)+len(a.Targets)+len(a.Breaks) > 0 {
			a.line(heading("no test reaches it"))
		}
		return
	}
	if a.MaxTokens == 0 {
		near := countWhile(a.Tests, func(t impact.TestFile) bool { return !t.Remote })
		files, titles = min(files, mostTestFiles, max(near, fewestTestFiles)), min(titles, mostTitles)
	}
	a.section("tests, the likeliest first")
	for _, t := range a.Tests[:min(len(a.Tests), files)] {
		a.testFileRow(t, titles)
	}
	a.noteRestOf("tests", len(a.Tests)-files)
}

func (a impactAnswer) testFileRow(t impact.TestFile, most int) {
	g := a.New
	line := Line{pathSpan(a.itemAs("test", *fileItem(g.Files[t.File].Path, 1)))} // whole, since it is passed to a test runner
	if t.Changed {
		line = append(line, note(" (changed)"))
	}
	// A group stands for its tests only where none of them is named.
	tests := slices.DeleteFunc(slices.Clone(t.Tests), func(test graph.SymbolID) bool {
		return slices.ContainsFunc(t.Tests, func(other graph.SymbolID) bool { return g.Parent(other) == test })
	})
	for i, test := range tests[:min(len(tests), most)] {
		item := a.itemOf(test)
		name := g.ShortName(test)
		line = append(line, plain([...]string{": ", "; "}[min(i, 1)]), Span{Text: phrase.ClipWords(name, impactTitleLength), Role: RoleName, Target: &item})
	}
	if len(tests) > most {
		line = append(line, note(" (+%d)", len(tests)-most))
	} else if len(tests) == 0 && !t.Changed {
		line = append(line, note(" (no test is known to call it)"))
	}
	a.line(line...)
}
