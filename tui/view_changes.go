package tui

import (
	"cmp"
	"context"
	"strconv"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"skel/index"
	"skel/tui/internal/paint"
)

// changesView lists the declarations that differ from a commit, under a row for the whole change.
type changesView struct {
	base string // empty for HEAD
}

const basePrompt = "a branch, tag or commit; main... for a fork"

var changeStyles = map[string]paint.Style{"removed": paint.Bad, "renamed": paint.Warning, "signature": paint.Warning, "added": paint.Good}

func (changesView) tab() tab { return changesTab }

func (changesView) prompt() string { return "filter the changes" }

func (v changesView) list(ctx context.Context, src *source, query string, want int) (listing, error) {
	base := cmp.Or(v.base, "HEAD")
	c := call{tool: toolImpact}.text("base", base)
	if query != "" { // a filter looks at all of them
		want = farthest
	}
	changes, err := src.listed(ctx, c.text("only", "changes"), want)
	l := listing{title: "against " + base, more: changes.more, hidden: changes.hidden, empty: advice("No change matches", "Press esc until the filter is cleared.")}
	if err != nil {
		l.empty = advice("Nothing to compare with", err.Error(), "", "Press b for another base.")
		return l, ctx.Err()
	}
	rows := []row{{key: "/", heads: true, label: paint.Strong.Line("the whole change"), detail: paint.Dim.Line(counted(len(changes.items)+changes.more+changes.hidden, "declaration")),
		preview: answerTo(c)}}
	nth := map[string]int{}
	for _, item := range changes.items {
		nth[item.Address]++
		r := row{key: item.Address + "\x00" + strconv.Itoa(nth[item.Address]), item: item, depth: 1, label: labelOf(item, query),
			detail: placeOf(item), columns: cmp.Or(changeStyles[item.Impact], paint.Dim).Line(item.Impact).Right(10)}
		if item.Impact == "removed" { // no key can act on what is gone
			r.item = index.Item{File: item.File}
		}
		r.preview = answerTo(c.text("targets", item.Address)).about(r.item)
		rows = append(rows, r)
	}
	l.rows = filtered(rows, query)
	return l, nil
}

// askForBase is b, in any view.
func (m *model) askForBase() tea.Cmd {
	cmd := m.switchTo(changesTab)
	m.openField(choosingBase, "")
	return cmd
}

func (m *model) takeBase() tea.Cmd {
	return m.visit(changesView{base: strings.TrimSpace(m.field.Value())}, "", "")
}
