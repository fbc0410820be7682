package graph

import "skel/index/internal/facts"

// An Overload picks one of the declarations that share a name: the first of the Namesakes is 1. Edges lead to
// the symbol as a whole and carry an Overload, so ranks and walks that do not care see one symbol.
// On a call of a class it picks among the constructors.
type Overload uint16

const (
	// AnyOverload picks none: the symbol has no overloads, or nothing tells them apart.
	AnyOverload Overload = 0
	// Undecided is added to the Overload of each edge of a call that may mean several.
	Undecided Overload = 1 << 15
)

// A Signature stands for the parameter and result types of a method, in a language whose interfaces are
// satisfied by equal types. The hash depends on no FileID.
type Signature struct {
	Method facts.DeclID
	Hash   uint32
}
