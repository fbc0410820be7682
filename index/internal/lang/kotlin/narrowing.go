package kotlin

import (
	"slices"

	"skel/index/internal/facts"
	"skel/index/internal/lang/kotlin/internal/ast"
)

// A narrowing is a range of nodes in which a check or a cast has told more of a value's type: a smart cast.
type narrowing struct {
	from, to node
	check    node
}

// maxNarrowings bounds those that are looked through for one use of a name.
const maxNarrowings = 256

// narrowed adds to a value what is known of it at n. If it is a receiver, only checks inside its holder count.
func (x *extractor) narrowed(written string, n, holder node, value facts.ExprID) facts.ExprID {
	all := x.narrowings[written]
	for _, known := range slices.Backward(all[:min(len(all), maxNarrowings)]) {
		if known.from <= n && n < known.to && (holder == none || x.receivers[x.marks[known.check].receiver].at == holder) {
			narrower := x.lowerType(x.typeOf(known.check))
			if b := x.local(written, n, facts.AsValue); b != nil && x.nameOf(x.withoutNull(x.typeOf(b.At))) == "Any" {
				return narrower
			}
			return x.first(x.b.Merge(narrower, value), narrower) // two types of dependencies merge to no name at all
		}
	}
	return value
}

// noteNarrowing finds the code that runs only if the check or cast at n holds.
func (x *extractor) noteNarrowing(n, block node) {
	subject := x.owner(n)
	if subject == none { // a branch of when
		subject = x.owner(x.Parent(x.Parent(n)))
	}
	written := x.Text(subject)
	if x.Kind(subject) == ast.Property {
		written = x.nameOf(subject)
	} else if x.Kind(subject) != ast.This && x.dotted(subject) == nil {
		return
	}
	note := func(from, to node) {
		if from != none {
			x.narrowings[written] = append(x.narrowings[written], narrowing{from, to, n})
		}
	}
	end := x.Nodes[block].After
	if x.Kind(n) == ast.Cast {
		note(x.Nodes[n].After, end)
		return
	}
	x.followCondition(n, !x.Has(n, ast.Keyword), end, note)
}

// followCondition goes outwards from a condition of which one outcome proves the check. The block around it runs up to end.
func (x *extractor) followCondition(n node, outcome bool, end node, note func(from, to node)) {
	within := func(n node) { note(n, x.Nodes[n].After) }
	for {
		parent := x.Parent(n)
		switch x.Kind(parent) {
		case ast.Paren, ast.Argument, ast.Arguments:
		case ast.Unary:
			outcome = !outcome
		case ast.Binary:
			if operator := x.nameOf(parent); operator != "&&" && operator != "||" || outcome != (operator == "&&") {
				return
			}
			note(x.Nodes[n].After, x.Nodes[parent].After)
		case ast.Call:
			if callee := x.Text(x.owner(parent)); outcome && (callee == "require" || callee == "check" || callee == "assertTrue") {
				note(x.Nodes[parent].After, end)
			}
			return
		case ast.If, ast.While:
			proven, other := x.valueOf(parent), x.Child(parent, ast.ElseField)
			if !outcome {
				proven, other = other, proven
			}
			if within(proven); x.leaves(other) {
				note(x.Nodes[parent].After, end)
			}
			return
		case ast.Branch:
			if !outcome {
				note(x.Nodes[parent].After, x.Nodes[x.Parent(parent)].After)
			} else if len(x.plainOperands(parent)) == 1 {
				note(x.Nodes[n].After, x.Nodes[parent].After)
			}
			return
		default:
			return
		}
		n = parent
	}
}

// leaves reports whether a branch ends in a jump.
func (x *extractor) leaves(branch node) bool {
	if x.Kind(branch) == ast.Block {
		branch = x.Last(branch)
	}
	return x.Kind(branch) == ast.Jump || x.Kind(branch) == ast.Call && x.Text(x.owner(branch)) == "error"
}
