// Package ast parses Scala 2 and 3 into a syntax.Tree. It accepts more than a compiler does, and after an
// error it goes on with the next line.
//
// The tree-sitter binding's grammar is not used because it rejects everyday code: a line that starts with
// an operator, "private enum", "{ x: T => … }", "with {" and the givens of Scala 3.6.
package ast

import "skel/index/internal/syntax"

// The kinds of node. What only groups its children, such as a loop, is syntax.Other.
const (
	Comment = syntax.FirstKind + iota

	Package  // NameField, and BodyField if it has braces or a colon
	Import   // one path: OwnerField, which "import a as b" lacks, then Selectors and Wildcards
	Export   // like Import
	Selector // NameField, AliasField
	Wildcard

	// A definition has Modifiers, a NameField, TypeParams, Params, and then what is listed.
	Class         // Parents, BodyField
	Trait         // like Class
	Enum          // like Class
	EnumCase      // Parents
	Object        // like Class
	PackageObject // like Class
	Given         // Parents, and BodyField or ValueField; it may have no name
	Def           // TypeField, ValueField
	TypeDef       // BoundField, ValueField
	Val           // PatternFields instead of a name, TypeField, ValueField
	Extension     // no name; a Template of Defs

	Modifiers
	Private
	PrivateWithin // "private[pkg]"
	Protected
	CaseModifier
	Implicit // also "using"
	Stored   // "val" or "var" before a parameter
	Annotation

	TypeParams
	TypeParam // NameField, BoundField
	Params    // Implicit, then each Param
	Param     // Modifiers, NameField, TypeField, ValueField
	Parents   // types, each followed by its Arguments
	Template
	SelfType // NameField, TypeField

	Identifier // a name that is declared, or that follows a dot

	TypeName
	TypeSelect    // OwnerField, a value; NameField
	Projection    // OwnerField, a type; NameField
	SingletonType // OwnerField
	AppliedType   // OwnerField, then the arguments
	InfixType     // the left type, NameField, the right type
	FunctionType  // OwnerField, the parameter or a Tuple of them; ValueField
	Bounded       // a wildcard: BoundField
	Repeated      // OwnerField
	Intersection
	Union
	Refinement // members that are no symbols

	Name
	Select    // OwnerField, NameField
	Apply     // OwnerField, Arguments
	TypeApply // OwnerField, then the types
	Arguments // Implicit, then the values
	Infix     // OwnerField, the receiver; NameField; Arguments
	Prefix    // NameField, OwnerField
	Assign    // OwnerField, ValueField; also a named argument
	Typed     // OwnerField, TypeField; also a pattern
	New       // Parents, BodyField
	Lambda    // Params, ValueField
	Section   // the function that Placeholders make of its child
	Placeholder
	Block
	Cases
	Case      // PatternField, a guard, ValueField
	Match     // OwnerField, Cases
	Branches  // "if" and "try": a ValueField for each outcome
	For       // Generators, Vals and guards, then ValueField if it yields
	Generator // PatternField, ValueField
	Tuple     // also a type and a pattern; with one child, parentheses
	This      // OwnerField
	Super
	String
	Literal

	Variable  // a name that a pattern binds
	Bind      // a Variable, "@", PatternField
	Extractor // OwnerField, then PatternFields
)

// The roles of a node in its parent.
const (
	NameField syntax.Field = 1 + iota
	AliasField
	OwnerField
	BodyField
	TypeField
	ValueField
	BoundField
	PatternField
)
