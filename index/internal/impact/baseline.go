// Package impact compares the working tree with a commit, declaration by declaration, and follows what differs to
// the code that it breaks, the callers that it reaches and the tests that run it. It knows no language and no budget.
package impact

import (
	"bytes"
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/zeebo/xxh3"

	"skel/index/internal/git"
	"skel/index/internal/indexer"
	"skel/index/internal/secret"
	"skel/index/internal/workspace"
)

// A Baseline remembers what it has learnt of a repository, so that a second comparison costs little more than
// asking git which commit is meant. Its zero value is ready, and it is safe for concurrent use.
type Baseline struct {
	mu       sync.Mutex
	worktree worktree

	commit git.ID
	tree   *git.Tree
	blobs  map[git.ID][]byte // those that the last comparison read

	// The last comparison, which holds while commit and snapshot stay the same.
	snapshot *indexer.Snapshot
	diff     *Diff
}

// Compare returns how a snapshot differs from a revision.
func (b *Baseline) Compare(ctx context.Context, ix *indexer.Indexer, now *indexer.Snapshot, revision string) (*Diff, error) {
	root := ix.Workspace().Root()
	commit, err := git.Commit(ctx, root, revision)
	if err != nil {
		return nil, err
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if commit == b.commit && now == b.snapshot {
		return b.diff, nil
	}
	if commit != b.commit {
		tree, err := git.TreeOf(ctx, root, commit)
		if err != nil {
			return nil, err
		}
		b.commit, b.tree, b.snapshot = commit, tree, nil
	}
	files, err := b.worktree.compare(ctx, ix, now, b.tree)
	if err != nil {
		return nil, err
	}
	diff, err := b.diffOf(ctx, ix, now, files)
	if err == nil {
		b.snapshot, b.diff = now, diff
	}
	return diff, err
}

func (b *Baseline) diffOf(ctx context.Context, ix *indexer.Indexer, now *indexer.Snapshot, files []File) (*Diff, error) {
	if err := b.readBlobs(ctx, ix.Workspace().Root(), now, files); err != nil {
		return nil, err
	}
	texts, absent := map[string][]byte{}, map[string]bool{}
	var differing []File
	for _, f := range files {
		raw, isRead := b.blobs[b.tree.Files[f.Path]]
		text, err := workspace.Decode(raw)
		switch {
		case f.Status == FileAdded:
			absent[f.Path] = true
		case !isRead || err != nil || !mayRead(now, f.Path):
			f.Unread = true
		case isSameText(ix, now, f.Path, text):
			continue
		default:
			texts[f.Path] = text
		}
		differing = append(differing, f)
	}
	if len(differing) == 0 {
		return &Diff{Old: now.Graph, New: now.Graph}, nil
	}
	old, err := ix.Earlier(ctx, now, texts, absent)
	if err != nil {
		return nil, err
	}
	return compare(side{g: old, texts: texts, reads: ix.Reads}, side{g: now.Graph, reads: ix.Reads}, differing), nil
}

// mayRead reports whether the base's text of a file is of any use, and no secret.
func mayRead(now *indexer.Snapshot, path string) bool {
	return !secret.IsFile(path) && now.Skipped(path) == ""
}

// isSameText reports whether a file differs from its blob only in its encoding or line ends.
func isSameText(ix *indexer.Indexer, now *indexer.Snapshot, path string, text []byte) bool {
	file, exists := now.Graph.Find(path)
	if !exists {
		return false
	}
	if now.Graph.Files[file].Hash == xxh3.Hash(text) {
		return true
	}
	current, err := ix.Workspace().Read(path)
	return err == nil && bytes.Equal(withLineFeeds(current), withLineFeeds(text))
}

func withLineFeeds(text []byte) []byte {
	if bytes.IndexByte(text, '\r') < 0 {
		return text
	}
	return bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
}

func (b *Baseline) readBlobs(ctx context.Context, root string, now *indexer.Snapshot, files []File) error {
	kept, lacking := map[git.ID][]byte{}, map[git.ID]bool{}
	for _, f := range files {
		id := b.tree.Files[f.Path]
		if f.Status == FileAdded || !mayRead(now, f.Path) {
			continue
		}
		if blob, known := b.blobs[id]; known {
			kept[id] = blob
		} else {
			lacking[id] = true
		}
	}
	read, err := git.Blobs(ctx, root, slices.Collect(maps.Keys(lacking)), workspace.MaxFileSize)
	maps.Copy(kept, read)
	b.blobs = kept
	return err
}
