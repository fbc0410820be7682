package typescript

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"skel/index/internal/facts"
)

// A pendingExport offers what a name or dotted name refers to, or with no value, its fallback.
type pendingExport struct {
	name  string
	value node
	// wrapped exports hold value only inside a call; if that is no function, fallback is exported instead.
	wrapped  bool
	fallback facts.DeclID
}

// exportStatement handles every export but a declaration's, and reports whether nothing below n is left to visit.
func (x *extractor) exportStatement(n node, c context) bool {
	atTop := c.owner == facts.Top && !c.global
	x.isModule = x.isModule || atTop
	if x.Child(n, fDeclaration) != none {
		return false
	}
	source, clause := x.Child(n, fSource), x.ChildOfKind(n, kExportClause)
	switch {
	case x.view != nil && c.owner == x.view.id: // it holds the component's options
		return false
	case !atTop:
		x.note(n, c)
		return true
	case source != none:
		x.reexport(n, x.nameText(source), clause)
	case clause != none:
		x.listsExports = true
		for specifier := range x.Children(clause) {
			if name, alias := x.specifierNames(specifier); name != none {
				x.exports = append(x.exports, pendingExport{name: x.nameText(alias), value: name})
			}
		}
		if x.operand(clause, 0) == none {
			return true
		}
	case x.Has(n, tDefault):
		x.exportValue(n, "default", x.operand(n, 0), c)
		return false
	case strings.Contains(x.Slice(x.Nodes[n].Start, x.Nodes[x.operand(n, 0)].Start), "="):
		x.listsExports = true
		x.exportValue(n, facts.WholeModuleName, x.operand(n, 0), c)
		return false
	}
	x.note(n, c)
	return true
}

// note keeps a statement that declares nothing as a line of the skeleton.
func (x *extractor) note(n node, c context) {
	x.declare(declaration{at: n, parent: c.owner, kind: facts.KindNote})
	x.marks[n].decl = facts.Top
}

func (x *extractor) reexport(n node, spec string, clause node) {
	line, flags := x.Nodes[n].Line, facts.Reexports|x.typeOnlyFlag(n, "export")
	if x.Has(n, tStar) {
		x.module(spec, line, facts.ReexportsAll|flags)
		return
	}
	module := x.module(spec, line, flags)
	if namespace := x.ChildOfKind(n, kNamespaceExport); namespace != none {
		x.offer(x.nameText(x.operand(namespace, 0)), module, line)
	}
	for specifier := range x.Children(clause) {
		if name, alias := x.specifierNames(specifier); name != none {
			x.reexportName(module, x.nameText(name), x.nameText(alias), x.Nodes[name].Line)
		}
	}
}

func (x *extractor) reexportName(module facts.ExprID, name, alias string, line uint32) {
	target := x.imported(module, name)
	x.offer(alias, target, line)
	x.b.Alias(alias, target)
	x.b.Use(target, facts.Top, line, facts.RoleReexport)
}

// exportValue exports the expression that the statement or assignment at holds.
func (x *extractor) exportValue(at node, exported string, value node, c context) {
	inner := x.bare(value)
	if x.isDottedName(inner) {
		x.marks[inner].notUse = value == inner
		x.exports = append(x.exports, pendingExport{name: exported, value: inner})
		x.note(at, c)
		return
	}
	d := declaration{at: at, text: exported, kind: x.kindOfValue(value, facts.KindFunction, facts.KindVariable),
		meaning: facts.AsEither, flags: facts.Exported}
	if exported == "default" || exported == facts.WholeModuleName {
		d.text = "default"
		if function := x.wrappedFunction(inner); function != none {
			inner = function
		}
		if name := x.Child(inner, fName); name != none {
			d.name, d.text = name, ""
		}
	} else {
		d.name = max(x.Child(x.Child(at, fLeft), fProperty), x.Child(x.Child(at, fLeft), fIndex))
	}
	id := x.declare(d)
	if wrapped := x.wrappedName(inner); wrapped != none && d.name == none {
		x.exports = append(x.exports, pendingExport{name: exported, value: wrapped, wrapped: true, fallback: id})
		return
	}
	x.exportDeclared(exported, id)
}

func (x *extractor) exportDeclared(name string, id facts.DeclID) {
	x.exports = append(x.exports, pendingExport{name: name, fallback: id})
}

func (x *extractor) isDottedName(n node) bool {
	for x.Kind(n) == kMemberExpression {
		n = x.Child(n, fObject)
	}
	return x.Kind(n) == kIdentifier
}

// wrappedName returns Panel for memo(withBorder(Panel)) or connect(…)(Panel), or none.
func (x *extractor) wrappedName(value node) node {
	if x.Kind(value) != kCallExpression {
		return none
	}
	for x.Kind(value) == kCallExpression {
		value = x.bare(x.argument(value, 0))
	}
	if x.Kind(value) != kIdentifier {
		return none
	}
	return value
}

func (x *extractor) finishExports() {
	for _, e := range x.exports {
		if e.value == none {
			x.offer(e.name, x.b.Named(e.fallback), x.b.Decl(e.fallback).Line)
			continue
		}
		line := x.Nodes[e.value].Line
		if kind := x.Kind(e.value); kind != kIdentifier && kind != kShorthand {
			x.offer(e.name, x.value(e.value), line)
			continue
		}
		b := x.scopes.Find(x.Text(e.value), e.value, facts.AsEither)
		if e.wrapped && !x.isComponent(b) {
			x.offer(e.name, x.b.Named(e.fallback), line)
			continue
		}
		if e.wrapped { // the line stays in the skeleton, but the symbol is what it wraps
			x.b.Decl(e.fallback).Kind, x.b.Decl(e.fallback).Meaning = facts.KindNote, 0
		}
		exported := x.valueOfName(e.value, facts.AsEither)
		// Object.assign(Card, { Title }) is Card with more members.
		if call := x.Parent(x.Parent(x.dressed(e.value))); e.wrapped && x.Text(x.Child(call, fFunction)) == "Object.assign" {
			exported = x.b.Retyped(exported, x.value(call))
		}
		x.offer(e.name, exported, line)
		if b == nil {
			continue
		}
		if b.Imported != facts.Unknown {
			x.b.Use(b.Imported, facts.Top, line, facts.RoleReexport)
		}
		// Overloads and merged declarations are exported together.
		for ; b.Decl != facts.Top; b = x.scopes.Outer(b) {
			x.b.Decl(b.Decl).Flags |= facts.Exported
			if x.scopes.Outer(b) == nil {
				break
			}
		}
		if b.Imported != facts.Unknown && x.scopes.Find(x.Text(e.value), e.value, facts.AsEither) != b {
			x.offer(e.name, b.Imported, line)
		}
	}
	x.finishVisibility()
}

// isComponent reports whether a wrapper around b probably stands for b.
func (x *extractor) isComponent(b *binding) bool {
	if b == nil {
		return false
	}
	kind := x.b.Decl(b.Decl).Kind
	first, _ := utf8.DecodeRuneInString(x.Text(b.At))
	return kind == facts.KindFunction || kind == facts.KindClass || unicode.IsUpper(first) && strings.ToUpper(x.Text(b.At)) != x.Text(b.At)
}

// finishVisibility applies the rules that depend on whether the file turned out to be a module.
func (x *extractor) finishVisibility() {
	if !x.isModule && !x.typings {
		x.b.Info().Traits |= facts.Script
	}
	if x.typings {
		x.b.Info().Traits |= facts.Stub
	}
	for i := 1; i < len(x.declared); i++ {
		d := x.b.Decl(facts.DeclID(i))
		switch {
		case x.isModule && x.Kind(x.declared[i].name) == kString && d.Kind == facts.KindNamespace:
			d.Flags &^= facts.Ambient // in a module it only adds to a module declared elsewhere
		case d.Parent != facts.Top || d.Meaning == 0 || d.Flags&facts.Local != 0:
		case !x.isModule:
			d.Flags |= facts.Ambient
		case x.typings && !x.listsExports && d.Flags&(facts.Exported|facts.Ambient) == 0:
			d.Flags |= facts.Exported
			x.offer(x.Text(x.declared[i].name), x.b.Named(facts.DeclID(i)), d.Line)
		}
	}
}

// offer exports a name. "export *" passes on every name but the default.
func (x *extractor) offer(name string, e facts.ExprID, line uint32) {
	if name == "default" {
		x.b.ExportUnlisted(name, e, line)
		return
	}
	x.b.Export(name, e, line)
}

// property returns the value that an object literal gives to name, or none.
func (x *extractor) property(object node, name string) node {
	for m := range x.Children(object) {
		if x.Kind(m) == kPair && x.memberName(m) == name {
			return x.bare(x.Child(m, fValue))
		}
	}
	return none
}
