package link

import (
	"slices"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/lang"
)

// An Explorer resolves names among the units of dependencies, with no project. It serves one goroutine.
type Explorer struct{ l *linker }

// Declared is a declaration of a unit, or with facts.Top the unit itself.
type Declared struct {
	*lang.Unit
	Decl facts.DeclID
}

// NewExplorer loads nothing.
func NewExplorer() *Explorer {
	return &Explorer{newLinker(newProgram(nil).withUnits(func(lang.Family) lang.Installed { return nil }))}
}

func (x *Explorer) begin(u *lang.Unit) graph.FileID {
	file := x.l.load(u)
	x.l.turnTo(file)
	return file
}

// Member follows names from a module: the first through its exports, and each other as a member, inherited or not.
func (x *Explorer) Member(from *lang.Unit, names ...string) (Declared, bool) {
	l, file := x.l, x.begin(from)
	if len(names) == 0 {
		return Declared{Unit: from}, true
	}
	found := l.ownExport(file, names[0], facts.AsEither)
	if len(found) == 0 {
		found, _ = l.reexported(file, names[0], facts.AsEither)
	}
	for _, name := range names[1:] {
		found = l.member(l.typeOfAll(found, false), name, facts.AsEither)
	}
	for _, e := range found {
		if u := l.unitOf(e.at.File); u != nil && e.at.Decl != facts.Top {
			return Declared{u, e.at.Decl}, true
		}
		if v := e.value; v != nil && v.form == module {
			if targets := l.targets(v.file, int(v.id), ""); len(targets) > 0 {
				return Declared{Unit: l.unitOf(targets[0])}, true
			}
		}
	}
	return Declared{}, false
}

// Exports returns the names that a module offers, those that it takes from others whole included.
func (x *Explorer) Exports(from *lang.Unit) (names []string) {
	files := []graph.FileID{x.begin(from)}
	for i := 0; i < len(files); i++ {
		f := x.l.facts(files[i])
		for _, export := range f.Exports {
			if !export.Unlisted {
				names = append(names, f.Str(export.Name))
			}
		}
		if stars := x.l.starsOf(files[i]); stars != nil {
			files = append(files, slices.DeleteFunc(slices.Clone(stars.targets), func(file graph.FileID) bool { return slices.Contains(files, file) })...)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Lineage returns a class and then all its supertypes in the order in which they are searched, and the ones that
// its declaration names.
func (x *Explorer) Lineage(class Declared) (all, direct []Declared) {
	at := graph.Place{File: x.begin(class.Unit), Decl: class.Decl}
	declared := func(places []graph.Place) (list []Declared) {
		for _, place := range places {
			if u := x.l.unitOf(place.File); u != nil {
				list = append(list, Declared{u, place.Decl})
			}
		}
		return list
	}
	basesOf := func(class graph.Place) []graph.Place {
		x.l.resetBudget()
		return x.l.basesOf(class)
	}
	return declared(graph.Linearize(at, basesOf)), declared(basesOf(at))
}
