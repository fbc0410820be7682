package indexer

import (
	"path/filepath"
	"slices"
	"strings"
)

// leaveOut keeps a folder that skel writes to out of the index, where searches would find their own answers.
func (ix *Indexer) leaveOut(folder string) {
	if inside, err := filepath.Rel(ix.workspace.Root(), withoutLinks(folder)); err == nil && filepath.IsLocal(inside) {
		ix.ownFolders = append(ix.ownFolders, filepath.ToSlash(inside)+"/")
	}
}

func (ix *Indexer) isOwn(file string) bool {
	return slices.ContainsFunc(ix.ownFolders, func(folder string) bool { return strings.HasPrefix(file, folder) })
}

// withoutLinks resolves as much of an absolute path as exists.
func withoutLinks(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	parent := filepath.Dir(path)
	if parent == path {
		return path
	}
	return filepath.Join(withoutLinks(parent), filepath.Base(path))
}
