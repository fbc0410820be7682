package golang

import (
	"go/ast"
	"go/token"
	"path"
	"strconv"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/gomod"
)

const (
	// OwnPackage is the import that stands for the file's own package.
	OwnPackage = "."
	// Each file exports its package under this prefix and its name, so that an importer can ask "are you yaml?".
	packageMark = "%package "
)

func (x *extractor) imports() {
	own := x.b.Module(x.b.Import(OwnPackage, 1, facts.Open|facts.Unwritten|facts.WholePackage))
	x.b.Export(packageMark+x.file.Name.Name, own, x.lineOf(x.file.Package))
	qualifiers := x.qualifiers()
	for _, spec := range x.file.Imports {
		importPath, err := strconv.Unquote(spec.Path.Value)
		if err != nil || importPath == "" {
			continue
		}
		name, flags := gomod.PackageName(importPath), facts.WholePackage
		if spec.Name != nil {
			name = spec.Name.Name
		}
		if name == "." {
			flags |= facts.Open
		}
		module := x.b.Module(x.b.Import(importPath, x.lineOf(spec.Pos()), flags))
		switch {
		case name == "." || name == "_":
			continue
		case spec.Name == nil && !qualifiers[name]: // Go allows no unused import, so it has another name
			x.unnamed = append(x.unnamed, module)
		default:
			x.scopes.bind(name, binding{sort: imported, expr: module, path: importPath})
		}
		x.b.Alias(name, module)
	}
}

// qualifiers returns the names that stand before a dot.
func (x *extractor) qualifiers() map[string]bool {
	names := map[string]bool{}
	ast.Inspect(x.file, func(n ast.Node) bool {
		if selector, ok := n.(*ast.SelectorExpr); ok {
			if name, ok := selector.X.(*ast.Ident); ok {
				names[name.Name] = true
			}
		}
		return true
	})
	return names
}

// qualified lowers "p.N" if p is certainly a package.
func (x *extractor) qualified(e *ast.SelectorExpr, role facts.Role) (facts.ExprID, bool) {
	b := x.bindingOf(e.X)
	if b.sort != imported {
		return facts.Unknown, false
	}
	x.mentionName(e.X.(*ast.Ident), b, b.expr)
	member := x.b.Member(b.expr, e.Sel.Name)
	x.use(member, e.Sel.Pos(), role)
	if name := "std_" + path.Base(b.path) + "_" + e.Sel.Name; gomod.IsStandard(b.path) && preludeNames[name] {
		return x.b.First(member, x.b.Builtin(name)), true
	}
	return member, true
}

var preludeNames = func() map[string]bool {
	names := map[string]bool{}
	for _, word := range strings.FieldsFunc(prelude, func(r rune) bool { return strings.ContainsRune(" [(", r) }) {
		if strings.HasPrefix(word, "std_") {
			names[word] = true
		}
	}
	return names
}()

// receiver lowers what stands before a dot. A name that the file does not bind may be an unnamed import's.
func (x *extractor) receiver(e ast.Expr) facts.ExprID {
	value := x.value(e)
	if name, ok := e.(*ast.Ident); ok && x.bindingOf(e).sort == unbound {
		for _, module := range x.unnamed {
			value = x.b.First(x.b.Member(module, packageMark+name.Name), value)
		}
	}
	return value
}

func (x *extractor) bindingOf(e ast.Expr) binding {
	if name, ok := e.(*ast.Ident); ok {
		return x.scopes.names[name.Name]
	}
	return binding{}
}

// visibility returns the flags of a top-level name. Nothing imports a command, so all its names count alike.
func (x *extractor) visibility(name string) facts.Flags {
	if x.isMain || token.IsExported(name) {
		return facts.Exported
	}
	return 0
}

func (x *extractor) memberVisibility(name string) facts.Flags {
	if x.visibility(name) == 0 {
		return facts.Private
	}
	return 0
}
