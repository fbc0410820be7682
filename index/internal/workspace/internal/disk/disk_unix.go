//go:build unix

package disk

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"strings"

	"golang.org/x/sys/unix"
)

const (
	readFlags = unix.O_RDONLY | unix.O_CLOEXEC | unix.O_NONBLOCK | unix.O_NOCTTY
	dirFlags  = unix.O_RDONLY | unix.O_CLOEXEC | unix.O_DIRECTORY
)

// Stat describes the file at path, following links.
func Stat(path string) (Info, error) { return statAt(unix.AT_FDCWD, path, 0) }

// Lstat describes an entry of the folder.
func (d Dir) Lstat(entry fs.DirEntry) (Info, error) {
	return statAt(int(d.Fd()), entry.Name(), unix.AT_SYMLINK_NOFOLLOW)
}

func statAt(dir int, name string, flags int) (Info, error) {
	var st unix.Stat_t
	if err := uninterrupted(func() error { return unix.Fstatat(dir, name, &st, flags) }); err != nil {
		return Info{}, err
	}
	info := Info{Stamp: Stamp{Size: st.Size, ModTime: st.Mtim.Nano(), ChangeTime: st.Ctim.Nano(), Inode: st.Ino}}
	switch st.Mode & unix.S_IFMT {
	case unix.S_IFREG:
		info.Shared = st.Nlink > 1
	case unix.S_IFDIR:
		info.Type = fs.ModeDir
	default:
		info.Type = fs.ModeIrregular
	}
	return info, nil
}

// A descriptor is an open file. An os.File would cost two more system calls, to find that it cannot be polled.
type descriptor int

func (d descriptor) Read(p []byte) (n int, err error) {
	err = uninterrupted(func() error {
		n, err = unix.Read(int(d), p)
		return err
	})
	if err == nil && n == 0 {
		return 0, io.EOF
	}
	return max(n, 0), err
}

func readBelow(root, path string, limit int64, buffer *[]byte) ([]byte, error) {
	fd, err := openDescriptor(root, path, readFlags)
	if err != nil {
		return nil, err
	}
	defer func() { _ = unix.Close(fd) }()
	var st unix.Stat_t
	if err := uninterrupted(func() error { return unix.Fstat(fd, &st) }); err != nil {
		return nil, err
	}
	if st.Mode&unix.S_IFMT != unix.S_IFREG {
		return nil, ErrNotRegular
	}
	return readSized(descriptor(fd), st.Size, limit, buffer)
}

func openBelow(root, path string, flags int) (*os.File, error) {
	fd, err := openDescriptor(root, path, flags)
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(fd), strings.TrimSuffix(root, "/")+"/"+path), nil
}

func openDescriptor(root, path string, flags int) (int, error) {
	fd, err := openAtOnce(strings.TrimSuffix(root, "/")+"/"+path, flags)
	if errors.Is(err, errors.ErrUnsupported) {
		fd, err = openStepwise(root, path, flags)
	}
	if errors.Is(err, unix.ELOOP) {
		return -1, ErrLink
	}
	return fd, err
}

// openStepwise opens one name at a time, so that none can be a link.
func openStepwise(root, path string, flags int) (int, error) {
	dir, name := unix.AT_FDCWD, root
	for {
		mode := dirFlags
		if path == "" {
			mode = flags
		}
		var fd int
		err := uninterrupted(func() (err error) {
			fd, err = unix.Openat(dir, name, mode|unix.O_NOFOLLOW, 0)
			return err
		})
		if dir != unix.AT_FDCWD {
			_ = unix.Close(dir)
		}
		if err != nil || path == "" {
			return fd, err
		}
		dir = fd
		name, path, _ = strings.Cut(path, "/")
	}
}

// uninterrupted repeats a call that a signal cut short, as happens on network
// file systems under the Go scheduler's own signals.
func uninterrupted(call func() error) error {
	for {
		if err := call(); !errors.Is(err, unix.EINTR) {
			return err
		}
	}
}
