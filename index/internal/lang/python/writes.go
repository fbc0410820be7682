package python

// isWritten reports whether n is the target of an assignment or a deletion.
// Writing an element writes its container; writing an attribute leaves its object a read.
func (x *extractor) isWritten(n node) bool {
	parent, field := x.Parent(n), x.Nodes[n].Field
	switch x.Kind(parent) {
	case kAssignment, kAugmented, kFor, kForClause:
		return field == fLeft && x.Child(parent, fRight) != none // "a.b: int" assigns nothing
	case kAsTarget, kDelete:
		return true
	case kTuple, kList, kParentheses, kSplat:
		return x.isWritten(parent)
	case kSubscript:
		return field == fValue && x.isWritten(parent)
	default:
		return false
	}
}
