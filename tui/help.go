package tui

import (
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"skel/tui/internal/paint"
)

// A topic is a section of the help screen.
type topic string

const (
	following topic = "Follow"
	viewing   topic = "View"
	doing     topic = "Do"
	moving    topic = "Move"
	inField   topic = "In a field"
)

// hints is the footer: as many keys as fit, and always those that last.
func (m *model) hints(width int) paint.Line {
	var hints []paint.Line
	var spare []int
	for _, b := range keyTable() {
		if b.modes&m.mode == 0 && !m.letsThrough(b.keys[0]) || b.hint == nil || b.hint(m) == "" {
			continue
		}
		keys := b.spelled()
		if len(keys) > 1 && b.help != "" {
			keys[0] += " " + keys[1]
		}
		if !b.lasts {
			spare = append(spare, len(hints))
		}
		hints = append(hints, paint.Line{paint.Title.Of(keys[0]), paint.Dim.Of(" " + b.hint(m) + "  ")})
	}
	room := width + 2 - slices.Concat(hints...).Width() // the last needs no gap after it
	for _, i := range spare {
		room += hints[i].Width()
	}
	for _, i := range spare {
		if hints[i].Width() > room {
			hints[i] = nil
		}
		room -= hints[i].Width()
	}
	line, _ := slices.Concat(hints...).Split(width)
	return line
}

const helpColumn = 58

func helpLine(style paint.Style, term, text string) paint.Line {
	const termWidth = 19
	return style.Line(" " + term).Fit(termWidth).Then(paint.Plain.Of(text))
}

func helpOn(topics ...topic) (lines []paint.Line) {
	for _, about := range topics {
		lines = append(lines, paint.Strong.Line(string(about)))
		for _, b := range keyTable() {
			if b.topic == about {
				lines = append(lines, helpLine(paint.Title, strings.Join(b.spelled(), " "), b.help))
			}
		}
		if about == moving {
			lines = append(lines, helpLine(paint.Title, "wheel, click", "scroll, select; a second click follows"))
		}
		lines = append(lines, nil)
	}
	return lines
}

func (m *model) openHelp() tea.Cmd {
	m.mode = helping
	m.help.show(m.helpPage())
	return nil
}

func (m *model) helpPage() page {
	lines := helpOn(following, viewing, doing)
	second := append(helpOn(moving, inField), paint.Strong.Line("Marks"),
		helpLine(paint.Literal, "[interface]", "through an interface or a base class"),
		helpLine(paint.Literal, "[key]", "by a string: an event, a route, an RPC"),
		helpLine(paint.Literal, "[name]", "in a language that is linked by name"),
		helpLine(paint.Bad, "[guess]", "matched by name alone"),
		helpLine(paint.Warning, "↻", "a cycle, or a repeated call"))
	if m.width-2*paint.Margin < 2*helpColumn {
		lines = append(lines, second...)
	} else {
		lines = append(lines, make([]paint.Line, max(0, len(second)-len(lines)))...)
		for i, line := range second {
			lines[i] = lines[i].Fit(helpColumn).Then(line...)
		}
	}
	return notePage("Keys", lines...)
}
