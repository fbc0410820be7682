package classfile

import (
	"cmp"
	"fmt"
	"strings"
)

// Parse reads a class file. The result keeps no reference to data.
func Parse(data []byte) (*Class, error) {
	c := open(data)
	class := &Class{}
	for _, name := range c.head(&class.Header) {
		class.Supertypes = append(class.Supertypes, Type{Kind: ClassType, Name: name})
	}
	c.table(func() { class.Members = append(class.Members, c.member(true)) })
	c.table(func() { class.Members = append(class.Members, c.member(false)) })
	c.attributes(func(name []byte, body cursor) { body.classAttribute(class, name) })
	if c.err != nil {
		return nil, c.err
	}
	class.dropOuterInstance()
	return class, nil
}

// ParseOutline reads only names and flags, several times faster than Parse.
func ParseOutline(data []byte) (*Outline, error) {
	c := open(data)
	outline := &Outline{}
	outline.Supertypes = c.head(&outline.Header)
	members := make([]OutlineMember, 0, 64) // on the stack, for most classes
	for _, field := range []bool{true, false} {
		for n := c.u2(); n > 0 && c.err == nil; n-- {
			flags, name := Flags(c.u2()), c.u2()
			c.take(2)
			c.skipAttributes()
			if outline.Flags.Has(Public) && flags.Has(Public|Protected) && !flags.Has(Synthetic) {
				members = append(members, OutlineMember{c.text(name), flags, field})
			}
		}
	}
	outline.Members = append(outline.Members, members...)
	c.attributes(func(name []byte, body cursor) { body.headerAttribute(&outline.Header, name) })
	if c.err != nil {
		return nil, c.err
	}
	return outline, nil
}

func (c *cursor) head(header *Header) (supertypes []string) {
	header.Flags = Flags(c.u2())
	header.Name = c.named(c.u2(), tagClass)
	if super := c.className(); super != "" {
		supertypes = append(supertypes, super)
	}
	c.table(func() { supertypes = append(supertypes, c.className()) })
	return supertypes
}

// headerAttribute returns the member classes if the attribute lists them.
func (c *cursor) headerAttribute(header *Header, name []byte) (nested []string) {
	switch string(name) {
	case "Scala", "ScalaSig", "TASTY":
		header.Scala = true
	case "Synthetic":
		header.Flags |= Synthetic
	case "InnerClasses":
		c.table(func() {
			// Most rows are about other classes, and are passed over without being decoded.
			inner, outer, simple, flags := c.u2(), c.u2(), c.u2(), Flags(c.u2())
			switch {
			case c.isClass(inner, header.Name):
				if header.Flags, header.Local = flags, outer == 0 || simple == 0; outer != 0 {
					header.Outer = c.named(outer, tagClass)
				}
			case simple != 0 && c.isClass(outer, header.Name):
				nested = append(nested, c.named(inner, tagClass))
			}
		})
	}
	return nested
}

func (c *cursor) classAttribute(class *Class, name []byte) {
	switch string(name) {
	case "Signature":
		// Some compilers write signatures that no reader accepts; the erased types remain.
		if params, supertypes, ok := parseClassSignature(c.text(c.u2())); ok && len(supertypes) > 0 {
			class.TypeParams, class.Supertypes = params, supertypes
		}
	case "SourceFile":
		class.SourceFile = c.text(c.u2())
	case "PermittedSubclasses":
		c.table(func() { class.Permits = append(class.Permits, c.className()) })
	case "Record":
		class.Record = true
		c.table(func() { class.Components = append(class.Components, c.declaration(0, true)) })
	case "Module":
		class.Exports = c.exports()
	default:
		class.Pickle = cmp.Or(c.mark(&class.Marks, name), class.Pickle)
		class.Tasty = class.Tasty || string(name) == "TASTY"
		class.Nested = append(class.Nested, c.headerAttribute(&class.Header, name)...)
	}
}

func (c *cursor) exports() (packages []string) {
	c.take(6)          // name, flags, version
	c.take(6 * c.u2()) // requires
	c.table(func() {
		name := c.named(c.u2(), tagPackage)
		c.take(2)
		if friends := c.take(2 * c.u2()); len(friends) == 0 {
			packages = append(packages, name)
		}
	})
	return packages
}

func (c *cursor) member(field bool) Member {
	return c.declaration(Flags(c.u2()), field)
}

func (c *cursor) declaration(flags Flags, field bool) Member {
	m := Member{Flags: flags, Field: field, Name: c.text(c.u2()), Descriptor: c.text(c.u2())}
	if !m.readSignature(m.Descriptor) {
		c.fail(fmt.Errorf("member %.80q has the malformed descriptor %.80q", m.Name, m.Descriptor))
	}
	var signature string
	var throws []Type
	c.attributes(func(name []byte, body cursor) {
		switch string(name) {
		case "Signature":
			signature = body.text(body.u2())
		case "Exceptions":
			body.table(func() { throws = append(throws, Type{Kind: ClassType, Name: body.className()}) })
		case "MethodParameters":
			body.parameterNames(m.Params)
		case "Code":
			body.localNames(&m)
		case "ConstantValue":
			m.Value = &Value{Literal: body.literal(body.u2(), m.Type.Kind)}
		case "AnnotationDefault":
			value := body.value(0)
			m.Value = &value
		case "Synthetic":
			m.Flags |= Synthetic
		default:
			body.mark(&m.Marks, name)
		}
	})
	if erased := m.Params; signature != "" && m.readSignature(signature) {
		// A signature leaves out the parameters that the compiler put in front.
		if hidden := len(erased) - len(m.Params); hidden >= 0 {
			for i := range m.Params {
				m.Params[i].Name = erased[hidden+i].Name
			}
		}
	}
	if len(m.Throws) == 0 {
		m.Throws = throws
	}
	return m
}

func (c *cursor) parameterNames(params []Param) {
	if c.u1() != len(params) {
		return
	}
	for i := range params {
		if name := c.u2(); name != 0 {
			params[i].Name = c.text(name)
		}
		c.take(2)
	}
}

// localNames takes parameter names from the debugging table inside a Code attribute.
func (c *cursor) localNames(m *Member) {
	if len(m.Params) == 0 {
		return
	}
	paramAt := make(map[int]*Param, len(m.Params))
	slot := 1
	if m.Flags.Has(Static) {
		slot = 0
	}
	for i := range m.Params {
		paramAt[slot] = &m.Params[i]
		slot++
		if kind := m.Params[i].Type.Kind; kind == 'J' || kind == 'D' {
			slot++
		}
	}
	c.take(4) // stack and locals
	c.take(int(c.u4()))
	c.take(8 * c.u2()) // exception handlers
	c.attributes(func(name []byte, body cursor) {
		if string(name) != "LocalVariableTable" {
			return
		}
		body.table(func() {
			start, _, name, _, param := body.u2(), body.u2(), body.u2(), body.u2(), paramAt[body.u2()]
			if start == 0 && param != nil && param.Name == "" {
				param.Name = body.text(name)
			}
		})
	})
}

// dropOuterInstance removes the first parameter of an inner class's constructors,
// unless a generic signature already has.
func (class *Class) dropOuterInstance() {
	if class.Outer == "" || class.Flags.Has(Static) {
		return
	}
	for i := range class.Members {
		m := &class.Members[i]
		if m.Name != Constructor || !strings.HasPrefix(m.Descriptor, "(L"+class.Outer+";") {
			continue
		}
		if erased := (Member{}); erased.readSignature(m.Descriptor) && len(erased.Params) == len(m.Params) {
			m.Params = m.Params[1:]
		}
	}
}
