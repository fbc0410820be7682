package workspace

import (
	"path/filepath"
	"strings"

	"skel/index/internal/workspace/internal/disk"
)

// ReadUnlisted reads a file below the root that may be ignored, and returns its real path, or "" if there is none.
// It is for settings that listed ones build on: its text must reach no answer.
func (w *Workspace) ReadUnlisted(path string) (place string, text []byte) {
	if !filepath.IsLocal(path) {
		return "", nil
	}
	whole := filepath.Join(w.root, path)
	if _, err := disk.Stat(whole); err != nil { // the usual case, in one call
		return "", nil
	}
	resolved, err := filepath.EvalSymlinks(whole)
	place, inside := strings.CutPrefix(filepath.ToSlash(resolved), w.realDir)
	if err != nil || !inside {
		return "", nil
	}
	text, err = disk.ReadBelow(w.root, place, MaxFileSize, new([]byte))
	if err != nil {
		return "", nil
	}
	return place, text
}
