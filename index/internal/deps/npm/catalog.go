package npm

import (
	"path"
	"slices"
	"strings"

	"skel/index/internal/deps"
	"skel/index/internal/deps/internal/cachefile"
	"skel/index/internal/deps/npm/installed"
	"skel/index/internal/facts"
	"skel/index/internal/packagejson"
)

// catalogFormat starts a cache file. Change its number with the layout, or with what a catalog keeps.
const catalogFormat = "skel npm catalog 1\n"

// A catalog lists all that one package offers, so that a search parses nothing.
type catalog struct {
	Entries []entry
	Notes   []string
	// Inputs holds, by package folder, the files that it was built from. It is current while they are.
	Inputs map[string]map[string]installed.Stamp
	// Absent holds the imports that were not installed: a name and the importing folder.
	Absent [][2]string
}

// An entry is a symbol without its doc comment, and one for all its overloads.
type entry struct {
	Ref, Name, Package, Origin, Signature, File string
	Kind                                        deps.Kind
	Line                                        int
	Deprecated                                  bool
	// Depth is 0 for a module's exports, 1 for their members, and so on.
	Depth int
	// Identity and Supers are set for types; see identitiesOf.
	Identity string
	Supers   []string
}

// word is the entry's own name, without its owner's.
func (e *entry) word() string {
	if dot := strings.IndexByte(e.Name, '.'); dot >= 0 && e.Depth > 0 {
		return e.Name[dot+1:]
	}
	return e.Name
}

func (v *view) catalogOf(d dependency) *catalog {
	if d.pkg == nil {
		return new(catalog)
	}
	key := v.config.Root + "\n" + d.name + "\n" + d.pkg.Dir // paths and Refs depend on all three
	c := v.catalogs[key]
	if c == nil {
		c = v.disk().Read(key)
	}
	if c == nil || !v.isCurrent(c) {
		if c = v.buildCatalog(d); v.ctx.Err() != nil {
			return c
		}
		v.disk().Write(key, c)
	}
	v.catalogs[key] = c
	return c
}

func (v *view) isCurrent(c *catalog) bool {
	for dir, files := range c.Inputs {
		p := v.tree.At(dir)
		for name, stamp := range files {
			if p == nil || p.Stamp(name) != stamp {
				return false
			}
		}
	}
	for _, absent := range c.Absent {
		if v.findEither(absent[0], absent[1]) != nil {
			return false
		}
	}
	return true
}

func (v *view) buildCatalog(d dependency) *catalog {
	// A view of its own shows which files the catalog depends on.
	b := v.newView(v.ctx)
	defer b.close()
	b.tree, b.manifests = v.tree, v.manifests
	c := &catalog{Entries: b.list(b.entryPoints(d)), Inputs: map[string]map[string]installed.Stamp{}}
	b.file(d.pkg, "package.json")
	for _, f := range b.files {
		if c.Inputs[f.pkg.Dir] == nil {
			c.Inputs[f.pkg.Dir] = map[string]installed.Stamp{"package.json": f.pkg.Stamp("package.json")}
		}
		c.Inputs[f.pkg.Dir][f.name] = f.stamp
	}
	c.Notes, c.Absent = b.notes, b.absent
	return c
}

// entryPoints returns what a package offers at the top: its modules, the main one first, then its globals.
func (v *view) entryPoints(d dependency) []target {
	specs := []string{d.name}
	for _, subpath := range d.pkg.Exports.Subpaths() {
		if subpath != "." && !strings.Contains(subpath, "*") {
			specs = append(specs, path.Join(d.name, subpath))
		}
	}
	scripts := v.scriptsOf(d.pkg)
	for _, f := range scripts {
		for _, name := range v.outlineOf(f).modules {
			if packagejson.IsBuiltin(name) && packageOf(name) == d.name {
				specs = append(specs, "node:"+strings.TrimPrefix(name, "node:"))
			} else if packageOf(name) == d.name {
				specs = append(specs, name)
			}
		}
	}
	var targets []target
	for _, spec := range specs {
		if m := v.importModule(spec, d.dir, asTypes); m != nil {
			targets = append(targets, scope{spec, d.dir, m}.target())
		}
	}
	if len(targets) == 0 || targets[0].scope.spec != d.name {
		return targets
	}
	for _, f := range scripts {
		for _, u := range v.unitsOf(f) {
			for _, id := range u.childrenOf(facts.Top) {
				if global := (decl{u, id}); global.facts().Flags&facts.Ambient != 0 && isReachable(global) {
					if e := v.named(targets[0].scope, global.name()); e.exists() {
						targets = append(targets, targets[0].child(global.name(), e))
					}
				}
			}
		}
	}
	return targets
}

// maxListDepth reaches the members of a type in a namespace in a namespace.
const maxListDepth = 4

// list returns roots and what they declare, each under the shortest name that leads to it.
func (v *view) list(roots []target) []entry {
	type named struct {
		first  decl
		module *module
		name   string
	}
	var entries []entry
	listed, entered := map[named]bool{}, map[named]bool{}
	for queue := roots; len(queue) > 0 && v.ctx.Err() == nil; queue = queue[1:] {
		t := queue[0]
		key := named{module: t.module}
		if len(t.decls) > 0 {
			key = named{first: t.decls[0]}
		}
		if !entered[key] && len(t.path) < maxListDepth {
			entered[key] = true
			queue = append(queue, v.declaredIn(t)...)
		}
		if len(t.path) == 0 {
			continue
		}
		if key.name = t.path[len(t.path)-1]; key.name == "default" && len(t.decls) > 0 {
			key.name = t.decls[0].name()
		}
		if !listed[key] {
			listed[key] = true
			entries = append(entries, v.entry(t))
		}
	}
	return entries
}

// declaredIn returns a module's exports, or the members of another entity that it does not inherit.
func (v *view) declaredIn(t target) []target {
	var members []member
	if t.module != nil {
		members = v.members(entity{module: t.module})
	}
	for _, d := range t.decls {
		members = append(members, v.own(d)...)
	}
	var children []target
	for _, m := range members {
		if !isPrivate(m.entity) {
			children = append(children, t.child(m.name, v.member(t.entity, m.name)))
		}
	}
	return slices.DeleteFunc(children, func(child target) bool { return !child.exists() })
}

func (v *view) entry(t target) entry {
	s := v.summary(t)
	e := entry{
		Ref: s.Ref, Name: s.Name, Package: s.Package, Origin: s.Origin, Signature: s.Signature, File: s.File,
		Kind: s.Kind, Line: s.Line, Deprecated: s.Deprecated, Depth: len(t.path) - 1,
	}
	if isType(t.entity) {
		e.Identity = identitiesOf(t.entity)[0]
		for _, super := range v.supersOf(t.entity) {
			e.Supers = append(e.Supers, identitiesOf(super)[0])
		}
	}
	return e
}

func (v *view) disk() cachefile.Folder[catalog] {
	return cachefile.Folder[catalog]{Dir: v.config.CacheDir, Format: catalogFormat}
}
