package indexer

import (
	"container/list"
	"strings"
	"sync"

	"github.com/zeebo/xxh3"

	"skel/index/internal/graph"
	"skel/index/internal/secret"
	"skel/index/internal/workspace"
)

// MaxReadCache bounds the bytes of recently read files and views that stay in memory.
const MaxReadCache = 8 << 20

// A ReadCache keeps recently used texts, and views derived from them, under the hash of their content,
// so an entry can be outdated but never stale.
type ReadCache struct {
	workspace *workspace.Workspace

	mu      sync.Mutex // guards all below
	entries map[readKey]*list.Element
	order   list.List // of *readEntry, newest first
	stats   Usage
}

type readKey struct {
	path string
	hash uint64
	form form
}

// A form is what an entry holds of a file.
type form uint8

const (
	verbatim form = iota
	unwrapped
	skeleton
)

type readEntry struct {
	key   readKey
	lines []string
	view  []graph.SymbolID
	bytes int64
}

func newReadCache(w *workspace.Workspace) *ReadCache {
	return &ReadCache{workspace: w, entries: map[readKey]*list.Element{}}
}

// Lines is Verbatim with the values of a secret file masked, and with only the code of a file that has a lang.Wrapper.
// It is for all answers that did not ask for the file.
func (c *ReadCache) Lines(f *graph.File) ([]string, error) {
	if f.Language.WrapperOf(f.Path) != nil {
		return c.lines(f, unwrapped)
	}
	lines, err := c.Verbatim(f)
	if !secret.IsFile(f.Path) {
		return lines, err
	}
	masked := make([]string, len(lines))
	for i, line := range lines {
		masked[i] = secret.Mask(f.Path, line)
	}
	return masked, err
}

// Verbatim returns the lines of a file, without their ends. The result must not be changed.
func (c *ReadCache) Verbatim(f *graph.File) ([]string, error) { return c.lines(f, verbatim) }

func (c *ReadCache) lines(f *graph.File, as form) ([]string, error) {
	if e := c.get(readKey{f.Path, f.Hash, as}); e != nil {
		return e.lines, nil
	}
	text, err := c.workspace.Read(f.Path)
	if err != nil {
		return nil, err
	}
	key := readKey{f.Path, xxh3.Hash(text), as}
	if as == unwrapped {
		text = f.Language.Wrapper.Unwrap(text)
	}
	var lines []string
	for line := range strings.Lines(string(text)) {
		lines = append(lines, strings.TrimRight(line, "\r\n"))
	}
	const stringHeader = 16
	c.put(&readEntry{key: key, lines: lines, bytes: int64(len(text) + stringHeader*len(lines))})
	return lines, nil
}

// View returns the declarations that a file's skeleton shows, as offsets from the file's own symbol.
func (c *ReadCache) View(f *graph.File, settings uint64, derive func() []graph.SymbolID) []graph.SymbolID {
	key := readKey{f.Path, f.Hash ^ settings, skeleton}
	if e := c.get(key); e != nil {
		return e.view
	}
	view := derive()
	c.put(&readEntry{key: key, view: view, bytes: int64(4*len(view) + len(f.Path))})
	return view
}

func (c *ReadCache) get(key readKey) *readEntry {
	c.mu.Lock()
	defer c.mu.Unlock()
	element := c.entries[key]
	if element == nil {
		c.stats.Misses++
		return nil
	}
	c.stats.Hits++
	c.order.MoveToFront(element)
	return element.Value.(*readEntry)
}

func (c *ReadCache) put(e *readEntry) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.entries[e.key] != nil || e.bytes > MaxReadCache/2 {
		return
	}
	c.entries[e.key] = c.order.PushFront(e)
	for c.stats.Bytes += e.bytes; c.stats.Bytes > MaxReadCache; {
		c.remove(c.order.Back())
	}
}

func (c *ReadCache) remove(element *list.Element) {
	e := c.order.Remove(element).(*readEntry)
	delete(c.entries, e.key)
	c.stats.Bytes -= e.bytes
}

// Clear drops the entries below folder and returns how many there were.
func (c *ReadCache) Clear(folder string) int {
	c.mu.Lock()
	defer c.mu.Unlock()
	before := len(c.entries)
	for key, element := range c.entries {
		if within(folder, key.path) {
			c.remove(element)
		}
	}
	return before - len(c.entries)
}

func (c *ReadCache) usage() Usage {
	c.mu.Lock()
	defer c.mu.Unlock()
	usage := c.stats
	usage.Entries = len(c.entries)
	return usage
}
