package java

import (
	"slices"
	"strings"

	"skel/index/internal/lang/internal/jvm"
)

// isTest reports whether a test runner would run a method: it is annotated so, or is JUnit 3's "public void testX()".
func (x *extractor) isTest(method node) bool {
	if slices.ContainsFunc(jvm.TestAnnotations, func(name string) bool { return x.hasAnnotation(method, name) }) {
		return true
	}
	modifiers := x.ChildOfKind(method, kModifiers)
	return strings.HasPrefix(x.Text(x.Child(method, fName)), "test") && x.Has(modifiers, tPublic) && !x.Has(modifiers, tStatic) &&
		x.Text(x.Child(method, fType)) == "void" && x.First(x.Child(method, fParameters)) == none
}
