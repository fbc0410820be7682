package scala

import (
	"skel/index/internal/facts"
	"skel/index/internal/lang/internal/extract"
	"skel/index/internal/lang/scala/internal/ast"
	"skel/index/internal/syntax"
)

// A context is what the walk knows of a node's surroundings.
type context struct {
	mark
	scope   node // where the names that are defined here are visible
	members bool // definitions here are members of owner, not locals
	pkg     string
}

// visit declares what n declares and notes what it uses, then does the same below it.
func (x *extractor) visit(n node, c context) {
	switch kind := x.Kind(n); kind {
	case ast.Package:
		if !x.enterPackage(n, &c) {
			return
		}
	case ast.PackageObject:
		if x.spansFile(n) {
			x.notePackageObject(n)
		} else {
			x.declareNamed(n, &c)
		}
	case ast.Class, ast.Trait, ast.Enum, ast.EnumCase, ast.Object, ast.Given, ast.Def, ast.TypeDef:
		x.declareNamed(n, &c)
	case ast.Val:
		x.declareValues(n, &c)
	case ast.Template:
		x.enterTemplate(n, &c)
	case ast.Refinement:
		x.visitRefinement(n, c)
		return
	case ast.Block, ast.Case, ast.For, ast.Lambda:
		c.scope, c.members = n, false
	case ast.Assign:
		x.declareTest(n, &c)
	case ast.Infix, ast.Apply:
		x.declareTest(n, &c)
		x.uses = append(x.uses, n)
	case ast.Name, ast.TypeName, ast.Select, ast.TypeSelect, ast.Projection, ast.Prefix:
		x.uses = append(x.uses, n)
	default:
		x.bindLocal(n, &c)
	}
	x.marks[n] = c.mark
	x.visitChildren(n, c)
}

func (x *extractor) visitChildren(n node, c context) {
	for child := range x.Children(n) {
		switch kind := x.Kind(child); {
		case kind == ast.Import || kind == ast.Export:
			x.noteClause(child, &c)
		case x.Kind(n) != ast.Package || x.Nodes[child].Field != ast.NameField:
			x.visit(child, c)
		}
	}
}

// visitRefinement notes the types in "{ def f: T }", whose members are no symbols.
func (x *extractor) visitRefinement(n node, c context) {
	c.scope, c.members = n, false
	for member := range x.Children(n) {
		x.visitChildren(member, c)
	}
}

// bindLocal handles the names that are symbols only as the members of a class.
func (x *extractor) bindLocal(n node, c *context) {
	name, holder := x.Child(n, ast.NameField), x.Parent(x.Parent(n))
	switch x.Kind(n) {
	case ast.TypeParam:
		x.bind(name, holder, holder, facts.AsType)
	case ast.Param:
		if x.holdsFields(holder) && x.declared[c.owner] == holder {
			c.owner = x.declareField(n, *c)
		} else {
			x.bind(name, holder, holder, asTerm)
		}
	case ast.SelfType:
		x.bind(name, n, x.Parent(n), asTerm)
		if x.Child(n, ast.TypeField) != none {
			x.declare(n, n, facts.Decl{Name: x.b.Intern("%self"), Parent: c.owner, Kind: facts.KindNote})
		}
		if x.openings[c.opening].at == x.Parent(n) { // it is part of that opening
			c.opening = x.openings[c.opening].outer
		}
	case ast.Variable:
		if x.marks[n].owner != facts.Top { // declared ahead
			c.owner = x.marks[n].owner
			return
		}
		from := c.scope
		if x.Kind(c.scope) == ast.For { // "x <- x" reads the outer x
			from = x.Nodes[x.patternHolder(n)].After
		}
		x.bind(n, from, c.scope, asTerm)
	}
}

func (x *extractor) holdsFields(n node) bool {
	kind := x.Kind(n)
	return kind == ast.Class || kind == ast.Trait || kind == ast.Enum || kind == ast.EnumCase
}

// patternHolder returns the Val, Case or Generator whose pattern holds n.
func (x *extractor) patternHolder(n node) node {
	for n != none && x.Kind(n) != ast.Val && x.Kind(n) != ast.Case && x.Kind(n) != ast.Generator {
		n = x.Parent(n)
	}
	return n
}

// bind makes a name that is no symbol visible from one node to the end of scope.
func (x *extractor) bind(name, from, scope node, meaning facts.Meaning) {
	if text := x.name(name); text != "" && text != "_" {
		x.scopes.Add(text, extract.Binding{From: from, To: x.Nodes[max(scope, syntax.Root)].After, At: name, Meaning: meaning})
	}
}
