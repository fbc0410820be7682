package typescript

import (
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/lang/typescript/internal/modules"
	"skel/index/internal/syntax"
)

type importKey struct {
	spec  string
	flags facts.ImportFlags
}

// module returns the module that spec names, adding the import the first time.
func (x *extractor) module(spec string, line uint32, flags facts.ImportFlags) facts.ExprID {
	key := importKey{spec, flags}
	index, ok := x.imports[key]
	if !ok {
		index = x.b.Import(spec, line, flags)
		x.imports[key] = index
	}
	return x.b.Module(index)
}

func (x *extractor) importStatement(n node, c context) {
	x.isModule = x.isModule || c.owner == facts.Top
	if clause := x.ChildOfKind(n, kImportRequireClause); clause != none {
		module := x.module(x.nameText(x.Child(clause, fSource)), x.Nodes[n].Line, facts.Required)
		x.bindImport(x.ChildOfKind(clause, kIdentifier), module, c)
		return
	}
	spec, ok := x.stringValue(x.Child(n, fSource))
	if !ok {
		return
	}
	flags := facts.ImportFlags(0)
	if spec == modules.Imports { // it stands for many files, of which only those that are used count as imported
		flags = facts.Unwritten | facts.WholePackage
	}
	module := x.module(spec, x.Nodes[n].Line, flags|x.typeOnlyFlag(n, "import"))
	for part := range x.Children(x.ChildOfKind(n, kImportClause)) {
		switch x.Kind(part) {
		case kIdentifier:
			if strings.HasPrefix(x.Text(n), "export") { // "export a from", as the repair masks it
				x.reexportName(module, "default", x.Text(part), x.Nodes[n].Line)
				x.note(n, c)
			} else {
				x.bindImport(part, x.imported(module, "default"), c)
			}
		case kNamespaceImport:
			x.bindImport(x.ChildOfKind(part, kIdentifier), module, c)
		case kNamedImports:
			for specifier := range x.Children(part) {
				if name, local := x.specifierNames(specifier); name != none {
					text := x.nameText(name)
					x.bindImport(local, x.withSupplied(x.imported(module, text), spec, text, x.Nodes[n].Line), c)
				}
			}
		}
	}
}

// specifierNames returns both sides of "name as alias".
func (x *extractor) specifierNames(specifier node) (name, alias node) {
	name, alias = x.Child(specifier, fName), x.Child(specifier, fAlias)
	if alias == none {
		alias = name
	}
	return name, alias
}

// imported refers to an export. The default import of a CommonJS module is the module itself.
func (x *extractor) imported(module facts.ExprID, name string) facts.ExprID {
	if name == "default" {
		return x.b.First(x.b.Member(module, name), module)
	}
	return x.b.Member(module, name)
}

func (x *extractor) bindImport(name node, target facts.ExprID, c context) {
	x.bind(name, c.block, binding{Imported: target, Meaning: facts.AsEither})
	x.b.Alias(x.Text(name), target)
}

// finishAliases adds the names that require binds at the top level.
func (x *extractor) finishAliases() {
	for b := range x.scopes.All() {
		if b.From == syntax.Root && b.Decl == facts.Top && b.Imported == facts.Unknown && x.standsForImport(b.At) {
			x.b.Alias(x.Text(b.At), x.variableType(b.At))
		}
	}
}

// importAlias handles "import A = B.C".
func (x *extractor) importAlias(n node, c context) {
	name := x.operand(n, 0)
	x.bind(name, c.block, binding{Meaning: facts.AsEither})
	if x.exportOf(n) != none && c.owner == facts.Top {
		x.exports = append(x.exports, pendingExport{name: x.Text(name), value: name})
	}
}

// loadedModule returns the specifier of require("…") or import("…").
func (x *extractor) loadedModule(n node) (string, bool) {
	if x.Kind(n) != kCallExpression {
		return "", false
	}
	if callee := x.Child(n, fFunction); x.Kind(callee) != kImport && x.Text(callee) != "require" {
		return "", false
	}
	return x.stringValue(x.argument(n, 0))
}

// loadFlags tells require("…") from import("…"), and says when the module is loaded.
func (x *extractor) loadFlags(call node) facts.ImportFlags {
	if x.Kind(x.Child(call, fFunction)) == kImport {
		if x.inType(call) {
			return facts.TypeOnly
		}
		return facts.Deferred
	}
	for n := call; n != syntax.Root && n != none; n = x.Parent(n) {
		if x.isFunction(n) {
			return facts.Required | facts.Deferred
		}
	}
	return facts.Required
}

// typeOnlyFlag returns facts.TypeOnly for "import type …" and "export type …". A default import may be called type.
func (x *extractor) typeOnlyFlag(statement node, keyword string) facts.ImportFlags {
	rest, _ := strings.CutPrefix(x.Text(statement), keyword+" type")
	if strings.HasPrefix(rest, "{") || strings.HasPrefix(rest, " ") && !strings.HasPrefix(rest, " from ") {
		return facts.TypeOnly
	}
	return 0
}

// isLoaded reports whether value is a loaded module or a part of one, so that its variable is an import.
func (x *extractor) isLoaded(value node) bool {
	for {
		switch value = x.bare(value); x.Kind(value) {
		case kAwaitExpression:
			value = x.operand(value, 0)
		case kMemberExpression:
			value = x.Child(value, fObject)
		default:
			_, ok := x.loadedModule(value)
			return ok
		}
	}
}

// maskedModule returns the module of an import("…") type that the repair has masked as one name.
func (x *extractor) maskedModule(name node) (facts.ExprID, bool) {
	text := x.Text(name)
	if strings.HasPrefix(text, "import(") { // the mask ends with its first line
		text, _, _ = strings.Cut(x.Slice(x.Nodes[name].Start, uint32(len(x.Source))), ")")
	}
	open := strings.IndexAny(text, `"'`)
	if open < 0 || !strings.HasPrefix(text, "import") {
		return facts.Unknown, false
	}
	spec, _, _ := strings.Cut(text[open+1:], text[open:open+1])
	return x.module(spec, x.Nodes[name].Line, facts.TypeOnly), true
}

// standsForImport reports whether the local name is bound to a module or to a part of one.
func (x *extractor) standsForImport(name node) bool {
	pattern := name
	for x.isPatternPart(x.Parent(pattern)) {
		pattern = x.Parent(pattern)
	}
	switch holder := x.Parent(pattern); x.Kind(holder) {
	case kImportAlias:
		return true
	case kVariableDeclarator:
		value := x.bare(x.Child(holder, fValue))
		if x.Kind(value) == kIdentifier && pattern != name { // const { a } = namespace
			return x.b.Expr(x.value(value)).Op == facts.OpModule
		}
		return x.isLoaded(value) || pattern != name && x.awaitsAllImports(value)
	case kParameter: // import("…").then(({ a }) => …)
		call := x.Parent(x.Parent(x.Parent(x.Parent(holder))))
		return pattern != name && x.calleeName(call) == "then" && x.isLoaded(x.Child(call, fFunction))
	default:
		return false
	}
}

// awaitsAllImports recognises "await Promise.all([import(…), …])".
func (x *extractor) awaitsAllImports(value node) bool {
	call := x.operand(value, 0)
	return x.Kind(value) == kAwaitExpression && x.calleeName(call) == "all" && x.isLoaded(x.operand(x.argument(call, 0), 0))
}

func (x *extractor) isPatternPart(n node) bool {
	switch x.Kind(n) {
	case kObjectPattern, kArrayPattern, kPairPattern, kAssignmentPattern, kObjectAssignmentPattern, kRestPattern:
		return true
	default:
		return false
	}
}
