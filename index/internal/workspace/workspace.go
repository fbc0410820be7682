// Package workspace knows which files exist under a root, what their text is
// and when they change. It never writes, never runs git, and never lists or
// returns anything from outside the root; only ignore rules and git's settings
// are read there. It parses no source. Only ReadUnlisted reads an ignored file.
//
// The watcher cannot see three things that a sweep (SKEL_WATCH=0) can: a write
// through a mapping that is still open, a write through a hard link made after
// the scan at an unlisted place, and a new mount below the root.
package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"skel/index/internal/workspace/internal/disk"
	"skel/index/internal/workspace/internal/notify"
)

// sweepTick is how often Activity fires when there is no watcher.
const sweepTick = 2 * time.Second

// A Workspace is one root folder. Calls of Refresh must not overlap; all else
// is safe for concurrent use.
type Workspace struct {
	root string
	// The root as it was given and with links resolved: absolute,
	// slash-separated, ending in a slash.
	givenDir, realDir string

	tree   *tree // belongs to Refresh; nil before the first scan and after a failed one
	latest atomic.Pointer[Listing]

	activity chan struct{}
	announce sync.Once
	closed   chan struct{}
	close    sync.Once

	mu          sync.Mutex
	watcher     *notify.Watcher // once nil, nil for good
	sweepReason string
}

// Open checks that root is a folder, without scanning it. Unless watch is set
// and SKEL_WATCH is not 0, every Refresh is a sweep.
func Open(root string, watch bool) (*Workspace, error) {
	given, err := filepath.Abs(root)
	if err != nil {
		return nil, rootError(root, err)
	}
	resolved, err := filepath.EvalSymlinks(given)
	if err != nil {
		return nil, rootError(root, err)
	}
	if info, err := os.Stat(resolved); err != nil {
		return nil, rootError(root, err)
	} else if !info.IsDir() {
		return nil, fmt.Errorf("%q is a file, not a folder; try %q", root, filepath.Dir(root))
	}
	w := &Workspace{
		root: resolved, givenDir: asDir(given), realDir: asDir(resolved),
		activity: make(chan struct{}, 1), closed: make(chan struct{}),
	}
	switch {
	case os.Getenv("SKEL_WATCH") == "0":
		w.sweepReason = "SKEL_WATCH=0"
	case !watch:
		w.sweepReason = "watching is off"
	default:
		if w.watcher, err = notify.New(w.wake); err != nil {
			w.sweepReason = err.Error()
		}
	}
	return w, nil
}

func asDir(path string) string { return strings.TrimSuffix(filepath.ToSlash(path), "/") + "/" }

func rootError(root string, err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return &refusal{fs.ErrNotExist, fmt.Sprintf("folder %q does not exist; check the path", root)}
	}
	return fmt.Errorf("cannot open folder %q: %w; check the path and its permissions", root, disk.Cause(err))
}

// Root returns the absolute root, with links resolved.
func (w *Workspace) Root() string { return w.root }

// Refresh returns a listing that reflects every write finished before the call.
// It is the previous pointer if no file can have changed; otherwise entries
// that were Young have been stat'ed again.
func (w *Workspace) Refresh() (*Listing, error) {
	select {
	case <-w.closed:
		return nil, fmt.Errorf("workspace %q: %w", w.root, fs.ErrClosed)
	default:
	}
	s := w.planScan()
	if s == nil {
		return w.latest.Load(), nil
	}
	if err := s.run(w.tree); err != nil {
		w.tree = nil
		w.stopWatching("the root was unreadable")
		return nil, rootError(w.root, err)
	}
	if s.relisted.Load() {
		w.latest.Store(w.list())
	} else if len(s.restamped) > 0 {
		w.latest.Store(w.latest.Load().withStampsOf(s.restamped))
	}
	if s.watcher != nil {
		if s.reshaped.Load() {
			s.watcher.Retain(w.tree.watches())
		}
		if err := s.watcher.Err(); err != nil {
			w.stopWatching(err.Error())
		}
	}
	return w.latest.Load(), nil
}

// planScan finds out what has to be read again. It returns nil if nothing does.
func (w *Workspace) planScan() *scan {
	info, _ := disk.Stat(w.root) // the scan reports a failure
	var changes notify.Changes
	watcher := w.currentWatcher()
	if watcher != nil {
		changes = watcher.Drain()
		if err := watcher.Err(); err != nil {
			w.stopWatching(err.Error())
		} else if w.tree != nil && (w.tree.inode != info.Stamp.Inode || changes.Gone[w.tree.top.watchID()]) {
			w.stopWatching("the root was moved or deleted")
		}
		watcher = w.currentWatcher()
	}
	everything := watcher == nil || changes.Lost || w.tree == nil
	if w.tree == nil {
		w.tree = &tree{top: &folder{stale: true}, inode: info.Stamp.Inode}
	}
	if !everything && !w.tree.markStale() && !changes.Any() {
		return nil
	}
	return &scan{root: w.root, rootDir: w.realDir, watcher: watcher, changes: changes, everything: everything}
}

func (w *Workspace) currentWatcher() *notify.Watcher {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.watcher
}

func (w *Workspace) stopWatching(reason string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.watcher != nil {
		w.watcher.Close()
		w.watcher, w.sweepReason = nil, reason
	}
}

// Mode says how freshness is kept: "watcher" or "stat sweep (reason)".
func (w *Workspace) Mode() string {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.watcher != nil {
		return "watcher"
	}
	return "stat sweep (" + w.sweepReason + ")"
}

// Activity delivers a value when a Refresh may be worthwhile: after events, or
// on a slow tick without a watcher. Wake-ups coalesce. The channel is the same
// on every call and is never closed.
func (w *Workspace) Activity() <-chan struct{} {
	w.announce.Do(func() { go w.announceActivity() })
	return w.activity
}

func (w *Workspace) announceActivity() {
	if watcher := w.currentWatcher(); watcher != nil {
		watcher.Listen()
	}
	for tick := time.Tick(sweepTick); ; {
		select {
		case <-tick:
			w.wake()
		case <-w.closed:
			return
		}
	}
}

func (w *Workspace) wake() {
	select {
	case w.activity <- struct{}{}:
	default:
	}
}

// Close ends watching. Refresh fails afterwards.
func (w *Workspace) Close() error {
	w.close.Do(func() { close(w.closed) })
	w.stopWatching("closed")
	return nil
}
