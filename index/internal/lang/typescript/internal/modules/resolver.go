// Package modules finds the file that an import specifier names, as the TypeScript compiler would in a
// checkout that is installed and built. It needs neither: it maps build output back to source, and looks into
// node_modules only for a tsconfig's base. A bundler's configuration is read and never run. A malformed config counts as empty.
package modules

import (
	"path"
	"strings"
	"sync"

	"skel/index/internal/lang"
	"skel/index/internal/packagejson"
)

// IsConfig reports whether a resolver may read the file. A tsconfig can extend JSON of any name.
func IsConfig(file string) bool {
	return isJSON(file) || path.Base(file) == pnpmWorkspace || path.Base(file) == globalComponentsFile || bundlerOf(file) != ""
}

func isJSON(file string) bool { return strings.HasSuffix(file, ".json") }

// New returns a resolver for p, which reads each config when it is first needed.
func New(p lang.Project) lang.Resolver {
	r := &resolver{project: p}
	r.packagesByName = sync.OnceValue(r.findPackages)
	return r
}

// Paths are relative to the root, which is ".".
type resolver struct {
	project          lang.Project
	importers        memo[importerKey, *importer]
	bundlerAliases   memo[string, []bundlerAlias] // all that apply, by folder
	packages         memo[string, *pkg]           // the nearest, by folder
	governing        memo[string, [][]*config]    // by folder
	configs          memo[string, *config]        // by file
	configFiles      memo[string, *configFile]    // by file
	members          memo[string, bool]           // by package folder
	outputs          memo[string, []output]       // by package folder
	workspaces       memo[string, []string]       // member patterns, by the folder that declares them
	nuxtApps         memo[string, *nuxtApp]       // by folder
	globalComponents memo[*pkg, map[string][]string]
	entries          memo[entryKey, lang.Resolution]
	noConfig         config
	packagesByName   func() map[string][]*pkg
}

// A memo caches a pure function. Two goroutines may both compute a value; all get the same one.
type memo[K comparable, V any] struct {
	mu     sync.RWMutex
	values map[K]V
}

func (m *memo[K, V]) get(key K, compute func(K) V) V {
	m.mu.RLock()
	value, known := m.values[key]
	m.mu.RUnlock()
	if known {
		return value
	}
	value = compute(key)
	m.mu.Lock()
	defer m.mu.Unlock()
	if first, known := m.values[key]; known {
		return first
	}
	if m.values == nil {
		m.values = map[K]V{}
	}
	m.values[key] = value
	return value
}

// An importer resolves the specifiers of one file.
type importer struct {
	*resolver
	dir        string
	pkg        *pkg // or nil
	config     *config
	requires   bool // its imports are, or become, calls of require
	conditions []string
}

type importerKey struct {
	file     string
	required bool // for its calls of require
}

var (
	external = lang.Resolution{External: true}
	broken   = lang.Resolution{}
)

func (r *resolver) newImporter(key importerKey) *importer {
	dir := path.Dir(key.file)
	im := &importer{resolver: r, dir: dir, pkg: r.packageAround(dir), config: r.configFor(key.file)}
	resolution := im.config.resolution()
	followsNode := resolution == "node16" || resolution == "nodenext"
	switch path.Ext(key.file) {
	case ".cts", ".cjs":
		im.requires = true
	case ".mts", ".mjs":
		im.requires = key.required
	default:
		im.requires = key.required || followsNode && (im.pkg == nil || im.pkg.Type != "module")
	}
	im.conditions = append([]string{"types"}, im.config.CustomConditions...)
	switch {
	case im.requires:
		im.conditions = append(im.conditions, "require")
	case followsNode:
		im.conditions = append(im.conditions, "import")
	default:
		im.conditions = append(im.conditions, "import", "module")
	}
	if resolution != "bundler" {
		im.conditions = append(im.conditions, "node")
	}
	return im
}

func (r *resolver) Resolve(from, spec string) lang.Resolution {
	if found, ok := r.supplied(from, spec); ok {
		return found
	}
	return r.importers.get(importerKey{from, false}, r.newImporter).resolve(spec)
}

func (r *resolver) ResolveRequired(from, spec string) lang.Resolution {
	return r.importers.get(importerKey{from, true}, r.newImporter).resolve(spec)
}

func (im *importer) resolve(spec string) lang.Resolution {
	// Bundlers allow "loader!./file?query".
	spec, _, _ = strings.Cut(spec[strings.LastIndexByte(spec, '!')+1:], "?")
	if packagejson.IsRelative(spec) {
		return im.relative(spec)
	}
	alias := im.config.aliases.get(spec, im.alias)
	if isBroken(alias.Resolution) {
		bundled := im.bundled(spec)
		alias = aliased{bundled.Resolution, alias.claimed || bundled.claimed}
	}
	if isBroken(alias.Resolution) {
		alias.Resolution = im.nuxtAlias(spec)
	}
	switch {
	case !isBroken(alias.Resolution):
		return alias.Resolution
	case strings.HasPrefix(spec, "/") && !strings.HasPrefix(spec, "//"):
		return im.absolute(spec)
	case strings.HasPrefix(spec, "#"):
		return im.subpathImport(spec)
	}
	return im.bare(spec, alias.claimed)
}

func isBroken(r lang.Resolution) bool { return len(r.Files) == 0 && !r.External }

func (im *importer) relative(spec string) lang.Resolution {
	target := join(im.dir, spec)
	if found := im.locate(target); !isBroken(found) {
		return found
	}
	// The folders of rootDirs are merged into one.
	for _, root := range im.config.RootDirs {
		if rest, ok := below(root, target); ok {
			for _, other := range im.config.RootDirs {
				if found := im.locate(join(other, rest)); !isBroken(found) {
					return found
				}
			}
		}
	}
	return broken
}

// aliased is what paths and baseUrl make of a specifier.
type aliased struct {
	lang.Resolution
	claimed bool // a pattern other than a catch-all matched
}

func (im *importer) alias(spec string) (a aliased) {
	c := im.config
	if key, star, found := c.paths.match(spec); found {
		a.claimed = !strings.HasPrefix(key, "*")
		for _, target := range c.paths.targets[key] {
			found := im.locate(c.aliasTarget(strings.Replace(target, "*", star, 1)))
			if found.Files != nil {
				return aliased{Resolution: found}
			}
			a.External = a.External || found.External && a.claimed
		}
	}
	if c.BaseURL != "" && spec != "" && spec[0] != '/' && !a.External {
		a.Files = im.module(join(c.BaseURL, spec))
	}
	return a
}

// absolute resolves "/x" from the application's folder, as Meteor and Vite do.
func (im *importer) absolute(spec string) lang.Resolution {
	for p := im.pkg; p != nil; p = p.outer {
		if found := im.locate(join(p.dir, spec[1:])); !isBroken(found) {
			return found
		}
	}
	return im.locate(join(".", spec[1:]))
}

// join is path.Join, but it keeps the mark of a specifier that can only mean a folder: a final "/".
func join(dir, spec string) string {
	joined := path.Join(dir, spec)
	if last := spec[strings.LastIndexByte(spec, '/')+1:]; last == "" || last == "." || last == ".." {
		return joined + "/"
	}
	return joined
}

// below returns file relative to dir, if it lies there.
func below(dir, file string) (rest string, ok bool) {
	switch {
	case dir == ".":
		return file, !isOutside(file)
	case file == dir:
		return "", true
	case len(file) > len(dir) && file[len(dir)] == '/' && strings.HasPrefix(file, dir):
		return file[len(dir)+1:], true
	}
	return "", false
}

func isOutside(file string) bool {
	return file == ".." || strings.HasPrefix(file, "../") || strings.HasPrefix(file, "/")
}

func isInstalled(file string) bool {
	return strings.HasPrefix(file, "node_modules/") || strings.Contains(file, "/node_modules/")
}
