package java

import (
	"bytes"
	"regexp"
	"slices"

	"skel/index/internal/syntax"
)

// parse hides valid Java that the grammar rejects behind bytes of the same length that it accepts.
// Node text comes from the original, so a reader of the tree must know that:
//   - the qualified name of a record pattern is one identifier;
//   - a label with several patterns is a list of the types that they name;
//   - this(…) or super(…) after other statements is a call of a method of that name.
func parse(p *syntax.Parser, source []byte) (syntax.Tree, error) {
	tree, err := p.Parse(grammar(), source)
	if err != nil || !tree.HasError {
		return tree, err
	}
	if masked := mask(source); !bytes.Equal(masked, source) {
		tree, err = p.Parse(grammar(), masked)
		tree.Source = source
	}
	return tree, err
}

var (
	tokenPattern = regexp.MustCompile(`(?s)//[^\n]*|/\*.*?\*/|"""(?:\\.|[^\\])*?"""|"(?:\\.|[^\\"\n])*"|'(?:\\.|[^\\'\n])*'|` +
		`[\pL\pN_$]+(?:\.[\pL_$][\pL\pN_$]*)*|\.\.\.|->|\S`)
	namePattern = regexp.MustCompile(`^[\pL_$]`)
)

// A masker sees the source as tokens, of which a dotted name is one.
type masker struct {
	source, masked []byte
	tokens         [][]int
}

func mask(source []byte) []byte {
	m := masker{source: source, masked: bytes.Clone(source)}
	m.tokens = slices.DeleteFunc(tokenPattern.FindAllIndex(source, -1), func(t []int) bool {
		return source[t[0]] == '/' && t[1]-t[0] > 1
	})
	for i := range m.tokens {
		switch m.text(i) {
		case "import":
			if m.text(i+1) == "module" && m.text(i+3) == ";" {
				m.blank(i, i+4)
			}
		case "@":
			if end := m.afterAnnotations(i); m.text(end) == "..." {
				m.blank(i, end)
			}
		case "this", "super":
			if m.text(i+1) == "(" && (m.text(i-1) == ";" || m.text(i-1) == "}") {
				m.masked[m.tokens[i][0]] = '$'
			}
		case "case":
			m.label(i + 1)
		case "instanceof":
			m.pattern(i+1, 0)
		}
	}
	return m.masked
}

func (m *masker) text(i int) string {
	if i < 0 || i >= len(m.tokens) {
		return ""
	}
	return string(m.source[m.tokens[i][0]:m.tokens[i][1]])
}

func (m *masker) isName(i int) bool { return namePattern.MatchString(m.text(i)) }

func (m *masker) blank(from, to int) {
	for _, t := range m.tokens[from:min(to, len(m.tokens))] {
		for at := t[0]; at < t[1]; at++ {
			if m.masked[at] != '\n' {
				m.masked[at] = ' '
			}
		}
	}
}

// afterGroup passes over the brackets that open at i, if any do. It gives up where a statement ends.
func (m *masker) afterGroup(i int, opening, closing string) int {
	for depth := 0; depth > 0 || m.text(i) == opening; i++ {
		switch m.text(i) {
		case opening:
			depth++
		case closing:
			depth--
		case ";", "":
			return i
		}
	}
	return i
}

func (m *masker) afterAnnotations(i int) int {
	for m.text(i) == "@" && m.isName(i+1) {
		i = m.afterGroup(i+2, "(", ")")
	}
	return i
}

const maxPatternDepth = 32

// pattern masks the modifiers and qualified records of the pattern at i, and returns what follows it.
func (m *masker) pattern(i, depth int) int {
	name := m.afterAnnotations(i)
	if m.text(name) == "final" {
		name = m.afterAnnotations(name + 1)
	}
	if !m.isName(name) || depth > maxPatternDepth {
		return i
	}
	m.blank(i, name)
	i = m.afterGroup(m.afterGroup(name+1, "<", ">"), "[", "]")
	if m.text(i) != "(" {
		if m.isName(i) && m.text(i) != "when" {
			i++
		}
		return i
	}
	copy(m.masked[m.tokens[name][0]:], bytes.ReplaceAll([]byte(m.text(name)), []byte("."), []byte("_")))
	for i = m.pattern(i+1, depth+1); m.text(i) == ","; {
		i = m.pattern(i+1, depth+1)
	}
	if m.text(i) == ")" {
		i++
	}
	return i
}

// label masks what follows "case". Several patterns bind no names, so their types are all that matters.
func (m *masker) label(from int) {
	end := m.pattern(from, 0)
	if m.text(end) != "," || m.text(end-1) != "_" && m.text(end-1) != ")" {
		return
	}
	for m.text(end) == "," {
		end = m.pattern(end+1, 0)
	}
	previous := -1
	for i := from; i < end; i++ {
		start := m.tokens[i][0]
		if !m.isName(i) || m.masked[start] == ' ' || slices.Contains([]string{"_", "var", "extends", "super"}, m.text(i)) {
			m.blank(i, i+1)
			continue
		}
		m.masked[start] = '$' // so that a primitive type is a name too
		if previous >= 0 {
			if gap := bytes.IndexByte(m.masked[previous:start], ' '); gap >= 0 {
				m.masked[previous+gap] = ','
			}
		}
		previous = m.tokens[i][1]
	}
}
