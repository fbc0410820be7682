// Package deps is the model that every ecosystem's look-up of dependencies shares:
// a Provider answers get, find and source in plain data. The package reads no
// file and lays out no answer; paging, caps and colours belong to the operations.
package deps

import (
	"context"

	"skel/index/internal/lang"
)

// A Provider knows the dependencies of one project in one ecosystem.
//
// Making one must cost nothing: it loads what a call needs during that call, and
// notices by itself when its inputs changed. It is safe for concurrent use.
//
// Every provider is asked about every name that the project lacks, so a name or
// scope of another ecosystem gets the zero answer, quickly. An error means "this is
// mine and it cannot be answered" (a package that is not installed, a missing sources
// jar); it is one line with the input, the cause and the next thing to try.
type Provider interface {
	Get(ctx context.Context, req Request) (Answer, error)
	Find(ctx context.Context, query Query) (Listing, error)
	Source(ctx context.Context, req Request) (Sources, error)
	// Family is that of the languages whose imports lead to its dependencies.
	Family() lang.Family
	// Installed returns the dependencies for the linker, or nil if there are none.
	Installed(ctx context.Context) lang.Installed
	// Forget drops all that the provider holds in memory.
	Forget()
}

// A Request names one symbol.
type Request struct {
	// Name is as typed: "java.util.Map.Entry", "rxjs#Observable.pipe", or a bare
	// "Observable" or "Observable.pipe" that Imports may explain.
	Name string
	// From is the importing file, relative to the root and with slashes, or empty.
	From string
	// Imports are those of From.
	Imports []Import
	// Private asks for the members that are neither public nor protected as well.
	Private bool
	// Coordinate picks the package or artifact, and may be empty.
	Coordinate string
}

// An Import is one name that a file takes from elsewhere.
//
//	import { map as m } from "rxjs"   {"rxjs", "map", "m"}
//	import x from "zod"               {"zod", "default", "x"}
//	import * as z from "zod"          {"zod", "*", "z"}
//	import java.util.Map;             {"java.util", "Map", "Map"}
//	import java.util.*;               {"java.util", "*", ""}
type Import struct {
	Specifier string
	Name      string
	Local     string
}

// Everything is the scope that covers all dependencies.
const Everything = "*"

// A Query searches a scope or, without Text, lists it.
type Query struct {
	// Scope is Everything, a dependency, a package or a class.
	Scope string
	Text  string
	// Kind keeps only symbols of that kind, unless empty.
	Kind Kind
	// Limit is how many of the best matches the caller can use (its offset included).
	Limit int
}

// A Kind is a word of the results' public vocabulary.
type Kind string

// The kinds that a dependency's symbol can have.
const (
	Function    Kind = "function"
	Method      Kind = "method"
	Constructor Kind = "constructor"
	Class       Kind = "class"
	Interface   Kind = "interface"
	Type        Kind = "type"
	Enum        Kind = "enum"
	Variable    Kind = "variable"
	Field       Kind = "field"
	Namespace   Kind = "namespace"
)

// A Symbol is one declaration; each overload is its own Symbol.
type Symbol struct {
	// Ref gives this symbol again when passed as Request.Name.
	Ref string
	// Name is "name" or "Owner.member".
	Name string
	Kind Kind
	// Package heads the symbol's group in a list: "java.util", "rxjs/operators".
	Package string
	// Origin is "rxjs@7.8.2" or "com.google.guava:guava:31.1".
	Origin string
	// Signature is in the source language, without a body.
	Signature string
	// Doc is the doc comment's text, without comment marks.
	Doc        string
	Deprecated bool
	// File is relative to the root if it lies inside, else the path within its archive or
	// package. File and Line are zero when there is no text to point at.
	File string
	Line int
}

// A Category orders the members of a type.
type Category uint8

// The categories, in the order that they are shown.
const (
	Constructors Category = iota
	AbstractMethods
	ConcreteMethods
	Values
	Types
)

// A Member is a Symbol as seen from a type that has it.
type Member struct {
	Symbol
	Category Category
	// Static members are shown apart, after the others.
	Static bool
	// InheritedFrom is the supertype that declares the member, or empty for the type's own.
	InheritedFrom string
}

// Details are all that is known about one name.
type Details struct {
	// Declarations has one entry for each overload or merged declaration, and at least one.
	Declarations []Member
	// Members are complete and in any order; the operation sorts and caps them.
	Members []Member
	// StaticHeading replaces "static:" above the static members, as "object List:" does.
	StaticHeading string
	// Supertypes and Subtypes hold Refs. Subtypes are the direct ones.
	Supertypes []string
	Subtypes   []string
}

// Remarks come with any kind of answer.
type Remarks struct {
	// Notes are lines shown above the answer: stale classes, a skipped jar, a second copy.
	Notes []string
	// Near holds Refs to suggest when nothing was found, best first, never the name typed.
	Near []string
}

// An Answer to Get has Details for one match, Choices for several, or neither.
type Answer struct {
	Details *Details
	Choices []Symbol
	Remarks
}

// A Listing answers Find.
type Listing struct {
	// Known says that the scope is the provider's, even if nothing in it matched.
	Known bool
	// Matches are the best Query.Limit of Total, best first.
	Matches []Match
	Total   int
	Remarks
}

// A Match is a Symbol found by Find. Tier merges the lists of several providers.
type Match struct {
	Symbol
	Tier Tier
}

// Sources answer Source, with Excerpts for one match, Choices for several, or neither.
type Sources struct {
	Excerpts []Excerpt
	Choices  []Symbol
	Remarks
}

// An Excerpt is the text of one declaration; Symbol.File names the file that it is from.
type Excerpt struct {
	Symbol
	// Provenance says what kind of text this is: "sources jar", "source map", "typings".
	Provenance string
	// Lines have no line ends; the first is line FirstLine of the file.
	FirstLine int
	Lines     []string
}
