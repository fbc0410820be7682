package python

import (
	"strings"

	"skel/index/internal/facts"
)

// visit notes the scopes, declarations and uses in n.
func (x *extractor) visit(n node, c mark) {
	if n == none {
		return
	}
	x.mark(n, c)
	switch x.Kind(n) {
	case kName:
		if !x.marks[n].notUse {
			x.uses = append(x.uses, n)
		}
		return
	case kImport, kImportFrom:
		x.readImport(n, c.scope)
		return
	case kFutureImport:
		return
	case kGlobal, kNonlocal:
		x.redirect(n, c.scope)
		return
	case kDecorated, kFunction, kLambda, kClass:
		x.visitDefinition(n, c)
		return
	case kComprehension:
		x.visitComprehension(n, c)
		return
	case kAssignment:
		c = x.bindTargets(x.Child(n, fLeft), x.Nodes[n].After, c)
	case kTypeAlias:
		c = x.declareAlias(n, c)
	case kFor:
		x.bindTargets(x.Child(n, fLeft), x.Nodes[x.Child(n, fRight)].After, c)
	case kAsTarget:
		x.bindTargets(x.First(n), n, c)
	case kWalrus:
		s := c.scope
		for x.Kind(s.node) == kComprehension {
			s = s.outer
		}
		x.bind(s, site{name: x.Child(n, fName), from: x.Nodes[n].After})
	case kType:
		c.inType, x.uses = true, append(x.uses, n)
	case kCall:
		c.inType = false
		name := x.lastName(n)
		x.calls[name] = append(x.calls[name], n)
	case kReturn:
		c.scope.returns = append(c.scope.returns, x.First(n))
	case kYield:
		c.scope.yields = append(c.scope.yields, n)
	case kIf, kElif, kAssert, kBoolean, kConditional, kIfClause, kCase:
		x.noteGuards(n, c.scope)
	default:
		x.notePatternNames(n, c.scope)
	}
	x.visitChildren(n, c)
}

func (x *extractor) mark(n node, c mark) {
	c.notUse = x.marks[n].notUse
	x.marks[n] = c
}

func (x *extractor) visitChildren(n node, c mark) {
	for child := range x.Children(n) {
		x.visit(child, c)
	}
}

// notePatternNames binds what a case captures.
func (x *extractor) notePatternNames(n node, s *scope) {
	capture := none
	switch x.Kind(n) {
	case kDotted:
		if x.Nodes[n].After == n+2 && x.Kind(x.Parent(n)) != kClassPattern {
			capture = n + 1
		}
	case kAs:
		if x.Kind(x.First(n)) == kCasePattern {
			capture = x.ChildOfKind(n, kName)
		}
	case kSplat:
		if x.Kind(x.Parent(n)) == kCasePattern {
			capture = x.ChildOfKind(n, kName)
		}
	}
	if capture != none {
		x.bind(s, site{name: capture, from: capture})
	}
}

// visitComprehension leaves the first iterable in the scope outside.
func (x *extractor) visitComprehension(n node, outer mark) {
	inner, first := outer, x.ChildOfKind(n, kForClause)
	inner.scope = x.open(n, outer.scope)
	for child := range x.Children(n) {
		if x.Kind(child) != kForClause {
			x.visit(child, inner)
			continue
		}
		x.mark(child, inner)
		x.bindTargets(x.Child(child, fLeft), n, inner)
		for part := range x.Children(child) {
			if child == first && x.Nodes[part].Field == fRight {
				x.visit(part, outer)
			} else {
				x.visit(part, inner)
			}
		}
	}
}

// visitDefinition reads a function, a lambda or a class. Decorators, defaults and annotations see the scope outside.
func (x *extractor) visitDefinition(whole node, outer mark) {
	n := whole
	if x.Kind(whole) == kDecorated {
		if n = max(x.ChildOfKind(whole, kFunction), x.ChildOfKind(whole, kClass)); n == none {
			x.visitChildren(whole, outer)
			return
		}
	}
	var id facts.DeclID
	if name := x.Child(n, fName); name != none {
		id = x.declareDefinition(whole, n, outer)
		outer.owner = id
	}
	x.mark(n, outer)
	for decorator := range x.Children(whole) {
		if x.Kind(decorator) == kDecorator {
			x.visit(decorator, outer)
		}
	}
	outer.scope = x.bindTypeParameters(x.Child(n, fTypeParameters), outer.scope)
	inner := mark{scope: x.open(n, outer.scope), owner: outer.owner}
	inner.scope.decl = id
	for _, parameter := range x.Operands(x.Child(n, fParameters)) {
		if name := x.parameterName(parameter); name != none {
			x.bind(inner.scope, site{name: name, from: name})
		}
	}
	for child := range x.Children(n) {
		if x.Nodes[child].Field == fBody {
			x.visit(child, inner)
		} else {
			x.visit(child, outer)
		}
	}
}

func (x *extractor) parameterName(n node) node {
	for x.Kind(n) == kParameter || x.Kind(n) == kSplat || x.Kind(n) == kDoubleSplat {
		n = x.First(n)
	}
	if x.Kind(n) != kName {
		return none
	}
	return n
}

// bindTypeParameters returns the scope in which the names of "[T, U: Bound]" are seen.
func (x *extractor) bindTypeParameters(list node, outer *scope) *scope {
	if list == none {
		return outer
	}
	s := x.open(list, outer)
	for _, name := range x.typeParameterNames(list) {
		x.bind(s, site{name: name, from: list})
	}
	return s
}

func (x *extractor) typeParameterNames(list node) (names []node) {
	for _, n := range x.Operands(list) {
		for n != none && x.Kind(n) != kName {
			n = x.First(n)
		}
		if n != none {
			names = append(names, n)
		}
	}
	return names
}

// bindTargets binds the names in the left side of an assignment or the like. It returns the mark for the
// rest of the statement, which belongs to what it declares.
func (x *extractor) bindTargets(target, from node, c mark) mark {
	switch x.Kind(target) {
	case kTuple, kList, kParentheses, kSplat:
		rest := c
		for _, part := range x.Operands(target) {
			if inner := x.bindTargets(part, from, c); rest == c {
				rest = inner
			}
		}
		return rest
	case kAttribute:
		x.attributes = append(x.attributes, target)
	case kName:
		isNew := c.scope.names[x.Text(target)] == nil
		v := x.bind(c.scope, site{name: target, from: from})
		if v.scope == c.scope && x.holdsSymbols(v.scope) && x.declares(target, v, isNew) {
			if v.decl = x.declareVariable(target, v, 0); x.b.Decl(c.owner).Kind != facts.KindVariable {
				c.owner = v.decl
			}
		} else if x.holdsSymbols(v.scope) {
			x.marks[target].notUse = false // to assign to a symbol again is to use it
		}
	}
	return c
}

// declares reports whether binding a name of a module or class makes a symbol. Only an assignment does,
// and not to an import, nor in the part of a module that runs as a script.
func (x *extractor) declares(target node, v *variable, isNew bool) bool {
	statement := x.statementOf(target)
	if v.decl != facts.Top || x.Kind(statement) != kStatement || x.Enclosing(target, kAssignment) == none || !isNew && x.isImported(v) {
		return false
	}
	for n := x.Enclosing(statement, kIf); n != none && v.scope == x.module; n = x.Enclosing(x.Parent(n), kIf) {
		test := x.Text(x.Child(n, fCondition))
		if strings.Contains(test, "__name__") && strings.Contains(test, "==") && strings.Contains(test, "__main__") && x.Contains(x.Child(n, fBody), target) {
			return false
		}
	}
	return true
}

// statementOf returns the statement that holds n.
func (x *extractor) statementOf(n node) node {
	for n != none && x.Kind(x.Parent(n)) != kBlock {
		n = x.Parent(n)
	}
	return n
}
