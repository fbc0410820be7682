package render

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"skel/index/internal/graph"
	"skel/index/internal/phrase"
	"skel/index/internal/query"
	"skel/index/internal/search"
)

const (
	defaultOutlineBudget = 2000
	outlineSignature     = 120
	maxFoldersNamed      = 12
)

// An Outline is the declarations of a folder, the most important first.
type Outline struct {
	Folder  string
	Scope   search.Scope
	Symbols []graph.SymbolID
	Noun    string // for one of Symbols
	// Filler is shown only with what room is left once all of Symbols fit.
	Filler []graph.SymbolID
	Cache  *CacheMeta
}

// Outline shows as many signatures as fit maxTokens.
func (w *Writer) Outline(o Outline, maxTokens int) Result {
	page := w.window(len(o.Symbols), anyNumber)
	budget := w.aim(min(cmp.Or(maxTokens, max(page.budget, defaultOutlineBudget)), maxBudget))
	candidates := o.Symbols[page.from:page.to]
	if w.Paging == (Paging{}) && page.to == len(o.Symbols) {
		candidates = slices.Concat(candidates, o.Filler[:min(len(o.Filler), anyNumber)])
	}
	purpose := query.FolderDoc(w.Graph, o.Folder)
	write := func(n int) *answer {
		a, listed := w.begin(), min(n, page.to-page.from)
		a.total, a.meta.Cache = len(o.Symbols), o.Cache
		title := fmt.Sprintf("%s: %d of %s", folderName(o.Folder), listed, phrase.Count(len(o.Symbols), o.Noun))
		if n > listed {
			title += fmt.Sprintf(" and %d of %d others", n-listed, len(o.Filler))
		}
		a.line(heading("%s, %s", title, phrase.Count(int(o.Scope.To-o.Scope.From), "file")), note("; cache: %s", cacheText(o.Cache)))
		a.purpose(purpose)
		for _, s := range w.inFileOrder(candidates[:n]) {
			a.symbol(s, outlineSignature)
		}
		if next := page.from + listed; next < len(o.Symbols) {
			a.noteRest(next, len(o.Symbols))
		}
		a.foldersLeftOut(o, candidates[:n], min(maxFoldersNamed, budget/60))
		return a
	}
	const leastRowTokens = 5
	most := min(len(candidates), budget/leastRowTokens)
	return write(largest(min(1, most), most, func(n int) bool {
		a := write(n)
		return a.cost.Tokens() <= budget && a.characters <= maxCharacters
	})).result()
}

// inFileOrder groups symbols by their files: the files in the order of their first symbol, each by line.
func (w *Writer) inFileOrder(symbols []graph.SymbolID) []graph.SymbolID {
	g := w.Graph
	order := map[graph.FileID]int{}
	for i, s := range slices.Backward(symbols) {
		order[g.FileOf(s)] = i
	}
	return slices.SortedStableFunc(slices.Values(symbols), func(x, y graph.SymbolID) int {
		return cmp.Or(cmp.Compare(order[g.FileOf(x)], order[g.FileOf(y)]), cmp.Compare(g.Decl(x).Line, g.Decl(y).Line))
	})
}

// foldersLeftOut names the subfolders with source of which nothing is shown, the largest first.
func (a *answer) foldersLeftOut(o Outline, shown []graph.SymbolID, most int) {
	g := a.Graph
	subfolder := func(file graph.FileID) string {
		name, _, below := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(g.Files[file].Path, o.Folder), "/"), "/")
		if !below {
			return ""
		}
		return name
	}
	sizes := map[string]int{}
	for file := o.Scope.From; file < o.Scope.To; file++ {
		if name := subfolder(file); name != "" && g.Files[file].IsSource() {
			sizes[name]++
		}
	}
	for _, s := range shown {
		delete(sizes, subfolder(g.FileOf(s)))
	}
	names := slices.SortedFunc(maps.Keys(sizes), func(x, y string) int { return cmp.Or(sizes[y]-sizes[x], strings.Compare(x, y)) })
	for i, name := range names {
		names[i] = fmt.Sprintf("%s/ (%d)", name, sizes[name])
	}
	if len(names) > 0 {
		a.line(note("subfolders left out (files): %s", phrase.Some(names, most)))
	}
}

func cacheText(cache *CacheMeta) string {
	if cache.Hit {
		return "hit, " + cache.Layer
	}
	return "miss"
}
