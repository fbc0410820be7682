package ignore

import (
	"os"
	"time"

	"skel/index/internal/workspace/internal/charset"
	"skel/index/internal/workspace/internal/disk"
)

// maxRuleFileSize bounds the work that an ignore or configuration file can ask for.
const maxRuleFileSize = 4 << 20

// A source is a file that no watcher covers, with what was learned from it.
type source struct {
	path  string
	load  func(path string) string
	value string
	stamp disk.Stamp // taken before value was loaded; zero for a missing file
	young bool
}

type sources []*source

// read loads a file and remembers it. A missing file gives "".
func (s *sources) read(path string, load func(string) string) string {
	src := &source{path: path, load: load}
	src.update()
	*s = append(*s, src)
	return src.value
}

// changed reports whether any value has changed since the last call. It costs
// one stat for each file that is neither touched nor young.
func (s sources) changed() bool {
	changed := false
	for _, src := range s {
		changed = src.update() || changed
	}
	return changed
}

func (s *source) update() (changed bool) {
	now := time.Now()
	info, err := disk.Stat(s.path)
	if info.Stamp == s.stamp && !s.young {
		return false
	}
	old := s.value
	s.value, s.stamp, s.young = "", info.Stamp, info.Stamp.Young(now)
	if err == nil {
		s.value = s.load(s.path)
	}
	return s.value != old
}

// loadBytes reads a file as git does. One that is unreadable has no rules.
func loadBytes(path string) string {
	raw, _ := disk.ReadFile(path, maxRuleFileSize)
	return string(raw)
}

// loadGitignore is loadBytes but for links, which git does not follow in a work tree.
func loadGitignore(path string) string {
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	return loadBytes(path)
}

// loadText reads a file in whatever encoding an editor saved it.
func loadText(path string) string {
	raw, _ := disk.ReadFile(path, maxRuleFileSize)
	text, _ := charset.Decode(raw)
	return string(text)
}
