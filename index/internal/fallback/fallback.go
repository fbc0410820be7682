// Package fallback asks the dependencies about what the project lacks. It knows the ways in which a project's
// file may mean a dependency's name, and merges what the providers suggest into the project's own error.
package fallback

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"skel/index/internal/address"
	"skel/index/internal/deps"
	"skel/index/internal/graph"
)

// A Finder asks providers in order, on behalf of one snapshot.
type Finder struct {
	Providers []deps.Provider
	Graph     *graph.Graph
	Names     *address.Resolver
}

// MayHelp reports whether a name that failed to resolve is worth asking the providers about.
// The package of "pkg#Name" can fail as a path in more ways than by not existing.
func MayHelp(name string, err error) bool {
	return address.IsNotFound(err) || err != nil && strings.Contains(name, "#")
}

// Details returns a symbol, or those that its name may mean. miss is the project's error.
func (f Finder) Details(ctx context.Context, name, filename string, private bool, miss error) (deps.Answer, error) {
	req, ok := f.request(name, filename)
	if !ok {
		return deps.Answer{}, miss
	}
	req.Private = private
	found, err := firstReading(f, req, miss, func(p deps.Provider, req deps.Request) (deps.Answer, deps.Remarks, bool, error) {
		answer, err := p.Get(ctx, req)
		return answer, answer.Remarks, answer.Details != nil || len(answer.Choices) > 0, err
	})
	return found, f.orNotInstalled(ctx, req.Name, err)
}

// Source is like Details for a symbol's source. With a coordinate, only that dependency is asked.
func (f Finder) Source(ctx context.Context, name, filename, coordinate string, miss error) (deps.Sources, error) {
	if coordinate != "" {
		miss = address.NotFound{Missing: address.NoSymbol, Problem: fmt.Sprintf("no symbol %q in %s", name, coordinate),
			Advice: "search_symbol with scope=* lists the dependencies"}
	}
	req, ok := f.request(name, filename)
	if !ok {
		return deps.Sources{}, miss
	}
	req.Coordinate = coordinate
	found, err := firstReading(f, req, miss, func(p deps.Provider, req deps.Request) (deps.Sources, deps.Remarks, bool, error) {
		answer, err := p.Source(ctx, req)
		return answer, answer.Remarks, len(answer.Excerpts)+len(answer.Choices) > 0, err
	})
	return found, f.orNotInstalled(ctx, req.Name, err)
}

// Find searches or lists a scope that the project lacks.
func (f Finder) Find(ctx context.Context, query deps.Query, miss error) (deps.Listing, error) {
	return firstAnswer(f, query.Scope, miss, func(p deps.Provider) (deps.Listing, deps.Remarks, bool, error) {
		listing, err := p.Find(ctx, query)
		return listing, listing.Remarks, listing.Known, err
	})
}

// FindEverywhere merges the listings of all providers. One that fails leaves a note.
func (f Finder) FindEverywhere(ctx context.Context, query deps.Query) (all deps.Listing, err error) {
	for _, provider := range f.Providers {
		listing, err := provider.Find(ctx, query)
		if err != nil {
			listing.Notes = []string{err.Error()}
		}
		all.Matches, all.Total, all.Notes = append(all.Matches, listing.Matches...), all.Total+listing.Total, append(all.Notes, listing.Notes...)
	}
	slices.SortStableFunc(all.Matches, func(x, y deps.Match) int { return cmp.Compare(x.Tier, y.Tier) })
	return all, ctx.Err()
}

// firstAnswer asks each provider until one has an answer. If none has, it returns the first
// provider's error, or else miss with what they suggest.
func firstAnswer[T any](f Finder, name string, miss error, ask func(deps.Provider) (T, deps.Remarks, bool, error)) (T, error) {
	var nothing T
	var all deps.Remarks
	var failure error
	for _, provider := range f.Providers {
		answer, remarks, found, err := ask(provider)
		if found && err == nil {
			return answer, nil
		}
		failure = cmp.Or(failure, err)
		all.Near, all.Notes = append(all.Near, remarks.Near...), append(all.Notes, remarks.Notes...)
	}
	if failure != nil {
		return nothing, failure
	}
	return nothing, withRemarks(miss, name, all)
}

func withRemarks(miss error, name string, remarks deps.Remarks) error {
	var own address.NotFound
	isNotFound := errors.As(miss, &own)
	hasOwnSuggestions := isNotFound && own.Missing != address.NoPath && len(own.Near) > 0
	switch {
	case len(remarks.Near) == 0 && !isNotFound:
		return miss
	case len(remarks.Near) == 0:
	case hasOwnSuggestions && (own.Missing == address.NotInFile || !sharesOwner(name, remarks.Near[0])):
		own.InDependencies = remarks.Near
	default:
		own = address.NotFound{Missing: address.NoSymbol, Problem: fmt.Sprintf("no symbol %q", name), Near: remarks.Near}
	}
	// A look-up that could not see everything must not pass for a name that does not exist.
	own.Notes = remarks.Notes
	return own
}

// sharesOwner reports whether a suggestion is the owner that name starts with, or another of its members.
func sharesOwner(name, suggestion string) bool {
	owner := name[:max(0, strings.LastIndexByte(name, '.'))]
	return owner != "" && strings.Contains("."+strings.ReplaceAll(suggestion, "#", ".")+".", "."+owner+".")
}
