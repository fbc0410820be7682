package tui

import (
	"maps"
	"slices"
	"strings"

	"skel/index"
	"skel/tui/internal/paint"
)

// A listing is a view's rows. It never changes once loaded.
type listing struct {
	rows   []row
	more   int        // how many rows were not asked for
	hidden int        // how many rows of tests are hidden, if that is known
	title  string     // in place of the view's prompt
	foot   paint.Line // a key to the columns, or a sum
	empty  page       // what to do next, for when there are no rows
	// scope is the folder that the rows come from.
	scope string
}

// A row is one line of a listing.
type row struct {
	key     string     // the same in the next listing, for the same thing
	label   paint.Line // at the left
	detail  paint.Line // at the right, as far as there is room
	columns paint.Line // at the far right, always
	item    index.Item // what the keys act on
	preview request
	depth   int
	fold    fold
	heads   bool    // all other rows stand under it, so a filter does not look at it
	matches bool    // the filter, by its own text
	opens   view    // what enter leads to, if not the preview
	again   request // what d shows
}

type fold uint8

const (
	leaf fold = iota
	folded
	unfolded
)

var foldMarks = [...]string{leaf: "  ", folded: "▸ ", unfolded: "▾ "}

// A foldSet holds the keys of the unfolded rows. It never changes.
type foldSet map[string]bool

func (s foldSet) with(open bool, keys []string) foldSet {
	next := foldSet{}
	maps.Copy(next, s)
	for _, key := range keys {
		next[key] = open
	}
	return next
}

func (s foldSet) state(key string) fold {
	if s[key] {
		return unfolded
	}
	return folded
}

// asTree takes rows in the order of a tree, indents them, and leaves out those under a folded row.
// A row that has rows under it is unfolded unless it comes folded, or folds has the last word on it.
func asTree(rows []row, folds foldSet) []row {
	if !slices.ContainsFunc(rows, func(r row) bool { return r.depth > 1 }) {
		return rows
	}
	var shown []row
	foldedAt := farthest
	for i, r := range rows {
		if r.depth > foldedAt {
			continue
		}
		foldedAt = farthest
		open, chosen := folds[r.key]
		switch {
		case r.heads || i+1 == len(rows) || rows[i+1].depth <= r.depth:
			r.fold = leaf
		case open || !chosen && r.fold != folded:
			r.fold = unfolded
		default:
			r.fold, foldedAt = folded, r.depth
		}
		if !r.heads {
			r.label = twigOf(r).Then(r.label...)
		}
		shown = append(shown, r)
	}
	return shown
}

// twigOf is what stands before the label of a row in a tree.
func twigOf(r row) paint.Line {
	return paint.Line{paint.Rule.Of(strings.Repeat("│ ", r.depth-1)), paint.Dim.Of(foldMarks[r.fold])}
}

// filtered keeps the rows that hold every word of query, with the rows that stand above and under them.
func filtered(rows []row, query string) []row {
	words := strings.Fields(strings.ToLower(query))
	if len(words) == 0 {
		return rows
	}
	var kept, above []row // above: the way down to a row, as far as it is not yet kept
	within := farthest    // the depth of the match that the row stands under
	for _, r := range rows {
		if r.depth <= within {
			within = farthest
		}
		for len(above) > 0 && above[len(above)-1].depth >= r.depth {
			above = above[:len(above)-1]
		}
		text := strings.ToLower(r.label.String() + " " + r.columns.String() + " " + r.item.File)
		r.matches = !r.heads && !slices.ContainsFunc(words, func(w string) bool { return !strings.Contains(text, w) })
		if above = append(above, r); r.matches || r.depth > within {
			kept, above, within = append(kept, above...), above[:0], min(within, r.depth)
		}
	}
	return kept
}

// advice is the page of an empty listing.
func advice(title string, lines ...string) page {
	var styled []paint.Line
	for _, line := range lines {
		if strings.HasPrefix(line, "  ") { // something to type
			styled = append(styled, paint.Accent.Line(line))
		} else {
			styled = append(styled, paint.Plain.Line(line))
		}
	}
	return notePage(title, styled...)
}
