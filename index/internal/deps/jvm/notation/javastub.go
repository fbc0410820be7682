package notation

import (
	"fmt"
	"path"
	"strings"
	"unicode"

	"skel/index/internal/deps/jvm/classfile"
)

// maxNesting ends classes that claim to lie within each other.
const maxNesting = 8

// JavaStub writes what other code can use of a top-level class as Java source without bodies. Every type has its full
// name, so the text needs no imports. A member class that load fails on is left out.
func JavaStub(class *classfile.Class, load func(name string) (*classfile.Class, error)) string {
	s := stubWriter{Printer: &Printer{qualifies: true}, load: load}
	if pkg := path.Dir(class.Name); pkg != "." {
		fmt.Fprintf(&s.text, "package %s;\n", Qualified(pkg))
	}
	s.class(class, 0)
	return s.text.String()
}

type stubWriter struct {
	*Printer
	load func(name string) (*classfile.Class, error)
	text strings.Builder
}

func (s *stubWriter) class(class *classfile.Class, depth int) {
	plain := *class
	plain.Permits, plain.Record = nil, false // a record's accessors are among its members
	s.text.WriteString(s.javaClass(&plain) + " {\n")
	isConstant := func(m *classfile.Member) bool { return m.Field && m.Flags.Has(classfile.Enum) }
	if class.Flags.Has(classfile.Enum) {
		for i := range class.Members {
			if m := &class.Members[i]; isConstant(m) && isJavaName(m.Name) {
				s.text.WriteString(m.Name + ",\n")
			}
		}
		s.text.WriteString(";\n")
	}
	for i := range class.Members {
		if m := &class.Members[i]; !isConstant(m) && isUsable(m.Flags) && (m.Field || !m.Flags.Has(classfile.Bridge)) {
			s.member(class, *m)
		}
	}
	for _, name := range class.Nested {
		if nested, err := s.load(name); err == nil && depth < maxNesting && nested.Outer == class.Name && isUsable(nested.Flags) && isJavaName(Simple(name)) {
			s.class(nested, depth+1)
		}
	}
	s.text.WriteString("}\n")
}

func (s *stubWriter) member(owner *classfile.Class, m classfile.Member) {
	name, end := m.Name, " {}\n"
	if name == classfile.Constructor {
		name = Simple(owner.Name)
	}
	if m.Field || m.Flags.Has(classfile.Abstract) {
		end = ";\n"
	}
	params := m.Params
	m.Value, m.Throws, m.Params = nil, nil, nil
	for i, param := range params {
		m.Params = append(m.Params, classfile.Param{Name: fmt.Sprint("p", i), Type: param.Type})
	}
	if isJavaName(name) {
		s.text.WriteString(s.javaMember(owner, &m, name) + end)
	}
}

func isUsable(flags classfile.Flags) bool {
	return flags.Has(classfile.Public|classfile.Protected) && !flags.Has(classfile.Synthetic)
}

// isJavaName leaves out the names that other compilers make up.
func isJavaName(name string) bool {
	return name != "" && !strings.ContainsFunc(name, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}
