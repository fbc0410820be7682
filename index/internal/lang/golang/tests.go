package golang

import (
	"go/ast"
	"go/token"
	"strings"
	"unicode"
	"unicode/utf8"

	"skel/index/internal/facts"
	"skel/index/internal/lang/internal/extract"
)

// isTestFunction reports whether go test would run f, or a suite would if f is a method.
func isTestFunction(f *ast.FuncDecl) bool {
	name := f.Name.Name
	if f.Recv != nil {
		return hasTestPrefix(name, "Test")
	}
	return name != "TestMain" && hasTestPrefix(name, "Test", "Benchmark", "Fuzz", "Example")
}

// hasTestPrefix follows go test, for which Testify is no test.
func hasTestPrefix(name string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if rest, ok := strings.CutPrefix(name, prefix); ok {
			next, _ := utf8.DecodeRuneInString(rest)
			return !unicode.IsLower(next)
		}
	}
	return false
}

// declareSubtest declares t.Run("title", func…) within a test, and returns Top for any other call.
// A computed title such as tt.name says less than the name of the enclosing test, so it declares nothing.
func (x *extractor) declareSubtest(call *ast.CallExpr) facts.DeclID {
	callee, ok := call.Fun.(*ast.SelectorExpr)
	if !ok || x.quiet || callee.Sel.Name != "Run" || len(call.Args) != 2 {
		return facts.Top
	}
	literal, ok := call.Args[0].(*ast.BasicLit)
	if !ok || literal.Kind != token.STRING || len(literal.Value) < 2 || !x.isSubtestBody(call.Args[1]) {
		return facts.Top
	}
	title, runner := extract.Title(literal.Value[1:len(literal.Value)-1]), "Run"
	if receiver, ok := callee.X.(*ast.Ident); ok {
		runner = receiver.Name + ".Run"
	}
	d := declaration{name: &ast.Ident{Name: title, NamePos: literal.Pos()}, extent: call, signature: extract.TestSignature(runner, title)}
	d.Parent, d.Kind, d.Flags = x.owner, facts.KindTest, facts.Local
	return x.declare(d)
}

// isSubtestBody tells a subtest from a function given to some other Run: it is inside a test, and takes
// a *testing.T or *testing.B, or in a suite's method nothing.
func (x *extractor) isSubtestBody(e ast.Expr) bool {
	test := x.b.Decl(x.owner)
	for test.Kind == facts.KindTest {
		test = x.b.Decl(test.Parent)
	}
	function, ok := e.(*ast.FuncLit)
	if !ok || test.Flags&facts.NamedTest == 0 {
		return false
	}
	params := fieldsOf(function.Type.Params)
	if len(params) == 0 {
		return test.Kind == facts.KindMethod
	}
	t, ok := pointee(params[0].Type).(*ast.SelectorExpr)
	return ok && x.bindingOf(t.X).path == "testing"
}
