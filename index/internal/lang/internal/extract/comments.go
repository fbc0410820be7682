package extract

import (
	"strings"

	"skel/index/internal/syntax"
)

// MaxDoc is the most bytes of a doc comment that are kept.
const MaxDoc = 1500

// Comments describes a language's comments.
type Comments struct {
	Kind       syntax.Kind // of every comment node
	Markers    string      // the characters that open a comment's line, such as "/*"
	Directives []string    // how the lines start that speak to a tool
	Doc        string      // if set, how the comments start that count even with blank lines after them
}

// Before returns the comment that ends on the line before n, without its markers.
func (c *Comments) Before(t *syntax.Tree, n syntax.ID) string {
	if n == syntax.None {
		return ""
	}
	first, line := n, t.Nodes[n].Line
	if c.Doc != "" && t.Kind(n-1) == c.Kind && strings.HasPrefix(t.Text(n-1), c.Doc) {
		return c.Clean(t, n-1, n)
	}
	for t.Kind(first-1) == c.Kind && t.EndLine(first-1)+1 >= line && startsLine(t, first-1) {
		first--
		if line = t.Nodes[first].Line; strings.HasPrefix(t.Text(first), "/*") && !c.isDirective(strings.Trim(t.Text(first), "/* ")) {
			break
		}
	}
	return c.Clean(t, first, n)
}

// Clean returns the text of the comment nodes from first up to end, without markers, directives and licences.
func (c *Comments) Clean(t *syntax.Tree, first, end syntax.ID) string {
	var doc strings.Builder
	for ; first < end && doc.Len() < MaxDoc; first++ {
		comment := t.Text(first)
		if strings.Contains(comment, "@license") || strings.Contains(comment, "SPDX-License-Identifier") {
			continue
		}
		for text := range strings.Lines(strings.TrimSuffix(comment, "*/")) {
			text = strings.TrimSpace(strings.TrimLeft(strings.TrimSpace(text), c.Markers))
			if text != "" && !c.isDirective(text) && doc.Len() < MaxDoc {
				doc.WriteString(text)
				doc.WriteByte('\n')
			}
		}
	}
	return Clip(strings.TrimSpace(doc.String()), MaxDoc)
}

// startsLine tells a comment of its own from one that trails the line before.
func startsLine(t *syntax.Tree, comment syntax.ID) bool {
	i := int(t.Nodes[comment].Start) - 1
	for i >= 0 && (t.Source[i] == ' ' || t.Source[i] == '\t') {
		i--
	}
	return i < 0 || t.Source[i] == '\n'
}

func (c *Comments) isDirective(text string) bool {
	for _, prefix := range c.Directives {
		if strings.HasPrefix(text, prefix) {
			return true
		}
	}
	return false
}
