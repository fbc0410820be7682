// Package store keeps a root's facts and links on disk, in one checksummed file that is mapped into memory and
// replaced by rename.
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
	"runtime/debug"
	"sync"
	"time"

	"github.com/zeebo/xxh3"

	"skel/index/internal/graph"
	"skel/index/internal/lang"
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
	Unlisted     []Unlisted
	Tables       graph.Tables // of the entries' graph; only in a state that is loaded or saved
}

const extension = ".skelidx"

// A Store is the cache file of one root.
type Store struct {
	Path      string
	languages []*lang.Language
}

func (s *Store) build() build { return build{version(), s.languages} }

// Open names the cache file of root in dir; it touches nothing.
func Open(dir, root string, languages []*lang.Language) *Store {
	name := filepath.Base(root)
	if len(name) > 40 || name == string(filepath.Separator) {
		name = "root"
	}
	return &Store{languages: languages, Path: filepath.Join(dir, "index", fmt.Sprintf("%s-%016x%s", name, xxh3.HashString(root), extension))}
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

// Load returns the stored state, or an error that says why there is none. Where the file could be mapped, the
// state lies in the Mapping, and else that is nil.
func (s *Store) Load() (*State, *Mapping, error) {
	info, err := os.Stat(s.Path)
	if err != nil {
		return nil, nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, nil, errDamaged
	}
	if now := time.Now(); now.Sub(info.ModTime()) > 24*time.Hour {
		_ = os.Chtimes(s.Path, now, now) // keeps a cache that is in use from ageing out
	}
	m := &Mapping{}
	if m.file, err = os.Open(s.Path); err != nil {
		return nil, nil, err
	}
	if info, err = m.file.Stat(); err == nil {
		m.data, err = mapFile(m.file, int(info.Size()))
	}
	if err != nil { // an empty file, or a file system that cannot map
		_ = m.file.Close()
		state, err := s.readWhole()
		return state, nil, err
	}
	state, err := m.load(s.build())
	if err != nil {
		m.Release()
		return nil, nil, err
	}
	return state, m, nil
}

func (s *Store) readWhole() (*State, error) {
	data, err := os.ReadFile(s.Path)
	if err != nil {
		return nil, err
	}
	return s.build().decodeChecked(data)
}

func (b build) decodeChecked(data []byte) (*State, error) {
	if err := b.checkHeader(data); err != nil {
		return nil, err
	}
	if storedChecksum(data) != checksumOf(data, func([]byte) {}) {
		return nil, errDamaged
	}
	return b.decode(data)
}

// Save replaces the stored state. It does not sync: a file that a crash has torn fails its checksum.
// from is the mapping that parts of state may lie in.
func (s *Store) Save(state *State, from *Mapping) error {
	f, err := s.createTemporary()
	if err != nil {
		return err
	}
	err = errors.Join(s.encodeMapped(f, state, from), f.Close())
	if err == nil {
		err = os.Rename(f.Name(), s.Path)
	}
	if err != nil {
		_ = os.Remove(f.Name())
	}
	prune(filepath.Dir(s.Path), s.Path, time.Now(), MaxBytes)
	return err
}

// createTemporary makes a file beside the cache file.
func (s *Store) createTemporary() (*os.File, error) {
	dir := filepath.Dir(s.Path)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	return os.CreateTemp(dir, "*"+extension+temporary)
}

// Probe returns why the cache file could not be written now, if so.
func (s *Store) Probe() error {
	f, err := s.createTemporary()
	if err != nil {
		return err
	}
	_, err = f.WriteString("probe") // a full disk still takes an empty file
	return errors.Join(err, f.Close(), os.Remove(f.Name()))
}

// encodeMapped does not let damage to one file pass into the next, where it would have a right checksum.
func (s *Store) encodeMapped(to io.Writer, state *State, from *Mapping) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if recover() != nil || !from.Intact() {
			err = errDamaged
		}
	}()
	return s.build().encode(to, state)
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
