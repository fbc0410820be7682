package link

import (
	"slices"

	"skel/index/internal/facts"
)

// filter drops the alternatives of v that surely differ from shape, or without keep those that surely are it.
// It never drops them all: then the types were not understood.
func (l *linker) filter(v, shape *value, keep bool) *value {
	if v == nil || shape == nil || v.form != union && v.form != merge {
		return v
	}
	if v.form == merge { // (A | B) & C
		parts := make([]*value, len(v.parts))
		for i, part := range v.parts {
			parts[i] = l.filter(part, shape, keep)
		}
		return l.combine(merge, parts)
	}
	shapes := []*value{shape}
	if shape.form == union {
		shapes = shape.parts
	}
	kept := slices.DeleteFunc(slices.Clone(v.parts), func(part *value) bool {
		differs := true
		for _, shape := range shapes {
			fits, sure := l.fits(part, shape)
			if fits && sure {
				return !keep
			}
			differs = differs && sure
		}
		return keep && differs
	})
	if len(kept) == 0 {
		return v
	}
	return l.combine(union, kept)
}

// fits compares v with a named type by identity, and with an object by its first member if that is a text.
func (l *linker) fits(v, shape *value) (fits, sure bool) {
	if shape.form == instance {
		return true, v.form == instance && v.place() == shape.place() && int(v.file) < l.projectFiles
	}
	if shape.form != object {
		return false, false
	}
	f := l.facts(shape.file)
	first := f.List(facts.List(f.Exprs[shape.id].B))
	want := l.eval(shape.scope, facts.ExprID(first[1]))
	if want == nil || want.form != text {
		return false, false
	}
	got := l.typeOfAll(l.member(v, f.Str(facts.Str(first[0])), facts.AsValue), false)
	if got == nil || got.form != text {
		return false, false
	}
	return l.facts(got.file).Str(facts.Str(got.id)) == l.facts(want.file).Str(facts.Str(want.id)), true
}
