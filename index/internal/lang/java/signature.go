package java

import (
	"skel/index/internal/facts"
	"skel/index/internal/lang/internal/extract"
	"skel/index/internal/lang/internal/jvm"
)

var comments = extract.Comments{Kind: kComment, Markers: "/*", Doc: "/**", Directives: []string{"noinspection", "CHECKSTYLE", "NOSONAR", "@formatter:"}}

// describe gives a declaration its signature and its doc comment.
func (x *extractor) describe(id facts.DeclID, n node) {
	whole := x.statementOf(n)
	switch x.Kind(n) {
	case kDeclarator:
		x.header.Until(whole, x.ChildOfKind(whole, kDeclarator))
		value := x.Child(n, fValue)
		if x.header.Until(n, value); value != none {
			x.header.Initializer(value)
		}
	case kNew, kEnumConstant:
		x.header.Until(n, x.ChildOfKind(n, kBody))
	default:
		x.header.Until(n, x.Child(n, fBody))
	}
	x.b.Decl(id).Signature = x.b.Store(x.header.Finish())
	if x.Kind(n) != kNew {
		jvm.Document(&x.b, id, &comments, &x.Tree, whole)
	}
	if x.hasAnnotation(whole, "Deprecated") {
		x.b.Decl(id).Flags |= facts.Deprecated
	}
	if x.Kind(n) == kMethod && x.isTest(n) {
		x.b.Decl(id).Flags |= facts.NamedTest
	}
}

// elision returns what stands in for n in a signature, if n is not shown.
func (x *extractor) elision(n node) (string, bool) {
	size := int(x.Nodes[n].End - x.Nodes[n].Start)
	switch x.Kind(n) {
	case kComment:
		return "", true
	case kAnnotation:
		return "", x.annotationName(n) == "SuppressWarnings"
	case kAnnotationArguments:
		return "(…)", size > jvm.MaxAnnotation
	case kArguments:
		return "(…)", size > extract.MaxLiteral
	case kBody, kBlock:
		return "{…}", true
	case kArrayInitializer:
		return "{…}", size > extract.MaxLiteral
	case kString:
		return `"…"`, size > extract.MaxLiteral && x.Enclosing(n, kAnnotation) == none
	default:
		return "", false
	}
}
