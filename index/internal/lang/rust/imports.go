package rust

import (
	"path"
	"slices"
	"sort"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/lang/internal/extract"
	"skel/index/internal/syntax"
)

// The specs of imports, besides paths of modules such as "crate::flags" and "super::super".
const (
	// EveryFile alone leads to all files that are linked together. After a crate's name and "::", it leads to that crate's.
	EveryFile = "*"
	// ModulePrefix starts the spec of a module that has a file of its own; see moduleSpec.
	ModulePrefix = "mod "
)

// maxGlobs bounds the globs of a module in which a name is looked for.
const maxGlobs = 100

// A leaf is one path of a use declaration.
type leaf struct {
	segments []node
	opened   facts.ExprID // memo for what a glob leads to
	name     node         // that it binds; none if it ends in "*"
	context
	note    facts.DeclID // the line of the skeleton, if the declaration is public
	isCrate bool         // it is written "extern crate"
}

type importKey struct {
	spec  string
	flags facts.ImportFlags
}

// module returns what a spec leads to, importing it once.
func (x *extractor) module(spec string, line uint32, flags facts.ImportFlags) facts.ExprID {
	key := importKey{spec, flags}
	if _, known := x.imports[key]; !known {
		x.imports[key] = x.b.Module(x.b.Import(spec, line, flags))
	}
	return x.imports[key]
}

// wholeCrate leads to all files of the crate. A path may use any of them without an import.
func (x *extractor) wholeCrate() facts.ExprID {
	return x.module("crate::"+EveryFile, 1, facts.Unwritten|facts.WholePackage)
}

// everyFile leads to where impl blocks and exported macros may be. It is Qualified so that a dependency's files are loaded by name.
func (x *extractor) everyFile() facts.ExprID {
	return x.module(EveryFile, 1, facts.Unwritten|facts.Additions|facts.Qualified)
}

// readUse notes the leaves of a use declaration, and binds their names.
func (x *extractor) readUse(n node, c context) {
	l := leaf{context: c, isCrate: x.Kind(n) == kExternCrate}
	if x.Has(n, kVisibility) && c.scope == x.scopeOf(c.module) {
		l.note = x.declare(n, n, facts.Decl{Name: x.b.Intern("%use"), Parent: c.owner, Kind: facts.KindNote})
	}
	for at := n; at < x.Nodes[n].After; at++ {
		x.marks[at].module = c.module
	}
	if name := x.Child(n, fName); l.isCrate && name != none {
		l.segments = []node{name}
		x.addLeaf(l, max(name, x.Child(n, fAlias)))
	} else {
		x.readUseTree(x.Child(n, fArgument), l)
	}
}

func (x *extractor) readUseTree(n node, l leaf) {
	extend := func(path node) { l.segments = append(slices.Clip(l.segments), x.segments(path)...) }
	switch x.Kind(n) {
	case kUseList:
		for _, part := range x.Operands(n) {
			x.readUseTree(part, l)
		}
	case kScopedUseList:
		extend(x.Child(n, fPath))
		x.readUseTree(x.Child(n, fList), l)
	case kUseAll:
		extend(x.First(n))
		x.addLeaf(l, none)
	case kUseAs, kName, kPath, kSelf:
		alias := x.Child(n, fAlias)
		if x.Kind(n) == kUseAs {
			n = x.Child(n, fPath)
		}
		if x.Kind(n) != kSelf || len(l.segments) == 0 {
			extend(n)
		}
		if len(l.segments) > 0 {
			x.addLeaf(l, max(alias, l.segments[len(l.segments)-1]))
		}
	}
}

func (x *extractor) addLeaf(l leaf, name node) {
	if len(l.segments) == 0 {
		return
	}
	l.name = name
	x.leaves = append(x.leaves, l)
	if name == none {
		if len(x.globs[l.module]) < maxGlobs {
			x.globs[l.module] = append(x.globs[l.module], int32(len(x.leaves)-1))
		}
		return
	}
	meaning := facts.AsEither
	if len(l.segments) > 1 && x.name(l.segments[0]) == x.name(name) { // in "use glob::glob", the type's name stays the crate's
		meaning = facts.AsValue
	}
	x.marks[name].leaf = int32(len(x.leaves))
	x.bind(name, extract.Binding{From: l.scope, To: x.Nodes[l.scope].After, Imported: facts.External, Meaning: meaning})
}

// scopeOf returns the scope of the items of an inline module, or for none of the file.
func (x *extractor) scopeOf(module node) node { return max(module, syntax.Root) }

// finishImports records what the leaves import and pass on. A private one is exported too, for the modules below.
func (x *extractor) finishImports() {
	var globs, offered []facts.ExprID
	for i := range x.leaves {
		l := &x.leaves[i]
		x.showImport(l)
		e, line := x.lowerLeaf(l, 0), x.Nodes[max(l.name, l.segments[len(l.segments)-1])].Line
		if l.name == none {
			if l.scope == syntax.Root {
				globs = append(globs, e)
			}
			if l.scope == syntax.Root && l.note != facts.Top {
				offered = append(offered, e)
			}
			continue
		}
		x.b.Alias(x.name(l.name), e)
		if l.note != facts.Top && x.isReference(e) {
			x.b.Use(e, l.note, line, facts.RoleReexport)
		}
		x.export(x.name(l.name), e, x.declared[l.note], l.scope, line)
	}
	if len(globs) > 0 {
		x.b.ExportUnlisted(facts.WholeModuleName, x.b.Merge(globs...), 1)
	}
	if len(offered) > 0 {
		x.b.ExportUnlisted(facts.OfferedName, x.b.Merge(offered...), 1)
	}
}

// showImport records the module that a leaf takes a name from, for answers about imports. Names are not looked up
// through it, since only the linker can follow a path through re-exports.
func (x *extractor) showImport(l *leaf) {
	spec, rest := x.name(l.segments[0]), l.segments[1:]
	if x.isKeyword(l.segments[0]) {
		var inline node
		if spec, inline, rest = x.startOfPath(l.segments); inline != none {
			return
		}
	} else if b := x.find(l.segments[0], asType); isCapitalized(spec) || b != nil && b.At != l.name {
		if b == nil || x.Kind(x.declared[b.Decl]) != kModule || l.module != none {
			return
		}
		spec, rest = "self", l.segments
	}
	for i, segment := range rest {
		isLast := i == len(rest)-1 && l.name != none
		if isCapitalized(x.name(segment)) || isLast && (i > 0 || !x.isKeyword(l.segments[0])) {
			break
		}
		spec += "::" + x.name(segment)
	}
	var flags facts.ImportFlags
	if l.note != facts.Top {
		flags = facts.Reexports
	}
	if spec != "self" {
		x.module(spec, x.Nodes[l.segments[0]].Line, flags)
	}
}

// moduleValue is a module as a value, whose members are its items and what it imports.
func (x *extractor) moduleValue(id facts.DeclID, n node) facts.ExprID {
	if x.Child(n, fBody) == none {
		spec, line := x.moduleSpec(n), x.Nodes[n].Line
		x.b.ExportUnlisted(spec, facts.External, line) // the resolver builds the tree of modules from these
		return x.b.Union(append([]facts.ExprID{x.module(spec, line, facts.Reexports)}, x.otherBuilds(n)...)...)
	}
	var named []facts.Property
	var globs []facts.ExprID
	// Leaves are in the order of the source.
	first := sort.Search(len(x.leaves), func(i int) bool { return x.leaves[i].segments[0] > n })
	for i := first; i < len(x.leaves) && x.Contains(n, x.leaves[i].segments[0]); i++ {
		if l := &x.leaves[i]; l.scope == n && l.name == none {
			globs = append(globs, x.lowerLeaf(l, asType))
		} else if l.scope == n {
			named = append(named, facts.Property{Name: x.name(l.name), Expr: x.lowerLeaf(l, 0), Refers: true})
		}
	}
	return x.b.Merge(append([]facts.ExprID{x.b.Static(id), x.b.Object(named)}, globs...)...)
}

// otherBuilds returns the files that stand for a module under other cfg conditions. A use leads to each of them.
func (x *extractor) otherBuilds(n node) (others []facts.ExprID) {
	const mostBuilds = 8
	own := x.scopes.Find(x.name(x.Child(n, fName)), n, asType)
	for b := own; b != nil && b.From == own.From && len(others) < mostBuilds; b = x.scopes.Outer(b) {
		if other := x.declared[b.Decl]; other != n && x.Kind(other) == kModule && x.Child(other, fBody) == none {
			others = append(others, x.module(x.moduleSpec(other), x.Nodes[other].Line, facts.Reexports))
		}
	}
	return others
}

// moduleSpec is "mod a/b" for a module b in an inline module a. The value of a path attribute follows after "=".
func (x *extractor) moduleSpec(n node) string {
	spec := x.name(x.Child(n, fName))
	for outer := x.marks[n].module; outer != none; outer = x.marks[outer].module {
		spec = path.Join(x.name(x.Child(outer, fName)), spec)
	}
	if parts := strings.Split(x.attribute(n, "path"), `"`); len(parts) > 2 {
		spec += "=" + parts[1]
	}
	return ModulePrefix + spec
}
