package link

import (
	"slices"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
)

// An entity is what a name refers to: a declaration, a value that has none, or both.
type entity struct {
	at       graph.Place
	bindings *bindings // for the declaration's type
	value    *value
	isChosen bool // it is this very overload
}

var externalEntity = []entity{{value: external}}

func leadsOut(found []entity) bool { return len(found) == 1 && isExternal(found[0].value) }

// referLeniently also accepts a declaration of the other meaning, as plain JavaScript needs.
func (l *linker) referLeniently(in scope, id facts.ExprID, meaning facts.Meaning) []entity {
	found := l.refer(in, id, meaning)
	if len(found) == 0 && meaning != facts.AsEither {
		return l.refer(in, id, facts.AsEither)
	}
	return found
}

// refer returns what an expression refers to. The result must not be changed.
func (l *linker) refer(in scope, id facts.ExprID, meaning facts.Meaning) []entity {
	f := l.facts(in.file)
	e := f.Exprs[id]
	switch e.Op {
	case facts.OpNamed:
		return l.declared(graph.Place{File: in.file, Decl: facts.DeclID(e.A)}, meaning, in.bindings)
	case facts.OpGlobal, facts.OpBuiltin, facts.OpModule:
		in.bindings = nil
	case facts.OpSuited, facts.OpChoice:
	case facts.OpMember, facts.OpFirst, facts.OpRetyped:
		if owner := f.Exprs[e.A].Op; owner == facts.OpModule || owner == facts.OpStatic {
			in.bindings = nil
		}
	default:
		if v := l.eval(in, id); v != nil {
			return []entity{{value: v}}
		}
		return nil
	}
	key := memoKey{in.file, id, uint32(meaning)}
	if found, ok := l.names[key]; ok && in.bindings == nil {
		return found
	}
	if !l.enter() {
		return nil
	}
	defer l.leave()
	if in.bindings != nil {
		return l.lookUp(in, e, meaning)
	}
	l.names[key] = nil // ends a cycle of re-exports
	found := l.lookUp(in, e, meaning)
	if l.names[key] = found; found == nil && l.steps > maxSteps {
		delete(l.names, key)
	}
	return found
}

func (l *linker) lookUp(in scope, e facts.Expr, meaning facts.Meaning) []entity {
	f := l.facts(in.file)
	switch e.Op {
	case facts.OpGlobal:
		return l.global(in.file, f.Str(facts.Str(e.A)), meaning)
	case facts.OpBuiltin:
		if found := l.ambient(in.file, f.Str(facts.Str(e.A)), meaning); len(found) > 0 {
			return found
		}
		return externalEntity
	case facts.OpModule:
		v := l.module(in.file, int(e.A))
		if v == nil {
			return nil
		}
		if whole := l.whole(v, meaning); len(whole) > 0 {
			return []entity{{at: whole[0].at, value: v}}
		}
		return []entity{{value: v}}
	case facts.OpMember:
		if e.N != 0 {
			meaning = facts.Meaning(e.N)
		}
		return l.member(l.eval(in, facts.ExprID(e.A)), f.Str(facts.Str(e.B)), meaning)
	case facts.OpSuited:
		return l.suited(in, e, meaning)
	case facts.OpChoice:
		return l.choice(in, e)
	case facts.OpRetyped:
		found := slices.Clone(l.refer(in, facts.ExprID(e.A), meaning))
		for i := range found {
			found[i].value = l.eval(in, facts.ExprID(e.B))
		}
		return found
	default:
		first := l.refer(in, facts.ExprID(e.A), meaning)
		if len(first) == 0 || leadsOut(first) {
			if second := l.refer(in, facts.ExprID(e.B), meaning); leadsOut(second) {
				return betterWayOut(first, second)
			} else if len(second) > 0 {
				return second
			}
		}
		return first
	}
}

// declared returns the first namesake of a declaration that has the meaning.
func (l *linker) declared(at graph.Place, meaning facts.Meaning, b *bindings) []entity {
	f := l.facts(at.File)
	own := &f.Decls[at.Decl]
	for d := range f.Namesakes(at.Decl) {
		if decl := &f.Decls[d]; decl.Meaning&meaning != 0 && (decl.Flags^own.Flags)&facts.IsStatic == 0 || own.Meaning == 0 && d == at.Decl {
			return []entity{{at: graph.Place{File: at.File, Decl: d}, bindings: b}}
		}
	}
	return nil
}

// maxAmbient bounds the declarations that one global name refers to.
const maxAmbient = 6

// global looks up a name that a file does not bind.
func (l *linker) global(file graph.FileID, name string, meaning facts.Meaning) []entity {
	f := l.facts(file)
	for i, written := range f.Imports {
		if written.Flags&facts.Open != 0 {
			if found := l.member(l.module(file, i), name, meaning); len(found) > 0 && !leadsOut(found) {
				return ownVariant(file, found)
			}
		}
		if written.Flags&facts.Supplied != 0 && len(l.files[file].Links.Targets[i]) > 0 {
			if found := l.supplied(file, i, name, meaning); len(found) > 0 {
				return found
			}
		}
	}
	if found := l.ambient(file, name, meaning); len(found) > 0 {
		return found
	}
	return l.externalGlobal(name)
}

// supplied looks a name up in a Supplied import. Of several files that offer it, the first counts.
func (l *linker) supplied(file graph.FileID, index int, name string, meaning facts.Meaning) []entity {
	if found := l.member(l.module(file, index), name, meaning); len(found) > 0 && !leadsOut(found) {
		return found[:1]
	}
	defaultExport := l.files[file].Language.DefaultExport
	l.noteName(defaultExport)
	if origin, ok := l.tableOf(l.files[file].Links.Targets[index]).bySuppliedName[name]; ok {
		return l.ownExport(origin, defaultExport, meaning)
	}
	return nil
}

// ownVariant narrows the declarations of several builds to the one in file, which is built whenever file is.
func ownVariant(file graph.FileID, found []entity) []entity {
	for i, e := range found {
		if e.at.File == file && e.at.Decl != facts.Top {
			return found[i : i+1]
		}
	}
	return found
}

func (l *linker) isVariant(e entity) bool {
	return e.at.Decl != facts.Top && l.facts(e.at.File).Info.Traits&(facts.Variant|facts.ByName) != 0
}

// maxVariants bounds the builds whose declarations one name refers to.
const maxVariants = 64

func (l *linker) ambient(file graph.FileID, name string, meaning facts.Meaning) []entity {
	var found []entity
	isScript := func(file graph.FileID) bool {
		return int(file) < l.projectFiles && l.facts(file).Info.Traits&facts.Script != 0
	}
	for _, at := range l.environment(file).ambient[name] {
		builtin, limit := int(at.File) >= l.projectFiles, maxAmbient
		if isScript(file) && l.decl(at).Kind == facts.KindNamespace { // it may span a whole program
			limit = maxParts
		}
		if builtin || len(found) < limit && int(file) < l.projectFiles && (!isScript(at.File) || isScript(file)) {
			found = append(found, l.declared(at, meaning, nil)...)
		}
	}
	return found
}
