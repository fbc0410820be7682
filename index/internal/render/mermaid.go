package render

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"skel/index/internal/address"
	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/phrase"
	"skel/index/internal/query"
)

// boxOf names a symbol, key or file, above its place.
func (w *Writer) boxOf(s graph.SymbolID) box {
	g, item := w.Graph, w.itemOf(s)
	file := g.ShortPath(g.FileOf(s))
	if !g.IsSymbol(s) {
		return box{item: item, title: file}
	}
	b := box{item: item, title: item.Name, detail: file, line: item.Line}
	if g.Decl(s).Kind == facts.KindKey {
		b.title, b.round = keyTitle(g.Registration(s)), true
	}
	return b
}

// keyTitle spells a key as people do: "POST /orders", "event order.placed".
func keyTitle(site *graph.KeySite) string {
	return cmp.Or(site.Verbs.String(), site.Key.Kind.String()) + " " + site.Key.Name
}

// arrowOf is solid for a plain use. One that is known in another way is dotted, and says how unless a key shows it.
func arrowOf(from, to int, link graph.Link) arrow {
	a := arrow{from: from, to: to, dotted: link != graph.Direct}
	if link != graph.Direct && link != graph.Keyed {
		a.label = link.String()
	}
	return a
}

// MermaidTrace draws as much of a flow as fits maxBoxes. Arrows lead from the caller to what it calls.
func (w *Writer) MermaidTrace(trace *query.Trace, direction graph.Direction, maxBoxes int) Result {
	t := w.treeOf(trace, direction)
	starts := countWhile(trace.Hops, func(hop query.Hop) bool { return hop.Parent == query.NoParent })
	return w.fitted(len(trace.Hops), maxBoxes, func(n int) *flowchart {
		f := t.flowchart(n)
		if leftOut := w.leftOutText(trace, n, starts, direction); leftOut != "" {
			f.notes = append(f.notes, leftOut)
		}
		if trace.FocusMissed {
			f.notes = append(f.notes, "nothing on the way matches the focus")
		}
		return f
	})
}

// flowchart draws the first n hops in the order of the source, which Mermaid keeps from top to bottom where it can.
func (t *tree) flowchart(n int) *flowchart {
	f, children := &flowchart{}, map[int][]int{}
	for i, hop := range t.hops[:n] {
		children[hop.Parent] = append(children[hop.Parent], i)
	}
	var below func(parent, parentBox int)
	below = func(parent, parentBox int) {
		slices.SortStableFunc(children[parent], t.inOrderOfSource)
		for _, i := range children[parent] {
			below(i, t.drawHop(f, i, parentBox))
		}
	}
	for _, start := range children[query.NoParent] {
		b := t.boxOf(t.hops[start].Symbol)
		b.subject = true
		below(start, f.add(b))
	}
	return f
}

// drawHop adds the box of a hop with the way to it, and returns its number. A key that is fired gets a box on that way.
func (t *tree) drawHop(f *flowchart, i, parentBox int) int {
	hop := t.hops[i]
	b := t.boxOf(hop.Symbol)
	condition, _ := t.condition(i)
	if hop.Key != nil {
		fired := t.siteItem(hop.Via.From, int(hop.Via.Line))
		fired.Name, fired.Kind, fired.Address = hop.Key.String(), facts.KindKey.String(), hop.Key.String()
		key := f.add(box{item: fired, title: keyTitle(t.Graph.Registration(hop.Via.To)), round: true})
		f.join(arrow{from: parentBox, to: key, label: condition, dotted: true})
		parentBox, condition = key, ""
		if b.round {
			b.title, b.round = "handler", false
		}
	}
	number := f.add(b)
	a := arrowOf(parentBox, number, hop.Via.Link)
	if hop.Implementations > 1 {
		a.label = "1 of " + phrase.Count(hop.Implementations, "implementation")
	}
	if condition != "" {
		a.label = strings.TrimSuffix(condition+", "+a.label, ", ")
	}
	if t.direction == graph.In {
		a.from, a.to = a.to, a.from
	}
	f.join(a)
	return number
}

// MermaidAround draws a target between its users and what it uses. The two sides share maxBoxes evenly.
func (w *Writer) MermaidAround(t address.Target, around query.Neighbourhood, maxBoxes int) Result {
	subject := w.boxOf(t.Starts()[0])
	subject.subject = true
	if len(t.Starts()) > 1 {
		subject.title, subject.detail, subject.line = t.Given, phrase.Count(len(t.Starts()), "handler"), 0
	}
	return w.fitted(len(around.Users)+len(around.Used), maxBoxes, func(n int) *flowchart {
		used := min(len(around.Used), max(n/2, n-len(around.Users)))
		users := min(len(around.Users), n-used)
		f := &flowchart{}
		centre := f.add(subject)
		for _, tie := range around.Users[:users] {
			f.join(arrowOf(f.add(w.boxOf(tie.Symbol)), centre, tie.Link))
		}
		for _, tie := range around.Used[:used] {
			f.join(arrowOf(centre, f.add(w.boxOf(tie.Symbol)), tie.Link))
		}
		f.leaveOut(omission{len(around.Users) - users, "more user", ""}, omission{len(around.Used) - used, "more name", " that it uses"},
			w.hiddenByTests(around.Hidden, "neighbour"))
		if len(around.Users)+len(around.Used)+around.Hidden == 0 {
			f.notes = append(f.notes, "no resolved use of it, nor by it")
		}
		return f
	})
}

// hiddenByTests counts what the call's argument tests has left out.
func (w *Writer) hiddenByTests(n int, noun string) omission {
	if slices.Contains(w.Call.Options, Option{"tests", string(query.OnlyTests)}) {
		return omission{n, noun, " outside tests"}
	}
	return omission{n, noun, " in tests"}
}

// arrowsPerBox keeps the arrows of a folder apart. It is also far below the 500 arrows that Mermaid draws.
const arrowsPerBox = 2

// MermaidFolder draws the most connected parts of a folder, and the largest flows of imports between them.
func (w *Writer) MermaidFolder(imports query.FolderImports, maxBoxes int) Result {
	return w.fitted(len(imports.Parts), maxBoxes, func(n int) *flowchart {
		f, numbers := &flowchart{}, map[*query.FolderPart]int{}
		for _, part := range imports.Parts[:n] {
			numbers[part] = f.add(partBox(part))
		}
		for _, flow := range imports.Flows {
			from, hasFrom := numbers[flow.From]
			to, hasTo := numbers[flow.To]
			if !hasFrom || !hasTo || len(f.arrows) == arrowsPerBox*cmp.Or(maxBoxes, defaultBoxes) {
				continue
			}
			a := arrow{from: from, to: to}
			if flow.From.IsFolder || flow.To.IsFolder {
				a.label = strconv.Itoa(flow.Imports)
			}
			f.join(a)
		}
		folders := 0
		for _, part := range imports.Parts[n:] {
			if part.IsFolder {
				folders++
			}
		}
		f.notes = append(f.notes, "imports within "+folderName(imports.Folder)+"/")
		f.leaveOut(omission{folders, "folder", ""}, omission{len(imports.Parts) - n - folders, "file", ""},
			omission{len(imports.Flows) - len(f.arrows), "arrow", ""}, w.hiddenByTests(imports.Hidden, "file"),
			omission{imports.Outside, "imported file", " outside the folder"})
		return f
	})
}

func partBox(part *query.FolderPart) box {
	if !part.IsFolder {
		return box{item: *fileItem(part.Path, 1), title: path.Base(part.Path)}
	}
	item := folderItem(part.Path)
	item.Count = part.Files
	return box{item: *item, title: item.Name + "/", detail: phrase.Count(part.Files, "file")}
}
