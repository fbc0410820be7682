package tui

import (
	"context"
	"strings"
)

// symbolsView searches as one types. Without a query it is the overview.
type symbolsView struct{ folds foldSet }

func (symbolsView) tab() tab { return symbolsTab }

func (symbolsView) prompt() string { return "a name, or a question" }

func (v symbolsView) withFolds(open bool, keys ...string) view {
	return symbolsView{v.folds.with(open, keys)}
}

func (v symbolsView) list(ctx context.Context, src *source, query string, want int) (listing, error) {
	if strings.TrimSpace(query) == "" {
		return overview(ctx, src, v.folds)
	}
	hits, err := src.listed(ctx, call{tool: toolSearch}.text("query", query), want)
	l := listing{more: hits.more, hidden: hits.hidden, empty: advice("No symbol matches",
		"No definition is near "+query+". Try fewer letters, press ctrl-x to explore it as a question, or look in all text:", "", "  :grep "+quoted(query))}
	for _, item := range hits.items {
		l.rows = append(l.rows, row{key: item.Address, item: item, preview: detailsOf(item),
			label: labelOf(item, query), detail: placeOf(item)})
	}
	return l, err
}
