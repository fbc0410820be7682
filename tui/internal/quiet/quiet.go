// Package quiet keeps Bubble Tea's init function from asking the terminal for its colours. That
// question would cost every command a round trip, eat what was typed ahead, and stall for five
// seconds where nothing answers. It is not asked of a dumb terminal, so TERM says "dumb" for that long.
//
// Go initialises, of the packages whose imports are done, the first by import path. This one imports
// only syscall, so it runs before time, which Bubble Tea needs. It must never import anything else.
package quiet

import "syscall"

var term, wasSet = syscall.Getenv("TERM")

func init() { _ = syscall.Setenv("TERM", "dumb") } // fails only for a malformed name

// Restore puts TERM back. Call it from the init function of a package that imports Bubble Tea.
func Restore() {
	if wasSet {
		_ = syscall.Setenv("TERM", term)
	} else {
		_ = syscall.Unsetenv("TERM")
	}
}
