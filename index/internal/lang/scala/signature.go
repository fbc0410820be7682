package scala

import (
	"slices"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/lang/internal/extract"
	"skel/index/internal/lang/internal/jvm"
	"skel/index/internal/lang/scala/internal/ast"
	"skel/index/internal/syntax"
)

var comments = extract.Comments{Kind: ast.Comment, Markers: "/*", Doc: "/**", Directives: []string{"noinspection", "scalastyle:", "scalafix:", "format:", "> using ", "@group"}}

// toolAnnotations say nothing to a caller.
var toolAnnotations = []string{"SuppressWarnings", "nowarn", "tailrec", "inline", "noinline", "SerialVersionUID", "implicitNotFound", "migration"}

// describe gives a declaration its signature and its doc comment.
func (x *extractor) describe(id facts.DeclID, n node) {
	whole := x.statementOf(n)
	value, documented := x.Child(whole, ast.ValueField), whole
	switch x.Kind(whole) {
	case ast.Params:
		x.writeConstructor(x.Parent(n))
		documented = none
	case ast.Def:
		if extension := x.Parent(x.Parent(n)); x.Kind(extension) == ast.Extension {
			x.header.Until(extension, x.Parent(n))
			if x.Nodes[extension].Line == x.Nodes[n].Line {
				documented = extension
			}
		}
		x.header.Until(n, value)
	case ast.Val, ast.TypeDef, ast.Given:
		x.writeValue(whole, value)
	case ast.EnumCase:
		if x.Source[x.Nodes[n].Start] != '@' && x.Nodes[n].Start == x.Nodes[x.Child(n, ast.NameField)].Start {
			x.header.Text("case ")
		}
		x.header.Until(n, none)
	case ast.New:
		documented = none
		fallthrough
	default:
		x.header.Until(n, x.Child(n, ast.BodyField))
	}
	x.b.Decl(id).Signature = x.b.Store(x.header.Finish())
	for parent := x.Parent(documented); parent > syntax.Root && x.Nodes[parent].Start == x.Nodes[documented].Start; parent = x.Parent(parent) {
		documented = parent // an indented body starts at its first statement, after the comment
	}
	jvm.Document(&x.b, id, &comments, &x.Tree, documented)
	for modifier := range x.Children(x.ChildOfKind(whole, ast.Modifiers)) {
		if name := x.annotationName(modifier); name == "deprecated" || name == "Deprecated" {
			x.b.Decl(id).Flags |= facts.Deprecated
		}
		if x.Kind(n) == ast.Def && slices.Contains(jvm.TestAnnotations, x.annotationName(modifier)) {
			x.b.Decl(id).Flags |= facts.NamedTest
		}
	}
}

// writeValue shows the start of a value where no type is written, or where the value is a constant.
func (x *extractor) writeValue(n, value node) {
	switch kind := x.Kind(value); {
	case x.Kind(n) == ast.TypeDef:
		x.header.Until(n, none)
	case value == none:
		x.header.Until(n, x.Child(n, ast.BodyField))
	case x.Kind(n) == ast.Val && (x.Child(n, ast.TypeField) == none || kind == ast.Literal || kind == ast.String):
		x.header.Until(n, value)
		x.header.Initializer(value)
	default:
		x.header.Until(n, value)
	}
}

var withoutVariance = strings.NewReplacer("[+", "[", "[-", "[", " +", " ", " -", " ")

// writeConstructor writes a primary constructor as "private new[T](item: T)".
func (x *extractor) writeConstructor(class node) {
	for c := range x.Children(class) {
		if kind := x.Kind(c); kind == ast.Private || kind == ast.PrivateWithin || kind == ast.Protected {
			x.header.Until(c, none)
			x.header.Text(" ")
		}
	}
	x.header.Text("new")
	if params := x.ChildOfKind(class, ast.TypeParams); params != none {
		x.header.Text(withoutVariance.Replace(strings.Join(strings.Fields(x.Text(params)), " ")))
	}
	for c := range x.Children(class) {
		if x.Kind(c) == ast.Params {
			x.header.Until(c, none)
		}
	}
}

func (x *extractor) annotationName(n node) string {
	if x.Kind(n) != ast.Annotation {
		return ""
	}
	t := x.Child(n, ast.TypeField)
	return x.name(max(t, x.Child(t, ast.NameField)))
}

// elision returns what stands in for n in a signature, if n is not shown.
func (x *extractor) elision(n node) (string, bool) {
	size := int(x.Nodes[n].End - x.Nodes[n].Start)
	switch x.Kind(n) {
	case ast.Comment:
		return "", true
	case ast.Annotation:
		return "", slices.Contains(toolAnnotations, x.annotationName(n))
	case ast.Arguments:
		if x.Kind(x.Parent(n)) == ast.Annotation {
			return "(…)", size > jvm.MaxAnnotation
		}
		return "(…)", size > extract.MaxLiteral && x.Source[x.Nodes[n].Start] == '('
	case ast.Block, ast.Cases, ast.Template:
		return "{…}", size > extract.MaxLiteral || x.Nodes[n].Line != x.EndLine(n)
	case ast.String:
		return `"…"`, size > extract.MaxLiteral && x.Kind(x.Parent(x.Parent(n))) != ast.Annotation
	default:
		return "", false
	}
}
