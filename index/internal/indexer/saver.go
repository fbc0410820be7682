package indexer

import (
	"fmt"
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
	pending *store.State
	timer   *time.Timer
}

func (s *saver) offer(state *store.State, atOnce bool) {
	if s.store == nil {
		return
	}
	delay := saveDelay
	if atOnce {
		delay = 0
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.pending = state; s.timer != nil {
		s.timer.Stop()
	}
	s.timer = time.AfterFunc(delay, s.flush)
}

func (s *saver) take() *store.State {
	s.mu.Lock()
	defer s.mu.Unlock()
	state := s.pending
	s.pending = nil
	return state
}

func (s *saver) flush() {
	s.writing.Lock()
	defer s.writing.Unlock()
	if state := s.take(); state != nil {
		err := s.store.Save(state)
		if err != nil {
			err = fmt.Errorf("%s: %w", notWritten, err)
		}
		s.report(err)
	}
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
