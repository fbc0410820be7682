package rust

import (
	"strings"

	"skel/index/internal/facts"
)

// use records what the node n uses.
func (x *extractor) use(n node) {
	switch x.Kind(n) {
	case kMacro:
		x.record(x.macro(x.Child(n, fMacro)), n, facts.RoleCall)
	case kAccess:
		if field := x.Child(n, fField); x.Kind(field) == kFieldName {
			x.record(x.value(n), field, x.role(n))
		}
	case kFieldValue, kShorthandValue:
		literal, field := x.Parent(x.Parent(n)), x.First(n)
		x.record(x.b.MemberAs(x.value(literal), x.name(field), asField), field, facts.RoleSet)
	case kFieldPattern:
		x.record(x.fieldOfPattern(n), n, facts.RoleRead)
	default:
		x.usePath(n)
	}
}

func (x *extractor) record(e facts.ExprID, at node, role facts.Role) {
	if x.isReference(e) || role == facts.RoleCall && x.b.Expr(e).Op == facts.OpBuiltin {
		x.b.Use(e, x.marks[at].owner, x.Nodes[at].Line, role)
	}
}

// usePath records a use of each part of a path that may be a symbol.
func (x *extractor) usePath(n node) {
	segments, role, meaning := x.segments(n), x.role(n), asItem
	if kind := x.Kind(n); kind == kTypeName || kind == kTypePath || x.Kind(x.Parent(n)) == kGenericType {
		meaning = asType
	}
	for i, segment := range segments {
		switch {
		case x.Kind(segment) != kName && x.Kind(segment) != kTypeName:
		case i == 0 && x.isLocal(segment, len(segments) > 1 || meaning == asType):
		case i < len(segments)-1:
			if i == 0 || isCapitalized(x.name(segment)) {
				x.record(x.follow(segments[:i+1], asType), segment, facts.RoleType)
			}
		case role == facts.RoleCall && strings.HasSuffix(x.name(segment), "from") && x.callOf(n) != none:
			// A type often has this function from several impl blocks, among which the argument chooses.
			arguments := x.b.Arguments(x.values(x.Child(x.callOf(n), fArguments))...)
			x.b.UseInCall(x.follow(segments, meaning), arguments, x.marks[n].owner, x.Nodes[segment].Line, role)
		case meaning == asItem && role == facts.RoleCall:
			x.record(x.value(n), segment, role)
		default:
			x.record(x.follow(segments, meaning), segment, role)
		}
	}
}

// isLocal reports whether a name is Self, a variable or a type parameter.
func (x *extractor) isLocal(n node, isType bool) bool {
	wanted := facts.AsValue
	if isType {
		wanted = facts.AsType
	}
	b := x.find(n, wanted)
	return x.Text(n) == "Self" || b != nil && b.Decl == facts.Top && b.Imported == facts.Unknown
}

// role says how the path or field n is used.
func (x *extractor) role(n node) facts.Role {
	parent := x.Parent(n)
	switch kind := x.Kind(n); {
	case x.callOf(n) != none:
		return facts.RoleCall
	case kind == kTypeName, kind == kTypePath, x.Kind(parent) == kGenericType:
		return facts.RoleType
	}
	for x.Kind(parent) == kIndex && x.First(parent) == n || x.Kind(parent) == kTuple {
		n, parent = parent, x.Parent(parent)
	}
	if x.Kind(parent) == kAssignment && x.Nodes[n].Field == fLeft {
		return facts.RoleWrite
	}
	return facts.RoleRead
}
