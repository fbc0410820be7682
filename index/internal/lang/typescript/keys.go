package typescript

import (
	"cmp"
	"slices"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/keys"
	"skel/index/internal/lang/internal/extract"
	"skel/index/internal/syntax"
)

// keySource shows the file's expressions to package keys. That happens during the walk, because a registration owns
// the code of its handler, so nothing here but Expr may need the scopes.
type keySource struct{ *extractor }

func (x keySource) Form(n node) keys.Form {
	switch x.Kind(n) {
	case kString:
		return keys.Text
	case kTemplateString:
		if x.Has(n, kTemplateSubstitution) {
			return keys.Joined
		}
		return keys.Text
	case kBinaryExpression:
		if x.operatorOf(n) == "+" {
			return keys.Joined
		}
	case kNumber, kLiteral, kNull:
		return keys.Plain
	case kIdentifier, kShorthand:
		return keys.Name
	case kMemberExpression:
		return keys.Member
	case kCallExpression, kNewExpression:
		if _, isModule := x.loadedModule(n); isModule {
			return keys.Name
		}
		return keys.Call
	case kArray, kTernaryExpression:
		return keys.List
	case kObject:
		return keys.Object
	case kArrowFunction, kFunctionExpression, kMethodDefinition:
		return keys.Function
	case kAwaitExpression:
		return keys.Awaited
	case kExpressionStatement:
		return keys.Statement
	}
	return keys.Other
}

func (x keySource) Name(n node) string {
	switch x.Kind(n) {
	case kIdentifier, kShorthand:
		return x.Text(n)
	case kMemberExpression:
		return x.Text(x.Child(n, fProperty))
	}
	return ""
}

func (x keySource) Inner(n node) node {
	inner := x.bare(cmp.Or(x.Child(n, fObject), x.Child(n, fFunction), x.Child(n, fConstructor)))
	if x.Kind(inner) == kAwaitExpression && x.Kind(n) == kCallExpression { // see roleOf
		return x.operand(inner, 0)
	}
	return inner
}

func (x keySource) Outer(n node) node {
	outer := x.Parent(x.dressed(n))
	if x.Kind(outer) == kArguments {
		return x.Parent(outer)
	}
	return outer
}

func (x keySource) Parts(n node) (parts []node) {
	if kind := x.Kind(n); kind != kArray && kind != kTernaryExpression {
		if n = x.Child(n, fArguments); x.Kind(n) != kArguments {
			return nil
		}
	}
	for c := range x.Children(n) {
		if x.IsOperand(c) && x.Nodes[c].Field != fCondition {
			parts = append(parts, x.bare(c))
		}
	}
	return parts
}

func (x keySource) Entries(n node) (entries []keys.Entry[node]) {
	if x.Kind(n) != kObject {
		return nil
	}
	for m := range x.Children(n) {
		e := keys.Entry[node]{Key: cmp.Or(x.Child(m, fKey), x.Child(m, fName), m), Value: x.bare(cmp.Or(x.Child(m, fValue), m)), Whole: m}
		switch x.Kind(m) {
		case kSpreadElement:
			e.Label = keys.SpreadLabel
		case kPair, kMethodDefinition, kShorthand:
			e.Label = x.memberName(m)
			if e.Computed = strings.HasPrefix(e.Label, "["); e.Computed {
				e.Key = x.operand(e.Key, 0)
			}
		default:
			continue
		}
		entries = append(entries, e)
	}
	return entries
}

func (x keySource) Pieces(n node) (pieces []keys.Piece[node]) {
	if x.Kind(n) == kBinaryExpression {
		return []keys.Piece[node]{{Node: x.bare(x.Child(n, fLeft))}, {Node: x.bare(x.Child(n, fRight))}}
	}
	from := x.Nodes[n].Start + 1
	addText := func(to uint32) {
		if text := x.Slice(from, to); text != "" {
			pieces = append(pieces, keys.Piece[node]{Text: text})
		}
	}
	for c := range x.Children(n) {
		if x.Kind(c) == kTemplateSubstitution {
			addText(x.Nodes[c].Start)
			pieces, from = append(pieces, keys.Piece[node]{Node: x.bare(x.operand(c, 0))}), x.Nodes[c].End
		}
	}
	addText(max(x.Nodes[n].End, 1) - 1)
	return pieces
}

func (x keySource) Parameters(n node) string {
	function := x.wrappedFunction(n)
	if x.Kind(n) == kMethodDefinition {
		function = n
	}
	if function == none {
		return ""
	}
	x.line = x.line[:0]
	parameters := cmp.Or(x.Child(function, fParameters), x.Child(function, fParameter))
	x.render(parameters, x.Nodes[parameters].Start, extract.MaxSignature)
	return "(" + strings.TrimSuffix(strings.TrimPrefix(extract.Clip(string(x.line), extract.MaxSignature), "("), ")") + ")"
}

// noteRouter remembers a variable, field or parameter whose value or type says that it is a router.
func (x *extractor) noteRouter(n, name node) {
	origin := x.originAt(n)
	if x.finder.NamesRouter(origin.Type) || x.finder.NamesRouter(keySource{x}.Name(keySource{x}.Inner(origin.Value))) {
		x.routers[x.Text(name)] = origin
	}
}

func (x *extractor) originAt(declarator node) keys.Origin[node] {
	annotation := x.operand(x.Child(declarator, fType), 0)
	return keys.Origin[node]{Value: x.bare(x.Child(declarator, fValue)), Type: x.Text(cmp.Or(x.Child(annotation, fName), annotation))}
}

// Origin finds a constant of the enclosing functions by its place, and a router anywhere by its name.
func (x keySource) Origin(n node) keys.Origin[node] {
	name := x.Name(n)
	if origin, ok := x.routers[name]; ok || x.Kind(n) != kIdentifier {
		return origin
	}
	for statement := n; x.Parent(statement) > syntax.Root; statement = x.Parent(statement) {
		if x.Kind(x.Parent(statement)) != kStatementBlock {
			continue
		}
		for before, i := x.Before(statement), 0; before != none && i < maxStatementsBack; before, i = x.Before(before), i+1 {
			declarator := x.ChildOfKind(before, kVariableDeclarator)
			if x.Text(x.Child(declarator, fName)) == name && strings.HasPrefix(x.Text(before), "const") {
				origin := x.originAt(declarator)
				origin.IsLocal = true
				return origin
			}
		}
	}
	return keys.Origin[node]{}
}

// maxStatementsBack keeps the search for a local constant from growing with the square of a function's length.
const maxStatementsBack = 20

func (x keySource) Target(n node) node {
	switch holder := x.Parent(x.dressed(n)); x.Kind(holder) {
	case kVariableDeclarator:
		return x.Child(holder, fName)
	case kAssignmentExpression:
		return x.Child(holder, fLeft)
	}
	return none
}

func (x keySource) Expr(n node) facts.ExprID {
	if own := x.marks[x.Parent(n)].decl; own != facts.Top && x.declared[own].name == n {
		return x.b.Named(own)
	}
	return x.value(n)
}

func (x keySource) Declare(d facts.Decl, scope node) facts.DeclID {
	if scope != none {
		d.Doc = x.b.Store(x.docBefore(x.statementOf(scope)))
	}
	id := x.b.Declare(d)
	if x.Form(scope) == keys.Call {
		scope = x.Child(scope, fArguments)
	}
	x.declared = append(x.declared, declared{at: scope})
	if scope != none && x.marks[scope].decl == facts.Top {
		x.marks[scope].decl = id
	}
	return id
}

// findKeys shows a call to the finder, as a decorator if it is one.
func (x *extractor) findKeys(call node, c context) {
	if x.Kind(x.Parent(call)) != kDecorator {
		x.finder.Call(call, c.owner)
		return
	}
	d := keys.Declaration[node]{ID: c.owner}
	if class := x.declared[x.b.Decl(c.owner).Parent].class; class != none {
		d.ClassDecorators = slices.Concat(x.decoratorsIn(class), x.decoratorsIn(x.exportOf(class)))
	}
	member := x.declared[c.owner].at
	for before := x.Before(member); x.Kind(before) == kDecorator; before = x.Before(before) {
		d.Decorators = append(d.Decorators, x.operand(before, 0))
	}
	if d.Decorators = append(d.Decorators, x.decoratorsIn(member)...); c.owner != facts.Top {
		x.finder.Decorator(call, d)
	}
}

func (x *extractor) decoratorsIn(n node) (decorators []node) {
	for c := range x.Children(n) {
		if x.Kind(c) == kDecorator {
			decorators = append(decorators, x.operand(c, 0))
		}
	}
	return decorators
}

func (x *extractor) findKeysOfClass(class node, id facts.DeclID) {
	base := x.Child(x.extendsClause(class), fValue)
	if base == none {
		return
	}
	x.finder.Class(id, []node{base}, func(name string) node {
		for m := range x.Children(x.Child(class, fBody)) {
			if x.Kind(m) == kFieldDefinition && x.memberName(m) == name {
				return x.bare(x.Child(m, fValue))
			}
		}
		return none
	})
}
