package graph

import (
	"path"
	"strings"

	"skel/index/internal/facts"
)

// stubEdges makes the declarations of a file implement their namesakes in its stub. The compiler resolves
// every use to the stub, and without these edges the code that runs would seem to have no callers.
func (g *Graph) stubEdges() []Edge {
	var edges []Edge
	for stub := range FileID(len(g.Files)) {
		if g.isStub(stub) {
			for _, file := range g.stubPairs(stub) {
				edges = g.implementing(edges, file, stub)
			}
		}
	}
	return edges
}

func (g *Graph) isStub(file FileID) bool { return g.Files[file].Facts.Info.Traits&facts.Stub != 0 }

// stubPairs returns the files that a stub declares, or the stubs of another file.
func (g *Graph) stubPairs(of FileID) (files []FileID) {
	stem := g.stemOf(of)
	for file, _ := g.Find(stem + "."); int(file) < len(g.Files) && strings.HasPrefix(g.Files[file].Path, stem+"."); file++ {
		if g.isStub(file) != g.isStub(of) && g.Files[file].family() == g.Files[of].family() && g.stemOf(file) == stem {
			files = append(files, file)
		}
	}
	return files
}

func (g *Graph) stemOf(file FileID) string {
	stem := strings.TrimSuffix(g.Files[file].Path, path.Ext(g.Files[file].Path))
	if g.isStub(file) {
		return strings.TrimSuffix(stem, g.Files[file].Language.StubEnding)
	}
	return stem
}

func (g *Graph) implementing(edges []Edge, file, stub FileID) []Edge {
	f := g.Files[file].Facts
	declared := map[facts.DeclID]facts.DeclID{facts.Top: facts.Top} // the stub's declaration for each of f's
	for d := facts.DeclID(1); int(d) < len(f.Decls); d++ {
		parent, ok := declared[f.Decls[d].Parent]
		if !ok || !g.IsSymbol(g.ID(file, d)) || f.Decls[d].Kind == facts.KindKey {
			continue
		}
		for namesake := range g.Files[stub].Facts.Children(parent, f.Name(d)) {
			declared[d] = namesake
			edges = append(edges, Edge{From: g.ID(file, d), To: g.ID(stub, namesake), Line: f.Decls[d].Line, Role: facts.RoleOverrides})
			break
		}
	}
	return edges
}
