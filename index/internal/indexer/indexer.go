// Package indexer keeps a root's Graph current: it asks the workspace what changed, parses that, has it
// linked, swaps in the new snapshot and saves it. It lays out no answer.
package indexer

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"runtime/debug"
	"sync"
	"sync/atomic"

	"skel/index/internal/config"
	"skel/index/internal/graph"
	"skel/index/internal/keys"
	"skel/index/internal/store"
	"skel/index/internal/workspace"
)

// A Snapshot is the root at one moment. It never changes.
type Snapshot struct {
	store.State
	Graph   *graph.Graph
	Listing *workspace.Listing
	Config  config.Config
	Rules   *keys.Rules
	// Parsed and Linked count the files that no cache could supply when Graph was built.
	Parsed, Linked int

	mapping *store.Mapping // that parts of it may lie in, or nil
}

// IsMapped reports whether the snapshot's strings may lie in the cache file, so that they must be copied to be kept.
func (s *Snapshot) IsMapped() bool { return s.mapping != nil }

// Intact reports whether what was read from the snapshot can be trusted. If not, the cache file was damaged under
// it, and the next snapshot is built from the files.
func (s *Snapshot) Intact() bool { return s.mapping.Intact() }

// Layer is the cache that supplied a snapshot.
type Layer string

// The layers. With LayerNone, at least one file had to be parsed.
const (
	LayerMemory Layer = "memory"
	LayerDisk   Layer = "disk"
	LayerNone   Layer = "none"
)

// An Indexer is safe for concurrent use.
type Indexer struct {
	workspace  *workspace.Workspace
	ownFolders []string // those of the cache and the call logs that lie in the root, with a final slash
	life       context.Context
	end        context.CancelFunc

	// turn is a lock that can be waited for with a context. It guards the fields below it.
	turn      chan struct{}
	current   *Snapshot
	loaded    bool     // the disk has been asked
	origin    Layer    // of current, until a call has been told
	dropped   []string // folders whose entries must not be reused
	manifests manifests
	earlier   earlierFacts

	progress progress
	counts   counts
	saver    saver
	Reads    *ReadCache
}

type counts struct {
	memoryHits, memoryMisses, diskHits, diskMisses atomic.Int64
	diskProblem                                    atomic.Pointer[string]
}

// Open prepares to index root; the first Snapshot does the work.
func Open(root string, watch bool) (*Indexer, error) {
	w, err := workspace.Open(root, watch)
	if err != nil {
		return nil, err
	}
	ix := &Indexer{workspace: w, turn: make(chan struct{}, 1), current: &Snapshot{}, Reads: newReadCache(w)}
	ix.life, ix.end = context.WithCancel(context.Background())
	ix.saver.report = ix.counts.noteDisk
	if logs, err := store.SessionsDir(); err == nil {
		ix.leaveOut(logs)
	}
	dir, err := store.Dir()
	if err != nil {
		ix.counts.noteDisk(err)
		return ix, nil
	}
	ix.saver.store = store.Open(dir, w.Root(), languages)
	ix.leaveOut(filepath.Dir(ix.saver.store.Path))
	return ix, nil
}

func (c *counts) noteDisk(err error) {
	problem := ""
	if err != nil {
		problem = err.Error()
	}
	c.diskProblem.Store(&problem)
}

// Workspace gives access to the root's files.
func (ix *Indexer) Workspace() *workspace.Workspace { return ix.workspace }

// inTurn runs work while holding the lock. If ctx ends first, the work goes on for the next caller's sake.
func inTurn[T any](ctx context.Context, ix *Indexer, work func() (T, error)) (T, error) {
	var result, nothing T
	select {
	case ix.turn <- struct{}{}:
	case <-ctx.Done():
		return nothing, ctx.Err()
	}
	done := make(chan error, 1)
	go func() {
		var err error
		debug.SetPanicOnFault(true)
		defer func() {
			if cause := recover(); cause != nil {
				err = fmt.Errorf("internal error while indexing: %v; index_cache_invalidate starts afresh", cause)
			}
			<-ix.turn
			done <- err
		}()
		result, err = work()
	}()
	select {
	case err := <-done:
		return result, err
	case <-ctx.Done():
		return nothing, ctx.Err()
	}
}

// Latest returns a snapshot that holds every write that finished before the call.
func (ix *Indexer) Latest(ctx context.Context) (*Snapshot, error) { return inTurn(ctx, ix, ix.refresh) }

// Serve is Latest for an operation: it also counts the call and says which cache supplied the snapshot.
func (ix *Indexer) Serve(ctx context.Context) (*Snapshot, Layer, error) {
	type served struct {
		snapshot *Snapshot
		layer    Layer
	}
	s, err := inTurn(ctx, ix, func() (served, error) {
		snapshot, err := ix.refresh()
		layer := ix.origin
		if ix.origin = LayerMemory; layer == LayerMemory {
			ix.counts.memoryHits.Add(1)
		} else {
			ix.counts.memoryMisses.Add(1)
		}
		return served{snapshot, layer}, err
	})
	return s.snapshot, s.layer, err
}

func (ix *Indexer) refresh() (next *Snapshot, err error) {
	defer func() {
		if ix.current.Intact() {
			return
		}
		_ = recover() // reading the damage may have caused a panic
		ix.counts.diskMisses.Add(1)
		ix.saver.take()
		ix.current, ix.origin = &Snapshot{}, LayerNone
		next, err = ix.update()
	}()
	if !ix.current.Intact() {
		return nil, nil
	}
	return ix.update()
}

func (ix *Indexer) update() (*Snapshot, error) {
	var loading sync.WaitGroup
	if !ix.loaded {
		ix.loaded, ix.origin = true, LayerNone
		loading.Go(ix.load)
		loading.Go(func() { marksOf() }) // parses the packs, which build would otherwise wait for
	}
	listing, err := ix.workspace.Refresh()
	loading.Wait()
	if err != nil {
		return nil, err
	}
	old := ix.current
	if listing == old.Listing && len(ix.dropped) == 0 && !ix.unlistedChanged(old) {
		return old, nil
	}
	next, err := ix.build(ix.life, listing, old)
	if err != nil {
		return nil, err
	}
	if next.Parsed > 0 {
		ix.origin = LayerNone
	}
	if next.Graph != old.Graph || !sameStamps(next.Entries, old.Entries) {
		ix.saver.offer(next, old.Listing == nil || len(ix.dropped) > 0)
	}
	ix.current, ix.dropped = next, nil
	ix.progress.ready.Store(true)
	return next, nil
}

func sameStamps(a, b []store.Entry) bool {
	for i := range min(len(a), len(b)) {
		if a[i].Stamp != b[i].Stamp || a[i].Young != b[i].Young {
			return false
		}
	}
	return len(a) == len(b)
}

// load takes the stored state as the current snapshot. It runs while the files are still being listed.
func (ix *Indexer) load() {
	debug.SetPanicOnFault(true)
	defer func() {
		if cause := recover(); cause != nil { // a file with the right checksum and the wrong content
			ix.counts.diskMisses.Add(1)
		}
	}()
	if ix.saver.store == nil {
		return
	}
	state, mapping, err := ix.saver.store.Load()
	if err != nil {
		ix.counts.diskMisses.Add(1)
		if !errors.Is(err, fs.ErrNotExist) {
			ix.counts.noteDisk(fmt.Errorf("not used: %w", err))
		}
		return
	}
	ix.current, ix.origin = &Snapshot{State: *state, Graph: graph.Build(graphFiles(state.Entries), state.Tables), mapping: mapping}, LayerDisk
	ix.counts.diskHits.Add(1)
}

func (ix *Indexer) isDropped(path string) bool {
	for _, folder := range ix.dropped {
		if within(folder, path) {
			return true
		}
	}
	return false
}

// Close stops indexing and finishes saving.
func (ix *Indexer) Close() error {
	ix.end()
	ix.turn <- struct{}{}
	defer func() { <-ix.turn }()
	ix.saver.flush()
	ix.current.mapping.Release()
	ix.current = &Snapshot{}
	return ix.workspace.Close()
}
