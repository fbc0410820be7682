package c

import (
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/syntax"
)

func (x *extractor) findUses() {
	for n := syntax.Root; int(n) < len(x.Nodes); n++ {
		kind, parent := x.Kind(n), x.Parent(n)
		switch {
		case x.declares[n]:
		case kind == kName && x.scopes.Find(x.Text(n), n, facts.AsEither) == nil:
			x.use(x.value(n), n, x.roleOf(n))
		case kind == kTypeName && (x.Kind(parent) == kRecord || x.Kind(parent) == kEnum):
			x.use(x.global(tagKey+x.Text(n)), n, facts.RoleType)
		case kind == kTypeName && x.scopes.Find(x.Text(n), n, facts.AsEither) == nil:
			x.use(x.global(x.Text(n)), n, facts.RoleType)
		case kind == kFieldName && x.Kind(parent) == kAccess:
			x.use(x.value(parent), n, x.roleOf(parent))
		case kind == kFieldName && x.Kind(parent) == kDesignator:
			x.use(x.designated(parent), n, facts.RoleSet)
		}
	}
	x.findUnparsedUses()
}

func (x *extractor) use(e facts.ExprID, at node, role facts.Role) {
	x.b.Use(e, x.owners[at], x.Nodes[at].Line, role)
}

func (x *extractor) roleOf(n node) facts.Role {
	switch kind, field := x.Kind(x.Parent(n)), x.Nodes[n].Field; {
	case kind == kCall && field == fFunction:
		return facts.RoleCall
	case kind == kAssignment && field == fLeft, kind == kUpdate:
		return facts.RoleWrite
	}
	return facts.RoleRead
}

// global refers to a name or a tag that no block binds. Of the definitions that one prototype may have, one in the
// user's own folder is the one that is built with it.
func (x *extractor) global(key string) facts.ExprID {
	own := x.topLevel[key]
	for _, id := range own {
		if x.b.Decl(id).Flags&facts.Prototype == 0 {
			return x.b.Named(id)
		}
	}
	switch {
	case len(own) > 0:
		return x.referTo(own[0])
	case strings.HasPrefix(key, tagKey): // a struct that headers only name is defined in some source file
		return x.b.First(x.b.Global(key), x.b.First(x.b.Member(x.near, key), x.b.Member(x.whole, key)))
	}
	return x.b.First(x.b.Member(x.near, definitionKey+key), x.b.Global(key))
}

// named is global, but a call means first of all a function or macro whose body a header has.
func (x *extractor) named(key string, isCall bool) facts.ExprID {
	if !isCall || len(x.topLevel[key]) > 0 {
		return x.global(key)
	}
	return x.b.First(x.b.Global(includedKey+key), x.global(key))
}

// typeOfName returns the type that a declaration gives one of its names.
func (x *extractor) typeOfName(name node) facts.ExprID {
	return x.lowering.Once(name, func(name node) facts.ExprID {
		functions, n := 0, x.Parent(name)
		for ; n != none && x.Child(n, fType) == none; n = x.Parent(n) {
			if x.Kind(n) == kFunctionDeclarator {
				functions++
			}
		}
		t := x.typeOf(x.Child(n, fType))
		for range functions {
			t = x.b.Func(nil, nil, true, t)
		}
		return t
	})
}

func (x *extractor) typeOf(n node) facts.ExprID {
	if id, hasBody := x.records[n]; hasBody {
		return x.b.Self(id)
	}
	switch x.Kind(n) {
	case kTypeDescriptor:
		return x.typeOf(x.Child(n, fType))
	case kTypeName:
		return x.typeNamed(x.Text(n), n)
	case kRecord:
		key := tagKey + x.Text(x.Child(n, fName))
		if own := x.topLevel[key]; len(own) > 0 { // a typedef of the same name would lead back here
			return x.b.Self(own[0])
		}
		return x.b.Instance(x.global(key))
	}
	return facts.External
}

func (x *extractor) typeNamed(name string, at node) facts.ExprID {
	if local := x.scopes.Find(name, at, facts.AsEither); local != nil {
		return x.typeOfName(local.At)
	}
	return x.b.Instance(x.global(name))
}

func (x *extractor) value(n node) facts.ExprID {
	if n == none {
		return facts.Unknown
	}
	return x.lowering.Once(n, x.lowerValue)
}

func (x *extractor) lowerValue(n node) facts.ExprID {
	switch x.Kind(n) {
	case kName:
		if local := x.scopes.Find(x.Text(n), n, facts.AsEither); local != nil {
			return x.typeOfName(local.At)
		}
		return x.named(x.Text(n), x.roleOf(n) == facts.RoleCall)
	case kAccess:
		return x.b.Member(x.value(x.Child(n, fArgument)), x.Text(x.Child(n, fField)))
	case kCall:
		return x.b.Call(x.value(x.Child(n, fFunction)), nil, nil)
	case kCast:
		return x.typeOf(x.Child(n, fType))
	case kSubscript, kUnary, kUpdate:
		return x.value(x.Child(n, fArgument))
	case kAssignment, kBinary:
		return x.value(x.Child(n, fLeft))
	case kComma:
		return x.value(x.Child(n, fRight))
	case kConditional:
		return x.b.Union(x.value(x.Child(n, fConsequence)), x.value(x.Child(n, fAlternative)))
	case kParenthesized:
		for inner := range x.Children(n) {
			if x.Kind(inner) != kComment {
				return x.value(inner)
			}
		}
	}
	return facts.Unknown
}

// designated refers to the field that a designator of an initializer names.
func (x *extractor) designated(designator node) facts.ExprID {
	name := x.Text(x.ChildOfKind(designator, kFieldName))
	for before := x.Before(designator); before != none; before = x.Before(before) {
		if x.Kind(before) == kDesignator {
			return x.b.Member(x.designated(before), name)
		}
	}
	return x.b.Member(x.initialized(x.Parent(x.Parent(designator))), name)
}

// initialized returns the type of what a list of initializers fills. A list without a designator in another is taken
// for an element of an array.
func (x *extractor) initialized(list node) facts.ExprID {
	return x.lowering.Once(list, func(list node) facts.ExprID {
		switch parent := x.Parent(list); x.Kind(parent) {
		case kInitDeclarator:
			return x.typeOfName(x.nameIn(parent))
		case kCast:
			return x.typeOf(x.Child(parent, fType))
		case kList:
			return x.initialized(parent)
		case kPair:
			for before := x.Before(list); before != none; before = x.Before(before) {
				if x.Kind(before) == kDesignator {
					return x.designated(before)
				}
			}
			return x.initialized(x.Parent(parent))
		}
		return facts.Unknown
	})
}
