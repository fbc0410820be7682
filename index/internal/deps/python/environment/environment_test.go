package environment

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

// layOut writes an archive into a new home folder, with the project under app/. A name "a -> b" is a link,
// a folder lists empty files, "variables" holds the process's, and $HOME is the folder.
func layOut(t *testing.T, archive *txtar.Archive) (home, want string) {
	t.Helper()
	home, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range strings.Fields("PATH VIRTUAL_ENV CONDA_PREFIX PYENV_VERSION PYTHONUSERBASE PYTHONNOUSERSITE APPDATA") {
		t.Setenv(name, "")
	}
	t.Setenv("HOME", home)
	for _, file := range archive.Files {
		text := strings.ReplaceAll(string(file.Data), "$HOME", home)
		link, target, isLink := strings.Cut(file.Name, " -> ")
		switch {
		case file.Name == "want":
			want = string(file.Data)
		case file.Name == "variables":
			for pair := range strings.FieldsSeq(text) {
				name, value, _ := strings.Cut(pair, "=")
				t.Setenv(name, value)
			}
		case isLink:
			write(t, filepath.Join(home, link), "")
			os.Remove(filepath.Join(home, link))
			if err := os.Symlink(filepath.Join(home, target), filepath.Join(home, link)); err != nil {
				t.Fatal(err)
			}
		case strings.HasSuffix(file.Name, "/"):
			for name := range strings.FieldsSeq(text) {
				write(t, filepath.Join(home, file.Name, name), "")
			}
		default:
			write(t, filepath.Join(home, file.Name), text)
		}
	}
	return home, want
}

func write(t *testing.T, file, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(file, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

func answer(e *Environment, question string) string {
	var words []string
	switch name, list := strings.CutSuffix(question, "*"); {
	case strings.HasPrefix(question, "in "):
		words = []string{e.Prefix, e.Version, e.Problem}
	case question == "distributions":
		for _, d := range e.Distributions() {
			words = append(words, fmt.Sprint(d.Origin(), d.Modules))
		}
	case list:
		words = e.Submodules(strings.TrimSuffix(name, "."))
	default:
		m, ok := e.Module(name)
		words = []string{m.Path, m.Source, m.Origin}
		if m.Package {
			words = append(words, "package")
		}
		if !ok {
			words = []string{"none"}
		}
	}
	return strings.Join(strings.Fields(strings.Join(words, " ")), " ")
}

// Each line of an archive's "want" is a question and its answer. "in FOLDER" starts with a new environment.
func TestArchives(t *testing.T) {
	files, _ := filepath.Glob("testdata/*.txtar")
	if len(files) == 0 {
		t.Fatal("no archives")
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			archive, err := txtar.ParseFile(file)
			if err != nil {
				t.Fatal(err)
			}
			home, wanted := layOut(t, archive)
			var e *Environment
			var asked sync.WaitGroup
			for line := range strings.Lines(wanted) {
				question, want, _ := strings.Cut(line, ":")
				if folder, ok := strings.CutPrefix(question, "in "); ok {
					e = Find(filepath.Join(home, "app"), folder)
				}
				current := e
				asked.Go(func() {
					got := strings.ReplaceAll(answer(current, question), home+"/", "")
					got = strings.ReplaceAll(got, "app/.venv/lib/python3.11/site-packages", "SITE")
					if got != strings.TrimSpace(want) {
						t.Errorf("%s\n got: %s\nwant:%s", question, got, want)
					}
				})
			}
			asked.Wait()
		})
	}
}
