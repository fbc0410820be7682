//go:build !linux

package store

func largeBuffer(size int) []byte { return make([]byte, size) }
