package ast

// maxLookahead bounds the tokens that are passed over to tell two constructs apart.
const maxLookahead = 256

// afterParens returns how far ahead the token is that follows the parentheses which open so far ahead.
func (p *Parser) afterParens(ahead int) int {
	open := 0
	for i := ahead; i < maxLookahead; i++ {
		switch p.ahead(i) {
		case "(":
			open++
		case ")":
			open--
		}
		if open == 0 {
			return i + 1
		}
	}
	return ahead
}

func (p *Parser) typ() ref {
	if !p.enter() {
		return 0
	}
	defer p.leave()
	for p.text == "@" {
		p.annotations(p.open(Modifiers))
	}
	if p.text == "suspend" && (p.ahead(1) == "(" || p.ahead(1) == "@" || p.token(1).kind == tWord) {
		p.next()
		return p.typ()
	}
	if p.text == "context" && p.ahead(1) == "(" {
		p.rewind(min(p.at+p.afterParens(1), len(p.tokens)-1))
	}
	if p.text == "(" && p.ahead(p.afterParens(0)) == "->" {
		return p.functionType(0)
	}
	t := p.simpleType()
	if (p.text == "." || p.text == "?.") && p.ahead(1) == "(" {
		p.next()
		return p.functionType(t)
	}
	if p.accept("&") { // "T & Any" is T without null
		p.simpleType()
	}
	return t
}

func (p *Parser) functionType(receiver ref) ref {
	n := p.list(p.wrap(FuncType, OwnerField, receiver), ")", func() ref {
		if p.ahead(1) == ":" {
			p.next()
			p.next()
		}
		return p.typ()
	})
	p.expect("->")
	p.add(n, TypeField, p.typ())
	return p.close(n)
}

func (p *Parser) simpleType() (t ref) {
	if p.accept("(") {
		t = p.typ()
		p.expect(")")
	} else {
		t = p.typeRef()
	}
	for p.text == "?" {
		t = p.wrap(Nullable, TypeField, t)
		p.next()
		p.close(t)
	}
	return t
}

func (p *Parser) typeRef() (t ref) {
	if !p.isName() {
		p.fail()
		return 0
	}
	for {
		t = p.wrap(TypeRef, OwnerField, t)
		p.add(t, NameField, p.ident())
		if p.text == "<" && p.afterTypeArgs() > 0 {
			p.add(t, 0, p.typeArgs())
		}
		p.close(t)
		if p.text != "." || p.token(1).kind != tWord {
			return t
		}
		p.next()
	}
}

// afterTypeArgs returns how far ahead the token after the type arguments is, or 0 if the "<" is a comparison.
func (p *Parser) afterTypeArgs() int {
	angles, parens := 0, 0
	for i := range maxLookahead {
		switch p.ahead(i) {
		case "<":
			angles++
		case ">":
			angles--
		case "(":
			parens++
		case ")":
			parens--
		case ",", ".", "?", "?.", "*", "->", ":", "@", "&", "in":
		default:
			isInAnnotation := parens > 0 && p.token(i).kind > tWord && p.token(i).kind != tSymbol
			if !isInAnnotation && (p.token(i).kind != tWord || isReserved(p.ahead(i))) {
				return 0
			}
		}
		if parens < 0 || angles == 0 && parens > 0 {
			return 0
		}
		if angles == 0 {
			return i + 1
		}
	}
	return 0
}

func (p *Parser) typeArgs() ref {
	return p.list(p.open(TypeArgs), ">", func() ref {
		if p.text == "*" {
			return p.leaf(Star)
		}
		if p.text == "in" || p.text == "out" && p.ahead(1) != ">" && p.ahead(1) != "," {
			p.next()
		}
		return p.typ()
	})
}

func (p *Parser) typeParams() ref {
	if p.text != "<" {
		return 0
	}
	return p.list(p.open(TypeParams), ">", func() ref {
		n := p.wrap(TypeParam, 0, p.modifiers())
		p.accept("in")
		p.add(n, NameField, p.ident())
		p.optionalType(n)
		return p.close(n)
	})
}
