package scala

import (
	"slices"

	"skel/index/internal/lang/scala/internal/ast"
)

// assignmentOperators change their left side, by assignment or as methods of a mutable collection.
// Not every operator that ends in "=" does: libraries use ":=" and "===" to build and compare values.
var assignmentOperators = []string{"+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "&&=", "||=", "<<=", ">>>=",
	"++=", "--=", "::=", ":::=", ":+=", "+:=", ":++=", "++:="}

// isWritten reports whether n is the target of an assignment. Writing an element, as in a.b(k) = v,
// writes its container; writing a member leaves its object a read.
func (x *extractor) isWritten(n node) bool {
	if x.Nodes[n].Field != ast.OwnerField {
		return false
	}
	switch parent := x.Parent(n); x.Kind(parent) {
	case ast.Assign:
		return true
	case ast.Infix:
		return slices.Contains(assignmentOperators, x.nameOf(parent))
	case ast.Apply:
		return x.isWritten(parent)
	default:
		return false
	}
}
