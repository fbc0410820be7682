package op

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/search"
)

type topArgs struct {
	TopK     int    `arg:"topK" range:"1-500" help:"how many to show"`
	Scope    string `arg:"scope" help:"a folder"`
	Kind     string `arg:"kind" help:"a kind of symbol, or file" enum:"file function method constructor class interface type enum variable field namespace key"`
	Filename string `arg:"filename" help:"list the files that import this one"`
	paging
}

var topOperation = declare(Operation{
	Name: "get_codebase_topology", Command: "top", ReadOnly: true, Example: "top 10 --scope src --kind class",
	Description: "The most central symbols or files by PageRank. With filename, the files that import it.",
}, runTop)

const (
	defaultTop   = 20
	topSignature = 100
)

func runTop(_ context.Context, env *Env, args topArgs) (Result, error) {
	args.Limit = cmp.Or(args.Limit, args.TopK)
	if args.Filename != "" {
		file, err := env.file(args.Filename)
		if err != nil {
			return orChoices(err, args.paging)
		}
		return env.fileReferences(file, refsArgs{Depth: 1, paging: args.paging}), nil
	}
	folder, scope, err := env.folder(args.Scope)
	if err != nil {
		return orChoices(err, args.paging)
	}
	if args.Kind == "file" {
		return env.topFiles(folder, scope, args.paging), nil
	}
	g := env.g
	symbols := env.byRank(narrowed(scope, env.kindFilter(args.Kind)))
	var a answer
	a.line(heading("%s: %s by PageRank", folderName(folder), count(len(symbols), "symbol")))
	a.page(args.window(len(symbols), defaultTop), func(i int) {
		s := symbols[i]
		a.symbol(env, s, topSignature, remark("%s", percent(g.Rank(s)))).Rank = g.Rank(s)
	})
	return a.result(), nil
}

// byRank returns the symbols in scope, the most central first.
func (env *Env) byRank(scope search.Scope) []graph.SymbolID {
	g := env.g
	// Judging them in the order of their files is several times faster than in that of their ranks.
	held := make([]bool, g.Symbols())
	for s := g.ID(scope.From, facts.Top); s < g.ID(scope.To, facts.Top); s++ {
		held[s] = scope.Holds(g, s) && (g.Decl(s).Flags&facts.Merged == 0 || g.Primary(s) == s)
	}
	return slices.DeleteFunc(slices.Clone(g.ByRank()), func(s graph.SymbolID) bool { return !held[s] })
}

func percent(rank float64) string { return fmt.Sprintf("%.2g%%", max(100*rank, 0.0001)) }

func (env *Env) topFiles(folder string, scope search.Scope, p paging) Result {
	g := env.g
	var files []graph.FileID
	for file := scope.From; file < scope.To; file++ {
		if g.Files[file].Language != "" {
			files = append(files, file)
		}
	}
	slices.SortStableFunc(files, func(a, b graph.FileID) int { return cmp.Compare(g.FileRank(b), g.FileRank(a)) })
	var a answer
	a.line(heading("%s: %s by PageRank", folderName(folder), count(len(files), "file")))
	a.page(p.window(len(files), defaultTop), func(i int) {
		item := fileItem(g.Files[files[i]].Path, 1)
		item.Rank = g.FileRank(files[i])
		a.line(Span{Text: item.File, Role: RolePath, Target: a.item(*item)},
			remark("%s, %s", percent(item.Rank), count(len(g.Importers(files[i])), "importer")))
	})
	return a.result()
}
