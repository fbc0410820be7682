// Package store keeps a root's facts and links on disk, in one checksummed file that is replaced by rename.
// It takes no lock: the last writer wins, and every writer's file is right. Anything wrong with the file
// makes it a miss, never a wrong answer.
package store

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"time"

	"github.com/zeebo/xxh3"

	"skel/index/internal/graph"
	"skel/index/internal/workspace"
)

// An Entry is what is known of one listed file.
type Entry struct {
	graph.File
	Stamp   workspace.Stamp
	Young   bool   // Stamp proves nothing
	Skipped string // why the file is not in the graph; then File has only its Path
}

// State is all that is stored for a root.
type State struct {
	Settings     uint64 // a hash of the settings that the facts depend on
	Surroundings uint64 // a hash of what the links depend on besides the graph's files
	Entries      []Entry
}

const extension = ".skelidx"

// Dir returns the folder of all caches: SKEL_CACHE_DIR, else one in the user's cache folder.
func Dir() (string, error) {
	if dir := os.Getenv("SKEL_CACHE_DIR"); dir != "" {
		return filepath.Abs(dir)
	}
	dir, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("%w; set SKEL_CACHE_DIR", err)
	}
	return filepath.Join(dir, "skel"), nil
}

// A Store is the cache file of one root.
type Store struct {
	Path string
}

// Open names the cache file of root in dir; it touches nothing.
func Open(dir, root string) *Store {
	name := filepath.Base(root)
	if len(name) > 40 || name == string(filepath.Separator) {
		name = "root"
	}
	return &Store{Path: filepath.Join(dir, "index", fmt.Sprintf("%s-%016x%s", name, xxh3.HashString(root), extension))}
}

// version identifies this very build, so that no change to an extractor can meet stale facts.
// A Go executable holds its build ID near its start.
var version = sync.OnceValue(func() uint64 {
	const head = 32 << 10
	sum := xxh3.New()
	fmt.Fprint(sum, runtime.GOARCH, runtime.Version())
	f, err := os.Open("/proc/self/exe") // still this build after the file was replaced
	if err != nil {
		path, _ := os.Executable()
		f, err = os.Open(path)
	}
	if err != nil {
		return uint64(time.Now().UnixNano()) // matches no cache
	}
	defer f.Close()
	_, _ = io.CopyN(sum, f, head)
	size, _ := f.Seek(0, io.SeekEnd)
	fmt.Fprint(sum, size)
	return sum.Sum64()
})

// Load returns the stored state, or an error that says why there is none.
func (s *Store) Load() (*State, error) {
	info, err := os.Stat(s.Path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, errDamaged
	}
	data, err := readLarge(s.Path)
	if err != nil {
		return nil, err
	}
	if now := time.Now(); now.Sub(info.ModTime()) > 24*time.Hour {
		_ = os.Chtimes(s.Path, now, now) // keeps a cache that is in use from ageing out
	}
	return decode(data, version())
}

func readLarge(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return nil, err
	}
	data := largeBuffer(int(info.Size()))
	_, err = io.ReadFull(f, data)
	return data, err
}

// Save replaces the stored state. It does not sync: a file that a crash has torn fails its checksum.
func (s *Store) Save(state *State) error {
	dir := filepath.Dir(s.Path)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	f, err := os.CreateTemp(dir, "*"+extension+temporary)
	if err != nil {
		return err
	}
	if err = errors.Join(encode(f, version(), state), f.Close()); err == nil {
		err = os.Rename(f.Name(), s.Path)
	}
	if err != nil {
		_ = os.Remove(f.Name())
	}
	prune(dir, s.Path, time.Now(), MaxBytes)
	return err
}

// Size returns the bytes of the cache file, or 0.
func (s *Store) Size() int64 {
	info, err := os.Stat(s.Path)
	if err != nil {
		return 0
	}
	return info.Size()
}

// Remove deletes the cache file, if there is one.
func (s *Store) Remove() error {
	if s.Size() == 0 {
		_ = os.Remove(s.Path)
		return nil
	}
	return os.Remove(s.Path)
}
