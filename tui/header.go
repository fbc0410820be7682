package tui

import (
	"cmp"
	"path/filepath"
	"strconv"

	"skel/tui/internal/paint"
)

// tabsLine names the views. A tab's spans link to its number.
func (m *model) tabsLine(brief bool) paint.Line {
	var tabsLine paint.Line
	for t, name := range tabNames {
		if tab(t) == resultsTab && m.view.tab() != resultsTab && !m.tabs[t].list.loaded {
			continue // nothing has been run
		}
		if brief && tab(t) == referencesTab {
			name = "Refs"
		}
		number, label := paint.Accent.Of(" "+strconv.Itoa(t+1)), paint.Dim.Of(" "+name+" ")
		if tab(t) == m.view.tab() {
			number.Style, label.Style = paint.Badge, paint.Badge
		} else if tab(t) == agentTab && m.agentCalled {
			label = paint.Good.Of(" " + name + "●")
		}
		number.Link, label.Link = t+1, t+1
		tabsLine = append(tabsLine, number, label)
	}
	return tabsLine
}

// header is the name, the tabs and the state of the index.
func (m *model) header() paint.Line {
	tabsLine := m.tabsLine(false)
	if tabsLine.Width()+len(" fresh ") > m.width {
		tabsLine = m.tabsLine(true)
	}
	state := paint.Line{paint.Dim.Of(counted(m.progress.Total, "file") + " · "), paint.Good.Of("fresh ")}
	if m.problem != nil {
		state = paint.Bad.Line("not fresh ")
	} else if !m.progress.Ready {
		state = m.progressBar(10).Then(paint.Space(1))
	}
	name := paint.Title.Line(" skel ")
	if room := m.width - name.Width() - tabsLine.Width() - state.Width() - 4; room >= 6 {
		name = name.Then(paint.Strong.Line(" " + cmp.Or(filepath.Base(m.src.ix.Root()), "/")).Cut(room)...).Then(paint.Space(2))
	} else if room < -2 {
		state = state[len(state)-1:]
	}
	if name.Width()+tabsLine.Width()+state.Width() >= m.width {
		name = nil
	}
	return paint.Spread(name.Then(tabsLine...), state, m.width)
}
