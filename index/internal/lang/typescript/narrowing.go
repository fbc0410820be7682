package typescript

import (
	"strings"

	"skel/index/internal/facts"
)

// guardMember holds the type that a type guard's result vouches for.
const guardMember = "%guard"

// maxNarrowing is how many levels up, and how many statements back, a test of a variable is looked for.
const maxNarrowing = 12

// narrowed returns the type that instanceof or a type guard has shown the name at n to have, or Unknown.
func (x *extractor) narrowed(n node) facts.ExprID {
	name := x.Text(n)
	for range maxNarrowing {
		holder, found := x.Parent(n), facts.Unknown
		switch field := x.Nodes[n].Field; {
		case field == fConsequence:
			found = x.implied(x.Child(holder, fCondition), name, true)
		case field == fAlternative:
			found = x.implied(x.Child(holder, fCondition), name, false)
		case field == fRight && x.Kind(holder) == kBinaryExpression:
			found = x.implied(x.Child(holder, fLeft), name, x.Has(holder, tAnd))
		case x.Kind(holder) == kStatementBlock:
			found = x.impliedByExits(n, name)
		}
		if found != facts.Unknown {
			return found
		}
		n = holder
	}
	return facts.Unknown
}

// impliedByExits looks for "if (!test) return" among the statements just before statement.
func (x *extractor) impliedByExits(statement node, name string) facts.ExprID {
	for s, i := x.Before(statement), 0; s != none && i < maxNarrowing; s, i = x.Before(s), i+1 {
		if x.Kind(s) != kIfStatement {
			continue
		}
		body := x.Child(s, fConsequence)
		if kind := x.Kind(body); kind == kReturnStatement || kind == kJump || x.Has(body, kReturnStatement) || x.Has(body, kJump) {
			if found := x.implied(x.Child(s, fCondition), name, false); found != facts.Unknown {
				return found
			}
		}
	}
	return facts.Unknown
}

// implied returns what is known of name when test has the given outcome.
func (x *extractor) implied(test node, name string, outcome bool) facts.ExprID {
	test = x.bare(test)
	switch operator := x.Kind(x.Child(test, fOperator)); {
	case operator == tNot:
		return x.implied(x.Child(test, fArgument), name, !outcome)
	case operator == tAnd && outcome, operator == tOr && !outcome:
		if found := x.implied(x.Child(test, fRight), name, outcome); found != facts.Unknown {
			return found
		}
		return x.implied(x.Child(test, fLeft), name, outcome)
	case !outcome:
	case operator == tInstanceof && x.Text(x.Child(test, fLeft)) == name:
		return x.b.New(x.value(x.Child(test, fRight)), nil, nil)
	case x.Kind(test) == kCallExpression && x.Text(x.argument(test, 0)) == name:
		// Whether the callee is a guard is not known here; by convention its name says so.
		if callee := x.calleeName(test); strings.HasPrefix(callee, "is") || strings.HasPrefix(callee, "has") {
			return x.member(x.value(test), guardMember)
		}
	}
	return facts.Unknown
}
