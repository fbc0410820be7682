package link

import (
	"slices"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
)

// An Addition gives members to a type that is declared elsewhere. It is found by name, through the exports of the files
// that an import with the flag Additions leads to, so Links.Names notes all that a later edit could add. What the name
// finds is then checked against the receiver, since types in different modules may share a name.

// addedMember returns a member that Additions give v: one of their own, else one of their interfaces or their target.
func (l *linker) addedMember(v *value, name string, meaning facts.Meaning) []entity {
	typeName := l.facts(v.file).Name(facts.DeclID(v.id))
	if found := l.addedTo(v, typeName, name, meaning); len(found) > 0 {
		return found
	}
	found := l.addedByInterface(v, typeName, name, meaning)
	if len(found) > 0 || v.form == static {
		return found
	}
	for _, target := range l.added(v, typeName, facts.TargetMember) {
		if t := l.typeOf(target); t != nil && (t.form != instance || t.place() != v.place() || t.bindings != v.bindings) {
			return l.member(t, name, meaning)
		}
	}
	return nil
}

// addedTo returns the members of a name that Additions declare. Those that implement no interface hide the others.
func (l *linker) addedTo(v *value, typeName, name string, meaning facts.Meaning) []entity {
	found := slices.DeleteFunc(l.added(v, typeName, name), func(e entity) bool { return l.decl(e.at).Meaning&meaning == 0 })
	if slices.ContainsFunc(found, func(e entity) bool { return !l.implements(e) }) {
		found = slices.DeleteFunc(found, l.implements)
	}
	return found[:min(len(found), maxVariants)]
}

// implements reports whether e is a child of an Addition that has Supers.
func (l *linker) implements(e entity) bool {
	holder := &l.facts(e.at.File).Decls[l.decl(e.at).Parent]
	return holder.Flags&facts.Addition != 0 && holder.Supers != 0
}

// addedByInterface returns a member of an interface that an Addition gives v.
func (l *linker) addedByInterface(v *value, typeName, name string, meaning facts.Meaning) []entity {
	for _, addition := range l.added(v, typeName, facts.SupersMember) {
		supers := l.evalAll(scope{addition.at.File, addition.bindings}, l.facts(addition.at.File).List(l.decl(addition.at).Supers))
		if found := l.firstMember(supers, name, meaning); len(found) > 0 && !leadsOut(found) {
			return found
		}
	}
	return nil
}

// added returns what is exported under an AdditionKey by the Additions that apply to v, with their type arguments.
func (l *linker) added(v *value, typeName, member string) (found []entity) {
	key := facts.AdditionKey(typeName, member)
	l.noteName(key)
	for _, file := range l.filesAdding(v, key) {
		f := l.facts(file)
		for export := range f.ExportsNamed(key) {
			d := facts.DeclID(f.Exprs[export.Expr].A)
			holder := d
			if member != facts.SupersMember {
				holder = f.Decls[d].Parent
			}
			if typeName == "" && l.meetsConstraint(v, file, holder) || typeName != "" && l.addsTo(v, file, holder) {
				b := &bindings{owner: scope{file: file}, typeParams: f.List(f.Decls[holder].TypeParams), receiver: v, holder: holder}
				found = append(found, entity{at: graph.Place{File: file, Decl: d}, bindings: b})
			}
		}
	}
	return found
}

// filesAdding returns the files that may export key: as the file of v sees them, and for a type that is not the
// project's as the file being linked does.
func (l *linker) filesAdding(v *value, key string) (files []graph.FileID) {
	ask := func(from graph.FileID) {
		targets := l.filesSearched(from, key)
		if len(targets) > fewFiles {
			targets = l.tableOf(targets).exporting[key]
		}
		for _, target := range targets {
			if !slices.Contains(files, target) {
				files = append(files, target)
			}
		}
	}
	isClass := v.form == instance || v.form == static
	if isClass && l.isPrelude(v.file) {
		files = append(files, v.file)
	} else if isClass {
		ask(v.file)
	}
	if !isClass || int(v.file) >= l.projectFiles {
		ask(l.file)
	}
	return files
}

// filesSearched returns where the import of a file that has the flag Additions leads.
func (l *linker) filesSearched(from graph.FileID, key string) []graph.FileID {
	for i, written := range l.facts(from).Imports {
		if written.Flags&facts.Additions != 0 {
			return l.targets(from, i, key)
		}
	}
	return nil
}

// addsTo reports whether the Addition d is for the type of v, whose name it has.
func (l *linker) addsTo(v *value, file graph.FileID, d facts.DeclID) bool {
	f := l.facts(file)
	extended := l.eval(scope{file: file}, f.Decls[d].Type)
	if extended == nil || isExternal(v) || extended.form != instance {
		return isExternal(v) && isExternal(extended)
	}
	if extended.place() != v.place() {
		return false
	}
	if v.bindings == nil || extended.bindings == nil || extended.bindings.site.file != file {
		return true
	}
	for i, written := range extended.bindings.site.typeArgs {
		if f.Exprs[written].Op != facts.OpTypeParam && i < min(len(v.bindings.typeParams), len(extended.bindings.typeParams)) &&
			l.compareTypes(l.boundArgument(extended.bindings, i), l.boundArgument(v.bindings, i)) == different {
			return false
		}
	}
	return true
}

// meetsConstraint reports whether an Addition for all types may hold for v. An interface of a dependency is taken on trust.
func (l *linker) meetsConstraint(v *value, file graph.FileID, d facts.DeclID) bool {
	meets := true
	l.eachPart(l.eval(scope{file: file}, l.facts(file).Decls[d].Type), func(wanted *value) {
		if wanted.form == function {
			meets = meets && len(l.functions(v)) > 0
		} else if wanted.form == instance && !l.isPrelude(wanted.file) {
			meets = meets && l.hasInterface(v, wanted.place())
		}
	})
	return meets
}

func (l *linker) hasInterface(v *value, wanted graph.Place) (has bool) {
	l.eachPart(v, func(part *value) {
		var supers []*value
		if part.form == instance {
			has = has || part.place() == wanted
			supers = l.evalAll(part.scope, l.supersOf(part))
		}
		if typeName := l.typeName(part); typeName != "" {
			for _, addition := range l.added(part, typeName, facts.SupersMember) {
				supers = append(supers, l.evalAll(scope{file: addition.at.File}, l.facts(addition.at.File).List(l.decl(addition.at).Supers))...)
			}
		}
		has = has || slices.ContainsFunc(supers, func(super *value) bool { return l.hasInterface(super, wanted) })
	})
	return has
}

// withReceiver completes what was found as a member of v. Where that is nothing, Additions to a dependency's type or to
// all types may have it. An interface's member learns the value that it was found on.
func (l *linker) withReceiver(v *value, name string, meaning facts.Meaning, found []entity) []entity {
	if v.form == static {
		v = l.newValue(instance, v.scope, v.id)
	}
	if (len(found) == 0 || leadsOut(found)) && v.form != module && !isNameless(v) && meaning == facts.AsMethod {
		if added := l.addedFromOutside(v, name, meaning); len(added) > 0 {
			found = added
		}
	}
	if len(found) != 1 || found[0].at.Decl == facts.Top {
		return found
	}
	e := found[0]
	holder := l.decl(e.at).Parent
	if l.facts(e.at.File).Decls[holder].Kind != facts.KindInterface {
		return found
	}
	e.bindings = &bindings{owner: scope{e.at.File, e.bindings}, receiver: v, holder: holder}
	return []entity{e}
}

func (l *linker) addedFromOutside(v *value, name string, meaning facts.Meaning) []entity {
	typeNames := []string{""}
	if isExternal(v) {
		typeNames = []string{l.typeName(v), ""}
	}
	for _, typeName := range typeNames {
		if found := l.addedTo(v, typeName, name, meaning); len(found) > 0 {
			return found
		}
		// An interface for all types says nothing of what it inherits: that is its condition.
		found := l.addedByInterface(v, typeName, name, meaning)
		if len(found) > 0 && (typeName != "" || l.isSymbol(found[0].at)) {
			return found
		}
	}
	return nil
}

// self evaluates Self: the receiver if it is known, else an instance of d.
func (l *linker) self(in scope, d facts.DeclID) *value {
	for b := in.bindings; b != nil; b = b.owner.bindings {
		if b.receiver != nil && b.holder == d && b.owner.file == in.file {
			return b.receiver
		}
	}
	return l.newValue(instance, in, uint32(d))
}

// linkAmongAdditions links a use of a name that several interfaces give one type, by the types of its arguments.
// It reports whether found are such.
func (l *linker) linkAmongAdditions(f *facts.File, use facts.Use, found []entity) bool {
	if slices.ContainsFunc(found, func(e entity) bool { return e.at.Decl == facts.Top || !l.implements(e) }) {
		return false
	}
	var args []*value
	if use.Call != facts.Unknown {
		args = l.evalAll(scope{file: l.file}, l.siteOf(scope{file: l.file}, f.Exprs[use.Call]).args)
	}
	for i, arg := range args {
		if arg != nil && arg.form == static { // a type without fields is its own value
			args[i] = l.newValue(instance, arg.scope, arg.id)
		}
	}
	var best []entity
	bestLikeness := different
	for _, e := range found {
		like := equal
		for i, arg := range args {
			like = min(like, l.compareTypes(arg, l.parameter(l.signature(l.typeOf(e), len(args)), i)))
		}
		if like > bestLikeness {
			best, bestLikeness = nil, like
		}
		if like == bestLikeness {
			best = append(best, e)
		}
	}
	link := graph.Direct
	if len(best) > 1 {
		link = graph.Overloaded
	}
	for _, e := range best {
		l.addEdge(graph.Ref{To: e.at, From: use.From, Line: use.Line, Role: use.Role, Link: link})
	}
	return true
}

// linkAddition relates an Addition or its child to the type that it adds to, and to the interface that it implements.
func (l *linker) linkAddition(f *facts.File, d facts.DeclID) {
	decl, holder, in := &f.Decls[d], d, scope{file: l.file}
	if decl.Flags&facts.Addition == 0 {
		holder = decl.Parent
	}
	var owner entity
	addition := &f.Decls[holder]
	if v := l.eval(in, addition.Type); v != nil && v.form == instance && f.Exprs[addition.Type].Op != facts.OpTypeParam {
		owner.at = v.place()
	}
	l.addRef(d, decl.Line, facts.RoleMemberOf, owner)
	for _, super := range l.evalAll(in, f.List(addition.Supers)) {
		if super == nil || super.form != instance {
			continue
		}
		if d != holder {
			for _, e := range l.member(super, f.Name(d), decl.Meaning) {
				l.addRef(d, decl.Line, facts.RoleOverrides, e)
			}
			continue
		}
		// An edge starts in the file that is linked, so the note stands in for a type of another file.
		subtype := d
		if owner.at.File == l.file && owner.at.Decl != facts.Top {
			subtype = owner.at.Decl
		}
		l.addRef(subtype, decl.Line, facts.RoleInherits, entity{at: super.place()})
	}
}
