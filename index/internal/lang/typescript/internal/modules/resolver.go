// Package modules finds the file that an import specifier names, as the TypeScript compiler would in a
// checkout that is installed and built. It needs neither: it never looks into node_modules, and it maps
// build output back to source. A malformed config counts as empty.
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
	return strings.HasSuffix(file, ".json") || path.Base(file) == pnpmWorkspace
}

// New returns a resolver for p, which reads each config when it is first needed.
func New(p lang.Project) lang.Resolver {
	r := &resolver{project: p}
	r.packagesByName = sync.OnceValue(r.findPackages)
	return r
}

// Paths are relative to the root, which is ".".
type resolver struct {
	project        lang.Project
	importers      memo[*importer] // by file
	packages       memo[*pkg]      // the nearest, by folder
	governing      memo[[]*config] // by folder
	configs        memo[*config]   // by file
	outputs        memo[[]output]  // by package folder
	workspaces     memo[[]string]  // member patterns, by the folder that declares them
	packagesByName func() map[string][]*pkg
}

// A memo caches a pure function of a path. Two goroutines may both compute a value; all get the same one.
type memo[V any] struct {
	mu     sync.RWMutex
	values map[string]V
}

func (m *memo[V]) get(key string, compute func(string) V) V {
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
		m.values = map[string]V{}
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
	conditions []string
}

var (
	importConditions  = []string{"types", "import", "module", "node"}
	requireConditions = []string{"types", "require", "node"}
	external          = lang.Resolution{External: true}
	broken            = lang.Resolution{}
)

func (r *resolver) newImporter(file string) *importer {
	dir := path.Dir(file)
	im := &importer{resolver: r, dir: dir, pkg: r.packageAround(dir), config: configFor(file, r.configsAround(dir)), conditions: importConditions}
	if ext := path.Ext(file); ext == ".cts" || ext == ".cjs" {
		im.conditions = requireConditions
	}
	if custom := im.config.CustomConditions; len(custom) > 0 {
		im.conditions = append(custom[:len(custom):len(custom)], im.conditions...)
	}
	return im
}

func (r *resolver) Resolve(from, spec string) lang.Resolution {
	// Bundlers allow "loader!./file?query".
	spec, _, _ = strings.Cut(spec[strings.LastIndexByte(spec, '!')+1:], "?")
	im := r.importers.get(from, r.newImporter)
	if packagejson.IsRelative(spec) {
		return im.relative(spec)
	}
	aliased, isAlias := im.alias(spec)
	switch {
	case !isBroken(aliased):
		return aliased
	case strings.HasPrefix(spec, "/") && !strings.HasPrefix(spec, "//"):
		return im.absolute(spec)
	case strings.HasPrefix(spec, "#"):
		return im.subpathImport(spec)
	}
	return im.bare(spec, isAlias)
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

// alias applies paths and baseUrl. It also reports whether a pattern other than a catch-all claimed spec.
func (im *importer) alias(spec string) (found lang.Resolution, claimed bool) {
	c := im.config
	if i, star := packagejson.BestPattern(c.patterns, spec); i >= 0 {
		claimed = !strings.HasPrefix(c.patterns[i], "*")
		for _, target := range c.Paths[c.patterns[i]] {
			next := im.locate(c.aliasTarget(strings.Replace(target, "*", star, 1)))
			if len(next.Files) > 0 {
				return next, claimed
			}
			found.External = found.External || next.External && claimed
		}
	}
	if c.BaseURL != "" && spec != "" && spec[0] != '/' {
		if files := im.module(join(c.BaseURL, spec)); files != nil {
			return lang.Resolution{Files: files}, claimed
		}
	}
	return found, claimed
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
