package scala

import (
	"skel/index/internal/facts"
	"skel/index/internal/lang/scala/internal/ast"
)

// fieldsPrefix and an extractor's name make the hidden member that holds what its pattern takes apart.
const fieldsPrefix = "%case "

// variable returns the type of the variable or parameter that is declared by the name at n.
func (x *extractor) variable(name node) facts.ExprID { return x.lowering.Once(name, x.lowerVariable) }

func (x *extractor) lowerVariable(name node) facts.ExprID {
	n := x.Parent(name)
	switch t := x.Child(n, ast.TypeField); {
	case x.Kind(n) == ast.SelfType:
		return x.this(x.marks[n].class)
	case x.Kind(n) != ast.Param:
		return x.matched(name)
	case t != none:
		return x.lowerType(t)
	default:
		return x.b.Param(x.expected(x.Parent(x.Parent(n))), x.position(n))
	}
}

// matched returns the type of the value that a pattern is matched against, narrowed by what the pattern says.
func (x *extractor) matched(pattern node) facts.ExprID {
	switch parent := x.Parent(pattern); x.Kind(parent) {
	case ast.Val:
		return x.declaredType(parent)
	case ast.Generator:
		return x.elementOf(x.value(x.Child(parent, ast.ValueField)))
	case ast.Case:
		cases := x.Parent(parent)
		if match := x.Parent(cases); x.Kind(match) == ast.Match {
			return x.value(x.owner(match))
		}
		return x.b.Param(x.expected(cases), 0)
	case ast.Typed:
		return x.lowerType(x.Child(parent, ast.TypeField))
	case ast.Bind:
		if inner := x.Child(parent, ast.PatternField); inner != pattern {
			return x.b.First(x.narrowed(inner), x.matched(parent))
		}
		return x.matched(parent)
	case ast.Tuple:
		if len(x.operands(parent)) == 1 {
			return x.matched(parent)
		}
		return x.b.Element(x.whole(parent), x.position(pattern))
	case ast.Extractor:
		return x.b.Element(x.lowering.Once(parent, x.extracted), x.position(pattern))
	default:
		return facts.Unknown
	}
}

// whole is matched for a pattern with parts, which all ask for it.
func (x *extractor) whole(pattern node) facts.ExprID { return x.lowering.Once(pattern, x.matched) }

// narrowed returns the type that a pattern demands, if it says.
func (x *extractor) narrowed(pattern node) facts.ExprID {
	switch inner := x.operands(pattern); {
	case x.Kind(pattern) == ast.Typed:
		return x.lowerType(x.Child(pattern, ast.TypeField))
	case x.Kind(pattern) == ast.Extractor:
		return x.b.New(x.reference(x.owner(pattern)), nil, nil)
	case x.Kind(pattern) == ast.Tuple && len(inner) == 1:
		return x.narrowed(inner[0])
	default:
		return facts.Unknown
	}
}

// extracted returns a tuple of what an extractor yields: by its unapply, or as the fields of a case class.
// The subject is asked before the class, since it knows the type arguments.
func (x *extractor) extracted(n node) facts.ExprID {
	name := x.owner(n)
	subject, extractor := x.matched(n), x.reference(name)
	unapplied := x.b.Get(x.member(x.b.Call(x.member(extractor, "unapply", asTerm), nil, []facts.ExprID{subject}), "get", asTerm))
	if len(x.inField(n, ast.PatternField)) == 1 && unapplied != facts.Unknown {
		unapplied = x.b.Tuple(unapplied)
	}
	fields := fieldsPrefix + x.name(max(name, x.Child(name, ast.NameField)))
	return x.b.Get(x.b.First(x.b.First(x.member(subject, fields, asTerm), x.member(x.narrowed(n), fields, asTerm)), unapplied))
}

// elementOf returns what a generator draws from a value: that which its map passes on.
func (x *extractor) elementOf(source facts.ExprID) facts.ExprID {
	passed := func(method string) facts.ExprID {
		return x.b.Param(x.b.Argument(x.b.Call(x.member(source, method, asTerm), nil, []facts.ExprID{facts.Unknown}), 0), 0)
	}
	return x.b.First(passed("map"), passed("foreach"))
}

// placeholder returns the type of an underscore that stands for a parameter.
func (x *extractor) placeholder(n node) facts.ExprID {
	section := n
	for section != none && x.Kind(section) != ast.Section {
		section = x.Parent(section)
	}
	index := 0
	for c := section + 1; section != none && c < n; c++ {
		if x.Kind(c) == ast.Section {
			c = x.Nodes[c].After - 1
		} else if x.Kind(c) == ast.Placeholder {
			index++
		}
	}
	return x.b.Param(x.expected(section), index)
}
