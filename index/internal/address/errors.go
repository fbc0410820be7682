package address

import (
	"errors"
	"fmt"
	"strings"

	"skel/index/internal/phrase"
)

// Missing says what a NotFound lacks.
type Missing uint8

// What can be missing.
const (
	NoSymbol Missing = iota
	NoPath
	NotInFile // the project declares the name, but the file that was named neither declares nor uses it
)

// NotFound is the error of a name or path that the project lacks, and that a dependency may yet have.
type NotFound struct {
	Missing Missing
	Problem string   // such as `no symbol "x"`
	Near    []string // addresses to try; for NotInFile, where the name is declared
	Advice  string   // what to try if nothing is near

	InDependencies []string // near names there
	Notes          []string // what could not be searched
}

const nearShown = 3

func (e NotFound) Error() string {
	parts := []string{e.Problem}
	switch {
	case e.Missing == NotInFile:
		parts = append(parts, "it is declared as: "+phrase.Some(e.Near, nearShown))
	case len(e.Near) > 0:
		parts = append(parts, "near: "+strings.Join(e.Near, ", "))
	case e.Advice != "" && len(e.InDependencies) == 0:
		parts = append(parts, e.Advice)
	}
	if len(e.InDependencies) > 0 {
		parts = append(parts, "in dependencies: "+strings.Join(e.InDependencies, ", "))
	}
	return strings.Join(append(parts, e.Notes...), "; ")
}

// IsNotFound reports whether err is a NotFound.
func IsNotFound(err error) bool { return errors.As(err, new(NotFound)) }

// AmbiguousPath is the error of a path that is the end of several.
type AmbiguousPath struct {
	Given string
	Paths []string
}

func (e AmbiguousPath) Error() string {
	return fmt.Sprintf("%q is the end of %d paths; pass one of: %s", e.Given, len(e.Paths), phrase.Some(e.Paths, 5))
}
