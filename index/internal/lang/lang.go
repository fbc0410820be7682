// Package lang says what a language must provide: an Extractor, which turns one file into Facts, and a
// Resolver, which turns an import into files. An Extractor never opens a second file, because Facts are
// cached by content. Broken source is not an error; it yields fewer Facts and a Problem.
package lang

import (
	"skel/index/internal/facts"
	"skel/index/internal/keys"
)

// A Language is one registration in the indexer's table.
type Language struct {
	Name string // for people
	// Family is the same for languages that use one another's names freely. They share global names and guesses.
	Family     Family
	Extensions []string // with the dot
	// Matches, if set, narrows Extensions to some paths.
	Matches func(path string) bool
	// Outline says that its files are not code, but documents, schemas or settings. Their parts can be listed, read
	// and found. They have no rank, and never stand in for code of the same name.
	Outline bool
	// Wrapper, if set, describes one of Extensions.
	Wrapper *Wrapper
	// Interpreters are the programs, without their versions, that the first line of a script in it may name.
	Interpreters []string
	Conventions
	Usage
	Library
	// Keywords has a space between its words. It is only for colouring.
	Keywords string
	// DefaultExport names the export that stands for a module's main thing, if there is such.
	DefaultExport string
	// MayInjectNames says that a tool may supply a name which a file neither declares nor imports.
	MayInjectNames bool
	// SuppliedName returns the name of a file's default export in a facts.Supplied import, if the language has those.
	SuppliedName func(path string) string
	// NamedByPath, if set, reports whether a file declares something that its path names. Its Facts then hold for that path alone.
	NamedByPath func(path string) bool
	// PlainName, if set, rewrites the language's other spellings of a member, as from a stack trace, to "Owner.member".
	PlainName func(name string) string
	// ProjectName, if set, returns what a manifest in the root calls the project, or "".
	ProjectName func(read func(path string) ([]byte, error)) string
	// LineComment starts a comment that runs to the end of the line. Where it is "//", "/*" starts a block comment.
	LineComment string
	// Indented says that indentation has a meaning, and that a long string on its own is a doc comment.
	Indented bool
	// NamedArguments says that a call may pass a parameter as name=value. SelfNames are those of a first parameter
	// that the receiver fills.
	NamedArguments bool
	SelfNames      []string
	// HasPrototypes says that a declaration may be a facts.Prototype.
	HasPrototypes bool
	// LinksByName says that its files have the trait facts.ByName. They may name other languages' symbols unseen, as a script does.
	LinksByName bool
	// NewExtractor is called once per worker. With nil rules it finds no string keys.
	NewExtractor func(rules *keys.Rules) Extractor
	// Stubs describe the generators that turn a schema's services into code of this language.
	Stubs []Stubs
	// Manifests are globs for the names of the files that list a project's dependencies.
	Manifests []string
	// Dependencies returns the names that a manifest lists. If it is nil, every word outside comments counts as one.
	Dependencies func(manifest []byte) []string
	// NewResolver is called again whenever the set of files, a declared package or a config file changes.
	NewResolver func(Project) Resolver
	// ResolvesByExports says that the Resolver asks the Project for Exports.
	ResolvesByExports bool
	// IsConfig reports whether the Resolver may read the file at path.
	IsConfig func(path string) bool
	// Qualifier, if set, returns the path by which code reaches the names of the file at path, such as its folder.
	Qualifier func(path string) string
	// CheckConfig, if set, says why the Resolver can make nothing of a file that it needs.
	CheckConfig func(p Project, path string) error
	// Prelude is source, in the first of Extensions, that describes the built-in types as far as they carry
	// the project's types, like an array's element. Its top-level declarations are visible everywhere.
	Prelude string
}

// Family names a group of languages.
type Family string

// An Extractor serves one goroutine at a time.
type Extractor interface {
	// Extract may use path only for what follows the first dot of its last element, unless NamedByPath holds.
	Extract(path string, source []byte) *facts.File
	Close()
}

// A Project is what a Resolver may know. Paths are relative to the root, with "/".
type Project interface {
	// Name returns the name of the root folder.
	Name() string
	// Paths returns every file, source or not, sorted.
	Paths() []string
	Has(path string) bool
	// Canonical follows the symbolic links in path.
	Canonical(path string) string
	// Read returns the text of a file for which IsConfig holds, or for Usage.Published of any manifest.
	Read(path string) ([]byte, error)
	// ReadUnlisted reads a configuration that is ignored or installed. place is its path with links followed,
	// or "" if the root has no such file.
	ReadUnlisted(path string) (place string, text []byte)
	// Package returns the facts.Info.Package of a source file.
	Package(path string) string
	// Exports returns the names that a source file exports.
	Exports(path string) []string
}

// A Resolver is safe for concurrent use.
type Resolver interface {
	Resolve(from, spec string) Resolution
}

// A RequireResolver is a Resolver for which an import with the flag facts.Required may lead elsewhere.
type RequireResolver interface {
	ResolveRequired(from, spec string) Resolution
}

// A Resolution is where an import leads. With no Files and not External, the import is broken.
type Resolution struct {
	// Files are several for a package, and then the same slice for all who get the same files. One need not be source.
	Files    []string
	External bool // a dependency or the standard library
}
