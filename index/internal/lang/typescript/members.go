package typescript

import (
	"strings"

	"skel/index/internal/facts"
)

// members declares the members of a class, interface, enum or object type.
func (x *extractor) members(body node, owner facts.DeclID) {
	for m := range x.Children(body) {
		d := declaration{at: m, name: x.Child(m, fName), parent: owner, meaning: facts.AsValue, flags: x.modifiers(m)}
		switch x.Kind(m) {
		case kMethodDefinition, kMethodSignature:
			d.kind = facts.KindMethod
			if x.Kind(body) == kClassBody && x.Text(d.name) == "constructor" {
				d.kind = facts.KindConstructor
			}
		case kFieldDefinition:
			d.kind = x.kindOfValue(x.Child(m, fValue), facts.KindMethod, facts.KindField)
		case kPropertySignature:
			d.kind = facts.KindField
		case kEnumAssignment:
			d.kind, d.flags, d.meaning = facts.KindField, facts.IsStatic, facts.AsEither
		case kPropertyIdentifier, kString:
			d.kind, d.flags, d.meaning, d.name = facts.KindField, facts.IsStatic, facts.AsEither, m
		case kCallSignature, kConstructSignature, kIndexSignature:
			d.kind, d.name, d.text = facts.KindNote, none, x.memberName(m)
		default:
			continue
		}
		if x.Kind(body) != kClassBody && d.kind == facts.KindMethod {
			d.flags |= facts.Abstract
		}
		id := x.declare(d)
		if x.Kind(body) == kEnumBody && x.Kind(d.name) != kString {
			x.bind(d.name, body, binding{Decl: id, Meaning: facts.AsValue})
		}
		if d.kind == facts.KindConstructor {
			x.parameterProperties(m, owner)
			x.inheritedStrings(m, owner)
		}
		for first := x.firstDecorator(m); first < m; first = x.Nodes[first].After {
			x.marks[first].decl = id
		}
	}
}

func (x *extractor) memberName(m node) string {
	switch x.Kind(m) {
	case kCallSignature:
		return facts.CallMember
	case kConstructSignature:
		return facts.NewMember
	case kIndexSignature:
		return facts.AnyMember
	case kPair:
		return x.nameText(x.Child(m, fKey))
	case kShorthand:
		return x.Text(m)
	case kJsxAttribute:
		return x.Text(x.operand(m, 0))
	default:
		return x.nameText(x.Child(m, fName))
	}
}

func (x *extractor) modifiers(m node) facts.Flags {
	var flags facts.Flags
	for c := range x.Children(m) {
		switch x.Kind(c) {
		case tStatic:
			flags |= facts.IsStatic
		case tAbstract:
			flags |= facts.Abstract
		case kAccessibilityModifier:
			switch x.Text(c) {
			case "private":
				flags |= facts.Private
			case "protected":
				flags |= facts.Protected
			}
		case kPropertyIdentifier:
			if strings.HasPrefix(x.Text(c), "#") {
				flags |= facts.Private
			}
		}
	}
	return flags
}

func (x *extractor) parameterProperties(constructor node, class facts.DeclID) {
	for p := range x.Children(x.Child(constructor, fParameters)) {
		if name := x.Child(p, fPattern); x.Kind(name) == kIdentifier && (x.Has(p, kAccessibilityModifier) || x.Has(p, tReadonly) || x.Has(p, tOverride)) {
			x.declare(declaration{at: p, name: name, parent: class, kind: facts.KindField, meaning: facts.AsValue,
				flags: x.modifiers(p) | facts.Implied})
			x.marks[p].decl = facts.Top // what the parameter uses, the constructor uses
		}
	}
}

// aliasMembers declares the members of "type A = {…}" and "type A = B & {…}".
func (x *extractor) aliasMembers(t node, alias facts.DeclID) {
	switch x.Kind(t) {
	case kObjectType:
		if x.mappedClause(t) == none {
			x.members(t, alias)
		}
	case kIntersectionType:
		for part := range x.Children(t) {
			x.aliasMembers(part, alias)
		}
	}
}

// objectMembers declares the methods of an object literal, unless it is a passing value in a function.
func (x *extractor) objectMembers(object node, c context) {
	owner := x.holderOf(object)
	d := declaration{parent: owner, meaning: facts.AsValue}
	if owner == facts.Top {
		parent := x.Kind(x.Parent(x.dressed(object)))
		if c.inKey || x.isTestArgument(object) || c.local && parent != kReturnStatement && parent != kArrowFunction {
			return
		}
		d.parent, d.flags = c.owner, facts.Local
	}
	x.declareProperties(object, d)
}

func (x *extractor) declareProperties(object node, d declaration) {
	for m := range x.Children(object) {
		if x.marks[m].decl != facts.Top {
			continue
		}
		d.at, d.kind = m, facts.KindMethod
		switch value := x.Child(m, fValue); {
		case x.Kind(m) == kMethodDefinition:
			d.name = x.Child(m, fName)
		case x.Kind(m) == kPair && x.wrappedFunction(value) != none:
			d.name = x.Child(m, fKey)
		case x.Kind(m) == kPair && d.flags&facts.Local == 0 && x.holdsMethods(x.bare(value), 0):
			d.name, d.kind = x.Child(m, fKey), facts.KindField
		default:
			continue
		}
		x.declare(d)
	}
}

// maxObjectNesting is how deep in an object literal a method still gets its whole path as its name.
const maxObjectNesting = 4

func (x *extractor) holdsMethods(object node, depth int) bool {
	if x.Kind(object) != kObject || depth == maxObjectNesting {
		return false
	}
	for m := range x.Children(object) {
		value := x.bare(x.Child(m, fValue))
		if x.Kind(m) == kMethodDefinition || x.isFunction(value) || x.holdsMethods(value, depth+1) {
			return true
		}
	}
	return false
}

// memberType returns the type of a function, or of a member of a class, type or object literal.
func (x *extractor) memberType(m node) facts.ExprID {
	switch x.Kind(m) {
	case kMethodDefinition, kMethodSignature:
		if x.Has(m, tGet) {
			return x.resultType(m)
		}
		if x.Has(m, tSet) {
			return x.typeOf(x.Child(x.operand(x.Child(m, fParameters), 0), fType))
		}
		return x.value(m)
	case kFunctionDeclaration, kFunctionSignature, kCallSignature, kConstructSignature, kShorthand:
		return x.value(m)
	}
	if annotation := x.Child(m, fType); annotation != none {
		// A literal type may be the tag of a union's member.
		if literal := x.operand(annotation, 0); x.Kind(literal) == kLiteralType && x.Kind(x.operand(literal, 0)) == kString {
			return x.tag(x.operand(literal, 0))
		}
		return x.typeOf(annotation)
	}
	return x.orInferred(x.docAnnotation(m), x.value(x.Child(m, fValue)))
}

// properties lowers the members of an object literal or of a type that is written in place.
func (x *extractor) properties(body node) facts.ExprID {
	var own []facts.Property
	var spread []facts.ExprID
	for m := range x.Children(body) {
		switch d := x.marks[m].decl; {
		case x.Kind(m) == kSpreadElement:
			spread = append([]facts.ExprID{x.value(x.operand(m, 0))}, spread...)
		case !x.IsOperand(m):
		case d != facts.Top && x.b.Decl(d).Kind != facts.KindKey:
			own = append(own, facts.Property{Name: x.memberName(m), Expr: x.b.Named(d), Refers: true})
		default:
			if path := x.pathInTable(m); path != nil && len(own) < maxProperties {
				own = append(own, facts.Property{Name: facts.PathPrefix + x.memberName(m), Expr: x.b.Tuple(path...)})
			}
			// A primitive matters only where it hides a member of something spread before it.
			if t := x.memberType(m); (x.mayHaveMembers(t) || len(spread) > 0) && len(own) < maxProperties {
				refers := x.Kind(m) == kShorthand && x.reference(m, facts.AsValue) != facts.Unknown
				own = append(own, facts.Property{Name: x.memberName(m), Expr: t, Refers: refers})
			}
		}
	}
	if len(own) == 0 {
		return x.b.Merge(append(spread, facts.Unknown)...)
	}
	return x.b.Merge(append([]facts.ExprID{x.b.Object(own)}, spread...)...)
}

// maxProperties keeps tables of data from filling the index.
const maxProperties = 300
