package java

import (
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/keys"
	"skel/index/internal/lang/internal/extract"
	"skel/index/internal/lang/internal/jvm"
)

// keySource shows the file's expressions to package keys. The grammar has no node for the callee of "a.b()", so the
// name b stands for it, as a Member whose object is a.
type keySource struct{ *extractor }

// unwrapped passes over parentheses and casts, and over the braces of an array with one annotation.
func (x keySource) unwrapped(n node) node {
	for {
		switch x.Kind(n) {
		case kParenthesized:
			n = x.First(n)
		case kCast:
			n = x.Child(n, fValue)
		case kElementArray:
			if elements := x.elements(n); len(elements) == 1 && x.Kind(elements[0]) == kAnnotation {
				return elements[0]
			}
			return n
		default:
			return n
		}
	}
}

// elements returns the values among the children of n.
func (x keySource) elements(n node) (elements []node) {
	for c := range x.Children(n) {
		if x.Kind(c) == kAnnotation || x.IsOperand(c) && x.Kind(c) != kElementPair {
			elements = append(elements, x.unwrapped(c))
		}
	}
	return elements
}

// callNamedBy returns the call whose method's name is n, or none.
func (x keySource) callNamedBy(n node) node {
	if call := x.Parent(n); x.Kind(call) == kCall && x.Nodes[n].Field == fName {
		return call
	}
	return none
}

func (x keySource) mayBeText(n node) bool {
	return x.Kind(n) == kString || x.Kind(n) == kBinary && x.Form(n) == keys.Joined
}

func (x keySource) Form(n node) keys.Form {
	switch x.Kind(n) {
	case kString:
		return keys.Text
	case kBinary:
		if x.operator(n) == "+" {
			return keys.Joined
		}
	case kLiteral:
		return keys.Plain
	case kIdentifier:
		if x.Child(x.callNamedBy(n), fObject) != none {
			return keys.Member
		}
		return keys.Name
	case kTypeIdentifier, kScopedType, kScopedIdentifier, kThis: // a type's package says nothing here
		return keys.Name
	case kFieldAccess, kMethodReference:
		return keys.Member
	case kCall:
		if x.piecesOfCall(n) != nil {
			return keys.Joined
		}
		return keys.Call
	case kNew:
		return keys.Call
	case kAnnotation:
		if x.Kind(x.Parent(n)) != kModifiers { // it is an argument of another
			return keys.Object
		}
		return keys.Call
	case kElementArray, kArrayInitializer, kTernary:
		return keys.List
	case kLambda:
		return keys.Function
	case kClassLiteral:
		return keys.Class
	case kExpressionStatement:
		return keys.Statement
	}
	return keys.Other
}

func (x keySource) Name(n node) string {
	switch x.Kind(n) {
	case kIdentifier, kTypeIdentifier, kThis:
		return x.Text(n)
	case kScopedType, kScopedIdentifier, kFieldAccess:
		return x.Text(x.Last(n))
	case kMethodReference:
		return x.Text(x.memberName(n))
	}
	return ""
}

func (x keySource) Inner(n node) node {
	switch x.Kind(n) {
	case kCall, kAnnotation:
		return x.Child(n, fName)
	case kNew:
		return x.className(x.Child(n, fType))
	case kClassLiteral:
		return x.className(x.First(n))
	case kFieldAccess, kMethodReference:
		return x.unwrapped(x.First(n))
	}
	return x.unwrapped(x.Child(x.callNamedBy(n), fObject))
}

func (x keySource) Outer(n node) node {
	for {
		switch parent := x.Parent(n); x.Kind(parent) {
		case kParenthesized, kCast, kArguments, kAnnotationArguments, kElementPair:
			n = parent
		case kCall:
			if x.Nodes[n].Field == fObject {
				return x.Child(parent, fName)
			}
			return parent
		default:
			return parent
		}
	}
}

// Parts takes an annotation's "value = a" for its first argument, which it is short for.
func (x keySource) Parts(n node) []node {
	switch x.Kind(n) {
	case kCall, kNew:
		return x.elements(x.Child(n, fArguments))
	case kAnnotation:
		for _, e := range x.Entries(n) {
			if e.Label == jvm.DefaultElement {
				return []node{e.Value}
			}
		}
	case kElementArray, kArrayInitializer:
		return x.elements(n)
	case kTernary:
		return []node{x.unwrapped(x.Child(n, fConsequence)), x.unwrapped(x.Child(n, fAlternative))}
	}
	return nil
}

func (x keySource) Entries(n node) (entries []keys.Entry[node]) {
	arguments := x.ChildOfKind(n, kAnnotationArguments)
	for _, value := range x.elements(arguments) {
		entries = append(entries, keys.Entry[node]{Label: jvm.DefaultElement, Key: value, Value: value, Whole: value})
	}
	for c := range x.Children(arguments) {
		if key := x.Child(c, fKey); x.Kind(c) == kElementPair {
			entries = append(entries, keys.Entry[node]{Label: x.Text(key), Key: key, Value: x.unwrapped(x.Child(c, fValue)), Whole: c})
		}
	}
	return entries
}

func (x keySource) Pieces(n node) []keys.Piece[node] {
	switch x.Kind(n) {
	case kBinary:
		return []keys.Piece[node]{{Node: x.unwrapped(x.Child(n, fLeft))}, {Node: x.unwrapped(x.Child(n, fRight))}}
	case kCall:
		return x.piecesOfCall(n)
	}
	if text := x.content(n); text != "" {
		return []keys.Piece[node]{{Text: text}}
	}
	return nil
}

func (x keySource) content(text node) string { return jvm.Unescape(strings.Trim(x.Text(text), `"`)) }

// piecesOfCall takes apart the JDK's ways to make a string or an address of others. For any other call it returns nil.
func (x keySource) piecesOfCall(call node) []keys.Piece[node] {
	object := x.Child(call, fObject)
	switch name := x.Text(x.Child(call, fName)); {
	case name == "formatted":
		return x.formatted(x.unwrapped(object), x.Parts(call))
	case name == "format" && x.Text(object) == "String", name == "create" && x.Text(object) == "URI":
		if arguments := x.Parts(call); len(arguments) > 0 {
			return x.formatted(arguments[0], arguments[1:])
		}
	}
	return nil
}

func (x keySource) formatted(format node, arguments []node) []keys.Piece[node] {
	if len(arguments) == 0 {
		return []keys.Piece[node]{{Node: format}}
	}
	if value := x.Origin(format).Value; value != none {
		format = value
	}
	if x.Kind(format) != kString {
		return nil
	}
	return keys.Formatted(x.content(format), false, arguments)
}

func (x keySource) Parameters(n node) string {
	if x.Kind(n) != kLambda {
		return ""
	}
	written := strings.Join(strings.Fields(x.Text(x.Child(n, fParameters))), " ")
	return "(" + extract.Clip(strings.TrimSuffix(strings.TrimPrefix(written, "("), ")"), extract.MaxLiteral) + ")"
}

func (x keySource) Origin(n node) (origin keys.Origin[node]) {
	if x.callNamedBy(n) != none {
		return origin
	}
	origin.IsConstant = x.Enclosing(n, kAnnotation) != none // the compiler allows nothing else there
	name := x.declaredName(n)
	if name == none {
		return origin
	}
	declaration := x.Parent(name)
	holder := x.statementOf(declaration)
	origin.IsLocal, origin.Type = x.Kind(holder) != kField, x.Name(x.className(x.Child(holder, fType)))
	origin.Decorators = x.annotations(holder)
	switch x.Kind(declaration) {
	case kDeclarator:
		value := x.unwrapped(x.Child(declaration, fValue))
		if origin.Type == "var" && x.Kind(value) == kNew {
			origin.Type = x.Name(x.Inner(value))
		}
		if value != none && x.keepsValue(declaration) {
			origin.Value = value
		}
	case kLambda:
		origin.Function = declaration
	case kInferredParameters:
		origin.Function, origin.Position = x.Parent(declaration), x.Position(name)
	case kParameter:
		origin.Function, origin.Position = x.Parent(x.Parent(declaration)), x.Position(declaration)
	}
	return origin
}

func (x keySource) Target(n node) node {
	switch holder := x.Outer(n); x.Kind(holder) {
	case kDeclarator:
		return x.Child(holder, fName)
	case kAssignment:
		if x.Contains(x.Child(holder, fRight), n) {
			return x.Child(holder, fLeft)
		}
	}
	return none
}

func (x keySource) Expr(n node) facts.ExprID {
	switch kind := x.Kind(n); {
	case x.callNamedBy(n) != none:
		return x.callee(x.Parent(n))
	case kind == kTypeIdentifier || kind == kScopedType:
		return x.reference(n, facts.AsType)
	case kind == kMethodReference:
		return x.referencedMethod(n)
	}
	return x.value(n)
}

func (x keySource) Declare(d facts.Decl, scope node) facts.DeclID {
	id, arguments := x.b.Declare(d), x.Child(scope, fArguments)
	extract.HandOver(&x.Tree, arguments, id, func(n node) *facts.DeclID { return &x.marks[n].owner })
	return id
}
