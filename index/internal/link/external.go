package link

import (
	"skel/index/internal/facts"
	"skel/index/internal/graph"
)

// isExternal reports whether v is not the project's, whether or not its name is known.
func isExternal(v *value) bool { return v != nil && v.form == externalForm }

// eitherExternal joins two external parts of a union or merge. The first may be missing.
func (l *linker) eitherExternal(first, second *value) *value {
	switch {
	case first == nil:
		return second
	case l.typeName(first) != l.typeName(second):
		return external
	case first.trail != second.trail && first.id == 0:
		return external
	case first.literal != second.literal:
		return l.scalar(second.file, facts.Str(second.id), 0)
	}
	return second
}

func (l *linker) scalar(file graph.FileID, name facts.Str, literal uint32) *value {
	v := l.newValue(externalForm, scope{file: file}, uint32(name))
	v.scalar, v.literal = true, literal
	return v
}

// named gives a dependency's type the name by which it was referred to, in a language where the name says
// which overload it suits.
func (l *linker) named(v *value, in scope, reference facts.ExprID) *value {
	f := l.facts(in.file)
	if !isNameless(v) || f.Info.Traits&(facts.Nominal|facts.TakesAdditions) == 0 {
		return v
	}
	if name := lastName(f, reference); name != 0 {
		named := l.newValue(externalForm, scope{file: in.file}, uint32(name))
		named.trail = v.trail
		return named
	}
	return v
}

// typeName returns the simple name of an external value or an instance, or "".
func (l *linker) typeName(v *value) string {
	switch {
	case v.form == externalForm && v.id != 0:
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
		case facts.OpFirst, facts.OpSuited:
			reference = facts.ExprID(e.A)
		default:
			return 0
		}
	}
	return 0
}
