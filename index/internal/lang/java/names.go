package java

import (
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/lang/internal/extract"
	"skel/index/internal/lang/internal/jvm"
)

// isLocal reports whether b binds a variable or type parameter, which is no symbol.
func isLocal(b *extract.Binding) bool {
	return b != nil && b.Decl == facts.Top && b.Imported == facts.Unknown
}

// lookUp returns what the simple name at n refers to, or Unknown if that is a local. A class that the
// file does not show whole may inherit the name, so each one on the way out is asked in turn.
func (x *extractor) lookUp(n node, meaning facts.Meaning) facts.ExprID {
	if qualifier, rest, dotted := strings.Cut(x.Text(n), "."); dotted { // see parse
		found := x.lookUpName(qualifier, n, facts.AsType)
		for name := range strings.SplitSeq(rest, ".") {
			found = x.b.Member(found, name)
		}
		if parts := strings.Split(x.Text(n), "."); jvm.LooksQualified(parts) {
			return x.b.First(found, x.imports.Qualified(parts, x.Nodes[n].Line, facts.Tentative))
		}
		return found
	}
	return x.lookUpName(x.Text(n), n, meaning)
}

func (x *extractor) lookUpName(name string, n node, meaning facts.Meaning) facts.ExprID {
	method := meaning&facts.AsMethod != 0
	b := x.scopes.Find(name, n, meaning)
	if isLocal(b) {
		return facts.Unknown
	}
	found := facts.Unknown
	try := func(owner facts.ExprID) { found = x.b.First(found, x.member(owner, name, meaning)) }
	for c := x.classes[x.marks[n].class]; c.body != none && (b == nil || c.body > b.From); c = x.classes[c.outer] {
		if c.inherits && meaning == facts.AsType {
			try(x.b.Static(c.decl))
		} else if c.inherits {
			try(x.b.Self(c.decl))
		}
	}
	switch {
	case b != nil && b.Decl == facts.Top:
		return x.b.First(found, b.Imported)
	case b != nil && method && x.b.Decl(b.Decl).Parent != facts.Top:
		try(x.b.Self(x.b.Decl(b.Decl).Parent))
		return found
	case b != nil:
		return x.b.First(found, x.b.Named(b.Decl))
	}
	for _, owner := range x.importedMembers[name] {
		try(owner)
	}
	if !method && len(x.importedMembers[name]) == 0 {
		found = x.b.First(found, x.b.Global(name))
	}
	for _, owner := range x.importedOwners {
		try(owner)
	}
	return found
}

func (x *extractor) member(owner facts.ExprID, name string, meaning facts.Meaning) facts.ExprID {
	if meaning&facts.AsMethod != 0 {
		return x.b.MemberAs(owner, name, meaning)
	}
	return x.b.Member(owner, name)
}

// reference returns what a simple or dotted name refers to, or Unknown if that is no declaration.
func (x *extractor) reference(n node, meaning facts.Meaning) facts.ExprID {
	switch x.Kind(n) {
	case kIdentifier, kTypeIdentifier:
		return x.lookUp(n, meaning)
	case kGenericType:
		return x.reference(x.First(n), meaning)
	case kAnnotatedType:
		return x.reference(x.Last(n), meaning)
	case kScopedIdentifier, kScopedType, kFieldAccess:
		return x.lowering.Once(n, x.selection)
	default:
		return facts.Unknown
	}
}

// selection lowers "qualifier.name", where the qualifier is a value, a type or a package.
func (x *extractor) selection(n node) facts.ExprID {
	qualifier, name := x.split(n)
	if x.Kind(name) == kThis {
		return x.b.Self(x.classNamed(qualifier))
	}
	var found facts.ExprID
	if x.Kind(n) != kFieldAccess {
		found = x.reference(qualifier, facts.AsType)
	} else {
		found = x.receiver(n)
	}
	if found > facts.External {
		found = x.b.Member(found, x.Text(name))
	}
	if !jvm.IsTypeName(x.Text(name)) {
		return found
	}
	if parts := x.dotted(n); jvm.LooksQualified(parts) && (x.Kind(n) != kFieldAccess || x.scopes.Find(parts[0], n, facts.AsValue) == nil) {
		return x.b.First(found, x.orBuiltin(x.imports.Qualified(parts, x.Nodes[n].Line, facts.Tentative), x.Text(name)))
	}
	return found
}

// receiver returns the value before the dot of a field access or call, as in "a.", "super." and "Outer.super.".
func (x *extractor) receiver(n node) facts.ExprID {
	object, super := x.Child(n, fObject), x.ChildOfKind(n, kSuper)
	if super == none || super == object {
		return x.value(object)
	}
	if outer := x.classNamed(object); x.b.Str(x.b.Decl(outer).Name) == x.Text(object) {
		return x.b.Super(outer)
	}
	return x.b.Instance(x.reference(object, facts.AsType))
}

// classNamed returns the enclosing class that n names, or else the innermost.
func (x *extractor) classNamed(n node) facts.DeclID {
	innermost, name := x.classes[x.marks[n].class], n
	if _, last := x.split(n); last != none {
		name = last
	}
	for c := innermost; c.body != none; c = x.classes[c.outer] {
		if x.b.Str(x.b.Decl(c.decl).Name) == x.Text(name) {
			return c.decl
		}
	}
	return innermost.decl
}

// callee returns the method that a call names.
func (x *extractor) callee(call node) facts.ExprID {
	name, meaning := x.Child(call, fName), facts.MethodOf(len(x.Operands(x.Child(call, fArguments))))
	if x.Child(call, fObject) == none {
		if text := x.Text(name); text == "this" || text == "super" { // see parse
			return x.constructed(call)
		}
		return x.lookUp(name, meaning)
	}
	if owner := x.receiver(call); owner != facts.External {
		return x.b.MemberAs(owner, x.Text(name), meaning)
	}
	return facts.Unknown
}

// referencedMethod returns the method of "a::m", where a is a value or a type.
func (x *extractor) referencedMethod(n node) facts.ExprID {
	qualifier, name := x.First(n), x.Text(x.memberName(n))
	if kind := x.Kind(qualifier); kind == kGenericType || kind == kScopedType || kind == kTypeIdentifier {
		return x.b.MemberAs(x.lowerType(qualifier), name, facts.AsMethod)
	}
	found := x.b.MemberAs(x.value(qualifier), name, facts.AsMethod)
	if parts := x.dotted(qualifier); len(parts) > 0 && jvm.IsTypeName(parts[len(parts)-1]) {
		return x.b.First(found, x.b.MemberAs(x.lowerType(qualifier), name, facts.AsMethod))
	}
	return found
}
