package component

import (
	"strconv"
	"strings"
)

// write adds code that has no place of its own in the file.
func (r *reader) write(text string) {
	if text != "" {
		r.out.add(text, r.out.lastLine())
	}
}

// place adds code that stands for what is at an offset of the file.
func (r *reader) place(text string, at int) {
	if text != "" {
		r.out.add(text, r.lineOf(at))
	}
}

// wrap adds a piece of the file between two of code. A piece that is empty or broken gives way to a placeholder,
// which serves both as a value and as a pattern.
func (r *reader) wrap(before string, s span, after string) {
	switch {
	case s.text == "":
		s.text = "{}"
	case !s.isBalanced():
		r.problem(s.at, "an expression is not closed")
		s.text = "{}"
	}
	if strings.Contains(s.text, "//") { // a comment would hide the rest of its line
		r.place(before+" "+s.text, s.at)
		r.write(after)
		return
	}
	r.place(before+" "+s.text+" "+after, s.at)
}

// read adds a statement that evaluates an expression.
func (r *reader) read(s span) {
	if s.text != "" {
		r.wrap("(", s, ");")
	}
}

// call adds a call of a handler that is given by its name, and else only evaluates it.
func (r *reader) call(s span) {
	if isPath(s.text) {
		r.wrap("", s, "(...[]);")
	} else {
		r.read(s)
	}
}

// update adds a statement that reads and writes what a two-way binding names.
func (r *reader) update(s span) {
	if isPath(s.text) {
		r.wrap("(", s, ")++;")
	} else {
		r.read(s)
	}
}

// loop opens a block in which the first of some patterns is an element of list, and the others are of unknown type.
func (r *reader) loop(patterns, list span) {
	element, others, hasOthers := patterns.cut(",")
	r.wrap("for (const", element, "of")
	r.wrap("(", list, ")) {")
	if hasOthers {
		r.wrap("const [", others, "] = [];")
	}
}

// A prop is a value that a tag passes to a component. One without a name is spread.
type prop struct {
	name  span
	value span // empty for a constant
}

// render adds the call that a component's tag stands for. For an element, whose name is empty, it only reads the values.
func (r *reader) render(name span, props []prop) {
	if !isPath(name.text) {
		for _, p := range props {
			r.read(p.value)
		}
		return
	}
	r.place(name.text, name.at)
	r.tags = append(r.tags, len(r.out.text)-len(name.text))
	r.write("({")
	for _, p := range props {
		switch {
		case p.name.text == "":
			r.wrap("...(", p.value, "),")
		case p.value.text == "":
			r.place(quoted(p.name.text)+": null,", p.name.at)
		default:
			r.place(quoted(p.name.text)+":", p.name.at)
			r.wrap("(", p.value, "),")
		}
	}
	r.write("});")
}

func quoted(text string) string { return strconv.Quote(strings.ToValidUTF8(text, "")) }
