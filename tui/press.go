package tui

import (
	"image"
	"slices"
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"
)

// separate undoes Bubble Tea's joining of letters that arrive together.
func separate(key tea.KeyMsg) []tea.KeyMsg {
	if key.Type != tea.KeyRunes || key.Paste {
		return []tea.KeyMsg{key}
	}
	var keys []tea.KeyMsg
	for i, r := range key.Runes {
		keys = append(keys, tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{r}, Alt: key.Alt && i == 0})
	}
	return keys
}

func (m *model) pressAll(keys []tea.KeyMsg) tea.Cmd {
	var cmds []tea.Cmd
	for _, key := range keys {
		cmds = append(cmds, m.press(key))
		m.fit()
	}
	return tea.Batch(cmds...)
}

func (m *model) press(key tea.KeyMsg) tea.Cmd {
	// A quick esc and a letter arrive as alt and that letter. Only the field has a use for alt.
	if key.Alt && (m.mode&typing == 0 || key.Type == tea.KeyRunes && !strings.ContainsRune("bfd", key.Runes[0])) {
		key.Alt = false
		return m.pressAll([]tea.KeyMsg{{Type: tea.KeyEsc}, key})
	}
	name, in := key.String(), m.mode
	if m.letsThrough(name) {
		in = browsing
	}
	var pressed binding
	for _, b := range keyTable() {
		if b.modes&in != 0 && slices.Contains(b.keys, name) {
			pressed = b
		}
	}
	if key.Type == tea.KeyCtrlC || !pressed.onSelection && time.Since(m.waitingSince) > patience {
		m.typedAhead = nil
	}
	if pressed.onSelection && m.selectionAwaited() || len(m.typedAhead) > 0 {
		if len(m.typedAhead) == 0 {
			m.waitingSince = time.Now()
		}
		m.typedAhead = append(m.typedAhead, key)
		return nil
	}
	m.notice, m.clicked = nil, image.Point{}
	switch {
	case pressed.run != nil:
		return pressed.run(m, slices.Index(pressed.keys, name))
	case m.mode&typing != 0:
		return m.typeKey(key)
	default:
		return nil
	}
}

// letsThrough is true of the keys that act even in the empty field that the browser starts in: no name begins with them.
func (m *model) letsThrough(key string) bool {
	return m.mode == searching && m.query == "" && m.view.tab() == symbolsTab &&
		(len(key) == 1 && strings.Contains("1234567?:/", key) || key == "left" || key == "right")
}

// patience is how long keys stand in line for slow work. After that, one that needs no selection drops them and acts.
const patience = 500 * time.Millisecond

func (m *model) selectionAwaited() bool {
	if m.mode == commanding {
		return m.progress.Ready && m.completionJob.awaited
	}
	return m.progress.Ready && (m.listJob.awaited || m.onPane && m.pageJob.awaited)
}
