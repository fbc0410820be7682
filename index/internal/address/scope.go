package address

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/search"
)

// Folder resolves a folder or a file to the range of files that it covers. The root is "".
func (r *Resolver) Folder(given string) (string, search.Scope, error) {
	if given == "" {
		return "", search.Everywhere(r.g), nil
	}
	found, err := r.Locate(given)
	if err != nil {
		return "", search.Scope{}, err
	}
	if file, ok := r.g.Find(found); ok {
		return found, search.Scope{From: file, To: file + 1}, nil
	}
	from, to := r.g.Folder(found)
	return found, search.Scope{From: from, To: to}, nil
}

// FileFilter returns a test for the files of a folder, a file or a glob. No text accepts every file.
func (r *Resolver) FileFilter(given string) (func(graph.FileID) bool, error) {
	_, scope, err := r.Folder(given)
	if err == nil {
		return func(file graph.FileID) bool { return scope.From <= file && file < scope.To }, nil
	}
	if _, isSeveral := errors.AsType[AmbiguousPath](err); isSeveral || search.IsGlob(given) {
		return search.Globs(r.g, given)
	}
	// Several files or folders, as a shell makes of glob={a,b}.
	var filters []func(graph.FileID) bool
	for _, one := range strings.Fields(given) {
		if one == given {
			return nil, err
		}
		filter, err := r.FileFilter(one)
		if err != nil {
			return nil, err
		}
		filters = append(filters, filter)
	}
	return func(file graph.FileID) bool {
		return slices.ContainsFunc(filters, func(holds func(graph.FileID) bool) bool { return holds(file) })
	}, nil
}

// Scope resolves a folder, a file, a package or a class of the project; "*" is all of it.
func (r *Resolver) Scope(given string) (search.Scope, error) {
	g, everywhere := r.g, search.Everywhere(r.g)
	if given == "*" {
		return everywhere, nil
	}
	if strings.HasSuffix(given, ".jar") { // one inside the root is a file of the project too
		return everywhere, NotFound{Missing: NoPath, Problem: fmt.Sprintf("%s is not on the classpath", given),
			Advice: "search_symbol with scope=* lists the dependencies"}
	}
	_, scope, pathErr := r.Folder(given)
	if _, err := r.workspace.Locate(r.snapshot.Listing, given); err == nil || given == "" {
		return scope, pathErr
	}
	inPackage := func(file graph.FileID) bool {
		f := g.Files[file].Facts
		return f.Str(f.Info.Package) == given
	}
	for file := range everywhere.To {
		if inPackage(file) {
			return everywhere.Where(func(s graph.SymbolID) bool { return inPackage(g.FileOf(s)) }), nil
		}
	}
	var members []graph.SymbolID
	t, _ := r.Symbol(given, "")
	for _, owner := range t.Symbols {
		if !g.Decl(owner).Kind.Callable() || pathErr != nil {
			members = append(members, g.Members(owner)...)
		}
	}
	if len(members) > 0 {
		return everywhere.Where(func(s graph.SymbolID) bool { return slices.Contains(members, s) }), nil
	}
	if pathErr != nil {
		if files := r.moduleFiles(given); len(files) > 0 {
			return everywhere.Where(func(s graph.SymbolID) bool { return slices.Contains(files, g.FileOf(s)) }), nil
		}
	}
	return scope, pathErr
}

// Narrow takes the file of "path#name", or the kind of "key:KIND:NAME", off a query and into its scope.
func (r *Resolver) Narrow(query string, scope search.Scope) (string, search.Scope) {
	g := r.g
	if strings.HasPrefix(query, keyPrefix) {
		name, accepts := splitKey(query)
		return name, scope.Where(func(s graph.SymbolID) bool {
			return g.Decl(s).Kind == facts.KindKey && accepts(g.Registration(s).Key.Kind)
		})
	}
	if path, name, ok := strings.Cut(query, "#"); ok && path != "" {
		if file, err := r.File(path); err == nil {
			scope.From, scope.To = file, file+1
			return name, scope
		}
	}
	return query, scope
}

// InQuestion returns the functions and handlers in scope that a question names, in its order.
// Of namesakes it takes the one that comes first in found.
func (r *Resolver) InQuestion(question string, scope search.Scope, found []search.Found) []graph.SymbolID {
	g := r.g
	place := func(s graph.SymbolID) uint { // one that was not found comes last
		return uint(slices.IndexFunc(found, func(f search.Found) bool { return f.Symbol == s }))
	}
	var named []graph.SymbolID
	for _, name := range search.Names(question) {
		candidates := r.named(name)
		if len(candidates) == 0 {
			key, _ := splitKey(name)
			keys := g.KeysNamed(key)
			if asked := withVerbs(keys, verbBefore(question, name)); len(asked) > 0 {
				keys = asked
			}
			candidates = search.Ranked(g, Target{Keys: keys}.Registrations())
		}
		slices.SortStableFunc(candidates, func(a, b graph.SymbolID) int { return cmp.Compare(place(a), place(b)) })
		at := slices.IndexFunc(candidates, func(s graph.SymbolID) bool {
			runs := g.Decl(s).Kind.Callable() || g.Decl(s).Kind == facts.KindClass || len(g.Calls(s)) > 0
			return runs && scope.Holds(g, s) && g.Tier(s) != graph.Test && !g.DeclaresOnly(s)
		})
		if at >= 0 {
			named = append(named, candidates[at])
		}
	}
	return named
}

// verbBefore returns the HTTP method that a question writes before a route, if it does.
func verbBefore(question, route string) facts.Verbs {
	before, _, _ := strings.Cut(question, route)
	before = strings.TrimRight(before, " `'\"")
	return facts.ParseVerb(before[strings.LastIndexAny(before, " `'\"")+1:])
}
