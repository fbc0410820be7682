package index_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"skel/index/internal/indexer"
)

// layers lists the packages of index/internal from the bottom up. Each may import only from the rows above its own.
var layers = []string{
	"jsonc lazy reuse",
	"secret",
	"facts route parallel phrase tokens git cargo gomod packagejson syntax workspace",
	"keys words",
	"abridge lang",
	"config graph",
	"link packs search store",
	"deps",
	"indexer",
	"address history",
	"fallback query",
	"audit impact",
	"render",
	"op",
}

func layerOf(name string) int {
	return slices.IndexFunc(layers, func(row string) bool { return slices.Contains(strings.Fields(row), name) })
}

// eachInternalFile visits the files outside tests, with the first folder that they lie in.
func eachInternalFile(t *testing.T, visit func(path, top string, file *ast.File)) {
	must(t, filepath.WalkDir("internal", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") || strings.Contains(path, "testdata") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err == nil {
			visit(path, strings.Split(filepath.ToSlash(path), "/")[1], file)
		}
		return err
	}))
}

func TestImportsPointOneWay(t *testing.T) {
	eachInternalFile(t, func(path, top string, file *ast.File) {
		if layerOf(top) < 0 {
			t.Errorf("%s: %s is in no layer", path, top)
		}
		for _, written := range file.Imports {
			imported, isInternal := strings.CutPrefix(strings.Trim(written.Path.Value, `"`), "skel/index/internal/")
			other, below, _ := strings.Cut(imported, "/")
			if isInternal && other != top && layerOf(other) >= layerOf(top) {
				t.Errorf("%s imports %s, which is not below it", path, imported)
			}
			if isInternal && other == "lang" && below != "" && !slices.Contains([]string{"lang", "indexer", "deps"}, top) {
				t.Errorf("%s imports the language %s", path, below)
			}
		}
	})
}

func TestTheCoreKnowsNoLanguage(t *testing.T) {
	known := []string{"package.json", ".prototype.", "(*", "go.mod", "node_modules"}
	for _, l := range indexer.Languages() {
		known = slices.Concat(known, l.Extensions, l.Interpreters, l.DocNames, l.TestPrefixes, []string{l.Name, l.DefaultExport, l.StubEnding})
	}
	eachInternalFile(t, func(path, top string, file *ast.File) {
		if !slices.Contains([]string{"link", "graph", "search", "op", "query", "address", "audit", "impact"}, top) {
			return
		}
		for node := range ast.Preorder(file) {
			if literal, ok := node.(*ast.BasicLit); ok && literal.Kind == token.STRING {
				if text, _ := strconv.Unquote(literal.Value); text != "" && slices.Contains(known, text) {
					t.Errorf("%s spells %q, which belongs in a lang.Language", path, text)
				}
			}
		}
	})
}
