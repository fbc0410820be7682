package classtest

import (
	"slices"
	"strings"
)

// A pickle is the table of Scala 2's signature, as it is being written.
type pickle struct{ entries [][]byte }

// pickleNumber has its top bit set in all digits but the last.
func pickleNumber(n int) []byte {
	digits := []byte{byte(n & 0x7F)}
	for n >>= 7; n > 0; n >>= 7 {
		digits = slices.Insert(digits, 0, byte(n&0x7F)|0x80)
	}
	return digits
}

func pickleEntry(tag byte, body []byte) []byte {
	return slices.Concat([]byte{tag}, pickleNumber(len(body)), body)
}

// PickleEntry is an entry that holds numbers.
func PickleEntry(tag byte, numbers ...int) []byte {
	var body []byte
	for _, n := range numbers {
		body = append(body, pickleNumber(n)...)
	}
	return pickleEntry(tag, body)
}

// PickleName is the entry of a term's name, or with the tag 2 a type's.
func PickleName(tag byte, name string) []byte { return pickleEntry(tag, []byte(name)) }

// Pickle is a table of version 5.minor.
func Pickle(minor int, entries ...[]byte) []byte {
	return slices.Concat(pickleNumber(5), pickleNumber(minor), pickleNumber(len(entries)), slices.Concat(entries...))
}

func (p *pickle) put(entry []byte) int {
	p.entries = append(p.entries, entry)
	return len(p.entries) - 1
}

func (p *pickle) add(tag byte, numbers ...int) int { return p.put(PickleEntry(tag, numbers...)) }

// symbol adds a symbol before its type, which may refer to it.
func (p *pickle) symbol(tag byte, name string, owner, flags int, info func(self int) []int) int {
	nameTag := byte(2)
	if tag >= 7 {
		nameTag = 1
	}
	self := p.put(nil)
	p.entries[self] = PickleEntry(tag, append([]int{p.put(PickleName(nameTag, name)), owner, flags}, info(self)...)...)
	return self
}

func (p *pickle) pkg(name string) int {
	at := strings.LastIndexByte(name, '.')
	if at < 0 {
		return p.add(10, p.put(PickleName(2, name)))
	}
	return p.add(10, p.put(PickleName(2, name[at+1:])), p.pkg(name[:at]))
}

func (p *pickle) external(pkg, name string, args ...int) int {
	owner := p.pkg(pkg)
	return p.add(16, append([]int{p.add(13, owner), p.add(9, p.put(PickleName(2, name)), owner)}, args...)...)
}

// BoxPickle is the signature of ScalaLibrary's Box, in version 5.minor:
//
//	class Box[+A](val item: A) {
//	  def map[B](f: A => B)(implicit times: Int = 1): Box[B]
//	  def ++(that: Box[Int]): (A, Int)
//	  private[fp] def inner(): Unit
//	  type Item = A
//	}
//	object Box { def empty: Box[Nothing] }
func BoxPickle(minor int) []byte {
	const implicit, method, object, param, covariant, stable, optional, accessor, classParam = 1, 1 << 9, 1 << 10, 1 << 13, 1 << 16, 1 << 22, 1 << 25, 1 << 27, 1 << 29
	p := &pickle{}
	fp, noPrefix := p.pkg("acme.fp"), p.add(12)
	is := func(refs ...int) func(int) []int { return func(int) []int { return refs } }
	scala := func(name string, args ...int) int { return p.external("scala", name, args...) }
	unbounded := is(p.add(17, scala("Nothing"), scala("Any")))
	boxOf := func(box, arg int) int { return p.add(16, p.add(13, fp), box, arg) }
	takes := func(self int, name string, flags, t, result int) int {
		return p.add(20, result, p.symbol(8, name, self, param|flags, is(t)))
	}
	box := p.symbol(6, "Box", fp, 0, func(box int) []int {
		paramA := p.symbol(4, "A", box, param|covariant, unbounded)
		a := p.add(16, noPrefix, paramA)
		p.symbol(8, "item", box, method|stable|accessor|classParam, is(p.add(21, a)))
		p.symbol(8, "<init>", box, method, func(self int) []int { return []int{takes(self, "item", 0, a, boxOf(box, a))} })
		p.symbol(8, "map", box, method, func(self int) []int {
			paramB := p.symbol(4, "B", self, param, unbounded)
			b := p.add(16, noPrefix, paramB)
			rest := takes(self, "times", implicit|optional, scala("Int"), boxOf(box, b))
			return []int{p.add(21, takes(self, "f", 0, scala("Function1", a, b), rest), paramB)}
		})
		p.symbol(8, "$plus$plus", box, method, func(self int) []int {
			return []int{takes(self, "that", 0, boxOf(box, scala("Int")), scala("Tuple2", a, scala("Int")))}
		})
		p.symbol(8, "inner", box, method, is(fp, p.add(20, scala("Unit"))))
		p.symbol(5, "Item", box, 0, is(a))
		return []int{p.add(21, p.add(19, box, scala("AnyRef")), paramA)}
	})
	p.symbol(6, "Box", fp, object, func(self int) []int {
		p.symbol(8, "empty", self, method, is(p.add(21, boxOf(box, scala("Nothing")))))
		return []int{p.add(19, self, scala("AnyRef"))}
	})
	return Pickle(minor, p.entries...)
}

// Pickled is the annotation that holds a pickle. One that needs several strings has the long form.
func Pickled(pickle []byte, charsPerString int) Attribute {
	var parts []Part
	var text []byte
	count := (len(pickle)*8 + 6) / 7
	for i := range count {
		var char byte
		for bit := range 7 {
			if at := i*7 + bit; at/8 < len(pickle) {
				char |= pickle[at/8] >> (at % 8) & 1 << bit
			}
		}
		if char == 0x7F {
			text = append(text, 0xC0, 0x80) // the class file's spelling of zero
		} else {
			text = append(text, char+1)
		}
		if (i+1)%charsPerString == 0 || i == count-1 {
			parts, text = append(parts, Seq(U1('s'), Text(string(text)))), nil
		}
	}
	if len(parts) == 1 {
		return Annotated("scala/reflect/ScalaSignature", Seq(Text("bytes"), parts[0]))
	}
	return Annotated("scala/reflect/ScalaLongSignature", Seq(Text("bytes"), U1('['), Table(parts...)))
}

// ScalaLibraryWith is ScalaLibrary with one more attribute on Box: a pickle, or the mark of TASTy.
func ScalaLibraryWith(signature Attribute) []Class {
	classes := ScalaLibrary()
	classes[0].Attributes = append(classes[0].Attributes, signature)
	return classes
}
