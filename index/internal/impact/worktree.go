package impact

import (
	"context"
	"iter"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"skel/index/internal/git"
	"skel/index/internal/indexer"
	"skel/index/internal/parallel"
	"skel/index/internal/store"
	"skel/index/internal/workspace"
)

// FileStatus is how a file differs from the base.
type FileStatus uint8

// The ways in which a file differs.
const (
	FileChanged FileStatus = iota
	FileAdded
	FileDeleted
)

// A File is one that differs from the base.
type File struct {
	Path   string
	Status FileStatus
	// Unread says that the base's text was not read: it is a secret, binary or too large, or the clone lacks it.
	Unread bool
}

// A worktree tells which files differ from a commit. git status and git diff could, but they run a repository's filters.
type worktree struct {
	known  map[string]version
	sparse map[string]bool // for each missing file that git's index was asked about
}

// A version is what a file with one stamp is to git.
type version struct {
	stamp workspace.Stamp
	// blob is empty if the file cannot be read. withLineFeeds is what it would be once its CRLFs are converted.
	blob, withLineFeeds git.ID
	isYoung             bool
}

// fewFiles is how many files are hashed sooner than git lists its index.
const fewFiles = 20

func (w *worktree) compare(ctx context.Context, ix *indexer.Indexer, now *indexer.Snapshot, tree *git.Tree) ([]File, error) {
	if w.known == nil {
		w.known, w.sparse = make(map[string]version, len(now.Entries)), map[string]bool{}
	}
	var files []File
	var tracked, unknown []*store.Entry
	for i := range now.Entries {
		e := &now.Entries[i]
		if _, inBase := tree.Files[e.Path]; !inBase {
			if !isInSubmodule(tree, e.Path) {
				files = append(files, File{Path: e.Path, Status: FileAdded})
			}
			continue
		}
		if v, ok := w.known[e.Path]; !ok || v.stamp != e.Stamp || v.isYoung {
			unknown = append(unknown, e)
		}
		tracked = append(tracked, e)
	}
	missing, err := missingFiles(ctx, ix, tree, tracked)
	if err != nil {
		return nil, err
	}
	var index map[string]git.Staged
	isNew := func(path string) bool { _, asked := w.sparse[path]; return !asked }
	if len(unknown) > fewFiles || len(unknown) == len(tracked) || slices.ContainsFunc(missing, isNew) {
		if index, err = git.Index(ctx, ix.Workspace().Root()); err != nil {
			return nil, err
		}
		for _, path := range missing {
			w.sparse[path] = index[path].Sparse
		}
	}
	w.identify(ix.Workspace(), unknown, index, tree)
	for _, e := range tracked {
		if v, blob := w.known[e.Path], tree.Files[e.Path]; v.blob != "" && v.blob != blob && v.withLineFeeds != blob {
			files = append(files, File{Path: e.Path})
		}
	}
	for _, path := range missing {
		if !w.sparse[path] {
			files = append(files, File{Path: path, Status: FileDeleted})
		}
	}
	slices.SortFunc(files, func(a, b File) int { return strings.Compare(a.Path, b.Path) })
	return files, ctx.Err()
}

func isInSubmodule(tree *git.Tree, file string) bool {
	for folder := path.Dir(file); folder != "."; folder = path.Dir(folder) {
		if tree.Others[folder] {
			return true
		}
	}
	return false
}

// missingFiles returns the files of the base that are gone, but none that the ignore rules would leave out.
func missingFiles(ctx context.Context, ix *indexer.Indexer, tree *git.Tree, tracked []*store.Entry) ([]string, error) {
	if len(tracked) == len(tree.Files) {
		return nil, nil
	}
	var unlisted []string
	for path := range tree.Files {
		if _, isListed := slices.BinarySearchFunc(tracked, path, func(e *store.Entry, path string) int { return strings.Compare(e.Path, path) }); !isListed {
			unlisted = append(unlisted, path)
		}
	}
	unlisted, err := ix.WithoutBarred(ctx, unlisted)
	return slices.DeleteFunc(unlisted, func(path string) bool {
		info, err := os.Lstat(filepath.Join(ix.Workspace().Root(), path))
		return err == nil && !info.IsDir() || os.IsPermission(err) // it is there, and skipped or no longer tracked
	}), err
}

// identify finds the blobs of files: by git's index where that still holds, and else by their content.
func (w *worktree) identify(files *workspace.Workspace, entries []*store.Entry, index map[string]git.Staged, tree *git.Tree) {
	versions := make([]version, len(entries))
	parallel.Workers(len(entries), func(numbers iter.Seq[int]) {
		var buffer []byte
		for i := range numbers {
			e, v := entries[i], &versions[i]
			*v = version{stamp: e.Stamp, isYoung: e.Young}
			staged := index[e.Path]
			if !e.Young && staged.ModTime == e.Stamp.ModTime && staged.ChangeTime == e.Stamp.ChangeTime && staged.Size == e.Stamp.Size {
				v.blob = staged.Blob
			} else if raw, err := files.Raw(e.Path, &buffer); err == nil {
				v.blob = git.IDOfBlob(raw, tree.Files[e.Path])
				if converted := withLineFeeds(raw); len(converted) < len(raw) {
					v.withLineFeeds = git.IDOfBlob(converted, tree.Files[e.Path])
				}
			}
		}
	})
	for i, e := range entries {
		w.known[strings.Clone(e.Path)] = versions[i]
	}
}
