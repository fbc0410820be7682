package tui

import (
	"context"
	"errors"
	"sync"

	"skel/index"
	"skel/index/session"
)

// A source is all that the browser reads. Only commands use it, from their own goroutines; Update never does.
// Its own fields never change, so a command sees the tests as they were shown or hidden when it started.
type source struct {
	ix         *index.Index
	hidesTests bool
	*kept
}

func newSource(ix *index.Index) *source { return &source{ix: ix, kept: &kept{}} }

// kept is what a source keeps between two commands.
type kept struct {
	mu       sync.Mutex // guards the fields below
	memo     *memo
	log      string // the path that follower reads
	follower *session.Follower
}

// A memo keeps what was worked out since the last change of a file.
type memo struct {
	mu      sync.Mutex // guards the fields below
	tree    *fileTree
	lists   map[string][]index.Item // by tool and arguments
	answers map[string]index.Result // likewise
}

// maxMemoLists bounds a memo: far more nodes than anyone unfolds in one tree.
const maxMemoLists = 2000

func (s *source) currentMemo() *memo {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.memo == nil {
		s.memo = &memo{lists: map[string][]index.Item{}, answers: map[string]index.Result{}}
	}
	return s.memo
}

// forget drops the memo. A command that is under way goes on filling the old one.
func (s *source) forget() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.memo = nil
}

func (s *source) run(ctx context.Context, c call) index.Result {
	if c.isDiagram() {
		return s.ix.Draw(ctx, c.tool, c.encoded())
	}
	return s.ix.Call(ctx, c.tool, c.encoded())
}

// maxMemoAnswers is small, since an answer with its spans is large.
const maxMemoAnswers = 20

// remembered is run for a slow call whose answer depends on the files alone. The caller must not change the answer.
func (s *source) remembered(ctx context.Context, c call) index.Result {
	m, key := s.currentMemo(), c.tool+string(c.encoded())
	m.mu.Lock()
	result, known := m.answers[key]
	m.mu.Unlock()
	if known {
		return result
	}
	result = s.run(ctx, c)
	if !result.IsError && ctx.Err() == nil {
		m.mu.Lock()
		defer m.mu.Unlock()
		if len(m.answers) >= maxMemoAnswers {
			clear(m.answers)
		}
		m.answers[key] = result
	}
	return result
}

// items pages through a list until it has at least want items, and tells how many there are in all.
func (s *source) items(ctx context.Context, c call, want int) (items []index.Item, total int, err error) {
	for offset := 0; ; {
		result := s.run(ctx, c.number("limit", min(want-len(items), maxLimit)).number("offset", offset))
		if result.IsError {
			return nil, 0, errors.New(result.Text)
		}
		items, offset = append(items, result.Items...), result.Meta.NextOffset
		if offset == 0 || len(items) >= want {
			return items, result.Total, nil
		}
	}
}

// allItems returns a whole list, which the caller must not change.
func (s *source) allItems(ctx context.Context, c call) ([]index.Item, error) {
	const everything = 1 << 30
	m, key := s.currentMemo(), c.tool+string(c.encoded())
	m.mu.Lock()
	items, known := m.lists[key]
	m.mu.Unlock()
	if known {
		return items, nil
	}
	items, _, err := s.items(ctx, c, everything)
	if err == nil {
		m.mu.Lock()
		defer m.mu.Unlock()
		if len(m.lists) >= maxMemoLists {
			clear(m.lists)
		}
		m.lists[key] = items
	}
	return items, err
}

func (s *source) fileTree(ctx context.Context) (*fileTree, error) {
	m := s.currentMemo()
	m.mu.Lock()
	tree := m.tree
	m.mu.Unlock()
	if tree != nil {
		return tree, nil
	}
	files, err := s.ix.Files(ctx)
	if err != nil {
		return nil, err
	}
	tree = newFileTree(files)
	m.mu.Lock()
	defer m.mu.Unlock()
	m.tree = tree
	return tree, nil
}

// session reads a call log, and only its new lines if it was the last one read.
func (s *source) session(log string) (session.Session, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.log != log {
		s.log, s.follower = log, session.Follow(log)
	}
	read, _, err := s.follower.Poll()
	return read, err
}
