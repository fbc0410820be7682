package component

import (
	"slices"
	"strings"
)

var entities = strings.NewReplacer("&amp;", "&", "&lt;", "<", "&gt;", ">", "&quot;", `"`, "&#39;", "'", "&apos;", "'")

// decoded returns the expression that a piece of a Vue template spells.
func decoded(s span) span {
	s = s.trimmed()
	if strings.Contains(s.text, "&") {
		s.text = entities.Replace(s.text)
	}
	return s
}

func (r *reader) interpolation() {
	r.at += len("{{")
	length := strings.Index(r.rest().text, "}}")
	if length < 0 {
		r.problem(r.at, "an expression is not closed")
		return
	}
	expression := decoded(r.rest().to(length))
	r.read(expression)
	if expression.isBalanced() { // or else the "}}" may be that of a later one
		r.at += length + len("}}")
	}
}

// A directive is an attribute whose value is code: v-name:argument.modifiers="value".
type directive struct {
	name            string
	argument, value span
}

var shorthands = map[byte]string{':': "bind", '.': "bind", '@': "on", '#': "slot"}

func directiveOf(a attribute) (d directive, ok bool) {
	d.value = decoded(a.value)
	if name, isLong := strings.CutPrefix(a.name.text, "v-"); isLong {
		length := strings.IndexAny(name+":", ":.")
		d.name, d.argument = name[:length], a.name.from(len("v-")+length)
		if !strings.HasPrefix(d.argument.text, ":") {
			d.argument.text = ""
			return d, true
		}
	} else {
		d.name, d.argument = shorthands[a.name.text[0]], a.name
	}
	d.argument = d.argument.from(1)
	d.argument, _, _ = d.argument.cut(".")
	return d, d.name != ""
}

// vueElement writes what a start tag uses, and returns the code that ends the scopes which it opens.
func (r *reader) vueElement(t tag) (closer string) {
	if a, ok := t.find("v-for"); ok {
		r.vueLoop(decoded(a.value))
		closer = "}"
	}
	if a, ok := t.find("v-if", "v-else-if"); ok {
		r.wrap("if (", decoded(a.value), ") {")
		closer += "}"
	}
	var props []prop
	var slot span
	for _, a := range t.attributes {
		d, isDirective := directiveOf(a)
		if isDirective && strings.HasPrefix(d.argument.text, "[") {
			r.read(d.argument)
		}
		switch {
		case a.name.text == "slot-scope" || d.name == "slot":
			slot = d.value
		case a.name.text == "ref":
			r.templateRef(a.value)
		case !isDirective:
			props = append(props, prop{name: span{Camel(a.name.text), a.name.at}})
		case d.name == "bind":
			name := span{Camel(d.argument.text), a.name.at}
			if d.value.text == "" && isPath(name.text) { // :id is short for :id="id"
				d.value = name
			}
			props = append(props, prop{name, d.value})
		default:
			r.vueDirective(d, a.name.at)
		}
	}
	var name span
	if !nativeElements()[t.name.text] {
		name = span{Pascal(t.name.text), t.name.at}
	}
	r.render(name, props)
	if slot.text != "" {
		r.wrap("((", slot, ") => {")
		closer = "});" + closer
	}
	return closer
}

func (r *reader) vueLoop(header span) {
	patterns, list, found := header.cut("in")
	if !found {
		patterns, list, found = header.cut("of")
	}
	if !found {
		r.problem(header.at, `v-for lacks its "in"`)
		patterns, list = header.to(0), header
	}
	if strings.HasPrefix(patterns.text, "(") && strings.HasSuffix(patterns.text, ")") {
		patterns = patterns.to(len(patterns.text) - 1).from(1)
	}
	r.loop(patterns, list)
}

func (r *reader) vueDirective(d directive, at int) {
	switch d.name {
	case "for", "if", "else-if", "else", "once", "cloak":
	case "show", "html", "text", "memo":
		r.read(d.value)
	case "model":
		r.update(d.value)
	case "on":
		isStatements := d.argument.text != "" && !isPath(d.value.text) && !strings.HasPrefix(strings.TrimPrefix(d.value.text, "async "), "function")
		switch {
		case d.value.text == "":
		case isStatements:
			r.wrap("(($event) => {", d.value, "});")
		case d.argument.text == "": // an object of handlers
			r.read(d.value)
		default:
			r.call(d.value)
		}
	default: // v-focus is the variable vFocus
		if name := "v" + Pascal(d.name); isPath(name) {
			r.read(span{name, at})
		}
		r.read(d.value)
	}
}

// templateRef writes the assignment that ref="name" makes, if the script has such a variable. It is only a label otherwise.
func (r *reader) templateRef(name span) {
	isDeclaredBy := func(keyword string) bool {
		return strings.Contains(r.text, keyword+" "+name.text+" =") || strings.Contains(r.text, keyword+" "+name.text+":")
	}
	if isPath(name.text) && slices.ContainsFunc([]string{"const", "let"}, isDeclaredBy) {
		r.update(name)
	}
}

// styleBindings reads the expressions in a style sheet's v-bind(…).
func (r *reader) styleBindings(sheet span) {
	for r.problems <= maxProblems {
		start := strings.Index(sheet.text, "v-bind(")
		if start < 0 {
			return
		}
		sheet = sheet.from(start + len("v-bind("))
		expression, _, found := sheet.cut(")")
		if !found {
			r.problem(sheet.at, "an expression is not closed")
			continue
		}
		if length := len(expression.text); length > 2 && strings.IndexByte(`"'`, expression.text[0]) >= 0 {
			expression = expression.to(length - 1).from(1)
		}
		r.read(expression)
	}
}
