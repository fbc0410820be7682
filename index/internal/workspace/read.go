package workspace

import (
	"bytes"
	"io/fs"
	"strings"

	"skel/index/internal/workspace/internal/charset"
	"skel/index/internal/workspace/internal/disk"
)

// MaxFileSize is the most that Read returns. Larger files are still listed.
const MaxFileSize = 4 << 20

// maxNotebookSize takes its place for a notebook, of which little is code and the rest is pictures.
const maxNotebookSize = 64 << 20

func maxSizeOf(path string) int64 {
	if strings.HasSuffix(path, ".ipynb") {
		return maxNotebookSize
	}
	return MaxFileSize
}

// Why Read refuses a listed file.
var (
	ErrBinary   = charset.ErrBinary
	ErrTooLarge = disk.ErrTooLarge
)

// Read returns the decoded text of a file of the latest listing, and refuses
// any other path as Locate does. It never blocks on a pipe and follows no link
// on disk, so a file that was swapped since the listing cannot lead elsewhere.
func (w *Workspace) Read(path string) ([]byte, error) { return w.Glance(path, new([]byte)) }

// Glance is Read for a caller that keeps nothing of the text: it lasts until buffer is used again.
func (w *Workspace) Glance(path string, buffer *[]byte) ([]byte, error) {
	return w.GlanceIf(path, buffer, func([]byte) bool { return true })
}

// GlanceIf is Glance, but it saves decoding a file whose bytes are not wanted, and returns no text for it.
// It asks only about a file in which ASCII stands for itself, which leaves out UTF-16 and UTF-32.
func (w *Workspace) GlanceIf(path string, buffer *[]byte, wanted func(raw []byte) bool) ([]byte, error) {
	text, err := w.Raw(path, buffer)
	if err != nil || !wanted(text) && bytes.IndexByte(text, 0) < 0 {
		return nil, err
	}
	if text, err = Decode(text); err != nil {
		return nil, refuse(path, err)
	}
	return text, nil
}

// Raw is Glance without the decoding.
func (w *Workspace) Raw(path string, buffer *[]byte) ([]byte, error) {
	l := w.latest.Load()
	if l == nil {
		return nil, refuse(path, fs.ErrNotExist)
	}
	listed, err := w.Locate(l, path)
	if err != nil {
		return nil, err
	}
	raw, err := disk.ReadBelow(w.root, listed, maxSizeOf(listed), buffer)
	if err != nil {
		return nil, refuse(path, err)
	}
	return raw, nil
}

// Decode returns a file's bytes as UTF-8, or ErrBinary. It strips a byte order
// mark, converts UTF-16 and UTF-32, reads bytes that are not UTF-8 as
// Windows-1252, and turns a lone CR into LF; CRLF stays. Plain UTF-8 is not
// copied, and raw is never altered.
func Decode(raw []byte) ([]byte, error) { return charset.Decode(raw) }
