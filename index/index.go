// Package index is the only door to skel's index: open a folder, list the operations, call one.
package index

import (
	"context"
	"encoding/json"
	"errors"

	"skel/index/internal/op"
)

// An Index answers calls about one folder. It is safe for concurrent use.
type Index struct{ root string }

// Open returns at once and indexes root in the background.
func Open(root string, _ Options) (*Index, error) { return &Index{root: root}, nil }

// Operations returns the table of operations.
func Operations() []Operation { return nil }

// Root returns the absolute path of the folder.
func (ix *Index) Root() string { return ix.root }

// Call runs the named tool with a JSON object of arguments. It waits for the index, or until ctx ends.
func (ix *Index) Call(_ context.Context, tool string, _ json.RawMessage) Result {
	return op.Failure(errors.New("no tool " + tool))
}

// Progress never waits.
func (ix *Index) Progress() Progress { return Progress{Ready: true} }

// Files returns every text file, sorted by path.
func (ix *Index) Files(context.Context) ([]File, error) { return nil, nil }

// AwaitChange returns once a file has changed and the index has followed, or with the error of ctx.
func (ix *Index) AwaitChange(ctx context.Context) error { <-ctx.Done(); return ctx.Err() }

// Close finishes writing the cache.
func (ix *Index) Close() error { return nil }
