package tui

import (
	"image"

	tea "github.com/charmbracelet/bubbletea"

	"skel/tui/internal/paint"
)

const wheelRows = 3

func (m *model) mouse(event tea.MouseMsg) tea.Cmd {
	if event.Action != tea.MouseActionPress {
		return nil
	}
	at, l := image.Pt(event.X, event.Y), m.layout()
	moved := m.clicked == at // the panes have, under a pointer that stayed
	m.notice, m.clicked = nil, image.Point{}
	wheel := map[tea.MouseButton]int{tea.MouseButtonWheelDown: 1, tea.MouseButtonWheelUp: -1}[event.Button]
	switch {
	case wheel != 0 && m.mode&(helping|commanding) != 0:
		return m.move(wheel)
	case wheel != 0 && at.In(l.list):
		return m.moveList(wheel)
	case wheel != 0:
		return m.scrollPane(wheel * wheelRows)
	case event.Button != tea.MouseButtonLeft:
		return nil
	case m.mode&(helping|commanding) != 0:
		return m.leaveField()
	case at.Y == 0 && m.header().LinkAt(at.X) > 0:
		return m.switchTo(tab(m.header().LinkAt(at.X) - 1))
	case at.In(l.list) && at.Y == l.list.Min.Y:
		m.onPane = false
		m.openField(searching, m.query)
	case at.In(l.list.Inset(1)):
		row, again := m.list.top+at.Y-l.list.Min.Y-1, !m.onPane
		if m.mode, m.onPane = browsing, false; row == m.list.cursor && again {
			return m.clickAgain()
		} else if row < len(m.list.rows) {
			return m.moveList(row - m.list.cursor)
		}
	case at.In(l.neighbourhood.Inset(1)):
		if neighbour, found := m.pane.neighbourhood.at(at.Sub(l.neighbourhood.Min), l.neighbourhood.Size()); found {
			return m.showTopology(neighbour)
		}
	case moved && m.onPane:
		return m.follow()
	case at.In(l.pane.Inset(1)):
		again := m.pane.point(at.X-l.pane.Min.X-paint.Margin, at.Y-l.pane.Min.Y-1) && m.onPane
		m.mode, m.onPane = browsing, true
		if again {
			return m.follow()
		}
		if m.layout() != l && m.pane.cursor.chosen {
			m.clicked = at
		}
	}
	return nil
}

func (m *model) clickAgain() tea.Cmd {
	if state := m.list.selected().fold; state != leaf {
		return m.setFold(state == folded)
	}
	return m.follow()
}
