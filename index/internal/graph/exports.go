package graph

import (
	"slices"

	"skel/index/internal/facts"
)

// IsListed reports whether s goes along when its file is re-exported whole.
func (g *Graph) IsListed(s SymbolID) bool {
	for export := range g.Files[g.FileOf(s)].Facts.ExportsNamed(g.Name(s)) {
		if export.Unlisted {
			return false
		}
	}
	return g.Decl(s).Flags&facts.Exported != 0
}

// PassesOn reports whether barrel re-exports origin whole, at any distance.
func (g *Graph) PassesOn(barrel, origin FileID) bool {
	files := []FileID{barrel}
	for i := 0; i < len(files); i++ {
		f := &g.Files[files[i]]
		for n, written := range f.Facts.Imports {
			for _, target := range f.Links.ImportTargets(n) {
				if written.Flags&facts.ReexportsAll != 0 && !slices.Contains(files, target) {
					files = append(files, target)
				}
			}
		}
	}
	return slices.Contains(files[1:], origin)
}

// Barrels returns the files that import origin and re-export it whole. It does not ask Importers, whose table takes
// a new process longer to fill than this takes to run.
func (g *Graph) Barrels(origin FileID) (barrels []Import) {
	passesAllOn := func(written facts.Import) bool { return written.Flags&facts.ReexportsAll != 0 }
	for file := range FileID(len(g.Files)) {
		f := &g.Files[file]
		if file == origin || !slices.ContainsFunc(f.Facts.Imports, passesAllOn) {
			continue
		}
		i := slices.IndexFunc(f.Links.Targets, func(targets []FileID) bool { return slices.Contains(targets, origin) })
		if i >= 0 && g.PassesOn(file, origin) {
			barrels = append(barrels, Import{File: file, Line: f.Facts.Imports[i].Line})
		}
	}
	return barrels
}

// IsPublic reports whether code outside the file or class may use s.
func (g *Graph) IsPublic(s SymbolID) bool {
	for ; g.Decl(s).Kind != facts.KindFile; s = g.Parent(s) {
		d := g.Decl(s)
		if d.Kind == facts.KindKey {
			return true
		}
		// What is declared in a stub's namespace need not be exported.
		free := d.Parent == facts.Top || g.Decl(g.Parent(s)).Kind == facts.KindNamespace && !g.isStub(g.fileOf[s])
		if d.Flags&(facts.Private|facts.Internal|facts.Local) != 0 || free && d.Kind != facts.KindNote && d.Flags&(facts.Exported|facts.Ambient) == 0 {
			return false
		}
	}
	return true
}
