package render

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"skel/index/internal/abridge"
	"skel/index/internal/address"
	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/lang"
	"skel/index/internal/phrase"
	"skel/index/internal/query"
)

const (
	// maxSourceLine is how much of one line is shown when lines are asked for.
	maxSourceLine  = 2000
	stepsSignature = 130
	stepsDoc       = 80
)

// A Cut says how much of a body to show. The zero value is its exact text.
type Cut struct {
	Steps bool
	Focus abridge.Focus
}

// Source shows a symbol with its overloads, or the one that the target picks. A key that only names its handler is
// followed by that, which is what the reader would ask for next.
func (w *Writer) Source(t address.Target, cut Cut) (Result, error) {
	g, a, s := w.Graph, w.begin(), t.Symbols[0]
	parts := g.Picked(s, t.Overload)
	if g.Decl(parts[0]).Flags&facts.SignatureOnly != 0 { // its code is in a namesake
		parts = g.Namesakes(s)
	}
	handler, delegates := query.Delegate(g, s)
	key, d := g.Decl(s), g.Decl(handler)
	var err error
	switch {
	case delegates && g.FileOf(handler) == g.FileOf(s) && d.Start <= key.Start && key.End <= d.End: // as its decorator
		a.item(a.itemOf(s))
		err = a.bodies([]graph.SymbolID{handler}, cut, w.before.group)
	case delegates:
		err = errors.Join(a.bodies(parts, cut, w.before.group), a.bodies([]graph.SymbolID{handler}, cut, g.Path(s)))
	default:
		err = a.bodies(parts, cut, w.before.group)
	}
	a.notePassedOver(t)
	return a.result(), err
}

// bodies writes declarations of one file, after its path unless that is the one printed last.
func (a *answer) bodies(parts []graph.SymbolID, cut Cut, lastPath string) error {
	g, w := a.Graph, a.Writer
	f := &g.Files[g.FileOf(parts[0])]
	lines, err := w.Reads.Lines(f)
	if err != nil {
		return err
	}
	if lastPath != f.Path {
		line := Line{pathSpan(fileItem(f.Path, 1))}
		if isFirst := w.before.cost+a.cost == 0; isFirst && (cut.Steps || !cut.Focus.IsEmpty()) {
			line = append(line, note(" (abridged)"))
		}
		a.line(line...)
	}
	next := 1
	page := w.window(len(parts), len(parts))
	page.budget = w.room() - 100 // so a later overload that was cut short moves to the next page
	a.page(page, func(i int) {
		switch s := parts[i]; {
		case cut.Steps:
			a.steps(s, lines, cut.Focus)
		case !cut.Focus.IsEmpty():
			a.focused(s, lines, cut.Focus)
		default:
			next = a.whole(s, lines, next)
		}
	})
	return nil
}

// whole writes the lines of s from line first on. It returns the line after them.
func (a *answer) whole(s graph.SymbolID, lines []string, first int) int {
	d, target := a.Graph.Decl(s), a.item(a.itemOf(s))
	from, to := max(int(d.Start), first), min(int(d.End), len(lines))
	if rows := a.rowsOf(s, lines); len(rows) > 0 {
		for i, row := range rows {
			if !a.codeRow(int(d.Start), phrase.Clip(row, maxSourceLine), *target) {
				a.line(note("%s of code in line %d", phrase.Count(len(rows)-i, "more row"), d.Start))
				break
			}
		}
		return max(first, to+1)
	}
	a.noteMoreLines(target.File, a.numbered(lines, from, to, *target), to)
	return max(first, to+1)
}

// rowsOf returns the code of s if all of it is in one line of its file, among other rows of code.
func (w *Writer) rowsOf(s graph.SymbolID, lines []string) []string {
	d, f := w.Graph.Decl(s), &w.Graph.Files[w.Graph.FileOf(s)]
	wrapper := f.Language.WrapperOf(f.Path)
	if wrapper == nil || d.Start != d.End || int(d.Start) > len(lines) || !strings.Contains(lines[d.Start-1], lang.RowBreak) {
		return nil
	}
	return wrapper.Narrow(strings.Split(lines[d.Start-1], lang.RowBreak), strings.Split(w.Graph.Name(s), "."))
}

func (a *answer) noteMoreLines(file string, from, to int) {
	if from <= to {
		a.line(note("%s: %s", phrase.Count(to-from+1, "more line"), callOf("read_file", fmt.Sprintf("%s:%d-%d", file, from, to))))
	}
}

// numbered writes lines from and to while they fit, and returns the first that it did not write.
func (a *answer) numbered(lines []string, from, to int, within Item) int {
	for from <= to && a.codeRow(from, phrase.Clip(lines[from-1], maxSourceLine), within) {
		from++
	}
	return from
}

// codeRow writes text as the line of this number, if it fits.
func (a *answer) codeRow(number int, text string, within Item) bool {
	within.Line = number
	return a.try(a.room(), func() {
		a.line(Span{Text: strconv.Itoa(number) + " ", Role: RoleNumber, Target: &within}, Span{Text: text, Role: RoleCode, Target: &within})
	})
}

func (w *Writer) bodyOf(s graph.SymbolID, lines []string) *abridge.Body {
	d := w.Graph.Decl(s)
	return abridge.Read(lines, int(d.Start), int(d.End), w.Graph.Files[w.Graph.FileOf(s)].Language.LineComment)
}

// modifiers say nothing about what a body does.
var modifiers = regexp.MustCompile(`\b(export|default|const|public|private|protected|static|final|async|function|override) `)

// header writes the signature of s as its first row, and returns the row's text.
func (a *answer) header(s graph.SymbolID, doc string) (*Item, string) {
	target := a.item(a.itemOf(s))
	signature := a.signature(s, target, maxSourceLine, true)
	text := Line(signature).String()
	if len(signature) == 3 { // before the name, the name, after it
		signature[0].Text = phrase.ClipWords(modifiers.ReplaceAllString(signature[0].Text, ""), stepsSignature)
		signature[2].Text = abridge.Parameters(signature[2].Text, strings.HasPrefix(text, "func "))
	}
	last := &signature[len(signature)-1]
	last.Text = phrase.ClipWords(last.Text, stepsSignature)
	line := append(Line{{Text: strconv.Itoa(target.Line) + " ", Role: RoleNumber, Target: target}}, signature...)
	if sentence := strings.TrimPrefix(phrase.FirstSentence(doc), a.Graph.ShortName(s)+" "); sentence != "" {
		line = append(line, Span{Text: " // " + phrase.ClipWords(sentence, stepsDoc), Role: RoleDoc})
	}
	a.line(line...)
	return target, text
}

func (a *answer) steps(s graph.SymbolID, lines []string, focus abridge.Focus) {
	target, signature := a.header(s, a.Graph.Doc(s))
	rows := a.bodyOf(s, lines).Steps(query.Actions(a.Graph, s), target.Line, signature, focus)
	if !focus.IsEmpty() {
		rows = focus.Narrow(rows)
		if len(rows) == 0 { // the words may be in what steps leave out
			rows = a.bodyOf(s, lines).Lines(focus, lines, target.Line)
		}
		if len(rows) == 0 {
			a.line(note("no line of the body holds a word of the focus"))
		}
	}
	constants := query.Constants(a.Graph, s)
	for _, row := range rows {
		for name, value := range constants {
			if text, found := abridge.WithValue(row.Text, name, value); found {
				row.Text = text
				delete(constants, name)
			}
		}
		if !a.codeRow(row.Line, strings.Repeat(" ", row.Depth)+phrase.Clip(row.Text, maxLineLength), *target) {
			a.noteMoreLines(target.File, row.Line, int(a.Graph.Decl(s).End))
			return
		}
	}
}

func (a *answer) focused(s graph.SymbolID, lines []string, focus abridge.Focus) {
	target, _ := a.header(s, "")
	rows := a.bodyOf(s, lines).Lines(focus, lines, target.Line)
	if len(rows) == 0 {
		a.line(note("no line of the body holds a word of the focus"))
	}
	for _, row := range rows {
		if !a.codeRow(row.Line, strings.Repeat(" ", row.Depth)+phrase.Clip(row.Text, maxLineLength), *target) {
			a.noteMoreLines(target.File, row.Line, int(a.Graph.Decl(s).End))
			return
		}
	}
}

// Lines shows the lines from and to of a file, but no more than most.
func (w *Writer) Lines(path string, lines []string, from, to, most int) Result {
	a := w.begin()
	a.meta.FileLines = len(lines)
	target := a.item(*fileItem(path, from))
	stop := a.numbered(lines, from, min(to, from+most-1), *target)
	extent := note(" lines %d-%d of %d", from, stop-1, len(lines))
	if len(lines) == 0 {
		extent = note(" is empty")
	}
	if w.before.group != path || stop == from { // a further range of one file is told by its numbers
		a.title(pathSpan(target), extent)
	}
	a.noteMoreLines(path, stop, to)
	return a.result()
}
