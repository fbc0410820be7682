package csharp

import (
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/lang/internal/extract"
)

// anyMember is what a name in an expression may mean: a method is a value too, where it is not called.
const anyMember = facts.AsValue | facts.AsMethod

// isLocal reports whether b binds a variable or type parameter, which is no symbol.
func isLocal(b *extract.Binding) bool {
	return b != nil && b.Decl == facts.Top && b.Imported == facts.Unknown
}

// binding returns what the file binds to the simple name at n, or nil. A using directive sees no aliases.
func (x *extractor) binding(n node, meaning facts.Meaning) *extract.Binding {
	b := x.scopes.Find(x.keyOfName(n), n, meaning)
	if b == nil && x.Kind(n) == kGenericName && meaning&facts.AsMethod != 0 {
		return x.scopes.Find(x.nameOf(n), n, facts.AsMethod)
	}
	if b != nil && b.Imported != facts.Unknown && x.Enclosing(n, kUsing) != none {
		return nil
	}
	return b
}

// lookUp returns what the simple name at n refers to, or Unknown if that is a local.
func (x *extractor) lookUp(n node, meaning facts.Meaning) facts.ExprID {
	return x.lookUpAs(x.nameOf(n), x.keyOfName(n), x.binding(n, meaning), n, meaning)
}

// lookUpAs asks each class on the way out to the binding b, since one that the file does not show whole may have the name.
func (x *extractor) lookUpAs(name, key string, b *extract.Binding, n node, meaning facts.Meaning) facts.ExprID {
	if isLocal(b) {
		return facts.Unknown
	}
	found := facts.Unknown
	try := func(e facts.ExprID) { found = x.b.First(found, e) }
	for c := x.classes[x.marks[n].class]; c.whole != none && (b == nil || c.whole > b.From); c = x.classes[c.outer] {
		if c.open {
			try(x.member(x.b.Self(c.decl), name, meaning))
		}
	}
	if b != nil {
		try(x.bound(b, name, meaning))
		return found
	}
	if _, isCalled := meaning.Arguments(); !isCalled {
		try(x.b.Global(key))
		if key != name { // the prelude's types go by their names alone
			try(x.b.Builtin(name))
		}
	}
	if x.Enclosing(n, kUsing) != none {
		return found
	}
	for _, owner := range x.statics {
		try(x.member(x.reference(owner, facts.AsType), name, meaning))
	}
	if meaning != facts.AsType {
		try(x.member(x.b.Global(globalStatics), name, meaning))
	}
	return found
}

// bound returns what a binding refers to.
func (x *extractor) bound(b *extract.Binding, name string, meaning facts.Meaning) facts.ExprID {
	if b.Decl == facts.Top {
		return x.reference(x.Last(b.At), facts.AsType)
	}
	switch d := x.b.Decl(b.Decl); {
	case d.Kind == facts.KindMethod && d.Parent != facts.Top: // a base may have a better overload
		return x.member(x.b.Self(d.Parent), name, meaning)
	case d.Flags&facts.Partial != 0:
		return x.b.Member(x.b.Static(b.Decl), facts.ClassMember)
	}
	return x.b.Named(b.Decl)
}

func (x *extractor) member(owner facts.ExprID, name string, meaning facts.Meaning) facts.ExprID {
	return x.b.MemberAs(owner, name, meaning)
}

// reference returns what a simple or dotted name refers to, or Unknown if that is no declaration.
func (x *extractor) reference(n node, meaning facts.Meaning) facts.ExprID {
	switch x.Kind(n) {
	case kIdentifier, kGenericName:
		return x.lookUp(n, meaning)
	case kQualifiedName, kAliasedName, kMember:
		return x.lowering.Once(x.lastName(n), func(node) facts.ExprID { return x.selection(n, meaning) })
	}
	return facts.Unknown
}

// selection lowers "qualifier.name", where the qualifier is a value, a type or a namespace.
func (x *extractor) selection(n node, meaning facts.Meaning) facts.ExprID {
	qualifier, name := x.split(n)
	switch {
	case name == none:
		return facts.Unknown
	case x.Kind(n) == kAliasedName:
		return x.b.Global(x.keyOfName(name))
	}
	var owner facts.ExprID
	if meaning == facts.AsType {
		owner = x.reference(qualifier, facts.AsType)
	} else {
		owner = x.value(qualifier)
	}
	found := x.member(owner, x.nameOf(name), meaning)
	if argument := x.Parent(n); x.Kind(argument) == kArgument && x.isNameof(x.Parent(x.Parent(argument))) { // Type.InstanceMember
		return x.b.First(found, x.member(x.b.Instance(owner), x.nameOf(name), meaning))
	}
	if meaning != facts.AsType && !x.mayBeType(n) {
		return found
	}
	return x.b.First(found, x.inNamespace(qualifier, x.nameOf(name), x.keyOfName(name)))
}

// mayBeType reports whether a name in an expression stands where a type may: before a dot, or as a pattern.
func (x *extractor) mayBeType(n node) bool {
	parent := x.Parent(n)
	return x.Kind(parent) == kMember && x.First(parent) == n || x.Kind(parent) == kConstantPattern
}

// inNamespace refers to a type in the namespace that qualifier may name. If it cannot name one, it leads nowhere.
func (x *extractor) inNamespace(qualifier node, name, key string) facts.ExprID {
	parts := x.dotted(qualifier)
	if len(parts) == 0 {
		return x.b.Member(facts.Unknown, name)
	}
	if b := x.scopes.Find(parts[0], qualifier, facts.AsEither); b != nil && x.Enclosing(qualifier, kUsing) == none {
		aliased := x.dotted(x.Last(b.At))
		if b.Imported == facts.Unknown || len(aliased) == 0 {
			return x.b.Member(facts.Unknown, name)
		}
		parts = append(aliased, parts[1:]...)
	}
	found := x.b.Member(x.tentative(maybeSpec+strings.Join(parts, "."), 0), key)
	if parts[0] == "System" {
		return x.b.First(found, x.b.Builtin(name))
	}
	return found
}

// attributeClass returns the class that an attribute names, whose name usually has one more word.
func (x *extractor) attributeClass(attribute node) facts.ExprID {
	written := x.Child(attribute, fName)
	qualifier, short := x.split(written)
	if short == none {
		short = written
	}
	name := x.nameOf(short) + attributeSuffix
	key := typeKey(name, len(x.Operands(x.ChildOfKind(short, kTypeArguments))))
	var long facts.ExprID
	if qualifier == none {
		long = x.lookUpAs(name, key, x.scopes.Find(key, written, facts.AsType), written, facts.AsType)
	} else {
		long = x.b.First(x.b.Member(x.reference(qualifier, facts.AsType), name), x.inNamespace(qualifier, name, key))
	}
	return x.b.First(long, x.reference(written, facts.AsType))
}

// callee returns the method, or the value of a delegate's type, that a call names. For any other callee it is Unknown.
func (x *extractor) callee(call node) facts.ExprID {
	function, count := x.Child(call, fFunction), len(x.Operands(x.ChildOfKind(call, kArguments)))
	if x.isNameof(call) || count == 0 && x.Text(x.lastName(function)) == "GetType" { // object's, whatever namesakes a class has
		return facts.Unknown
	}
	return x.reference(function, facts.MethodOf(count)|facts.AsValue)
}

func (x *extractor) isNameof(n node) bool { return x.Text(x.Child(n, fFunction)) == "nameof" }

// ownClass returns the declaration of the type around n.
func (x *extractor) ownClass(n node) facts.DeclID { return x.classes[x.marks[n].class].decl }

// constructed returns the class whose constructor ": this(…)" or ": base(…)" calls.
func (x *extractor) constructed(call node) facts.ExprID {
	own := x.ownClass(call)
	if own != facts.Top && x.Has(call, kThis) {
		return x.b.Named(own)
	}
	if bases := x.bases(x.declared[own]); len(bases) > 0 {
		return x.reference(bases[0], facts.AsType)
	}
	return facts.Unknown
}
