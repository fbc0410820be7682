package notation

import (
	"strings"

	"skel/index/internal/deps/jvm/classfile"
)

// A Printer spells the declarations of one answer. Classes go by their simple names,
// except those that Clashed has found to share one.
type Printer struct {
	// spelled holds every class that has been printed; owners, the first to use each short name.
	spelled map[string]string
	owners  map[string]string
	clashes map[string]bool
	// qualifies gives every class its full name.
	qualifies bool
}

// NewPrinter starts an answer.
func NewPrinter() *Printer {
	return &Printer{spelled: map[string]string{}, owners: map[string]string{}, clashes: map[string]bool{}}
}

// Clashed reports whether two classes have been printed under one name. If so,
// printing everything again qualifies them.
func (p *Printer) Clashed() bool {
	clear(p.spelled)
	return len(p.clashes) > 0
}

func (p *Printer) className(class string) string {
	if p.qualifies {
		return Qualified(class)
	}
	if name, ok := p.spelled[class]; ok {
		return name
	}
	name, full := Nested(class), Qualified(class)
	if owner, taken := p.owners[name]; !taken {
		p.owners[name] = full
	} else if owner != full {
		p.clashes[name] = true
	}
	if p.clashes[name] {
		name = full
	}
	p.spelled[class] = name
	return name
}

// A Style is how a declaration is to be printed.
type Style struct {
	Scala bool
	// Annotated adds all annotations; deprecation is always shown.
	Annotated bool
}

// Class is a class's declaration without its body.
func (p *Printer) Class(class *classfile.Class, style Style) string {
	p.className(class.Name) // a namesake that it mentions must be told from it
	if style.Scala {
		return p.marks(class.Marks, style) + p.scalaClass(class)
	}
	return p.marks(class.Marks, style) + p.javaClass(class)
}

// Member is the declaration of a member of owner, under the name that MemberName gave.
func (p *Printer) Member(owner *classfile.Class, m *classfile.Member, name string, style Style) string {
	if style.Scala {
		return p.marks(m.Marks, style) + p.scalaMember(owner, m, name)
	}
	return p.marks(m.Marks, style) + p.javaMember(owner, m, name)
}

func (p *Printer) marks(marks classfile.Marks, style Style) string {
	var out strings.Builder
	deprecation := ""
	switch {
	case marks.Deprecated && style.Scala:
		deprecation = "@deprecated "
	case marks.Deprecated:
		deprecation = "@Deprecated "
	}
	for _, annotation := range marks.Annotations {
		if style.Annotated && !strings.HasPrefix(annotation.Type, "jdk/internal/") {
			out.WriteString(p.annotation(annotation) + " ")
			if strings.EqualFold(Simple(annotation.Type), "deprecated") {
				deprecation = ""
			}
		}
	}
	return deprecation + out.String()
}

func (p *Printer) annotation(a classfile.Annotation) string {
	if len(a.Elements) == 1 && a.Elements[0].Name == "value" {
		return "@" + p.className(a.Type) + "(" + p.value(a.Elements[0].Value) + ")"
	}
	return "@" + p.className(a.Type) + enclose("(", a.Elements, ")", func(e classfile.Element) string {
		return e.Name + " = " + p.value(e.Value)
	})
}

// maxLiteral keeps a constant that holds a table or a licence from swamping an answer.
const maxLiteral = 120

func (p *Printer) value(v classfile.Value) string {
	switch {
	case v.Annotation != nil:
		return p.annotation(*v.Annotation)
	case v.Type != nil:
		return p.javaType(*v.Type) + "." + v.Literal
	case len(v.Literal) > maxLiteral:
		return strings.ToValidUTF8(v.Literal[:maxLiteral], "") + `…"`
	case v.Literal != "":
		return v.Literal
	case len(v.Items) == 1:
		return p.value(v.Items[0])
	}
	return "{" + join(v.Items, ", ", p.value) + "}"
}

func join[T any](items []T, separator string, spell func(T) string) string {
	if len(items) == 1 {
		return spell(items[0])
	}
	var out strings.Builder
	for i, item := range items {
		if i > 0 {
			out.WriteString(separator)
		}
		out.WriteString(spell(item))
	}
	return out.String()
}

// enclose lists items between two texts, or gives nothing for none.
func enclose[T any](before string, items []T, after string, spell func(T) string) string {
	if len(items) == 0 {
		return ""
	}
	return before + join(items, ", ", spell) + after
}

func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

// written drops the supertypes and bounds that source leaves unsaid.
func written(types []classfile.Type) (kept []classfile.Type) {
	for _, t := range types {
		if t.Kind != classfile.ClassType || t.Name != classfile.Object {
			kept = append(kept, t)
		}
	}
	return kept
}
