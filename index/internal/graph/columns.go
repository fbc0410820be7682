package graph

import (
	"strings"

	"skel/index/internal/facts"
)

// columns repeat, by SymbolID, what searches read of very many symbols. In each file's own tables it would
// cost a cache miss per file.
type columns struct {
	names   []facts.NameKey
	lengths []uint16
}

func (g *Graph) gatherColumns() *columns {
	c := &columns{make([]facts.NameKey, 0, g.Symbols()), make([]uint16, 0, g.Symbols())}
	for file := range g.Files {
		f := g.Files[file].Facts
		c.names = append(c.names, f.Names...)
		for d := range f.Decls {
			c.lengths = append(c.lengths, f.Decls[d].Length)
		}
	}
	return c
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
func (g *Graph) NameKeys() []facts.NameKey { return g.columns().names }

// Lengths returns every symbol's Decl.Length, by SymbolID.
func (g *Graph) Lengths() []uint16 { return g.columns().lengths }
