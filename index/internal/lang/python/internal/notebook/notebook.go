// Package notebook finds the cells of a Jupyter notebook, and the line of the file that each of their lines is on.
// It never decodes an output, and a file that is not valid JSON gives the cells that can still be told apart.
package notebook

import (
	"bytes"
	"cmp"
	"encoding/json"
	"strings"
)

// A Notebook is what an .ipynb file holds, without its outputs.
type Notebook struct {
	Cells    []Cell
	Language string // the kernel's, in lower case; empty if the file does not say
	// Problem says why the file is no valid notebook, if it is not.
	Problem     string
	ProblemLine uint32
}

// A Cell is code, or else prose.
type Cell struct {
	IsCode bool
	Rows   []Row
}

// A Row is one line of a cell, without its end. Several may be on one Line of the file.
type Row struct {
	Text string
	Line uint32
}

// Read never fails; see Notebook.Problem.
func Read(text []byte) Notebook {
	s := scanner{text: text, line: 1}
	for s.at < len(text) {
		s.step()
	}
	if len(s.open) > 0 {
		s.fault("the JSON ends early")
	}
	if !s.hasCells && len(bytes.TrimSpace(text)) > 0 {
		s.fault("not a notebook: it has no list of cells")
	}
	s.Language = strings.ToLower(cmp.Or(s.kernelLanguage, s.Language))
	return s.Notebook
}

// A scanner passes over JSON without building it. Unlike the standard decoder it goes on after a fault, such as the
// markers of a merge conflict, and passes over an embedded image at the speed of a search for one byte.
type scanner struct {
	Notebook
	text           []byte
	at             int
	line           uint32
	open           []container
	kernelLanguage string
	hasCells       bool
	rowIsOpen      bool // the last string of the cell's source did not end its line
}

// A container is an object or a list that has begun.
type container struct {
	part     part
	isObject bool
	wantsKey bool
	key      []byte
}

// A part is what a container is to a notebook.
type part uint8

const (
	other part = iota
	root       // also a worksheet of the format's version 3
	worksheets
	cells
	cell
	source
	metadata
	kernelspec
	languageInfo
)

type path struct {
	parent part
	key    string // empty in a list
}

var parts = map[path]part{
	{root, "cells"}: cells, {root, "worksheets"}: worksheets, {worksheets, ""}: root, {cells, ""}: cell,
	{cell, "source"}: source, {cell, "input"}: source, {source, ""}: source,
	{root, "metadata"}: metadata, {metadata, "kernelspec"}: kernelspec, {metadata, "language_info"}: languageInfo,
}

func (s *scanner) fault(cause string) {
	if s.Problem == "" {
		s.Problem, s.ProblemLine = cause, s.line
	}
}

func (s *scanner) step() {
	c := s.text[s.at]
	s.at++
	switch c {
	case '\n':
		s.line++
	case ' ', '\t', '\r', ':':
	case '"':
		s.string()
	case '{', '[':
		s.begin(c == '{')
	case '}', ']':
		if len(s.open) == 0 || s.innermost().isObject != (c == '}') {
			s.fault("invalid JSON: a bracket closes nothing")
			return
		}
		s.open = s.open[:len(s.open)-1]
	case ',':
		if len(s.open) > 0 {
			s.innermost().wantsKey = s.innermost().isObject
		}
	default:
		if !strings.ContainsRune("0123456789+-.EtruefalsnNIiy", rune(c)) { // Python also writes NaN and Infinity
			s.fault("invalid JSON")
			s.skipLine()
		}
	}
}

func (s *scanner) skipLine() {
	for s.at < len(s.text) && s.text[s.at] != '\n' {
		s.at++
	}
}

func (s *scanner) innermost() *container { return &s.open[len(s.open)-1] }

// nextPart returns what the value that comes next is.
func (s *scanner) nextPart() part {
	switch {
	case len(s.open) == 0:
		return root
	case s.innermost().part == other:
		return other
	}
	return parts[path{s.innermost().part, string(s.innermost().key)}]
}

func (s *scanner) begin(isObject bool) {
	p := s.nextPart()
	s.open = append(s.open, container{part: p, isObject: isObject, wantsKey: isObject})
	s.hasCells = s.hasCells || p == cells
	if p == cell {
		s.Cells, s.rowIsOpen = append(s.Cells, Cell{}), false
	}
}

// string reads a key or a value whose opening quote has been passed.
func (s *scanner) string() {
	quoted := s.quoted()
	if quoted == nil || len(s.open) == 0 {
		return
	}
	switch in := s.innermost(); {
	case in.wantsKey:
		in.key, in.wantsKey = quoted[1:len(quoted)-1], false
	case s.nextPart() == source:
		s.addSource(s.decode(quoted))
	case in.part == cell && string(in.key) == "cell_type":
		s.Cells[len(s.Cells)-1].IsCode = s.decode(quoted) == "code"
	case in.part == kernelspec && string(in.key) == "language":
		s.kernelLanguage = s.decode(quoted)
	case in.part == languageInfo && string(in.key) == "name":
		s.Language = s.decode(quoted)
	}
}

// quoted returns a string with its quotes, or nil if its line ends before it does.
func (s *scanner) quoted() []byte {
	start := s.at - 1
	for {
		rest := s.text[s.at:]
		end := bytes.IndexByte(rest, '"')
		if end < 0 || bytes.IndexByte(rest[:end], '\n') >= 0 {
			s.fault("invalid JSON: a string does not end")
			s.skipLine()
			return nil
		}
		s.at += end + 1
		if backslashes := end - len(bytes.TrimRight(rest[:end], `\`)); backslashes%2 == 0 {
			return s.text[start:s.at]
		}
	}
}

func (s *scanner) decode(quoted []byte) (text string) {
	if err := json.Unmarshal(quoted, &text); err != nil {
		s.fault("invalid JSON: " + err.Error())
		return "\n"
	}
	return text
}

func (s *scanner) addSource(text string) {
	c := &s.Cells[len(s.Cells)-1]
	for line := range strings.Lines(text) {
		code := strings.TrimRight(line, "\r\n")
		if s.rowIsOpen && code == "" {
			s.rowIsOpen = false
			continue
		}
		// Jupyter joins the strings as they are, but whoever writes a list by hand means each as a line.
		c.Rows, s.rowIsOpen = append(c.Rows, Row{code, s.line}), !strings.HasSuffix(line, "\n")
	}
}
