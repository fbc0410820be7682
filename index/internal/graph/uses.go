package graph

import (
	"slices"

	"skel/index/internal/facts"
)

// Direction is the way in which edges are followed.
type Direction bool

// In leads to what uses a symbol; Out to what it uses.
const (
	In  Direction = false
	Out Direction = true
)

// Far returns the end of e that is reached when following it in direction d.
func (d Direction) Far(e Edge) SymbolID {
	if d == Out {
		return e.To
	}
	return e.From
}

// Related returns the symbols that edges of one role join to s or its namesakes.
func (g *Graph) Related(s SymbolID, role facts.Role, direction Direction) []SymbolID {
	var related []SymbolID
	g = g.Own() // following a use finds no relation between declarations
	for _, part := range g.Namesakes(s) {
		var edges []Edge
		if direction == Out {
			edges = g.From(part)
		} else {
			edges = g.To(part)
		}
		for _, e := range edges {
			if e.Role == role {
				related = append(related, g.Primary(direction.Far(e)))
			}
		}
	}
	if direction == In {
		slices.Sort(related)
	}
	return slices.Compact(related)
}

// hierarchy returns the supertypes (Out) or subtypes (In) of s, nearest first.
func (g *Graph) hierarchy(s SymbolID, direction Direction) []SymbolID {
	found := g.Related(s, facts.RoleInherits, direction)
	if len(found) == 0 {
		return nil
	}
	seen := map[SymbolID]bool{s: true}
	for _, next := range found {
		seen[next] = true
	}
	for i := 0; i < len(found); i++ {
		for _, next := range g.Related(found[i], facts.RoleInherits, direction) {
			if !seen[next] {
				seen[next] = true
				found = append(found, next)
			}
		}
	}
	return found
}

// WithSupertypes returns t and all that it inherits from, nearest first.
func (g *Graph) WithSupertypes(t SymbolID) []SymbolID {
	return append([]SymbolID{t}, g.hierarchy(t, Out)...)
}

// Extends reports whether a type is base, or inherits from it at any depth.
func (g *Graph) Extends(t, base SymbolID) bool {
	return t == base || g.IsSymbol(t) && slices.Contains(g.hierarchy(t, Out), base)
}

// Implementations returns the members that implement or override s, at any distance.
func (g *Graph) Implementations(s SymbolID) []SymbolID {
	return g.implementationsOf(member{symbol: s})
}

// ImplementationsOfOverload is Implementations for one overload of s.
func (g *Graph) ImplementationsOfOverload(s SymbolID, overload Overload) []SymbolID {
	return g.implementationsOf(member{s, overload})
}

// UsesOf returns the edges that use s, in any of its overloads: its own, those of the members it implements,
// and for a constructor the calls of its class.
func (g *Graph) UsesOf(s SymbolID) []Edge { return g.UsesOfOverload(s, AnyOverload) }

// UsesOfOverload is UsesOf for one overload of s. A use that may as well mean another is linked as Overloaded.
func (g *Graph) UsesOfOverload(s SymbolID, overload Overload) []Edge {
	var uses []Edge
	for _, e := range g.ownUses(s, overload) {
		if overload != AnyOverload && e.Overload != overload && e.Link == Direct {
			e.Link = Overloaded
		}
		e.To = s
		uses = append(uses, e)
	}
	reach := dispatch{g: g}
	for _, base := range g.overrideClosure(member{s, overload}, Out) {
		if g.IsRPC(base.symbol) {
			uses = append(uses, g.usesThrough(base.symbol, s)...)
			continue
		}
		for _, e := range g.edgesUsing(base.symbol, base.overload) {
			// An override that calls what it overrides does not call itself, and a literal is of no subclass.
			if g.dispatches(e) && e.Role != facts.RoleSet && !g.overridesMember(e.From, base) && reach.allows(e, s) {
				e.To, e.Link = s, Interface
				uses = append(uses, e)
			}
		}
	}
	return uses
}

// dispatches reports whether e leads on to the overrides of its target. It does if types led there, rather than a name
// alone, and if a key's handler is only declared there.
func (g *Graph) dispatches(e Edge) bool {
	if e.Link == Keyed {
		return g.DeclaresOnly(e.To)
	}
	return e.Link == Direct || e.Link == Overloaded
}

func (g *Graph) ownUses(s SymbolID, overload Overload) []Edge {
	uses := g.edgesUsing(s, overload)
	if g.IsPrototype(s) {
		for _, definition := range g.Counterparts(s) {
			uses = append(uses, g.edgesUsing(definition, AnyOverload)...)
		}
	}
	if g.Decl(s).Kind != facts.KindConstructor {
		return uses
	}
	for _, class := range g.constructedBy(g.Parent(s)) {
		calls := slices.DeleteFunc(g.edgesUsing(class, overload), func(e Edge) bool { return e.Role != facts.RoleCall })
		uses = append(uses, calls...)
	}
	return uses
}

// edgesUsing returns the edges to s and its namesakes that are uses and may mean an overload.
func (g *Graph) edgesUsing(s SymbolID, overload Overload) []Edge {
	var uses []Edge
	for _, part := range g.Namesakes(s) {
		for _, e := range g.To(part) {
			if e.Role.IsUse() && e.Overload.MayMean(overload) {
				uses = append(uses, e)
			}
		}
	}
	return uses
}

// overrides reports whether declaration s overrides some overload of base, at any distance.
func (g *Graph) overrides(s, base SymbolID) bool { return g.overridesMember(s, member{symbol: base}) }

func (g *Graph) overridesMember(s SymbolID, base member) bool {
	// Overloads call each other far more often than they override each other, which they never do.
	if g.ShortName(s) != g.ShortName(base.symbol) || g.Primary(s) == base.symbol {
		return false
	}
	isBase := func(m member) bool { return m.symbol == base.symbol && m.overload.MayMean(base.overload) }
	for _, e := range g.From(s) {
		// Mostly it is the nearest one, and asking that first keeps a long chain of overrides linear.
		if e.Role == facts.RoleOverrides && (isBase(g.targetOf(e)) || slices.ContainsFunc(g.overrideClosure(g.targetOf(e), Out), isBase)) {
			return true
		}
	}
	return false
}

// maxImplementations is how many implementations a call is followed to; beyond it, the call says nothing.
const maxImplementations = 40

// UsedBy returns the edges by which s uses other symbols, including the implementations behind a call.
// What a class or an object uses includes what its members use.
func (g *Graph) UsedBy(s SymbolID) []Edge {
	var uses []Edge
	parts, reach := g.Namesakes(s), dispatch{g: g}
	for i := 0; i < len(parts); i++ {
		part := parts[i]
		for _, e := range g.From(part) {
			if !e.Role.IsUse() && (e.Role != facts.RoleReexport || !g.IsSymbol(part)) {
				continue
			}
			e.To = g.Primary(e.To)
			uses = append(uses, e)
			if e.Role != facts.RoleCall || !g.dispatches(e) || g.IsRPC(e.To) {
				continue
			}
			found := slices.DeleteFunc(g.implementationsOf(g.targetOf(e)), func(candidate SymbolID) bool { return !reach.allows(e, candidate) })
			if len(found) <= maxImplementations && !g.overridesMember(part, g.targetOf(e)) {
				for _, e.To = range found {
					e.Link, e.Overload = Interface, AnyOverload
					uses = append(uses, e)
				}
			}
		}
		for _, child := range g.Children(part) {
			if d := g.Decl(child); d.Flags&facts.Local != 0 && d.Kind != facts.KindKey && g.IsSymbol(part) {
				parts = append(parts, child)
			}
		}
	}
	return uses
}

// Calls returns the edges of UsedBy along which control can flow: calls, and functions that are handed on.
// Constructing a class leads to its constructor too.
func (g *Graph) Calls(s SymbolID) []Edge {
	if g.IsRPC(s) {
		return g.handlerEdges(s)
	}
	var calls []Edge
	for _, e := range g.UsedBy(s) {
		kind := g.Decl(e.To).Kind
		if e.Role != facts.RoleCall && e.Role != facts.RoleReexport && (e.Role != facts.RoleRead || !kind.Callable() && !g.wraps(e.To)) {
			continue
		}
		calls = append(calls, e)
		if kind != facts.KindClass {
			continue
		}
		for _, member := range g.declaredConstructors(g.constructingClass(e.To)) {
			if g.Decl(member).Flags&facts.Implied == 0 {
				e.To = member
				calls = append(calls, e)
			}
		}
	}
	return g.withoutStubs(calls)
}

// wraps reports whether s is a variable that is called somewhere, and so holds a function.
func (g *Graph) wraps(s SymbolID) bool {
	return g.Decl(s).Kind == facts.KindVariable && slices.ContainsFunc(g.To(s), func(e Edge) bool { return e.Role == facts.RoleCall })
}
