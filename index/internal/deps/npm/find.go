package npm

import (
	"cmp"
	"slices"
	"strings"

	"skel/index/internal/deps"
)

func (v *view) find(query deps.Query) (deps.Listing, error) {
	if query.Scope == deps.Everything {
		var entries []entry
		for _, d := range v.dependencies() {
			if origin := d.pkg.Origin(); query.Text == "" {
				entries = append(entries, entry{Ref: d.name + "#", Name: d.name, Kind: deps.Namespace, Package: d.name, Origin: origin, Signature: origin})
			} else {
				entries = append(entries, v.searched(d)...)
			}
		}
		return rank(entries, query, 0, len(v.manifests) > 0), nil
	}
	if strings.Contains(query.Scope, "#") {
		found, err := v.lookUp(deps.Request{Name: query.Scope})
		if len(found.targets) == 0 {
			return deps.Listing{Remarks: deps.Remarks{Near: found.near}}, err
		}
		return v.findIn(found.targets[0], query), nil
	}
	s, err := v.scope(query.Scope, "", "", false)
	isPackage := s.dir != "" && s.spec == packageOf(s.spec)
	if isPackage && (query.Text != "" || s.module == nil || len(v.exportNames(s.module)) == 0) {
		if entries := v.searched(v.dependency(s.spec, s.dir)); len(entries) > 0 {
			return rank(entries, query, 0, true), nil
		}
	}
	if s.module == nil {
		return deps.Listing{}, err
	}
	return v.findIn(s.target(), query), nil
}

// searched returns the entries of a package, and notes what they leave out.
func (v *view) searched(d dependency) []entry {
	c := v.catalogOf(d)
	for _, note := range c.Notes {
		v.note("%s", note)
	}
	return c.Entries
}

// findIn searches the members of t, inherited ones too, and what those declare.
func (v *view) findIn(t target, query deps.Query) deps.Listing {
	var members []target
	for _, m := range v.visibleMembers(t, false) {
		members = append(members, t.child(m.name, m.entity))
	}
	if query.Text != "" {
		return rank(v.list(members), query, len(t.path), true)
	}
	entries := make([]entry, len(members))
	for i, member := range members {
		entries[i] = v.entry(member)
	}
	return rank(entries, query, len(t.path), true)
}

type hit struct {
	*entry
	tier deps.Tier
}

// rank answers a query from entries. Without a text it lists those of the given depth.
func rank(entries []entry, query deps.Query, depth int, known bool) deps.Listing {
	matcher, dotted := deps.NewMatcher(query.Text), strings.ContainsAny(query.Text, ". ")
	hits := match(entries, query.Kind, func(e *entry) deps.Tier {
		switch {
		case query.Text == "" && e.Depth != depth:
			return deps.NoMatch
		case dotted:
			return min(matcher.Tier(e.word()), matcher.Tier(e.Name))
		}
		return matcher.Tier(e.word())
	})
	if len(hits) == 0 && query.Text != "" {
		hits = match(entries, query.Kind, func(e *entry) deps.Tier {
			if matcher.IsNear(e.word()) {
				return deps.Typo
			}
			return deps.NoMatch
		})
	}
	slices.SortStableFunc(hits, func(a, b hit) int {
		if query.Text == "" {
			return cmp.Or(cmp.Compare(a.Package, b.Package), cmp.Compare(a.Name, b.Name))
		}
		// Among equals the package's order stands, which has its main module first.
		return cmp.Or(cmp.Compare(a.tier, b.tier), cmp.Compare(a.demerits(), b.demerits()), cmp.Compare(len(a.word()), len(b.word())))
	})
	listing := deps.Listing{Known: known, Total: len(hits)}
	for _, h := range hits[:min(len(hits), max(query.Limit, 0))] {
		listing.Matches = append(listing.Matches, deps.Match{Tier: h.tier, Symbol: deps.Symbol{
			Ref: h.Ref, Name: h.Name, Kind: h.Kind, Package: h.Package, Origin: h.Origin,
			Signature: h.Signature, Deprecated: h.Deprecated, File: h.File, Line: h.Line,
		}})
	}
	return listing
}

// demerits put exports before members, and at each depth what is deprecated last.
func (e *entry) demerits() int {
	if e.Deprecated {
		return 2*e.Depth + 1
	}
	return 2 * e.Depth
}

func match(entries []entry, kind deps.Kind, tierOf func(*entry) deps.Tier) []hit {
	var hits []hit
	for i := range entries {
		if e := &entries[i]; kind == "" || e.Kind == kind {
			if tier := tierOf(e); tier != deps.NoMatch {
				hits = append(hits, hit{e, tier})
			}
		}
	}
	return hits
}
