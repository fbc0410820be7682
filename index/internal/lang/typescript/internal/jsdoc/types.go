package jsdoc

import "strings"

// Form is the sort of a Type.
type Form uint8

// The forms of a type.
const (
	Any          Form = iota
	Primitive         // or a literal
	Reference         // to Path, within Module if there is one, with Parts as its type arguments
	Query             // typeof Path, within Module if there is one
	Union             // of Parts
	Intersection      // of Parts
	Array             // of Parts[0]
	Tuple             // of Parts
	Object            // whose Parts have a Label each
	Function          // whose last part is its result, after the parameters
	Lookup            // the member Path[0] of Parts[0]
)

// A Type is a type as it is written, in TypeScript's notation or Closure's.
type Type struct {
	Form   Form
	Module string
	Path   []string
	Parts  []Type
	Label  string // empty for an index signature
}

// maxDepth bounds the nesting of a type.
const maxDepth = 20

type parser struct {
	text  string
	depth int
}

// Parse reads as much of a type as makes sense.
func Parse(text string) Type {
	p := parser{text: text}
	return p.union()
}

func (p *parser) take(token string) bool {
	rest, ok := strings.CutPrefix(strings.TrimLeft(p.text, " \t"), token)
	if ok {
		p.text = rest
	}
	return ok
}

func (p *parser) name() string {
	p.take("")
	name, _, _ := strings.Cut(leadingName(p.text), ".")
	p.text = p.text[len(name):]
	return name
}

func (p *parser) quoted() (string, bool) {
	for _, quote := range [...]string{`"`, "'", "`"} {
		if p.take(quote) {
			text, rest, _ := strings.Cut(p.text, quote)
			p.text = rest
			return text, true
		}
	}
	return "", false
}

func (p *parser) union() Type {
	if p.depth++; p.depth > maxDepth {
		p.text = ""
	}
	defer func() { p.depth-- }()
	return p.joined(Union, "|", func() Type { return p.joined(Intersection, "&", p.postfix) })
}

func (p *parser) joined(form Form, operator string, part func() Type) Type {
	p.take(operator)
	parts := []Type{part()}
	for p.take(operator) {
		parts = append(parts, part())
	}
	if len(parts) == 1 {
		return parts[0]
	}
	return Type{Form: form, Parts: parts}
}

func (p *parser) postfix() Type {
	for p.take("...") || p.take("?") || p.take("!") || p.take("readonly ") { //nolint:revive // none changes the members
	}
	t := p.primary()
	for range maxDepth {
		switch {
		case p.take("[]"):
			t = Type{Form: Array, Parts: []Type{t}}
		case p.take("["):
			name, _ := p.quoted()
			p.list("]", p.union)
			t = Type{Form: Lookup, Parts: []Type{t}, Path: []string{name}}
		case !strings.HasPrefix(strings.TrimSpace(p.text), "=>") && p.take("="), p.take("?"), p.take("!"):
		default:
			return t
		}
	}
	return t
}

func (p *parser) primary() Type {
	if _, ok := p.quoted(); ok {
		return Type{Form: Primitive}
	}
	switch {
	case p.take("typeof "):
		t := p.reference()
		t.Form = Query
		return t
	case p.take("function("), p.take("function ("):
		parts := append(p.list(")", p.labelled), Type{})
		if p.take(":") {
			parts[len(parts)-1] = p.postfix()
		}
		return Type{Form: Function, Parts: parts}
	case p.take("("):
		parts := p.list(")", p.labelled)
		if p.take("=>") {
			return Type{Form: Function, Parts: append(parts, p.union())}
		}
		return append(parts, Type{})[0]
	case p.take("["):
		return Type{Form: Tuple, Parts: p.list("]", p.labelled)}
	case p.take("{"):
		return Type{Form: Object, Parts: p.list("}", p.member)}
	case p.take("*"):
		return Type{}
	}
	return p.reference()
}

func (p *parser) reference() Type {
	t := Type{Form: Reference}
	if p.take("import(") {
		t.Module, _ = p.quoted()
		p.take(")")
	} else if t.Path = []string{p.name()}; t.Path[0] == "" {
		return Type{}
	}
	for !strings.HasPrefix(p.text, ".<") && p.take(".") {
		t.Path = append(t.Path, p.name())
	}
	if p.take(".<") || p.take("<") {
		t.Parts = p.list(">", p.union)
	}
	if t.Module != "" || len(t.Path) != 1 {
		return t
	}
	switch name := t.Path[0]; {
	case (name == "Object" || name == "object") && len(t.Parts) == 2:
		t.Path[0] = "Record"
	case name == "any" || name == "unknown" || name == "Object" || name == "object" || name == "Function":
		return Type{}
	case primitives[name] || name[0] >= '0' && name[0] <= '9':
		return Type{Form: Primitive}
	}
	return t
}

var primitives = map[string]bool{"string": true, "String": true, "number": true, "Number": true, "boolean": true, "Boolean": true,
	"bigint": true, "symbol": true, "null": true, "undefined": true, "void": true, "never": true, "true": true, "false": true}

// list reads elements up to closer. What it cannot read ends the whole type.
func (p *parser) list(closer string, element func() Type) []Type {
	var parts []Type
	for p.text != "" && !p.take(closer) {
		parts = append(parts, element())
		if !p.take(",") && !p.take(";") && !strings.HasPrefix(strings.TrimSpace(p.text), closer) {
			p.text = ""
		}
	}
	return parts
}

// labelled reads "name: Type" or "Type".
func (p *parser) labelled() Type {
	before := p.text
	p.take("...")
	label := p.name()
	if p.take("?"); !p.take(":") {
		p.text, label = before, ""
	}
	t := p.union()
	t.Label = label
	return t
}

func (p *parser) member() Type {
	p.take("readonly ")
	if p.take("[") {
		p.list("]", p.labelled)
		p.take(":")
		return p.union()
	}
	if t := p.labelled(); t.Label != "" {
		return t
	}
	return Type{Label: "?"} // a method or a quoted name
}
