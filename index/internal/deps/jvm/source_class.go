package jvm

import (
	"slices"
	"strings"

	"skel/index/internal/deps"
	"skel/index/internal/deps/jvm/classfile"
	"skel/index/internal/deps/jvm/notation"
	"skel/index/internal/facts"
	"skel/index/internal/lazy"
)

// A sourceClass is a class as its source has it.
type sourceClass struct {
	*sourceFile
	// decl is the class's declaration. It is Top for Scala's top-level definitions,
	// and for a file without facts.
	decl facts.DeclID
	// object is set for a Scala object. If the compiler made it for a case class or enum, decl is that class.
	object bool
}

// locate finds a class in a file, or returns nil if the file declares another.
func locate(file *sourceFile, c *class) *sourceClass {
	f := file.facts
	if f == nil {
		return &sourceClass{sourceFile: file}
	}
	pkg, declared := notation.Package(c.Name), f.Str(f.Info.Package)
	if pkg != declared && (!c.Scala || declared != "" && !strings.HasPrefix(pkg, declared+".")) {
		return nil
	}
	names := strings.Split(notation.Path(c.Name), ".")
	if c.Scala && len(names) > 1 && names[1] == "package" { // File$package
		if names = names[2:]; len(names) == 0 {
			return &sourceClass{sourceFile: file}
		}
	} else if c.Scala && names[0] == "package" && pkg == declared { // the file is nothing but the package object
		if names = names[1:]; len(names) == 0 {
			return &sourceClass{sourceFile: file}
		}
	} else if c.Scala && names[0] == "package" {
		names[0] = pkg[strings.LastIndexByte(pkg, '.')+1:]
	}
	var found *sourceClass
	for d := range f.Decls {
		decl := facts.DeclID(d)
		if !declaresType(f, decl, names) {
			continue
		}
		// A given with parameters is written as an object and compiled to a class.
		writtenAsObject, compiledAsObject := f.Decls[d].Flags&facts.Singleton != 0, notation.IsObject(&c.Header)
		if found = (&sourceClass{file, decl, writtenAsObject || compiledAsObject}); writtenAsObject == compiledAsObject {
			break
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

// declarationsIn lists a class's members in source.
func (w *sourceClass) declarationsIn(class facts.DeclID) (decls []facts.DeclID) {
	for d := int(class) + 1; d < len(w.facts.Decls); d++ {
		decl := &w.facts.Decls[d]
		if decl.Parent == class && decl.Flags&facts.Local == 0 && decl.Kind != facts.KindNote && decl.Kind != facts.KindKey {
			decls = append(decls, facts.DeclID(d))
		}
	}
	return decls
}

func (w *sourceClass) signature(d facts.DeclID) string {
	return w.facts.Str(w.facts.Decls[d].Signature)
}

// describe adds what only source knows to a symbol.
func (w *sourceClass) describe(symbol *deps.Symbol, d facts.DeclID) {
	decl := &w.facts.Decls[d]
	if !w.stub {
		symbol.File, symbol.Line = w.name, int(decl.Line)
	}
	symbol.Doc = w.facts.Str(decl.Doc)
	symbol.Deprecated = symbol.Deprecated || decl.Flags&facts.Deprecated != 0
}

// joinJava joins members that a Java class declares to their source, if it has any.
func (v *view) joinJava(c *class, members []*member) {
	source := v.sourceOf(c)
	if source == nil || source.facts == nil {
		return
	}
	byName := map[string][]facts.DeclID{}
	for _, d := range source.declarationsIn(source.decl) {
		name := source.facts.Name(d)
		if source.facts.Decls[d].Kind == facts.KindConstructor {
			name = classfile.Constructor
		}
		byName[name] = append(byName[name], d)
	}
	for _, m := range members {
		for _, d := range byName[m.Name] {
			if source.matchJava(m, d) {
				m.source, m.decl = source, d
				break
			}
		}
	}
}

// matchJava reports whether d declares m, and if so names m's parameters.
func (w *sourceClass) matchJava(m *member, d facts.DeclID) bool {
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
	javaNoise  = lazy.Regexp(`(?s)/\*.*?\*/|@[\w.]+(?:\s*\((?:"(?:\\.|[^"\\])*"|\([^()]*\)|[^()"])*\))?`)
	javaGroups = lazy.Regexp(`<[^<>]*>`)
)

// javaParameters reads the parameter list of a signature in source.
func javaParameters(signature string) (params []javaParameter, listed bool) {
	if strings.ContainsAny(signature, "@/") {
		signature = javaNoise().ReplaceAllString(signature, " ")
	}
	_, list, listed := strings.Cut(signature, "(")
	list, _, _ = strings.Cut(list, ")")
	for before := ""; before != list && strings.Contains(list, "<"); {
		before, list = list, javaGroups().ReplaceAllString(list, " ")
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
