package typescript

import (
	"strings"

	"skel/index/internal/facts"
)

// guardMember holds the type that a type guard's result vouches for.
const guardMember = "%guard"

// How many statements back, and how many levels of the tree up, a test of a variable is looked for.
const (
	maxNarrowing      = 12
	maxNarrowingDepth = 32
)

// noteTest remembers what n tests, so that only those names are looked at for narrowing.
func (x *extractor) noteTest(n node) {
	if subject := x.subjectOf(n); subject != none && x.size(subject) <= maxNameLength {
		x.tested[x.Text(subject)] = true
	}
}

// subjectOf returns a in "a instanceof B", "a.kind === 'b'", "switch (a.kind)" and "isB(a)", or none.
func (x *extractor) subjectOf(test node) node {
	switch x.Kind(test) {
	case kBinaryExpression:
		switch left := x.Child(test, fLeft); x.Kind(x.Child(test, fOperator)) {
		case tInstanceof:
			return left
		case tEquals, tDiffers:
			if x.Kind(left) == kMemberExpression && x.isTag(x.Child(test, fRight)) {
				return x.Child(left, fObject)
			}
		}
	case kSwitchBody:
		if tag := x.bare(x.Child(x.Parent(test), fValue)); x.Kind(tag) == kMemberExpression {
			return x.Child(tag, fObject)
		}
	case kCallExpression:
		// Whether the callee is a guard is not known here; by convention its name says so.
		if callee := x.calleeName(test); strings.HasPrefix(callee, "is") || strings.HasPrefix(callee, "has") || strings.HasPrefix(callee, "assert") {
			return x.argument(test, 0)
		}
	}
	return none
}

// isTag reports whether n may be the text that tells a union's members apart: a string or an enum's member.
func (x *extractor) isTag(n node) bool {
	return x.Kind(n) == kString || x.Kind(n) == kMemberExpression && x.isConstant(n)
}

// tag is the value of n, for which isTag holds.
func (x *extractor) tag(n node) facts.ExprID {
	if text, ok := x.stringValue(n); ok {
		return x.b.String(text)
	}
	return x.value(n)
}

// byTag keeps those alternatives of a union whose member name may hold tag, or without keep, may hold another.
func (x *extractor) byTag(union facts.ExprID, name string, tag node, keep bool) facts.ExprID {
	return x.b.Filter(union, x.b.Object([]facts.Property{{Name: name, Expr: x.tag(tag)}}), keep)
}

// A narrowing is the type of one name, as the tests around a use of it are met from the inside out.
type narrowing struct {
	name  string
	known facts.ExprID
	final bool // a test has named the type outright
}

// narrowed returns the declared type of the name or property at n, as the tests that lead there refine it.
func (x *extractor) narrowed(n node, declared facts.ExprID) facts.ExprID {
	if x.Nodes[n].Field != fObject || len(x.tested) == 0 || x.size(n) > maxNameLength || !x.tested[x.Text(n)] {
		return declared
	}
	t := narrowing{name: x.Text(n), known: declared}
	for i := 0; i < maxNarrowingDepth && n != none && !t.final; i++ {
		holder := x.Parent(n)
		switch field := x.Nodes[n].Field; {
		case field == fConsequence, field == fAlternative:
			x.imply(&t, x.Child(holder, fCondition), field == fConsequence)
		case field == fRight && (x.Has(holder, tAnd) || x.Has(holder, tOr)):
			x.imply(&t, x.Child(holder, fLeft), x.Has(holder, tAnd))
		case x.Kind(holder) == kStatementBlock:
			x.implyByExits(&t, n)
		case x.Kind(holder) == kSwitchBody:
			x.implyByCase(&t, n)
		}
		n = holder
	}
	return t.known
}

// implyByExits looks for "if (!test) return" and for assertions among the statements just before statement.
func (x *extractor) implyByExits(t *narrowing, statement node) {
	for s, i := x.Before(statement), 0; s != none && i < maxNarrowing; s, i = x.Before(s), i+1 {
		switch x.Kind(s) {
		case kIfStatement:
			if x.exits(x.Child(s, fConsequence)) {
				x.imply(t, x.Child(s, fCondition), false)
			}
		case kExpressionStatement:
			if call := x.operand(s, 0); strings.HasPrefix(x.calleeName(call), "assert") {
				x.imply(t, call, true)
				x.imply(t, x.argument(call, 0), true)
			}
		}
	}
}

func (x *extractor) exits(statement node) bool {
	kind := x.Kind(statement)
	return kind == kReturnStatement || kind == kJump || x.Has(statement, kReturnStatement) || x.Has(statement, kJump)
}

// implyByCase keeps what has the tag of a case, or of the empty cases that fall through to it.
func (x *extractor) implyByCase(t *narrowing, clause node) {
	body := x.Parent(clause)
	if x.Text(x.subjectOf(body)) != t.name {
		return
	}
	name := x.Text(x.Child(x.bare(x.Child(x.Parent(body), fValue)), fProperty))
	var kept []facts.ExprID
	for c := clause; c == clause || x.Kind(c) == kComment || c != none && x.Child(c, fBody) == none; c = x.Before(c) {
		if tag := x.Child(c, fValue); x.isTag(tag) && len(kept) < maxNarrowing {
			kept = append(kept, x.byTag(t.known, name, tag, true))
		} else if x.Kind(c) != kComment {
			return
		}
	}
	t.known = x.b.Union(kept...)
}

// imply adds what is known when test has the given outcome.
func (x *extractor) imply(t *narrowing, test node, outcome bool) {
	test = x.bare(test)
	var named facts.ExprID
	switch operator := x.Kind(x.Child(test, fOperator)); {
	case t.final:
	case operator == tNot:
		x.imply(t, x.Child(test, fArgument), !outcome)
	case operator == tAnd && outcome, operator == tOr && !outcome:
		x.imply(t, x.Child(test, fRight), outcome)
		x.imply(t, x.Child(test, fLeft), outcome)
	case x.Text(x.subjectOf(test)) != t.name:
	case operator == tEquals, operator == tDiffers:
		name := x.Text(x.Child(x.Child(test, fLeft), fProperty))
		t.known = x.byTag(t.known, name, x.Child(test, fRight), outcome == (operator == tEquals))
	case operator == tInstanceof:
		named = x.b.New(x.value(x.Child(test, fRight)), nil, nil)
	default:
		named = x.member(x.value(test), guardMember)
	}
	if named != facts.Unknown && outcome {
		t.known, t.final = x.b.Merge(named, t.known), true
	} else if named != facts.Unknown {
		t.known = x.b.Filter(t.known, named, false)
	}
}

// isConstant goes by convention: only a constant, or what holds constants, starts with a capital.
func (x *extractor) isConstant(n node) bool {
	if !x.isDottedName(n) {
		return false
	}
	last := x.Text(x.Child(n, fProperty))
	return startsUpper(x.Text(n)) || startsUpper(last) && last == strings.ToUpper(last)
}
