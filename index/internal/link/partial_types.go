package link

import (
	"skel/index/internal/facts"
	"skel/index/internal/graph"
)

// A facts.Partial type is declared in several files. Each part is a symbol of its own, with the members and the
// supertypes that it writes. A look-up that starts in one part goes on in the others.

// partsOf returns all parts of a Partial type, the main one first. For any other declaration it returns nothing.
func (l *linker) partsOf(class graph.Place) []entity {
	f := l.facts(class.File)
	if f.Decls[class.Decl].Flags&facts.Partial == 0 {
		return nil
	}
	for d := range f.Children(class.Decl, facts.PartsMember) {
		if found := l.refer(scope{file: class.File}, f.Decls[d].Type, facts.AsType); !leadsOut(found) {
			return found
		}
	}
	return nil
}

// mainPart returns the declaration that stands for a type.
func (l *linker) mainPart(class graph.Place) graph.Place {
	if parts := l.partsOf(class); len(parts) > 0 {
		return parts[0].at
	}
	return class
}

// otherParts returns v as the other files of its type declare it, with the same type arguments.
func (l *linker) otherParts(v *value) (others []*value) {
	for _, part := range l.partsOf(v.place()) {
		if part.at.File == v.file {
			continue
		}
		in := scope{file: part.at.File}
		if v.bindings != nil {
			in = bind(in, l.facts(in.file).List(l.decl(part.at).TypeParams), nil, v.bindings.site)
		}
		others = append(others, l.newValue(v.form, in, uint32(part.at.Decl)))
	}
	return others
}

// basesOfOtherParts returns the supertypes of v that other files write.
func (l *linker) basesOfOtherParts(v *value) (bases []*value) {
	for _, part := range l.otherParts(v) {
		bases = append(bases, l.evalAll(part.scope, l.supersOf(part))...)
	}
	return bases
}

// memberOfOtherParts returns a member of v that another file declares, if it takes the arguments that meaning asks for.
func (l *linker) memberOfOtherParts(v *value, name string, meaning facts.Meaning) []entity {
	for _, part := range l.otherParts(v) {
		if own, _, fits := l.ownMember(part, name, meaning); fits {
			return own
		}
	}
	return nil
}
