package op

import (
	"cmp"
	"context"
	"errors"

	"skel/index/internal/address"
	"skel/index/internal/fallback"
	"skel/index/internal/graph"
	"skel/index/internal/impact"
	"skel/index/internal/query"
	"skel/index/internal/render"
)

type refsArgs struct {
	Target    string `arg:"target,required,words" help:"symbols, keys or files; a dependency or its symbol" hint:"symbol, key:NAME, file or package"`
	Depth     int    `arg:"depth" range:"1-50" help:"how many levels to follow"`
	Direction string `arg:"direction" enum:"in out" help:"in for callers, out for callees"`
	To        string `arg:"to" help:"another symbol or file: show the call paths that lead to it" hint:"find call paths to it"`
	Scope     string `arg:"scope,list" help:"a folder or glob that the listed uses lie in"`
	Tests     string `arg:"tests" enum:"include exclude only" help:"only lists tests by their titles"`
	Use       string `arg:"use" enum:"call read write type extend" help:"only this kind of use; extend lists subtypes"`
	Detail    string `arg:"detail" enum:"lines files" help:"files gives a count for each file"`
	render.Paging
}

var refsOperation = declare(Operation{
	Name: "find_references", Command: "refs", ReadOnly: true, Example: "refs Cart.total --depth 2 --tests exclude",
	Description: "Who uses a symbol or file, or handles and fires an event, route or setting (in); or what it calls (out). tests=only names the covering tests.",
}, runRefs)

func runRefs(ctx context.Context, env *Env, args refsArgs) (Result, error) {
	files, err := env.files(args.Tests, args.Scope)
	if err != nil {
		return env.write.OrChoices(err)
	}
	direction := graph.Direction(args.Direction == "out")
	g := env.seeThroughDependencies(ctx, direction || args.To != "")
	filter := query.UseFilter{Files: files, Depth: max(args.Depth, 1), Kind: query.UseKindNamed(args.Use)}
	if args.Use != "" && (direction == graph.Out || args.To != "") {
		return Result{}, errors.New("use picks among the uses of a target, so it goes with neither direction=out nor to; leave one out")
	}
	return env.eachTarget(args.Target, env.names.SymbolOrFile, func(t address.Target, err error) (Result, error) {
		if fallback.MayHelp(t.Given, err) && direction == graph.In && args.To == "" {
			if result, found := env.outsideUses(t.Given, filter, args.Detail == "files"); found {
				return result, nil
			}
		}
		if address.IsNotFound(err) {
			err = cmp.Or(env.names.ImportedFromOutside(t.Given), err)
		}
		if implementation, ok := address.SoleImplementation(g, t.Symbols); ok {
			t.Symbols = []graph.SymbolID{implementation}
		}
		if err == nil && len(t.Symbols) == 1 && direction == graph.In {
			t.Symbols = []graph.SymbolID{g.MainPart(t.Symbols[0])}
		}
		switch {
		case err != nil:
			return env.write.OrChoices(err)
		case len(t.Symbols) > 1:
			return env.write.Choices(t), nil
		case args.To != "":
			return env.paths(ctx, t, args.To)
		case t.IsFile(g):
			file := g.FileOf(t.Symbols[0])
			return env.write.Neighbours(file, query.Neighbours(g, file, direction, filter.Depth, files), direction), nil
		case direction == graph.Out:
			return env.write.Callees(t, query.CalleeTree(g, t, filter.Depth, files)), nil
		case args.Detail == "files":
			return env.write.UsesByFile(t, query.Uses(g, t, filter), filter), nil
		case filter.Tests == query.OnlyTests && args.Depth == 0:
			nearest := env.write.Uses(t, query.NearestTests(g, t, filter), filter)
			if args.Scope != "" || args.Use != "" || len(t.Symbols) == 0 {
				return nearest, nil
			}
			return env.write.WithFartherTests(nearest, t, impact.OfTargets(env.Graph, t.Symbols).Tests), nil
		default:
			return env.write.Uses(t, query.Uses(g, t, filter), filter), nil
		}
	})
}

const pathsShown = 6

func (env *Env) paths(ctx context.Context, from address.Target, given string) (Result, error) {
	g := env.write.Graph
	to, err := env.names.SymbolOrFile(given)
	if err != nil {
		return env.write.OrChoices(err)
	}
	if len(to.Symbols) > 1 {
		return env.write.Choices(to), nil
	}
	starts, ends := query.Ends(g, from.Starts()), query.Ends(g, to.Starts())
	if paths := g.Paths(ctx, starts, ends, pathsShown); len(paths) > 0 || ctx.Err() != nil {
		return env.write.Paths(from, to, paths, ""), ctx.Err()
	}
	if from.IsFile(g) && to.IsFile(g) {
		if chain := query.ImportChain(g, g.FileOf(from.Symbols[0]), g.FileOf(to.Symbols[0])); chain != nil {
			return env.write.ImportChain(from, to, chain), nil
		}
	}
	why := "the calls may go through a receiver of unknown type, or a dependency"
	if len(g.Paths(ctx, ends, starts, 1)) > 0 {
		why = "there is one the other way round"
	}
	return env.write.Paths(from, to, nil, why), nil
}
