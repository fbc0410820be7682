package op

import (
	"context"
	"fmt"

	"skel/index/internal/abridge"
	"skel/index/internal/address"
	"skel/index/internal/fallback"
	"skel/index/internal/graph"
	"skel/index/internal/render"
	"skel/index/internal/search"
)

type sourceArgs struct {
	SymbolName string `arg:"symbolName,required,words" help:"symbols, each as name, Owner.member, path#name, path:LINE or key:KIND:NAME"`
	Detail     string `arg:"detail" enum:"full steps" help:"steps keeps only calls, writes, returns and their conditions"`
	Focus      string `arg:"focus" help:"words: only the lines that hold one, with their conditions" hint:"words: only lines with one"`
	Filename   string `arg:"filename" help:"the file that defines or uses it, to pick among same names"`
	Coordinate string `arg:"coordinate" help:"the dependency that holds it, such as group:artifact"`
	render.Paging
}

var sourceOperation = declare(Operation{
	Name: "get_symbol_source", Command: "source", ReadOnly: true, Example: "source Cart.total OrderService.placeOrder --detail steps",
	Description: "Bodies of several symbols at once. detail=steps is their logic at a third of the cost; full is only for editing.",
}, runSource)

func runSource(ctx context.Context, env *Env, args sourceArgs) (Result, error) {
	env.seeThroughDependencies(ctx, graph.Out)
	cut := render.Cut{Steps: args.Detail == "steps", Focus: abridge.NewFocus(args.Focus)}
	return env.eachTarget(args.SymbolName, env.symbolIn(args.Filename), func(t address.Target, err error) (Result, error) {
		if args.Coordinate != "" || fallback.MayHelp(t.Given, err) {
			found, err := env.dependencies().Source(ctx, t.Given, args.Filename, args.Coordinate, err)
			if err != nil {
				return env.write.OrChoices(err)
			}
			return env.write.DependencySource(t.Given, found, cut), nil
		}
		if err != nil {
			return env.write.OrChoices(err)
		}
		if len(t.Keys) > 0 {
			t.Symbols = search.Ranked(env.Graph, t.Registrations())
		}
		switch len(t.Symbols) {
		case 0:
			return Result{}, errUnregistered(t)
		case 1:
			return env.write.Source(t, cut)
		default:
			return env.write.Choices(t), nil
		}
	})
}

func errUnregistered(t address.Target) error {
	return fmt.Errorf("%s is registered nowhere in the project; find_references lists its triggers", t.Keys[0])
}
