package scala

import (
	"slices"

	"skel/index/internal/facts"
	"skel/index/internal/lang/internal/jvm"
	"skel/index/internal/lang/scala/internal/ast"
)

type companionKey struct {
	parent facts.DeclID
	name   string
	object bool
}

// companion returns the object of a class or the class of an object, or Top.
func (x *extractor) companion(d facts.DeclID) facts.DeclID {
	n := x.declared[d]
	return x.companions[companionKey{x.b.Decl(d).Parent, x.nameOf(n), x.Kind(n) != ast.Object}]
}

// finishDeclarations gives each declaration its signature and type, then adds the members that the compiler provides.
func (x *extractor) finishDeclarations() {
	abstract, applies := map[facts.DeclID][]facts.DeclID{}, map[facts.DeclID]bool{}
	for i, n := range x.declared[1:] {
		id := facts.DeclID(i + 1)
		if x.b.Decl(id).Kind == facts.KindTest { // it has its signature, and no type
			continue
		}
		x.describe(id, n)
		t, supers, typeParams := x.typeOfDeclaration(id, n), x.b.List(x.supers(id, n)), facts.List(0)
		if x.Kind(n) != ast.Def {
			typeParams = x.b.List(x.typeParameters(n))
		}
		d := x.b.Decl(id)
		d.Type, d.Supers, d.TypeParams = t, supers, typeParams
		switch {
		case d.Meaning == facts.AsEither && x.companion(id) != facts.Top:
			d.Meaning = facts.AsType // the name's value is the object
		case x.Kind(n) == ast.Def && x.nameOf(n) == "apply":
			applies[d.Parent] = true
		case x.Kind(n) == ast.Def && d.Flags&facts.Abstract != 0:
			abstract[d.Parent] = append(abstract[d.Parent], id)
		}
	}
	for i, n := range x.declared {
		id := facts.DeclID(i)
		switch {
		case applies[id]:
			jvm.Hidden(&x.b, id, facts.CallMember, facts.EitherSide, x.b.MemberAs(x.b.Self(id), "apply", asTerm))
		case x.Kind(n) == ast.Trait && len(abstract[id]) == 1: // a lambda may stand for it
			jvm.Hidden(&x.b, id, facts.CallMember, 0, x.b.Decl(abstract[id][0]).Type)
		}
		switch {
		case x.spansFile(n):
			x.exportInherited(n)
		case x.Kind(n) == ast.Def && x.extendedScope(n) != none:
			x.offerExtension(n)
		case x.Kind(n) == ast.Enum:
			x.addEnumMembers(id)
		case x.holdsFields(n) && x.isCase(n) && x.Has(n, ast.Params):
			x.addCaseMembers(id, n)
		}
	}
	x.forwardExports()
}

func (x *extractor) typeOfDeclaration(id facts.DeclID, n node) facts.ExprID {
	switch d := *x.b.Decl(id); {
	case d.Flags&facts.Singleton != 0:
		if class := x.companion(id); x.Kind(n) == ast.Object && class != facts.Top {
			return x.b.Merge(x.b.Self(id), x.b.Static(class))
		}
		return x.b.Self(id)
	case d.Kind == facts.KindClass || d.Kind == facts.KindInterface || d.Kind == facts.KindEnum:
		return x.b.Static(id)
	case x.Kind(n) == ast.EnumCase:
		return x.b.Self(d.Parent)
	case x.Kind(n) == ast.Params:
		return x.function(x.Parent(n), nil, facts.Unknown)
	}
	switch x.Kind(n) {
	case ast.Def:
		return x.function(n, x.typeParameters(n), x.declaredType(n))
	case ast.TypeDef:
		return x.lowerType(max(x.Child(n, ast.BoundField), x.Child(n, ast.ValueField)))
	case ast.Given:
		return x.b.Merge(x.parentTypes(n)...)
	case ast.Variable:
		return x.variable(n)
	case ast.Param:
		return x.variable(x.Child(n, ast.NameField))
	default:
		return facts.Unknown
	}
}

// declaredType returns the type that a definition states, or else that of its value.
func (x *extractor) declaredType(n node) facts.ExprID {
	if t := x.Child(n, ast.TypeField); t != none {
		return x.lowerType(t)
	}
	return x.value(x.Child(n, ast.ValueField))
}

// function curries the parameter lists of n. Implicit ones are left out, as calls leave them out.
func (x *extractor) function(n node, typeParams []facts.ExprID, result facts.ExprID) facts.ExprID {
	lists := slices.DeleteFunc(x.operands(n), func(list node) bool { return x.Kind(list) != ast.Params || x.Has(list, ast.Implicit) })
	if len(lists) == 0 && len(typeParams) > 0 {
		return x.b.Func(typeParams, nil, false, result)
	}
	for i, list := range slices.Backward(lists) {
		params, variadic := x.parameterTypes(list)
		defaults := 0
		for _, param := range x.operands(list) {
			if x.Child(param, ast.ValueField) != none {
				defaults++
			}
		}
		if i == 0 {
			return x.b.FuncWithDefaults(typeParams, params, defaults, variadic, result)
		}
		result = x.b.FuncWithDefaults(nil, params, defaults, variadic, result)
	}
	return result
}

func (x *extractor) parameterTypes(list node) (types []facts.ExprID, variadic bool) {
	for _, param := range x.operands(list) {
		t := x.Child(param, ast.TypeField)
		if variadic = x.Kind(t) == ast.Repeated; variadic {
			t = x.owner(t)
		}
		types = append(types, x.lowerType(t))
	}
	return types, variadic
}

func (x *extractor) supers(id facts.DeclID, n node) []facts.ExprID {
	switch d := *x.b.Decl(id); {
	case d.Kind == facts.KindField || d.Kind == facts.KindVariable || d.Kind == facts.KindNote:
		return nil
	case x.Kind(n) == ast.EnumCase && !x.Has(n, ast.Parents):
		return []facts.ExprID{x.b.Self(d.Parent)}
	default:
		return x.parentTypes(n)
	}
}

func (x *extractor) parentTypes(n node) (types []facts.ExprID) {
	for _, t := range x.operands(x.parentsOf(n)) {
		if x.Kind(t) != ast.Arguments {
			types = append(types, x.lowerType(t))
		}
	}
	return types
}

const bothSides = facts.IsStatic | facts.EitherSide

func (x *extractor) addEnumMembers(id facts.DeclID) {
	byKey := x.b.Func(nil, []facts.ExprID{facts.External}, false, x.b.Self(id))
	jvm.Hidden(&x.b, id, "values", bothSides, x.b.Instance(x.b.Builtin("Array"), x.b.Self(id)))
	jvm.Hidden(&x.b, id, "valueOf", bothSides, byKey)
	jvm.Hidden(&x.b, id, "fromOrdinal", bothSides, byKey)
}

func (x *extractor) addCaseMembers(id facts.DeclID, n node) {
	fields, _ := x.parameterTypes(x.ChildOfKind(n, ast.Params))
	jvm.Hidden(&x.b, id, "apply", facts.IsStatic, x.function(n, x.typeParameters(n), x.b.Self(id)))
	jvm.Hidden(&x.b, id, "copy", 0, x.b.Func(nil, nil, true, x.b.Self(id)))
	jvm.Hidden(&x.b, id, fieldsPrefix+x.nameOf(n), 0, x.b.Tuple(fields...))
}
