package indexer

import (
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"skel/index/internal/graph"
	"skel/index/internal/lang"
	"skel/index/internal/link"
	"skel/index/internal/store"
	"skel/index/internal/workspace"
)

// FuzzExtract takes any text, in any language, from its bytes to a graph. Nothing may fault on the way.
func FuzzExtract(f *testing.F) { fuzzExtract(f) }

func FuzzGo(f *testing.F)     { fuzzExtract(f, ".go") }
func FuzzVue(f *testing.F)    { fuzzExtract(f, ".vue") }
func FuzzSvelte(f *testing.F) { fuzzExtract(f, ".svelte") }
func FuzzKotlin(f *testing.F) { fuzzExtract(f, ".kt", ".kts") }
func FuzzPython(f *testing.F) { fuzzExtract(f, ".py") }
func FuzzOutlines(f *testing.F) {
	fuzzExtract(f, ".md", ".proto", ".graphql", ".sql", ".json", ".yaml", ".toml")
}

// fuzzExtract keeps to the files of some extensions, if it is given any.
func fuzzExtract(f *testing.F, only ...string) {
	isWanted := func(extension string) bool { return len(only) == 0 || slices.Contains(only, extension) }
	root, err := workspace.Open(f.TempDir(), false)
	if err != nil {
		f.Fatal(err)
	}
	f.Cleanup(func() { root.Close() })
	archives, _ := filepath.Glob("../../../testdata/answers/*/*.txtar")
	for _, name := range archives {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			f.Fatal(err)
		}
		for _, file := range archive.Files {
			if LanguageOf(file.Name) != nil && isWanted(path.Ext(file.Name)) && !strings.HasPrefix(file.Name, "want:") {
				f.Add(path.Ext(file.Name), file.Data)
			}
		}
	}
	x := &examiner{extractors: map[*lang.Language]lang.Extractor{}}
	f.Cleanup(x.close)
	f.Fuzz(func(t *testing.T, extension string, source []byte) {
		extension = path.Ext(extension)
		if !isWanted(extension) {
			extension = only[len(source)%len(only)]
		}
		name := "file" + extension
		language := LanguageOf(name)
		if language == nil {
			return
		}
		file := graph.File{Path: name, Language: language, Facts: x.extract(language, name, source)}
		if problem := file.Facts.Str(file.Facts.Info.Problem); strings.HasPrefix(problem, "internal error") {
			t.Fatal(problem)
		}
		entries := []store.Entry{{File: file}}
		g, _ := link.Link(link.Input{Files: graphFiles(entries), Languages: languages, Project: newProject(root, &workspace.Listing{}, entries)})
		if g.Files[0].Links.Faulted {
			t.Fatal("linking faulted")
		}
		for s := range graph.SymbolID(g.Symbols()) {
			if d := g.Decl(s); g.IsSymbol(s) && (d.Start < 1 || d.Start > d.End || d.Line > file.Facts.Info.Lines+1) {
				t.Fatalf("%s is on line %d, within %d to %d", g.Signature(s), d.Line, d.Start, d.End)
			}
			g.Name(s)
			g.Calls(s)
			g.UsesOf(s)
		}
	})
}
