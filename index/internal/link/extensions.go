package link

import (
	"slices"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
)

// A method that is declared outside its type is found in one of four ways. They stay apart because the languages
// disagree on which candidate wins:
//   - extensionCall (C#) takes the receiver for one more argument, and weighs the methods of all imports as overloads.
//   - bestOffer (Scala) looks at the receiver alone, one scope at a time, and the first of equals wins.
//   - choice, in choice.go (Kotlin), weighs the receiver before the arguments, and equals stay undecided.
//   - addedMember, in additions.go (Rust), makes it a member of the type, so that it needs no call to be found.

// extensionCall returns the facts.Extension methods that "receiver.name(…)" calls, and the site as they see it, with
// the receiver for a first argument. It returns none if the receiver has a method of its own that takes the arguments.
func (l *linker) extensionCall(callee facts.ExprID, site callSite) ([]candidate, callSite) {
	f := l.facts(site.file)
	access := f.Exprs[callee]
	if f.Info.Traits&facts.CallsExtensions == 0 || access.Op != facts.OpMember {
		return nil, site
	}
	name := f.Str(facts.Str(access.B))
	offered := l.extensionsNamed(site.file, name)
	if len(offered) == 0 {
		return nil, site
	}
	// The prelude writes the library's extensions as the methods of interfaces. One for a closer type beats them.
	own, hasOwn := l.ownMethod(callee, site)
	var rival *value
	if hasOwn {
		if own.Decl == facts.Top || !l.isPrelude(own.File) {
			return nil, site
		}
		owner := graph.Place{File: own.File, Decl: l.decl(own).Parent}
		if l.decl(owner).Kind != facts.KindInterface {
			return nil, site
		}
		rival = l.newValue(instance, scope{file: owner.File}, uint32(owner.Decl))
	}
	// A class that lacks the method cannot be meant. Its name is then that of a property which a dependency's base declares.
	if receiver := l.eval(site.scope, facts.ExprID(access.A)); receiver != nil && receiver.form == static {
		access.A = uint32(facts.Unknown)
	}
	// Where the receiver's type is unknown, a name that the library has too says nothing.
	least := possible
	if l.environment(site.file).builtinMembers[name] {
		least++
	}
	site.args = slices.Concat([]uint32{access.A}, site.args)
	if site.labels != nil {
		site.labels = slices.Concat([]uint32{uint32(facts.Unknown)}, site.labels) // which reads as no label
	}
	arguments := l.evalAll(site.scope, site.args)
	var candidates []candidate
	for _, e := range offered {
		for _, c := range l.declaredOverloads(e, site.count()) {
			if c.fn == nil || l.facts(c.symbol.File).Decls[c.declaration].Flags&facts.Extension == 0 {
				continue
			}
			m := l.match(c, site, arguments)
			isBeaten := rival != nil && l.fit(m.params[0], rival) != subtype
			if m.fits[0] >= least && !slices.Contains(m.fits, misfit) && !isBeaten && l.takesTypeArguments(c.fn, site) {
				candidates = append(candidates, c)
			}
		}
	}
	return l.choose(candidates, site), site
}

// ownMethod returns the member that callee is, and whether that may take the arguments of a call.
func (l *linker) ownMethod(callee facts.ExprID, site callSite) (graph.Place, bool) {
	found := l.refer(site.scope, callee, facts.AsValue)
	if len(found) == 0 || leadsOut(found) {
		return graph.Place{}, false
	}
	if found[0].at.Decl == facts.Top || !l.decl(found[0].at).Kind.Callable() {
		return found[0].at, true
	}
	return found[0].at, slices.ContainsFunc(l.overloads(found[0], site.count()), func(c candidate) bool {
		return c.fn == nil || l.takesTypeArguments(c.fn, site) && l.takes(c, site)
	})
}

// An extensionName is a method's name as one file sees it.
type extensionName struct {
	file graph.FileID
	name string
}

// extensionsNamed returns the first method of a name in each type that the Open imports of a file offer.
func (l *linker) extensionsNamed(file graph.FileID, name string) []entity {
	offered, known := l.extensions[extensionName{file, name}]
	if known {
		return offered
	}
	exported := facts.ExtensionPrefix + name
	l.noteName(exported)
	for i, written := range l.facts(file).Imports {
		targets := l.files[file].Links.Targets[i]
		if written.Flags&facts.Open == 0 {
			continue
		}
		if len(targets) > fewFiles {
			targets = l.tableOf(targets).exporting[exported]
		}
		for _, target := range targets {
			offered = l.appendExtensions(offered, target, exported)
		}
	}
	if l.extensions == nil {
		l.extensions = map[extensionName][]entity{}
	}
	l.extensions[extensionName{file, name}] = offered
	return offered
}

// appendExtensions adds what a file exports under a name. Of the copies of a type that several builds hold, the first counts.
func (l *linker) appendExtensions(offered []entity, file graph.FileID, exported string) []entity {
	f := l.facts(file)
	for export := range f.ExportsNamed(exported) {
		method := facts.DeclID(f.Exprs[export.Expr].A)
		owner := f.Decls[method].Parent
		isRepeated := slices.ContainsFunc(offered, func(e entity) bool {
			other, otherOwner := l.facts(e.at.File), l.decl(e.at).Parent
			isCopy := f.Decls[owner].Flags&facts.Partial == 0 && other.Name(otherOwner) == f.Name(owner) &&
				other.Str(other.Info.Package) == f.Str(f.Info.Package)
			return isCopy || e.at.File == file && otherOwner == owner
		})
		if !isRepeated {
			offered = append(offered, entity{at: graph.Place{File: file, Decl: firstNamesake(f, method)}})
		}
	}
	return offered
}

// bestOffer evaluates an Offer. Of those that suit equally, the first wins.
func (l *linker) bestOffer(in scope, receiver, offers facts.ExprID) (best *value) {
	bestFit := misfit
	weigh := func(offer *value) {
		if offer.form != object {
			return
		}
		extended := l.typeOfAll(l.property(offer, facts.ReceiverMember, facts.AsValue), false)
		if suits := l.fit(l.eval(in, receiver), extended); suits > bestFit {
			best, bestFit = offer, suits
		}
	}
	f := l.facts(in.file)
	if e := f.Exprs[offers]; e.Op == facts.OpMember {
		l.eachPart(l.eval(in, facts.ExprID(e.A)), func(owner *value) {
			l.eachPart(l.typeOfAll(l.member(owner, f.Str(facts.Str(e.B)), facts.AsValue), true), weigh)
		})
	} else {
		l.eachPart(l.eval(in, offers), weigh)
	}
	return best
}
