package scala

import (
	"bytes"

	"skel/index/internal/facts"
	"skel/index/internal/keys"
	"skel/index/internal/lang/scala/internal/ast"
)

// findKeys shows the file's calls and annotations to package keys. It runs before the uses are lowered, since a
// registration owns the code among its arguments.
func (x *extractor) findKeys() {
	x.finder.Reset()
	source := keySource{x}
	for id, n := range x.declared {
		if value := source.fixedValue(n); value != none {
			constant := x.finder.Constant(value)
			x.b.Decl(facts.DeclID(id)).Value = constant
		}
	}
	if x.finder.IsIdle() {
		return
	}
	for n := range node(len(x.Nodes)) {
		owner := x.marks[n].owner
		switch x.Kind(n) {
		case ast.Apply, ast.Infix, ast.New:
			if !source.isAppliedAgain(n) && source.Form(n) == keys.Call {
				x.finder.Call(n, owner)
			}
		case ast.Class, ast.Trait, ast.Object, ast.Def:
			if int(owner) < len(x.declared) && x.declared[owner] == n { // it has a name
				source.showDeclaration(n, owner)
			}
		}
	}
	x.finder.Flush()
}

func (x keySource) showDeclaration(n node, id facts.DeclID) {
	d := keys.Declaration[node]{ID: id, Decorators: x.annotations(n)}
	if class := x.declared[x.marks[n].class]; x.Kind(n) == ast.Def {
		parameter := x.ChildOfKind(x.ChildOfKind(n, ast.Params), ast.Param)
		d.ClassDecorators = x.annotations(class)
		d.Parameter, d.Result = x.className(x.Child(parameter, ast.TypeField)), x.className(x.Child(n, ast.TypeField))
		var bases []node
		for _, parent := range x.operands(x.parentsOf(class)) {
			bases = append(bases, x.className(parent))
		}
		x.finder.Method(x.Child(n, ast.NameField), bases, d)
	}
	for _, annotation := range d.Decorators {
		x.finder.Decorator(annotation, d)
	}
}

func (x *extractor) annotations(definition node) (all []node) {
	for c := range x.Children(x.ChildOfKind(definition, ast.Modifiers)) {
		if x.Kind(c) == ast.Annotation {
			all = append(all, c)
		}
	}
	return all
}

// className returns the name in a type without its arguments, or none.
func (x *extractor) className(t node) node {
	switch x.Kind(t) {
	case ast.AppliedType:
		return x.className(x.owner(t))
	case ast.TypeName, ast.TypeSelect:
		return t
	}
	return none
}

// fixedValue returns the value of "val name = value", given the name. For a var or a pattern it returns none.
func (x keySource) fixedValue(name node) node {
	definition := x.Parent(name)
	if x.Kind(name) != ast.Variable || x.Kind(definition) != ast.Val {
		return none
	}
	if before := x.Source[x.Nodes[definition].Start:x.Nodes[name].Start]; bytes.HasSuffix(bytes.TrimSpace(before), []byte("var")) {
		return none
	}
	return x.unwrapped(x.Child(definition, ast.ValueField))
}
