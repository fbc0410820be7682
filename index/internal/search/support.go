package search

import (
	"maps"
	"path"
	"slices"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
)

// maxSupporters is how many edges of one symbol are looked at.
const maxSupporters = 60

func cube(x float32) float32 { return x * x * x }

// support sets the signals that say whether the code around a candidate matches too: then it is part of the
// subject and no stray mention.
func (l *shortlist) support() {
	g := l.g
	strength := make(map[graph.SymbolID]float32, len(l.candidates))
	members := map[graph.SymbolID]float32{}
	for _, c := range l.candidates {
		if g.Tier(c.symbol) != graph.Test {
			strength[c.symbol] = cube(c.signals.Relative)
			members[g.Parent(c.symbol)] += strength[c.symbol]
		}
	}
	tested, testedFiles := l.tested()
	for i := range l.candidates {
		c := &l.candidates[i]
		callers, inOtherFiles := l.strengthAmong(g.To(c.symbol), graph.In, strength)
		callees, _ := l.strengthAmong(g.From(c.symbol), graph.Out, strength)
		c.signals.Callers, c.signals.Callees, c.file.Users = saturate(callers, 1), saturate(callees, 1), max(c.file.Users, inOtherFiles)
		c.signals.Members, c.signals.Tested = saturate(members[c.symbol], 1), tested[c.symbol]
	}
	files, inFolder := slices.Sorted(maps.Keys(l.ofFile)), map[string]float32{}
	for _, file := range files {
		inFolder[path.Dir(g.Files[file].Path)] += cube(l.ofFile[file].Rough) * oneIf(g.Tiers[file] != graph.Test)
	}
	for file, signals := range l.ofFile {
		signals.Neighbours = saturate(max(0, inFolder[path.Dir(g.Files[file].Path)]-cube(signals.Rough)), 1)
		signals.Tested = testedFiles[file]
	}
}

// strengthAmong adds up the strength at the far ends of edges, and also returns the highest in another file.
func (l *shortlist) strengthAmong(edges []graph.Edge, direction graph.Direction, strength map[graph.SymbolID]float32) (sum, inOtherFiles float32) {
	previous := graph.SymbolID(0)
	for _, e := range edges[:min(len(edges), maxSupporters)] {
		if other := direction.Far(e); other != previous && e.From != e.To {
			sum, previous = sum+strength[other], other
			if l.g.FileOf(e.From) != l.g.FileOf(e.To) {
				inOtherFiles = max(inOtherFiles, strength[other])
			}
		}
	}
	return sum, inOtherFiles
}

// tested returns how well the tests that use a symbol, or a file, match. A test's title is in people's words.
func (l *shortlist) tested() (symbols map[graph.SymbolID]float32, files map[graph.FileID]float32) {
	const testsOfFile = 3
	g := l.g
	symbols, files = map[graph.SymbolID]float32{}, map[graph.FileID]float32{}
	for _, test := range l.tests {
		fm, best := l.matchFile(test.id), topK[facts.DeclID]{n: testsOfFile}
		for i, d := range fm.decls {
			best.offer(d, fm.scores[i])
		}
		for _, d := range best.best() {
			vote := cube(min(1, d.score/l.best))
			for _, e := range g.From(g.ID(test.id, d.id)) {
				if g.Tier(e.To) == graph.Main {
					// What every test uses is not what this one is about.
					share := vote / (1 + float32(len(g.To(e.To)))/50)
					symbols[e.To] = max(symbols[e.To], share)
					files[g.FileOf(e.To)] = max(files[g.FileOf(e.To)], share)
				}
			}
		}
	}
	return symbols, files
}
