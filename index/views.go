package index

import (
	"fmt"

	"skel/index/internal/render"
)

// Failure returns the error answer for err, for a mistake that a view finds before it can make a call.
func Failure(err error) Result { return render.Failure(err) }

// WithNote returns an answer with one more line, for what only a view knows about a call.
func WithNote(r Result, note string) Result { return render.WithNote(r, note) }

// String says in a few words what indexing is doing.
func (p Progress) String() string {
	switch {
	case p.Ready:
		return fmt.Sprintf("indexed %d files", p.Total)
	case p.Total == 0:
		return "listing files"
	case p.Done < p.Total:
		return fmt.Sprintf("indexing %d of %d files", p.Done, p.Total)
	default:
		return fmt.Sprintf("linking %d files", p.Total)
	}
}
