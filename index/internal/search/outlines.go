package search

import (
	"slices"

	"skel/index/internal/graph"
)

// Code and outlines are searched apart, each with its own counts of words, so that no document changes the order of
// the code. This file decides where the parts of outlines stand among the code.

// outlinesAmongCode is how many parts of outlines may stand before code that matches.
const outlinesAmongCode = 2

// Symbols returns what matches text, best first. Overloads and merged declarations count once.
// The Doubt is nil unless even the best match is poor.
func Symbols(g *graph.Graph, text string, scope Scope) ([]Hit, *Doubt) {
	code, doubt := symbolsIn(g, text, scope)
	if g.Outlines().Files == 0 || scope.Outlines {
		return code, doubt
	}
	scope.Outlines = true
	parts, partsDoubt := symbolsIn(g, text, scope)
	if len(code) == 0 && len(parts) > 0 {
		return parts, partsDoubt
	}
	isNear := func(h Hit) bool { return h.Match > Folded }
	parts = slices.DeleteFunc(parts, isNear)
	if len(parts) == 0 {
		return code, doubt
	}
	exact, early := slices.IndexFunc(code, isNear), min(len(parts), outlinesAmongCode)
	if exact < 0 {
		exact = len(code)
	}
	return slices.Concat(code[:exact], parts[:early], code[exact:], parts[early:]), nil
}
