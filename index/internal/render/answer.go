package render

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"skel/index/internal/graph"
	"skel/index/internal/tokens"
)

// An answer is a Result being written.
type answer struct {
	*Writer
	lines []Line
	items []Item
	tally
	total int
	meta  Meta
	// mentioned holds the folders whose whole path has been printed in a place.
	mentioned map[string]bool
}

// A tally is the part of an answer's state that a rollback restores.
type tally struct {
	cost       tokens.Cost
	characters int
	group      string // the path that was printed last
}

func (w *Writer) begin() *answer { return &answer{Writer: w} }

func costOf(line Line) tokens.Cost { return tokens.Of(line.String() + "\n") }

func (a *answer) line(spans ...Span) {
	line := Line(slices.DeleteFunc(spans, func(s Span) bool { return s.Text == "" }))
	text := line.String()
	a.lines = append(a.lines, line)
	a.cost += tokens.Of(text + "\n")
	a.characters += len(text) + 1
}

// section prints a title and ends the current group.
func (a *answer) section(format string, args ...any) {
	a.line(heading(format, args...))
	a.group = ""
}

// title puts a line before all others, once the rest is known.
func (a *answer) title(spans ...Span) {
	a.line(spans...)
	a.lines = slices.Insert(a.lines[:len(a.lines)-1], 0, a.lines[len(a.lines)-1])
}

// item lists something that the next line shows, and returns the target for its spans.
func (a *answer) item(item Item) *Item {
	if item.Kind == "file" && item.Origin == "" && a.Graph != nil {
		file, found := a.Graph.Find(item.File)
		item.Test = found && a.Graph.Tiers[file] == graph.Test
	}
	a.items = append(a.items, item)
	return &item
}

// grouped puts the items that write lists into a group.
func (a *answer) grouped(group string, write func()) {
	first := len(a.items)
	write()
	for i := first; i < len(a.items); i++ {
		a.items[i].Group = group
	}
}

// path prints a file's path unless the lines before belong to it already.
func (a *answer) path(path string) {
	if a.group != path {
		a.line(pathSpan(fileItem(path, 1)))
		a.group = path
	}
}

func pathSpan(file *Item) Span { return Span{Text: file.File, Role: RolePath, Target: file} }

// place spells "path:line". A file whose folder was named before gets only as much of its path as tells it from all others.
func (a *answer) place(file graph.FileID, target *Item) Span {
	return Span{Text: a.mention(file) + ":" + strconv.Itoa(target.Line), Role: RolePath, Target: target}
}

func (a *answer) mention(file graph.FileID) string {
	whole := a.Graph.Files[file].Path
	if a.mentioned[path.Dir(whole)] {
		return a.Graph.ShortPath(file)
	}
	if a.mentioned == nil {
		a.mentioned = map[string]bool{}
	}
	a.mentioned[path.Dir(whole)] = true
	return whole
}

func fileItem(file string, line int) *Item {
	return &Item{Name: path.Base(file), Kind: "file", File: file, Line: line, Address: file}
}

func number(line int, target *Item) Span {
	return Span{Text: " " + strconv.Itoa(line) + " ", Role: RoleNumber, Target: target}
}

// try keeps what write adds only if the answer stays within budget tokens.
func (a *answer) try(budget int, write func()) bool {
	lines, items, before := len(a.lines), len(a.items), a.tally
	write()
	if a.cost.Tokens() <= budget && a.before.characters+a.characters <= maxCharacters {
		return true
	}
	a.lines, a.items, a.tally = a.lines[:lines], a.items[:items], before
	return false
}

// A window is the part of a list that a page may show.
type window struct{ from, to, total, budget int }

func (w *Writer) window(total, defaultLimit int) window {
	page := window{from: min(w.Paging.Offset, total), total: total, budget: w.aim(listBudget)}
	if w.Paging.Limit > 0 {
		defaultLimit, page.budget = w.Paging.Limit, w.room()
	}
	page.to = min(total, page.from+defaultLimit)
	return page
}

// page writes the items of w while they fit, then says how to get the rest.
func (a *answer) page(w window, write func(i int)) {
	a.total = w.total
	i := w.from
	for ; i < w.to; i++ {
		if i == w.from {
			write(i) // a page is never empty, or paging would not end
		} else if !a.try(w.budget, func() { write(i) }) {
			break
		}
	}
	switch {
	case i < w.total:
		a.noteRest(i, w.total)
	case w.from == w.total && w.total > 0:
		a.line(note("nothing at this offset; the list has %d", w.total))
	}
}

// maxRepeated is the longest call that a hint repeats. A longer one would cost more than it helps.
const maxRepeated = 200

func (a *answer) noteRest(next, total int) {
	a.meta.NextOffset = next
	if call := a.Call.from(next).String(); len(call) <= maxRepeated {
		a.line(note("%d more: %s", total-next, call))
	} else {
		a.line(note("%d more: the same call with offset=%d", total-next, next))
	}
}

func (a *answer) result() Result {
	var text strings.Builder
	for i, line := range a.lines {
		if i > 0 {
			text.WriteByte('\n')
		}
		for _, span := range line {
			text.WriteString(span.Text)
		}
	}
	if a.items == nil {
		a.items = []Item{}
	}
	return Result{Text: text.String(), Tokens: tokens.Estimate(text.String()), Total: max(a.total, len(a.items)),
		Items: a.items, Meta: a.meta, Lines: a.lines}
}

// largest returns the highest n from least to most for which fits holds, or least.
func largest(least, most int, fits func(n int) bool) int {
	for least < most {
		if middle := (least + most + 1) / 2; fits(middle) {
			least = middle
		} else {
			most = middle - 1
		}
	}
	return least
}

func folderName(folder string) string {
	if folder == "" {
		return "."
	}
	return folder
}
