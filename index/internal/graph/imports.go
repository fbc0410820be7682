package graph

import (
	"maps"
	"slices"

	"skel/index/internal/facts"
)

// An Import is an edge between two files.
type Import struct {
	File FileID // the importer or the imported, whichever was asked for
	Line uint32 // in the importer
	// Unwritten says that the two are of one package, so Line is that of the first use.
	Unwritten bool
}

type fileLinks struct {
	importers [][]Import
	rank      ranks
}

// Imports returns the files that a file imports.
func (g *Graph) Imports(file FileID) []Import {
	var imports []Import
	f, seen := &g.Files[file], map[FileID]bool{file: true}
	add := func(target FileID, line uint32, unwritten bool) {
		if !seen[target] {
			seen[target], imports = true, append(imports, Import{target, line, unwritten})
		}
	}
	for i, written := range f.Facts.Imports {
		targets, unwritten := f.Links.Targets[i], written.Flags&facts.Unwritten != 0
		var used []Import
		if written.Flags&facts.WholePackage != 0 && len(targets) > 0 {
			used = g.usedAmong(f.Links, targets)
		}
		for _, use := range used {
			if !unwritten {
				use.Line = written.Line
			}
			add(use.File, use.Line, unwritten)
		}
		// A package of which nothing is used is imported for what it does on loading.
		if len(used) == 0 && !unwritten {
			for _, target := range targets {
				add(target, written.Line, false)
			}
		}
	}
	return imports
}

// usedAmong returns the files of a package that links refer to, each with the first line that does.
func (g *Graph) usedAmong(links *Links, files []FileID) (used []Import) {
	sorted, known := g.sortedLists.Load(KeyOfList(files))
	if !known {
		sorted, _ = g.sortedLists.LoadOrStore(KeyOfList(files), slices.Sorted(maps.Keys(g.withReexported(files))))
	}
	previous, isAmong := ^FileID(0), false
	for _, i := range links.ByTarget {
		r := &links.Refs[i]
		if r.To.File != previous {
			previous = r.To.File
			if _, isAmong = slices.BinarySearch(sorted.([]FileID), previous); isAmong {
				used = append(used, Import{File: previous, Line: r.Line})
			}
		}
		if isAmong {
			used[len(used)-1].Line = min(used[len(used)-1].Line, r.Line)
		}
	}
	return used
}

// withReexported returns files and those whose names they pass on, at any distance.
func (g *Graph) withReexported(files []FileID) map[FileID]bool {
	all := make(map[FileID]bool, len(files))
	for queue := slices.Clone(files); len(queue) > 0; queue = queue[1:] {
		if all[queue[0]] {
			continue
		}
		all[queue[0]] = true
		f := &g.Files[queue[0]]
		for i, written := range f.Facts.Imports {
			if written.Flags&facts.Reexports != 0 {
				queue = append(queue, f.Links.Targets[i]...)
			}
		}
	}
	return all
}

func (g *Graph) linkFiles() *fileLinks {
	links := &fileLinks{importers: make([][]Import, len(g.Files))}
	prior := make([]float32, len(g.Files))
	var arcs []arc
	for file := range FileID(len(g.Files)) {
		if g.Files[file].IsSource() {
			prior[file] = g.priorOf(file)
		}
		for _, imported := range g.Imports(file) {
			links.importers[imported.File] = append(links.importers[imported.File], Import{file, imported.Line, imported.Unwritten})
			weight := float32(1)
			if imported.Unwritten {
				weight = samePackageWeight
			}
			arcs = append(arcs, arc{uint32(file), uint32(imported.File), weight})
		}
	}
	links.rank = scaled(pageRank(prior, arcs))
	return links
}

// Importers returns the files that import a file.
func (g *Graph) Importers(file FileID) []Import { return g.fileLinks().importers[file] }

// FileRank returns the PageRank of a file among all files, by their imports.
func (g *Graph) FileRank(file FileID) float64 { return g.fileLinks().rank.of(uint32(file)) }
