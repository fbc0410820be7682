package ast

import (
	"strings"

	"skel/index/internal/syntax"
)

var (
	literalWords     = set("true false null")
	expressionWords  = set("true false null this super new _ ' if while try do for throw return")
	prefixOperators  = set("- + ! ~")
	comparisons      = set("<= >= != == === =!= =:=")
	endsTypedBinding = set("=> = ; , match")
)

func startsExpression(t *token) bool {
	if t.class == reserved {
		return expressionWords[t.text]
	}
	return t.class != closer && t.class != endOfFile && t.text != "["
}

func (p *Parser) atLiteral() bool {
	return p.tok.class == literal || p.tok.class == quoted || literalWords[p.tok.text]
}

func (p *Parser) expression() ref {
	outer := p.blanks
	p.blanks = 0
	n := p.nested(p.control)
	bare := p.kind(n) == Placeholder || p.kind(n) == Typed && p.kind(p.drafts[n].first) == Placeholder
	if p.blanks > 0 && !bare {
		n, p.blanks = p.close(p.wrap(Section, ValueField, n)), 0
	}
	p.blanks += outer
	return n
}

// body reads an expression, or the indented lines that stand for one.
func (p *Parser) body() ref {
	if !p.indentsAt(p.at) {
		return p.expression()
	}
	if p.is("case") && !p.atDefinition() {
		return p.cases(p.valueCase)
	}
	n := p.open(Block)
	p.indented(func() { p.statements(n, inBlock) })
	if only := p.drafts[n].first; only != 0 && only == p.drafts[n].last && p.kind(only) >= Name {
		return only
	}
	return p.close(n)
}

func (p *Parser) block() ref {
	if p.peek(1).text == "case" && p.peek(2).text != "class" && p.peek(2).text != "object" {
		return p.cases(p.valueCase)
	}
	n := p.open(Block)
	p.enclosed(func() { p.statements(n, inBlock) })
	return p.close(n)
}

// atLambda looks for parameters and an arrow. First in a block, one parameter may have a type without parentheses.
func (p *Parser) atLambda(inBlock bool) bool {
	at := p.at
	if p.is("implicit") {
		at++
	}
	t := p.token(at)
	if t.class != word && t.text != "_" && t.text != "(" && t.text != "[" {
		return false
	}
	after := p.token(p.past(at)).text
	if after == ":" && inBlock && t.class != opener {
		// "f: x =>" at the end of a line passes a lambda to f.
		arrow := p.onLine(at+2, endsTypedBinding)
		return p.token(arrow).text == "=>" && (p.token(p.at-1).text == "{" || at > p.at || !p.token(arrow+1).startsLine)
	}
	return after == "=>" || after == "?=>"
}

func (p *Parser) lambda(body func() ref) ref {
	n := p.open(Lambda)
	switch p.accept("implicit"); {
	case p.is("["):
		p.add(n, 0, p.typeParams())
	case p.is("("):
		p.add(n, 0, p.list(p.open(Params), func() ref { return p.lambdaParam(p.typ) }))
	default:
		p.add(n, 0, p.close(p.wrap(Params, 0, p.lambdaParam(p.infixType))))
	}
	if !p.accept("=>") {
		p.expect("?=>")
	}
	p.add(n, ValueField, body())
	return p.close(n)
}

func (p *Parser) lambdaParam(typ func() ref) ref {
	n := p.open(Param)
	p.add(n, 0, p.modifiers())
	if p.add(n, NameField, p.identifier(Identifier)); p.accept(":") {
		p.add(n, TypeField, typ())
	}
	return p.close(n)
}

// operation reads operators and what may follow them: a match, an assignment or a type.
func (p *Parser) operation() ref {
	n := p.infix(p.prefixed(), 0)
	for n != 0 && p.is("match") {
		n = p.infix(p.suffixes(p.match(n)), 0)
	}
	switch {
	case n == 0:
		return 0
	case p.accept("="):
		n = p.wrap(Assign, OwnerField, n)
		p.add(n, ValueField, p.body())
	case p.accept(":"):
		n = p.wrap(Typed, OwnerField, n)
		if p.ascription(n); p.is("match") {
			return p.match(p.close(n))
		}
	default:
		return n
	}
	return p.close(n)
}

func (p *Parser) ascription(n ref) {
	switch {
	case p.is("_") && p.peek(1).text == "*":
		p.seek(p.at + 2)
	case p.is("@"):
		for p.is("@") && !p.breaks() {
			p.add(n, 0, p.annotation())
		}
	case p.region.joined:
		p.add(n, TypeField, p.typ())
	default: // an arrow may be a case's
		p.add(n, TypeField, p.infixType())
	}
}

// precedence ranks an operator from 1, for an assignment.
func precedence(t *token) int {
	if t.class == word {
		return 2
	}
	if strings.HasSuffix(t.text, "=") && t.text[0] != '=' && !comparisons[t.text] {
		return 1
	}
	levels := [...]string{"|", "^", "&", "=!", "<>", ":", "+-", "*/%"}
	for level, firsts := range levels {
		if strings.IndexByte(firsts, t.text[0]) >= 0 {
			return 3 + level
		}
	}
	return 3 + len(levels)
}

func (p *Parser) atLeadingOperator() bool {
	next := p.peek(1)
	if p.tok.indent < p.region.floor || p.is("???") || p.touches(p.at+1) || !startsExpression(next) || next.class == operator && !prefixOperators[next.text] {
		return false
	}
	if next.startsLine {
		return p.tok.class == operator && next.indent >= p.tok.indent
	}
	return p.tok.class == operator || strings.HasPrefix(p.tok.text, "`")
}

// infix adds to left the operations that bind tighter than the given precedence.
func (p *Parser) infix(left ref, above int) ref {
	for left != 0 && p.tok.isName() && !p.is("then") && (!p.breaks() || p.atLeadingOperator()) && precedence(p.tok) > above {
		level, toRight := precedence(p.tok), strings.HasSuffix(p.tok.text, ":")
		name := p.leaf(Identifier)
		if p.is("[") {
			p.skip()
		}
		var right ref
		switch {
		case p.atColonArgument():
			right = p.suffixes(p.colonArgument())
		case !startsExpression(p.tok) || p.is("then") || p.is("do") || p.is("if") && p.tok.startsLine || p.breaks() && p.atDefinition():
			left = p.wrap(Select, OwnerField, left) // postfix
			p.add(left, NameField, name)
			return p.close(left)
		case toRight:
			right = p.nested(func() ref { return p.infix(p.prefixed(), level-1) })
		default:
			right = p.infix(p.prefixed(), level)
		}
		left = p.binary(left, name, right, toRight)
	}
	return left
}

// binary builds the call that an operator stands for. One that ends in a colon is a method of its right side.
func (p *Parser) binary(left, name, right ref, toRight bool) ref {
	argument := func(value ref) ref {
		if value == 0 || p.kind(value) == Tuple && !toRight {
			if value != 0 {
				p.drafts[value].kind = Arguments
			}
			return value
		}
		list := p.wrap(Arguments, 0, value)
		p.drafts[list].end = p.drafts[value].end
		return list
	}
	if toRight {
		n := p.wrap(Infix, 0, argument(left))
		p.add(n, NameField, name)
		p.add(n, OwnerField, right)
		return p.close(n)
	}
	n := p.wrap(Infix, OwnerField, left)
	p.add(n, NameField, name)
	p.add(n, 0, argument(right))
	return p.close(n)
}

func (p *Parser) prefixed() ref {
	if next := p.peek(1); !prefixOperators[p.tok.text] || !startsExpression(next) || next.startsLine {
		return p.suffixes(p.atom())
	}
	n := p.open(Prefix)
	p.add(n, NameField, p.leaf(Identifier))
	p.add(n, OwnerField, p.nested(p.prefixed))
	return p.close(n)
}

func (p *Parser) atom() ref {
	switch {
	case p.tok.class == quoted:
		return p.leaf(String)
	case p.atLiteral():
		return p.leaf(Literal)
	case p.is(textOpener):
		return p.embedding(Name)
	case p.is("("):
		return p.list(p.open(Tuple), p.expression)
	case p.is("{"):
		return p.block()
	case p.is("new"):
		return p.instance()
	case p.is("_"):
		p.blanks++
		return p.leaf(Placeholder)
	case p.is("'"):
		n := p.leaf(syntax.Other)
		if p.is("[") {
			p.skip()
		} else {
			p.add(n, 0, p.block())
		}
		return p.close(n)
	case p.tok.class == reserved && expressionWords[p.tok.text] && !p.is("this") && !p.is("super"):
		return p.expression() // "a || return b"
	default:
		return p.root()
	}
}

// root reads the first name of a path.
func (p *Parser) root() ref {
	switch {
	case p.is("this"):
		return p.leaf(This)
	case p.is("super"):
		return p.super(p.open(Super))
	case p.tok.isName():
		return p.leaf(Name)
	default:
		return p.fail()
	}
}

func (p *Parser) super(n ref) ref {
	if p.next(); p.is("[") {
		p.skip()
	}
	return p.close(n)
}

// selection reads a dot and what follows it.
func (p *Parser) selection(owner ref) ref {
	p.next()
	switch {
	case p.accept("this"):
		return p.close(p.wrap(This, OwnerField, owner))
	case p.is("super"):
		return p.super(p.wrap(Super, OwnerField, owner))
	case p.is("match"):
		return p.match(owner)
	}
	n := p.wrap(Select, OwnerField, owner)
	p.add(n, NameField, p.identifier(Identifier))
	return p.close(n)
}

// embedding reads the code inside a string or XML literal. In a pattern, its plain names are variables.
func (p *Parser) embedding(names syntax.Kind) ref {
	n := p.open(String)
	p.enclosed(func() {
		for !p.ended() {
			switch {
			case p.is("{") && names == Variable:
				p.list(n, p.pattern)
			case p.is("{"):
				p.add(n, 0, p.block())
			default:
				p.add(n, 0, p.leaf(names))
			}
		}
	})
	return p.close(n)
}

func (p *Parser) suffixes(n ref) ref {
	for n != 0 {
		switch {
		case p.is(".") && (!p.tok.startsLine || p.tok.indent >= p.region.floor):
			n = p.selection(n)
		case p.is("[") && !p.breaks():
			n = p.list(p.wrap(TypeApply, OwnerField, n), p.typeArgument)
		case p.attaches("("):
			n = p.apply(n, p.arguments())
		case p.attaches("{") && (!p.tok.startsLine || p.kind(n) != Block && p.kind(n) != Literal):
			n = p.apply(n, p.close(p.wrap(Arguments, 0, p.block())))
		case p.atColonArgument():
			n = p.apply(n, p.close(p.wrap(Arguments, 0, p.colonArgument())))
		case p.is("_") && !p.breaks(): // a method as a value
			p.next()
		default:
			return n
		}
	}
	return n
}

func (p *Parser) typeArgument() ref {
	if p.tok.class == word && p.peek(1).text == "=" {
		p.seek(p.at + 2)
	}
	return p.typ()
}

func (p *Parser) apply(function, arguments ref) ref {
	n := p.wrap(Apply, OwnerField, function)
	p.add(n, 0, arguments)
	return p.close(n)
}

func (p *Parser) arguments() ref { return p.list(p.open(Arguments), p.expression) }

// atColonArgument looks for a colon that ends its line, but for a lambda's parameters.
func (p *Parser) atColonArgument() bool {
	if !p.is(":") {
		return false
	}
	at := p.at + 1
	if arrow := p.token(p.past(at)).text; !p.token(at).startsLine && (arrow == "=>" || arrow == "?=>") {
		at = p.past(at) + 1
	}
	return p.indentsAt(at) && (!p.region.joined || p.token(at).indent > p.tok.indent)
}

func (p *Parser) colonArgument() (n ref) {
	r := p.region
	r.statement = max(r.statement, p.tok.indent)
	p.next()
	body := func() ref {
		p.region.floor, p.region.statement = p.tok.indent, min(p.region.statement, p.tok.indent-1)
		return p.body()
	}
	p.within(r, func() {
		if p.tok.startsLine {
			n = body()
		} else {
			n = p.lambda(body)
		}
	})
	return n
}

func (p *Parser) instance() ref {
	n := p.leaf(New)
	if p.is("{") && p.token(p.past(p.at)).text == "with" { // early definitions
		p.seek(p.past(p.at) + 1)
	}
	if !p.is("{") && !p.is(":") {
		p.add(n, 0, p.parents(false))
	}
	if p.attaches("{") || p.is(":") && p.peek(1).startsLine {
		p.add(n, BodyField, p.template())
	}
	return p.close(n)
}
