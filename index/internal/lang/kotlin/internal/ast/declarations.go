package ast

import "skel/index/internal/syntax"

func isModifier(word string) bool {
	switch word {
	case "public", "private", "protected", "internal", "abstract", "final", "open", "override", "lateinit", "const", "enum", "sealed",
		"annotation", "data", "inner", "value", "companion", "tailrec", "operator", "infix", "inline", "external", "suspend",
		"vararg", "noinline", "crossinline", "reified", "out", "expect", "actual":
		return true
	}
	return false
}

// seesModifier tells a modifier from a name that is spelled like one.
func (p *Parser) seesModifier() bool {
	if p.text == "fun" {
		return p.ahead(1) == "interface"
	}
	return isModifier(p.text) && (p.token(1).kind == tWord || p.ahead(1) == "@" && !p.touches(1, "@"))
}

// modifiers returns 0 if there are none.
func (p *Parser) modifiers() (n ref) {
	for p.text == "@" || p.seesModifier() || p.seesContext() {
		if n == 0 {
			n = p.open(Modifiers)
		}
		switch p.text {
		case "@":
			p.annotations(n)
		case "context":
			p.next()
			p.add(n, 0, p.list(p.open(Params), ")", p.contextParam))
		default:
			p.add(n, 0, p.leaf(Keyword))
		}
		p.close(n)
	}
	return n
}

// seesContext reports whether the context parameters of a declaration follow.
func (p *Parser) seesContext() bool {
	if p.text != "context" || p.ahead(1) != "(" || p.token(2).kind != tWord {
		return false
	}
	after := p.ahead(p.afterParens(1))
	return after == "fun" || after == "val" || after == "var" || after == "@" || isModifier(after)
}

func (p *Parser) contextParam() ref {
	if p.ahead(1) == ":" {
		return p.param()
	}
	return p.typ()
}

// annotations reads "@A", "@get:A(b)" or "@[A B]".
func (p *Parser) annotations(list ref) {
	n := p.open(Annotation)
	p.next()
	if p.kind() == tWord && p.touches(1, ":") {
		p.add(n, 0, p.leaf(Keyword))
		p.next()
	}
	if !p.accept("[") {
		p.add(list, 0, p.annotation(n))
		return
	}
	for p.isName() {
		p.add(list, 0, p.annotation(p.open(Annotation)))
	}
	p.expect("]")
}

func (p *Parser) annotation(n ref) ref {
	p.add(n, TypeField, p.typeRef())
	if p.touches(0, "(") && p.ahead(p.afterParens(0)) != "->" {
		p.add(n, 0, p.arguments(")"))
	}
	return p.close(n)
}

func (p *Parser) member() ref {
	modifiers := p.modifiers()
	switch {
	case p.text == "init" && p.ahead(1) == "{":
		n := p.wrap(Init, 0, modifiers)
		p.next()
		p.add(n, ValueField, p.block())
		return p.close(n)
	case p.text == "constructor":
		return p.constructor(modifiers)
	}
	n := p.declaration(modifiers, true)
	if n == 0 {
		p.fail()
	}
	return n
}

// declaration returns 0, and reads nothing, if none follows.
func (p *Parser) declaration(modifiers ref, mayHaveAccessors bool) ref {
	switch p.text {
	case "class", "interface":
		return p.class(Class, modifiers)
	case "object":
		if modifiers != 0 || p.token(1).kind == tWord {
			return p.class(Object, modifiers)
		}
	case "fun":
		return p.function(modifiers)
	case "val", "var":
		return p.property(modifiers, mayHaveAccessors)
	case "typealias":
		n := p.wrap(TypeAlias, 0, modifiers)
		p.next()
		p.add(n, NameField, p.ident())
		p.add(n, 0, p.typeParams())
		p.expect("=")
		p.add(n, TypeField, p.typ())
		return p.close(n)
	}
	return 0
}

func (p *Parser) hasKeyword(modifiers ref, word string) bool {
	for c := p.drafts[modifiers].first; c != 0; c = p.drafts[c].next {
		if d := p.drafts[c]; p.lexer.source[d.start:d.end] == word {
			return true
		}
	}
	return false
}

func (p *Parser) class(kind syntax.Kind, modifiers ref) ref {
	n := p.wrap(kind, 0, modifiers)
	p.add(n, 0, p.leaf(Keyword))
	if kind == Class || p.isName() && !p.token(0).startsLine {
		p.add(n, NameField, p.ident())
	}
	if kind == Class {
		p.add(n, 0, p.typeParams())
		p.add(n, 0, p.primaryConstructor())
	}
	for more := p.accept(":"); more; more = p.accept(",") {
		p.add(n, 0, p.super())
	}
	p.constraints(n)
	p.add(n, 0, p.body(p.hasKeyword(modifiers, "enum")))
	return p.close(n)
}

func (p *Parser) primaryConstructor() ref {
	before := p.at
	modifiers := p.modifiers()
	if p.text != "constructor" && (modifiers != 0 || p.text != "(") {
		p.rewind(before)
		return 0
	}
	n := p.wrap(Constructor, 0, modifiers)
	p.accept("constructor")
	p.add(n, 0, p.params())
	return p.close(n)
}

func (p *Parser) super() ref {
	n := p.open(Super)
	p.add(n, TypeField, p.typ())
	if p.text == "(" && p.continues() {
		p.add(n, 0, p.arguments(")"))
	}
	if p.accept("by") {
		outer := p.mode
		p.mode.noLambda = true
		p.add(n, ValueField, p.expression())
		p.mode = outer
	}
	return p.close(n)
}

func (p *Parser) constraints(owner ref) {
	if p.text != "where" || p.token(1).kind != tWord {
		return
	}
	for more := p.accept("where"); more; more = p.accept(",") {
		n := p.open(Constraint)
		p.add(n, NameField, p.ident())
		p.expect(":")
		p.add(n, TypeField, p.typ())
		p.add(owner, 0, p.close(n))
	}
}

func (p *Parser) body(isEnum bool) ref {
	if p.text != "{" || !p.enter() {
		return 0
	}
	defer p.leave()
	n := p.open(Body)
	p.next()
	for isEnum {
		before := p.at
		modifiers := p.modifiers()
		if !p.isName() {
			p.rewind(before)
			break
		}
		entry := p.wrap(EnumEntry, 0, modifiers)
		p.add(entry, NameField, p.ident())
		if p.text == "(" {
			p.add(entry, 0, p.arguments(")"))
		}
		p.add(entry, 0, p.body(false))
		p.add(n, 0, p.close(entry))
		isEnum = p.accept(",")
	}
	p.statements(n, true)
	p.expect("}")
	return p.close(n)
}

func (p *Parser) constructor(modifiers ref) ref {
	n := p.wrap(Constructor, 0, modifiers)
	p.add(n, NameField, p.leaf(Ident))
	p.add(n, 0, p.params())
	if p.accept(":") {
		call := p.wrap(Call, OwnerField, p.primary())
		if p.text == "(" {
			p.add(call, 0, p.arguments(")"))
		}
		p.add(n, 0, p.close(call))
	}
	if p.text == "{" {
		p.add(n, ValueField, p.block())
	}
	return p.close(n)
}

func (p *Parser) params() ref {
	if p.text != "(" {
		p.fail()
		return 0
	}
	return p.list(p.open(Params), ")", p.param)
}

func (p *Parser) param() ref {
	n := p.wrap(Param, 0, p.modifiers())
	if p.text == "val" || p.text == "var" {
		p.add(n, 0, p.leaf(Keyword))
	}
	p.add(n, NameField, p.ident())
	p.optionalType(n)
	if p.accept("=") {
		p.add(n, ValueField, p.expression())
	}
	return p.close(n)
}

// variable reads what a lambda or a loop binds.
func (p *Parser) variable() ref {
	if p.text != "(" {
		return p.param()
	}
	n := p.list(p.open(Pattern), ")", p.param)
	p.optionalType(n)
	return p.close(n)
}

func (p *Parser) optionalType(owner ref) {
	if p.accept(":") {
		p.add(owner, TypeField, p.typ())
	}
}

// receiverAndName reads "name" or "Type.name". A function that is an expression has no name.
func (p *Parser) receiverAndName(n ref) {
	if p.text == "(" && p.ahead(p.afterParens(0)) != "." && p.ahead(p.afterParens(0)) != "?." {
		return
	}
	if after := p.ahead(1); p.isName() && after != "." && after != "?." && after != "<" {
		p.add(n, NameField, p.ident())
		return
	}
	receiver := p.simpleType()
	if p.accept(".") || p.accept("?.") {
		p.add(n, OwnerField, receiver)
		if p.text != "(" {
			p.add(n, NameField, p.ident())
		}
		return
	}
	// The name was read as the last part of the type.
	owner := p.drafts[receiver].first
	name := p.drafts[owner].next
	if p.drafts[receiver].kind != TypeRef || p.drafts[owner].field != OwnerField || name == 0 {
		p.fail()
		return
	}
	p.drafts[owner].next, p.drafts[name].next = 0, 0
	p.add(n, OwnerField, owner)
	p.add(n, NameField, name)
}

func (p *Parser) function(modifiers ref) ref {
	n := p.wrap(Fun, 0, modifiers)
	p.next()
	p.add(n, 0, p.typeParams())
	p.receiverAndName(n)
	p.add(n, 0, p.params())
	p.optionalType(n)
	p.constraints(n)
	p.functionBody(n)
	return p.close(n)
}

func (p *Parser) functionBody(n ref) {
	if p.text == "{" {
		p.add(n, ValueField, p.block())
	} else if p.accept("=") {
		p.add(n, ValueField, p.expression())
	}
}

func (p *Parser) property(modifiers ref, mayHaveAccessors bool) ref {
	n := p.wrap(Property, 0, modifiers)
	p.add(n, 0, p.leaf(Keyword))
	p.add(n, 0, p.typeParams())
	p.receiverAndName(n)
	if p.text == "(" {
		p.add(n, 0, p.variable())
	}
	p.optionalType(n)
	p.constraints(n)
	if p.accept("=") {
		p.add(n, ValueField, p.expression())
	} else if p.text == "by" {
		delegate := p.open(Delegate)
		p.next()
		p.add(delegate, ValueField, p.expression())
		p.add(n, 0, p.close(delegate))
	}
	for mayHaveAccessors {
		accessor := p.accessor()
		p.add(n, 0, accessor)
		mayHaveAccessors = accessor != 0
	}
	return p.close(n)
}

// accessor reads a getter, a setter or an explicit backing field, if one follows.
func (p *Parser) accessor() ref {
	before := p.at
	p.accept(";")
	modifiers := p.modifiers()
	after := p.ahead(1)
	isBare := p.token(1).startsLine || after == ";" || after == "}"
	isField := p.text == "field" && (after == "=" || after == ":")
	if !isField && (p.text != "get" && p.text != "set" || !isBare && (after != "(" || p.token(2).kind == tStringStart)) {
		p.rewind(before)
		return 0
	}
	n := p.wrap(Accessor, 0, modifiers)
	p.add(n, 0, p.leaf(Keyword))
	if after == "(" {
		p.add(n, 0, p.params())
	}
	p.optionalType(n)
	p.functionBody(n)
	return p.close(n)
}

// header reads a package clause or an import.
func (p *Parser) header(kind syntax.Kind) ref {
	n := p.open(kind)
	p.next()
	for more := p.kind() == tWord && p.continues(); more; more = p.accept(".") {
		if p.text == "*" {
			p.add(n, 0, p.leaf(Star))
		} else {
			p.add(n, 0, p.ident())
		}
	}
	if p.accept("as") {
		p.add(n, NameField, p.ident())
	}
	return p.close(n)
}
