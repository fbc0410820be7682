package op

import (
	"context"
	"regexp"
	"strings"

	"skel/index/internal/graph"
	"skel/index/internal/lazy"
	"skel/index/internal/query"
	"skel/index/internal/render"
	"skel/index/internal/search"
)

type grepArgs struct {
	Pattern string `arg:"pattern,required" help:"the text to find; a capital letter makes case count"`
	Regex   bool   `arg:"regex" help:"read the pattern as an RE2 expression"`
	Scope   string `arg:"scope" help:"a folder or file"`
	Glob    string `arg:"glob,list" help:"only files that match, such as *.go; ! in front leaves them out"`
	Context int    `arg:"context" range:"0-20" help:"lines on either side of a match"`
	Tests   string `arg:"tests" enum:"include exclude only" help:"only lists the lines in tests"`
	Detail  string `arg:"detail" enum:"lines files" help:"files gives a count for each file"`
	render.Paging
}

var grepOperation = declare(Operation{
	Name: "search_text", Command: "grep", ReadOnly: true, Example: `grep "TODO|FIXME" --regex --glob "*.ts" --context 1`,
	Description: "Lines with a literal (or with regex=true, RE2; smart case) in all text files, by enclosing declaration. For strings and config.",
}, runGrep)

func runGrep(ctx context.Context, env *Env, args grepArgs) (Result, error) {
	files, err := env.files(args.Tests, args.Scope, args.Glob)
	if err != nil {
		return env.write.OrChoices(err)
	}
	found, err := env.matches(ctx, args, files)
	if err != nil {
		return Result{}, err
	}
	if len(found.Files) == 0 && !args.Regex && looksLikeRegex().MatchString(args.Pattern) {
		args.Regex = true
		if _, err := regexp.Compile(args.Pattern); err != nil { // then it can only be literals with bars between them
			args.Pattern = strings.ReplaceAll(regexp.QuoteMeta(strings.ReplaceAll(args.Pattern, `\`, "")), `\|`, "|")
		}
		if asRegex, err := env.matches(ctx, args, files); err == nil && len(asRegex.Files) > 0 {
			return env.write.MatchesAsRegex(asRegex), nil
		}
	}
	return env.write.Matches(found), nil
}

var looksLikeRegex = lazy.Regexp(`^\^|\$$|\||\\.|[.)\]][*+?]`)

func (env *Env) matches(ctx context.Context, args grepArgs, files query.Files) (render.TextMatches, error) {
	pattern, err := search.NewPattern(args.Pattern, args.Regex)
	if err != nil {
		return render.TextMatches{}, err
	}
	text := query.TextSearch{Graph: env.Graph, Workspace: env.Indexer.Workspace(), Pattern: pattern}
	counts, err := text.Count(ctx, files)
	found := render.TextMatches{Files: counts, Lines: text.Lines, Context: args.Context, ByFile: args.Detail == "files"}
	// Tests come last, so if the first file is one, nothing else matches.
	found.FoldTests = len(counts) > 0 && env.Graph.Tiers[counts[0].File] != graph.Test
	return found, err
}
