package impact

import (
	"slices"

	"skel/index/internal/graph"
)

// A Report is all that follows from some changes.
type Report struct {
	*Diff
	// Targets are the symbols that were asked about in place of changes.
	Targets []graph.SymbolID
	Callers []Caller
	Entries []graph.SymbolID
	Tests   []TestFile
}

// Report follows the whole diff.
func (d *Diff) Report() Report {
	var seeds []graph.SymbolID
	var paths []string
	for _, c := range d.Changes {
		g, s := d.Place(c)
		paths = append(paths, g.Path(s))
		switch {
		case c.Kind == Added && g.IsSymbol(s):
			seeds = append(seeds, withMembers(g, s)...)
		case c.Kind == Moved: // which only has its tests run
		case c.Kind != Removed:
			seeds = append(seeds, s)
		case c.Successor != 0:
			seeds = append(seeds, c.Successor)
		}
	}
	for _, b := range d.Breaks {
		seeds = append(seeds, b.In)
	}
	return follow(Report{Diff: d}, seeds, paths)
}

// OfTargets is the report that there would be if symbols, or all that some files declare, were changed.
func OfTargets(g *graph.Graph, targets []graph.SymbolID) Report {
	var seeds []graph.SymbolID
	var paths []string
	for _, s := range targets {
		seeds, paths = append(seeds, withMembers(g, s)...), append(paths, g.Path(s))
	}
	return follow(Report{Diff: &Diff{Old: g, New: g}, Targets: targets}, seeds, paths)
}

func follow(r Report, seeds []graph.SymbolID, paths []string) Report {
	r.Callers, r.Entries = callers(r.New, seeds)
	r.Tests = tests(r.New, seeds, slices.Compact(paths))
	return r
}

// withMembers returns s and all that it declares.
func withMembers(g *graph.Graph, s graph.SymbolID) []graph.SymbolID {
	all := []graph.SymbolID{s}
	for i := 0; i < len(all); i++ {
		all = append(all, g.Members(all[i])...)
	}
	return slices.DeleteFunc(all, func(member graph.SymbolID) bool { return member != s && !g.IsSymbol(member) })
}

// Only returns the part of a diff that some of its changes make up.
func (d *Diff) Only(keeps func(Change) bool) *Diff {
	part := &Diff{Old: d.Old, New: d.New, Changes: slices.DeleteFunc(slices.Clone(d.Changes), func(c Change) bool { return !keeps(c) })}
	for _, b := range d.Breaks {
		if slices.ContainsFunc(part.Changes, func(c Change) bool { return d.causes(c, b) }) {
			part.Breaks = append(part.Breaks, b)
		}
	}
	return part
}

func (d *Diff) causes(c Change, b Break) bool {
	switch {
	case b.Fault == Misfit, b.Fault == Lacking:
		g, s := d.Place(c)
		return g.ShortName(s) == d.New.ShortName(b.Cause) && (c.Kind == Removed || c.Kind == Renamed || d.New.Primary(s) == d.New.Primary(b.Cause))
	case c.Kind == Added:
		return false
	case b.Fault == LostImport:
		return d.Old.FileOf(c.Old) == d.Old.FileOf(b.Cause)
	}
	return slices.Contains(withMembers(d.Old, d.Old.Primary(c.Old)), b.Cause)
}
