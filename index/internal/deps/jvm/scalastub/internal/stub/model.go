// Package stub holds Scala declarations as a compiler records them, and writes them as source.
// It knows neither of the formats that they are read from.
package stub

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A File is a top-level class with its companion.
type File struct {
	// Package is dotted, with operators still encoded as in a class file's name.
	Package string
	Decls   []*Decl
	Scala3  bool
	// Size is the length of the input, which bounds the work of writing it.
	Size int
}

// Kind is the sort of a declaration.
type Kind uint8

// A parameter is a Val or Var, and a type parameter a TypeMember.
const (
	Val Kind = iota
	Var
	Def
	TypeMember
	Class
	Trait
	Object
)

// Constructor is the name of every constructor.
const Constructor = "<init>"

// Flags are modifiers, and what else a compiler notes about a declaration.
type Flags uint32

// The flags up to Case are the modifiers of those names.
const (
	Private Flags = 1 << iota
	Protected
	Sealed
	Abstract
	Override
	Implicit
	Final
	Open
	Lazy
	Transparent
	Inline
	Infix
	Opaque
	Erased
	Into
	Case
	Given
	Enum
	Covariant
	Contravariant
	// ThisOnly narrows Private or Protected to [this].
	ThisOnly
	// Deferred marks a member without a body.
	Deferred
	// Synthetic marks what no source declares.
	Synthetic
	Deprecated
	HasDefault
	// ClassParam marks the member that stands for a parameter of its class.
	ClassParam
	// Stored marks a class's parameter that is written with val or var.
	Stored
	// Extension marks an extension method, and those of its parameters that are written before "def".
	Extension
)

// Has reports whether any of the given flags is set.
func (f Flags) Has(flags Flags) bool { return f&flags != 0 }

// A Decl is a definition or a parameter.
type Decl struct {
	Kind  Kind
	Name  string
	Flags Flags
	// Within is the x of private[x] or protected[x].
	Within string
	// Doc is the whole comment, with its delimiters.
	Doc string
	// Deprecation holds the arguments of @deprecated, as literals.
	Deprecation []string
	Clauses     []Clause
	// Type is that of a value or result, what an alias stands for, or a class's self type.
	Type *Type
	// Bounds are those of an abstract or opaque type, and may be nil.
	Bounds *Type
	// Value is the source of a body that is a literal or a plain name.
	Value   string
	Parents []*Type
	// Members of a class start with its primary constructor, among the constructors.
	Members []*Decl

	// These are set by Write, as it undoes what the compiler expanded.
	viewBounds    []*Type
	contextBounds []*Type
	primary       *Decl
}

// A Clause is one list of parameters or of type parameters.
type Clause []*Decl

// OfTypes reports whether the clause is written in square brackets.
func (c Clause) OfTypes() bool { return len(c) > 0 && c[0].Kind == TypeMember }

// Contextual reports whether the clause starts with using or implicit.
func (c Clause) Contextual() bool {
	return len(c) > 0 && !c.OfTypes() && c[len(c)-1].Flags.Has(Implicit|Given) && c[0].Flags.Has(Implicit|Given)
}

// Form is the sort of a Type.
type Form uint8

// Each form says which fields of a Type it uses.
const (
	Named       Form = iota // the type Name in the prefix Of, which is nil for a local name
	Term                    // the value or object Name in the prefix Of; as a type, its singleton
	Package                 // the dotted Name, which is empty for the root
	This                    // the instance of the class Of
	Literal                 // Name is its source
	Applied                 // Of[Args]
	And                     // Args
	Or                      // Args
	Refined                 // Of { Decls }
	Existential             // Of forSome { Decls }
	Lambda                  // [Decls] =>> Of
	Bounded                 // >: Args[0] <: Args[1]; as a type argument, a wildcard
	ByName                  // => Of
	Repeated                // Of*
	Match                   // Of match { case Args[0] => Args[1] … }
)

// A Type may be shared, so a few of them can stand for a very long text. They form no circle.
type Type struct {
	Form Form
	// Self marks a Term that is an object's own this.
	Self  bool
	Name  string
	Of    *Type
	Args  []*Type
	Decls []*Decl
}

// InScala is the type of that name in the package scala.
func InScala(name string) *Type {
	return &Type{Name: name, Of: &Type{Form: Package, Name: "scala"}}
}

// ThisOf is the instance of a class, an object or a package.
func ThisOf(class *Type) *Type {
	switch class.Form {
	case Named:
		return &Type{Form: This, Of: class}
	case Term:
		return &Type{Form: Term, Name: class.Name, Of: class.Of, Self: true}
	}
	return class
}

// ClassOf is the type of classOf[t].
func ClassOf(t *Type) *Type {
	return &Type{Form: Applied, Of: &Type{Name: "Class", Of: &Type{Form: Package, Name: "java.lang"}}, Args: []*Type{t}}
}

// maxPackageLength keeps a chain of selections from growing without bound.
const maxPackageLength = 255

// Select is a term that may be a package or an object, where the signature does not say which.
// The usual capitals tell them apart, and where they do not, the full name is the same either way.
func Select(prefix *Type, name string) *Type {
	first, _ := utf8.DecodeRuneInString(name)
	if prefix == nil || prefix.Form != Package || !unicode.IsLower(first) || isPackageObject(name) || len(prefix.Name) > maxPackageLength {
		return &Type{Form: Term, Name: name, Of: prefix}
	}
	return &Type{Form: Package, Name: strings.TrimPrefix(prefix.Name+"."+name, ".")}
}

// Is reports whether t names a type directly inside a package, or inside its package object.
func (t *Type) Is(pkg, name string) bool {
	return t != nil && t.Form == Named && t.Name == name && t.home() == pkg
}

// home is the package of a name that is directly inside one, else "".
func (t *Type) home() string {
	prefix := t.Of
	if prefix != nil && prefix.Form == Term && isPackageObject(prefix.Name) {
		prefix = prefix.Of
	}
	if prefix == nil || prefix.Form != Package {
		return ""
	}
	return prefix.Name
}

// head is a type without its arguments.
func (t *Type) head() *Type {
	if t.Form == Applied {
		return t.Of
	}
	return t
}
