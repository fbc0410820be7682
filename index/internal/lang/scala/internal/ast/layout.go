package ast

// A region is what line ends and indentation mean at the present place.
type region struct {
	// A line that is indented by less than indent ends the region. It is 0 within brackets.
	indent int
	// A line that starts with a dot or an operator continues an expression unless it is indented by less.
	floor int
	// statement is the indentation of the line on which the present statement starts.
	statement int
	joined    bool // line ends separate nothing, as within parentheses
}

// maxLookahead bounds a search along a line, in tokens.
const maxLookahead = 200

func (p *Parser) within(r region, parse func()) {
	outer := p.region
	p.region = r
	p.nested(func() ref { parse(); return 0 })
	p.region = outer
}

// enclosed parses what lies between the present bracket and its partner.
func (p *Parser) enclosed(parse func()) {
	partner := p.tok.partner
	r := region{statement: p.region.statement, joined: !p.is("{")}
	if partner == 0 {
		p.fail()
		r.indent, r.joined = r.statement+1, false
	}
	p.next()
	if p.within(r, parse); p.at < partner {
		p.fail()
	}
	p.seek(max(p.at, partner+1))
}

// list adds to n the elements between the present bracket and its partner, which commas part.
func (p *Parser) list(n ref, element func() ref) ref {
	p.enclosed(func() {
		p.add(n, 0, p.implicitMark())
		for !p.ended() {
			if p.add(n, 0, element()); !p.accept(",") {
				return
			}
		}
	})
	return p.close(n)
}

func (p *Parser) implicitMark() ref {
	next := p.peek(1)
	starts := next.class != operator && startsExpression(next) || definers[next.text] || modifiers[next.text] || next.text == "@"
	if p.is("implicit") && !p.atLambda(false) || p.is("using") && starts && !p.touches(p.at+1) {
		return p.leaf(Implicit)
	}
	return 0
}

// indented parses the lines that are indented as far as the present one.
func (p *Parser) indented(parse func()) {
	p.within(region{indent: p.tok.indent, floor: p.region.floor, statement: p.tok.indent}, parse)
}

// indentsAt reports whether a token starts a line that is indented within the present statement.
func (p *Parser) indentsAt(at int) bool {
	t := p.token(at)
	return t.startsLine && t.indent > p.region.statement && t.class != endOfFile && t.class != closer
}

func (p *Parser) outdents() bool { return p.tok.startsLine && p.tok.indent < p.region.indent }

// ended reports whether the present token lies past the region.
func (p *Parser) ended() bool {
	return p.tok.class == endOfFile || p.tok.class == closer && p.tok.partner != 0 || p.outdents()
}

// breaks reports whether a line end before the present token ends a statement.
func (p *Parser) breaks() bool { return p.tok.startsLine && !p.region.joined }

// continues accepts a keyword such as "else", unless its indentation gives it to an outer statement.
func (p *Parser) continues(keyword string) bool {
	if p.is(";") && keyword == "else" && p.peek(1).text == keyword {
		p.next()
	}
	return !p.outdents() && p.accept(keyword)
}

// attaches reports whether the present token is the given bracket and belongs to what precedes it.
func (p *Parser) attaches(bracket string) bool {
	if !p.is(bracket) || !p.breaks() {
		return p.is(bracket)
	}
	adjacent := p.tok.line <= p.tokens[p.at-1].line+1
	return !p.outdents() && adjacent && (bracket == "{" || p.indentsAt(p.at) && p.token(p.past(p.at)).text != "<-")
}

// onLine returns the place of the first of some keywords on the rest of the line from a place, outside brackets, or 0.
func (p *Parser) onLine(from int, stops map[string]bool) int {
	for range maxLookahead {
		t := p.token(from)
		if stops[t.text] {
			return from
		}
		if t.class == closer || t.class == endOfFile || t.startsLine {
			break
		}
		from = p.past(from)
	}
	return 0
}
