// Package angular turns a template of Angular into uses of its component's members, and of the components, directives
// and pipes that it names. It never opens a second file: the caller says which expression stands for the component,
// and the others are found under the global names that Offer gives them. A broken template gives what it can.
package angular

import (
	"slices"
	"strings"

	"skel/index/internal/facts"
)

// A Template is the text of one, and where it stands.
type Template struct {
	Text      string
	Line      uint32
	Component facts.ExprID // an instance
	From      facts.DeclID // what its uses belong to
}

// Read records the uses in t.
func Read(b *facts.Builder, t Template) {
	r := &reader{b: b, component: t.Component, from: t.From, references: map[string]facts.ExprID{}}
	items := scan(span{t.Text, t.Line}, b.Problem)
	for _, it := range items {
		r.noteReferences(it)
	}
	for _, it := range items {
		r.read(it)
	}
	for _, f := range r.open {
		if f.kind == openBlock {
			b.Problem(f.line, "a template lacks a closing }")
		}
	}
}

type reader struct {
	b         *facts.Builder
	component facts.ExprID
	from      facts.DeclID
	// references are the names after "#", which may be used before their element.
	references map[string]facts.ExprID
	locals     []local // the innermost last
	open       []frame
}

type local struct {
	name string
	typ  facts.ExprID
}

// A frame is an element or a block that has not been closed.
type frame struct {
	kind   itemKind
	name   string
	line   uint32
	locals int // how many there were before it
}

func (r *reader) declare(name string, t facts.ExprID) { r.locals = append(r.locals, local{name, t}) }

func (r *reader) leave(locals int) { r.locals = r.locals[:locals] }

func (r *reader) local(name string) (t facts.ExprID, found bool) {
	for _, l := range slices.Backward(r.locals) {
		if l.name == name {
			return l.typ, true
		}
	}
	t, found = r.references[name]
	return t, found
}

// useIfFound is for a name that may as well be a dependency's or the browser's, and so is never guessed.
func (r *reader) useIfFound(target facts.ExprID, line uint32, role facts.Role) {
	r.b.Use(r.b.First(target, facts.External), r.from, line, role)
}

func (r *reader) noteReferences(tag item) {
	for _, a := range tag.attributes {
		name, isReference := strings.CutPrefix(a.name.text, "#")
		if !isReference {
			continue
		}
		t := facts.External
		if a.value.text != "" {
			t = r.b.Member(r.b.Builtin(exportPrefix+a.value.text), instanceMember)
		} else if isCustom(tag.name) {
			t = r.b.Member(r.b.Builtin(selectorPrefix+tag.name), instanceMember)
		}
		if earlier, isTaken := r.references[name]; isTaken { // in another branch
			t = r.b.Union(earlier, t)
		}
		r.references[name] = t
	}
}

func (r *reader) read(it item) {
	if it.kind == openTag || it.kind == openBlock {
		r.open = append(r.open, frame{it.kind, it.name, it.code.line, len(r.locals)})
	}
	switch it.kind {
	case openTag:
		r.element(it)
	case openBlock:
		r.parser(it.code).block(it.name)
	case closeTag, closeBlock:
		r.close(it)
	case interpolation:
		r.parser(it.code).statements()
	case letDeclaration:
		p := r.parser(it.code)
		name := p.name()
		p.expect("=")
		r.declare(name.text, p.expression())
	}
}

// maxUnclosed is how many elements without an end tag, such as <li>, one end may close.
const maxUnclosed = 1000

func (r *reader) close(end item) {
	for i := len(r.open) - 1; i >= max(0, len(r.open)-maxUnclosed); i-- {
		f := r.open[i]
		if end.kind == closeBlock && f.kind == openBlock || end.kind == closeTag && f.kind == openTag && f.name == end.name {
			r.leave(f.locals)
			r.open = r.open[:i]
			return
		}
		if f.kind == openBlock {
			return
		}
	}
}

// block reads the parameters of "@name (…)".
func (p *parser) block(name string) {
	switch name {
	case "if", "switch", "case":
		t := p.expression()
		if p.token(";") && p.keyword("as") {
			p.declare(p.name().text, t)
		}
		p.statements()
	case "for":
		element := p.name()
		p.keyword("of")
		p.declare(element.text, p.elementOf(p.expression()))
		// The expression after "track" may use the names that a later "let" gives.
		clauses := p.span
		if before, aliases, found := strings.Cut(p.text, "let "); found && strings.HasSuffix(strings.TrimRight(before, spaces), ";") {
			aliases, _, _ = strings.Cut(aliases, ";")
			for alias := range strings.SplitSeq(aliases, ",") {
				alias, _, _ = strings.Cut(alias, "=")
				p.declare(strings.TrimSpace(alias), facts.External)
			}
		}
		p.span = clauses
		p.clausesAfter("track")
	case "defer":
		p.clausesAfter("when")
	}
}

// clausesAfter reads the expression of each clause that has the keyword, as in "on idle; prefetch when ready".
func (p *parser) clausesAfter(keyword string) {
	p.each(func() {
		if !p.keyword("prefetch") {
			p.keyword("hydrate")
		}
		if p.keyword(keyword) {
			p.expression()
		} else {
			p.takeUntil(";")
		}
	})
}

func (p *parser) elementOf(list facts.ExprID) facts.ExprID { return p.member(list, "%each") }

// structural reads the value of an attribute with a "*": "ready as value; else other", "let row of rows; index as i".
func (p *parser) structural() {
	implicit, isFirst := -1, true // implicit is the local that "of" gives its type
	p.each(func() {
		defer func() { isFirst = false }()
		if p.keyword("let") {
			p.declare(p.name().text, facts.Unknown)
			if p.token("=") {
				p.name()
			} else {
				implicit = len(p.locals) - 1
			}
			return
		}
		key := ""
		if !isFirst {
			key = p.name().text
			p.token(":")
		}
		if key != "" && p.keyword("as") {
			p.declare(p.name().text, facts.Unknown)
			return
		}
		t := p.expression()
		if key == "of" && implicit >= 0 {
			p.locals[implicit].typ = p.elementOf(t)
		}
		if p.keyword("as") {
			p.declare(p.name().text, t)
		}
	})
}
