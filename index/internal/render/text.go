package render

import (
	"bytes"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/phrase"
	"skel/index/internal/query"
	"skel/index/internal/search"
)

const matchLength = 130

// TextMatches is what a search for text found, and how to show it.
type TextMatches struct {
	Files   []query.FileCount
	Lines   func(graph.FileID) []search.LineMatch
	Context int  // lines on either side of a match
	ByFile  bool // only counts
	// FoldTests gives the matches in a test file one row.
	FoldTests bool
}

// Matches lists matching lines by file and enclosing declaration.
func (w *Writer) Matches(m TextMatches) Result { return w.matches(m, "").result() }

// MatchesAsRegex shows what a pattern finds as a regular expression, where it finds nothing as it stands.
// That saves a reader the second call. A program that asked for the literal still gets no items.
func (w *Writer) MatchesAsRegex(m TextMatches) Result {
	a := w.matches(m, "no literal match; with regex=true, ")
	a.items, a.total, a.meta.NextOffset = nil, 0, 0
	return a.result()
}

func (w *Writer) matches(m TextMatches, lead string) *answer {
	a, total, inTests := w.begin(), 0, 0
	for _, f := range m.Files {
		total += f.Lines
		if w.Graph.Tiers[f.File] == graph.Test {
			inTests += f.Lines
		}
	}
	m.FoldTests = m.FoldTests && inTests > fewInTests
	a.line(heading("%s%s in %s", lead, phrase.Count(total, "line"), phrase.Count(len(m.Files), "file")))
	if m.ByFile {
		a.fileCounts(m.Files)
	} else {
		a.matchingLines(m, total)
	}
	return a
}

func (a *answer) matchingLines(m TextMatches, total int) {
	files, page := m.Files, a.window(total, anyNumber)
	var rows *matchRows
	first, folded := 0, false // first is the number of the first match in files[0]
	a.page(page, func(i int) {
		for i >= first+files[0].Lines {
			first, files, rows = first+files[0].Lines, files[1:], nil
		}
		file := files[0].File
		if rows == nil {
			rows = &matchRows{answer: a, file: file, matches: m.Lines(file), context: m.Context}
		}
		switch n := i - first; {
		case n >= len(rows.matches): // the file has just changed
		case m.FoldTests && a.Graph.Tiers[file] == graph.Test:
			a.foldedRow(rows.itemOfMatch(rows.matches[n]), min(files[0].Lines-n, page.to-i), "line")
			folded = true
		default:
			rows.write(n)
		}
	})
	if folded {
		a.line(note("tests=only lists the lines in tests"))
	}
}

// matchRows writes the matches of one file.
type matchRows struct {
	*answer
	file    graph.FileID
	matches []search.LineMatch
	context int

	named   graph.SymbolID // the declaration that the rows before lie in
	written int            // the last line that has a row
}

func (r *matchRows) itemOfMatch(match search.LineMatch) Item {
	item := r.siteItem(r.Graph.Enclosing(r.file, uint32(match.Number)), match.Number)
	indent := len(match.Text) - len(bytes.TrimLeft(match.Text, " \t"))
	item.Kind, item.Excerpt = "line", excerpt(string(bytes.TrimSpace(match.Text)), match.Column-indent, matchLength)
	return item
}

func (r *matchRows) write(n int) {
	g, match := r.Graph, r.matches[n]
	s := g.Enclosing(r.file, uint32(match.Number))
	r.path(g.Files[r.file].Path)
	target := r.item(r.itemOfMatch(match))
	from := max(match.Number-r.context, r.written+1)
	// A row that declares something names it, and a field's own name says less than its row.
	d := g.Decl(s)
	isShown := from <= int(d.Line) && int(d.Line) <= match.Number || d.Kind == facts.KindField && d.Start == d.End
	if g.IsSymbol(s) && s != r.named && !isShown {
		name := r.nameSpan(s)
		name.Text = phrase.ClipWords(name.Text, titleLength)
		r.line(plain(" "), name)
	}
	indent := ""
	if g.IsSymbol(s) && (s == r.named || !isShown) && r.context == 0 {
		indent = " "
	}
	r.named = s
	r.around(indent, from, match.Number-1, *target)
	r.line(plain(indent), number(match.Number, target), Span{Text: target.Excerpt, Role: RoleCode, Target: target})
	r.written = match.Number + r.context
	if n+1 < len(r.matches) {
		r.written = min(r.written, r.matches[n+1].Number-1)
	}
	r.around(indent, match.Number+1, r.written, *target)
}

// around writes lines of context. A dash after the number tells them from matches, as in ripgrep.
func (r *matchRows) around(indent string, from, to int, within Item) {
	if from > to {
		return
	}
	lines, _ := r.Reads.Lines(&r.Graph.Files[r.file]) // a file that has just gone has no lines
	for at := max(from, 1); at <= min(to, len(lines)); at++ {
		target := within
		target.Line = at
		label := number(at, &target)
		label.Text = strings.TrimSuffix(label.Text, " ") + "- "
		if text := strings.TrimSpace(lines[at-1]); text != "" {
			r.line(plain(indent), label, Span{Text: excerpt(text, 0, matchLength), Role: RoleCode, Target: &target})
		}
	}
}
