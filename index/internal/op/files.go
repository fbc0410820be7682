package op

import (
	"context"
	"strings"

	"skel/index/internal/search"
)

type filesArgs struct {
	Query string `arg:"query" help:"part of a path, several parts, or a glob"`
	paging
}

var filesOperation = declare(Operation{
	Name: "search_mcp_prewarm_cache", Command: "files", ReadOnly: true, Example: `files "server/**/*.json"`,
	Description: "Find files of any type by path fragment, glob or fuzzy match.",
}, runFiles)

const defaultFiles = 20

func runFiles(_ context.Context, env *Env, args filesArgs) (Result, error) {
	query := strings.TrimPrefix(args.Query, env.Indexer.Workspace().Root()+"/")
	files, near, err := search.Files(env.g, query)
	if err != nil {
		return Result{}, err
	}
	var a answer
	switch {
	case len(files) == 0:
		a.line(heading("%s: no file", folderName(query)))
	case near:
		a.line(heading("%s: no such path; %d near", query, len(files)))
	default:
		a.line(heading("%s: %s", folderName(query), count(len(files), "file")))
	}
	a.page(args.window(len(files), defaultFiles), func(i int) {
		path := env.g.Files[files[i]].Path
		a.line(Span{Text: path, Role: RolePath, Target: a.item(*fileItem(path, 1))})
	})
	if reason := env.Skipped(query); reason != "" {
		a.line(note("%s exists but is not indexed: it is %s", query, reason))
	}
	return a.result(), nil
}
