package op

import (
	"context"
	"strings"

	"skel/index/internal/render"
	"skel/index/internal/search"
)

type filesArgs struct {
	Query string `arg:"query,words" help:"part of a path, several parts, or a glob"`
	render.Paging
}

var filesOperation = declare(Operation{
	Name: "search_mcp_prewarm_cache", Command: "files", ReadOnly: true, Example: `files "server/**/*.json"`,
	Description: "Find files of any type by path fragment, glob or fuzzy match.",
}, runFiles)

func runFiles(_ context.Context, env *Env, args filesArgs) (Result, error) {
	text := strings.TrimPrefix(args.Query, env.Indexer.Workspace().Root()+"/")
	files, near, err := search.Files(env.Graph, text)
	if err != nil {
		return Result{}, err
	}
	return env.write.Files(text, files, near, env.Skipped(text)), nil
}
