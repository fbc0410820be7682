package extract

import (
	"bytes"

	"skel/index/internal/syntax"
)

// A Header writes declarations on one line, without their bodies.
type Header struct {
	Tree *syntax.Tree
	// Elide returns what stands in for a node, if it is not shown.
	Elide func(syntax.ID) (string, bool)
	line  Line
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
		if len(h.line) > MaxSignature {
			return
		}
		replacement, elided := h.Elide(c)
		if !elided {
			c++
			continue
		}
		h.line.Write(t.Slice(start, t.Nodes[c].Start))
		if end := t.Nodes[c].End; replacement == "" && int(end) < len(t.Source) && bytes.IndexByte([]byte(")],"), t.Source[end]) >= 0 {
			h.line = bytes.TrimRight(h.line, " ")
		}
		h.Text(replacement)
		start, c = t.Nodes[c].End, t.Nodes[c].After
	}
	h.line.Write(t.Slice(start, end))
}

// Initializer appends the start of a value.
func (h *Header) Initializer(n syntax.ID) {
	if len(h.line) > MaxSignature {
		return
	}
	limit := len(h.line) + MaxInitializer
	if h.Until(n, syntax.None); len(h.line) > limit {
		h.line = Line(Clip(string(h.line), limit))
	}
}

// Finish returns what was written, without the punctuation that led to a body, and starts anew.
func (h *Header) Finish() string {
	text := bytes.TrimSuffix(bytes.TrimRight(h.line, " ;"), []byte(" ="))
	h.line = h.line[:0]
	return Clip(string(bytes.TrimSpace(text)), MaxSignature)
}
