package archive

import (
	"io"
	"os"
	"time"

	"github.com/zeebo/xxh3"

	"skel/index/internal/deps/internal/filetime"
)

// settleTime is how old a modification time must be before it can be trusted: on a file
// system with a coarse clock, a younger file can change again and keep its time.
const settleTime = 2 * time.Second

// A Stamp is the state of a file or folder, or its absence. Take it before reading.
type Stamp struct {
	path string
	info os.FileInfo
	// sum stands in for the time while that is too young to trust.
	sum   uint64
	young bool
}

// NewStamp records the state of path.
func NewStamp(path string) *Stamp {
	s := &Stamp{path: path}
	if info, err := os.Stat(path); err == nil {
		s.info, s.young = info, isYoung(info)
	}
	if s.young {
		s.sum = s.contentSum()
	}
	return s
}

func isYoung(info os.FileInfo) bool { return time.Since(info.ModTime()).Abs() < settleTime }

// Exists reports whether there was anything at the path.
func (s *Stamp) Exists() bool { return s.info != nil }

// IsDir reports whether the path was a folder.
func (s *Stamp) IsDir() bool { return s.Exists() && s.info.IsDir() }

// Changed reports whether the path now differs; for a folder, in its own list of names.
func (s *Stamp) Changed() bool {
	now, err := os.Stat(s.path)
	if err != nil || s.info == nil {
		return (err != nil) != (s.info == nil)
	}
	if now.Size() != s.info.Size() || !now.ModTime().Equal(s.info.ModTime()) || !os.SameFile(now, s.info) ||
		filetime.Changed(now) != filetime.Changed(s.info) {
		return true
	}
	if !s.young {
		return false
	}
	stillYoung := isYoung(now)
	if s.contentSum() != s.sum {
		return true
	}
	s.young = stillYoung
	return false
}

func (s *Stamp) contentSum() uint64 {
	sum := xxh3.New()
	if s.info.IsDir() {
		entries, _ := os.ReadDir(s.path) // unreadable sums as empty, here and below
		for _, entry := range entries {
			_, _ = sum.WriteString(entry.Name() + "/")
		}
	} else if file, err := newLazyFile(s.path); err == nil {
		defer file.release()
		_, _ = io.Copy(sum, io.NewSectionReader(file, 0, file.size))
	}
	return sum.Sum64()
}
