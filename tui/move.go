package tui

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"
)

// sideways is h and l: among a line's links, through the levels of a tree, or through the folders that are ranked.
func (m *model) sideways(right bool) tea.Cmd {
	switch selected := m.list.selected(); {
	case m.onPane && right:
		m.pane.stepLink(1)
	case m.onPane:
		m.pane.stepLink(-1)
	case m.view.tab() == topologyTab:
		return m.changeScope(selected, right)
	case right && selected.fold == folded, !right && selected.fold == unfolded:
		return m.setFold(right)
	case !right:
		return m.moveList(m.list.parent() - m.list.cursor)
	case selected.fold == unfolded:
		return m.moveList(1)
	case m.view.tab() == referencesTab && selected.depth == maxTreeDepth:
		return m.say("the tree ends at this depth; r starts a new one from here")
	}
	return nil
}

func (m *model) setFold(open bool) tea.Cmd {
	tree, ok := m.view.(folding)
	if !ok {
		return nil
	}
	m.view = tree.withFolds(open, m.list.selected().key)
	return m.loadList(inPlace)
}

// maxUnfolds bounds the calls that one + makes, and with them the rows that it adds.
const maxUnfolds = 100

// foldLevel is + and -.
func (m *model) foldLevel(open bool) tea.Cmd {
	tree, ok := m.view.(folding)
	keys := m.list.nextLevel(open)
	if !ok || len(keys) == 0 {
		return nil
	}
	if open && len(keys) > maxUnfolds {
		m.say(fmt.Sprintf("unfolded %d of %s rows; + goes on", maxUnfolds, grouped(len(keys))))
		keys = keys[:maxUnfolds]
	}
	if m.view = tree.withFolds(open, keys...); !open && slices.Contains(keys, m.list.rows[m.list.parent()].key) {
		return m.loadList(arrival{key: m.list.rows[m.list.parent()].key})
	}
	return m.loadList(inPlace)
}

func (m *model) changeScope(selected row, narrow bool) tea.Cmd {
	scope := cmp.Or(m.list.scope, ".")
	if next, _, isFolder := strings.Cut(strings.TrimPrefix(selected.item.File, scope+"/"), "/"); !narrow {
		scope = path.Dir(scope)
	} else if isFolder {
		scope = path.Join(scope, next)
	}
	m.query = folderQuery(scope)
	return m.loadList(arrival{key: selected.key})
}

// move moves the cursor of the pane that has the focus.
func (m *model) move(by int) tea.Cmd {
	switch {
	case m.mode == helping:
		m.help.scroll(by)
	case m.mode == commanding:
		return m.movePalette(by)
	case m.mode == finding:
		m.pane.stepMatch(cmp.Compare(by, 0))
	case !m.onPane:
		return m.moveList(by)
	default:
		return m.movePane(by)
	}
	return nil
}

func (m *model) moveList(by int) tea.Cmd {
	before := m.list.cursor
	if m.list.moveTo(before + by); m.list.cursor == before && !m.pinned {
		return nil
	}
	if m.list.more > 0 && m.list.cursor+m.list.height >= len(m.list.rows) && m.listJob.cancel == nil {
		more := m.loadRows(inPlace, 2*len(m.list.rows))
		m.listJob.awaited = false
		return tea.Batch(more, m.preview())
	}
	return m.preview()
}

func (m *model) movePane(by int) tea.Cmd {
	if more := m.pane.beyond(m.pane.cursor.line, by); more != nil {
		return m.slideTo(more, by > 0)
	} else if !m.pane.move(by) && by > 0 {
		return m.turnPage()
	}
	return nil
}

func (m *model) scrollPane(rows int) tea.Cmd {
	edge := m.pane.lineAt(m.pane.top)
	if rows > 0 {
		edge = m.pane.lineAt(m.pane.top + m.pane.height - 1)
	}
	if more := m.pane.beyond(edge, rows); more != nil && (rows > 0 || m.pane.top+rows < 0) {
		return m.slideTo(more, rows > 0)
	} else if !m.pane.scroll(rows) && rows > 0 {
		return m.turnPage()
	}
	return nil
}

// slideTo goes on to other lines of the file.
func (m *model) slideTo(more request, down bool) tea.Cmd {
	if m.pageJob.awaited {
		return nil
	}
	return start(m, &m.pageJob, more, func(p page) tea.Cmd {
		m.pane.slide(p, down)
		m.slid = answerTo(p.call)
		return nil
	})
}

// turnPage goes on past the end of a list that was cut.
func (m *model) turnPage() tea.Cmd {
	if m.pane.nextOffset == 0 || m.pageJob.awaited {
		return nil
	}
	next := answerTo(m.pane.call.number("offset", m.pane.nextOffset)).about(m.pane.subject)
	return start(m, &m.pageJob, next, func(p page) tea.Cmd {
		m.remember() // esc is the way to the page before
		p.neighbourhood, m.slid = m.pane.neighbourhood, next
		m.pane.show(p)
		return nil
	})
}
