package kotlin

import (
	"slices"

	"skel/index/internal/facts"
	"skel/index/internal/lang/kotlin/internal/ast"
	"skel/index/internal/syntax"
)

// The names of what the source leaves unnamed. No other declaration can have the first two.
const (
	anonymous   = "object"
	constructor = "constructor"
	companion   = "Companion"
)

// declare adds the declaration that n makes.
func (x *extractor) declare(n node, name string, d facts.Decl) facts.DeclID {
	at := x.Child(n, ast.NameField)
	if at == none {
		at = max(n, x.ChildOfKind(n, ast.Keyword))
	}
	d.Name, d.Line, d.Start, d.End = x.b.Intern(name), x.Nodes[at].Line, x.Nodes[n].Line, x.EndLine(n)
	x.declared = append(x.declared, n)
	return x.b.Declare(d)
}

func (x *extractor) isTopLevel(n node) bool { return x.Parent(n) == syntax.Root }

func (x *extractor) isMember(n node) bool {
	return x.Kind(x.Parent(n)) == ast.Body || x.Kind(n) == ast.Param
}

// define declares a name as a member, at the top level or as a local. What has no name is left to its surroundings.
func (x *extractor) define(n node, d facts.Decl, c context) facts.DeclID {
	name := x.nameOf(n)
	if name == "" && x.hasModifier(n, "companion") {
		name = companion
	}
	if name == "" {
		return c.owner
	}
	d.Parent, d.Flags = c.owner, d.Flags|x.access(n)
	switch {
	case x.isTopLevel(n):
		if d.Flags&facts.Private == 0 && !x.isScript {
			d.Flags |= facts.Exported
		}
		d.Flags &^= facts.Private
	case !x.isMember(n):
		d.Flags |= facts.Local
	case x.hasModifier(n, "inner"):
		d.Flags |= facts.EitherSide
	case d.Meaning&facts.AsType != 0, x.Kind(n) == ast.EnumEntry, x.b.Decl(c.owner).Flags&facts.Singleton != 0:
		d.Flags |= facts.IsStatic | facts.EitherSide
	}
	id := x.declare(n, name, d)
	switch {
	case x.isTopLevel(n):
		x.bind(n, syntax.Root, syntax.Root, id, d.Meaning&^facts.AsMethod)
	case !x.isMember(n) && x.owner(n) == none:
		x.bind(n, n, c.block, id, d.Meaning)
	case d.Meaning&facts.AsType != 0:
		x.nested[memberKey{c.owner, name}] = id
	}
	if x.isMember(n) {
		x.memberNames[name] = true
	}
	// A file may import from a private class of its own, whose name no other in the package can have.
	if d.Flags&facts.Exported != 0 || x.isTopLevel(n) && x.isClass(n) && !x.isScript {
		x.b.Export(name, x.b.Named(id), x.b.Decl(id).Line)
	}
	return id
}

func (x *extractor) access(n node) facts.Flags {
	switch {
	case x.hasModifier(n, "private"):
		return facts.Private
	case x.hasModifier(n, "protected"):
		return facts.Protected
	case x.hasModifier(n, "internal"):
		return facts.Internal
	}
	return 0
}

func (x *extractor) declareClass(n node, c context) facts.DeclID {
	d := facts.Decl{Kind: facts.KindClass, Meaning: facts.AsEither}
	switch {
	case x.Kind(n) == ast.EnumEntry:
		d.Kind, d.Meaning = facts.KindField, facts.AsValue
	case x.Kind(n) == ast.Object && x.nameOf(n) == "" && !x.hasModifier(n, "companion"):
		return x.declare(n, anonymous, facts.Decl{Parent: c.owner, Kind: facts.KindClass, Flags: facts.Local})
	case x.Kind(n) == ast.Object:
		d.Kind, d.Flags = facts.KindNamespace, facts.Singleton
	case x.keyword(n) == "interface":
		d.Kind = facts.KindInterface
	case x.hasModifier(n, "enum"):
		d.Kind = facts.KindEnum
	case x.hasModifier(n, "abstract"), x.hasModifier(n, "sealed"):
		d.Flags = facts.Abstract
	}
	id := x.define(n, d, c)
	if x.hasModifier(n, "companion") && x.isMember(n) {
		x.companions[c.owner] = id
		x.b.Decl(id).Flags |= facts.Companion
	}
	return id
}

// declareConstructor leaves the code of a primary one to its class, whose header shows it.
func (x *extractor) declareConstructor(n node, c *context) {
	d := facts.Decl{Parent: c.owner, Kind: facts.KindConstructor, Flags: x.access(n)}
	if x.isMember(n) {
		c.owner, c.block = x.declare(n, constructor, d), n
		return
	}
	d.Flags |= facts.Implied
	primary := x.b.Decl(x.declare(n, constructor, d))
	primary.Line = x.b.Decl(c.owner).Line
	primary.Start, primary.End = primary.Line, primary.Line
}

// declareCallable declares a function or a property. A local variable is no symbol.
func (x *extractor) declareCallable(n node, c *context) {
	outer, isLocal := *c, !x.isTopLevel(n) && !x.isMember(n)
	if x.Kind(n) == ast.Property && isLocal {
		x.bind(n, x.Nodes[n].After, c.block, facts.Top, facts.AsValue)
		return
	}
	if c.owner = x.define(n, x.sortOfCallable(n), outer); c.owner != outer.owner && !x.isRetired(n) {
		x.noteOffer(n, c.owner, outer)
	}
	if x.Kind(n) == ast.Fun {
		c.block = n
	}
	if x.owner(n) != none {
		x.addReceiver(n, c)
	}
}

func (x *extractor) sortOfCallable(n node) (d facts.Decl) {
	switch isFunction := x.Kind(n) == ast.Fun; {
	case isFunction && x.isMember(n):
		d.Kind, d.Meaning = facts.KindMethod, facts.AsMethod
	case isFunction && x.isTopLevel(n):
		d.Kind, d.Meaning = facts.KindFunction, facts.AsMethod
	case isFunction:
		d.Kind, d.Meaning = facts.KindFunction, facts.AsMethod|facts.AsValue
	case x.isMember(n):
		d.Kind, d.Meaning = facts.KindField, facts.AsValue
	default:
		d.Kind, d.Meaning = facts.KindVariable, facts.AsValue
	}
	if d.Kind == facts.KindMethod && x.isRetired(n) {
		d.Meaning = 0
	}
	if x.isMember(n) && x.owner(n) != none {
		d.Flags = facts.Offered
	}
	if d.Kind.Callable() && x.valueOf(n) == none || x.hasModifier(n, "abstract") {
		d.Flags |= facts.Abstract
	}
	return d
}

// isRetired reports whether no code can call a function by its name: Kotlin's is forbidden to, and Java's knows another.
// Libraries keep such functions beside the properties that replace them.
func (x *extractor) isRetired(n node) bool {
	if x.Kind(n) != ast.Fun {
		return false
	}
	return slices.ContainsFunc(x.arguments(x.annotation(n, "Deprecated")), func(argument node) bool {
		level := x.lastName(x.valueOf(argument))
		return level == "HIDDEN" || level == "ERROR" && x.annotation(n, "JvmName") != none
	})
}

func (x *extractor) finishDeclarations() {
	for i, n := range x.declared[1:] {
		id := facts.DeclID(i + 1)
		if x.Kind(n) == ast.Call {
			continue
		}
		x.describe(id, n)
		typeParams, _ := x.splitTypeParameters(n)
		t, supers, bound := x.typeOfDeclaration(id, n), x.b.List(x.supers(id, n)), x.b.List(typeParams)
		d := x.b.Decl(id)
		d.Type, d.Supers, d.TypeParams = t, supers, bound
		if extended := x.withoutNull(x.owner(n)); x.Kind(extended) == ast.TypeRef && d.Flags&facts.Exported != 0 {
			x.b.Use(x.typeNamed(extended), id, d.Line, facts.RoleMemberOf) // so that it is listed and found with its type
		}
		x.joinPlatforms(id, n)
	}
}

// splitTypeParameters parts those that a type or an extension's receiver binds from those that a call does.
func (x *extractor) splitTypeParameters(n node) (outer, ofCall []facts.ExprID) {
	extended := x.owner(n)
	for _, param := range x.all(x.ChildOfKind(n, ast.TypeParams), ast.TypeParam) {
		name := x.nameOf(param)
		isInReceiver := extended != none && slices.ContainsFunc(x.Nodes[extended:x.Nodes[extended].After], func(part syntax.Node) bool {
			return part.Kind == ast.Ident && x.Slice(part.Start, part.End) == name
		})
		if isInReceiver || x.Kind(n) != ast.Fun {
			outer = append(outer, x.typeParameter(param))
		} else {
			ofCall = append(ofCall, x.typeParameter(param))
		}
	}
	return outer, ofCall
}

func (x *extractor) typeOfDeclaration(id facts.DeclID, n node) facts.ExprID {
	switch x.Kind(n) {
	case ast.Class:
		return x.b.Static(id)
	case ast.Object:
		return x.b.Self(id)
	case ast.EnumEntry:
		return x.b.Self(x.b.Decl(id).Parent)
	case ast.TypeAlias:
		return x.lowerType(x.typeOf(n))
	case ast.Constructor:
		return x.function(nil, x.params(n), false, facts.Unknown)
	case ast.Fun:
		_, typeParams := x.splitTypeParameters(n)
		return x.function(typeParams, x.params(n), false, x.result(n))
	}
	return x.variable(n)
}

// function returns a Func whose parameters may be passed by name.
func (x *extractor) function(typeParams []facts.ExprID, params []node, allOptional bool, result facts.ExprID) facts.ExprID {
	types, names := make([]facts.ExprID, len(params)), make([]string, len(params))
	variadic, defaults := false, 0
	for i, param := range params {
		types[i], names[i] = x.lowerType(x.typeOf(param)), x.nameOf(param)
		if x.hasModifier(param, "vararg") {
			variadic, names[i] = true, facts.RestLabel
		} else if allOptional || x.valueOf(param) != none {
			defaults, names[i] = defaults+1, names[i]+facts.DefaultMark
		}
	}
	if len(params) > 0 {
		typeParams = append(typeParams, x.b.Labels(names))
	}
	return x.b.FuncWithDefaults(typeParams, types, defaults, variadic, result)
}

// result returns the type that a function or a getter states, or else that of its expression.
func (x *extractor) result(n node) facts.ExprID {
	switch {
	case x.typeOf(n) != none:
		return x.lowerType(x.typeOf(n))
	case x.valueOf(n) == none || x.Kind(x.valueOf(n)) == ast.Block:
		return facts.External
	}
	return x.value(x.valueOf(n))
}

func (x *extractor) supers(id facts.DeclID, n node) (supers []facts.ExprID) {
	if x.Kind(n) == ast.EnumEntry && x.Has(n, ast.Body) {
		return append(supers, x.b.Self(x.b.Decl(id).Parent))
	}
	for _, super := range x.all(n, ast.Super) {
		supers = append(supers, x.lowerType(x.typeOf(super)))
	}
	return supers
}

// expectedPrefix starts the name under which an expect declaration is exported for its actual ones.
const expectedPrefix = "%expect "

// joinPlatforms makes an actual declaration implement the one that is expected.
func (x *extractor) joinPlatforms(id facts.DeclID, n node) {
	d := x.b.Decl(id)
	switch {
	case x.hasModifier(n, "expect") && x.isTopLevel(n):
		x.b.Export(expectedPrefix+x.nameOf(n), x.b.Named(id), d.Line)
	case x.hasModifier(n, "actual") && d.Meaning&facts.AsType != 0:
		x.b.Use(x.expectedFor(id), id, d.Line, facts.RoleInherits)
	case x.hasModifier(n, "actual") && d.Meaning != 0:
		arguments := facts.Unknown
		if x.Kind(n) == ast.Fun {
			var types []facts.ExprID
			for _, param := range x.params(n) {
				types = append(types, x.lowerType(x.typeOf(param)))
			}
			arguments = x.b.Arguments(types...)
		}
		x.b.UseInCall(x.expectedFor(id), arguments, id, d.Line, facts.RoleOverrides)
	}
}

func (x *extractor) expectedFor(id facts.DeclID) facts.ExprID {
	d := x.b.Decl(id)
	if d.Parent == facts.Top {
		return x.b.MemberAs(x.ownPackage, expectedPrefix+x.b.Str(d.Name), d.Meaning)
	}
	return x.b.MemberAs(x.b.Instance(x.expectedFor(d.Parent)), x.b.Str(d.Name), d.Meaning)
}
