// Package link resolves Facts into a Graph. It knows no language: it evaluates facts.Expr and asks each
// language's Resolver where imports lead. A file's Links are a pure function of the files that it reads,
// with no memo shared between files, so an update equals a rebuild whatever the scheduling.
package link

import (
	"iter"
	"slices"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/lang"
	"skel/index/internal/parallel"
)

// Input is the state of a project to link.
type Input struct {
	Files     []graph.File // sorted by path; Link fills in their Links
	Languages []*lang.Language
	Project   lang.Project
	// Previous holds the linked files of an earlier state, if there is one, so that most Links can be kept.
	Previous []graph.File
	// Moved says that something other than Files changed which may move an import: a link, a binary file.
	Moved bool
}

// Link returns the graph, and how many files had to be linked anew.
func Link(in Input) (*graph.Graph, int) {
	change := compare(in)
	resolveImports(in, change)
	stale := change.stale(in.Files)
	if len(stale) > 0 {
		p := newProgram(in)
		// Workers read every file's import tables through p, so results are attached only at the end.
		linked := make([]*graph.Links, len(stale))
		parallel.Workers(len(stale), func(jobs iter.Seq[int]) {
			l := newLinker(p)
			for i := range jobs {
				linked[i] = l.linkFile(stale[i])
			}
		})
		for i, file := range stale {
			in.Files[file].Links = linked[i]
		}
	}
	return graph.Build(in.Files), len(stale)
}

// linkFile resolves everything that one file says. A fault costs that file's links, and nothing else.
func (l *linker) linkFile(file graph.FileID) (links *graph.Links) {
	f, imports := l.files[file].Facts, l.files[file].Links
	links = &graph.Links{TargetStart: imports.TargetStart, Targets: imports.Targets, States: imports.States,
		Keys: make([]graph.KeyLink, len(f.Keys)), Aliases: make([]graph.Place, len(f.Aliases))}
	for i, site := range f.Keys {
		links.Keys[i] = graph.KeyLink{Name: graph.Text{File: file, Str: site.Name}, Prefix: graph.Text{File: file}}
	}
	l.start(file)
	defer func() {
		links.Faulted = recover() != nil
		links.Refs, links.Unresolved, links.Reads = slices.Clone(l.refs), slices.Clone(l.unresolved), slices.Clone(l.reads)
	}()
	for _, use := range f.Uses {
		l.linkUse(f, use)
	}
	for i, alias := range f.Aliases {
		l.refuel()
		if found := l.referLeniently(scope{file: file}, alias.Expr, facts.AsValue); len(found) > 0 && l.isProjectSymbol(found[0].at) {
			links.Aliases[i] = found[0].at
		}
	}
	for d := 1; d < len(f.Decls); d++ {
		l.linkRelations(f, facts.DeclID(d))
	}
	for i, site := range f.Keys {
		l.linkKey(site, &links.Keys[i])
	}
	return links
}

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

func (l *linker) linkKey(site facts.KeySite, link *graph.KeyLink) {
	l.refuel()
	in := scope{file: l.file}
	spell := func(constant facts.ExprID, into *graph.Text) {
		l.eachPart(l.eval(in, constant), func(v *value) {
			if v.form == text {
				*into = graph.Text{File: v.file, Str: facts.Str(v.id)}
			}
		})
	}
	locate := func(holder facts.ExprID, into *graph.Place) {
		for _, e := range l.refer(in, holder, facts.AsValue) {
			if l.isProjectSymbol(e.at) {
				*into = e.at
			}
		}
	}
	spell(site.Constant, &link.Name)
	spell(site.Prefix, &link.Prefix)
	locate(site.Receiver, &link.Holder)
	locate(site.Mounted, &link.Mounted)
	l.eachPart(l.eval(in, site.Receiver), func(v *value) {
		if v.form == instance && link.Class.Decl == facts.Top && l.isProjectSymbol(v.place()) {
			link.Class = v.place()
		}
	})
}
