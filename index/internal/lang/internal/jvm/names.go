package jvm

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"skel/index/internal/facts"
)

// IsTypeName reports whether name is capitalised, as types are by custom and packages are not.
func IsTypeName(name string) bool {
	first, _ := utf8.DecodeRuneInString(name)
	return unicode.IsUpper(first)
}

// Imports adds each import of a file once.
type Imports struct {
	b       *facts.Builder
	modules map[importKey]facts.ExprID
}

type importKey struct {
	spec  string
	flags facts.ImportFlags
}

// Reset starts on a new file, whose imports go to b.
func (i *Imports) Reset(b *facts.Builder) { i.b, i.modules = b, map[importKey]facts.ExprID{} }

// Module returns the files that spec leads to.
func (i *Imports) Module(spec string, line uint32, flags facts.ImportFlags) facts.ExprID {
	key := importKey{spec, flags}
	if _, ok := i.modules[key]; !ok {
		i.modules[key] = i.b.Module(i.b.Import(spec, line, flags|facts.Qualified))
	}
	return i.modules[key]
}

// Imply makes the names of a package visible, as they are without an import.
func (i *Imports) Imply(pkg string) { i.Module(Join(pkg, Wildcard), 1, facts.Open|facts.Unwritten) }

// OpenIfPackage makes the names of a package visible, and does nothing if name turns out to be an object's.
func (i *Imports) OpenIfPackage(name string) {
	i.Module(packageOnly+name, 1, facts.Open|facts.Unwritten)
}

// Qualified imports a declaration by its qualified name and refers to it.
func (i *Imports) Qualified(parts []string, line uint32, flags facts.ImportFlags) facts.ExprID {
	return i.Within(i.Module(strings.Join(parts, "."), line, flags), parts)
}

// Within refers to a qualified name, given the file that declares it. One file cannot tell where the
// package ends, so the customary reading is tried, then a lower-case owner, then a capitalised package.
func (i *Imports) Within(module facts.ExprID, parts []string) facts.ExprID {
	last := len(parts) - 1
	if last < 0 {
		return facts.Unknown
	}
	top := slices.IndexFunc(parts, IsTypeName)
	if top < 0 {
		top = last
	}
	found := facts.Unknown
	for _, start := range slices.Compact([]int{top, max(top-1, 0), last}) {
		if start != top || found == facts.Unknown {
			found = i.b.First(found, Select(i.b, module, parts[start:]))
		}
	}
	return found
}

// Select refers to owner.a.b for the names a and b.
func Select(b *facts.Builder, owner facts.ExprID, names []string) facts.ExprID {
	for _, name := range names {
		owner = b.Member(owner, name)
	}
	return owner
}

// LooksQualified reports whether a chain of names reads as a package and then a type.
func LooksQualified(parts []string) bool {
	return len(parts) > 1 && slices.IndexFunc(parts, IsTypeName) == len(parts)-1
}

// MaxNameParts bounds a chain of names that may be a qualified name.
const MaxNameParts = 16

// Hidden declares a member that the compiler provides: types flow through it, but it is no symbol.
func Hidden(b *facts.Builder, owner facts.DeclID, name string, flags facts.Flags, t facts.ExprID) {
	line := b.Decl(owner).Line
	b.Declare(facts.Decl{Name: b.Intern(name), Parent: owner, Kind: facts.KindNote, Meaning: facts.AsValue | facts.AsMethod,
		Flags: flags | facts.Implied, Type: t, Line: line, Start: line, End: line})
}
