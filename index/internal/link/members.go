package link

import (
	"slices"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
)

// member returns what v.name refers to: nothing if that is unknown, several things for a union.
func (l *linker) member(v *value, name string, meaning facts.Meaning) []entity {
	l.noteName(name)
	found := l.declaredMember(v, name, meaning)
	if l.takesAdditions && v != nil {
		return l.withReceiver(v, name, meaning, found)
	}
	if len(found) == 0 && v != nil && (name == facts.IndexMember || !strings.HasPrefix(name, "%")) {
		return l.declaredMember(v, facts.AnyMember, meaning)
	}
	return found
}

func (l *linker) declaredMember(v *value, name string, meaning facts.Meaning) []entity {
	if v == nil || !l.enter() {
		return nil
	}
	defer l.leave()
	switch v.form {
	case module:
		return l.moduleMember(v, name, meaning)
	case static, instance, super:
		if name == facts.ClassMember {
			return []entity{{at: l.mainPart(v.place())}}
		}
		return l.classMember(v, name, meaning)
	case object:
		return l.property(v, name, meaning)
	case union:
		return l.unionMember(v, name, meaning)
	case merge:
		return l.firstMember(v.parts, name, meaning)
	case tuple:
		if name == facts.HeadMember {
			return []entity{{value: l.element(v, 0)}}
		}
	}
	return l.externalMember(v, name)
}

// firstMember prefers a part that declares the member to something external that may have it.
func (l *linker) firstMember(parts []*value, name string, meaning facts.Meaning) []entity {
	var fallback []entity
	for _, part := range parts {
		if found := l.declaredMember(part, name, meaning); leadsOut(found) {
			fallback = betterWayOut(fallback, found)
		} else if len(found) > 0 {
			return found
		}
	}
	return fallback
}

// maxAlternatives bounds the declarations that one use of a union's member refers to.
const maxAlternatives = 8

func (l *linker) unionMember(v *value, name string, meaning facts.Meaning) []entity {
	var all, fallback []entity
	for _, part := range v.parts {
		for _, e := range l.member(part, name, meaning) {
			repeated := e.at.Decl != facts.Top && int(e.at.File) < l.projectFiles &&
				slices.ContainsFunc(all, func(seen entity) bool { return seen.at == e.at })
			if isExternal(e.value) {
				if fallback = betterWayOut(fallback, []entity{e}); trailOf(fallback) == nil {
					fallback = externalEntity
				}
			} else if !repeated && (len(all) < maxAlternatives || len(all) < maxVariants && l.isVariant(e)) {
				all = append(all, e)
			}
		}
	}
	if len(all) == 0 {
		return fallback
	}
	return all
}

func (l *linker) property(v *value, name string, meaning facts.Meaning) []entity {
	f := l.facts(v.file)
	for p := range slices.Chunk(f.List(facts.List(f.Exprs[v.id].B)), facts.PropertyWidth) {
		if f.Str(facts.Str(p[0])) != name {
			continue
		}
		if p[2] == 1 {
			return l.referLeniently(v.scope, facts.ExprID(p[1]), meaning)
		}
		return []entity{{value: l.eval(v.scope, facts.ExprID(p[1]))}}
	}
	return nil
}

// classMember looks in a declaration, in those that merge with it, and then in what they inherit.
func (l *linker) classMember(v *value, name string, meaning facts.Meaning) []entity {
	f, owner := l.facts(v.file), facts.DeclID(v.id)
	own, part, fits := l.ownMember(v, name, meaning)
	if fits && l.decl(own[0].at).Flags&facts.Assigned != 0 {
		return l.withInherited(own, v, part, name, meaning)
	}
	if fits {
		return own
	}
	if found := l.memberOfOtherParts(v, name, meaning); len(found) > 0 {
		return found
	}
	if f.Info.Traits&facts.TakesAdditions != 0 {
		if found := l.addedMember(v, name, meaning); len(found) > 0 {
			return found
		}
	}
	if v.form != super && f.Decls[owner].Flags&facts.Extensible != 0 {
		if found := l.global(v.file, f.Name(owner)+"."+name, meaning); !leadsOut(found) {
			members := make([]entity, len(found))
			for i, e := range found {
				members[i] = entity{at: e.at, bindings: v.bindings}
			}
			return members
		}
	}
	if own == nil && f.Info.Traits&facts.Forwards != 0 {
		if found := l.forwarded(v, name, meaning); len(found) > 0 {
			return found
		}
	}
	// A method that takes another number of arguments stands, unless a supertype has a better one.
	if found := l.inherited(v, l.supersOf(v), name, meaning); len(found) > 0 && (own == nil || !leadsOut(found)) {
		return found
	}
	if own != nil {
		return own
	}
	if f.Info.Traits&facts.TakesAdditions != 0 && meaning == facts.AsMethod { // it comes with a dependency's interface
		return externalEntity
	}
	// A prelude and a declared module are not complete, so what they lack is a dependency's.
	if int(v.file) >= l.projectFiles || f.Decls[owner].Flags&facts.Ambient != 0 && f.Decls[owner].Kind == facts.KindNamespace {
		return externalEntity
	}
	return nil
}

// ownMember returns the member that a part of v declares, with that part, and whether it fits; see child.
func (l *linker) ownMember(v *value, name string, meaning facts.Meaning) (own []entity, part facts.DeclID, fits bool) {
	f, owner := l.facts(v.file), facts.DeclID(v.id)
	try := func(candidate facts.DeclID) {
		if d, ok := l.child(v, candidate, name, meaning); d != facts.Top {
			own, part, fits = []entity{{at: graph.Place{File: v.file, Decl: d}, bindings: v.bindings}}, candidate, ok
		}
	}
	if f.Decls[owner].Flags&facts.Merged == 0 {
		try(owner)
		return own, part, fits
	}
	// A type may have thousands of parts, so the search starts from the member's name.
	tried := facts.Top
	for d := range f.Named(name) {
		if parent := f.Decls[d].Parent; parent != tried && isPart(f, v, parent) {
			tried = parent
			try(parent)
		}
		if fits {
			break
		}
	}
	return own, part, fits
}

// isPart reports whether d is the declaration of v, or a namesake that adds members to it.
func isPart(f *facts.File, v *value, d facts.DeclID) bool {
	owner := facts.DeclID(v.id)
	if d == owner {
		return true
	}
	isConstant := v.form == instance && f.Decls[d].Meaning&facts.AsType == 0 // that shares the name of a type
	return !isConstant && (f.Decls[d].Flags|f.Decls[owner].Flags)&facts.Singleton == 0 && f.AreNamesakes(owner, d)
}

// supersOf returns the supertypes of v, as its first few hundred parts write them.
func (l *linker) supersOf(v *value) []uint32 {
	f := l.facts(v.file)
	if own := &f.Decls[v.id]; own.Flags&facts.Merged == 0 {
		return f.List(own.Supers)
	}
	var supers []uint32
	seen := 0
	for part := range f.Namesakes(facts.DeclID(v.id)) {
		if isPart(f, v, part) {
			supers = append(supers, f.List(f.Decls[part].Supers)...)
		}
		if seen++; seen == graph.MaxOverloads {
			break
		}
	}
	return supers
}

// withInherited adds to an Assigned field what owner inherits under the same name.
func (l *linker) withInherited(own []entity, v *value, owner facts.DeclID, name string, meaning facts.Meaning) []entity {
	f := l.facts(v.file)
	if found := l.inherited(v, f.List(f.Decls[owner].Supers), name, meaning); !leadsOut(found) {
		return append(own, found...)
	}
	return own
}

// child returns the first member of owner that v can reach by name, or Top, and whether it or an
// overload takes the arguments that meaning asks for. Where both would do, a method beats a field.
func (l *linker) child(v *value, owner facts.DeclID, name string, meaning facts.Meaning) (first facts.DeclID, fits bool) {
	f := l.facts(v.file)
	arguments, counted := meaning.Arguments()
	seen := 0
	for d := range f.Children(owner, name) {
		decl := &f.Decls[d]
		reached := decl.Flags&facts.EitherSide != 0 || (decl.Flags&facts.IsStatic != 0) == (v.form == static)
		if v.form == super || !reached || decl.Meaning&meaning == 0 || decl.Flags&facts.Local != 0 {
			continue
		}
		if counted && f.Info.Traits&facts.Reified != 0 && decl.Kind == facts.KindField && !l.mayBeFunction(v, decl.Type) {
			continue
		}
		if first == facts.Top || decl.Meaning == facts.AsMethod && f.Decls[first].Meaning != facts.AsMethod {
			first = d
		}
		fits = fits || !counted || l.accepts(v.file, decl.Type, arguments)
		seen++
		if meaning&facts.AsMethod == 0 || fits && f.Decls[first].Meaning == facts.AsMethod || seen == graph.MaxOverloads {
			break
		}
	}
	return first, fits
}

// mayBeFunction is false for a field of owner whose type is a class.
func (l *linker) mayBeFunction(owner *value, t facts.ExprID) bool {
	v := l.eval(scope{file: owner.file}, t)
	return v == nil || v.form == function || v.form == externalForm
}

// A lack is a member that none of a type's supertypes declares.
type lack struct {
	owner   graph.Place
	form    form
	meaning facts.Meaning
	name    string
}

// inherited remembers what it did not find, or a hierarchy of many diamonds would be walked once per path.
func (l *linker) inherited(v *value, supers []uint32, name string, meaning facts.Meaning) []entity {
	if len(supers) == 0 && l.decl(v.place()).Flags&facts.Partial == 0 {
		return nil
	}
	key := lack{v.place(), v.form, meaning, name}
	found, known := l.lacks[key]
	if known {
		return found
	}
	before := l.argumentsRead
	found = l.searchSupers(v, supers, name, meaning)
	if (len(found) == 0 || leadsOut(found)) && l.argumentsRead == before && l.steps <= maxSteps {
		l.lacks[key] = found
	}
	return found
}

func (l *linker) searchSupers(v *value, supers []uint32, name string, meaning facts.Meaning) []entity {
	bases := append(l.evalAll(v.scope, supers), l.basesOfOtherParts(v)...)
	if v.form != static {
		if found := l.memberOfBases(v, bases, name, meaning); len(found) > 0 || v.form == instance {
			return found
		}
	}
	var statics []*value
	for _, base := range bases {
		l.eachPart(base, func(part *value) {
			if part.form == instance {
				part = l.newValue(static, scope{file: part.file}, part.id)
			}
			statics = append(statics, part)
		})
	}
	return l.memberOfBases(v, statics, name, meaning)
}

func (l *linker) memberOfBases(class *value, bases []*value, name string, meaning facts.Meaning) []entity {
	if len(bases) > 1 && l.facts(class.file).Info.Traits&facts.Linearized != 0 {
		return l.linearizedMember(class, bases, name, meaning)
	}
	return l.firstMember(bases, name, meaning)
}
