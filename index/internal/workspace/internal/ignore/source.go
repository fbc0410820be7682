package ignore

import (
	"os"
	"time"

	"skel/index/internal/workspace/internal/charset"
	"skel/index/internal/workspace/internal/disk"
)

// maxRuleFileSize bounds the work that an ignore or configuration file can ask for.
const maxRuleFileSize = 4 << 20

// A loader gives what matters of a file. It fails only where trying again may help.
type loader func(path string) (string, error)

// A source is a file that no watcher covers, with what was learned from it.
type source struct {
	path  string
	load  loader
	value string
	stamp disk.Stamp // taken before value was loaded; zero for a missing file
	doubt bool       // an equal stamp proves nothing: it was young, or loading failed
}

type sources []*source

// read loads a file and remembers it. A missing file gives "".
func (s *sources) read(path string, load loader) string {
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
	if info.Stamp == s.stamp && !s.doubt {
		return false
	}
	old := s.value
	s.value, s.stamp, s.doubt = "", info.Stamp, info.Stamp.Young(now)
	if err == nil {
		s.value, err = s.load(s.path)
		s.doubt = s.doubt || err != nil
	}
	return s.value != old
}

// loadBytes reads a file as git does: one that is unreadable has no rules.
func loadBytes(path string) (string, error) {
	raw, err := disk.ReadFile(path, maxRuleFileSize)
	if disk.Transient(err) {
		return "", err
	}
	return string(raw), nil
}

// loadGitignore is loadBytes but for links, which git does not follow in a work tree.
func loadGitignore(path string) (string, error) {
	if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() {
		return "", nil
	}
	return loadBytes(path)
}

// loadText reads a file in whatever encoding an editor saved it.
func loadText(path string) (string, error) {
	raw, err := loadBytes(path)
	text, _ := charset.Decode([]byte(raw))
	return string(text), err
}
