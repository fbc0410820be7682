package csharp

import (
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/keys"
	"skel/index/internal/lang/internal/extract"
)

// keySource shows the file's expressions to package keys. A method's node stands for an attribute; see controllers.go.
type keySource struct{ *extractor }

// unwrapped passes over parentheses, casts and "!".
func (x keySource) unwrapped(n node) node {
	for {
		switch {
		case x.Kind(n) == kParenthesized, x.Kind(n) == kUnary && strings.HasSuffix(x.Text(n), "!"):
			n = x.First(n)
		case x.Kind(n) == kCast:
			n = x.Child(n, fValue)
		case x.Kind(n) == kNew && x.Text(x.Child(n, fType)) == "Uri" && x.First(x.ChildOfKind(n, kArguments)) != none:
			n = x.passed(x.First(x.ChildOfKind(n, kArguments)))
		default:
			return n
		}
	}
}

func (x keySource) Form(n node) keys.Form {
	switch x.Kind(n) {
	case kString:
		return keys.Text
	case kInterpolated:
		return keys.Joined
	case kBinary:
		if x.operator(n) == "+" {
			return keys.Joined
		}
	case kLiteral:
		return keys.Plain
	case kIdentifier, kGenericName, kQualifiedName, kThis, kParameters: // a type's namespace says nothing here
		return keys.Name
	case kMember:
		return keys.Member
	case kCall:
		if x.isNameof(n) {
			return keys.Text
		}
		return keys.Call
	case kNew, kAttribute, kMethod:
		return keys.Call
	case kNewArray, kImplicitArray, kBrackets, kTernary:
		return keys.List
	case kAnonymousObject:
		return keys.Object
	case kLambda:
		return keys.Function
	case kTypeof:
		return keys.Class
	case kAwait:
		return keys.Awaited
	case kExpressionStatement:
		return keys.Statement
	}
	return keys.Other
}

func (x keySource) Name(n node) string {
	switch form := x.Form(n); {
	case x.Kind(n) == kParameters:
		return routeAttribute
	case x.Kind(x.Parent(n)) == kAttribute:
		return x.attributeName(x.Parent(n))
	case form == keys.Name, form == keys.Member:
		return x.nameOf(x.lastName(n))
	}
	return ""
}

func (x keySource) Inner(n node) node {
	switch x.Kind(n) {
	case kCall:
		return x.Child(n, fFunction)
	case kAttribute:
		return x.Child(n, fName)
	case kNew, kTypeof:
		return x.Child(n, fType)
	case kMethod:
		return x.ChildOfKind(n, kParameters)
	case kMember:
		return x.unwrapped(x.First(n))
	}
	return none
}

func (x keySource) Outer(n node) node {
	for {
		switch n = x.Parent(n); x.Kind(n) {
		case kParenthesized, kCast, kArguments, kArgument:
		default:
			return n
		}
	}
}

func (x keySource) Parts(n node) (parts []node) {
	switch x.Kind(n) {
	case kMethod:
		return []node{x.Child(n, fName)}
	case kTernary:
		return []node{x.unwrapped(x.Child(n, fConsequence)), x.unwrapped(x.Child(n, fAlternative))}
	case kNewArray, kImplicitArray:
		for _, element := range x.Operands(x.ChildOfKind(n, kInitializer)) {
			parts = append(parts, x.unwrapped(element))
		}
		return parts
	case kAttribute:
		if x.isVerb(n) || x.isRoute(n) {
			return []node{x.templateOf(n)}
		}
	}
	if x.Kind(n) != kBrackets {
		n = x.ChildOfKind(n, kArguments)
	}
	for _, argument := range x.Operands(n) {
		if x.label(argument) == none {
			parts = append(parts, x.unwrapped(x.passed(argument)))
		}
	}
	return parts
}

func (x keySource) Entries(n node) (entries []keys.Entry[node]) {
	add := func(label, value, whole node) {
		entries = append(entries, keys.Entry[node]{Label: x.nameOf(label), Key: label, Value: x.unwrapped(value), Whole: whole})
	}
	for c := range x.Children(n) {
		if x.Kind(n) == kAnonymousObject && x.namesProperty(c) {
			add(c, x.next(c), x.next(c))
		}
	}
	for _, argument := range x.Operands(x.ChildOfKind(n, kArguments)) {
		if label := x.label(argument); label != none {
			add(label, x.passed(argument), argument)
		}
	}
	return entries
}

func (x keySource) Pieces(n node) (pieces []keys.Piece[node]) {
	addText := func(text string) {
		if text = x.withTokens(n, text); text != "" {
			pieces = append(pieces, keys.Piece[node]{Text: text})
		}
	}
	switch x.Kind(n) {
	case kBinary:
		return []keys.Piece[node]{{Node: x.unwrapped(x.Child(n, fLeft))}, {Node: x.unwrapped(x.Child(n, fRight))}}
	case kCall:
		addText(x.nameOf(x.lastName(x.Last(x.First(x.ChildOfKind(n, kArguments))))))
	case kInterpolated:
		for c := range x.Children(n) {
			if x.Kind(c) == kStringContent {
				addText(unbraced.Replace(x.Text(c)))
			} else if x.Kind(c) == kInterpolation {
				pieces = append(pieces, keys.Piece[node]{Node: x.unwrapped(x.next(x.First(c)))}) // after the brace
			}
		}
	default:
		addText(x.content(n))
	}
	return pieces
}

var (
	unbraced  = strings.NewReplacer("{{", "{", "}}", "}")
	unescaped = strings.NewReplacer(`\\`, `\`, `\"`, `"`)
)

func (x keySource) content(text node) string {
	written, isVerbatim := strings.CutPrefix(x.Text(text), "@")
	if written = strings.Trim(written, `"`); isVerbatim {
		return written
	}
	return unescaped.Replace(written)
}

func (x keySource) Parameters(n node) string {
	if x.Kind(n) != kLambda {
		return ""
	}
	var names []string
	for _, parameter := range x.Operands(x.ChildOfKind(n, kParameters)) {
		names = append(names, x.Text(x.Child(parameter, fName)))
	}
	return "(" + extract.Clip(strings.Join(names, ", ")+x.Text(x.ChildOfKind(n, kImplicitParameter)), extract.MaxLiteral) + ")"
}

func (x keySource) Origin(n node) (origin keys.Origin[node]) {
	origin.IsConstant = x.Enclosing(n, kAttribute) != none // the compiler allows nothing else there
	name := x.declaredName(n)
	if name == none {
		return origin
	}
	declaration := x.Parent(name)
	whole := x.statementOf(declaration)
	origin.IsLocal, origin.Type = isLocal(x.scopes.Find(x.nameOf(name), n, facts.AsValue)), x.Name(x.writtenType(declaration))
	origin.IsConstant = origin.IsConstant || x.hasModifier(whole, "const")
	origin.Varies, origin.Decorators = x.Kind(declaration) == kProperty, x.attributes(whole)
	switch x.Kind(declaration) {
	case kDeclarator:
		value := x.unwrapped(x.initialValue(declaration))
		if origin.Type == "" && x.Kind(value) == kNew {
			origin.Type = x.Name(x.Inner(value))
		}
		if value != none && x.keepsValue(declaration) {
			origin.Value = value
		}
	case kLambda:
		origin.Function = declaration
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
	switch parent := x.Parent(n); {
	case x.Kind(parent) == kMethod && x.Nodes[n].Field == fName:
		return x.inheritedRoute(parent)
	case x.Nodes[n].Field == fFunction:
		return x.callee(parent)
	case x.isType(n):
		return x.reference(n, facts.AsType)
	}
	return x.value(n)
}

func (x keySource) Declare(d facts.Decl, scope node) facts.DeclID {
	id, arguments := x.b.Declare(d), x.ChildOfKind(scope, kArguments)
	extract.HandOver(&x.Tree, arguments, id, func(n node) *facts.DeclID { return &x.marks[n].owner })
	return id
}
