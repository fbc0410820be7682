package classtest

import "slices"

// A Tasty is the name table of a Scala 3 signature, as it is being written.
type Tasty struct{ names [][]byte }

// TastyNumber has its top bit set in the last digit alone.
func TastyNumber(n int) []byte {
	digits := []byte{byte(n&0x7F) | 0x80}
	for n >>= 7; n > 0; n >>= 7 {
		digits = slices.Insert(digits, 0, byte(n&0x7F))
	}
	return digits
}

func sized(parts ...[]byte) []byte {
	body := slices.Concat(parts...)
	return append(TastyNumber(len(body)), body...)
}

// Node is a tag with its parts, and with their length if the tag is one that has it.
func Node(tag byte, parts ...[]byte) []byte {
	if tag >= 128 {
		return append([]byte{tag}, sized(parts...)...)
	}
	return append([]byte{tag}, slices.Concat(parts...)...)
}

func (t *Tasty) entry(tag byte, body []byte) []byte {
	t.names = append(t.names, append([]byte{tag}, sized(body)...))
	return TastyNumber(len(t.names) - 1)
}

// Name adds a name and returns its number.
func (t *Tasty) Name(text string) []byte { return t.entry(1, []byte(text)) }

// Type refers to a type in a package.
func (t *Tasty) Type(pkg, name string, args ...[]byte) []byte {
	ref := Node(117, t.Name(name), Node(64, t.Name(pkg)))
	if len(args) == 0 {
		return ref
	}
	return Node(161, ref, slices.Concat(args...))
}

// File is a file of version 28.minor. If there is a doc comment, it is that of the first tree.
func (t *Tasty) File(minor int, doc string, trees ...[]byte) []byte {
	sections := slices.Concat(t.Name("ASTs"), sized(trees...))
	if doc != "" {
		sections = slices.Concat(sections, t.Name("Comments"), sized(TastyNumber(0), sized([]byte(doc)), TastyNumber(0)))
	}
	return slices.Concat([]byte{0x5C, 0xA1, 0xAB, 0x1F}, TastyNumber(28), TastyNumber(minor), TastyNumber(0), sized([]byte("a test")),
		make([]byte, 16), sized(t.names...), sections)
}

// BoxTasty is a signature for ScalaLibrary's Box, in version 28.minor:
//
//	/** Holds one item. */
//	class Box[+A](val item: A):
//	  def map[B](f: A => B)(using times: Int): Box[B]
//	  private[fp] def inner(): Unit
//	object Box:
//	  given empty: Box[Nothing]
//	  extension (box: Box[Int]) inline def sum: Int | String
func BoxTasty(minor int) []byte {
	const inline, object, covariant, extension, given, emptyClause, splitClause = 17, 19, 28, 36, 37, 45, 46
	const val, def, class, typeParam, param, template = 129, 130, 131, 133, 134, 156
	t := &Tasty{}
	scala := func(name string, args ...[]byte) []byte { return t.Type("scala", name, args...) }
	box := func(args ...[]byte) []byte { return t.Type("acme.fp", "Box", args...) }
	unbounded, body := Node(163, scala("Nothing"), scala("Any")), Node(5)
	// A name in the root package reads as a type parameter does, and needs no address.
	a, b := t.Type("<root>", "A"), t.Type("<root>", "B")
	item := Node(param, t.Name("item"), a)
	return t.File(minor, "/** Holds one item. */",
		Node(class, t.Name("Box"), Node(template,
			Node(typeParam, t.Name("A"), unbounded, Node(covariant)), item, scala("AnyRef"),
			Node(def, t.Name("<init>"), Node(typeParam, t.Name("A"), unbounded), item, scala("Unit")),
			Node(def, t.Name("map"), Node(typeParam, t.Name("B"), unbounded), Node(param, t.Name("f"), scala("Function1", a, b)),
				Node(splitClause), Node(param, t.Name("times"), scala("Int"), Node(given)), box(b), body),
			Node(def, t.Name("inner"), Node(emptyClause), scala("Unit"), body, Node(98, Node(65, t.Name("acme.fp")))))),
		Node(class, t.entry(23, t.Name("Box")), Node(template, scala("AnyRef"),
			Node(val, t.Name("empty"), box(scala("Nothing")), body, Node(given)),
			Node(def, t.Name("sum"), Node(param, t.Name("box"), box(scala("Int"))),
				Node(167, scala("Int"), t.Type("java.lang", "String")), body, Node(extension), Node(inline))),
			Node(object)))
}
