// Package index is the only door to skel's index: open a folder, list the operations, call one.
// Every call sees the writes that finished before it. Nothing is ever written inside the folder.
//
//	ix, err := index.Open(".", index.Options{})
//	if err != nil {
//		return err
//	}
//	defer ix.Close()
//	result := ix.Call(ctx, "find_references", json.RawMessage(`{"target": "Cart.total"}`))
//
// A [Result] holds one answer in three forms: Text for an agent, Lines for a view that colours it, and Items and Meta
// for a program. IsError marks a failure, Tokens estimates what Text costs, and Total counts the items of all pages.
package index

import (
	"context"
	"encoding/json"
	"sync/atomic"

	"skel/index/internal/deps/jvm"
	"skel/index/internal/graph"
	"skel/index/internal/indexer"
	"skel/index/internal/op"
)

// An Index answers calls about one folder. It is safe for concurrent use.
type Index struct {
	session  op.Session
	indexer  *indexer.Indexer
	jvm      *jvm.Provider
	reported atomic.Pointer[graph.Graph] // the last one that AwaitChange has told of
}

// Open returns at once. With Options.Watch, indexing starts in the background; without, at the first call.
func Open(root string, options Options) (*Index, error) {
	x, err := indexer.Open(root, options.Watch)
	if err != nil {
		return nil, err
	}
	ix := &Index{indexer: x}
	ix.session.Indexer = x
	ix.addProviders(options)
	if options.Watch {
		go func() {
			// The first call meets an error again, and reports it.
			if first, err := x.Latest(context.Background()); err == nil {
				ix.reported.CompareAndSwap(nil, first.Graph)
			}
		}()
	}
	return ix, nil
}

// Root returns the absolute path of the folder.
func (ix *Index) Root() string { return ix.indexer.Workspace().Root() }

// Call runs the named tool with a JSON object of arguments. It waits for the index, or until ctx ends.
func (ix *Index) Call(ctx context.Context, tool string, arguments json.RawMessage) Result {
	return resultOf(ix.session.Call(ctx, tool, arguments))
}

// Progress never waits.
func (ix *Index) Progress() Progress { return Progress(ix.indexer.Progress()) }

// Files returns every text file, sorted by path.
func (ix *Index) Files(ctx context.Context) ([]File, error) {
	snapshot, err := ix.indexer.Latest(ctx)
	if err != nil {
		return nil, err
	}
	files := make([]File, len(snapshot.Graph.Files))
	for i, f := range snapshot.Graph.Files {
		files[i] = File{Path: f.Path, Tokens: int(f.Facts.Info.Tokens), SkeletonTokens: int(f.Facts.Info.SkeletonTokens),
			Test: snapshot.Graph.Tiers[i] == graph.Test}
		if !f.IsSource() {
			files[i].Tokens = int(f.Size * 3 / 10) // at 3.3 characters a token
		}
	}
	return files, nil
}

// AwaitChange returns once a file has changed and the index has followed, or with an error.
// A change since it last returned counts, so one goroutine that calls it in a loop misses none.
func (ix *Index) AwaitChange(ctx context.Context) error {
	for {
		snapshot, err := ix.indexer.Latest(ctx)
		if err != nil {
			return err
		}
		if before := ix.reported.Swap(snapshot.Graph); before != nil && before != snapshot.Graph {
			return nil
		}
		select {
		case <-ix.indexer.Workspace().Activity():
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// Close stops indexing and finishes writing the cache. A cache that cannot be written is no error;
// get_system_config reports it.
func (ix *Index) Close() error { return ix.indexer.Close() }
