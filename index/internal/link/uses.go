package link

import (
	"skel/index/internal/facts"
	"skel/index/internal/graph"
)

func (l *linker) addRef(from facts.DeclID, line uint32, role facts.Role, to entity) {
	if l.isProjectSymbol(to.at) {
		l.refs = append(l.refs, graph.Ref{To: to.at, From: from, Line: line, Role: role})
	}
}

func (l *linker) isProjectSymbol(at graph.Place) bool {
	return at.Decl != facts.Top && int(at.File) < l.projectFiles && l.decl(at).Kind != facts.KindNote
}

// isTypeMember reports whether a type of the project declares at, rather than an object literal.
func (l *linker) isTypeMember(at graph.Place) bool {
	return l.isProjectSymbol(at) && l.facts(at.File).Decls[l.decl(at).Parent].Meaning&facts.AsType != 0
}

func (l *linker) linkUse(f *facts.File, use facts.Use) {
	l.refuel()
	meaning := facts.AsValue
	switch use.Role {
	case facts.RoleSet:
		l.linkSet(use)
		return
	case facts.RoleType:
		meaning = facts.AsType
	case facts.RoleReexport, facts.RoleHandler:
		meaning = facts.AsEither
	}
	found := l.referLeniently(scope{file: l.file}, use.Expr, meaning)
	for _, e := range found {
		l.addRef(use.From, use.Line, use.Role, e)
	}
	e := f.Exprs[use.Expr]
	if e.Op == facts.OpMember && len(found) == 1 && l.isProjectSymbol(found[0].at) {
		l.refs[len(l.refs)-1].Heir = l.heir(facts.ExprID(e.A), found[0].at)
	}
	called := mayCall(f, use)
	if e.Op == facts.OpFirst && called { // a method, or else what extends its receiver
		e = f.Exprs[e.A]
	}
	if len(found) == 0 && e.Op == facts.OpMember && use.Role.IsUse() {
		imported := f.Exprs[e.A].Op == facts.OpModule
		telling := imported || called && !l.environment(l.file).builtinMembers[f.Str(facts.Str(e.B))]
		if telling || f.Info.Traits&facts.Untyped != 0 && e.N == 0 {
			l.unresolved = append(l.unresolved, graph.Unresolved{Name: facts.Str(e.B), From: use.From, Line: use.Line, Imported: imported, Counted: !telling})
		}
	}
}

// mayCall reports whether a use may run a method. A write may, where its target is looked for among
// methods too: a.b = c then calls a setter if b has one.
func mayCall(f *facts.File, use facts.Use) bool {
	if use.Role != facts.RoleWrite {
		return use.Role == facts.RoleCall
	}
	e := f.Exprs[use.Expr]
	if e.Op == facts.OpFirst {
		e = f.Exprs[e.A]
	}
	return e.Op == facts.OpMember && facts.Meaning(e.N)&facts.AsMethod != 0
}

// linkSet keeps to the fields of types: a literal's function implements a method, and where a type
// parameter is expected, the literal would find its own members.
func (l *linker) linkSet(use facts.Use) {
	for _, e := range l.refer(scope{file: l.file}, use.Expr, facts.AsValue) {
		if l.isTypeMember(e.at) && l.decl(e.at).Kind == facts.KindField && l.decl(e.at).Flags&facts.IsStatic == 0 {
			l.addRef(use.From, use.Line, use.Role, e)
		}
	}
}

// heir returns the type of a receiver that inherits the method used on it, or nothing.
func (l *linker) heir(receiver facts.ExprID, member graph.Place) graph.Place {
	method := l.decl(member)
	if method.Kind != facts.KindMethod {
		return graph.Place{}
	}
	owner := graph.Place{File: member.File, Decl: method.Parent}
	v := l.eval(scope{file: l.file}, receiver)
	if v == nil || v.form != instance && v.form != super || v.place() == owner || !l.isProjectSymbol(v.place()) {
		return graph.Place{}
	}
	// A class has an interface's own method only by holding a value of it, which may be any implementation.
	if l.decl(owner).Kind == facts.KindInterface && l.decl(v.place()).Kind != facts.KindInterface {
		return graph.Place{}
	}
	return v.place()
}
