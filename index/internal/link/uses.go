package link

import (
	"slices"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
)

func (l *linker) addRef(from facts.DeclID, line uint32, role facts.Role, to entity) {
	l.addEdge(graph.Ref{To: to.at, From: from, Line: line, Role: role})
}

// addEdge records ref if it leads to a symbol of the project.
func (l *linker) addEdge(ref graph.Ref) {
	if l.isProjectSymbol(ref.To) {
		l.refs = append(l.refs, ref)
	}
}

func (l *linker) isProjectSymbol(at graph.Place) bool {
	return int(at.File) < l.projectFiles && l.isSymbol(at)
}

// isSymbol also holds for the declarations of dependencies that are loaded.
func (l *linker) isSymbol(at graph.Place) bool {
	return at.Decl != facts.Top && !l.isPrelude(at.File) && l.decl(at).Kind != facts.KindNote
}

// isTypeMember reports whether a type of the project declares at, rather than an object literal.
func (l *linker) isTypeMember(at graph.Place) bool {
	return l.isProjectSymbol(at) && l.facts(at.File).Decls[l.decl(at).Parent].Meaning&facts.AsType != 0
}

func (l *linker) linkUse(f *facts.File, use facts.Use) {
	l.resetBudget()
	if f.Info.Traits&facts.ByName != 0 {
		l.linkByName(f, use)
		return
	}
	meaning := facts.AsValue
	switch use.Role {
	case facts.RoleSet:
		l.linkSet(use)
		return
	case facts.RoleType:
		meaning = facts.AsType
	case facts.RoleReexport:
		meaning = facts.AsEither
	case facts.RoleHandler:
		meaning = facts.AsEither | facts.AsMethod
		if named := f.Exprs[use.Expr]; named.Op == facts.OpNamed && f.Decls[named.A].Kind.Callable() {
			l.linkDecorated(f, use, facts.DeclID(named.A))
			return
		}
	}
	if use.Call != facts.Unknown {
		if chosen, _ := l.extensionCall(use.Expr, l.siteOf(scope{file: l.file}, f.Exprs[use.Call])); len(chosen) > 0 {
			l.linkOverloads(use, entity{at: chosen[0].symbol}, chosen)
			return
		}
	}
	found := l.referLeniently(scope{file: l.file}, use.Expr, meaning)
	isRemote := l.generators != nil && l.linkRemoteCall(f, use, found)
	if isRemote && !slices.ContainsFunc(found, func(e entity) bool { return l.isProjectSymbol(e.at) }) {
		return
	}
	if len(found) == 0 {
		l.noteUnresolved(f, use)
		return
	}
	if !slices.ContainsFunc(found, func(e entity) bool { return l.isProjectSymbol(e.at) }) && (leadsOut(found) || found[0].at.Decl != facts.Top) {
		l.noteExternal(f, use)
	}
	if found[0].isChosen {
		l.linkChosen(use, found)
		return
	}
	if l.takesAdditions && len(found) > 1 && l.linkAmongAdditions(f, use, found) {
		return
	}
	first := len(l.refs)
	for _, e := range found {
		l.linkTarget(f, use, e)
	}
	access := f.Exprs[use.Expr]
	if access.Op == facts.OpFirst && (len(found) > 1 || f.Exprs[access.A].Op == facts.OpSuited) {
		access = f.FirstReading(use.Expr)
	}
	if access.Op != facts.OpMember {
		return
	}
	receiver := facts.ExprID(access.A)
	for i := first; i < len(l.refs); i++ {
		if len(found) == 1 {
			l.refs[i].Heir = l.heir(receiver, l.refs[i].To)
		} else if v := l.eval(scope{file: l.file}, receiver); v != nil && v.undecided {
			l.refs[i].Link = graph.Overloaded
		}
	}
}

// linkDecorated leads a key to the very overload that handles it, and past a field of the same name.
func (l *linker) linkDecorated(f *facts.File, use facts.Use, handler facts.DeclID) {
	for _, e := range l.declared(graph.Place{File: l.file, Decl: handler}, f.Decls[handler].Meaning, nil) {
		l.addEdge(graph.Ref{To: e.at, Overload: graph.OverloadOf(f, handler), From: use.From, Line: use.Line, Role: use.Role})
	}
}

// linkTarget records a use of e, or of each overload of it that the use's arguments leave.
func (l *linker) linkTarget(f *facts.File, use facts.Use, e entity) {
	var chosen []candidate
	if use.Call != facts.Unknown {
		chosen = l.chosenOverloads(e, l.siteOf(scope{file: l.file}, f.Exprs[use.Call]))
	}
	if len(chosen) == 0 {
		l.addRef(use.From, use.Line, use.Role, e)
		return
	}
	l.linkOverloads(use, e, chosen)
}

// linkOverloads records a use of each overload that a call of e may mean.
func (l *linker) linkOverloads(use facts.Use, e entity, chosen []candidate) {
	// While all candidates are overloads of one symbol, it is certain that the symbol is used.
	link := graph.Direct
	if slices.ContainsFunc(chosen, func(c candidate) bool { return c.symbol != chosen[0].symbol }) {
		link = graph.Overloaded
	}
	for _, c := range chosen {
		ref := graph.Ref{To: c.symbol, Overload: l.overloadNumber(c), From: use.From, Line: use.Line, Role: use.Role, Link: link}
		if len(chosen) > 1 && ref.Overload != graph.AnyOverload {
			ref.Overload |= graph.Undecided
		}
		if !l.decl(e.at).Kind.Callable() { // a class, of whose constructors c is one
			ref.To = e.at
		}
		l.addEdge(ref)
	}
}

// mayCall reports whether a use may run a method. A write may, where its target is looked for among
// methods too: a.b = c then calls a setter if b has one.
func mayCall(f *facts.File, use facts.Use) bool {
	if use.Role != facts.RoleWrite {
		return use.Role == facts.RoleCall
	}
	e := f.FirstReading(use.Expr)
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
	owner := l.mainPart(graph.Place{File: member.File, Decl: method.Parent})
	v := l.eval(scope{file: l.file}, receiver)
	if v == nil || v.form != instance && v.form != super || l.mainPart(v.place()) == owner || !l.isProjectSymbol(v.place()) {
		return graph.Place{}
	}
	// A class has an interface's own method only by holding a value of it, which may be any implementation.
	if l.decl(owner).Kind == facts.KindInterface && l.decl(v.place()).Kind != facts.KindInterface {
		return graph.Place{}
	}
	return l.mainPart(v.place())
}
