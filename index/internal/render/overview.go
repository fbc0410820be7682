package render

import (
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

// AreasWithin returns how many areas an overview of this budget can show.
func AreasWithin(budget int) int { return max(2, budget/tokensPerArea) }

// Overview shows the entry points of a folder that has so many source files, and its main areas with their central symbols.
func (w *Writer) Overview(folder string, entries query.Entries, areas []query.Area, files, budget int) Result {
	g := w.Graph
	central := make([][]graph.SymbolID, len(areas))
	for i, area := range areas {
		central[i] = query.Central(g, area, files)
	}
	write := func(shown int) *answer {
		a := w.begin()
		a.line(heading("%s: %s outside tests", folderName(folder), phrase.Count(files, "source file")))
		a.entries(folder, entries, max(1, budget/tokensPerEntry))
		a.section("main areas and their central symbols:")
		for i, area := range areas[:min(len(areas), shown)] {
			parts := ""
			if names := query.Subfolders(g, area); len(names) > 0 {
				parts = ", in " + phrase.Some(names, partsPerArea)
			}
			a.section("%s/: %s%s", folderName(area.Folder), phrase.Count(len(area.Files), "file"), parts)
			a.purpose(query.FolderDoc(g, area.Folder))
			a.related(central[i][:min(len(central[i]), (shown+len(areas)-1-i)/len(areas))], nil)
		}
		a.line(note("next: explore with a question, or repo_index on an area"))
		return a
	}
	return write(largest(1, symbolsPerArea*len(areas), func(n int) bool { return write(n).cost.Tokens() <= budget })).result()
}

const maxPurpose = 200

// purpose prints the first sentence of a doc comment.
func (a *answer) purpose(doc string) {
	if sentence := phrase.FirstSentence(doc); sentence != "" {
		a.line(Span{Text: "// " + phrase.ClipWords(sentence, maxPurpose), Role: RoleDoc})
	}
}
