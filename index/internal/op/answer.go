package op

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"skel/index/internal/tokens"
)

const (
	// listBudget is what a list aims at when no limit is given.
	listBudget = 2000
	// maxBudget and maxCharacters leave room, below the promised 8,000 tokens and 39,000 characters,
	// for the estimate's error and for the first and last line.
	maxBudget     = 7000
	maxCharacters = 36000
	maxLineLength = 400 // of source text
)

// paging is the arguments that every list takes.
type paging struct {
	Limit  int `arg:"limit" range:"0-500" help:"the most items to show"`
	Offset int `arg:"offset" help:"how many items to skip"`
}

// An answer is a Result being written.
type answer struct {
	lines []Line
	items []Item
	tally
	total int
	meta  Meta
}

// A tally is the part of an answer's state that a rollback restores.
type tally struct {
	cost       tokens.Cost
	characters int
	group      string // the path that was printed last
}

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
	a.items = append(a.items, item)
	return &item
}

// path prints a file's path unless the lines before belong to it already.
func (a *answer) path(path string) {
	if a.group != path {
		a.line(Span{Text: path, Role: RolePath, Target: fileItem(path, 1)})
		a.group = path
	}
}

func fileItem(path string, line int) *Item {
	return &Item{Name: path[strings.LastIndexByte(path, '/')+1:], Kind: "file", File: path, Line: line, Address: path}
}

func number(line int, target *Item) Span {
	return Span{Text: " " + strconv.Itoa(line) + " ", Role: RoleNumber, Target: target}
}

// try keeps what write adds only if the answer stays within budget tokens.
func (a *answer) try(budget int, write func()) bool {
	lines, items, before := len(a.lines), len(a.items), a.tally
	write()
	if a.cost.Tokens() <= budget && a.characters <= maxCharacters {
		return true
	}
	a.lines, a.items, a.tally = a.lines[:lines], a.items[:items], before
	return false
}

// A window is the part of a list that a page may show.
type window struct{ from, to, total, budget int }

func (p paging) window(total, defaultLimit int) window {
	w := window{from: min(p.Offset, total), total: total, budget: listBudget}
	if p.Limit > 0 {
		defaultLimit, w.budget = p.Limit, maxBudget
	}
	w.to = min(total, w.from+defaultLimit)
	return w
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
		a.meta.NextOffset = i
		a.line(note("%d more: offset=%d", w.total-i, i))
	case w.from == w.total && w.total > 0:
		a.line(note("nothing at this offset; the list has %d", w.total))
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

// count spells "1 file" and "2 files".
func count(n int, noun string) string {
	switch {
	case n == 1:
		return "1 " + noun
	case strings.HasSuffix(noun, "ch"), strings.HasSuffix(noun, "ss"):
		return fmt.Sprintf("%d %ses", n, noun)
	case strings.HasSuffix(noun, "ry"):
		return fmt.Sprintf("%d %sies", n, strings.TrimSuffix(noun, "y"))
	default:
		return fmt.Sprintf("%d %ss", n, noun)
	}
}

// some joins the first few of a list and counts the rest.
func some(list []string, most int) string {
	if len(list) <= most {
		return strings.Join(list, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(list[:most], ", "), len(list)-most)
}

func byteSize(n int64) string {
	if n < 1e6 {
		return fmt.Sprintf("%.0f kB", float64(n)/1e3)
	}
	return fmt.Sprintf("%.1f MB", float64(n)/1e6)
}
