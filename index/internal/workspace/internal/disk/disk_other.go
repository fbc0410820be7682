//go:build !unix

package disk

import (
	"io/fs"
	"os"
	"path"
)

const (
	readFlags = os.O_RDONLY
	dirFlags  = os.O_RDONLY
)

// Stat describes the file at path, following links.
func Stat(path string) (Info, error) { return describe(os.Stat(path)) }

// Lstat describes an entry of the folder.
func (Dir) Lstat(entry fs.DirEntry) (Info, error) { return describe(entry.Info()) }

func describe(stat fs.FileInfo, err error) (Info, error) {
	if err != nil {
		return Info{}, Cause(err)
	}
	info := Info{Stamp: Stamp{Size: stat.Size(), ModTime: stat.ModTime().UnixNano()}}
	if stat.IsDir() {
		info.Type = fs.ModeDir
	} else if !stat.Mode().IsRegular() {
		info.Type = fs.ModeIrregular
	}
	return info, nil
}

func readBelow(root, name string, limit int64, buffer *[]byte) ([]byte, error) {
	f, err := openBelow(root, name, readFlags)
	if err != nil {
		return nil, Cause(err)
	}
	return readAndClose(f, limit, buffer)
}

// openBelow checks for links first; os.Root keeps one that appears after the
// check from leading out of the root.
func openBelow(root, name string, flags int) (*os.File, error) {
	wall, err := os.OpenRoot(root)
	if err != nil {
		return nil, err
	}
	defer wall.Close()
	name = path.Clean(name)
	for part := name; part != "."; part = path.Dir(part) {
		info, err := wall.Lstat(part)
		if err != nil {
			return nil, err
		}
		if info.Mode()&fs.ModeSymlink != 0 {
			return nil, ErrLink
		}
	}
	return wall.OpenFile(name, flags, 0)
}
