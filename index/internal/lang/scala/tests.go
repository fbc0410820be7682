package scala

import (
	"slices"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/lang/internal/extract"
	"skel/index/internal/lang/scala/internal/ast"
)

var (
	// testRunners take a title and then a body: test("title") { … }.
	testRunners = []string{"test", "property", "it", "they", "describe", "ignore", "suite"}
	// testVerbs stand between a title and a block: "A cart" should { … }, it should "add tax" in { … }.
	testVerbs = []string{"in", "ignore", "should", "must", "can", "when"}
)

// declareTest declares n as a test if it is one, and makes it the owner of what it holds.
func (x *extractor) declareTest(n node, c *context) {
	if c.class == facts.Top {
		return
	}
	at, title, signature := x.calledTest(n)
	if x.Kind(n) == ast.Infix {
		at, title, signature = x.wordedTest(n)
	}
	if at == none {
		return
	}
	// A test is Local even in the body of its class: it is code that the constructor runs, and no member.
	c.owner = x.declare(n, at, facts.Decl{Name: x.b.Intern(title), Signature: x.b.Store(signature), Parent: c.owner,
		Kind: facts.KindTest, Flags: facts.Local})
}

// calledTest reads test("title") { … } and property("title") = …. It returns the title's node, or none.
func (x *extractor) calledTest(n node) (at node, title, signature string) {
	head := x.owner(n)
	if x.Kind(head) != ast.Apply || x.Kind(x.owner(head)) != ast.Name {
		return none, "", ""
	}
	runner := x.name(x.owner(head))
	if !slices.Contains(testRunners, runner) || x.Kind(n) == ast.Assign && runner != "property" {
		return none, "", ""
	}
	at = x.firstArgument(head)
	for x.Kind(at) == ast.Select || x.Kind(at) == ast.Apply { // "title".tag(Slow)
		at = x.owner(at)
	}
	if x.Kind(at) != ast.String {
		return none, "", ""
	}
	title = extract.Title(x.unquoted(at))
	return at, title, extract.TestSignature(runner, title)
}

// wordedTest reads "title" in { … } and subject should "title" in { … }. It returns the title's node, or none.
func (x *extractor) wordedTest(n node) (at node, title, signature string) {
	if !slices.Contains(testVerbs, x.nameOf(n)) {
		return none, "", ""
	}
	head, body := x.owner(n), x.Kind(x.firstArgument(n))
	switch {
	case x.Kind(head) == ast.String && (body == ast.Block || body == ast.Lambda):
		title = extract.Title(x.unquoted(head))
		return head, title, `"` + title + `" ` + x.nameOf(n)
	case x.Kind(head) == ast.Infix && slices.Contains(testVerbs, x.nameOf(head)) && x.Kind(x.firstArgument(head)) == ast.String:
		at = x.firstArgument(head)
		title = extract.Title(x.unquoted(x.owner(head)) + " " + x.nameOf(head) + " " + x.unquoted(at))
		return at, title, `"` + title + `" ` + x.nameOf(n)
	default:
		return none, "", ""
	}
}

func (x *extractor) firstArgument(call node) node {
	arguments := x.operands(x.ChildOfKind(call, ast.Arguments))
	if len(arguments) == 0 {
		return none
	}
	return arguments[0]
}

// unquoted returns the text of n; that of a string is without its interpolator and quotes.
func (x *extractor) unquoted(n node) string {
	if x.Kind(n) != ast.String {
		return x.Text(n)
	}
	_, text, _ := strings.Cut(x.Text(n), `"`)
	if long, ok := strings.CutPrefix(text, `""`); ok {
		return strings.TrimSuffix(long, `"""`)
	}
	return strings.TrimSuffix(text, `"`)
}
