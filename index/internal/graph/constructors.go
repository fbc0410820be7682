package graph

import (
	"slices"

	"skel/index/internal/facts"
)

// declaredConstructors returns the constructors that a class itself has.
func (g *Graph) declaredConstructors(class SymbolID) []SymbolID {
	var constructors []SymbolID
	for _, member := range g.Children(class) {
		if g.Decl(member).Kind == facts.KindConstructor && g.Primary(member) == member {
			constructors = append(constructors, member)
		}
	}
	return constructors
}

// constructingClass returns the class whose constructor runs when class is called: itself, or the first base that
// has one. The nominal languages inherit none.
func (g *Graph) constructingClass(class SymbolID) SymbolID {
	hasOwn := func(c SymbolID) bool { return len(g.declaredConstructors(c)) > 0 }
	if hasOwn(class) || g.Files[g.fileOf[class]].Facts.Info.Traits&facts.Nominal != 0 {
		return class
	}
	order := Linearize(class, g.basesInOrder)
	if i := slices.IndexFunc(order, hasOwn); i >= 0 {
		return order[i]
	}
	return class
}

func (g *Graph) basesInOrder(class SymbolID) []SymbolID {
	return g.Related(class, facts.RoleInherits, Out)
}

// constructedBy returns the classes whose calls run the constructors of class.
func (g *Graph) constructedBy(class SymbolID) []SymbolID {
	classes := []SymbolID{class}
	for _, heir := range g.hierarchy(class, In) {
		if heir != class && g.constructingClass(heir) == class {
			classes = append(classes, heir)
		}
	}
	return classes
}
