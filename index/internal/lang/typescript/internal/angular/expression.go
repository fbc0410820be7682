package angular

import (
	"slices"
	"strings"

	"skel/index/internal/facts"
)

// A parser reads the expressions in one attribute, block or interpolation. It records their uses and returns their
// types. Precedence matters to neither, so most operators are alike to it.
type parser struct {
	*reader
	span  // what is left
	depth int
	// isTwoWay says that the expression is also assigned to, as in [(value)]="title".
	isTwoWay bool
}

const maxDepth = 100

// entities are those that an expression has reason to hold.
var entities = strings.NewReplacer("&amp;", "&", "&lt;", "<", "&gt;", ">", "&quot;", `"`, "&apos;", "'", "&#39;", "'")

func (r *reader) parser(code span) *parser {
	return &parser{reader: r, span: span{entities.Replace(code.text), code.line}}
}

func (p *parser) skip() {
	for p.skipSpace(); strings.HasPrefix(p.text, "//"); p.skipSpace() {
		p.takeUntil("\n")
	}
}

func (p *parser) isAt(prefix string) bool {
	p.skip()
	return strings.HasPrefix(p.text, prefix)
}

func (p *parser) token(text string) bool { return p.isAt(text) && p.accept(text) }

func (p *parser) name() span {
	p.skip()
	return p.word()
}

func (p *parser) keyword(word string) bool {
	before := p.span
	if p.name().text == word {
		return true
	}
	p.span = before
	return false
}

func (p *parser) isDone() bool {
	p.skip()
	return p.text == ""
}

func (p *parser) fault() { p.b.Problem(p.line, "syntax error in a template") }

func (p *parser) expect(text string) {
	if !p.token(text) {
		p.fault()
	}
}

// each calls read for what stands between separators, up to the end. It passes over what read cannot make sense of.
func (p *parser) each(read func()) {
	for !p.isDone() {
		if p.token(";") || p.token(",") {
			continue
		}
		left := len(p.text)
		read()
		if len(p.text) == left {
			p.fault()
			p.take(1)
		}
	}
}

// statements reads all that is left.
func (p *parser) statements() {
	p.each(func() {
		p.expression()
		if !p.isDone() && !p.isAt(";") {
			p.fault()
		}
	})
}

// expression reads a value and its pipes.
func (p *parser) expression() facts.ExprID {
	t := p.conditional()
	for p.token("|") {
		t = p.pipe(p.name(), t)
		for p.token(":") {
			p.conditional()
		}
	}
	return t
}

func (p *parser) pipe(name span, input facts.ExprID) facts.ExprID {
	switch name.text {
	case "async":
		return p.b.Unwrap(p.b.Unwrap(input, "%awaited"), "%emitted")
	case "slice":
		return input
	}
	pipe := p.b.Builtin(pipePrefix + name.text)
	transform := p.b.Member(p.b.Member(pipe, instanceMember), "transform")
	p.useIfFound(p.b.Member(pipe, classMember), name.line, facts.RoleRead)
	p.useIfFound(transform, name.line, facts.RoleCall)
	return p.b.Call(transform, nil, []facts.ExprID{input})
}

var (
	// Of operators that start alike, the longer comes first.
	operators   = strings.Fields("=== !== == != <= >= **= ** += -= *= /= %= < > + - * / %")
	assignments = strings.Fields("??= ||= &&= **= += -= *= /= %= =")
)

func (p *parser) conditional() facts.ExprID {
	t := p.operand()
	for {
		switch {
		case p.token("??=") || p.token("||=") || p.token("??") || p.token("||"):
			t = p.b.Union(t, p.operand())
		case p.token("&&=") || p.token("&&"):
			t = p.operand()
		case slices.ContainsFunc(operators, p.token) || p.keyword("in") || p.keyword("instanceof"):
			p.operand()
			t = facts.External
		case p.token("="):
			t = p.operand()
		case p.token("?"):
			yes := p.nested()
			p.expect(":")
			return p.b.Union(yes, p.nested())
		default:
			return t
		}
	}
}

// nested is expression, within the limit of depth.
func (p *parser) nested() facts.ExprID {
	if p.depth == maxDepth {
		p.fault()
		p.text = ""
		return facts.Unknown
	}
	p.depth++
	defer func() { p.depth-- }()
	return p.expression()
}

func (p *parser) operand() facts.ExprID {
	isPlain := false
	for p.token("!") || p.token("-") || p.token("+") || p.token("...") || p.keyword("typeof") || p.keyword("void") {
		isPlain = true
	}
	t := p.postfixed(p.primary())
	if isPlain {
		return facts.External
	}
	return t
}

func (p *parser) postfixed(t facts.ExprID) facts.ExprID {
	for {
		switch {
		case p.token("(") || p.token("?.("):
			t = p.b.Call(t, nil, p.list(")"))
		case p.token("[") || p.token("?.["):
			p.list("]")
			t = p.member(t, facts.IndexMember)
		case p.token("?.") || p.token("."):
			t = p.useMember(t, p.name())
		case !p.isAt("!=") && p.token("!"):
		case p.token("`"):
			p.templateLiteral()
			t = facts.Unknown
		default:
			return t
		}
	}
}

func (p *parser) member(owner facts.ExprID, name string) facts.ExprID {
	if owner <= facts.External {
		return owner
	}
	return p.b.Member(owner, name)
}

// useMember records a use of the member whose name has just been read.
func (p *parser) useMember(owner facts.ExprID, name span) facts.ExprID {
	if name.text == "" {
		p.fault()
		return facts.Unknown
	}
	role := facts.RoleRead
	switch {
	case p.isAt("(") || p.isAt("?.("):
		role = facts.RoleCall
	case !p.isAt("==") && slices.ContainsFunc(assignments, p.isAt), p.isTwoWay && p.isDone():
		role = facts.RoleWrite
	}
	if owner != facts.External {
		p.b.Use(p.b.Member(owner, name.text), p.from, name.line, role)
	}
	return p.member(owner, name.text)
}

func (p *parser) list(end string) (types []facts.ExprID) {
	for !p.isAt(end) {
		types = append(types, p.nested())
		if !p.token(",") {
			break
		}
	}
	p.expect(end)
	return types
}

func (p *parser) primary() facts.ExprID {
	if parameters, isArrow := p.arrowParameters(); isArrow {
		defer p.leave(len(p.locals))
		for _, name := range parameters {
			p.declare(name, facts.Unknown)
		}
		return p.b.Func(nil, nil, false, p.nested())
	}
	switch {
	case p.token("("):
		t := p.nested()
		p.expect(")")
		return t
	case p.token("["):
		return p.b.Instance(p.b.Builtin("Array"), p.b.Union(p.list("]")...))
	case p.token("{"):
		return p.object()
	case p.token("`"):
		p.templateLiteral()
	case p.isAt(`"`) || p.isAt("'"):
		p.quoted()
	case p.isAt("/"):
		p.quoted()
		p.word() // the flags of a regular expression
	case p.text != "" && (isDigit(p.text[0]) || p.text[0] == '.'):
		p.word()
		if p.accept(".") {
			p.word()
		}
	default:
		return p.named(p.name())
	}
	return facts.External
}

// arrowParameters reads "a =>" or "(a, b) =>", or else nothing.
func (p *parser) arrowParameters() (names []string, isArrow bool) {
	before := p.span
	inParentheses := p.token("(")
	names = append(names, p.name().text)
	for inParentheses && p.token(",") {
		names = append(names, p.name().text)
	}
	if (!inParentheses || p.token(")")) && p.token("=>") {
		return names, true
	}
	p.span = before
	return nil, false
}

func (p *parser) named(name span) facts.ExprID {
	if t, isLocal := p.local(name.text); isLocal {
		return t
	}
	switch name.text {
	case "true", "false", "null", "undefined", "$index", "$count", "$first", "$last", "$even", "$odd":
		return facts.External
	case "this":
		return p.component
	case "$event":
		return facts.Unknown
	case "$any": // it silences the compiler, but the value stays what it was
		p.expect("(")
		return p.b.Union(p.list(")")...)
	}
	return p.useMember(p.component, name)
}

func (p *parser) object() facts.ExprID {
	var properties []facts.Property
	for !p.isAt("}") {
		switch {
		case p.isAt("..."):
			p.nested()
		case p.isAt(`"`) || p.isAt("'"):
			p.quoted()
			p.expect(":")
			p.nested()
		default:
			key := p.name()
			if p.token(":") {
				properties = append(properties, facts.Property{Name: key.text, Expr: p.nested()})
			} else {
				properties = append(properties, facts.Property{Name: key.text, Expr: p.named(key)})
			}
		}
		if !p.token(",") {
			break
		}
	}
	p.expect("}")
	return p.b.Object(properties)
}

// quoted passes over text that ends with the byte that it starts with.
func (p *parser) quoted() {
	quote := p.take(1).text
	for p.takeUntil(quote + `\`); p.accept(`\`); p.takeUntil(quote + `\`) {
		p.take(1)
	}
	p.expect(quote)
}

// templateLiteral reads what follows the opening backtick.
func (p *parser) templateLiteral() {
	for {
		p.takeUntil("`$\\")
		switch {
		case p.accept("${"):
			p.nested()
			p.expect("}")
		case p.accept(`\`), p.text != "" && p.text[0] == '$':
			p.take(1)
		default:
			p.expect("`")
			return
		}
	}
}
