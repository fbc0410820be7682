package tui

import (
	"cmp"
	"slices"

	"skel/tui/internal/paint"
)

// A list is a listing with a cursor. A copy of it is a bookmark.
type list struct {
	listing
	loaded      bool
	hasTests    bool // among its rows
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

// head is the first row, if there is one.
func (l *list) head() row {
	if len(l.rows) == 0 {
		return row{}
	}
	return l.rows[0]
}

// show replaces the rows, and puts the cursor on the row with a key or else at an index.
func (l *list) show(next listing, key string, otherwise int) {
	l.listing, l.loaded = next, true
	l.hasTests = slices.ContainsFunc(l.rows, func(r row) bool { return r.item.Test })
	if at := slices.IndexFunc(l.rows, func(r row) bool { return r.key == key }); at >= 0 {
		otherwise = at
	}
	l.moveTo(otherwise)
}

// centre scrolls the selected row to the middle, if it is not among the first.
func (l *list) centre() {
	if l.top > 0 {
		l.top = l.cursor - l.height/2
		l.moveTo(l.cursor)
	}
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
	subject := func(r row) string { return cmp.Or(r.item.Address, r.key) }
	for _, r := range l.rows {
		seen[subject(r)] = seen[subject(r)] || open && r.fold == unfolded
	}
	var level []row
	for _, r := range l.rows {
		switch {
		case r.fold != state || r.heads && !open || seen[subject(r)]:
		case level == nil || open && r.depth < depth || !open && r.depth > depth:
			level, depth = []row{r}, r.depth
		case r.depth == depth:
			level = append(level, r)
		}
	}
	for _, r := range level {
		if !seen[subject(r)] {
			keys, seen[subject(r)] = append(keys, r.key), open
		}
	}
	return keys
}

func (l *list) box(width int, focused bool, note paint.Line) paint.Box {
	b := paint.Box{Width: width, Height: l.height + 2, Focused: focused, Note: note, Foot: l.foot, Above: l.top, Total: len(l.rows)}
	if len(l.rows) > 0 {
		b.Corner = paint.Dim.Line(grouped(l.cursor+1) + "/" + grouped(len(l.rows)+l.more))
		if b.Foot == nil { // a row has room for only the end of its path
			room := paint.TitleRoom(width, note)
			if note != nil {
				room = min(room, width/2-3)
			}
			b.Foot = paint.Path.Line(l.selected().item.File).CutPath(room)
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
