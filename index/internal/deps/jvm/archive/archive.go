// Package archive lists and reads the files of a jar, a folder of classes or a JDK image.
// It looks inside no file but a manifest, and holds no descriptor between a Release and the next read.
package archive

import (
	"fmt"
	"io/fs"
	"os"
	"strings"
)

// Limits that keep one bad archive from exhausting memory. The largest jars in common
// use have about 400 MB and 250,000 files; the largest class and source files a few MB.
const (
	maxArchiveSize = 1 << 30
	maxFiles       = 500_000
	maxFileSize    = 16 << 20
	// maxUnpacked bounds a pass over all files, which may share their packed bytes.
	maxUnpacked = 8 << 30
	// maxPreload is the size up to which an archive is read whole for a pass over it.
	maxPreload = 32 << 20
)

var (
	errTooManyFiles    = fmt.Errorf("it has over %d files", maxFiles)
	errUnpacksTooLarge = fmt.Errorf("it unpacks to over %d GB", maxUnpacked>>30)
)

// ClassSuffix ends the name of a class file.
const ClassSuffix = ".class"

// An Archive is a set of files with slash-separated names. It is not safe for concurrent use.
type Archive struct {
	// Names are in the archive's order, each once.
	Names []string
	// Fingerprint changes whenever a file's name or content does.
	Fingerprint uint64

	position map[string]int
	file     *lazyFile
	// read returns file i, in buffer if that is large enough.
	read func(i int, buffer []byte) ([]byte, error)
	// modules[i] is the module of file i, in an image.
	modules []string
}

// add appends a name unless it is there already, and reports whether it did.
func (a *Archive) add(name string) bool {
	if a.Has(name) {
		return false
	}
	a.position[name] = len(a.Names)
	a.Names = append(a.Names, name)
	return true
}

// Has reports whether the archive holds the file.
func (a *Archive) Has(name string) bool {
	_, ok := a.position[name]
	return ok
}

// Read returns a file's content, in buffer if that is large enough.
func (a *Archive) Read(name string, buffer []byte) ([]byte, error) {
	i, ok := a.position[name]
	if !ok {
		return nil, fs.ErrNotExist
	}
	return a.read(i, buffer)
}

// Module names the module that a file of a JDK image belongs to; elsewhere it is empty.
func (a *Archive) Module(name string) string {
	if i, ok := a.position[name]; ok && a.modules != nil {
		return a.modules[i]
	}
	return ""
}

// ModuleDescriptors names the module-info files of a JDK image.
func (a *Archive) ModuleDescriptors() (names []string) {
	for i, module := range a.modules {
		if strings.HasSuffix(a.Names[i], moduleInfo) && a.Names[i] == module+"/"+moduleInfo {
			names = append(names, a.Names[i])
		}
	}
	return names
}

// Preload speeds up reading every file, until the next Release.
func (a *Archive) Preload() {
	if a.file != nil && a.file.size <= maxPreload {
		a.file.content, _ = os.ReadFile(a.file.path) // on failure the reads report why
	}
}

// Release gives up the descriptor, so that build tools can replace the archive on any system.
func (a *Archive) Release() {
	if a.file != nil {
		a.file.release()
	}
}

func sized(buffer []byte, size uint64) ([]byte, error) {
	if size > maxFileSize {
		return nil, fmt.Errorf("its %d MB are over the limit of %d MB", size>>20, maxFileSize>>20)
	}
	if uint64(cap(buffer)) < size {
		return make([]byte, size), nil
	}
	return buffer[:size], nil
}
