package tui

import (
	tea "github.com/charmbracelet/bubbletea"

	"skel/index"
)

// drawSelection is m. It draws the trace that is on the screen, or else the selection: a folder with the imports
// within it, anything else with its neighbours.
func (m *model) drawSelection() tea.Cmd {
	if m.pane.call.isDiagram() {
		return m.copyAnswer()
	}
	trace := m.pane.call
	if results, ok := m.view.(resultsView); ok && results.call.tool == toolTrace && !m.pinned {
		trace = results.call
	}
	if trace.tool == toolTrace {
		return m.draw(call{tool: diagramTrace}.text("target", trace.value("from")).
			text("focus", trace.value("focus")).text("direction", trace.value("direction")))
	}
	if m.view.tab() == symbolsTab && !m.onPane && m.list.selected().heads { // the overview is of the root
		return m.draw(call{tool: diagramFolder})
	}
	return m.withSelection(func(item index.Item) tea.Cmd {
		if item.Kind == kindFolder {
			return m.draw(call{tool: diagramFolder}.text("target", item.File))
		}
		return m.draw(call{tool: diagramAround}.text("target", item.Address))
	})
}

// draw shows a diagram and copies it, this once: to go back to it, or to change a file, leaves the clipboard alone.
func (m *model) draw(c call) tea.Cmd {
	m.remember()
	m.pinned, m.onPane, m.request, m.slid = true, true, answerTo(c), nil
	return start(m, &m.pageJob, m.request, func(p page) tea.Cmd {
		m.showPage(p)
		if p.failed {
			return nil
		}
		return m.copyAnswer()
	})
}
