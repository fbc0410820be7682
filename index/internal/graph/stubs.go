package graph

import (
	"path"
	"strings"

	"skel/index/internal/facts"
)

// stubEdges makes the declarations of api.js implement their namesakes in api.d.ts. The compiler resolves
// every use to the stub, and without these edges the code that runs would seem to have no callers.
func (g *Graph) stubEdges() []Edge {
	var edges []Edge
	for stub := range FileID(len(g.Files)) {
		f := &g.Files[stub]
		if f.Facts.Info.Traits&facts.Stub == 0 {
			continue
		}
		stem := strings.TrimSuffix(strings.TrimSuffix(f.Path, path.Ext(f.Path)), ".d")
		for file, _ := g.Find(stem + "."); int(file) < len(g.Files) && strings.HasPrefix(g.Files[file].Path, stem+"."); file++ {
			if other := &g.Files[file]; file != stub && other.Language == f.Language && other.Path == stem+path.Ext(other.Path) {
				edges = g.implementing(edges, file, stub)
			}
		}
	}
	return edges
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
