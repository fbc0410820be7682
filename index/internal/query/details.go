package query

import (
	"cmp"
	"slices"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/search"
)

// A Relation is the symbols that stand in one way to another.
type Relation struct {
	Title     string
	Noun      string // for one of them
	Direction graph.Direction
	Symbols   []graph.SymbolID
}

// Relatives returns the supertypes, subtypes and overrides of s, and what an alias is made of.
func Relatives(g *graph.Graph, s graph.SymbolID) []Relation {
	relations := []Relation{
		{"instance of", "type", graph.Out, g.Related(s, facts.RoleInstanceOf, graph.Out)},
		{"supertypes", "supertype", graph.Out, g.Related(s, facts.RoleInherits, graph.Out)},
		{"subtypes", "subtype", graph.In, search.Ranked(g, g.Related(s, facts.RoleInherits, graph.In))},
		{"overrides", "overridden member", graph.Out, g.Related(s, facts.RoleOverrides, graph.Out)},
		{"implementations", "implementation", graph.In, search.Ranked(g, g.Related(s, facts.RoleOverrides, graph.In))},
	}
	if g.IsPrototype(s) {
		relations = append(relations, Relation{"defined at", "definition", graph.Out, g.Counterparts(s)})
	} else {
		relations = append(relations, Relation{"declared at", "declaration", graph.Out, g.Counterparts(s)})
	}
	if g.Decl(s).Kind != facts.KindType {
		return relations
	}
	parts := Relation{Title: "made of", Noun: "part", Direction: graph.Out} // an alias's own signature may say nothing else
	for _, e := range distinct(s, g.UsedBy(s)) {
		isListed := slices.ContainsFunc(relations, func(r Relation) bool { return slices.Contains(r.Symbols, e.To) })
		if e.Link == graph.Direct && !isListed {
			parts.Symbols = append(parts.Symbols, e.To)
		}
	}
	return append(relations, parts)
}

// TellingCallees returns the callees of a function or variable, those that say most about it first: a certain
// callee with much code and few other callers.
func TellingCallees(g *graph.Graph, s graph.SymbolID) []graph.Edge {
	if kind := g.Decl(s).Kind; !kind.Callable() && kind != facts.KindVariable {
		return nil
	}
	callees := slices.DeleteFunc(Callees(g, s), func(e graph.Edge) bool { return e.Link == graph.Guess || g.Primary(g.Parent(e.To)) == s })
	telling := func(e graph.Edge) int { return min(int(g.Decl(e.To).Length), 60) * 20 / (20 + len(g.To(e.To))) }
	slices.SortStableFunc(callees, func(x, y graph.Edge) int {
		return cmp.Or(cmp.Compare(min(x.Link, graph.Interface), min(y.Link, graph.Interface)), cmp.Compare(telling(y), telling(x)))
	})
	return callees
}

// IsStaticMember reports whether member is reached through the name of the class or interface owner.
func IsStaticMember(g *graph.Graph, owner, member graph.SymbolID) bool {
	kind := g.Decl(owner).Kind
	return (kind == facts.KindClass || kind == facts.KindInterface) && g.Decl(member).Flags&facts.IsStatic != 0
}

// Members lists constructors, abstract and concrete methods, values and types; then the static ones alike.
func Members(g *graph.Graph, s graph.SymbolID, publicOnly bool) []graph.SymbolID {
	members := g.Members(s)
	if i := slices.IndexFunc(members, func(m graph.SymbolID) bool { return g.Decl(m).Flags&facts.Companion != 0 }); i >= 0 {
		members = slices.Replace(members, i, i+1, g.Members(members[i])...)
	}
	members = slices.DeleteFunc(members, func(m graph.SymbolID) bool {
		d := g.Decl(m)
		if d.Flags&facts.Addition != 0 { // its line tells something only if it names an interface
			return d.Supers == 0
		}
		return publicOnly && d.Flags&(facts.Private|facts.Internal|facts.Local) != 0 || d.Kind == facts.KindNote && d.Flags&facts.Implied != 0
	})
	if kind := g.Decl(s).Kind; kind == facts.KindEnum || kind == facts.KindTest {
		return members
	}
	// Members that are private by their name come last, and those from other files go by file.
	group := func(member graph.SymbolID) int {
		d, order := g.Decl(member), int(g.FileOf(member))
		if d.Flags&facts.Internal != 0 && strings.HasPrefix(g.ShortName(member), "_") || d.Receiver != 0 && d.Flags&facts.Private != 0 {
			order += len(g.Files)
		}
		return order
	}
	slices.SortStableFunc(members, func(x, y graph.SymbolID) int {
		return cmp.Or(cmp.Compare(category(g, s, x), category(g, s, y)), cmp.Compare(group(x), group(y)), strings.Compare(g.ShortName(x), g.ShortName(y)))
	})
	return members
}

func category(g *graph.Graph, owner, member graph.SymbolID) int {
	d, order := g.Decl(member), 4
	switch {
	case d.Kind == facts.KindConstructor:
		order = 0
	case d.Kind.Callable() && d.Flags&facts.Abstract != 0:
		order = 1
	case d.Kind.Callable():
		order = 2
	case d.Kind == facts.KindField || d.Kind == facts.KindVariable:
		order = 3
	}
	if IsStaticMember(g, owner, member) {
		order += 5
	}
	return order
}
