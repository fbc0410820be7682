package store

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const (
	// MaxBytes bounds the index files of all roots together; the least recently used go first.
	MaxBytes = 1_000_000_000
	// MaxAge is how long an index file is kept unused.
	MaxAge = 30 * 24 * time.Hour

	temporary = ".tmp"
	// No write takes this long, so an older temporary file was left by a process that was killed.
	maxWriteTime = time.Minute
)

// ownFiles lists the index files in dir, newest first. Other files are not ours to touch.
func ownFiles(dir string) []fs.FileInfo {
	entries, _ := os.ReadDir(dir)
	var files []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && strings.HasSuffix(strings.TrimSuffix(entry.Name(), temporary), extension) {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	return files
}

func prune(dir, keep string, now time.Time, maxBytes int64) {
	var total int64
	for _, info := range ownFiles(dir) {
		path, age := filepath.Join(dir, info.Name()), now.Sub(info.ModTime())
		expired := age > maxWriteTime
		if !strings.HasSuffix(path, temporary) {
			total += info.Size()
			expired = path != keep && (age > MaxAge || total > maxBytes)
		}
		if expired {
			_ = os.Remove(path)
		}
	}
}

// Usage returns the number and the bytes of the index files of all roots.
func (s *Store) Usage() (files int, bytes int64) {
	for _, info := range ownFiles(filepath.Dir(s.Path)) {
		files, bytes = files+1, bytes+info.Size()
	}
	return files, bytes
}
