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
