package tui

import (
	"context"
	"slices"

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
	isPaged := result.Meta.NextOffset > 0 || src.hidesTests && c.canExcludeTests()
	if isPaged && !c.has("limit") && !c.has("offset") && !c.has("topK") {
		if found, err := src.listed(ctx, c, want); err == nil {
			return result, found
		}
	}
	if c.canExcludeTests() {
		return result, batch{items: result.Items}
	}
	shown := src.shown(result.Items)
	return result, batch{items: shown, hidden: len(result.Items) - len(shown)}
}
