package csharp

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"skel/index/internal/facts"
)

// use records what the name, the constructor's call or the indexing at n refers to.
func (x *extractor) use(n node) {
	target, call, role := facts.Unknown, facts.Unknown, facts.RoleCall
	at, parent := x.lastName(n), x.Parent(n)
	switch kind := x.Kind(n); {
	case kind == kConstructorCall:
		target, call = x.constructed(n), x.constructorArguments(n)
	case kind == kImplicitNew:
		if class := x.expected(n); class > facts.External {
			target, call = x.b.Member(class, facts.ClassMember), x.constructorArguments(n)
		}
	case kind == kElement:
		at = x.Last(n)
		target, call = x.indexer(n)
		role = x.roleOfValue(n)
	case x.Nodes[n].Field == fFunction:
		target, call = x.callee(parent), x.application(x.ChildOfKind(parent, kArguments))
	case x.Kind(parent) == kAttribute:
		target, call = x.attributeClass(parent), x.constructorArguments(parent)
	case x.Kind(parent) == kNew && x.Nodes[n].Field == fType, x.Kind(parent) == kBaseCall, x.Kind(parent) == kBases && x.Kind(x.next(n)) == kArguments:
		target, call = x.reference(n, facts.AsType), x.constructorArguments(parent)
	case x.isType(n):
		target, role = x.reference(n, facts.AsType), facts.RoleType
	default:
		target, role = x.useOfValue(n)
	}
	if target > facts.External {
		x.b.UseInCall(target, call, x.marks[n].owner, x.Nodes[at].Line, role)
	}
}

// constructorArguments returns the Arguments of a constructor's call, which may be written without a list.
// The type arguments of such a call are its class's, and have no say among the constructors.
func (x *extractor) constructorArguments(call node) facts.ExprID {
	labels, args := x.arguments(x.ChildOfKind(call, kArguments))
	return x.b.Call(facts.External, labels, args)
}

// isType reports whether the name at n stands where only a type or a namespace may.
func (x *extractor) isType(n node) bool {
	parent := x.Parent(n)
	switch x.Kind(parent) {
	case kTypeArguments, kBases, kExplicitInterface, kUsing, kConstraints:
		return true
	case kQualifiedName:
		return x.isType(parent) || x.Kind(x.Parent(parent)) != kMember
	case kAs, kIs:
		return x.Nodes[n].Field == fRight && (x.Kind(parent) == kAs || x.Kind(n) != kQualifiedName)
	}
	return x.Nodes[n].Field == fType
}

func (x *extractor) useOfValue(n node) (facts.ExprID, facts.Role) {
	if owner, has := x.implicitOwner(n); has && x.Kind(n) == kIdentifier {
		role := facts.RoleWrite
		if x.Enclosing(n, kSubpattern, kInitializer, kWithEntry, kAttribute) == x.Enclosing(n, kSubpattern) {
			role = facts.RoleRead
		}
		return x.member(owner, x.nameOf(n), facts.AsValue), role
	}
	if x.Text(n) == "value" && x.Enclosing(n, kAccessor) != none || x.Text(n) == "_" && x.binding(n, anyMember) == nil {
		return facts.Unknown, facts.RoleRead
	}
	return x.b.First(x.enumBehindMember(n), x.reference(n, anyMember)), x.roleOfValue(n)
}

// enumBehindMember refers to the enum in "Color.Red", where a property that is named after its type may hide it.
func (x *extractor) enumBehindMember(n node) facts.ExprID {
	qualifier, constant := x.split(x.Parent(n))
	if qualifier != n || x.Kind(n) != kIdentifier || x.Nodes[x.Parent(n)].Field == fFunction {
		return facts.Unknown
	}
	b := x.binding(n, anyMember)
	if b == nil && !x.classes[x.marks[n].class].open || b != nil && x.b.Decl(b.Decl).Kind != facts.KindField {
		return facts.Unknown
	}
	if first, _ := utf8.DecodeRuneInString(x.Text(n)); !unicode.IsUpper(first) {
		return facts.Unknown
	}
	value := x.b.Member(x.b.Instance(x.lookUp(n, facts.AsType)), enumMember)
	return x.b.Member(x.b.Member(value, x.nameOf(constant)), facts.ClassMember)
}

func (x *extractor) roleOfValue(n node) facts.Role {
	if x.isWritten(n) {
		return facts.RoleWrite
	}
	return facts.RoleRead
}

// isWritten reports whether n is the target of an assignment or an increment, or is passed as "out" or "ref".
// Writing an element writes its collection; writing a field leaves its object a read.
func (x *extractor) isWritten(n node) bool {
	switch parent := x.Parent(n); x.Kind(parent) {
	case kAssignment:
		return x.Nodes[n].Field == fLeft
	case kUnary:
		operator := x.operator(parent)
		return operator == "++" || operator == "--"
	case kParenthesized:
		return x.isWritten(parent)
	case kElement:
		return x.Nodes[n].Field == fExpression && x.isWritten(parent)
	case kArgument:
		if list := x.Parent(parent); x.Kind(list) == kTuple {
			return x.isWritten(list)
		}
		before := strings.TrimSpace(x.Slice(x.Nodes[parent].Start, x.Nodes[n].Start))
		return strings.HasSuffix(before, "out") || strings.HasSuffix(before, "ref")
	}
	return false
}
