package kotlin

import (
	"slices"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/lang/internal/jvm"
	"skel/index/internal/lang/kotlin/internal/ast"
	"skel/index/internal/syntax"
)

// An importedName is a member of a package or of a class. Several functions may be imported under one name.
type importedName struct {
	owner facts.ExprID
	name  string
}

// readImports opens the file's package and its imports, in the order in which they hide each other.
func (x *extractor) readImports() {
	pkg := strings.Join(x.path(x.ChildOfKind(syntax.Root, ast.Package)), ".")
	x.b.Info().Package = x.b.Store(pkg)
	x.ownPackage = x.imports.Module(jvm.Join(pkg, jvm.Wildcard), 1, facts.Open|facts.Unwritten)
	for _, n := range x.all(syntax.Root, ast.Import) {
		if parts := x.path(n); len(parts) > 0 {
			x.readImport(n, parts)
		}
	}
	x.imports.Imply("java.lang")
}

func (x *extractor) path(clause node) (parts []string) {
	for _, part := range x.plainOperands(clause) {
		if x.Kind(part) == ast.Ident {
			parts = append(parts, x.name(part))
		}
	}
	return parts
}

func (x *extractor) readImport(n node, parts []string) {
	line, last := x.Nodes[n].Line, len(parts)-1
	spec, name := strings.Join(parts, "."), parts[last]
	switch whole := x.Has(n, ast.Star); {
	case whole && jvm.IsTypeName(name):
		x.opened = append(x.opened, x.imports.Within(x.imports.Module(jvm.Join(spec, jvm.Wildcard), line, 0), parts))
	case whole:
		x.imports.Module(jvm.Join(spec, jvm.Wildcard), line, facts.Open)
	default:
		imported := importedName{x.imports.Module(spec, line, 0), name}
		if top := slices.IndexFunc(parts, jvm.IsTypeName); top >= 0 {
			imported.owner = jvm.Select(&x.b, imported.owner, parts[top:last])
		}
		if alias := x.nameOf(n); alias != "" {
			name = alias
		}
		x.imported[name] = append(x.imported[name], imported)
		x.b.Alias(name, x.b.MemberAs(imported.owner, imported.name, facts.AsEither|facts.AsMethod))
	}
}

// dotted returns the names in "a.b.c", or nil if n is anything else.
func (x *extractor) dotted(n node) (parts []string) {
	for ; len(parts) < jvm.MaxNameParts && (x.Kind(n) == ast.Select || x.Kind(n) == ast.TypeRef); n = x.owner(n) {
		parts = append(parts, x.nameOf(n))
	}
	if x.Kind(n) == ast.Name {
		parts = append(parts, x.name(n))
	} else if n != none {
		return nil
	}
	slices.Reverse(parts)
	return parts
}

// inPackage reads "a.b.c" as a name after its package, and returns that package. Otherwise it is Unknown.
// Unless c is capitalised, the package must start like the file's own.
func (x *extractor) inPackage(n node) facts.ExprID {
	parts := x.dotted(n)
	if len(parts) < 2 || slices.ContainsFunc(parts[:len(parts)-1], jvm.IsTypeName) {
		return facts.Unknown
	}
	if x.Kind(n) == ast.Select && x.scopes.Find(parts[0], n, facts.AsValue) != nil {
		return facts.Unknown
	}
	if root, _, _ := strings.Cut(x.b.Str(x.b.Info().Package), "."); !jvm.LooksQualified(parts) && parts[0] != root {
		return facts.Unknown
	}
	return x.imports.Module(strings.Join(parts, "."), x.Nodes[n].Line, facts.Tentative)
}
