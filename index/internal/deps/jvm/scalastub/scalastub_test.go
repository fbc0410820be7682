package scalastub

import (
	"errors"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"skel/index/internal/deps/jvm/classfile"
	ct "skel/index/internal/deps/jvm/classtest"
	"skel/index/internal/deps/jvm/scalastub/internal/pickle"
	"skel/index/internal/deps/jvm/scalastub/internal/stub"
	"skel/index/internal/deps/jvm/scalastub/internal/tasty"
	"skel/index/internal/lang/scala"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func checkParses(t *testing.T, name, text string) {
	t.Helper()
	extractor := scala.Language.NewExtractor(nil)
	defer extractor.Close()
	if f := extractor.Extract("stub.scala", []byte(text)); f.Info.Problem != 0 {
		t.Errorf("%s: %s: %.400s", name, f.Str(f.Info.Problem), strings.Split(text, "\n")[f.Info.ProblemLine-1])
	}
}

// stubOf gives the stub for one of the files.
func stubOf(t *testing.T, files map[string]string, name string, qualified bool) (string, error) {
	t.Helper()
	class, err := classfile.Parse([]byte(files[name+".class"]))
	check(t, err)
	return Of(class, func(name string) ([]byte, error) {
		if content, ok := files[name]; ok {
			return []byte(content), nil
		}
		return nil, fs.ErrNotExist
	}, qualified)
}

func withPickle(data []byte) map[string]string {
	return ct.Files(ct.ScalaLibraryWith(ct.Pickled(data, 30000))...)
}

func withTasty(data []byte) map[string]string {
	files := ct.Files(ct.ScalaLibraryWith(ct.Attr("TASTY"))...)
	files["acme/fp/Box.tasty"] = string(data)
	return files
}

const qualifiedFromPickle = `package acme.fp

class Box[+A](val item: A) {
  def map[B](f: A => B)(implicit times: scala.Int = {
}): acme.fp.Box[B] = ???
  def ++(that: acme.fp.Box[scala.Int]): (A, scala.Int) = ???
  private[fp] def inner(): scala.Unit = ???
  type Item = A
}
object Box {
  def empty: acme.fp.Box[scala.Nothing] = ???
}
`

const qualifiedFromTasty = `package acme.fp

/** Holds one item. */
class Box[+A](val item: A) {
  def map[B](f: A => B)(using times: scala.Int): acme.fp.Box[B] = ???
  private[fp] def inner(): scala.Unit = ???
}
object Box {
  given empty: acme.fp.Box[scala.Nothing] = ???
  extension (box: acme.fp.Box[scala.Int]) inline def sum: scala.Int | java.lang.String = ???
}
`

func TestQualifiedStubs(t *testing.T) {
	for name, c := range map[string]struct {
		files map[string]string
		want  string
	}{
		"pickle":      {withPickle(ct.BoxPickle(2)), qualifiedFromPickle},
		"long pickle": {ct.Files(ct.ScalaLibraryWith(ct.Pickled(ct.BoxPickle(0), 100))...), qualifiedFromPickle},
		"TASTy":       {withTasty(ct.BoxTasty(3)), qualifiedFromTasty},
	} {
		for _, class := range []string{"acme/fp/Box", "acme/fp/Box$"} {
			got, err := stubOf(t, c.files, class, true)
			if checkParses(t, name, got); got != c.want {
				t.Errorf("%s of %s: %v\n%s", name, class, err, got)
			}
		}
	}
}

func TestClassesWithoutASignature(t *testing.T) {
	files := ct.Files(append(ct.ScalaLibrary(), ct.Class{Name: "Loop$Loop", Attributes: []ct.Attribute{
		ct.Attr("InnerClasses", ct.Table(ct.Seq(ct.Named(7, "Loop$Loop"), ct.Named(7, "Loop$Loop"), ct.Text("Loop"), ct.U2(0))))}})...)
	for _, class := range []string{"acme/fp/Box", "acme/fp/Box$$anonfun$1", "acme/fp/package$", "Loop$Loop"} {
		if _, err := stubOf(t, files, class, false); !errors.Is(err, ErrNoSignature) {
			t.Errorf("%s: %v", class, err)
		}
	}
}

// pickleOfType declares "val x" with the type in entry 6, which the given entries start at.
func pickleOfType(entries ...[]byte) []byte {
	return ct.Pickle(2, append([][]byte{
		ct.PickleName(1, "x"), ct.PickleName(2, "T"), ct.PickleEntry(10, 1), ct.PickleEntry(8, 0, 2, 0, 6), ct.PickleEntry(12), ct.PickleEntry(9, 1),
	}, entries...)...)
}

// doublingPickle has a type of a few hundred bytes whose text would have 2^60 names.
func doublingPickle() []byte {
	var entries [][]byte
	for next := 7; next < 67; next++ {
		entries = append(entries, ct.PickleEntry(16, 4, 5, next, next))
	}
	return pickleOfType(append(entries, ct.PickleEntry(16, 4, 5))...)
}

// doublingTasty is the same in TASTy. Each level is an unused statement that links twice to the one before.
func doublingTasty() []byte {
	file := &ct.Tasty{}
	trees, last := file.Type("scala", "Int"), 0
	for range 60 {
		link := ct.Node(61, ct.TastyNumber(last))
		last, trees = len(trees), append(trees, ct.Node(165, link, link)...)
	}
	return file.File(3, "", trees, ct.Node(129, file.Name("x"), ct.Node(61, ct.TastyNumber(last))))
}

func tastyOfType(t []byte) []byte {
	file := &ct.Tasty{}
	return file.File(3, "", ct.Node(129, file.Name("x"), t))
}

func TestDamageIsNamed(t *testing.T) {
	missing := withTasty(nil)
	delete(missing, "acme/fp/Box.tasty")
	for _, c := range []struct {
		files map[string]string
		want  string
	}{
		{withPickle(ct.BoxPickle(3)), "the pickle in acme/fp/Box.class: version 5.3 is newer than skel reads (5.2)"},
		{withPickle([]byte{5, 2, 0xFF, 0xFF, 0xFF, 0x7F}), "cut short"},
		{withPickle(ct.Pickle(2)), "declares nothing"},
		{withPickle(pickleOfType(ct.PickleEntry(16, 4, 5, 6))), "refers to itself"},
		{withPickle(pickleOfType(ct.PickleEntry(16, 4, 99))), "refers to entry 99 of 7"},
		{withPickle(pickleOfType(ct.PickleName(1, "y"))), "entry 6 has the tag 1 where a type belongs"},
		{withPickle(doublingPickle()), "expands beyond any real signature"},
		{withTasty(ct.BoxTasty(99)), "acme/fp/Box.tasty: version 28.99 is newer than skel reads"},
		{missing, "acme/fp/Box.tasty: file does not exist"},
		{withTasty([]byte("plain text")), "not a TASTy file"},
		{withTasty(append(ct.BoxTasty(3), make([]byte, stub.MaxSize)...)), "over the limit of 8 MB"},
		{withTasty(tastyOfType(ct.Node(61, ct.TastyNumber(3)))), "refers to itself"},
		{withTasty(tastyOfType(ct.Node(61, ct.TastyNumber(999)))), "refers to byte 999 of 6"},
		{withTasty(tastyOfType(append(slices.Repeat([]byte{93}, 100_000), 2))), "nests too deeply"},
		{withTasty(doublingTasty()), "expands beyond any real signature"},
	} {
		_, err := stubOf(t, c.files, "acme/fp/Box", false)
		if err == nil || !strings.Contains(err.Error(), c.want) || errors.Is(err, ErrTooNew) != strings.Contains(c.want, "newer") {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

func TestATruncatedSignatureIsAnErrorOrLacksOnlyComments(t *testing.T) {
	data := ct.BoxPickle(2)
	for size := range data {
		if _, err := pickle.Read(data[:size]); err == nil {
			t.Fatalf("%d of the pickle's %d bytes were read", size, len(data))
		}
	}
	data = ct.BoxTasty(3)
	for size := range data {
		got, err := stubOf(t, withTasty(data[:size]), "acme/fp/Box", true)
		if err == nil && got != strings.Replace(qualifiedFromTasty, "/** Holds one item. */\n", "", 1) {
			t.Fatalf("%d of %d bytes of TASTy gave\n%s", size, len(data), got)
		}
	}
}

func fuzz(f *testing.F, read func([]byte) (*stub.File, error), seeds ...[]byte) {
	for _, seed := range seeds {
		f.Add(seed, true)
	}
	f.Fuzz(func(t *testing.T, data []byte, qualified bool) {
		file, err := read(data)
		if err != nil {
			return
		}
		if text, err := stub.Write(file, qualified); err == nil && len(text) > 1<<20+400*len(data) {
			t.Errorf("%d bytes gave %d of text", len(data), len(text))
		}
	})
}

func FuzzPickle(f *testing.F) { fuzz(f, pickle.Read, ct.BoxPickle(2), doublingPickle()) }

func FuzzTasty(f *testing.F) { fuzz(f, tasty.Read, ct.BoxTasty(3), doublingTasty()) }
