package query

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"skel/index/internal/graph"
)

// FolderImports is how the parts of a folder depend on each other.
type FolderImports struct {
	// Folder is the one that was asked for, or the first below it that has several parts.
	Folder string
	Parts  []*FolderPart // those with the most imports to and from the others first
	Flows  []ImportFlow  // the largest first
	// Outside counts the files of the project beyond the folder that it imports.
	Outside int
	// Hidden counts the source files that were not wanted, being tests or not being tests.
	Hidden int
}

// A FolderPart is a subfolder, or a file that lies directly in the folder.
type FolderPart struct {
	Path     string
	IsFolder bool
	Files    int
	imports  int
}

// An ImportFlow counts the pairs of files of which one, in From, imports the other, in To.
type ImportFlow struct {
	From, To *FolderPart
	Imports  int
}

// ImportsWithin returns the imports between the parts of a folder.
func ImportsWithin(g *graph.Graph, folder string, tests Tests) FolderImports {
	var found FolderImports
	var files []graph.FileID
	for file, end := g.Folder(folder); file < end; file++ {
		switch {
		case !g.Files[file].IsSource():
		case tests.Keeps(g.Tiers[file]):
			files = append(files, file)
		default:
			found.Hidden++
		}
	}
	partOf := found.divide(g, folder, files)
	for len(found.Parts) == 1 && found.Parts[0].IsFolder {
		partOf = found.divide(g, found.Parts[0].Path, files)
	}
	first, end := g.Folder(found.Folder)
	flows, outside := map[[2]*FolderPart]int{}, map[graph.FileID]bool{}
	for _, file := range files {
		for _, imported := range g.Imports(file) {
			from, to := partOf[file], partOf[imported.File]
			if imported.File < first || imported.File >= end {
				outside[imported.File] = true
			} else if to != nil && to != from {
				flows[[2]*FolderPart{from, to}]++
				from.imports++
				to.imports++
			}
		}
	}
	found.Outside = len(outside)
	for ends, imports := range flows {
		found.Flows = append(found.Flows, ImportFlow{ends[0], ends[1], imports})
	}
	slices.SortStableFunc(found.Parts, func(a, b *FolderPart) int { return cmp.Or(b.imports-a.imports, b.Files-a.Files) })
	slices.SortFunc(found.Flows, func(a, b ImportFlow) int {
		return cmp.Or(b.Imports-a.Imports, strings.Compare(a.From.Path, b.From.Path), strings.Compare(a.To.Path, b.To.Path))
	})
	return found
}

// divide sets Folder and Parts, and returns the part of each of files.
func (f *FolderImports) divide(g *graph.Graph, folder string, files []graph.FileID) map[graph.FileID]*FolderPart {
	f.Folder, f.Parts = folder, nil
	byName, partOf := map[string]*FolderPart{}, map[graph.FileID]*FolderPart{}
	for _, file := range files {
		name, _, isFolder := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(g.Files[file].Path, folder), "/"), "/")
		if byName[name] == nil {
			byName[name] = &FolderPart{Path: path.Join(folder, name), IsFolder: isFolder}
			f.Parts = append(f.Parts, byName[name])
		}
		byName[name].Files++
		partOf[file] = byName[name]
	}
	return partOf
}
