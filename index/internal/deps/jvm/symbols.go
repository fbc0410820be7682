package jvm

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"skel/index/internal/deps"
	"skel/index/internal/deps/jvm/classfile"
	"skel/index/internal/deps/jvm/notation"
	"skel/index/internal/facts"
)

// A speller turns the definitions and members of one answer into symbols.
type speller struct {
	*view
	printer *notation.Printer
	// compiledScala is set once a Scala signature has come from the JVM's part of a class file.
	compiledScala bool
}

// jvmView starts the note on Scala signatures that are neither from source nor the compiler's own.
const jvmView = "JVM view"

// spell runs work, and again if class names clashed, so work must start its output afresh.
func (v *view) spell(work func(*speller)) {
	s := &speller{view: v, printer: notation.NewPrinter()}
	if work(s); s.printer.Clashed() {
		work(s)
	}
	if s.compiledScala {
		v.note("%s of Scala, from class files alone: primitive type arguments read Any; implicits, variance, parameter lists and private[x] are lost", jvmView)
	}
}

// class spells a definition. With detail it has its annotations and, from source, its doc.
func (s *speller) class(d definition, detail bool) deps.Symbol {
	c := d.main()
	symbol := deps.Symbol{
		Ref: notation.Qualified(c.Name), Name: notation.Nested(c.Name), Kind: notation.ClassKind(c.Flags),
		Package: notation.Package(c.Name), Origin: s.origin(c.library, c.Name), Deprecated: c.Deprecated,
	}
	s.checkAge(c)
	source := s.scalaSource(c)
	if detail && !c.Scala {
		source = s.sourceOf(c)
	}
	if source != nil && source.decl != facts.Top {
		source.describe(&symbol, source.decl)
		if c.Scala {
			symbol.Signature = source.signature(source.decl)
			return symbol
		}
	}
	symbol.Signature = s.printer.Class(c.Class, notation.Style{Scala: c.Scala, Annotated: detail})
	s.compiledScala = s.compiledScala || c.Scala && source == nil
	return symbol
}

func (s *speller) members(d definition, members []*member, detail bool) []deps.Member {
	main := d.main()
	s.checkAge(main)
	base := deps.Symbol{Ref: notation.Qualified(main.Name), Name: notation.Nested(main.Name), Package: notation.Package(main.Name)}
	if notation.IsPackageObject(main.Name) {
		base.Ref, base.Name = base.Package, ""
	}
	spelled := make([]deps.Member, len(members))
	var owner *class
	var ownerName string
	for i, m := range members {
		if m.owner != owner {
			owner, ownerName, base.Origin = m.owner, notation.Qualified(m.owner.Name), s.origin(m.owner.library, m.owner.Name)
		}
		spelled[i] = deps.Member{Symbol: s.member(base, m, notation.Style{Scala: main.Scala, Annotated: detail}), Category: m.category(), Static: m.static}
		if m.inherited {
			spelled[i].InheritedFrom = ownerName
		}
	}
	return spelled
}

// member completes the symbol of the member's class.
func (s *speller) member(symbol deps.Symbol, m *member, style notation.Style) deps.Symbol {
	if m.nested.main() != nil {
		return s.class(m.nested, false)
	}
	symbol.Ref, symbol.Name = symbol.Ref+"."+notation.Quoted(m.name), strings.TrimPrefix(symbol.Name+"."+m.name, ".")
	symbol.Kind, symbol.Deprecated = m.kind, m.Deprecated
	if m.source != nil {
		m.source.describe(&symbol, m.decl)
	}
	// A constructor without parameters has no text but its class's.
	if m.source != nil && m.owner.Scala && m.decl != m.source.decl {
		symbol.Signature = m.arguments.Member(m.source.scalaSignature(m))
	} else {
		symbol.Signature = s.printer.Member(m.owner.Class, &m.Member, m.name, style)
		s.compiledScala = s.compiledScala || m.owner.Scala && m.source == nil
	}
	return symbol
}

// summary is one line for a target: its shortest overload that is not deprecated, and how many more there are.
func (s *speller) summary(t target) deps.Symbol {
	if len(t.members) == 0 {
		return s.class(t.definition, false)
	}
	cost := func(m *member) int {
		if m.Deprecated {
			return len(m.Params) + 256
		}
		return len(m.Params)
	}
	first := slices.MinFunc(t.members, func(a, b *member) int { return cmp.Compare(cost(a), cost(b)) })
	symbol := s.members(t.definition, []*member{first}, false)[0].Symbol
	if len(t.members) > 1 {
		symbol.Signature += fmt.Sprintf(" // 1 of %d overloads", len(t.members))
	}
	return symbol
}

func (m *member) category() deps.Category {
	switch {
	case m.kind == deps.Constructor:
		return deps.Constructors
	case m.kind == deps.Field:
		return deps.Values
	case m.kind != deps.Method:
		return deps.Types
	case m.Flags.Has(classfile.Abstract):
		return deps.AbstractMethods
	case m.source == nil && m.owner.Scala && notation.ScalaKeyword(m.owner.Class, &m.Member) != "def":
		return deps.Values
	}
	return deps.ConcreteMethods
}
