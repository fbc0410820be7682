package outline

import (
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/lang"
)

var yamlLanguages = dataLanguages(lang.Language{Name: "YAML", Extensions: []string{".yaml", ".yml"}, LineComment: "#"}, scanYAML)

// A yamlScanner goes by indentation alone, so it also reads templates, which no parser of the format accepts.
type yamlScanner struct {
	*tree
	b       *facts.Builder
	open    []openKey
	comment string // on the lines just above
	// closer must still come for the bracket or quote that was opened on line opened.
	closer string
	opened uint32
}

// An openKey is a key or a list's item that the current line may belong to.
type openKey struct {
	indent, at int
	isItem     bool
	// isLeaf says that what is indented below it holds no keys to gather.
	isLeaf bool
	// keyIndent is that of the keys inside it, once there is one.
	keyIndent int
}

func scanYAML(b *facts.Builder, t *tree, text string) {
	if start := strings.TrimSpace(text); strings.HasPrefix(start, "{") && !isTemplateLine(start) {
		scanJSON(b, t, text)
		return
	}
	s := yamlScanner{tree: t, b: b, open: []openKey{{indent: -1, at: root, keyIndent: -1}}}
	number := uint32(0)
	for line := range strings.Lines(text) {
		number++
		s.read(strings.TrimRight(line, " \t\r\n"), number)
	}
	s.endValue()
}

func isTemplateLine(text string) bool {
	return strings.HasPrefix(text, "{{") || strings.HasPrefix(text, "{%") || strings.HasPrefix(text, "{#") || strings.HasPrefix(text, "<%")
}

func (s *yamlScanner) innermost() *openKey { return &s.open[len(s.open)-1] }

func (s *yamlScanner) read(line string, number uint32) {
	text, comment := strings.TrimLeft(line, " \t"), s.comment
	indent := len(line) - len(text)
	s.comment = ""
	switch {
	case text == "" || isTemplateLine(text):
		return
	case text[0] == '#':
		s.comment = comment[:min(len(comment), maxDoc)] + text + "\n"
		return
	case strings.HasPrefix(line, "---") || line == "..." || line[0] == '%':
		s.endValue()
		s.open = s.open[:1]
		s.open[0].keyIndent = -1
		return
	case s.innermost().isLeaf && indent > s.innermost().indent, text[0] == ']', text[0] == '}':
		if strings.Contains(text, s.closer) {
			s.closer = ""
		}
	default:
		s.endValue()
		s.entry(text, indent, part{comment: comment, line: number})
	}
	for _, key := range s.open {
		s.extend(key.at, number)
	}
}

func (s *yamlScanner) endValue() {
	if s.closer != "" {
		s.b.Problem(s.opened, "unclosed bracket or quote")
	}
	s.closer = ""
}

// entry reads a line that starts a key, an item or a value.
func (s *yamlScanner) entry(text string, indent int, p part) {
	isItem := text == "-" || strings.HasPrefix(text, "- ")
	// A list may be indented as far as its key.
	for last := s.innermost(); last.indent > indent || last.indent == indent && (!isItem || last.isItem || last.isLeaf); last = s.innermost() {
		s.open = s.open[:len(s.open)-1]
	}
	parent := s.innermost()
	if isItem {
		s.open = append(s.open, openKey{indent: indent, at: s.item(parent.at, strings.TrimSpace(text[1:]), p), isItem: true, isLeaf: true})
		return
	}
	key, value, isKey := cutYAMLKey(text)
	if !isKey {
		if parent.keyIndent >= 0 && text[0] != '?' && text[0] != ':' {
			s.b.Problem(p.line, "syntax error")
		} else if parent.at != root { // its value starts on a line of its own
			parent.isLeaf = true
		}
		return
	}
	if parent.keyIndent >= 0 && parent.keyIndent != indent {
		s.b.Problem(p.line, "wrong indentation")
	}
	parent.keyIndent = indent
	p.name, p.value = unquoted(key), value
	at := dropped
	if key != "<<" {
		at = s.add(parent.at, p)
	}
	s.open = append(s.open, openKey{indent: indent, at: at, isLeaf: value != "" || at == dropped, keyIndent: -1})
	if kind := strings.IndexByte(`[{"'`, (value + " ")[0]); kind >= 0 && !strings.Contains(value[1:], `]}"'`[kind:kind+1]) {
		s.closer, s.opened = `]}"'`[kind:kind+1], p.line
	}
}

// item counts an item of a list. One that starts with its name, as a step or a container does, is a part.
func (s *yamlScanner) item(parent int, text string, p part) int {
	if parent == dropped {
		return dropped
	}
	s.parts[parent].items++
	key, value, isKey := cutYAMLKey(text)
	if !isKey || value == "" || key != "name" && key != "id" || s.parts[parent].depth == s.maxDepth {
		return dropped
	}
	p.name, p.head = unquoted(value), "- "+key+": "+unquoted(value)
	return s.add(parent, p)
}

// cutYAMLKey takes "key: value" apart. The value comes without its anchor, its tag and a comment.
func cutYAMLKey(text string) (key, value string, ok bool) {
	if text == "" || text[0] == '[' || text[0] == '{' {
		return "", "", false
	}
	quoted := max(0, escapedStringEnd(text))
	colon := strings.Index(strings.ReplaceAll(text[quoted:], "\t", " ")+" ", ": ")
	if colon < 0 || quoted+colon == 0 {
		return "", "", false
	}
	key, value = strings.TrimSpace(text[:quoted+colon]), strings.TrimSpace(text[quoted+colon+1:])
	for strings.HasPrefix(value, "&") || strings.HasPrefix(value, "!") {
		_, value, _ = strings.Cut(value, " ")
		value = strings.TrimSpace(value)
	}
	if value == "" || value[0] == '#' {
		return key, "", true
	}
	quoted = escapedStringEnd(value)
	if quoted >= 0 && value[0] != '[' && value[0] != '{' {
		rest, _, _ := strings.Cut(value[quoted:], " #")
		value = strings.TrimSpace(value[:quoted] + rest)
	}
	return key, value, true
}
