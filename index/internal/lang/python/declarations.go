package python

import (
	"slices"
	"strings"
	"unicode"

	"skel/index/internal/facts"
)

// A definition is a declaration that waits for its type.
type definition struct {
	id       facts.DeclID
	node     node      // a function, a class, a type statement, or the target that declares a variable
	variable *variable // if it is one
}

// declare adds a declaration that is written as whole and made in scope s.
func (x *extractor) declare(d facts.Decl, name, whole node, s *scope) facts.DeclID {
	text := x.Text(name)
	d.Name, d.Parent = x.b.Intern(text), s.decl
	d.Line, d.Start, d.End = x.Nodes[name].Line, x.Nodes[whole].Line, x.endLine(whole)
	switch special := strings.HasPrefix(text, "__") && strings.HasSuffix(text, "__"); {
	case s == x.module:
	case !x.isClass(s):
		d.Flags |= facts.Local
	case strings.HasPrefix(text, "__") && !special:
		d.Flags |= facts.Private | facts.Internal
	case strings.HasPrefix(text, "_") && !special:
		d.Flags |= facts.Internal
	}
	if x.isClass(s) && d.Flags&facts.Assigned == 0 {
		d.Flags |= facts.EitherSide
	}
	return x.b.Declare(d)
}

// endLine leaves out the comments that the grammar counts to the end of a block.
func (x *extractor) endLine(n node) uint32 {
	for {
		last := none
		for c := range x.Children(n) {
			if x.Kind(c) != kComment {
				last = c
			}
		}
		if last == none || x.Kind(x.Nodes[n].After-1) != kComment || x.Nodes[x.Nodes[n].After-1].End < x.Nodes[n].End {
			return x.EndLine(n)
		}
		n = last
	}
}

func (x *extractor) declareDefinition(whole, n node, c mark) facts.DeclID {
	name, d := x.Child(n, fName), facts.Decl{Kind: facts.KindFunction, Meaning: facts.AsValue}
	switch {
	case x.Kind(n) == kClass:
		d.Meaning = facts.AsEither
		d.Kind, d.Flags = x.classKind(n)
	case x.isClass(c.scope) && x.Text(name) == "__init__":
		d.Kind = facts.KindConstructor
	case x.isClass(c.scope):
		d.Kind = facts.KindMethod
		if x.decoratedWith(n, "abstractmethod", "abstractproperty") || x.b.Decl(c.scope.decl).Kind == facts.KindInterface {
			d.Flags = facts.Abstract
		}
	}
	if x.decoratedWith(n, "overload") {
		d.Flags |= facts.SignatureOnly
	}
	if x.isTest(n, c.scope) {
		d.Flags |= facts.NamedTest
	}
	doc := x.docstring(x.Child(n, fBody))
	if x.decoratedWith(n, "deprecated") || strings.HasPrefix(doc, ".. deprecated::") || strings.Contains(doc, "\n.. deprecated::") {
		d.Flags |= facts.Deprecated
	}
	if doc == "" {
		doc = x.commentBefore(whole)
	}
	d.Signature, d.Doc = x.b.Store(x.definitionSignature(whole, n)), x.b.Store(doc)
	id := x.declare(d, name, whole, c.scope)
	if v := x.bind(c.scope, site{name: name, from: x.Nodes[n].After, decl: id}); v.decl == facts.Top && v.scope == c.scope && x.holdsSymbols(v.scope) {
		v.decl = id
	}
	x.definitions = append(x.definitions, definition{id: id, node: n})
	return id
}

// isTest reports whether pytest or unittest would collect a definition of scope s. A fixture may be named like a test.
func (x *extractor) isTest(definition node, s *scope) bool {
	return x.Kind(definition) == kFunction && x.holdsSymbols(s) && strings.HasPrefix(x.Text(x.Child(definition, fName)), "test") &&
		!x.decoratedWith(definition, "fixture", "property")
}

func (x *extractor) classKind(class node) (facts.Kind, facts.Flags) {
	for _, base := range x.Operands(x.Child(class, fArguments)) {
		switch x.lastName(base) {
		case "Protocol":
			return facts.KindInterface, facts.Structural
		case "Enum", "IntEnum", "StrEnum", "Flag", "IntFlag":
			return facts.KindEnum, 0
		}
	}
	return facts.KindClass, 0
}

func (x *extractor) decoratedWith(definition node, names ...string) bool {
	whole := x.Parent(definition)
	return x.Kind(whole) == kDecorated && slices.ContainsFunc(x.Operands(whole), func(n node) bool {
		return x.Kind(n) == kDecorator && slices.Contains(names, x.lastName(n))
	})
}

// declareVariable declares the target of an assignment: a name, or an attribute of self.
func (x *extractor) declareVariable(target node, v *variable, flags facts.Flags) facts.DeclID {
	name, statement := target, x.statementOf(target)
	d := facts.Decl{Kind: facts.KindVariable, Meaning: facts.AsEither, Flags: flags}
	if x.Kind(target) == kAttribute {
		name, d.Meaning = x.Child(target, fAttribute), facts.AsValue
	}
	switch {
	case x.isClass(v.scope):
		d.Kind = facts.KindField
	case x.Kind(x.assigned(target)) == kLambda:
		d.Kind = facts.KindFunction
	case x.isAlias(target):
		d.Kind = facts.KindType
	}
	if last := len(x.definitions) - 1; last >= 0 && name == target && x.Contains(statement, x.definitions[last].node) {
		before := x.b.Decl(x.definitions[last].id) // one line of the skeleton shows them all
		d.Flags, d.Signature, d.Doc = d.Flags|facts.Implied, before.Signature, before.Doc
	} else {
		d.Signature, d.Doc = x.b.Store(x.variableSignature(statement, target)), x.b.Store(x.variableDoc(statement))
	}
	id := x.declare(d, name, statement, v.scope)
	x.definitions = append(x.definitions, definition{id, target, v})
	return id
}

// isAlias tells "Name = list[A]" and "Name = A | B" from values, which only convention does.
func (x *extractor) isAlias(target node) bool {
	value := x.unwrapped(x.assigned(target))
	if annotation := x.Child(x.Parent(target), fType); annotation != none {
		return x.lastName(annotation) == "TypeAlias"
	}
	for x.Kind(value) == kBinary && x.Has(value, tPipe) {
		if value = x.Child(value, fLeft); isTypeName(x.lastName(value)) && x.Kind(value) != kCall {
			return isCapitalized(x.Text(target))
		}
	}
	return x.Kind(value) == kSubscript && isCapitalized(x.Text(target)) && isTypeName(x.lastName(value))
}

// isCapitalized holds for the name of a class, and not for that of a constant.
func isCapitalized(name string) bool {
	name = strings.TrimLeft(name, "_")
	return strings.IndexFunc(name, unicode.IsUpper) == 0 && strings.ContainsFunc(name, unicode.IsLower)
}

func isTypeName(name string) bool {
	return isCapitalized(name) || isScalar(name) || name == "tuple" || name == "type" || preludeName(name) == "list" || name == "dict"
}

// declareAlias reads "type Name[T] = …". The grammar also takes "type(a).b = c" for one.
func (x *extractor) declareAlias(n node, c mark) mark {
	name, parameters := x.First(x.First(n)), none
	if x.Kind(name) != kName {
		name, parameters = x.First(name), x.ChildOfKind(name, kTypeParameters)
	}
	if x.Kind(name) != kName {
		return c
	}
	x.header.Until(n, none)
	d := facts.Decl{Kind: facts.KindType, Meaning: facts.AsEither, Signature: x.b.Store(x.header.Finish()), Doc: x.b.Store(x.variableDoc(n))}
	c.owner = x.declare(d, name, n, c.scope)
	if v := x.bind(c.scope, site{name: name, from: n, decl: c.owner}); v.decl == facts.Top && v.scope == c.scope {
		v.decl = c.owner
	}
	x.definitions = append(x.definitions, definition{id: c.owner, node: n})
	c.scope = x.bindTypeParameters(parameters, c.scope)
	return c
}

// declareFields makes a field of each attribute of self that is assigned to, preferably in __init__.
func (x *extractor) declareFields() {
	for _, initializing := range [...]bool{true, false} {
		for _, target := range x.attributes {
			method, ok := x.receiverOf(x.Child(target, fObject))
			if !ok || (x.b.Decl(method.decl).Kind == facts.KindConstructor) != initializing {
				continue
			}
			class, name := x.classOf(method), x.Child(target, fAttribute)
			v := class.names[x.Text(name)]
			if v == nil {
				v = class.fields[x.Text(name)]
			}
			if v == nil {
				v = &variable{scope: class}
				class.fields = with(class.fields, x.Text(name), v)
				v.decl = x.declareVariable(target, v, facts.Implied|facts.Assigned)
				if x.takesClass(method.node) {
					x.b.Decl(v.decl).Flags |= facts.EitherSide
				}
			}
			v.sites = append(v.sites, site{name: target, from: x.Nodes[class.node].After})
		}
	}
}

// receiverOf returns the method whose self or cls a name is.
func (x *extractor) receiverOf(name node) (*scope, bool) {
	if x.Kind(name) != kName {
		return nil, false
	}
	v := x.find(x.Text(name), name)
	if v == nil || x.classOf(v.scope) == nil {
		return nil, false
	}
	if x.receiver(v.scope.node) == v.sites[0].name {
		return v.scope, true
	}
	// In __new__ and its like, self is a local.
	return v.scope, x.Text(name) == "self" && x.takesClass(v.scope.node)
}

// receiver returns the name of a method's first parameter, or none.
func (x *extractor) receiver(function node) node {
	first := x.First(x.Child(function, fParameters))
	name := x.parameterName(first)
	if x.classOf(x.opened[function]) == nil || x.decoratedWith(function, "staticmethod") || name != first && x.Kind(x.Parent(name)) != kParameter {
		return none
	}
	return name
}

func (x *extractor) takesClass(method node) bool {
	name := x.Text(x.Child(method, fName))
	return name == "__new__" || name == "__init_subclass__" || name == "__class_getitem__" || x.decoratedWith(method, "classmethod")
}

// finish gives a declaration its type.
func (x *extractor) finish(d definition) {
	var t facts.ExprID
	switch {
	case x.Kind(d.node) == kClass:
		t = x.finishClass(d)
	case x.Kind(d.node) == kFunction:
		t = x.finishFunction(d)
	case x.Kind(d.node) == kTypeAlias:
		operands := x.Operands(d.node)
		t = x.typeOf(operands[len(operands)-1])
		x.setTypeParams(d.id, x.typeParamsIn(operands[0]))
	case x.b.Decl(d.id).Kind == facts.KindType:
		t = x.typeOf(x.assigned(d.node))
		x.setTypeParams(d.id, x.typeParamsIn(x.assigned(d.node)))
	case x.b.Decl(d.variable.scope.decl).Kind == facts.KindEnum && x.assigned(d.node) != none && x.Kind(d.node) == kName:
		t = x.b.Self(d.variable.scope.decl)
	default:
		t = x.typeFrom(d.variable, d.variable.firstSites())
	}
	x.b.Decl(d.id).Type = t
}

func (x *extractor) setTypeParams(id facts.DeclID, params []facts.ExprID) {
	x.b.Decl(id).TypeParams = x.b.List(params)
}

func (x *extractor) basesOf(class node) (supers []facts.ExprID) {
	for _, base := range x.Operands(x.Child(class, fArguments)) {
		// These add no member, so what the class lacks stays unknown rather than external.
		if name := x.lastName(base); name != "object" && name != "Generic" && name != "Protocol" && name != "ABC" && x.Kind(base) != kKeyword {
			supers = append(supers, x.typeOf(base))
		}
	}
	return supers
}

func (x *extractor) finishClass(d definition) facts.ExprID {
	x.b.Decl(d.id).Supers = x.b.List(x.basesOf(d.node))
	x.setTypeParams(d.id, x.classTypeParams(d.node))
	return x.b.Static(d.id)
}

func (x *extractor) finishFunction(d definition) facts.ExprID {
	t := x.function(d.node)
	switch own := *x.b.Decl(d.id); {
	case x.decoratedWith(d.node, "setter", "deleter"):
		return facts.Unknown
	case x.decoratedWith(d.node, "property", "cached_property", "abstractproperty"):
		return x.b.Call(t, nil, nil)
	case own.Kind == facts.KindMethod && x.b.Str(own.Name) == "__call__":
		x.b.Declare(facts.Decl{Name: x.b.Intern(facts.CallMember), Parent: own.Parent, Line: own.Line, Start: own.Line, End: own.Line,
			Kind: facts.KindNote, Meaning: facts.AsValue, Flags: facts.Implied, Type: t})
		x.b.Decl(own.Parent).Flags &^= facts.Structural // any callable would seem to implement it
	}
	return t
}
