package scala

import (
	"skel/index/internal/facts"
	"skel/index/internal/lang/internal/jvm"
	"skel/index/internal/lang/scala/internal/ast"
	"skel/index/internal/syntax"
)

// An extension method, or a member of an implicit class, is offered under a second name that no source can
// write. Its value has a property that refers to the method, and one for the type that it extends.
const (
	extensionPrefix   = "%extension "
	extensionProperty = "%method"
)

// An extensionKey names the extension methods of one scope that share a name.
type extensionKey struct {
	scope node
	name  string
}

// extendedScope returns where a method extends other types: around its extension, or around its implicit class.
func (x *extractor) extendedScope(def node) node {
	holder := x.Parent(x.Parent(def))
	if x.Kind(holder) == ast.Extension || x.Kind(holder) == ast.Class && x.hasModifier(holder, ast.Implicit) {
		return max(x.Parent(holder), syntax.Root)
	}
	return none
}

func (x *extractor) extensionKeyOf(def node) extensionKey {
	return extensionKey{x.extendedScope(def), extensionPrefix + x.nameOf(def)}
}

func (x *extractor) bindExtension(def node, d facts.DeclID) {
	if key := x.extensionKeyOf(def); key.scope != none {
		x.bindIn(key.scope, key.name, def, d, asTerm)
		x.extensions[key] = append(x.extensions[key], d)
	}
}

// offers returns what the extension methods under a key offer.
func (x *extractor) offers(key extensionKey) facts.ExprID {
	methods := x.extensions[key]
	return x.lowering.Once(x.Child(x.declared[methods[0]], ast.NameField), func(node) facts.ExprID {
		var offers []facts.ExprID
		for _, d := range methods {
			offers = append(offers, x.b.Object([]facts.Property{
				{Name: extensionProperty, Expr: x.b.Named(d), Refers: true},
				{Name: facts.ReceiverMember, Expr: x.extendedType(x.declared[d])},
			}))
		}
		return x.b.Merge(offers...)
	})
}

func (x *extractor) extendedType(def node) facts.ExprID {
	for _, list := range x.operands(x.Parent(x.Parent(def))) {
		if x.Kind(list) == ast.Params && !x.Has(list, ast.Implicit) {
			return x.lowerType(x.Child(x.ChildOfKind(list, ast.Param), ast.TypeField))
		}
	}
	return facts.Unknown
}

// offerExtension makes a method findable by those who import or inherit what holds its extension, and through the
// class whose companion that is.
func (x *extractor) offerExtension(def node) {
	key := x.extensionKeyOf(def)
	if methods := x.extensions[key]; len(methods) == 0 || x.declared[methods[0]] != def || x.Kind(key.scope) == ast.Block {
		return
	}
	owner := x.marks[key.scope].owner
	if x.inPackage(owner) {
		x.b.Export(key.name, x.offers(key), x.Nodes[def].Line)
		return
	}
	jvm.Hidden(&x.b, owner, key.name, facts.EitherSide, x.offers(key))
	if class := x.companion(owner); class != facts.Top && x.Kind(x.declared[owner]) == ast.Object {
		jvm.Hidden(&x.b, class, companionPrefix+key.name, 0, x.offers(key))
	}
}

// companionPrefix marks what a class's companion offers to its instances.
const companionPrefix = "%companion "

// extension returns the extension method of that name that suits the receiver at n. Without one it leads nowhere.
func (x *extractor) extension(receiver facts.ExprID, name string, n node) facts.ExprID {
	offered, found := extensionPrefix+name, facts.Unknown
	try := func(offers facts.ExprID) {
		if offers != facts.Unknown {
			found = x.b.First(found, x.b.Offer(receiver, offers))
		}
	}
	if b := x.scopes.Find(offered, n, asTerm); b != nil {
		try(x.offers(x.extensionKeyOf(b.At)))
	}
	try(x.member(x.openAt(n, nil), offered, asTerm))
	if selector := x.selectorOf(x.scopes.Find(name, n, asTerm)); selector != none {
		try(x.importedAs(selector, extensionPrefix+x.nameOf(selector)))
	}
	try(x.b.Global(offered))
	try(x.member(receiver, companionPrefix+offered, asTerm))
	return x.b.Member(found, extensionProperty)
}
