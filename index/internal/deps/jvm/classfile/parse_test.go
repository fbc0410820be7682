package classfile

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	ct "skel/index/internal/deps/jvm/classtest"
)

func samples() (files [][]byte) {
	for _, class := range slices.Concat(ct.JDK(), ct.JavaLibrary(), ct.ScalaLibraryWith(ct.Pickled(ct.BoxPickle(2), 400))) {
		files = append(files, class.Bytes())
	}
	return files
}

func FuzzParse(f *testing.F) {
	for _, data := range samples() {
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		outline, outlineErr := ParseOutline(data)
		class, err := Parse(data)
		if err != nil {
			return
		}
		if outlineErr != nil {
			t.Fatalf("the class parses but its outline does not: %v", outlineErr)
		}
		if outline.Header != class.Header {
			t.Errorf("the outline's header is %+v, the class's %+v", outline.Header, class.Header)
		}
	})
}

func TestEveryTruncationIsAnError(t *testing.T) {
	for _, data := range samples() {
		if _, err := Parse(data); err != nil {
			t.Fatal(err)
		}
		for size := range data {
			if _, err := Parse(data[:size]); err == nil {
				t.Fatalf("%d of %d bytes parsed", size, len(data))
			}
		}
	}
}

func parseMember(t *testing.T, m ct.Member) Member {
	t.Helper()
	class, err := Parse(ct.Class{Name: "A", Members: []ct.Member{m}}.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	return class.Members[0]
}

func TestConstants(t *testing.T) {
	for _, c := range []struct {
		descriptor string
		constant   ct.Part
		want       string
	}{
		{"I", ct.Number(3, 0xFFFFFFFF), "-1"},
		{"Z", ct.Number(3, 1), "true"},
		{"C", ct.Number(3, 'x'), "'x'"},
		{"C", ct.Number(3, 0xFFFF), `'\uffff'`},
		{"F", ct.Number(4, 0x3FC00000), "1.5f"},
		{"F", ct.Number(4, 0x7FC00000), "0.0f / 0"},
		{"D", ct.Number(6, 0xFFF0000000000000), "-1.0 / 0"},
		{"Ljava/lang/String;", ct.Named(8, "é\xED\xA0\xBD\xED\xB8\x80"), `"é😀"`},
	} {
		if got := parseMember(t, ct.M(ct.Static, "x", c.descriptor, ct.Attr("ConstantValue", c.constant))).Value.Literal; got != c.want {
			t.Errorf("a constant of type %s is %s, want %s", c.descriptor, got, c.want)
		}
	}
}

func TestInnerClassOfAGenericClass(t *testing.T) {
	got := parseMember(t, ct.M(0, "x", "LA$B;", ct.Signature("LA<TT;>.B<*>;"))).Type
	want := Type{Kind: ClassType, Name: "A$B", Args: []Type{{Kind: Wildcard}},
		Outer: &Type{Kind: ClassType, Name: "A", Args: []Type{{Kind: Variable, Name: "T"}}}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestMalformedSignatureLeavesTheErasedType(t *testing.T) {
	for _, signature := range []string{"(", "(TT)V", "<>", "(I)VV", "(" + strings.Repeat("[", 2*maxDepth) + "I)V"} {
		m := parseMember(t, ct.M(0, "f", "(J)V", ct.Signature(signature)))
		if len(m.Params) != 1 || m.Params[0].Type.Kind != 'J' {
			t.Errorf("with the signature %.20q the parameters are %+v", signature, m.Params)
		}
	}
}

func TestRepeatedConstantsAreBounded(t *testing.T) {
	members := slices.Repeat([]ct.Member{ct.M(0, strings.Repeat("x", 60000), "I")}, 200)
	if _, err := Parse(ct.Class{Name: "A", Members: members}.Bytes()); err == nil {
		t.Error("12 MB of names were read from a file of 62 KB")
	}
}
