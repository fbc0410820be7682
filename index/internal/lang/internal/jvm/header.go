package jvm

import (
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/lang/internal/extract"
	"skel/index/internal/syntax"
)

// MaxAnnotation is the longest argument list of an annotation that is shown; it may hold a route.
const MaxAnnotation = 80

// Document gives d the comment before n, and notes a deprecation that the comment states.
func Document(b *facts.Builder, d facts.DeclID, comments *extract.Comments, t *syntax.Tree, n syntax.ID) {
	doc := comments.Before(t, n)
	if b.Decl(d).Doc = b.Store(doc); doc != "" && strings.Contains(t.Text(n-1), "@deprecated") {
		b.Decl(d).Flags |= facts.Deprecated
	}
}
