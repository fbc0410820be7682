package lang

import (
	"path"
	"slices"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/words"
)

// Usage is how a language's code comes to be loaded and used where no source file says so.
type Usage struct {
	// Doubt returns why d may be used although no code names it, or NoDoubt.
	Doubt func(d Declared) Doubt
	// Published returns a test for the files whose exports are there for code outside the project.
	Published func(Project) func(path string) bool
	// Initializer names the functions that run when their package is loaded, if there are such.
	Initializer string
	// PureCalls are the functions and classes, as they are usually written, whose calls only make a value.
	PureCalls []string
	// LoadsFiles says that a tool can load a file by its path, and then use its exports. Such a language imports files,
	// and any other imports packages, whose files may use each other freely.
	LoadsFiles bool
	// LoadsIndexFirst says that a folder's index file has begun to load before any file below it does.
	LoadsIndexFirst bool
	// ErasesTypes says that an import is dropped if its names are only used as types.
	ErasesTypes bool
	// AllowsCycles says that its modules may import one another freely, while its packages cannot form a cycle at all.
	AllowsCycles bool
	// JudgesDecorators says that Doubt tells what stands before a name from what may use the declaration.
	JudgesDecorators bool
	// DuckTyped says that a value may stand in for any type whose members it has, with nothing to relate the two.
	DuckTyped bool
}

// Declared is what Usage.Doubt is told of a declaration.
type Declared struct {
	*facts.Decl
	Path, Name, Signature string
	// Outermost is the signature of the top-level declaration around it, or "".
	Outermost string
	// Owner is the type that it is a member of, or nil.
	Owner *facts.Decl
	// ExternalBase says that it, or for a member its owner, has or is mixed with a supertype outside the project.
	ExternalBase bool
	// NamesOwnType says that a method takes or returns a type of the project.
	NamesOwnType bool
}

// HasModifier reports whether one of some words stands before the name.
func (d Declared) HasModifier(modifiers ...string) bool {
	for _, word := range words.Identifiers(d.Signature) {
		if word == d.Name {
			break
		}
		if slices.Contains(modifiers, word) {
			return true
		}
	}
	return false
}

// A Doubt is a reason why a declaration that nothing reaches may still be needed.
type Doubt uint8

// The doubts. Those up to Unimported are the likeliest to prove unfounded.
const (
	NoDoubt     Doubt = iota
	Named             // its name occurs where no use was resolved
	Effects           // its value comes from a call
	WholeModule       // its module is handed on as a value
	Unimported        // nothing but tests imports its file, which a tool may load
	Public            // code outside the project may use it
	Decorated         // or annotated, or a member of a class that is
	Implicit          // the language or a framework finds it by its name or its base
	External          // it may implement or override a dependency's member
	Contract          // it shares its name with a member that is used, which it may stand for
	Data              // a field or a numbered constant, which may be serialised or reached by reflection
	Variant           // another build declares it too
	HalfParsed        // the parser lost its way in its file
	Doubts            // their number
)

// NearestFile returns the first of some names that a folder around a file has, from the innermost folder on, or "".
func NearestFile(p Project, file string, names ...string) string {
	for folder := path.Dir(file); ; folder = path.Dir(folder) {
		for _, name := range names {
			if found := path.Join(folder, name); p.Has(found) {
				return found
			}
		}
		if folder == path.Dir(folder) {
			return ""
		}
	}
}

// HasFolder reports whether a file lies below a folder of this name.
func HasFolder(file, name string) bool { return strings.Contains("/"+file, "/"+name+"/") }
