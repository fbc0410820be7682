package jvm

import (
	"fmt"
	"slices"
	"strings"

	"skel/index/internal/deps"
	"skel/index/internal/deps/jvm/catalog"
	"skel/index/internal/deps/jvm/classfile"
	"skel/index/internal/deps/jvm/notation"
	"skel/index/internal/facts"
)

// scalaConstructor is the name under which Scala's constructors are shown.
const scalaConstructor = "new"

// scalaMembers is declared for a Scala class with source or a signature. To the members of real source
// it adds from the signature those that the compiler or a macro made, such as "copy".
func (v *view) scalaMembers(a ancestor, source *sourceClass, l *lineage) (members []*member) {
	all := source.scalaMembers(a.class)
	if !source.stub {
		if stub, _ := v.stubOf(a.class); stub != nil { // without one, only those are missing
			all = append(all, slices.DeleteFunc(stub.scalaMembers(a.class), func(made *member) bool {
				return slices.ContainsFunc(all, func(m *member) bool { return m.name == made.name })
			})...)
		}
	}
	hasPrimary := slices.ContainsFunc(all, func(m *member) bool {
		return m.kind == deps.Constructor && m.source.facts.Decls[m.decl].Flags&facts.Implied != 0
	})
	// left counts the methods of each name that the class file has and no subclass overrides.
	left := map[string]int{}
	for _, m := range v.declaredAmong(a, l, all) {
		left[m.name]++
		if m.kind == deps.Constructor && !hasPrimary && len(m.Params) == 0 && !source.isClosed() {
			m.source, m.decl = source, source.decl
			members = append(members, m)
		}
	}
	var shapes []string
	for _, m := range all {
		if l.only != "" && l.only != m.name || m.source.hides(m.decl) && (!v.private || a.class != l.heir) {
			continue
		}
		// Source does not say what is overridden. The class files do, unless only some overloads are.
		compiled, shape := countNamed(a.class, m.name), m.source.shape(m.decl)
		overridden := compiled > 0 && left[m.name] == 0 || (compiled == 0 || left[m.name] < compiled) && l.seen[shape]
		if a.class == l.heir || !overridden {
			members, shapes = append(members, m), append(shapes, shape)
		}
	}
	for _, shape := range shapes {
		l.seen[shape] = true
	}
	return members
}

// declaredAmong is declared without the copies that a class file holds of the methods of its traits,
// which would hide the originals.
func (v *view) declaredAmong(a ancestor, l *lineage, written []*member) []*member {
	names := map[string]bool{scalaConstructor: true}
	for _, m := range written {
		names[m.name] = true
	}
	return v.declared(a, l, func(name string) bool { return !names[name] })
}

func (w *sourceClass) scalaMembers(owner *class) (members []*member) {
	for _, d := range w.scalaDeclarations() {
		if m := w.scalaMember(d, owner); m != nil {
			members = append(members, m)
		}
	}
	return members
}

// withWrittenMembers adds to a package object's members those that only its source has: types and inline methods.
func (v *view) withWrittenMembers(lib *library, class *catalog.Class) []catalog.Symbol {
	if !notation.IsPackageObject(class.Name) {
		return class.Members
	}
	d, _ := v.defineIn(lib, class.Name) // a damaged class is named when it is shown
	if d.main() == nil || v.scalaSource(d.main()) == nil {
		return class.Members
	}
	var symbols []catalog.Symbol
	for _, m := range v.members(d, "", false) {
		if symbol := (catalog.Symbol{Word: m.name, Kind: m.kind}); !m.inherited && m.nested.main() == nil && !slices.Contains(symbols, symbol) {
			symbols = append(symbols, symbol)
		}
	}
	slices.SortStableFunc(symbols, func(a, b catalog.Symbol) int { return strings.Compare(a.Word, b.Word) })
	return symbols
}

// namesakes finds the members that share their name with a nested Scala class, as the alias State does with its object.
func (v *view) namesakes(d definition) target {
	main := d.main()
	if !main.Scala || main.Outer == "" {
		return target{}
	}
	outer := v.related(main.Outer)
	return target{outer, slices.DeleteFunc(v.members(outer, notation.Simple(main.Name), false), func(m *member) bool {
		return m.nested.main() != nil || m.inherited || m.source == nil
	})}
}

// countNamed counts the members of a class file that source knows by a name.
func countNamed(c *class, name string) (count int) {
	encoded := notation.Encode(name)
	for i := range c.Members {
		if m := &c.Members[i]; m.Name == encoded && !m.Field && !m.Flags.Has(classfile.Static|classfile.Synthetic|classfile.Private) {
			count++
		}
	}
	return count
}

// scalaDeclarations lists the members of a class or of its object. An enum's cases are written
// in the class but belong to the object.
func (w *sourceClass) scalaDeclarations() (decls []facts.DeclID) {
	for part := range w.facts.Namesakes(w.decl) {
		for _, d := range w.declarationsIn(part) {
			if decl := &w.facts.Decls[d]; w.decl == facts.Top && !isType(decl.Kind) || w.decl != facts.Top && (decl.Flags&facts.IsStatic != 0) == w.object {
				decls = append(decls, d)
			}
		}
	}
	return decls
}

// isClosed reports whether no other file can construct the class.
func (w *sourceClass) isClosed() bool {
	modifiers, _, _ := strings.Cut(w.signature(w.decl), "class ")
	return w.facts.Decls[w.decl].Kind == facts.KindEnum || strings.Contains(modifiers, "sealed ") && strings.Contains(modifiers, "abstract ")
}

func (w *sourceClass) hides(d facts.DeclID) bool {
	return w.facts.Decls[d].Flags&(facts.Private|facts.Internal) != 0
}

// hidesType reports whether the source keeps a nested class from its library's users.
func (w *sourceClass) hidesType(name string) bool {
	decls := slices.DeleteFunc(w.scalaDeclarations(), func(d facts.DeclID) bool { return w.facts.Name(d) != name })
	return len(decls) > 0 && !slices.ContainsFunc(decls, func(d facts.DeclID) bool { return !w.hides(d) })
}

func (w *sourceClass) scalaName(d facts.DeclID) string {
	if w.facts.Decls[d].Kind == facts.KindConstructor {
		return scalaConstructor
	}
	return w.facts.Name(d)
}

// shape tells most overloads apart: it is the name and the length of the first parameter list.
func (w *sourceClass) shape(d facts.DeclID) string {
	params := 0
	if t := w.facts.Exprs[w.facts.Decls[d].Type]; t.Op == facts.OpFunc {
		params = len(w.facts.List(facts.List(t.B))) - int(t.N)
	}
	return fmt.Sprintf("%s/%d", w.facts.Name(d), params)
}

// scalaMember returns nil for a nested class, for which its own class file stands.
func (w *sourceClass) scalaMember(d facts.DeclID, owner *class) *member {
	decl := &w.facts.Decls[d]
	m := &member{name: w.scalaName(d), kind: deps.Field, owner: owner, source: w, decl: d}
	switch {
	case isType(decl.Kind):
		return nil
	case decl.Kind == facts.KindConstructor:
		m.kind = deps.Constructor
	case decl.Kind.Callable():
		m.kind = deps.Method
	case decl.Kind == facts.KindType:
		m.kind = deps.Type
	}
	if decl.Flags&facts.Abstract != 0 {
		m.Flags = classfile.Abstract
	}
	return m
}

func (w *sourceClass) scalaSignature(m *member) string {
	signature := w.signature(m.decl)
	switch decl := &w.facts.Decls[m.decl]; {
	case m.kind == deps.Constructor:
		return strings.Replace(signature, "def this", scalaConstructor, 1)
	case strings.HasPrefix(signature, w.facts.Name(m.decl)+":") && decl.Flags&(facts.Implied|facts.Private) == facts.Implied:
		return "val " + signature // a case class's parameter
	default:
		return signature
	}
}
