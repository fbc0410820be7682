package rust

import (
	"slices"

	"skel/index/internal/facts"
)

// Names of the prelude that the syntax rests on.
const (
	sequenceType = "Vec"    // it stands for arrays and slices too
	valueMember  = "_value" // what "?" takes out
	itemMember   = "Item"   // what a loop takes out
	outputMember = "Output" // of an index, and of a future
)

// lowerType returns a value of the type that n spells. References are not told from what they refer to.
func (x *extractor) lowerType(n node) facts.ExprID {
	switch x.Kind(n) {
	case kName, kTypeName, kPath, kTypePath:
		return x.instance(n, none)
	case kGenericType:
		return x.instance(x.Child(n, fType), x.Child(n, fTypeArguments))
	case kPrimitive:
		return x.b.Scalar(x.Text(n))
	case kLiteral:
		return facts.External
	case kReferenceType:
		return x.lowerType(x.Child(n, fType))
	case kTraitType:
		return x.lowerType(x.Child(n, fTrait))
	case kBracketedType:
		return x.lowerType(x.First(n))
	case kQualifiedType:
		return x.b.Merge(x.lowerType(x.Child(n, fType)), x.lowerType(x.Child(n, fAlias)))
	case kBounds:
		return x.b.Merge(x.lowerTypes(n)...)
	case kArrayType:
		return x.sequenceOf(x.lowerType(x.Child(n, fElement)))
	case kTupleType:
		if parts := x.Operands(n); len(parts) == 1 && (x.Kind(parts[0]) == kTraitType || x.Kind(parts[0]) == kBounds) {
			return x.lowerType(parts[0])
		}
		return x.b.Tuple(x.lowerTypes(n)...)
	case kFunctionType:
		return x.b.Func(nil, x.lowerTypes(x.Child(n, fParameters)), false, x.lowerType(x.Child(n, fResult)))
	case kParameter:
		return x.lowerType(x.Child(n, fType))
	default:
		return facts.Unknown
	}
}

func (x *extractor) lowerTypes(list node) (types []facts.ExprID) {
	for _, t := range x.Operands(list) {
		if x.Kind(t) != kTypeBinding {
			types = append(types, x.lowerType(t))
		}
	}
	return types
}

func (x *extractor) sequenceOf(element facts.ExprID) facts.ExprID {
	return x.b.Instance(x.b.Builtin(sequenceType), element)
}

// instance returns a value of the type that a path names, with its arguments.
func (x *extractor) instance(path, arguments node) facts.ExprID {
	segments := x.segments(path)
	if len(segments) == 0 || x.Text(path) == "_" {
		return facts.Unknown
	}
	named := x.follow(segments, asType)
	if x.isValueAlready(segments[0]) { // Self, a type parameter, or an associated type of one
		return named
	}
	if arguments == none {
		return x.b.Instance(named)
	}
	if x.b.Expr(named).Op == facts.OpMember { // a dependency's Result or HashMap holds what the standard one does
		named = x.b.First(named, x.b.Builtin(x.name(segments[len(segments)-1])))
	}
	e := x.b.Instance(named, x.lowerTypes(arguments)...)
	var associated []facts.Property
	for argument := range x.Children(arguments) {
		if x.Kind(argument) == kTypeBinding {
			associated = append(associated, facts.Property{Name: x.name(x.Child(argument, fName)), Expr: x.lowerType(x.Child(argument, fType))})
		}
	}
	if associated != nil {
		return x.b.Merge(x.b.Object(associated), e)
	}
	return e
}

func (x *extractor) isValueAlready(head node) bool {
	return x.Text(head) == "Self" || x.Kind(head) == kBracketedType || x.parameterNamed(head) != none
}

// parameterNamed returns the name, as declared, of the type parameter that n is, or none.
func (x *extractor) parameterNamed(n node) node {
	if x.Kind(n) != kName && x.Kind(n) != kTypeName {
		return none
	}
	if b := x.find(n, asType); b != nil && x.Kind(x.Parent(b.At)) == kTypeParameter {
		return b.At
	}
	return none
}

// selfType returns what Self is within a declaration.
func (x *extractor) selfType(holder node) facts.ExprID {
	return x.lowering.Once(holder, func(node) facts.ExprID {
		switch d := x.marks[holder].owner; x.Kind(holder) {
		case kImpl:
			return x.lowerType(x.Child(holder, fType))
		case kTrait:
			return x.b.Self(d)
		default:
			return x.b.Instance(x.b.Named(d), x.typeParameters(holder)...)
		}
	})
}

// typeParameters returns those of a declaration. A constant counts as one, so that the others keep their places.
func (x *extractor) typeParameters(n node) (params []facts.ExprID) {
	for parameter := range x.Children(x.Child(n, fTypeParameters)) {
		if kind := x.Kind(parameter); kind == kTypeParameter || kind == kConstParameter {
			params = append(params, x.typeParameter(x.Child(parameter, fName)))
		}
	}
	return params
}

func (x *extractor) typeParameter(name node) facts.ExprID {
	return x.lowering.Identity(name, func(node) facts.ExprID {
		var bounds []facts.ExprID
		for _, bound := range x.boundsOf(name) {
			bounds = append(bounds, x.lowerType(bound))
		}
		constraint := facts.Unknown
		if len(bounds) > 0 {
			constraint = x.b.Merge(bounds...)
		}
		return x.b.TypeParam(constraint, x.lowerType(x.Child(x.Parent(name), fDefault)))
	})
}

// boundsOf returns the bounds of a type parameter. Those that one method of a block adds count for all of it.
func (x *extractor) boundsOf(name node) []node {
	if known, ok := x.bounds[name]; ok {
		return known
	}
	parameter := x.Parent(name)
	item := x.Parent(x.Parent(parameter))
	bounds, holders := x.Operands(x.Child(parameter, fBounds)), []node{item}
	if x.Kind(item) == kImpl || x.Kind(item) == kTrait {
		holders = append(holders, x.Operands(x.Child(item, fBody))...)
	}
	for _, holder := range holders {
		for predicate := range x.Children(x.ChildOfKind(holder, kWhere)) {
			if x.Text(x.Child(predicate, fLeft)) == x.Text(name) {
				bounds = append(bounds, x.Operands(x.Child(predicate, fBounds))...)
			}
		}
	}
	x.bounds[name] = bounds
	return bounds
}

// parameterType is lowerType, but spells out "F" where "F: Fn(A) -> B", so that B is inferred from the argument.
func (x *extractor) parameterType(n node) facts.ExprID {
	if name := x.parameterNamed(n); name != none {
		bounds := x.boundsOf(name)
		if i := slices.IndexFunc(bounds, func(bound node) bool { return x.Kind(bound) == kFunctionType }); i >= 0 {
			return x.lowerType(bounds[i])
		}
	}
	return x.lowerType(n)
}

// bare returns the path that names a type, without references and arguments. For other types it returns the type.
func (x *extractor) bare(n node) node {
	for {
		switch x.Kind(n) {
		case kReferenceType, kGenericType:
			n = x.Child(n, fType)
		case kTraitType:
			n = x.Child(n, fTrait)
		case kBounds:
			n = x.First(n)
		case kTypePath, kPath:
			return x.Child(n, fName)
		default:
			return n
		}
	}
}

// shownName returns the name under which the members of an impl block for a type are shown.
func (x *extractor) shownName(n node) string {
	switch n = x.bare(n); x.Kind(n) {
	case kArrayType:
		return "slice"
	case kTupleType, kLiteral:
		return "tuple"
	case kName, kTypeName, kPrimitive:
		if l := x.leafOf(x.find(n, asType)); l != nil && x.Kind(x.Parent(n)) != kTypePath {
			n = l.segments[len(l.segments)-1]
		}
		return x.name(n)
	default:
		return "impl"
	}
}

// declaredName returns the name that a type has where it is declared, or "" for a type parameter. A reference to a type
// parameter has none, since such a block only passes calls on.
func (x *extractor) declaredName(n node, aliases int) (name string, ok bool) {
	bare := x.bare(n)
	switch x.Kind(bare) {
	case kArrayType:
		return sequenceType, true
	case kPrimitive:
		return x.Text(bare), true
	case kName, kTypeName:
	default:
		return "", false
	}
	b := x.find(bare, asType)
	if kind := x.Kind(x.Parent(bare)); b == nil || kind == kTypePath || kind == kPath {
		return x.name(bare), true
	}
	switch l := x.leafOf(b); {
	case l != nil:
		return x.name(l.segments[len(l.segments)-1]), true
	case b.Decl == facts.Top:
		return "", bare == n
	case x.Kind(x.declared[b.Decl]) == kAlias && aliases < maxFollowing:
		return x.declaredName(x.Child(x.declared[b.Decl], fType), aliases+1)
	}
	return x.name(bare), true
}
