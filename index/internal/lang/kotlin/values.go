package kotlin

import (
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/lang/internal/jvm"
	"skel/index/internal/lang/kotlin/internal/ast"
)

// value returns the type of an expression.
func (x *extractor) value(n node) facts.ExprID {
	switch x.Kind(n) {
	case ast.Literal:
		return x.literal(x.Text(n))
	case ast.String:
		return x.builtin("String")
	case ast.Is:
		return x.primitive("Boolean")
	case ast.Cast:
		return x.lowerType(x.typeOf(n))
	case ast.Object:
		return x.b.Self(x.marks[n].owner)
	case ast.Call:
		if jvm.IsTypeName(x.lastName(x.owner(n))) { // calling a dependency's class tells at least its name
			return x.first(x.call(n), x.b.Instance(x.callee(n)))
		}
		return x.call(n)
	case ast.Infix:
		return x.call(n)
	case ast.Property, ast.Jump, ast.Assign, ast.For, ast.While:
		return facts.Unknown
	}
	return x.lowering.Once(n, x.lowerValue)
}

func (x *extractor) literal(text string) facts.ExprID {
	if text[0] != '\'' && text != "true" && text != "null" && strings.ContainsAny(text, "uU") {
		return facts.External
	}
	return jvm.Literal(&x.b, text)
}

func (x *extractor) lowerValue(n node) facts.ExprID {
	switch x.Kind(n) {
	case ast.Name:
		return x.narrowed(x.Text(n), n, none, x.valueOfName(n))
	case ast.Select:
		return x.narrowed(x.Text(n), n, none, x.property(n, evaluating))
	case ast.This:
		return x.this(n)
	case ast.SuperRef:
		if x.typeOf(n) != none {
			return x.lowerType(x.typeOf(n))
		}
		return x.b.Super(x.marks[x.classAround(n, x.nameOf(n))].owner)
	case ast.Paren, ast.Block:
		return x.value(x.Last(n))
	case ast.Unary:
		if operator := x.nameOf(n); operator == "!" {
			return x.primitive("Boolean")
		}
		return x.value(x.owner(n))
	case ast.Binary:
		return x.binary(n)
	case ast.Index:
		all := x.value(x.owner(n))
		return x.first(x.impliedResult(n, all, "get", x.argumentValues(n)...), x.b.Element(all, 0))
	case ast.If:
		return x.either(x.valueOf(n), x.Child(n, ast.ElseField))
	case ast.Try:
		return x.either(x.valueOf(n), x.valueOf(x.ChildOfKind(n, ast.Catch)))
	case ast.When:
		var results []node
		for _, branch := range x.all(n, ast.Branch) {
			results = append(results, x.valueOf(branch))
		}
		return x.either(results...)
	case ast.Lambda:
		result := x.Last(x.valueOf(n))
		if strings.HasPrefix(x.Text(result), "return@") {
			result = x.valueOf(result)
		}
		return x.b.Func(nil, nil, false, x.value(result))
	case ast.Fun:
		return x.function(nil, x.params(n), false, x.result(n))
	case ast.Reference:
		return x.reference(n)
	}
	return facts.Unknown
}

func (x *extractor) valueOfName(n node) facts.ExprID {
	b := x.local(x.name(n), n, facts.AsValue)
	implicit := x.implicitVariable(n)
	switch {
	case implicit != none && (b == nil || b.At < implicit && x.Kind(implicit) == ast.Lambda):
		return x.implicitValue(n)
	case b != nil && b.Decl == facts.Top:
		return x.variable(b.At)
	}
	return x.property(n, evaluating)
}

// implicitValue returns the type of "field" or "it". A lambda that is given no parameter sees the "it" around it.
func (x *extractor) implicitValue(n node) facts.ExprID {
	holder := x.implicitVariable(n)
	if x.Kind(holder) == ast.Accessor {
		return x.variable(x.Parent(holder))
	}
	var found readings
	for ; holder != none && len(found) < maxReceivers; holder = x.lambdaWithIt(holder) {
		if found.add(x.b.Param(x.expectedOfLambda(holder), 0)); passesIt(x.labelOf(holder)) {
			break
		}
	}
	return x.first(found...)
}

// passesIt reports whether a function of the standard library surely gives its lambda a parameter, known or not.
func passesIt(function string) bool {
	switch function {
	case "let", "also", "use", "takeIf", "forEach", "map", "filter", "flatMap", "mapNotNull", "any", "all":
		return true
	}
	return false
}

// maxBranches bounds the branches that are asked for the type of a conditional expression.
const maxBranches = 4

// either returns the type of the first branch that tells one.
func (x *extractor) either(branches ...node) facts.ExprID {
	var found readings
	for _, branch := range branches {
		if x.Kind(branch) == ast.Block {
			branch = x.Last(branch)
		}
		if x.Text(branch) != "null" && len(found) < maxBranches {
			found.add(x.value(branch))
		}
	}
	return x.first(found...)
}

func (x *extractor) binary(n node) facts.ExprID {
	operator := x.nameOf(n)
	if operator == "?:" {
		return x.either(x.owner(n), x.operand(n))
	}
	name := operatorName(operator)
	if name == "" {
		return x.primitive("Boolean")
	}
	left, right := x.value(x.owner(n)), x.value(x.operand(n))
	switch {
	case x.Kind(x.owner(n)) == ast.String:
		return left
	case strings.HasPrefix(operator, ".."):
		return x.builtin("Iterable", left)
	case x.b.IsPlain(right) && right != x.primitive("Int") && x.b.IsPlain(left): // the wider of two numbers
		return right
	}
	return x.first(x.impliedResult(n, left, name, right), left)
}

// reference returns the type of "a::b".
func (x *extractor) reference(n node) facts.ExprID {
	if x.nameOf(n) == "class" {
		return x.builtin("KClass", x.classValue(x.owner(n)))
	}
	target := x.referenced(n)
	return x.b.Func(nil, nil, false, x.first(x.b.Call(target, nil, nil), x.b.Get(target)))
}
