package op

import (
	"context"
	"strconv"

	"skel/index/internal/deps"
	"skel/index/internal/tokens"
)

// read_file cannot reach a dependency, so a long declaration is cut into pieces that offset pages
// through. Two pieces fit an answer.
const (
	pieceTokens     = 3000
	pieceCharacters = 15000
)

// dependencySource answers for a name that the project lacks or that comes with a coordinate.
func (env *Env) dependencySource(ctx context.Context, args sourceArgs, miss error) (Result, error) {
	if args.Coordinate != "" {
		miss = notFound("no symbol %q in %s; search_symbol with scope=* lists the dependencies", args.SymbolName, args.Coordinate)
	}
	req, ok := env.dependencyRequest(args.SymbolName, args.Filename)
	if !ok {
		return Result{}, miss
	}
	req.Coordinate = args.Coordinate
	found, err := firstReading(env, req, miss, func(p deps.Provider, req deps.Request) (deps.Sources, deps.Remarks, bool, error) {
		answer, err := p.Source(ctx, req)
		return answer, answer.Remarks, len(answer.Excerpts)+len(answer.Choices) > 0, err
	})
	if err != nil {
		return orChoices(err, args.paging)
	} else if len(found.Excerpts) == 0 {
		return dependencyChoices(req.Name, found.Choices, found.Remarks, args.paging), nil
	}
	var pieces []deps.Excerpt
	for _, excerpt := range found.Excerpts {
		pieces = append(pieces, inPieces(excerpt)...)
	}
	var a answer
	a.dependencyNotes(found.Notes)
	w := args.window(len(pieces), len(pieces))
	w.budget = maxBudget
	a.page(w, func(i int) { a.excerpt(pieces[i]) })
	return a.result(), nil
}

func inPieces(excerpt deps.Excerpt) (pieces []deps.Excerpt) {
	var cost tokens.Cost
	characters, start := 0, 0
	for i, line := range excerpt.Lines {
		line = strconv.Itoa(excerpt.FirstLine+i) + " " + clip(line, maxSourceLine) + "\n"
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

func (a *answer) excerpt(e deps.Excerpt) {
	item := a.item(dependencyItem(e.Symbol))
	if a.group != e.File {
		a.line(Span{Text: e.File, Role: RolePath, Target: item}, note(" (%s, from %s)", e.Origin, e.Provenance))
		a.group = e.File
	}
	for i, line := range e.Lines {
		target := *item
		target.Line = e.FirstLine + i
		a.line(Span{Text: strconv.Itoa(target.Line) + " ", Role: RoleNumber, Target: &target},
			Span{Text: clip(line, maxSourceLine), Role: RoleCode, Target: &target})
	}
}
