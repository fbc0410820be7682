package typescript

import "strings"

const maxDoc = 1500

// docBefore returns the comment that ends on the line before n, without its markers.
func (x *extractor) docBefore(n node) string {
	first, line := n, x.Nodes[n].Line
	for x.Kind(first-1) == kComment && x.EndLine(first-1)+1 >= line && x.startsLine(first-1) {
		first--
		if line = x.Nodes[first].Line; strings.HasPrefix(x.Text(first), "/*") && !isDirective(strings.Trim(x.Text(first), "/* ")) {
			break
		}
	}
	var doc strings.Builder
	for ; first < n && doc.Len() < maxDoc; first++ {
		comment := x.Text(first)
		if strings.Contains(comment, "@license") || strings.Contains(comment, "SPDX-License-Identifier") {
			continue
		}
		for text := range strings.Lines(strings.TrimSuffix(comment, "*/")) {
			text = strings.TrimSpace(strings.TrimLeft(strings.TrimSpace(text), "/*"))
			if text != "" && !isDirective(text) && doc.Len() < maxDoc {
				doc.WriteString(text)
				doc.WriteByte('\n')
			}
		}
	}
	return clip(strings.TrimSpace(doc.String()), maxDoc)
}

// startsLine tells a comment of its own from one that trails the line before.
func (x *extractor) startsLine(comment node) bool {
	i := int(x.Nodes[comment].Start) - 1
	for i >= 0 && (x.Source[i] == ' ' || x.Source[i] == '\t') {
		i--
	}
	return i < 0 || x.Source[i] == '\n'
}

func isDirective(text string) bool {
	for _, prefix := range [...]string{"eslint", "@ts-", "prettier-", "istanbul ", "tslint:", "biome-", "@flow", "<reference"} {
		if strings.HasPrefix(text, prefix) {
			return true
		}
	}
	return false
}
