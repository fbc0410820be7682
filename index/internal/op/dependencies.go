package op

import (
	"context"
	"strings"

	"skel/index/internal/graph"
	"skel/index/internal/lang"
	"skel/index/internal/query"
	"skel/index/internal/render"
)

// seeThroughDependencies makes the call's graph a view that follows uses through what is installed.
func (env *Env) seeThroughDependencies(ctx context.Context, direction graph.Direction) *graph.Graph {
	env.installed = map[lang.Family]lang.Installed{}
	follower := env.followers.For(env.Graph, func(family lang.Family) lang.Installed {
		if _, asked := env.installed[family]; !asked {
			env.Observe(env.Snapshot)
			env.installed[family] = nil
			for _, provider := range env.Providers {
				if provider.Family() == family {
					env.installed[family] = provider.Installed(ctx)
				}
			}
		}
		return env.installed[family]
	})
	env.write.Graph = env.Graph.Through(follower, direction)
	return env.write.Graph
}

// closeDependencies adds to an answer what could not be read for it.
func (env *Env) closeDependencies(result Result) Result {
	for _, provider := range env.Providers {
		if installed := env.installed[provider.Family()]; installed != nil {
			for _, note := range installed.Close() {
				result = render.WithNote(result, note)
			}
		}
	}
	return result
}

// outsideUses answers for a name that the project lacks: a dependency's symbol, or a package. A name that ends in "#" is a package.
func (env *Env) outsideUses(given string, filter query.UseFilter, byFile bool) (Result, bool) {
	g, pkg := env.write.Graph, strings.TrimSuffix(strings.TrimSuffix(given, "#"), ".*")
	symbols := query.OutsideNamed(g, given)
	isItself := func(s query.OutsideSymbol) bool {
		return s.Name == given || strings.HasSuffix(s.Address, given) && s.Name != ""
	}
	if len(symbols) == 0 || !isItself(symbols[0]) {
		if used, importers := query.UsedOfPackage(g, pkg); importers > 0 && (len(used) > 0 || len(symbols) == 0) {
			return env.write.OutsideSymbols(pkg, used, filter), true
		}
	}
	switch len(symbols) {
	case 0:
		return Result{}, false
	case 1:
		return env.write.OutsideUses(symbols[0], filter, byFile), true
	}
	return env.write.OutsideSymbols(given+" in dependencies", symbols, filter), true
}
