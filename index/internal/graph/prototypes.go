package graph

import (
	"slices"

	"skel/index/internal/facts"
)

// A prototype and its definitions are joined by their name, as a linker joins them. Uses lead to the definitions.

// IsPrototype reports whether s only announces what is defined elsewhere.
func (g *Graph) IsPrototype(s SymbolID) bool { return g.Decl(s).Flags&facts.Prototype != 0 }

// Counterparts returns the definitions of a prototype, or the prototypes of a definition.
func (g *Graph) Counterparts(s SymbolID) []SymbolID {
	file := &g.Files[g.fileOf[s]]
	isShared := func(s SymbolID) bool {
		d := g.Decl(s)
		return (d.Kind.Callable() || d.Kind == facts.KindVariable) && (d.Flags&facts.Exported != 0 || d.Parent != facts.Top)
	}
	if !file.IsSource() || !file.Language.HasPrototypes || !isShared(s) {
		return nil
	}
	return slices.DeleteFunc(g.Named(g.ShortName(s)), func(other SymbolID) bool {
		return g.IsPrototype(other) == g.IsPrototype(s) || g.Files[g.fileOf[other]].family() != file.family() || !isShared(other) ||
			g.Name(other) != g.Name(s) || g.Decl(other).Flags&facts.Macro != 0
	})
}
