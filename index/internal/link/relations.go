package link

import (
	"skel/index/internal/facts"
	"skel/index/internal/graph"
)

// linkRelations finds the supertypes of a type, the type of a detached member, and what a member overrides.
func (l *linker) linkRelations(f *facts.File, d facts.DeclID) {
	decl, self := &f.Decls[d], graph.Place{File: l.file, Decl: d}
	l.refuel()
	relate := func(t facts.ExprID, role facts.Role) {
		l.eachPart(l.eval(scope{file: l.file}, t), func(v *value) {
			if v.form == instance && v.place() != self {
				l.addRef(d, decl.Line, role, entity{at: v.place()})
			}
		})
	}
	if decl.Kind == facts.KindMethod && decl.Supers != 0 {
		for _, e := range l.member(l.eval(scope{file: l.file}, facts.ExprID(f.List(decl.Supers)[0])), f.Name(d), facts.AsValue) {
			if e.at != self && l.isTypeMember(e.at) {
				l.addRef(d, decl.Line, facts.RoleOverrides, e)
			}
		}
		return
	}
	for _, super := range f.List(decl.Supers) {
		relate(facts.ExprID(super), facts.RoleInherits)
	}
	if decl.Kind == facts.KindVariable && decl.Flags&facts.Exported != 0 {
		relate(decl.Type, facts.RoleInstanceOf)
	}
	owner := graph.Place{File: l.file, Decl: decl.Parent}
	if decl.Receiver != 0 && decl.Meaning != 0 {
		for _, e := range l.global(l.file, f.Str(decl.Receiver), facts.AsType) {
			l.addRef(d, decl.Line, facts.RoleMemberOf, e)
			owner = e.at
		}
	}
	if owner.Decl == facts.Top || decl.Kind != facts.KindMethod && decl.Kind != facts.KindField ||
		decl.Flags&(facts.Local|facts.Private) != 0 || decl.Flags&facts.IsStatic != 0 && l.decl(owner).Flags&facts.Singleton == 0 {
		return
	}
	if l.decl(owner).Flags&facts.Extensible != 0 {
		return // its members hide those of an embedded type, whose callers never reach them
	}
	meaning := facts.AsValue | decl.Meaning&facts.AsMethod
	if t := f.Exprs[decl.Type]; decl.Meaning == facts.AsMethod && t.Op == facts.OpFunc {
		meaning = facts.MethodOf(len(f.List(facts.List(t.B))) - int(t.N))
	}
	bases := l.facts(owner.File).List(l.decl(owner).Supers)
	if kind := l.decl(owner).Kind; len(bases) == 0 && (kind == facts.KindVariable || kind == facts.KindField) {
		bases = []uint32{uint32(l.decl(owner).Type)} // an object literal implements its declared type
	}
	for _, base := range bases {
		for _, e := range l.member(l.eval(scope{file: owner.File}, facts.ExprID(base)), f.Name(d), meaning) {
			if e.at != self && (e.at.File != owner.File || l.decl(e.at).Parent != owner.Decl) && l.canOverride(e.at, meaning) {
				l.addRef(d, decl.Line, facts.RoleOverrides, e)
			}
		}
	}
}

// canOverride tells an override from a member that only shares its name with an inherited one.
func (l *linker) canOverride(base graph.Place, meaning facts.Meaning) bool {
	if base.Decl == facts.Top || meaning&facts.AsMethod == 0 {
		return true
	}
	f := l.facts(base.File)
	arguments, counted := meaning.Arguments()
	for d := range f.Namesakes(base.Decl) {
		if decl := &f.Decls[d]; decl.Flags&(facts.Private|facts.IsStatic) == 0 && (!counted || l.accepts(base.File, decl.Type, arguments)) {
			return true
		}
	}
	return false
}
