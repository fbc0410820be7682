package kotlin

import (
	"slices"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/lang/internal/extract"
	"skel/index/internal/lang/internal/jvm"
	"skel/index/internal/lang/kotlin/internal/ast"
)

func (x *extractor) isTest(function node) bool {
	return slices.ContainsFunc(jvm.TestAnnotations, func(name string) bool { return x.annotation(function, name) != none })
}

// testWords start a test or a group of them in Kotest and Spek.
var testWords = []string{"test", "describe", "context", "it", "should", "given", "when", "then", "and", "feature", "scenario", "expect"}

// declareTitledTest makes a symbol of `test("title") { … }` or `"title" { … }` in a class that extends a Spec.
func (x *extractor) declareTitledTest(call node, c *context) {
	if x.Child(x.ChildOfKind(call, ast.Arguments), ast.TrailingField) == none {
		return
	}
	callee, title := x.owner(call), x.operand(call)
	word := x.name(callee)
	if x.Kind(callee) == ast.String {
		word, title = "test", callee
	}
	if x.Kind(title) != ast.String || !slices.Contains(testWords, strings.TrimPrefix(strings.ToLower(word), "x")) {
		return
	}
	base := x.nameOf(x.superclass(max(x.Enclosing(call, ast.Class), x.Enclosing(call, ast.Object))))
	if !strings.HasSuffix(base, "Spec") && base != "Spek" {
		return
	}
	name := extract.Title(strings.Trim(x.Text(title), `"`))
	c.owner = x.declare(call, name, facts.Decl{Parent: c.owner, Kind: facts.KindTest, Flags: facts.Local,
		Signature: x.b.Store(extract.TestSignature(word, name))})
}
