package ast

import (
	"unsafe"

	"skel/index/internal/syntax"
)

// A Parser serves one goroutine at a time. Its zero value is ready.
type Parser struct {
	lexer  lexer
	tokens []token
	at     int
	tok    *token // tokens[at]
	region region

	drafts  []draft
	nodes   []syntax.Node
	unread  []comment // those that are not yet in nodes
	depth   int
	tooDeep bool
	broken  uint32 // the line of the first error
	blanks  int    // placeholders that no Section has taken yet
}

// A ref is a place in drafts; 0 is no node.
type ref int32

// A draft is a node whose place in pre-order is not yet known.
type draft struct {
	start, end, line  uint32
	first, last, next ref
	kind              syntax.Kind
	field             syntax.Field
}

// Parse returns the tree of source. The tree is valid until the next Parse.
func (p *Parser) Parse(source []byte) syntax.Tree {
	p.lexer.scan(unsafe.String(unsafe.SliceData(source), len(source)))
	*p = Parser{lexer: p.lexer, tokens: p.lexer.tokens, unread: p.lexer.comments, broken: p.lexer.broken,
		drafts: append(p.drafts[:0], draft{}), nodes: append(p.nodes[:0], syntax.Node{After: 1})}
	p.seek(1)
	root := p.open(syntax.Other)
	p.statements(root, inTemplate)
	size := uint32(len(source))
	if p.broken != 0 {
		p.add(root, 0, p.draft(draft{kind: syntax.Error, start: size, end: size, line: p.broken}))
	}
	p.drafts[root].start, p.drafts[root].end, p.drafts[root].line = 0, size, 1
	p.flatten(root, syntax.None, 0)
	return syntax.Tree{Source: source, Nodes: p.nodes, HasError: p.broken != 0, TooDeep: p.tooDeep}
}

func (p *Parser) flatten(r ref, parent syntax.ID, depth int) {
	d, self := &p.drafts[r], syntax.ID(len(p.nodes))
	p.nodes = append(p.nodes, syntax.Node{Start: d.start, End: d.end, Line: d.line, Parent: parent, Kind: d.kind, Field: d.field})
	for child := d.first; child != 0; child = p.drafts[child].next {
		if depth == syntax.MaxDepth {
			p.tooDeep = true
			break
		}
		p.commentsBefore(p.drafts[child].start, self)
		p.flatten(child, self, depth+1)
	}
	p.commentsBefore(d.end, self)
	p.nodes[self].After = syntax.ID(len(p.nodes))
}

func (p *Parser) commentsBefore(offset uint32, parent syntax.ID) {
	for ; len(p.unread) > 0 && p.unread[0].start < offset; p.unread = p.unread[1:] {
		c := p.unread[0]
		p.nodes = append(p.nodes, syntax.Node{Start: c.start, End: c.end, Line: c.line, Parent: parent, After: syntax.ID(len(p.nodes) + 1), Kind: Comment})
	}
}

func (p *Parser) draft(d draft) ref {
	p.drafts = append(p.drafts, d)
	return ref(len(p.drafts) - 1)
}

// open starts a node at the present token.
func (p *Parser) open(kind syntax.Kind) ref {
	return p.draft(draft{kind: kind, start: p.tok.start, end: p.tok.start, line: p.tok.line})
}

// wrap starts a node at one that was read already, which becomes its first child.
func (p *Parser) wrap(kind syntax.Kind, field syntax.Field, child ref) ref {
	if child == 0 {
		return p.open(kind)
	}
	n := p.draft(draft{kind: kind, start: p.drafts[child].start, line: p.drafts[child].line})
	p.add(n, field, child)
	return n
}

// close ends a node with the last token that was read. A node without tokens is dropped.
func (p *Parser) close(n ref) ref {
	end := p.tokens[p.at-1].end
	if end <= p.drafts[n].start {
		return 0
	}
	p.drafts[n].end = end
	return n
}

func (p *Parser) add(parent ref, field syntax.Field, child ref) {
	if child == 0 {
		return
	}
	d := &p.drafts[parent]
	if d.first == 0 {
		d.first = child
	} else {
		p.drafts[d.last].next = child
	}
	d.last, p.drafts[child].field = child, field
}

// leaf makes a node of the present token.
func (p *Parser) leaf(kind syntax.Kind) ref {
	n := p.open(kind)
	p.next()
	return p.close(n)
}

func (p *Parser) kind(n ref) syntax.Kind { return p.drafts[n].kind }

func (p *Parser) token(at int) *token { return &p.tokens[min(at, len(p.tokens)-1)] }

func (p *Parser) seek(at int) {
	p.at = min(at, len(p.tokens)-1)
	p.tok = &p.tokens[p.at]
}

func (p *Parser) next() { p.seek(p.at + 1) }

func (p *Parser) peek(ahead int) *token { return p.token(p.at + ahead) }

// past returns the place after a token, or after its partner if it opens a bracket.
func (p *Parser) past(at int) int { return max(at, p.token(at).partner) + 1 }

func (p *Parser) skip() { p.seek(p.past(p.at)) }

func (p *Parser) is(text string) bool { return p.tok.text == text }

func (p *Parser) accept(text string) bool {
	if !p.is(text) {
		return false
	}
	p.next()
	return true
}

func (p *Parser) expect(text string) {
	if !p.accept(text) {
		p.fail()
	}
}

// touches reports whether no space lies between a token and the one before.
func (p *Parser) touches(at int) bool { return p.token(at-1).end == p.token(at).start }

func (t *token) isName() bool { return t.class == word || t.class == operator }

func (p *Parser) identifier(kind syntax.Kind) ref {
	if !p.tok.isName() && !p.is("_") && !p.is("this") {
		return p.fail()
	}
	return p.leaf(kind)
}

func (p *Parser) fail() ref {
	if p.broken == 0 {
		p.broken = p.tok.line
	}
	return 0
}

// nested bounds the recursion: every cycle of the grammar passes through it.
func (p *Parser) nested(parse func() ref) ref {
	if p.depth >= syntax.MaxDepth {
		p.tooDeep = true
		return 0
	}
	p.depth++
	n := parse()
	p.depth--
	return n
}
