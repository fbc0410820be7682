package op

import (
	"context"
	"strings"

	"skel/index/internal/graph"
	"skel/index/internal/query"
	"skel/index/internal/render"
	"skel/index/internal/search"
)

type grepArgs struct {
	Pattern string `arg:"pattern,required" help:"the text to find; a capital letter makes case count"`
	Regex   bool   `arg:"regex" help:"read the pattern as an RE2 expression"`
	Scope   string `arg:"scope" help:"a folder or file"`
	Glob    string `arg:"glob" help:"only files that match, such as *.go; ! in front leaves them out"`
	Context int    `arg:"context" range:"0-20" help:"lines on either side of a match"`
	Tests   string `arg:"tests" enum:"include exclude only" help:"only lists the lines in tests"`
	Detail  string `arg:"detail" enum:"lines files" help:"files gives a count for each file"`
	render.Paging
}

var grepOperation = declare(Operation{
	Name: "search_text", Command: "grep", ReadOnly: true, Example: `grep "TODO|FIXME" --regex --glob "*.ts" --context 1`,
	Description: "Lines with a literal or RE2 pattern (smart case) in all text files, by enclosing declaration. For strings and config.",
}, runGrep)

func runGrep(ctx context.Context, env *Env, args grepArgs) (Result, error) {
	pattern, err := search.NewPattern(args.Pattern, args.Regex)
	if err != nil {
		return Result{}, err
	}
	files, err := env.files(args.Tests, args.Scope, args.Glob)
	if err != nil {
		return env.write.OrChoices(err)
	}
	text := query.TextSearch{Graph: env.Graph, Workspace: env.Indexer.Workspace(), Pattern: pattern}
	counts, err := text.Count(ctx, files)
	if err != nil {
		return Result{}, err
	}
	found := render.TextMatches{Files: counts, Lines: text.Lines, Context: args.Context, ByFile: args.Detail == "files"}
	// Tests come last, so if the first file is one, nothing else matches.
	found.FoldTests = len(counts) > 0 && env.Graph.Tiers[counts[0].File] != graph.Test
	if len(counts) == 0 && !args.Regex && strings.ContainsAny(args.Pattern, `|\^$*+`) {
		found.Note = "the pattern was taken literally; regex=true reads it as RE2"
	}
	return env.write.Matches(found), nil
}
