package op

import (
	"context"

	"skel/index/internal/address"
	"skel/index/internal/fallback"
	"skel/index/internal/graph"
	"skel/index/internal/render"
)

type showArgs struct {
	SymbolName string `arg:"symbolName,required,words" help:"symbols, each as name, Owner.member, path#name, path:LINE or key:KIND:NAME" hint:"name, Owner.member, path#name, path:LINE, key:NAME or pkg#Name"`
	Filename   string `arg:"filename" help:"the file that defines or uses it, to pick among same names" hint:"defining or calling file"`
	Visibility string `arg:"visibility" help:"public leaves out private members" enum:"all public"`
	render.Paging
}

var showOperation = declare(Operation{
	Name: "read_symbol_details", Command: "show", ReadOnly: true, Example: "show Cart.total",
	Description: "Symbols' docs, signatures, members, supertypes and subtypes, in the project or a dependency.",
}, runShow)

func runShow(ctx context.Context, env *Env, args showArgs) (Result, error) {
	env.seeThroughDependencies(ctx, graph.Out)
	return env.eachTarget(args.SymbolName, env.symbolIn(args.Filename), func(t address.Target, err error) (Result, error) {
		switch {
		case fallback.MayHelp(t.Given, err):
			found, err := env.dependencies().Details(ctx, t.Given, args.Filename, args.Visibility == "all", err)
			if err != nil {
				return env.write.OrChoices(err)
			}
			return env.write.DependencyDetails(t.Given, found), nil
		case err != nil:
			return env.write.OrChoices(err)
		case len(t.Registrations()) == 1:
			t.Symbols = t.Registrations()
		case len(t.Keys) > 0:
			return env.write.Keys(t), nil
		case len(t.Symbols) > 1:
			return env.write.Choices(t), nil
		}
		return env.write.Details(t, args.Visibility == "public"), nil
	})
}
