package link

import (
	"slices"

	"skel/index/internal/facts"
)

// In a facts.Reified language a generic function competes with its plain namesakes. It does so as the function that it
// becomes at a site, and loses only where the two are then alike.

func (l *linker) isReified(fn *value) bool { return l.facts(fn.file).Info.Traits&facts.Reified != 0 }

// takesTypeArguments reports whether a function has as many type parameters as a site gives it. Where the site gives
// none, each must follow from an argument.
func (l *linker) takesTypeArguments(fn *value, site callSite) bool {
	if !l.isReified(fn) || site.more {
		return true
	}
	f := l.facts(fn.file)
	_, typeParams, params := l.parts(fn)
	if len(site.typeArgs) > 0 {
		return len(site.typeArgs) == len(typeParams)
	}
	return !slices.ContainsFunc(typeParams, func(typeParam uint32) bool {
		return !slices.ContainsFunc(params, func(param uint32) bool { return mentions(f, facts.ExprID(param), facts.ExprID(typeParam), 0) })
	})
}

// specialize judges the arguments of m again where their parameter's type is one of the function's own type parameters.
func (l *linker) specialize(m *match, arguments []*value, site callSite) {
	_, typeParams, _ := l.parts(m.fn)
	params := l.paramsFor(m.fn, site)
	for n, typeParam := range typeParams {
		var places []int
		for i := range min(len(arguments), len(params)) {
			if params[i] == typeParam {
				places = append(places, i)
			}
		}
		t, certainty := l.commonType(arguments, places)
		if n < len(site.typeArgs) {
			t, certainty = l.eval(site.scope, facts.ExprID(site.typeArgs[n])), exact
		}
		for _, i := range places {
			switch {
			case t != nil:
				m.params[i], m.fits[i] = t, l.fit(arguments[i], t)
				if arguments[i] == t {
					m.fits[i] = exact
				}
			case certainty == misfit, len(places) > 1:
				m.fits[i] = certainty
			}
		}
	}
}

// commonType returns the argument among some places that all the others suit. Without one, it says whether there may be one.
func (l *linker) commonType(arguments []*value, places []int) (*value, fit) {
	best := misfit
	for _, i := range places {
		t, worst := arguments[i], exact
		if t == nil || isNameless(t) {
			return nil, possible
		}
		if t.scalar && l.typeName(t) == facts.NullType {
			continue
		}
		for _, other := range places {
			if other != i {
				worst = min(worst, l.fit(arguments[other], t))
			}
		}
		if worst > possible {
			return t, worst
		}
		best = max(best, worst)
	}
	return nil, best
}

// isPlainer reports whether b is generic and a is not, or b takes more parameters as a bare type parameter.
func (l *linker) isPlainer(a, b *value) bool {
	weight := func(fn *value) int {
		_, typeParams, params := l.parts(fn)
		bare := 0
		for _, param := range params {
			if slices.Contains(typeParams, param) {
				bare++
			}
		}
		return min(len(typeParams), 1) + bare
	}
	return l.isReified(a) && weight(a) < weight(b)
}
