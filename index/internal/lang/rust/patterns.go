package rust

import (
	"strconv"

	"skel/index/internal/facts"
)

// matched returns the type of the value that a pattern, such as a variable's name, is matched against.
func (x *extractor) matched(pattern node) facts.ExprID {
	return x.lowering.Once(pattern, x.lowerMatched)
}

func (x *extractor) lowerMatched(n node) facts.ExprID {
	parent := x.Parent(n)
	switch x.Kind(parent) {
	case kLet, kLetCondition:
		written, value := x.Child(parent, fType), x.Child(parent, fValue)
		if written == none {
			return x.value(value)
		}
		if x.mentions(written, "_") {
			return x.either(x.value(value), x.lowerType(written))
		}
		return x.lowerType(written)
	case kParameter:
		return x.lowerType(x.Child(parent, fType))
	case kClosureParameters:
		if position, ok := x.position(n); ok {
			return x.b.Param(x.expected(x.Parent(parent)), position)
		}
	case kFor:
		return x.b.MemberAs(x.value(x.Child(parent, fValue)), itemMember, asType)
	case kArmPattern:
		match := x.Parent(x.Parent(x.Parent(parent)))
		return x.value(x.Child(match, fValue))
	case kPattern:
		return x.matched(parent)
	case kSlicePattern:
		if x.Kind(x.Last(n)) == kRest {
			return x.matched(parent)
		}
		return x.b.MemberAs(x.matched(parent), outputMember, asType)
	case kTuplePattern:
		if position, ok := x.position(n); ok {
			return x.b.Element(x.matched(parent), position)
		}
	case kVariantPattern:
		return x.payload(n, parent)
	case kFieldPattern:
		return x.fieldOfPattern(parent)
	}
	return facts.Unknown
}

// payload returns what stands at n in a pattern such as Some(n). The matched value is asked first, as it has the type arguments.
func (x *extractor) payload(n, pattern node) facts.ExprID {
	path := x.Child(pattern, fType)
	position, ok := x.position(n)
	if !ok {
		return facts.Unknown
	}
	name := x.name(x.bare(path))
	ofMatched := x.b.Param(x.b.MemberAs(x.matched(pattern), name, asItem), position)
	if name == "Some" || name == "Ok" || name == "Err" {
		return ofMatched
	}
	ofStruct := x.b.Member(x.lowerType(path), strconv.Itoa(position))
	return x.either(ofMatched, x.either(x.b.Param(x.path(path, asItem), position), ofStruct))
}

// fieldOfPattern refers to the field that a part of a pattern such as Point { x, y: 0 } names.
func (x *extractor) fieldOfPattern(n node) facts.ExprID {
	pattern, field := x.Parent(n), x.name(x.Child(n, fName))
	path, matched := x.Child(pattern, fType), x.matched(pattern)
	written := x.b.MemberAs(x.constructed(path), field, asField)
	if x.Kind(path) == kTypePath || matched == facts.Unknown {
		return written
	}
	return x.b.First(x.b.MemberAs(matched, field, asField), written)
}
