package jvm

import (
	"bytes"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/lang/internal/extract"
	"skel/index/internal/syntax"
)

// MaxAnnotation is the longest argument list of an annotation that is shown; it may hold a route.
const MaxAnnotation = 80

// A Header writes declarations on one line, without their bodies.
type Header struct {
	Tree *syntax.Tree
	// Elide returns what stands in for a node, if it is not shown.
	Elide func(syntax.ID) (string, bool)
	line  extract.Line
}

// Text appends text of the caller's own.
func (h *Header) Text(text string) { h.line = append(h.line, text...) }

// Until appends the source of n that comes before its descendant stop, or all of it if that is None.
func (h *Header) Until(n, stop syntax.ID) {
	t := h.Tree
	start, end, after := t.Nodes[n].Start, t.Nodes[n].End, t.Nodes[n].After
	if stop != syntax.None {
		end, after = t.Nodes[stop].Start, stop
	}
	for c := n; c < after; {
		if len(h.line) > extract.MaxSignature {
			return
		}
		replacement, elided := h.Elide(c)
		if !elided {
			c++
			continue
		}
		h.line.Write(t.Slice(start, t.Nodes[c].Start))
		h.Text(replacement)
		start, c = t.Nodes[c].End, t.Nodes[c].After
	}
	h.line.Write(t.Slice(start, end))
}

// Initializer appends the start of a value.
func (h *Header) Initializer(n syntax.ID) {
	if len(h.line) > extract.MaxSignature {
		return
	}
	limit := len(h.line) + extract.MaxInitializer
	if h.Until(n, syntax.None); len(h.line) > limit {
		h.line = extract.Line(extract.Clip(string(h.line), limit))
	}
}

// Finish returns what was written, without the punctuation that led to a body, and starts anew.
func (h *Header) Finish() string {
	text := bytes.TrimSuffix(bytes.TrimRight(h.line, " ;"), []byte(" ="))
	h.line = h.line[:0]
	return extract.Clip(string(bytes.TrimSpace(text)), extract.MaxSignature)
}

// Document gives d the comment before n, and notes a deprecation that the comment states.
func Document(b *facts.Builder, d facts.DeclID, comments *extract.Comments, t *syntax.Tree, n syntax.ID) {
	doc := comments.Before(t, n)
	if b.Decl(d).Doc = b.Store(doc); doc != "" && strings.Contains(t.Text(n-1), "@deprecated") {
		b.Decl(d).Flags |= facts.Deprecated
	}
}
