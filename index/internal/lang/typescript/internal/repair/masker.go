package repair

import (
	"bytes"
	"slices"
)

// A masker reads the tokens of the original and writes over a copy. Tokens are named by index; one that is
// out of range is nothing, so a pattern needs no bounds checks.
type masker struct {
	source string
	tokens []token
	masked []byte // as long as source, with its line breaks in the same places
}

func newMasker(source []byte) *masker {
	text := string(source)
	return &masker{source: text, tokens: lex(text), masked: bytes.Clone(source)}
}

func (m *masker) token(i int) token {
	if i < 0 || i >= len(m.tokens) {
		return token{}
	}
	return m.tokens[i]
}

func (m *masker) kind(i int) tokenKind { return m.token(i).kind }

// text returns a word or punctuation, and "" for any other token.
func (m *masker) text(i int) string {
	if t := m.token(i); t.kind == word || t.kind == punctuation {
		return m.source[t.start:t.end]
	}
	return ""
}

func (m *masker) is(i int, texts ...string) bool { return slices.Contains(texts, m.text(i)) }

// partner returns the bracket that matches token i, or i itself.
func (m *masker) partner(i int) int {
	if partner := m.token(i).partner; partner != 0 {
		return int(partner)
	}
	return i
}

// after returns the token after i, or after the whole group that i opens.
func (m *masker) after(i int) int { return max(i, m.partner(i)) + 1 }

// maxAngled bounds the search for the other end of type arguments, which "a < b" does not have.
const maxAngled = 400

// closingAngle returns the ">" that matches the "<" at i, or 0.
func (m *masker) closingAngle(i int) int {
	for depth, steps := 0, 0; steps < maxAngled && m.kind(i) != nothing; i, steps = m.after(i), steps+1 {
		switch m.text(i) {
		case "<":
			depth++
		case ">":
			if depth--; depth == 0 {
				return i
			}
		case ";", ")", "]", "}", "&&", "==":
			return 0
		}
	}
	return 0
}

// blank hides the tokens from first to last.
func (m *masker) blank(first, last int) {
	for at := m.token(first).start; at < m.token(last).end; at++ {
		if c := m.masked[at]; c != '\n' && c != '\r' {
			m.masked[at] = ' '
		}
	}
}

// replace hides token i behind text, which is no longer than it.
func (m *masker) replace(i int, text string) {
	m.blank(i, i)
	t := m.token(i)
	copy(m.masked[t.start:t.end], text)
}

// asName turns the tokens from first to last into one identifier, as far as they stand on the first line.
func (m *masker) asName(first, last int) {
	m.blank(first, last)
	for at := m.token(first).start; at < m.token(last).end && m.masked[at] == ' '; at++ {
		m.masked[at] = '_'
	}
}

// separate writes a ";" over the space before token i, if there is one.
func (m *masker) separate(i int) {
	if at := m.token(i).start - 1; at >= 0 && (m.masked[at] == ' ' || m.masked[at] == '\t') {
		m.masked[at] = ';'
	}
}

// endsOperand reports whether an expression or a type can end with token i.
func (m *masker) endsOperand(i int) bool {
	switch m.kind(i) {
	case word:
		return !beforeOperand[m.text(i)] || m.is(i, "void") || m.is(i-1, ".")
	case punctuation:
		return m.is(i, ")", "]", "}", ">", "`")
	}
	return m.kind(i) != nothing
}
