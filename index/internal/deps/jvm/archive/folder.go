package archive

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/zeebo/xxh3"

	"skel/index/internal/deps/internal/filetime"
)

// OpenFolder lists the class files under dir.
func OpenFolder(dir string) (*Archive, error) {
	a := &Archive{position: map[string]int{}}
	var summary []byte
	seen := 0
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if seen++; seen > maxFiles {
			return errTooManyFiles
		}
		if err != nil && name == "." {
			return err
		}
		if err == nil && entry.Type().IsRegular() && strings.HasSuffix(name, ClassSuffix) {
			if info, err := entry.Info(); err == nil {
				a.add(name)
				summary = fmt.Append(summary, name, info.Size(), info.ModTime().UnixNano(), filetime.Changed(info))
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	a.Fingerprint = xxh3.Hash(summary)
	a.read = func(i int, buffer []byte) ([]byte, error) {
		return ReadFile(filepath.Join(dir, filepath.FromSlash(a.Names[i])), buffer)
	}
	return a, nil
}

// ReadFile reads a regular file under the limit that holds for the files of an archive.
func ReadFile(path string, buffer []byte) ([]byte, error) {
	file, err := newLazyFile(path)
	if err != nil {
		return nil, err
	}
	defer file.release()
	content, err := sized(buffer, uint64(file.size))
	if err != nil {
		return nil, err
	}
	_, err = io.ReadFull(io.NewSectionReader(file, 0, file.size), content)
	return content, err
}
