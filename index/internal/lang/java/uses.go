package java

import (
	"bytes"

	"skel/index/internal/facts"
)

// use records what the name, call or method reference at n refers to.
func (x *extractor) use(n node) {
	var target facts.ExprID
	at, role := max(n, x.memberName(n)), facts.RoleCall
	switch x.Kind(n) {
	case kCall:
		target = x.callee(n)
	case kMethodReference:
		if at != n {
			target, role = x.referencedMethod(n), facts.RoleRead
		}
	case kConstructorCall:
		target = x.constructed(n)
	case kElementPair:
		annotation := x.reference(x.Child(x.Enclosing(n, kAnnotation), fName), facts.AsType)
		target, role = x.b.MemberAs(x.b.Instance(annotation), x.Text(at), facts.AsMethod), facts.RoleRead
	default:
		if _, name := x.split(n); x.Kind(name) == kThis {
			return
		} else if name != none {
			at = name
		}
		target, role = x.useOfName(n)
	}
	if target > facts.External {
		x.b.UseInCall(target, x.callOf(n), x.marks[n].owner, x.Nodes[at].Line, role)
	}
}

// callOf returns the Arguments of the call that n is, or of the creation whose class n names. Otherwise it is Unknown.
func (x *extractor) callOf(n node) facts.ExprID {
	if x.Kind(x.Parent(n)) == kGenericType {
		n = x.Parent(n)
	}
	if x.Kind(x.Parent(n)) == kNew && x.Nodes[n].Field == fType {
		n = x.Parent(n)
	} else if x.Kind(n) != kCall && x.Kind(n) != kConstructorCall {
		return facts.Unknown
	}
	var buffer [8]facts.ExprID
	args := buffer[:0]
	for argument := range x.Children(x.Child(n, fArguments)) {
		if x.Kind(argument) == kLambda { // its body has no say
			args = append(args, x.b.Func(nil, nil, false, facts.Unknown))
		} else if x.IsOperand(argument) {
			args = append(args, x.value(argument))
		}
	}
	return x.b.Arguments(args...)
}

func (x *extractor) useOfName(n node) (facts.ExprID, facts.Role) {
	whole := n
	if x.Kind(x.Parent(n)) == kGenericType {
		whole = x.Parent(n)
	}
	kind, parent := x.Kind(n), x.Parent(whole)
	switch {
	case x.Kind(parent) == kNew && x.Nodes[whole].Field == fType:
		return x.createdClass(parent), facts.RoleCall
	case x.Kind(parent) == kMethodReference && x.memberName(parent) == none:
		return x.reference(n, facts.AsType), facts.RoleCall
	case kind == kTypeIdentifier && x.Text(n) == "var":
		return facts.Unknown, facts.RoleType
	case kind == kTypeIdentifier, kind == kScopedType, kind == kScopedIdentifier,
		x.Kind(parent) == kAnnotation, x.Kind(parent) == kRecordPattern, x.Kind(parent) == kScopedIdentifier, x.isAmongPatterns(n):
		return x.reference(n, facts.AsType), facts.RoleType
	case kind == kIdentifier && x.Kind(parent) == kSwitchLabel: // an enum's constant needs no qualifier here
		selector := x.value(x.Child(x.Enclosing(n, kSwitch), fCondition))
		if name := x.lookUp(n, facts.AsValue); name != facts.Unknown {
			return x.b.First(x.b.Member(selector, x.Text(n)), name), facts.RoleRead
		}
	case x.isWritten(n):
		return x.reference(n, facts.AsValue), facts.RoleWrite
	}
	return x.reference(n, facts.AsValue), facts.RoleRead
}

// isWritten reports whether n is the target of an assignment or an increment.
// Writing an element writes its array; writing a field leaves its object a read.
func (x *extractor) isWritten(n node) bool {
	parent, field := x.Parent(n), x.Nodes[n].Field
	switch x.Kind(parent) {
	case kAssignment:
		return field == fLeft
	case kUpdate:
		return true
	case kParenthesized:
		return x.isWritten(parent)
	case kArrayAccess:
		return field == fArray && x.isWritten(parent)
	default:
		return false
	}
}

// createdClass returns the class that "new C()" or "outer.new C()" names.
func (x *extractor) createdClass(n node) facts.ExprID {
	t := x.Child(n, fType)
	if outer := x.First(n); outer != t && x.Kind(outer) != kTypeArguments && x.Kind(t) == kTypeIdentifier {
		return x.b.Member(x.value(outer), x.Text(t))
	}
	return x.reference(t, facts.AsType)
}

// constructed returns the class whose constructor "this(…)" or "super(…)" calls.
func (x *extractor) constructed(call node) facts.ExprID {
	own := x.classes[x.marks[call].class].decl
	if x.Text(max(x.Child(call, fConstructor), x.Child(call, fName))) == "this" && own != facts.Top {
		return x.b.Named(own)
	}
	return x.reference(x.First(x.ChildOfKind(x.declared[own], kSupers)), facts.AsType)
}

// isAmongPatterns reports whether n is a type in a label with several patterns; see parse.
func (x *extractor) isAmongPatterns(n node) bool {
	if x.Kind(x.Parent(n)) != kSwitchLabel {
		return false
	}
	rest := bytes.TrimSpace(x.Source[x.Nodes[n].End:])
	return len(rest) > 0 && bytes.IndexByte([]byte("_(<["), rest[0]) >= 0
}
