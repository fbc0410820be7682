package op

import (
	"cmp"
	"context"

	"skel/index/internal/graph"
	"skel/index/internal/query"
	"skel/index/internal/render"
)

type topArgs struct {
	TopK     int    `arg:"topK" range:"1-500" help:"how many to show"`
	Scope    string `arg:"scope" help:"a folder"`
	Kind     string `arg:"kind" help:"a kind of symbol, or file" enum:"file function method constructor class interface type enum variable field namespace key"`
	Filename string `arg:"filename" help:"list the files that import this one"`
	render.Paging
}

var topOperation = declare(Operation{
	Name: "get_codebase_topology", Command: "top", ReadOnly: true, Example: "top 10 --scope src --kind class",
	Description: "The most central symbols or files by PageRank. With filename, its importers.",
}, runTop)

func runTop(_ context.Context, env *Env, args topArgs) (Result, error) {
	g := env.Graph
	env.write.Paging.Limit = cmp.Or(args.Limit, args.TopK)
	if args.Filename != "" {
		file, err := env.names.File(args.Filename)
		if err != nil {
			return env.write.OrChoices(err)
		}
		return env.write.Neighbours(file, query.Neighbours(g, file, graph.In, 1, query.Files{}), graph.In), nil
	}
	folder, scope, err := env.names.Folder(args.Scope)
	if err != nil {
		return env.write.OrChoices(err)
	}
	if args.Kind == "file" {
		return env.write.TopFiles(folder, query.TopFiles(g, scope)), nil
	}
	return env.write.TopSymbols(folder, query.TopSymbols(g, scope.Where(query.KindFilter(g, args.Kind)))), nil
}
