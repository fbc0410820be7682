package outline

import (
	"skel/index/internal/facts"
	"skel/index/internal/lang"
)

var jsonLanguages = dataLanguages(lang.Language{Name: "JSON", Extensions: []string{".json", ".jsonc", ".json5"}, LineComment: "//"}, scanJSON)

var jsonNotation = notation{lineComment: "//", blockComments: true, stringEnd: escapedStringEnd, inWords: "$.+-"}

// A jsonScanner takes comments, last commas and bare keys too, since many tools' settings have them.
type jsonScanner struct {
	lexer
	tree *tree
}

func scanJSON(b *facts.Builder, t *tree, text string) {
	s := jsonScanner{newLexer(b, &jsonNotation, text), t}
	for !s.done() { // some files have a value on each line
		if s.token.text == "}" || s.token.text == "]" || s.token.text == ":" {
			b.Problem(s.token.line, "syntax error")
		}
		s.value(root)
	}
}

// value reads the value of a part. It only recurses as deep as the tree gathers.
func (s *jsonScanner) value(at int) {
	switch {
	case at == dropped:
		s.skip()
	case s.token.text == "{":
		s.elements("}", func() { s.member(at) })
	case s.token.text == "[":
		s.elements("]", func() {
			s.tree.parts[at].items++
			s.skip()
		})
	default:
		s.next()
	}
}

func (s *jsonScanner) elements(closer string, read func()) {
	opened := s.next().line
	for !s.accept(closer) {
		if s.done() {
			s.b.Problem(opened, "unclosed bracket")
			return
		}
		read()
		if !s.accept(",") && s.token.text != closer && !s.done() {
			s.b.Problem(s.lastLine, "syntax error")
		}
	}
}

func (s *jsonScanner) member(parent int) {
	key := s.token
	s.skip()
	if !s.accept(":") || s.token.text == "," || s.token.text == "}" {
		s.b.Problem(key.line, "syntax error")
		return
	}
	at, first := s.tree.add(parent, part{name: unquoted(key.text), comment: key.comment, line: key.line}), s.token
	s.value(at)
	if at != dropped {
		s.tree.parts[at].value, s.tree.parts[at].end = s.since(first), s.lastLine
	}
}
