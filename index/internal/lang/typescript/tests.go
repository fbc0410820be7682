package typescript

import (
	"slices"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/lang/internal/extract"
)

// A test's callee is a runner, then any modifiers: it, test.describe.serial, it.skipIf(slow).each(table).
var (
	testRunners = []string{"describe", "fdescribe", "xdescribe", "it", "fit", "xit", "test", "ftest", "xtest",
		"suite", "fsuite", "xsuite", "context", "fcontext", "xcontext", "specify", "fspecify", "xspecify"}
	// testGlobals hold a runner named "test".
	testGlobals   = []string{"Deno", "QUnit"}
	testModifiers = []string{"only", "skip", "todo", "concurrent", "sequential", "shuffle", "serial", "parallel",
		"describe", "fail", "fails", "failing", "fixme", "ignore"}
	// These modifiers are called, or tag a template, before the title is given.
	conditionModifiers = []string{"skipIf", "runIf", "if"}
	tableModifiers     = []string{"each", "for"}
)

// maxTestWrappers bounds the calls around a test's function, as in fakeAsync(inject([A], () => …)).
const maxTestWrappers = 3

// A testCallee is what a call that has the shape of a test calls.
type testCallee struct {
	root  node   // the name that it starts with
	text  string // without the modifiers' arguments: "it.skip.each"
	table bool   // the test's parameters are a row of a table
}

// A pendingTest waits for the scopes, to learn whether its runner is a function of the file's own.
type pendingTest struct {
	call, runner node
}

// declareTest declares call as a test if it is one. The test then owns all of the call.
func (x *extractor) declareTest(call node, c *context) {
	callee, ok := x.testCallee(x.Child(call, fFunction), c.testHandle)
	if !ok || x.notTests[call] {
		return
	}
	title, function := x.testArguments(call)
	if title == none || function == none && !strings.HasSuffix(callee.text, ".todo") {
		return
	}
	text := x.Text(title)
	if kind := x.Kind(title); len(text) >= 2 && (kind == kString || kind == kTemplateString) {
		text = text[1 : len(text)-1]
	}
	d := declaration{at: call, name: title, text: extract.Title(text), parent: c.owner, kind: facts.KindTest}
	if c.local {
		d.flags = facts.Local
	}
	id := x.declare(d)
	x.b.Decl(id).Signature = x.b.Store(extract.TestSignature(callee.text, d.text))
	if x.Text(callee.root) != x.Text(c.testHandle) {
		x.tests = append(x.tests, pendingTest{call, callee.root})
	}
	if handle := x.firstParameter(function); handle != none && !callee.table {
		c.testHandle = handle
	}
}

// testCallee reads n as a runner with its modifiers. The parameter handle of an enclosing test runs subtests.
func (x *extractor) testCallee(n, handle node) (testCallee, bool) {
	called := x.Kind(n) == kCallExpression
	if called {
		n = x.Child(n, fFunction)
	}
	if x.Kind(n) == kIdentifier {
		return testCallee{root: n, text: x.Text(n)}, !called && slices.Contains(testRunners, x.Text(n))
	}
	if x.Kind(n) != kMemberExpression {
		return testCallee{}, false
	}
	object, name := x.Child(n, fObject), x.Text(x.Child(n, fProperty))
	if name == "test" && !called && x.Kind(object) == kIdentifier {
		holder := x.Text(object)
		return testCallee{root: object, text: holder + ".test"}, holder == x.Text(handle) || slices.Contains(testGlobals, holder)
	}
	table := slices.Contains(tableModifiers, name)
	known := slices.Contains(testModifiers, name)
	if called {
		known = table || slices.Contains(conditionModifiers, name)
	}
	if !known {
		return testCallee{}, false
	}
	callee, ok := x.testCallee(object, handle)
	callee.text += "." + name
	callee.table = callee.table || table
	return callee, ok
}

// testArguments returns the title and the function of a test; either may be none.
func (x *extractor) testArguments(call node) (title, function node) {
	title = x.bare(x.argument(call, 0))
	switch {
	case x.isFunction(title):
		return none, none
	case x.Kind(title) == kObject: // Deno.test({ name, fn })
		for m := range x.Children(title) {
			if x.memberName(m) == "fn" {
				return x.property(title, "name"), m
			}
		}
		return x.property(title, "name"), x.testFunction(x.argument(call, 1), maxTestWrappers)
	}
	function = x.testFunction(x.argument(call, 1), maxTestWrappers)
	if function == none { // options come first
		function = x.testFunction(x.argument(call, 2), maxTestWrappers)
	}
	return title, function
}

// testFunction returns the function that n is, or that it passes through so many calls, or none.
func (x *extractor) testFunction(n node, wrappers int) node {
	n = x.bare(n)
	if x.isFunction(n) {
		return n
	}
	if x.Kind(n) != kCallExpression || wrappers == 0 {
		return none
	}
	for argument := range x.Children(x.Child(n, fArguments)) {
		if function := x.testFunction(argument, wrappers-1); function != none {
			return function
		}
	}
	return none
}

// isTestArgument reports whether n is given to a test's call, so that a method of it is the test's own code.
func (x *extractor) isTestArgument(n node) bool {
	arguments := x.Parent(n)
	return x.Kind(arguments) == kArguments && x.b.Decl(x.marks[x.Parent(arguments)].decl).Kind == facts.KindTest
}

// firstParameter returns the name of a function's first parameter, or none.
func (x *extractor) firstParameter(function node) node {
	name := x.Child(function, fParameter)
	if name == none {
		name = x.Child(x.operand(x.Child(function, fParameters), 0), fPattern)
	}
	if x.Kind(name) != kIdentifier {
		return none
	}
	return name
}

// rejectOwnRunners notes the calls that were taken for tests but call the file's own function or a parameter,
// and reports whether there were any. Another variable may well hold a runner: const test = base.extend(…).
func (x *extractor) rejectOwnRunners() bool {
	for _, test := range x.tests {
		b := x.scopes.Find(x.Text(test.runner), test.runner, facts.AsValue)
		if b == nil {
			continue
		}
		holder := x.Kind(x.Parent(b.At))
		if x.b.Decl(b.Decl).Kind == facts.KindFunction || holder == kParameter || holder == kArrowFunction {
			x.notTests[test.call] = true
		}
	}
	return len(x.notTests) > 0
}
