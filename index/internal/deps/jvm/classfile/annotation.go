package classfile

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// maxDepth bounds the nesting of types and annotation values, and with it the stack.
// An array type may have 255 dimensions.
const maxDepth = 300

// mark reads an attribute that may hold annotations. It returns Scala 2's signature if that is among them.
func (c *cursor) mark(marks *Marks, attribute []byte) (pickle string) {
	switch string(attribute) {
	case "Deprecated":
		marks.Deprecated = true
	case "RuntimeVisibleAnnotations", "RuntimeInvisibleAnnotations":
		c.table(func() {
			ahead := *c
			if name := ahead.descriptor().Name; name == "scala/reflect/ScalaSignature" || name == "scala/reflect/ScalaLongSignature" {
				*c = ahead
				pickle = c.pickle()
				return
			}
			annotation := c.annotation(0)
			switch annotation.Type {
			case "java/lang/Deprecated", "scala/deprecated", "kotlin/Deprecated":
				marks.Deprecated = true
			case "kotlin/Metadata":
				return // a compiler's binary notes, which no source shows
			}
			marks.Annotations = append(marks.Annotations, annotation)
		})
	}
	return pickle
}

// pickle reads the elements of a signature's annotation: one string, or an array where one could not hold it.
func (c *cursor) pickle() string {
	var packed strings.Builder
	part := func(tag int) {
		if tag != 's' {
			c.fail(errors.New("the Scala signature is not text"))
		}
		packed.WriteString(c.text(c.u2()))
	}
	c.table(func() {
		c.take(2) // the element's name
		if tag := c.u1(); tag == '[' {
			c.table(func() { part(c.u1()) })
		} else {
			part(tag)
		}
	})
	return packed.String()
}

func (c *cursor) annotation(depth int) Annotation {
	annotation := Annotation{Type: c.descriptor().Name}
	c.table(func() {
		annotation.Elements = append(annotation.Elements, Element{c.text(c.u2()), c.value(depth + 1)})
	})
	return annotation
}

func (c *cursor) descriptor() *Type {
	text := c.text(c.u2())
	s := signature{rest: text}
	t := s.javaType(0)
	if !s.done() {
		c.fail(fmt.Errorf("an annotation has the malformed type %.80q", text))
	}
	return &t
}

func (c *cursor) value(depth int) (value Value) {
	if depth > maxDepth {
		c.fail(errors.New("an annotation nests too deeply"))
		return value
	}
	switch tag := c.u1(); tag {
	case 'B', 'C', 'D', 'F', 'I', 'J', 'S', 'Z':
		value.Literal = c.literal(c.u2(), Kind(tag))
	case 's':
		value.Literal = strconv.Quote(c.text(c.u2()))
	case 'e':
		value.Type = c.descriptor()
		value.Literal = c.text(c.u2())
	case 'c':
		value.Type, value.Literal = c.descriptor(), "class"
	case '@':
		annotation := c.annotation(depth + 1)
		value.Annotation = &annotation
	case '[':
		c.table(func() { value.Items = append(value.Items, c.value(depth+1)) })
	default:
		c.fail(fmt.Errorf("an annotation value has the unknown tag %d", tag))
	}
	return value
}
