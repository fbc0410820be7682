package notify

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"slices"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

const (
	// A write through mmap shows only as IN_CLOSE_WRITE.
	watchMask = unix.IN_MODIFY | unix.IN_CLOSE_WRITE | unix.IN_ATTRIB | unix.IN_CREATE | unix.IN_DELETE |
		unix.IN_MOVE | unix.IN_DELETE_SELF | unix.IN_MOVE_SELF | unix.IN_DONT_FOLLOW | unix.IN_EXCL_UNLINK
	// maxReplaced bounds the memory of changes that nobody collects.
	maxReplaced = 1 << 14
	// listenPause keeps a stream of writes from costing a wake-up each.
	listenPause = 20 * time.Millisecond
)

// localFileSystems change only through this kernel, so inotify sees every write.
var localFileSystems = []uint32{
	unix.EXT4_SUPER_MAGIC, unix.XFS_SUPER_MAGIC, unix.BTRFS_SUPER_MAGIC, unix.F2FS_SUPER_MAGIC,
	unix.TMPFS_MAGIC, unix.RAMFS_MAGIC, unix.OVERLAYFS_SUPER_MAGIC, unix.ECRYPTFS_SUPER_MAGIC,
	unix.BCACHEFS_SUPER_MAGIC, unix.MSDOS_SUPER_MAGIC, unix.EXFAT_SUPER_MAGIC, unix.SQUASHFS_MAGIC,
	0x2fc12fc1, // ZFS
}

var (
	errWatchLimit = errors.New("fs.inotify.max_user_watches reached")
	errRemote     = errors.New("network or virtual file system")
)

// A Watcher is one inotify instance, safe for concurrent use. The kernel queues
// an event before the call that caused it returns, so Drain is a barrier.
type Watcher struct {
	file *os.File
	conn syscall.RawConn // keeps the descriptor from being closed under a call
	wake func()

	mu      sync.Mutex // held from reading an event until it is in pending
	pending Changes
	watches map[ID]uint32 // to the last round of Retain that kept it
	round   uint32
	devices []uint64 // known to be local
	err     error
	buffer  [16 << 10]byte
}

// New starts a watcher that calls wake, which must not block, when it reads events.
func New(wake func()) (*Watcher, error) {
	fd, err := unix.InotifyInit1(unix.IN_NONBLOCK | unix.IN_CLOEXEC)
	if err != nil {
		return nil, fmt.Errorf("inotify: %w", err)
	}
	w := &Watcher{file: os.NewFile(uintptr(fd), "inotify"), wake: wake, watches: map[ID]uint32{}}
	if w.conn, err = w.file.SyscallConn(); err != nil {
		w.Close()
		return nil, fmt.Errorf("inotify: %w", err)
	}
	return w, nil
}

// Add watches a folder or file. It gives the zero ID for one that is missing or
// forbidden; the watch on its parent tells when that changes.
func (w *Watcher) Add(path string) (id ID, isNew bool) {
	wd, err := 0, os.ErrClosed
	_ = w.conn.Control(func(fd uintptr) { wd, err = unix.InotifyAddWatch(int(fd), path, watchMask) })
	w.mu.Lock()
	defer w.mu.Unlock()
	switch {
	case err == nil:
		_, known := w.watches[ID(wd)]
		w.watches[ID(wd)] = w.round
		return ID(wd), !known
	case errors.Is(err, unix.ENOSPC):
		w.err = errWatchLimit
	case !slices.Contains([]error{unix.ENOENT, unix.ENOTDIR, unix.EACCES, unix.ELOOP, unix.ENAMETOOLONG}, err):
		w.err = fmt.Errorf("inotify: %w", err)
	}
	return 0, false
}

// CheckFileSystem fails the watcher if dir can change without an event.
func (w *Watcher) CheckFileSystem(dir *os.File) {
	var stat unix.Stat_t
	err := unix.Fstat(int(dir.Fd()), &stat)
	device := uint64(stat.Dev) //nolint:unconvert,nolintlint // narrower on some architectures
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.err != nil || slices.Contains(w.devices, device) {
		return
	}
	var system unix.Statfs_t
	if err == nil && unix.Fstatfs(int(dir.Fd()), &system) == nil && slices.Contains(localFileSystems, uint32(system.Type)) {
		w.devices = append(w.devices, device)
	} else {
		w.err = errRemote
	}
}

// Retain ends every watch but the given ones.
func (w *Watcher) Retain(ids []ID) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.round++
	for _, id := range ids {
		w.watches[id] = w.round
	}
	for id, round := range w.watches {
		if round != w.round {
			delete(w.watches, id)
			// This fails for a deleted folder, whose watch has ended already.
			_ = w.conn.Control(func(fd uintptr) { _, _ = unix.InotifyRmWatch(int(fd), uint32(id)) })
		}
	}
}

// Listen reads events as they come, until Close. Without it they wait in the
// kernel for the next Drain.
func (w *Watcher) Listen() {
	_ = w.conn.Read(func(fd uintptr) bool {
		w.mu.Lock()
		w.collect(fd)
		w.mu.Unlock()
		time.Sleep(listenPause)
		return false
	})
}

// Drain returns the changes since the last call, up to this moment.
func (w *Watcher) Drain() Changes {
	w.mu.Lock()
	defer w.mu.Unlock()
	if err := w.conn.Control(w.collect); err != nil {
		w.err = err
	}
	changes := w.pending
	w.pending = Changes{}
	return changes
}

// collect empties the kernel's queue into pending. The caller holds mu.
func (w *Watcher) collect(fd uintptr) {
	for {
		n, err := unix.Read(int(fd), w.buffer[:])
		if err != nil {
			if !errors.Is(err, unix.EAGAIN) {
				w.err = fmt.Errorf("inotify: %w", err)
			}
			return
		}
		for events := w.buffer[:n]; len(events) > 0; {
			id, mask := ID(binary.NativeEndian.Uint32(events)), binary.NativeEndian.Uint32(events[4:])
			end := unix.SizeofInotifyEvent + binary.NativeEndian.Uint32(events[12:])
			w.record(id, mask, bytes.TrimRight(events[unix.SizeofInotifyEvent:end], "\x00"))
			events = events[end:]
		}
		if w.pending.Any() {
			w.wake()
		}
		// Room to spare means that the queue was empty. Waiting for EAGAIN
		// instead would let a busy writer hold the caller here.
		if len(w.buffer)-n > 2*unix.SizeofInotifyEvent+unix.NAME_MAX {
			return
		}
	}
}

func (w *Watcher) record(id ID, mask uint32, name []byte) {
	if mask&(unix.IN_Q_OVERFLOW|unix.IN_UNMOUNT) != 0 || len(w.pending.Replaced) >= maxReplaced {
		w.pending.Lost = true
		return
	}
	if mask&unix.IN_IGNORED != 0 { // follows another event, or Retain
		return
	}
	if w.pending.Touched == nil {
		w.pending.Touched, w.pending.Gone, w.pending.Replaced = map[ID]bool{}, map[ID]bool{}, map[Child]bool{}
	}
	w.pending.Touched[id] = true
	if mask&(unix.IN_DELETE_SELF|unix.IN_MOVE_SELF) != 0 {
		w.pending.Gone[id] = true
	} else if mask&unix.IN_ISDIR != 0 {
		w.pending.Replaced[Child{id, string(name)}] = true
	}
}

// Err says why the watcher can no longer be trusted, or is nil.
func (w *Watcher) Err() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.err
}

// Close returns at once; the kernel takes milliseconds to let the watches go.
func (w *Watcher) Close() {
	go func() { _ = w.file.Close() }()
}
