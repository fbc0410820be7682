package tui

import (
	"slices"
	"strings"

	"skel/index"
	"skel/tui/internal/paint"
)

// A page is what the right pane shows. It never changes once loaded.
type page struct {
	call    call       // empty if the page is not an answer
	failed  bool       // the call did
	title   string     // in place of the call
	corner  paint.Line // the cost
	text    string     // what Y copies
	lines   []pageLine
	subject index.Item // what the keys act on where a line has no link
	start   position   // where the cursor begins
	centred bool       // start is the point of the page, so it is marked and put in the middle

	nextOffset    int
	fileLines     int // of the whole file, if the page is some of its lines
	neighbourhood *neighbourhood
}

// A position is a line of a page and one of its links.
type position struct {
	line, link int
	chosen     bool // the link was asked for, not picked on arrival
}

// A pageLine is one line of text with what can be followed from it.
type pageLine struct {
	paint.Line              // a span's Link counts from 1 in links
	links      []index.Item // from left to right
	first      int          // the link that the cursor picks on arrival
	words      []int        // the links that are words in code, the likeliest to be wanted first
	number     int          // in its file, if the line shows one
	digits     int          // of that number, if the line begins with it
	indent     int          // the spaces before those digits
	paths      []int        // the spans that may lose their folders
	isDoc      bool         // the whole line is of a doc comment
}

// linkTo returns the link of a word in code, or -1.
func (l pageLine) linkTo(word string) int {
	return slices.IndexFunc(l.links, func(i index.Item) bool { return i.Kind == kindWord && strings.TrimPrefix(i.Name, keyPrefix) == word })
}

// pageOf colours an answer. It adds and drops no text.
func pageOf(c call, result index.Result) page {
	p := page{call: c, failed: result.IsError, text: result.Text, corner: paint.Dim.Line(counted(result.Tokens, "token")),
		nextOffset: result.Meta.NextOffset, fileLines: result.Meta.FileLines}
	if len(result.Items) > 0 {
		p.subject = result.Items[0]
	}
	var colours colourer
	for _, line := range result.Lines {
		coloured := colours.line(line)
		if c.tool == toolGrep { // the line was looked for, not the names in it
			coloured.first = 0
		}
		p.lines = append(p.lines, coloured)
	}
	nearTop := 4 // the cursor may pass a heading and a path, but must scroll nothing away
	if c.tool == toolDetails {
		nearTop = 10 // and a doc comment
	}
	p.start = p.positionOf(max(0, slices.IndexFunc(p.lines[:min(len(p.lines), nearTop)], func(l pageLine) bool {
		return l.number > 0 || c.tool != toolGrep && slices.ContainsFunc(l.links, isSymbol)
	})))
	return p
}

// notePage is a page of the browser's own words.
func notePage(title string, lines ...paint.Line) page {
	p := page{title: title}
	for _, line := range lines {
		p.lines = append(p.lines, pageLine{Line: line})
		p.text += line.String() + "\n"
	}
	return p
}

func (p *page) positionOf(line int) position {
	if line >= len(p.lines) {
		return position{}
	}
	return position{line: line, link: p.lines[line].first}
}

// numbers returns the first and last line number shown.
func (p *page) numbers() (first, last int) {
	for _, line := range p.lines {
		if line.number > 0 {
			if last = line.number; first == 0 {
				first = last
			}
		}
	}
	return first, last
}

// startAt puts the start on the first line from the start on that passes a test, and on word if that is a link there.
func (p *page) startAt(test func(pageLine) bool, word string) bool {
	at := slices.IndexFunc(p.lines[p.start.line:], test)
	if at < 0 {
		return false
	}
	p.start = p.positionOf(p.start.line + at)
	if link := p.lines[p.start.line].linkTo(word); link >= 0 {
		p.start.link, p.start.chosen = link, true
	}
	return true
}
