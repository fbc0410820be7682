package typescript

import (
	"regexp"
	"strconv"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/lang/internal/extract"
)

// declared is what the second pass needs to give a declaration its type.
type declared struct {
	at         node // the declaring node
	name       node
	class      node         // a class whose members the declaration owns
	base       node         // what a constructor function inherits from
	firstBlock facts.DeclID // of a namespace, which may be declared in several
	expanded   bool         // members were assigned to it afterwards
}

// A declaration is a request to declare.
type declaration struct {
	at, name node
	text     string // the name, if it is not that node's text
	parent   facts.DeclID
	kind     facts.Kind
	meaning  facts.Meaning
	flags    facts.Flags
}

// maxNameLength bounds names that are made of strings or computed keys.
const maxNameLength = 200

// declare adds a declaration that owns the subtree at d.at. Its signature is written in the second pass.
func (x *extractor) declare(d declaration) facts.DeclID {
	if d.text == "" {
		d.text = x.nameText(d.name)
	}
	if len(d.text) > maxNameLength || strings.ContainsAny(d.text, "\r\n") {
		d.text = strings.Join(strings.Fields(extract.Clip(d.text, maxNameLength)), " ")
	}
	statement := x.statementOf(d.at)
	first := x.firstDecorator(statement)
	line := x.Nodes[d.name].Line
	if d.name == none {
		line = x.Nodes[d.at].Line
	}
	doc := x.docBefore(first)
	if strings.Contains(doc, "@deprecated") {
		d.flags |= facts.Deprecated
	}
	if kind := x.Kind(d.at); kind == kFunctionSignature || kind == kMethodSignature {
		d.flags |= facts.SignatureOnly
	}
	id := x.b.Declare(facts.Decl{
		Name: x.b.Intern(d.text), Doc: x.b.Store(doc), Parent: d.parent, Kind: d.kind, Meaning: d.meaning, Flags: d.flags,
		Line: line, Start: x.Nodes[first].Line, End: x.EndLine(d.at),
	})
	x.declared = append(x.declared, declared{at: d.at, name: d.name})
	if d.kind == facts.KindNamespace {
		x.namespaces = append(x.namespaces, id)
	}
	if x.marks[d.at].decl == facts.Top {
		x.marks[d.at].decl = id
	}
	return id
}

// statementOf returns n with the keywords that belong to it, such as "export const".
func (x *extractor) statementOf(n node) node {
	for {
		switch parent := x.Parent(n); x.Kind(parent) {
		case kLexicalDeclaration, kVariableDeclaration:
			if x.ChildOfKind(parent, kVariableDeclarator) != n {
				return n
			}
			n = parent
		case kAmbientDeclaration, kExportStatement, kExpressionStatement:
			n = parent
		default:
			return n
		}
	}
}

// firstDecorator returns where a member starts: a method's decorators are its siblings, not its children.
func (x *extractor) firstDecorator(member node) node {
	for x.Kind(x.Parent(member)) == kClassBody && x.Kind(x.Before(member)) == kDecorator {
		member = x.Before(member)
	}
	return member
}

// declareName declares a symbol that is reached by its name: at the top, in a namespace or in a function.
func (x *extractor) declareName(d declaration, scope node, c context) facts.DeclID {
	d.parent = c.owner
	export := x.exportOf(d.at)
	switch {
	case c.local:
		d.flags |= facts.Local
	case c.global && c.owner == facts.Top:
		d.flags |= facts.Ambient
	case c.owner != facts.Top:
		d.flags |= facts.IsStatic
	}
	if export != none {
		d.flags |= facts.Exported
	}
	id := x.declare(d)
	x.bind(d.name, scope, binding{Decl: id, Meaning: d.meaning})
	if c.owner == facts.Top && !c.local {
		name := x.Text(d.name)
		if d.meaning&facts.AsValue != 0 {
			x.topLevel[name] = id
		}
		if x.Has(export, tDefault) {
			name = "default"
		}
		if export != none && !c.global {
			x.offer(name, x.b.Named(id), x.Nodes[d.name].Line)
		}
	}
	return id
}

func (x *extractor) exportOf(n node) node {
	for {
		switch n = x.Parent(n); x.Kind(n) {
		case kExportStatement:
			return n
		case kLexicalDeclaration, kVariableDeclaration, kAmbientDeclaration:
		default:
			return none
		}
	}
}

func (x *extractor) functionDeclaration(n node, c context) {
	if name := x.Child(n, fName); name != none {
		x.declareName(declaration{at: n, name: name, kind: facts.KindFunction, meaning: facts.AsValue}, c.block, c)
	}
}

func (x *extractor) variable(n node, c context) {
	pattern, value := x.Child(n, fName), x.Child(n, fValue)
	scope := c.block
	if x.Kind(x.Parent(n)) == kVariableDeclaration {
		scope = c.function
	}
	d := declaration{at: n, name: pattern, kind: x.kindOfValue(x.finalValue(value), facts.KindFunction, facts.KindVariable), meaning: facts.AsValue}
	if d.kind == facts.KindClass {
		d.meaning = facts.AsEither
	}
	switch {
	case x.view != nil && x.marks[n].decl != facts.Top: // a prop, which is declared already
	case x.takesProps(n), x.isLoaded(value) && x.exportOf(n) == none, c.local && (d.kind == facts.KindVariable || x.Kind(pattern) != kIdentifier):
		x.bindPattern(pattern, scope)
	case x.Kind(pattern) == kIdentifier:
		if c.owner == facts.Top {
			x.exportVariable(pattern, value)
		}
		x.declareName(d, scope, c)
	default:
		d.kind = facts.KindVariable
		x.eachName(pattern, func(name node) {
			d.name = name
			x.declareName(d, scope, c)
			d.flags = facts.Implied // one line of the skeleton shows them all
		})
	}
}

// wrapper matches the helpers that return the function they are given, or one like it.
var wrapper = regexp.MustCompile(`(?i)(callback|debounced?|throttled?|memoized?|^memo?|^forwardRef|^once|^observer|^useEvent|EffectEvent|^wrapAsync|^bindEnvironment)$`)

// wrappedFunction returns the function that value is, directly or through wrappers such as memo, or none.
func (x *extractor) wrappedFunction(value node) node {
	value = x.bare(value)
	if x.isFunction(value) {
		return value
	}
	if x.Kind(value) == kCallExpression {
		if inner := x.wrappedFunction(x.argument(value, 0)); inner != none && wrapper.MatchString(x.calleeName(value)) {
			return inner
		}
	}
	return none
}

func (x *extractor) kindOfValue(value node, ifFunction, otherwise facts.Kind) facts.Kind {
	switch {
	case x.wrappedFunction(value) != none:
		return ifFunction
	case x.Kind(x.bare(value)) == kClass:
		return facts.KindClass
	default:
		return otherwise
	}
}

func (x *extractor) class(n node, c context) {
	name := x.Child(n, fName)
	d := declaration{at: n, name: name, kind: facts.KindClass, meaning: facts.AsEither}
	if x.Has(n, tAbstract) {
		d.flags |= facts.Abstract
	}
	var id facts.DeclID
	if x.Kind(n) == kClassDeclaration {
		id = x.declareName(d, c.block, c)
	} else {
		if id = x.holderOf(n); id == facts.Top {
			d.parent, d.flags, d.meaning = c.owner, facts.Local, 0
			if holder := x.Parent(x.dressed(n)); name == none && x.Kind(holder) == kPair {
				d.name = x.Child(holder, fKey)
			} else if name == none {
				d.text = "class"
			}
			id = x.declare(d)
		}
		x.bindOwnName(n, facts.AsEither)
	}
	x.declared[id].class = n
	x.marks[n].decl = id
	x.members(x.Child(n, fBody), id)
	x.findKeysOfClass(n, id)
}

// holderOf returns the declaration whose value is n or "new n()", or Top.
func (x *extractor) holderOf(n node) facts.DeclID {
	n = x.dressed(n)
	if x.Nodes[n].Field == fConstructor {
		n = x.dressed(x.Parent(n))
	}
	for x.Kind(x.Parent(n)) == kAssignmentExpression && x.marks[x.Parent(n)].decl == facts.Top {
		n = x.Parent(n) // var a = module.exports = n
	}
	if d := x.marks[x.Parent(n)].decl; x.Kind(x.Parent(n)) != kArguments && x.b.Decl(d).Kind != facts.KindKey {
		if kind := x.Kind(x.Parent(n)); kind != kArrowFunction && kind != kFunctionExpression {
			return d
		}
	}
	return facts.Top
}

func (x *extractor) typeDeclaration(n node, c context) {
	d := declaration{at: n, name: x.Child(n, fName), kind: facts.KindType, meaning: facts.AsType}
	switch x.Kind(n) {
	case kInterfaceDeclaration:
		d.kind = facts.KindInterface
	case kEnumDeclaration:
		d.kind, d.meaning = facts.KindEnum, facts.AsEither
	}
	if c.local || d.name == none {
		x.bind(d.name, c.block, binding{Meaning: d.meaning})
		return
	}
	id := x.declareName(d, c.block, c)
	if d.kind == facts.KindType {
		x.aliasMembers(x.Child(n, fValue), id)
	} else {
		x.members(x.Child(n, fBody), id)
	}
}

func (x *extractor) namespace(n node, c *context) {
	name := x.Child(n, fName)
	d := declaration{at: n, name: name, kind: facts.KindNamespace, meaning: facts.AsEither}
	c.local = false
	switch x.Kind(name) {
	case kString:
		// The quotes keep a module's name apart from every identifier.
		d.text, d.parent, d.flags = strconv.Quote(x.nameText(name)), c.owner, facts.Ambient
		x.declare(d)
	case kMemberExpression:
		x.marks[n].decl = x.dottedNamespace(name, d, *c)
	case kIdentifier:
		x.declareName(d, c.block, *c)
	}
	c.function = n
}

// dottedNamespace declares each part of "namespace A.B.C" and returns the last.
func (x *extractor) dottedNamespace(name node, d declaration, c context) facts.DeclID {
	x.marks[name].notUse = true
	if x.Kind(name) != kMemberExpression {
		d.name = name
		return x.declareName(d, c.block, c)
	}
	parent := x.dottedNamespace(x.Child(name, fObject), d, c)
	d.name, d.parent, d.flags = x.Child(name, fProperty), parent, facts.IsStatic|facts.Exported|facts.Implied
	return x.declare(d)
}

// finishDeclarations writes the signatures and types.
func (x *extractor) finishDeclarations() {
	for i := 1; i < len(x.declared); i++ {
		id, d := facts.DeclID(i), x.declared[i]
		if d.at == none || x.b.Decl(id).Kind == facts.KindKey { // package keys declared it
			continue
		}
		if x.b.Decl(id).Signature == 0 {
			x.b.Decl(id).Signature = x.b.Store(x.signature(id))
		}
		if x.b.Decl(id).Meaning == 0 && d.class == none {
			continue
		}
		t := x.declaredType(id)
		if d.expanded {
			t = x.b.Merge(t, x.b.Static(id))
		}
		generic := d.at
		if d.class != none {
			generic = d.class
		}
		decl := x.b.Decl(id)
		if x.b.Expr(t).Op != facts.OpString && decl.Flags&facts.Local == 0 {
			decl.Value = x.finder.Constant(x.bare(x.Child(d.at, fValue)))
		}
		if decl.Kind.Callable() {
			decl.Value = x.b.List(x.returnedPath(id))
		}
		// An object that no variable's type describes still implements what is expected of it.
		if object := x.Parent(d.at); x.Kind(object) == kObject && decl.Kind == facts.KindMethod &&
			(decl.Flags&facts.Local != 0 || x.Kind(x.Parent(object)) == kSatisfiesExpression) {
			if expected := x.expected(object); x.mayHaveMembers(expected) {
				decl.Supers = x.b.List([]facts.ExprID{expected})
			}
		}
		if d.base != none {
			decl.Supers = x.b.List([]facts.ExprID{x.b.New(x.value(d.base), nil, nil)})
		}
		decl.Type = t
		if d.class != none || decl.Kind == facts.KindInterface || decl.Kind == facts.KindType {
			decl.TypeParams, decl.Supers = x.b.List(x.typeParameters(generic)), x.b.List(x.supertypes(generic))
		}
	}
}

func (x *extractor) declaredType(id facts.DeclID) facts.ExprID {
	d := x.declared[id]
	switch x.Kind(d.at) {
	case kClassDeclaration, kClass:
		return x.classValue(d.at)
	case kInterfaceDeclaration, kEnumDeclaration, kNamespace:
		return x.b.Static(id)
	case kTypeAliasDeclaration:
		return x.typeOf(x.Child(d.at, fValue))
	case kVariableDeclarator, kParameter:
		return x.variableType(d.name)
	case kAssignmentExpression:
		return x.assignedType(d.at)
	case kExportStatement:
		return x.value(x.operand(d.at, 0))
	default:
		return x.memberType(d.at)
	}
}
