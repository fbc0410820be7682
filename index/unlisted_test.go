package index_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"skel/index"
)

func TestAnIgnoredBaseConfigTakesEffectAsItChanges(t *testing.T) {
	const generated = ".kit/tsconfig.json"
	leadingTo := func(folder string) string {
		return `{"compilerOptions": {"paths": {"$lib/*": ["../` + folder + `/*"]}}}`
	}
	root := t.TempDir()
	writeFile(t, root, ".gitignore", ".kit\n")
	writeFile(t, root, "tsconfig.json", `{"extends": "./.kit/tsconfig.json"}`)
	writeFile(t, root, "a/db.ts", "export function open() {}\n")
	writeFile(t, root, "b/db.ts", "export function open() {}\n")
	writeFile(t, root, "main.ts", "import { open } from '$lib/db'\nopen()\n")
	check := func(ix *index.Index, want string) {
		t.Helper()
		got := ""
		for _, folder := range []string{"a", "b"} {
			if strings.Contains(ask(t, ix, "refs "+folder+"/db.ts#open").Text, "1 call in 1 file\n") {
				got += folder
			}
		}
		if got != want {
			t.Errorf("the import leads to %q, want %q", got, want)
		}
	}
	ix := openIndex(t, root, true)
	check(ix, "")
	for _, folder := range []string{"a", "b"} {
		writeFile(t, root, generated, leadingTo(folder))
		check(ix, folder)
	}
	must(t, ix.Close())

	writeFile(t, root, generated, leadingTo("a"))
	ix = openIndex(t, root, true)
	check(ix, "a")

	outside := t.TempDir()
	writeFile(t, outside, "tsconfig.json", leadingTo("b"))
	must(t, os.RemoveAll(filepath.Join(root, ".kit")))
	must(t, os.Symlink(outside, filepath.Join(root, ".kit")))
	check(ix, "")
}
