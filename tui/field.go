package tui

import (
	"github.com/charmbracelet/bubbles/cursor"
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"

	"skel/tui/internal/paint"
)

// maxFieldLength is below what an operation takes as one argument, at four bytes a character.
const maxFieldLength = 500

// newField returns the line editor. It only edits; fieldLine draws it.
func newField() textinput.Model {
	field := textinput.New()
	field.CharLimit = maxFieldLength
	field.KeyMap.Paste.SetEnabled(false) // it would run a clipboard program; the terminal's own paste works
	field.Cursor.SetMode(cursor.CursorStatic)
	field.Focus()
	return field
}

func (m *model) openField(to mode, text string) {
	m.mode = to
	m.field.SetValue(text)
	m.field.CursorEnd()
}

// openSearch is /, for the pane that has the focus. In Symbols it starts a new search, as in a pager.
// A filter is kept, to be refined.
func (m *model) openSearch() tea.Cmd {
	if m.onPane {
		return m.openFind()
	}
	if m.view.tab() != symbolsTab {
		m.openField(searching, m.query)
		return nil
	}
	if m.query != "" || m.pinned {
		m.remember()
	}
	m.form = asPreview
	m.openField(searching, "")
	return m.setQuery("")
}

func (m *model) leaveField() tea.Cmd {
	if m.mode == finding {
		m.pane.seek("")
	}
	m.mode = browsing
	m.completionJob.stop()
	return nil
}

func (m *model) switchPane() tea.Cmd {
	m.mode, m.onPane = browsing, !m.onPane
	return nil
}

func (m *model) typeKey(key tea.KeyMsg) tea.Cmd {
	m.field, _ = m.field.Update(key) // with no blinking and no clipboard it has no commands
	switch m.mode {
	case commanding:
		m.history.stopRecalling()
		return m.suggest()
	case finding:
		m.pane.seek(m.field.Value())
		return nil
	case searching:
		return m.setQuery(m.field.Value())
	default:
		return nil
	}
}

// fieldLine draws the field with its cursor in view.
func (m *model) fieldLine(prefix, prompt string, width int) paint.Line {
	text, at := []rune(m.field.Value()+" "), m.field.Position()
	line := paint.Line{paint.Strong.Of(string(text[:at])), paint.Cursor.Of(string(text[at]))}.CutStart(width - len(prefix) - 1)
	if len(text) == 1 {
		line = line.Then(paint.Dim.Of(prompt))
	} else if at+1 < len(text) {
		line = line.Then(paint.Strong.Of(string(text[at+1 : len(text)-1])))
	}
	return paint.Title.Line(prefix + " ").Then(line...)
}
