package csharp

import (
	"bytes"
	"slices"
	"strings"
)

// The grammar takes a directive only between whole statements or members, and real code has them anywhere. So they are
// blanked before parsing, which leaves the code of all branches. Where that would not parse, as with two headers for one
// body, only one branch stays: the one that a build would take if it defined every symbol.

// A branch is the code after an #if, #elif or #else.
type branch struct {
	condition   string
	start, end  int // bytes
	first, last int // tokens; last is not part of it
}

// withoutDirectives returns source without its directives and dropped branches, and the tokens that are left.
// With all unset, it keeps one branch at most. hasBranches says whether all has any effect.
func withoutDirectives(source []byte, all bool) (kept []byte, tokens []token, hasBranches bool) {
	tokens = tokenize(source)
	isDirective := func(t token) bool { return source[t.start] == '#' }
	if !slices.ContainsFunc(tokens, isDirective) {
		return source, tokens, false
	}
	kept = bytes.Clone(source)
	var open [][]branch
	for i, t := range tokens {
		if !isDirective(t) {
			continue
		}
		blank(kept[t.start:t.end])
		keyword, condition := splitDirective(string(source[t.start+1 : t.end]))
		if keyword == "if" {
			open, hasBranches = append(open, nil), true
		}
		if len(open) == 0 || !slices.Contains([]string{"if", "elif", "else", "endif"}, keyword) {
			continue
		}
		group := &open[len(open)-1]
		if n := len(*group); n > 0 {
			(*group)[n-1].end, (*group)[n-1].last = t.start, i
		}
		if keyword != "endif" {
			*group = append(*group, branch{condition: condition, start: t.end, first: i + 1})
			continue
		}
		if len(open) <= maxConditions {
			dropBranches(kept, tokens, *group, all)
		}
		open = open[:len(open)-1]
	}
	return kept, slices.DeleteFunc(tokens, func(t token) bool { return kept[t.start] == ' ' }), hasBranches
}

// maxConditions bounds how deep conditions lie in one another, and parentheses in a condition.
const maxConditions = 32

func splitDirective(line string) (keyword, condition string) {
	line, _, _ = strings.Cut(strings.TrimSpace(line), "//")
	end := 0
	for end < len(line) && isWordByte(line[end]) {
		end++
	}
	return line[:end], strings.TrimSpace(line[end:])
}

// blank keeps the lines of text and nothing else.
func blank(text []byte) {
	for i, c := range text {
		if c != '\n' {
			text[i] = ' '
		}
	}
}

// dropBranches blanks those of one #if that cannot stand side by side.
func dropBranches(source []byte, tokens []token, group []branch, all bool) {
	for _, b := range group {
		balanced, complete := shapeOf(source, tokens[b.first:b.last])
		all = all && balanced && (complete || len(group) == 1)
	}
	taken := slices.IndexFunc(group, func(b branch) bool { return b.condition == "" || holds(b.condition) })
	for i, b := range group {
		if i != taken && (!all || b.condition == "false") {
			blank(source[b.start:b.end])
		}
	}
}

// shapeOf reports whether the brackets of some code pair up, and whether it ends as a statement, a member or an
// element of a list does.
func shapeOf(source []byte, tokens []token) (balanced, complete bool) {
	depth, last := 0, byte(';')
	for _, t := range tokens {
		switch source[t.start] {
		case ' ':
			continue
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			depth--
		}
		if last = source[t.start]; depth < 0 {
			return false, false
		}
	}
	return depth == 0, strings.IndexByte(";}],", last) >= 0
}

// holds evaluates a condition with every symbol defined.
func holds(text string) bool {
	c := condition{rest: strings.Join(strings.Fields(text), "")}
	return c.either()
}

type condition struct {
	rest  string
	depth int
}

func (c *condition) take(operator string) (found bool) {
	c.rest, found = strings.CutPrefix(c.rest, operator)
	return found
}

func (c *condition) either() bool {
	value := c.both()
	for c.take("||") {
		value = c.both() || value
	}
	return value
}

func (c *condition) both() bool {
	value := c.operand()
	for {
		switch {
		case c.take("&&"):
			value = c.operand() && value
		case c.take("=="):
			value = c.operand() == value
		case c.take("!="):
			value = c.operand() != value
		default:
			return value
		}
	}
}

func (c *condition) operand() bool {
	c.depth++
	defer func() { c.depth-- }()
	switch {
	case c.depth > maxConditions:
		return true
	case c.take("!"):
		return !c.operand()
	case c.take("("):
		value := c.either()
		c.take(")")
		return value
	}
	symbol, rest := splitDirective(c.rest)
	c.rest = rest
	return symbol != "false"
}
