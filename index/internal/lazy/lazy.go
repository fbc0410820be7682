// Package lazy puts off work that a package would otherwise do at the start of every process.
package lazy

import (
	"regexp"
	"sync"
)

// Regexp returns a function that compiles source when it is first called, and panics if that fails.
func Regexp(source string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(source) })
}
