package repair

import (
	"bytes"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/smacker/go-tree-sitter/typescript/tsx"
	"github.com/smacker/go-tree-sitter/typescript/typescript"

	"skel/index/internal/syntax"
)

const name = syntax.FirstKind

var (
	names = map[string]syntax.Kind{
		"identifier": name, "type_identifier": name, "property_identifier": name,
		"shorthand_property_identifier": name, "shorthand_property_identifier_pattern": name,
	}
	plainGrammar = syntax.NewGrammar(typescript.GetLanguage(), names, nil)
	jsxGrammar   = syntax.NewGrammar(tsx.GetLanguage(), names, nil)
	// kept matches what must be one identifier in the tree.
	kept = regexp.MustCompile(`Kept\w*|import\("kept"\)`)
)

// snippets returns the files of an archive, cut at each blank line.
func snippets(t testing.TB, archive string) []txtar.File {
	parsed, err := txtar.ParseFile(filepath.Join("testdata", archive))
	if err != nil {
		t.Fatal(err)
	}
	var cut []txtar.File
	for _, file := range parsed.Files {
		for text := range bytes.SplitSeq(file.Data, []byte("\n\n")) {
			cut = append(cut, txtar.File{Name: file.Name, Data: text})
		}
	}
	return cut
}

func mustParse(t *testing.T, p *syntax.Parser, file string, source []byte) syntax.Tree {
	g := jsxGrammar
	if strings.HasSuffix(file, ".ts") {
		g = plainGrammar
	}
	original := bytes.Clone(source)
	tree, err := Parse(p, g, source)
	if err != nil || !bytes.Equal(tree.Source, original) {
		t.Fatalf("%s: error %v, source %q", file, err, tree.Source)
	}
	return tree
}

func checkKept(t *testing.T, tree *syntax.Tree) {
	found := map[[2]int]bool{}
	for _, n := range tree.Nodes {
		if n.Kind == name && int(n.Line) == 1+bytes.Count(tree.Source[:n.Start], []byte("\n")) {
			found[[2]int{int(n.Start), int(n.End)}] = true
		}
	}
	for _, span := range kept.FindAllIndex(tree.Source, -1) {
		if !found[[2]int(span)] {
			t.Errorf("%s is no identifier in:\n%s", tree.Source[span[0]:span[1]], tree.Source)
		}
	}
}

func TestValidCodeParses(t *testing.T) {
	p := syntax.NewParser()
	defer p.Close()
	for _, file := range append(snippets(t, "typescript.txtar"), snippets(t, "flow.txtar")...) {
		// The second form makes every mask run, also over code that needs none.
		for _, source := range []string{string(file.Data), strings.ReplaceAll(string(file.Data), "\n", "\r\n") + "\r\ntype V<in T> = T"} {
			tree := mustParse(t, p, file.Name, []byte(source))
			if tree.HasError {
				t.Errorf("error at %q in:\n%s", tree.Text(tree.FirstError()), source)
				break
			}
			checkKept(t, &tree)
		}
	}
}

func TestBrokenCodeStaysBroken(t *testing.T) {
	p := syntax.NewParser()
	defer p.Close()
	for _, file := range snippets(t, "broken.txtar") {
		tree := mustParse(t, p, file.Name, file.Data)
		if !tree.HasError {
			t.Errorf("no error in:\n%s", file.Data)
		}
		checkKept(t, &tree)
	}
}

func checkMasks(t *testing.T, source []byte) {
	m := newMasker(source)
	m.maskTypeScript()
	m.maskFlow()
	if len(m.masked) != len(source) {
		t.Fatalf("%d bytes became %d", len(source), len(m.masked))
	}
	for i := range source {
		if (source[i] == '\n') != (m.masked[i] == '\n') {
			t.Fatalf("a line break moved at %d in %q", i, m.masked)
		}
	}
}

// Work that grew faster than the input would not finish here.
func TestRepetitiveGarbage(t *testing.T) {
	for _, unit := range []string{
		"(", "{", "<a>", "<a>{", "<a <", "`${", "a<", "(a:", "type A=<", "x:{...", "import('a'", "typeof,", "a<b>`${", "(a:(", "?", "/[",
	} {
		checkMasks(t, []byte(strings.Repeat(unit, 20_000)))
		checkMasks(t, []byte(strings.Repeat(unit, 5_000)+strings.Repeat(")}`>", 5_000)))
	}
}

func FuzzMasks(f *testing.F) {
	for _, archive := range []string{"typescript.txtar", "flow.txtar", "broken.txtar"} {
		for _, file := range snippets(f, archive) {
			f.Add(file.Data)
		}
	}
	f.Fuzz(checkMasks)
}
