package npm

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"skel/index/internal/deps/npm/installed"
	"skel/index/internal/packagejson"
)

// A module is what one specifier leads to. Several files may declare an ambient one.
type module struct {
	units []*unit
	// entry is the file that the specifier names, which may hold only globals or other modules.
	entry *file
}

func (m *module) pkg() *installed.Package { return m.entry.pkg }

// A purpose says which of a package's two faces is wanted.
type purpose bool

const (
	asTypes   purpose = false
	asRuntime purpose = true
)

type moduleKey struct {
	spec, from string
	purpose    purpose
}

// importModule resolves a specifier that starts with a package's name from an absolute folder, or returns nil.
func (v *view) importModule(spec, dir string, p purpose) *module {
	key := moduleKey{spec, dir, p}
	m, known := v.modules[key]
	if !known {
		m = v.findModule(spec, dir, p)
		v.modules[key] = m
	}
	return m
}

func (v *view) findModule(spec, dir string, p purpose) *module {
	if packagejson.IsBuiltin(spec) {
		node := v.tree.Find(typesName("node"), dir)
		if node == nil || p == asRuntime {
			return nil
		}
		return v.ambientModule(node, "node:"+strings.TrimPrefix(spec, "node:"), strings.TrimPrefix(spec, "node:"))
	}
	name, subpath, ok := packagejson.Split(spec)
	if !ok {
		return nil
	}
	own := v.tree.Find(name, dir)
	if p == asTypes {
		if m := v.typedModule(own, spec, subpath); m != nil {
			return m
		}
		if m := v.typedModule(v.tree.Find(typesName(name), dir), spec, subpath); m != nil {
			return m
		}
	}
	if own == nil {
		return nil
	}
	return v.fileModule(own, entryOf(own, subpath, asRuntime))
}

func (v *view) typedModule(p *installed.Package, spec, subpath string) *module {
	if p == nil {
		return nil
	}
	m := v.fileModule(p, entryOf(p, subpath, asTypes))
	if m == nil || len(m.units[0].Exports) == 0 {
		if ambient := v.ambientModule(p, spec); ambient != nil {
			return ambient
		}
	}
	return m
}

func (v *view) fileModule(p *installed.Package, name string) *module {
	if name == "" {
		return nil
	}
	key := moduleKey{spec: "/" + name, from: p.Dir}
	if v.modules[key] == nil {
		f := v.file(p, name)
		v.modules[key] = &module{entry: f, units: append(v.unitsOf(f)[:1:1], v.augmentationsOf(f)...)}
	}
	return v.modules[key]
}

// augmentationsOf returns the `declare module "../index"` blocks by which a package spreads its main typings
// over several files.
func (v *view) augmentationsOf(f *file) []*unit {
	if !f.isTypings() {
		return nil
	}
	scripts := v.scriptsOf(f.pkg)
	if len(scripts) == 0 || scripts[0] != f {
		return nil
	}
	var units []*unit
	for _, script := range scripts[1:] {
		if slices.ContainsFunc(v.outlineOf(script).modules, packagejson.IsRelative) {
			for _, u := range v.unitsOf(script) {
				if augmentedBy(u) == f.name {
					units = append(units, u)
				}
			}
		}
	}
	return units
}

// augmentedBy returns the file that u adds to, or "".
func augmentedBy(u *unit) string {
	if !packagejson.IsRelative(u.ambient) {
		return ""
	}
	return locate(u.file.pkg, path.Join(path.Dir(u.file.name), u.ambient), asTypes)
}

// blocksOf returns the module that u is one of several blocks of, or nil.
func (v *view) blocksOf(u *unit) (m *module) {
	switch {
	case u.ambient == "":
		m = v.fileModule(u.file.pkg, u.file.name)
	case packagejson.IsRelative(u.ambient):
		m = v.fileModule(u.file.pkg, augmentedBy(u))
	default:
		m = v.ambientModule(u.file.pkg, u.ambient)
	}
	if m == nil || len(m.units) == 1 {
		return nil
	}
	return m
}

// ambientModule gathers the package's `declare module` blocks for the first of names that has any.
func (v *view) ambientModule(p *installed.Package, names ...string) *module {
	for _, name := range names {
		key := moduleKey{spec: `"` + name, from: p.Dir}
		if m := v.modules[key]; m != nil {
			return m
		}
		var units []*unit
		for _, f := range v.scriptsOf(p) {
			if slices.Contains(v.outlineOf(f).modules, name) {
				units = append(units, slices.DeleteFunc(slices.Clone(v.unitsOf(f)), func(u *unit) bool { return u.ambient != name })...)
			}
		}
		if len(units) > 0 {
			v.modules[key] = &module{entry: units[0].file, units: units}
			return v.modules[key]
		}
	}
	return nil
}

// scriptsOf returns a package's main typings and the files that those pull in by /// <reference>.
func (v *view) scriptsOf(p *installed.Package) []*file {
	files, known := v.scripts[p]
	if known {
		return files
	}
	if entry := entryOf(p, ".", asTypes); entry != "" {
		files = append(files, v.file(p, entry))
	}
	for i := 0; i < len(files); i++ {
		for _, reference := range v.outlineOf(files[i]).references {
			if name := locate(p, reference, asTypes); name != "" && !slices.Contains(files, v.file(p, name)) {
				files = append(files, v.file(p, name))
			}
		}
	}
	v.scripts[p] = files
	return files
}

// follow resolves one of a unit's own imports.
func (v *view) follow(u *unit, spec string) *module {
	p, wanted := u.file.pkg, purpose(isJavaScript(u.file.name))
	name, subpath, isPackage := packagejson.Split(spec)
	switch {
	case spec == "":
		return nil
	case packagejson.IsRelative(spec):
		return v.fileModule(p, locate(p, path.Join(path.Dir(u.file.name), spec), wanted))
	case strings.HasPrefix(spec, "#"):
		return v.fileModule(p, mapped(p, &p.Imports, spec, wanted))
	case u.ambient != "":
		if m := v.ambientModule(p, spec); m != nil {
			return m
		}
	}
	if isPackage && name == p.Name {
		return v.fileModule(p, entryOf(p, subpath, wanted))
	}
	m := v.importModule(spec, p.Dir, wanted)
	if absent := [2]string{packageOf(spec), p.Dir}; m == nil && absent[0] != "" && v.findEither(absent[0], p.Dir) == nil && !slices.Contains(v.absent, absent) {
		v.absent = append(v.absent, absent)
		if _, needed := p.Dependencies[absent[0]]; needed || packagejson.IsBuiltin(spec) {
			v.note("%s imports from %s, which is not installed, so what comes from there is left out", p.Origin(), absent[0])
		}
	}
	return m
}

// conditions are tried in turn, so that a package's ECMAScript face wins over its CommonJS one.
var conditions = map[purpose][][]string{
	asTypes:   {{"types", "import", "node"}, {"types", "require", "node"}, nil},
	asRuntime: {{"import", "module", "es2015"}, {"import", "node"}, {"require", "node"}, nil},
}

// entryOf returns the file behind a subpath of a package, or "". Unlike Node it lets a path pass by "exports",
// since declarations that a package does not export need names too.
func entryOf(p *installed.Package, subpath string, wanted purpose) string {
	if name := mapped(p, &p.Exports, subpath, wanted); name != "" {
		return name
	}
	if wanted == asTypes && !typingsName().MatchString(subpath) {
		written := path.Clean(subpath)
		if written == "." {
			written = path.Clean(cmp.Or(p.Types, p.Typings, "index"))
		}
		for _, target := range p.TypesVersions.Newest(written) {
			if name := locate(p, path.Clean(target), wanted); name != "" {
				return name
			}
		}
	}
	return locate(p, path.Clean(subpath), wanted)
}

func mapped(p *installed.Package, m *packagejson.Map, subpath string, wanted purpose) string {
	for _, holding := range conditions[wanted] {
		for _, target := range m.Targets(subpath, holding) {
			if name := withExtension(p, path.Clean(target), wanted); name != "" {
				return name
			}
		}
	}
	return ""
}

// locate resolves a path in a package as a file, then as a folder.
func locate(p *installed.Package, target string, wanted purpose) string {
	if name := withExtension(p, target, wanted); name != "" {
		return name
	}
	var mains []string
	if text, err := p.Read(path.Join(target, "package.json")); err == nil {
		m, _ := packagejson.Parse(text) // a malformed one names no file
		if mains = []string{m.Module, m.Main}; wanted == asTypes {
			mains = []string{m.Typings, m.Types, m.Main}
		}
	}
	for _, main := range append(mains, ".") {
		for _, stem := range [...]string{path.Join(target, main), path.Join(target, main, "index")} {
			if name := withExtension(p, stem, wanted); name != "" && main != "" {
				return name
			}
		}
	}
	return ""
}

// extensions lists, by the extension that is written, those that the file may have.
var extensions = map[purpose]map[string][]string{
	asTypes: {
		"": {".d.ts", ".d.mts", ".d.cts", ".ts", ".tsx"}, ".js": {".d.ts", ".ts", ".tsx"}, ".jsx": {".d.ts", ".tsx"},
		".mjs": {".d.mts", ".mts"}, ".cjs": {".d.cts", ".cts"},
		".ts": {".d.ts", ".ts"}, ".tsx": {".d.ts", ".tsx"}, ".mts": {".d.mts", ".mts"}, ".cts": {".d.cts", ".cts"},
	},
	asRuntime: {"": {".js", ".mjs", ".cjs", ".jsx"}, ".js": {".js"}, ".jsx": {".jsx"}, ".mjs": {".mjs"}, ".cjs": {".cjs"}},
}

func withExtension(p *installed.Package, target string, wanted purpose) string {
	written := path.Ext(target)
	if extensions[wanted][written] == nil {
		written = ""
	}
	for _, ext := range extensions[wanted][written] {
		if name := strings.TrimSuffix(target, written) + ext; target != "." && p.Has(name) {
			return name
		}
	}
	return ""
}
