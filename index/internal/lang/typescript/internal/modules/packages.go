package modules

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"skel/index/internal/lang"
	"skel/index/internal/packagejson"
)

// A pkg is a folder of the repository with a package.json.
type pkg struct {
	packagejson.Manifest
	dir   string
	outer *pkg // the package around it, or nil
}

// packageAround returns the nearest package at or above dir, or nil.
func (r *resolver) packageAround(dir string) *pkg {
	return r.packages.get(dir, func(dir string) *pkg {
		var outer *pkg
		if parent := path.Dir(dir); parent != dir {
			outer = r.packageAround(parent)
		}
		file := child(dir, "package.json")
		if !r.project.Has(file) {
			return outer
		}
		p := &pkg{dir: dir, outer: outer}
		readJSON(r, file, &p.Manifest)
		return p
	})
}

// virtualModules are made up by SvelteKit and by unplugin-icons.
var virtualModules = []string{"$app", "$env", "$service-worker", "~icons"}

// bare resolves a specifier that starts with a package's name. If an alias has claimed it and failed,
// only a package that is known to exist can save it.
func (im *importer) bare(spec string, claimed bool) lang.Resolution {
	first, _, _ := strings.Cut(spec, "/")
	if !claimed && slices.Contains(virtualModules, first) {
		return external
	}
	name, subpath, ok := packagejson.Split(spec)
	if !ok {
		return lang.Resolution{External: strings.Contains(first, ":") || strings.HasPrefix(spec, "//")}
	}
	version, declarer := im.dependency(name)
	if declarer == nil && packagejson.IsBuiltin(name) {
		return external
	}
	if p := im.pkg; p != nil && p.Name == name && !p.Exports.IsEmpty() {
		return im.entry(p, subpath)
	}
	protocol, place, _ := strings.Cut(version, ":")
	switch protocol {
	case "npm":
		return external
	case "file", "link", "portal", "workspace":
		if protocol != "workspace" || packagejson.IsRelative(place) {
			return im.linkedPackage(path.Join(declarer.dir, place), subpath)
		}
		if at := strings.LastIndexByte(place, '@'); at > 0 {
			name = place[:at] // "workspace:other@*"
		}
	}
	p := im.closest(im.packagesByName()[name], im.dir)
	if p != nil && protocol != "workspace" && packagejson.Excludes(version, p.Version) {
		return external // the package manager installs a published version
	}
	if p != nil && (declarer == nil || protocol == "workspace" || version == "*" || im.isMember(p.dir)) {
		return im.entry(p, subpath)
	}
	return lang.Resolution{External: protocol != "workspace" && (declarer != nil || !claimed)}
}

// dependency finds the nearest package around the importer that depends on name.
func (im *importer) dependency(name string) (version string, declarer *pkg) {
	for p := im.pkg; p != nil; p = p.outer {
		if version, declared := p.Dependency(name); declared {
			return version, p
		}
	}
	return "", nil
}

// linkedPackage resolves a dependency given by its path, which may also be an archive or lie outside the root.
func (im *importer) linkedPackage(dir, subpath string) lang.Resolution {
	if !isOutside(dir) {
		if p := im.packageAround(dir); p != nil && p.dir == dir {
			return im.entry(p, subpath)
		}
	}
	files := im.module(join(dir, subpath))
	return lang.Resolution{Files: files, External: files == nil}
}

// entry resolves a subpath of one of the repository's packages. Unlike Node it lets an import pass by
// "exports", as the bundlers and test runners of monorepos often do.
func (im *importer) entry(p *pkg, subpath string) lang.Resolution {
	key := entryKey{p, subpath, im.config, im.requires}
	return im.entries.get(key, func(entryKey) lang.Resolution { return im.findEntry(p, subpath) })
}

// An entryKey holds all that an entry depends on.
type entryKey struct {
	pkg      *pkg
	subpath  string
	config   *config
	requires bool
}

func (im *importer) findEntry(p *pkg, subpath string) lang.Resolution {
	if found := im.mapped(p, &p.Exports, subpath); !isBroken(found) {
		return found
	}
	if files := im.versionedTypes(p, subpath); files != nil {
		return lang.Resolution{Files: files}
	}
	var files []string
	if subpath == "." {
		files = im.mainOf(p)
	} else {
		files = im.built(p, subpath)
	}
	for _, dir := range [...]string{p.dir, child(p.dir, "src")} {
		if files == nil {
			files = im.module(join(dir, subpath))
		}
	}
	return lang.Resolution{Files: files}
}

// versionedTypes follows "typesVersions".
func (im *importer) versionedTypes(p *pkg, subpath string) []string {
	if subpath == "." {
		subpath = cmp.Or(p.Typings, p.Types, p.Main, "index")
	}
	for _, target := range p.TypesVersions.Newest(path.Clean(subpath)) {
		if files := im.built(p, target); files != nil {
			return files
		}
	}
	return nil
}

// subpathImport resolves "#x" by the "imports" of the nearest package that has any.
func (im *importer) subpathImport(spec string) lang.Resolution {
	for p := im.pkg; p != nil; p = p.outer {
		if !p.Imports.IsEmpty() {
			return im.mapped(p, &p.Imports, spec)
		}
	}
	return broken
}

// mapped follows "exports" or "imports". If the usual conditions lead to no source, any condition will do.
func (im *importer) mapped(p *pkg, m *packagejson.Map, subpath string) lang.Resolution {
	for _, conditions := range [...][]string{im.conditions, nil} {
		for _, target := range m.Targets(subpath, conditions) {
			if m == &p.Imports && !packagejson.IsRelative(target) {
				return im.bare(target, false)
			}
			if files := im.built(p, target); files != nil {
				return lang.Resolution{Files: files}
			}
		}
	}
	return broken
}

func (im *importer) mainOf(p *pkg) []string {
	for _, target := range [...]string{p.Source, p.Typings, p.Types, p.Main, p.Module} {
		if target != "" {
			if files := im.built(p, target); files != nil {
				return files
			}
		}
	}
	return nil
}
