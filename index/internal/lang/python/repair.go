package python

import (
	"bytes"
	"slices"

	"skel/index/internal/syntax"
)

// A repairer masks, with bytes of the same length, what the grammar cannot read: the defaults of type
// parameters, template strings, a list of exceptions without parentheses, a line within brackets that is
// indented less than its statement, and a statement with an unclosed bracket, which would take the rest of
// the file with it.
type repairer struct {
	text      []byte
	at        int
	depth     int
	statement int  // where the present one starts
	indent    int  // of the present statement
	inExcept  bool // between "except" and its colon
	comment   int  // where the present line's comment starts, or 0
	// typeParameters says that the outermost open bracket holds those, and inDefault that "=" has been met in it.
	typeParameters, inDefault bool
	brokenAt                  int // the first statement that was given up, or -1
}

// repair returns a masked copy of source, and the line of the first statement that it gave up, or 0.
func repair(source []byte) (masked []byte, brokenLine uint32) {
	r := repairer{text: slices.Clone(source), brokenAt: -1}
	for r.at < len(r.text) {
		r.step()
	}
	if r.depth > 0 {
		r.giveUp(len(r.text))
	}
	if r.brokenAt >= 0 {
		brokenLine = uint32(bytes.Count(source[:r.brokenAt], []byte("\n"))) + 1
	}
	return r.text, brokenLine
}

func (r *repairer) step() {
	start, c := r.at, r.text[r.at]
	r.at++
	switch c {
	case '#':
		r.comment = start
		for r.at < len(r.text) && r.text[r.at] != '\n' {
			r.at++
		}
	case '"', '\'':
		r.skipString(start)
	case '\\':
		r.at = min(r.at+1, len(r.text))
	case '(', '[', '{':
		if r.depth++; r.depth == 1 {
			r.typeParameters = c == '[' && opensTypeParameters(r.text[r.statement:start])
		}
	case ')', ']', '}':
		r.depth = max(0, r.depth-1)
		r.inDefault = r.inDefault && r.depth > 0
	case ':':
		r.inExcept = r.inExcept && r.depth > 0
	case ',', '=':
		if r.inExcept && r.depth == 0 && c == ',' {
			r.text[start] = '|'
		}
		if r.depth == 1 {
			r.inDefault = r.typeParameters && c == '='
		}
	case '\n':
		if r.depth > 0 && startsDefinition(r.text[r.at:]) {
			r.giveUp(start)
		}
		if r.depth == 0 {
			r.statement, r.indent = r.at, indentOf(r.text[r.at:])
			r.inExcept = startsWithAny(r.text[r.at:], "except ", "except*")
		} else if indentOf(r.text[r.at:]) < r.indent {
			r.joinLines(start)
		}
		r.comment = 0
	}
	if r.inDefault {
		r.blank(start, r.at)
	}
}

// joinLines removes a line's end, and the comment that would swallow the next line. See restoreLines.
func (r *repairer) joinLines(end int) {
	if r.comment > 0 {
		r.blank(r.comment, end)
	}
	r.text[end] = ' '
}

// indentOf measures as the grammar does, for which a tab is eight spaces.
func indentOf(line []byte) int {
	indent := line[:len(line)-len(bytes.TrimLeft(line, " \t"))]
	return len(indent) + 7*bytes.Count(indent, []byte("\t"))
}

// restoreLines numbers the nodes by the tree's source, since the mask may have fewer lines.
func restoreLines(tree *syntax.Tree) {
	var ends []uint32
	for i, c := range tree.Source {
		if c == '\n' {
			ends = append(ends, uint32(i))
		}
	}
	for i := range tree.Nodes {
		if n := &tree.Nodes[i]; n.Line > 0 {
			before, _ := slices.BinarySearch(ends, n.Start)
			n.Line = uint32(before) + 1
		}
	}
}

// skipString stops at the end of the line if a string of one line is not closed.
func (r *repairer) skipString(start int) {
	if start > 0 && r.text[start-1]|0x20 == 't' && (start == 1 || r.text[start-2]|0x20 < 'a' || r.text[start-2]|0x20 > 'z') {
		r.text[start-1] = 'f'
	}
	quote := r.text[start : start+1]
	if triple := bytes.Repeat(quote, 3); bytes.HasPrefix(r.text[start:], triple) {
		quote = triple
	}
	for r.at = start + len(quote); r.at < len(r.text) && (len(quote) > 1 || r.text[r.at] != '\n'); r.at++ {
		if bytes.HasPrefix(r.text[r.at:], quote) {
			r.at += len(quote)
			return
		}
		if r.text[r.at] == '\\' && r.at+1 < len(r.text) {
			r.at++
		}
	}
}

func (r *repairer) giveUp(end int) {
	if r.brokenAt < 0 {
		r.brokenAt = r.statement
	}
	r.blank(r.statement, end)
	r.depth, r.inDefault = 0, false
}

func (r *repairer) blank(from, to int) {
	for i := from; i < to; i++ {
		if r.text[i] != '\n' {
			r.text[i] = ' '
		}
	}
}

func startsWithAny(line []byte, keywords ...string) bool {
	line = bytes.TrimLeft(line, " \t")
	return slices.ContainsFunc(keywords, func(keyword string) bool { return bytes.HasPrefix(line, []byte(keyword)) })
}

func startsDefinition(line []byte) bool { return startsWithAny(line, "def ", "async def ", "class ") }

// opensTypeParameters reports whether a statement so far is a keyword and a name.
func opensTypeParameters(head []byte) bool {
	return (startsDefinition(head) || startsWithAny(head, "type ")) && !bytes.ContainsAny(head, "(:=[")
}

// keptComments is how many lines stay at each end of a long run of comments.
const keptComments = 50

// thinComments blanks the middle of each long run of comment lines. At every comment the grammar looks
// ahead to the next statement, so a run costs the square of its length. Source is copied only if it has one.
func thinComments(source []byte) []byte {
	thinned, isCopy := source, false
	var run [][2]int // the start and end of each comment
	endRun := func() {
		for i := keptComments; i < len(run)-keptComments; i++ {
			comment := source[run[i][0]:run[i][1]]
			if bytes.Contains(comment, []byte(`"""`)) || bytes.Contains(comment, []byte("'''")) {
				continue // the line may be in a string, and end it
			}
			if !isCopy {
				thinned, isCopy = slices.Clone(source), true
			}
			copy(thinned[run[i][0]:], bytes.Repeat([]byte(" "), len(comment)))
		}
		run = run[:0]
	}
	at := 0
	for line := range bytes.Lines(source) {
		text := bytes.TrimSpace(line)
		if len(text) > 0 && text[0] == '#' {
			start := at + bytes.IndexByte(line, '#')
			run = append(run, [2]int{start, start + len(text)})
		} else if len(text) > 0 {
			endRun()
		}
		at += len(line)
	}
	endRun()
	return thinned
}
