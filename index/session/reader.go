package session

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"sort"
)

// Read returns what a log holds. A line that cannot be read loses only itself.
func Read(path string) (Session, error) {
	f := Follow(path)
	s, _, err := f.Poll()
	if err == nil && f.records == 0 {
		return s, fmt.Errorf("%s is not a skel call log; `skel report --list` shows the sessions", path)
	}
	if f.offset < s.Size {
		s.Damaged++ // the torn last line, which a Follower would still wait for
	}
	return s, err
}

// A Follower reads a log as it grows. It holds no file open, and is not safe for concurrent use.
type Follower struct {
	path    string
	offset  int64 // of the first byte that has not been taken
	records int
	session Session
	first   map[string]int // by callKey, the number of the first call with it
}

// Follow returns a Follower at the start of a log.
func Follow(path string) *Follower {
	return &Follower{path: path, first: map[string]int{}, session: Session{FileTokens: map[string]int{}}}
}

// Poll reads what was appended since the last Poll and returns the whole session, which is the caller's to keep.
func (f *Follower) Poll() (s Session, changed bool, err error) {
	file, err := os.Open(f.path)
	if err != nil {
		return f.snapshot(), false, err
	}
	defer file.Close()
	stat, err := file.Stat()
	if err != nil {
		return f.snapshot(), false, err
	}
	if stat.Size() < f.offset {
		*f, changed = *Follow(f.path), true
	}
	f.session.Info = infoOf(f.path, stat)
	before := f.offset
	err = f.takeLines(bufio.NewReader(io.NewSectionReader(file, f.offset, stat.Size()-f.offset)))
	return f.snapshot(), changed || f.offset != before, err
}

func (f *Follower) takeLines(reader *bufio.Reader) error {
	for {
		line, err := reader.ReadBytes('\n')
		text := bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\ufeff")))
		switch {
		case err != nil && !errors.Is(err, io.EOF):
			return err
		case len(line) == 0, err != nil && len(text) > 0 && !json.Valid(text):
			return nil // the rest of the line may still come
		case len(text) > 0:
			if err := f.take(text); err != nil {
				return err
			}
		}
		f.offset += int64(len(line))
	}
}

func (f *Follower) take(line []byte) error {
	var r record
	err := json.Unmarshal(line, &r)
	s := &f.session
	switch {
	case r.Version > formatVersion:
		return fmt.Errorf("%s has log format %d, and this skel reads up to %d; upgrade skel", f.path, r.Version, formatVersion)
	case err != nil || r.Version < 1:
		s.Damaged++
		return nil
	case r.Session != nil:
		s.Header = Header{cmp.Or(s.Started, r.Session.Started), cmp.Or(s.Root, r.Session.Root),
			cmp.Or(s.Client, r.Session.Client), cmp.Or(s.Program, r.Session.Program)}
	case r.Call != nil:
		key := callKey(*r.Call)
		if r.Call.RepeatOf = f.first[key]; r.Call.RepeatOf == 0 && !r.Call.Cancelled {
			f.first[key] = len(s.Calls) + 1
		}
		s.Calls = append(s.Calls, *r.Call)
	case r.File != nil:
		s.FileTokens[r.File.Path] = r.File.Tokens
	case r.Turn != nil:
		s.Turns = append(s.Turns, *r.Turn)
	}
	f.records++
	return nil
}

// callKey is equal for calls that ask the same, in whatever order they give their arguments.
func callKey(call Call) string {
	key := call.Tool
	var arguments map[string]json.RawMessage
	if json.Unmarshal(call.Arguments, &arguments) == nil && len(arguments) > 0 {
		sorted, _ := json.Marshal(arguments) // what was just decoded can be encoded
		key += string(sorted)
	}
	// These are meant to be called again after each edit, which asks nothing twice unless the answer is the same.
	if call.Tool == "get_change_impact" || call.Tool == "audit_structure" {
		key += call.Text
	}
	return key
}

func (f *Follower) snapshot() Session {
	s := f.session
	s.Calls, s.Turns, s.FileTokens = slices.Clone(s.Calls), slices.Clone(s.Turns), maps.Clone(s.FileTokens)
	slices.SortStableFunc(s.Turns, func(a, b Turn) int { return a.Time.Compare(b.Time) })
	// Client and server share a clock, so a call belongs to the last prompt before it.
	for i, call := range s.Calls {
		s.Calls[i].Turn = sort.Search(len(s.Turns), func(t int) bool { return s.Turns[t].Time.After(call.Time) })
	}
	return s
}
