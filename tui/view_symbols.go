package tui

import (
	"context"
	"strings"

	"skel/tui/internal/paint"
)

// symbolsView searches as one types. Without a query it lists the most central symbols.
type symbolsView struct{}

func (symbolsView) tab() tab { return symbolsTab }

func (symbolsView) prompt() string { return "a name, or plain words" }

func (symbolsView) list(ctx context.Context, src *source, query string, want int) (listing, error) {
	c := call{tool: toolSearch}.text("query", query)
	l := listing{empty: advice("No symbol matches", "No definition is near "+query+". Try fewer letters, or look in all text:", "", "  :grep "+query)}
	if strings.TrimSpace(query) == "" {
		c = call{tool: toolTop}
		l = listing{foot: paint.Dim.Line("most central first"),
			empty: advice("No symbols here", "No source file in this folder declares anything.", "Press 2 for its files; this says what was skipped:", "", "  :status")}
	}
	items, total, err := src.items(ctx, c, want)
	for _, item := range items {
		l.rows = append(l.rows, row{key: item.Address, item: item, preview: detailsOf(item),
			label: labelOf(item, query), detail: placeOf(item)})
	}
	l.more = total - len(items)
	return l, err
}
