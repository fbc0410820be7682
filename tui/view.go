package tui

import (
	"context"
)

// A view says what the left pane lists. It is a value that never changes, so history can keep it
// and a changed file needs no more than another call of list.
type view interface {
	tab() tab
	// prompt is what the empty search field says.
	prompt() string
	// list returns at least want rows if there are that many. It runs outside Update.
	list(ctx context.Context, src *source, query string, want int) (listing, error)
}

// A folding view has rows with rows below them.
type folding interface {
	withFolds(open bool, keys ...string) view
}

// A twoSided view has another side, which v turns to.
type twoSided interface {
	otherSide() (other view, name string)
}

// A tab is a view's place in the header.
type tab int

const (
	symbolsTab tab = iota
	filesTab
	topologyTab
	referencesTab
	agentTab
	changesTab
	resultsTab
	tabs
)

var tabNames = [tabs]string{"Symbols", "Files", "Topology", "References", "Agent", "Changes", "Results"}
