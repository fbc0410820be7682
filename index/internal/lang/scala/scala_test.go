package scala_test

import (
	"bytes"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"skel/index/internal/facts"
	"skel/index/internal/lang/scala"
)

func samples(t testing.TB) (sources [][]byte) {
	t.Helper()
	paths, _ := filepath.Glob("../../../../testdata/answers/scala/*.txtar")
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, file := range archive.Files {
			if strings.HasSuffix(file.Name, ".scala") && !strings.HasPrefix(file.Name, "want: ") {
				sources = append(sources, file.Data)
			}
		}
	}
	if len(sources) == 0 {
		t.Fatal("no samples")
	}
	return sources
}

// extractChecked fails if the facts break what the linker and the operations rely on.
func extractChecked(t *testing.T, source []byte) *facts.File {
	t.Helper()
	f := scala.Language.NewExtractor(nil).Extract("A.scala", source)
	lines := uint32(1 + strings.Count(string(source), "\n"))
	for id, d := range f.Decls[1:] {
		if int(d.Parent) > id || d.Start < 1 || d.Start > d.Line || d.Line > d.End || d.End > lines || int(d.Type) >= len(f.Exprs) {
			t.Fatalf("declaration %d is %+v in %q", id+1, d, source)
		}
	}
	for _, use := range f.Uses {
		if int(use.From) >= len(f.Decls) || use.Line < 1 || use.Line > lines {
			t.Fatalf("a use is %+v in %q", use, source)
		}
	}
	return f
}

func TestFilesBeingTyped(t *testing.T) {
	for _, source := range samples(t) {
		for end := 0; end < len(source); end += 3 {
			extractChecked(t, source[:end])
		}
	}
}

func TestScrambledTokens(t *testing.T) {
	random, token := rand.New(rand.NewPCG(1, 2)), regexp.MustCompile(`\w+|\s+|.`)
	for _, source := range samples(t) {
		for range 100 {
			tokens := token.FindAll(source, -1)
			for range 1 + random.IntN(20) {
				tokens[random.IntN(len(tokens))] = tokens[random.IntN(len(tokens))]
			}
			extractChecked(t, bytes.Join(tokens, nil))
		}
	}
}

func TestPreludeParses(t *testing.T) {
	if f := extractChecked(t, []byte(scala.Language.Prelude)); f.Info.Problem != 0 {
		t.Errorf("%s at line %d", f.Str(f.Info.Problem), f.Info.ProblemLine)
	}
}

func TestEndlessNestingIsReported(t *testing.T) {
	for _, unit := range []string{"(", "{", "a(", "a.", "a :: ", "a + ", "- ", "x => ", "if a then ", `s"${`, "new A { def f = ", "a match { case "} {
		source := "object Kept\nval v = " + strings.Repeat(unit, 20_000) + "a"
		if f := extractChecked(t, []byte(source)); f.Info.Problem == 0 || f.Name(1) != "Kept" {
			t.Errorf("%q: the problem is %q", unit, f.Str(f.Info.Problem))
		}
	}
}
