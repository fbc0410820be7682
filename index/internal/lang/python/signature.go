package python

import (
	"strings"

	"skel/index/internal/lang/internal/extract"
)

// maxDecorator is the longest argument list of a decorator that is shown; it may hold a route.
const maxDecorator = 80

var comments = extract.Comments{Kind: kComment, Markers: "#:", Directives: []string{"!", "-*-", "type:", "noqa", "pylint:", "pyright:", "mypy:", "fmt:", "pragma:"}}

func (x *extractor) definitionSignature(whole, n node) string {
	x.header.Until(whole, x.Child(n, fBody))
	return strings.TrimRight(x.header.Finish(), " :")
}

// variableSignature shows the field that "self.a = b" makes as "a = b".
func (x *extractor) variableSignature(statement, target node) string {
	assignment := x.Enclosing(target, kAssignment)
	if x.Kind(target) == kAttribute && (assignment == none || x.Parent(target) != assignment) {
		return x.lastName(target)
	}
	if x.Kind(target) == kAttribute {
		statement = assignment
	}
	value := x.assigned(x.Child(assignment, fLeft))
	x.header.Until(statement, value)
	if value != none && x.isAlias(target) {
		x.header.Until(value, none)
	} else if value != none {
		x.header.Initializer(value)
	}
	signature := x.header.Finish()
	if x.Kind(target) == kAttribute {
		return strings.TrimPrefix(signature, x.Text(x.Child(target, fObject))+".")
	}
	return signature
}

// elision returns what stands in for n in a signature, if n is not shown.
func (x *extractor) elision(n node) (string, bool) {
	size := int(x.Nodes[n].End - x.Nodes[n].Start)
	long := size > extract.MaxLiteral
	switch x.Kind(n) {
	case kComment:
		return "", true
	case kArguments:
		if x.Kind(x.Parent(x.Parent(n))) == kDecorator {
			return x.firstString(n), size > maxDecorator
		}
		return "(…)", long && x.Kind(x.Parent(n)) != kClass
	case kList, kDictionary, kComprehension:
		text := x.Text(n)
		if !long || x.Enclosing(n, kType) != none || x.Kind(x.Parent(n)) == kSubscript || x.Nodes[n].Field == fLeft {
			return "", false
		}
		return text[:1] + "…" + text[len(text)-1:], true
	case kString, kStrings:
		return `"…"`, long && x.Enclosing(n, kType) == none && x.Enclosing(n, kDecorator) == none
	}
	return "", false
}

// firstString shortens arguments to the first, if that is a string.
func (x *extractor) firstString(arguments node) string {
	if first := x.First(arguments); x.Kind(first) == kString && len(x.Text(first)) <= maxDecorator && !strings.Contains(x.Text(first), "\n") {
		return "(" + x.Text(first) + ", …)"
	}
	return "(…)"
}

// docstring returns the string that opens a block.
func (x *extractor) docstring(block node) string { return x.stringStatement(x.First(block)) }

func (x *extractor) stringStatement(statement node) string {
	text := x.First(statement)
	if x.Kind(statement) != kStatement || x.Kind(text) != kString && x.Kind(text) != kStrings {
		return ""
	}
	var whole, doc strings.Builder
	for n := text; n < x.Nodes[text].After; n++ {
		if x.Kind(n) == kStringContent {
			whole.WriteString(x.Text(n))
		}
	}
	for line := range strings.Lines(whole.String()) {
		if line = strings.TrimSpace(line); line != "" && line != `\` && doc.Len() <= extract.MaxDoc {
			doc.WriteString(line + "\n")
		}
	}
	return extract.Clip(strings.TrimSpace(doc.String()), extract.MaxDoc)
}

// variableDoc returns the string after a statement, or else the comment before it.
func (x *extractor) variableDoc(statement node) string {
	if next := x.Nodes[statement].After; x.Contains(x.Parent(statement), next) {
		if doc := x.stringStatement(next); doc != "" {
			return doc
		}
	}
	return x.commentBefore(statement)
}

func (x *extractor) commentBefore(statement node) string {
	// The comments above the first statement of a block come before the block.
	if block := x.Parent(statement); block+1 == statement {
		statement = block
	}
	return comments.Before(&x.Tree, statement)
}
