package graph

import (
	"slices"

	"skel/index/internal/facts"
)

// A dispatch says which overrides a call can reach. It serves one query.
type dispatch struct {
	g      *Graph
	owners map[SymbolID][]SymbolID // by Edge.Heir: the types whose methods such a receiver may run; nil for all
}

// allows reports whether the call may run override. A call on one subclass never runs a sibling's.
func (d *dispatch) allows(call Edge, override SymbolID) bool {
	g := d.g
	if call.Heir == 0 || g.Files[g.FileOf(call.To)].Facts.Info.Traits&facts.Stub != 0 {
		return true
	}
	owner := g.MainPart(g.Primary(g.Parent(override)))
	if kind := g.Decl(owner).Kind; kind != facts.KindClass && kind != facts.KindInterface {
		return true
	}
	owners, known := d.owners[call.Heir]
	if !known {
		if d.owners == nil {
			d.owners = map[SymbolID][]SymbolID{}
		}
		owners = g.family(g.Primary(call.Heir))
		d.owners[call.Heir] = owners
	}
	return owners == nil || slices.Contains(owners, owner)
}

// family returns a type, its subtypes and all that those inherit from. For an interface that nothing is
// declared to implement it returns nil.
func (g *Graph) family(t SymbolID) []SymbolID {
	subtypes := g.hierarchy(t, In)
	if len(subtypes) == 0 && g.Decl(t).Kind == facts.KindInterface {
		return nil
	}
	var family []SymbolID
	for _, member := range append(subtypes, t) {
		family = append(append(family, member), g.hierarchy(member, Out)...)
	}
	return family
}
