package link

import (
	"slices"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/parallel"
)

// renumberKept brings the Links of the files that are not stale to the new numbers of files and declarations.
func (c *change) renumberKept(stale []graph.FileID) {
	c.newDecls = make([][]facts.DeclID, len(c.old))
	anyMoved := c.renumbered
	for file, revision := range c.revisions {
		c.newDecls[c.oldID[file]], anyMoved = revision.Decls, anyMoved || revision.Decls != nil
	}
	if !anyMoved {
		return
	}
	hasMoved := func(old graph.FileID) bool { return c.newID[old] != old || c.newDecls[old] != nil }
	parallel.For(len(c.Files), func(i int) {
		f := &c.Files[i]
		if _, isStale := slices.BinarySearch(stale, graph.FileID(i)); isStale || !isLinked(f) {
			return
		}
		if hasMoved(c.oldID[i]) || slices.ContainsFunc(f.Links.Reads, hasMoved) {
			f.Links = c.renumber(f.Links)
		}
	})
}

// move returns where an old declaration now is.
func (c *change) move(old graph.Place) graph.Place {
	if old.Decl == facts.Top {
		return old
	}
	if decls := c.newDecls[old.File]; decls != nil {
		old.Decl = decls[old.Decl]
	}
	return graph.Place{File: c.newID[old.File], Decl: old.Decl}
}

// renumber copies links. Files and declarations keep their order, so what is sorted stays so.
func (c *change) renumber(old *graph.Links) *graph.Links {
	links := *old
	links.Reads, links.Refs = slices.Clone(old.Reads), slices.Clone(old.Refs)
	links.Keys, links.Aliases = slices.Clone(old.Keys), slices.Clone(old.Aliases)
	for i, read := range links.Reads {
		links.Reads[i] = c.newID[read]
	}
	for i := range links.Refs {
		r := &links.Refs[i]
		r.To, r.Heir = c.move(r.To), c.move(r.Heir)
	}
	for i, alias := range links.Aliases {
		links.Aliases[i] = c.move(alias)
	}
	for i := range links.Keys {
		k := &links.Keys[i]
		k.Holder, k.Class, k.Mounted = c.move(k.Holder), c.move(k.Class), c.move(k.Mounted)
	}
	return &links
}
