package scala

import (
	"slices"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/keys"
	"skel/index/internal/lang/internal/extract"
	"skel/index/internal/lang/internal/jvm"
	"skel/index/internal/lang/scala/internal/ast"
)

// keySource shows the file's expressions to package keys. A call with several lists of arguments is one call with all
// of them. In "a op b" the name op stands for the callee, as a Member whose object is a.
type keySource struct{ *extractor }

// sequences are the collections whose elements count as a list.
var sequences = []string{"Array", "List", "Seq", "Set", "Vector"}

// unwrapped passes over parentheses, ascriptions, and the braces around a function or a piece of a string.
func (x keySource) unwrapped(n node) node {
	switch kind := x.Kind(n); kind {
	case ast.Typed:
		return x.unwrapped(x.owner(n))
	case ast.Tuple, ast.Block:
		inner := x.operands(n)
		if len(inner) == 1 && (kind == ast.Tuple || x.Kind(inner[0]) == ast.Lambda || x.Kind(x.Parent(n)) == ast.String) {
			return x.unwrapped(inner[0])
		}
	}
	return n
}

// isAppliedAgain reports whether more arguments, or types, follow n.
func (x keySource) isAppliedAgain(n node) bool {
	kind := x.Kind(x.Parent(n))
	return (kind == ast.Apply || kind == ast.TypeApply) && x.Nodes[n].Field == ast.OwnerField
}

func (x keySource) isOperator(n node) bool {
	return x.Kind(x.Parent(n)) == ast.Infix && x.Nodes[n].Field == ast.NameField
}

// argumentLists returns the Arguments of a call, a creation or an annotation, in order.
func (x keySource) argumentLists(n node) (lists []node) {
	switch x.Kind(n) {
	case ast.Apply:
		if x.Kind(x.owner(n)) == ast.Apply {
			lists = x.argumentLists(x.owner(n))
		}
	case ast.New:
		n = x.parentsOf(n)
	}
	for c := range x.Children(n) {
		if x.Kind(c) == ast.Arguments {
			lists = append(lists, c)
		}
	}
	return lists
}

func (x keySource) Form(n node) keys.Form {
	switch x.Kind(n) {
	case ast.String:
		if len(x.operands(n)) > 0 {
			return keys.Joined
		}
		return keys.Text
	case ast.Infix:
		if x.nameOf(n) == "+" {
			return keys.Joined
		}
		return keys.Call
	case ast.Literal:
		return keys.Plain
	case ast.Name, ast.Variable, ast.TypeName, ast.TypeSelect, ast.This: // a type's package says nothing here
		return keys.Name
	case ast.Select:
		return keys.Member
	case ast.Apply:
		if x.Kind(x.owner(n)) == ast.Name && slices.Contains(sequences, x.name(x.owner(n))) {
			return keys.List
		}
		return keys.Call
	case ast.New, ast.Annotation:
		return keys.Call
	case ast.TypeApply:
		if x.Text(x.owner(n)) == "classOf" {
			return keys.Class
		}
	case ast.Lambda, ast.Cases, ast.Section, ast.Block:
		return keys.Function
	}
	if x.isOperator(n) {
		return keys.Member
	}
	return keys.Other
}

func (x keySource) Name(n node) string {
	switch x.Kind(n) {
	case ast.Name, ast.Variable, ast.Identifier, ast.TypeName, ast.This:
		return x.name(n)
	case ast.Select, ast.TypeSelect:
		return x.nameOf(n)
	}
	return ""
}

func (x keySource) Inner(n node) node {
	switch x.Kind(n) {
	case ast.Infix:
		return x.Child(n, ast.NameField)
	case ast.Annotation:
		return x.className(x.Child(n, ast.TypeField))
	case ast.New:
		return x.firstClass(x.parentsOf(n))
	case ast.TypeApply:
		return x.firstClass(n)
	case ast.Apply:
		for x.Kind(n) == ast.Apply || x.Kind(n) == ast.TypeApply {
			n = x.owner(n)
		}
		return n
	}
	if x.isOperator(n) {
		n = x.Parent(n)
	}
	return x.unwrapped(x.owner(n))
}

func (x keySource) firstClass(list node) node {
	if types := x.operands(list); len(types) > 0 {
		return x.className(types[0])
	}
	return none
}

func (x keySource) Outer(n node) node {
	outer := x.Parent(n)
	switch kind := x.Kind(outer); {
	case kind == ast.Infix && x.Nodes[n].Field == ast.OwnerField:
		return x.Child(outer, ast.NameField)
	case kind == ast.Arguments, kind == ast.Parents, kind == ast.Assign && x.isArgumentLabel(x.owner(outer)),
		x.unwrapped(outer) != outer, (kind == ast.Apply || kind == ast.TypeApply) && x.isAppliedAgain(outer):
		return x.Outer(outer)
	}
	return outer
}

func (x keySource) isNamedArgument(n node) bool {
	return x.Kind(n) == ast.Assign && x.isArgumentLabel(x.owner(n))
}

// Parts takes an annotation's "value = a" for its first argument, as Java does.
func (x keySource) Parts(n node) (parts []node) {
	for _, list := range x.argumentLists(n) {
		for _, argument := range x.operands(list) {
			switch {
			case !x.isNamedArgument(argument):
				parts = append(parts, x.unwrapped(argument))
			case x.Kind(n) == ast.Annotation && x.name(x.owner(argument)) == jvm.DefaultElement:
				parts = append(parts, x.unwrapped(x.Child(argument, ast.ValueField)))
			}
		}
	}
	return parts
}

func (x keySource) Entries(n node) (entries []keys.Entry[node]) {
	for _, list := range x.argumentLists(n) {
		for _, argument := range x.operands(list) {
			if key := x.owner(argument); x.isNamedArgument(argument) {
				entries = append(entries, keys.Entry[node]{Label: x.name(key), Key: key, Value: x.unwrapped(x.Child(argument, ast.ValueField)), Whole: argument})
			}
		}
	}
	return entries
}

func (x keySource) Pieces(n node) (pieces []keys.Piece[node]) {
	if x.Kind(n) == ast.Infix {
		return []keys.Piece[node]{{Node: x.unwrapped(x.owner(n))}, {Node: x.unwrapped(x.firstArgument(n))}}
	}
	rest := x.unquoted(n)
	addText := func(text string) {
		if x.Text(n)[0] != '"' { // it has an interpolator
			text = strings.ReplaceAll(text, "$$", "$")
		}
		if text != "" {
			pieces = append(pieces, keys.Piece[node]{Text: jvm.Unescape(text)})
		}
	}
	for _, splice := range x.operands(n) {
		before, after, _ := strings.Cut(rest, "$"+x.Text(splice))
		addText(before)
		pieces, rest = append(pieces, keys.Piece[node]{Node: x.unwrapped(splice)}), after
	}
	addText(rest)
	return pieces
}

func (x keySource) Parameters(n node) string {
	if x.Form(n) != keys.Function {
		return ""
	}
	written := strings.Join(strings.Fields(x.Text(x.ChildOfKind(n, ast.Params))), " ")
	return "(" + extract.Clip(strings.TrimSuffix(strings.TrimPrefix(written, "("), ")"), extract.MaxLiteral) + ")"
}

func (x keySource) Origin(n node) (origin keys.Origin[node]) {
	var b *extract.Binding
	if x.Kind(n) == ast.Name {
		b = x.scopes.Find(x.name(n), n, asTerm)
	}
	if b == nil || x.selectorOf(b) != none {
		// Constants are often in lower case, and only the linker can tell that of a name from another file.
		origin.IsConstant = x.Kind(n) == ast.Name
		return origin
	}
	definition := x.Parent(b.At)
	origin.IsLocal, origin.Value = x.isLocal(b), x.fixedValue(b.At)
	origin.IsConstant = !origin.IsLocal && x.Form(origin.Value) == keys.Joined
	origin.Type, origin.Decorators = x.Name(x.className(x.Child(definition, ast.TypeField))), x.annotations(definition)
	if origin.Type == "" && x.Kind(origin.Value) == ast.New {
		origin.Type = x.Name(x.Inner(origin.Value))
	}
	if origin.IsLocal && x.Kind(definition) == ast.Param {
		origin.Function, origin.Position = x.Parent(x.Parent(definition)), x.position(definition)
	}
	return origin
}

func (x keySource) Target(n node) node {
	if holder := x.Outer(n); x.unwrapped(x.Child(holder, ast.ValueField)) == n && x.Kind(holder) == ast.Assign {
		return x.owner(holder)
	}
	return none
}

func (x keySource) Expr(n node) facts.ExprID {
	switch x.Kind(n) {
	case ast.Name, ast.Select, ast.TypeName, ast.TypeSelect:
		if reference := x.reference(n); reference != facts.Unknown {
			return reference
		}
	}
	return x.value(n)
}

func (x keySource) Declare(d facts.Decl, scope node) facts.DeclID {
	id := x.b.Declare(d)
	for _, list := range x.argumentLists(scope) {
		extract.HandOver(&x.Tree, list, id, func(n node) *facts.DeclID { return &x.marks[n].owner })
	}
	return id
}
