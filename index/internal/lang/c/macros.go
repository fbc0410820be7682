package c

import (
	"bytes"
	"cmp"
	"maps"
	"slices"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/lang/internal/extract"
	"skel/index/internal/syntax"
)

func (w *walker) declareMacrosBefore(line uint32) {
	for ; len(w.macros) > 0 && w.macros[0].name.line < line; w.macros = w.macros[1:] {
		w.declareMacro(w.macros[0])
	}
}

func (w *walker) declareMacro(m macro) {
	if w.isGuard(m) {
		return
	}
	last, end := m.name, m.name.end()
	if len(m.parameters) > 0 {
		last = m.parameters[len(m.parameters)-1]
		end = last.end()
	}
	d := facts.Decl{Name: w.b.Intern(m.name.text), Kind: facts.KindVariable, Meaning: facts.AsEither, Flags: facts.Macro, Line: m.name.line,
		Start: m.name.line, Doc: w.b.Store(w.docOfMacro(m))}
	if len(m.body) > 0 {
		last = m.body[len(m.body)-1]
	}
	fields := w.fieldsOf(m)
	switch {
	case m.isFunction:
		d.Kind = facts.KindFunction
	case fields != nil:
		d.Kind = facts.KindClass
	case last.end()-end <= extract.MaxInitializer:
		end = last.end()
	}
	if w.isHeader {
		d.Flags |= facts.Exported
	}
	d.End, d.Signature = last.line, w.b.Store(w.written(uint32(m.start), uint32(end), extract.MaxSignature))
	id := w.b.Declare(d)
	w.topLevel[m.name.text] = append(w.topLevel[m.name.text], id)
	w.bodies = append(w.bodies, macroBody{id, m, fields})
	for _, field := range fields {
		if len(field) > 1 {
			w.declareListedField(id, field)
		}
	}
}

// isGuard reports whether a macro only keeps its header from being read twice.
func (w *walker) isGuard(m macro) bool {
	isTested := func(used mention) bool { return used.text == m.name.text && used.line < m.name.line }
	return w.isHeader && len(m.body) == 0 && m.start == w.unit.macros[0].start && slices.ContainsFunc(w.unit.hidden, isTested)
}

// docOfMacro finds the comment by its place, since the tree has no node for a directive.
func (x *extractor) docOfMacro(m macro) string {
	last := x.lastBefore(uint32(m.start))
	if x.Kind(last) != kComment || x.EndLine(last)+1 != m.name.line || len(bytes.TrimSpace(x.unit.source[x.startOf(last):x.Nodes[last].Start])) > 0 ||
		x.startOf(last) > 0 && x.Source[x.startOf(last)-1] != '\n' {
		return ""
	}
	first := last
	for x.Kind(first-1) == kComment && x.Text(first)[1] == '/' && x.EndLine(first-1)+1 == x.Nodes[first].Line {
		first--
	}
	return comments.Clean(&x.Tree, first, last+1)
}

// A macroBody is a declared macro whose uses are still to be found.
type macroBody struct {
	id facts.DeclID
	macro
	fields [][]token
}

// fieldsOf returns the declarations of a macro that is a list of a struct's fields, or nil. One of a single token is
// another such list. The insides of braces are passed over.
func (x *extractor) fieldsOf(m macro) (fields [][]token) {
	if m.isFunction {
		return nil
	}
	var field []token
	depth := 0
	for i, t := range m.body {
		depth += strings.Count("{", t.text)
		switch {
		case keywords[t.text] == otherKeyword || t.text == "=":
			return nil
		case depth > 0:
			depth -= strings.Count("}", t.text)
		case t.text == ";":
			fields, field = append(fields, field), nil
		case field == nil && t.isCapitals() && (i+1 == len(m.body) || m.body[i+1].line > t.line):
			fields = append(fields, m.body[i:i+1])
		default:
			field = append(field, t)
		}
	}
	if field != nil || !slices.ContainsFunc(fields, func(field []token) bool { return len(field) > 1 }) ||
		slices.ContainsFunc(fields, func(field []token) bool { return len(field) == 0 || len(field) > 1 && nameOfField(field) < 1 }) {
		return nil
	}
	return fields
}

// nameOfField returns the place of the declared name among a field's tokens, or -1.
func nameOfField(field []token) int {
	end := slices.IndexFunc(field, func(t token) bool { return strings.Contains("[:,)", t.text) })
	if end < 0 {
		end = len(field)
	}
	isCall := slices.ContainsFunc(field[:end], func(t token) bool { return t.text == "(" }) && (end < 2 || field[end-2].text != "*")
	if end == 0 || !field[end-1].isName() || isCall {
		return -1
	}
	return end - 1
}

func (w *walker) declareListedField(list facts.DeclID, field []token) {
	name, last := field[nameOfField(field)], field[len(field)-1]
	signature := w.written(uint32(field[0].start), uint32(last.end()), extract.MaxSignature)
	if open, closing := strings.IndexByte(signature, '{'), strings.LastIndexByte(signature, '}'); open >= 0 && closing > open {
		signature = signature[:open] + "{…}" + signature[closing+1:]
	}
	id := w.b.Declare(facts.Decl{Name: w.b.Intern(name.text), Kind: facts.KindField, Parent: list, Meaning: facts.AsValue,
		Line: name.line, Start: field[0].line, End: last.line, Signature: w.b.Store(signature)})
	w.listedFields = append(w.listedFields, listedField{id, field[:nameOfField(field)]})
}

// A listedField is a field of a macro, with the tokens of its type.
type listedField struct {
	id     facts.DeclID
	tokens []token
}

// inheritFieldLists makes a list of fields a supertype of the structs and lists that it stands in.
func (x *extractor) inheritFieldLists() {
	supers := map[facts.DeclID][]facts.ExprID{}
	inherit := func(id facts.DeclID, list token) { supers[id] = append(supers[id], x.b.Instance(x.global(list.text))) }
	for _, list := range x.unit.fieldLists {
		for n := x.nodeAt(uint32(list.start)); n != none; n = x.Parent(n) {
			if id, isRecord := x.records[n]; isRecord {
				inherit(id, list)
				break
			}
		}
	}
	for _, body := range x.bodies {
		for _, field := range body.fields {
			if x.b.Decl(body.id).Type = x.b.Static(body.id); len(field) == 1 {
				inherit(body.id, field[0])
			}
		}
	}
	for _, id := range slices.Sorted(maps.Keys(supers)) {
		x.b.Decl(id).Supers = x.b.List(supers[id])
	}
	for _, field := range x.listedFields {
		if named := appendMentions(nil, field.tokens, 0, len(field.tokens)); len(named) > 0 {
			x.b.Decl(field.id).Type = x.b.Instance(x.global(named[0].key()))
		}
	}
}

// nodeAt returns the innermost node around an offset.
func (x *extractor) nodeAt(offset uint32) node {
	n := x.lastBefore(offset + 1)
	for n > syntax.Root && x.Nodes[n].End <= offset {
		n = x.Parent(n)
	}
	return n
}

func (m mention) key() string {
	if m.tag {
		return tagKey + m.text
	}
	return m.text
}

func (x *extractor) useMention(m mention, from facts.DeclID) {
	role := facts.RoleRead
	if m.tag {
		role = facts.RoleType
	} else if m.isCall {
		role = facts.RoleCall
	}
	x.b.Use(x.named(m.key(), m.isCall && !m.tag), from, m.line, role)
}

// findUnparsedUses is for the bodies of macros, and for what was masked.
func (x *extractor) findUnparsedUses() {
	for _, body := range x.bodies {
		for _, m := range appendMentions(nil, body.body, 0, len(body.body)) {
			isOwn := func(t token) bool { return t.text == m.text }
			isField := func(field []token) bool { return len(field) > 1 && field[nameOfField(field)] == m.token }
			if m.text != body.name.text && !slices.ContainsFunc(body.parameters, isOwn) && !slices.ContainsFunc(body.fields, isField) {
				x.useMention(m, body.id)
			}
		}
	}
	for _, m := range x.unit.hidden {
		if m.tag || x.scopes.Find(m.text, x.lastBefore(uint32(m.start)), facts.AsEither) == nil {
			x.useMention(m, x.owners[x.nodeAt(uint32(m.start))])
		}
	}
}

// lastBefore returns the last node that starts before an offset, or the root.
func (x *extractor) lastBefore(offset uint32) node {
	next, _ := slices.BinarySearchFunc(x.Nodes[syntax.Root+1:], offset, func(n syntax.Node, at uint32) int { return cmp.Compare(n.Start, at) })
	return syntax.Root + node(next)
}
