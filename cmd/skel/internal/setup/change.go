package setup

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/rogpeppe/go-internal/diff"
)

// A Change replaces the text of one file. An empty text is no file.
type Change struct {
	Path          string
	Before, After string

	base string // folders below it go when the file's removal leaves them empty
}

// Diff shows the change in the unified format.
func (c Change) Diff() string {
	_, text, _ := strings.Cut(string(diff.Diff(c.Path, []byte(c.Before), c.Path, []byte(c.After))), "\n")
	return text
}

// readText returns "" for a file that does not exist.
func readText(path string) (string, error) {
	data, err := os.ReadFile(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return "", nil
	case err == nil && (!utf8.Valid(data) || strings.Contains(string(data), "\x00")):
		return "", fmt.Errorf("%s is not UTF-8 text; save it as UTF-8 and try again", path)
	}
	return string(data), err
}

func (p *Plan) edit(base, path string, rewrite func(string) (string, error)) error {
	before, err := readText(path)
	if err != nil {
		return err
	}
	after, err := rewrite(before)
	if err != nil {
		return fmt.Errorf("%s: %w; nothing was changed, so mend that and try again", path, err)
	}
	if after != before {
		p.Changes = append(p.Changes, Change{path, before, after, base})
	}
	return nil
}

// Apply makes the change so that a reader sees the old file or the new, never a part.
// A symbolic link stays one, and the file keeps its permissions.
func (c Change) Apply() error {
	path, mode := c.Path, fs.FileMode(0o644)
	link, err := os.Lstat(path)
	if err == nil {
		if path, err = filepath.EvalSymlinks(path); err != nil {
			return fmt.Errorf("%s is a link that leads nowhere; mend or remove it", c.Path)
		}
		stat, err := os.Stat(path)
		if err != nil {
			return err
		}
		if mode = stat.Mode().Perm(); mode&0o200 == 0 {
			return fmt.Errorf("%s is read-only; make it writable, or copy the change from --print", c.Path)
		}
	}
	if now, err := readText(path); err != nil || now != c.Before {
		return fmt.Errorf("%s changed while skel was editing it; try again", c.Path)
	}
	if c.After == "" && link != nil && link.Mode().IsRegular() {
		return c.removeFile()
	}
	text := c.After
	if text == "" && filepath.Ext(c.Path) == ".json" {
		text = "{}\n" // behind a link, which is not skel's to delete
	}
	if err := replaceFile(path, text, mode); err != nil {
		return fmt.Errorf("cannot write %s: %w", c.Path, err)
	}
	return nil
}

func (c Change) removeFile() error {
	err := os.Remove(c.Path)
	for dir := filepath.Dir(c.Path); len(dir) > len(c.base); dir = filepath.Dir(dir) {
		if stat, err := os.Lstat(dir); err != nil || !stat.IsDir() || os.Remove(dir) != nil {
			break
		}
	}
	return err
}

func replaceFile(path, text string, mode fs.FileMode) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	temp, err := os.CreateTemp(filepath.Dir(path), ".skel-*")
	if err != nil {
		return err
	}
	defer os.Remove(temp.Name())
	_, err = temp.WriteString(text)
	if err = errors.Join(err, temp.Chmod(mode), temp.Sync(), temp.Close()); err != nil {
		return err
	}
	return os.Rename(temp.Name(), path)
}
