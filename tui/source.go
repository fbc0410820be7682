package tui

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"skel/index"
	"skel/index/session"
)

// The operations that the views are made of.
const (
	toolSearch   = "search_symbol"
	toolFiles    = "search_mcp_prewarm_cache"
	toolSkeleton = "get_file_skeleton"
	toolDetails  = "read_symbol_details"
	toolSource   = "get_symbol_source"
	toolTrace    = "trace_flow"
	toolRefs     = "find_references"
	toolImpact   = "get_change_impact"
	toolTop      = "get_codebase_topology"
	toolOutline  = "repo_index"
	toolGrep     = "search_text"
	toolRead     = "read_file"
)

// maxLimit is the most items that one call may ask for.
const maxLimit = 500

// A call is an operation with its arguments. Its methods never change the receiver.
type call struct {
	tool      string
	arguments map[string]json.RawMessage
}

// callOf reads a call as a log or a command line gives it. What is not an object is no arguments.
func callOf(tool string, arguments json.RawMessage) call {
	c := call{tool: tool}
	_ = json.Unmarshal(arguments, &c.arguments)
	return c
}

func (c call) with(name string, value json.RawMessage) call {
	arguments := map[string]json.RawMessage{}
	maps.Copy(arguments, c.arguments)
	arguments[name] = value
	return call{c.tool, arguments}
}

// text adds an argument, unless it is empty.
func (c call) text(name, value string) call {
	if value == "" {
		return c
	}
	quoted, _ := json.Marshal(value) // a string always encodes
	return c.with(name, quoted)
}

func (c call) number(name string, value int) call {
	return c.with(name, json.RawMessage(strconv.Itoa(value)))
}

func (c call) encoded() json.RawMessage {
	raw, _ := json.Marshal(c.arguments) // each value was encoded or decoded before
	return raw
}

// spelled returns the arguments as a person would type them.
func (c call) spelled() string {
	var words []string
	operation, _ := operationNamed(c.tool)
	for _, name := range slices.Sorted(maps.Keys(c.arguments)) {
		value := string(c.arguments[name])
		_ = json.Unmarshal(c.arguments[name], &value) // any other type stays JSON
		if len(operation.Params) > 0 && operation.Params[0].Name == name {
			words = slices.Insert(words, 0, value)
		} else {
			words = append(words, name+"="+value)
		}
	}
	return strings.Join(words, " ")
}

// repeatable is false for a call that rebuilds the index: run at every change, it would never stop.
func (c call) repeatable() bool {
	operation, _ := operationNamed(c.tool)
	return operation.ReadOnly && c.arguments["forceRefresh"] == nil
}

func operationNamed(tool string) (index.Operation, bool) {
	for _, operation := range index.Operations() {
		if operation.Name == tool {
			return operation, true
		}
	}
	return index.Operation{}, false
}

// A source is all that the browser reads. Only commands use it, from their own goroutines; Update never does.
type source struct {
	ix *index.Index

	mu       sync.Mutex // guards the fields below
	memo     *memo
	log      string // the path that follower reads
	follower *session.Follower
}

// A memo keeps what was worked out since the last change of a file.
type memo struct {
	mu    sync.Mutex // guards the fields below
	tree  *fileTree
	lists map[string][]index.Item // by tool and arguments
}

// maxMemoLists bounds a memo: far more nodes than anyone unfolds in one tree.
const maxMemoLists = 2000

func (s *source) currentMemo() *memo {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.memo == nil {
		s.memo = &memo{lists: map[string][]index.Item{}}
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
	return s.ix.Call(ctx, c.tool, c.encoded())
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
