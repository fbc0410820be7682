package ast

import (
	"unicode"

	"skel/index/internal/syntax"
)

var (
	modifiers     = set("abstract final sealed implicit lazy override private protected")
	softModifiers = set("inline opaque open transparent infix erased tracked into")
	definers      = set("class trait object def val var type")
)

// atDefinition reports whether modifiers and a keyword start a definition here.
func (p *Parser) atDefinition() bool {
	at := p.at
	for at < p.at+maxLookahead && softModifiers[p.token(at).text] {
		at++
	}
	t, next := p.token(at), p.token(at+1)
	switch t.text {
	case "case", "package":
		return next.text == "class" || next.text == "object"
	case "enum":
		return (next.class == word || next.class == operator && p.touches(at+2)) && !next.startsLine
	case "given":
		return !next.startsLine && (next.isName() || next.text == "[" || next.text == "(" && (!p.touches(at+1) || p.token(at+2).text == "using"))
	case "implicit":
		return next.class != word && next.class != opener && next.text != "_" || softModifiers[next.text] // else a lambda
	}
	return definers[t.text] || modifiers[t.text]
}

func (p *Parser) modifiers() ref {
	n := p.open(Modifiers)
	for {
		switch next := p.peek(1); {
		case p.is("@"):
			p.add(n, 0, p.annotation())
		case p.is("private") || p.is("protected"):
			p.add(n, 0, p.access())
		case p.is("implicit"):
			p.add(n, 0, p.leaf(Implicit))
		case p.is("case") && (next.text == "class" || next.text == "object"):
			p.add(n, 0, p.leaf(CaseModifier))
		case modifiers[p.tok.text], softModifiers[p.tok.text] && (next.class == word || modifiers[next.text] || definers[next.text] || next.text == "case"):
			p.next()
		default:
			return p.close(n)
		}
	}
}

func (p *Parser) access() ref {
	kind := Protected
	if p.is("private") {
		if kind = Private; p.peek(1).text == "[" && p.peek(2).text != "this" {
			kind = PrivateWithin
		}
	}
	n := p.leaf(kind)
	if p.is("[") {
		p.skip()
	}
	return p.close(n)
}

func (p *Parser) annotation() ref {
	n := p.open(Annotation)
	p.next()
	p.add(n, TypeField, p.nested(p.simpleType))
	for p.is("(") && !p.tok.startsLine && !p.atParams() {
		p.add(n, 0, p.arguments())
	}
	return p.close(n)
}

// atParams tells a constructor's parameters from the arguments of the annotation before them.
func (p *Parser) atParams() bool {
	first := p.peek(1).text
	return p.peek(1).isName() && p.peek(2).text == ":" || modifiers[first] || definers[first] || first == "@" || first == "using"
}

func (p *Parser) definition(parent ref) {
	n := p.open(syntax.Other)
	p.add(n, 0, p.modifiers())
	if p.is("case") {
		p.enumCases(parent, n)
		return
	}
	kind := syntax.Other
	switch p.tok.text {
	case "class":
		kind = p.class(n, Class)
	case "trait":
		kind = p.class(n, Trait)
	case "enum":
		kind = p.class(n, Enum)
	case "object":
		kind = p.class(n, Object)
	case "package":
		p.next()
		kind = p.class(n, PackageObject)
	case "def":
		kind = p.def(n)
	case "val", "var":
		kind = p.val(n)
	case "type":
		kind = p.typeDef(n)
	case "given":
		kind = p.given(n)
	default:
		p.fail()
	}
	p.drafts[n].kind = kind
	p.add(parent, 0, p.close(n))
}

// enumCases reads "case A(x: T) extends E" into n, or "case A, B" into n and its siblings.
func (p *Parser) enumCases(parent, n ref) {
	p.next()
	for {
		p.drafts[n].kind = EnumCase
		p.header(n)
		if p.add(parent, 0, p.close(n)); !p.accept(",") {
			return
		}
		n = p.open(EnumCase)
	}
}

func (p *Parser) class(n ref, kind syntax.Kind) syntax.Kind {
	p.next()
	if p.header(n); p.is(":") || p.attaches("{") || p.is("{") && !p.outdents() {
		p.add(n, BodyField, p.template())
	}
	return kind
}

// header reads from a class's name to its body.
func (p *Parser) header(n ref) {
	p.add(n, NameField, p.identifier(Identifier))
	if p.is("[") {
		p.add(n, 0, p.typeParams())
	}
	for p.is("@") && (!p.tok.startsLine || p.indentsAt(p.at)) {
		p.add(n, 0, p.annotation())
	}
	if (p.is("private") || p.is("protected")) && (!p.tok.startsLine || p.indentsAt(p.at)) {
		p.add(n, 0, p.access())
	}
	for p.attaches("(") || p.is("(") && p.atParams() {
		p.add(n, 0, p.params())
	}
	if p.accept("extends") {
		if p.is("{") && p.token(p.past(p.at)).text == "with" { // early definitions
			p.seek(p.past(p.at) + 1)
		}
		if !p.is("{") {
			p.add(n, 0, p.parents(true))
		}
	}
	for more := p.accept("derives"); more; more = p.accept(",") {
		p.add(n, 0, p.simpleType())
	}
}

func (p *Parser) parents(commas bool) ref {
	n := p.open(Parents)
	for {
		p.add(n, 0, p.annotatedType())
		for p.attaches("(") {
			p.add(n, 0, p.arguments())
		}
		next := p.peek(1)
		opensBody := next.text == "{" || next.class != word && next.text != "(" && next.text != "super" && next.text != "this" || next.startsLine && !commas && p.definitionFollows()
		if goesOn := p.is("with") && !opensBody || commas && p.is(","); !goesOn {
			return p.close(n)
		}
		p.next()
	}
}

// definitionFollows reports whether the next token starts a definition, though it may be a plain word.
func (p *Parser) definitionFollows() bool {
	p.next()
	defer p.seek(p.at - 1)
	return p.atDefinition() || p.is("extension") || p.is("export") || p.is("end") || !p.indentsAt(p.at)
}

// clauses reads any lists of parameters and type parameters.
func (p *Parser) clauses(n ref) {
	for {
		switch {
		case p.is("["):
			p.add(n, 0, p.typeParams())
		case p.is("(") && (!p.outdents() || p.atParams()):
			p.add(n, 0, p.params())
		default:
			return
		}
	}
}

func (p *Parser) params() ref { return p.list(p.open(Params), p.param) }

func (p *Parser) param() ref {
	n := p.open(Param)
	p.add(n, 0, p.modifiers())
	if p.is("val") || p.is("var") {
		p.add(n, 0, p.leaf(Stored))
	}
	if p.peek(1).text == ":" {
		p.add(n, NameField, p.identifier(Identifier))
		p.next()
	}
	if p.add(n, TypeField, p.typ()); p.accept("=") {
		p.add(n, ValueField, p.expression())
	}
	return p.close(n)
}

func (p *Parser) def(n ref) syntax.Kind {
	p.next()
	p.add(n, NameField, p.identifier(Identifier))
	if p.clauses(n); p.attaches("{") { // Scala 2's procedure
		p.add(n, ValueField, p.block())
	} else {
		p.typeAndValue(n)
	}
	return Def
}

func (p *Parser) typeAndValue(n ref) {
	if p.accept(":") {
		p.add(n, TypeField, p.typ())
	}
	if !p.accept("=") {
		return
	}
	if p.is("macro") && (p.peek(1).class == word || p.peek(1).text == "???") {
		macro := p.leaf(syntax.Other)
		p.add(macro, 0, p.expression())
		p.add(n, ValueField, p.close(macro))
		return
	}
	blanks := p.blanks // "var x: T = _" is no function
	p.add(n, ValueField, p.body())
	p.blanks = blanks
}

var endsValName = set(": = , ; }")

func (p *Parser) val(n ref) syntax.Kind {
	for more := true; more; more = p.is(",") {
		p.next()
		if next := p.peek(1); p.tok.isName() && (endsValName[next.text] || next.startsLine || next.class == endOfFile) {
			p.add(n, PatternField, p.leaf(Variable))
		} else {
			p.add(n, PatternField, p.boundPattern())
		}
	}
	p.typeAndValue(n)
	return Val
}

func (p *Parser) typeDef(n ref) syntax.Kind {
	p.next()
	if p.add(n, NameField, p.identifier(Identifier)); p.is("[") {
		p.add(n, 0, p.typeParams())
	}
	if p.bounds(n); p.accept("=") {
		p.add(n, ValueField, p.typ())
	}
	return TypeDef
}

func (p *Parser) given(n ref) syntax.Kind {
	p.next()
	if p.atGivenSignature() {
		if p.tok.isName() {
			p.add(n, NameField, p.leaf(Identifier))
		}
		p.clauses(n)
		p.expect(":")
	}
	for p.is("[") || p.is("(") && p.token(p.past(p.at)).text == "=>" {
		p.clauses(n)
		p.expect("=>")
	}
	parents := p.parents(false)
	for p.is("=>") || p.tok.isName() && !p.tok.startsLine { // a condition, or an infix type
		p.add(n, BoundField, parents)
		p.next()
		parents = p.parents(false)
	}
	p.add(n, 0, parents)
	if p.is("with") || p.is(":") || p.attaches("{") {
		p.add(n, BodyField, p.template())
	}
	p.typeAndValue(n)
	return Given
}

// atGivenSignature tells "name[T](using A): B" from a type whose colon opens a body.
func (p *Parser) atGivenSignature() bool {
	at, signed := p.at, !p.tok.isName() || unicode.IsLower(rune(p.tok.text[0]))
	if p.tok.isName() {
		at++
	}
	for p.token(at).text == "[" || p.token(at).text == "(" {
		at, signed = p.past(at), signed || p.token(at+1).text == "using"
	}
	return p.token(at).text == ":" && (signed || !p.token(at+1).startsLine)
}

// atExtension tells an extension's parameters from the call of a method of that name.
func (p *Parser) atExtension() bool {
	at := p.at + 1
	if p.token(at).text == "[" {
		at = p.past(at)
	}
	first := p.token(at + 1).text
	return p.token(at).text == "(" && (p.token(at+2).text == ":" || first == "using" || first == "inline" || first == "@")
}

func (p *Parser) extension() ref {
	n := p.open(Extension)
	p.next()
	p.clauses(n)
	body := p.open(Template)
	methods := func() { p.statements(body, inTemplate) }
	switch p.accept(":"); {
	case p.is("{"):
		p.enclosed(methods)
	case p.indentsAt(p.at):
		p.members(methods)
	default:
		p.within(p.region, func() { p.definition(body) })
	}
	p.add(n, BodyField, p.close(body))
	return p.close(n)
}
