package kotlin

import (
	"slices"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/lang/internal/extract"
	"skel/index/internal/lang/internal/jvm"
	"skel/index/internal/lang/kotlin/internal/ast"
)

var comments = extract.Comments{Kind: ast.Comment, Markers: "/*", Doc: "/**", Directives: []string{"noinspection", "ktlint-", "@formatter:"}}

// describe gives a declaration its signature and its doc comment.
func (x *extractor) describe(id facts.DeclID, n node) {
	value := x.valueOf(n)
	switch x.Kind(n) {
	case ast.Property, ast.Param:
		x.describeProperty(n)
	case ast.Fun:
		if x.header.Until(n, value); value != none && x.Kind(value) != ast.Block && x.typeOf(n) == none {
			x.header.Initializer(value) // all that tells its result
		}
	case ast.Constructor:
		if !x.isMember(n) && x.Text(n)[0] == '(' {
			x.header.Text(constructor)
		}
		x.header.Until(n, value)
	default:
		x.header.Until(n, x.ChildOfKind(n, ast.Body))
	}
	signature := x.header.Finish()
	if before, after, _ := strings.Cut(signature, "("); strings.HasPrefix(after, " ") { // a comment or annotation stood there
		signature = before + "(" + after[1:]
	}
	x.b.Decl(id).Signature = x.b.Store(signature)
	if x.b.Decl(id).Meaning != 0 || x.Kind(n) != ast.Object {
		jvm.Document(&x.b, id, &comments, &x.Tree, n)
	}
	if x.annotation(n, "Deprecated") != none {
		x.b.Decl(id).Flags |= facts.Deprecated
	}
	if x.Kind(n) == ast.Fun && x.isTest(n) {
		x.b.Decl(id).Flags |= facts.NamedTest
	}
}

func (x *extractor) describeProperty(n node) {
	value, accessor := max(x.valueOf(n), x.ChildOfKind(n, ast.Delegate)), x.ChildOfKind(n, ast.Accessor)
	if value == none && x.typeOf(n) == none {
		value = accessor
	}
	if value == none {
		x.header.Until(n, accessor)
		return
	}
	x.header.Until(n, value)
	x.header.Initializer(value)
}

// quietAnnotations speak only to the compiler, and would double the length of many signatures.
var quietAnnotations = []string{"Suppress", "SuppressWarnings", "SuppressLint", "OptIn", "JvmStatic", "JvmField", "JvmOverloads", "JvmSynthetic"}

// isQuiet also holds for a JvmName that tells Java nothing new, or hides a name from it.
func (x *extractor) isQuiet(annotation node) bool {
	name := x.nameOf(x.typeOf(annotation))
	if name != "JvmName" {
		return slices.Contains(quietAnnotations, name)
	}
	renamed := strings.Trim(x.Text(x.operand(annotation)), `"`)
	return renamed == x.nameOf(x.Parent(x.Parent(annotation))) || strings.HasPrefix(renamed, "-")
}

// elision returns what stands in for n in a signature, if n is not shown.
func (x *extractor) elision(n node) (string, bool) {
	size := int(x.Nodes[n].End - x.Nodes[n].Start)
	switch x.Kind(n) {
	case ast.Comment:
		return "", true
	case ast.Annotation:
		return "", x.isQuiet(n)
	case ast.Arguments:
		if x.Kind(x.Parent(n)) == ast.Annotation {
			return "(…)", size > jvm.MaxAnnotation
		}
		return "(…)", size > extract.MaxLiteral && x.Source[x.Nodes[n].Start] == '(' && x.Kind(x.Parent(n)) != ast.Binary
	case ast.Body, ast.Block, ast.Lambda:
		return "{…}", true
	case ast.String:
		return `"…"`, size > extract.MaxLiteral && x.Enclosing(n, ast.Annotation) == none
	}
	return "", false
}
