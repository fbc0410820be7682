package render

import (
	"path"

	"skel/index/internal/graph"
	"skel/index/internal/phrase"
	"skel/index/internal/query"
)

const (
	// tokensPerArea is what an area's title and a few of its symbols take.
	tokensPerArea  = 130
	symbolsPerArea = 8
	partsPerArea   = 8
	// tokensPerEntry is the budget that one more name in each line of entry points needs, so that they take about a quarter.
	tokensPerEntry = 150
)

// The Group of an overview's item is one of these, or the kind of its key: route, command or task.
// The central symbols have none, and follow their area.
const (
	groupProgram = "program"
	groupArea    = "area"
)

// AreasWithin returns how many areas an overview of this budget can show.
func AreasWithin(budget int) int { return max(2, budget/tokensPerArea) }

// Overview shows the entry points of a folder that has so many source files, and its main areas with their central symbols.
func (w *Writer) Overview(folder string, entries query.Entries, areas []query.Area, files, budget int) Result {
	g := w.Graph
	central := make([][]graph.SymbolID, len(areas))
	for i, area := range areas {
		central[i] = query.Central(g, area)
	}
	write := func(shown int) *answer {
		a := w.begin()
		a.line(heading("%s: %s outside tests", folderName(folder), phrase.Count(files, "source file")))
		a.entries(folder, entries, max(1, budget/tokensPerEntry))
		a.section("main areas and their central symbols:")
		for i, area := range areas[:min(len(areas), shown)] {
			a.area(area, central[i][:min(len(central[i]), (shown+len(areas)-1-i)/len(areas))])
		}
		a.line(note("next: explore with a question, or repo_index on an area"))
		return a
	}
	return write(largest(1, symbolsPerArea*len(areas), func(n int) bool { return write(n).cost.Tokens() <= budget })).result()
}

// area writes an area's title and symbols. Its subfolders can be followed, but are no items.
func (a *answer) area(area query.Area, symbols []graph.SymbolID) {
	item := folderItem(area.Folder)
	item.Group, item.Count = groupArea, len(area.Files)
	title := Line{{Text: item.File + "/", Role: RoleHeading, Target: a.item(*item)}, heading(": %s", phrase.Count(len(area.Files), "file"))}
	names := query.Subfolders(a.Graph, area)
	for i, name := range names[:min(len(names), partsPerArea)] {
		separator := ", "
		if i == 0 {
			separator = ", in "
		}
		title = append(title, plain(separator), Span{Text: name, Role: RoleName, Target: folderItem(path.Join(area.Folder, name))})
	}
	if len(names) > partsPerArea {
		title = append(title, note(" and %d more", len(names)-partsPerArea))
	}
	a.line(title...)
	a.purpose(query.FolderDoc(a.Graph, area.Folder))
	for _, s := range symbols {
		a.mention(a.Graph.FileOf(s)) // the title has said where it lies, so the end of its path will do
	}
	a.namesByFile(symbols)
}

func folderItem(folder string) *Item {
	return &Item{Name: path.Base(folder), Kind: "folder", File: folderName(folder), Line: 1, Address: folderName(folder)}
}

const maxPurpose = 200

// purpose prints the first sentence of a doc comment.
func (a *answer) purpose(doc string) {
	if sentence := phrase.FirstSentence(doc); sentence != "" {
		a.line(Span{Text: "// " + phrase.ClipWords(sentence, maxPurpose), Role: RoleDoc})
	}
}
