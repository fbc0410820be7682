package record

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/charmbracelet/x/ansi"
)

const (
	// liveLines is more than any terminal is high: the cursor cannot go back to a line before them.
	liveLines = 500
	// maxMove bounds a cursor movement, so that no output makes a line or a page huge.
	maxMove = 1000
	// maxLineRunes bounds the memory for output without line breaks; a longer line is written out in parts.
	maxLineRunes = 1 << 20
)

// A screen turns terminal output into the text that was left standing. Merely dropping the escape
// codes would keep every frame of a client that redraws its prompt ten times a second.
type screen struct {
	mu     sync.Mutex // guards all below: the output and the error stream write at once
	parser *ansi.Parser
	out    *bufio.Writer

	lines       [][]rune // never empty
	row, column int      // row is an index into lines
	cleared     bool     // lines[0] is the top of the terminal
}

func newScreen(out io.Writer) *screen {
	s := &screen{parser: ansi.NewParser(), out: bufio.NewWriter(out), lines: [][]rune{nil}}
	s.parser.SetHandler(ansi.Handler{Print: s.print, Execute: s.control, HandleCsi: s.command})
	return s
}

// Write never fails, so that the client's output goes on; Close tells.
func (s *screen) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, b := range p {
		s.parser.Advance(b)
	}
	return len(p), nil
}

func (s *screen) Close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.newPage()
	return s.out.Flush()
}

func (s *screen) print(r rune) {
	line := s.lines[s.row]
	if len(line) >= maxLineRunes {
		s.emit(s.row)
		fmt.Fprint(s.out, string(line))
		line, s.column = nil, 0
	}
	for len(line) <= s.column {
		line = append(line, ' ')
	}
	line[s.column] = r
	s.lines[s.row] = line
	s.column++
}

func (s *screen) control(b byte) {
	switch b {
	case '\n':
		s.moveTo(s.row+1, 0)
	case '\r':
		s.column = 0
	case '\b':
		s.moveTo(s.row, s.column-1)
	case '\t':
		s.print('\t')
	}
}

func (s *screen) command(cmd ansi.Cmd, params ansi.Params) {
	mode, _, _ := params.Param(0, 0)
	n := min(max(mode, 1), maxMove)
	if cmd.Prefix() != 0 || cmd.Intermediate() != 0 {
		if cmd.Prefix() == '?' && mode == 1049 { // to or from the alternate screen
			s.newPage()
		}
		return
	}
	switch cmd.Final() {
	case 'A':
		s.moveTo(s.row-n, s.column)
	case 'B':
		s.moveTo(s.row+n, s.column)
	case 'C':
		s.column += n
	case 'D':
		s.moveTo(s.row, s.column-n)
	case 'E':
		s.moveTo(s.row+n, 0)
	case 'F':
		s.moveTo(s.row-n, 0)
	case 'G':
		s.column = n - 1
	case 'H', 'f':
		// Where the terminal's top is in lines is known only after it has been cleared.
		if column, _, _ := params.Param(1, 1); s.cleared {
			s.moveTo(n-1, min(column, maxMove)-1)
		} else if len(s.lines[s.row]) > 0 {
			s.moveTo(len(s.lines), 0)
		}
	case 'K':
		s.eraseInLine(mode)
	case 'J':
		switch mode {
		case 0:
			s.eraseInLine(0)
			s.lines = s.lines[:s.row+1]
		case 2:
			s.newPage()
		}
	}
}

func (s *screen) eraseInLine(mode int) {
	line := s.lines[s.row]
	switch mode {
	case 0:
		line = line[:min(s.column, len(line))]
	case 1:
		copy(line, slices.Repeat([]rune{' '}, min(s.column+1, len(line))))
	default:
		line = nil
	}
	s.lines[s.row] = line
}

func (s *screen) moveTo(row, column int) {
	s.row, s.column = max(row, 0), max(column, 0)
	for len(s.lines) <= s.row {
		s.lines = append(s.lines, nil)
	}
	if s.row > liveLines {
		s.emit(s.row - liveLines)
	}
}

// emit writes out the first n lines, which the cursor is not on.
func (s *screen) emit(n int) {
	for _, line := range s.lines[:n] {
		fmt.Fprintln(s.out, strings.TrimRight(string(line), " "))
	}
	s.lines, s.row, s.cleared = s.lines[n:], s.row-n, s.cleared && n == 0
}

// newPage keeps what a cleared screen showed.
func (s *screen) newPage() {
	used := len(s.lines)
	for used > 0 && strings.TrimSpace(string(s.lines[used-1])) == "" {
		used--
	}
	s.emit(used)
	s.lines, s.row, s.column, s.cleared = [][]rune{nil}, 0, 0, true
}
