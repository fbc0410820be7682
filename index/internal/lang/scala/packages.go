package scala

import (
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/lang/internal/jvm"
	"skel/index/internal/lang/scala/internal/ast"
	"skel/index/internal/syntax"
)

// readPackage joins the clauses that apply to the whole file: "package a", and "package b {" or
// "package object b {" if all else is inside it.
func (x *extractor) readPackage() (pkg string) {
	list := syntax.Root
	for list != none {
		inner := none
		for n := range x.Children(list) {
			if x.spansFile(n) {
				pkg = jvm.Join(pkg, x.packageName(n))
				x.packages, inner = append(x.packages, pkg), x.Child(n, ast.BodyField)
			}
		}
		list = inner
	}
	if x.b.Info().Package = x.b.Store(pkg); len(x.packages) == 0 {
		x.packages = append(x.packages, "")
	}
	return pkg
}

func (x *extractor) packageName(n node) string {
	if x.Kind(n) == ast.PackageObject {
		return x.nameOf(n)
	}
	return strings.Join(x.dotted(x.Child(n, ast.NameField)), ".")
}

func (x *extractor) spansFile(n node) bool {
	list := x.Parent(n)
	if x.Kind(n) != ast.Package && x.Kind(n) != ast.PackageObject || list != syntax.Root && !x.spansFile(x.Parent(list)) {
		return false
	}
	if x.Kind(n) == ast.Package && x.Child(n, ast.BodyField) == none {
		return true
	}
	for other := range x.Children(list) {
		switch kind := x.Kind(other); {
		case other == n, kind == ast.Comment, kind == ast.Import, kind == syntax.Error:
		case kind != ast.Package || x.Child(other, ast.BodyField) != none:
			return false
		}
	}
	return true
}

// enterPackage declares a package that shares its file with other definitions, and reports whether n has a body.
func (x *extractor) enterPackage(n node, c *context) bool {
	name := x.packageName(n)
	if x.Child(n, ast.BodyField) == none || name == "" {
		return false
	}
	if !x.spansFile(n) {
		c.owner = x.declare(n, n, facts.Decl{Name: x.b.Intern(name), Parent: c.owner, Kind: facts.KindNamespace, Flags: facts.Exported})
		x.addPackage(name, jvm.PackagingMark, facts.Unknown, c)
	}
	return true
}

// notePackageObject shows the header of a package object that spans its file, whose members are the file's own.
func (x *extractor) notePackageObject(n node) {
	x.declare(n, n, facts.Decl{Name: x.b.Intern("%package"), Kind: facts.KindNote})
}

// exportInherited makes what such a package object inherits part of its package.
func (x *extractor) exportInherited(n node) {
	if parents := x.parentTypes(n); len(parents) > 0 {
		x.b.Export(jvm.PackageObjectMark, facts.Unknown, 1)
		x.b.Export(facts.WholeModuleName, x.b.Merge(parents...), 1)
	}
}

// addPackage tells the resolver that the file adds to a package within its own.
func (x *extractor) addPackage(name, mark string, members facts.ExprID, c *context) {
	c.pkg = jvm.Join(c.pkg, name)
	x.packages = append(x.packages, c.pkg)
	relative := strings.TrimPrefix(strings.TrimPrefix(c.pkg, x.b.Str(x.b.Info().Package)), ".")
	x.b.Export(mark+relative, facts.Unknown, 1)
	if members != facts.Unknown {
		x.b.Export(facts.WholeModuleName, members, 1)
	}
}

// inPackage reports whether a declaration's parent is a file or a package, not a class or function.
func (x *extractor) inPackage(parent facts.DeclID) bool {
	return parent == facts.Top || x.Kind(x.declared[parent]) == ast.Package
}
