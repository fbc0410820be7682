package op

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"skel/index/internal/address"
	"skel/index/internal/deps"
	"skel/index/internal/facts"
	"skel/index/internal/query"
	"skel/index/internal/render"
	"skel/index/internal/search"
)

type searchArgs struct {
	Query string `arg:"query,words" help:"a name, part of one, or plain words"`
	Scope string `arg:"scope" help:"a folder, package, class or dependency; * adds all dependencies" hint:"folder, package, class, dependency, or * for all dependencies"`
	Kind  string `arg:"kind" help:"only this kind of symbol" enum:"function method constructor class interface type enum variable field namespace key route event task command test heading table message"`
	render.Paging
	Explain bool `arg:"explain,hidden" help:"show the parts of each score"`
}

var searchOperation = declare(Operation{
	Name: "search_symbol", Command: "search", ReadOnly: true, Example: `search "sendMessage server"`,
	Description: "Find definitions by name (partial, mistyped) or plain words. Without query, lists scope or kind.",
}, runSearch)

func runSearch(ctx context.Context, env *Env, args searchArgs) (Result, error) {
	text := strings.TrimSpace(args.Query)
	if text == "" && args.Scope == "" && args.Kind == "" {
		return Result{}, errors.New("search_symbol needs query or scope; get_codebase_topology lists the top symbols")
	}
	inDependencies := deps.Query{Scope: strings.TrimSpace(args.Scope), Text: text, Kind: deps.Kind(args.Kind), Limit: env.write.DependencyLimit(text)}
	scope, err := env.names.Scope(args.Scope)
	if err != nil {
		listing, err := env.dependencies().Find(ctx, inDependencies, err)
		if address.IsNotFound(err) && query.IsImported(env.Graph, inDependencies.Scope) {
			return Result{}, fmt.Errorf("%q is imported by the project but not installed; find_references %s lists what is used of it", inDependencies.Scope, inDependencies.Scope)
		}
		if err != nil {
			return env.write.OrChoices(err)
		}
		return env.write.DependencyListing(inDependencies, listing), nil
	}
	scope = scope.Where(query.KindFilter(env.Graph, args.Kind))
	// Every class or method of a classpath is no list to read.
	if args.Scope == deps.Everything && (text != "" || args.Kind == "") {
		listing, err := env.dependencies().FindEverywhere(ctx, inDependencies)
		if err != nil {
			return Result{}, err
		}
		if listing.Total+len(listing.Notes) > 0 {
			hits, _ := search.Symbols(env.Graph, text, scope)
			return env.write.Everywhere(text, hits, listing), nil
		}
	}
	if kind, isKey := query.KeyKindNamed(args.Kind); isKey && text == "" {
		return env.write.Registrations(args.Scope, kind, query.Registrations(env.Graph, scope)), nil
	}
	if text == "" {
		return env.write.Contents(args.Scope, query.Contents(env.Graph, scope, args.Kind != "")), nil
	}
	name, scope := env.names.Narrow(text, scope)
	scope.Tests = args.Kind == facts.KindTest.String()
	hits, doubt := search.Symbols(env.Graph, name, scope)
	hits = query.RoutesFirst(env.Graph, name, scope, hits)
	return env.write.Hits(render.Hits{Query: text, Name: name, Hits: hits, Doubt: doubt, Explain: args.Explain, Unscoped: args.Scope == ""}), nil
}
