package angular

import (
	"slices"
	"strings"

	"skel/index/internal/lazy"
)

// A span is a piece of a template, with the line that it starts on.
type span struct {
	text string
	line uint32
}

// An item is a piece of markup that holds expressions or bounds a scope.
type item struct {
	kind       itemKind
	name       string // of a tag or a block
	code       span   // an expression, or a block's parameters; its line is the item's
	attributes []attribute
}

type itemKind uint8

const (
	openTag itemKind = iota
	closeTag
	interpolation
	openBlock // also a brace of a plural message, which has no name
	closeBlock
	letDeclaration
)

type attribute struct {
	name  span
	value span
}

var (
	blockNames = []string{"if", "else", "for", "empty", "switch", "case", "default", "defer", "placeholder", "loading", "error"}
	voidTags   = []string{"area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "param", "source", "track", "wbr"}
)

// A scanner cuts a template into items.
type scanner struct {
	span    // what is left
	items   []item
	problem func(line uint32, cause string)
}

func scan(template span, problem func(line uint32, cause string)) []item {
	s := scanner{span: template, problem: problem}
	for {
		next := strings.IndexAny(s.text, "<{}@")
		if next < 0 {
			return s.items
		}
		s.take(next)
		switch s.text[0] {
		case '<':
			s.tag()
		case '{':
			s.brace()
		case '}':
			s.items = append(s.items, item{kind: closeBlock, code: s.take(1)})
		default:
			s.block()
		}
	}
}

// take removes the first n bytes, or all there are, and returns them.
func (s *span) take(n int) span {
	n = min(n, len(s.text))
	taken := span{s.text[:n], s.line}
	s.text, s.line = s.text[n:], s.line+uint32(strings.Count(taken.text, "\n"))
	return taken
}

// takeUntil stops before any of the bytes of stops.
func (s *span) takeUntil(stops string) span {
	if end := strings.IndexAny(s.text, stops); end >= 0 {
		return s.take(end)
	}
	return s.take(len(s.text))
}

const spaces = " \t\r\n\f"

func (s *span) skipSpace() { s.take(len(s.text) - len(strings.TrimLeft(s.text, spaces))) }

func (s *span) accept(prefix string) bool {
	found := strings.HasPrefix(s.text, prefix)
	if found {
		s.take(len(prefix))
	}
	return found
}

func (s *span) word() span {
	end := 0
	for end < len(s.text) && isWordByte(s.text[end]) {
		end++
	}
	return s.take(end)
}

func isWordByte(c byte) bool { return isLetter(c) || isDigit(c) || c == '_' || c == '$' || c >= 0x80 }
func isLetter(c byte) bool   { return 'a' <= c|0x20 && c|0x20 <= 'z' }
func isDigit(c byte) bool    { return '0' <= c && c <= '9' }

// maxCode bounds the search for the end of an expression, so that many unclosed ones cost no more than their number.
const maxCode = 8 << 10

// takeCode returns what comes before an end that is in no string or bracket, and removes that end too.
// If there is none, it returns the rest of the line, up to a tag.
func (s *span) takeCode(end string) (code span, isClosed bool) {
	var quote byte
	depth := 0
	for i := 0; i < min(len(s.text), maxCode); i++ {
		switch c := s.text[i]; {
		case quote != 0 && c == '\\':
			i++
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case depth <= 0 && strings.HasPrefix(s.text[i:], end):
			code = s.take(i)
			s.take(len(end))
			return code, true
		case c == '"' || c == '\'' || c == '`':
			quote = c
		case c == '(' || c == '{':
			depth++
		case c == ')' || c == '}':
			depth--
		case strings.HasPrefix(s.text[i:], "</"):
			return s.takeUntil("<\n"), false
		}
	}
	return s.takeUntil("<\n"), false
}

func (s *scanner) code(end string) span {
	code, isClosed := s.takeCode(end)
	if !isClosed {
		s.problem(code.line, "a template lacks a closing "+end)
	}
	return code
}

// skipPast passes over text in which nothing is bound.
func (s *scanner) skipPast(end string) {
	at := strings.Index(s.text, end)
	if at < 0 {
		s.problem(s.line, "a template lacks a closing "+end)
		at = len(s.text)
	}
	s.take(at)
}

func (s *scanner) tag() {
	switch {
	case s.accept("<!--"):
		s.skipPast("-->")
	case s.accept("</"):
		name := s.takeUntil(spaces + "<>")
		s.items = append(s.items, item{kind: closeTag, name: name.text, code: name})
	case s.accept("<") && s.text != "" && isLetter(s.text[0]):
		name := s.takeUntil(spaces + "/<>")
		tag := item{kind: openTag, name: name.text, code: name}
		isClosed := s.attributes(&tag) || slices.Contains(voidTags, tag.name)
		s.items = append(s.items, tag)
		isPlain := slices.ContainsFunc(tag.attributes, func(a attribute) bool { return a.name.text == "ngNonBindable" })
		if isClosed {
			s.items = append(s.items, item{kind: closeTag, name: tag.name, code: name})
		} else if isPlain || tag.name == "style" || tag.name == "script" {
			s.skipPast("</" + tag.name)
		}
	}
}

// attributes reads the rest of a tag, and reports whether it closes itself.
func (s *scanner) attributes(tag *item) bool {
	for {
		s.skipSpace()
		switch {
		case s.accept(">"):
			return false
		case s.accept("/>"):
			return true
		case s.text == "" || s.text[0] == '<':
			s.problem(tag.code.line, "a template's tag does not end")
			return false
		}
		a := attribute{name: s.takeUntil(spaces + "=/<>")}
		s.skipSpace()
		if s.accept("=") {
			a.value = s.value()
		} else if a.name.text == "" {
			s.take(1)
		}
		tag.attributes = append(tag.attributes, a)
	}
}

func (s *scanner) value() span {
	s.skipSpace()
	if s.text == "" || s.text[0] != '"' && s.text[0] != '\'' {
		return s.takeUntil(spaces + ">")
	}
	quote := s.take(1).text
	value := s.takeUntil(quote)
	s.take(1)
	return value
}

var messageHead = lazy.Regexp(`^([^{}]+?),\s*(?:plural|select|selectordinal)\s*,`)

// maxSubject bounds the expression that a message starts with.
const maxSubject = 300

// brace reads an interpolation, or a brace of a message such as "{count, plural, =1 {one} other {{{ count }}}}".
func (s *scanner) brace() {
	if !strings.HasPrefix(s.text, "{{{") && s.accept("{{") {
		s.items = append(s.items, item{kind: interpolation, code: s.code("}}")})
		return
	}
	s.take(1)
	s.items = append(s.items, item{kind: openBlock, code: span{line: s.line}})
	if head := messageHead().FindStringSubmatch(s.text[:min(len(s.text), maxSubject)]); head != nil {
		s.items = append(s.items, item{kind: interpolation, code: s.take(len(head[1]))})
	}
}

func (s *scanner) block() {
	s.take(1)
	name := s.word()
	s.skipSpace()
	if name.text == "let" {
		s.items = append(s.items, item{kind: letDeclaration, code: s.code(";")})
		return
	}
	if !slices.Contains(blockNames, name.text) {
		return
	}
	block := item{kind: openBlock, name: name.text, code: span{line: name.line}}
	if name.text == "else" && s.accept("if") {
		block.name = "if"
		s.skipSpace()
	}
	if s.accept("(") {
		block.code = s.code(")")
		s.skipSpace()
	}
	s.items = append(s.items, block)
	if !s.accept("{") { // a case that shares the body of the next
		s.items = append(s.items, item{kind: closeBlock, code: span{line: s.line}})
	}
}
