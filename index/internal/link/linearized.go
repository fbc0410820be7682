package link

import (
	"slices"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
)

// linearizedMember searches the bases of a class in a language that linearizes them. The first class in that
// order to declare the member is also the first in the order of one of the bases, so only what each base
// finds by itself is compared.
func (l *linker) linearizedMember(class *value, bases []*value, name string, meaning facts.Meaning) []entity {
	var offers [][]entity
	var fallback []entity
	for _, base := range bases {
		found := l.declaredMember(base, name, meaning)
		if leadsOut(found) {
			fallback = betterWayOut(fallback, found)
		} else if len(found) > 0 {
			offers = append(offers, found)
		}
	}
	if len(offers) == 0 {
		return fallback
	}
	if len(offers) > 1 {
		for _, owner := range graph.Linearize(class.place(), l.basesOf) {
			i := slices.IndexFunc(offers, func(found []entity) bool {
				at := found[0].at
				return at.Decl != facts.Top && at.File == owner.File && l.decl(at).Parent == owner.Decl
			})
			if i >= 0 {
				return offers[i]
			}
		}
	}
	return offers[0]
}

func (l *linker) basesOf(class graph.Place) []graph.Place {
	var bases []graph.Place
	for _, super := range l.facts(class.File).List(l.decl(class).Supers) {
		if v := l.eval(scope{file: class.File}, facts.ExprID(super)); v != nil && v.form == instance {
			bases = append(bases, v.place())
		}
	}
	return bases
}
