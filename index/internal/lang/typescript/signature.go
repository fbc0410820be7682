package typescript

import (
	"bytes"

	"skel/index/internal/facts"
	"skel/index/internal/lang/internal/extract"
)

// signature returns a declaration's own text on one line, without bodies, comments and long literals.
func (x *extractor) signature(id facts.DeclID) string {
	at := x.declared[id].at
	x.line = x.line[:0]
	limit := extract.MaxSignature
	start := x.Nodes[x.statementOf(at)].Start
	if x.Kind(at) == kVariableDeclarator {
		first := x.ChildOfKind(x.Parent(at), kVariableDeclarator)
		x.write(x.Nodes[x.statementOf(first)].Start, x.Nodes[first].Start)
		start = x.Nodes[at].Start
	}
	for decorator := x.firstDecorator(at); decorator < at; decorator = x.Nodes[decorator].After {
		x.render(decorator, x.Nodes[decorator].Start, limit)
		x.line = append(x.line, ' ')
	}
	if x.b.Decl(id).Kind == facts.KindNote {
		limit = extract.MaxLine
	}
	if x.Kind(x.Parent(at)) == kExportStatement { // decorators may stand before "export"
		at, start = x.Parent(at), x.Nodes[x.Parent(at)].Start
	}
	x.render(at, start, limit)

	// A comment leaves a gap, and a union that was laid out on several lines starts with a bar.
	text := bytes.Replace(bytes.ReplaceAll(x.line, []byte(" )"), []byte(")")), []byte(" = | "), []byte(" = "), 1)
	text = bytes.TrimRight(text, " ;,")
	if short, ok := bytes.CutSuffix(text, []byte(" …, …)")); ok {
		text = append(short, " …)"...)
	}
	if !bytes.HasSuffix(text, []byte("= …")) {
		text = bytes.TrimSuffix(text, []byte(" …")) // a body at the end goes without saying
	}
	if bytes.HasSuffix(text, []byte(")…")) || bytes.HasSuffix(text, []byte("=>…")) {
		text = bytes.TrimSuffix(text, []byte("…"))
	}
	return extract.Clip(string(text), limit)
}

// render writes n from the byte start, leaving out what elision says.
func (x *extractor) render(n node, start uint32, limit int) {
	for c := n + 1; c < x.Nodes[n].After && len(x.line) <= limit; {
		replacement, elided := x.elision(c)
		if !elided && !x.isLongInitializer(c) {
			c++
			continue
		}
		x.write(start, x.Nodes[c].Start)
		if elided {
			x.line = append(x.line, replacement...)
		} else {
			x.renderInitializer(c)
		}
		start, c = x.Nodes[c].End, x.Nodes[c].After
	}
	if len(x.line) <= limit {
		x.write(start, x.Nodes[n].End)
	}
}

func (x *extractor) size(n node) int { return int(x.Nodes[n].End - x.Nodes[n].Start) }

func (x *extractor) isLongInitializer(n node) bool {
	if field := x.Nodes[n].Field; x.size(n) <= extract.MaxInitializer || field != fValue && field != fRight {
		return false
	}
	switch x.Kind(x.Parent(n)) {
	case kVariableDeclarator, kFieldDefinition, kAssignmentExpression, kPair, kParameter, kEnumAssignment, kExportStatement:
		return x.kindOfValue(n, facts.KindFunction, facts.KindVariable) == facts.KindVariable
	default:
		return false
	}
}

func (x *extractor) renderInitializer(n node) {
	limit := len(x.line) + extract.MaxInitializer
	x.render(n, x.Nodes[n].Start, limit)
	if len(x.line) > limit {
		x.line = []byte(extract.Clip(string(x.line), limit))
	}
}

// elision returns what stands in for n, if n is not shown.
func (x *extractor) elision(n node) (string, bool) {
	if x.Nodes[n].Field == fBody && x.Kind(x.Parent(n)) == kArrowFunction && !x.isFunction(n) {
		return "…", true
	}
	long := x.size(n) > extract.MaxLiteral
	switch x.Kind(n) {
	case kComment, kClassBody, kInterfaceBody, kEnumBody:
		return "", true
	case kStatementBlock:
		return "…", true
	case kObject:
		if x.Text(x.Child(x.Parent(n), fLeft)) == "module.exports" && !x.declaresMembers(n) {
			return "", false // it is the file's export list
		}
		return "{…}", long || x.declaresMembers(n)
	case kObjectType:
		return "{…}", x.declaresMembers(n)
	case kArray:
		if x.isDependencyList(n) {
			return "…", true
		}
		return "[…]", long
	case kString, kTemplateString:
		return `"…"`, long && x.Nodes[n].Field != fSource && x.Nodes[n].Field != fName && x.Kind(x.Parent(n)) != kLiteralType
	case kJsxElement:
		return "<…>", true
	}
	return "", false
}

func (x *extractor) declaresMembers(body node) bool {
	for m := range x.Children(body) {
		if x.marks[m].decl != facts.Top {
			return true
		}
	}
	return false
}

func (x *extractor) write(start, end uint32) { x.line.Write(x.Slice(start, end)) }

// isDependencyList recognises the array after the function in useCallback(() => {}, [a, b]).
func (x *extractor) isDependencyList(array node) bool {
	return x.Kind(x.Parent(array)) == kArguments && x.isFunction(x.operand(x.Parent(array), 0))
}
