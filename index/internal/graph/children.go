package graph

import (
	"cmp"
	"slices"

	"skel/index/internal/facts"
)

// children lists the declarations within each declaration d of a file: list[start[d]:start[d+1]], by line.
type children struct {
	start []uint32
	list  []SymbolID
}

// Children returns the declarations directly within s, in the order of their lines.
func (g *Graph) Children(s SymbolID) []SymbolID {
	file := g.fileOf[s]
	c := g.perFile[file].children.Load()
	if c == nil {
		c = g.listChildren(file)
		g.perFile[file].children.Store(c)
	}
	d := s - g.first[file]
	return c.list[c.start[d]:c.start[d+1]:c.start[d+1]]
}

func (g *Graph) listChildren(file FileID) *children {
	decls, first := g.Files[file].Facts.Decls, g.first[file]
	c := &children{start: make([]uint32, len(decls)+1), list: make([]SymbolID, 0, len(decls)-1)}
	for d := 1; d < len(decls); d++ {
		c.list = append(c.list, g.ID(file, facts.DeclID(d)))
		c.start[decls[d].Parent+1]++
	}
	for d := 1; d < len(c.start); d++ {
		c.start[d] += c.start[d-1]
	}
	slices.SortFunc(c.list, func(a, b SymbolID) int {
		x, y := &decls[a-first], &decls[b-first]
		return cmp.Or(cmp.Compare(x.Parent, y.Parent), cmp.Compare(x.Line, y.Line), cmp.Compare(a, b))
	})
	return c
}
