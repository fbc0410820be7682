package link

import (
	"slices"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
)

// A candidate is a function that a call may mean.
type candidate struct {
	fn *value
	// The next two are set if the function was found by name. Edges lead to symbol, the first of its overloads.
	symbol      graph.Place
	declaration facts.DeclID
}

// declaredOverloads returns the declarations beside e that share its name and take the arguments of a call, by their
// number alone.
func (l *linker) declaredOverloads(e entity, count argumentCount) (found []candidate) {
	f, in := l.facts(e.at.File), scope{e.at.File, e.bindings}
	own, name := &f.Decls[e.at.Decl], f.Name(e.at.Decl)
	seen := 0
	for d := range f.Children(own.Parent, name) {
		if seen++; seen > graph.MaxOverloads {
			return nil
		}
		decl := &f.Decls[d]
		if d != e.at.Decl && !sharesValue(own, decl) {
			continue
		}
		if t := f.Exprs[decl.Type]; t.Op == facts.OpFunc && count.suits(f, t) {
			found = append(found, candidate{l.newValue(function, in, uint32(decl.Type)), e.at, d})
		} else if t.Op != facts.OpFunc && count == (argumentCount{}) { // a method without a parameter list
			found = append(found, candidate{nil, e.at, d})
		}
	}
	return found
}

// overloads is declaredOverloads, and for a method also those of its class's other parts, and those that the class
// inherits and does not override.
func (l *linker) overloads(e entity, count argumentCount) []candidate {
	f, found := l.facts(e.at.File), l.declaredOverloads(e, count)
	own, name := &f.Decls[e.at.Decl], f.Name(e.at.Decl)
	if own.Meaning&facts.AsMethod == 0 || count.listed == 0 || !l.enter() {
		return found
	}
	defer l.leave()
	class := l.newValue(instance, scope{e.at.File, e.bindings}, uint32(own.Parent))
	for _, part := range l.otherParts(class) {
		if method, _, fits := l.ownMember(part, name, facts.AsMethod); fits {
			found = append(found, l.declaredOverloads(method[0], count)...)
		}
	}
	for _, base := range append(l.evalAll(class.scope, f.List(f.Decls[own.Parent].Supers)), l.basesOfOtherParts(class)...) {
		for _, inherited := range l.overloadsIn(base, name, count) {
			overridden := slices.ContainsFunc(found, func(c candidate) bool {
				return c.symbol != inherited.symbol && l.compareParameters(c.fn, inherited.fn) != different ||
					c.symbol == inherited.symbol && c.declaration == inherited.declaration
			})
			if !overridden {
				found = append(found, inherited)
			}
		}
	}
	return found
}

// overloadsIn returns the project's methods of a name that a subtype of base inherits.
func (l *linker) overloadsIn(base *value, name string, count argumentCount) []candidate {
	found := l.member(base, name, facts.MethodOf(count.listed))
	if len(found) != 1 || !l.isSymbol(found[0].at) {
		return nil
	}
	return slices.DeleteFunc(l.overloads(found[0], count), func(c candidate) bool {
		return l.facts(c.symbol.File).Decls[c.declaration].Flags&facts.Private != 0
	})
}

// mayBeOverloaded reports whether the arguments of a call have a say in what e means.
func (l *linker) mayBeOverloaded(e entity, site callSite) bool {
	if e.value != nil || e.isChosen || !l.isSymbol(e.at) {
		return false
	}
	decl := l.decl(e.at)
	if decl.Flags&facts.Overloaded != 0 {
		return true
	}
	owner := &l.facts(e.at.File).Decls[decl.Parent]
	inherits := owner.Supers != 0 || owner.Flags&facts.Partial != 0
	return inherits && len(site.args) > 0 && decl.Kind == facts.KindMethod && decl.Meaning&facts.AsMethod != 0
}

// An argumentCount is how many arguments a call has.
type argumentCount struct {
	listed int
	more   bool // others follow, such as a spread or those passed by name
}

// suits reports whether a Func of f takes so many arguments.
func (c argumentCount) suits(f *facts.File, fn facts.Expr) bool {
	least, most := f.Arity(fn)
	return (c.more || c.listed >= least) && (fn.Variadic || c.listed <= most)
}

// A match is a candidate with what it makes of each argument.
type match struct {
	candidate
	params []*value
	fits   []fit
	// expanded says that the last parameter takes its arguments one by one.
	expanded bool
}

// choose returns the candidates that the types of the arguments leave: one if they decide. It never drops
// them all, for code that compiles means one of them; then the types were not understood.
func (l *linker) choose(candidates []candidate, site callSite) []candidate {
	if len(candidates) < 2 || slices.ContainsFunc(candidates, func(c candidate) bool { return c.fn == nil }) {
		return candidates
	}
	arguments := l.evalAll(site.scope, site.args)
	var matches []match
	for _, c := range candidates {
		if !l.takesTypeArguments(c.fn, site) || l.isOutOfReach(c, site) {
			continue
		}
		if m := l.match(c, site, arguments); !slices.Contains(m.fits, misfit) {
			matches = append(matches, m)
		}
	}
	inOrder := l.facts(candidates[0].fn.file).Info.Traits&facts.Nominal == 0
	var left []candidate
	for i, m := range matches {
		beaten := false
		for j := 0; j < len(matches) && !beaten; j++ {
			switch other := matches[j]; {
			case i == j:
			case !inOrder:
				beaten = l.isMoreSpecific(other, m)
			case j < i:
				beaten = !site.more && l.appliesWhenever(other, m)
			default:
				beaten = !l.appliesWhenever(m, other) && l.isMoreSpecific(other, m)
			}
		}
		if !beaten {
			left = append(left, m.candidate)
		}
	}
	if len(left) == 0 {
		return candidates
	}
	return left
}

// isOutOfReach reports whether a Reified overload is private to another file.
func (l *linker) isOutOfReach(c candidate, site callSite) bool {
	if c.declaration == facts.Top || c.fn.file == site.file || !l.isReified(c.fn) {
		return false
	}
	decls := l.facts(c.fn.file).Decls
	own := &decls[c.declaration]
	return own.Flags&facts.Private != 0 && decls[own.Parent].Flags&facts.Partial == 0
}

func (l *linker) match(c candidate, site callSite, arguments []*value) match {
	e, _, params := l.parts(c.fn)
	m := match{c, make([]*value, len(arguments)), make([]fit, len(arguments)), e.Variadic}
	if l.leavesOut(c.fn, site) {
		return m // all its fits stay misfit
	}
	for i, argument := range arguments {
		at := l.position(c.fn, site, i)
		if at < 0 {
			return m // its fit stays misfit
		}
		declared := facts.ExprID(params[min(at, len(params)-1)])
		m.params[i] = l.eval(c.fn.scope, declared)
		m.fits[i] = l.fitDeclared(argument, c.fn.scope, declared)
		if e.Variadic && len(arguments) == len(params) && i == len(params)-1 { // an array may stand for them all
			if element := l.arrayElement(argument); element != nil {
				whole := l.fitDeclared(element, c.fn.scope, declared)
				m.fits[i], m.expanded = max(m.fits[i], whole), whole != exact
			}
		}
		if m.fits[i] == misfit {
			return m
		}
	}
	if l.isReified(c.fn) {
		l.specialize(&m, arguments, site)
	}
	return m
}

// appliesWhenever reports whether a takes the arguments if b does, whatever is unknown about them.
func (l *linker) appliesWhenever(a, b match) bool {
	for i := range a.fits {
		if a.fits[i] == possible && l.compareTypes(a.params[i], b.params[i]) != equal {
			return false
		}
	}
	return true
}

// isMoreSpecific reports whether a suits some argument better than b does, and none worse.
// Listing its parameters beats taking any number of them, and needing no default beats needing one.
// Among functions with labels, so does needing fewer.
func (l *linker) isMoreSpecific(a, b match) bool {
	if !l.appliesWhenever(a, b) {
		return false
	}
	_, _, aParams := l.parts(a.fn)
	_, _, bParams := l.parts(b.fn)
	if !a.expanded && b.expanded {
		return true
	}
	if a.expanded && !b.expanded && !slices.Contains(b.fits, possible) {
		return false
	}
	better := len(bParams) > len(aParams) && (len(aParams) == len(a.fits) || l.labelsOf(a.fn) != nil) || l.isPlainer(a.fn, b.fn)
	for i := range a.fits {
		x, y := a.fits[i], b.fits[i]
		switch {
		case x == y && l.compareTypes(a.params[i], b.params[i]) == equal:
		case x < y, y == possible && x < boxed: // what b may accept could be the more specific
			return false
		case x > y, l.fit(a.params[i], b.params[i]) >= subtype:
			better = true
		case l.fit(b.params[i], a.params[i]) >= subtype:
			return false
		}
	}
	return better
}

// chosenOverloads returns what a call of e means, or nothing if it has no overloads to choose from.
// Calling a class chooses among its constructors.
func (l *linker) chosenOverloads(e entity, site callSite) []candidate {
	if !l.mayBeOverloaded(e, site) {
		return nil
	}
	if l.decl(e.at).Kind.Callable() {
		return l.choose(l.overloads(e, site.count()), site)
	}
	first, ok := l.firstConstructor(e.at)
	if !ok {
		return nil
	}
	return l.choose(l.overloads(entity{at: first}, site.count()), site)
}

// overloadNumber returns the number by which edges know the declaration of c.
func (l *linker) overloadNumber(c candidate) graph.Overload {
	return graph.OverloadOf(l.facts(c.symbol.File), c.declaration)
}
