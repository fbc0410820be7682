//go:build unix

package workspace_test

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

func TestNamedPipesBlockNothing(t *testing.T) {
	root := sandbox(t)
	write(t, root, "a.ts", "")
	must(t, syscall.Mkfifo(filepath.Join(root, ".skelignore"), 0o600))
	symlink(t, root, "link", ".skelignore")
	w := open(t, root, true)
	expectListing(t, w, "a.ts", ".skelignore: named pipe", "link: link to a skipped path (named pipe)")

	must(t, os.Rename(filepath.Join(root, ".skelignore"), filepath.Join(root, "a.ts")))
	for path, want := range map[string]string{"a.ts": "not a regular file", "link": "named pipe"} {
		if _, err := w.Read(path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Read(%s): %v, want %q", path, err, want)
		}
	}
}

func TestNestingIsCutShort(t *testing.T) {
	root := sandbox(t)
	write(t, root, "a.ts", "")
	wall, err := os.OpenRoot(root)
	must(t, err)
	defer wall.Close()
	must(t, wall.MkdirAll(strings.Repeat(strings.Repeat("d", 99)+"/", 50), 0o750))
	l := refresh(t, open(t, root, true))
	if len(l.Files) != 1 || len(l.Skipped) != 1 || l.Skipped[0].Reason != "unreadable folder: path too long" {
		t.Errorf("listing:\n%s", describe(l))
	}
}

func TestWriteThroughAnotherHardLink(t *testing.T) {
	root := sandbox(t)
	write(t, root, "a.ts", "")
	must(t, os.Link(filepath.Join(root, "a.ts"), filepath.Join(root, "../other")))
	w := open(t, root, true)
	refresh(t, w)
	write(t, root, "../other", "four")
	if size := refresh(t, w).Files[0].Stamp.Size; size != 4 {
		t.Errorf("size = %d, want 4", size)
	}
}

// Whatever open fails, the ignored file stays hidden and the next Refresh is whole.
func TestShortageOfDescriptorsPasses(t *testing.T) {
	root := sandbox(t)
	var usual syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_NOFILE, &usual))
	for low := (syscall.Rlimit{Max: usual.Max}); low.Cur < 32; low.Cur++ {
		write(t, root, "src/.gitignore", ".*")
		write(t, root, "src/.env", "")
		write(t, root, "src/a.ts", "")
		w := open(t, root, true)
		must(t, syscall.Setrlimit(syscall.RLIMIT_NOFILE, &low))
		during, _ := w.Refresh()
		must(t, syscall.Setrlimit(syscall.RLIMIT_NOFILE, &usual))
		if during != nil && strings.Contains(describe(during), ".env") {
			t.Errorf("with %d descriptors, an ignored file was listed", low.Cur)
		}
		expectListing(t, w, "src/a.ts")
		must(t, w.Close())
	}
}

func TestNewHardLinkRefreshesTheOtherName(t *testing.T) {
	root := sandbox(t)
	write(t, root, "one/a.ts", "")
	time.Sleep(settled) // a young file would be looked at again anyway
	w := open(t, root, true)
	refresh(t, w)
	must(t, os.Link(filepath.Join(root, "one/a.ts"), filepath.Join(root, "two.ts")))
	write(t, root, "two.ts", "four")
	if file := refresh(t, w).Files[0]; file.Stamp.Size != 4 {
		t.Errorf("got %+v, want a size of 4", file)
	}
}
