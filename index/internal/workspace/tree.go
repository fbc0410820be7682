package workspace

import (
	"errors"
	"slices"
	"strings"

	"skel/index/internal/workspace/internal/ignore"
	"skel/index/internal/workspace/internal/notify"
)

// A tree is what the last scan saw, folder by folder. Scans update it in place;
// a Listing is a copy.
type tree struct {
	top       *folder
	inode     uint64    // of the root: no event tells when a folder above it moves
	unwatched []*folder // those that can go stale without an event
}

type folder struct {
	path      string // "" for the root, else with a final slash, so that it sorts as its files do
	inherited ignore.Scope
	rules     ignore.Rules
	known     bool // it has been read at least once
	stale     bool // the next scan must read it
	contents
}

// contents is the outcome of reading one folder. Entries are sorted by path.
type contents struct {
	files    []File
	children []*folder
	symlinks []Link // with the target as it is written
	skipped  []Skip
	ignored  []string
	err      error // why it could not be read

	watches []notify.ID // the folder's own, then those of its hard-linked files
	young   bool        // a file is Young
	retry   bool        // it met an error that may pass
}

func (c *contents) watchID() notify.ID {
	if len(c.watches) == 0 {
		return 0
	}
	return c.watches[0]
}

func (c *contents) sort() {
	slices.SortFunc(c.files, func(a, b File) int { return strings.Compare(a.Path, b.Path) })
	slices.SortFunc(c.children, func(a, b *folder) int { return strings.Compare(a.path, b.path) })
	slices.SortFunc(c.symlinks, compareLinks)
	slices.SortFunc(c.skipped, compareSkips)
	slices.Sort(c.ignored)
}

func compareLinks(a, b Link) int { return strings.Compare(a.Path, b.Path) }
func compareSkips(a, b Skip) int { return strings.Compare(a.Path, b.Path) }

// sameEntries reports whether the two differ in nothing but the stamps of their files.
func (c *contents) sameEntries(other *contents) bool {
	samePath := func(a, b File) bool { return a.Path == b.Path }
	return errors.Is(c.err, other.err) && slices.EqualFunc(c.files, other.files, samePath) &&
		slices.Equal(c.children, other.children) && slices.Equal(c.symlinks, other.symlinks) &&
		slices.Equal(c.skipped, other.skipped) && slices.Equal(c.ignored, other.ignored)
}

// walk visits f and all below it, in the order of their paths.
func (f *folder) walk(visit func(*folder)) {
	visit(f)
	for _, child := range f.children {
		child.walk(visit)
	}
}

// appendFiles adds the files in and below f, in the order of their paths.
func (f *folder) appendFiles(all []File) []File {
	own := f.files
	for _, child := range f.children {
		before := 0
		for before < len(own) && own[before].Path < child.path {
			before++
		}
		all = child.appendFiles(append(all, own[:before]...))
		own = own[before:]
	}
	return append(all, own...)
}

func (f *folder) unwatched() bool { return f.retry || f.err == nil && f.rules.Unwatched() }

func (t *tree) findUnwatched() {
	t.unwatched = nil
	t.top.walk(func(f *folder) {
		if f.unwatched() {
			t.unwatched = append(t.unwatched, f)
		}
	})
}

// markStale checks what no event covers, and reports whether a scan is due.
func (t *tree) markStale() bool {
	due := false
	for _, f := range t.unwatched {
		if f.retry || f.rules.Stale() {
			f.stale, due = true, true
		}
	}
	return due
}

// watches returns the watches that the tree relies on.
func (t *tree) watches() []notify.ID {
	var ids []notify.ID
	t.top.walk(func(f *folder) { ids = append(ids, f.watches...) })
	return ids
}

// Bars reports whether a file that git once tracked would be left out, were it there now. It must not overlap Refresh.
func (w *Workspace) Bars(path string) bool {
	if w.tree == nil {
		return true
	}
	f := w.tree.top
	for {
		i := slices.IndexFunc(f.children, func(child *folder) bool { return strings.HasPrefix(path, child.path) })
		if i < 0 {
			return f.err != nil || f.rules.Bars(w.realDir+f.path, path[len(f.path):])
		}
		f = f.children[i]
	}
}
