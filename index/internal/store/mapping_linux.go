package store

import (
	"os"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

func mapFile(f *os.File, size int) ([]byte, error) {
	flags := unix.MAP_SHARED
	if size <= keptResident {
		flags |= unix.MAP_POPULATE // one call is cheaper than a fault for every few pages
	}
	start, err := unix.MmapPtr(int(f.Fd()), 0, nil, uintptr(size), unix.PROT_READ, flags)
	if err != nil {
		return nil, err
	}
	return unsafe.Slice((*byte)(start), size), nil
}

// letGo takes mapped pages out of this process's memory. They come back when they are read.
func letGo(mapped []byte) { _ = unix.Madvise(mapped, unix.MADV_DONTNEED) }

// blank puts zeros in the place of a mapping. Unmapping it would let its addresses be used for something else.
func blank(mapped []byte) {
	_, _ = unix.MmapPtr(-1, 0, unsafe.Pointer(&mapped[0]), uintptr(len(mapped)), unix.PROT_READ, unix.MAP_PRIVATE|unix.MAP_ANON|unix.MAP_FIXED|unix.MAP_NORESERVE)
}

func changeTime(info os.FileInfo) time.Time {
	return time.Unix(info.Sys().(*syscall.Stat_t).Ctim.Unix())
}
