package ast

import (
	"unsafe"

	"skel/index/internal/syntax"
)

// maxNesting bounds the parser's recursion.
const maxNesting = 400

// A draft is a node while the tree is built. Operators wrap what was read before them, so the nodes are put in
// pre-order only at the end.
type draft struct {
	start, end, line  uint32
	first, last, next ref
	kind              syntax.Kind
	field             syntax.Field
}

// A ref is a place in Parser.drafts; 0 is no node.
type ref uint32

// A Parser serves one goroutine at a time. The zero value is ready.
type Parser struct {
	lexer  lexer
	tokens []token
	drafts []draft
	tree   syntax.Tree

	at        int    // the next token
	text      string // of that token
	nesting   int
	errorLine uint32
	mode      mode
	comments  []token // those that are not yet in the tree
}

// A mode is what the surroundings allow an expression.
type mode struct {
	spansLines bool // inside brackets, a line's end means nothing
	noLambda   bool // after "by" in a class's header, a brace opens the class's body
}

// Parse returns the tree of source, which is valid until the next Parse.
func (p *Parser) Parse(source []byte) syntax.Tree {
	p.lexer.run(unsafe.String(unsafe.SliceData(source), len(source)))
	*p = Parser{lexer: p.lexer, tokens: p.lexer.tokens, comments: p.lexer.comments, errorLine: p.lexer.unclosed,
		drafts: append(p.drafts[:0], draft{}), tree: syntax.Tree{Source: source, Nodes: append(p.tree.Nodes[:0], syntax.Node{After: syntax.Root})}}
	p.text = p.ahead(0)
	file := p.open(File)
	for p.statements(file, false); p.kind() != tEnd; p.statements(file, false) {
		p.fail()
		p.next()
	}
	if p.errorLine != 0 {
		p.tree.HasError = true
		problem := p.open(syntax.Error)
		p.drafts[problem].line = p.errorLine
		p.add(file, 0, problem)
	}
	root := &p.drafts[file]
	root.start, root.end, root.line = 0, uint32(len(source)), 1
	p.flatten(file, syntax.None, 0)
	return p.tree
}

func (p *Parser) flatten(r ref, parent syntax.ID, depth int) {
	d, id := p.drafts[r], syntax.ID(len(p.tree.Nodes))
	p.tree.Nodes = append(p.tree.Nodes, syntax.Node{Start: d.start, End: d.end, Line: d.line, Parent: parent, Kind: d.kind, Field: d.field})
	for c := d.first; c != 0; c = p.drafts[c].next {
		if depth == syntax.MaxDepth {
			p.tree.TooDeep = true
			break
		}
		p.placeComments(id, p.drafts[c].start)
		p.flatten(c, id, depth+1)
	}
	p.placeComments(id, d.end)
	p.tree.Nodes[id].After = syntax.ID(len(p.tree.Nodes))
}

func (p *Parser) placeComments(parent syntax.ID, before uint32) {
	for ; len(p.comments) > 0 && p.comments[0].end <= before; p.comments = p.comments[1:] {
		c := p.comments[0]
		p.tree.Nodes = append(p.tree.Nodes, syntax.Node{Start: c.start, End: c.end, Line: c.line, Parent: parent,
			After: syntax.ID(len(p.tree.Nodes) + 1), Kind: Comment})
	}
}

func (p *Parser) token(ahead int) token { return p.tokens[min(p.at+ahead, len(p.tokens)-1)] }

func (p *Parser) kind() tokenKind { return p.tokens[p.at].kind }

func (p *Parser) ahead(n int) string {
	t := p.token(n)
	return p.lexer.source[t.start:t.end]
}

// touches reports whether token number n ahead has this text and no space before it.
func (p *Parser) touches(n int, text string) bool {
	return p.ahead(n) == text && p.token(n).start == p.token(n-1).end
}

// continues reports whether the next token may go on with what is before it.
func (p *Parser) continues() bool { return p.mode.spansLines || !p.tokens[p.at].startsLine }

func (p *Parser) next() {
	p.at = min(p.at+1, len(p.tokens)-1)
	p.text = p.ahead(0)
}

func (p *Parser) rewind(at int) {
	p.at = at
	p.text = p.ahead(0)
}

func (p *Parser) accept(text string) bool {
	if p.text != text {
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

func (p *Parser) fail() {
	if line := p.tokens[p.at].line; p.errorLine == 0 || line < p.errorLine {
		p.errorLine = line
	}
}

// enter goes a level deeper if the limit allows; then leave must follow.
func (p *Parser) enter() bool {
	if p.nesting == maxNesting {
		p.tree.TooDeep = true
		return false
	}
	p.nesting++
	return true
}

func (p *Parser) leave() { p.nesting-- }

// open starts a node at the next token.
func (p *Parser) open(kind syntax.Kind) ref {
	t := p.tokens[p.at]
	p.drafts = append(p.drafts, draft{start: t.start, end: t.start, line: t.line, kind: kind})
	return ref(len(p.drafts) - 1)
}

// wrap starts a node whose first child has been read, if it has one.
func (p *Parser) wrap(kind syntax.Kind, field syntax.Field, child ref) ref {
	n := p.open(kind)
	if child != 0 {
		p.drafts[n].start, p.drafts[n].line = p.drafts[child].start, p.drafts[child].line
		p.add(n, field, child)
	}
	return n
}

func (p *Parser) add(parent ref, field syntax.Field, child ref) {
	if child == 0 {
		return
	}
	p.drafts[child].field = field
	d := &p.drafts[parent]
	if d.last == 0 {
		d.first = child
	} else {
		p.drafts[d.last].next = child
	}
	d.last = child
}

// close ends a node after the last token that was read.
func (p *Parser) close(n ref) ref {
	d := &p.drafts[n]
	d.end = max(d.start, p.tokens[max(p.at, 1)-1].end, p.drafts[d.last].end)
	return n
}

func (p *Parser) leaf(kind syntax.Kind) ref {
	n := p.open(kind)
	p.next()
	return p.close(n)
}

func (p *Parser) isName() bool { return p.kind() == tWord && !isReserved(p.text) }

func (p *Parser) ident() ref {
	if !p.isName() {
		p.fail()
		return 0
	}
	return p.leaf(Ident)
}

func isReserved(word string) bool {
	switch word {
	case "as", "break", "class", "continue", "do", "else", "false", "for", "fun", "if", "in", "interface", "is", "null", "object",
		"package", "return", "super", "this", "throw", "true", "try", "typealias", "val", "var", "when", "while":
		return true
	}
	return false
}

// list reads the opening bracket, items between commas, and the closing bracket.
func (p *Parser) list(n ref, closing string, item func() ref) ref {
	outer := p.mode
	p.mode = mode{spansLines: true}
	for p.next(); p.text != closing; {
		p.add(n, 0, item())
		if !p.accept(",") {
			break
		}
	}
	p.mode = outer
	p.expect(closing)
	return p.close(n)
}

// statements reads up to a closing brace or the end. In a class's body they are members.
func (p *Parser) statements(list ref, areMembers bool) {
	outer := p.mode
	p.mode = mode{}
	for p.kind() != tEnd && p.text != "}" {
		if p.accept(";") {
			continue
		}
		before := p.at
		if areMembers {
			p.add(list, 0, p.member())
		} else {
			p.add(list, 0, p.statement())
		}
		// A class's members may follow each other on one line.
		if p.at == before || !areMembers && !p.token(0).startsLine && p.text != ";" && p.text != "}" {
			p.skipRest(list, p.at == before)
		}
	}
	p.mode = outer
}

// skipRest drops the rest of a line that makes no sense. A block in it is read, so that the braces stay paired.
func (p *Parser) skipRest(list ref, mustMove bool) {
	p.fail()
	for ; p.kind() != tEnd && p.text != "}" && (mustMove || !p.token(0).startsLine); mustMove = false {
		if p.text == "{" && p.nesting < maxNesting {
			p.add(list, 0, p.block())
		} else {
			p.next()
		}
	}
}

func (p *Parser) block() ref {
	if p.text != "{" || !p.enter() {
		p.fail()
		return 0
	}
	defer p.leave()
	n := p.open(Block)
	p.next()
	p.statements(n, false)
	p.expect("}")
	return p.close(n)
}
