package tui

import (
	"context"
	"maps"
	"slices"
	"strings"

	"skel/index"
	"skel/tui/internal/paint"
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
	tabs
)

var tabNames = [tabs]string{"Symbols", "Files", "Topology", "References", "Agent", "Changes"}

// A listing is a view's rows. It never changes once loaded.
type listing struct {
	rows  []row
	more  int        // how many rows were not asked for
	title string     // in place of the view's prompt
	foot  paint.Line // a key to the columns, or a sum
	empty page       // what to do next, for when there are no rows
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

// A list is a listing with a cursor. A copy of it is a bookmark.
type list struct {
	listing
	loaded      bool
	cursor, top int
	height      int
}

// scrollMargin rows stay visible past the cursor.
const scrollMargin = 2

func (l *list) selected() row {
	if l.cursor >= len(l.rows) {
		return row{preview: fixed(l.empty)}
	}
	return l.rows[l.cursor]
}

// show replaces the rows, and puts the cursor on the row with a key or else at an index.
func (l *list) show(next listing, key string, otherwise int) {
	l.listing, l.loaded = next, true
	if at := slices.IndexFunc(l.rows, func(r row) bool { return r.key == key }); at >= 0 {
		otherwise = at
	}
	l.moveTo(otherwise)
}

func (l *list) moveTo(at int) {
	l.cursor = max(0, min(at, len(l.rows)-1))
	margin := max(0, min(scrollMargin, (l.height-1)/2))
	l.top = min(max(l.top, l.cursor+margin+1-l.height), l.cursor-margin)
	l.top = max(0, min(l.top, len(l.rows)-l.height, l.cursor))
}

// parent is the index of the row that the selected one stands under, or its own.
func (l *list) parent() int {
	for i := l.cursor - 1; i >= 0; i-- {
		if l.rows[i].depth < l.selected().depth {
			return i
		}
	}
	return l.cursor
}

// nextLevel returns the keys of the shallowest folded rows, one for each symbol or path, or of the deepest unfolded ones.
func (l *list) nextLevel(open bool) (keys []string) {
	state, depth, seen := folded, 0, map[string]bool{}
	if !open {
		state = unfolded
	}
	for _, r := range l.rows {
		seen[r.item.Address] = seen[r.item.Address] || open && r.fold == unfolded
	}
	var level []row
	for _, r := range l.rows {
		switch {
		case r.fold != state || r.heads && !open || seen[r.item.Address]:
		case level == nil || open && r.depth < depth || !open && r.depth > depth:
			level, depth = []row{r}, r.depth
		case r.depth == depth:
			level = append(level, r)
		}
	}
	for _, r := range level {
		if !seen[r.item.Address] {
			keys, seen[r.item.Address] = append(keys, r.key), open
		}
	}
	return keys
}

func (l *list) box(width int, focused bool) paint.Box {
	b := paint.Box{Width: width, Height: l.height + 2, Focused: focused, Foot: l.foot, Above: l.top, Total: len(l.rows)}
	if len(l.rows) > 0 {
		b.Corner = paint.Dim.Line(grouped(l.cursor+1) + "/" + grouped(len(l.rows)+l.more))
		if b.Foot == nil { // a row has room for only the end of its path
			b.Foot = paint.Path.Line(l.selected().item.File).CutPath(paint.TitleRoom(width, nil))
		}
	} else if l.loaded {
		b.Rows = []paint.Row{{Line: paint.Dim.Line(l.empty.title)}}
	}
	for i := l.top; i < min(len(l.rows), l.top+l.height); i++ {
		r := l.rows[i]
		line := paint.Spread(r.label, r.detail, width-2*paint.Margin-r.columns.Width()).Then(r.columns...)
		b.Rows = append(b.Rows, paint.Row{Line: line, Selected: i == l.cursor})
	}
	return b
}
