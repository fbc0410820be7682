package tui

import (
	"regexp"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"skel/tui/internal/paint"
)

// A search is the places in a page that hold some text. It is made anew, never changed, so a bookmark keeps its own.
type search struct {
	text    string
	matches []match  // in the order of the page
	current int      // in matches
	from    position // where the cursor was when the field opened
}

// A match is a run of bytes in one line's String.
type match struct{ line, start, end int }

// occurrences finds a literal text. As in grep, a capital letter makes case count.
func occurrences(sought string) func(text string) [][]int {
	pattern, err := regexp.Compile(when(sought == strings.ToLower(sought), "(?i)") + regexp.QuoteMeta(sought))
	if sought == "" || err != nil { // not UTF-8, as nothing on the screen is
		return func(string) [][]int { return nil }
	}
	return func(text string) [][]int { return pattern.FindAllStringIndex(text, -1) }
}

func (s *search) lookIn(lines []pageLine) {
	s.matches = nil
	if s.text == "" {
		return
	}
	in := occurrences(s.text)
	for i, line := range lines {
		for _, at := range in(line.String()) {
			s.matches = append(s.matches, match{i, at[0], at[1]})
		}
	}
	s.current = max(0, min(s.current, len(s.matches)-1))
}

// marked returns lines with the matches picked out. A line that has one keeps its whole paths, in which it may lie.
func (s *search) marked(lines []pageLine) []pageLine {
	if len(s.matches) == 0 {
		return lines
	}
	lines = slices.Clone(lines)
	for i, m := range s.matches {
		style := paint.Found
		if i == s.current {
			style = paint.FoundHere
		}
		lines[m.line].Line, lines[m.line].paths = lines[m.line].Restyled(m.start, m.end, style), nil
	}
	return lines
}

func (s *search) count() paint.Line {
	switch {
	case s.text == "":
		return nil
	case len(s.matches) == 0:
		return paint.Bad.Line("no match")
	default:
		return paint.Match.Line(grouped(s.current+1) + " of " + grouped(len(s.matches)))
	}
}

// mark picks out a text, or none, and leaves the cursor where it is. The current match is the first from there on.
func (p *pane) mark(text string) {
	p.search = search{text: text, from: p.search.from}
	p.search.lookIn(p.lines)
	p.search.current = max(0, slices.IndexFunc(p.search.matches, func(m match) bool { return m.line >= p.cursor.line }))
	p.wrap()
	p.reveal()
}

// seek goes to the first match from where the search began, or back there if there is none.
func (p *pane) seek(text string) {
	from := p.search.from
	p.cursor = p.positionOf(min(from.line, max(0, len(p.lines)-1))) // the page may have been made again since
	if from.link < len(p.links()) {
		p.cursor.link, p.cursor.chosen = from.link, from.chosen
	}
	p.mark(text)
	p.goToMatch()
}

// stepMatch goes to the match after or before the cursor, and around at the ends.
func (p *pane) stepMatch(by int) {
	s := &p.search
	if len(s.matches) == 0 {
		return
	}
	if row, _ := p.matchCell(); p.lineAt(row) != p.cursor.line { // the cursor has been moved
		s.current, _ = slices.BinarySearchFunc(s.matches, p.cursor.line, func(m match, line int) int { return m.line - line })
		by = min(by, 0)
	}
	s.current = (s.current + by + len(s.matches)) % len(s.matches)
	p.wrap()
	p.goToMatch()
}

// matchCell returns the row of the current match, and the Link of its span.
func (p *pane) matchCell() (row, link int) {
	for row, line := range p.rows {
		for _, span := range line {
			if span.Style == paint.FoundHere {
				return row, span.Link
			}
		}
	}
	return p.firstRow[p.search.matches[p.search.current].line], 0 // a space that a break stands for
}

// goToMatch puts the cursor on the current match, so that enter follows the name that it lies in.
func (p *pane) goToMatch() {
	if len(p.search.matches) == 0 {
		return
	}
	row, link := p.matchCell()
	p.cursor = p.positionOf(p.lineAt(row))
	if link > 0 {
		p.cursor.link, p.cursor.chosen = link-1, true
	}
	if row < p.top || row >= p.top+p.height {
		p.top = max(0, min(row-p.height/2, p.maxTop()))
	}
}

func (m *model) openFind() tea.Cmd {
	m.openField(finding, "")
	m.pane.search.from = m.pane.cursor
	m.pane.mark("")
	return nil
}

// keepFind leaves the field with the matches marked. An empty field means the last search, as in a pager.
func (m *model) keepFind() tea.Cmd {
	m.mode = browsing
	if m.field.Value() == "" {
		return m.findAgain(1)
	}
	m.sought = m.field.Value()
	return nil
}

// findAgain is n and N. In an answer that has not been searched, it looks for the last text.
func (m *model) findAgain(by int) tea.Cmd {
	switch {
	case m.pane.search.text == "" && m.sought == "":
		return m.say("nothing has been searched for; / in the answer does that")
	case m.pane.search.text == "":
		m.onPane = true
		m.fit()
		m.pane.search.from = m.pane.cursor
		m.pane.seek(m.sought)
		if by > 0 {
			return nil
		}
	}
	m.onPane = true
	m.fit()
	m.pane.stepMatch(by)
	return nil
}
