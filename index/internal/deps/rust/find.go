package rust

import (
	"context"
	"slices"
	"strings"

	"skel/index/internal/deps"
	"skel/index/internal/deps/internal/unitfile"
	"skel/index/internal/facts"
	"skel/index/internal/link"
)

// Find searches or lists a crate, a module, a type, or all crates that the project's packages name.
func (p *Provider) Find(ctx context.Context, query deps.Query) (listing deps.Listing, err error) {
	c := p.open(ctx)
	defer func() { listing.Notes = c.Close() }()
	var candidates []deps.Symbol
	if query.Scope == deps.Everything {
		crates := c.directDependencies()
		if len(crates) == 0 {
			return deps.Listing{}, ctx.Err()
		}
		for _, found := range crates {
			if query.Text == "" {
				candidates = append(candidates, deps.Symbol{Ref: found.root().name, Name: found.root().name, Kind: deps.Namespace,
					Package: found.root().name, Origin: found.origin, Signature: found.origin})
			} else {
				candidates = append(candidates, found.root().mayMatch(query.Text)...)
			}
		}
		return deps.Rank(candidates, query), ctx.Err()
	}
	scope := deps.Request{Name: query.Scope}
	if name, _, hasVersion := strings.Cut(query.Scope, "@"); hasVersion {
		scope = deps.Request{Name: name, Coordinate: query.Scope}
	}
	t, _, err := c.lookUp(scope)
	if t.Unit == nil {
		return deps.Listing{}, err
	}
	if t.Decl == facts.Top && query.Text != "" {
		return deps.Rank(c.modules[t.Unit].mayMatch(query.Text), query), ctx.Err()
	}
	for _, m := range t.members(false) {
		candidates = append(candidates, m.Symbol)
	}
	return deps.Rank(candidates, query), ctx.Err()
}

func (c *call) directDependencies() (crates []*crate) {
	for _, d := range c.dependents("") {
		for _, locked := range d.lock.DependenciesOf(d.locked) {
			if found := c.crate(d.lock, locked); found != nil && !slices.Contains(crates, found) {
				crates = append(crates, found)
			}
		}
	}
	return crates
}

// mayMatch returns the public declarations of m and of the modules below it, but parses only the files that may hold a match.
func (m *module) mayMatch(text string) (found []deps.Symbol) {
	for _, inner := range m.mentioning(unitfile.LongestWord(text)) {
		if !strings.HasPrefix(inner.name+"::", m.name+"::") || inner.unit() == nil {
			continue
		}
		u := inner.unit()
		offered := make([]bool, len(u.Facts.Decls))
		offered[facts.Top] = true
		for id := facts.DeclID(1); int(id) < len(offered); id++ {
			t := target{call: m.call, Declared: link.Declared{Unit: u, Decl: id}}
			// What implements a trait is found in the trait.
			offered[id] = offered[t.decl().Parent] && t.isOffered() && (t.decl().Flags&facts.Addition == 0 || t.decl().Supers == 0)
			if offered[id] && t.decl().Kind != facts.KindNote {
				found = append(found, t.symbol())
			}
		}
	}
	return found
}
