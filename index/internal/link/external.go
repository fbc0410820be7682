package link

import "skel/index/internal/facts"

// isOpaque reports whether v is not the project's, whether or not its name is known.
func isOpaque(v *value) bool { return v != nil && v.form == opaque }

// eitherOpaque joins two opaque parts of a union or merge. The first may be missing.
func (l *linker) eitherOpaque(first, second *value) *value {
	if first == nil || l.typeName(first) == l.typeName(second) {
		return second
	}
	return foreign
}

// typeName returns the simple name of an opaque value or an instance, or "".
func (l *linker) typeName(v *value) string {
	switch {
	case v.form == opaque && v.id != 0:
		return l.facts(v.file).Str(facts.Str(v.id))
	case v.form == instance:
		return l.facts(v.file).Name(facts.DeclID(v.id))
	}
	return ""
}

// combineResults makes a union, which is undecided if what it came from was.
func (l *linker) combineResults(results []*value, undecided bool) *value {
	v := l.combine(union, results)
	if undecided && v != nil && v.form == union {
		v.undecided = true
	}
	return v
}

// lastName returns the name that a reference ends in, or 0.
func lastName(f *facts.File, reference facts.ExprID) facts.Str {
	for range maxDepth {
		switch e := f.Exprs[reference]; e.Op {
		case facts.OpGlobal, facts.OpBuiltin:
			return facts.Str(e.A)
		case facts.OpMember:
			return facts.Str(e.B)
		case facts.OpFirst:
			reference = facts.ExprID(e.A)
		default:
			return 0
		}
	}
	return 0
}
