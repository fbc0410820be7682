package workspace

import (
	"errors"
	"io/fs"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"
	"unicode/utf8"

	"skel/index/internal/workspace/internal/disk"
	"skel/index/internal/workspace/internal/ignore"
	"skel/index/internal/workspace/internal/notify"
)

// maxPathLength is Linux's limit. It also bounds the depth of a scan.
const maxPathLength = 4095

var errPathTooLong = errors.New("path too long")

// A scan brings a tree up to date, reading only the folders that need it.
type scan struct {
	root, rootDir string
	watcher       *notify.Watcher // nil in a sweep
	changes       notify.Changes
	everything    bool

	started time.Time     // before any stat, so that Young errs on the safe side
	slots   chan struct{} // one for each extra goroutine
	running sync.WaitGroup

	newHardLink atomic.Bool
	// More has changed than the stamps of files, so all that is derived from the tree is out of date.
	reshaped atomic.Bool
	relisted atomic.Bool // among it, something that a Listing shows

	mu        sync.Mutex
	restamped []*folder // those in which a stamp differs, or a Young file may
}

// run fails only if the root cannot be read.
func (s *scan) run(t *tree) error {
	s.started = time.Now()
	// More goroutines than cores, so that a core has work the moment one ends.
	s.slots = make(chan struct{}, 2*runtime.GOMAXPROCS(0))
	s.visit(t.top)
	s.running.Wait()
	if s.newHardLink.Load() && !s.everything {
		// The file's other names changed without an event in their folders.
		s.everything = true
		return s.run(t)
	}
	if s.reshaped.Load() {
		t.findUnwatched()
	}
	return t.top.err
}

func (s *scan) needsReading(f *folder) bool {
	touched := func(id notify.ID) bool { return s.changes.Touched[id] }
	return s.everything || f.stale || f.young || slices.ContainsFunc(f.watches, touched)
}

func (s *scan) visit(f *folder) {
	if s.needsReading(f) {
		s.read(f)
	}
	for _, child := range f.children {
		if len(child.children) == 0 && !child.stale || !s.needsReading(child) {
			s.visit(child) // too little work to hand over
			continue
		}
		select {
		case s.slots <- struct{}{}:
			s.running.Go(func() {
				s.visit(child)
				<-s.slots
			})
		default:
			s.visit(child)
		}
	}
}

// read replaces a folder's contents with what is on disk.
func (s *scan) read(f *folder) {
	old, first, wasUnwatched := f.contents, !f.known, f.unwatched()
	f.contents, f.stale, f.known = contents{}, false, true
	if err := s.readEntries(f, &old); err != nil {
		f.contents = contents{watches: f.watches, err: err, retry: disk.Transient(err)}
	}
	switch {
	case first || !f.sameEntries(&old):
		s.relisted.Store(true)
		s.reshaped.Store(true)
	case old.young || !slices.Equal(f.files, old.files):
		s.mu.Lock()
		s.restamped = append(s.restamped, f)
		s.mu.Unlock()
	}
	if f.unwatched() != wasUnwatched || !slices.Equal(f.watches, old.watches) {
		s.reshaped.Store(true)
	}
}

func (s *scan) readEntries(f *folder, old *contents) error {
	absDir := s.rootDir + f.path
	if len(absDir) > maxPathLength {
		return errPathTooLong
	}
	s.watch(f, absDir) // first, so that a write is either listed below or reported later
	dir, err := disk.OpenDir(s.root, f.path)
	if err != nil {
		return err
	}
	defer dir.Close()
	if s.watcher != nil {
		s.watcher.CheckFileSystem(dir.File)
	}
	entries, err := dir.ReadDir(-1)
	if err != nil {
		return disk.Cause(err)
	}
	scope, err := f.rules.Update(absDir, f.inherited, entries)
	if err != nil {
		return err
	}
	f.files = make([]File, 0, len(entries))
	for _, entry := range entries {
		abs := absDir + entry.Name()
		path := abs[len(s.rootDir):]
		inner, admitted := scope.Admit(abs, entry.IsDir())
		switch {
		case !admitted:
			f.ignored = append(f.ignored, path)
		case !utf8.ValidString(entry.Name()): // JSON cannot carry it, so no call could name it
			f.skipped = append(f.skipped, Skip{path, "name is not UTF-8"})
		case entry.IsDir():
			replaced := s.changes.Replaced[notify.Child{Parent: f.watchID(), Name: entry.Name()}]
			f.children = append(f.children, old.child(path+"/", inner, replaced))
		default:
			if err := s.addEntry(f, dir, entry, abs); err != nil && !errors.Is(err, fs.ErrNotExist) {
				f.skipped = append(f.skipped, Skip{path, "unreadable: " + disk.Cause(err).Error()})
				f.retry = f.retry || disk.Transient(err)
			}
		}
	}
	f.sort()
	return nil
}

// addEntry records anything but a folder.
func (s *scan) addEntry(f *folder, dir disk.Dir, entry fs.DirEntry, abs string) error {
	path := abs[len(s.rootDir):]
	switch kind := entry.Type(); {
	case len(abs) > maxPathLength:
		return errPathTooLong
	case kind&fs.ModeSymlink != 0:
		target, err := os.Readlink(abs)
		if err == nil {
			f.symlinks = append(f.symlinks, Link{path, target})
		}
		return err
	case !kind.IsRegular():
		f.skipped = append(f.skipped, Skip{path, specialKind(kind)})
		return nil
	}
	info, err := dir.Lstat(entry)
	// A write through another hard link is reported only to a watch on the file.
	if info.Shared && s.watch(f, abs) {
		s.newHardLink.Store(true)
		info, err = dir.Lstat(entry)
	}
	if err == nil && info.Type.IsRegular() {
		file := File{Path: path, Stamp: info.Stamp, Young: info.Stamp.Young(s.started)}
		f.files = append(f.files, file)
		f.young = f.young || file.Young
	}
	return err
}

func (s *scan) watch(f *folder, abs string) (isNew bool) {
	if s.watcher == nil {
		return false
	}
	id, isNew := s.watcher.Add(abs)
	f.watches = append(f.watches, id)
	return isNew
}

func specialKind(kind fs.FileMode) string {
	switch {
	case kind&fs.ModeNamedPipe != 0:
		return "named pipe"
	case kind&fs.ModeSocket != 0:
		return "socket"
	case kind&fs.ModeDevice != 0:
		return "device"
	}
	return disk.ErrNotRegular.Error()
}

// child returns the subfolder at path, with what is known of it if that still holds.
func (c *contents) child(path string, inherited ignore.Scope, replaced bool) *folder {
	i, found := slices.BinarySearchFunc(c.children, path, func(f *folder, path string) int {
		return strings.Compare(f.path, path)
	})
	if !found || replaced {
		return &folder{path: path, inherited: inherited, stale: true}
	}
	child := c.children[i]
	if child.inherited != inherited {
		child.inherited, child.stale = inherited, true
	}
	return child
}
