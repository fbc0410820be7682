package notify

import (
	"errors"
	"os"
	"testing"
)

func newWatcher(t *testing.T) *Watcher {
	t.Helper()
	w, err := New(func() {})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(w.Close)
	return w
}

func TestUnknownFileSystemIsNotTrusted(t *testing.T) {
	defer func(known []uint32) { localFileSystems = known }(localFileSystems)
	localFileSystems = nil
	dir, err := os.Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	defer dir.Close()
	w := newWatcher(t)
	if w.CheckFileSystem(dir); !errors.Is(w.Err(), errRemote) {
		t.Errorf("Err() = %v", w.Err())
	}
}

func TestRetainEndsOtherWatches(t *testing.T) {
	w, kept, dropped := newWatcher(t), t.TempDir(), t.TempDir()
	id, _ := w.Add(kept)
	w.Add(dropped)
	w.Retain([]ID{id})
	if err := errors.Join(os.Mkdir(kept+"/a", 0o750), os.Mkdir(dropped+"/a", 0o750)); err != nil {
		t.Fatal(err)
	}
	if changes := w.Drain(); len(changes.Touched) != 1 || !changes.Replaced[Child{id, "a"}] {
		t.Errorf("Drain() = %+v", changes)
	}
}
