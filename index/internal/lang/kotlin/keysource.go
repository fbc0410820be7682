package kotlin

import (
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/keys"
	"skel/index/internal/lang/internal/extract"
	"skel/index/internal/lang/internal/jvm"
	"skel/index/internal/lang/kotlin/internal/ast"
)

// keySource shows the file's expressions to package keys.
type keySource struct{ *extractor }

// unwrapped passes over parentheses, casts, "!!" and the ".java" of a class.
func (x keySource) unwrapped(n node) node {
	for x.isWrapper(n) {
		if x.Kind(n) == ast.Paren {
			n = x.Last(n)
		} else {
			n = x.owner(n)
		}
	}
	return n
}

func (x keySource) isWrapper(n node) bool {
	switch x.Kind(n) {
	case ast.Paren, ast.Cast:
		return true
	case ast.Unary:
		return x.nameOf(n) == "!!"
	case ast.Select:
		return x.nameOf(n) == "java" && x.Kind(x.owner(n)) == ast.Reference
	}
	return false
}

func (x keySource) isArrayCall(n node) bool {
	return x.Kind(n) == ast.Call && (x.Text(x.owner(n)) == "arrayOf" || x.Text(x.owner(n)) == "listOf")
}

func (x keySource) Form(n node) keys.Form {
	switch x.Kind(n) {
	case ast.String:
		if x.Last(n) != none {
			return keys.Joined
		}
		return keys.Text
	case ast.Binary:
		if x.nameOf(n) == "+" {
			return keys.Joined
		}
	case ast.Literal:
		return keys.Plain
	case ast.Name, ast.Ident, ast.TypeRef, ast.This:
		return keys.Name
	case ast.Select:
		return keys.Member
	case ast.Reference:
		if x.nameOf(n) == "class" {
			return keys.Class
		}
		return keys.Member
	case ast.Call, ast.Annotation:
		return x.formOfCall(n)
	case ast.List, ast.If:
		return keys.List
	case ast.Lambda:
		return keys.Function
	case ast.Block:
		return keys.Statement
	}
	return keys.Other
}

func (x keySource) formOfCall(n node) keys.Form {
	switch {
	case x.isArrayCall(n):
		return keys.List
	case x.Enclosing(x.Parent(n), ast.Annotation) != none: // an annotation as the argument of another
		return keys.Object
	}
	return keys.Call
}

func (x keySource) Name(n node) string {
	switch x.Kind(n) {
	case ast.Name, ast.Ident, ast.This:
		return x.name(n)
	case ast.Select, ast.TypeRef, ast.Reference:
		return x.nameOf(n)
	}
	return ""
}

func (x keySource) Inner(n node) node {
	switch x.Kind(n) {
	case ast.Annotation:
		return x.typeOf(n)
	case ast.Call, ast.Select, ast.Reference:
		return x.unwrapped(x.owner(n))
	}
	return none
}

func (x keySource) Outer(n node) node {
	for n = x.Parent(n); x.isWrapper(n) || x.Kind(n) == ast.Argument || x.Kind(n) == ast.Arguments; {
		n = x.Parent(n)
	}
	return n
}

// Parts takes an annotation's "value = a" for its first argument, which it is short for.
func (x keySource) Parts(n node) (parts []node) {
	switch x.Kind(n) {
	case ast.If:
		return []node{x.unwrapped(x.valueOf(n)), x.unwrapped(x.Child(n, ast.ElseField))}
	case ast.List:
		for _, element := range x.plainOperands(n) {
			parts = append(parts, x.unwrapped(element))
		}
	case ast.Call, ast.Annotation:
		for _, argument := range x.arguments(n) {
			if label := x.nameOf(argument); label == "" || label == jvm.DefaultElement && x.Kind(n) == ast.Annotation {
				parts = append(parts, x.unwrapped(x.valueOf(argument)))
			}
		}
	}
	return parts
}

func (x keySource) Entries(n node) (entries []keys.Entry[node]) {
	for _, argument := range x.arguments(n) {
		key, value := x.Child(argument, ast.NameField), x.unwrapped(x.valueOf(argument))
		if key != none {
			entries = append(entries, keys.Entry[node]{Label: x.name(key), Key: key, Value: value, Whole: argument})
		} else if x.Enclosing(n, ast.Annotation) != none {
			entries = append(entries, keys.Entry[node]{Label: jvm.DefaultElement, Key: value, Value: value, Whole: value})
		}
	}
	return entries
}

func (x keySource) Pieces(n node) (pieces []keys.Piece[node]) {
	if x.Kind(n) == ast.Binary {
		return []keys.Piece[node]{{Node: x.unwrapped(x.owner(n))}, {Node: x.unwrapped(x.operand(n))}}
	}
	written := x.Text(n)
	start := x.Nodes[n].End - uint32(len(strings.TrimLeft(strings.TrimLeft(written, "$"), `"`)))
	addText := func(text string) {
		if text != "" {
			pieces = append(pieces, keys.Piece[node]{Text: jvm.Unescape(strings.ReplaceAll(text, `\$`, "$"))})
		}
	}
	for _, computed := range x.plainOperands(n) {
		addText(strings.TrimSuffix(x.Slice(start, x.Nodes[computed].Start), "$"))
		pieces, start = append(pieces, keys.Piece[node]{Node: x.unwrapped(computed)}), x.Nodes[computed].End
	}
	addText(strings.TrimRight(x.Slice(start, x.Nodes[n].End), `"`))
	return pieces
}

func (x keySource) Parameters(n node) string {
	if x.Kind(n) != ast.Lambda {
		return ""
	}
	var names []string
	for _, param := range x.params(n) {
		names = append(names, x.nameOf(param))
	}
	return "(" + extract.Clip(strings.Join(names, ", "), extract.MaxLiteral) + ")"
}

// declarationOf returns the Property or Param of this file that "a" or "this.a" stands for, or none.
func (x keySource) declarationOf(n node) node {
	name := x.Name(n)
	if x.Kind(n) != ast.Name && (x.Kind(n) != ast.Select || x.Kind(x.owner(n)) != ast.This) {
		return none
	}
	if b := x.local(name, n, facts.AsValue); b != nil && x.Kind(n) == ast.Name {
		return b.At
	}
	for class := x.classAround(n, ""); class != none; class = x.classAround(class, "") {
		for _, member := range append(x.params(x.ChildOfKind(class, ast.Constructor)), x.all(x.ChildOfKind(class, ast.Body), ast.Property)...) {
			if x.nameOf(member) == name {
				return member
			}
		}
	}
	if b := x.scopes.Find(name, n, facts.AsValue); b != nil {
		return b.At
	}
	return none
}

func (x keySource) Origin(n node) (origin keys.Origin[node]) {
	if x.Kind(x.Parent(n)) == ast.Call {
		return origin
	}
	origin.IsConstant = x.Enclosing(n, ast.Annotation) != none // the compiler allows nothing else there
	declaration := x.declarationOf(n)
	if x.Kind(declaration) != ast.Property && x.Kind(declaration) != ast.Param {
		return origin
	}
	owner := x.marks[declaration].owner
	origin.IsLocal = int(owner) >= len(x.declared) || x.declared[owner] != declaration
	origin.Type, origin.Decorators = x.Name(x.className(x.typeOf(declaration))), x.annotations(declaration)
	if x.Kind(declaration) == ast.Param {
		if origin.IsLocal {
			origin.Function, origin.Position = x.Parent(x.Parent(declaration)), x.Position(declaration)
		}
		return origin
	}
	value := x.unwrapped(x.valueOf(declaration))
	if class := x.Name(x.Inner(value)); origin.Type == "" && x.Kind(value) == ast.Call && jvm.IsTypeName(class) {
		origin.Type = class
	}
	if x.keyword(declaration) == "val" {
		origin.Value = value
	}
	return origin
}

func (x keySource) Target(n node) node {
	switch holder := x.Outer(n); x.Kind(holder) {
	case ast.Property:
		return x.Child(holder, ast.NameField)
	case ast.Assign:
		if x.Contains(x.operand(holder), n) {
			return x.owner(holder)
		}
	}
	return none
}

func (x keySource) Expr(n node) facts.ExprID {
	switch kind, parent := x.Kind(n), x.Parent(n); {
	case kind == ast.TypeRef:
		return x.typeNamed(n)
	case kind == ast.Reference:
		return x.referenced(n)
	case kind == ast.Ident && x.Kind(parent) == ast.Property:
		if owner := x.marks[parent].owner; int(owner) < len(x.declared) && x.declared[owner] == parent {
			return x.b.Named(owner)
		}
		return x.variable(parent)
	case x.Kind(parent) == ast.Call:
		return x.callee(parent)
	}
	return x.value(n)
}

func (x keySource) Declare(d facts.Decl, scope node) facts.DeclID {
	id, arguments := x.b.Declare(d), x.ChildOfKind(scope, ast.Arguments)
	extract.HandOver(&x.Tree, arguments, id, func(n node) *facts.DeclID { return &x.marks[n].owner })
	return id
}
