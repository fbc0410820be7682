package csharp

import (
	"bytes"
	"slices"
	"strings"
)

// next returns the operand that follows n, or none.
func (x *extractor) next(n node) node {
	end := x.Nodes[x.Parent(n)].After
	for c := x.Nodes[n].After; c < end; c = x.Nodes[c].After {
		if x.IsOperand(c) {
			return c
		}
	}
	return none
}

// nameOf returns an identifier without the "@" that lets it be spelled like a keyword.
func (x *extractor) nameOf(n node) string {
	if x.Kind(n) == kGenericName {
		n = x.First(n)
	}
	return strings.TrimPrefix(x.Text(n), "@")
}

// hasModifier reports whether a declaration or a parameter is written with a keyword.
func (x *extractor) hasModifier(n node, keyword string) bool {
	for c := range x.Children(n) {
		if x.Kind(c) == kModifier && x.Text(c) == keyword {
			return true
		}
	}
	return false
}

// after returns the source that follows n, from its next token on.
func (x *extractor) after(n node) []byte { return bytes.TrimLeft(x.Source[x.Nodes[n].End:], " \t\r\n") }

// operator returns the first token of n that is no node, such as that of a binary expression.
func (x *extractor) operator(n node) string {
	end := x.Nodes[n].Start
	for c := range x.Children(n) {
		if between := strings.TrimSpace(x.Slice(end, x.Nodes[c].Start)); between != "" {
			return between
		}
		end = x.Nodes[c].End
	}
	return strings.TrimSpace(x.Slice(end, x.Nodes[n].End))
}

// split takes "qualifier.name" apart, or returns none twice.
func (x *extractor) split(n node) (qualifier, name node) {
	switch x.Kind(n) {
	case kMember, kQualifiedName, kAliasedName:
		return x.First(n), x.Child(n, fName)
	}
	return none, none
}

// lastName returns the name that a simple or dotted name ends in.
func (x *extractor) lastName(n node) node {
	if _, name := x.split(n); name != none {
		return name
	}
	return n
}

// maxNameParts bounds a chain of names that may be a qualified name.
const maxNameParts = 16

// dotted returns the names in "a.b.c", or nil if n is anything else. "global::" is dropped.
func (x *extractor) dotted(n node) (parts []string) {
	for len(parts) < maxNameParts {
		switch x.Kind(n) {
		case kIdentifier, kAliasedName:
			parts = append(parts, x.nameOf(x.lastName(n)))
			slices.Reverse(parts)
			return parts
		case kMember, kQualifiedName:
			qualifier, name := x.split(n)
			n, parts = qualifier, append(parts, x.nameOf(name))
		default:
			return nil
		}
	}
	return nil
}

// initialValue returns what follows the "=" of a declarator, a parameter or a property, or none.
func (x *extractor) initialValue(n node) node {
	switch value := x.Last(n); {
	case x.Kind(n) == kProperty || x.Kind(n) == kEnumMember:
		return x.Child(n, fValue)
	case value == x.Child(n, fName), value == x.First(n), x.Kind(value) == kBrackets && x.operator(n) == "":
		return none
	default:
		return value
	}
}

// label returns the name in "name: value" or in an attribute's "Name = value", or none.
func (x *extractor) label(argument node) node {
	if first := x.First(argument); first != x.Last(argument) && x.Kind(first) == kIdentifier {
		return first
	}
	if value := x.First(argument); x.Kind(value) == kAssignment && x.Kind(x.Parent(x.Parent(argument))) == kAttribute {
		return x.Child(value, fLeft)
	}
	return none
}

// passed returns the value of an argument.
func (x *extractor) passed(argument node) node {
	value := x.Last(argument)
	if x.Kind(value) == kAssignment && x.Kind(x.Parent(x.Parent(argument))) == kAttribute {
		return x.Child(value, fRight)
	}
	return value
}

// attributes returns those of a declaration.
func (x *extractor) attributes(n node) (all []node) {
	for list := range x.Children(n) {
		if x.Kind(list) != kAttributes {
			continue
		}
		for c := range x.Children(list) {
			if x.Kind(c) == kAttribute {
				all = append(all, c)
			}
		}
	}
	return all
}

// attributeSuffix ends the name of an attribute's class, and may be left out where it is applied.
const attributeSuffix = "Attribute"

// attributeName returns the short name of an attribute.
func (x *extractor) attributeName(attribute node) string {
	return strings.TrimSuffix(x.nameOf(x.lastName(x.Child(attribute, fName))), attributeSuffix)
}
