package index_test

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

var update = flag.Bool("update", false, "rewrite the expected answers in testdata/answers")

// TestAnswers runs each archive in testdata/answers: its files are a repository, and each section
// "want: COMMAND" holds the exact answer to that command. A file "~/PATH" lies in the home folder.
func TestAnswers(t *testing.T) {
	archives, _ := filepath.Glob("../testdata/answers/*/*.txtar")
	if len(archives) == 0 {
		t.Fatal("no archives")
	}
	for _, path := range archives {
		t.Run(filepath.Base(filepath.Dir(path))+"/"+filepath.Base(path), func(t *testing.T) { checkAnswers(t, path) })
	}
}

func checkAnswers(t *testing.T, path string) { checkAnswersAfter(t, path, nil) }

// checkAnswersAfter lets prepare change the repository once its files are written.
func checkAnswersAfter(t *testing.T, path string, prepare func(root string, files []txtar.File)) {
	archive, err := txtar.ParseFile(path)
	if err != nil {
		t.Fatal(err)
	}
	home, root := useSampleJDK(t), t.TempDir()
	for name, value := range map[string]string{"GOROOT": filepath.Join(home, "goroot"), "GOPATH": "", "GOMODCACHE": "", "GOENV": "off",
		"GOWORK": "", "GOTOOLCHAIN": "", "GOOS": "linux", "GOARCH": "amd64", "CARGO_HOME": filepath.Join(home, "cargo")} {
		t.Setenv(name, value)
	}
	for _, file := range withJars(t, archive.Files) {
		if name, ok := strings.CutPrefix(file.Name, "~/"); ok {
			writeFile(t, home, name, string(file.Data))
		} else if !strings.Contains(file.Name, ": ") {
			writeFile(t, root, file.Name, string(file.Data))
		}
	}
	if prepare != nil {
		prepare(root, archive.Files)
	}
	ix, asked := openIndex(t, root, false), 0
	for i, file := range archive.Files {
		command, ok := strings.CutPrefix(file.Name, "want: ")
		if !ok {
			continue
		}
		asked++
		result := ask(t, ix, command)
		got := strings.NewReplacer(ix.Root(), "ROOT", home, "~").Replace(result.Text) + "\n"
		if result.IsError {
			got = "error: " + got
		}
		if archive.Files[i].Data = []byte(got); got != string(file.Data) && !*update {
			t.Errorf("%s\n--- got\n%s--- want\n%s", command, got, file.Data)
		}
	}
	if asked == 0 {
		t.Error("the archive asks nothing")
	}
	if *update {
		if err := os.WriteFile(path, txtar.Format(archive), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}
