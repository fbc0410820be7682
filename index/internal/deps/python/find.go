package python

import (
	"bytes"
	"context"
	"slices"
	"strings"

	"skel/index/internal/deps"
	"skel/index/internal/deps/internal/unitfile"
	"skel/index/internal/facts"
	"skel/index/internal/link"
)

// Find searches or lists a distribution, a package, a module, a class, or all that is installed.
func (p *Provider) Find(ctx context.Context, query deps.Query) (listing deps.Listing, err error) {
	c := p.open(ctx)
	defer func() { listing.Notes = c.Close() }()
	var candidates []deps.Symbol
	if t, found, _ := c.lookUp(deps.Request{Name: query.Scope}); found {
		if t.isModule() && query.Text != "" {
			return deps.Rank(t.mayMatch(nil, t.moduleName(), query.Text), query), ctx.Err()
		}
		for _, m := range t.members(false) {
			candidates = append(candidates, m.Symbol)
		}
		return deps.Rank(candidates, query), ctx.Err()
	}
	isKnown := false
	for _, v := range c.views("") {
		for _, d := range v.Distributions() {
			if query.Scope != deps.Everything && !unitfile.IsOrigin(query.Scope, d.Origin()) {
				continue
			}
			if isKnown = true; query.Text == "" && query.Scope == deps.Everything {
				candidates = append(candidates, deps.Symbol{Ref: d.Origin(), Name: d.Name, Kind: deps.Namespace, Package: d.Name, Origin: d.Origin(), Signature: d.Origin()})
				continue
			}
			for _, module := range d.Modules {
				if query.Text == "" {
					candidates = append(candidates, target{view: v, module: module}.symbol())
				} else if !isHidden(module) {
					candidates = v.mayMatch(candidates, module, query.Text)
				}
			}
		}
	}
	if !isKnown {
		return deps.Listing{}, ctx.Err()
	}
	return deps.Rank(candidates, query), ctx.Err()
}

// mayMatch adds the public declarations of a module and of those below it, but parses only the files that may declare a match.
func (v *view) mayMatch(found []deps.Symbol, module, text string) []deps.Symbol {
	m, _ := v.Module(module)
	found = append(found, target{view: v, module: module}.symbol())
	if source, err := v.Read(m.Path); err == nil && mayDeclare(source, text) {
		if u := v.unit(module); u != nil {
			for id := facts.DeclID(1); int(id) < len(u.Facts.Decls); id++ {
				d := &u.Facts.Decls[id]
				if d.Flags&facts.Local == 0 && d.Kind != facts.KindNote && !slices.ContainsFunc(strings.Split(u.Facts.QualifiedName(id), "."), isHidden) {
					found = append(found, target{view: v, Declared: link.Declared{Unit: u, Decl: id}}.symbol())
				}
			}
		}
	}
	for _, name := range v.Submodules(module) {
		if name != "tests" && name != "test" && name != "_vendor" && v.ctx.Err() == nil {
			found = v.mayMatch(found, module+"."+name, text)
		}
	}
	return found
}

// mayDeclare reports whether the longest word of a query stands in the name that some line defines or assigns to.
func mayDeclare(source []byte, query string) bool {
	word := unitfile.LongestWord(query)
	source = bytes.ToLower(source)
	if !bytes.Contains(source, word) {
		return false
	}
	for line := range bytes.Lines(source) {
		end := bytes.IndexAny(line, "(:=")
		if end < 0 || !bytes.Contains(line[:end], word) {
			continue
		}
		if head := bytes.Fields(line[:end]); len(head) == 1 && line[end] != '(' || slices.Contains([]string{"def", "class", "async"}, string(head[0])) {
			return true
		}
	}
	return false
}
