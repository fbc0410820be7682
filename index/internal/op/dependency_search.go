package op

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"skel/index/internal/deps"
	"skel/index/internal/search"
)

func (args searchArgs) dependencyQuery(defaultLimit int) deps.Query {
	return deps.Query{Scope: strings.TrimSpace(args.Scope), Text: strings.TrimSpace(args.Query), Kind: deps.Kind(args.Kind),
		Limit: args.Offset + cmp.Or(args.Limit, defaultLimit)}
}

// searchDependency searches or lists a scope that the project lacks; miss is the project's error.
func (env *Env) searchDependency(ctx context.Context, args searchArgs, miss error) (Result, error) {
	// Room for a class's overloads, which are cut down below if the scope turns out to be larger.
	defaultLimit := defaultMembers
	if strings.TrimSpace(args.Query) == "" {
		defaultLimit = defaultListing
	}
	query := args.dependencyQuery(defaultLimit)
	listing, err := firstAnswer(env, query.Scope, miss, func(p deps.Provider) (deps.Listing, deps.Remarks, bool, error) {
		listing, err := p.Find(ctx, query)
		return listing, listing.Remarks, listing.Known, err
	})
	if err != nil {
		return orChoices(err, args.paging)
	}
	var a answer
	if query.Text == "" {
		a.line(heading("%s: %s", query.Scope, count(listing.Total, "definition")))
	} else {
		a.line(heading("%s in %s: %s", query.Text, query.Scope, count(listing.Total, "match")))
		if slices.ContainsFunc(listing.Matches, func(m deps.Match) bool { return !isMemberOf(m.Symbol, query.Scope) }) {
			defaultLimit = defaultHits
		}
	}
	a.dependencyNotes(listing.Notes)
	w := args.window(listing.Total, defaultLimit)
	w.to = min(w.to, len(listing.Matches))
	a.page(w, func(i int) { a.dependencySymbol(listing.Matches[i].Symbol, query.Scope) })
	return a.result(), nil
}

func isMemberOf(s deps.Symbol, scope string) bool {
	owner, _ := splitOwner(s)
	return owner != "" && (scope == owner || strings.HasSuffix(scope, "."+owner) || strings.HasSuffix(scope, "#"+owner))
}

// findEverywhere merges the listings of all providers. One that fails leaves a note.
func (env *Env) findEverywhere(ctx context.Context, query deps.Query) (all deps.Listing, err error) {
	env.Observe(env.Snapshot)
	for _, provider := range env.Providers {
		listing, err := provider.Find(ctx, query)
		if err != nil {
			listing.Notes = []string{err.Error()}
		}
		all.Matches, all.Total, all.Notes = append(all.Matches, listing.Matches...), all.Total+listing.Total, append(all.Notes, listing.Notes...)
	}
	slices.SortStableFunc(all.Matches, func(x, y deps.Match) int { return cmp.Compare(x.Tier, y.Tier) })
	return all, ctx.Err()
}

// searchEverywhere adds the dependencies' matches to the project's hits, each below the project's
// that match as well. Without a query it lists the dependencies. It returns false if they add nothing.
func (env *Env) searchEverywhere(ctx context.Context, args searchArgs, scope search.Scope) (Result, bool, error) {
	defaultLimit, title := defaultHits, strings.TrimSpace(args.Query)
	if title == "" && args.Kind != "" {
		return Result{}, false, nil // every class or method of a classpath is no list to read
	} else if title == "" {
		defaultLimit = defaultListing
	}
	listing, err := env.findEverywhere(ctx, args.dependencyQuery(defaultLimit))
	if err != nil || listing.Total+len(listing.Notes) == 0 {
		return Result{}, err != nil, err
	}
	var a answer
	var hits []search.Hit
	if title == "" {
		a.line(heading("dependencies: %d; each is a scope", listing.Total))
	} else {
		hits = search.Symbols(env.g, title, scope)
		a.line(heading("%s: %s in the project, %d in dependencies", title, count(len(hits), "match"), listing.Total))
	}
	a.dependencyNotes(listing.Notes)
	w := args.window(len(hits)+listing.Total, defaultLimit)
	var rows []func()
	for matches := listing.Matches; len(rows) < w.to && len(hits)+len(matches) > 0; {
		if len(matches) == 0 || len(hits) > 0 && projectTier(hits[0]) <= max(matches[0].Tier, deps.ExactFolded) {
			symbol := hits[0].Symbol
			rows, hits = append(rows, func() { a.symbol(env, symbol, listSignature) }), hits[1:]
		} else {
			symbol := matches[0].Symbol
			rows, matches = append(rows, func() { a.dependencySymbol(symbol, "") }), matches[1:]
		}
	}
	w.to = min(w.to, len(rows))
	a.page(w, func(i int) { rows[i]() })
	return a.result(), true, nil
}

func projectTier(hit search.Hit) deps.Tier {
	switch {
	case hit.Match <= search.Folded:
		return deps.ExactFolded
	case hit.Match <= search.Prefix:
		return deps.Prefix
	}
	return deps.Substring
}
