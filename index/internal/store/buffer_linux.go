package store

import "golang.org/x/sys/unix"

const hugePage = 2 << 20

// largeBuffer asks for huge pages: filling small ones, a fault at a time, takes longer than unpacking does.
func largeBuffer(size int) []byte {
	buffer := make([]byte, size)
	if size >= 2*hugePage {
		_ = unix.Madvise(buffer, unix.MADV_HUGEPAGE) // only advice
	}
	return buffer
}
