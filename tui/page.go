package tui

import (
	"slices"
	"strconv"
	"strings"

	"skel/index"
	"skel/tui/internal/paint"
	"skel/tui/internal/syntax"
)

// A page is what the right pane shows. It never changes once loaded.
type page struct {
	call    call       // empty if the page is not an answer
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
type position struct{ line, link int }

// A pageLine is one line of text with what can be followed from it.
type pageLine struct {
	paint.Line              // a span's Link counts from 1 in links
	links      []index.Item // from left to right
	first      int          // the link that the cursor picks on arrival
	number     int          // in its file, if the line shows one
}

// linkTo returns the link of a word in code, or -1.
func (l pageLine) linkTo(word string) int {
	return slices.IndexFunc(l.links, func(i index.Item) bool { return i.Kind == kindWord && strings.TrimPrefix(i.Name, keyPrefix) == word })
}

var roleStyles = map[index.Role]paint.Style{
	index.RoleHeading: paint.Title, index.RolePath: paint.Path, index.RoleNumber: paint.Dim, index.RoleName: paint.Strong,
	index.RoleDoc: paint.Comment, index.RoleNote: paint.Dim, index.RoleError: paint.Bad,
}

// pageOf colours an answer. It adds and drops no text.
func pageOf(c call, result index.Result) page {
	p := page{call: c, text: result.Text, corner: paint.Dim.Line(counted(result.Tokens, "token")),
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
	const nearTop = 4 // the cursor may pass a heading and a path, but must scroll nothing away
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
	return position{line, p.lines[line].first}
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
		p.start.link = link
	}
	return true
}

// appeal says which word of a line of code the cursor picks on arrival: the first with the most.
var appeal = map[paint.Style]int{paint.Call: 2, paint.Type: 1}

// A colourer turns the lines of one answer into pageLines.
type colourer struct {
	lexer  syntax.Lexer
	file   string
	number int
}

func (c *colourer) line(spans index.Line) pageLine {
	var out pageLine
	name, word, best := -1, 0, 0
	link := func(span paint.Span, target index.Item) {
		out.links = append(out.links, target)
		span.Link = len(out.links)
		out.Line = append(out.Line, span)
	}
	for _, span := range spans {
		styled := roleStyles[span.Role].Of(span.Text)
		switch {
		case span.Role == index.RoleCode:
			for _, token := range c.tokens(span) {
				if span.Target == nil || token.Name == "" {
					out.Line = append(out.Line, token.Style.Of(token.Text))
					continue
				}
				if appeal[token.Style] > best {
					word, best = len(out.links), appeal[token.Style]
				}
				link(token.Style.Of(token.Text), wordItem(token.Name, token.Style == paint.Literal, *span.Target))
			}
		case span.Target == nil:
			out.Line = append(out.Line, styled)
		case span.Role == index.RoleNumber:
			out.number = span.Target.Line
			link(styled, *span.Target)
		default:
			if name < 0 {
				name = len(out.links)
			}
			link(styled, *span.Target)
		}
	}
	if out.first = name; name < 0 {
		out.first = word
	}
	return out
}

func wordItem(word string, quoted bool, within index.Item) index.Item {
	if quoted {
		word = keyPrefix + word
	}
	if !isSymbol(within) {
		within.Address = within.File + ":" + strconv.Itoa(within.Line)
	}
	return index.Item{Name: word, Kind: kindWord, File: within.File, Line: within.Line, Address: within.Address}
}

// tokens carries an open comment on only from one line of a file to the next.
func (c *colourer) tokens(code index.Span) []syntax.Token {
	if at := code.Target; at != nil {
		if at.File != c.file || at.Line != c.number+1 && !strings.HasPrefix(strings.TrimSpace(code.Text), "*") {
			c.lexer = syntax.For(at.File)
		}
		c.file, c.number = at.File, at.Line
	}
	return c.lexer.Tokens(code.Text)
}
