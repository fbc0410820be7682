package graph

import (
	"strings"

	"skel/index/internal/facts"
)

// gatherNames repeats, by SymbolID, what searches read of every symbol. In each file's own table it would
// cost a cache miss per file.
func (g *Graph) gatherNames() []facts.NameKey {
	names := make([]facts.NameKey, 0, g.Symbols())
	for file := range g.Files {
		names = append(names, g.Files[file].Facts.Names...)
	}
	return names
}

func (g *Graph) lowerPaths() []string {
	paths := make([]string, len(g.Files))
	for file := range g.Files {
		paths[file] = strings.ToLower(g.Files[file].Path)
	}
	return paths
}

// LowerPath returns a file's path in lower case.
func (g *Graph) LowerPath(file FileID) string { return g.lowered()[file] }

// NameKeys returns the key of every symbol's ShortName, by SymbolID.
func (g *Graph) NameKeys() []facts.NameKey { return g.names() }

// NameKeysIn returns one file's part of NameKeys, by DeclID. Unlike the files' own tables, the parts lie side by side.
func (g *Graph) NameKeysIn(file FileID) []facts.NameKey {
	return g.names()[g.first[file]:g.first[file+1]]
}
