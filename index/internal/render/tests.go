package render

import (
	"fmt"
	"path"
	"slices"

	"skel/index/internal/address"
	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/impact"
	"skel/index/internal/phrase"
	"skel/index/internal/query"
)

const (
	titleLength = 90
	// Where the titles of an answer take more than titlesLength bytes, a group of tests shows only its first titlesOfGroup.
	titlesLength  = 1000
	titlesOfGroup = 2
	// titlesInSkeleton is less, since whoever asks for a skeleton wants the file's shape.
	titlesInSkeleton = 300
)

// A titlePlan says which tests get no row, and for the last one of a group that does, how many follow it.
type titlePlan struct {
	hidden map[graph.SymbolID]bool
	more   map[graph.SymbolID]int
	named  map[graph.SymbolID]bool // the groups that a row has named
}

// titlesToShow shortens long lists of tests, unless the caller has asked for a number of them.
// It keeps the titles that share most words with the target's name and its file's.
func (w *Writer) titlesToShow(list useList) titlePlan {
	uses := list.uses
	plan := titlePlan{map[graph.SymbolID]bool{}, map[graph.SymbolID]int{}, map[graph.SymbolID]bool{}}
	groups, total := map[graph.SymbolID][]graph.SymbolID{}, 0
	for _, u := range uses {
		test, ok := query.EnclosingTest(w.Graph, u.From)
		if group := w.Graph.Parent(test); ok && !slices.Contains(groups[group], test) {
			groups[group] = append(groups[group], test)
			total += min(len(w.Graph.Name(test)), titleLength)
		}
	}
	// One file of tests is about the target, and its titles are the answer.
	isOneFile := !slices.ContainsFunc(uses, func(u query.Use) bool { return u.File != uses[0].File })
	if total <= titlesLength || isOneFile && total <= 3*titlesLength || w.Paging.Limit > 0 {
		return plan
	}
	for _, tests := range groups {
		if len(tests) <= titlesOfGroup+1 {
			continue
		}
		if len(list.target.Symbols) > 0 {
			s := list.target.Symbols[0]
			subject := w.Graph.ShortName(s) + " " + path.Base(w.Graph.Path(s))
			unshared := func(test graph.SymbolID) int { return newWords(subject, w.Graph.ShortName(test)) }
			slices.SortStableFunc(tests, func(a, b graph.SymbolID) int { return unshared(a) - unshared(b) })
		}
		plan.more[slices.Max(tests[:titlesOfGroup])] = len(tests) - titlesOfGroup
		for _, test := range tests[titlesOfGroup:] {
			plan.hidden[test] = true
		}
	}
	return plan
}

// testRow lists a use by the title of its test. A test gets one row, however often it uses the target.
func (a *answer) testRow(item Item, test graph.SymbolID, u query.Use, previous *query.Use, plan titlePlan) {
	g := a.Graph
	a.path(item.File)
	target := a.item(item)
	var previousTest graph.SymbolID
	if previous != nil {
		previousTest, _ = query.EnclosingTest(g, previous.From)
	}
	if plan.hidden[test] || previous != nil && previousTest == test {
		return
	}
	plan.named[test] = true
	line := Line{number(item.Line, target)}
	// The group is named once, before the first of its tests.
	group := g.Parent(test)
	if g.Decl(group).Kind == facts.KindTest && !plan.named[group] {
		plan.named[group] = true
		line = append(line, note("%s > ", phrase.ClipWords(g.Name(group), titleLength/2)))
	}
	line = append(line, Span{Text: phrase.ClipWords(g.Name(test), titleLength), Role: RoleName, Target: target}, linkRemark(u.Link))
	if u.Depth > 1 && (previous == nil || previous.To != u.To) {
		line = append(line, plain(" -> "), a.nameSpan(u.To))
	}
	if n := plan.more[test]; n > 0 {
		line = append(line, note(" (+%d more)", n))
	}
	a.line(line...)
}

// withTestsFolded takes the tests of each group out of a skeleton that their titles would fill, and counts them.
func (w *Writer) withTestsFolded(symbols []graph.SymbolID) (kept []graph.SymbolID, folded map[graph.SymbolID]int) {
	g, total := w.Graph, 0
	folded = map[graph.SymbolID]int{}
	for i, s := range symbols {
		isGroup := i+1 < len(symbols) && g.Parent(symbols[i+1]) == s
		if group := g.Parent(s); g.Decl(s).Kind == facts.KindTest && g.Decl(group).Kind == facts.KindTest && !isGroup {
			folded[group]++
			total += min(len(g.Name(s)), titleLength)
		} else {
			kept = append(kept, s)
		}
	}
	if total <= titlesInSkeleton || w.Paging.Limit > 0 {
		return symbols, nil
	}
	return kept, folded
}

// WithFartherTests names fartherFilesNamed test files, unless there are more than manyTestFiles.
const fartherFilesNamed, manyTestFiles = 2, 100

// WithFartherTests keeps a list of the nearest tests from reading as all that cover a target. The one that matters
// most often comes in through a route.
func (w *Writer) WithFartherTests(nearest Result, t address.Target, reaching []impact.TestFile) Result {
	var files []string
	for _, f := range reaching {
		isListed := slices.ContainsFunc(nearest.Items, func(item Item) bool { return item.File == w.Graph.Files[f.File].Path })
		if !isListed && len(f.Tests) > 0 {
			files = append(files, w.Graph.ShortPath(f.File))
		}
	}
	if len(files) == 0 || nearest.Meta.NextOffset > 0 {
		return nearest
	}
	all := callOf("get_change_impact").with("targets", w.Names.Short(t.Symbols[0])).with("only", "tests")
	// Where the way passes an interface or a hub, the likeliest of the others mostly test something else.
	if len(files) > manyTestFiles || slices.ContainsFunc(nearest.Items, func(item Item) bool { return item.Link == graph.Interface.String() }) {
		files = []string{phrase.Count(len(files), "file")}
	}
	return WithNote(nearest, fmt.Sprintf("through other code: %s; %s", phrase.Some(files, fartherFilesNamed), all))
}
