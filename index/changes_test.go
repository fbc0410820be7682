//go:build integration

package index_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

// runGit runs git with no settings but the repository's own.
func runGit(t testing.TB, folder string, arguments ...string) {
	t.Helper()
	cmd := exec.Command("git", append([]string{"-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "init.defaultBranch=main"}, arguments...)...)
	cmd.Dir, cmd.Env = folder, append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1")
	output, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("git %s: %v\n%s", strings.Join(arguments, " "), err, output)
	}
}

func commitAll(t testing.TB, root string) {
	t.Helper()
	runGit(t, root, "init", "-q")
	runGit(t, root, "add", "-A")
	runGit(t, root, "commit", "-qm", "base")
}

// TestChanges is TestAnswers for the archives in testdata/changes. Their files are committed. Then each section
// "now: PATH" is written, and each "gone: PATH" is deleted.
func TestChanges(t *testing.T) {
	archives, _ := filepath.Glob("../testdata/changes/*.txtar")
	if len(archives) == 0 {
		t.Fatal("no archives")
	}
	for _, path := range archives {
		t.Run(filepath.Base(path), func(t *testing.T) {
			withGit := os.Getenv("PATH")
			checkAnswersAfter(t, path, func(root string, files []txtar.File) {
				t.Setenv("PATH", withGit)
				commitAll(t, root)
				for _, file := range files {
					if name, ok := strings.CutPrefix(file.Name, "now: "); ok {
						writeFile(t, root, name, string(file.Data))
					} else if name, ok := strings.CutPrefix(file.Name, "gone: "); ok {
						must(t, os.Remove(filepath.Join(root, name)))
					}
				}
			})
		})
	}
}
