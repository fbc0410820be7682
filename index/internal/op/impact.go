package op

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"skel/index/internal/address"
	"skel/index/internal/graph"
	"skel/index/internal/impact"
	"skel/index/internal/render"
)

type impactArgs struct {
	Base      string `arg:"base" help:"the commit to compare the working tree with (default HEAD); main... is where this branch left main" hint:"git revision (HEAD); main... for a branch"`
	Targets   string `arg:"targets,list" help:"symbols or files to take as changed; with base, those of the changes" hint:"or: symbols, files to be changed"`
	Depth     int    `arg:"depth" range:"1-50" help:"how many levels of callers to list (default 2)"`
	Only      string `arg:"only" enum:"broken changes callers entries tests" help:"list one part in full"`
	MaxTokens int    `arg:"maxTokens" range:"1-" help:"the budget (default 1000)"`
	Tests     bool   `arg:"tests,hidden" help:"print only the paths of the test files, for xargs"`
	render.Paging
}

var impactOperation = declare(Operation{
	Name: "get_change_impact", Command: "impact", ReadOnly: true, Example: "impact main...",
	Description: "Review uncommitted changes or a branch: changed declarations, broken uses, callers, routes reached, tests to run.",
}, runImpact)

const defaultImpactDepth = 2

func runImpact(ctx context.Context, env *Env, args impactArgs) (Result, error) {
	base, given := strings.TrimSpace(args.Base), strings.TrimSpace(args.Targets)
	shown := render.Impact{Depth: cmp.Or(args.Depth, defaultImpactDepth), Only: args.Only, MaxTokens: args.MaxTokens}
	if base == "" && given != "" {
		var targets []graph.SymbolID
		for _, one := range env.names.Split(strings.ReplaceAll(given, "\n", " ")) {
			t, err := env.names.SymbolOrFile(one)
			switch {
			case err != nil && one == given:
				return env.write.OrChoices(err)
			case len(t.Symbols) > 1 && one == given:
				return env.write.Choices(t), nil
			case err != nil:
				shown.Mistakes = append(shown.Mistakes, err)
			}
			targets = append(targets, t.Starts()...)
		}
		if len(targets) == 0 {
			return Result{}, cmp.Or(append(shown.Mistakes, fmt.Errorf("%s is registered nowhere in the project", given))...)
		}
		shown.Report = impact.OfTargets(env.Graph, targets)
	} else {
		shown.Base = cmp.Or(base, "HEAD")
		diff, err := env.baseline.Compare(ctx, env.Indexer, env.Snapshot, shown.Base)
		if err != nil {
			return Result{}, fmt.Errorf("%w; targets=NAME needs no git", err)
		}
		if given != "" {
			if diff = diff.Only(namedIn(diff, given)); len(diff.Changes) == 0 {
				return Result{}, fmt.Errorf("%.100q names no change against %s; without base, it is taken as changed", given, shown.Base)
			}
		}
		shown.Report = diff.Report()
	}
	if args.Tests {
		return env.write.TestPaths(shown.Tests), nil
	}
	return env.write.Impact(shown), nil
}

// namedIn picks changes by their address, name, file or folder. What was removed has no other way to be named.
func namedIn(diff *impact.Diff, given string) func(impact.Change) bool {
	names := append(strings.FieldsFunc(given, func(r rune) bool { return r == ' ' || r == ',' || r == '\n' }), given)
	return func(c impact.Change) bool {
		g, s := diff.Place(c)
		return slices.ContainsFunc(names, func(name string) bool {
			return name == address.Of(g, s) || name == g.Name(s) || name == g.ShortName(s) ||
				strings.Contains("/"+g.Path(s)+"/", "/"+strings.Trim(name, "/")+"/")
		})
	}
}
