package audit

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
)

// Strength says when an import takes effect. A cycle is as strong as its weakest import.
type Strength uint8

// The strengths, in the order of a report.
const (
	Real     Strength = iota // when the file is loaded
	Deferred                 // when some code runs
	TypeOnly                 // never
)

// An Import is a line that makes one file, or package, depend on the next.
type Import struct {
	Line
	Strength Strength
}

// A Cycle is imports of which each leads to the file or package of the next, and the last to that of the first.
type Cycle struct {
	Imports    []Import
	Strength   Strength
	OfPackages bool
}

// A unit is what is imported: a file, or a package by its first file.
type unit = graph.FileID

type arc struct {
	Import
	to unit
}

// Cycles returns import cycles by strength, shortest first. Their number can grow exponentially, so they are a choice:
// all of two units, and for each other unit that lies on a Real one, the shortest through it. Weaker cycles do no harm
// on loading, so of those only the ones are kept that share no import with a cycle before them.
func Cycles(ctx context.Context, in Input) ([]Cycle, error) {
	arcs := importArcs(in.Graph)
	var cycles []Cycle
	covered, shown := make([]bool, len(arcs)), map[arc]bool{}
	for strength := Real; strength <= TypeOnly; strength++ {
		f := newFinder(arcs, strength)
		var found [][]arc
		for u := range unit(len(arcs)) {
			if ctx.Err() != nil {
				return nil, ctx.Err()
			}
			found = append(found, f.pairsFrom(u)...)
			if !covered[u] && in.reports(u) {
				if cycle := f.shortestThrough(u); len(cycle) > 2 {
					found = append(found, cycle)
				}
			}
		}
		slices.SortStableFunc(found, func(a, b []arc) int { return len(a) - len(b) })
		for _, steps := range found {
			isNew := slices.ContainsFunc(steps, func(a arc) bool { return !covered[a.to] && in.reports(a.to) })
			if strength != Real && slices.ContainsFunc(steps, func(a arc) bool { return shown[a] }) {
				isNew = false
			}
			if !isNew && (len(steps) > 2 || !in.reports(steps[0].File) && !in.reports(steps[1].File)) {
				continue
			}
			cycle := Cycle{Strength: strength, OfPackages: !in.Graph.Files[steps[0].File].Language.LoadsFiles}
			for _, a := range steps {
				covered[a.to], shown[a] = true, true
				cycle.Imports = append(cycle.Imports, a.Import)
			}
			cycles = append(cycles, cycle)
		}
	}
	return cycles, nil
}

// importArcs returns, by unit, its strongest import of each other unit, sorted by that unit. Tests and generated code have none.
func importArcs(g *graph.Graph) [][]arc {
	units := unitsOf(g)
	arcs := make([][]arc, len(g.Files))
	for file := range graph.FileID(len(g.Files)) {
		f, from := &g.Files[file], units[file]
		if !f.IsSource() || f.Language.AllowsCycles || g.Tiers[file] != graph.Main || f.Facts.Info.Traits&facts.Stub != 0 {
			continue
		}
		add := func(target graph.FileID, line uint32, strength Strength) {
			if units[target] != from && g.Tiers[target] == graph.Main {
				arcs[from] = append(arcs[from], arc{Import{Line{file, line}, strength}, units[target]})
			}
		}
		if !f.Language.LoadsFiles {
			for _, imported := range g.Imports(file) {
				add(imported.File, imported.Line, Real)
			}
			continue
		}
		uses := importUses(f)
		notePassedValues(g, f, uses)
		for i, written := range f.Facts.Imports {
			for _, target := range f.Links.ImportTargets(i) {
				if written.Flags&(facts.Unwritten|facts.Attached) == 0 && (uses[i].bindsSymbol || !isLoadedBefore(&g.Files[target], f)) {
					add(target, written.Line, strengthOf(f, uses[i]))
				}
			}
		}
	}
	for u := range arcs {
		slices.SortStableFunc(arcs[u], func(a, b arc) int { return cmp.Or(cmp.Compare(a.to, b.to), cmp.Compare(a.Strength, b.Strength)) })
		arcs[u] = slices.CompactFunc(arcs[u], func(a, b arc) bool { return a.to == b.to })
	}
	return arcs
}

func unitsOf(g *graph.Graph) []unit {
	units, packages := make([]unit, len(g.Files)), map[[2]string]unit{}
	for file := range graph.FileID(len(g.Files)) {
		units[file] = file
		if f := &g.Files[file]; f.IsSource() && !f.Language.LoadsFiles {
			key := [2]string{path.Dir(f.Path), f.Facts.Str(f.Facts.Info.Package)}
			if f.Language.FoldersSpellPackage && key[1] != "" { // one package may lie in several source folders
				key[0] = ""
			}
			if _, known := packages[key]; !known {
				packages[key] = file
			}
			units[file] = packages[key]
		}
	}
	return units
}

// notePassedValues counts it as a use of a value that a file exports it again.
func notePassedValues(g *graph.Graph, f *graph.File, uses []importUse) {
	for n, alias := range f.Facts.Aliases {
		i, ok := originOf(f.Facts, alias.Expr)
		if !ok || uses[i].asValue {
			continue
		}
		isPassed := slices.ContainsFunc(f.Facts.Exports, func(e facts.Export) bool { return e.Expr == alias.Expr })
		if target := f.Links.Aliases[n]; isPassed && target.Decl == facts.Top {
			uses[i].asValue = true
		} else if isPassed {
			uses[i].asValue = slices.ContainsFunc(g.Namesakes(g.At(target)), func(s graph.SymbolID) bool { return g.Decl(s).Meaning&facts.AsValue != 0 })
		}
	}
}

func strengthOf(f *graph.File, use importUse) Strength {
	isErased := f.Language.ErasesTypes && use.isBound && !use.asValue && !use.isPassedOn && use.flags&facts.Required == 0
	switch {
	case use.flags&facts.TypeOnly != 0:
		return TypeOnly
	case use.flags&facts.Deferred != 0:
		return Deferred
	case isErased:
		return TypeOnly
	}
	return Real
}

// isLoadedBefore reports whether index is that of a package around f. To import it only for a module in it does nothing.
func isLoadedBefore(index, f *graph.File) bool {
	folder, name := path.Split(index.Path)
	return f.Language.LoadsIndexFirst && strings.HasPrefix(f.Path, folder) &&
		slices.Contains(f.Language.IndexNames, strings.TrimSuffix(name, path.Ext(name)))
}
