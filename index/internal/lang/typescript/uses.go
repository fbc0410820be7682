package typescript

import (
	"strings"

	"skel/index/internal/facts"
)

func (x *extractor) finishUses() {
	for _, use := range x.uses {
		switch x.Kind(use.at) {
		case kShorthandPattern, kPairPattern:
			x.useInPattern(use)
		case kObject, kJsxOpeningElement:
			x.useInLiteral(use)
		default:
			x.useOfName(use)
		}
	}
}

func (x *extractor) useOfName(use pendingUse) {
	n, role := use.at, x.roleOf(use.at)
	line := x.Nodes[n].Line
	var target facts.ExprID
	switch x.Kind(n) {
	case kMemberExpression:
		property := x.Child(n, fProperty)
		line = x.Nodes[property].Line
		if x.Text(x.Child(n, fObject)) == "globalThis" {
			target = x.value(n)
		} else if owner := x.value(x.Child(n, fObject)); x.mayHaveMembers(owner) || owner == facts.Unknown {
			target = x.b.Member(owner, x.Text(property))
		}
	case kSubscriptExpression:
		line, target = x.Nodes[x.Child(n, fIndex)].Line, x.value(n)
	case kLookupType:
		target = x.typeOf(n)
	case kNestedTypeIdentifier:
		line, target = x.Nodes[x.Child(n, fName)].Line, x.typeName(n)
	case kTypeIdentifier:
		if x.Kind(x.Parent(n)) != kNestedTypeIdentifier {
			target = x.reference(n, facts.AsType)
		}
	default:
		if !x.isIntrinsicTag(n) && x.Text(n) != "exports" {
			target = x.reference(n, x.meaningAt(n))
		}
	}
	if target <= facts.External {
		return
	}
	call := facts.Unknown
	if field := x.Nodes[n].Field; (field == fFunction || field == fConstructor) && x.mayHaveOverloads(target) {
		call = x.argumentsForChoice(x.Parent(n))
	}
	x.b.UseInCall(target, call, use.from, line, role)
}

// mayHaveOverloads spares the calls of a JavaScript file's own functions, and of members of what is unknown.
func (x *extractor) mayHaveOverloads(target facts.ExprID) bool {
	switch e := x.b.Expr(target); e.Op {
	case facts.OpNamed:
		return !x.javascript
	case facts.OpMember:
		return facts.ExprID(e.A) != facts.Unknown
	}
	return true
}

// argumentsForChoice lowers as much of a call's arguments as tells overloads apart, which for a function or
// an object is only that it is one.
func (x *extractor) argumentsForChoice(call node) facts.ExprID {
	var buffer [maxInferred]facts.ExprID
	args := buffer[:0]
	for argument := range x.Children(x.Child(call, fArguments)) {
		switch kind := x.Kind(argument); {
		case len(args) == maxInferred || !x.IsOperand(argument):
		case kind == kArrowFunction || kind == kFunctionExpression:
			args = append(args, x.b.Func(nil, nil, false, facts.Unknown))
		case kind == kObject:
			args = append(args, x.b.Object(nil))
		default:
			args = append(args, x.argumentValue(argument))
		}
	}
	return x.withAllArguments(x.b.Arguments(args...), call)
}

// useInPattern counts "const { a } = b" as a use of the member a, unless that is an import.
func (x *extractor) useInPattern(use pendingUse) {
	n := use.at
	if x.Kind(n) == kShorthandPattern && !x.marks[n].notUse { // ({ a } = b) assigns to a
		x.useOfName(use)
		return
	}
	name := n
	if x.Kind(n) == kPairPattern {
		name = x.Child(n, fValue)
	}
	if target := x.variableType(name); x.b.Expr(target).Op == facts.OpMember && !x.standsForImport(name) && !x.isProp(name) {
		x.b.Use(target, use.from, x.Nodes[n].Line, facts.RoleRead)
	}
}

// isIntrinsicTag reports whether n is a tag like <label>, which names no variable.
func (x *extractor) isIntrinsicTag(n node) bool {
	text := x.Text(n)
	return x.Kind(x.Parent(n)) == kJsxOpeningElement && (text == "" || text[0] >= 'a' && text[0] <= 'z' || strings.Contains(text, "-"))
}

// meaningAt allows the left side of a dotted type to be a namespace that holds only types.
func (x *extractor) meaningAt(n node) facts.Meaning {
	for x.Kind(x.Parent(n)) == kMemberExpression {
		n = x.Parent(n)
	}
	if kind := x.Kind(x.Parent(n)); kind == kNestedTypeIdentifier || kind == kImportAlias {
		return facts.AsEither
	}
	return facts.AsValue
}

func (x *extractor) roleOf(n node) facts.Role {
	if kind := x.Kind(n); kind == kTypeIdentifier || kind == kNestedTypeIdentifier || kind == kLookupType {
		return facts.RoleType
	}
	n = x.dressed(n)
	if x.Kind(x.Parent(n)) == kAwaitExpression && x.Nodes[x.Parent(n)].Field == fFunction {
		return facts.RoleCall // the grammar reads "await f<T>()" as "(await f)<T>()"
	}
	if field, parent := x.Nodes[n].Field, x.Kind(x.Parent(n)); field == fFunction || field == fConstructor || parent == kJsxOpeningElement || parent == kDecorator {
		return facts.RoleCall
	}
	if x.isWritten(n) {
		return facts.RoleWrite
	}
	return facts.RoleRead
}

// reference returns what the name at n refers to, or Unknown if that is a local.
func (x *extractor) reference(n node, meaning facts.Meaning) facts.ExprID {
	b := x.scopes.Find(x.Text(n), n, meaning)
	if target, ok := x.viewReference(n, b); ok {
		return target
	}
	if id := x.sharedAt(n, b, meaning); id != facts.Top {
		return x.b.Named(id)
	}
	if b == nil {
		if module, ok := x.maskedModule(n); ok {
			return module
		}
		return x.inScriptNamespaces(n, x.referenceTo(x.Text(n), nil))
	}
	return x.referenceTo(x.Text(n), b)
}

// referenceTo returns what a name with the binding b, which may be nil, refers to.
func (x *extractor) referenceTo(name string, b *binding) facts.ExprID {
	switch {
	case b == nil && name == "exports":
		return x.exportsObject()
	case b == nil && name == "React": // its typings make it a global
		return x.b.First(x.b.Global(name), x.b.Global(`"react"`))
	case b == nil:
		return x.b.Global(name)
	case b.Decl != facts.Top:
		return x.b.Named(b.Decl)
	case b.Imported != facts.Unknown:
		return b.Imported
	case x.standsForImport(b.At), x.isProp(b.At):
		return x.variableType(b.At)
	default:
		return facts.Unknown
	}
}
