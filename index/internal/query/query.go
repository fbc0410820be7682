// Package query walks the graph: uses, callees, traces, paths, relatives and areas. It returns all that it
// finds, best first, and knows nothing of budgets, pages or wording.
package query

import (
	"skel/index/internal/facts"
	"skel/index/internal/graph"
)

// Tests says what becomes of test files.
type Tests string

// The values of Tests; the empty one includes them.
const (
	IncludeTests Tests = "include"
	ExcludeTests Tests = "exclude"
	OnlyTests    Tests = "only"
)

// Keeps reports whether a file of this tier is wanted.
func (t Tests) Keeps(tier graph.Tier) bool {
	switch t {
	case ExcludeTests:
		return tier != graph.Test
	case OnlyTests:
		return tier == graph.Test
	default:
		return true
	}
}

// Files narrows the files that an answer lists.
type Files struct {
	Within func(graph.FileID) bool // nil for all
	Tests  Tests
}

func (f Files) keep(g *graph.Graph, file graph.FileID) bool {
	return f.Tests.Keeps(g.Tiers[file]) && (f.Within == nil || f.Within(file))
}

// keepSymbol is like keep, but also knows the tests within a file of other code.
func (f Files) keepSymbol(g *graph.Graph, s graph.SymbolID) bool {
	return f.Tests.Keeps(g.Tier(s)) && (f.Within == nil || f.Within(g.FileOf(s)))
}

// EnclosingTest returns the innermost test that holds s, which may be s itself.
func EnclosingTest(g *graph.Graph, s graph.SymbolID) (graph.SymbolID, bool) {
	for at := s; g.IsSymbol(at); at = g.Parent(at) {
		if g.IsTest(at) {
			return at, true
		}
	}
	return s, false
}

// Home returns the function that registers the handler s, if one does: "key:event:data" alone could be anywhere.
func Home(g *graph.Graph, s graph.SymbolID) (graph.SymbolID, bool) {
	home := s
	for g.Decl(home).Kind == facts.KindKey {
		home = g.Parent(home)
	}
	return home, home != s && g.IsSymbol(home)
}

// isWithin reports whether s is declared inside outer or one of its namesakes, at any depth.
func isWithin(g *graph.Graph, s, outer graph.SymbolID) bool {
	if g.FileOf(s) != g.FileOf(outer) {
		return false
	}
	for g.IsSymbol(s) {
		s = g.Parent(s)
		if g.Primary(s) == outer {
			return true
		}
	}
	return false
}
