package scala

import (
	"skel/index/internal/facts"
	"skel/index/internal/lang/internal/jvm"
	"skel/index/internal/lang/scala/internal/ast"
)

// forwardExports makes what export clauses name the members of their class, and what a wildcard at the top level
// covers part of the package.
func (x *extractor) forwardExports() {
	named, whole := map[facts.DeclID][]facts.Property{}, map[facts.DeclID][]facts.Property{}
	var ofPackage []facts.ExprID
	for _, clause := range x.clauses {
		if x.Kind(clause) != ast.Export {
			continue
		}
		x.b.Info().Traits |= facts.Forwards
		owner := x.marks[clause].owner
		for n := range x.Children(clause) {
			switch {
			case x.inPackage(owner):
				if x.Kind(n) == ast.Wildcard {
					ofPackage = append(ofPackage, x.importOwner(clause))
				}
			case x.Kind(n) == ast.Wildcard:
				whole[owner] = append(whole[owner], facts.Property{Name: x.firstName(x.owner(clause)), Expr: x.importOwner(clause)})
			case x.Kind(n) == ast.Selector && x.name(x.localName(n)) != "_":
				name := x.name(x.localName(n))
				named[owner] = append(named[owner],
					facts.Property{Name: name, Expr: x.imported(n), Refers: true},
					facts.Property{Name: extensionPrefix + name, Expr: x.importedAs(n, extensionPrefix+x.nameOf(n)), Refers: true})
			}
		}
	}
	for i := range x.declared {
		class := facts.DeclID(i)
		if properties := named[class]; properties != nil {
			jvm.Hidden(&x.b, class, facts.ForwardedMember, 0, x.b.Object(properties))
		}
		if properties := whole[class]; properties != nil {
			jvm.Hidden(&x.b, class, facts.DelegatesMember, 0, x.b.Object(properties))
		}
	}
	if len(ofPackage) > 0 {
		x.b.Export(jvm.PackageObjectMark, facts.Unknown, 1)
		x.b.Export(facts.WholeModuleName, x.b.Merge(ofPackage...), 1)
	}
}

// firstName returns the a of "a.b.c", or nothing.
func (x *extractor) firstName(n node) string {
	if parts := x.dotted(n); parts != nil {
		return parts[0]
	}
	return ""
}
