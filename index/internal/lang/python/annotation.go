package python

import (
	"strings"

	"skel/index/internal/facts"
)

// maxTypeDepth bounds the nesting of a type.
const maxTypeDepth = 40

// A typeParser lowers a type from its text, because any part of one may be written inside a string.
// It records the uses of the names in strings; the others are nodes, which the walk has met.
type typeParser struct {
	x      *extractor
	text   string // what is left
	at     node   // whose scope the names are in
	line   uint32
	quoted bool
	masked bool // no name of the text is a node
	depth  int
	// parameters holds the elements of each "[A, B]", which Callable takes apart.
	parameters map[facts.ExprID][]facts.ExprID
}

// peek passes over white space, comments and quotes, and returns the next byte or 0.
func (p *typeParser) peek() byte {
	for p.text != "" {
		switch c := p.text[0]; {
		case c == '#':
			_, p.text, _ = strings.Cut(p.text, "\n")
			p.line++
			continue
		case c == '\n':
			p.line++
		case c == '"' || c == '\'':
			p.quoted = !p.quoted
		case c > ' ' && c != '\\':
			return c
		}
		p.text = p.text[1:]
	}
	return 0
}

func (p *typeParser) accept(c byte) bool {
	if p.peek() != c {
		return false
	}
	p.text = p.text[1:]
	return true
}

func (p *typeParser) word() string {
	p.peek()
	end := strings.IndexFunc(p.text, func(r rune) bool {
		return r < 0x80 && r != '_' && (r < '0' || r > '9') && (r|0x20 < 'a' || r|0x20 > 'z')
	})
	if end < 0 {
		end = len(p.text)
	}
	word := p.text[:end]
	p.text = p.text[end:]
	return word
}

// skipGroup passes over the rest of a bracket that is open, and reads no string in it as a type.
func (p *typeParser) skipGroup() {
	var quote byte
	for depth := 1; depth > 0 && p.text != ""; p.text = p.text[1:] {
		switch c := p.text[0]; {
		case c == '\n':
			p.line++
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '"' || c == '\'':
			quote = c
		case c == '[' || c == '(':
			depth++
		case c == ']' || c == ')':
			depth--
		}
	}
}

func (p *typeParser) union() facts.ExprID {
	if p.depth++; p.depth > maxTypeDepth {
		p.text = ""
	}
	parts := []facts.ExprID{p.operand()}
	for p.accept('|') {
		parts = append(parts, p.operand())
	}
	p.depth--
	return p.x.b.Union(parts...)
}

// list reads types up to the end of a bracket that is open.
func (p *typeParser) list() (types []facts.ExprID) {
	for more := true; more && p.peek() != ']' && p.peek() != ')'; more = p.accept(',') {
		types = append(types, p.union())
	}
	p.skipGroup()
	return types
}

func (p *typeParser) operand() facts.ExprID {
	switch {
	case p.accept('('):
		return p.x.b.Union(nonEmpty(p.list())...)
	case p.accept('['):
		parameters := p.list()
		t := p.x.b.Tuple(parameters...)
		if p.parameters == nil {
			p.parameters = map[facts.ExprID][]facts.ExprID{}
		}
		p.parameters[t] = parameters
		return t
	case p.accept('*') || p.accept('.'):
		p.text = strings.TrimLeft(p.text, "*.")
	}
	name := p.word()
	switch name {
	case "":
		return facts.Unknown
	case "None":
		return facts.External
	}
	ref, targets := p.x.lookUp(name, p.at)
	p.use(targets...)
	if t := p.x.typeVariable(name, p.at); t != facts.Unknown && p.peek() != '.' {
		return t
	}
	for p.accept('.') {
		name = p.word()
		quoted, line, owner := p.quoted || p.masked, p.line, ref
		if ref = p.x.attribute(owner, name, p.at, p.peek() == '.'); quoted && ref.expr > facts.External {
			p.x.b.Use(p.x.b.Member(owner.expr, name), p.x.marks[p.at].owner, line, facts.RoleType)
		}
	}
	if p.accept('(') {
		p.skipGroup()
		return facts.Unknown
	}
	return p.applied(ref)
}

func (p *typeParser) use(targets ...facts.ExprID) {
	for _, target := range targets {
		if p.quoted || p.masked {
			p.x.b.Use(target, p.x.marks[p.at].owner, p.line, facts.RoleType)
		}
	}
}

// applied reads the arguments, if any, of a type's name.
func (p *typeParser) applied(ref reference) facts.ExprID {
	x, name := p.x, ref.standardName()
	var arguments []facts.ExprID
	written := p.text
	switch {
	case !p.accept('['):
	case name == "Literal" || strings.HasSuffix(ref.origin, ".Literal"):
		inside := p.text
		p.skipGroup()
		return x.literalTypes(strings.TrimSuffix(inside[:len(inside)-len(p.text)], "]"))
	case name == "Annotated" || strings.HasSuffix(ref.origin, ".Annotated"):
		defer p.skipGroup()
		return p.union()
	default:
		arguments = p.list()
	}
	first, last := nonEmpty(arguments)[0], nonEmpty(arguments)[max(0, len(arguments)-1)]
	switch name {
	case "Any", "object", "TypeAlias":
		return facts.Unknown
	case "Optional", "Union":
		return x.b.Union(nonEmpty(arguments)...)
	case "Final", "ClassVar", "Required", "NotRequired", "ReadOnly", "InitVar":
		return first
	case "type", "Type":
		return x.classOfType(first)
	case "Coroutine":
		return x.container("_Awaitable", last)
	case "Callable":
		return x.b.Func(nil, p.parameters[first], false, last)
	case "Self":
		if class := x.Enclosing(p.at, kClass); x.opened[class] != nil && x.opened[class].decl != facts.Top {
			return x.b.Self(x.opened[class].decl)
		}
	case "tuple", "Tuple":
		if len(arguments) == 0 || strings.HasSuffix(strings.TrimRight(written[:len(written)-len(p.text)], "], \n"), "...") {
			return x.container("list", first)
		}
		return x.b.Tuple(arguments...)
	}
	if ref.expr == facts.External && scalarNames[name] != "" {
		return x.b.Scalar(scalarNames[name])
	}
	if len(arguments) > 0 && isQuerySetType(ref.origin) {
		return x.container(querySet, first)
	}
	if ref.expr <= facts.External {
		return ref.expr
	}
	return x.b.Instance(x.described(ref), arguments...)
}
