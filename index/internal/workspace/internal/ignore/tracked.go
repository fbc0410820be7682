package ignore

import (
	"bytes"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/binary"
	"slices"
	"strings"
	"sync"

	"skel/index/internal/workspace/internal/disk"
)

// maxIndexSize admits the index of about two million files.
const maxIndexSize = 256 << 20

// A repository knows which files git tracks, since no rule of git's hides those.
type repository struct {
	commonDir string // differs from gitDir in a linked work tree
	top       string
	gitDir    string // "" where there is no repository
	config    config

	once    sync.Once // the index is read when the first ignored entry is met
	index   sources
	tracked []string // sorted, relative to top
}

// tracks reports whether git tracks the file or anything in the folder.
func (r *repository) tracks(path string, isDir bool) bool {
	if r.gitDir == "" {
		return false
	}
	r.once.Do(func() {
		r.tracked = strings.Split(r.index.read(r.gitDir+"/index", r.loadIndex), "\x00")
		r.tracked = r.tracked[:len(r.tracked)-1]
	})
	path = path[len(r.top):]
	if _, found := slices.BinarySearch(r.tracked, path); found || !isDir {
		return found // a folder that is itself an entry is a submodule
	}
	path += "/"
	i, _ := slices.BinarySearch(r.tracked, path)
	return i < len(r.tracked) && strings.HasPrefix(r.tracked[i], path)
}

func (r *repository) loadIndex(path string) (string, error) {
	hashSize := sha1.Size
	if r.config.sha256 {
		hashSize = sha256.Size
	}
	raw, err := disk.ReadFile(path, maxIndexSize)
	if disk.Transient(err) {
		return "", err
	}
	return indexPaths(raw, hashSize), nil
}

// indexPaths returns the paths of an index in version 2, 3 or 4 of
// gitformat-index(5), each followed by NUL, or "" if it is anything else.
// The shared half of a split index is not read.
func indexPaths(raw []byte, hashSize int) string {
	const headerSize, statSize, flagsSize, extendedFlag = 12, 40, 2, 0x40
	if len(raw) < headerSize || string(raw[:4]) != "DIRC" {
		return ""
	}
	version, count := binary.BigEndian.Uint32(raw[4:]), binary.BigEndian.Uint32(raw[8:])
	if version < 2 || version > 4 {
		return ""
	}
	var paths strings.Builder
	paths.Grow(len(raw) / 2)
	var path []byte
	for raw = raw[headerSize:]; count > 0; count-- {
		at := statSize + hashSize + flagsSize
		if at < len(raw) && raw[at-flagsSize]&extendedFlag != 0 {
			at += flagsSize
		}
		drop := len(path) // version 4 keeps the start of the previous path
		if version == 4 {
			drop, at = offsetVarint(raw, at)
		}
		if at >= len(raw) || drop > len(path) || paths.Len() > maxIndexSize {
			return ""
		}
		length := bytes.IndexByte(raw[at:], 0)
		if length < 0 {
			return ""
		}
		path = append(path[:len(path)-drop], raw[at:at+length]...)
		if len(path) > 0 {
			paths.Write(path)
			paths.WriteByte(0)
		}
		if at += length + 1; version < 4 {
			at = (at + 7) &^ 7
		}
		raw = raw[min(at, len(raw)):]
	}
	return paths.String()
}

// offsetVarint decodes git's variable-width number at raw[at:]. For a
// malformed one, next is len(raw).
func offsetVarint(raw []byte, at int) (value, next int) {
	const maxBytes = 3 // plenty for the length of a path
	for i := at; i < min(len(raw), at+maxBytes); i++ {
		value |= int(raw[i] & 0x7f)
		if raw[i] < 0x80 {
			return value, i + 1
		}
		value = (value + 1) << 7
	}
	return 0, len(raw)
}
