package workspace_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"skel/index/internal/workspace"
)

// settled is long enough for a file to stop being Young.
const settled = 2100 * time.Millisecond

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// sandbox returns an empty folder. Beside it is "home", which stands in for the
// user's, so that nobody's git settings reach the test.
func sandbox(t testing.TB) string {
	t.Helper()
	base, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	t.Setenv("HOME", filepath.Join(base, "home"))
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	for _, name := range []string{"XDG_CONFIG_HOME", "GIT_CONFIG_GLOBAL", "GIT_DIR", "GIT_INDEX_FILE", "GIT_WORK_TREE", "SKEL_WATCH"} {
		t.Setenv(name, "")
		must(t, os.Unsetenv(name))
	}
	root := filepath.Join(base, "root")
	must(t, os.Mkdir(root, 0o750))
	return root
}

func write(t testing.TB, root, path, text string) {
	t.Helper()
	path = filepath.Join(root, path)
	must(t, os.MkdirAll(filepath.Dir(path), 0o750))
	must(t, os.WriteFile(path, []byte(text), 0o600))
}

func open(t testing.TB, root string, watch bool) *workspace.Workspace {
	t.Helper()
	w, err := workspace.Open(root, watch)
	must(t, err)
	t.Cleanup(func() { must(t, w.Close()) })
	return w
}

func refresh(t testing.TB, w *workspace.Workspace) *workspace.Listing {
	t.Helper()
	l, err := w.Refresh()
	must(t, err)
	return l
}

func symlink(t testing.TB, root, path, target string) {
	t.Helper()
	must(t, os.Symlink(target, filepath.Join(root, path)))
}

// describe gives a line for each file, link and skip.
func describe(l *workspace.Listing) string {
	var text strings.Builder
	for _, file := range l.Files {
		fmt.Fprintln(&text, file.Path)
	}
	for _, link := range l.Links {
		fmt.Fprintf(&text, "%s -> %q\n", link.Path, link.Target)
	}
	for _, skip := range l.Skipped {
		fmt.Fprintf(&text, "%s: %s\n", skip.Path, skip.Reason)
	}
	return text.String()
}

func expectListing(t testing.TB, w *workspace.Workspace, lines ...string) {
	t.Helper()
	if got, want := strings.TrimSpace(describe(refresh(t, w))), strings.TrimSpace(strings.Join(lines, "\n")); got != want {
		t.Fatalf("listing:\n%s\nwant:\n%s", got, want)
	}
}

func eachMode(t *testing.T, run func(t *testing.T, watch bool)) {
	t.Helper()
	t.Run("watcher", func(t *testing.T) { run(t, true) })
	t.Run("sweep", func(t *testing.T) { run(t, false) })
}
