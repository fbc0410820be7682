package index_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// example matches a block of the docs that shows one command with its answer.
var example = regexp.MustCompile("(?s)```console\n\\$ skel ([^\n]*)\n(.*?)```")

// TestDocsExamples runs those commands in a copy of testdata/sample. With -update it rewrites their answers.
func TestDocsExamples(t *testing.T) {
	root := t.TempDir()
	if err := os.CopyFS(root, os.DirFS("../testdata/sample")); err != nil {
		t.Fatal(err)
	}
	ix, examples := openIndex(t, root, false), 0
	pages, _ := filepath.Glob("../docs/*.md")
	for _, path := range append(pages, "../README.md") {
		page, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		rewritten := example.ReplaceAllStringFunc(string(page), func(block string) string {
			examples++
			parts := example.FindStringSubmatch(block)
			command, want, got := parts[1], parts[2], ask(t, ix, parts[1]).Text+"\n"
			if got != want && !*update {
				t.Errorf("%s: %s\n--- got\n%s--- want\n%s", path, command, got, want)
			}
			return strings.TrimSuffix(block, want+"```") + got + "```"
		})
		if *update && rewritten != string(page) {
			if err := os.WriteFile(path, []byte(rewritten), 0o644); err != nil {
				t.Fatal(err)
			}
		}
	}
	if examples == 0 {
		t.Error("the docs have no examples")
	}
}
