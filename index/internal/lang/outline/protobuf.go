package outline

import (
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/lang"
)

var protobuf = outlineOf(lang.Language{
	Name: "Protocol Buffers", Extensions: []string{".proto"}, LineComment: "//", NewResolver: newProtoResolver,
	Keywords: "edition enum extend import map message oneof option optional package repeated required reserved returns rpc service stream syntax",
}, readProto)

var protoNotation = notation{lineComment: "//", blockComments: true, stringEnd: escapedStringEnd, inWords: "."}

const (
	protoScalars = " double float int32 int64 uint32 uint64 sint32 sint64 fixed32 fixed64 sfixed32 sfixed64 bool string bytes "
	maxNesting   = 32
)

// A protoReader exports each message and enum under its full name, which is how the format looks names up.
type protoReader struct {
	lexer
	last  facts.DeclID
	types map[string]facts.DeclID // by full name
	uses  []protoUse
}

// A protoBlock is what a statement stands in.
type protoBlock struct {
	owner facts.DeclID
	name  string // in full; for the file, its package
	depth int
}

type protoUse struct {
	name  token
	from  facts.DeclID
	scope string
}

func readProto(b *facts.Builder, text string) {
	r := protoReader{lexer: newLexer(b, &protoNotation, text), types: map[string]facts.DeclID{}}
	file := protoBlock{}
	for !r.done() && !r.isFull(r.last) {
		switch {
		case r.accept("package"):
			file.name = oneLine(r.next().text, maxName)
			b.Info().Package = b.Intern(file.name)
		case r.accept("import"):
			_ = r.accept("public") || r.accept("weak")
			// Unwritten keeps schemas out of the graph of imports.
			spec := r.next()
			b.Import(strings.Trim(spec.text, `"'`), spec.line, facts.Open|facts.Unwritten)
		case r.token.text == "}":
			b.Problem(r.next().line, "syntax error")
		default:
			r.statement(file)
		}
	}
	for _, use := range r.uses {
		b.Use(r.lookUp(use), use.from, use.name.line, facts.RoleType)
	}
}

func (r *protoReader) statement(in protoBlock) {
	switch first := r.token; first.text {
	case ";":
		r.next()
	case "syntax", "edition", "option", "reserved", "extensions":
		r.skipStatement()
	case "message":
		r.definition(in, facts.KindMessage)
	case "enum":
		r.definition(in, facts.KindEnum)
	case "service":
		r.definition(in, facts.KindInterface)
	case "oneof", "extend": // whose fields are not their own
		r.next()
		r.next()
		note(r.b, in.owner, first.line, oneLine(r.since(first), maxSignature))
		r.block(in)
	case "rpc":
		r.rpc(in)
	default:
		r.field(in)
	}
}

// skipStatement passes a semicolon or a block, but not the brace that ends the block around it.
func (r *protoReader) skipStatement() {
	for !r.done() && r.token.text != "}" && !r.accept(";") {
		isBlock := r.token.text == "{"
		r.skip()
		if isBlock {
			return
		}
	}
}

func (r *protoReader) block(in protoBlock) {
	line := r.lastLine
	in.depth++
	if in.depth > maxNesting {
		r.b.Problem(line, "nested too deeply")
		r.skipStatement()
		return
	}
	if !r.accept("{") {
		r.b.Problem(line, "syntax error")
		return
	}
	for !r.accept("}") && r.last < mostDeclarations {
		if r.done() {
			r.b.Problem(line, "unclosed bracket")
			return
		}
		r.statement(in)
	}
}

func (r *protoReader) definition(in protoBlock, kind facts.Kind) {
	first := r.next()
	if !r.token.isWord() {
		r.b.Problem(first.line, "syntax error")
		r.skipStatement()
		return
	}
	name := r.next().text
	d := r.declare(facts.Decl{Kind: kind, Parent: in.owner, Meaning: facts.AsType, Flags: facts.Exported}, first, name)
	full := strings.TrimPrefix(in.name+"."+oneLine(name, maxName), ".")
	r.last, r.types[full] = d, d
	r.b.Export(full, r.b.Named(d), first.line)
	r.block(protoBlock{owner: d, name: full, depth: in.depth})
	r.extend(d)
}

func (r *protoReader) rpc(in protoBlock) {
	first := r.next()
	name := r.token
	var types []token
	for !r.done() && !strings.Contains("{;}", r.token.text) && r.token.text != "rpc" {
		passed := r.next()
		if passed.isWord() && r.token.text == ")" {
			types = append(types, passed)
		}
	}
	if !name.isWord() || len(types) != 2 {
		r.b.Problem(first.line, "syntax error")
	}
	if !name.isWord() {
		return
	}
	d := facts.Decl{Kind: facts.KindMethod, Flags: facts.Abstract}
	if len(types) > 0 && r.b.Decl(in.owner).Kind == facts.KindInterface {
		request := types[0].text
		d.Flags, d.Type = d.Flags|facts.Remote, r.b.String(request[strings.LastIndexByte(request, '.')+1:])
		r.b.Info().Traits |= facts.HasRemote
	}
	r.member(d, in, first, name, types)
}

// field also reads a value of an enum, which has no type.
func (r *protoReader) field(in protoBlock) {
	first := r.token
	var words []token
	for r.token.isWord() || r.token.text == "<" || r.token.text == "," || r.token.text == ">" {
		if passed := r.next(); passed.isWord() {
			words = append(words, passed)
		}
	}
	if len(words) == 0 || !r.accept("=") {
		r.b.Problem(first.line, "syntax error")
		r.skipStatement()
		return
	}
	r.accept("-")
	if r.token.isWord() {
		r.next()
	}
	// A label comes before the type, and a map's key is a scalar.
	last := len(words) - 1
	r.member(facts.Decl{Kind: facts.KindField}, in, first, words[last], words[max(0, last-1):last])
}

// member declares a field or an rpc, and passes its options.
func (r *protoReader) member(d facts.Decl, in protoBlock, first, name token, types []token) {
	d.Parent, d.Meaning, d.Line = in.owner, facts.AsValue, name.line
	r.last = r.declare(d, first, name.text)
	for _, used := range types {
		if !strings.Contains(protoScalars, " "+used.text+" ") {
			r.uses = append(r.uses, protoUse{used, r.last, in.name})
		}
	}
	if r.token.isWord() { // the next statement
		r.b.Problem(r.lastLine, "syntax error")
		return
	}
	member := r.last
	var rules []httpRule
	if d.Flags&facts.Remote != 0 && r.token.text == "{" {
		rules = r.rpcOptions()
	} else {
		r.skipStatement()
	}
	r.extend(member)
	for _, rule := range rules {
		r.declareRoute(member, rule)
	}
}

// lookUp tries a name in each scope around its use, from the inside out.
func (r *protoReader) lookUp(use protoUse) facts.ExprID {
	name, isAbsolute := strings.CutPrefix(oneLine(use.name.text, maxName), ".")
	var candidates []string
	for scope := use.scope; scope != "" && !isAbsolute; scope = scope[:max(0, strings.LastIndexByte(scope, '.'))] {
		candidates = append(candidates, scope+"."+name)
	}
	candidates = append(candidates, name)
	for _, full := range candidates {
		if d, ok := r.types[full]; ok {
			return r.b.Named(d)
		}
	}
	imported := r.b.Global(candidates[0])
	for _, full := range candidates[1:] {
		imported = r.b.First(imported, r.b.Global(full))
	}
	return imported
}
