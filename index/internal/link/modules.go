package link

import (
	"slices"
	"strconv"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
)

// module returns what an import stands for: files, a module that some file declares by name, or something external.
func (l *linker) module(file graph.FileID, index int) *value {
	f, links := l.facts(file), l.files[file].Links
	if len(links.Targets[index]) > 0 {
		return l.newValue(module, scope{file: file}, uint32(index))
	}
	declared := l.ambient(file, strconv.Quote(f.Str(f.Imports[index].Spec)), facts.AsEither)
	if len(declared) == 0 {
		return l.installedModule(file, index)
	}
	described := l.typeOfAll(declared, true)
	if !l.leavesTrails || described == nil || links.States[index] != graph.External {
		return described
	}
	both := l.newValue(merge, scope{}, 0) // a declared module is seldom complete
	both.parts = []*value{described, l.installedModule(file, index)}
	return both
}

func (l *linker) installedModule(file graph.FileID, index int) *value {
	switch {
	case l.files[file].Links.States[index] == graph.Broken:
		return nil
	case l.isByName(file, index) || len(l.targets(file, index, "")) > 0:
		return l.newValue(module, scope{file: file}, uint32(index))
	}
	return l.externalModule(file, index)
}

// whole returns what a module as a whole stands for, if it says.
func (l *linker) whole(v *value, meaning facts.Meaning) []entity {
	if v.form != module {
		return nil
	}
	l.noteName(facts.WholeModuleName)
	targets := l.targets(v.file, int(v.id), "")
	if len(targets) == 0 || len(targets) > fewFiles && !slices.Contains(l.tableOf(targets).exporting[facts.WholeModuleName], targets[0]) {
		return nil
	}
	return l.ownExport(targets[0], facts.WholeModuleName, meaning)
}

func (l *linker) moduleMember(v *value, name string, meaning facts.Meaning) []entity {
	var variants []entity
	targets := l.targets(v.file, int(v.id), name)
	if l.files[v.file].Facts.Imports[v.id].Flags&facts.Alternatives != 0 {
		return l.memberOfEach(targets, name, meaning)
	}
	asked, mayHaveAny := targets, false
	if len(targets) > fewFiles {
		table := l.tableOf(targets)
		asked, mayHaveAny = slices.Concat(table.exporting[name], table.barrels), table.hasPlainFile
	}
	for _, target := range asked {
		if found := l.ownExport(target, name, meaning); len(found) > 0 {
			if !l.isVariant(found[0]) && (len(targets) == 1 || l.facts(v.file).Info.Traits&facts.ImportsVariants == 0) {
				return found
			}
			if variants = append(variants, found...); len(variants) >= maxVariants {
				break
			}
		}
		found, isOpen := l.reexported(target, name, meaning)
		if len(found) > 0 {
			return found
		}
		mayHaveAny = mayHaveAny || isOpen || !l.files[target].IsSource()
	}
	if variants != nil {
		return variants
	}
	if whole := l.whole(v, facts.AsEither); len(whole) > 0 && name != l.files[v.file].Language.DefaultExport {
		return l.memberOfWhole(wholeSearch{targets[0], name, meaning}, whole)
	}
	if l.files[v.file].Links.States[v.id] == graph.External && l.units != nil { // a dependency has more than its declarations
		return l.externalMember(l.externalModule(v.file, int(v.id)), name)
	}
	if mayHaveAny {
		return externalEntity
	}
	return nil
}

// A wholeSearch is a look-up in what a file as a whole stands for.
type wholeSearch struct {
	file    graph.FileID
	name    string
	meaning facts.Meaning
}

// memberOfWhole asks each module once in a search, since modules may stand for one another in a circle.
func (l *linker) memberOfWhole(search wholeSearch, whole []entity) []entity {
	if l.searched[search] {
		return nil
	}
	if l.searched == nil {
		l.searched = map[wholeSearch]bool{}
		defer func() { l.searched = nil }()
	}
	l.searched[search] = true
	found := l.member(l.typeOfAll(whole, false), search.name, search.meaning)
	if len(found) > 0 && !leadsOut(found) {
		delete(l.searched, search)
	}
	return found
}

// memberOfEach returns what each of several files exports by a name, without repeats.
func (l *linker) memberOfEach(files []graph.FileID, name string, meaning facts.Meaning) (all []entity) {
	for _, file := range files[:min(len(files), maxVariants)] {
		found := l.ownExport(file, name, meaning)
		if len(found) == 0 {
			found, _ = l.reexported(file, name, meaning)
		}
		for _, e := range found {
			if e.at.Decl == facts.Top || !slices.ContainsFunc(all, func(seen entity) bool { return seen.at == e.at }) {
				all = append(all, e)
			}
		}
	}
	return all
}

// reexported looks a name up in the files that a barrel re-exports whole, nearest first. isOpen says that one of
// those is external, so that any name may exist.
func (l *linker) reexported(barrel graph.FileID, name string, meaning facts.Meaning) (found []entity, isOpen bool) {
	if l.starsOf(barrel) == nil {
		return nil, false
	}
	seen := map[graph.FileID]bool{barrel: true}
	for queue := []graph.FileID{barrel}; len(queue) > 0; queue = queue[1:] {
		l.facts(queue[0]) // its imports are read
		stars := l.starsOf(queue[0])
		if stars == nil {
			continue
		}
		asked, inner := stars.targets, stars.targets
		if len(stars.targets) > fewFiles {
			table := l.tableOf(stars.targets)
			asked, inner = table.exporting[name], table.barrels
		}
		for _, origin := range asked {
			if origin == barrel || !passesOn(l.facts(origin), name) {
				continue
			}
			if found := l.ownExport(origin, name, meaning); len(found) > 0 {
				return found, false
			}
		}
		for _, next := range inner {
			if !seen[next] {
				seen[next], queue = true, append(queue, next)
			}
		}
		isOpen = isOpen || stars.hasExternal
	}
	return nil, isOpen
}

// passesOn reports whether a file has an export that goes along when the file is re-exported whole.
func passesOn(f *facts.File, name string) bool {
	for export := range f.ExportsNamed(name) {
		if !export.Unlisted && name != facts.WholeModuleName {
			return true
		}
	}
	return false
}

func (l *linker) ownExport(file graph.FileID, name string, meaning facts.Meaning) (all []entity) {
	f := l.facts(file)
	for export := range f.ExportsNamed(name) {
		found := l.refer(scope{file: file}, export.Expr, meaning)
		if len(found) > 0 && f.Info.Traits&facts.ExportsAlternatives == 0 {
			return found
		}
		for _, e := range found {
			if len(all) < maxVariants && !slices.Contains(all, e) {
				all = append(all, e)
			}
		}
	}
	return all
}

// fewFiles is how many files are asked for a name one by one. More get a nameTable.
const fewFiles = 4

// A nameTable says which of many files to ask for a name, so that a look-up reads only those.
type nameTable struct {
	exporting      map[string][]graph.FileID
	bySuppliedName map[string]graph.FileID // the files with a default export; see facts.Supplied
	barrels        []graph.FileID
	hasPlainFile   bool // one is no source, so any name may exist
}

// tableOf returns the table of a list of files. Two workers may both build it; they build the same.
func (p *program) tableOf(files []graph.FileID) *nameTable {
	key := graph.KeyOfList(files)
	if known, ok := p.tables.Load(key); ok {
		return known.(*nameTable)
	}
	t := &nameTable{exporting: map[string][]graph.FileID{}, bySuppliedName: map[string]graph.FileID{}}
	for _, file := range files {
		f := p.files[file].Facts
		for _, export := range f.Exports {
			name := f.Str(export.Name)
			if known := t.exporting[name]; len(known) == 0 || known[len(known)-1] != file {
				t.exporting[name] = append(known, file)
			}
			if language := p.files[file].Language; language.SuppliedName != nil && name == language.DefaultExport {
				supplied := language.SuppliedName(p.files[file].Path)
				if _, isTaken := t.bySuppliedName[supplied]; !isTaken {
					t.bySuppliedName[supplied] = file
				}
			}
		}
		if isBarrel(f) {
			t.barrels = append(t.barrels, file)
		}
		t.hasPlainFile = t.hasPlainFile || !p.files[file].IsSource()
	}
	p.tables.Store(key, t)
	return t
}

// isBarrel reports whether a file re-exports another whole.
func isBarrel(f *facts.File) bool {
	return slices.ContainsFunc(f.Imports, func(written facts.Import) bool { return written.Flags&facts.ReexportsAll != 0 })
}

// stars are what a barrel re-exports whole.
type stars struct {
	targets     []graph.FileID
	hasExternal bool
}

// starsOf returns nil for a file that is no barrel.
func (p *program) starsOf(file graph.FileID) *stars {
	f := p.files[file].Facts
	if !isBarrel(f) {
		return nil
	}
	if known, ok := p.stars.Load(file); ok {
		return known.(*stars)
	}
	found := &stars{}
	for i, written := range f.Imports {
		if written.Flags&facts.ReexportsAll != 0 {
			targets := p.targets(file, i, "")
			found.targets = append(found.targets, targets...)
			found.hasExternal = found.hasExternal || len(targets) == 0 && p.files[file].Links.States[i] == graph.External
		}
	}
	known, _ := p.stars.LoadOrStore(file, found)
	return known.(*stars)
}
