// Package extract holds what every extractor needs: a table of scopes, lowering that visits a node once,
// and the writing of signatures and doc comments. It knows no language's grammar.
package extract

import (
	"skel/index/internal/facts"
	"skel/index/internal/syntax"
)

// RecordProblems notes why the facts of a tree will be incomplete, if they will.
func RecordProblems(b *facts.Builder, tree *syntax.Tree) {
	if tree.TooDeep {
		b.Problem(1, "nested too deeply")
	}
	if tree.HasError {
		b.Problem(max(1, tree.Nodes[tree.FirstError()].Line), "syntax error")
	}
}

// HandOver makes to the owner of n, and of the nodes below it that had the same owner.
func HandOver(tree *syntax.Tree, n syntax.ID, to facts.DeclID, ownerOf func(syntax.ID) *facts.DeclID) {
	from := *ownerOf(n)
	for c := n; n != syntax.None && c < tree.Nodes[n].After; c++ {
		if owner := ownerOf(c); *owner == from {
			*owner = to
		}
	}
}

// Reassigned returns the declared names of the variables that a file assigns to. declaredName leads from the left side
// of an assignment to such a name.
func Reassigned(tree *syntax.Tree, assignment syntax.Kind, left syntax.Field, declaredName func(syntax.ID) syntax.ID) map[syntax.ID]bool {
	reassigned := map[syntax.ID]bool{}
	for n := range syntax.ID(len(tree.Nodes)) {
		if tree.Kind(n) == assignment {
			reassigned[declaredName(tree.Child(n, left))] = true
		}
	}
	return reassigned
}
