package environment

import (
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

const (
	maxText = 32 << 20 // the RECORD of a package with 100,000 files is a third of this
	maxHead = 8 << 10  // a distribution's name and version stand in the first lines of its metadata
)

// forms says in which forms a folder has one name.
type forms uint8

const (
	asFolder forms = 1 << iota
	asSource
	asStub
	asCompiled

	asFile = asSource | asStub | asCompiled
)

// A listing is a folder's content by the name that would import it: x stands for x/, x.py, x.pyi and x.abi3.so.
// Other files are there under their whole names, with no form. Unlike a stat it tells x from X on every system.
type listing map[string]forms

type listings struct {
	mu      sync.Mutex
	readers map[string]func() listing // guarded by mu, which is not held while one reads
}

func (l *listings) of(dir string) listing {
	l.mu.Lock()
	if l.readers == nil {
		l.readers = map[string]func() listing{}
	}
	read := l.readers[dir]
	if read == nil {
		read = sync.OnceValue(func() listing { return list(dir) })
		l.readers[dir] = read
	}
	l.mu.Unlock()
	return read()
}

func list(dir string) listing {
	entries, _ := os.ReadDir(dir)
	found := make(listing, len(entries))
	for _, entry := range entries {
		name := entry.Name()
		if entry.IsDir() || entry.Type()&fs.ModeSymlink != 0 && isFolder(filepath.Join(dir, name)) {
			found[name] |= asFolder
			continue
		}
		name, form := formOf(name)
		found[name] |= form
	}
	return found
}

func formOf(file string) (string, forms) {
	switch extension := filepath.Ext(file); extension {
	case ".py":
		return strings.TrimSuffix(file, extension), asSource
	case ".pyi":
		return strings.TrimSuffix(file, extension), asStub
	case ".so", ".pyd", ".pyc":
		name, _, _ := strings.Cut(file, ".")
		return name, asCompiled
	}
	return file, 0
}

// endingIn returns the names with one of the extensions, sorted.
func (l listing) endingIn(extensions ...string) []string {
	var found []string
	for name := range l {
		if slices.Contains(extensions, filepath.Ext(name)) {
			found = append(found, name)
		}
	}
	slices.Sort(found)
	return found
}

func names(dir string) []string {
	entries, _ := os.ReadDir(dir)
	found := make([]string, len(entries))
	for i, entry := range entries {
		found[i] = entry.Name()
	}
	return found
}

// readText returns up to limit bytes of a regular file. Opening a pipe would block.
func readText(file string, limit int64) string {
	info, err := os.Stat(file)
	if err != nil || !info.Mode().IsRegular() {
		return ""
	}
	f, err := os.Open(file)
	if err != nil {
		return ""
	}
	defer f.Close()
	data := make([]byte, min(limit, info.Size()))
	n, _ := io.ReadFull(f, data)
	return strings.TrimPrefix(string(data[:n]), "\ufeff")
}

// lines returns a file's lines, trimmed, without the blank ones and the comments.
func lines(file string) []string {
	var found []string
	for line := range strings.Lines(readText(file, maxText)) {
		line = strings.TrimSpace(line)
		if line != "" && line[0] != '#' {
			found = append(found, line)
		}
	}
	return found
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func isLink(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && info.Mode()&fs.ModeSymlink != 0
}

func absolute(base, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(base, path)
}

func within(dir, path string) bool {
	relative, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(relative)
}

// upwards yields a folder and each one above it.
func upwards(dir string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for yield(dir) && dir != filepath.Dir(dir) {
			dir = filepath.Dir(dir)
		}
	}
}
