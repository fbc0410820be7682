package kotlin

import (
	"slices"

	"skel/index/internal/facts"
	"skel/index/internal/lang/internal/extract"
	"skel/index/internal/lang/internal/jvm"
	"skel/index/internal/lang/kotlin/internal/ast"
)

// maxReceivers bounds the implicit receivers among which one name is looked for.
const maxReceivers = 12

// readings are the things that a name may mean, the preferred one first.
type readings []facts.ExprID

func (r *readings) add(reading facts.ExprID) {
	if reading != facts.Unknown {
		*r = append(*r, reading)
	}
}

// first nests to the right, so that the linker finds the preferred reading at the top.
func (x *extractor) first(r ...facts.ExprID) (found facts.ExprID) {
	for _, reading := range slices.Backward(r) {
		if found == facts.Unknown {
			found = reading
		} else {
			found = x.b.First(reading, found)
		}
	}
	return found
}

// receiversAt returns the implicit receivers at n, the innermost first. A nested class sees only the static side of those
// around it.
func (x *extractor) receiversAt(n node) (all []facts.ExprID) {
	isNested := false
	for r := x.receivers[x.marks[n].receiver]; r.at != none && len(all) < maxReceivers; r = x.receivers[r.outer] {
		class := r.at
		if x.Kind(r.at) == ast.Super {
			class = x.Parent(r.at)
		}
		if class != r.at || isNested && x.Kind(class) == ast.Class {
			all = append(all, x.b.Static(x.marks[class].owner))
		} else if value := x.receiverValue(r.at, n); value != facts.Unknown {
			all = append(all, value)
		}
		isNested = isNested || x.isClass(class) && x.isMember(class) && x.Kind(class) != ast.EnumEntry && !x.hasModifier(class, "inner")
	}
	return all
}

// receiversFor leaves them all out for an imported class that nothing in the file hides. Asking them would also find
// what their interfaces hold, which is not in scope.
func (x *extractor) receiversFor(name string, n node) []facts.ExprID {
	if jvm.IsTypeName(name) && x.imported[name] != nil && !x.memberNames[name] {
		return nil
	}
	return x.receiversAt(n)
}

func (x *extractor) isClass(n node) bool {
	return x.Kind(n) == ast.Class || x.Kind(n) == ast.Object || x.Kind(n) == ast.EnumEntry
}

// receiverValue returns the receiver that a class, an extension or a lambda gives to the code at n.
func (x *extractor) receiverValue(at, n node) facts.ExprID {
	switch {
	case x.isClass(at):
		return x.narrowed("this", n, at, x.b.Self(x.marks[at].owner))
	case x.Kind(at) != ast.Lambda:
		return x.narrowed("this", n, at, x.lowerType(x.owner(at)))
	}
	if expected := x.expectedOfLambda(at); expected != facts.Unknown {
		return x.narrowed("this", n, at, x.b.Member(expected, facts.ReceiverMember))
	}
	return facts.Unknown
}

// this returns the value of "this" or "this@label".
func (x *extractor) this(n node) facts.ExprID {
	label := x.nameOf(n)
	var found readings
	for r := x.receivers[x.marks[n].receiver]; r.at != none && len(found) < maxReceivers; r = x.receivers[r.outer] {
		if x.Kind(r.at) == ast.Super || label != "" && label != x.labelOf(r.at) {
			continue
		}
		if found.add(x.receiverValue(r.at, n)); x.Kind(r.at) != ast.Lambda {
			break
		}
	}
	return x.first(found...)
}

// labelOf returns the name of a declaration, or that of the function to which a lambda is passed.
func (x *extractor) labelOf(n node) string {
	if x.Kind(n) != ast.Lambda {
		return x.nameOf(n)
	}
	if x.Kind(x.Parent(n)) != ast.Argument {
		return ""
	}
	return x.lastName(x.owner(x.Parent(x.Parent(x.Parent(n)))))
}

// lastName returns b for both "b" and "a.b".
func (x *extractor) lastName(n node) string {
	if x.Kind(n) == ast.Name {
		return x.name(n)
	}
	return x.nameOf(n)
}

// classAround returns the innermost class around n, or the one with a label.
func (x *extractor) classAround(n node, label string) node {
	r := x.receivers[x.marks[n].receiver]
	for r.at != none && (!x.isClass(r.at) || label != "" && label != x.nameOf(r.at)) {
		r = x.receivers[r.outer]
	}
	return r.at
}

// local returns the binding of a name inside a function or a class's header, which hides all members, or nil.
func (x *extractor) local(name string, n node, meaning facts.Meaning) *extract.Binding {
	for b := x.scopes.Find(name, n, meaning); b != nil && !x.isTopLevel(b.At); b = x.scopes.Outer(b) {
		class := x.Parent(x.Parent(x.Parent(b.At)))
		if b.Meaning&meaning != 0 && (x.Kind(b.At) != ast.Param || x.Kind(class) != ast.Class || x.initializes(n, class)) {
			return b
		}
	}
	return nil
}

// initializes reports whether the code at n sees the parameters of a class's primary constructor.
func (x *extractor) initializes(n, class node) bool {
	for below := none; n != class && n != none; below, n = n, x.Parent(n) {
		if x.Kind(x.Parent(n)) == ast.Body && x.Parent(x.Parent(n)) == class {
			return x.Kind(n) == ast.Init || x.Kind(n) == ast.Property && x.Kind(below) != ast.Accessor
		}
	}
	return true
}

// topLevel adds what a name may mean outside all classes: an import, a declaration of the file or of a package.
func (x *extractor) topLevel(found *readings, name string, n node, meaning facts.Meaning) {
	for _, imported := range x.imported[name] {
		found.add(x.b.MemberAs(imported.owner, imported.name, meaning))
	}
	b := x.scopes.Find(name, n, meaning)
	for b != nil && !x.isTopLevel(b.At) {
		b = x.scopes.Outer(b)
	}
	switch {
	case len(x.imported[name]) > 0 && jvm.IsTypeName(name):
		found.add(x.b.Builtin(x.imported[name][0].name))
		return
	case b != nil && b.Meaning&meaning != 0:
		found.add(x.b.Named(b.Decl))
	case len(x.imported[name]) == 0:
		found.add(x.b.Global(name))
	}
	for _, owner := range x.opened {
		found.add(x.b.MemberAs(owner, name, meaning))
	}
}

// typeNamed returns what the name of a type refers to, or Unknown for a type parameter.
func (x *extractor) typeNamed(n node) facts.ExprID {
	name := x.nameOf(n)
	var found readings
	if qualifier := x.owner(n); qualifier != none {
		if pkg := x.inPackage(n); pkg != facts.Unknown {
			return x.first(x.b.MemberAs(pkg, name, facts.AsType), x.b.Builtin(name))
		}
		return x.member(x.typeNamed(qualifier), name, facts.AsType)
	}
	if b := x.local(name, n, facts.AsType); b != nil {
		return x.named(b)
	}
	isRenamed := len(x.imported[name]) > 0 && x.imported[name][0].name != name // a dependency's type goes by the first name here
	for class := x.classAround(n, ""); class != none && len(found) < maxReceivers && !isRenamed; class = x.classAround(class, "") {
		id := x.marks[class].owner
		if nested := max(x.nested[memberKey{id, name}], x.nested[memberKey{x.companions[id], name}]); nested != facts.Top {
			return x.first(append(found, x.b.Named(nested))...)
		}
		found.add(x.member(x.lowerType(x.superclass(class)), name, facts.AsType)) // those of its interfaces need a qualifier
	}
	x.topLevel(&found, name, n, facts.AsType)
	return x.first(found...)
}

func (x *extractor) named(b *extract.Binding) facts.ExprID {
	if b.Decl == facts.Top {
		return facts.Unknown
	}
	return x.b.Named(b.Decl)
}

func (x *extractor) member(owner facts.ExprID, name string, meaning facts.Meaning) facts.ExprID {
	if owner <= facts.External {
		return facts.Unknown
	}
	return x.b.MemberAs(owner, name, meaning)
}

// An access is what is done with a property.
type access uint8

const (
	reading access = iota
	writing
	evaluating // like reading, but a getter of Java's stands for its result
)

// addProperty adds owner.name, which in Java is a pair of methods.
func (x *extractor) addProperty(found *readings, owner facts.ExprID, name string, how access) {
	found.add(x.b.Suited(x.b.MemberAs(owner, name, facts.AsValue), facts.Unknown))
	if jvm.IsTypeName(name) || name == "" || owner <= facts.External {
		return
	}
	getter, setter := accessorNames(name)
	method := x.b.Suited(x.b.MemberAs(owner, getter, facts.MethodOf(0)), x.b.Arguments())
	switch how {
	case reading:
		found.add(method)
	case writing:
		found.add(x.b.MemberAs(owner, setter, facts.MethodOf(1)))
	case evaluating:
		found.add(x.b.Retyped(method, x.b.First(x.b.Call(method, nil, nil), facts.External)))
	}
}

// property returns what a Name or Select refers to where it is not called, or Unknown if that is a local variable.
func (x *extractor) property(n node, how access) facts.ExprID {
	if x.Kind(n) == ast.Name {
		return x.propertyInScope(x.name(n), n, how)
	}
	name, owner := x.nameOf(n), x.value(x.owner(n))
	var found readings
	x.addProperty(&found, owner, name, how)
	if pkg := x.inPackage(n); pkg != facts.Unknown {
		found.add(x.b.MemberAs(pkg, name, facts.AsValue))
	}
	found.add(x.b.Choice(facts.SomeReceiver, owner, facts.Unknown, x.sources(propertyPrefix, name, n, x.receiversAt(n))...))
	return x.first(found...)
}

func (x *extractor) propertyInScope(name string, n node, how access) facts.ExprID {
	if b := x.local(name, n, facts.AsValue); b != nil {
		return x.named(b)
	}
	if x.implicitVariable(n) != none {
		return facts.Unknown
	}
	var found readings
	receivers := x.receiversFor(name, n)
	sources := x.sources(propertyPrefix, name, n, receivers)
	for _, r := range receivers {
		if x.addProperty(&found, r, name, how); !jvm.IsTypeName(name) {
			found.add(x.b.Choice(facts.KnownReceiver, r, facts.Unknown, sources...))
		}
	}
	x.topLevel(&found, name, n, facts.AsValue)
	return x.first(found...)
}

// implicitVariable returns the lambda whose "it" n may be, or the accessor whose "field" it is, or none.
func (x *extractor) implicitVariable(n node) node {
	switch x.Text(n) {
	case "it":
		return x.lambdaWithIt(n)
	case "field":
		return x.Enclosing(n, ast.Accessor)
	}
	return none
}

func (x *extractor) lambdaWithIt(n node) node {
	for n = x.Enclosing(x.Parent(n), ast.Lambda); x.Has(n, ast.Params); {
		n = x.Enclosing(x.Parent(n), ast.Lambda)
	}
	return n
}
