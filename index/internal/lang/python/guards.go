package python

import (
	"slices"

	"skel/index/internal/facts"
)

// A guard says that within a range of nodes a value is an instance of a class.
type guard struct {
	from, to node
	class    node
}

// maxGuards bounds the tests of one value that are looked through, the latest first.
const maxGuards = 64

// noteGuards reads the isinstance tests by which n decides what runs.
func (x *extractor) noteGuards(n node, s *scope) {
	after := func(n node) node { return x.Nodes[n].After }
	switch first := x.First(n); x.Kind(n) {
	case kIf, kElif:
		body := x.Child(n, fBody)
		x.guard(s, first, true, body, after(body))
		end := after(n)
		if statements := x.Operands(body); x.Kind(n) == kIf && len(statements) > 0 {
			if last := x.Kind(statements[len(statements)-1]); last == kExit || last == kReturn {
				end = after(x.Parent(n))
			}
		}
		x.guard(s, first, false, after(body), end)
	case kAssert:
		x.guard(s, first, true, after(n), after(x.Parent(n)))
	case kBoolean:
		x.guard(s, first, x.Has(n, tAnd), after(first), after(n))
	case kConditional:
		if operands := x.Operands(n); len(operands) == 3 {
			x.guard(s, operands[1], true, first, after(first))
			x.guard(s, operands[1], false, operands[2], after(n))
		}
	case kIfClause:
		if element := x.Child(x.Parent(n), fBody); x.Kind(x.Parent(n)) == kComprehension {
			x.guard(s, first, true, element, after(element))
		}
	case kCase:
		subject := x.Child(x.Enclosing(n, kMatch), fValue)
		if class := x.patternClass(first); class != none {
			s.addGuard(x.Text(subject), guard{after(first), after(n), class})
		}
	}
}

// patternClass returns the class in "case Class(…)" or "case Class(…) as name", or none.
func (x *extractor) patternClass(pattern node) node {
	for x.Kind(pattern) == kCasePattern || x.Kind(pattern) == kAs {
		pattern = x.First(pattern)
	}
	if x.Kind(pattern) != kClassPattern {
		return none
	}
	return x.First(pattern)
}

// guard notes what holds in a range because a test came out as given.
func (x *extractor) guard(s *scope, test node, outcome bool, from, to node) {
	x.guardWithin(s, test, outcome, guard{from: from, to: to}, maxSites)
}

func (x *extractor) guardWithin(s *scope, test node, outcome bool, g guard, depth int) {
	switch test = x.unwrapped(test); {
	case depth == 0:
	case x.Kind(test) == kNot:
		x.guardWithin(s, x.First(test), !outcome, g, depth-1)
	case x.Kind(test) == kBoolean && x.Has(test, tAnd) == outcome:
		for _, part := range x.Operands(test) {
			x.guardWithin(s, part, outcome, g, depth-1)
		}
	case x.Kind(test) == kCall && outcome && x.lastName(test) == "isinstance":
		// That it is a list would only lose the type of its elements.
		if arguments := x.Operands(x.Child(test, fArguments)); len(arguments) == 2 && !x.isContainer(arguments[1]) {
			subject := x.unwrapped(arguments[0])
			if g.class = arguments[1]; x.Kind(subject) == kWalrus {
				subject = x.First(subject)
			}
			s.addGuard(x.Text(subject), g)
		}
	}
}

func (x *extractor) isContainer(class node) bool {
	if x.Kind(class) == kTuple {
		class = x.First(class)
	}
	name := x.lastName(class)
	return name == "tuple" || preludeName(name) == "list" || preludeName(name) == "dict"
}

func (s *scope) addGuard(subject string, g guard) {
	s.guards = with(s.guards, subject, append(s.guards[subject], g))
}

// narrowed returns the type that a guard gives to a name or an attribute, unless it was assigned since.
func (x *extractor) narrowed(n node) facts.ExprID {
	for s := x.marks[n].scope; s != nil; s = s.outer {
		guards := s.guards[x.Text(n)]
		if started := slices.IndexFunc(guards, func(g guard) bool { return g.from > n }); started >= 0 {
			guards = guards[:min(len(guards), started+1)]
		}
		for _, g := range slices.Backward(guards[max(0, len(guards)-maxGuards):]) {
			if g.from <= n && n < g.to && !x.assignedSince(n, g.from) {
				return x.typeOf(g.class)
			}
		}
		if x.Kind(s.node) != kComprehension {
			break
		}
	}
	return facts.Unknown
}

func (x *extractor) assignedSince(name, from node) bool {
	v := x.find(x.Text(name), name)
	return v != nil && slices.ContainsFunc(x.reaching(v, name), func(s site) bool { return s.name >= from && s.from <= name })
}
