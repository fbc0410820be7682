package link

import (
	"maps"
	"slices"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/lang"
)

// units are the files of dependencies that one linker has loaded. They follow the preludes in its program's files.
type units struct {
	installed func(lang.Family) lang.Installed // which may be nil
	byFile    map[graph.FileID]*lang.Unit
	fileOf    map[*facts.File]graph.FileID
	imported  map[unitImport][]graph.FileID
}

type unitImport struct {
	file  graph.FileID
	index int
	name  string
}

// withUnits returns a program for one linker, which adds the files of dependencies to it.
func (p *program) withUnits(installed func(lang.Family) lang.Installed) *program {
	return &program{files: slices.Clip(p.files), projectFiles: p.projectFiles, environments: maps.Clone(p.environments),
		units: &units{installed: installed, byFile: map[graph.FileID]*lang.Unit{},
			fileOf: map[*facts.File]graph.FileID{}, imported: map[unitImport][]graph.FileID{}}}
}

// unitOf returns nil for a file of the project and for a prelude.
func (p *program) unitOf(file graph.FileID) *lang.Unit {
	if p.units == nil {
		return nil
	}
	return p.units.byFile[file]
}

func (p *program) isPrelude(file graph.FileID) bool {
	return int(file) >= p.projectFiles && p.unitOf(file) == nil
}

// targets returns the files that an import leads to, as far as they may export a name.
func (p *program) targets(file graph.FileID, index int, name string) []graph.FileID {
	f := &p.files[file]
	if p.units == nil || f.Links.States[index] != graph.External || len(f.Links.Targets[index]) > 0 {
		return f.Links.Targets[index]
	}
	if !p.isByName(file, index) {
		name = ""
	}
	key := unitImport{file, index, name}
	targets, known := p.units.imported[key]
	if !known {
		for _, u := range p.importUnits(file, f.Facts.Str(f.Facts.Imports[index].Spec), name) {
			targets = append(targets, p.load(u))
		}
		p.units.imported[key] = targets
	}
	return targets
}

// isByName reports whether an import is of a package whose files are loaded one by one, as their names are asked for.
func (p *program) isByName(file graph.FileID, index int) bool {
	f := &p.files[file]
	return p.units != nil && f.Links.States[index] == graph.External && f.Facts.Imports[index].Flags&facts.Qualified != 0 &&
		strings.HasSuffix(f.Facts.Str(f.Facts.Imports[index].Spec), "*")
}

func (p *program) importUnits(file graph.FileID, spec, name string) []*lang.Unit {
	f := &p.files[file]
	if slices.Contains(f.Language.Described, spec) {
		return nil
	}
	if u := p.unitOf(file); u != nil {
		return u.Import(spec, name)
	}
	if installed := p.units.installed(f.Language.Family); installed != nil {
		return installed.Import(f.Path, spec, name)
	}
	return nil
}

func (p *program) load(u *lang.Unit) graph.FileID {
	file, known := p.units.fileOf[u.Facts]
	if known {
		return file
	}
	if p.environments[u.Language] == nil {
		p.addEnvironment(u.Language).add(preludeOf(u.Language), graph.FileID(len(p.files)-1), true)
	}
	file, imports := graph.FileID(len(p.files)), len(u.Facts.Imports)
	p.files = append(p.files, graph.File{Language: u.Language, Facts: u.Facts, Links: &graph.Links{
		Targets: make([][]graph.FileID, imports), States: slices.Repeat([]graph.ImportState{graph.External}, imports)}})
	p.units.fileOf[u.Facts], p.units.byFile[file] = file, u
	return file
}
