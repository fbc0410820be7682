package classfile

import (
	"errors"
	"fmt"
	"strconv"
)

// maxDepth bounds the nesting of types and annotation values, and with it the stack.
// An array type may have 255 dimensions.
const maxDepth = 300

func (c *cursor) mark(marks *Marks, attribute []byte) {
	switch string(attribute) {
	case "Deprecated":
		marks.Deprecated = true
	case "RuntimeVisibleAnnotations", "RuntimeInvisibleAnnotations":
		c.table(func() {
			annotation := c.annotation(0)
			switch annotation.Type {
			case "java/lang/Deprecated", "scala/deprecated", "kotlin/Deprecated":
				marks.Deprecated = true
			case "scala/reflect/ScalaSignature", "scala/reflect/ScalaLongSignature", "kotlin/Metadata":
				return // a compiler's binary notes, which no source shows
			}
			marks.Annotations = append(marks.Annotations, annotation)
		})
	}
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
