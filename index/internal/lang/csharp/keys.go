package csharp

import (
	"skel/index/internal/facts"
	"skel/index/internal/keys"
	"skel/index/internal/lang/internal/extract"
)

// findKeys shows the file's calls and attributes to package keys. It runs before the uses are lowered, since a
// registration owns the code among its arguments.
func (x *extractor) findKeys() {
	x.finder.Reset()
	x.action, x.reassigned = none, nil
	source := keySource{x}
	for id, n := range x.declared {
		if x.Kind(n) == kDeclarator && x.keepsValue(n) {
			constant := x.finder.Constant(source.unwrapped(x.initialValue(n)))
			x.b.Decl(facts.DeclID(id)).Value = constant
		}
	}
	if x.finder.IsIdle() {
		return
	}
	hasRouters := x.finder.HasRouters(x.Source)
	for n := range node(len(x.Nodes)) {
		switch owner := x.marks[n].owner; x.Kind(n) {
		case kCall, kNew:
			x.finder.Call(n, owner)
			if hasRouters {
				x.finder.HandOn(n, owner)
				x.finder.HandOnReceiver(n, owner)
			}
		case kClass, kInterface, kRecord, kMethod:
			if int(owner) < len(x.declared) && x.declared[owner] == n {
				source.showDeclaration(n, owner)
			}
		}
	}
	x.finder.Flush()
}

func (x keySource) showDeclaration(n node, id facts.DeclID) {
	d := keys.Declaration[node]{ID: id, Decorators: x.shownAttributes(n)}
	class := x.declared[x.ownClass(n)]
	if x.Kind(n) == kMethod {
		x.action = n
		d.Parameter, d.Result = x.Child(x.First(x.ChildOfKind(n, kParameters)), fType), x.Child(n, fType)
		x.finder.Method(x.Child(n, fName), x.bases(class), d)
	}
	for _, attribute := range d.Decorators {
		switch {
		case x.isRoute(attribute) && x.Kind(n) != kMethod:
			x.lendRoute(attribute, id)
		case x.isRoute(attribute) && x.isTemplateOfVerb(attribute):
		case x.Kind(n) == kMethod:
			for _, d.ClassDecorators = range x.prefixesOf(attribute, class) {
				x.finder.Decorator(attribute, d)
			}
		default:
			x.finder.Decorator(attribute, d)
		}
	}
	x.action = none
}

// maxAttributes bounds those of one declaration that may hold a key, since each is compared with the others.
const maxAttributes = 32

func (x keySource) shownAttributes(n node) []node {
	all := x.attributes(n)
	return all[:min(len(all), maxAttributes)]
}

// keepsValue reports whether a variable surely holds what its declarator gives it.
func (x *extractor) keepsValue(declarator node) bool {
	if whole := x.statementOf(declarator); x.Kind(whole) == kField {
		return x.hasModifier(whole, "const") || x.hasModifier(whole, "readonly")
	}
	if x.reassigned == nil {
		x.reassigned = extract.Reassigned(&x.Tree, kAssignment, fLeft, x.declaredName)
	}
	return !x.reassigned[x.Child(declarator, fName)]
}

// declaredName returns where this file declares the variable that "a" or "this.a" stands for, or none.
func (x *extractor) declaredName(n node) node {
	at := n
	if object, name := x.split(n); x.Kind(object) == kThis {
		n, at = name, x.classes[x.marks[n].class].whole
	}
	if x.Kind(n) != kIdentifier {
		return none
	}
	return x.scopes.DeclaredName(x.nameOf(n), at)
}
