package index_test

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"skel/index"
)

// expectations is a case's expect.json.
type expectations struct {
	Symbols    []index.Item
	NoSymbols  []string `json:"no_symbols"`
	References []struct {
		File, Name string
		From       []string
		NotFrom    []string `json:"not_from"`
	}
	Importers []struct {
		File string
		By   []string
	}
	Skeleton []struct {
		File       string
		Has, Lacks []string
	}
	Files struct{ Has, Lacks []string }
}

// TestCases runs small repositories of the kinds that break code indexes.
func TestCases(t *testing.T) {
	cases, _ := filepath.Glob("../testdata/cases/*/expect.json")
	if len(cases) == 0 {
		t.Fatal("no cases")
	}
	for _, path := range cases {
		t.Run(filepath.Base(filepath.Dir(path)), func(t *testing.T) {
			var want expectations
			text, _ := os.ReadFile(path)
			if err := json.Unmarshal(text, &want); err != nil {
				t.Fatal(err)
			}
			checkCase(t, openIndex(t, layOut(t, filepath.Dir(path)), false), want)
		})
	}
}

// layOut copies a folder, giving the names that git would act on their real spelling.
func layOut(t testing.TB, folder string) string {
	root, files := t.TempDir(), os.DirFS(folder)
	names := strings.NewReplacer("_gitignore", ".gitignore", "_node_modules", "node_modules")
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || name == "expect.json" {
			return err
		}
		text, err := fs.ReadFile(files, name)
		writeFile(t, root, names.Replace(name), string(text))
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return root
}

func checkCase(t *testing.T, ix *index.Index, want expectations) {
	expect := func(command string, spell func(index.Item) string, has, lacks []string) {
		var found []string
		for _, item := range allItems(t, ix, command) {
			found = append(found, spell(item))
		}
		for i, entry := range slices.Concat(has, lacks) {
			if slices.Contains(found, entry) != (i < len(has)) {
				t.Errorf("%s: wrong about %s; it has %v", command, entry, found)
			}
		}
	}
	file := func(i index.Item) string { return i.File }
	declaration := func(i index.Item) string { return fmt.Sprint(i.Name, " ", i.File, ":", i.Line) }
	for _, s := range want.Symbols {
		expect("search "+s.Name, declaration, []string{declaration(s)}, nil)
	}
	for _, name := range want.NoSymbols {
		expect("search "+name, func(i index.Item) string { return i.Name }, nil, []string{name})
	}
	for _, r := range want.References {
		expect(`refs "`+r.File+"#"+r.Name+`"`, func(i index.Item) string {
			return strings.TrimSuffix(fmt.Sprint(i.File, ":", i.Line, " ", i.Link), " direct")
		}, r.From, r.NotFrom)
	}
	for _, i := range want.Importers {
		expect(`top filename="`+i.File+`"`, file, i.By, nil)
	}
	for _, name := range want.Files.Has {
		expect("files "+name, file, []string{name}, nil)
	}
	for _, name := range want.Files.Lacks {
		expect("files "+name, file, nil, []string{name})
	}
	for _, s := range want.Skeleton {
		text := ask(t, ix, `skeleton "`+s.File+`"`).Text
		for i, part := range slices.Concat(s.Has, s.Lacks) {
			if strings.Contains(text, part) != (i < len(s.Has)) {
				t.Errorf("wrong about %q:\n%s", part, text)
			}
		}
	}
}
