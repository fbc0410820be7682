package csharp

import (
	"slices"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/lang/internal/extract"
)

// maxAttribute is the longest argument list of an attribute that is shown; it may hold a route.
const maxAttribute = 80

// testAttributes mark a test in xUnit, NUnit and MSTest.
var testAttributes = []string{"Test", "TestCase", "TestCaseSource", "TestMethod", "DataTestMethod"}

// describe gives a declaration its signature, its doc comment and what its attributes say.
func (x *extractor) describe(id facts.DeclID, n node) {
	whole := x.statementOf(n)
	x.writeHeader(n)
	signature, doc := x.b.Store(x.header.Finish()), x.b.Store(x.docBefore(whole))
	d := x.b.Decl(id)
	d.Signature, d.Doc = signature, doc
	for _, attribute := range x.attributes(whole) {
		name := x.attributeName(attribute)
		if name == "Obsolete" {
			d.Flags |= facts.Deprecated
		}
		// Projects derive their own from xUnit's two, as in [SkippableFact].
		if x.Kind(n) == kMethod && (slices.Contains(testAttributes, name) || strings.HasSuffix(name, "Fact") || strings.HasSuffix(name, "Theory")) {
			d.Flags |= facts.NamedTest
		}
	}
}

func (x *extractor) writeHeader(n node) {
	switch x.Kind(n) {
	case kDeclarator:
		x.header.Until(x.statementOf(n), x.ChildOfKind(x.Parent(n), kDeclarator))
		x.writeWithValue(n)
	case kProperty, kIndexer, kEnumMember:
		if arrow := x.ChildOfKind(n, kArrow); arrow != none {
			x.header.Until(n, arrow)
			x.header.Text("{ get; }")
		} else {
			x.writeWithValue(n)
		}
	case kParameters: // of a primary constructor
		x.header.Text(x.Text(x.Child(x.Parent(n), fName)))
		x.header.Until(n, none)
	case kConstructor:
		stop := x.ChildOfKind(n, kConstructorCall)
		if stop == none {
			stop = x.Child(n, fBody)
		}
		x.header.Until(n, stop)
	default:
		x.header.Until(n, x.Child(n, fBody))
	}
}

func (x *extractor) writeWithValue(n node) {
	value := none
	if x.Kind(n) != kIndexer {
		value = x.initialValue(n)
	}
	if x.header.Until(n, value); value != none {
		x.header.Initializer(value)
	}
}

// accessors returns a list such as "{ get; private set; }".
func (x *extractor) accessors(list node) string {
	text := "{ "
	for _, accessor := range x.Operands(list) {
		start, end := x.Nodes[accessor].Start, x.Nodes[accessor].End
		for c := range x.Children(accessor) {
			if x.Kind(c) == kAttributes {
				start = x.Nodes[c].End
			} else if x.Kind(c) != kModifier {
				end = min(end, x.Nodes[c].Start)
			}
		}
		text += strings.Join(strings.Fields(strings.TrimSuffix(x.Slice(start, end), ";")), " ") + "; "
	}
	return text + "}"
}

// silentAttributes speak only to an analyser, or hold a test's data.
var silentAttributes = []string{"SuppressMessage", "UnconditionalSuppressMessage", "MethodImpl", "DebuggerStepThrough", "InlineData"}

// elision returns what stands in for n in a signature, if n is not shown.
func (x *extractor) elision(n node) (string, bool) {
	size := int(x.Nodes[n].End - x.Nodes[n].Start)
	switch x.Kind(n) {
	case kComment:
		return "", true
	case kAttributes:
		return "", x.First(n) == x.Last(n) && slices.Contains(silentAttributes, x.attributeName(x.First(n)))
	case kAccessors:
		return x.accessors(n), true
	case kArguments:
		if x.Kind(x.Parent(n)) == kAttribute {
			return "(…)", size > maxAttribute
		}
		return "(…)", size > extract.MaxLiteral
	case kBlock:
		return "{…}", true
	case kInitializer:
		return "{…}", size > extract.MaxLiteral
	case kString:
		return `"…"`, size > extract.MaxLiteral && x.Enclosing(n, kAttribute) == none
	}
	return "", false
}
