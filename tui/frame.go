package tui

import (
	"image"
	"strings"

	"skel/tui/internal/paint"
)

const (
	// sideBySide is the least width at which both panes can show a name and a line of code.
	sideBySide   = 96
	maxListWidth = 84
	// Above the answer, the list takes this share of the height, or only its selected row while the answer has the focus.
	stackedListPercent = 33
	oneRow             = 3
)

// A layout is where the boxes stand on the screen. One that is not shown is empty.
type layout struct{ list, pane, neighbourhood image.Rectangle }

func (m *model) body() image.Rectangle { return image.Rect(0, 1, m.width, max(1, m.height-1)) }

func (m *model) layout() (l layout) {
	body := m.body()
	l.list, l.pane = body, body
	switch {
	case m.zoomed && m.onPane:
		l.list = image.Rectangle{}
	case m.zoomed:
		l.pane = image.Rectangle{}
	case m.width >= sideBySide:
		l.list.Max.X = min(m.width*45/100, maxListWidth)
		l.pane.Min.X = l.list.Max.X
	default:
		height := body.Dy() * stackedListPercent / 100
		if m.onPane {
			height = min(height, oneRow)
		}
		l.list.Max.Y = body.Min.Y + height
		l.pane.Min.Y = l.list.Max.Y
	}
	if height := min(l.pane.Dy()*2/5, 13); m.pane.neighbourhood != nil && height >= 5 {
		l.neighbourhood = l.pane
		l.pane.Max.Y -= height - (height+1)%2 // an odd number of rows has a middle
		l.neighbourhood.Min.Y = l.pane.Max.Y
	}
	return l
}

// fit tells the panes their sizes.
func (m *model) fit() {
	l := m.layout()
	if !l.list.Empty() {
		m.list.height = max(0, l.list.Dy()-2)
		m.list.moveTo(m.list.cursor)
	}
	if l.pane.Empty() {
		l.pane = m.body()
	}
	m.pane.resize(l.pane.Dx()-2*paint.Margin, max(0, l.pane.Dy()-2))
	m.help.resize(m.width-2*paint.Margin, max(0, m.body().Dy()-2))
}

func (m *model) focusHeight() int {
	if m.mode == helping {
		return m.help.height
	} else if m.onPane {
		return m.pane.height
	}
	return m.list.height
}

func (m *model) View() string {
	if m.width < 1 || m.height < 1 {
		return ""
	}
	lines := make([]string, m.height)
	// Boxes are drawn from left to right, so each adds to the end of its lines.
	draw := func(at image.Rectangle, box paint.Box) {
		box.Width, box.Height = at.Dx(), at.Dy()
		for i, line := range m.theme.Draw(box) {
			lines[at.Min.Y+i] += line
		}
	}
	if l := m.layout(); m.mode == helping {
		box := m.help.box(false)
		box.Focused = true
		draw(m.body(), box)
	} else {
		draw(l.list, m.listBox(l.list.Dx()))
		draw(l.pane, m.paneBox())
		if !l.neighbourhood.Empty() {
			draw(l.neighbourhood, m.pane.neighbourhood.box(l.neighbourhood.Dx(), l.neighbourhood.Dy()))
		}
	}
	if body := m.body(); m.mode == commanding {
		box := m.paletteBox(body.Dy())
		copy(lines[body.Max.Y-box.Height:], m.theme.Draw(box))
	}
	footer := m.notice
	if footer == nil {
		footer = m.hints(m.width - 1)
	}
	lines[m.height-1] = m.theme.Render(paint.Line{paint.Space(1)}.Then(footer...).Cut(m.width), false)
	lines[0] = m.theme.Render(m.header(), false)
	return strings.Join(lines, "\n")
}

func (m *model) listBox(width int) paint.Box {
	b := m.list.box(width, !m.onPane && m.mode != commanding, m.testsNote())
	if m.view.tab() == resultsTab && !m.list.loaded {
		b.Corner = paint.Warning.Line("working…")
	}
	room := paint.TitleRoom(width, b.Corner)
	switch {
	case m.mode == searching:
		b.Title = m.fieldLine("/", m.view.prompt(), room)
	case m.mode == choosingBase:
		b.Title = m.fieldLine("against", basePrompt, room)
	case m.query != "":
		b.Title = paint.Title.Line("/ ").Then(paint.Strong.Line(m.query).CutStart(room - 2)...)
	case m.list.title != "":
		b.Title = paint.Strong.Line(m.list.title)
	default:
		b.Title = paint.Dim.Line("/ " + m.view.prompt())
	}
	return b
}

func (m *model) paneBox() paint.Box {
	b := m.pane.box(m.onPane && m.mode != commanding)
	switch {
	case m.mode == finding:
		b.Note = m.fieldLine("/", "text in this answer", paint.TitleRoom(b.Width, b.Foot))
	case m.pane.search.text != "":
		b.Note = paint.Title.Line("/ ").Then(paint.Strong.Of(m.pane.search.text))
	case m.zoomed:
		b.Note = m.testsNote()
	}
	if !m.progress.Ready && m.problem == nil && len(m.pane.lines) == 0 {
		b.Title = paint.Strong.Line("Indexing")
		b.Rows = []paint.Row{{}, {Line: m.progressBar(min(m.pane.width, 48))}, {Line: paint.Plain.Line(m.progress.String())}, {},
			{Line: paint.Dim.Line("Type now; the results follow when it is done.")},
			{Line: paint.Dim.Line("The next start reads only what has changed.")}}
	} else if m.pageJob.awaited && m.pinned {
		b.Corner = paint.Warning.Line("working…")
	}
	return b
}

func (m *model) progressBar(width int) paint.Line {
	width = max(0, width)
	done := min(width, width*m.progress.Done/max(1, m.progress.Total))
	return paint.Line{paint.Accent.Of(strings.Repeat("━", done)), paint.Rule.Of(strings.Repeat("─", width-done))}
}
