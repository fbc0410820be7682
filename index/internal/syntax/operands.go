package syntax

// A KindSet says of each kind whether it is in the set.
type KindSet [1 << 8]bool

// KindsWhere returns the set of the kinds for which holds is true.
func KindsWhere(holds func(Kind) bool) *KindSet {
	var set KindSet
	for kind := range set {
		set[kind] = holds(Kind(kind))
	}
	return &set
}

// IsOperand reports whether n is an expression, a type, a pattern or a statement, as OperandKinds tells.
// Comments, modifiers and keywords are not.
func (t *Tree) IsOperand(n ID) bool { return t.OperandKinds[t.Nodes[n].Kind] }

// Operands returns the children of n that are operands.
func (t *Tree) Operands(n ID) (operands []ID) {
	for c := range t.Children(n) {
		if t.IsOperand(c) {
			operands = append(operands, c)
		}
	}
	return operands
}

// First returns the first operand of n, or None.
func (t *Tree) First(n ID) ID {
	for c := range t.Children(n) {
		if t.IsOperand(c) {
			return c
		}
	}
	return None
}

// Last returns the last operand of n, or None.
func (t *Tree) Last(n ID) (last ID) {
	for c := range t.Children(n) {
		if t.IsOperand(c) {
			last = c
		}
	}
	return last
}

// maxPosition is beyond any number that an expression can hold, so a long list costs no more than that.
const maxPosition = 256

// Position returns how many operands of its parent stand before n, up to maxPosition.
func (t *Tree) Position(n ID) (position int) {
	for c := t.Parent(n) + 1; c < n && position < maxPosition; c = t.Nodes[c].After {
		if t.IsOperand(c) {
			position++
		}
	}
	return position
}
