// Package disk lists folders and reads files without blocking on a pipe and,
// below a root, without following a link. It knows nothing of ignore rules and
// never writes.
package disk

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"
	"syscall"
	"time"
)

// settleTime covers the coarsest clock of a common file system: FAT's 2 s.
const settleTime = 2 * time.Second

// Reasons for which a file is not read.
var (
	ErrTooLarge   = errors.New("file too large")
	ErrNotRegular = errors.New("not a regular file")
	ErrLink       = errors.New("a symbolic link is in the way")
)

// A Stamp tells versions of a file apart. Times are Unix nanoseconds;
// ChangeTime and Inode are 0 where the system has none.
type Stamp struct {
	Size, ModTime, ChangeTime int64
	Inode                     uint64
}

// Young reports whether a write after now could leave the stamp as it is.
func (s Stamp) Young(now time.Time) bool {
	return max(s.ModTime, s.ChangeTime) > now.Add(-settleTime).UnixNano()
}

// Info is what one stat call says.
type Info struct {
	Stamp  Stamp
	Type   fs.FileMode // 0 for a regular file, ModeDir, or ModeIrregular for the rest
	Shared bool        // a regular file with more than one hard link
}

// ReadFile returns a regular file of at most limit bytes, following links.
func ReadFile(path string, limit int64) ([]byte, error) {
	if info, err := Stat(path); err == nil && !info.Type.IsRegular() {
		return nil, ErrNotRegular // merely opening a device can act on it
	}
	f, err := os.OpenFile(path, readFlags, 0)
	if err != nil {
		return nil, Cause(err)
	}
	return readAndClose(f, limit, new([]byte))
}

// ReadBelow is ReadFile for a clean slash-separated path below root, no part
// of which may be a link. The root itself must be free of links. The result
// lies in buffer, which grows as needed.
func ReadBelow(root, path string, limit int64, buffer *[]byte) ([]byte, error) {
	return readBelow(root, path, limit, buffer)
}

func readAndClose(f *os.File, limit int64, buffer *[]byte) ([]byte, error) {
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return nil, Cause(err)
	}
	if !info.Mode().IsRegular() {
		return nil, ErrNotRegular
	}
	return readSized(f, info.Size(), limit, buffer)
}

// readSized reads a regular file that a stat has just found to have size bytes.
func readSized(f io.Reader, size, limit int64, buffer *[]byte) ([]byte, error) {
	if size > limit {
		return nil, ErrTooLarge
	}
	// The spare byte shows whether the file has grown since the stat.
	if int64(cap(*buffer)) <= size {
		*buffer = make([]byte, size+1)
	}
	data := (*buffer)[:size+1]
	n, err := io.ReadAtLeast(f, data, max(int(size), 1))
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) || err == nil && n < len(data) {
		return data[:n], nil
	}
	if err != nil {
		return nil, Cause(err)
	}
	rest, err := io.ReadAll(io.LimitReader(f, limit+1-int64(n)))
	if err != nil {
		return nil, Cause(err)
	}
	if int64(n+len(rest)) > limit {
		return nil, ErrTooLarge
	}
	return append(data, rest...), nil
}

// Cause strips the operation and the absolute path from a file error.
func Cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

// Transient reports whether an error can end while the file stays as it is, as
// a shortage of descriptors does.
func Transient(err error) bool {
	return slices.Contains([]error{syscall.EMFILE, syscall.ENFILE, syscall.ENOMEM, syscall.EIO, syscall.EAGAIN}, Cause(err))
}

// A Dir is an open folder.
type Dir struct{ *os.File }

// OpenDir opens a folder under the rules of ReadBelow; "" is the root.
func OpenDir(root, path string) (Dir, error) {
	f, err := openBelow(root, path, dirFlags)
	return Dir{f}, Cause(err)
}
