package typescript

// isWritten reports whether n is the target of an assignment, an increment or a deletion.
// Writing an element writes its container; writing a member leaves its object a read.
func (x *extractor) isWritten(n node) bool {
	n = x.dressed(n)
	parent, field := x.Parent(n), x.Nodes[n].Field
	switch x.Kind(parent) {
	case kAssignmentExpression, kAugmentedAssignmentExpression, kAssignmentPattern, kObjectAssignmentPattern, kForInStatement:
		return field == fLeft
	case kUpdateExpression, kArrayPattern, kObjectPattern, kRestPattern:
		return true // the names that a pattern declares are no uses, so they never come here
	case kPairPattern:
		return field == fValue
	case kUnaryExpression:
		return x.Has(parent, tDelete)
	case kSubscriptExpression:
		return field == fObject && x.isWritten(parent)
	default:
		return false
	}
}
