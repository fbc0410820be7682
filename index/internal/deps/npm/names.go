package npm

import (
	"slices"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/lazy"
)

// A decl is one declaration of a unit.
type decl struct {
	unit *unit
	id   facts.DeclID
}

func (d decl) facts() *facts.Decl { return &d.unit.Decls[d.id] }
func (d decl) parent() decl       { return decl{d.unit, d.facts().Parent} }

// signatureNames are what the members without a name are called.
var signatureNames = map[string]string{facts.CallMember: "()", facts.NewMember: "new", facts.AnyMember: "[]"}

// name is "" for a line that declares nothing.
func (d decl) name() string {
	if d.facts().Kind == facts.KindNote {
		return signatureNames[d.unit.Name(d.id)]
	}
	return d.unit.Name(d.id)
}

// An entity is what a name stands for: declarations that merge, or a module, or nothing.
type entity struct {
	decls  []decl
	module *module
}

func (e entity) exists() bool { return len(e.decls) > 0 || e.module != nil }

func (e *entity) add(other entity) {
	for _, d := range other.decls {
		if !slices.Contains(e.decls, d) {
			e.decls = append(e.decls, d)
		}
	}
	if e.module == nil {
		e.module = other.module
	}
}

// declared returns the declarations of a name directly inside d.
func declared(d decl, name string) (e entity) {
	for id := range d.unit.Children(d.id, name) {
		if child := (decl{d.unit, id}); isReachable(child) {
			e.decls = append(e.decls, child)
		}
	}
	return e
}

func isReachable(d decl) bool {
	own := d.facts()
	return own.Flags&facts.Local == 0 && own.Meaning != 0 && own.Kind != facts.KindKey && d.name() != "" && d.name()[0] != '"'
}

// maxDepth ends evaluation in typings that refer to themselves.
const maxDepth = 64

// descend reports whether evaluation may go one step deeper; if so, ascend must follow.
func (v *view) descend() bool {
	if v.depth >= maxDepth || v.ctx.Err() != nil {
		return false
	}
	v.depth++
	return true
}

func (v *view) ascend() { v.depth-- }

// resolve returns what an expression names.
func (v *view) resolve(u *unit, id facts.ExprID) (e entity) {
	if !v.descend() {
		return e
	}
	defer v.ascend()
	switch expr := u.Exprs[id]; expr.Op {
	case facts.OpNamed:
		d := decl{u, facts.DeclID(expr.A)}
		if d.facts().Flags&facts.Ambient != 0 {
			e = v.global(u, d.name())
		} else if d.facts().Parent == facts.Top && u.ambient != "" {
			e = v.inBlocks(u, d.name())
		}
		for namesake := range u.Namesakes(d.id) {
			e.add(entity{decls: []decl{{u, namesake}}})
		}
	case facts.OpGlobal:
		return v.global(u, u.Str(facts.Str(expr.A)))
	case facts.OpModule:
		e.module = v.follow(u, u.Str(u.Imports[expr.A].Spec))
	case facts.OpMember:
		if owner := u.Exprs[expr.A]; owner.Op == facts.OpGlobal && u.Str(facts.Str(owner.A)) == "globalThis" {
			return v.globalIn(v.scriptsOf(u.file.pkg), u.Str(facts.Str(expr.B)))
		}
		return v.member(v.resolve(u, facts.ExprID(expr.A)), u.Str(facts.Str(expr.B)))
	case facts.OpRetyped:
		return v.resolve(u, facts.ExprID(expr.A))
	case facts.OpFirst:
		if e = v.resolve(u, facts.ExprID(expr.A)); !e.exists() {
			return v.resolve(u, facts.ExprID(expr.B))
		}
	}
	return e
}

// global finds a name that u does not bind: in another block of its ambient module, around that block, or
// among the globals of its package.
func (v *view) global(u *unit, name string) (e entity) {
	if u.ambient != "" {
		if e = v.inBlocks(u, name); !e.exists() {
			e = declared(decl{u.file.units[0], facts.Top}, name)
		}
		if e.exists() && e.decls[0].facts().Flags&facts.Ambient == 0 {
			return e
		}
	}
	return v.globalIn(v.scriptsOf(u.file.pkg), name)
}

// inBlocks finds a name in the blocks that make up a module together with u, and in the namespace that they add to.
func (v *view) inBlocks(u *unit, name string) (e entity) {
	m := v.blocksOf(u)
	if m == nil {
		return e
	}
	if m.units[0].ambient == "" {
		for _, d := range v.export(m, facts.WholeModuleName).decls {
			e.add(declared(d, name))
		}
	}
	for _, block := range m.units {
		e.add(declared(decl{block, facts.Top}, name))
	}
	return e
}

func (v *view) globalIn(files []*file, name string) (e entity) {
	for _, f := range files {
		if !v.outlineOf(f).names[name] {
			continue
		}
		for _, u := range v.unitsOf(f) {
			for _, d := range declared(decl{u, facts.Top}, name).decls {
				if d.facts().Flags&facts.Ambient != 0 {
					e.decls = append(e.decls, d)
				}
			}
		}
	}
	return e
}

type exportKey struct {
	module *module
	name   string
}

// export returns what a module offers under a name; facts.WholeModuleName is what "export =" assigns.
func (v *view) export(m *module, name string) entity {
	key := exportKey{m, name}
	if e, known := v.exported[key]; known {
		return e
	}
	v.exported[key] = entity{} // which ends a cycle of "export *"
	e := v.findExport(m, name)
	v.exported[key] = e
	return e
}

func (v *view) findExport(m *module, name string) (e entity) {
	for _, u := range m.units {
		for export := range u.ExportsNamed(name) {
			e.add(v.resolve(u, export.Expr))
		}
	}
	if e.exists() || name == facts.WholeModuleName {
		return e
	}
	whole := v.export(m, facts.WholeModuleName)
	if name == "default" && whole.module != nil {
		return v.export(whole.module, name)
	}
	if name == "default" {
		return whole
	}
	if e = v.member(whole, name); e.exists() {
		return e
	}
	if len(whole.decls) > 0 && whole.decls[0].name() == name { // as in "EventEmitter.EventEmitter = EventEmitter"
		return whole
	}
	for _, passed := range v.passedOn(m) {
		if e = v.export(passed, name); e.exists() {
			break
		}
	}
	return e
}

// passedOn returns the modules of m's "export *".
func (v *view) passedOn(m *module) []*module {
	var modules []*module
	for _, u := range m.units {
		for _, imported := range u.Imports {
			if imported.Flags&facts.ReexportsAll != 0 {
				if other := v.follow(u, u.Str(imported.Spec)); other != nil {
					modules = append(modules, other)
				}
			}
		}
	}
	return modules
}

// exportNames returns, sorted, every name that export may know.
func (v *view) exportNames(m *module) []string {
	var names []string
	modules := []*module{m}
	for i := 0; i < len(modules); i++ {
		for _, u := range modules[i].units {
			for _, export := range u.Exports {
				names = append(names, u.Str(export.Name))
			}
		}
		whole := v.export(modules[i], facts.WholeModuleName)
		for _, member := range v.members(entity{decls: whole.decls}) {
			if member.static || !isType(whole) {
				names = append(names, member.name)
			}
		}
		for _, other := range append(v.passedOn(modules[i]), whole.module) {
			if other != nil && !slices.Contains(modules, other) {
				modules = append(modules, other)
			}
		}
	}
	for i, name := range names {
		if name == facts.WholeModuleName {
			names[i] = "default"
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// member returns a module's export, or a member of any other entity.
func (v *view) member(owner entity, name string) (e entity) {
	if owner.module != nil {
		return v.export(owner.module, name)
	}
	for _, d := range owner.decls {
		e.add(declared(d, name))
		if d.facts().Kind == facts.KindNamespace && d.facts().Parent == facts.Top && d.unit.ambient == "" {
			if m := v.blocksOf(d.unit); m != nil && slices.Contains(v.export(m, facts.WholeModuleName).decls, d) {
				e.add(v.inBlocks(d.unit, name))
			}
		}
	}
	// A static method does not hide an inherited method of the instances, which is asked for more often.
	onlyStatic := !slices.ContainsFunc(e.decls, func(d decl) bool { return d.facts().Flags&facts.IsStatic == 0 || !isClass(d.parent()) })
	if e.exists() && (e.module != nil || !onlyStatic) {
		return e
	}
	var others entity
	for _, member := range v.members(owner) {
		if member.name == name && (!member.static || !e.exists()) {
			others.add(member.entity)
		}
	}
	others.add(e)
	return others
}

var exportList = lazy.Regexp(`^export (?:type )?\{([^}]*)`)

// listedExports reads "export { a, b as c }" in a namespace, which facts keep only as a line of text.
func (v *view) listedExports(line decl) []member {
	match := exportList().FindStringSubmatch(line.unit.Str(line.facts().Signature))
	if match == nil {
		return nil
	}
	var members []member
	for item := range strings.SplitSeq(match[1], ",") {
		words := strings.Fields(strings.TrimPrefix(strings.TrimSpace(item), "type "))
		if len(words) == 0 {
			continue
		}
		var e entity
		for scope := line; !e.exists() && scope.id != facts.Top; {
			scope = scope.parent()
			e = declared(scope, words[0])
		}
		if e.exists() {
			members = append(members, member{entity: e, name: words[len(words)-1], static: true})
		}
	}
	return members
}
