package extract

import (
	"skel/index/internal/facts"
	"skel/index/internal/syntax"
)

// maxLowering bounds a chain of variables that are each defined by the one before.
const maxLowering = 400

// Lowering remembers the expression that each node of a tree became.
type Lowering struct {
	b     *facts.Builder
	nodes []lowered
	depth int
}

type lowered struct {
	expr  facts.ExprID // while the node is busy, a reserved expression or Unknown
	state uint8
}

const (
	fresh uint8 = iota
	busy
	done
)

// Reset starts on a new tree, whose expressions go to b.
func (l *Lowering) Reset(b *facts.Builder, tree *syntax.Tree) {
	l.b, l.depth = b, 0
	l.nodes = append(l.nodes[:0], make([]lowered, len(tree.Nodes))...)
}

// Once lowers each node a single time. A node that is met again on the way gets a placeholder.
func (l *Lowering) Once(n syntax.ID, lower func(syntax.ID) facts.ExprID) facts.ExprID {
	node := &l.nodes[n]
	switch {
	case node.state == done:
		return node.expr
	case node.state == busy:
		if node.expr == facts.Unknown {
			node.expr = l.b.Reserve()
		}
		return node.expr
	case n == syntax.None || l.depth >= maxLowering:
		return facts.Unknown
	}
	node.state = busy
	l.depth++
	e := lower(n)
	l.depth--
	if node.expr != facts.Unknown {
		l.b.Define(node.expr, e)
	}
	node.expr, node.state = e, done
	return e
}

// Identity is Once for a type parameter, which must be one expression even inside its own constraint.
func (l *Lowering) Identity(n syntax.ID, lower func(syntax.ID) facts.ExprID) facts.ExprID {
	node := &l.nodes[n]
	if node.state == fresh && l.depth < maxLowering {
		node.expr, node.state = l.b.Reserve(), done
		l.depth++
		l.b.Define(node.expr, lower(n))
		l.depth--
	}
	return node.expr
}
