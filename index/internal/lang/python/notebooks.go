package python

import (
	"bytes"
	"slices"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/lang"
	"skel/index/internal/lang/internal/extract"
	"skel/index/internal/lang/python/internal/notebook"
)

const notebookExtension = ".ipynb"

var notebookFormat = &lang.Wrapper{Extension: notebookExtension, Unwrap: unwrapNotebook, Narrow: narrowRows}

// extractNotebook reads the code cells as one module, and then moves all facts to the lines of the file.
func (x *extractor) extractNotebook(file string, text []byte) *facts.File {
	n := notebook.Read(text)
	var source []byte
	lines := []uint32{1} // of the file, by line of source
	var notes []facts.Decl
	for _, cell := range n.Cells {
		for _, heading := range headingsOf(cell) {
			at := uint32(len(lines))
			source, lines = append(source, '\n'), append(lines, heading.Line)
			notes = append(notes, facts.Decl{Kind: facts.KindNote, Signature: x.b.Store(extract.Clip(heading.Text, extract.MaxLine)), Line: at, Start: at, End: at})
		}
		if !cell.IsCode || !n.IsPython() {
			continue
		}
		for _, row := range cell.Python() {
			source, lines = append(append(source, row.Text...), '\n'), append(lines, row.Line)
		}
		source, lines = append(source, '\n'), append(lines, lines[len(lines)-1]) // so that no comment documents the next cell
	}
	if n.Problem != "" {
		x.b.Problem(0, n.Problem)
	}
	x.read(file, source)
	for _, note := range notes {
		x.b.Declare(note)
	}
	f := x.b.Finish()
	moveLines(f, lines)
	if n.Problem != "" {
		f.Info.ProblemLine = n.ProblemLine
	}
	return f
}

// headingsOf returns those of a Markdown cell, which give a notebook's skeleton its sections.
func headingsOf(cell notebook.Cell) (headings []notebook.Row) {
	inFence := false
	for _, row := range cell.Rows {
		if strings.HasPrefix(row.Text, "```") {
			inFence = !inFence
		}
		if !cell.IsCode && !inFence && strings.HasPrefix(row.Text, "#") && strings.HasPrefix(strings.TrimLeft(row.Text, "#"), " ") {
			headings = append(headings, row)
		}
	}
	return headings
}

func moveLines(f *facts.File, lines []uint32) {
	move := func(places ...*uint32) {
		for _, line := range places {
			if *line > 0 {
				*line = lines[min(int(*line), len(lines)-1)]
			}
		}
	}
	for i := 1; i < len(f.Decls); i++ {
		move(&f.Decls[i].Line, &f.Decls[i].Start, &f.Decls[i].End)
	}
	for i := range f.Imports {
		move(&f.Imports[i].Line)
	}
	for i := range f.Exports {
		move(&f.Exports[i].Line)
	}
	for i := range f.Uses {
		move(&f.Uses[i].Line)
	}
	for i := range f.Keys {
		move(&f.Keys[i].Line)
	}
	move(&f.Info.ProblemLine)
}

// unwrapNotebook leaves the cells' code, and their prose as comments.
func unwrapNotebook(text []byte) []byte {
	var plain []byte
	line, isStarted := uint32(1), false
	for _, cell := range notebook.Read(text).Cells {
		for _, row := range cell.Rows {
			for ; line < row.Line; line++ {
				plain, isStarted = append(plain, '\n'), false
			}
			if isStarted {
				plain = append(plain, lang.RowBreak...)
			}
			if !cell.IsCode && row.Text != "" && row.Text[0] != '#' {
				plain = append(plain, "# "...)
			}
			plain, isStarted = append(plain, row.Text...), true
		}
	}
	lines := bytes.Count(bytes.TrimSuffix(text, []byte("\n")), []byte("\n")) + 1
	return append(plain, bytes.Repeat([]byte("\n"), max(0, lines-int(line))+1)...)
}

// narrowRows finds a declaration by its indentation.
func narrowRows(rows, names []string) []string {
	for _, name := range names {
		start := slices.IndexFunc(rows, func(row string) bool { return declaresName(row, name) })
		if start < 0 {
			break
		}
		end := start + 1
		for i := end; i < len(rows) && continuesBlock(rows[i], marginOf(rows[start])); i++ {
			if strings.TrimSpace(rows[i]) != "" {
				end = i + 1
			}
		}
		for start > 0 && strings.HasPrefix(strings.TrimSpace(rows[start-1]), "@") {
			start--
		}
		rows = rows[start:end]
	}
	return rows
}

func marginOf(row string) int { return len(row) - len(strings.TrimLeft(row, " \t")) }

func continuesBlock(row string, indent int) bool {
	code := strings.TrimSpace(row)
	return code == "" || marginOf(row) > indent || strings.ContainsAny(code[:1], ")]}")
}

func declaresName(row, name string) bool {
	code := strings.TrimPrefix(strings.TrimSpace(row), "async ")
	for prefix, followers := range map[string]string{"def ": "([", "class ": "([:", "": "=:,", "self.": "=:,"} {
		rest, ok := strings.CutPrefix(code, prefix+name)
		if rest = strings.TrimSpace(rest); ok && rest != "" && strings.ContainsAny(rest[:1], followers) {
			return true
		}
	}
	return false
}
