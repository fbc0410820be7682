package op

import (
	"context"
	"fmt"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/query"
	"skel/index/internal/render"
	"skel/index/internal/secret"
)

type skeletonArgs struct {
	Filename   string `arg:"filename,required,words" help:"files, by their paths or unique ends of them"`
	Visibility string `arg:"visibility" help:"public leaves out what other files cannot use" enum:"all public"`
	render.Paging
}

var skeletonOperation = declare(Operation{
	Name: "get_file_skeleton", Command: "skeleton", ReadOnly: true, Example: "skeleton src/cart.ts",
	Description: "Files without bodies: signatures, routes, handlers and test titles, with line numbers.",
}, runSkeleton)

func runSkeleton(_ context.Context, env *Env, args skeletonArgs) (Result, error) {
	return env.write.Each(env.names.Split(args.Filename), func(path string) (Result, error) {
		file, err := env.names.File(path)
		if err != nil {
			return env.write.OrChoices(err)
		}
		return env.skeleton(file, args.Visibility == "public")
	})
}

func (env *Env) skeleton(file graph.FileID, publicOnly bool) (Result, error) {
	g, f := env.Graph, &env.Graph.Files[file]
	if !f.IsParsed() && secret.IsFile(f.Path) {
		return Result{}, fmt.Errorf("%s may hold secrets, so it has no skeleton; search_text shows its names without their values", f.Path)
	}
	if !f.IsParsed() {
		return Result{}, fmt.Errorf("%s is not source in a language that skel parses; read_file shows its lines", f.Path)
	}
	var symbols []graph.SymbolID
	for _, offset := range env.Indexer.Reads.View(f, env.Settings, func() []graph.SymbolID { return query.Skeleton(g, file) }) {
		if s := g.ID(file, facts.Top) + offset; !publicOnly || g.IsPublic(s) {
			symbols = append(symbols, s)
		}
	}
	return env.write.Skeleton(file, symbols), nil
}
