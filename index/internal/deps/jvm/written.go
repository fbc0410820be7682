package jvm

import (
	"regexp"
	"slices"
	"strings"

	"skel/index/internal/deps"
	"skel/index/internal/deps/jvm/classfile"
	"skel/index/internal/deps/jvm/notation"
	"skel/index/internal/facts"
)

// written is a class as its source has it.
type written struct {
	*sourceFile
	// decl is the class's declaration. It is Top for Scala's top-level definitions,
	// and for a file without facts.
	decl facts.DeclID
}

var objectKeyword = regexp.MustCompile(`^(?:@\S+ |[a-z]+(?:\[\w+\])? )*?(?:object|given) `)

// locate finds a class in a file, or returns nil if the file declares another.
func locate(file *sourceFile, c *class) *written {
	f := file.facts
	if f == nil {
		return &written{sourceFile: file}
	}
	pkg, declared := notation.Package(c.Name), f.Str(f.Info.Package)
	if pkg != declared && (!c.Scala || declared != "" && !strings.HasPrefix(pkg, declared+".")) {
		return nil
	}
	names := strings.Split(notation.Nested(c.Name), ".")
	if c.Scala && len(names) > 1 && names[1] == "package" { // File$package
		if names = names[2:]; len(names) == 0 {
			return &written{sourceFile: file}
		}
	} else if c.Scala && names[0] == "package" {
		names[0] = pkg[strings.LastIndexByte(pkg, '.')+1:]
	}
	var found *written
	for d := range f.Decls {
		decl := facts.DeclID(d)
		if !declaresType(f, decl, names) {
			continue
		}
		if !c.Scala || objectKeyword.MatchString(f.Str(f.Decls[d].Signature)) == notation.IsObject(&c.Header) {
			return &written{file, decl}
		}
		// An object that the compiler made for a case class or an enum has no text of its own.
		if !notation.IsObject(&c.Header) {
			found = &written{file, decl}
		}
	}
	return found
}

func isType(kind facts.Kind) bool {
	return kind == facts.KindClass || kind == facts.KindInterface || kind == facts.KindEnum || kind == facts.KindNamespace
}

// declaresType reports whether d is a type with the given names, outermost first, inside nothing but packages.
func declaresType(f *facts.File, d facts.DeclID, names []string) bool {
	for _, name := range slices.Backward(names) {
		if d == facts.Top || f.Name(d) != name || !isType(f.Decls[d].Kind) {
			return false
		}
		d = f.Decls[d].Parent
	}
	return d == facts.Top || strings.HasPrefix(f.Str(f.Decls[d].Signature), "package ")
}

// declarations lists the class's members in source.
func (w *written) declarations() (decls []facts.DeclID) {
	if w.facts == nil {
		return nil
	}
	for d := int(w.decl) + 1; d < len(w.facts.Decls); d++ {
		decl := &w.facts.Decls[d]
		if decl.Parent == w.decl && decl.Flags&facts.Local == 0 && decl.Kind != facts.KindNote && decl.Kind != facts.KindKey {
			decls = append(decls, facts.DeclID(d))
		}
	}
	return decls
}

func (w *written) signature(d facts.DeclID) string { return w.facts.Str(w.facts.Decls[d].Signature) }

var (
	inlineTag = regexp.MustCompile(`\{@(?:code|literal|link|linkplain|value|index)\s+((?:[^{}]|\{[^{}]*\})*)\}`)
	markup    = regexp.MustCompile(`</?(?:p|b|i|em|tt|code|strong|pre|ul|ol|li|br|a|blockquote|cite|h\d)(?:\s+[a-z]+\s*=[^>]*)?/?>`)
)

// describe adds what only source knows to a symbol.
func (w *written) describe(symbol *deps.Symbol, d facts.DeclID) {
	decl := &w.facts.Decls[d]
	symbol.File, symbol.Line, symbol.Doc = w.name, int(decl.Line), w.facts.Str(decl.Doc)
	symbol.Deprecated = symbol.Deprecated || decl.Flags&facts.Deprecated != 0
}

// plainDoc drops Javadoc's markup, which costs tokens and says nothing.
func plainDoc(doc string) string {
	return strings.TrimSpace(inlineTag.ReplaceAllString(markup.ReplaceAllString(doc, ""), "$1"))
}

// withSource joins the members that a class declares, all or those of one name, to their source.
func (v *view) withSource(c *class, members []*member, only string) []*member {
	source := v.sourceOf(c)
	switch {
	case source == nil || source.facts == nil:
		return members
	case c.Scala:
		return v.scalaMembers(c, source, members, only)
	}
	byName := map[string][]facts.DeclID{}
	for _, d := range source.declarations() {
		name := source.facts.Name(d)
		if source.facts.Decls[d].Kind == facts.KindConstructor {
			name = classfile.Constructor
		}
		byName[name] = append(byName[name], d)
	}
	for _, m := range members {
		for _, d := range byName[m.Name] {
			if m.nested.main() == nil && source.matchJava(m, d) {
				m.source, m.decl = source, d
				break
			}
		}
	}
	return members
}

// matchJava reports whether d declares m, and if so names m's parameters.
func (w *written) matchJava(m *member, d facts.DeclID) bool {
	decl := &w.facts.Decls[d]
	if m.Field || !decl.Kind.Callable() {
		return m.Field && !decl.Kind.Callable() && !isType(decl.Kind)
	}
	params, listed := javaParameters(w.signature(d))
	if !listed { // a record's compact constructor
		return m.kind == deps.Constructor && len(m.Params) == len(m.owner.Components)
	}
	// The types as compiled, since those of an inherited member have been filled in.
	compiled := m.owner.Members[slices.IndexFunc(m.owner.Members, func(raw classfile.Member) bool {
		return raw.Name == m.Name && raw.Descriptor == m.Descriptor
	})].Params
	if !slices.EqualFunc(params, compiled, func(a javaParameter, b classfile.Param) bool { return a.erased == notation.ErasedName(b.Type) }) {
		return false
	}
	m.Params = slices.Clone(m.Params)
	for i := range m.Params {
		m.Params[i].Name = params[i].name
	}
	return true
}

type javaParameter struct{ erased, name string }

var (
	javaNoise  = regexp.MustCompile(`(?s)/\*.*?\*/|@[\w.]+(?:\s*\((?:"(?:\\.|[^"\\])*"|\([^()]*\)|[^()"])*\))?`)
	javaGroups = regexp.MustCompile(`<[^<>]*>`)
)

// javaParameters reads the parameter list of a signature in source.
func javaParameters(signature string) (params []javaParameter, listed bool) {
	if strings.ContainsAny(signature, "@/") {
		signature = javaNoise.ReplaceAllString(signature, " ")
	}
	_, list, listed := strings.Cut(signature, "(")
	list, _, _ = strings.Cut(list, ")")
	for before := ""; before != list && strings.Contains(list, "<"); {
		before, list = list, javaGroups.ReplaceAllString(list, " ")
	}
	for param := range strings.SplitSeq(list, ",") {
		dimensions := strings.Count(param, "[") + strings.Count(param, "...")
		words := strings.FieldsFunc(param, func(r rune) bool { return strings.ContainsRune(" \t[].", r) })
		if n := len(words); n >= 2 && words[n-1] != "this" {
			params = append(params, javaParameter{words[n-2] + strings.Repeat("[]", dimensions), words[n-1]})
		}
	}
	return params, listed
}

// scalaMembers takes the source's word for every name that it declares, and keeps
// from the class file only what the compiler generated.
func (v *view) scalaMembers(c *class, source *written, compiled []*member, only string) (members []*member) {
	declared := map[string]bool{}
	decls := source.declarations()
	hasPrimary := slices.ContainsFunc(decls, func(d facts.DeclID) bool {
		return source.facts.Decls[d].Kind == facts.KindConstructor && !strings.Contains(source.signature(d), "def this")
	})
	if !hasPrimary && source.decl != facts.Top && slices.ContainsFunc(compiled, func(m *member) bool { return m.kind == deps.Constructor }) {
		declared["new"] = true
		if v.private || !strings.HasPrefix(primaryConstructor(source.signature(source.decl), notation.Simple(c.Name)), "private") {
			members = append(members, &member{name: "new", kind: deps.Constructor, owner: c, source: source, decl: source.decl})
		}
	}
	for _, d := range decls {
		decl := &source.facts.Decls[d]
		m := &member{name: source.facts.Name(d), kind: scalaKind(decl.Kind), owner: c, source: source, decl: d}
		if m.kind == deps.Constructor {
			m.name = "new"
		}
		if decl.Flags&facts.Abstract != 0 {
			m.Flags = classfile.Abstract
		}
		hidden := decl.Flags&facts.Private != 0 && !v.private
		if isType(decl.Kind) && !hidden {
			continue // its own class file stands for it
		}
		declared[m.name], declared[m.name+"_="] = true, true
		if !hidden && (only == "" || only == m.name) {
			members = append(members, m)
		}
	}
	for _, m := range compiled {
		if !declared[m.name] {
			members = append(members, m)
		}
	}
	return members
}

func scalaKind(kind facts.Kind) deps.Kind {
	switch kind {
	case facts.KindConstructor:
		return deps.Constructor
	case facts.KindFunction, facts.KindMethod:
		return deps.Method
	case facts.KindType:
		return deps.Type
	default:
		return deps.Field
	}
}

func (w *written) scalaSignature(m *member) string {
	signature := w.signature(m.decl)
	switch {
	case m.kind != deps.Constructor:
		return signature
	case strings.Contains(signature, "def this"):
		return strings.Replace(signature, "def this", "new", 1)
	}
	return primaryConstructor(w.signature(w.decl), notation.Simple(m.owner.Name))
}

var constructorAccess = regexp.MustCompile(`^\s*((?:private|protected)(?:\[\w+\])?)`)

// primaryConstructor turns "class Box[T] private (item: T) extends A" into "private new[T](item: T)".
func primaryConstructor(header, name string) string {
	_, rest, _ := strings.Cut(header, "class "+name)
	typeParams, rest := takeGroups(rest, '[')
	access := ""
	if match := constructorAccess.FindStringSubmatch(rest); match != nil {
		access, rest = match[1]+" ", rest[len(match[0]):]
	}
	params, _ := takeGroups(rest, '(')
	if params == "" {
		params = "()"
	}
	return access + "new" + typeParams + params
}

// takeGroups splits off the bracketed groups that text starts with.
func takeGroups(text string, opener byte) (groups, rest string) {
	text = strings.TrimSpace(text)
	depth := 0
	for i := range len(text) {
		switch c := text[i]; {
		case depth == 0 && c != opener:
			return text[:i], text[i:]
		case c == '(' || c == '[':
			depth++
		case c == ')' || c == ']':
			depth--
		}
	}
	return text, ""
}
