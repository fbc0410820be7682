package graph

import (
	"path"
	"slices"
	"strings"
)

func (g *Graph) groupByBaseName() map[string][]FileID {
	files := make(map[string][]FileID, len(g.Files))
	for file := range g.Files {
		base := path.Base(g.Files[file].Path)
		files[base] = append(files[base], FileID(file))
	}
	return files
}

// ShortPath returns the shortest end of a file's path, in whole names, that is the end of no other file's.
func (g *Graph) ShortPath(file FileID) string {
	whole := g.Files[file].Path
	sameBase := g.byBaseName()[path.Base(whole)]
	for slash := strings.LastIndexByte(whole, '/'); slash >= 0; slash = strings.LastIndexByte(whole[:slash], '/') {
		shared := slices.ContainsFunc(sameBase, func(other FileID) bool {
			otherPath := g.Files[other].Path
			return other != file && (strings.HasSuffix(otherPath, whole[slash:]) || otherPath == whole[slash+1:])
		})
		if !shared {
			return whole[slash+1:]
		}
	}
	return whole
}
