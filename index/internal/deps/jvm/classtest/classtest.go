// Package classtest writes class files, jars and JDK images, so that tests of their
// readers need no Java. It shares no code with those readers.
package classtest

import (
	"archive/zip"
	"bytes"
	"cmp"
	"compress/zlib"
	"encoding/binary"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// Access flags.
const (
	Public     = 0x0001
	Private    = 0x0002
	Protected  = 0x0004
	Static     = 0x0008
	Final      = 0x0010
	Bridge     = 0x0040
	Varargs    = 0x0080
	Interface  = 0x0600 // with abstract
	Abstract   = 0x0400
	Synthetic  = 0x1000
	Annotation = 0x2000
	Enum       = 0x4000
)

// A Class is written as given; Super defaults to Object.
type Class struct {
	Name, Super string
	Flags       int
	Interfaces  []string
	Members     []Member
	Attributes  []Attribute
}

// A Member is a method if its descriptor starts with a parenthesis, else a field.
type Member struct {
	Flags            int
	Name, Descriptor string
	Attributes       []Attribute
}

// M makes a Member.
func M(flags int, name, descriptor string, attributes ...Attribute) Member {
	return Member{flags, name, descriptor, attributes}
}

// A Part writes a piece of a class file, adding the constants that it needs.
type Part func(*writer)

// An Attribute is the Part that Attr makes.
type Attribute = Part

type writer struct {
	pool  []byte
	count int
	known map[string]int
	out   []byte
}

func (w *writer) constant(body []byte, slots int) int {
	if _, ok := w.known[string(body)]; !ok {
		w.known[string(body)] = w.count + 1
		w.pool, w.count = append(w.pool, body...), w.count+slots
	}
	return w.known[string(body)]
}

func (w *writer) text(s string) int {
	return w.constant(append([]byte{1, byte(len(s) >> 8), byte(len(s))}, s...), 1)
}

// U1 writes a byte.
func U1(n int) Part { return func(w *writer) { w.out = append(w.out, byte(n)) } }

// U2 writes two bytes.
func U2(n int) Part { return Seq(U1(n>>8), U1(n)) }

// Seq writes parts in a row.
func Seq(parts ...Part) Part {
	return func(w *writer) {
		for _, part := range parts {
			part(w)
		}
	}
}

// Table writes the number of parts, then the parts.
func Table(parts ...Part) Part { return Seq(U2(len(parts)), Seq(parts...)) }

// Text writes the index of a UTF-8 constant.
func Text(s string) Part { return func(w *writer) { U2(w.text(s))(w) } }

// Named writes the index of a constant that points to a text: tag 7 is a class, 8 a string, 20 a package.
func Named(tag byte, s string) Part {
	return func(w *writer) {
		index := w.text(s)
		U2(w.constant([]byte{tag, byte(index >> 8), byte(index)}, 1))(w)
	}
}

// Number writes the index of a numeric constant: tag 3 is an int, 4 a float, 5 a long, 6 a double.
func Number(tag byte, bits uint64) Part {
	return func(w *writer) {
		if tag >= 5 {
			U2(w.constant(binary.BigEndian.AppendUint64([]byte{tag}, bits), 2))(w)
		} else {
			U2(w.constant(binary.BigEndian.AppendUint32([]byte{tag}, uint32(bits)), 1))(w)
		}
	}
}

// Classes writes a table of class constants.
func Classes(names ...string) Part {
	var parts []Part
	for _, name := range names {
		parts = append(parts, Named(7, name))
	}
	return Table(parts...)
}

// Attr writes an attribute.
func Attr(name string, body ...Part) Attribute {
	return func(w *writer) {
		Seq(Text(name), U2(0), U2(0))(w)
		start := len(w.out)
		Seq(body...)(w)
		binary.BigEndian.PutUint32(w.out[start-4:], uint32(len(w.out)-start))
	}
}

// Signature is a generic signature.
func Signature(text string) Attribute { return Attr("Signature", Text(text)) }

// SourceFile names the file that a class was compiled from.
func SourceFile(name string) Attribute { return Attr("SourceFile", Text(name)) }

// Params names a method's parameters.
func Params(names ...string) Attribute {
	parts := []Part{U1(len(names))}
	for _, name := range names {
		parts = append(parts, Text(name), U2(0))
	}
	return Attr("MethodParameters", parts...)
}

// Locals is a method body whose debugging table names each slot that has a name.
func Locals(slots ...string) Attribute {
	var rows []Part
	for slot, name := range slots {
		if name != "" {
			rows = append(rows, Seq(U2(0), U2(1), Text(name), Text("I"), U2(slot)))
		}
	}
	const returnVoid = 0xB1
	return Attr("Code", U2(1), U2(len(slots)), U2(0), U2(1), U1(returnVoid), Table(), Table(Attr("LocalVariableTable", Table(rows...))))
}

// Annotated is one annotation; each element is a name and a value.
func Annotated(class string, elements ...Part) Attribute {
	return Attr("RuntimeVisibleAnnotations", Table(Seq(Text("L"+class+";"), Table(elements...))))
}

// Inner declares a member class. Both it and its outer class carry this attribute.
func Inner(outer, simple string, flags int) Attribute {
	return Attr("InnerClasses", Table(Seq(Named(7, outer+"$"+simple), Named(7, outer), Text(simple), U2(flags))))
}

// Module is the module-info of a module that exports the given packages.
func Module(exports ...string) Class {
	var rows []Part
	for _, name := range exports {
		rows = append(rows, Seq(Named(20, name), U2(0), Table()))
	}
	return Class{Name: "module-info", Attributes: []Attribute{Attr("Module", U2(0), U2(0), U2(0), Table(), Table(rows...))}}
}

// Bytes is the class file.
func (c Class) Bytes() []byte {
	var fields, methods []Part
	for _, m := range c.Members {
		part := Seq(U2(m.Flags), Text(m.Name), Text(m.Descriptor), Table(m.Attributes...))
		if strings.HasPrefix(m.Descriptor, "(") {
			methods = append(methods, part)
		} else {
			fields = append(fields, part)
		}
	}
	super := Named(7, cmp.Or(c.Super, "java/lang/Object"))
	if c.Name == "java/lang/Object" {
		super = U2(0)
	}
	w := &writer{known: map[string]int{}}
	Seq(U2(c.Flags), Named(7, c.Name), super, Classes(c.Interfaces...), Table(fields...), Table(methods...), Table(c.Attributes...))(w)
	head := binary.BigEndian.AppendUint16([]byte{0xCA, 0xFE, 0xBA, 0xBE, 0, 0, 0, 61}, uint16(w.count+1))
	return slices.Concat(head, w.pool, w.out)
}

// Files maps the path of each class to its class file.
func Files(classes ...Class) map[string]string {
	files := map[string]string{}
	for _, class := range classes {
		files[class.Name+".class"] = string(class.Bytes())
	}
	return files
}

// Zip is a jar of the files.
func Zip(t testing.TB, files map[string]string) string {
	t.Helper()
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		entry, err := archive.Create(name)
		check(t, err)
		_, err = entry.Write([]byte(files[name]))
		check(t, err)
	}
	check(t, archive.Close())
	return out.String()
}

// Jar is a jar of the classes.
func Jar(t testing.TB, classes ...Class) string {
	t.Helper()
	return Zip(t, Files(classes...))
}

// Image is a JDK's lib/modules with one module.
func Image(t testing.TB, module string, compress bool, classes ...Class) string {
	t.Helper()
	order := binary.LittleEndian
	texts, locations := []byte{0}, []byte{0}
	var offsets, data []byte
	text := func(s string) int {
		texts = append(append(texts, s...), 0)
		return len(texts) - len(s) - 1
	}
	for _, class := range classes {
		body := class.Bytes()
		size, packedSize := len(body), 0
		if compress {
			body = packResource(t, body, text("zip"))
			packedSize = len(body)
		}
		parent, base := path.Split(class.Name)
		offsets = order.AppendUint32(offsets, uint32(len(locations)))
		for i, value := range []int{text(module), text(strings.TrimSuffix(parent, "/")), text(base), text("class"), len(data), packedSize, size} {
			locations = binary.BigEndian.AppendUint32(append(locations, byte(i+1)<<3|3), uint32(value))
		}
		locations, data = append(locations, 0), append(data, body...)
	}
	var head []byte
	for _, word := range []int64{0xCAFEDADA, 1 << 16, 0, int64(len(classes)), int64(len(classes)), int64(len(locations)), int64(len(texts))} {
		head = order.AppendUint32(head, uint32(word))
	}
	return string(slices.Concat(head, make([]byte, len(offsets)), offsets, locations, texts, data))
}

func packResource(t testing.TB, body []byte, method int) []byte {
	t.Helper()
	var packed bytes.Buffer
	packer := zlib.NewWriter(&packed)
	_, err := packer.Write(body)
	check(t, err)
	check(t, packer.Close())
	order := binary.LittleEndian
	head := order.AppendUint32(nil, 0xCAFEFAFA)
	head = order.AppendUint64(order.AppendUint64(head, uint64(packed.Len())), uint64(len(body)))
	head = order.AppendUint32(order.AppendUint32(head, uint32(method)), 0)
	return slices.Concat(head, []byte{1}, packed.Bytes())
}

// Write puts files under dir, dated an hour ago so that their times are trusted.
func Write(t testing.TB, dir string, files map[string]string) {
	t.Helper()
	past := time.Now().Add(-time.Hour)
	for name, content := range files {
		file := filepath.Join(dir, filepath.FromSlash(name))
		check(t, os.MkdirAll(filepath.Dir(file), 0o750))
		check(t, os.WriteFile(file, []byte(content), 0o600))
		check(t, os.Chtimes(file, past, past))
	}
}

// Isolate gives the test an empty home folder, which it returns, and a machine without a JDK.
func Isolate(t testing.TB) string {
	t.Helper()
	home := t.TempDir()
	for _, name := range []string{"HOME", "USERPROFILE", "JAVA_HOME"} {
		t.Setenv(name, home)
	}
	for _, name := range []string{"MAVEN_OPTS", "MAVEN_ARGS", "GRADLE_USER_HOME", "COURSIER_CACHE", "XDG_CACHE_HOME", "SKEL_MAVEN_REPOSITORY"} {
		t.Setenv(name, "")
	}
	t.Setenv("PATH", home)
	return home
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
