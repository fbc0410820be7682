package store

import (
	"os"
	"runtime/debug"
	"sync"
	"time"
)

// A Mapping is a cache file that a State lies in. Processes share its pages, and bring in only those that they read.
//
// skel replaces the file by renaming, which leaves a mapping as it is. Anything else may write into the file or cut it
// short. So whoever reads a mapped State must turn faults into panics (debug.SetPanicOnFault), and must ask Intact
// before trusting what it has worked out. Nothing that outlives that check may point into the State.
type Mapping struct {
	mu       sync.Mutex
	file     *os.File // nil once released
	data     []byte
	checksum uint64
	// The file as it was when data last matched the checksum. If that was just after a write, it proves nothing.
	verified os.FileInfo
}

// clockTick is how close two writes must be to leave a file with one time.
const clockTick = 20 * time.Millisecond

func (m *Mapping) load(b build) (state *State, err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if recover() != nil {
			state, err = nil, errDamaged
		}
	}()
	if err := b.checkHeader(m.data); err != nil {
		return nil, err
	}
	if m.checksum = storedChecksum(m.data); !m.Intact() {
		return nil, errDamaged
	}
	return b.decode(m.data)
}

// Intact reports whether the mapping still holds what was loaded. Once it has not, it never does again.
// A nil Mapping is intact.
func (m *Mapping) Intact() bool {
	if m == nil {
		return true
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.file == nil {
		return false
	}
	info, err := m.file.Stat()
	if err == nil && m.verified != nil && sameVersion(info, m.verified) {
		return true
	}
	isSettled := err == nil && time.Since(changeTime(info)) > clockTick
	if err != nil || info.Size() != int64(len(m.data)) || !m.matchesChecksum() {
		m.release()
		return false
	}
	if isSettled {
		m.verified = info
	}
	return true
}

func sameVersion(a, b os.FileInfo) bool {
	return a.Size() == b.Size() && a.ModTime().Equal(b.ModTime()) && changeTime(a).Equal(changeTime(b))
}

// keptResident is the size up to which a file stays in memory once it has been checked.
const keptResident = 64 << 20

func (m *Mapping) matchesChecksum() (matches bool) {
	defer func() { matches = recover() == nil && matches }()
	return m.checksum == checksumOf(m.data, func(chunk []byte) {
		if len(m.data) > keptResident {
			letGo(chunk)
		}
	})
}

// Release gives up the file. What still points into the mapping then reads zeros, and does not fault.
func (m *Mapping) Release() {
	if m != nil {
		m.mu.Lock()
		defer m.mu.Unlock()
		m.release()
	}
}

func (m *Mapping) release() {
	if m.file != nil {
		blank(m.data)
		_ = m.file.Close() // it was only read
		m.file = nil
	}
}
