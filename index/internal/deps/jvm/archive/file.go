package archive

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// A lazyFile opens itself when it is read.
type lazyFile struct {
	path string
	size int64
	open *os.File
	// content, when set, is the whole file.
	content []byte
}

func newLazyFile(path string) (*lazyFile, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, errors.Unwrap(err)
	case !info.Mode().IsRegular():
		return nil, errors.New("not a regular file")
	case info.Size() > maxArchiveSize:
		return nil, fmt.Errorf("its %d MB are over the limit of %d MB", info.Size()>>20, maxArchiveSize>>20)
	}
	return &lazyFile{path: path, size: info.Size()}, nil
}

func (f *lazyFile) ReadAt(p []byte, offset int64) (n int, err error) {
	if f.content != nil {
		return bytes.NewReader(f.content).ReadAt(p, offset)
	}
	if f.open == nil {
		if f.open, err = os.Open(f.path); err != nil {
			return 0, err
		}
	}
	return f.open.ReadAt(p, offset)
}

func (f *lazyFile) release() {
	if f.open != nil {
		_ = f.open.Close() // it was only read
	}
	f.open, f.content = nil, nil
}

// Replace writes a file so that a reader sees the old content or the new, never a part.
func Replace(path string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
		return err
	}
	draft, err := os.CreateTemp(filepath.Dir(path), ".draft-*")
	if err != nil {
		return err
	}
	_, err = draft.Write(content)
	if err = errors.Join(err, draft.Close()); err == nil {
		err = os.Rename(draft.Name(), path)
	}
	if err != nil {
		_ = os.Remove(draft.Name()) // the first error is the one to report
	}
	return err
}
