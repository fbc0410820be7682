// Package environment finds the files of Python's standard library and of the packages that a project
// has installed. It goes by the layout on the disk: it never runs Python and never parses a module.
package environment

import (
	"sync"
)

// An Environment is what one interpreter can import. It is safe for concurrent use. It reads each folder
// once, when that is first needed, so make a new one to see what has been installed since.
type Environment struct {
	// Prefix is the folder of the virtual environment or installation, or "" if there is no Python.
	// Environments with one Prefix give the same answers, so a caller need keep only one of them.
	Prefix string
	// Version is Python's, as "3.11", or "" if the layout does not tell.
	Version string
	// Problem says why the standard library is missing, if it is.
	Problem string

	standard []string // the standard library's folder, then those of its compiled modules
	sites    []string // where packages are installed, in Python's order; some do not exist
	windows  bool     // the layout is that of Windows

	listings      listings
	path          func() *searchPath
	distributions func() []*distribution
	typeshed      func() typeshed
}

// Find returns the environment for the files of a folder, which is absolute or relative to root.
// It never returns nil: without a Python, the environment has a Problem and no modules.
func Find(root, folderOfImporter string) *Environment {
	e := &Environment{}
	e.choose(root, folderOfImporter)
	e.path = sync.OnceValue(e.readSearchPath)
	e.distributions = sync.OnceValue(e.listDistributions)
	e.typeshed = sync.OnceValue(e.findTypeshed)
	return e
}

func (e *Environment) standardOrigin() string {
	if e.Version == "" {
		return "python"
	}
	return "python@" + e.Version
}
