package golang

import (
	"go/ast"

	"skel/index/internal/facts"
	"skel/index/internal/reuse"
)

// A binding is what a name of the file means.
type binding struct {
	sort bindingSort
	// expr refers to a symbol or a package, and is the type of anything else.
	expr facts.ExprID
	decl facts.DeclID // of a symbol
	// written is a type's definition, which says what the keys of its literals are.
	written ast.Expr
	path    string  // of a package
	local   localID // of a variable
}

type bindingSort uint8

const (
	unbound bindingSort = iota
	symbol
	imported
	localValue
	localType
)

// scopes holds the names that are visible at the place being lowered.
type scopes struct {
	names  map[string]binding
	hidden []hiddenName
}

type hiddenName struct {
	name string
	was  binding
}

func (s *scopes) reset() { s.names, s.hidden = reuse.Map(s.names), s.hidden[:0] }

func (s *scopes) bind(name string, b binding) {
	if name != "_" {
		s.hidden = append(s.hidden, hiddenName{name, s.names[name]})
		s.names[name] = b
	}
}

// open starts a block, and returns what close needs to end it.
func (s *scopes) open() int { return len(s.hidden) }

func (s *scopes) close(block int) {
	for i := len(s.hidden) - 1; i >= block; i-- {
		s.names[s.hidden[i].name] = s.hidden[i].was
	}
	s.hidden = s.hidden[:block]
}

// boundSince reports whether name was declared after block was opened.
func (s *scopes) boundSince(block int, name string) bool {
	if s.names[name].sort != localValue {
		return false
	}
	for i := len(s.hidden) - 1; i >= block; i-- {
		if s.hidden[i].name == name {
			return true
		}
	}
	return false
}
