package workspace

import (
	"errors"
	"slices"
	"strings"

	"skel/index/internal/workspace/internal/disk"
	"skel/index/internal/workspace/internal/ignore"
)

// A Stamp tells versions of a file apart: Size, ModTime and ChangeTime (Unix
// nanoseconds) and Inode. The last two are 0 where the system has none.
type Stamp = disk.Stamp

// A File is a regular file under its real path, relative to the root, with "/".
type File struct {
	Path  string
	Stamp Stamp
	// Young says that a time in Stamp was under two seconds old, or in the
	// future, so an equal Stamp later does not prove equal content.
	Young bool
}

// A Link is a symbolic link and the listed file or folder to which it finally
// leads. The root is "".
type Link struct{ Path, Target string }

// A Skip is an entry that no rule ignores but that cannot be listed.
type Skip struct{ Path, Reason string }

// A Listing is the root at one moment. It never changes, and every slice is
// sorted by path.
type Listing struct {
	Files   []File
	Links   []Link
	Skipped []Skip
	// Above is the top folder of the repository of which the root is a subfolder, or "".
	Above string

	folders  []string // each with a final slash; the root is ""
	symlinks []Link   // all of them, with the target as it is written
	ignored  []string // the outermost ignored entries only
}

// list copies the tree into a Listing.
func (w *Workspace) list() *Listing {
	var files, folders int
	w.tree.top.walk(func(f *folder) { files, folders = files+len(f.files), folders+1 })
	l := &Listing{Files: w.tree.top.appendFiles(make([]File, 0, files)), folders: make([]string, 0, folders)}
	w.tree.top.walk(func(f *folder) {
		if errors.Is(f.err, ignore.ErrSecondCopy) {
			l.Skipped = append(l.Skipped, Skip{strings.TrimSuffix(f.path, "/"), f.err.Error()})
			return
		}
		if f.err != nil {
			l.Skipped = append(l.Skipped, Skip{strings.TrimSuffix(f.path, "/"), "unreadable folder: " + f.err.Error()})
			return
		}
		l.folders = append(l.folders, f.path)
		l.Skipped = append(l.Skipped, f.skipped...)
		l.symlinks = append(l.symlinks, f.symlinks...)
		l.ignored = append(l.ignored, f.ignored...)
	})
	if top := w.tree.top.rules.Repository(); top != w.realDir {
		l.Above = strings.TrimSuffix(top, "/")
	}
	slices.SortFunc(l.Skipped, compareSkips)
	slices.SortFunc(l.symlinks, compareLinks)
	slices.Sort(l.ignored)

	var broken []Skip
	for _, link := range l.symlinks {
		if target, err := w.resolve(l, link.Path); err != nil {
			broken = append(broken, Skip{link.Path, brokenLinkReason(err)})
		} else {
			l.Links = append(l.Links, Link{link.Path, target})
		}
	}
	l.Skipped = append(l.Skipped, broken...)
	slices.SortFunc(l.Skipped, compareSkips)
	return l
}

// withStampsOf copies a listing whose paths all still hold, which spares an edit several walks over the tree.
func (l *Listing) withStampsOf(folders []*folder) *Listing {
	next := *l
	next.Files = slices.Clone(l.Files)
	for _, f := range folders {
		for _, file := range f.files {
			at, _ := l.findFile(file.Path)
			next.Files[at] = file
		}
	}
	return &next
}

func brokenLinkReason(err error) string {
	if skip, ok := errors.AsType[skipError](err); ok {
		return "link to a skipped path (" + string(skip) + ")"
	}
	switch {
	case errors.Is(err, ErrOutside):
		return "link leaves the root"
	case errors.Is(err, ErrIgnored):
		return "link to an ignored path"
	case errors.Is(err, errLinkLoop):
		return "link loop"
	}
	return "dangling link"
}

// Canonical rewrites a clean root-relative path through Links, without I/O.
// The path need not exist; if no link is on it, it is returned as it is.
func (l *Listing) Canonical(path string) string {
	// Invariant: path[:end] holds no link. Targets hold none, so one pass will do.
	for end := 0; end < len(path); end++ {
		if next := strings.IndexByte(path[end:], '/'); next < 0 {
			end = len(path)
		} else {
			end += next
		}
		i, found := findLink(l.Links, path[:end])
		switch {
		case found && l.Links[i].Target == "":
			path, end = strings.TrimPrefix(path[end:], "/"), -1
		case found:
			path, end = l.Links[i].Target+path[end:], len(l.Links[i].Target)
		case i == len(l.Links) || !strings.HasPrefix(l.Links[i].Path, path[:end]):
			return path // no link lies deeper
		}
	}
	return path
}

func findLink(links []Link, path string) (int, bool) {
	return slices.BinarySearchFunc(links, Link{Path: path}, compareLinks)
}

func (l *Listing) hasFile(path string) bool {
	_, found := l.findFile(path)
	return found
}

func (l *Listing) findFile(path string) (int, bool) {
	return slices.BinarySearchFunc(l.Files, path, func(f File, path string) int { return strings.Compare(f.Path, path) })
}

func contains(sorted []string, path string) bool {
	_, found := slices.BinarySearch(sorted, path)
	return found
}
