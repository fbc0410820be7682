// Package audit judges a whole graph: which declarations nothing reaches, and which imports form cycles.
// It errs on the side of "used", knows no language, and knows nothing of budgets or wording.
package audit

import (
	"cmp"
	"context"
	"slices"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/lang"
)

// Input is what an audit reads.
type Input struct {
	Graph   *graph.Graph
	Project lang.Project
	// Read returns the text of a file, which may lie in buffer. It is called from several goroutines.
	Read func(path string, buffer *[]byte) ([]byte, error)
	// Within narrows what is reported, and never what is looked at. It is nil for all files.
	Within func(graph.FileID) bool
}

func (in Input) reports(file graph.FileID) bool { return in.Within == nil || in.Within(file) }

// A Verdict says how sure it is that a declaration is unused.
type Verdict uint8

// The verdicts, in the order of a report.
const (
	Sure      Verdict = iota // all of these can be deleted together
	OnlyTests                // they can be deleted with the tests that use them
	Unsure
	used
)

// A Finding is a declaration that no program reaches. It stands for its members too, unless their verdict is another.
type Finding struct {
	Symbol  graph.SymbolID
	Verdict Verdict
	Doubt   lang.Doubt // of an Unsure one
	Mention Line       // where a lang.Named one is named
	// UsedByUnused says that other Sure ones use it, so it cannot be deleted alone.
	UsedByUnused bool
	// Reexported says that some file passes it on, which must then go too.
	Reexported bool
}

// A Line is a place in a file.
type Line struct {
	File graph.FileID
	Line uint32
}

// Unused returns the findings by verdict and doubt, and then file by file, those with the most unused lines first.
func Unused(ctx context.Context, in Input) ([]Finding, error) {
	w := newWalk(in.Graph)
	w.startFromPrograms()
	w.raiseDoubts(in.Project)
	w.run()
	w.doubtIdleClasses()
	// Only now are the names known that are worth a search of the text.
	if err := w.findMentions(ctx, in); err != nil {
		return nil, err
	}
	w.followMentions()
	w.startFromTests()
	w.doubtWhatOnlyTestsImport()
	return w.findings(in), nil
}

func (w *walk) verdict(s graph.SymbolID) Verdict {
	switch n := &w.nodes[s]; {
	case n.level == unreached:
		return Sure
	case n.proven < n.level && n.doubt != lang.NoDoubt:
		return Unsure
	case n.level == byTests:
		return OnlyTests
	}
	return used
}

func (w *walk) findings(in Input) []Finding {
	g := w.g
	var found []Finding
	usedByUnused := map[graph.SymbolID]bool{}
	for s := range w.judged() {
		verdict, parent := w.verdict(s), g.Parent(s)
		if verdict == Sure {
			for _, to := range w.uses.of(s) {
				usedByUnused[g.Primary(to)] = usedByUnused[g.Primary(to)] || !w.isWithin(s, to)
			}
		}
		if verdict == used || !in.reports(g.FileOf(s)) || w.isPart(s) || g.Primary(s) != s || g.IsSymbol(parent) && w.verdict(parent) == verdict {
			continue
		}
		f := Finding{Symbol: s, Verdict: verdict, Reexported: w.nodes[s].reexported}
		if verdict == Unsure {
			f.Doubt, f.Mention = w.nodes[s].doubt, w.namedAt[s]
		}
		found = append(found, f)
	}
	type group struct {
		file    graph.FileID
		verdict Verdict
		doubt   lang.Doubt
	}
	groupOf := func(f Finding) group { return group{g.FileOf(f.Symbol), f.Verdict, f.Doubt} }
	lines := map[group]int{}
	for i, f := range found {
		found[i].UsedByUnused = f.Verdict == Sure && usedByUnused[f.Symbol]
		lines[groupOf(f)] += Lines(g.Decl(f.Symbol))
	}
	slices.SortStableFunc(found, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.Verdict, b.Verdict), cmp.Compare(a.Doubt, b.Doubt), lines[groupOf(b)]-lines[groupOf(a)],
			cmp.Compare(g.FileOf(a.Symbol), g.FileOf(b.Symbol)), cmp.Compare(g.Decl(a.Symbol).Line, g.Decl(b.Symbol).Line))
	})
	return found
}

// Lines returns the length of a declaration.
func Lines(d *facts.Decl) int { return int(d.End-d.Start) + 1 }
