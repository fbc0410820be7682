package ast

// The levels of the binary operators, loosest first.
const (
	noOperator = iota
	disjunction
	conjunction
	equality
	comparison
	check
	elvis
	infix
	ranging
	additive
	multiplicative
	casting
)

func (p *Parser) expression() ref { return p.binary(disjunction) }

// operatorLevel returns that of the binary operator that follows, if one does.
func (p *Parser) operatorLevel() int {
	switch p.text { // these may start a line
	case "||":
		return disjunction
	case "&&":
		return conjunction
	case "?:":
		return elvis
	case "as":
		return casting
	}
	if !p.continues() {
		return noOperator
	}
	switch p.text {
	case "==", "!=", "===", "!==":
		return equality
	case "<", ">", "<=":
		return comparison
	case "in", "is":
		return check
	case "!":
		if p.touches(1, "in") || p.touches(1, "is") {
			return check
		}
	case "..", "..<":
		return ranging
	case "+", "-":
		return additive
	case "*", "/", "%":
		return multiplicative
	}
	// In "val a = b get() = c" the word starts an accessor.
	if p.isName() && (p.text != "get" || p.ahead(1) != "(" || p.ahead(2) != ")") && p.text != "where" {
		return infix
	}
	return noOperator
}

func (p *Parser) binary(loosest int) ref {
	left := p.prefix()
	for left != 0 {
		level := p.operatorLevel()
		switch {
		case level < loosest:
			return left
		case level == casting:
			left = p.wrap(Cast, OwnerField, left)
			p.next()
			p.accept("?")
			p.add(left, TypeField, p.typ())
		case p.text == "is" || p.text == "!" && p.ahead(1) == "is":
			left = p.typeCheck(left)
		case level == infix:
			left = p.wrap(Infix, OwnerField, left)
			p.add(left, NameField, p.ident())
			p.add(left, 0, p.operand(p.binary(level+1)))
		default:
			left = p.wrap(Binary, OwnerField, left)
			operator := p.open(Keyword)
			if p.text == "!" || p.text == ">" && p.touches(1, "=") {
				p.next()
			}
			p.next()
			p.add(left, NameField, p.close(operator))
			p.add(left, 0, p.operand(p.binary(level+1)))
		}
		p.close(left)
	}
	return left
}

// operand wraps what follows an operator as the arguments of the call that the operator stands for.
func (p *Parser) operand(value ref) ref {
	return p.close(p.wrap(Arguments, 0, p.close(p.wrap(Argument, ValueField, value))))
}

func (p *Parser) typeCheck(subject ref) ref {
	n := p.wrap(Is, OwnerField, subject)
	if p.text == "!" {
		p.add(n, 0, p.leaf(Keyword))
	}
	p.next()
	p.add(n, TypeField, p.typ())
	return p.close(n)
}

func (p *Parser) prefix() ref {
	if !p.enter() {
		return 0
	}
	defer p.leave()
	switch p.text {
	case "-", "+", "!", "++", "--":
		n := p.wrap(Unary, NameField, p.leaf(Keyword))
		p.add(n, OwnerField, p.prefix())
		return p.close(n)
	case "@":
		p.annotations(p.open(Modifiers))
		return p.prefix()
	}
	if p.acceptLabel() {
		return p.prefix()
	}
	return p.postfix(p.primary())
}

func (p *Parser) seesLabel() bool { return p.isName() && p.touches(1, "@") }

func (p *Parser) acceptLabel() bool {
	if !p.seesLabel() {
		return false
	}
	p.next()
	p.next()
	return true
}

func (p *Parser) postfix(n ref) ref {
	for n != 0 {
		switch {
		case (p.text == "." || p.text == "?.") && p.ahead(1) == "(": // a.(f)() calls f, with a as its receiver
			p.next()
			n = p.list(p.wrap(Paren, 0, n), ")", p.expression)
		case p.text == "." || p.text == "?.":
			n = p.wrap(Select, OwnerField, n)
			p.next()
			p.add(n, NameField, p.ident())
		case p.seesTrailingLambda():
			n = p.call(n)
		case !p.continues():
			return n
		case p.text == "::" || p.text == "?" && p.ahead(1) == "::":
			p.accept("?")
			n = p.reference(n)
		case p.text == "(", p.text == "<" && p.seesTypeArgs(n):
			n = p.call(n)
		case p.text == "[":
			n = p.wrap(Index, OwnerField, n)
			p.add(n, 0, p.arguments("]"))
		case p.text == "++" || p.text == "--" || p.text == "!" && p.touches(1, "!"):
			n = p.wrap(Unary, OwnerField, n)
			operator := p.open(Keyword)
			p.accept("!")
			p.next()
			p.add(n, NameField, p.close(operator))
		default:
			return n
		}
		p.close(n)
	}
	return n
}

func (p *Parser) seesTypeArgs(callee ref) bool {
	if kind := p.drafts[callee].kind; kind != Name && kind != Select {
		return false
	}
	end := p.afterTypeArgs()
	after := p.token(end)
	return end > 0 && (after.startsLine || after.kind == tSymbol && p.ahead(end) != "=" && p.ahead(end) != "-" || p.touches(end+1, "@"))
}

func (p *Parser) seesTrailingLambda() bool {
	if p.mode.noLambda {
		return false
	}
	if p.text == "{" {
		return p.continues() || p.tokens[p.at-1].kind == tWord || p.lexer.source[p.tokens[p.at-1].start] == ')'
	}
	return p.continues() && p.seesLabel() && p.ahead(2) == "{"
}

func (p *Parser) reference(owner ref) ref {
	n := p.wrap(Reference, OwnerField, owner)
	p.next()
	if p.text == "class" {
		p.add(n, NameField, p.leaf(Keyword))
	} else {
		p.add(n, NameField, p.ident())
	}
	return p.close(n)
}

func (p *Parser) call(callee ref) ref {
	n := p.wrap(Call, OwnerField, callee)
	if p.text == "<" {
		p.add(n, 0, p.typeArgs())
	}
	arguments := p.open(Arguments)
	if p.text == "(" && p.continues() {
		p.list(arguments, ")", p.argument)
	}
	if p.seesTrailingLambda() {
		p.acceptLabel()
		p.add(arguments, TrailingField, p.close(p.wrap(Argument, ValueField, p.lambda())))
	}
	if p.tokens[p.at-1].end > p.drafts[arguments].start {
		p.add(n, 0, p.close(arguments))
	}
	return n
}

func (p *Parser) arguments(closing string) ref { return p.list(p.open(Arguments), closing, p.argument) }

func (p *Parser) argument() ref {
	n := p.open(Argument)
	if p.isName() && p.ahead(1) == "=" {
		p.add(n, NameField, p.ident())
		p.next()
	}
	if p.text == "*" {
		p.add(n, 0, p.leaf(Star))
	}
	p.add(n, ValueField, p.expression())
	return p.close(n)
}

func (p *Parser) primary() ref {
	switch p.kind() {
	case tLiteral:
		return p.leaf(Literal)
	case tStringStart:
		return p.template()
	}
	switch p.text {
	case "true", "false", "null":
		return p.leaf(Literal)
	case "(":
		return p.list(p.open(Paren), ")", p.assignment)
	case "[":
		return p.list(p.open(List), "]", p.expression)
	case "{":
		return p.lambda()
	case "::":
		return p.reference(0)
	case "this", "super":
		return p.self()
	case "object":
		return p.class(Object, 0)
	case "fun":
		return p.function(0)
	case "if":
		return p.conditional()
	case "when":
		return p.when()
	case "try":
		return p.try()
	case "return", "throw", "break", "continue":
		return p.jump()
	}
	if !p.isName() {
		p.fail()
		return 0
	}
	return p.leaf(Name)
}

func (p *Parser) self() ref {
	n := p.open(This)
	if p.text == "super" {
		p.drafts[n].kind = SuperRef
	}
	p.next()
	if p.drafts[n].kind == SuperRef && p.accept("<") {
		p.add(n, TypeField, p.typ())
		p.expect(">")
	}
	if p.touches(0, "@") {
		p.next()
		p.add(n, NameField, p.ident())
	}
	return p.close(n)
}

func (p *Parser) template() ref {
	n := p.open(String)
	for p.next(); p.kind() != tStringEnd && p.kind() != tEnd; {
		switch {
		case p.text == "{":
			p.add(n, 0, p.list(p.open(Paren), "}", p.expression))
		case p.text == "this":
			p.add(n, 0, p.leaf(This))
		case p.kind() == tWord:
			p.add(n, 0, p.leaf(Name))
		default:
			p.fail()
			p.next()
		}
	}
	p.next()
	return p.close(n)
}

// seesLambdaParams reports whether the brace that follows opens "{ a, b ->".
func (p *Parser) seesLambdaParams() bool {
	open := 0
	for i := 1; i < maxLookahead; i++ {
		switch text := p.ahead(i); text {
		case "->":
			if open == 0 {
				return true
			}
		case "(", "<":
			open++
		case ")", ">":
			open--
		case ",", ":", ".", "?", "*", "@", "in":
		default:
			if p.token(i).kind != tWord || isReserved(text) {
				return false
			}
		}
	}
	return false
}

func (p *Parser) lambda() ref {
	n, hasParams := p.open(Lambda), p.seesLambdaParams()
	if hasParams {
		p.add(n, 0, p.list(p.open(Params), "->", p.variable))
	} else {
		p.next()
	}
	body := p.open(Block)
	p.statements(body, false)
	p.add(n, ValueField, p.close(body))
	p.expect("}")
	return p.close(n)
}
