package ast

import "skel/index/internal/syntax"

// A place is the sort of list that statements stand in.
type place uint8

const (
	inTemplate place = iota // a file or the body of a type, where "case" starts an enum's case
	inBlock
)

// followers go on with a statement. Scala 2 lets them stand at any indentation.
var followers = set("else catch finally yield then do")

// statements adds to parent all the statements up to the end of the region.
func (p *Parser) statements(parent ref, in place) {
	for !p.endsStatements(in) {
		start := p.at
		if p.tok.startsLine {
			p.region.statement = p.tok.indent
		}
		switch {
		case p.accept(";"):
			continue
		case p.atEndMarker():
			p.seek(p.at + 2)
			if last := p.drafts[parent].last; last != 0 {
				p.close(last)
			}
			continue
		case p.strayFollower():
			p.next()
			p.add(parent, 0, p.body())
		default:
			p.statement(parent, in)
		}
		if p.at == start || !p.tok.startsLine && !p.is(";") && !p.strayFollower() && !p.endsStatements(in) {
			p.recover()
		}
	}
}

// strayFollower reports a keyword whose statement has ended early because of its odd indentation.
func (p *Parser) strayFollower() bool {
	return p.region.indent == 0 && p.tok.class == reserved && followers[p.tok.text] && !p.is("do")
}

// endsStatements reports whether the present token belongs to what holds a list of statements.
func (p *Parser) endsStatements(in place) bool {
	switch {
	case p.ended():
		return true
	case p.is("case"):
		return in == inBlock && !p.atDefinition()
	case p.is("do") && p.tok.startsLine: // Scala 2's loop
		return false
	default:
		return p.region.indent > 0 && (p.is(",") || followers[p.tok.text])
	}
}

func (p *Parser) recover() {
	p.fail()
	for first := true; !p.ended() && (first || !p.tok.startsLine && !p.is(";")); first = false {
		p.skip()
	}
}

func (p *Parser) atEndMarker() bool {
	if !p.is("end") || !p.tok.startsLine {
		return false
	}
	what, after := p.peek(1), p.peek(2)
	return !what.startsLine && (what.isName() || what.class == reserved && what.text != "=") && (after.startsLine || after.class == endOfFile)
}

func (p *Parser) statement(parent ref, in place) {
	switch next := p.peek(1); {
	case p.is("import"):
		p.imports(parent, Import)
	case p.is("export") && (next.class == word || next.text == "this") && !next.startsLine:
		p.imports(parent, Export)
	case p.is("package") && next.text != "object":
		p.add(parent, 0, p.packaging())
	case p.is("extension") && (next.text == "[" || next.text == "(") && p.atExtension():
		p.add(parent, 0, p.extension())
	case p.is("@") || p.atDefinition() || p.is("case"):
		p.definition(parent)
	case in == inBlock && p.atLambda(true):
		p.add(parent, 0, p.lambda(p.restOfBlock))
	default:
		p.add(parent, 0, p.expression())
	}
}

func (p *Parser) restOfBlock() ref {
	n := p.open(Block)
	p.within(p.region, func() { p.statements(n, inBlock) })
	return p.close(n)
}

func (p *Parser) packaging() ref {
	n := p.open(Package)
	p.next()
	p.add(n, NameField, p.path())
	if p.is(":") || p.attaches("{") {
		p.add(n, BodyField, p.template())
	}
	return p.close(n)
}

// path reads "a.b.c", up to a dot that no name follows.
func (p *Parser) path() ref {
	n := p.root()
	for p.is(".") && (p.peek(1).isName() || p.peek(1).text == "this" || p.peek(1).text == "super") {
		n = p.selection(n)
	}
	return n
}

func (p *Parser) imports(parent ref, kind syntax.Kind) {
	for more := true; more; more = p.is(",") {
		n := p.open(kind)
		p.next()
		var owner ref
		if p.peek(1).text == "." {
			owner = p.root()
			for p.is(".") && p.peek(2).text == "." && p.peek(1).class != opener {
				owner = p.selection(owner)
			}
			p.expect(".")
		}
		if p.add(n, OwnerField, owner); p.is("{") {
			p.list(n, p.selector)
		} else {
			p.add(n, 0, p.selector())
		}
		p.add(parent, 0, p.close(n))
	}
}

func (p *Parser) selector() ref {
	if p.is("_") || p.is("*") {
		return p.leaf(Wildcard)
	}
	if p.is("given") {
		n := p.leaf(Wildcard)
		if !p.tok.startsLine && (p.tok.class == word || p.is("(")) {
			p.infixType()
		}
		return p.close(n)
	}
	n := p.open(Selector)
	if p.add(n, NameField, p.identifier(Identifier)); p.accept("=>") || !p.tok.startsLine && p.accept("as") {
		p.add(n, AliasField, p.identifier(Identifier))
	}
	return p.close(n)
}

// template reads the members in braces, or after a colon or "with" that ends its line.
func (p *Parser) template() ref {
	n := p.open(Template)
	members := func() {
		p.add(n, 0, p.selfType())
		p.statements(n, inTemplate)
	}
	if !p.is("{") {
		p.next()
	}
	switch {
	case p.is("{") && (!p.tok.startsLine || p.drafts[n].start == p.tok.start):
		p.enclosed(members)
	case p.indentsAt(p.at):
		p.members(members)
	}
	return p.close(n)
}

// members parses all the lines that are indented within the present statement, however far.
func (p *Parser) members(parse func()) {
	indent := p.region.statement + 1
	p.within(region{indent: indent, floor: indent, statement: p.tok.indent}, parse)
}

func (p *Parser) selfType() ref {
	if p.tok.class != word && !p.is("this") && !p.is("_") || p.peek(1).text != "=>" && !p.atSelfAscription() {
		return 0
	}
	n := p.open(SelfType)
	if p.add(n, NameField, p.leaf(Identifier)); p.accept(":") {
		p.add(n, TypeField, p.infixType())
	}
	p.expect("=>")
	return p.close(n)
}

// atSelfAscription looks for "name: A with B =>", which may take several lines.
func (p *Parser) atSelfAscription() bool {
	if p.peek(1).text != ":" {
		return false
	}
	for at, steps := p.at+2, 0; steps < maxLookahead; at, steps = p.past(at), steps+1 {
		t, before := p.token(at), p.token(at-1)
		switch {
		case t.text == "=>":
			return true
		case t.text == "with" || t.text == "&" || t.text == "." || t.text == "type" && before.text == "." || t.text == "#" || t.text == "@":
		case !t.isName() && t.class != opener, t.startsLine && before.text != "with" && before.text != "&" && before.text != ":":
			return false
		}
	}
	return false
}
