package java

import (
	"slices"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/lang/internal/extract"
	"skel/index/internal/lang/internal/jvm"
	"skel/index/internal/syntax"
)

// readImports opens the file's package, its imports and java.lang, in the order in which they hide each other.
func (x *extractor) readImports() {
	pkg := strings.Join(x.dotted(x.Last(x.ChildOfKind(syntax.Root, kPackage))), ".")
	x.b.Info().Package = x.b.Store(pkg)
	x.imports.Imply(pkg)
	for n := range x.Children(syntax.Root) {
		if parts := x.dotted(x.First(n)); x.Kind(n) == kImport && len(parts) > 0 {
			x.readImport(n, parts)
		}
	}
	x.imports.Imply("java.lang")
}

func (x *extractor) readImport(n node, parts []string) {
	line, last := x.Nodes[n].Line, len(parts)-1
	spec, name := strings.Join(parts, "."), parts[last]
	switch whole, static := x.Has(n, kAsterisk), x.Has(n, tStatic); {
	case whole && (static || jvm.IsTypeName(name)):
		x.importedOwners = append(x.importedOwners, x.orBuiltin(x.imports.Within(x.imports.Module(spec+"."+jvm.Wildcard, line, 0), parts), name))
	case whole:
		x.imports.Module(spec+"."+jvm.Wildcard, line, facts.Open)
	case static && last > 0:
		owner := x.orBuiltin(x.imports.Within(x.imports.Module(spec, line, 0), parts[:last]), parts[last-1])
		x.importedMembers[name] = append(x.importedMembers[name], owner)
		x.b.Alias(name, x.b.MemberAs(owner, name, facts.AsEither|facts.AsMethod))
	default:
		imported := x.imports.Qualified(parts, line, 0)
		x.b.Alias(name, imported)
		x.scopes.Add(name, extract.Binding{From: syntax.Root, To: x.Nodes[syntax.Root].After, At: n,
			Imported: x.orBuiltin(imported, name), Meaning: facts.AsEither})
	}
}

// orBuiltin lets the prelude describe a type that is not the project's.
func (x *extractor) orBuiltin(e facts.ExprID, name string) facts.ExprID {
	return x.b.First(e, x.b.Builtin(name))
}

// split takes "qualifier.name" apart, or returns none twice.
func (x *extractor) split(n node) (qualifier, name node) {
	switch x.Kind(n) {
	case kScopedIdentifier, kScopedType, kFieldAccess:
		return x.First(n), x.Last(n)
	default:
		return none, none
	}
}

// dotted returns the names in "a.b.c", or nil if n is anything else.
func (x *extractor) dotted(n node) (parts []string) {
	for len(parts) < jvm.MaxNameParts {
		if kind := x.Kind(n); kind == kIdentifier || kind == kTypeIdentifier {
			parts = append(parts, x.Text(n))
			slices.Reverse(parts)
			return parts
		}
		qualifier, name := x.split(n)
		if name == none {
			break
		}
		n, parts = qualifier, append(parts, x.Text(name))
	}
	return nil
}
