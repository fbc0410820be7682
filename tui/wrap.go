package tui

import (
	"slices"
	"strings"

	"skel/tui/internal/paint"
)

// wrap lays the page's lines out in rows of the pane's width. Every line gets at least one row.
// It changes how the text stands, never the text that Y copies.
func (p *pane) wrap() {
	lines := p.search.marked(p.lines)
	numbers := gutterOf(lines)
	p.rows, p.firstRow = make([]paint.Line, 0, len(lines)), make([]int, 0, len(lines)+1)
	for len(lines) > 0 {
		paragraph := lines[:paragraphLength(lines)]
		lines = lines[len(paragraph):]
		if rows := reflowed(paragraph, p.width); len(rows) >= len(paragraph) {
			// A doc has no links, so it does not matter which of its lines a row counts as.
			for i := range paragraph {
				p.firstRow = append(p.firstRow, len(p.rows)+i)
			}
			p.rows = append(p.rows, rows...)
			continue
		}
		for _, line := range paragraph {
			p.firstRow = append(p.firstRow, len(p.rows))
			p.rows = line.appendRows(p.rows, p.width, numbers)
		}
	}
	p.firstRow = append(p.firstRow, len(p.rows))
}

// A gutter is the column of a page's line numbers.
type gutter struct{ indent, digits int }

func gutterOf(lines []pageLine) gutter {
	g := gutter{indent: farthest}
	for _, line := range lines {
		if line.digits > 0 {
			g = gutter{min(g.indent, line.indent), max(g.digits, line.digits)}
		}
	}
	return g
}

// appendRows aligns the line's number, shortens its paths, and wraps what is still too wide.
func (l pageLine) appendRows(rows []paint.Line, width int, numbers gutter) []paint.Line {
	padding, nesting := 0, 0
	if l.digits > 0 {
		padding, nesting = numbers.digits-l.digits, l.indent-numbers.indent
	}
	line := l.shortened(width - padding)
	if nesting > 0 { // it stands after the number instead of before it
		_, line = line.Split(nesting)
		number, rest := line.Split(numbers.indent + l.digits + 1)
		line = number.Then(paint.Space(nesting)).Then(rest...)
	}
	if padding > 0 {
		line = paint.Line{paint.Space(padding)}.Then(line...)
	}
	if line.Width() <= width {
		return append(rows, line)
	}
	text := line.String()
	indent := len(text) - len(strings.TrimLeft(text, " ")) + 4 // clear of the rows that stand under it in a tree
	if l.digits > 0 {
		indent = len(text) - len(strings.TrimLeft(text, " 0123456789")) + 2
	}
	return append(rows, line.Wrap(width, indent)...)
}

// leastName is the shortest end of a file's name that still tells which file it is.
const leastName = 20

// shortened drops folders from the line's paths until it fits. It drops the start of a file's name only if that makes it fit.
func (l pageLine) shortened(width int) paint.Line {
	line := l.Line
	for _, at := range slices.Backward(l.paths) { // a cut adds a span, which moves those after it
		over := line.Width() - width
		if over <= 0 {
			break
		}
		path := line[at : at+1]
		text, room := strings.TrimSuffix(path.String(), "/"), path.Width()-over
		name := path.Width() - paint.Plain.Line(text[:strings.LastIndexByte(text, '/')+1]).Width()
		if leastName <= room && room < name {
			path = path.CutStart(room)
		} else {
			path = path.CutPath(max(room, name))
		}
		line = slices.Concat(line[:at], path, line[at+1:])
	}
	return line
}

// cutMarker splits a line of a doc comment after its slashes.
func cutMarker(line pageLine) (marker, text paint.Line) {
	whole := line.String()
	return line.Split(len(whole) - len(strings.TrimPrefix(strings.TrimLeft(whole, " "), "// ")))
}

// fullDocLine is the least width at which a line of a doc was probably broken for want of room, not to end a paragraph.
const fullDocLine = 60

// paragraphLength counts the first lines that are one paragraph of a doc comment. Any other line stands alone.
func paragraphLength(lines []pageLine) int {
	n := 1
	for n < len(lines) && lines[n-1].isDoc && lines[n].isDoc && lines[n-1].Width() >= fullDocLine {
		_, text := cutMarker(lines[n])
		if strings.IndexAny(text.String(), " @:-*+#>|`") == 0 || startsWithOrdinal(text.String()) { // a tag, a list or code
			break
		}
		n++
	}
	return n
}

func startsWithOrdinal(text string) bool {
	rest := strings.TrimLeft(text, "0123456789")
	return rest != text && (strings.HasPrefix(rest, ". ") || strings.HasPrefix(rest, ") "))
}

// reflowed breaks a paragraph anew, with the slashes before each row. It returns nothing for other lines, or if all fit.
func reflowed(paragraph []pageLine, width int) []paint.Line {
	if !paragraph[0].isDoc || !slices.ContainsFunc(paragraph, func(l pageLine) bool { return l.Width() > width }) {
		return nil
	}
	marker, whole := cutMarker(paragraph[0])
	for _, line := range paragraph[1:] {
		_, text := cutMarker(line)
		whole = whole.Then(paint.Space(1)).Then(text...)
	}
	rows := whole.Wrap(width-marker.Width(), 0)
	for i, row := range rows {
		rows[i] = paint.Comment.Line(marker.String()).Then(row...)
	}
	return rows
}
