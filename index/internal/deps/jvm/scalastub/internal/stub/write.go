package stub

import (
	"cmp"
	"slices"
	"strings"
)

// The writer spends one unit for each byte at each level of nesting.
const (
	workFloor   = 1 << 20
	workPerByte = 400
	maxWork     = 64 << 20
)

// unknownValue stands for a default that the signature does not hold. A block
// of more than one line is what skel's outlines abridge to "{…}".
const unknownValue = "{\n}"

type writer struct {
	Guard
	out       strings.Builder
	pkg       string
	scala3    bool
	qualified bool
	scopes    []scope
	// homes holds the first package that each name was taken from, and clashing the names that have another.
	homes    map[string]string
	clashing map[string]bool
}

// Write gives the source of a file, which it changes on the way. If qualified, types have their full names.
func Write(file *File, qualified bool) (text string, err error) {
	defer Catch(&err)
	w := &writer{pkg: Decode(file.Package), scala3: file.Scala3, qualified: qualified, homes: map[string]string{}, clashing: map[string]bool{}}
	w.Budget = min(workFloor+workPerByte*file.Size, maxWork)
	decls := w.restore(file.Decls, nil)
	if len(decls) == 0 {
		Fail("it declares nothing")
	}
	w.file(decls)
	if len(w.clashing) > 0 { // some were written before their clash was known
		w.out.Reset()
		w.file(decls)
	}
	return w.out.String(), nil
}

func (w *writer) file(decls []*Decl) {
	clause := w.pkg
	if decls[0].Kind == Object && decls[0].Name == "package" {
		clause = w.pkg[:max(0, strings.LastIndexByte(w.pkg, '.'))]
	}
	if clause != "" {
		w.line("", "package "+dotted(clause)+"\n")
	}
	for _, d := range decls {
		w.declare(d, w.pkg, "")
	}
}

func (w *writer) line(indent, text string) {
	w.Spend(len(indent) + len(text))
	w.out.WriteString(indent + text + "\n")
}

var withoutDelimiters = strings.NewReplacer("/*", "/ *", "*/", "* /")

func (w *writer) declare(d *Decl, owner, indent string) {
	w.Enter()
	defer w.Leave()
	if doc, ok := strings.CutPrefix(d.Doc, "/**"); ok {
		// Twice, since "/*/" holds both delimiters.
		doc = withoutDelimiters.Replace(withoutDelimiters.Replace(strings.Trim(strings.TrimSuffix(doc, "*/"), " ")))
		w.line(indent, "/** "+doc+" */")
	}
	if d.Kind < Class {
		w.line(indent, w.signature(d)+w.body(d))
		return
	}
	path := owner + "." + d.Name
	if d.Kind == Object {
		path += "$"
	} else if d.Flags.Has(Enum) && d.Flags.Has(Case) { // it was compiled into the companion
		path = owner + "$." + d.Name
	}
	w.Spend(len(path))
	header, inner := "", indent
	if d.Kind != Object || !strings.HasSuffix(d.Name, "$package") { // which holds a file's top-level definitions
		header, inner = w.classHeader(d, path), indent+"  "
	}
	defer w.inside(path, slices.Concat(d.Members, typeParams(d)))()
	switch {
	case header == "":
	case d.Flags.Has(Given):
		w.line(indent, header+" with {")
	case d.Flags.Has(Enum) && d.Flags.Has(Case), len(d.Members) == 0 && d.Type == nil:
		w.line(indent, header)
		return
	case d.Type != nil:
		w.line(indent, header+" { this: "+w.operand(d.Type, infix)+" =>")
	default:
		w.line(indent, header+" {")
	}
	for _, m := range d.Members {
		w.declare(m, path, inner)
	}
	if header != "" {
		w.line(indent, "}")
	}
}

func typeParams(d *Decl) (params []*Decl) {
	for _, clause := range d.Clauses {
		if clause.OfTypes() {
			params = append(params, clause...)
		}
	}
	return params
}

// modifierWords are in the order of the flags from Sealed to Case.
var modifierWords = strings.Fields("sealed abstract override implicit final open lazy transparent inline infix opaque erased into case")

// modifiers writes each with a space after it.
func modifiers(d *Decl) (text string) {
	if d.Flags.Has(Deprecated) {
		text = "@deprecated "
		if len(d.Deprecation) > 0 {
			text = "@deprecated(" + strings.Join(d.Deprecation, ", ") + ") "
		}
	}
	text += access(d)
	for i, word := range modifierWords {
		if d.Flags.Has(Sealed << i) {
			text += word + " "
		}
	}
	return text
}

func access(d *Decl) string {
	word := "private"
	if d.Flags.Has(Protected) {
		word = "protected"
	}
	switch {
	case d.Within != "":
		return word + "[" + identifier(d.Within) + "] "
	case !d.Flags.Has(Private | Protected):
		return ""
	case d.Flags.Has(ThisOnly):
		return word + "[this] "
	}
	return word + " "
}

var keywords = [...]string{Val: "val ", Var: "var ", Def: "def ", TypeMember: "type ", Class: "class ", Trait: "trait ", Object: "object "}

func (w *writer) classHeader(d *Decl, path string) string {
	defer w.inside(path, typeParams(d))()
	keyword, name := keywords[d.Kind], identifier(d.Name)
	switch {
	case d.Kind == Object && d.Name == "package":
		keyword, name = "package object ", identifier(w.pkg[strings.LastIndexByte(w.pkg, '.')+1:])
	case d.Flags.Has(Given):
		keyword = "given "
	case d.Flags.Has(Enum) && d.Flags.Has(Case):
		keyword = ""
	case d.Flags.Has(Enum):
		keyword = "enum "
	}
	text := modifiers(d) + keyword + name + w.clauses(d.Clauses)
	if d.primary != nil {
		if restricted := access(d.primary); restricted != "" && !d.Flags.Has(Given) {
			text += " " + restricted
		}
		text += w.clauses(d.primary.Clauses)
	}
	parents := join(d.Parents, " with ", func(t *Type) string { return w.operand(t, simple) })
	switch {
	case d.Flags.Has(Given):
		return colon(text) + cmp.Or(parents, "AnyRef")
	case parents != "":
		return text + " extends " + parents
	}
	return text
}

// signature writes any declaration but a class, up to its body.
func (w *writer) signature(d *Decl) string {
	defer w.inside("", typeParams(d))()
	name := identifier(d.Name)
	switch {
	case d.Kind == TypeMember:
		text := modifiers(d) + "type " + name + w.clauses(d.Clauses) + w.bounds(d.Bounds)
		if d.Type != nil {
			text += " = " + w.typ(d.Type)
		}
		return text
	case d.Name == Constructor:
		return modifiers(d) + "def this" + w.clauses(d.Clauses)
	case d.Flags.Has(Enum) && d.Type.Form == Applied:
		return modifiers(d) + name + " extends " + w.typ(d.Type)
	case d.Flags.Has(Enum):
		return modifiers(d) + name
	case d.Flags.Has(Given):
		return colon(modifiers(d)+"given "+name+w.clauses(d.Clauses)) + w.operand(d.Type, simple)
	case isConstant(d):
		return modifiers(d) + "val " + name
	}
	var leading, own []Clause
	for _, clause := range d.Clauses {
		if len(clause) > 0 && clause[0].Flags.Has(Extension) {
			leading = append(leading, clause)
		} else {
			own = append(own, clause)
		}
	}
	text := colon(modifiers(d)+keywords[d.Kind]+name+w.clauses(own)) + w.typ(d.Type)
	if len(leading) > 0 {
		return "extension " + w.clauses(leading) + " " + text
	}
	return text
}

// isConstant recognises "final val Limit = 10", whose type is its value.
func isConstant(d *Decl) bool {
	return d.Kind == Val && d.Type.Form == Literal && !d.Flags.Has(Deferred)
}

func (w *writer) body(d *Decl) string {
	switch {
	case d.Kind == TypeMember, d.Flags.Has(Deferred | Enum):
		return ""
	case isConstant(d):
		return " = " + d.Type.Name
	}
	return " = ???"
}

func (w *writer) clauses(clauses []Clause) string {
	var text strings.Builder
	for _, clause := range clauses {
		text.WriteString(w.clause(clause))
	}
	return text.String()
}

func (w *writer) clause(clause Clause) (text string) {
	w.Enter()
	defer w.Leave()
	switch {
	case clause.OfTypes():
		text = "[" + join(clause, ", ", func(p *Decl) string {
			if p.Name == "_" || strings.HasPrefix(p.Name, "_$") {
				return w.typeParam(p, "_")
			}
			return w.typeParam(p, identifier(p.Name))
		}) + "]"
	case !clause.Contextual():
		text = "(" + join(clause, ", ", func(p *Decl) string { return w.param(p, 0) }) + ")"
	case !clause[0].Flags.Has(Given):
		text = "(implicit " + join(clause, ", ", func(p *Decl) string { return w.param(p, Implicit) }) + ")"
	case slices.ContainsFunc(clause, func(p *Decl) bool { return !strings.HasPrefix(p.Name, "x$") }):
		text = "(using " + join(clause, ", ", func(p *Decl) string { return w.param(p, Implicit) }) + ")"
	default:
		text = "(using " + join(clause, ", ", func(p *Decl) string { return w.typ(p.Type) }) + ")"
	}
	w.Spend(len(text))
	return text
}

// param leaves out the modifiers that its clause has said.
func (w *writer) param(p *Decl, said Flags) string {
	shown := *p
	shown.Flags &^= said
	text := modifiers(&shown)
	if p.Flags.Has(Stored) {
		text += keywords[p.Kind]
	}
	text = colon(text+identifier(p.Name)) + w.typ(p.Type)
	if p.Flags.Has(HasDefault) {
		text += " = " + cmp.Or(p.Value, unknownValue)
	}
	w.Spend(len(text))
	return text
}

func (w *writer) typeParam(p *Decl, name string) string {
	w.Spend(len(name))
	if p.Flags.Has(Covariant) {
		name = "+" + name
	} else if p.Flags.Has(Contravariant) {
		name = "-" + name
	}
	text := name + w.clauses(p.Clauses) + w.bounds(p.Bounds)
	for _, bound := range p.viewBounds {
		text += " <% " + w.typ(bound)
		w.Spend(len(text))
	}
	for _, bound := range p.contextBounds {
		text = colon(text) + w.typ(bound)
		w.Spend(len(text))
	}
	return text
}
