package graph

import (
	"slices"
	"sync"

	"skel/index/internal/facts"
)

// maxHandlers bounds the edges of one trigger.
const maxHandlers = 200

func (g *Graph) joinKeys() *keyTable {
	table := &keyTable{ofDecl: map[SymbolID]*KeySite{}}
	supers := sync.OnceValue(g.supertypes)
	table.group(g.keySites(table, supers))
	if len(table.keys) == 0 {
		return table
	}
	roots := g.splitRoots()
	for k := range table.keys {
		handlers := table.keys[k].Registrations()
		for _, h := range handlers {
			if parent := g.Parent(h.Symbol); g.Decl(parent).Kind.Callable() {
				table.edges = append(table.edges, Edge{From: parent, To: h.Symbol, Line: h.Line, Role: facts.RoleRead, Link: Keyed})
			}
		}
		for _, t := range table.keys[k].Sites[len(handlers):] {
			table.edges = append(table.edges, g.edgesOfTrigger(&t, handlers, supers(), roots)...)
		}
	}
	return table
}

func (g *Graph) supertypes() map[SymbolID][]SymbolID {
	supers := map[SymbolID][]SymbolID{}
	for _, e := range g.relations() {
		if e.Role == facts.RoleInherits {
			supers[e.From] = append(supers[e.From], e.To)
		}
	}
	return supers
}

func (g *Graph) edgesOfTrigger(t *KeySite, handlers []KeySite, supers map[SymbolID][]SymbolID, roots []string) (edges []Edge) {
	for _, h := range handlers[:min(len(handlers), maxHandlers)] {
		if link, ok := g.joins(t, &h, len(handlers), supers); ok && !g.keptApart(t, &h, roots) {
			edges = append(edges, Edge{From: t.Symbol, To: h.Symbol, Line: t.Line, Role: facts.RoleCall, Link: link})
		}
	}
	// Where a trigger surely reaches one handler, the others are another bus's.
	if slices.ContainsFunc(edges, func(e Edge) bool { return e.Link == Keyed }) {
		return slices.DeleteFunc(edges, func(e Edge) bool { return e.Link == Guess })
	}
	return edges
}

// joins decides whether a trigger reaches a handler of the same key, and how surely.
func (g *Graph) joins(t, h *KeySite, handlers int, supers map[SymbolID][]SymbolID) (Link, bool) {
	isSingleton := func(s SymbolID) bool { return s != 0 && g.Decl(s).Parent == facts.Top }
	switch {
	case !t.Verbs.Meets(h.Verbs), h.flags&facts.Page != 0 && !t.mayMeanPage:
		return Keyed, false
	case t.alias != "":
		return Keyed, t.Verbs != 0 || g.Tier(t.Symbol) == Test // other code only makes a link of it
	case t.flags&facts.ByType != 0:
		return Keyed, t.Class == 0 || h.Class == 0 || inherits(t.Class, h.Class, supers, 0)
	case t.flags&facts.BySymbol != 0 || t.kind == facts.KeyTask:
		return Keyed, t.Holder == h.Holder || t.flags&facts.BySymbol == 0 && t.Holder == 0
	case !h.Scoped && t.Class == 0, t.Holder != 0 && t.Holder == h.Holder:
		return Keyed, true
	case !t.Scoped || !h.Scoped:
		return Guess, handlers <= maxGuesses
	case isSingleton(t.Holder) && isSingleton(h.Holder):
		return Keyed, false
	case t.Class != 0 && h.Class != 0:
		return Keyed, inherits(t.Class, h.Class, supers, 0) || inherits(h.Class, t.Class, supers, 0)
	case t.Holder == 0 && t.Class == 0 && h.Holder == 0 && h.Class == 0 && t.Via == h.Via && g.fileOf[t.Symbol] == g.fileOf[h.Symbol]:
		return Guess, g.Parent(h.Symbol) == t.Symbol || handlers <= maxGuesses
	default:
		bothHeld := max(t.Holder, t.Class) != 0 && max(h.Holder, h.Class) != 0
		return Guess, !bothHeld && handlers <= maxGuesses
	}
}

const maxInheritance = 8

func inherits(class, base SymbolID, supers map[SymbolID][]SymbolID, depth int) bool {
	return class == base || depth < maxInheritance &&
		slices.ContainsFunc(supers[class], func(super SymbolID) bool { return inherits(super, base, supers, depth+1) })
}
