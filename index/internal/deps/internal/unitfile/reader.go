// Package unitfile serves the providers whose dependencies are plain source files, which the linker reads as units.
// It reads and parses those files, and describes their declarations. It knows no language and resolves no name.
package unitfile

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"skel/index/internal/deps/internal/filetime"
	"skel/index/internal/facts"
	"skel/index/internal/lang"
	"skel/index/internal/workspace"
)

// A Cache keeps the facts of files between calls. Its zero value is ready.
type Cache struct {
	mutex  sync.Mutex // guards parsed
	parsed map[string]parsedFile
}

type parsedFile struct {
	stamp [3]int64
	facts *facts.File
}

// maxParsed bounds the files whose facts stay in memory.
const maxParsed = 3000

// Forget drops all facts.
func (c *Cache) Forget() {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.parsed = nil
}

// A Reader serves one call, on one goroutine.
type Reader struct {
	cache     *Cache
	ctx       context.Context
	language  *lang.Language
	refuse    func(file string) error
	extractor lang.Extractor // made when first needed
	notes     []string
}

// Open returns a reader that the caller must Close. refuse, if set, says why a file may not be read.
func (c *Cache) Open(ctx context.Context, language *lang.Language, refuse func(file string) error) *Reader {
	return &Reader{cache: c, ctx: ctx, language: language, refuse: refuse}
}

// Close returns the notes.
func (r *Reader) Close() []string {
	if r.extractor != nil {
		r.extractor.Close()
	}
	return r.notes
}

// Note adds a line to those that Close returns, unless there are many.
func (r *Reader) Note(format string, args ...any) {
	const mostNotes = 5
	if text := fmt.Sprintf(format, args...); len(r.notes) < mostNotes && !slices.Contains(r.notes, text) {
		r.notes = append(r.notes, text)
	}
}

// Read returns the text of a file.
func (r *Reader) Read(file string) ([]byte, error) {
	if r.refuse != nil {
		if err := r.refuse(file); err != nil {
			return nil, err
		}
	}
	info, err := os.Stat(file)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() || info.Size() > workspace.MaxFileSize {
		return nil, fmt.Errorf("it is no file of up to %d MB", workspace.MaxFileSize>>20)
	}
	text, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	return workspace.Decode(text)
}

// FactsOf returns nil for a file that cannot be read, and names it in a note.
func (r *Reader) FactsOf(file string) *facts.File {
	var stamp [3]int64
	if info, err := os.Stat(file); err == nil {
		stamp = [...]int64{info.Size(), info.ModTime().UnixNano(), filetime.Changed(info)}
	}
	c := r.cache
	c.mutex.Lock()
	known := c.parsed[file]
	c.mutex.Unlock()
	if known.facts != nil && known.stamp == stamp || r.ctx.Err() != nil {
		return known.facts
	}
	text, err := r.Read(file)
	if err != nil {
		r.Note("skipped %s: %v", file, err)
		return nil
	}
	if r.extractor == nil {
		r.extractor = r.language.NewExtractor(nil)
	}
	f := r.extractor.Extract(filepath.Base(file), text)
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.parsed == nil || len(c.parsed) >= maxParsed {
		c.parsed = map[string]parsedFile{}
	}
	c.parsed[file] = parsedFile{stamp, f}
	return f
}

// Inside returns the path of a file below a folder, with slashes, and whether it lies there.
func Inside(folder, file string) (string, bool) {
	inside, err := filepath.Rel(folder, file)
	return filepath.ToSlash(inside), err == nil && filepath.IsLocal(inside)
}

// ListOf returns no units for nil.
func ListOf(u *lang.Unit) []*lang.Unit {
	if u == nil {
		return nil
	}
	return []*lang.Unit{u}
}
