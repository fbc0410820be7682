package kotlin

import (
	"skel/index/internal/facts"
	"skel/index/internal/keys"
	"skel/index/internal/lang/kotlin/internal/ast"
)

// findKeys shows the file's calls and annotations to package keys. It runs before the uses are lowered, since a
// registration owns the code among its arguments.
func (x *extractor) findKeys() {
	x.finder.Reset()
	source := keySource{x}
	for id, n := range x.declared {
		value := source.unwrapped(x.valueOf(n))
		if form := source.Form(value); x.Kind(n) == ast.Property && x.keyword(n) == "val" && (form == keys.Text || form == keys.Joined) {
			constant := x.finder.Constant(value)
			x.b.Decl(facts.DeclID(id)).Value = constant
		}
	}
	if x.finder.IsIdle() {
		return
	}
	for n := range node(len(x.Nodes)) {
		owner := x.marks[n].owner
		if x.Kind(n) == ast.Call {
			x.finder.Call(n, owner)
		} else if n != none && int(owner) < len(x.declared) && x.declared[owner] == n {
			source.showDeclaration(n, owner)
		}
	}
	x.finder.Flush()
}

func (x keySource) showDeclaration(n node, id facts.DeclID) {
	d := keys.Declaration[node]{ID: id, Decorators: x.annotations(n)}
	if x.Kind(n) == ast.Fun {
		class := x.classAround(n, "")
		d.ClassDecorators = x.annotations(class)
		d.Parameter = x.className(x.typeOf(x.ChildOfKind(x.ChildOfKind(n, ast.Params), ast.Param)))
		d.Result = x.className(x.typeOf(n))
		var bases []node
		for _, super := range x.all(class, ast.Super) {
			bases = append(bases, x.className(x.typeOf(super)))
		}
		x.finder.Method(x.Child(n, ast.NameField), bases, d)
	}
	for _, annotation := range d.Decorators {
		x.finder.Decorator(annotation, d)
	}
}

// className returns the name in a type, or none for a function's type.
func (x *extractor) className(t node) node {
	if t = x.withoutNull(t); x.Kind(t) == ast.TypeRef {
		return t
	}
	return none
}
