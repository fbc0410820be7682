// Package installed finds npm packages where a package manager put them, in node_modules or in Yarn's
// Plug'n'Play archives, and reads their files. It runs no code, and reads nothing outside a package through it.
package installed

import (
	"archive/zip"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"skel/index/internal/deps/internal/filetime"
	"skel/index/internal/packagejson"
)

// maxFileSize admits the largest typings and source maps that are published.
const maxFileSize = 32 << 20

// A Package is one installed copy. Its files are named relative to it, with "/".
type Package struct {
	*packagejson.Manifest
	// Dir is absolute and free of links. Under Plug'n'Play it may lead into an archive.
	Dir string
	// Problem is why package.json could not be read, if so.
	Problem error
	// Archived packages have no files on disk to point at.
	Archived bool
	files    fs.FS
	folder   string // where files lies on disk, unless Archived
	readable func(path string) bool
}

// Origin returns "name@version".
func (p *Package) Origin() string {
	if p.Version == "" {
		return p.Name
	}
	return p.Name + "@" + p.Version
}

// A Stamp changes when a file does. That of an absent file is zero.
type Stamp struct{ Size, Modified, Changed int64 }

// Stamp returns the stamp of a regular file.
func (p *Package) Stamp(file string) Stamp {
	if p.folder == "" || !fs.ValidPath(file) {
		return stampOf(fs.Stat(p.files, file))
	}
	path := filepath.Join(p.folder, file)
	if !p.readable(path) {
		return Stamp{}
	}
	// One system call, where the confined files need one for each folder; they still guard reading.
	return stampOf(os.Stat(path))
}

func stampOf(info fs.FileInfo, err error) Stamp {
	if err != nil || !info.Mode().IsRegular() {
		return Stamp{}
	}
	return Stamp{Size: info.Size() + 1, Modified: info.ModTime().UnixNano(), Changed: filetime.Changed(info)}
}

// Has reports whether the package has a regular file of that name.
func (p *Package) Has(file string) bool { return p.Stamp(file) != Stamp{} }

// Read returns a file's bytes.
func (p *Package) Read(file string) ([]byte, error) {
	switch stamp := p.Stamp(file); {
	case stamp == Stamp{}:
		return nil, fs.ErrNotExist
	case stamp.Size > maxFileSize:
		return nil, fmt.Errorf("it is over %d MB", maxFileSize>>20)
	}
	return fs.ReadFile(p.files, file)
}

// A Tree is one look at the installed packages, for one goroutine. It holds them open until it is closed.
type Tree struct {
	plugAndPlay *PlugAndPlay
	found       map[[2]string]*Package // by name and importing folder; nil if absent
	opened      map[string]*Package    // by Dir
	handles     []io.Closer
	readable    func(path string) bool
}

// Open starts a look. Without a Plug'n'Play table, which may be nil, only node_modules is searched.
// A file on disk counts as absent unless readable accepts its absolute path.
func Open(plugAndPlay *PlugAndPlay, readable func(path string) bool) *Tree {
	return &Tree{readable: readable, plugAndPlay: plugAndPlay, found: map[[2]string]*Package{}, opened: map[string]*Package{}}
}

// Close ends the use of the tree's packages.
func (t *Tree) Close() {
	for _, handle := range t.handles {
		handle.Close()
	}
}

// Find returns the package that code in the absolute folder dir gets by that name, or nil.
func (t *Tree) Find(name, dir string) *Package {
	key := [2]string{name, dir}
	p, known := t.found[key]
	if !known {
		p = t.find(name, dir)
		t.found[key] = p
	}
	return p
}

func (t *Tree) find(name, dir string) *Package {
	if location := t.plugAndPlay.locate(name, dir); location != "" {
		return t.At(location)
	}
	// The real folder matters: pnpm keeps a package's dependencies beside the target of its link.
	if target, err := filepath.EvalSymlinks(filepath.Join(dir, "node_modules", name)); err == nil {
		if p := t.At(target); p != nil {
			return p
		}
	}
	if parent := filepath.Dir(dir); parent != dir {
		return t.Find(name, parent)
	}
	return nil
}

// At returns the package whose Dir is dir, or nil.
func (t *Tree) At(dir string) *Package {
	p, known := t.opened[dir]
	if !known {
		p = t.open(dir)
		t.opened[dir] = p
	}
	return p
}

func (t *Tree) open(dir string) *Package {
	p := &Package{Dir: dir, readable: t.readable, Manifest: new(packagejson.Manifest)}
	location := filepath.ToSlash(withoutVirtual(dir))
	if archive, inner, ok := strings.Cut(location, ".zip/"); ok && stampOf(os.Stat(archive+".zip")) != (Stamp{}) {
		p.Archived = true
		p.files, p.Problem = t.openArchive(archive+".zip", inner)
	} else if root, err := os.OpenRoot(location); err == nil {
		t.handles = append(t.handles, root)
		p.files, p.folder = root.FS(), location
	} else {
		return nil
	}
	if p.Problem == nil {
		text, err := p.Read("package.json")
		if err != nil {
			return nil
		}
		p.Manifest, p.Problem = packagejson.Parse(text)
	}
	if p.Name == "" {
		p.Name = filepath.Base(dir)
	}
	return p
}

func (t *Tree) openArchive(file, inner string) (fs.FS, error) {
	archive, err := zip.OpenReader(file)
	if err != nil {
		return new(zip.Reader), err
	}
	t.handles = append(t.handles, archive)
	files, err := fs.Sub(archive, inner)
	if err != nil {
		return new(zip.Reader), err
	}
	return files, nil
}
