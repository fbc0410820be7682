package ast

import (
	"unicode"
	"unicode/utf8"

	"skel/index/internal/syntax"
)

func (p *Parser) pattern() ref {
	n := p.typedPattern()
	if !p.is("|") {
		return n
	}
	for n = p.wrap(syntax.Other, 0, n); p.accept("|"); {
		p.add(n, 0, p.typedPattern())
	}
	return p.close(n)
}

func (p *Parser) typedPattern() ref {
	n := p.boundPattern()
	if !p.accept(":") {
		return n
	}
	n = p.wrap(Typed, OwnerField, n)
	for more := true; more; more = p.accept("&") {
		p.add(n, TypeField, p.refinedType())
	}
	p.accept("*")
	return p.close(n)
}

func (p *Parser) boundPattern() ref {
	return p.nested(func() ref {
		if p.peek(1).text != "@" || p.tok.class == opener {
			return p.infixPattern()
		}
		n := p.wrap(Bind, 0, p.identifier(Variable))
		p.next()
		p.add(n, PatternField, p.boundPattern())
		return p.close(n)
	})
}

// infixPattern groups to the right, as the usual extractor "::" does.
func (p *Parser) infixPattern() ref {
	left := p.simplePattern()
	if p.is("*") && (p.peek(1).class == closer || p.peek(1).text == ",") {
		p.next()
		return p.close(p.wrap(Repeated, OwnerField, left))
	}
	if left == 0 || !p.tok.isName() || p.is("|") || p.breaks() && p.tok.class == word {
		return left
	}
	n := p.wrap(Extractor, PatternField, left)
	p.add(n, OwnerField, p.leaf(Name))
	p.add(n, PatternField, p.nested(p.infixPattern))
	return p.close(n)
}

func (p *Parser) simplePattern() ref {
	switch next := p.peek(1); {
	case p.is("("):
		return p.list(p.open(Tuple), p.labelledPattern)
	case p.is("_"):
		return p.leaf(Literal)
	case p.is("given") && (next.class == word || next.text == "("):
		n := p.leaf(Typed)
		p.add(n, TypeField, p.refinedType())
		return p.close(n)
	case p.is("-") && next.class == literal:
		p.next()
		return p.leaf(Literal)
	case p.is(textOpener):
		return p.embedding(Variable)
	case p.atLiteral() || p.is("'"):
		return p.atom()
	case p.tok.class == word && startsVariable(p.tok.text) && next.text != "." && next.text != "(" && next.text != "[":
		return p.leaf(Variable)
	}
	n := p.path()
	if n == 0 || !p.is("[") && !p.is("(") {
		return n
	}
	if n = p.wrap(Extractor, OwnerField, n); p.is("[") {
		p.list(n, p.typ)
	}
	if p.is("(") {
		p.enclosed(func() {
			for more := true; more && !p.ended(); more = p.accept(",") {
				p.add(n, PatternField, p.labelledPattern())
			}
		})
	}
	return p.close(n)
}

// labelledPattern sets "name = pattern" apart, since its position says nothing.
func (p *Parser) labelledPattern() ref {
	if p.tok.class != word || p.peek(1).text != "=" {
		return p.pattern()
	}
	n := p.open(syntax.Other)
	p.seek(p.at + 2)
	p.add(n, 0, p.pattern())
	return p.close(n)
}

func startsVariable(name string) bool {
	first, _ := utf8.DecodeRuneInString(name)
	return first == '_' || unicode.IsLower(first)
}
