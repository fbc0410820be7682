// Package ast parses Kotlin into the flat tree of package syntax. It resolves nothing, and never fails: what it
// cannot read becomes an Error node, and it goes on at the next line.
package ast

import "skel/index/internal/syntax"

// The kinds of node, with the children that they have.
const (
	File    = syntax.FirstKind + iota
	Comment // may stand among the children of any node
	Package // Idents
	Import  // Idents, a Star, and an Ident in NameField if it renames

	Class       // also an interface or an enum, by its Modifiers; TypeParams, Constructor, Supers, Body
	Object      // with a name or as a companion it is a declaration, and else an expression
	EnumEntry   // Arguments, Body
	Constructor // Params, a Call of this or super, a Block
	Init        // a Block
	Fun         // OwnerField is the type that it extends; ValueField is its Block or expression
	Property    // like Fun, with Accessors; a Pattern may stand for its name
	Accessor    // Params, ValueField
	TypeAlias
	Modifiers // Keywords and Annotations
	Keyword
	Annotation // TypeField, Arguments; a Keyword if it names its target
	TypeParams
	TypeParam
	Constraint // of a where clause
	Params
	Param   // also the variable of a lambda, a loop or a pattern
	Pattern // Params that take a value apart
	Super   // TypeField, Arguments, and a delegate in ValueField
	Body
	Delegate // "by" and its ValueField

	TypeRef  // OwnerField, NameField, TypeArgs
	FuncType // OwnerField is its receiver, TypeField its result, and the other children are its parameters
	Nullable
	TypeArgs
	Star

	Ident // a name that is no expression by itself
	Name
	Select    // OwnerField, NameField
	Reference // a::b; it may lack OwnerField
	Call      // OwnerField, TypeArgs, Arguments
	Index     // OwnerField, Arguments
	Infix     // OwnerField, NameField, Arguments
	Binary    // like Infix, with a Keyword for a name
	Assign    // like Binary
	Unary     // OwnerField, and a Keyword in NameField
	Arguments
	Argument // NameField, Star, ValueField; one after the parentheses has the role TrailingField
	Is       // OwnerField, TypeField; a Keyword if it is negated. In a Branch it lacks OwnerField.
	Cast
	This // its label is in NameField
	SuperRef
	Literal
	String // the expressions of its templates
	List
	Paren
	Lambda // Params, and a Block in ValueField
	Block
	If     // OwnerField is the condition, ValueField and ElseField the branches
	When   // OwnerField is the subject
	Branch // conditions, and ValueField
	For    // Param or Pattern, OwnerField, ValueField
	While
	Try // ValueField, Catches, and ElseField for finally
	Catch
	Jump // return, throw, break or continue, with ValueField
)

// The roles of a node in its parent.
const (
	NameField syntax.Field = iota + 1
	OwnerField
	TypeField
	ValueField
	ElseField
	TrailingField
)
