package tui

import (
	"path"
	"slices"
	"strings"

	"skel/index"
	"skel/tui/internal/paint"
)

// A pane is a page with a cursor, wrapped to a size. A copy of it is a bookmark.
type pane struct {
	page
	cursor position
	top    int // the first visible row
	search search

	width, height int
	rows          []paint.Line
	firstRow      []int // of each line, and then len(rows)
}

// show replaces the page and puts the cursor at its start.
func (p *pane) show(next page) {
	p.page, p.cursor, p.top, p.search = next, next.start, 0, search{from: next.start}
	p.wrap()
	if p.centred {
		p.top = p.cursorRow() - (p.height-1)/2
	}
	p.reveal()
}

// refresh replaces the page with a newer form of itself and keeps the place.
func (p *pane) refresh(next page) {
	p.page = next
	p.search.lookIn(p.lines)
	p.wrap()
	before := p.cursor
	p.cursor = p.positionOf(max(0, min(before.line, len(p.lines)-1)))
	if before.link < len(p.links()) {
		p.cursor.link, p.cursor.chosen = before.link, before.chosen
	}
	p.scroll(0)
}

func (p *pane) resize(width, height int) {
	if width == p.width && height == p.height {
		return
	}
	p.width, p.height = width, height
	if p.wrap(); p.centred && p.cursor == p.start {
		p.top = p.cursorRow() - (p.height-1)/2
	}
	p.reveal()
}

func (p *pane) cursorRow() int {
	if len(p.lines) == 0 {
		return 0
	}
	return p.firstRow[p.cursor.line]
}

func (p *pane) lineAt(row int) int {
	line, exact := slices.BinarySearch(p.firstRow, row)
	if !exact {
		line--
	}
	return max(0, min(line, len(p.lines)-1))
}

func (p *pane) maxTop() int { return max(0, len(p.rows)-p.height) }

func (p *pane) reveal() {
	if len(p.lines) > 0 {
		p.top = min(max(p.top, p.firstRow[p.cursor.line+1]-p.height), p.cursorRow())
	}
	p.top = max(0, min(p.top, p.maxTop()))
}

// move reports whether there was anywhere to go.
func (p *pane) move(lines int) bool {
	to := max(0, min(p.cursor.line+lines, len(p.lines)-1))
	if to == p.cursor.line {
		return false
	}
	p.cursor = p.positionOf(to)
	p.reveal()
	return true
}

// scroll moves the rows and takes the cursor along. It reports whether there was anywhere to go.
func (p *pane) scroll(rows int) bool {
	before := p.top
	p.top = max(0, min(p.top+rows, p.maxTop()))
	if line := max(p.lineAt(p.top), min(p.cursor.line, p.lineAt(p.top+p.height-1))); line != p.cursor.line {
		p.cursor = p.positionOf(line)
	}
	return p.top != before
}

func (p *pane) links() []index.Item {
	if len(p.lines) == 0 {
		return nil
	}
	return p.lines[p.cursor.line].links
}

func (p *pane) stepLink(by int) {
	p.cursor.link, p.cursor.chosen = max(0, min(p.cursor.link+by, len(p.links())-1)), true
}

// candidates returns the links of the cursor's line that enter may mean, the likeliest first.
// There are none if the user has chosen one, or the answer has said what the line is about.
func (p *pane) candidates() []int {
	if len(p.links()) == 0 || p.cursor.chosen {
		return nil
	}
	words := p.lines[p.cursor.line].words
	if at := slices.Index(words, p.cursor.link); at >= 0 {
		return slices.Concat(words[at:at+1], words[:at], words[at+1:])
	}
	if p.cursor.link == 0 && (p.call.tool == toolSource || p.call.tool == toolRead) { // on the line's number
		return words
	}
	return nil
}

// point puts the cursor on a visible cell, and reports whether that link was picked already.
func (p *pane) point(column, row int) (again bool) {
	if row += p.top; row >= len(p.rows) {
		return false
	}
	before, link := p.cursor, p.rows[row].LinkAt(column)
	if p.cursor = p.positionOf(p.lineAt(row)); link > 0 {
		p.cursor.link, p.cursor.chosen = link-1, true
	}
	return link > 0 && before.line == p.cursor.line && before.link == p.cursor.link
}

// selected is the link under the cursor, or else what the page is about.
func (p *pane) selected() index.Item {
	if links := p.links(); len(links) > 0 {
		return links[p.cursor.link]
	}
	return p.subject
}

// beyond returns the request for the line of the file that lies some lines from one of the page's, if the page lacks it.
func (p *pane) beyond(from, by int) request {
	first, last := p.numbers()
	if p.fileLines == 0 || first == 0 {
		return nil
	}
	number := p.lines[from].number
	if number == 0 && from == 0 {
		number = first
	} else if number == 0 {
		number = last
	}
	switch to := max(1, min(number+by, p.fileLines)); {
	case to > last:
		return excerpt(lineItem(p.subject.File, to), to-p.height, to+linesAhead, "")
	case to < first:
		return excerpt(lineItem(p.subject.File, to), to-linesAhead, to+p.height, "")
	default:
		return nil
	}
}

// slide shows what beyond led to, with its line at the edge that the text came in by.
func (p *pane) slide(next page, down bool) {
	next.centred = false
	sought := p.search.text
	p.show(next)
	if sought != "" {
		p.mark(sought)
	}
	if !down {
		p.top = min(p.cursorRow(), p.maxTop())
	}
}

func (p *pane) box(focused bool) paint.Box {
	b := paint.Box{Width: p.width + 2*paint.Margin, Height: p.height + 2, Focused: focused,
		Title: paint.Strong.Line(p.title), Corner: p.corner, Foot: p.search.count(), Above: p.top, Total: len(p.rows)}
	if p.call.tool != "" {
		b.Title = paint.Line{paint.Title.Of(p.call.tool)}
		if arguments := p.call.spelled(); arguments != "" {
			room := paint.TitleRoom(b.Width, b.Corner) - b.Title.Width() - 1
			b.Title = b.Title.Then(paint.Space(1)).Then(cutArguments(arguments, room)...)
		}
	}
	for i := p.top; i < min(len(p.rows), p.top+p.height); i++ {
		row := paint.Row{Line: p.rows[i]}
		if p.lineAt(i) == p.cursor.line && (focused || p.centred && p.cursor == p.start) {
			row.Selected, row.Line = true, slices.Clone(row.Line)
			for s, span := range row.Line {
				if focused && span.Link == p.cursor.link+1 && span.Style != paint.Found && span.Style != paint.FoundHere {
					row.Line[s].Style = paint.Picked
				}
			}
		}
		b.Rows = append(b.Rows, row)
	}
	return b
}

// cutArguments drops the folders of an address first, and then its file.
func cutArguments(arguments string, width int) paint.Line {
	line := paint.Plain.Line(arguments)
	file, name, isAddress := strings.Cut(arguments, "#")
	if isAddress && paint.Plain.Line(path.Base(file)+"#"+name).Width() > width {
		if strings.Contains(name, "=") { // the arguments after it tell more than its owner does
			return paint.Plain.Line(name).CutStart(width)
		}
		return paint.Plain.Line(name).Cut(width)
	}
	return line.CutPath(width)
}
