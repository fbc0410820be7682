package typescript

import (
	"slices"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/lang/typescript/internal/component"
	"skel/index/internal/syntax"
)

// A base is code whose members a component has too. It is lowered in the second pass.
type base struct {
	at    node
	lower func(node) facts.ExprID
}

type retypedMember struct {
	id    facts.DeclID
	lower func(declaration node) facts.ExprID
}

func (x *extractor) addBase(at node, lower func(node) facts.ExprID) {
	if at != none {
		x.view.bases = append(x.view.bases, base{at, lower})
	}
}

// declareMember declares a member of the component. lower, if set, gives its type.
func (x *extractor) declareMember(at, name node, kind facts.Kind, lower func(node) facts.ExprID) facts.DeclID {
	v := x.view
	id := x.declare(declaration{at: at, name: name, text: component.Camel(x.nameText(name)), parent: v.id, kind: kind, meaning: facts.AsValue})
	v.members[component.Camel(x.nameText(name))] = id
	if lower != nil {
		v.retyped = append(v.retyped, retypedMember{id, lower})
	}
	return id
}

// declareEach declares the entries of an object literal as members.
func (x *extractor) declareEach(object node, lower func(node) facts.ExprID) {
	if x.Kind(object) != kObject {
		return
	}
	for m := range x.Children(object) {
		switch x.Kind(m) {
		case kMethodDefinition:
			x.declareMember(m, x.Child(m, fName), facts.KindMethod, lower)
		case kPair:
			x.declareMember(m, x.Child(m, fKey), x.kindOfValue(x.Child(m, fValue), facts.KindMethod, facts.KindField), lower)
		}
	}
	x.addBase(object, x.passedOn)
}

// passedOn lowers the entries of an object that declare nothing: names from around it, and spreads.
func (x *extractor) passedOn(object node) facts.ExprID {
	var names []facts.Property
	var parts []facts.ExprID
	for m := range x.Children(object) {
		switch x.Kind(m) {
		case kShorthand:
			names = append(names, facts.Property{Name: x.Text(m), Expr: x.value(m), Refers: x.reference(m, facts.AsValue) != facts.Unknown})
		case kSpreadElement:
			parts = append(parts, x.value(x.operand(m, 0)))
		}
	}
	if len(names) > 0 {
		parts = append(parts, x.b.Object(names))
	}
	return x.b.Merge(append(parts, facts.Unknown)...)
}

// declareOptions declares what Vue's Options API does, given the exported object or a call that takes it.
func (x *extractor) declareOptions(exported node) {
	options := x.bare(exported)
	if x.Kind(options) == kCallExpression {
		options = x.bare(x.argument(options, 0))
	}
	if x.Kind(options) == kIdentifier { // const options = {…}; export default options
		x.addBase(options, x.mixin)
	}
	if x.Kind(options) != kObject {
		return
	}
	x.view.options = options
	for m := range x.Children(options) {
		if kind := x.Kind(m); kind == kPair || kind == kMethodDefinition {
			x.declareOption(m)
		}
	}
}

func (x *extractor) declareOption(m node) {
	value, function := x.bare(x.Child(m, fValue)), m
	if x.Kind(m) == kPair {
		function = x.wrappedFunction(value)
	}
	if function != none { // data, setup or a hook, which is no name in the template
		x.declare(declaration{at: m, name: max(x.Child(m, fName), x.Child(m, fKey)), parent: x.view.id, kind: facts.KindMethod})
	}
	switch x.memberName(m) {
	case "props":
		x.declareRuntimeProps(value)
	case "methods":
		x.declareEach(value, nil)
	case "computed":
		x.declareEach(value, x.computedType)
	case "data":
		x.declareEach(x.returnedObject(function), nil)
	case "setup":
		x.addBase(function, x.resultType)
	case "watch":
		x.declareWatchers(value)
	case "extends":
		x.addBase(value, x.mixin)
	case "mixins":
		for each := range x.Children(value) {
			x.addBase(each, x.mixin)
		}
	case "components":
		for entry := range x.Children(value) {
			if x.Kind(entry) == kPair {
				x.view.registered[component.Pascal(x.memberName(entry))] = x.Child(entry, fValue)
			}
		}
	}
}

// declareWatchers declares each watcher as "watch:NAME", since the name alone is that of what it watches.
func (x *extractor) declareWatchers(object node) {
	for m := range x.Children(object) {
		if kind := x.Kind(m); kind == kPair || kind == kMethodDefinition {
			name := max(x.Child(m, fName), x.Child(m, fKey))
			id := x.declare(declaration{at: m, name: name, text: "watch:" + x.nameText(name), parent: x.view.id, kind: facts.KindMethod})
			x.b.Decl(id).Signature = x.b.Decl(id).Name
		}
	}
}

// returnedObject returns the value that a function ends by returning.
func (x *extractor) returnedObject(function node) node {
	body := x.Child(function, fBody)
	if x.Kind(body) == kStatementBlock {
		body = x.operand(x.ChildOfKind(body, kReturnStatement), 0)
	}
	return x.bare(body)
}

func (x *extractor) computedType(m node) facts.ExprID {
	getter := x.memberType(m)
	if x.Kind(x.Child(m, fValue)) == kObject {
		getter = x.member(getter, "get")
	}
	return x.b.Call(getter, nil, nil)
}

// mixin lowers the members that an object of options, or another component, lends.
func (x *extractor) mixin(n node) facts.ExprID {
	options := x.value(n)
	return x.b.Merge(x.member(options, "methods"), x.member(options, "computed"), x.b.Call(x.member(options, "data"), nil, nil),
		x.b.Param(options, 0))
}

// declareRuntimeProps declares the props of ["a", "b"] or { a: String }.
func (x *extractor) declareRuntimeProps(list node) {
	x.declareEach(list, x.runtimePropType)
	for name := range x.Children(list) {
		if x.Kind(list) == kArray && x.Kind(name) == kString {
			x.declareMember(name, name, facts.KindField, nil)
		}
	}
}

// runtimePropType lowers "a: Cart" and "a: { type: Object as PropType<Cart> }".
func (x *extractor) runtimePropType(m node) facts.ExprID {
	t := x.Child(m, fValue)
	for entry := range x.Children(t) {
		if x.Kind(entry) == kPair && x.memberName(entry) == "type" {
			t = x.Child(entry, fValue)
		}
	}
	if x.Kind(t) == kAsExpression && x.Kind(x.operand(t, 1)) != kFunctionType {
		return x.value(t)
	}
	return x.b.New(x.value(t), nil, nil)
}

// declareProps declares the props that a statement of a component's script defines, if it does.
func (x *extractor) declareProps(statement node) {
	switch x.Kind(statement) {
	case kExpressionStatement:
		x.declareMacro(x.operand(statement, 0))
	case kLexicalDeclaration:
		for declarator := range x.Children(statement) {
			x.declareMacro(x.Child(declarator, fValue))
		}
	case kExportStatement: // Svelte's "export let a"
		variables := x.Child(statement, fDeclaration)
		for declarator := range x.Children(variables) {
			if name := x.Child(declarator, fName); x.view.svelte && x.Kind(name) == kIdentifier && strings.HasPrefix(x.Text(variables), "let") {
				id := x.declareMember(declarator, name, facts.KindField, nil)
				x.bind(name, syntax.Root, binding{Decl: id, Meaning: facts.AsValue})
			}
		}
	}
}

func (x *extractor) declareMacro(whole node) {
	call := x.bare(whole)
	if x.calleeName(call) == "withDefaults" {
		call = x.argument(call, 0)
	}
	switch x.calleeName(call) {
	case "defineProps":
		x.view.props = x.bare(whole)
		x.declareTypedProps(x.operand(x.ChildOfKind(call, kTypeArguments), 0))
		x.declareRuntimeProps(x.bare(x.argument(call, 0)))
	case "defineExpose":
		x.addBase(x.argument(call, 0), x.value)
	case "$props":
		x.declareRuneProps(x.Parent(whole))
	}
}

func (x *extractor) declareTypedProps(t node) {
	first := facts.DeclID(len(x.declared))
	x.aliasMembers(t, x.view.id)
	for id := first; int(id) < len(x.declared); id++ {
		x.view.members[x.nameText(x.declared[id].name)] = id
	}
	if x.Kind(t) != kObjectType {
		x.addBase(t, x.typeOf)
	}
}

// declareRuneProps declares the props of Svelte's "let { a, b } = $props()", by its type or else by its pattern.
func (x *extractor) declareRuneProps(declarator node) {
	if x.Kind(declarator) != kVariableDeclarator {
		return
	}
	x.view.props = x.bare(x.Child(declarator, fValue))
	if t := x.operand(x.Child(declarator, fType), 0); t != none {
		x.declareTypedProps(t)
		return
	}
	documented := func(n node) facts.ExprID { return x.member(x.docAnnotation(declarator), x.Text(x.propName(n))) }
	for entry := range x.Children(x.Child(declarator, fName)) {
		if name := x.propName(entry); name != none {
			x.declareMember(entry, name, facts.KindField, documented)
			x.marks[entry].decl = facts.Top // what a default uses, the component uses
		}
	}
}

// propName returns the key that an entry of an object pattern takes, or none.
func (x *extractor) propName(entry node) node {
	switch x.Kind(entry) {
	case kShorthandPattern:
		return entry
	case kObjectAssignmentPattern:
		return x.Child(entry, fLeft)
	case kPairPattern:
		return x.Child(entry, fKey)
	}
	return none
}

// takesProps reports whether a variable declarator takes the component's props apart. Its names then stand for those.
func (x *extractor) takesProps(declarator node) bool {
	return x.view != nil && x.view.props != none && x.Kind(x.Child(declarator, fName)) == kObjectPattern &&
		x.bare(x.Child(declarator, fValue)) == x.view.props
}

// isProp reports whether a name is bound by a declarator that takesProps.
func (x *extractor) isProp(name node) bool {
	if x.view == nil || x.Kind(x.Parent(name)) == kRestPattern {
		return false
	}
	for x.isPatternPart(x.Parent(name)) {
		name = x.Parent(name)
	}
	return x.takesProps(x.Parent(name))
}

// isOption reports whether a function is one of a Vue component's options, whose "this" is the instance.
func (x *extractor) isOption(function node) bool {
	if x.view == nil || x.view.options == none || !x.Contains(x.view.options, function) {
		return false
	}
	between := []syntax.Kind{kObject, kPair, kArguments, kCallExpression}
	at := x.Parent(function)
	for at != x.view.options && slices.Contains(between, x.Kind(at)) {
		at = x.Parent(at)
	}
	return at == x.view.options
}
