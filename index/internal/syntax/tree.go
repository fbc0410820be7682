package syntax

import (
	"iter"
	"slices"
	"unsafe"
)

// Kind is a node's type, as numbered by NewGrammar.
type Kind uint8

// The kinds of every grammar. A language numbers its own from FirstKind.
const (
	Nothing Kind = iota // the kind of None
	Other
	Error
	Missing // a token that the parser made up to get on
	FirstKind
)

// Field is a node's role in its parent, as numbered by NewGrammar; 0 is none.
type Field uint8

// ID is a node's place in Tree.Nodes.
type ID uint32

// None is an empty node with no children, so that look-ups can be chained without checks.
const (
	None ID = 0
	Root ID = 1
)

// A Node is one node in pre-order: its descendants are the nodes up to After.
type Node struct {
	Start, End uint32 // bytes
	Line       uint32 // of Start, from 1
	Parent     ID
	After      ID
	Kind       Kind
	Field      Field
}

// A Tree is a parsed file.
type Tree struct {
	Source   []byte
	Nodes    []Node
	HasError bool
	TooDeep  bool // nodes below MaxDepth were left out
	// OperandKinds is set by a language that asks for operands; see IsOperand.
	OperandKinds *KindSet
}

// Kind returns the kind of n.
func (t *Tree) Kind(n ID) Kind { return t.Nodes[n].Kind }

// Parent returns the parent of n, or None for the root.
func (t *Tree) Parent(n ID) ID { return t.Nodes[n].Parent }

// Text returns the source of n. It shares memory with Source, so clone it to keep it.
func (t *Tree) Text(n ID) string { return t.Slice(t.Nodes[n].Start, t.Nodes[n].End) }

// Slice returns the source between two offsets, sharing memory like Text.
func (t *Tree) Slice(start, end uint32) string {
	if end <= start {
		return ""
	}
	text := t.Source[start:end]
	return unsafe.String(&text[0], len(text))
}

// Children yields the children of n in order.
func (t *Tree) Children(n ID) iter.Seq[ID] {
	return func(yield func(ID) bool) {
		for c := n + 1; c < t.Nodes[n].After; c = t.Nodes[c].After {
			if !yield(c) {
				return
			}
		}
	}
}

// Child returns the first child of n in the given field, or None.
func (t *Tree) Child(n ID, field Field) ID {
	for c := n + 1; c < t.Nodes[n].After; c = t.Nodes[c].After {
		if t.Nodes[c].Field == field {
			return c
		}
	}
	return None
}

// ChildOfKind returns the first child of n of the given kind, or None.
func (t *Tree) ChildOfKind(n ID, kind Kind) ID {
	for c := n + 1; c < t.Nodes[n].After; c = t.Nodes[c].After {
		if t.Nodes[c].Kind == kind {
			return c
		}
	}
	return None
}

// Before returns the sibling before n, or None.
func (t *Tree) Before(n ID) ID {
	parent := t.Nodes[n].Parent
	if n <= parent+1 {
		return None
	}
	for n--; t.Nodes[n].Parent != parent; {
		n = t.Nodes[n].Parent
	}
	return n
}

// Has reports whether n has a child of the given kind.
func (t *Tree) Has(n ID, kind Kind) bool { return t.ChildOfKind(n, kind) != None }

// Contains reports whether inner is outer or lies below it.
func (t *Tree) Contains(outer, inner ID) bool { return outer <= inner && inner < t.Nodes[outer].After }

// Enclosing returns the nearest node of one of some kinds that is n or holds it, or None.
func (t *Tree) Enclosing(n ID, kinds ...Kind) ID {
	for n != None && !slices.Contains(kinds, t.Kind(n)) {
		n = t.Parent(n)
	}
	return n
}

// Lines returns the lines on which n starts and ends, or 0 twice for None.
func (t *Tree) Lines(n ID) (first, last uint32) {
	if n == None {
		return 0, 0
	}
	return t.Nodes[n].Line, t.EndLine(n)
}

// EndLine returns the line on which n ends.
func (t *Tree) EndLine(n ID) uint32 {
	last := &t.Nodes[t.Nodes[n].After-1]
	line := last.Line
	if end := t.Nodes[n].End; last.Start < end {
		for _, b := range t.Source[last.Start : end-1] {
			if b == '\n' {
				line++
			}
		}
	}
	return line
}

// FirstError returns the first node that did not parse, or None.
func (t *Tree) FirstError() ID {
	if t.HasError {
		for n := range t.Nodes {
			if kind := t.Nodes[n].Kind; kind == Error || kind == Missing {
				return ID(n)
			}
		}
	}
	return None
}
