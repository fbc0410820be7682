package notebook

import (
	"slices"
	"strings"

	"skel/index/internal/lazy"
)

// IsPython reports whether the code cells are Python, as they are taken to be where the file does not say.
func (n Notebook) IsPython() bool {
	return n.Language == "" || strings.Contains(n.Language, "python")
}

// runsPython are the magics that take Python, as the rest of their line or as their cell.
var runsPython = []string{"time", "timeit", "capture", "prun", "debug", "memit", "python", "python3"}

var (
	// escape is a line for IPython: "%load_ext x", "!ls" or "files = !ls". Its groups are the assignment, the mark and the name.
	escape = lazy.Regexp(`^([\w\s,.]+=\s*)?(%+|!)(\w*)`)
	// options are those of a magic, as in "%timeit -n 10 -q f()".
	options = lazy.Regexp(`^(\s+-\w+(\s+\d+)?)*\s*`)
	help    = lazy.Regexp(`^(\?.*|[\w.*]+\?\??)\s*$`)
)

// Python returns the rows of a code cell as plain Python, with a statement that does nothing in place of each line
// for IPython or the shell. A cell that a magic hands to another program has none.
func (c Cell) Python() []Row {
	first := slices.IndexFunc(c.Rows, func(r Row) bool { return strings.TrimSpace(r.Text) != "" })
	if first < 0 {
		return nil
	}
	rows := slices.Clone(c.Rows[first:])
	margin, head := cutIndent(rows[0].Text)
	if strings.HasPrefix(head, "%%") && !slices.Contains(runsPython, escape().FindStringSubmatch(head)[3]) {
		return nil
	}
	var open nesting
	continuesEscape := false
	for i, row := range rows {
		text := strings.TrimPrefix(row.Text, margin)
		indent, code := cutIndent(text)
		isEscape := continuesEscape
		if continuesEscape {
			text = ""
		} else if statement, ok := inPlaceOf(code); ok && open.isClosed() {
			text, isEscape = indent+statement, true
		}
		continuesEscape = isEscape && strings.HasSuffix(code, `\`)
		open.read(text)
		rows[i].Text = text
	}
	return rows
}

func cutIndent(line string) (indent, code string) {
	code = strings.TrimLeft(line, " \t")
	return line[:len(line)-len(code)], code
}

// inPlaceOf returns the Python for a line that is IPython's own.
func inPlaceOf(code string) (statement string, isEscape bool) {
	if !strings.ContainsAny(code, "%!?") {
		return "", false
	}
	match := escape().FindStringSubmatch(code)
	if match == nil {
		return "pass", help().MatchString(code)
	}
	assignment, rest := match[1], code[len(match[0]):]
	rest = rest[len(options().FindString(rest)):]
	switch {
	case match[2] == "%" && slices.Contains(runsPython, match[3]) && rest != "" && !strings.HasSuffix(rest, `\`):
		return assignment + rest, true
	case assignment != "":
		return assignment + "...", true
	}
	return "pass", true
}

// A nesting is what earlier lines have left open, within which a "%" or "!" at the start of a line is Python's.
type nesting struct {
	brackets  int
	quote     string
	continued bool
}

func (n *nesting) isClosed() bool { return n.brackets <= 0 && n.quote == "" && !n.continued }

func (n *nesting) read(line string) {
	for i := 0; i < len(line); i++ {
		switch c := line[i]; {
		case c == '\\':
			i++
		case n.quote != "":
			if strings.HasPrefix(line[i:], n.quote) {
				i, n.quote = i+len(n.quote)-1, ""
			}
		case c == '#':
			line = line[:i]
		case c == '"' || c == '\'':
			n.quote = line[i : i+1]
			if triple := strings.Repeat(n.quote, 3); strings.HasPrefix(line[i:], triple) {
				i, n.quote = i+2, triple
			}
		case c == '(' || c == '[' || c == '{':
			n.brackets++
		case c == ')' || c == ']' || c == '}':
			n.brackets--
		}
	}
	n.continued = strings.HasSuffix(line, `\`)
	if len(n.quote) == 1 && !n.continued {
		n.quote = ""
	}
}
