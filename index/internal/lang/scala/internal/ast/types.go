package ast

import "skel/index/internal/syntax"

var (
	arrows = set("=> ?=> =>> -> ?->")
	// notInfixTypes are the words that may follow a type.
	notInfixTypes = set("derives then as")
)

func (p *Parser) typ() ref { return p.nested(p.functionType) }

func (p *Parser) functionType() ref {
	var t ref
	switch {
	case p.is("["): // a type lambda, or a function with type parameters
		t = p.wrap(syntax.Other, 0, p.typeParams())
		p.arrow()
		p.add(t, 0, p.typ())
		return p.close(t)
	case p.arrow(): // by name
		return p.typ()
	}
	switch t = p.infixType(); {
	case p.arrow():
		t = p.wrap(FunctionType, OwnerField, t)
		p.add(t, ValueField, p.typ())
	case p.accept("match"):
		t = p.wrap(syntax.Other, 0, t)
		p.add(t, 0, p.cases(p.typeCase))
	case p.accept("forSome") && p.is("{"):
		p.skip()
	default:
		return t
	}
	return p.close(t)
}

func (p *Parser) arrow() bool {
	if !arrows[p.tok.text] {
		return false
	}
	p.next()
	p.skipCaptures()
	return true
}

func (p *Parser) skipCaptures() {
	if p.is("{") && p.touches(p.at) {
		p.skip()
	}
}

func (p *Parser) typeCase(n ref) {
	p.add(n, 0, p.infixType())
	p.expect("=>")
	p.add(n, 0, p.typ())
	p.accept(";")
}

func (p *Parser) infixType() ref {
	t := p.refinedType()
	for p.tok.isName() && !arrows[p.tok.text] && !notInfixTypes[p.tok.text] && (!p.breaks() || p.atLeadingOperator()) {
		next := p.peek(1)
		switch {
		case p.is("*") && (next.class == closer || next.text == "," || next.text == "="):
			t = p.wrap(Repeated, OwnerField, t)
			p.next()
			return p.close(t)
		case p.accept("|"):
			t = p.wrap(Union, 0, t)
		case p.accept("&"):
			t = p.wrap(Intersection, 0, t)
		default:
			t = p.wrap(InfixType, 0, t)
			p.add(t, NameField, p.leaf(TypeName))
		}
		p.add(t, 0, p.refinedType())
		t = p.close(t)
	}
	return t
}

func (p *Parser) refinedType() ref {
	t := p.annotatedType()
	for {
		switch {
		case p.accept("with"):
			t = p.wrap(Intersection, 0, t)
			p.add(t, 0, p.annotatedType())
		case p.is("{") && !p.tok.startsLine, p.is(":") && p.indentsAt(p.at+1) && definers[p.peek(1).text]:
			t = p.wrap(Intersection, 0, t)
			p.add(t, 0, p.refinement())
		default:
			return t
		}
		t = p.close(t)
	}
}

func (p *Parser) refinement() ref {
	n := p.template()
	p.drafts[n].kind = Refinement
	return n
}

func (p *Parser) annotatedType() ref {
	t := p.simpleType()
	for !p.breaks() {
		switch {
		case p.is("@"):
			p.annotation()
		case p.is("^") && p.touches(p.at):
			p.next()
			p.skipCaptures()
		default:
			return t
		}
	}
	return t
}

func (p *Parser) simpleType() ref {
	t := p.typeAtom()
	for t != 0 {
		switch {
		case p.is("["):
			t = p.list(p.wrap(AppliedType, OwnerField, t), p.typ)
		case p.accept("#"):
			t = p.wrap(Projection, OwnerField, t)
			p.add(t, NameField, p.identifier(Identifier))
			t = p.close(t)
		default:
			return t
		}
	}
	return t
}

func (p *Parser) typeAtom() ref {
	if (p.is("-") || p.is("+")) && p.touches(p.at+1) && (p.peek(1).class == literal || p.peek(1).text == "_") {
		p.next()
	}
	switch {
	case p.is("("):
		return p.list(p.open(Tuple), p.labelledType)
	case p.is("{"):
		return p.refinement()
	case p.is("_") || p.is("?"):
		n := p.leaf(Bounded)
		p.typeBounds(n)
		return p.close(n)
	case p.atLiteral():
		return p.leaf(Literal)
	}
	t := p.path()
	switch {
	case p.is(".") && p.peek(1).text == "type":
		p.seek(p.at + 2)
		return p.close(p.wrap(SingletonType, OwnerField, t))
	case p.kind(t) == Name:
		p.drafts[t].kind = TypeName
	case p.kind(t) == Select:
		p.drafts[t].kind = TypeSelect
	}
	return t
}

// labelledType reads an element of a tuple or a function's parameter, without its name.
func (p *Parser) labelledType() ref {
	if softModifiers[p.tok.text] && p.peek(1).class == word {
		p.next()
	}
	if p.peek(1).text == ":" && p.tok.class != opener {
		p.seek(p.at + 2)
	}
	return p.typ()
}

func (p *Parser) typeParams() ref {
	return p.list(p.open(TypeParams), func() ref {
		n := p.open(TypeParam)
		p.add(n, 0, p.modifiers())
		if p.is("+") || p.is("-") {
			p.next()
		}
		if p.add(n, NameField, p.identifier(Identifier)); p.is("[") {
			p.add(n, 0, p.typeParams())
		}
		p.accept("^")
		p.bounds(n)
		return p.close(n)
	})
}

func (p *Parser) typeBounds(n ref) {
	if p.accept(">:") {
		p.add(n, 0, p.typ())
	}
	if p.accept("<:") {
		p.add(n, BoundField, p.typ())
	}
}

// bounds reads a type's own bounds, then its view and context bounds.
func (p *Parser) bounds(n ref) {
	contextBound := func() ref {
		t := p.typ()
		if p.accept("as") {
			p.identifier(Identifier)
		}
		return t
	}
	for p.typeBounds(n); p.accept(":") || p.accept("<%"); {
		if p.is("{") {
			p.list(n, contextBound)
		} else {
			p.add(n, 0, contextBound())
		}
	}
}
