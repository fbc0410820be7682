package tui

import (
	tea "github.com/charmbracelet/bubbletea"
)

// maxHistory bounds the screens that are kept, each with its rows.
const maxHistory = 100

// remember makes the present screen the one that esc returns to.
func (m *model) remember() {
	m.back, m.forward = append(m.back[max(0, len(m.back)-maxHistory+1):], m.screen), nil
}

// enter makes next the screen, and keeps the present one for its tab.
func (m *model) enter(next screen) {
	m.listJob.stop()
	m.pageJob.stop()
	m.tabs[m.view.tab()] = m.screen
	m.screen, m.mode = next, browsing
	m.agentCalled = m.agentCalled && m.view.tab() != agentTab
	m.fit()
}

// visit starts a new screen with the cursor on the row with a key.
func (m *model) visit(v view, query, key string) tea.Cmd {
	m.remember()
	m.enter(screen{view: v, query: query})
	return m.loadList(arrival{key: key})
}

// travel takes the last screen of one side of the history, and leaves the present one on the other.
func (m *model) travel(from, to *[]screen) tea.Cmd {
	last := len(*from) - 1
	if last < 0 {
		return nil
	}
	next := (*from)[last]
	*from, *to = (*from)[:last], append(*to, m.screen)
	m.enter(next)
	return m.refresh()
}

// goBack is esc: it undoes the last step, of which a filter is one.
func (m *model) goBack() tea.Cmd {
	switch {
	case m.onPane && m.pane.search.text != "":
		m.pane.mark("")
		return nil
	case m.isFiltered():
		return m.clearFilter()
	case len(m.back) > 0:
		return m.travel(&m.back, &m.forward)
	case m.onPane || m.zoomed:
		m.onPane, m.zoomed = false, false
		return nil
	default:
		return m.setQuery("")
	}
}

// isFiltered is false in Symbols and Topology, where the query is what the screen is about.
func (m *model) isFiltered() bool {
	return m.query != "" && !m.onPane && m.view.tab() != symbolsTab && m.view.tab() != topologyTab
}

// clearFilter keeps the selection.
func (m *model) clearFilter() tea.Cmd {
	key := m.list.selected().key
	if files, ok := m.view.(filesView); ok {
		m.view = files.showing(key)
	}
	m.query, m.pinned = "", false
	return m.loadList(arrival{key: key})
}

func (m *model) switchTo(t tab) tea.Cmd {
	if m.mode = browsing; t == m.view.tab() {
		m.onPane = false
		return nil
	}
	if tree, ok := m.tabs[t].view.(referencesView); ok && tree.root.Address == "" && canRefer(m.selection()) {
		return m.withSelection(m.showReferences)
	}
	if files, ok := m.tabs[t].view.(filesView); ok {
		here := m.selection()
		if here.File != "" && here.Origin == "" && here.File != m.tabs[t].list.selected().item.File {
			return m.visit(files.showing(here.File), "", here.File)
		}
	}
	m.remember()
	m.enter(m.tabs[t])
	m.onPane = false // so that a number and / always search a view
	return m.refresh()
}

func (m *model) turnSide() tea.Cmd {
	sided, ok := m.view.(twoSided)
	if !ok {
		return nil
	}
	other, _ := sided.otherSide()
	if other == nil {
		return nil
	}
	if other.tab() == topologyTab { // its query is the folder
		return m.visit(other, m.query, "")
	}
	return m.visit(other, "", "")
}

func (m *model) setQuery(query string) tea.Cmd {
	if query == m.query && !m.pinned {
		return nil
	}
	m.query, m.pinned = query, false
	return m.loadList(fromTop)
}

// pin shows a page that is no row's preview.
func (m *model) pin(r request) tea.Cmd {
	m.remember()
	m.pinned, m.onPane = true, true
	return m.loadPage(r)
}
