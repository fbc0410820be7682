package csharp

import (
	"slices"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/lang/internal/extract"
	"skel/index/internal/syntax"
)

// An import's spec is a namespace as a using directive writes it, which may be relative to the file's own, or one of these.
const (
	rootedSpec  = "global::" // before a namespace's full name
	globalsSpec = "%usings"  // the namespaces that the file's project opens everywhere
	staticSpec  = "static "  // before the full name of a type, whose extension methods it brings
	maybeSpec   = "%maybe "  // before a dotted name that may as well be a type's or a value's
)

// Exports with these prefixes are no names. They tell the resolver what the file adds to its project.
const (
	namespaceMark   = "%namespace " // a namespace besides the file's Package
	globalUsingMark = "%using "     // a namespace, or nothing if the file only has global aliases or static usings
	partMark        = "%part "      // a partial type's full name; it is also the spec that leads to all parts
)

// globalStatics is the export that holds the types of a file's "global using static".
const globalStatics = "%statics"

// openNamespaces opens the file's namespaces and usings, in the order in which they hide each other. Where a file has
// several namespaces, all its code sees all of them.
func (x *extractor) openNamespaces() {
	x.fileNamespace = ""
	var own []string
	var inner, outer []node
	var collect func(holder node, prefix string)
	collect = func(holder node, prefix string) {
		for n := range x.Children(holder) {
			switch x.Kind(n) {
			case kUsing:
				if prefix == "" {
					outer = append(outer, n)
				} else {
					inner = append(inner, n)
				}
			case kFileNamespace:
				if len(own) == 0 { // a file has one at most
					prefix = x.namespaceName(n)
					own, x.fileNamespace = append(own, prefix), prefix
				}
			case kNamespace:
				collect(x.Child(n, fBody), join(prefix, x.namespaceName(n)))
			case kClass, kInterface, kEnum, kRecord, kDelegate:
				if !slices.Contains(own, prefix) && len(own) < maxNamespaces {
					own = append(own, prefix)
				}
			case syntax.Error:
				collect(n, prefix)
			}
		}
	}
	collect(syntax.Root, "")
	opened := map[string]bool{}
	open := func(spec string, line uint32, flags facts.ImportFlags) {
		if !opened[spec] {
			opened[spec] = true
			x.b.Import(spec, line, flags|facts.Open|facts.WholePackage)
		}
	}
	openAll := func(directives []node) {
		for _, n := range directives {
			if u := x.usingOf(n); u.namespace != "" {
				open(u.namespace, x.Nodes[n].Line, 0)
			} else if u.static {
				open(staticSpec+strings.Join(x.dotted(u.target), "."), x.Nodes[n].Line, 0)
			}
		}
	}
	for i, namespace := range own {
		if i == 0 {
			x.b.Info().Package = x.b.Store(namespace)
		} else {
			x.b.Export(namespaceMark+namespace, facts.External, 1)
		}
		open(rootedSpec+namespace, 1, facts.Unwritten)
	}
	openAll(inner)
	for _, namespace := range own {
		for ; namespace != ""; namespace = parentOf(namespace) {
			open(rootedSpec+namespace, 1, facts.Unwritten)
		}
	}
	open(rootedSpec, 1, facts.Unwritten)
	openAll(outer)
	open(globalsSpec, 1, facts.Unwritten)
}

// maxNamespaces bounds those of one file, since each is searched for every name.
const maxNamespaces = 64

func (x *extractor) namespaceName(n node) string {
	return strings.Join(x.dotted(x.Child(n, fName)), ".")
}

// namespaceOf returns the full name of the namespace around n.
func (x *extractor) namespaceOf(n node) (name string) {
	for ; n != none; n = x.Parent(n) {
		if x.Kind(n) == kNamespace {
			name = join(x.namespaceName(n), name)
		}
	}
	return join(x.fileNamespace, name)
}

// join puts a dot between two names, unless one is empty.
func join(outer, inner string) string {
	if outer == "" || inner == "" {
		return outer + inner
	}
	return outer + "." + inner
}

func parentOf(namespace string) string {
	return namespace[:max(0, strings.LastIndexByte(namespace, '.'))]
}

// A using is what one directive says.
type using struct {
	namespace        string // if it opens one
	alias, target    node
	isGlobal, static bool
}

func (x *extractor) usingOf(n node) using {
	u := using{alias: x.Child(n, fName), target: x.Last(n)}
	keywords := strings.Fields(x.Slice(x.Nodes[n].Start, x.Nodes[x.First(n)].Start))
	u.isGlobal, u.static = slices.Contains(keywords, "global"), slices.Contains(keywords, "static")
	if u.alias == none && !u.static {
		u.namespace = strings.Join(x.dotted(u.target), ".")
	}
	return u
}

// bindUsing notes an alias or a static using. Its target is a use like any other.
func (x *extractor) bindUsing(n node) {
	u := x.usingOf(n)
	switch {
	case u.static:
		x.statics = append(x.statics, u.target)
	case u.alias != none:
		scope := x.Parent(n)
		x.scopes.Add(x.nameOf(u.alias), extract.Binding{From: scope, To: x.Nodes[scope].After, At: n, Imported: facts.External, Meaning: facts.AsEither})
	default:
		return
	}
	x.visit(u.target, context{block: n})
}

// exportGlobalUsings offers what the file's global usings say to the other files of its project.
func (x *extractor) exportGlobalUsings() {
	var statics []facts.ExprID
	for n := range x.Children(syntax.Root) {
		if x.Kind(n) != kUsing {
			continue
		}
		u, line := x.usingOf(n), x.Nodes[n].Line
		if !u.isGlobal {
			continue
		}
		x.b.Export(globalUsingMark+u.namespace, facts.External, line)
		if u.static {
			statics = append(statics, x.reference(u.target, facts.AsType))
		} else if u.alias != none {
			x.b.Export(x.nameOf(u.alias), x.reference(u.target, facts.AsType), line)
		}
	}
	if len(statics) > 0 {
		x.b.Export(globalStatics, x.b.Merge(statics...), 1)
	}
}

// joinParts offers a partial type to its other parts, and refers to them all.
func (x *extractor) joinParts(id facts.DeclID) facts.ExprID {
	x.b.Export(x.partName(id), x.b.Named(id), x.b.Decl(id).Line)
	return x.b.MemberAs(x.tentative(x.partName(id), facts.Alternatives), x.partName(id), facts.AsType)
}

func (x *extractor) partName(id facts.DeclID) (name string) {
	for d := id; d != facts.Top; d = x.b.Decl(d).Parent {
		name = join(x.keyOfType(x.declared[d]), name)
	}
	return partMark + join(x.namespaceOf(x.declared[id]), name)
}

// tentative returns the files that spec leads to, by an import that is not written.
func (x *extractor) tentative(spec string, flags facts.ImportFlags) facts.ExprID {
	if _, ok := x.modules[spec]; !ok {
		x.modules[spec] = x.b.Module(x.b.Import(spec, 1, flags|facts.Tentative|facts.Unwritten|facts.WholePackage))
	}
	return x.modules[spec]
}
