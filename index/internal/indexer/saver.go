package indexer

import (
	"fmt"
	"runtime/debug"
	"sync"
	"time"

	"skel/index/internal/store"
)

// saveDelay lets a burst of edits end before the cache is written again.
const saveDelay = 3 * time.Second

const notWritten = "not written"

// A saver writes the newest state in the background.
type saver struct {
	store  *store.Store // nil if there is no cache folder
	report func(error)

	writing sync.Mutex // held for a whole write, so that flush waits for one under way
	mu      sync.Mutex // guards pending and timer
	pending *Snapshot
	timer   *time.Timer
}

func (s *saver) offer(snapshot *Snapshot, atOnce bool) {
	if s.store == nil {
		return
	}
	delay := saveDelay
	if atOnce {
		delay = 0
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.pending = snapshot
	if s.timer != nil {
		s.timer.Stop()
	}
	s.timer = time.AfterFunc(delay, s.flush)
}

func (s *saver) take() *Snapshot {
	s.mu.Lock()
	defer s.mu.Unlock()
	snapshot := s.pending
	s.pending = nil
	return snapshot
}

func (s *saver) flush() {
	s.writing.Lock()
	defer s.writing.Unlock()
	if snapshot := s.take(); snapshot != nil {
		err := s.save(snapshot)
		if err != nil {
			err = fmt.Errorf("%s: %w", notWritten, err)
		}
		s.report(err)
	}
}

func (s *saver) save(snapshot *Snapshot) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error: %v", cause)
		}
	}()
	state := snapshot.State
	state.Tables = snapshot.Graph.Tables()
	return s.store.Save(&state, snapshot.mapping)
}

// discard forgets what is pending and deletes the file.
func (s *saver) discard() error {
	s.writing.Lock()
	defer s.writing.Unlock()
	if s.take(); s.store == nil {
		return nil
	}
	return s.store.Remove()
}
