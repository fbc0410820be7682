package rust

import (
	"slices"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/lang/internal/extract"
)

var comments = extract.Comments{Kind: kComment, Markers: "/*!"}

// derivesMark stands between a signature and the traits that are derived.
const derivesMark = " // derives "

// maxAttribute is the longest attribute that a signature shows in full.
const maxAttribute = 80

// quietAttributes speak to the compiler or a tool, and say nothing of how an item is used.
var quietAttributes = []string{"allow", "automatically_derived", "cfg_attr", "cold", "deny", "doc", "expect", "forbid", "inline",
	"must_use", "rustfmt::skip", "stable", "track_caller", "unstable", "warn"}

// testAttributes end the paths of the attributes that make a function a test.
var testAttributes = []string{"test", "bench", "rstest", "test_case", "quickcheck", "proptest", "wasm_bindgen_test"}

// preamble returns the first of the attributes and comments that stand before n, or n. They have no children.
func (x *extractor) preamble(n node) node {
	for n > 1 && x.Parent(n-1) == x.Parent(n) && (x.Kind(n-1) == kAttribute || x.Kind(n-1) == kComment) {
		n--
	}
	return n
}

func (x *extractor) attributes(n node) (attributes []node) {
	for at := x.preamble(n); at < n; at++ {
		if x.Kind(at) == kAttribute {
			attributes = append(attributes, at)
		}
	}
	return attributes
}

func attributeName(text string) string {
	text = strings.TrimLeft(text, "#![ \t")
	if end := strings.IndexAny(text, "(]= \t\r\n"); end >= 0 {
		return text[:end]
	}
	return text
}

// attribute returns the text of an attribute of n, or "".
func (x *extractor) attribute(n node, name string) string {
	for _, attribute := range x.attributes(n) {
		if attributeName(x.Text(attribute)) == name {
			return x.Text(attribute)
		}
	}
	return ""
}

func (x *extractor) hasAttribute(n node, name string) bool { return x.attribute(n, name) != "" }

// isForTests reports whether an attribute keeps code out of every build but that of the tests.
func isForTests(attribute string) bool {
	if attributeName(attribute) != "cfg" {
		return false
	}
	_, condition, _ := strings.Cut(strings.Join(strings.Fields(attribute), ""), "(")
	condition, needsAll := strings.CutPrefix(strings.TrimSuffix(condition, ")]"), "all(")
	if !needsAll {
		return condition == "test"
	}
	depth := 0
	for part := range strings.SplitSeq(strings.TrimSuffix(condition, ")"), ",") {
		if depth == 0 && part == "test" {
			return true
		}
		depth += strings.Count(part, "(") - strings.Count(part, ")")
	}
	return false
}

func (x *extractor) attributeFlags(n node) (flags facts.Flags) {
	for _, attribute := range x.attributes(n) {
		switch name := attributeName(x.Text(attribute)); {
		case name == "deprecated":
			flags |= facts.Deprecated
		case isForTests(x.Text(attribute)):
			flags |= facts.TestOnly
		case x.Kind(n) == kFunction && slices.Contains(testAttributes, name[strings.LastIndexByte(name, ':')+1:]):
			flags |= facts.TestOnly | facts.NamedTest
		}
	}
	return flags
}

// describe gives a declaration its signature and its doc comment.
func (x *extractor) describe(id facts.DeclID, n node) {
	var derived []string
	for _, attribute := range x.attributes(n) {
		text := x.Text(attribute)
		switch name := attributeName(text); {
		case name == "derive": // a list would cut the name off after a long one
			_, traits, _ := strings.Cut(text, "derive")
			derived = append(derived, strings.FieldsFunc(traits, func(r rune) bool { return r <= ' ' || strings.ContainsRune("(),]", r) })...)
		case slices.Contains(quietAttributes, name):
		case len(text) > maxAttribute:
			x.header.Text("#[" + name + "(…)] ")
		default:
			x.header.Until(attribute, none)
			x.header.Text(" ")
		}
	}
	switch body, value := x.Child(n, fBody), x.Child(n, fValue); {
	case x.Kind(n) == kMacroDefinition:
		x.header.Text("macro_rules! " + x.Text(x.Child(n, fName)))
	case value != none:
		x.header.Until(n, value)
		x.header.Initializer(value)
	case x.Kind(body) == kTupleFields:
		x.header.Until(n, none)
	default:
		x.header.Until(n, body)
	}
	signature, doc := strings.TrimSuffix(x.header.Finish(), ","), x.outerDoc(n)
	if derived != nil {
		signature = extract.Clip(signature+derivesMark+strings.Join(derived, ", "), extract.MaxSignature)
	}
	if doc == "" && x.Kind(n) == kModule {
		doc = x.innerDoc(x.Child(n, fBody))
	}
	d := x.b.Decl(id)
	d.Signature, d.Doc = x.b.Store(signature), x.b.Store(doc)
}

// outerDoc returns the doc comments before n, or without any the plain comment that touches it.
func (x *extractor) outerDoc(n node) string {
	if doc := x.docBetween(x.preamble(n), n, "///", "/**"); doc != "" {
		return doc
	}
	if attributes := x.attributes(n); len(attributes) > 0 {
		n = attributes[0]
	}
	if before := x.Text(n - 1); strings.HasPrefix(before, "//!") || strings.HasPrefix(before, "/*!") {
		return ""
	}
	return comments.Before(&x.Tree, n)
}

// innerDoc returns what a file or a module's body says of itself.
func (x *extractor) innerDoc(body node) string {
	end := body + 1
	for end < x.Nodes[body].After && (x.Kind(end) == kComment || x.Kind(end) == kInnerAttribute) {
		end++
	}
	return x.docBetween(body+1, end, "//!", "/*!")
}

func (x *extractor) docBetween(from, to node, line, block string) string {
	var doc strings.Builder
	for at := from; at < to && doc.Len() < extract.MaxDoc; at++ {
		if text := x.Text(at); strings.HasPrefix(text, line) || strings.HasPrefix(text, block) {
			if cleaned := comments.Clean(&x.Tree, at, at+1); cleaned != "" {
				doc.WriteString(cleaned + "\n")
			}
		}
	}
	return extract.Clip(strings.TrimSpace(doc.String()), extract.MaxDoc)
}

// elision returns what stands in for n in a signature, if n is not shown.
func (x *extractor) elision(n node) (string, bool) {
	isLong := x.Nodes[n].End-x.Nodes[n].Start > extract.MaxLiteral
	switch x.Kind(n) {
	case kComment:
		return "", true
	case kAttribute:
		return "", x.Kind(x.Parent(n)) == kTupleFields || x.Nodes[x.Parent(n)].Field == fParameters
	case kBlock:
		return "{…}", isLong
	case kArray:
		return "[…]", isLong
	case kString:
		return `"…"`, isLong
	default:
		return "", false
	}
}
