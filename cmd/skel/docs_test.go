package main

import (
	"encoding/json"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"skel/index"
	"skel/mcp/gemini"
)

// TestDocsListEveryOperation compares the table in docs/operations.md with the one that the program runs.
func TestDocsListEveryOperation(t *testing.T) {
	page, err := os.ReadFile("../../docs/operations.md")
	if err != nil {
		t.Fatal(err)
	}
	var documented, declared []string
	for _, row := range regexp.MustCompile("(?m)^\\| `(\\w+)` \\| `([a-z ]+)` \\| (.*?) \\|").FindAllStringSubmatch(string(page), -1) {
		documented = append(documented, row[1]+", "+row[2]+": "+strings.ReplaceAll(row[3], "`", ""))
	}
	for _, operation := range index.Operations() {
		var names []string
		for _, param := range operation.Params {
			if param.Name == "limit" {
				names = append(names, "paging")
			} else if param.Name != "offset" && !param.Hidden {
				names = append(names, param.Name)
			}
		}
		if names == nil {
			names = []string{"none"}
		}
		declared = append(declared, operation.Name+", "+operation.Command+": "+strings.Join(names, ", "))
	}
	if !slices.Equal(documented, declared) {
		t.Errorf("documented:\n%s\n\ndeclared:\n%s", strings.Join(documented, "\n"), strings.Join(declared, "\n"))
	}
}

func TestExtensionHasTheProgramsVersion(t *testing.T) {
	text, _ := gemini.Extension.ReadFile("gemini-extension.json")
	var manifest struct{ Version string }
	if err := json.Unmarshal(text, &manifest); err != nil || manifest.Version != version {
		t.Errorf("the extension is %q, the program %q (%v)", manifest.Version, version, err)
	}
}

func TestDocsShowTheDiagramThatIsDrawn(t *testing.T) {
	s := newSandbox(t)
	sample := t.TempDir()
	if err := os.CopyFS(sample, os.DirFS("../../testdata/sample")); err != nil {
		t.Fatal(err)
	}
	drawn := s.output("skel", "mermaid", "trace", "POST /orders", "maxNodes=8", "--root", sample)
	if !strings.Contains(s.read("../../docs/diagrams.md"), "```mermaid\n"+drawn+"```") {
		t.Errorf("docs/diagrams.md lacks:\n%s", drawn)
	}
}
