package lang

import "skel/index/internal/facts"

// A Unit is one file of an installed dependency. The linker loads it when a use leads there, and then reads it as it
// does a file of the project.
type Unit struct {
	Facts    *facts.File
	Language *Language
	// Module is the package or module by which its declarations are addressed: "rxjs", "net/http", "java.util".
	Module string
	// Origin is the dependency with its version.
	Origin string
	// Standard says that it belongs to the language's own library.
	Standard bool
	// Import is like Installed.Import, for one of the unit's own imports.
	Import func(spec, name string) []*Unit
}

// Installed is the dependencies of one ecosystem, as they are during one call.
type Installed interface {
	// Import returns the units that an import of a project's file leads to. With a name, it may leave out those that
	// cannot export it. An import that ends in "*" has none without a name.
	Import(from, spec, name string) []*Unit
	// Close returns what could not be read, a line each.
	Close() (notes []string)
}

// Library is what a language knows of its dependencies with nothing installed.
type Library struct {
	// IsStandard reports whether a module belongs to the language's own library.
	IsStandard func(module string) bool
	// Acting are the standard modules whose calls reach files, processes, the network or a database.
	Acting []string
	// Described are the modules that the Prelude describes better than their own source does. They are never loaded.
	Described []string
	// Separator stands between a module and a name in an address.
	Separator string
}
