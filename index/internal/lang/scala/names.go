package scala

import (
	"slices"
	"strconv"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/lang/internal/extract"
	"skel/index/internal/lang/internal/jvm"
	"skel/index/internal/lang/scala/internal/ast"
)

// An opening brings names into scope that the file does not list: a wildcard import, or the body of a
// class that inherits. Number 0 stands for none.
type opening struct {
	at    node // the Import or Template
	outer int32
}

type openedKey struct {
	innermost, stop int32
	classesOnly     bool
}

// maxOpenings bounds the owners among which one name is looked for.
const maxOpenings = 48

func (x *extractor) open(at node, c *context) {
	x.openings = append(x.openings, opening{at: at, outer: c.opening})
	c.opening = int32(len(x.openings) - 1)
}

// openAt returns one value that has the members of all openings between n and the binding b, if there is one.
// A wildcard import never hides a binding.
func (x *extractor) openAt(n node, b *extract.Binding) facts.ExprID {
	key := openedKey{x.marks[n].opening, x.marks[n].opening, b != nil}
	for count := 0; key.stop != 0 && count < maxOpenings && (b == nil || x.openings[key.stop].at > b.From); count++ {
		key.stop = x.openings[key.stop].outer
	}
	if key.stop == key.innermost {
		return facts.Unknown
	}
	if _, ok := x.opened[key]; !ok {
		var owners []facts.ExprID
		for o := key.innermost; o != key.stop; o = x.openings[o].outer {
			if at := x.openings[o].at; b == nil || x.Kind(at) == ast.Template {
				owners = append(owners, x.lowering.Once(at, x.openedOwner))
			}
		}
		x.opened[key] = x.b.Merge(owners...)
	}
	return x.opened[key]
}

func (x *extractor) openedOwner(n node) facts.ExprID {
	if x.Kind(n) != ast.Template {
		return x.b.Fixed(x.importOwner(n)) // each may rest on all those before it
	}
	class := x.marks[n].class
	if class == facts.Top { // a package object that is the whole file
		return x.b.Merge(x.parentTypes(x.Parent(n))...)
	}
	if enum := x.companion(class); x.Kind(x.declared[enum]) == ast.Enum {
		return x.b.Merge(x.this(class), x.b.Static(enum))
	}
	return x.this(class)
}

// this is an instance of a class as its body sees it, with its self type.
func (x *extractor) this(class facts.DeclID) facts.ExprID {
	if class == facts.Top {
		return facts.Unknown
	}
	self := x.ChildOfKind(x.Child(x.declared[class], ast.BodyField), ast.SelfType)
	if x.Child(self, ast.TypeField) == none {
		return x.b.Self(class)
	}
	return x.lowering.Once(self, func(self node) facts.ExprID {
		return x.b.Merge(x.b.Self(class), x.lowerType(x.Child(self, ast.TypeField)))
	})
}

// isLocal reports whether b binds a variable or type parameter, which is no symbol.
func (x *extractor) isLocal(b *extract.Binding) bool {
	return b != nil && b.Decl == facts.Top && x.selectorOf(b) == none
}

// lookUp returns what a simple name refers to at n, or Unknown if that is a local.
func (x *extractor) lookUp(name string, n node, meaning facts.Meaning) facts.ExprID {
	b := x.scopes.Find(name, n, meaning)
	if x.isLocal(b) {
		return facts.Unknown
	}
	found := x.member(x.openAt(n, b), name, meaning)
	switch selector := x.selectorOf(b); {
	case b == nil:
		return x.b.First(found, x.b.Global(name))
	case selector == none:
		return x.b.First(found, x.b.Named(b.Decl))
	case meaning == facts.AsType:
		return x.b.First(found, x.imported(selector))
	default: // it may be a static method of Java's
		return x.b.First(found, x.b.First(x.imported(selector), x.member(x.importOwner(x.Parent(selector)), x.nameOf(selector), asTerm)))
	}
}

// member refers to owner.name. With no meaning, the use decides.
func (x *extractor) member(owner facts.ExprID, name string, meaning facts.Meaning) facts.ExprID {
	if owner <= facts.External {
		return facts.Unknown
	}
	return x.b.MemberAs(owner, name, meaning)
}

// reference returns what a simple or dotted name refers to, or Unknown if that is no declaration.
func (x *extractor) reference(n node) facts.ExprID {
	switch x.Kind(n) {
	case ast.Name:
		return x.lookUp(x.name(n), n, asTerm)
	case ast.TypeName:
		return x.lookUp(x.name(n), n, facts.AsType)
	case ast.AppliedType, ast.TypeApply:
		return x.reference(x.owner(n))
	case ast.Projection:
		return x.member(x.lowerType(x.owner(n)), x.nameOf(n), facts.AsType)
	case ast.TypeSelect:
		return x.orQualified(x.member(x.value(x.owner(n)), x.nameOf(n), facts.AsType), n)
	case ast.Select, ast.Infix:
		return x.lowering.Once(x.Child(n, ast.NameField), func(name node) facts.ExprID { return x.selection(n, x.name(name)) })
	case ast.Prefix:
		return x.member(x.value(x.owner(n)), "unary_"+x.nameOf(n), asTerm)
	default:
		return facts.Unknown
	}
}

// selection lowers "owner.name", where the owner is a value or a package, and the name may be an extension's.
func (x *extractor) selection(n node, name string) facts.ExprID {
	owner, meaning := x.value(x.owner(n)), asTerm
	if arguments := x.argumentsOf(n); arguments != none {
		meaning |= facts.MethodOf(len(x.operands(arguments)))
	}
	found := x.b.MemberAs(owner, name, meaning)
	if jvm.IsTypeName(name) {
		return x.orQualified(x.member(owner, name, meaning), n)
	}
	if x.inClause(n) {
		return found
	}
	return x.orQualified(x.b.First(found, x.extension(owner, name, n)), n)
}

// inClause reports whether n is part of the path of an import.
func (x *extractor) inClause(n node) bool {
	for steps := 0; x.Kind(n) == ast.Select && steps < jvm.MaxNameParts; steps++ {
		n = x.Parent(n)
	}
	return x.Kind(n) == ast.Import || x.Kind(n) == ast.Export
}

// orQualified adds the reading of "a.b.C" as a package and what it declares.
func (x *extractor) orQualified(found facts.ExprID, n node) facts.ExprID {
	path := x.path(n)
	if len(path) < 2 || x.inClause(n) {
		return found
	}
	last := path[len(path)-1]
	switch {
	case jvm.LooksQualified(path):
		return x.b.First(found, x.b.First(x.imports.Qualified(path, x.Nodes[n].Line, facts.Tentative), x.b.Builtin(last)))
	case !slices.ContainsFunc(path, jvm.IsTypeName) && x.startsLikeOwnPackage(path):
		return x.b.First(found, x.imports.Qualified(path, x.Nodes[n].Line, facts.Tentative))
	default:
		return found
	}
}

func (x *extractor) startsLikeOwnPackage(path []string) bool {
	first, _, _ := strings.Cut(x.packages[0], ".")
	return path[0] == first
}

// classNamed returns the enclosing class that "C.this" or "C.super" names, or else the innermost.
func (x *extractor) classNamed(n node) facts.DeclID {
	innermost, name := x.marks[n].class, x.name(x.owner(n))
	for class := innermost; name != "" && class != facts.Top; class = x.b.Decl(class).Parent {
		if x.nameOf(x.declared[class]) == name {
			return class
		}
	}
	return innermost
}

// tupleIndex returns the element that a name such as "_2" selects.
func tupleIndex(name string) (int, bool) {
	if len(name) < 2 || name[0] != '_' {
		return 0, false
	}
	number, err := strconv.Atoi(name[1:])
	return number - 1, err == nil && number > 0
}
