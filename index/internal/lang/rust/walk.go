package rust

import (
	"skel/index/internal/facts"
	"skel/index/internal/lang/internal/extract"
)

// A context is what the walk knows of a node's surroundings.
type context struct {
	owner    facts.DeclID
	scope    node // of the items and variables that are declared here
	module   node
	holder   node
	testOnly bool
}

// visit declares what n declares and notes what it uses, then does the same below it.
func (x *extractor) visit(n node, c context) {
	m := &x.marks[n]
	m.owner, m.module, m.holder = c.owner, c.module, c.holder
	switch x.Kind(n) {
	case kUse, kExternCrate:
		x.readUse(n, c)
		return
	case kMacroDefinition:
		x.declareItem(n, &c)
		return
	case kModule, kStruct, kEnum, kVariant, kField, kTrait, kImpl, kFunction, kConstant, kAlias:
		x.declareItem(n, &c)
		m.owner, m.holder = c.owner, c.holder
	case kName, kTypeName, kPath, kTypePath:
		if !m.notUse && x.Kind(x.Parent(n)) != kTokens {
			x.uses = append(x.uses, n)
		}
		x.marks[x.Child(n, fPath)].notUse, x.marks[x.Child(n, fName)].notUse = true, true
	case kMacro:
		x.uses = append(x.uses, n)
		x.marks[x.Child(n, fMacro)].notUse = true
	case kAccess, kFieldValue, kShorthandValue, kFieldPattern:
		x.uses = append(x.uses, n)
	case kTypeBinding:
		x.marks[x.Child(n, fName)].notUse = true
	default:
		x.bindLocals(n, &c)
	}
	for child := range x.Children(n) {
		if x.Kind(child) == kInnerAttribute && isForTests(x.Text(child)) {
			c.testOnly = true
		}
		x.visit(child, c)
	}
}

// bindLocals handles the nodes that open a scope or bind a name that is never a symbol.
func (x *extractor) bindLocals(n node, c *context) {
	parent, pattern, after := x.Parent(n), x.Child(n, fPattern), x.Nodes[n].After
	switch x.Kind(n) {
	case kBlock:
		if x.Kind(parent) != kMacro && x.Kind(parent) != kTokens { // a macro's items belong to its surroundings
			c.scope = n
		}
	case kLet:
		x.bindPattern(pattern, after, x.Nodes[c.scope].After)
	case kLetCondition:
		x.bindPattern(pattern, after, x.endOfCondition(n))
	case kFor:
		x.bindPattern(pattern, max(n, x.Child(n, fBody)), after)
	case kArm:
		x.bindPattern(x.First(pattern), n, after)
	case kParameter:
		x.bindPattern(pattern, x.Nodes[parent].After, x.Nodes[x.Parent(parent)].After)
	case kClosureParameters:
		for _, parameter := range x.Operands(n) {
			x.bindPattern(parameter, after, x.Nodes[parent].After)
		}
	case kTypeParameter, kConstParameter:
		item := x.Parent(parent)
		x.bind(x.Child(n, fName), extract.Binding{From: item, To: x.Nodes[item].After, Meaning: facts.AsEither})
	}
}

// endOfCondition returns the first node that no longer sees what an "if let" or its like binds.
func (x *extractor) endOfCondition(n node) node {
	for at := x.Parent(n); at != none; at = x.Parent(at) {
		switch x.Kind(at) {
		case kIf:
			return x.Nodes[max(n, x.Child(at, fConsequence))].After
		case kWhile, kArm:
			return x.Nodes[at].After
		}
	}
	return x.Nodes[n].After
}

// bindPattern makes the variables of a pattern visible in a range of nodes.
func (x *extractor) bindPattern(n, from, to node) {
	switch x.Kind(n) {
	case kName:
		if !isCapitalized(x.name(n)) {
			x.bind(n, extract.Binding{From: from, To: to, Meaning: facts.AsValue})
		}
	case kPattern, kTuplePattern, kVariantPattern, kStructPattern, kFieldPattern, kSlicePattern:
		for child := range x.Children(n) {
			if x.Nodes[child].Field != fType {
				x.bindPattern(child, from, to)
			}
		}
	}
}

func (x *extractor) bind(name node, b extract.Binding) {
	if name != none {
		x.marks[name].notUse, b.At = true, name
		x.scopes.Add(x.name(name), b)
	}
}
