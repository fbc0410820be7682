package csharp

import (
	"strconv"

	"skel/index/internal/facts"
	"skel/index/internal/lang/internal/extract"
	"skel/index/internal/syntax"
)

// A context is what the walk knows of a node's surroundings.
type context struct {
	owner  facts.DeclID
	class  int32
	block  node // the scope of local variables
	lambda node // what a return statement leaves, if that is a lambda
}

// visit declares what n declares and notes what it uses, then does the same below it.
func (x *extractor) visit(n node, c context) {
	switch x.Kind(n) {
	case kComment, kString, kModifier:
		return
	case kUsing:
		x.bindUsing(n)
		return
	case kFileNamespace:
		return
	case kNamespace:
		x.visit(x.Child(n, fBody), c)
		return
	case kClass, kInterface, kEnum, kRecord, kDelegate:
		c.owner, c.block = x.declareType(n, c), n
		x.openClass(n, c)
	case kBody:
		x.enterBody(n, &c)
	case kMethod, kConstructor, kDestructor, kOperator, kIndexer, kProperty, kEnumMember:
		c.owner, c.block = x.declareMember(n, c), n
	case kLocalFunction:
		c.owner, c.block, c.lambda = x.declareLocalFunction(n, c), n, none
	case kField:
		x.declareFields(n, &c)
	case kIdentifier, kGenericName, kQualifiedName, kAliasedName, kMember:
		x.noteName(n)
	case kConstructorCall, kImplicitNew, kElement:
		x.uses = append(x.uses, n)
	default:
		x.bindLocals(n, &c)
	}
	if own := x.marks[n].owner; own != facts.Top { // a field or a record's property, declared ahead
		c.owner = own
	}
	x.marks[n].owner, x.marks[n].class = c.owner, c.class
	for child := range x.Children(n) {
		x.visit(child, c)
	}
}

// noteName notes a name as a use. Its last part is none of its own.
func (x *extractor) noteName(n node) {
	if !x.marks[n].notUse {
		x.uses = append(x.uses, n)
	}
	qualifier, name := x.split(n)
	x.marks[name].notUse = true
	switch x.Kind(n) {
	case kGenericName:
		x.marks[x.First(n)].notUse = true
	case kAliasedName:
		x.marks[qualifier].notUse = true
	}
}

// bindLocals handles the nodes that open a scope or bind a name that is never a symbol.
func (x *extractor) bindLocals(n node, c *context) {
	parent := x.Parent(n)
	switch x.Kind(n) {
	case kBlock, kScope, kSwitchArm, kQuery:
		c.block = n
		for name := range x.Children(n) {
			if x.Kind(n) == kQuery && x.Kind(name) == kIdentifier { // after "into"
				x.bindVariable(name, name, n)
			}
		}
	case kLambda:
		c.block, c.lambda = n, n
	case kForEach:
		c.block = n
		if name := x.Child(n, fLeft); x.Kind(name) == kIdentifier {
			x.bindVariable(name, x.Child(n, fBody), n)
		}
	case kImplicitParameter:
		x.bindVariable(n, n, c.block)
	case kDeclarator, kParameter, kCatch, kDeclaration, kVarPattern, kRecursivePattern, kFrom:
		if name := x.Child(n, fName); !x.marks[name].notUse {
			x.bindVariable(name, n, c.block)
		}
	case kDesignations:
		for name := range x.Children(n) {
			if x.Kind(name) == kIdentifier {
				x.bindVariable(name, n, c.block)
			}
		}
	case kJoin, kJoinInto, kLet:
		x.bindVariable(x.rangeVariable(n), n, c.block)
	case kTypeParameter:
		x.bind(x.Child(n, fName), x.Parent(parent), x.Parent(parent), facts.Top, facts.AsType)
	case kLabeled:
		x.marks[x.First(n)].notUse = true
	case kGoto:
		x.marks[x.First(n)].notUse = x.operator(n) == "goto"
	case kTupleElement:
		x.marks[x.Child(n, fName)].notUse = true
	case kArgument:
		x.marks[x.label(n)].notUse = !x.setsProperty(x.label(n))
	case kAnonymousObject:
		for name := range x.Children(n) {
			x.marks[name].notUse = x.namesProperty(name)
		}
	case kReturn:
		lambda := &x.marks[c.lambda]
		if lambda.returned == none || x.Kind(lambda.returned) == kLiteral {
			lambda.returned = x.First(n)
		}
	}
}

// rangeVariable returns the name that a clause of a query declares.
func (x *extractor) rangeVariable(clause node) node {
	if t := x.Child(clause, fType); t != none {
		return x.next(t)
	}
	return x.First(clause)
}

// namesProperty reports whether n stands before an "=" in an anonymous object or an attribute.
func (x *extractor) namesProperty(n node) bool {
	rest := x.after(n)
	return x.Kind(n) == kIdentifier && len(rest) > 1 && rest[0] == '=' && rest[1] != '=' && rest[1] != '>'
}

// setsProperty reports whether n is the name in an attribute's "Name = value".
func (x *extractor) setsProperty(n node) bool {
	argument := x.Parent(n)
	if x.Kind(argument) == kAssignment {
		argument = x.Parent(argument)
	}
	return x.Kind(argument) == kArgument && x.Kind(x.Parent(x.Parent(argument))) == kAttribute && x.namesProperty(n)
}

func (x *extractor) bindVariable(name, from, scope node) {
	x.bind(name, from, scope, facts.Top, facts.AsValue)
}

// bind makes a name visible from one node to the end of scope.
func (x *extractor) bind(name, from, scope node, d facts.DeclID, meaning facts.Meaning) {
	if name != none {
		x.bindAs(x.nameOf(name), name, from, scope, d, meaning)
	}
}

func (x *extractor) bindAs(key string, name, from, scope node, d facts.DeclID, meaning facts.Meaning) {
	x.marks[name].notUse = true
	x.scopes.Add(key, extract.Binding{From: max(from, syntax.Root), To: x.Nodes[max(scope, syntax.Root)].After, At: name, Decl: d, Meaning: meaning})
}

// typeKey tells apart the types of one name by their number of type parameters, as the runtime does.
func typeKey(name string, typeParams int) string {
	if typeParams == 0 {
		return name
	}
	return name + "`" + strconv.Itoa(typeParams)
}

// keyOfName returns the typeKey of a simple name. "Pair<,>" has two type arguments, though it writes none.
func (x *extractor) keyOfName(n node) string {
	list := x.ChildOfKind(n, kTypeArguments)
	count := len(x.Operands(list))
	if count == 0 && list != none {
		count = 1
		for _, c := range x.Text(list) {
			if c == ',' {
				count++
			}
		}
	}
	return typeKey(x.nameOf(n), count)
}

// keyOfType returns the typeKey of a type's declaration.
func (x *extractor) keyOfType(n node) string {
	return typeKey(x.nameOf(x.Child(n, fName)), len(x.Operands(x.ChildOfKind(n, kTypeParameters))))
}
