package keys

import (
	"strings"

	"skel/index/internal/facts"
)

// A Source shows the expressions of one file in terms that all languages share. N is the extractor's node; its zero
// value is no node, which every method accepts. Nodes are given without parentheses and casts.
type Source[N comparable] interface {
	Form(n N) Form
	// Name returns the last name of a Name or Member, and else "".
	Name(n N) string
	// Text returns the source text of n.
	Text(n N) string
	Lines(n N) (first, last uint32)
	// Inner returns the object of a Member, the callee of a Call, or the type of an Object that has one.
	Inner(n N) N
	// Outer returns what holds n. For an argument, named or not, that is the Call.
	Outer(n N) N
	// Parts returns the positional arguments of a Call, or the elements of a List.
	Parts(n N) []N
	// Entries returns the named arguments of a Call, or the properties of an Object.
	Entries(n N) []Entry[N]
	// Pieces returns what a Text or Joined is made of.
	Pieces(n N) []Piece[N]
	// Parameters returns "(a, b)" if n is a function or wraps one, and else "".
	Parameters(n N) string
	// Origin says what the file tells of the variable that a Name or Member stands for.
	Origin(n N) Origin[N]
	// Target returns the variable or field that n is assigned to, as a Name or Member.
	Target(n N) N

	// Expr lowers n. The Finder calls it only in Flush and Constant, so an extractor may match before it knows its scopes.
	Expr(n N) facts.ExprID
	// Declare adds d. The code in scope, if there is one, then belongs to it; of a Call, only the arguments do.
	Declare(d facts.Decl, scope N) facts.DeclID
}

// An Importer is a Source whose language names modules by strings.
type Importer[N comparable] interface {
	// Import refers to a member of the module that n is, or that the Text n names.
	Import(n N, member string) facts.ExprID
}

// Form is the sort of an expression.
type Form uint8

// The forms.
const (
	Other     Form = iota
	Text           // a string with nothing computed
	Joined         // a template, a sum or a call that formats a string
	Plain          // a number, a truth value or null
	Name           // an identifier
	Member         // a.b
	Call           // also a construction, and a decorator with arguments
	List           // also a tuple, and the alternatives of a conditional expression
	Object         // an object literal or a dictionary
	Function       // a function that is written in place
	Class          // an expression that only names a class, as Order.class does; Inner is that name
	Awaited        // only as an Outer: what waits for a call's result, or in a language without promises takes it
	Statement      // only as an Outer: what drops it
)

// An Entry is a named argument or a property.
type Entry[N comparable] struct {
	Label string // SpreadLabel for one that brings in others
	// Key is where the label is written. If Computed, it is the expression that gives it.
	Key      N
	Computed bool
	Value    N
	Whole    N
}

// SpreadLabel is the Label of "...others".
const SpreadLabel = "..."

// A Piece is a fixed Text, or else the Node that computes one. With neither, it is computed in some unknown way.
type Piece[N comparable] struct {
	Text string
	Node N
}

// An Origin is what a file says of a variable or field.
type Origin[N comparable] struct {
	Value   N      // what it was given, if that is known
	Type    string // the last name of its declared type, with its package where packs name routers so
	IsLocal bool   // it is no symbol
	// IsConstant says that it is a constant or may be one of another file, in a language whose constants have no capital.
	IsConstant bool
	Varies     bool // it is no constant, whatever its name
	// Among is the List that it runs through, if it is the variable of a loop.
	Among N
	// Decorators are those of its declaration.
	Decorators []N
	// Function is set if it is a parameter, which then has this Position.
	Function N
	Position int
}

// A Declaration is a function or class with what decorates it.
type Declaration[N comparable] struct {
	ID         facts.DeclID
	Decorators []N // each a Call, Name or Member
	// ClassDecorators are those of the class that it is a member of.
	ClassDecorators []N
	// Parameter is the type of a method's first parameter, as a Name or Member, where types are written.
	Parameter N
	// Result is the type that a method returns, likewise.
	Result N
}

// Formatted returns the pieces of a string in which each placeholder stands for the next argument.
// A placeholder is "{}" or "{name}" if braces is set, and else like "%d" or "%(name)s".
func Formatted[N comparable](format string, braces bool, arguments []N) []Piece[N] {
	var pieces []Piece[N]
	opening, closing := "%", "sdvqxrif"
	if braces {
		opening, closing = "{", "}"
	}
	for {
		fixed, rest, found := strings.Cut(format, opening)
		if fixed != "" {
			pieces = append(pieces, Piece[N]{Text: fixed})
		}
		if !found {
			return pieces
		}
		name := 0
		if strings.HasPrefix(rest, "(") {
			name = strings.IndexByte(rest, ')') + 1
		}
		end := strings.IndexAny(rest[name:], closing)
		if end < 0 {
			return append(pieces, Piece[N]{Text: opening + rest})
		}
		var computed Piece[N]
		if name == 0 && (!braces || end == 0) && len(arguments) > 0 {
			computed.Node, arguments = arguments[0], arguments[1:]
		}
		pieces, format = append(pieces, computed), rest[name+end+1:]
	}
}
