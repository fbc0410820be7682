package disk

import (
	"errors"
	"sync"

	"golang.org/x/sys/unix"
)

// hasOpenat2 is false before Linux 5.6 and in sandboxes that filter the call.
var hasOpenat2 = sync.OnceValue(func() bool {
	fd, err := unix.Openat2(unix.AT_FDCWD, "/", &unix.OpenHow{Flags: unix.O_PATH | unix.O_CLOEXEC})
	return err == nil && unix.Close(fd) == nil
})

// openAtOnce opens a path that holds no link in one system call.
func openAtOnce(path string, flags int) (fd int, err error) {
	if !hasOpenat2() {
		return -1, errors.ErrUnsupported
	}
	how := unix.OpenHow{Flags: uint64(flags | unix.O_LARGEFILE), Resolve: unix.RESOLVE_NO_SYMLINKS}
	err = uninterrupted(func() error {
		fd, err = unix.Openat2(unix.AT_FDCWD, path, &how)
		return err
	})
	return fd, err
}
