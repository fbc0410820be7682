package java

import (
	"skel/index/internal/facts"
	"skel/index/internal/keys"
	"skel/index/internal/lang/internal/extract"
)

// findKeys shows the file's calls and annotations to package keys. It runs before the uses are lowered, since a
// registration owns the code among its arguments.
func (x *extractor) findKeys() {
	x.finder.Reset()
	x.reassigned = nil
	source := keySource{x}
	for id, n := range x.declared {
		if value := source.unwrapped(x.Child(n, fValue)); x.Kind(n) == kDeclarator && source.mayBeText(value) && x.keepsValue(n) {
			constant := x.finder.Constant(value)
			x.b.Decl(facts.DeclID(id)).Value = constant
		}
	}
	if x.finder.IsIdle() {
		return
	}
	for n := range node(len(x.Nodes)) {
		owner := x.marks[n].owner
		switch x.Kind(n) {
		case kCall, kNew:
			x.finder.Call(n, owner)
		case kClass, kInterface, kEnum, kRecord, kMethod, kConstructor, kField:
			if owner != facts.Top {
				source.showDeclaration(n, owner)
			}
		}
	}
	x.finder.Flush()
}

func (x keySource) showDeclaration(n node, id facts.DeclID) {
	class := x.declared[x.classes[x.marks[n].class].decl]
	d := keys.Declaration[node]{ID: id, Decorators: x.annotations(n)}
	if x.Kind(n) == kMethod {
		d.ClassDecorators = x.annotations(class)
		d.Parameter, d.Result = x.className(x.Child(x.First(x.Child(n, fParameters)), fType)), x.className(x.Child(n, fType))
		x.finder.Method(x.Child(n, fName), x.bases(class), d)
	}
	for _, annotation := range d.Decorators {
		x.finder.Decorator(annotation, d)
	}
}

func (x *extractor) annotations(declaration node) (all []node) {
	for c := range x.Children(x.ChildOfKind(declaration, kModifiers)) {
		if x.Kind(c) == kAnnotation {
			all = append(all, c)
		}
	}
	return all
}

// bases returns the names of what a class, named or not, extends and implements.
func (x *extractor) bases(class node) (names []node) {
	if x.Kind(class) == kNew {
		return append(names, x.className(x.Child(class, fType)))
	}
	for clause := range x.Children(class) {
		if x.Kind(clause) == kSupers {
			for _, t := range x.Operands(max(clause, x.ChildOfKind(clause, kTypeList))) {
				names = append(names, x.className(t))
			}
		}
	}
	return names
}

// className returns the name in a type without its arguments, or none for a primitive or an array.
func (x *extractor) className(t node) node {
	switch x.Kind(t) {
	case kGenericType:
		return x.className(x.First(t))
	case kAnnotatedType:
		return x.className(x.Last(t))
	case kTypeIdentifier, kScopedType:
		return t
	}
	return none
}

// keepsValue reports whether a variable surely holds what its declarator gives it. Another file may write a field
// that is not private, and a framework one that is annotated.
func (x *extractor) keepsValue(declarator node) bool {
	holder := x.Parent(declarator)
	modifiers := x.ChildOfKind(holder, kModifiers)
	if x.Kind(holder) == kField {
		if x.Has(modifiers, tFinal) || x.Kind(x.Parent(x.Parent(holder))) == kInterface {
			return true
		}
		if !x.Has(modifiers, tPrivate) || x.Has(modifiers, kAnnotation) {
			return false
		}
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
		n, at = name, x.classes[x.marks[n].class].body
	}
	if x.Kind(n) != kIdentifier {
		return none
	}
	return x.scopes.DeclaredName(x.Text(n), at)
}
