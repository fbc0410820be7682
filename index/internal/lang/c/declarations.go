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

// Tags have a space of their own, and so have the definitions that other files link to, and those that they include.
const (
	tagKey        = "%tag "
	definitionKey = "%definition "
	includedKey   = "%included "
)

var comments = extract.Comments{Kind: kComment, Markers: "/*!<"}

// A definition is a declaration whose type is still to be lowered.
type definition struct {
	id   facts.DeclID
	name node
}

// declareAll keeps to the order of the source, in which macros stand among the rest.
func (x *extractor) declareAll() {
	defined := map[string]bool{}
	for n := syntax.Root; int(n) < len(x.Nodes); n++ {
		if x.Kind(n) == kFunction {
			defined[x.Text(x.nameIn(x.Child(n, fDeclarator)))] = true
		}
	}
	w := walker{extractor: x, macros: x.unit.macros, defined: defined}
	w.visit(syntax.Root, facts.Top, none)
	w.declareMacrosBefore(^uint32(0))
}

type walker struct {
	*extractor
	macros  []macro         // those not yet declared
	defined map[string]bool // the functions that have a body in this file
}

// nameIn returns the name that a declarator declares, or none.
func (x *extractor) nameIn(n node) node {
	for n != none && x.Kind(n) != kName && x.Kind(n) != kTypeName && x.Kind(n) != kFieldName {
		inner := x.Child(n, fDeclarator)
		if x.Kind(n) == kParenthesized {
			for c := range x.Children(n) {
				if kind := x.Kind(c); inner == none && kind != kComment && kind != syntax.Other {
					inner = c
				}
			}
		}
		if n = inner; x.Kind(n) == syntax.Other && x.Nodes[n].After == n+1 { // the grammar takes size_t for a keyword
			break
		}
	}
	return n
}

// declaresFunction tells "int f(void)" from "int (*f)(void)".
func (x *extractor) declaresFunction(name node) bool {
	n := x.Parent(name)
	for x.Kind(n) == kParenthesized {
		n = x.Parent(n)
	}
	return x.Kind(n) == kFunctionDeclarator
}

// visit takes the block that n stands in, which is none outside functions.
func (w *walker) visit(n node, owner facts.DeclID, block node) {
	inner := owner
	switch kind := w.Kind(n); {
	case kind == kFunction && block == none:
		inner, block = w.declareFunction(n), n
	case kind == kBlock || kind == kFor || kind == kFunction:
		block = n
	case (kind == kRecord || kind == kEnum) && w.Child(n, fBody) != none:
		inner = w.declareRecord(n, owner, block)
	case kind == kEnumerator:
		w.declareEnumerator(n, owner)
	case kind == kParameter:
		w.bind(w.nameIn(w.Child(n, fDeclarator)), block)
	case kind == kDeclaration || kind == kTypedef || kind == kField:
		w.visitDeclaration(n, owner, block)
		return
	}
	w.owners[n] = inner
	for child := range w.Children(n) {
		w.visit(child, inner, block)
	}
}

func (w *walker) visitDeclaration(n node, owner facts.DeclID, block node) {
	w.owners[n] = owner
	var first facts.DeclID
	for child := range w.Children(n) {
		inner := owner
		if name := w.nameIn(child); w.Nodes[child].Field == fDeclarator && name != none {
			if block != none && w.Kind(n) != kField {
				w.bindLocal(n, name, block)
			} else if id := w.declare(n, child, name, owner); id != facts.Top {
				inner, first = id, cmp.Or(first, id)
			}
		}
		w.visit(child, inner, block)
	}
	// The name of its type counts as used by what is declared.
	if t := w.Child(n, fType); first != facts.Top && t != none && w.Child(t, fBody) == none {
		for part := t; part < w.Nodes[t].After; part++ {
			w.owners[part] = first
		}
	}
}

func (w *walker) bindLocal(declaration, name, block node) {
	if w.declares[name] = true; !w.declaresFunction(name) && !w.hasStorage(declaration, "extern") {
		w.bind(name, block)
	}
}

func (w *walker) bind(name, block node) {
	if w.declares[name] = true; name != none && block != none {
		w.scopes.Add(w.Text(name), extract.Binding{From: name, To: w.Nodes[block].After, At: name, Meaning: facts.AsEither})
	}
}

func (x *extractor) hasStorage(n node, word string) bool {
	for child := range x.Children(n) {
		if x.Kind(child) == kStorage && x.Text(child) == word {
			return true
		}
	}
	return false
}

// written returns some of the source on one line, without its comments and directives.
func (x *extractor) written(start, end uint32, limit int) string {
	var line extract.Line
	text := x.unit.source[start:min(end, start+4*extract.MaxSignature)]
	at := 0
	for _, t := range tokenize(text) {
		if at > 0 && t.start > at {
			line.Write(" ")
		}
		line.Write(t.text)
		at = t.end()
	}
	return extract.Clip(strings.TrimRight(string(line), " ;=,"), limit)
}

// startOf includes the macros that were masked before a declaration on its line.
func (x *extractor) startOf(n node) uint32 {
	start := x.Nodes[n].Start
	lineStart := uint32(bytes.LastIndexByte(x.Source[:start], '\n') + 1)
	if len(bytes.TrimSpace(x.Source[lineStart:start])) == 0 {
		return lineStart
	}
	return start
}

func (w *walker) add(d facts.Decl, n node, key string) facts.DeclID {
	if d.Parent == facts.Top {
		w.declareMacrosBefore(w.Nodes[n].Line)
	}
	d.Start, d.End, d.Doc = w.Nodes[n].Line, w.EndLine(n), w.b.Store(comments.Before(&w.Tree, n))
	id := w.b.Declare(d)
	if key != "" {
		w.topLevel[key] = append(w.topLevel[key], id)
	}
	return id
}

// linkage makes what a header declares usable by others, static or not.
func (x *extractor) linkage(n node) facts.Flags {
	if x.isHeader || !x.hasStorage(n, "static") && x.Kind(n) != kTypedef && x.Kind(n) != kRecord && x.Kind(n) != kEnum {
		return facts.Exported
	}
	return 0
}

func (w *walker) declareFunction(n node) facts.DeclID {
	name := w.nameIn(w.Child(n, fDeclarator))
	if name == none {
		return facts.Top
	}
	w.declares[name] = true
	d := facts.Decl{Name: w.b.Intern(w.Text(name)), Kind: facts.KindFunction, Meaning: facts.AsValue, Line: w.Nodes[name].Line, Flags: w.linkage(n),
		Signature: w.b.Store(w.written(w.startOf(n), max(w.Nodes[w.Child(n, fBody)].Start, w.Nodes[name].End), extract.MaxSignature))}
	if w.unit.tests[int(w.Nodes[name].Start)] {
		d.Kind, d.Meaning, d.Flags = facts.KindTest, 0, 0
		if !strings.Contains(strings.ToUpper(w.b.Str(d.Signature)), "TEST") {
			d.Kind, d.Flags = facts.KindFunction, facts.Exported
		}
		return w.add(d, n, "")
	}
	if strings.HasPrefix(w.Text(name), "test") {
		d.Flags |= facts.NamedTest
	}
	id := w.add(d, n, w.Text(name))
	w.pending = append(w.pending, definition{id, name})
	if !w.hasStorage(n, "static") {
		w.b.ExportUnlisted(definitionKey+w.Text(name), w.b.Named(id), d.Line)
	}
	return id
}

// declare is for one declarator of a prototype, a variable, a typedef or a field. It returns Top if that is no symbol of its own.
func (w *walker) declare(n, declarator, name node, owner facts.DeclID) facts.DeclID {
	text, t := w.Text(name), w.Child(n, fType)
	w.declares[name] = true
	d := facts.Decl{Name: w.b.Intern(text), Kind: facts.KindVariable, Meaning: facts.AsValue, Line: w.Nodes[name].Line, Flags: w.linkage(n)}
	key, limit := text, extract.MaxSignature
	switch record, hasRecord := w.records[t]; {
	case w.Kind(n) == kField:
		d.Kind, d.Parent, d.Flags, key = facts.KindField, owner, 0, ""
		if owner == facts.Top {
			return facts.Top
		}
	case w.Kind(n) == kTypedef && hasRecord && declarator == name && w.b.Str(w.b.Decl(record).Name) == text:
		w.topLevel[text] = append(w.topLevel[text], record)
		return facts.Top
	case w.Kind(n) == kTypedef:
		d.Kind, d.Meaning = facts.KindType, facts.AsType
	case w.declaresFunction(name) && w.defined[text]:
		return facts.Top
	case w.declaresFunction(name):
		d.Kind, d.Flags = facts.KindFunction, d.Flags|facts.Prototype
	case w.hasStorage(n, "extern"):
		d.Flags |= facts.Prototype
	}
	head := w.written(w.startOf(n), w.Nodes[w.Child(n, fDeclarator)].Start, limit)
	if body := w.Child(t, fBody); body != none {
		head = w.written(w.startOf(n), w.Nodes[body].Start, limit) + " {…}"
	}
	if value := w.Child(declarator, fValue); value != none {
		limit = int(w.Nodes[value].Start-w.Nodes[declarator].Start) + extract.MaxInitializer
	}
	own := w.written(w.Nodes[declarator].Start, w.Nodes[declarator].End, limit)
	if gap := w.Nodes[declarator].Start; gap > 0 && w.unit.source[gap-1] <= ' ' || declarator != w.Child(n, fDeclarator) {
		head += " "
	}
	d.Signature = w.b.Store(head + own)
	id := w.add(d, n, key)
	w.pending = append(w.pending, definition{id, name})
	if d.Kind == facts.KindVariable && d.Flags&facts.Prototype == 0 && !w.hasStorage(n, "static") {
		w.b.ExportUnlisted(definitionKey+text, w.b.Named(id), d.Line)
	}
	return id
}

// declareRecord returns the owner of what the body declares.
func (w *walker) declareRecord(n node, owner facts.DeclID, block node) facts.DeclID {
	parent, name, key := w.Parent(n), w.Child(n, fName), ""
	if w.declares[name] = true; name != none {
		key = tagKey + w.Text(name)
	} else if name = w.nameIn(w.Child(parent, fDeclarator)); name == none {
		return owner // its members are those of what holds it
	}
	d := facts.Decl{Name: w.b.Intern(w.Text(name)), Kind: facts.KindClass, Meaning: facts.AsType, Line: w.Nodes[name].Line, Flags: w.linkage(n)}
	if w.Kind(n) == kEnum {
		d.Kind = facts.KindEnum
	}
	signature, whole := w.written(w.Nodes[n].Start, w.Nodes[w.Child(n, fBody)].Start, extract.MaxSignature), n
	if w.Kind(parent) == kTypedef {
		whole = parent
	}
	if key == "" {
		d.Line, signature = w.Nodes[n].Line, signature+" "+w.Text(name)
	}
	if w.b.Decl(owner).Kind == facts.KindClass || block != none {
		d.Parent, d.Flags = owner, 0
	}
	if block != none {
		d.Flags = facts.Local
	}
	d.Signature = w.b.Store(signature)
	id := w.add(d, whole, key)
	w.b.Decl(id).Type, w.records[n] = w.b.Static(id), id
	return id
}

func (w *walker) declareEnumerator(n node, owner facts.DeclID) {
	name := w.Child(n, fName)
	w.declares[name] = true
	d := facts.Decl{Name: w.b.Intern(w.Text(name)), Kind: facts.KindField, Parent: owner, Meaning: facts.AsValue, Line: w.Nodes[n].Line, Flags: facts.IsStatic,
		Type: facts.External, Signature: w.b.Store(w.written(w.Nodes[n].Start, w.Nodes[n].End, extract.MaxInitializer))}
	if w.b.Decl(owner).Kind != facts.KindEnum {
		if d.Kind, d.Flags = facts.KindVariable, facts.Local; owner == facts.Top {
			d.Flags = w.linkage(w.Parent(w.Parent(n)))
		}
	}
	w.add(d, n, w.Text(name))
}

// finishDeclarations lowers the types, and offers the file's names to those that include it.
func (x *extractor) finishDeclarations() {
	for _, d := range x.pending {
		t := x.typeOfName(d.name)
		x.b.Decl(d.id).Type = t
	}
	x.inheritFieldLists()
	for _, key := range slices.Sorted(maps.Keys(x.topLevel)) {
		hasBody := slices.ContainsFunc(x.topLevel[key], func(id facts.DeclID) bool {
			return x.b.Decl(id).Kind == facts.KindFunction && x.b.Decl(id).Flags&facts.Prototype == 0
		})
		for _, id := range x.topLevel[key] {
			if d := *x.b.Decl(id); x.isHeader || d.Flags&facts.Exported != 0 && d.Flags&facts.Prototype == 0 || strings.HasPrefix(key, tagKey) && d.Flags&facts.Local == 0 {
				x.b.Export(key, x.referTo(id), d.Line)
				if x.isHeader && hasBody { // a prototype beside it is for another build
					x.b.Export(includedKey+key, x.referTo(id), d.Line)
				}
			}
		}
	}
}

// referTo leads past a prototype to its definitions, if the project has any.
func (x *extractor) referTo(id facts.DeclID) facts.ExprID {
	d := *x.b.Decl(id)
	if d.Flags&facts.Prototype == 0 {
		return x.b.Named(id)
	}
	key := definitionKey + x.b.Str(d.Name)
	return x.b.First(x.b.Member(x.near, key), x.b.First(x.b.Member(x.whole, key), x.b.Named(id)))
}
