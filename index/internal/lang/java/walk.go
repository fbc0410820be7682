package java

import (
	"skel/index/internal/facts"
	"skel/index/internal/lang/internal/extract"
)

// A context is what the walk knows of a node's surroundings.
type context struct {
	owner  facts.DeclID
	class  int32
	block  node // the scope of local variables and classes; a class's body outside its methods
	lambda node // what a return statement leaves, if that is a lambda
}

// visit declares what n declares and notes what it uses, then does the same below it.
func (x *extractor) visit(n node, c context) {
	switch x.Kind(n) {
	case kComment, kPackage, kImport, kString, kJump:
		return
	case kClass, kInterface, kEnum, kRecord:
		c.owner = x.declareType(n, c)
	case kMethod, kConstructor:
		c.owner, c.block = x.declareMethod(n, c), n
	case kEnumConstant:
		c.owner = x.declareMember(n, x.Child(n, fName), facts.KindField, facts.AsValue, c)
	case kField:
		x.declareFields(n, &c)
	case kModule:
		x.declareModule(n)
		return
	case kBody:
		x.enterBody(n, &c)
	case kIdentifier, kTypeIdentifier, kScopedIdentifier, kScopedType, kFieldAccess:
		if !x.marks[n].notUse {
			x.uses = append(x.uses, n)
		}
		_, name := x.split(n)
		x.marks[name].notUse = true
	case kCall, kMethodReference, kConstructorCall, kElementPair:
		x.uses = append(x.uses, n)
		x.marks[x.memberName(n)].notUse = true
	default:
		x.bindLocals(n, &c)
	}
	if own := x.marks[n].owner; own != facts.Top { // a field or a record's component, declared ahead
		c.owner = own
	}
	x.marks[n].owner, x.marks[n].class = c.owner, c.class
	for child := range x.Children(n) {
		x.visit(child, c)
	}
}

// memberName returns the name by which a call, method reference or annotation's argument picks a member.
func (x *extractor) memberName(n node) node {
	switch x.Kind(n) {
	case kCall:
		return x.Child(n, fName)
	case kElementPair:
		return x.Child(n, fKey)
	case kMethodReference:
		if name := x.Last(n); name != x.First(n) && x.Kind(name) == kIdentifier {
			return name
		}
	}
	return none
}

// bindLocals handles the nodes that open a scope or bind a name that is never a symbol.
func (x *extractor) bindLocals(n node, c *context) {
	parent := x.Parent(n)
	switch x.Kind(n) {
	case kBlock, kScope:
		c.block = n
	case kLambda:
		c.block, c.lambda = n, n
		if single := x.Child(n, fParameters); x.Kind(single) == kIdentifier {
			x.bindVariable(single, n, n)
		}
	case kInferredParameters:
		for _, name := range x.Operands(n) {
			x.bindVariable(name, parent, parent)
		}
	case kForEach:
		body := x.Child(n, fBody)
		x.bindVariable(x.Child(n, fName), body, n)
	case kDeclarator, kParameter, kResource, kCatchParameter:
		if name := x.Child(n, fName); !x.marks[name].notUse {
			x.bindVariable(name, n, c.block)
		}
	case kInstanceof:
		x.bindVariable(x.Child(n, fName), n, x.patternScope(n, c.block))
	case kTypePattern:
		if name := x.Last(n); x.Kind(name) == kIdentifier {
			x.bindVariable(name, n, x.patternScope(n, c.block))
		}
	case kTypeParameter:
		x.bind(x.ChildOfKind(n, kTypeIdentifier), x.Parent(parent), x.Parent(parent), facts.Top, facts.AsType)
	case kLabeled:
		x.marks[x.First(n)].notUse = true
	case kReturn:
		lambda := &x.marks[c.lambda]
		if kind := x.Kind(lambda.returned); lambda.returned == none || kind == kLiteral || kind == kBinary || kind == kUpdate {
			lambda.returned = x.First(n)
		}
	}
}

// patternScope returns the node up to whose end a pattern's variable lives: its statement, or after
// "if (!(x instanceof T t)) return" the rest of the block.
func (x *extractor) patternScope(n, block node) node {
	for ; n != block && n != none; n = x.Parent(n) {
		switch x.Kind(n) {
		case kUnary:
			return block
		case kIf, kSwitchGroup, kExpressionStatement, kLocal:
			return n
		}
	}
	return block
}

func (x *extractor) bindVariable(name, from, scope node) {
	x.bind(name, from, scope, facts.Top, facts.AsValue)
}

// bind makes a name visible from one node to the end of scope.
func (x *extractor) bind(name, from, scope node, d facts.DeclID, meaning facts.Meaning) {
	if name == none {
		return
	}
	x.marks[name].notUse = true
	x.scopes.Add(x.Text(name), extract.Binding{From: from, To: x.Nodes[scope].After, At: name, Decl: d, Meaning: meaning})
}
