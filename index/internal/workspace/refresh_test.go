package workspace_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"skel/index/internal/workspace"
)

func TestPointerChangesOnlyWhenAFileMayHave(t *testing.T) {
	root := sandbox(t)
	write(t, root, ".gitignore", "*.log")
	write(t, root, "a.log", "")
	write(t, root, "old/a.ts", "one")
	write(t, root, "new/b.ts", "one")
	watching, sweeping := open(t, root, true), open(t, root, false)

	first := refresh(t, sweeping)
	if !first.Files[0].Young || refresh(t, sweeping) == first {
		t.Error("a sweep trusted a young stamp")
	}
	if first = refresh(t, watching); watching.Mode() == "watcher" && refresh(t, watching) != first {
		t.Error("the watcher gave a new listing with no event")
	}

	time.Sleep(settled)
	settledSweep := refresh(t, sweeping)
	write(t, root, "a.log", "an ignored file grows")
	if refresh(t, sweeping) != settledSweep {
		t.Error("a sweep gave a new listing with no change")
	}

	edited := filepath.Join(root, "new/b.ts")
	before, err := os.Stat(edited)
	must(t, err)
	write(t, root, "new/b.ts", "two")
	must(t, os.Chtimes(edited, time.Time{}, before.ModTime()))
	for _, got := range []*workspace.Listing{refresh(t, watching), refresh(t, sweeping)} {
		if b, a := got.Files[1], got.Files[2]; b.Stamp == first.Files[1].Stamp || !b.Young || a.Young {
			t.Errorf("after an edit of equal size and time: %+v and, untouched, %+v", b, a)
		}
	}
}

func TestRulesOutsideTheWalkTakeEffect(t *testing.T) {
	for _, file := range []string{"../.gitignore", "../.skelignore", "../.git/info/exclude", "../home/.config/git/ignore", "../linked"} {
		eachMode(t, func(t *testing.T, watch bool) {
			root := sandbox(t)
			write(t, root, "../.git/HEAD", "")
			write(t, root, ".gitignore", ".*")
			symlink(t, root, ".geminiignore", "../linked")
			write(t, root, "src/a.ts", "")
			write(t, root, "src/b.ts", "")
			w := open(t, root, watch)
			expectListing(t, w, "src/a.ts", "src/b.ts")
			write(t, root, file, "a.ts")
			expectListing(t, w, "src/b.ts")
			write(t, root, file, "b.ts")
			expectListing(t, w, "src/a.ts")
			must(t, os.Remove(filepath.Join(root, file)))
			expectListing(t, w, "src/a.ts", "src/b.ts")
		})
	}
}

func TestRootThatGoesAndComesBack(t *testing.T) {
	for name, remove := range map[string]func(root string) error{
		"deleted":      os.RemoveAll,
		"moved":        func(root string) error { return os.Rename(root, root+"2") },
		"parent moved": func(root string) error { return os.Rename(filepath.Dir(root), filepath.Dir(root)+"2") },
	} {
		t.Run(name, func(t *testing.T) {
			root := filepath.Join(sandbox(t), "inner")
			write(t, root, "a.ts", "")
			asked, unasked := open(t, root, true), open(t, root, true)
			refresh(t, asked)
			refresh(t, unasked)
			must(t, remove(root))
			if _, err := asked.Refresh(); !errors.Is(err, fs.ErrNotExist) {
				t.Errorf("Refresh without a root: %v", err)
			}
			write(t, root, "b.ts", "")
			expectListing(t, asked, "b.ts")
			expectListing(t, unasked, "b.ts")
			write(t, root, "c.ts", "")
			expectListing(t, unasked, "b.ts", "c.ts")
		})
	}
}

func TestMoreEventsThanTheKernelQueues(t *testing.T) {
	root := sandbox(t)
	write(t, root, "busy/a", "")
	write(t, root, "busy/b", "")
	write(t, root, "quiet/a", "")
	w := open(t, root, true)
	refresh(t, w)
	for range 10_000 { // the default queue holds 16,384, and merges only equal neighbours
		must(t, os.Chmod(filepath.Join(root, "busy/a"), 0o600))
		must(t, os.Chmod(filepath.Join(root, "busy/b"), 0o600))
	}
	write(t, root, "quiet/new/b", "")
	expectListing(t, w, "busy/a", "busy/b", "quiet/a", "quiet/new/b")
	write(t, root, "quiet/new/c", "")
	expectListing(t, w, "busy/a", "busy/b", "quiet/a", "quiet/new/b", "quiet/new/c")
}

func TestActivity(t *testing.T) {
	eachMode(t, func(t *testing.T, watch bool) {
		root := sandbox(t)
		w := open(t, root, watch)
		refresh(t, w)
		activity := w.Activity()
		write(t, root, "a.ts", "")
		select {
		case <-activity:
		case <-time.After(time.Minute):
			t.Fatal("no wake-up")
		}
		expectListing(t, w, "a.ts")
	})
}

func TestModeAndClose(t *testing.T) {
	root := sandbox(t)
	w := open(t, root, true)
	if runtime.GOOS == "linux" && w.Mode() != "watcher" {
		t.Errorf("Mode() = %q", w.Mode())
	}
	must(t, w.Close())
	if _, err := w.Refresh(); !errors.Is(err, fs.ErrClosed) {
		t.Errorf("Refresh after Close: %v", err)
	}
	if mode := open(t, root, false).Mode(); !strings.HasPrefix(mode, "stat sweep (") {
		t.Errorf("Mode() without watching = %q", mode)
	}
	t.Setenv("SKEL_WATCH", "0")
	if mode := open(t, root, true).Mode(); mode != "stat sweep (SKEL_WATCH=0)" {
		t.Errorf("Mode() under SKEL_WATCH=0 = %q", mode)
	}
}
