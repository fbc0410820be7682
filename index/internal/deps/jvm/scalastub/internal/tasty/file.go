// Package tasty reads the declarations in a TASTy file, the typed syntax tree that Scala 3 stores
// beside a top-level class. It passes over bodies, and decides nothing about what is shown.
package tasty

import (
	"bytes"
	"strconv"

	"skel/index/internal/deps/jvm/scalastub/internal/stub"
)

var magic = []byte{0x5C, 0xA1, 0xAB, 0x1F}

// Scala 3.N writes version 28.N. A later minor version may add nodes.
const majorVersion, minorVersion = 28, 9

// The reader spends one unit for each node that it visits, and more for a long name.
const (
	workFloor   = 1 << 14
	workPerByte = 16
	maxWork     = 2 << 20 // the compilers' own jars need under a quarter of it
)

// The tags of names.
const (
	plainName     = 1
	qualifiedName = 2
	expandedName  = 3
	prefixName    = 4
	uniqueName    = 10
	defaultName   = 11
	objectName    = 23
	targetedName  = 62
	signedName    = 63
)

type name struct {
	text string
	// object marks the name of an object's class, whose text is the object's.
	object bool
}

type reader struct {
	stub.Guard
	names []name
	// trees is the section that addresses count from.
	trees []byte
	// positions is the section of that name until an extension method needs points.
	positions cursor
	// points holds the offset in the source of each definition's name, by address.
	points map[int]int64
	docs   map[int][]byte
	types  map[int]*stub.Type
}

// A cursor is what is left of a part of the file.
type cursor []byte

// digits reads digits of seven bits, high ones first, onto n. Only the last has the top bit set.
func (c *cursor) digits(n int64) int64 {
	for i, digit := range (*c)[:min(len(*c), 10)] {
		n = n<<7 | int64(digit&0x7F)
		if digit >= 0x80 {
			*c = (*c)[i+1:]
			return n
		}
	}
	stub.Fail("it is cut short")
	return 0
}

func (c *cursor) signed() int64 {
	if len(*c) > 0 && (*c)[0]&0x40 != 0 {
		return c.digits(-1)
	}
	return c.digits(0)
}

func (c *cursor) natural() int {
	n := c.digits(0)
	if n < 0 || n >= 1<<31 {
		stub.Fail("it holds a length or an address that no file has")
	}
	return int(n)
}

func (c *cursor) take(n int) cursor {
	if n > len(*c) {
		stub.Fail("it is cut short")
	}
	taken := (*c)[:n]
	*c = (*c)[n:]
	return taken
}

// sized reads a length and that many bytes.
func (c *cursor) sized() cursor { return c.take(c.natural()) }

// Read returns the declarations of a file.
func Read(data []byte) (file *stub.File, err error) {
	defer stub.Catch(&err)
	stub.CheckSize(data)
	r := &reader{docs: map[int][]byte{}, types: map[int]*stub.Type{}}
	r.Budget = min(workFloor+workPerByte*len(data), maxWork)
	c := cursor(data)
	readHeader(&c)
	for table := c.sized(); len(table) > 0; {
		r.names = append(r.names, r.readName(table.take(1)[0], table.sized()))
	}
	for len(c) > 0 {
		switch title, section := r.name(c.natural()).text, c.sized(); title {
		case "ASTs":
			r.trees = section
		case "Positions":
			r.positions = section
		case "Comments":
			r.readComments(section)
		}
	}
	if r.trees == nil {
		stub.Fail("it is cut short")
	}
	return &stub.File{Decls: r.declarations(r.sequence(0, len(r.trees))), Scala3: true, Size: len(data)}, nil
}

func readHeader(c *cursor) {
	if !bytes.Equal(c.take(len(magic)), magic) {
		stub.Fail("it is not a TASTy file")
	}
	major, minor := c.natural(), c.natural()
	if major > majorVersion || major == majorVersion && minor > minorVersion {
		stub.Fail("version %d.%d is %w (%d.%d)", major, minor, stub.ErrTooNew, majorVersion, minorVersion)
	} else if major < majorVersion {
		stub.Fail("version %d.%d is from before Scala 3.0", major, minor)
	}
	c.natural() // the experimental version
	c.sized()   // the compiler's name
	c.take(16)  // the file's identity
}

func (r *reader) name(index int) name {
	if index >= len(r.names) {
		stub.Fail("it refers to name %d of %d", index, len(r.names))
	}
	r.Spend(len(r.names[index].text) / 16)
	return r.names[index]
}

// readName reads one entry of the table, which can build only on those before it.
func (r *reader) readName(tag byte, body cursor) name {
	r.Spend(2)
	if tag == plainName {
		return name{text: string(body)}
	}
	first := r.name(body.natural())
	switch tag {
	case qualifiedName:
		return name{text: first.text + "." + r.name(body.natural()).text}
	case expandedName, prefixName:
		return name{text: first.text + "$" + r.name(body.natural()).text}
	case uniqueName: // first is the separator
		text := first.text + strconv.Itoa(body.natural())
		if len(body) > 0 {
			text = r.name(body.natural()).text + text
		}
		return name{text: text}
	case defaultName:
		return name{text: first.text + "$default$" + strconv.Itoa(body.natural()+1)}
	case objectName:
		return name{text: first.text, object: true}
	case signedName, targetedName:
		return first
	}
	return name{text: first.text + "$"} // an accessor of the compiler's own
}

func (r *reader) readComments(c cursor) {
	for len(c) > 0 {
		r.Spend(2)
		address := c.natural()
		r.docs[address] = c.sized()
		c.signed() // its place in the source
	}
}

// point is the offset of a definition's name in the source, or 0 if it is not recorded.
func (r *reader) point(address int) int64 {
	if r.points == nil {
		r.points = map[int]int64{}
		r.readPositions(r.positions)
	}
	return r.points[address]
}

// readPositions reads records that each give what differs from the one before.
func (r *reader) readPositions(c cursor) {
	const hasPoint, hasEnd, hasStart, changesSource = 1, 2, 4, 4
	if len(c) == 0 {
		return
	}
	for range c.natural() {
		c.digits(0) // the length of a line
	}
	var address, start int64
	for len(c) > 0 {
		header := c.signed()
		if header == changesSource {
			c.signed()
			continue
		}
		address += header >> 3
		if header&hasStart != 0 {
			start += c.signed()
		}
		if header&hasEnd != 0 {
			c.signed()
		}
		point := start
		if header&hasPoint != 0 {
			point += c.signed()
		}
		if address >= 0 && address < int64(len(r.trees)) && isDefinition(r.trees[address]) {
			r.Spend(1)
			r.points[int(address)] = point
		}
	}
}
