package render

import (
	"fmt"
	"strings"

	"skel/index/internal/abridge"
	"skel/index/internal/address"
	"skel/index/internal/graph"
	"skel/index/internal/phrase"
	"skel/index/internal/query"
)

const (
	defaultTraceBudget = 800
	shortTrace         = 3 // rows
)

// Trace shows as much of a flow as fits maxTokens, and the entries that lead to its start, if those are given.
func (w *Writer) Trace(target address.Target, trace, entries *query.Trace, direction graph.Direction, maxTokens int) Result {
	t := w.treeOf(trace, direction)
	starts := countWhile(trace.Hops, func(hop query.Hop) bool { return hop.Parent == query.NoParent })
	write := func(n int) *answer {
		a := w.begin()
		t.writeAll(a, n)
		if leftOut := w.leftOutText(trace, n, starts, direction); leftOut != "" {
			a.line(note("%s", leftOut))
		}
		if trace.FocusMissed {
			a.line(note("nothing on the way matches the focus"))
		}
		if entries != nil {
			a.callersAbove(entries, nil, maxBudget)
		}
		a.notePassedOver(target)
		return a
	}
	budget := w.asked(maxTokens, defaultTraceBudget)
	return write(largest(1, len(trace.Hops), func(n int) bool { return write(n).cost.Tokens() <= budget })).result()
}

func (w *Writer) treeOf(trace *query.Trace, direction graph.Direction) *tree {
	t := &tree{Writer: w, hops: trace.Hops, direction: direction}
	if direction == graph.Out {
		t.bodies, t.outsideCalls = map[graph.SymbolID]*abridge.Body{}, map[graph.SymbolID][]graph.OutsideUse{}
	}
	return t
}

func (t *tree) writeAll(a *answer, n int) {
	t.layOut(n)
	for _, row := range t.rows {
		t.write(a, row)
	}
}

func (w *Writer) leftOutText(trace *query.Trace, n, starts int, direction graph.Direction) string {
	utilities, repeats, others := trace.LeftOut(n)
	noun := "other call"
	if direction == graph.In {
		noun = "other caller"
	}
	var parts []string
	// In a short trace a utility may be the very thing that the function is for.
	if n <= shortTrace && len(utilities) <= shortTrace {
		for _, s := range utilities {
			parts = append(parts, "the utility "+w.Graph.Name(s))
		}
		utilities = nil
	}
	for _, part := range [...]struct {
		n    int
		noun string
	}{{max(0, starts-n), "handler"}, {len(utilities), "utility"}, {repeats, "repeat"}, {others, noun}} {
		if part.n > 0 {
			parts = append(parts, phrase.Count(part.n, part.noun))
		}
	}
	switch {
	case len(parts) > 0:
		return "left out: " + strings.Join(parts, ", ")
	case n > starts:
		return ""
	case direction == graph.In:
		return "no resolved caller outside tests"
	default:
		return "no resolved call of the project's own code"
	}
}

// Callees lists all that a target calls, as a tree.
func (w *Writer) Callees(target address.Target, hops []query.Hop) Result {
	t := &tree{Writer: w, hops: hops, direction: graph.Out, isPaged: true}
	t.layOut(len(hops))
	starts := len(target.Starts())
	// A callee is written with the rows before it that are no items: its key, and its start if there are several.
	var callees [][]treeRow
	from := 0
	for i, row := range t.rows {
		if row.hop != nil && row.hop.Parent != query.NoParent {
			callees, from = append(callees, t.rows[from:i+1]), i+1
		}
	}
	var telling, others []graph.OutsideUse
	for _, s := range target.Starts() {
		for _, call := range query.OutsideCalls(w.Graph, s) {
			if query.IsTelling(w.Graph, call) {
				telling = append(telling, call)
			} else {
				others = append(others, call)
			}
		}
	}
	a := w.begin()
	a.headline(target, phrase.Count(len(callees)+len(telling), "callee"))
	a.page(w.window(len(callees)+len(telling), anyNumber), func(i int) {
		if i >= len(callees) {
			a.outsideCallee(telling[i-len(callees)])
			return
		}
		for _, row := range callees[i] {
			if row.hop == nil || row.hop.Parent != query.NoParent {
				t.write(a, row)
			} else if starts > 1 || len(target.Keys) > 0 {
				start := w.itemOf(row.hop.Symbol)
				a.line(note("handler "), a.place(w.Graph.FileOf(row.hop.Symbol), &start))
			}
		}
	})
	a.noteOutsideCalls("also calls", others)
	a.noteUnfollowed(target.Starts())
	a.notePassedOver(target)
	return a.result()
}

// Paths shows call paths, one item to a hop. why says what may be the cause if there is none.
func (w *Writer) Paths(from, to address.Target, paths []graph.Path, why string) Result {
	g, a := w.Graph, w.begin()
	a.line(heading("%s -> %s: %s", from.Given, to.Given, phrase.Count(len(paths), "path")))
	type hop struct{ path, index int }
	var hops []hop
	for p, path := range paths {
		for i := range path {
			hops = append(hops, hop{p, i})
		}
	}
	page := w.window(len(hops), anyNumber)
	a.page(page, func(i int) {
		h := hops[i]
		e := paths[h.path][h.index]
		if h.index == 0 || i == page.from {
			title := Line{heading("path %d, %s", h.path+1, phrase.Count(len(paths[h.path]), "hop"))}
			if start := w.itemOf(e.From); h.index == 0 && (len(from.Keys) > 0 || from.IsFile(g)) {
				title = append(title, plain(", from "), w.nameSpan(e.From), plain(" "), a.place(g.FileOf(e.From), &start))
			}
			a.line(title...)
		}
		item := w.itemOf(e.To)
		item.Depth, item.Link = h.index+1, e.Link.String()
		target := a.item(item)
		line := Line{plain(" -> "), {Text: item.Name, Role: RoleName, Target: target}}
		if query.FiredKey(g, e) != nil {
			fired := w.siteItem(e.From, int(e.Line))
			line = append(line, note(" fired at "), lineOnly(&fired), note(", handled at"))
		}
		if e.Link != graph.Keyed {
			line = append(line, linkRemark(e.Link))
		}
		a.line(append(line, plain(" "), a.place(g.FileOf(e.To), target))...)
	})
	if len(paths) == 0 {
		a.line(note("none within %d hops; %s", graph.MaxHops, why))
	}
	return a.result()
}

// ImportChain shows how one file comes to import another, where no call leads there.
func (w *Writer) ImportChain(from, to address.Target, chain []graph.Import) Result {
	a := w.begin()
	a.line(heading("%s -> %s: no call path; a chain of %s", from.Given, to.Given, phrase.Count(len(chain), "import")))
	a.page(w.window(len(chain), anyNumber), func(i int) {
		item := fileItem(w.Graph.Files[chain[i].File].Path, 1)
		item.Depth, item.Link = i+1, graph.Direct.String()
		a.line(note(" :%d imports ", chain[i].Line), pathSpan(a.item(*item)))
	})
	return a.result()
}

// Neighbours lists the files that import a file, or that it imports.
func (w *Writer) Neighbours(file graph.FileID, found []query.Neighbour, direction graph.Direction) Result {
	g, a, noun := w.Graph, w.begin(), "importer"
	if direction == graph.Out {
		noun = "imported file"
	}
	a.line(pathSpan(fileItem(g.Files[file].Path, 1)), heading(": %s", phrase.Count(len(found), noun)))
	page := w.window(len(found), anyNumber)
	a.page(page, func(i int) {
		n := found[i]
		if n.Depth > 1 && (i == page.from || found[i-1].Depth != n.Depth) {
			a.section("depth %d", n.Depth)
		}
		item := fileItem(g.Files[n.File].Path, 1)
		text := item.File
		if direction == graph.In {
			item.Line, text = int(n.Line), fmt.Sprintf("%s:%d", text, n.Line)
		}
		item.Depth, item.Link, item.Rank = n.Depth, graph.Direct.String(), g.FileRank(n.File)
		a.line(Span{Text: text, Role: RolePath, Target: a.item(*item)})
	})
	return a.result()
}
