package graph

import (
	"math"
	"slices"

	"skel/index/internal/facts"
)

const (
	damping    = 0.85
	iterations = 20 // the order of the top ranks has settled well before

	// A use from a test, or from the same file, says less about importance than one from other code.
	testWeight     = 0.1
	sameFileWeight = 0.25
	// The files of a package all use each other, and would pass their rank round in a circle.
	samePackageWeight = 0.05
	// A field is read far more often than it is thought about.
	fieldWeight = 0.1
	// A call reaches only one of a member's implementations.
	implementationWeight = 0.3
)

type arc struct {
	from, to uint32
	weight   float32
}

// pageRank returns ranks that add up to 1. What a node does not pass on is spread like the prior, which
// only scales the result, so it is left out and the result is scaled instead.
func pageRank(prior []float32, arcs []arc) []float32 {
	total := make([]float32, len(prior))
	for _, a := range arcs {
		total[a.from] += a.weight
	}
	for i := range arcs {
		// A node whose only uses are weak passes on little, not everything.
		arcs[i].weight *= damping / max(1, total[arcs[i].from])
	}
	rank, next := slices.Clone(prior), total
	for range iterations {
		copy(next, prior)
		for _, a := range arcs {
			next[a.to] += rank[a.from] * a.weight
		}
		rank, next = next, rank
	}
	var sum float64
	for _, r := range rank {
		sum += float64(r)
	}
	for i := range rank {
		rank[i] = float32(float64(rank[i]) / sum)
	}
	return rank
}

func (g *Graph) priorOf(file FileID) float32 {
	if g.Tiers[file] != Main {
		return testWeight
	}
	return 1
}

func (g *Graph) rankSymbols() []float32 {
	prior := make([]float32, g.Symbols())
	arcs := make([]arc, 0, len(g.in)/2)
	for s := range SymbolID(g.Symbols()) {
		file, kind := g.fileOf[s], g.Decl(s).Kind
		base := float32(1)
		if kind == facts.KindField || kind == facts.KindNote {
			base = fieldWeight
		}
		prior[s] = base * g.priorOf(file)
		if kind == facts.KindTest {
			prior[s] *= testWeight // a file has many, and together they count about as the file does
		}
		last := s
		for _, e := range g.To(s) {
			switch {
			case e.Role == facts.RoleOverrides: // what is asked of a member is asked of its implementations
				arcs = append(arcs, arc{uint32(s), uint32(e.From), implementationWeight})
			case e.Link == Guess || !e.Role.IsUse() || e.Role == facts.RoleSet || e.From == last:
			case g.nameHash(e.From) == g.nameHash(s) && kind == facts.KindMethod && g.overrides(e.From, s), e.From == s:
				// Recursion and calls of super would pass rank round in a circle.
			case g.fileOf[e.From] == file:
				arcs, last = append(arcs, arc{uint32(e.From), uint32(s), base * sameFileWeight}), e.From
			default:
				arcs, last = append(arcs, arc{uint32(e.From), uint32(s), base}), e.From
			}
		}
	}
	return pageRank(prior, arcs)
}

// Rank returns the PageRank of s among all symbols.
func (g *Graph) Rank(s SymbolID) float64 { return float64(g.rank[s]) }

// ByRank returns all symbols, the highest rank first. The result must not be changed.
func (g *Graph) ByRank() []SymbolID { return g.byRank() }

func (g *Graph) sortByRank() []SymbolID {
	// Positive floats sort like their bits, which makes this a sort of plain integers.
	keys := make([]uint64, len(g.rank))
	for s, rank := range g.rank {
		keys[s] = uint64(^math.Float32bits(rank))<<32 | uint64(s)
	}
	slices.Sort(keys)
	symbols := make([]SymbolID, len(keys))
	for i, key := range keys {
		symbols[i] = SymbolID(key)
	}
	return symbols
}

// An Import is an edge between two files.
type Import struct {
	File FileID // the importer or the imported, whichever was asked for
	Line uint32 // in the importer
	// Unwritten says that the two are of one package, so Line is that of the first use.
	Unwritten bool
}

type fileLinks struct {
	importers [][]Import
	rank      []float32
}

// Imports returns the files that a file imports.
func (g *Graph) Imports(file FileID) []Import {
	var imports []Import
	f := &g.Files[file]
	add := func(target FileID, line uint32, unwritten bool) {
		if target != file && !slices.ContainsFunc(imports, func(seen Import) bool { return seen.File == target }) {
			imports = append(imports, Import{target, line, unwritten})
		}
	}
	var used map[FileID]uint32
	for i, written := range f.Facts.Imports {
		targets, unwritten := f.Links.ImportTargets(i), written.Flags&facts.Unwritten != 0
		if written.Flags&facts.WholePackage != 0 && used == nil {
			used = firstUses(f.Links.Refs)
		}
		// A package of which nothing is used is imported for what it does on loading.
		narrowed := written.Flags&facts.WholePackage != 0 && slices.ContainsFunc(targets, func(t FileID) bool { return used[t] != 0 })
		for _, target := range targets {
			switch {
			case narrowed && used[target] == 0:
			case !unwritten:
				add(target, written.Line, false)
			case narrowed:
				add(target, used[target], true)
			}
		}
	}
	return imports
}

// firstUses returns the first line that refers to each file.
func firstUses(refs []Ref) map[FileID]uint32 {
	lines := map[FileID]uint32{}
	for _, r := range refs {
		if line, ok := lines[r.To.File]; !ok || r.Line < line {
			lines[r.To.File] = r.Line
		}
	}
	return lines
}

func (g *Graph) linkFiles() *fileLinks {
	links := &fileLinks{importers: make([][]Import, len(g.Files))}
	prior := make([]float32, len(g.Files))
	var arcs []arc
	for file := range FileID(len(g.Files)) {
		if g.Files[file].Language != "" {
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
	if slices.Max(append(prior, 0)) > 0 {
		prior = pageRank(prior, arcs)
	}
	links.rank = prior
	return links
}

// Importers returns the files that import a file.
func (g *Graph) Importers(file FileID) []Import { return g.fileLinks().importers[file] }

// FileRank returns the PageRank of a file among all files, by their imports.
func (g *Graph) FileRank(file FileID) float64 { return float64(g.fileLinks().rank[file]) }
