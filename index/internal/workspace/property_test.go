package workspace_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"skel/index/internal/workspace"
)

// An editor changes a tree at random. Its few names make edits collide; those
// that the system refuses change nothing.
type editor struct {
	*rand.Rand
	root string
	log  []string
}

func (e *editor) pick(choices ...string) string { return choices[e.IntN(len(choices))] }

func (e *editor) folder() string {
	path := "."
	for range e.IntN(3) {
		path = filepath.Join(path, e.pick("a", "b", "a-b"))
	}
	return path
}

func (e *editor) path() string {
	return filepath.Join(e.folder(), e.pick("a", "b", "a-b", "a.ts", "b.ts", "c.log"))
}

// at returns a path on disk, or "" if a link on the way could lead an edit out
// of the sandbox.
func (e *editor) at(path string) string {
	for part := filepath.Dir(path); part != "."; part = filepath.Dir(part) {
		if _, err := os.Readlink(filepath.Join(e.root, part)); err == nil {
			return ""
		}
	}
	return filepath.Join(e.root, path)
}

func (e *editor) write(path, text string) error {
	path = e.at(path)
	if _, err := os.Readlink(path); err == nil || path == "" {
		return os.ErrInvalid
	}
	_ = os.MkdirAll(filepath.Dir(path), 0o750)
	return os.WriteFile(path, []byte(text), 0o600)
}

func (e *editor) rules() string {
	var text string
	for range e.IntN(3) {
		text += e.pick("*.log", "a/", "/b", "!a", "!*.log", "a.ts", "**/b/*", "a-b/**") + "\n"
	}
	return text
}

func (e *editor) edit() {
	kind := e.pick("write", "write", "write", "write", "remove", "rename", "rename", "rename", "mkdir", "link", "rules", "outer", "repo", "away", "back")
	path, other := e.path(), e.path()
	var err error
	switch kind {
	case "write":
		err = e.write(path, fmt.Sprint(e.IntN(200)))
	case "remove":
		err = os.RemoveAll(e.at(path))
	case "rename":
		err = os.Rename(e.at(path), e.at(other))
	case "mkdir":
		err = os.MkdirAll(e.at(path), 0o750)
	case "link":
		other = e.pick("", "../", e.root+"/") + other
		err = os.Symlink(other, e.at(path))
	case "rules":
		path, other = filepath.Join(e.folder(), e.pick(".gitignore", ".skelignore")), e.rules()
		err = e.write(path, other)
	case "outer":
		path, other = e.pick("../.gitignore", "../.git/info/exclude", "../home/.config/git/ignore"), e.rules()
		err = e.write(path, other)
	case "repo":
		if path = filepath.Join(e.folder(), ".git/HEAD"); e.IntN(2) == 0 {
			err = e.write(path, "")
		} else {
			err = os.RemoveAll(e.at(e.pick(path, filepath.Dir(path))))
		}
	case "away":
		err = os.Rename(e.at(path), e.at("../away"))
	case "back":
		err = os.Rename(e.at("../away"), e.at(path))
	}
	if err == nil {
		e.log = append(e.log, fmt.Sprintf("%s %s %q", kind, path, other))
	}
}

// A reader keeps texts as the index does: it reads a file again only when the
// listing is new and the file's stamp differs or was young.
type reader struct {
	listing *workspace.Listing
	files   map[string]workspace.File
	texts   map[string]string
}

func (r *reader) update(t *testing.T, w *workspace.Workspace) {
	t.Helper()
	l := refresh(t, w)
	if l == r.listing {
		return
	}
	next := reader{l, map[string]workspace.File{}, map[string]string{}}
	for _, file := range l.Files {
		next.files[file.Path], next.texts[file.Path] = file, r.texts[file.Path]
		if old := r.files[file.Path]; old.Young || old.Stamp != file.Stamp {
			text, err := w.Read(file.Path)
			must(t, err)
			next.texts[file.Path] = string(text)
		}
	}
	*r = next
}

func (r *reader) String() string {
	text := describe(r.listing)
	for _, file := range r.listing.Files {
		text += fmt.Sprintf("%s %v %q\n", file.Path, file.Stamp, r.texts[file.Path])
	}
	return text
}

func TestRefreshEqualsAFreshScan(t *testing.T) {
	eachMode(t, func(t *testing.T, watch bool) {
		for seed := range uint64(8) {
			e := &editor{Rand: rand.New(rand.NewPCG(seed, 0)), root: sandbox(t)}
			w := open(t, e.root, watch)
			if seed%2 == 0 {
				w.Activity() // its goroutine competes for the events
			}
			var kept reader
			for range 100 {
				for range 1 + e.IntN(5) {
					e.edit()
				}
				e.check(t, w, &kept)
			}
			must(t, w.Close())
		}
	})
}

// check compares a kept reader with a fresh one, and its links with the system's view.
func (e *editor) check(t *testing.T, w *workspace.Workspace, kept *reader) {
	t.Helper()
	var fresh reader
	kept.update(t, w)
	fresh.update(t, open(t, e.root, false))
	if kept.String() != fresh.String() {
		t.Fatalf("after:\n%s\ngot:\n%s\nwant:\n%s", strings.Join(e.log, "\n"), kept, &fresh)
	}
	root, l := e.root, kept.listing
	if !slices.IsSortedFunc(l.Files, func(a, b workspace.File) int { return strings.Compare(a.Path, b.Path) }) {
		t.Fatalf("not sorted:\n%s", describe(l))
	}
	for _, link := range l.Links {
		target, err := filepath.EvalSymlinks(filepath.Join(root, link.Path))
		if err != nil || target != filepath.Join(root, link.Target) || l.Canonical(link.Path) != link.Target {
			t.Fatalf("%+v, but the system says %q, %v", link, target, err)
		}
	}
}

// Young files are read again anyway, which would hide a missed event. Here the
// tree has settled, so each edit must be found for its own sake.
func TestEditsOfASettledTree(t *testing.T) {
	base := sandbox(t)
	editors := make([]*editor, 80)
	for seed := range editors {
		e := &editor{Rand: rand.New(rand.NewPCG(uint64(seed), 1)), root: filepath.Join(base, fmt.Sprint(seed), "root")}
		must(t, os.MkdirAll(e.root, 0o750))
		for range 40 {
			e.edit()
		}
		editors[seed] = e
	}
	time.Sleep(settled)
	for seed, e := range editors {
		w := open(t, e.root, seed%5 != 0)
		var kept reader
		kept.update(t, w)
		for range 6 {
			e.edit()
			e.edit()
			e.check(t, w, &kept)
		}
		must(t, w.Close())
	}
}

func TestEditsDuringARefreshAreNotLost(t *testing.T) {
	e := &editor{Rand: rand.New(rand.NewPCG(0, 2)), root: sandbox(t)}
	w := open(t, e.root, true)
	var kept reader
	for range 100 {
		var done atomic.Bool
		go func() {
			for range 20 {
				e.edit()
			}
			done.Store(true)
		}()
		for !done.Load() {
			refresh(t, w)
		}
		e.check(t, w, &kept)
	}
}
