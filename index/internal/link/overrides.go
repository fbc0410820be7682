package link

import (
	"skel/index/internal/facts"
	"skel/index/internal/graph"
)

// A likeness says whether two types, or two lists of parameters, are the same.
type likeness uint8

const (
	different likeness = iota
	unsure
	equal
)

// compareTypes disregards type arguments, as overloading does.
func (l *linker) compareTypes(a, b *value) likeness {
	switch {
	case a == nil || b == nil || isNameless(a) || isNameless(b) || len(a.parts) > 0 || len(b.parts) > 0:
		return unsure
	case isNamed(a) && isNamed(b):
		if l.isSameType(a, b) && a.literal == b.literal {
			return equal
		}
		return different
	case a.form != b.form:
		if a.form == function || b.form == function { // a dependency's name may be an alias of one
			return unsure
		}
		return different
	case a.file == b.file && a.id == b.id:
		return equal
	case !l.enter():
		return unsure
	}
	defer l.leave()
	return l.compareTypes(l.arrayElement(a), l.arrayElement(b))
}

// compareParameters compares a method with one that it may override.
func (l *linker) compareParameters(own, base *value) likeness {
	if own == nil || base == nil {
		return unsure
	}
	_, _, ownParams := l.parts(own)
	_, _, baseParams := l.parts(base)
	if len(ownParams) != len(baseParams) || !l.hasSameTypeParameters(own, base) {
		return different
	}
	all := equal
	for i := range ownParams {
		declared := facts.ExprID(baseParams[i])
		one := l.compareTypes(l.eval(own.scope, facts.ExprID(ownParams[i])), l.eval(base.scope, declared))
		if one == different && l.isAbstractType(base.scope, declared) {
			one = unsure
		}
		all = min(all, one)
	}
	return all
}

// hasSameTypeParameters is false for Reified functions that differ in their number of type parameters.
func (l *linker) hasSameTypeParameters(a, b *value) bool {
	if !l.isReified(a) {
		return true
	}
	_, own, _ := l.parts(a)
	_, other, _ := l.parts(b)
	return len(own) == len(other)
}

// isAbstractType reports whether a subtype may give t another meaning than it has in its own scope.
func (l *linker) isAbstractType(in scope, t facts.ExprID) bool {
	e := l.facts(in.file).Exprs[t]
	if e.Op != facts.OpInstance {
		return e.Op == facts.OpTypeParam && in.bindings == nil
	}
	found := l.refer(in, facts.ExprID(e.A), facts.AsType)
	return len(found) == 1 && l.isProjectSymbol(found[0].at) && l.decl(found[0].at).Kind == facts.KindType
}

// linkOverriddenMethod relates method d to the overload of base that has the same parameters.
func (l *linker) linkOverriddenMethod(f *facts.File, d facts.DeclID, base *value) {
	decl := &f.Decls[d]
	own := l.newValue(function, scope{file: l.file}, uint32(decl.Type))
	_, _, params := l.parts(own)
	var best candidate
	bestLikeness := different
	for _, c := range l.overloadsIn(base, f.Name(d), argumentCount{listed: len(params)}) {
		inherited := &l.facts(c.symbol.File).Decls[c.declaration]
		isOwn := c.symbol.File == l.file && inherited.Parent == decl.Parent
		if isOwn || inherited.Flags&facts.IsStatic != 0 {
			continue
		}
		if found := l.compareParameters(own, c.fn); found > bestLikeness {
			best, bestLikeness = c, found
		}
	}
	if bestLikeness != different {
		l.addEdge(graph.Ref{To: best.symbol, Overload: l.overloadNumber(best), From: d, Line: decl.Line, Role: facts.RoleOverrides})
	}
}
