package link

import (
	"skel/index/internal/facts"
	"skel/index/internal/graph"
)

// linkRelations finds the supertypes of a type, the type of a detached member, and what a member overrides.
func (l *linker) linkRelations(f *facts.File, d facts.DeclID) {
	decl, self := &f.Decls[d], graph.Place{File: l.file, Decl: d}
	l.resetBudget()
	if (decl.Flags|f.Decls[decl.Parent].Flags)&facts.Addition != 0 {
		l.linkAddition(f, d)
		return
	}
	in := scope{file: l.file}
	relate := func(t *value, role facts.Role) {
		l.eachPart(t, func(v *value) {
			if v.form == instance && v.place() != self {
				l.addRef(d, decl.Line, role, entity{at: v.place()})
			}
		})
	}
	if decl.Kind == facts.KindMethod && decl.Supers != 0 {
		if f.Info.Traits&facts.Reified != 0 && f.Exprs[decl.Type].Op == facts.OpFunc {
			l.linkOverriddenMethod(f, d, l.eval(scope{file: l.file}, facts.ExprID(f.List(decl.Supers)[0])))
			return
		}
		for _, e := range l.member(l.eval(scope{file: l.file}, facts.ExprID(f.List(decl.Supers)[0])), f.Name(d), facts.AsValue) {
			if e.at != self && l.isTypeMember(e.at) {
				l.addRef(d, decl.Line, facts.RoleOverrides, e)
			}
		}
		return
	}
	if main := l.mainPart(self); main.File != l.file { // which stands for all parts among the subtypes too
		l.addRef(d, decl.Line, facts.RoleMemberOf, entity{at: main})
		return
	}
	for _, base := range append(l.evalAll(in, f.List(decl.Supers)), l.basesOfOtherParts(l.newValue(instance, in, uint32(d)))...) {
		relate(base, facts.RoleInherits)
	}
	if decl.Kind == facts.KindVariable && decl.Flags&facts.Exported != 0 {
		relate(l.eval(in, decl.Type), facts.RoleInstanceOf)
	}
	owner := graph.Place{File: l.file, Decl: decl.Parent}
	if decl.Receiver != 0 && decl.Meaning != 0 {
		for _, e := range l.global(l.file, f.Str(decl.Receiver), facts.AsType) {
			l.addRef(d, decl.Line, facts.RoleMemberOf, e)
			owner = e.at
		}
	}
	l.linkRemoteHandler(f, d, owner)
	l.resetBudget()
	if owner.Decl == facts.Top || decl.Kind != facts.KindMethod && decl.Kind != facts.KindField ||
		decl.Flags&(facts.Local|facts.Private) != 0 || decl.Flags&facts.IsStatic != 0 && l.decl(owner).Flags&facts.Singleton == 0 {
		return
	}
	if l.decl(owner).Flags&facts.Extensible != 0 {
		return // its members hide those of an embedded type, whose callers never reach them
	}
	bases := l.facts(owner.File).List(l.decl(owner).Supers)
	if kind := l.decl(owner).Kind; len(bases) == 0 && (kind == facts.KindVariable || kind == facts.KindField) {
		bases = []uint32{uint32(l.decl(owner).Type)} // an object literal implements its declared type
	}
	class := l.newValue(instance, scope{file: owner.File}, uint32(owner.Decl))
	for _, base := range append(l.evalAll(class.scope, bases), l.basesOfOtherParts(class)...) {
		if l.overridesByParameters(f, decl) {
			l.linkOverriddenMethod(f, d, base)
			continue
		}
		meaning := facts.AsValue | decl.Meaning&facts.AsMethod
		for _, e := range l.member(base, f.Name(d), meaning) {
			isSibling := e.at.File == owner.File && l.decl(e.at).Parent == owner.Decl
			if e.at != self && !isSibling && l.canOverride(e.at, meaning) {
				l.addRef(d, decl.Line, facts.RoleOverrides, e)
			}
		}
	}
}

// overridesByParameters reports whether the name of a member is not enough to say what it overrides.
// Where methods and fields share their names, a method without parameters may override either.
func (l *linker) overridesByParameters(f *facts.File, decl *facts.Decl) bool {
	t := f.Exprs[decl.Type]
	if t.Op != facts.OpFunc || decl.Kind != facts.KindMethod || decl.Meaning&facts.AsMethod == 0 {
		return false
	}
	_, params := f.Arity(t)
	return params > 0 || decl.Meaning == facts.AsMethod
}

// canOverride tells an override from a member that only shares its name with a private or static one.
func (l *linker) canOverride(base graph.Place, meaning facts.Meaning) bool {
	if base.Decl == facts.Top || meaning&facts.AsMethod == 0 {
		return true
	}
	f := l.facts(base.File)
	for d := range f.Namesakes(base.Decl) {
		if f.Decls[d].Flags&(facts.Private|facts.IsStatic) == 0 {
			return true
		}
	}
	return false
}
