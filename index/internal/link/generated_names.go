package link

import (
	"slices"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
)

// Evaluation forgets the names of what is not the project's, and code that a build generates mostly is not. This file
// follows an expression back to such names instead. It passes through what the project wrote by hand, so a class that
// is only named like a generated one is never taken for it.

// An origin is a generated or external name that a value or a type comes from, spelled as lang.Stubs does.
type origin struct {
	name string
	// source is the path of the file that declares it, or else the import that it comes by.
	source string
}

// An originSearch gathers the origins of one expression.
type originSearch struct {
	*linker
	configures string // see lang.Stubs
	// unwraps says that what a generic type holds counts too, as for a promise that is awaited.
	unwraps bool
	seen    map[memoKey]bool
	found   []origin
}

// maxOriginSteps bounds the expressions that one search looks at.
const maxOriginSteps = 200

func (l *linker) newOriginSearch(configures string) *originSearch {
	l.resetBudget()
	return &originSearch{linker: l, configures: configures, seen: map[memoKey]bool{}}
}

func (l *linker) isGenerated(file graph.FileID) bool {
	return l.facts(file).Info.Traits&facts.Generated != 0 || l.files[file].Tier == graph.Generated
}

func (l *linker) isHandwritten(e entity) bool {
	return l.isProjectSymbol(e.at) && !l.isGenerated(e.at.File)
}

// follow adds where a value or a type comes from.
func (s *originSearch) follow(file graph.FileID, id facts.ExprID) {
	key := memoKey{file: file, expr: id}
	if id <= facts.External || s.seen[key] || len(s.seen) >= maxOriginSteps {
		return
	}
	s.seen[key] = true
	f := s.facts(file)
	e := f.Exprs[id]
	a := facts.ExprID(e.A)
	switch e.Op {
	case facts.OpNamed, facts.OpGlobal, facts.OpMember:
		s.followName(file, id, facts.AsValue)
	case facts.OpFirst:
		if lastName(f, id) != 0 {
			s.followName(file, id, facts.AsValue)
			return
		}
		s.follow(file, a)
		s.follow(file, facts.ExprID(e.B))
	case facts.OpInstance:
		s.followName(file, a, facts.AsType)
		s.noteArguments(file, f.List(facts.List(e.B)))
		if s.unwraps {
			s.followEach(file, f.List(facts.List(e.B)))
		}
	case facts.OpCall, facts.OpNew, facts.OpGet:
		s.followCall(file, e)
	case facts.OpSelf, facts.OpStatic:
		s.followDecl(graph.Place{File: file, Decl: facts.DeclID(e.A)})
	case facts.OpUnwrap, facts.OpElement:
		s.unwraps = true
		s.follow(file, a)
	case facts.OpFunc, facts.OpFixed, facts.OpFilter:
		s.follow(file, a)
	case facts.OpRetyped:
		s.follow(file, facts.ExprID(e.B))
	case facts.OpUnion, facts.OpMerge, facts.OpTuple:
		s.followEach(file, f.List(facts.List(e.B)))
	}
}

func (s *originSearch) followEach(file graph.FileID, ids []uint32) {
	for _, id := range ids {
		s.follow(file, facts.ExprID(id))
	}
}

func (s *originSearch) followCall(file graph.FileID, call facts.Expr) {
	f, callee := s.facts(file), facts.ExprID(call.A)
	if access := f.Exprs[callee]; access.Op == facts.OpMember && s.configures != "" && strings.HasPrefix(f.Str(facts.Str(access.B)), s.configures) {
		s.follow(file, facts.ExprID(access.A))
	}
	s.follow(file, callee)
	operands := f.List(facts.List(call.B))
	s.followEach(file, operands[:call.N]) // get<T>() mostly returns a T
	s.noteArguments(file, operands)
}

// noteArguments adds the names that a call or a generic type is given, of which one may describe a service.
func (s *originSearch) noteArguments(file graph.FileID, arguments []uint32) {
	for _, argument := range arguments {
		id := facts.ExprID(argument)
		if name := lastName(s.facts(file), id); name != 0 {
			found := s.referLeniently(scope{file: file}, id, facts.AsValue)
			if !slices.ContainsFunc(found, s.isHandwritten) {
				s.found = append(s.found, origin{"(" + s.facts(file).Str(name) + ")", s.sourceOf(file, id, found)})
			}
		}
	}
}

func (s *originSearch) followName(file graph.FileID, id facts.ExprID, meaning facts.Meaning) {
	f, found := s.facts(file), s.referLeniently(scope{file: file}, id, meaning)
	if slices.ContainsFunc(found, s.isHandwritten) {
		for _, e := range found {
			s.followDecl(e.at)
		}
		return
	}
	name, source := f.Str(lastName(f, id)), s.sourceOf(file, id, found)
	s.found = append(s.found, origin{name, source})
	access := f.Exprs[id]
	for steps := 0; (access.Op == facts.OpFirst || access.Op == facts.OpSuited) && steps < maxDepth; steps++ {
		access = f.Exprs[access.A]
	}
	if access.Op != facts.OpMember {
		return
	}
	owner := facts.ExprID(access.A)
	if ownerName := lastName(f, owner); ownerName != 0 {
		s.found = append(s.found, origin{f.Str(ownerName) + "." + name, source})
	}
	s.eachPart(s.eval(scope{file: file}, owner), func(v *value) { s.followProperty(v, name) })
}

// followProperty is for a member of an object that is no declaration.
func (s *originSearch) followProperty(v *value, name string) {
	if v.form != object || int(v.file) >= s.projectFiles {
		return
	}
	f := s.facts(v.file)
	for p := range slices.Chunk(f.List(facts.List(f.Exprs[v.id].B)), facts.PropertyWidth) {
		if f.Str(facts.Str(p[0])) == name {
			s.follow(v.file, facts.ExprID(p[1]))
		}
	}
}

// followDecl goes on with a variable's type, a function's result or a type's supertypes.
func (s *originSearch) followDecl(at graph.Place) {
	if !s.isProjectSymbol(at) {
		return
	}
	f := s.facts(at.File)
	if s.isGenerated(at.File) {
		s.found = append(s.found, origin{f.Name(at.Decl), s.files[at.File].Path})
		return
	}
	s.follow(at.File, f.Decls[at.Decl].Type)
	s.followEach(at.File, f.List(f.Decls[at.Decl].Supers))
}

// sourceOf returns the origin.source of a reference, which refers to found.
func (l *linker) sourceOf(file graph.FileID, reference facts.ExprID, found []entity) string {
	if len(found) > 0 && l.isProjectSymbol(found[0].at) {
		return l.files[found[0].at.File].Path
	}
	f := l.facts(file)
	pending := []facts.ExprID{reference}
	for i := 0; i < len(pending) && i < maxOriginSteps; i++ {
		switch e := f.Exprs[pending[i]]; e.Op {
		case facts.OpModule:
			return f.Str(f.Imports[e.A].Spec)
		case facts.OpMember, facts.OpSuited:
			pending = append(pending, facts.ExprID(e.A))
		case facts.OpFirst:
			pending = append(pending, facts.ExprID(e.A), facts.ExprID(e.B))
		}
	}
	return l.files[file].Path
}
