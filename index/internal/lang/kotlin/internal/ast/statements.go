package ast

func (p *Parser) statement() ref {
	if !p.enter() {
		return 0
	}
	defer p.leave()
	for p.acceptLabel() {
	}
	if p.text == "@" && p.ahead(1) == "file" {
		n := p.open(Modifiers)
		p.annotations(n)
		return p.close(n)
	}
	before := p.at
	modifiers := p.modifiers()
	if n := p.declaration(modifiers, p.nesting == 1); n != 0 {
		return n
	}
	if p.at > before && p.lexer.source[p.tokens[before].start] != '@' { // they were names, as in "data to 1"
		p.rewind(before)
	}
	switch p.text {
	case "package":
		return p.header(Package)
	case "import":
		if p.nesting == 1 && p.token(1).kind == tWord {
			return p.header(Import)
		}
	case "for":
		return p.forLoop()
	case "while", "do":
		return p.whileLoop()
	}
	return p.assignment()
}

func (p *Parser) assignment() ref {
	target := p.expression()
	switch p.text {
	case "=", "+=", "-=", "*=", "/=", "%=":
		n := p.wrap(Assign, OwnerField, target)
		p.add(n, NameField, p.leaf(Keyword))
		p.add(n, 0, p.operand(p.expression()))
		return p.close(n)
	}
	return target
}

// controlled reads the body of a branch or a loop.
func (p *Parser) controlled() ref {
	switch {
	case p.text == ";" || p.text == "else":
		return 0
	case p.text == "{" && !p.seesLambdaParams():
		return p.block()
	}
	return p.statement()
}

// parenthesized reads the header of a control structure.
func (p *Parser) parenthesized(read func()) {
	outer := p.mode
	p.mode = mode{spansLines: true}
	p.expect("(")
	read()
	p.expect(")")
	p.mode = outer
}

func (p *Parser) conditional() ref {
	n := p.open(If)
	p.next()
	p.parenthesized(func() { p.add(n, OwnerField, p.expression()) })
	p.add(n, ValueField, p.controlled())
	if p.text == ";" && p.ahead(1) == "else" && p.ahead(2) != "->" {
		p.next()
	}
	if p.text == "else" && p.ahead(1) != "->" {
		p.next()
		p.add(n, ElseField, p.controlled())
	}
	return p.close(n)
}

func (p *Parser) when() ref {
	n := p.open(When)
	p.next()
	if p.text == "(" {
		p.parenthesized(func() { p.add(n, OwnerField, p.statement()) })
	}
	if !p.accept("{") {
		p.fail()
		return p.close(n)
	}
	outer := p.mode
	p.mode = mode{}
	for p.kind() != tEnd && p.text != "}" {
		before := p.at
		p.add(n, 0, p.branch())
		p.accept(";")
		if p.at == before {
			p.skipRest(n, true)
		}
	}
	p.mode = outer
	p.expect("}")
	return p.close(n)
}

func (p *Parser) branch() ref {
	n := p.open(Branch)
	for more := !p.accept("else"); more; more = p.accept(",") && p.text != "->" {
		if p.text == "is" || p.text == "!" && p.ahead(1) == "is" {
			p.add(n, 0, p.typeCheck(0))
			continue
		}
		if p.text == "!" && p.ahead(1) == "in" {
			p.next()
		}
		p.accept("in")
		p.mode.spansLines = true
		p.add(n, 0, p.expression())
		p.mode.spansLines = false
	}
	if p.accept("if") {
		p.add(n, OwnerField, p.expression())
	}
	p.expect("->")
	p.add(n, ValueField, p.controlled())
	return p.close(n)
}

func (p *Parser) try() ref {
	n := p.open(Try)
	p.next()
	p.add(n, ValueField, p.block())
	for p.text == "catch" && p.ahead(1) == "(" {
		catch := p.open(Catch)
		p.next()
		p.add(catch, 0, p.params())
		p.add(catch, ValueField, p.block())
		p.add(n, 0, p.close(catch))
	}
	if p.accept("finally") {
		p.add(n, ElseField, p.block())
	}
	return p.close(n)
}

func (p *Parser) jump() ref {
	n, keyword := p.open(Jump), p.text
	p.next()
	if p.touches(0, "@") {
		p.next()
		p.next()
	}
	switch p.text {
	case ";", "}", ")", "]", ",", "else":
	default:
		if keyword == "throw" || keyword == "return" && !p.token(0).startsLine {
			p.add(n, ValueField, p.expression())
		}
	}
	return p.close(n)
}

func (p *Parser) forLoop() ref {
	n := p.open(For)
	p.next()
	p.parenthesized(func() {
		if p.ahead(1) == "in" { // its name may be spelled like a modifier
			p.add(n, 0, p.close(p.wrap(Param, NameField, p.ident())))
		} else {
			p.add(n, 0, p.variable())
		}
		p.expect("in")
		p.add(n, OwnerField, p.expression())
	})
	p.add(n, ValueField, p.controlled())
	return p.close(n)
}

func (p *Parser) whileLoop() ref {
	n := p.open(While)
	isDo := p.accept("do")
	if isDo && p.text != "while" {
		p.add(n, ValueField, p.controlled())
	}
	p.expect("while")
	p.parenthesized(func() { p.add(n, OwnerField, p.expression()) })
	if !isDo {
		p.add(n, ValueField, p.controlled())
	}
	return p.close(n)
}
