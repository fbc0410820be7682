package component

import (
	"slices"
	"strings"
)

// A tag is the start of an element.
type tag struct {
	name        span
	attributes  []attribute
	selfClosing bool
}

// An attribute of Svelte's that is only braces, like {...rest}, has no name.
type attribute struct {
	name, value span
	expressions []span // in Svelte, what stands in braces
}

func (t tag) find(names ...string) (attribute, bool) {
	i := slices.IndexFunc(t.attributes, func(a attribute) bool { return slices.Contains(names, a.name.text) })
	if i < 0 {
		return attribute{}, false
	}
	return t.attributes[i], true
}

func (t tag) has(name string) bool {
	_, found := t.find(name)
	return found
}

func (t tag) value(name string) string {
	a, _ := t.find(name)
	return a.value.text
}

// readTag reads from "<" to ">".
func (r *reader) readTag() tag {
	r.at++
	t := tag{name: r.word()}
	hasBraces := r.svelte && t.name.text != "script"
	for r.problems <= maxProblems || t.name.text == "script" {
		r.skipSpace()
		switch rest := r.rest().text; {
		case rest == "" || rest[0] == '<':
			r.problem(t.name.at, "a tag is not closed")
			return t
		case rest[0] == '>':
			t.selfClosing = r.text[r.at-1] == '/'
			r.at++
			return t
		case hasBraces && rest[0] == '{':
			t.attributes = append(t.attributes, attribute{expressions: []span{r.braces()}})
		case hasBraces && (strings.HasPrefix(rest, "//") || strings.HasPrefix(rest, "/*")):
			r.at += max(1, literalLength(rest, 0))
		case rest[0] == '/' || rest[0] == '=':
			r.at++
		default:
			t.attributes = append(t.attributes, r.readAttribute(hasBraces))
		}
	}
	return t
}

func (r *reader) skipSpace() {
	for r.at < r.end && isSpace(r.text[r.at]) {
		r.at++
	}
}

// word reads the name of a tag or of an attribute.
func (r *reader) word() span {
	start := r.at
	for r.at < r.end && !isSpace(r.text[r.at]) && strings.IndexByte("<>/=", r.text[r.at]) < 0 {
		r.at++
	}
	return span{r.text[start:r.at], start}
}

func (r *reader) readAttribute(hasBraces bool) attribute {
	a := attribute{name: r.word()}
	r.skipSpace()
	if !strings.HasPrefix(r.rest().text, "=") {
		return a
	}
	r.at++
	r.skipSpace()
	isEnd := func(rest string) bool { return isSpace(rest[0]) || rest[0] == '>' || strings.HasPrefix(rest, "/>") }
	isQuoted := r.at < r.end && (r.text[r.at] == '"' || r.text[r.at] == '\'')
	if isQuoted {
		quote := r.text[r.at]
		isEnd = func(rest string) bool { return rest[0] == quote }
		r.at++
	}
	start := r.at
	for r.at < r.end && !isEnd(r.rest().text) {
		if hasBraces && r.text[r.at] == '{' && r.problems <= maxProblems {
			a.expressions = append(a.expressions, r.braces())
		} else {
			r.at++
		}
	}
	if r.at == r.end {
		r.problem(a.name.at, "an attribute is not closed")
		r.at = start
		return attribute{name: a.name}
	}
	a.value = span{r.text[start:r.at], start}
	if isQuoted {
		r.at++
	}
	return a
}

// braces reads from "{" to its "}", and returns what is between them.
func (r *reader) braces() span {
	r.at++
	inner := span{r.text[r.at:], r.at}
	length := findOutermost(inner.text, func(i int) bool { return inner.text[i] == '}' })
	if length < 0 || length == len(inner.text) {
		r.problem(r.at-1, "an expression is not closed")
		return inner.to(0)
	}
	r.at += length + 1
	r.end = max(r.end, r.at) // a "<script" in a string is no fence
	return inner.to(length).trimmed()
}
