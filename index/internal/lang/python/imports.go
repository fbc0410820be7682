package python

import (
	"maps"
	"slices"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/lang/internal/extract"
	"skel/index/internal/syntax"
)

// ownModule is the import that stands for the file itself, with all that its star imports bring.
const ownModule = "%own"

// imports holds what the file takes from other modules.
type imports struct {
	modules    map[moduleKey]facts.ExprID
	bound      map[node]reference // by the name that an import binds
	siblings   map[string]bool    // the a of each "from .a import b"
	stars      []node
	statements []node // the module's own "from" imports
}

type moduleKey struct {
	name  string
	flags facts.ImportFlags
}

// moduleNamed returns the module of a dotted name. A tentative one may as well be an attribute of its parent.
func (x *extractor) moduleNamed(name string, at node, flags facts.ImportFlags) facts.ExprID {
	key := moduleKey{name, flags | x.loadFlags(at)}
	if _, ok := x.imports.modules[key]; !ok || flags == 0 { // each written one has a line of its own
		x.imports.modules[key] = x.b.Module(x.b.Import(name, x.Nodes[at].Line, key.flags))
	}
	return x.imports.modules[key]
}

// loadFlags says when the import statement that holds n runs. Outside such a statement a module is only named, and so
// is not loaded with the file.
func (x *extractor) loadFlags(n node) facts.ImportFlags {
	if x.Kind(n) != kImportFrom && x.Kind(x.Parent(n)) != kImportFrom && x.Kind(x.Parent(n)) != kImport {
		return facts.Deferred
	}
	var flags facts.ImportFlags
	for ; n != syntax.Root && n != none; n = x.Parent(n) {
		switch outer := x.Parent(n); {
		case x.Kind(outer) == kFunction:
			flags = facts.Deferred
		case x.Kind(outer) == kIf && x.Nodes[n].Field == fBody:
			condition := x.Text(x.Child(outer, fCondition))
			if condition[strings.LastIndexByte(condition, '.')+1:] == "TYPE_CHECKING" && !strings.HasPrefix(condition, "not ") {
				return facts.TypeOnly
			}
		}
	}
	return flags
}

// dotted returns a module's name without the white space that may stand in it.
func (x *extractor) dotted(n node) string {
	return strings.Join(strings.Fields(strings.ReplaceAll(x.Text(n), `\`, "")), "")
}

func submodule(parent, name string) string {
	if strings.HasSuffix(parent, ".") {
		return parent + name
	}
	return parent + "." + name
}

func (x *extractor) readImport(n node, s *scope) {
	from := x.dotted(x.Child(n, fModule))
	if x.Kind(n) == kImportFrom && s == x.module {
		x.imports.statements = append(x.imports.statements, n)
	}
	if sibling, ok := strings.CutPrefix(from, "."); ok {
		x.imports.siblings = with(x.imports.siblings, sibling, true)
	}
	if x.Has(n, kWildcard) && from != "" {
		x.imports.stars = append(x.imports.stars, n)
	}
	for _, item := range x.importedItems(n) {
		written, local := x.importParts(item)
		name := x.dotted(written)
		if local == none || name == "" {
			continue
		}
		var ref reference
		switch {
		case from != "":
			ref = x.attribute(reference{expr: x.moduleNamed(from, n, 0), origin: from}, name, item, true)
		case x.Kind(item) == kAliased || x.Text(local) == name:
			ref = reference{expr: x.moduleNamed(name, item, 0), origin: name}
		default: // "import a.b" binds a
			x.moduleNamed(name, item, 0)
			ref = reference{expr: x.moduleNamed(x.Text(local), item, facts.Unwritten), origin: x.Text(local)}
		}
		x.imports.bound[local] = ref
		x.bind(s, site{name: local, from: local})
		x.b.Alias(x.Text(local), ref.expr)
	}
}

func (x *extractor) importedItems(statement node) []node {
	return slices.DeleteFunc(x.Operands(statement), func(n node) bool { return x.Nodes[n].Field != fName })
}

// importParts returns what an item of an import names, and the name that it binds.
func (x *extractor) importParts(item node) (written, local node) {
	if x.Kind(item) == kAliased {
		return x.Child(item, fName), x.Child(item, fAlias)
	}
	return item, x.First(item)
}

func (x *extractor) isImported(v *variable) bool {
	return slices.ContainsFunc(v.firstSites(), func(s site) bool { return x.imports.bound[s.name].origin != "" })
}

// openStarImports adds the last first, because its names win.
func (x *extractor) openStarImports() {
	for _, n := range slices.Backward(x.imports.stars) {
		x.b.Import(x.dotted(x.Child(n, fModule)), x.Nodes[n].Line, facts.ReexportsAll|facts.Reexports|x.loadFlags(n))
	}
	if len(x.imports.stars) > 0 {
		x.b.Import(ownModule, 1, facts.Open|facts.Unwritten)
	}
}

// export offers every name of the module, imports included. A star import takes those in __all__, or
// without one those that start with no underscore.
func (x *extractor) export() {
	listed, complete := x.listedNames()
	for _, name := range slices.Sorted(maps.Keys(x.module.names)) {
		v := x.module.names[name]
		if v.decl == facts.Top && !x.isImported(v) {
			continue
		}
		ref, line := x.symbol(v), x.Nodes[v.sites[0].name].Line
		if listed[name] || !complete && name[0] != '_' {
			x.b.Export(name, ref.expr, line)
		} else {
			x.b.ExportUnlisted(name, ref.expr, line)
		}
	}
	for _, d := range x.definitions {
		decl := x.b.Decl(d.id)
		if name := x.b.Str(decl.Name); decl.Parent == facts.Top && (listed[name] || !strings.HasPrefix(name, "_")) {
			decl.Flags |= facts.Exported
		}
	}
	x.noteReexports(listed)
}

// listedNames returns the names in __all__, and whether those are certainly all.
func (x *extractor) listedNames() (listed map[string]bool, complete bool) {
	listed = map[string]bool{}
	if x.module.names["__all__"] == nil {
		return listed, false
	}
	complete = !x.isImported(x.module.names["__all__"])
	for i := range x.Nodes {
		statement := node(i)
		if x.Kind(statement) != kStatement || x.marks[statement].scope != x.module || !strings.HasPrefix(x.Text(statement), "__all__") {
			continue
		}
		for n := statement; n < x.Nodes[statement].After; n++ {
			switch x.Kind(n) {
			case kStringContent:
				listed[x.Text(n)] = true
			case kName:
				name := x.Text(n)
				complete = complete && (name == "__all__" || name == "append" || name == "extend" || x.marks[n].inType)
			}
		}
	}
	return listed, complete
}

// noteReexports shows in the skeleton the imports that are there for other files: stars, and those with
// a name that is in __all__ or that the file does not use.
func (x *extractor) noteReexports(listed map[string]bool) {
	passedOn := func(item node) bool {
		_, local := x.importParts(item)
		v := x.module.names[x.Text(local)]
		return v != nil && (listed[x.Text(local)] || !v.used && x.module.names["__all__"] == nil)
	}
	for _, n := range x.imports.statements {
		items := x.importedItems(n)
		if !x.Has(n, kWildcard) && !slices.ContainsFunc(items, passedOn) {
			continue
		}
		var names []string
		for _, item := range items {
			if passedOn(item) {
				_, local := x.importParts(item)
				x.b.Use(x.imports.bound[local].expr, facts.Top, x.Nodes[item].Line, facts.RoleReexport)
				names = append(names, strings.Join(strings.Fields(x.Text(item)), " "))
			}
		}
		if len(names) == 0 {
			names = []string{"*"}
		}
		text, line := "from "+x.dotted(x.Child(n, fModule))+" import "+strings.Join(names, ", "), x.Nodes[n].Line
		x.b.Declare(facts.Decl{Kind: facts.KindNote, Signature: x.b.Store(extract.Clip(text, extract.MaxLine)), Line: line, Start: line, End: x.EndLine(n)})
	}
}
