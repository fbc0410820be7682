//go:build integration

package python_test

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/indexer"
)

func python3(t *testing.T, arguments ...string) string {
	t.Helper()
	out, err := exec.Command("python3", append([]string{"-B", "-X", "utf8"}, arguments...)...).Output()
	if err != nil {
		t.Fatal("python3: ", err)
	}
	return string(out)
}

// TestAgainstAST compares every declaration in asyncio with what Python's ast module finds: its dotted
// name, its sort, its lines and the start of its docstring.
func TestAgainstAST(t *testing.T) {
	root := strings.TrimSpace(python3(t, "-c", "import asyncio; print(asyncio.__path__[0])"))
	got, compared := declared(t, root), 0
	for line := range strings.Lines(python3(t, "testdata/declarations.py", root)) {
		compared++
		at := strings.LastIndexByte(line, '\t')
		place, want := line[:at], strings.TrimSpace(line[at:])
		if doc, ok := got[place]; !ok {
			t.Errorf("missed: %s", place)
		} else if !strings.HasPrefix(doc, want) { // an escape stays as it is written
			t.Errorf("%s: the docstring starts %q, want %q", place, doc, want)
		}
		delete(got, place)
	}
	for place := range got {
		t.Errorf("not declared: %s", place)
	}
	if t.Logf("%d declarations", compared); compared < 1000 {
		t.Error("too few for asyncio")
	}
}

// declared returns the first line of each symbol's doc, by the columns that declarations.py prints before it.
func declared(t *testing.T, root string) map[string]string {
	t.Setenv("SKEL_CACHE_DIR", t.TempDir())
	ix, err := indexer.Open(root, false)
	if err != nil {
		t.Fatal(err)
	}
	defer ix.Close()
	snapshot, err := ix.Latest(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	g, found := snapshot.Graph, map[string]string{}
	for s := range graph.SymbolID(g.Symbols()) {
		if !g.IsSymbol(s) || !strings.HasSuffix(g.Path(s), ".py") {
			continue
		}
		d := g.Decl(s)
		sort, first, last := "variable", d.Line, d.Line
		if d.Kind == facts.KindClass || d.Kind == facts.KindInterface || d.Kind == facts.KindEnum {
			sort, first, last = "class", d.Start, d.End
		} else if d.Kind.Callable() && d.Meaning == facts.AsValue { // not a variable that holds a lambda
			sort, first, last = "def", d.Start, d.End
		}
		doc, _, _ := strings.Cut(g.Doc(s), "\n")
		found[fmt.Sprintf("%s\t%s\t%s\t%d\t%d", g.Path(s), g.Name(s), sort, first, last)] = doc
	}
	return found
}
