package python

import (
	"slices"
	"sort"

	"skel/index/internal/facts"
)

// A scope is a module, a class, a function, a comprehension, or the type parameters around one of them.
// Unlike in extract.Scopes, a name holds for the whole of its scope and has many sites.
type scope struct {
	node  node
	outer *scope
	decl  facts.DeclID // of a class or function
	names map[string]*variable
	// fields are a class's instance attributes, which its body does not see as names.
	fields map[string]*variable
	// elsewhere holds the names that a global or nonlocal statement hands to another scope.
	elsewhere       map[string]*scope
	returns, yields []node
	guards          map[string][]guard // by the text of what is tested
}

// A variable is a name within one scope.
type variable struct {
	scope *scope
	decl  facts.DeclID // its first, if it is a symbol
	sites []site       // in the order of the walk
	used  bool
}

// A site is a place that binds a name.
type site struct {
	name node
	from node         // the first node that sees it
	decl facts.DeclID // of a function or class
}

func (x *extractor) open(n node, outer *scope) *scope {
	s := &scope{node: n, outer: outer}
	x.opened[n] = s
	return s
}

func (x *extractor) isClass(s *scope) bool { return s != nil && x.Kind(s.node) == kClass }

// holdsSymbols reports whether the variables of s are declarations.
func (x *extractor) holdsSymbols(s *scope) bool { return s == x.module || x.isClass(s) }

// variableIn returns the variable that binding name in s changes.
func (x *extractor) variableIn(s *scope, name string) *variable {
	if other := s.elsewhere[name]; other != nil {
		s = other
	}
	if s.names[name] == nil {
		s.names = with(s.names, name, &variable{scope: s})
	}
	return s.names[name]
}

func with[V any](m map[string]V, key string, value V) map[string]V {
	if m == nil {
		m = map[string]V{}
	}
	m[key] = value
	return m
}

func (x *extractor) bind(s *scope, at site) *variable {
	v := x.variableIn(s, x.Text(at.name))
	v.sites = append(v.sites, at)
	x.marks[at.name].notUse = true
	return v
}

// redirect reads a global or nonlocal statement.
func (x *extractor) redirect(n node, s *scope) {
	for _, written := range x.Operands(n) {
		name, target := x.Text(written), x.module
		for outer := s.outer; x.Kind(n) == kNonlocal && outer != nil && outer != x.module; outer = outer.outer {
			if x.Kind(outer.node) == kFunction && (target == x.module || target.names[name] == nil && outer.names[name] != nil) {
				target = outer
			}
		}
		s.elsewhere = with(s.elsewhere, name, target)
	}
}

// find returns the variable that a name means at a node, or nil. A class's names are seen only by its own
// body, and only once they are bound.
func (x *extractor) find(name string, at node) *variable {
	direct := true
	for s := x.marks[at].scope; s != nil; s = s.outer {
		if other := s.elsewhere[name]; other != nil {
			return other.names[name]
		}
		if v := s.names[name]; v != nil && (!x.isClass(s) || direct && x.boundInClass(v, at)) {
			return v
		}
		direct = direct && x.Kind(s.node) == kTypeParameters
	}
	return nil
}

// boundInClass also lets an annotation name a nested class that comes later.
func (x *extractor) boundInClass(v *variable, at node) bool {
	first := v.sites[0]
	return first.from <= at || x.marks[at].inType && x.Kind(x.Parent(first.name)) == kClass
}

// maxSites bounds the assignments that make up a variable's type.
const maxSites = 8

func (v *variable) firstSites() []site { return v.sites[:min(len(v.sites), maxSites)] }

// reaching returns the sites whose value v may hold at a node: back to the last one that is sure to have run.
func (x *extractor) reaching(v *variable, at node) []site {
	s := x.marks[at].scope
	for s != v.scope && x.Kind(s.node) == kComprehension {
		s = s.outer
	}
	if len(v.sites) == 1 || s != v.scope || x.Kind(s.node) == kComprehension {
		return v.firstSites()
	}
	var found []site
	before := sort.Search(len(v.sites), func(i int) bool { return v.sites[i].name >= at })
	for _, candidate := range slices.Backward(v.sites[max(0, before-2*maxSites):before]) {
		block := x.Enclosing(candidate.name, kBlock)
		if candidate.from > at || x.isOtherBranch(block, at) {
			continue
		}
		if found = append(found, candidate); x.Contains(block, at) {
			break
		}
	}
	// What starts as None is set further down a loop.
	if !slices.ContainsFunc(found, func(s site) bool { return x.Kind(x.assigned(s.name)) != kNone }) {
		return v.firstSites()
	}
	return found
}

// isOtherBranch reports whether block and at are in different branches of one if statement.
func (x *extractor) isOtherBranch(block, at node) bool {
	statement := x.Parent(block)
	if x.Kind(statement) == kElif {
		statement = x.Parent(statement)
	}
	return x.Kind(statement) == kIf && x.Contains(statement, at) && !x.Contains(block, at)
}

// assigned returns the value in "target = … = value", or none.
func (x *extractor) assigned(target node) node {
	if x.Nodes[target].Field != fLeft {
		return none
	}
	value := x.Parent(target)
	if x.Kind(value) != kAssignment {
		return none
	}
	for x.Kind(value) == kAssignment {
		value = x.Child(value, fRight)
	}
	return value
}

// classOf returns the class of which a scope is a method, or nil.
func (x *extractor) classOf(function *scope) *scope {
	outer := function.outer
	if outer != nil && x.Kind(outer.node) == kTypeParameters {
		outer = outer.outer
	}
	if x.Kind(function.node) != kFunction || !x.isClass(outer) {
		return nil
	}
	return outer
}

// classAround returns the class of the nearest method around a node, or nil.
func (x *extractor) classAround(n node) *scope {
	for s := x.marks[n].scope; s != nil; s = s.outer {
		if class := x.classOf(s); class != nil {
			return class
		}
	}
	return nil
}
