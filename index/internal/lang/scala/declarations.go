package scala

import (
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/lang/internal/extract"
	"skel/index/internal/lang/internal/jvm"
	"skel/index/internal/lang/scala/internal/ast"
)

const (
	anonymous   = "new"  // the name of every anonymous class
	constructor = "this" // as Scala names all but the primary one
)

// declare adds the declaration that n makes, under the name that is written at the node name.
func (x *extractor) declare(n, name node, d facts.Decl) facts.DeclID {
	if d.Name == 0 {
		d.Name = x.b.Intern(x.name(name))
	}
	whole := x.statementOf(n)
	d.Line, d.Start, d.End = x.Nodes[name].Line, x.Nodes[whole].Line, x.EndLine(whole)
	x.declared = append(x.declared, n)
	return x.b.Declare(d)
}

// statementOf returns the node that holds the modifiers and the comment of a declaration.
func (x *extractor) statementOf(n node) node {
	if x.Kind(n) == ast.Variable {
		return x.patternHolder(n)
	}
	return n
}

// define declares a name in the present scope: as a member, at the top level or as a local.
func (x *extractor) define(n, at node, name string, d facts.Decl, c context) facts.DeclID {
	d.Name, d.Parent = x.b.Intern(name), c.owner
	switch d.Flags |= x.access(x.ChildOfKind(x.statementOf(n), ast.Modifiers)); {
	case !c.members:
		d.Flags |= facts.Local
	case x.inPackage(c.owner):
		if d.Flags |= facts.Exported; d.Flags&facts.Private != 0 {
			d.Flags ^= facts.Private | facts.Internal
		}
	case x.b.Decl(c.owner).Flags&facts.Singleton != 0, x.Kind(n) == ast.EnumCase:
		if d.Flags |= facts.IsStatic | facts.EitherSide; d.Flags&facts.Private == 0 {
			d.Flags |= facts.Exported
		}
	}
	if free := !c.members || x.inPackage(c.owner); free && d.Kind == facts.KindMethod {
		d.Kind = facts.KindFunction
	} else if free && d.Kind == facts.KindField {
		d.Kind = facts.KindVariable
	}
	id := x.declare(n, at, d)
	if d.Meaning != 0 {
		x.bindIn(c.scope, name, at, id, d.Meaning)
	}
	if d.Meaning != 0 && c.members && x.inPackage(c.owner) {
		x.b.Export(name, x.b.Named(id), x.Nodes[at].Line)
	}
	return id
}

func (x *extractor) bindIn(scope node, name string, at node, d facts.DeclID, meaning facts.Meaning) {
	x.scopes.Add(name, extract.Binding{From: scope, To: x.Nodes[scope].After, At: at, Decl: d, Meaning: meaning})
}

// access reads the modifier among the children of n.
func (x *extractor) access(n node) facts.Flags {
	switch {
	case x.Has(n, ast.Private):
		return facts.Private
	case x.Has(n, ast.PrivateWithin):
		return facts.Internal
	case x.Has(n, ast.Protected):
		return facts.Protected
	default:
		return 0
	}
}

// declareNamed declares any definition but a Val, and makes it the owner of what it holds.
func (x *extractor) declareNamed(n node, c *context) {
	at, name := max(n, x.Child(n, ast.NameField)), x.nameOf(n)
	if name == "" && x.Kind(n) == ast.Given {
		name = x.givenName(n)
	}
	outer := *c
	if c.scope, c.members = n, false; name == "" {
		return
	}
	c.owner = x.define(n, at, name, x.sortOf(n), outer)
	switch x.Kind(n) {
	case ast.PackageObject:
		x.addPackage(name, jvm.PackageObjectMark, x.b.Self(c.owner), c)
	case ast.Def:
		x.bindExtension(n, c.owner)
	case ast.Object, ast.Class, ast.Trait, ast.Enum:
		x.companions[companionKey{outer.owner, name, x.Kind(n) == ast.Object}] = c.owner
	}
	if params := x.ChildOfKind(n, ast.Params); params != none && x.holdsFields(n) {
		primary := x.declare(params, at, facts.Decl{Name: x.b.Intern(constructor), Parent: c.owner, Kind: facts.KindConstructor, Flags: facts.Implied | x.access(n)})
		x.b.Decl(primary).Start = x.Nodes[at].Line
	}
}

func (x *extractor) sortOf(n node) facts.Decl {
	switch x.Kind(n) {
	case ast.Class:
		return facts.Decl{Kind: facts.KindClass, Meaning: facts.AsEither}
	case ast.Enum:
		return facts.Decl{Kind: facts.KindEnum, Meaning: facts.AsEither}
	case ast.Trait:
		return facts.Decl{Kind: facts.KindInterface, Meaning: facts.AsType}
	case ast.TypeDef:
		return facts.Decl{Kind: facts.KindType, Meaning: facts.AsType}
	case ast.PackageObject:
		return facts.Decl{Kind: facts.KindNamespace, Flags: facts.Singleton}
	case ast.EnumCase:
		if x.Has(n, ast.Params) {
			return facts.Decl{Kind: facts.KindClass, Meaning: facts.AsEither}
		}
		return facts.Decl{Kind: facts.KindField, Meaning: asTerm}
	case ast.Def:
		if x.nameOf(n) == constructor {
			return facts.Decl{Kind: facts.KindConstructor}
		}
		return facts.Decl{Kind: facts.KindMethod, Meaning: asTerm, Flags: x.abstractness(n)}
	}
	if x.Kind(n) == ast.Given && x.Child(n, ast.BodyField) == none {
		return facts.Decl{Kind: facts.KindField, Meaning: asTerm, Flags: x.abstractness(n)}
	}
	return facts.Decl{Kind: facts.KindNamespace, Meaning: asTerm, Flags: facts.Singleton}
}

func (x *extractor) abstractness(n node) facts.Flags {
	if x.Child(n, ast.ValueField) == none {
		return facts.Abstract
	}
	return 0
}

// givenName is the name that the compiler makes up for a given: "given_Ord_List" for Ord[List[T]].
func (x *extractor) givenName(n node) string {
	parts := []string{"given"}
	head := func(t node) {
		if x.Kind(t) == ast.AppliedType {
			t = x.owner(t)
		}
		if x.Kind(t) == ast.TypeName {
			parts = append(parts, x.name(t))
		} else if name := x.nameOf(t); name != "" {
			parts = append(parts, name)
		}
	}
	for _, t := range x.inField(x.parentsOf(n), 0) {
		if head(t); x.Kind(t) == ast.AppliedType {
			for _, argument := range x.operands(t) {
				head(argument)
			}
		}
	}
	return strings.Join(parts, "_")
}

// parentsOf passes over the conditions of a given, which are Parents too.
func (x *extractor) parentsOf(n node) node {
	for c := range x.Children(n) {
		if x.Kind(c) == ast.Parents && x.Nodes[c].Field == 0 {
			return c
		}
	}
	return none
}

// declareValues declares each name that a member's patterns bind. The type and value that they share are the first's.
func (x *extractor) declareValues(n node, c *context) {
	if !c.members {
		return
	}
	outer := *c
	for _, pattern := range x.inField(n, ast.PatternField) {
		for v := pattern; v < x.Nodes[pattern].After; v++ {
			if x.Kind(v) != ast.Variable || x.patternHolder(v) != n {
				continue
			}
			x.marks[v].owner = x.define(v, v, x.name(v), facts.Decl{Kind: facts.KindField, Meaning: asTerm, Flags: x.abstractness(n)}, outer)
			if c.owner == outer.owner {
				c.owner = x.marks[v].owner
			} else {
				x.b.Decl(x.marks[v].owner).Flags |= facts.Implied // the first one's signature shows it
			}
		}
	}
	c.scope, c.members = n, false
}

// declareField declares a class's parameter, which its header shows. It is private unless it is stored.
func (x *extractor) declareField(param node, c context) facts.DeclID {
	name, class := x.Child(param, ast.NameField), x.declared[c.owner]
	if x.name(name) == "" {
		return c.owner
	}
	flags := facts.Implied | x.access(x.ChildOfKind(param, ast.Modifiers))
	if !x.Has(param, ast.Stored) && (!x.isCase(class) || x.Parent(param) != x.ChildOfKind(class, ast.Params)) {
		flags |= facts.Private
	}
	d := x.declare(param, name, facts.Decl{Parent: c.owner, Kind: facts.KindField, Meaning: asTerm, Flags: flags})
	x.bindIn(class, x.name(name), name, d, asTerm)
	if body := x.Child(class, ast.BodyField); body != none { // where it must hide what is inherited
		x.bindIn(body, x.name(name), name, d, asTerm)
	}
	return c.owner // the types in the header are the class's uses
}

func (x *extractor) isCase(class node) bool {
	return x.Kind(class) == ast.EnumCase || x.hasModifier(class, ast.CaseModifier)
}

// enterTemplate opens the scope of a class's members. The bodies of packages and extensions add to the scope around them.
func (x *extractor) enterTemplate(n node, c *context) {
	holder := x.Parent(n)
	switch kind := x.Kind(holder); {
	case kind == ast.Extension:
		return
	case kind == ast.Package, x.spansFile(holder):
		if c.scope = n; x.Has(holder, ast.Parents) {
			x.open(n, c)
		}
		return
	case kind == ast.New:
		c.owner = x.declare(holder, holder, facts.Decl{Name: x.b.Intern(anonymous), Parent: c.owner, Kind: facts.KindClass, Flags: facts.Local})
	}
	if x.declared[c.owner] != holder { // it has no name
		return
	}
	c.class, c.scope, c.members = c.owner, n, true
	if x.Has(holder, ast.Parents) || x.Has(n, ast.SelfType) || x.Kind(holder) == ast.Object {
		x.open(n, c)
	}
}
