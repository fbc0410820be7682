package graph

import (
	"cmp"
	"slices"

	"skel/index/internal/facts"
)

// An Overload picks one of the declarations that share a name: the first of the Namesakes is 1. Edges lead to
// the symbol as a whole and carry an Overload, so ranks and walks that do not care see one symbol.
// On a call of a class it picks among the constructors.
type Overload uint16

const (
	// AnyOverload picks none: the symbol has no overloads, or nothing tells them apart.
	AnyOverload Overload = 0
	// Undecided is added to the Overload of each edge of a call that may mean several.
	Undecided Overload = 1 << 15
)

// MaxOverloads bounds the work of one call. Among more overloads than this, none is chosen.
const MaxOverloads = 200

// A Signature stands for the parameter and result types of a method, in a language whose interfaces are
// satisfied by equal types. The hash depends on no FileID.
type Signature struct {
	Method facts.DeclID
	Hash   uint32
}

// OverloadOf returns the Overload that picks d, which is AnyOverload unless calls choose between d and others.
func OverloadOf(f *facts.File, d facts.DeclID) Overload {
	if decl := &f.Decls[d]; decl.Flags&facts.Overloaded == 0 || !decl.Kind.Callable() {
		return AnyOverload
	}
	number := Overload(1)
	for other := range f.Namesakes(d) {
		if other == d {
			return number
		}
		if number == MaxOverloads {
			break
		}
		number++
	}
	return AnyOverload
}

// OverloadOf returns the Overload that picks s among its Namesakes.
func (g *Graph) OverloadOf(s SymbolID) Overload { return OverloadOf(g.locate(s)) }

// Picked returns those of the Namesakes of s that overload picks.
func (g *Graph) Picked(s SymbolID, overload Overload) []SymbolID {
	all := g.Namesakes(s)
	if overload == AnyOverload || int(overload) > len(all) {
		return all
	}
	return all[overload-1 : overload]
}

// MayMean reports whether an edge that carries o may lead to what wanted picks.
func (o Overload) MayMean(wanted Overload) bool {
	return o == AnyOverload || wanted == AnyOverload || o&^Undecided == wanted
}

// A member is a symbol, or one overload of it.
type member struct {
	symbol   SymbolID // the first of its namesakes
	overload Overload
}

func (g *Graph) targetOf(e Edge) member { return member{g.Primary(e.To), e.Overload &^ Undecided} }

// overrideClosure returns what m overrides (Out) or what overrides it (In), at any distance, nearest first.
func (g *Graph) overrideClosure(m member, direction Direction) []member {
	found := g.overrideStep(m, direction)
	if len(found) == 0 {
		return nil
	}
	seen := map[member]bool{m: true}
	var all []member
	for i := 0; i < len(found); i++ {
		if !seen[found[i]] {
			seen[found[i]] = true
			all = append(all, found[i])
			found = append(found, g.overrideStep(found[i], direction)...)
		}
	}
	return all
}

func (g *Graph) overrideStep(m member, direction Direction) []member {
	var found []member
	g = g.Own() // following a use finds no override
	if direction == Out {
		for _, part := range g.Picked(m.symbol, m.overload) {
			for _, e := range g.From(part) {
				if e.Role == facts.RoleOverrides {
					found = append(found, g.targetOf(e))
				}
			}
		}
		return found
	}
	for _, part := range g.Namesakes(m.symbol) {
		for _, e := range g.To(part) {
			if e.Role == facts.RoleOverrides && e.Overload.MayMean(m.overload) {
				found = append(found, member{g.Primary(e.From), g.OverloadOf(e.From)})
			}
		}
	}
	slices.SortStableFunc(found, func(a, b member) int { return cmp.Compare(a.symbol, b.symbol) })
	return found
}

// implementationsOf returns the symbols of which some overload overrides m, at any distance.
func (g *Graph) implementationsOf(m member) []SymbolID {
	var symbols []SymbolID
	var seen map[SymbolID]bool
	for _, override := range g.overrideClosure(m, In) {
		if seen == nil {
			seen = map[SymbolID]bool{m.symbol: true}
		}
		if !seen[override.symbol] {
			seen[override.symbol] = true
			symbols = append(symbols, override.symbol)
		}
	}
	return symbols
}
