package classfile

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

const magic = 0xCAFEBABE

const (
	tagUTF8    = 1
	tagInteger = 3
	tagFloat   = 4
	tagLong    = 5
	tagDouble  = 6
	tagClass   = 7
	tagString  = 8
	tagPackage = 20
)

// constantSize is the length after the tag, for every tag but tagUTF8; 0 is no such tag.
var constantSize = [256]uint8{3: 4, 4: 4, 5: 8, 6: 8, 7: 2, 8: 2, 9: 4, 10: 4, 11: 4, 12: 4, 15: 3, 16: 2, 17: 4, 18: 4, 19: 2, 20: 2}

// One constant can be used many times, so a small file could stand for gigabytes of
// text. Real classes come to a few times their size.
const (
	textPerByte = 32
	textFloor   = 1 << 18
)

var (
	errNotAClass = errors.New("not a class file")
	errTruncated = errors.New("the class file is cut short")
	errTooMuch   = errors.New("the class file repeats its constants beyond any real class")
)

// A file is a class file whose constant pool has been located.
type file struct {
	data []byte
	// offsets[i] is where constant i's tag is, or 0 for a slot that holds none.
	offsets []uint32
	// textLeft is how many more bytes of constants may be decoded.
	textLeft int
	// err is the first failure. After it every read gives zeros, so loops end by themselves.
	err error
}

// A cursor reads a part of a file.
type cursor struct {
	*file
	rest []byte
}

// open locates the constants and returns a cursor after them.
func open(data []byte) cursor {
	c := cursor{&file{data: data, textLeft: textFloor + textPerByte*len(data)}, data}
	if c.u4() != magic {
		c.err = errNotAClass
	}
	c.take(4) // the version: later ones only add constants and attributes
	count := c.u2()
	if count > len(data) {
		c.fail(errTruncated)
	}
	if c.err != nil {
		return c
	}
	c.offsets = make([]uint32, count)
	at := len(data) - len(c.rest)
	for i := 1; i < count; i++ {
		if at+3 > len(data) {
			c.fail(errTruncated)
			return c
		}
		c.offsets[i] = uint32(at)
		switch tag := data[at]; {
		case tag == tagUTF8:
			at += 3 + int(binary.BigEndian.Uint16(data[at+1:]))
		case constantSize[tag] == 0:
			c.fail(fmt.Errorf("constant %d has the unknown tag %d", i, tag))
			return c
		default:
			at += 1 + int(constantSize[tag])
			if tag == tagLong || tag == tagDouble {
				i++
			}
		}
	}
	c.take(at - (len(data) - len(c.rest)))
	return c
}

func (f *file) fail(err error) {
	if f.err == nil {
		f.err = err
	}
}

func (c *cursor) take(n int) []byte {
	if n < 0 || n > len(c.rest) {
		c.fail(errTruncated)
	}
	if c.err != nil {
		return nil
	}
	taken := c.rest[:n]
	c.rest = c.rest[n:]
	return taken
}

func (c *cursor) u1() int {
	if b := c.take(1); b != nil {
		return int(b[0])
	}
	return 0
}

func (c *cursor) u2() int {
	if b := c.take(2); b != nil {
		return int(binary.BigEndian.Uint16(b))
	}
	return 0
}

func (c *cursor) u4() uint32 { return uint32(c.u2())<<16 | uint32(c.u2()) }

// table calls read once for each entry of a table that starts with its length.
func (c *cursor) table(read func()) {
	for n := c.u2(); n > 0 && c.err == nil; n-- {
		read()
	}
}

// attributes calls read with the name and body of each attribute.
func (c *cursor) attributes(read func(name []byte, body cursor)) {
	for n := c.u2(); n > 0 && c.err == nil; n-- {
		name := c.bytes(c.u2())
		read(name, cursor{c.file, c.take(int(c.u4()))})
	}
}

func (c *cursor) skipAttributes() {
	for n := c.u2(); n > 0 && c.err == nil; n-- {
		c.take(2)
		c.take(int(c.u4()))
	}
}

// constant returns the file from just after the tag of a constant, or nil on failure.
func (f *file) constant(index int, tag byte) []byte {
	if f.err != nil {
		return nil
	}
	if index >= len(f.offsets) || f.offsets[index] == 0 || f.data[f.offsets[index]] != tag {
		f.fail(fmt.Errorf("constant %d is not of the kind that its use needs", index))
		return nil
	}
	return f.data[f.offsets[index]+1:]
}

func (f *file) bytes(index int) []byte {
	body := f.constant(index, tagUTF8)
	if body == nil {
		return nil
	}
	return body[2 : 2+int(binary.BigEndian.Uint16(body))]
}

func (f *file) text(index int) string {
	raw := f.bytes(index)
	if f.textLeft -= len(raw); f.textLeft < 0 {
		f.fail(errTooMuch)
		return ""
	}
	if utf8.Valid(raw) {
		return string(raw)
	}
	return decodeModifiedUTF8(raw)
}

// named returns the text that a class, string or package constant points to.
func (f *file) named(index int, tag byte) string {
	body := f.constant(index, tag)
	if body == nil {
		return ""
	}
	return f.text(int(binary.BigEndian.Uint16(body)))
}

// isClass reports whether a class constant, which may be 0 for none, has the given name.
func (f *file) isClass(index int, name string) bool {
	if index == 0 {
		return false
	}
	body := f.constant(index, tagClass)
	if body == nil {
		return false
	}
	text := int(binary.BigEndian.Uint16(body))
	raw := f.bytes(text)
	return string(raw) == name || len(raw) > len(name) && !utf8.Valid(raw) && f.text(text) == name
}

// className reads a class constant's index; 0 gives "".
func (c *cursor) className() string {
	if index := c.u2(); index != 0 {
		return c.named(index, tagClass)
	}
	return ""
}

// decodeModifiedUTF8 reads the format's encoding, which spells UTF-16 units, NUL in two bytes.
func decodeModifiedUTF8(raw []byte) string {
	units := make([]uint16, 0, len(raw))
	for len(raw) > 0 {
		unit, size := uint16(utf8.RuneError), 1
		switch first := uint16(raw[0]); {
		case first < 0x80:
			unit = first
		case first&0xE0 == 0xC0 && len(raw) >= 2:
			unit, size = first&0x1F<<6|uint16(raw[1]&0x3F), 2
		case first&0xF0 == 0xE0 && len(raw) >= 3:
			unit, size = first&0x0F<<12|uint16(raw[1]&0x3F)<<6|uint16(raw[2]&0x3F), 3
		}
		units, raw = append(units, unit), raw[size:]
	}
	return string(utf16.Decode(units))
}

// literal spells a constant as Java does; kind is the descriptor letter of its type.
func (f *file) literal(index int, kind Kind) string {
	if kind == ClassType {
		return strconv.Quote(f.named(index, tagString))
	}
	tag := map[Kind]byte{'J': tagLong, 'F': tagFloat, 'D': tagDouble}[kind]
	if tag == 0 {
		tag = tagInteger
	}
	body := f.constant(index, tag)
	if body == nil {
		return ""
	}
	word := binary.BigEndian.Uint32(body)
	switch kind {
	case 'J':
		return strconv.FormatInt(int64(binary.BigEndian.Uint64(body)), 10) + "L"
	case 'F':
		return floatLiteral(float64(math.Float32frombits(word)), 32, "f")
	case 'D':
		return floatLiteral(math.Float64frombits(binary.BigEndian.Uint64(body)), 64, "")
	case 'Z':
		return strconv.FormatBool(word != 0)
	case 'C':
		if word < ' ' || word > '~' {
			return fmt.Sprintf(`'\u%04x'`, word)
		}
		return strconv.QuoteRune(rune(word))
	}
	return strconv.Itoa(int(int32(word)))
}

func floatLiteral(value float64, bits int, suffix string) string {
	switch {
	case math.IsNaN(value):
		return "0.0" + suffix + " / 0"
	case math.IsInf(value, 1):
		return "1.0" + suffix + " / 0"
	case math.IsInf(value, -1):
		return "-1.0" + suffix + " / 0"
	}
	text := strconv.FormatFloat(value, 'g', -1, bits)
	if !strings.ContainsAny(text, ".e") {
		text += ".0"
	}
	return text + suffix
}
