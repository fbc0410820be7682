package golang

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"skel/index/internal/deps"
	"skel/index/internal/gomod"
)

// catalogFormat changes with the entries, and with what the extractor makes of a file.
const catalogFormat = "skel go catalog 1\n"

// A catalog holds the public declarations of a module, without their doc comments, by import path.
type catalog map[string]*contents

// searchable returns the packages of a module and all that is public in them.
func (v *view) searchable(m *module) (all []target) {
	key := m.dir + " " + v.env.system.String() + " " + v.standard().version
	known := v.catalogs[key]
	if known == nil {
		known = cmp.Or(v.disk.Read(key), &catalog{})
	}
	current := catalog{}
	for _, p := range v.packagesOf(m) {
		if v.ctx.Err() != nil {
			return nil
		}
		c := (*known)[p.path]
		if c == nil || !m.fixed || v.catalogs[key] == nil {
			if files, _ := sourceFiles(p.dir()); c == nil || c.Stamp != stampOf(files) {
				c = publicPart(p, v.parse(p, v.env.system, files).describe(p))
			}
		}
		current[p.path], all = c, append(all, target{place: p, system: v.env.system})
		for i := range c.Entries {
			all = append(all, target{place: p, system: v.env.system, entry: &c.Entries[i]})
		}
		for _, problem := range c.Problems {
			v.note("%s", problem)
		}
	}
	if v.catalogs[key] = &current; !maps.Equal(current, *known) {
		v.disk.Write(key, &current)
	}
	return all
}

func publicPart(p place, c *contents) *contents {
	public := &contents{Stamp: c.Stamp, Problems: c.Problems}
	for _, e := range c.Entries {
		if e.Doc = ""; isVisible(target{place: p, entry: &e}) {
			public.Entries = append(public.Entries, e)
		}
	}
	return public
}

func (v *view) find(query deps.Query) (deps.Listing, error) {
	if query.Scope == deps.Everything {
		return v.findEverywhere(query), nil
	}
	// A module is searched whole, and listed as its root package if it has one.
	if m := v.pin(query.Scope); m != nil {
		if err := m.absent(); err != nil {
			return deps.Listing{}, err
		}
		if _, hasRoot := placeIn(m, m.path); query.Text != "" {
			return v.rank(v.searchable(m), query), nil
		} else if !hasRoot || m.path == standardPath || query.Kind == deps.Namespace {
			return v.listPackages(v.packagesOf(m), query), nil
		}
		if packages := v.packagesOf(m); len(packages) > 1 {
			v.note("the module has other packages (%d), which a query searches too; kind=namespace lists them", len(packages)-1)
		}
		query.Scope = m.path
	}
	scope, err := v.lookUp(deps.Request{Name: query.Scope})
	if len(scope.targets) == 0 {
		return v.findBelow(query, scope.near), err
	}
	var candidates []target
	for _, t := range scope.targets {
		if t.entry != nil {
			candidates = append(candidates, v.membersOf(t)...)
		} else {
			candidates = append(candidates, slices.DeleteFunc(v.declaredIn(t), func(d target) bool { return d.Owner != "" && query.Text == "" && query.Kind == "" })...)
		}
	}
	return v.rank(slices.DeleteFunc(candidates, func(t target) bool { return !isVisible(t) }), query), nil
}

// findBelow serves a folder that only holds packages, such as container.
func (v *view) findBelow(query deps.Query, near []string) deps.Listing {
	m := v.standard()
	if at := slices.IndexFunc(v.modules, func(m *module) bool { return m.path == v.moduleOf(query.Scope) }); at >= 0 {
		m = v.modules[at]
	} else if !gomod.IsStandard(query.Scope) {
		return deps.Listing{Remarks: deps.Remarks{Near: near}}
	}
	below := slices.DeleteFunc(v.packagesOf(m), func(p place) bool { return !gomod.Within(p.path, query.Scope) })
	switch {
	case len(below) == 0:
		return deps.Listing{Remarks: deps.Remarks{Near: near}}
	case query.Text == "":
		return v.listPackages(below, query)
	}
	return v.rank(slices.DeleteFunc(v.searchable(m), func(t target) bool { return !gomod.Within(t.path, query.Scope) }), query)
}

func (v *view) listPackages(places []place, query deps.Query) deps.Listing {
	listing := deps.Listing{Known: true, Total: len(places)}
	for _, p := range places[:min(len(places), max(query.Limit, 0))] {
		listing.Matches = append(listing.Matches, deps.Match{Symbol: v.symbol(target{place: p})})
	}
	return listing
}

func (v *view) findEverywhere(query deps.Query) deps.Listing {
	var all []target
	var absent []string
	listing, indirect := deps.Listing{Known: true}, 0
	for _, m := range v.modules {
		switch {
		case !m.direct:
			indirect++
		case m.absent() != nil && m.path == standardPath:
			v.note("%v", m.absent())
		case m.absent() != nil:
			absent = append(absent, m.id())
		case query.Text == "":
			listing.Matches = append(listing.Matches, deps.Match{Symbol: deps.Symbol{
				Ref: m.id(), Name: m.path, Kind: deps.Namespace, Package: m.path, Origin: m.origin(), Signature: m.origin()}})
		case !v.isIndexed(m):
			all = append(all, v.searchable(m)...)
		}
	}
	if len(absent) > 0 {
		v.note("not downloaded, so not searched: %s (%d in all); run: go mod download", absent[0], len(absent))
	}
	if listing.Total = len(listing.Matches); query.Text != "" {
		listing = v.rank(all, query)
	}
	if indirect > 0 && (query.Text == "" || listing.Total == 0) {
		v.note("left out: what go.mod marks as indirect (%d); each of those is a scope too", indirect)
	}
	return listing
}

// isIndexed reports whether a module's files are among the project's, as a vendor folder's mostly are.
func (v *view) isIndexed(m *module) bool {
	dir, inside := v.inRoot(m.dir)
	paths := v.config.Paths()
	at, _ := slices.BinarySearch(paths, dir+"/")
	return inside && at < len(paths) && strings.HasPrefix(paths[at], dir+"/")
}

func (v *view) rank(targets []target, query deps.Query) deps.Listing {
	if query.Text == "" {
		targets = slices.Clone(targets)
		slices.SortStableFunc(targets, func(a, b target) int {
			return cmp.Or(cmp.Compare(a.path, b.path), cmp.Compare(a.fullName(), b.fullName()))
		})
	}
	candidates := make([]deps.Symbol, len(targets))
	for i, t := range targets {
		candidates[i] = v.symbol(t)
	}
	return deps.Rank(candidates, query)
}
