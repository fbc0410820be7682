package component_test

import (
	"bytes"
	"path/filepath"
	"slices"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"skel/index/internal/lang/typescript/internal/component"
)

// A file that is being typed is any prefix of a whole one, or lacks one character.
func TestEveryLineOfCodeComesFromALineOfTheFile(t *testing.T) {
	archives, _ := filepath.Glob("../../../../../../testdata/answers/components/*.txtar")
	if len(archives) == 0 {
		t.Fatal("no archives")
	}
	for _, name := range archives {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			t.Fatal(err)
		}
		for _, file := range archive.Files {
			for i := 0; component.Is(file.Name) && i < len(file.Data); i++ {
				checkLines(t, file.Name, file.Data[:i])
				checkLines(t, file.Name, slices.Concat(file.Data[:i], file.Data[i+1:]))
			}
		}
	}
}

func checkLines(t *testing.T, name string, source []byte) {
	t.Helper()
	c := component.Read(name, source)
	lines := func(text []byte) int { return bytes.Count(text, []byte("\n")) + 1 }
	if len(c.Lines) != lines(c.Code) || slices.Min(c.Lines) < 1 || int(slices.Max(c.Lines)) > lines(source) {
		t.Fatalf("%s\nbecame\n%s\nfrom the lines %v", source, c.Code, c.Lines)
	}
}
