package stub

import (
	"errors"
	"fmt"
)

// ErrTooNew is wrapped by the error for a format that a later compiler wrote.
var ErrTooNew = errors.New("newer than skel reads")

const (
	// MaxSize bounds a signature. The largest in the compilers' own jars have under 1 MB.
	MaxSize = 8 << 20
	// maxDepth bounds the nesting of types and classes, and with it the stack.
	maxDepth = 400
)

// A Guard ends the work on a damaged input. Readers and the writer descend through many levels, so
// Fail panics, and Catch, deferred at the entry of each, turns that panic and no other into an error.
type Guard struct {
	// Budget is the work that is left, in units of the user's choice.
	Budget int
	depth  int
}

type failure struct{ error }

// Fail ends the work with an error.
func Fail(format string, args ...any) { panic(failure{fmt.Errorf(format, args...)}) }

// Catch stores the error of a Fail.
func Catch(err *error) {
	switch caught := recover().(type) {
	case nil:
	case failure:
		*err = caught.error
	default:
		panic(caught)
	}
}

// CheckSize fails for an input over MaxSize.
func CheckSize(data []byte) {
	if len(data) > MaxSize {
		Fail("it is over the limit of %d MB", MaxSize>>20)
	}
}

// Spend uses up some of the budget.
func (g *Guard) Spend(units int) {
	if g.Budget -= units; g.Budget < 0 {
		Fail("it expands beyond any real signature")
	}
}

// Enter goes one level down; the caller defers Leave.
func (g *Guard) Enter() {
	g.Spend(1)
	if g.depth++; g.depth > maxDepth {
		Fail("it nests too deeply, or refers to itself")
	}
}

// Leave undoes Enter.
func (g *Guard) Leave() { g.depth-- }
