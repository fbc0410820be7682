//go:build !linux

package notify

import (
	"errors"
	"os"
)

// Other systems deliver events late or take a descriptor for each file.
var errUnavailable = errors.New("no watcher on this system")

// A Watcher cannot be had on this system.
type Watcher struct{}

// New always fails.
func New(func()) (*Watcher, error) { return nil, errUnavailable }

// Add watches nothing.
func (*Watcher) Add(string) (id ID, isNew bool) { return 0, false }

// CheckFileSystem does nothing.
func (*Watcher) CheckFileSystem(*os.File) {}

// Retain does nothing.
func (*Watcher) Retain([]ID) {}

// Listen returns at once.
func (*Watcher) Listen() {}

// Drain reports that anything may have changed.
func (*Watcher) Drain() Changes { return Changes{Lost: true} }

// Err says why there is no watching.
func (*Watcher) Err() error { return errUnavailable }

// Close does nothing.
func (*Watcher) Close() {}
