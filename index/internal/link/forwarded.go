package link

import (
	"slices"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
)

// forwarded returns the member that a class passes on from another value.
func (l *linker) forwarded(class *value, name string, meaning facts.Meaning) []entity {
	if named := l.hiddenObject(class, facts.ForwardedMember); named != nil {
		if found := l.property(named, name, meaning); len(found) > 0 && !l.needsInstance(class, found[0].at) {
			return found
		}
	}
	delegates := l.hiddenObject(class, facts.DelegatesMember)
	if delegates == nil {
		return nil
	}
	f := l.facts(delegates.file)
	properties := slices.Chunk(f.List(facts.List(f.Exprs[delegates.id].B)), facts.PropertyWidth)
	for p := range properties {
		if f.Str(facts.Str(p[0])) == name { // the way to a delegate does not lead through one
			return nil
		}
	}
	for p := range properties {
		if found := l.member(l.eval(delegates.scope, facts.ExprID(p[1])), name, meaning); len(found) > 0 && !leadsOut(found) {
			return found
		}
	}
	return nil
}

// needsInstance reports whether v is a class itself, and member one of its instances'.
func (l *linker) needsInstance(v *value, member graph.Place) bool {
	return v.form == static && member.File == v.file && l.decl(member).Parent == facts.DeclID(v.id) && l.decl(member).Flags&facts.IsStatic == 0
}

func (l *linker) hiddenObject(class *value, name string) *value {
	f := l.facts(class.file)
	for d := range f.Children(facts.DeclID(class.id), name) {
		return l.eval(class.scope, f.Decls[d].Type)
	}
	return nil
}
