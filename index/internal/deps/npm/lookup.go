package npm

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"skel/index/internal/deps"
	"skel/index/internal/lang/typescript"
	"skel/index/internal/packagejson"
)

// A scope is a module as the user names it.
type scope struct {
	spec   string
	dir    string // the importing folder
	module *module
}

// A target is an entity with the names that lead to it from a module.
type target struct {
	entity
	scope scope
	path  []string
	owner entity // what the last name is a member of
}

func (t target) ref() string { return t.scope.spec + "#" + strings.Join(t.path, ".") }

func (t target) child(name string, e entity) target {
	return target{entity: e, scope: t.scope, path: append(slices.Clip(t.path), name), owner: t.entity}
}

func (s scope) target() target { return target{entity: entity{module: s.module}, scope: s} }

// A result holds the matches of a name or, without any, what to suggest.
type result struct {
	targets []target
	near    []string
}

func (v *view) lookUp(req deps.Request) (result, error) {
	if spec, name, qualified := strings.Cut(req.Name, "#"); qualified && !strings.HasSuffix(spec, ".") {
		return v.lookUpIn(spec, splitName(name), req, true)
	}
	if strings.HasPrefix(req.Name, "node:") || strings.ContainsAny(req.Name, "@/-") && packageOf(req.Name) != "" {
		s, err := v.scope(req.Name, req.From, req.Coordinate, false)
		if s.module == nil {
			return result{}, err
		}
		return result{targets: []target{s.target()}}, nil
	}
	names := splitName(req.Name)
	if len(names) == 0 {
		return result{}, nil
	}
	if req.Coordinate != "" && len(req.Imports) == 0 {
		return v.lookUpIn(req.Coordinate, names, req, true)
	}
	if !slices.Contains(typescript.Language.Extensions, path.Ext(req.From)) {
		return result{near: v.packageNamed(req.Name)}, nil
	}
	for _, imported := range req.Imports {
		if imported.Local == names[0] || imported.Name == names[0] {
			if names = names[1:]; imported.Name != "*" {
				names = append(splitName(imported.Name), names...)
			}
			return v.lookUpIn(imported.Specifier, names, req, true)
		}
	}
	return v.lookUpUnbound(names, req), nil
}

// packageNamed suggests the package that a plain word may mean. It is no match, as the word may be any name.
func (v *view) packageNamed(word string) []string {
	for _, m := range v.manifests {
		if _, declared := m.Dependency(word); declared && v.tree.Find(word, m.dir) != nil {
			return []string{word + "#"}
		}
	}
	return nil
}

// lookUpUnbound tries a name that the file does not import in each module that it does, then among Node's globals.
func (v *view) lookUpUnbound(names []string, req deps.Request) (found result) {
	var specs []string
	for _, imported := range req.Imports {
		if !slices.Contains(specs, imported.Specifier) {
			specs = append(specs, imported.Specifier)
		}
	}
	for _, spec := range append(specs, typesName("node")) {
		if spec == typesName("node") && len(found.targets) > 0 {
			break
		}
		next, _ := v.lookUpIn(spec, names, req, false) // a module that is absent does not have the name
		found.near = append(found.near, next.near...)
		for _, t := range next.targets {
			if !slices.ContainsFunc(found.targets, func(other target) bool { return same(t.entity, other.entity) }) {
				found.targets = append(found.targets, t)
			}
		}
	}
	if len(found.targets) > 0 {
		found.near = nil
	}
	return found
}

func same(a, b entity) bool {
	if len(a.decls) == 0 || len(b.decls) == 0 {
		return a.module == b.module && len(a.decls) == len(b.decls)
	}
	return slices.Contains(b.decls, a.decls[0])
}

// splitName cuts "A.b.[Symbol.iterator]" at the dots outside brackets.
func splitName(name string) []string {
	inBrackets := false
	return strings.FieldsFunc(name, func(c rune) bool {
		inBrackets = c == '[' || inBrackets && c != ']'
		return c == '.' && !inBrackets
	})
}

// lookUpIn follows names from a module. With thorough, a miss is sought in the whole package, to suggest it.
func (v *view) lookUpIn(spec string, names []string, req deps.Request, thorough bool) (result, error) {
	s, err := v.scope(spec, req.From, req.Coordinate, true)
	if s.module == nil {
		return result{}, err
	}
	t := s.target()
	for i, name := range names {
		var e entity
		if i == 0 {
			e = v.named(s, name)
		} else {
			e = v.member(t.entity, name)
		}
		if !e.exists() {
			return result{near: v.near(t, name, thorough)}, nil
		}
		t = t.child(name, e)
	}
	return result{targets: []target{t}}, nil
}

// scope resolves a specifier. Its module is nil, with no error, if it is not a package's; for sure, see notInstalled.
func (v *view) scope(spec, from, coordinate string, sure bool) (scope, error) {
	name := packageOf(spec)
	if name == "" {
		return scope{}, nil
	}
	if at := strings.LastIndexByte(name, '@'); at > 0 { // an origin, like "rxjs@7.8.2"
		name, spec, coordinate = name[:at], name[:at]+spec[len(name):], name
	}
	dir, err := v.importingDir(name, from, coordinate)
	if dir == "" && err == nil && sure && from == "" && v.notInstalled(spec, false) == nil {
		dir = v.indirectImporter(name)
	}
	if dir == "" {
		return scope{}, cmp.Or(err, v.notInstalled(spec, sure))
	}
	s := scope{spec: spec, dir: dir, module: v.importModule(spec, dir, asTypes)}
	switch p := v.findEither(name, dir); {
	case v.isOwn(p):
		return scope{}, nil
	case s.module != nil:
		return s, nil
	case p.Problem != nil:
		return s, fmt.Errorf("%s is installed but damaged (%w); install it again", name, p.Problem)
	case packagejson.IsBuiltin(spec):
		return s, fmt.Errorf("%s does not describe %s; list what it has with scope %s", p.Origin(), spec, name)
	default:
		return s, fmt.Errorf("%s has no typings or JavaScript for %q%s", p.Origin(), spec, suggestModules(name, p.Exports.Subpaths()))
	}
}

func suggestModules(name string, subpaths []string) string {
	var specs []string
	for _, subpath := range subpaths {
		if len(specs) < maxNear && path.Ext(subpath) != ".json" {
			specs = append(specs, path.Join(name, subpath))
		}
	}
	if len(specs) == 0 {
		return "; check the path, or install " + typesName(name)
	}
	return "; try " + strings.Join(specs, ", ")
}

// named finds a name at the top of a scope: an export, the default export by its own name, one of the
// package's globals, or anything in a file that is named with its extension.
func (v *view) named(s scope, name string) (e entity) {
	if e = v.export(s.module, name); e.exists() {
		return e
	}
	if e = v.export(s.module, "default"); len(e.decls) > 0 && e.decls[0].name() == name {
		return e
	}
	if e = (entity{}); strings.HasSuffix(s.spec, "/"+s.module.entry.name) {
		for _, u := range v.unitsOf(s.module.entry) {
			e.add(declared(decl{unit: u}, name))
		}
	}
	if !e.exists() && s.spec == packageOf(s.spec) {
		return v.globalIn(v.scriptsOf(s.module.pkg()), name)
	}
	return e
}

const maxNear = 5

// near suggests what a name that owner lacks may have meant.
func (v *view) near(owner target, name string, thorough bool) []string {
	var candidates []entry
	for _, m := range v.members(owner.entity) {
		if !isPrivate(m.entity) {
			candidates = append(candidates, entry{Name: m.name, Ref: owner.child(m.name, m.entity).ref()})
		}
	}
	if thorough && len(owner.path) == 0 {
		candidates = append(candidates, v.catalogOf(v.dependency(packageOf(owner.scope.spec), owner.scope.dir)).Entries...)
	}
	if near := nearest(candidates, name); len(near) > 0 || !thorough {
		return near
	}
	return []string{owner.ref()} // its details list what it has
}

func nearest(candidates []entry, name string) []string {
	matcher := deps.NewMatcher(name)
	var byCloseness [3][]string
	for _, c := range candidates {
		switch tier := matcher.Tier(c.word()); {
		case tier <= deps.ExactFolded:
			byCloseness[0] = append(byCloseness[0], c.Ref)
		case matcher.IsNear(c.word()):
			byCloseness[1] = append(byCloseness[1], c.Ref)
		case tier == deps.Prefix:
			byCloseness[2] = append(byCloseness[2], c.Ref)
		}
	}
	var refs []string
	for _, ref := range slices.Concat(byCloseness[:]...) {
		if len(refs) < maxNear && !slices.Contains(refs, ref) {
			refs = append(refs, ref)
		}
	}
	return refs
}
