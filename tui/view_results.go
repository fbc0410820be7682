package tui

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"

	tea "github.com/charmbracelet/bubbletea"

	"skel/index"
	"skel/tui/internal/paint"
)

// resultsView lists the items of any call, under a row for its whole answer.
type resultsView struct {
	call  call
	folds foldSet
}

// maxFiltered bounds the items that a filter fetches to look at: a search for one letter has millions.
const maxFiltered = 5000

// isList is false for a call whose answer is one text to read, and for one that must not be made again.
func isList(c call) bool {
	return c.repeatable() && !slices.Contains([]string{toolDetails, toolSource, toolRead, toolStatus, toolCache}, c.tool)
}

// showResults lists a call. A zoomed answer stays on the screen, to show the whole of the new one.
func (m *model) showResults(c call) tea.Cmd {
	onPane := m.zoomed && m.onPane
	cmd := m.visit(resultsView{call: c}, "", "")
	m.onPane = onPane
	return cmd
}

func (resultsView) tab() tab { return resultsTab }

func (resultsView) prompt() string { return "filter the results" }

func (v resultsView) withFolds(open bool, keys ...string) view {
	return resultsView{v.call, v.folds.with(open, keys)}
}

func (v resultsView) isBackward() bool {
	return v.call.tool == toolTrace && v.call.value("direction") == "in"
}

// otherSide turns a trace around. No other call has one.
func (v resultsView) otherSide() (view, string) {
	switch {
	case v.isBackward():
		return resultsView{call: v.call.text("direction", "out")}, "callees"
	case v.call.tool == toolTrace:
		return resultsView{call: v.call.text("direction", "in")}, "entry points"
	default:
		return nil, ""
	}
}

// isTree says that the items come depth first. The uses of several levels do not: they come level by level.
func (v resultsView) isTree() bool {
	c := v.call
	return c.tool == toolTrace || c.tool == toolExplore || c.tool == toolRefs && (c.has("to") || c.value("direction") == "out")
}

func (v resultsView) list(ctx context.Context, src *source, query string, want int) (listing, error) {
	if v.call.tool == "" {
		return listing{empty: advice("Nothing has been run", "Press : to run an operation, and its results are listed here:", "",
			"  :grep TODO", "  :search --kind route", "  :trace main")}, nil
	}
	if query != "" {
		want = max(want, maxFiltered)
	}
	c := src.narrowed(v.call)
	result, found := v.fetch(ctx, src, want)
	operation, _ := operationNamed(c.tool)
	head := row{key: "/", heads: true, label: paint.Strong.Line("the whole answer"), preview: fixed(pageOf(c, result))}
	if result.IsError {
		head.label = paint.Bad.Line("✗ error")
	} else if c.tool == toolTrace && len(result.Items) > 0 && !result.Meta.Ambiguous {
		head.item = result.Items[0]
	}
	rows := []row{head}
	if isOverview(found.items) {
		rows = append(rows, overviewRows(ctx, src, found.items, c.value("scope"), head.preview)...)
	} else {
		rows = v.addRows(rows, found.items)
	}
	l := listing{title: operation.Command + " " + v.call.brief(), more: found.more, hidden: found.hidden,
		empty: advice("No result matches", "Press esc until the filter is cleared.")}
	if query == "" {
		l.rows = asTree(rows, v.folds)
	} else { // a filter looks into what is folded, too
		for i := range rows {
			rows[i].fold = leaf
		}
		l.rows = asTree(filtered(rows, query), v.folds)
	}
	return l, ctx.Err()
}

// fetch makes the call, and goes on past its first page unless the call says which page it wants.
func (v resultsView) fetch(ctx context.Context, src *source, want int) (index.Result, batch) {
	c, run := v.call, src.run
	if c.tool == toolTrace || c.tool == toolExplore { // each fold asks again
		run = src.remembered
	}
	result := run(ctx, src.narrowed(c))
	isPaged := result.Meta.NextOffset > 0 || src.hidesTests && c.takes("tests")
	if isPaged && !c.has("limit") && !c.has("offset") && !c.has("topK") {
		if found, err := src.listed(ctx, c, want); err == nil {
			return result, found
		}
	}
	if c.takes("tests") {
		return result, batch{items: result.Items}
	}
	shown := src.shown(result.Items)
	return result, batch{items: shown, hidden: len(result.Items) - len(shown)}
}

// addRows gives each item a row, under one for its section if the answer has sections.
func (v resultsView) addRows(rows []row, items []index.Item) []row {
	whole, highlight := rows[0].preview, occurrences(v.call.value("pattern"))
	section, above := "", []int(nil) // above: the Depth of each item on the way down to this one
	nth := map[string]int{}          // a key without the line number survives an edit above it
	keyOf := func(name string) string {
		nth[name]++
		return name + "\x00" + strconv.Itoa(nth[name])
	}
	for _, item := range items {
		if next := v.sectionOf(item); next != section {
			section, above = next, nil
			if section != "" {
				rows = append(rows, sectionRow(keyOf("/"+section), section, item, whole))
			}
		}
		r := v.rowOf(item, highlight)
		r.key, r.depth = keyOf(item.Address), 1
		if section != "" {
			r.depth++
		}
		if v.isTree() {
			for len(above) > 0 && above[len(above)-1] >= item.Depth {
				above = above[:len(above)-1]
			}
			r.depth += len(above)
			above = append(above, item.Depth)
		}
		if item.Impact == "removed" { // no key can act on what is gone
			r.item, r.preview = index.Item{File: item.File}, whole
		}
		rows = append(rows, r)
	}
	return rows
}

// sectionTitles spell the groups and impacts whose names say too little.
var sectionTitles = map[string]string{groupCaller: "called by", "tests": "used only by tests", "entry": "entry points", "test": "tests to run",
	"signature": "changed signature", "body": "changed body"}

const groupCaller = "caller"

func (v resultsView) sectionOf(item index.Item) string {
	if item.Excerpt != "" {
		return item.File
	}
	if v.call.tool == toolTop { // whose groups do not stand together
		return ""
	}
	if v.call.tool == toolRefs && !v.isTree() && item.Depth > 1 {
		return "depth " + strconv.Itoa(item.Depth)
	}
	name := cmp.Or(item.Group, item.Impact)
	return cmp.Or(sectionTitles[name], name)
}

// sectionRow heads the rows from first on.
func sectionRow(key, title string, first index.Item, whole request) row {
	if first.Excerpt == "" {
		return row{key: key, depth: 1, label: paint.Title.Line(title), preview: whole}
	}
	file := fileItem(first.File)
	return row{key: key, depth: 1, item: file, label: paint.Path.Line(file.Name), detail: placeOf(file), preview: linesAround(first, "")}
}

func (v resultsView) rowOf(item index.Item, highlight func(string) [][]int) row {
	r := row{item: item, label: labelOf(item, ""), detail: placeOf(item), columns: linkMark(item.Link), preview: detailsOf(item)}
	isUse := item.Use != "" || item.Group == groupCaller || item.Impact == "broken" || item.Impact == "caller" || v.isBackward() && item.Depth > 0
	switch {
	case item.Excerpt != "":
		text := paint.Plain.Line(item.Excerpt)
		for _, at := range highlight(text.String()) {
			text = text.Restyled(at[0], at[1], paint.Match)
		}
		r.label, r.detail = paint.Dim.Line(fmt.Sprintf("%4d ", item.Line)).Then(text...), nil
	case item.Origin != "":
		r.detail = paint.Dim.Line(item.Origin)
	case isUse || item.Kind == kindLine:
		r.preview, r.columns = linesAround(item, ""), r.columns.Then(paint.Dim.Of(fmt.Sprintf(" %4d", item.Line)))
	case v.isTree() && isSymbol(item):
		r.preview = stepsOf(item)
	case item.Kind == kindKey:
		r.preview = answerTo(traceFrom(item)).about(item)
	}
	if item.Count > 0 {
		r.columns = r.columns.Then(paint.Dim.Of(fmt.Sprintf(" %4d", item.Count)))
	}
	return r
}
