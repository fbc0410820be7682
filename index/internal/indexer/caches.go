package indexer

import (
	"context"
	"fmt"
	"strings"

	"skel/index/internal/store"
)

// Usage describes one cache.
type Usage struct {
	Entries      int
	Bytes        int64
	Hits, Misses int64
}

// Caches describes all layers.
type Caches struct {
	Memory, Disk, Reads Usage
	// AllRoots counts the index files of every root in the cache folder.
	AllRoots    Usage
	DiskProblem string
}

// CacheFile returns the path of the root's cache file, or "" if there is no cache folder.
func (ix *Indexer) CacheFile() string {
	if ix.saver.store == nil {
		return ""
	}
	return ix.saver.store.Path
}

// DiskProblem says what last went wrong with the cache file, or is empty.
func (ix *Indexer) DiskProblem() string {
	if problem := ix.counts.diskProblem.Load(); problem != nil {
		return *problem
	}
	return ""
}

// locate resolves a folder without indexing anything.
func (ix *Indexer) locate(folder string) (string, error) {
	if folder == "" {
		return "", nil
	}
	listing, err := ix.workspace.Refresh()
	if err != nil {
		return "", err
	}
	return ix.workspace.Locate(listing, folder)
}

func within(folder, path string) bool {
	return folder == "" || path == folder || strings.HasPrefix(path, folder+"/")
}

// Caches reports on the caches as they are, building none. Memory's entries are those below folder.
func (ix *Indexer) Caches(ctx context.Context, folder string) (Caches, error) {
	return inTurn(ctx, ix, func() (Caches, error) {
		folder, err := ix.locate(folder)
		if err != nil {
			return Caches{}, err
		}
		ix.saver.flush()
		c := Caches{
			Memory:      Usage{Hits: ix.counts.memoryHits.Load(), Misses: ix.counts.memoryMisses.Load()},
			Disk:        Usage{Hits: ix.counts.diskHits.Load(), Misses: ix.counts.diskMisses.Load()},
			Reads:       ix.Reads.usage(),
			DiskProblem: ix.DiskProblem(),
		}
		for i := range ix.current.Entries {
			if e := &ix.current.Entries[i]; e.IsSource() && within(folder, e.Path) && !ix.isDropped(e.Path) {
				c.Memory.Entries++
				c.Memory.Bytes += store.SizeOf(e)
			}
		}
		if s := ix.saver.store; s != nil {
			if c.Disk.Bytes = s.Size(); c.Disk.Bytes > 0 {
				c.Disk.Entries = 1
			}
			c.AllRoots.Entries, c.AllRoots.Bytes = s.Usage()
			if err := s.Probe(); err != nil {
				c.DiskProblem = fmt.Sprintf("%s: %v", notWritten, err)
			}
		}
		return c, nil
	})
}

// Invalidate forgets the facts of the files below folder and deletes the cache file. It returns the
// folder as the root spells it.
func (ix *Indexer) Invalidate(ctx context.Context, folder string) (string, error) {
	return inTurn(ctx, ix, func() (string, error) {
		folder, err := ix.locate(folder)
		if err != nil {
			return "", err
		}
		if folder == "" {
			ix.current = &Snapshot{}
		} else {
			ix.dropped = append(ix.dropped, folder)
		}
		ix.loaded, ix.origin = true, LayerNone
		if err := ix.saver.discard(); err != nil {
			return "", fmt.Errorf("the cache file could not be deleted: %w", err)
		}
		return folder, nil
	})
}

// DiskWorks reports whether there is a cache file to use, as far as is known.
func (ix *Indexer) DiskWorks() bool {
	return ix.saver.store != nil && !strings.HasPrefix(ix.DiskProblem(), notWritten)
}
