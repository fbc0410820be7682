package op

import (
	"cmp"
	"fmt"
	"slices"

	"skel/index/internal/graph"
)

// fileReferences lists the files that import a file, or that it imports, level by level.
func (env *Env) fileReferences(file graph.FileID, args refsArgs) Result {
	g := env.g
	type neighbour struct {
		graph.Import
		depth int
	}
	step, noun := g.Importers, "importer"
	if args.Direction == "out" {
		step, noun = g.Imports, "imported file"
	}
	found, seen := []neighbour{{Import: graph.Import{File: file}}}, map[graph.FileID]bool{file: true}
	for i := 0; i < len(found) && found[i].depth < args.Depth; i++ {
		for _, next := range step(found[i].File) {
			if !seen[next.File] {
				seen[next.File], found = true, append(found, neighbour{next, found[i].depth + 1})
			}
		}
	}
	found = found[1:]
	slices.SortFunc(found, func(a, b neighbour) int {
		return cmp.Or(cmp.Compare(a.depth, b.depth), cmp.Compare(g.Tiers[a.File], g.Tiers[b.File]),
			cmp.Compare(g.FileRank(b.File), g.FileRank(a.File)), cmp.Compare(a.File, b.File))
	})
	var a answer
	a.line(heading("%s: %s", g.Files[file].Path, count(len(found), noun)))
	w := args.window(len(found), anyNumber)
	a.page(w, func(i int) {
		n := found[i]
		if args.Depth > 1 && (i == w.from || found[i-1].depth != n.depth) {
			a.section("depth %d", n.depth)
		}
		item := fileItem(g.Files[n.File].Path, 1)
		text := item.File
		if args.Direction != "out" {
			item.Line, text = int(n.Line), fmt.Sprintf("%s:%d", text, n.Line)
		}
		item.Depth, item.Link, item.Rank = n.depth, graph.Direct.String(), g.FileRank(n.File)
		a.line(Span{Text: text, Role: RolePath, Target: a.item(*item)})
	})
	return a.result()
}
