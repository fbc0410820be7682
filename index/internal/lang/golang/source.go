package golang

import (
	"bytes"
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"slices"

	"skel/index/internal/facts"
)

// A source is a parsed file. A position is an offset in text, plus one.
type source struct {
	text       []byte
	file       *ast.File
	lineStarts []int
}

const (
	parseMode = parser.ParseComments | parser.SkipObjectResolution | parser.AllErrors
	// clause makes a file of a piece of one.
	clause = "package p;"
)

// parse returns what can be read of text, and tells b if that is not all.
func parse(text []byte, b *facts.Builder) source {
	s := source{text: text, lineStarts: []int{0}}
	for i, c := range text {
		if c == '\n' {
			s.lineStarts = append(s.lineStarts, i+1)
		}
	}
	var err error
	if s.file, err = parser.ParseFile(token.NewFileSet(), "", text, parseMode); err == nil {
		return s
	}
	first, ok := s.parseInPieces()
	if !ok {
		first = firstError(err)
	}
	b.Problem(s.lineOf(token.Pos(first+1)), "syntax error")
	return s
}

func firstError(err error) (offset int) {
	var problems scanner.ErrorList
	if errors.As(err, &problems) && len(problems) > 0 {
		return slices.MinFunc(problems, func(a, b *scanner.Error) int { return a.Pos.Offset - b.Pos.Offset }).Pos.Offset
	}
	return 0
}

// parseInPieces reads each top-level declaration apart, so that an unclosed brace costs only one of them.
// It returns the offset of the first error that it meets, if it meets one.
func (s *source) parseInPieces() (first int, met bool) {
	starts := append(declarationStarts(s.text), len(s.text))
	var err error
	if s.file, err = parser.ParseFile(token.NewFileSet(), "", s.text[:starts[0]], parseMode); err != nil {
		first, met = firstError(err), true
	}
	for i, start := range starts[:len(starts)-1] {
		files := token.NewFileSet()
		files.AddFile("", -1, start-len(clause)-1) // padding that gives the piece its positions in the whole
		text := bytes.TrimSpace(s.text[start:starts[i+1]])
		piece, err := parser.ParseFile(files, "", append([]byte(clause), text...), parseMode)
		if err != nil && !met {
			first, met = start-len(clause)+firstError(err), true
		}
		s.file.Decls, s.file.Comments = append(s.file.Decls, piece.Decls...), append(s.file.Comments, piece.Comments...)
	}
	return first, met
}

// declarationStarts returns the offsets of the declarations whose keyword starts a line, with their comments.
func declarationStarts(text []byte) []int {
	var starts []int
	var tokens scanner.Scanner
	tokens.Init(token.NewFileSet().AddFile("", -1, len(text)), text, nil, scanner.ScanComments)
	for start := -1; ; {
		at, kind, _ := tokens.Scan()
		offset := int(at) - 1
		if kind == token.EOF {
			return starts
		}
		startsLine := offset > len(clause) && text[offset-1] == '\n'
		if startsLine && start < 0 {
			start = offset
		}
		if startsLine && (kind == token.FUNC || kind == token.TYPE || kind == token.VAR || kind == token.CONST) {
			starts = append(starts, start)
		}
		if kind != token.COMMENT {
			start = -1
		}
	}
}

// lineOf ignores //line directives: answers point into the file as it is.
func (s *source) lineOf(at token.Pos) uint32 {
	line, _ := slices.BinarySearch(s.lineStarts, min(int(at), len(s.text)))
	return uint32(max(line, 1))
}

// slice tolerates the positions that the parser makes up in broken code.
func (s *source) slice(from, to token.Pos) []byte {
	if to = min(to, token.Pos(len(s.text)+1)); from < 1 || from >= to {
		return nil
	}
	return s.text[from-1 : to-1]
}
