// Package pickle reads the signature that Scala 2 stores in a top-level class: a table of names, symbols and
// types that refer to each other by position. It reads no trees, and decides nothing about what is shown.
package pickle

import (
	"skel/index/internal/deps/jvm/scalastub/internal/stub"
)

// Every compiler from 2.8 to 2.13 writes a version from 5.0 to this one.
const majorVersion, minorVersion = 5, 2

// The tags of entries.
const (
	termName       = 1
	typeName       = 2
	noSymbol       = 3
	typeSymbol     = 4
	aliasSymbol    = 5
	classSymbol    = 6
	objectSymbol   = 7
	valueSymbol    = 8
	externalObject = 10 // the class of an object or of a package
	noType         = 11
	noPrefix       = 12
	thisType       = 13
	singleType     = 14
	constantType   = 15
	typeRef        = 16
	typeBounds     = 17
	refinedType    = 18
	classInfo      = 19
	methodType     = 20
	polyType       = 21
	unitLiteral    = 24
	booleanLiteral = 25
	byteLiteral    = 26
	shortLiteral   = 27
	charLiteral    = 28
	intLiteral     = 29
	longLiteral    = 30
	floatLiteral   = 31
	doubleLiteral  = 32
	stringLiteral  = 33
	nullLiteral    = 34
	classLiteral   = 35
	enumLiteral    = 36
	annotation     = 40
	annotatedType  = 42
	superType      = 46
	existential    = 48
)

// The reader spends one unit for each reference that it follows, and more for a long name.
const (
	workFloor   = 1 << 14
	workPerByte = 16
	maxWork     = 2 << 20 // the compilers' own jars need under a quarter of it
	maxEntries  = 1 << 19
)

// Unpack decodes the text of the annotation. Each character holds seven bits, low ones first,
// and is one more than its value so that the commonest, zero, takes one byte in a class file.
func Unpack(text string) []byte {
	data := make([]byte, 0, len(text)*7/8)
	var pending, bits uint
	for i := range len(text) {
		pending |= uint((text[i]-1)&0x7F) << bits
		if bits += 7; bits >= 8 {
			data = append(data, byte(pending))
			pending, bits = pending>>8, bits-8
		}
	}
	return data
}

type entry struct {
	tag  byte
	body []byte
}

type reader struct {
	stub.Guard
	entries []entry
	// members lists the symbols of each owner, in the table's order.
	members map[int][]int
	// annotations lists the entries that annotate each symbol.
	annotations map[int][]int
	names       map[int]string
	types       map[int]*stub.Type
}

// A cursor is what is left of the table or of one entry.
type cursor []byte

// number reads digits of seven bits, high ones first. All but the last have the top bit set.
func (c *cursor) number() (n uint64) {
	for i, digit := range (*c)[:min(len(*c), 10)] {
		n = n<<7 | uint64(digit&0x7F)
		if digit < 0x80 {
			*c = (*c)[i+1:]
			return n
		}
	}
	stub.Fail("it is cut short")
	return 0
}

func (c *cursor) take(n uint64) []byte {
	if n > uint64(len(*c)) {
		stub.Fail("it is cut short")
	}
	taken := (*c)[:n]
	*c = (*c)[n:]
	return taken
}

// Read returns the declarations of an unpacked pickle.
func Read(data []byte) (file *stub.File, err error) {
	defer stub.Catch(&err)
	stub.CheckSize(data)
	r := &reader{members: map[int][]int{}, annotations: map[int][]int{}, names: map[int]string{}, types: map[int]*stub.Type{}}
	r.Budget = min(workFloor+workPerByte*len(data), maxWork)
	r.readTable(data)
	var top []int
	for i, e := range r.entries {
		body := cursor(e.body)
		switch {
		case e.tag == annotation:
			symbol := r.ref(&body)
			r.annotations[symbol] = append(r.annotations[symbol], i)
		case isLocal(e.tag):
			owner := r.symbol(i).owner
			r.members[owner] = append(r.members[owner], i)
			if r.entries[owner].tag == externalObject && (len(top) == 0 || r.symbol(top[0]).owner == owner) {
				top = append(top, i)
			}
		}
	}
	return &stub.File{Decls: r.declarations(top), Size: len(data)}, nil
}

func (r *reader) readTable(c cursor) {
	major, minor := c.number(), c.number()
	if major > majorVersion || major == majorVersion && minor > minorVersion {
		stub.Fail("version %d.%d is %w (%d.%d)", major, minor, stub.ErrTooNew, majorVersion, minorVersion)
	} else if major < majorVersion {
		stub.Fail("version %d.%d is not one that Scala 2.8 or later writes", major, minor)
	}
	count := c.number()
	if count > uint64(len(c))/2 {
		stub.Fail("it is cut short")
	} else if count > maxEntries {
		stub.Fail("its %d entries are over the limit of %d", count, maxEntries)
	}
	r.entries = make([]entry, count)
	for i := range r.entries {
		r.entries[i].tag = c.take(1)[0]
		r.entries[i].body = c.take(c.number())
	}
}

// ref reads the position of an entry.
func (r *reader) ref(c *cursor) int {
	r.Spend(1)
	at := c.number()
	if at >= uint64(len(r.entries)) {
		stub.Fail("it refers to entry %d of %d", at, len(r.entries))
	}
	return int(at)
}

// refs reads an entry that is nothing but positions, of which there must be a least number.
func (r *reader) refs(at, least int) (all []int) {
	for body := cursor(r.entries[at].body); len(body) > 0 || len(all) < least; {
		all = append(all, r.ref(&body))
	}
	return all
}

func (r *reader) misplaced(at int, wanted string) {
	stub.Fail("entry %d has the tag %d where %s belongs", at, r.entries[at].tag, wanted)
}

func (r *reader) name(at int) string {
	name, known := r.names[at]
	if e := r.entries[at]; e.tag != termName && e.tag != typeName {
		r.misplaced(at, "a name")
	} else if !known {
		name = stub.Decode(string(e.body))
		r.names[at] = name
	}
	r.Spend(len(name) / 16)
	return name
}
