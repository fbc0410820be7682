package render

import (
	"slices"
	"strings"

	"skel/index/internal/graph"
)

// How many parts of outlines an exploration shows before the code, or else after it, and within what part of its budget.
const (
	partsLeading, partsTrailing = 4, 2
	partsPercent                = 35
)

// fittingParts returns those of the parts that an exploration shows, and their cost in tokens.
func (w *Writer) fittingParts(explored Explored, budget int) ([]graph.SymbolID, int) {
	most := partsTrailing
	if explored.PartsLead {
		most = partsLeading
	}
	cost := func(n int) int {
		trial := w.begin()
		trial.parts(explored.Parts[:n])
		return trial.cost.Tokens()
	}
	least := 0
	if explored.PartsLead {
		least = 1
	}
	n := largest(least, min(most, len(explored.Parts)), func(n int) bool { return cost(n) <= budget*partsPercent/100 })
	return explored.Parts[:n], cost(n)
}

// parts lists headings, keys and the declarations of schemas.
func (a *answer) parts(parts []graph.SymbolID) {
	if len(parts) == 0 {
		return
	}
	a.section("docs, schemas and settings")
	for _, s := range a.inFileOrder(parts) {
		a.named(s)
	}
}

// readNext ends an answer with the call that reads the best of the parts.
func (a *answer) readNext(parts []graph.SymbolID, budget int) {
	var addresses []string
	for _, s := range parts[:min(len(parts), partsTrailing)] {
		addresses = append(addresses, a.Names.ByLine(s))
	}
	next := strings.Join(slices.Compact(addresses), " ")
	if a.try(budget, func() { a.line(note("next: %s", callOf("get_symbol_source", next))) }) {
		a.meta.Next = next
	}
}
