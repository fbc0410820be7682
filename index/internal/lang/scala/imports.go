package scala

import (
	"slices"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/lang/internal/extract"
	"skel/index/internal/lang/internal/jvm"
	"skel/index/internal/lang/scala/internal/ast"
)

// noteClause binds what an import or export names, and opens its owner if it has a wildcard.
func (x *extractor) noteClause(n node, c *context) {
	x.clauses = append(x.clauses, n)
	for inner := n; inner < x.Nodes[n].After; inner++ {
		x.marks[inner] = c.mark
	}
	end := x.Parent(n)
	for selector := range x.Children(n) {
		if x.Kind(selector) == ast.Selector {
			x.bind(x.localName(selector), x.Nodes[n].After, end, facts.AsType|asTerm)
		}
	}
	if x.Has(n, ast.Wildcard) {
		x.open(n, c)
	}
	if x.Kind(n) == ast.Export && c.members {
		x.declare(n, n, facts.Decl{Name: x.b.Intern("%export"), Parent: c.owner, Kind: facts.KindNote})
	}
}

func (x *extractor) localName(selector node) node {
	return max(x.Child(selector, ast.NameField), x.Child(selector, ast.AliasField))
}

// selectorOf returns the import that makes a binding, or none.
func (x *extractor) selectorOf(b *extract.Binding) node {
	if b != nil && x.Kind(x.Parent(b.At)) == ast.Selector {
		return x.Parent(b.At)
	}
	return none
}

// readImports records the file's imports, then its packages, in the order in which they hide each other.
func (x *extractor) readImports() {
	for _, clause := range x.clauses {
		path, line := x.path(x.owner(clause)), x.Nodes[clause].Line
		for n := range x.Children(clause) {
			switch {
			case x.Kind(n) == ast.Selector && x.name(x.localName(n)) != "_":
				x.readSelector(n)
			case x.Kind(n) == ast.Wildcard && path != nil:
				x.imports.Module(strings.Join(path, ".")+"."+jvm.Wildcard, line, importFlags(path))
				if !slices.ContainsFunc(path, jvm.IsTypeName) {
					x.imports.OpenIfPackage(strings.Join(path, "."))
				}
			}
		}
	}
	for _, pkg := range slices.Backward(x.packages) {
		x.imports.Imply(pkg)
	}
	x.imports.Imply("scala")
}

func (x *extractor) readSelector(n node) {
	clause, name := x.Parent(n), x.name(x.localName(n))
	imported := x.imported(n)
	x.b.Alias(name, imported)
	if x.Kind(clause) == ast.Export && x.inPackage(x.marks[clause].owner) {
		x.b.Export(name, imported, x.Nodes[n].Line)
	}
}

// importFlags keeps "import Color.Red" out of the file's imports: Color is in scope already.
func importFlags(path []string) facts.ImportFlags {
	if jvm.IsTypeName(path[0]) {
		return facts.Tentative
	}
	return 0
}

// imported returns what a selector refers to.
func (x *extractor) imported(selector node) facts.ExprID {
	return x.lowering.Once(selector, func(selector node) facts.ExprID {
		name := x.nameOf(selector)
		return x.b.First(x.importedAs(selector, name), x.b.Builtin(name))
	})
}

// importedAs looks for a name where a selector looks for its own. A path may start with a value or a package.
func (x *extractor) importedAs(selector node, name string) facts.ExprID {
	owner := x.owner(x.Parent(selector))
	found := x.member(x.value(owner), name, 0)
	if path := x.selectorPath(selector); len(path) > 1 {
		module := x.imports.Module(strings.Join(path, "."), x.Nodes[selector].Line, importFlags(path))
		found = x.b.First(found, x.imports.Within(module, append(path[:len(path)-1], name)))
	}
	return found
}

func (x *extractor) selectorPath(selector node) []string {
	owner := x.owner(x.Parent(selector))
	if path := x.path(owner); path != nil || owner == none {
		return append(path, x.nameOf(selector))
	}
	return nil
}

// importOwner returns the object or class whose members an import takes. It leads nowhere for a package.
func (x *extractor) importOwner(clause node) facts.ExprID {
	owner := x.owner(clause)
	path := x.path(owner)
	if len(path) < 2 {
		return x.value(owner)
	}
	module := x.imports.Module(strings.Join(path, "."), x.Nodes[clause].Line, facts.Tentative|facts.Unwritten)
	return x.b.First(x.value(owner), x.imports.Within(module, path))
}

// dotted returns the names in "a.b.c", or nil if n is anything else.
func (x *extractor) dotted(n node) (parts []string) {
	for ; len(parts) < jvm.MaxNameParts && (x.Kind(n) == ast.Select || x.Kind(n) == ast.TypeSelect); n = x.owner(n) {
		parts = append(parts, x.nameOf(n))
	}
	if x.Kind(n) != ast.Name {
		return nil
	}
	parts = append(parts, x.name(n))
	slices.Reverse(parts)
	return parts
}

// path returns the qualified name that "a.b.c" may be, with an imported a spelled out. It is nil if the file defines a.
func (x *extractor) path(n node) []string {
	parts := x.dotted(n)
	for at := n; len(parts) > 0 && len(parts) < jvm.MaxNameParts; {
		b := x.scopes.Find(parts[0], at, asTerm)
		if b == nil {
			return parts
		}
		selector := x.selectorOf(b)
		if selector == none {
			break
		}
		owner := x.owner(x.Parent(selector))
		prefix := x.dotted(owner)
		if prefix == nil && owner != none {
			break
		}
		at, parts = selector, slices.Concat(prefix, []string{x.nameOf(selector)}, parts[1:])
	}
	return nil
}
