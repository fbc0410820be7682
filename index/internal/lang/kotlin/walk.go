package kotlin

import (
	"skel/index/internal/facts"
	"skel/index/internal/lang/internal/extract"
	"skel/index/internal/lang/kotlin/internal/ast"
)

// A context is what the walk knows of a node's surroundings.
type context struct {
	mark
	block node // the scope of what is declared here
}

// A receiver is what a name without a qualifier may be a member of: a class, its static side in a Super, what a function or property extends, or
// what a lambda may be called on. Number 0 stands for none.
type receiver struct {
	at    node
	outer int32
}

func (x *extractor) addReceiver(at node, c *context) {
	x.receivers = append(x.receivers, receiver{at, c.receiver})
	c.receiver = int32(len(x.receivers) - 1)
}

// visit declares what n declares and notes what it uses, then does the same below it.
func (x *extractor) visit(n node, c context) {
	switch x.Kind(n) {
	case ast.Comment, ast.Package, ast.Import:
		return
	case ast.Class, ast.Object, ast.EnumEntry:
		x.visitClass(n, c)
		return
	case ast.Fun, ast.Property:
		x.declareCallable(n, &c)
	case ast.Constructor:
		x.declareConstructor(n, &c)
	case ast.TypeAlias:
		c.owner = x.define(n, facts.Decl{Kind: facts.KindType, Meaning: facts.AsEither}, c)
	case ast.Param:
		x.declareParam(n, &c)
	case ast.TypeParam:
		holder := x.Parent(x.Parent(n))
		x.bind(n, holder, holder, facts.Top, facts.AsType)
	case ast.Lambda:
		x.addReceiver(n, &c)
		c.block = n
	case ast.Block:
		if x.Kind(x.Parent(n)) != ast.While || x.owner(x.Parent(n)) < n { // the condition of do-while sees its variables
			c.block = n
		}
	case ast.For, ast.While, ast.When, ast.Catch, ast.Accessor:
		c.block = n
	case ast.Is, ast.Cast:
		x.noteNarrowing(n, c.block)
	case ast.Call:
		x.declareTitledTest(n, &c)
		x.uses = append(x.uses, n)
	case ast.Name, ast.Select, ast.TypeRef, ast.Reference, ast.Index, ast.Infix, ast.Binary, ast.Assign, ast.Unary, ast.Argument:
		x.uses = append(x.uses, n)
	}
	x.visitChildren(n, c)
}

func (x *extractor) visitChildren(n node, c context) {
	x.marks[n] = c.mark
	for child := range x.Children(n) {
		x.visit(child, c)
	}
}

// visitClass keeps a class's own members out of the scope of its supertypes and its annotations.
func (x *extractor) visitClass(n node, c context) {
	outer := c
	if c.owner = x.declareClass(n, c); c.owner == outer.owner {
		return
	}
	x.marks[n], c.block = c.mark, n
	inner := c
	x.addReceiver(n, &inner)
	for child := range x.Children(n) {
		switch x.Kind(child) {
		case ast.Body, ast.Constructor:
			x.visit(child, inner)
		case ast.Super:
			x.visitSuper(child, c)
		default:
			x.visit(child, c)
		}
	}
	if x.Kind(n) == ast.EnumEntry && x.Has(n, ast.Arguments) {
		x.uses = append(x.uses, n)
	}
}

// visitSuper lets the arguments for a named class's supertype see its companion.
func (x *extractor) visitSuper(n node, header context) {
	x.marks[n] = header.mark
	inner := header
	x.addReceiver(n, &inner)
	for child := range x.Children(n) {
		if x.Nodes[child].Field == ast.TypeField || x.Kind(x.Parent(n)) == ast.Object {
			x.visit(child, header)
		} else {
			x.visit(child, inner)
		}
	}
}

func (x *extractor) declareParam(n node, c *context) {
	from := n
	switch holder := x.Parent(n); {
	case x.Has(n, ast.Keyword) && x.Kind(x.Parent(x.Parent(holder))) == ast.Class:
		c.owner = x.define(n, facts.Decl{Kind: facts.KindField, Meaning: facts.AsValue, Flags: facts.Implied}, *c)
		return
	case x.Kind(holder) == ast.For, x.Kind(x.Parent(holder)) == ast.For:
		from = max(n, x.valueOf(c.block))
	case x.Kind(x.Parent(holder)) == ast.Property:
		from = x.Nodes[x.Parent(holder)].After
	case x.valueOf(n) != none: // its default may be a property of the same name
		from = x.Nodes[n].After
	}
	x.bind(n, from, c.block, facts.Top, facts.AsValue)
}

// bind makes the name of a declaration visible from one node to the end of scope.
func (x *extractor) bind(declaration, from, scope node, d facts.DeclID, meaning facts.Meaning) {
	if name := x.nameOf(declaration); name != "" && from < x.Nodes[scope].After {
		x.scopes.Add(name, extract.Binding{From: from, To: x.Nodes[scope].After, At: declaration, Decl: d, Meaning: meaning})
	}
}
