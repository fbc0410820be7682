package jvm

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"skel/index/internal/facts"
	"skel/index/internal/lang/internal/extract"
	"skel/index/internal/syntax"
)

// MaxAnnotation is the longest argument list of an annotation that is shown; it may hold a route.
const MaxAnnotation = 80

// Document gives d the comment before n, and notes a deprecation that the comment states.
func Document(b *facts.Builder, d facts.DeclID, comments *extract.Comments, t *syntax.Tree, n syntax.ID) {
	doc := comments.Before(t, n)
	if b.Decl(d).Doc = b.Store(plain(doc)); doc != "" && strings.Contains(t.Text(n-1), "@deprecated") {
		b.Decl(d).Flags |= facts.Deprecated
	}
}

var (
	// A link with a label shows the label, and any other inline tag its text.
	inlineTag = lazily(`\{@(?:link(?:plain)?\s+[\w.#]+(?:\([^)]*\))?\s+|(?:code|literal|link|linkplain|value|index|return)\s+)((?:[^{}]|\{[^{}]*\})+)\}`)
	markup    = lazily(`</?(?:p|b|i|em|tt|code|strong|pre|ul|ol|li|br|a|blockquote|cite|h\d)(?:\s+[a-z]+\s*=[^>]*)?/?>`)
)

func lazily(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

// plain drops Javadoc's markup, which costs tokens and says nothing.
func plain(doc string) string {
	if strings.Contains(doc, "<") {
		lines := strings.Split(markup().ReplaceAllString(strings.ReplaceAll(doc, "<p>", " "), ""), "\n")
		for i, line := range lines {
			lines[i] = strings.Join(strings.Fields(line), " ")
		}
		doc = strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), "\n")
	}
	if strings.Contains(doc, "{@") {
		doc = inlineTag().ReplaceAllString(doc, "$1")
	}
	return doc
}
