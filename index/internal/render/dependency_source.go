package render

import (
	"slices"
	"strconv"

	"skel/index/internal/deps"
	"skel/index/internal/phrase"
	"skel/index/internal/tokens"
)

// read_file cannot reach a dependency, so a long declaration is cut into pieces that offset pages
// through. Two pieces fit an answer.
const (
	pieceTokens     = 3000
	pieceCharacters = 15000
)

// DependencySource shows the source of a dependency's symbol, or those that its name may mean.
// It is always whole: without a graph of the dependency, nothing tells its steps.
func (w *Writer) DependencySource(name string, found deps.Sources, cut Cut) Result {
	if len(found.Excerpts) == 0 {
		return w.dependencyChoices(name, found.Choices, found.Remarks)
	}
	if cut.Steps || !cut.Focus.IsEmpty() {
		found.Notes = append(slices.Clone(found.Notes), "a dependency's source is not abridged")
	}
	var pieces []deps.Excerpt
	for _, e := range found.Excerpts {
		pieces = append(pieces, inPieces(e)...)
	}
	a := w.begin()
	a.dependencyNotes(found.Notes)
	page := w.window(len(pieces), len(pieces))
	page.budget = w.room()
	a.page(page, func(i int) { a.dependencyExcerpt(pieces[i]) })
	return a.result()
}

func inPieces(excerpt deps.Excerpt) (pieces []deps.Excerpt) {
	var cost tokens.Cost
	characters, start := 0, 0
	for i, line := range excerpt.Lines {
		line = strconv.Itoa(excerpt.FirstLine+i) + " " + phrase.Clip(line, maxSourceLine) + "\n"
		cost, characters = cost+tokens.Of(line), characters+len(line)
		if cost.Tokens() < pieceTokens && characters < pieceCharacters && i < len(excerpt.Lines)-1 {
			continue
		}
		piece := excerpt
		if piece.FirstLine, piece.Lines = excerpt.FirstLine+start, excerpt.Lines[start:i+1]; start > 0 {
			piece.Line = piece.FirstLine
		}
		pieces, cost, characters, start = append(pieces, piece), 0, 0, i+1
	}
	return pieces
}

func (a *answer) dependencyExcerpt(e deps.Excerpt) {
	item := a.item(dependencyItem(e.Symbol))
	if a.group != e.File {
		a.line(Span{Text: e.File, Role: RolePath, Target: item}, note(" (%s, from %s)", e.Origin, e.Provenance))
		a.group = e.File
	}
	for i, line := range e.Lines {
		target := *item
		target.Line = e.FirstLine + i
		a.line(Span{Text: strconv.Itoa(target.Line) + " ", Role: RoleNumber, Target: &target},
			Span{Text: phrase.Clip(line, maxSourceLine), Role: RoleCode, Target: &target})
	}
}
