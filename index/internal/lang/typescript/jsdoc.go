package typescript

import (
	"bytes"
	"slices"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/lang/internal/extract"
	"skel/index/internal/lang/typescript/internal/jsdoc"
)

// docTypes is what the comments of a JavaScript file declare. Their names count throughout the file.
type docTypes struct {
	tags        map[node][]jsdoc.Tag // by comment, as they are needed
	names       map[string]docName
	definitions []docDefinition
}

// A docName is a type that a comment imports or defines, or a type parameter if it is neither.
type docName struct {
	imported jsdoc.Type
	decl     facts.DeclID
}

// A docDefinition is a @typedef or @callback, with the tags that follow it.
type docDefinition struct {
	decl    facts.DeclID
	comment node
	tags    []jsdoc.Tag
}

// docDeclarations takes in the names that a comment declares.
func (x *extractor) docDeclarations(comment node) {
	text := x.Text(comment)
	if !x.javascript || !slices.ContainsFunc([]string{"@typedef", "@callback", "@import", "@template"}, func(tag string) bool { return strings.Contains(text, tag) }) {
		return
	}
	if x.docs.names == nil {
		x.docs.names = map[string]docName{}
	}
	tags := x.tagsOf(comment)
	for i, tag := range tags {
		switch {
		case tag.Subject == "" || strings.Contains(tag.Subject, ".") && tag.Name != "import":
		case tag.Name == "import":
			for _, name := range jsdoc.Imports(tag.Subject) {
				x.docs.names[name.Local] = docName{imported: jsdoc.Type{Module: name.Module, Path: strings.Fields(name.Name)}}
			}
		case tag.Name == "template":
			x.docs.names[tag.Subject] = docName{}
		case isDefinition(tag):
			following := slices.IndexFunc(tags[i+1:], isDefinition)
			if following < 0 {
				following = len(tags) - i - 1
			}
			x.docDefinition(comment, tags[i:i+1+following])
		}
	}
}

func isDefinition(tag jsdoc.Tag) bool { return tag.Name == "typedef" || tag.Name == "callback" }

const maxDocSignature = 300

func (x *extractor) docDefinition(comment node, tags []jsdoc.Tag) {
	tag, line := tags[0], x.Nodes[comment].Line
	if t := jsdoc.Parse(tag.Type); t.Form == jsdoc.Reference && t.Module != "" && len(t.Parts) == 0 {
		x.docs.names[tag.Subject] = docName{imported: t} // the usual way to import a type
		x.docs.definitions = append(x.docs.definitions, docDefinition{comment: comment, tags: tags})
		return
	}
	signature := "@" + tag.Name + " " + tag.Subject
	if tag.Type != "" {
		signature = "@" + tag.Name + " {" + extract.Clip(tag.Type, maxDocSignature) + "} " + tag.Subject
	}
	id := x.b.Declare(facts.Decl{Name: x.b.Intern(tag.Subject), Signature: x.b.Store(signature), Kind: facts.KindType,
		Meaning: facts.AsType, Flags: facts.Exported, Line: line + tag.Line, Start: line + tag.Line, End: line + tags[len(tags)-1].Line})
	x.declared = append(x.declared, declared{at: comment})
	x.docs.names[tag.Subject] = docName{decl: id}
	x.docs.definitions = append(x.docs.definitions, docDefinition{id, comment, tags})
}

// finishDocDefinitions gives the definitions their types, and exports them as the compiler does.
func (x *extractor) finishDocDefinitions() {
	for _, d := range x.docs.definitions {
		tag := d.tags[0]
		x.offer(tag.Subject, x.docName(jsdoc.Type{Path: []string{tag.Subject}}, d.comment), x.Nodes[d.comment].Line+tag.Line)
		if d.decl == facts.Top {
			continue
		}
		t := jsdoc.Parse(tag.Type)
		var parts []jsdoc.Type
		var result jsdoc.Type
		for _, detail := range d.tags[1:] {
			part := jsdoc.Parse(detail.Type)
			if part.Label = detail.Subject; isResult(detail) {
				result = part
			} else if isParameter(detail) || detail.Name == "property" || detail.Name == "prop" {
				parts = append(parts, part)
			}
		}
		if tag.Name == "callback" {
			t = jsdoc.Type{Form: jsdoc.Function, Parts: append(parts, result)}
		} else if len(parts) > 0 {
			t = jsdoc.Type{Form: jsdoc.Object, Parts: parts}
		}
		x.b.Decl(d.decl).Type = x.docType(t, d.comment)
	}
}

func isResult(tag jsdoc.Tag) bool { return tag.Name == "returns" || tag.Name == "return" }

func isParameter(tag jsdoc.Tag) bool {
	return (tag.Name == "param" || tag.Name == "arg" || tag.Name == "argument") && !strings.Contains(tag.Subject, ".")
}

func (x *extractor) tagsOf(comment node) []jsdoc.Tag {
	tags, ok := x.docs.tags[comment]
	if !ok {
		if x.docs.tags == nil {
			x.docs.tags = map[node][]jsdoc.Tag{}
		}
		tags = jsdoc.Tags(x.Text(comment))
		x.docs.tags[comment] = tags
	}
	return tags
}

// tagsBefore returns the tags of the comment that stands right before n, unless they define a type.
func (x *extractor) tagsBefore(n node) []jsdoc.Tag {
	if !x.javascript || n == none {
		return nil
	}
	for x.Parent(n) == n-1 && x.Nodes[n-1].Start == x.Nodes[n].Start && n > 1 {
		n--
	}
	if x.Kind(n-1) != kComment || len(bytes.TrimSpace(x.Source[min(x.Nodes[n-1].End, x.Nodes[n].Start):x.Nodes[n].Start])) > 0 {
		return nil
	}
	if tags := x.tagsOf(n - 1); !slices.ContainsFunc(tags, isDefinition) {
		return tags
	}
	return nil
}

// functionTags returns the tags of a function, or of the declaration whose value it is.
func (x *extractor) functionTags(function node) []jsdoc.Tag {
	if !x.javascript {
		return nil
	}
	tags := x.tagsBefore(x.statementOf(function))
	switch holder := x.Parent(function); x.Kind(holder) {
	case kVariableDeclarator, kPair, kFieldDefinition, kAssignmentExpression:
		if tags == nil {
			return x.tagsBefore(x.statementOf(holder))
		}
	}
	return tags
}

// tagged returns the type of the first of tags that passes test, or Unknown.
func (x *extractor) tagged(tags []jsdoc.Tag, at node, test func(jsdoc.Tag) bool) facts.ExprID {
	if i := slices.IndexFunc(tags, test); i >= 0 {
		return x.docType(jsdoc.Parse(tags[i].Type), at)
	}
	return facts.Unknown
}

// docAnnotation returns the @type of a declaration or of an expression in parentheses, or Unknown.
func (x *extractor) docAnnotation(n node) facts.ExprID {
	if !x.javascript || n == none {
		return facts.Unknown
	}
	if x.Kind(n) != kParenthesizedExpression {
		if n = x.statementOf(n); strings.HasPrefix(x.Text(n), "(") { // the tag is that parenthesis's
			return facts.Unknown
		}
	}
	return x.tagged(x.tagsBefore(n), n, func(tag jsdoc.Tag) bool { return tag.Name == "type" })
}

// docParameter returns the documented type of a parameter, which is known by its name or else by its place.
func (x *extractor) docParameter(function, pattern node, position int) facts.ExprID {
	return x.tagged(x.functionTags(function), function, func(tag jsdoc.Tag) bool {
		if !isParameter(tag) {
			return false
		}
		position--
		return tag.Subject == x.Text(pattern) || x.Kind(pattern) == kObjectPattern && position == -1
	})
}

// orInferred prefers a documented type, as far as that leads anywhere: comments often name types that do not exist.
func (x *extractor) orInferred(documented, inferred facts.ExprID) facts.ExprID {
	if documented == facts.Unknown || inferred == facts.Unknown {
		return max(documented, inferred)
	}
	return x.b.First(documented, inferred)
}
