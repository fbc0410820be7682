package op

import (
	"context"
	"errors"
	"slices"
	"strings"

	"skel/index/internal/deps"
	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/search"
)

type searchArgs struct {
	Query string `arg:"query" help:"a name, part of one, or plain words"`
	Scope string `arg:"scope" help:"a folder, package, class or dependency; * adds all dependencies" hint:"folder, package, class, dependency, or * for all dependencies"`
	Kind  string `arg:"kind" help:"only this kind of symbol" enum:"function method constructor class interface type enum variable field namespace key"`
	paging
	Explain bool `arg:"explain,hidden" help:"show the parts of each score"`
}

var searchOperation = declare(Operation{
	Name: "search_symbol", Command: "search", ReadOnly: true, Example: `search "sendMessage server"`,
	Description: "Find definitions by name (partial, mistyped) or plain words. Extra words pick among same names. Without query, lists scope.",
}, runSearch)

const (
	defaultHits    = 5
	defaultListing = 100
)

func runSearch(ctx context.Context, env *Env, args searchArgs) (Result, error) {
	query := strings.TrimSpace(args.Query)
	if query == "" && args.Scope == "" && args.Kind == "" {
		return Result{}, errors.New("search_symbol needs query or scope; get_codebase_topology lists the top symbols")
	}
	scope, err := env.searchScope(args.Scope)
	if err != nil {
		return env.searchDependency(ctx, args, err)
	}
	scope = narrowed(scope, env.kindFilter(args.Kind))
	if args.Scope == deps.Everything {
		if result, ok, err := env.searchEverywhere(ctx, args, scope); ok {
			return result, err
		}
	}
	if query == "" {
		return env.listScope(scope, args), nil
	}
	text := query
	if strings.HasPrefix(query, "key:") {
		name, accepts := splitKey(query)
		text, scope = name, narrowed(scope, func(s graph.SymbolID) bool {
			return env.g.Decl(s).Kind == facts.KindKey && accepts(env.g.Registration(s).Key.Kind)
		})
	} else if hash := strings.IndexByte(query, '#'); hash > 0 {
		if file, err := env.file(query[:hash]); err == nil {
			text, scope.From, scope.To = query[hash+1:], file, file+1
		}
	}
	return env.renderHits(query, text, env.routesFirst(text, scope, search.Symbols(env.g, text, scope)), args), nil
}

// routesFirst makes the routes that answer a path its exact matches. A search knows them only as they are written.
func (env *Env) routesFirst(path string, scope search.Scope, hits []search.Hit) []search.Hit {
	if !strings.HasPrefix(path, "/") {
		return hits
	}
	var routes []search.Hit
	for _, s := range env.ranked(target{keys: env.g.KeysNamed(path)}.registrations()) {
		if scope.Holds(env.g, s) {
			route := search.Hit{Symbol: s}
			if i := slices.IndexFunc(hits, func(h search.Hit) bool { return h.Symbol == s }); i >= 0 {
				route = hits[i]
				hits = slices.Delete(hits, i, i+1)
			}
			route.Match = search.Exact
			routes = append(routes, route)
		}
	}
	return append(routes, hits...)
}

func narrowed(scope search.Scope, accepts func(graph.SymbolID) bool) search.Scope {
	if first := scope.Accepts; first != nil && accepts != nil {
		scope.Accepts = func(s graph.SymbolID) bool { return first(s) && accepts(s) }
	} else if accepts != nil {
		scope.Accepts = accepts
	}
	return scope
}

// searchScope resolves a folder, a file, a package or a class of the project.
func (env *Env) searchScope(given string) (search.Scope, error) {
	g, everywhere := env.g, search.Everywhere(env.g)
	if given == "*" {
		return everywhere, nil
	}
	if strings.HasSuffix(given, ".jar") { // one inside the root is a file of the project too
		return everywhere, notFound("%s is not on the classpath; search_symbol with scope=* lists the dependencies", given)
	}
	_, scope, pathErr := env.folder(given)
	if _, err := env.Indexer.Workspace().Locate(env.Listing, given); err == nil || given == "" {
		return scope, pathErr
	}
	inPackage := func(file graph.FileID) bool {
		f := g.Files[file].Facts
		return f.Str(f.Info.Package) == given
	}
	for file := range everywhere.To {
		if inPackage(file) {
			return narrowed(everywhere, func(s graph.SymbolID) bool { return inPackage(g.FileOf(s)) }), nil
		}
	}
	var members []graph.SymbolID
	t, _ := env.resolve(given, "")
	for _, owner := range t.symbols {
		if !g.Decl(owner).Kind.Callable() || pathErr != nil {
			members = append(members, g.Members(owner)...)
		}
	}
	if len(members) > 0 {
		return narrowed(everywhere, func(s graph.SymbolID) bool { return slices.Contains(members, s) }), nil
	}
	if pathErr != nil {
		if files := env.moduleFiles(given); len(files) > 0 {
			return narrowed(everywhere, func(s graph.SymbolID) bool { return slices.Contains(files, g.FileOf(s)) }), nil
		}
	}
	return scope, pathErr
}

// listScope lists a class's members, or the top-level declarations of files, in the order of the source.
func (env *Env) listScope(scope search.Scope, args searchArgs) Result {
	g := env.g
	var symbols []graph.SymbolID
	for _, tier := range [...]graph.Tier{graph.Main, graph.Generated, graph.Test} {
		for s := g.ID(scope.From, facts.Top); s < g.ID(scope.To, facts.Top); s++ {
			if g.Tier(s) == tier && scope.Holds(g, s) && g.Primary(s) == s && (args.Kind != "" || !scope.Holds(g, g.Parent(s))) {
				symbols = append(symbols, s)
			}
		}
	}
	var a answer
	a.line(heading("%s: %s", folderName(args.Scope), count(len(symbols), "definition")))
	a.page(args.window(len(symbols), defaultListing), func(i int) { a.symbol(env, symbols[i], listSignature) })
	return a.result()
}

func (env *Env) renderHits(query, name string, hits []search.Hit, args searchArgs) Result {
	var a answer
	exact := 0
	for exact < len(hits) && hits[exact].Match <= search.Folded {
		exact++
	}
	switch {
	case len(hits) == 0:
		a.line(heading("%s: no definition", query))
	case exact == len(hits):
		a.line(heading("%s: %s", query, count(exact, "definition")))
	case exact > 0:
		a.line(heading("%s: %s, then %d near", query, count(exact, "definition"), len(hits)-exact))
	default:
		a.line(heading("%s: %d near, best first", query, len(hits)))
	}
	intent := search.IntentOf(name)
	a.page(args.window(len(hits), defaultHits), func(i int) {
		h := hits[i]
		var remarks []Span
		if intent == search.Usage {
			remarks = append(remarks, remark("%s", count(len(env.usingLines(h.Symbol)), "use")))
		}
		a.symbol(env, h.Symbol, listSignature, remarks...)
		if args.Explain {
			a.line(note("     %.3f = (name %.3f + text %.3f) x centrality %.2f x prior %.2f; match: %s; intent: %s",
				h.Score, h.Name, h.Text, h.Centrality, h.Prior, h.Match, intent))
		}
	})
	for _, key := range env.g.KeysNamed(name) {
		if len(key.Registrations()) == 0 {
			a.line(note("%s is triggered but never registered; find_references lists where", key))
		}
	}
	switch {
	case intent == search.Usage && len(hits) > 0:
		a.line(note("the uses: find_references %s", env.address(hits[0].Symbol)))
	case args.Scope == "" && (len(hits) == 0 || exact == 0 && hits[0].Match > search.Prefix && !strings.Contains(name, " ")):
		a.line(note("scope=* also searches dependencies; search_text finds any text"))
	}
	return a.result()
}
