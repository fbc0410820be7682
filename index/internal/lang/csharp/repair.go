package csharp

import (
	"bytes"
	"slices"

	"skel/index/internal/syntax"
)

// parse reads all branches of the file's conditions, or one of each if the code only parses so.
func parse(p *syntax.Parser, source []byte) (syntax.Tree, error) {
	kept, tokens, hasBranches := withoutDirectives(source, true)
	tree, err := parseMasked(p, kept, tokens)
	if err != nil || !tree.HasError || !hasBranches {
		return tree, err
	}
	fewer, fewerTokens, _ := withoutDirectives(source, false)
	if bytes.Equal(fewer, kept) {
		return tree, nil
	}
	if tree, err = parseMasked(p, fewer, fewerTokens); err != nil || !tree.HasError {
		return tree, err
	}
	return parseMasked(p, kept, tokens) // the fault lies elsewhere
}

func parseMasked(p *syntax.Parser, source []byte, tokens []token) (syntax.Tree, error) {
	shown, parsed := mask(source, tokens)
	tree, err := p.Parse(grammar(), parsed)
	tree.Source = shown
	return tree, err
}

// A masker hides valid C# that the grammar rejects behind bytes that it accepts.
type masker struct {
	source, masked []byte
	tokens         []token
	emptyBodies    []int // where a type's ";" stands for "{}"
}

// mask returns the text that nodes are read from, and one of the same length to parse. A reader of the tree must know that:
//   - "a?.b" and "a?[i]" are plain accesses, since the grammar would take all of "x ?? a" for their receiver;
//   - "params" is a modifier like any other;
//   - an empty collection, "[]", is an identifier, and one after the "?" of a condition is an initializer;
//   - "extension(T receiver) { … }" is a class with a primary constructor.
func mask(source []byte, tokens []token) (shown, parsed []byte) {
	m := masker{source: source, masked: bytes.Clone(source), tokens: tokens}
	for i := range tokens {
		switch m.text(i) {
		case "params":
			m.write(i, "scoped")
		case "[":
			m.collection(i)
		case "class", "struct", "interface":
			m.emptyBody(i)
		case "extension":
			if m.isAny(i-1, "{", "}", ";") && m.isAny(i+1, "(", "<") && m.isAny(m.afterBrackets(m.afterBrackets(i+1, "<", ">"), "(", ")"), "{", "where") {
				m.write(i, "class _  ")
			}
		case "?":
			if m.isConditionalAccess(i) {
				m.write(i, " ")
			}
		case "type", "field", "method", "param", "property":
			if m.text(i-1) == "[" && m.text(i+1) != ":" { // a variable in a collection, and no attribute's target
				m.write(i, "_")
			}
		case "*":
			if m.isProduct(i) {
				m.write(i, "/")
			}
		case "var":
			if m.text(i-1) == "." && m.text(i-2) == "." { // the rest of a list pattern
				m.write(i-2, " ")
				m.write(i-1, " ")
			}
		case "allows":
			if m.text(i+1) == "ref" && m.text(i+2) == "struct" {
				m.write(i, "      ")
				m.write(i+1, "   ")
			}
		}
	}
	return m.withBodies(source), m.withBodies(m.masked)
}

func (m *masker) text(i int) string {
	if i < 0 || i >= len(m.tokens) {
		return ""
	}
	t := syntax.Tree{Source: m.source}
	return t.Slice(uint32(m.tokens[i].start), uint32(m.tokens[i].end))
}

func (m *masker) isAny(i int, texts ...string) bool { return slices.Contains(texts, m.text(i)) }

func (m *masker) isWord(i int) bool { return m.text(i) != "" && isWordByte(m.text(i)[0]) }

func (m *masker) write(i int, text string) { copy(m.masked[m.tokens[i].start:], text) }

// maxLookahead bounds the tokens that are searched for the end of a construct.
const maxLookahead = 1000

// afterBrackets returns the token after the brackets that open at i, or i if none do.
func (m *masker) afterBrackets(i int, opening, closing string) int {
	depth := 0
	for end := i; end < min(len(m.tokens), i+maxLookahead); end++ {
		switch m.text(end) {
		case opening:
			depth++
		case closing:
			depth--
		}
		if depth <= 0 && end == i {
			return i
		}
		if depth == 0 {
			return end + 1
		}
	}
	return i
}

// collection masks a collection expression that is empty, or that a "?" stands before: the grammar takes the
// others for an indexer's brackets, which serves.
func (m *masker) collection(i int) {
	isEmpty := m.text(i+1) == "]" && m.tokens[i+1].start == m.tokens[i].end
	isArrow := m.text(i-1) == ">" && m.text(i-2) == "="
	isSpaced := i > 0 && m.tokens[i-1].end < m.tokens[i].start
	isBranch := m.text(i-1) == "?" && isSpaced
	switch {
	case isEmpty && (isArrow || isBranch || m.isAny(i-1, "=", "(", ",", ":", "[", "{", "return", "in")):
		m.write(i, "__")
	case isEmpty && m.text(i-1) == ")" && m.isAny(i+2, ";", ",", ")"):
		m.write(i, "__")
	case isBranch:
		if end := m.afterBrackets(i, "[", "]"); end > i {
			m.write(i, "{")
			m.write(end-1, "}")
		}
	}
}

// emptyBody notes a type that ends in ";", which the grammar allows only a record.
func (m *masker) emptyBody(i int) {
	if !m.isWord(i+1) || m.isAny(i-1, "record", ":", ",") || m.text(i+1) == "where" {
		return
	}
	for end := i + 2; end < min(len(m.tokens), i+maxLookahead); end = max(end+1, m.afterBrackets(end, "(", ")")) {
		if m.text(end) == ";" {
			m.emptyBodies = append(m.emptyBodies, m.tokens[end].start)
		}
		if m.isAny(end, ";", "{", "}", "class", "struct", "interface") && !m.isAny(end-1, ":", ",", "ref") {
			return
		}
	}
}

// isProduct reports whether the "*" of "f(a * b)" leans to neither side. The grammar would declare a pointer b.
func (m *masker) isProduct(i int) bool {
	if !m.isWord(i-1) || !m.isWord(i+1) || !m.isAny(i+2, ",", ")", "]") || scalars[m.text(i-1)] != "" {
		return false
	}
	return m.tokens[i-1].end < m.tokens[i].start == (m.tokens[i].end < m.tokens[i+1].start)
}

// isConditionalAccess tells the "?" of "a?.b" and "a?[i]" from those of "c ? .5 : 1", "c ? [i] : []" and "int?[]".
func (m *masker) isConditionalAccess(i int) bool {
	if m.text(i+1) == "." {
		return m.text(i+2) != "" && (m.text(i + 2)[0] < '0' || m.text(i + 2)[0] > '9')
	}
	return m.text(i+1) == "[" && m.tokens[i].end == m.tokens[i+1].start && !m.isAny(i+2, "]", ",") && !m.isAny(i-2, "new", "stackalloc")
}

// withBodies writes the empty bodies out. That moves bytes, but no lines.
func (m *masker) withBodies(text []byte) []byte {
	if len(m.emptyBodies) == 0 {
		return text
	}
	slices.Sort(m.emptyBodies)
	longer, from := make([]byte, 0, len(text)+len(m.emptyBodies)), 0
	for _, at := range slices.Compact(slices.Clone(m.emptyBodies)) {
		longer, from = append(append(longer, text[from:at]...), "{}"...), at+1
	}
	return append(longer, text[from:]...)
}
