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
	if len(found) == 0 {
		found = l.memberOfWhole(wholeSearch{file, names[0], facts.AsEither}, l.ownExport(file, facts.WholeModuleName, facts.AsEither))
	}
	for _, name := range names[1:] {
		owner := l.typeOfAll(found, false)
		found = l.member(owner, name, facts.AsEither)
		if methods := l.member(owner, name, facts.AsMethod); len(methods) > 0 && !leadsOut(methods) { // they may be apart from fields
			found = methods
		}
	}
	for _, e := range found {
		if e.at.Decl != facts.Top && l.decl(e.at).Kind == facts.KindNote { // it may name a module
			e = entity{value: l.typeOf(e)}
		}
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
		x.l.resetBudget()
		x.l.eachPart(x.l.typeOfAll(x.l.ownExport(files[i], facts.OfferedName, facts.AsEither), false), func(v *value) {
			if v.form != module {
				return
			}
			for _, file := range x.l.targets(v.file, int(v.id), "") {
				if !slices.Contains(files, file) {
					files = append(files, file)
				}
			}
		})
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

// Additions returns those that give members to a type, as far as its own file's imports lead to them.
func (x *Explorer) Additions(class Declared) (all []Declared) {
	l, own := x.l, x.begin(class.Unit)
	name := class.Facts.Name(class.Decl)
	v := l.newValue(instance, scope{file: own}, uint32(class.Decl))
	for _, file := range l.filesSearched(own, facts.AdditionKey(name, "")) {
		for d := range l.facts(file).Named(name) {
			l.resetBudget()
			if l.facts(file).Decls[d].Flags&facts.Addition != 0 && l.addsTo(v, file, d) {
				all = append(all, Declared{l.unitOf(file), d})
			}
		}
	}
	return all
}
