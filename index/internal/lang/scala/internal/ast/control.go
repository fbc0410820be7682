package ast

import "skel/index/internal/syntax"

// control reads an expression of any sort.
func (p *Parser) control() ref {
	if next := p.peek(1); p.is("inline") && !next.startsLine && !p.touches(p.at+1) && next.class != operator && startsExpression(next) {
		p.next()
	}
	switch p.tok.text {
	case "if":
		return p.conditional()
	case "try":
		return p.try()
	case "for":
		return p.comprehension()
	case "while":
		n := p.leaf(syntax.Other)
		p.add(n, 0, p.condition("do"))
		p.add(n, 0, p.body())
		return p.close(n)
	case "do":
		n := p.leaf(syntax.Other)
		p.add(n, 0, p.body())
		p.accept(";")
		p.expect("while")
		p.add(n, 0, p.expression())
		return p.close(n)
	case "throw", "return":
		thrown := p.is("throw")
		n := p.leaf(syntax.Other)
		if thrown || startsExpression(p.tok) && (!p.tok.startsLine || p.indentsAt(p.at)) {
			p.add(n, 0, p.body())
		}
		return p.close(n)
	}
	if p.atLambda(false) {
		return p.lambda(p.body)
	}
	return p.operation()
}

func (p *Parser) conditional() ref {
	n := p.leaf(Branches)
	p.add(n, 0, p.condition("then"))
	if p.add(n, ValueField, p.body()); p.continues("else") {
		p.add(n, ValueField, p.body())
	}
	return p.close(n)
}

var endsCondition = set("then do if else while for ;")

// condition reads "(c)", or "c then" with the given keyword, where c too may start with a parenthesis.
func (p *Parser) condition(keyword string) (n ref) {
	if p.is("(") && !p.goesOn(p.past(p.at), keyword) {
		n = p.list(p.open(Tuple), p.expression)
		if p.is(keyword) && (keyword == "then" || !p.indentsAt(p.at)) {
			p.next()
		}
		return n
	}
	if p.tok.startsLine {
		n = p.body()
	} else {
		p.within(region{statement: p.region.statement, joined: true}, func() { n = p.expression() })
	}
	p.expect(keyword)
	return n
}

// goesOn reports whether the token at a place, after parentheses, still belongs to a condition.
func (p *Parser) goesOn(at int, keyword string) bool {
	t := p.token(at)
	if t.text == keyword {
		return false
	}
	infix := t.class == operator && t.text != "???" && !p.touches(at+1) && (!prefixOperators[t.text] || t.startsLine) && startsExpression(p.token(at+1))
	return infix || t.text == "." || t.text == "match" || p.token(p.onLine(at, endsCondition)).text == keyword
}

func (p *Parser) try() ref {
	n := p.leaf(Branches)
	if p.add(n, ValueField, p.body()); p.continues("catch") {
		if p.is("case") {
			p.add(n, 0, p.cases(p.valueCase))
		} else {
			p.add(n, 0, p.body())
		}
	}
	if p.continues("finally") {
		p.add(n, 0, p.body())
	}
	return p.close(n)
}

func (p *Parser) match(subject ref) ref {
	n := p.wrap(Match, OwnerField, subject)
	p.next()
	p.add(n, 0, p.cases(p.valueCase))
	return p.close(n)
}

// cases reads clauses in braces, on lines of their own, or a single one on the present line.
func (p *Parser) cases(clause func(ref)) ref {
	n := p.open(Cases)
	one := func() {
		if p.tok.startsLine {
			p.region.statement = p.tok.indent
		}
		c := p.leaf(Case)
		clause(c)
		p.add(n, 0, p.close(c))
	}
	all := func() {
		for p.is("case") && !p.ended() && !p.atDefinition() {
			one()
		}
	}
	switch {
	case p.is("{"):
		p.enclosed(all)
	case !p.is("case"):
		p.fail()
	case p.tok.startsLine:
		p.within(region{indent: p.tok.indent, floor: p.tok.indent + 1, statement: p.tok.indent}, all)
	default:
		r := p.region
		r.indent = r.statement + 1
		p.within(r, one)
	}
	return p.close(n)
}

func (p *Parser) valueCase(n ref) {
	r := p.region
	p.within(region{statement: r.statement, joined: true}, func() {
		if p.add(n, PatternField, p.pattern()); p.accept("if") {
			p.add(n, 0, p.guard())
		}
	})
	p.expect("=>")
	if r.floor > r.indent { // the clauses are on lines of their own, so a body lies deeper
		r.indent = r.floor
	}
	r.joined = false
	p.within(r, func() { p.add(n, ValueField, p.restOfBlock()) })
}

func (p *Parser) guard() ref {
	n := p.infix(p.prefixed(), 0)
	for n != 0 && p.is("match") {
		n = p.match(n)
	}
	return n
}

func (p *Parser) comprehension() ref {
	n := p.leaf(For)
	enumerators := func() { p.enumerators(n) }
	switch after := p.token(p.past(p.at)).text; {
	case p.is("{"), p.is("(") && after != "<-" && after != ":" && after != "::":
		p.enclosed(enumerators)
	case p.tok.startsLine:
		p.indented(enumerators)
	default:
		p.within(region{statement: p.region.statement}, enumerators)
	}
	if p.accept("yield") {
		p.add(n, ValueField, p.body())
	} else {
		p.accept("do")
		p.add(n, 0, p.body())
	}
	return p.close(n)
}

func (p *Parser) enumerators(parent ref) {
	for start := 0; p.at > start && !p.ended() && !p.is("yield") && !p.is("do"); {
		if start = p.at; p.tok.startsLine {
			p.region.statement = p.tok.indent
		}
		if p.accept("if") {
			p.add(parent, 0, p.guard())
		} else if !p.accept(";") {
			p.add(parent, 0, p.generator())
		}
	}
}

func (p *Parser) generator() ref {
	n := p.open(Generator)
	if p.is("case") || p.is("val") {
		p.next()
	}
	if p.add(n, PatternField, p.typedPattern()); p.accept("=") {
		p.drafts[n].kind = Val
	} else if !p.accept("<-") {
		return p.fail()
	}
	p.add(n, ValueField, p.body())
	return p.close(n)
}
