// Package notify tells which folders have changed, where the system can say so
// with certainty. It never reads a folder and never guesses: where events could
// be missed, it fails, and the caller falls back to comparing stamps.
package notify

// An ID names one watched folder or file. The zero ID names none.
type ID int32

// A Child is a name in a watched folder.
type Child struct {
	Parent ID
	Name   string
}

// Changes is what happened between two calls of Drain.
type Changes struct {
	Touched  map[ID]bool    // its entries or its content changed
	Replaced map[Child]bool // the subfolder may be another one now
	Gone     map[ID]bool    // it was itself deleted or moved
	Lost     bool           // events were dropped, so anything may have changed
}

// Any reports whether anything happened.
func (c Changes) Any() bool { return c.Lost || len(c.Touched) > 0 }
