package syntax

import "bytes"

// A Join builds one Tree from the trees of consecutive pieces of a source.
type Join struct {
	Tree
	offset, lines uint32 // of the pieces so far
}

// NewJoin starts a tree whose root has the given kind.
func NewJoin(source []byte, root Kind) *Join {
	nodes := []Node{{After: Root}, {End: uint32(len(source)), Line: 1, After: Root + 1, Kind: root}}
	return &Join{Tree: Tree{Source: source, Nodes: nodes}}
}

// Append copies the tree of the next piece. Its root is dropped unless it is an Error.
func (j *Join) Append(piece Tree) {
	first := Root + 1
	if piece.Kind(Root) == Error {
		first = Root
	}
	shift := ID(len(j.Nodes)) - first
	for _, n := range piece.Nodes[first:] {
		n.Start, n.End, n.Line, n.After = n.Start+j.offset, n.End+j.offset, n.Line+j.lines, n.After+shift
		if n.Parent < first {
			n.Parent = Root
		} else {
			n.Parent += shift
		}
		j.Nodes = append(j.Nodes, n)
	}
	j.Nodes[Root].After = ID(len(j.Nodes))
	j.offset += uint32(len(piece.Source))
	j.lines += uint32(bytes.Count(piece.Source, []byte{'\n'}))
}
