package modules

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/bmatcuk/doublestar/v4"

	"skel/index/internal/lang"
	"skel/index/internal/lang/typescript/internal/component"
)

// The specifiers by which a file gets what Nuxt supplies.
const (
	// Imports and Components are Nuxt's own, which code may write.
	Imports    = "#imports"
	Components = "#components"
	// AutoImports leads to the files whose exports need no import, and ComponentPrefix and a tag to that component.
	// No code writes these two. Outside Nuxt they are external, but for the components that a package declares as global.
	AutoImports     = "%auto-imports"
	ComponentPrefix = "%component:"
)

// A nuxtApp is an application with its layers. Its lists are built on first use, and shared by all who import them.
type nuxtApp struct {
	layers                 []*nuxtLayer // its own first
	client, server, shared func() []string
	components             func() map[string][]string // by tag, in lower case
}

// nuxtAround returns the application that a folder belongs to, or nil.
func (r *resolver) nuxtAround(dir string) *nuxtApp {
	return r.nuxtApps.get(dir, func(dir string) *nuxtApp {
		parent := path.Dir(dir)
		if path.Base(parent) == "layers" {
			if outer := r.nuxtAround(parent); outer != nil {
				return outer
			}
		}
		switch isPackage := r.project.Has(child(dir, "package.json")); {
		case r.nuxtConfigIn(dir) != "" || isPackage && declaresNuxt(r.packageAround(dir)):
			return r.newNuxtApp(dir)
		case isPackage || parent == dir:
			return nil
		}
		return r.nuxtAround(parent)
	})
}

func declaresNuxt(p *pkg) bool {
	_, declared := p.Dependency("nuxt")
	return declared
}

func (r *resolver) newNuxtApp(root string) *nuxtApp {
	app := &nuxtApp{}
	const maxLayers = 64
	for queue := []string{root}; len(queue) > 0 && len(app.layers) < maxLayers; queue = queue[1:] {
		if !slices.ContainsFunc(app.layers, func(l *nuxtLayer) bool { return l.root == queue[0] }) {
			layer := r.readNuxtLayer(queue[0])
			app.layers, queue = append(app.layers, layer), append(queue, layer.bases...)
		}
	}
	list := func(patternsOf func(*nuxtLayer) []string) func() []string {
		return sync.OnceValue(func() (files []string) {
			seen := map[string]bool{}
			for _, layer := range app.layers {
				for _, pattern := range append(slices.Clone(patternsOf(layer)), child(layer.root, "shared/utils"), child(layer.root, "shared/types")) {
					for _, file := range r.scanned(pattern) {
						if !seen[file] {
							seen[file], files = true, append(files, file)
						}
					}
				}
			}
			return files
		})
	}
	app.client = list(func(l *nuxtLayer) []string { return l.clientImports })
	app.server = list(func(l *nuxtLayer) []string { return l.serverImports })
	app.shared = list(func(*nuxtLayer) []string { return nil })
	app.components = sync.OnceValue(func() map[string][]string { return r.nuxtComponents(app) })
	return app
}

// scanned returns the scripts that a pattern matches, or that lie directly in a folder which it matches.
func (r *resolver) scanned(pattern string) (files []string) {
	fixed, _ := doublestar.SplitPattern(pattern)
	for _, file := range r.filesBelow(fixed) {
		extension := path.Ext(file)
		matches := func(name string) bool { return name == pattern || doublestar.MatchUnvalidated(pattern, name) }
		if standsFor[extension] != nil && (matches(file) || matches(path.Dir(file)) || matches(strings.TrimSuffix(file, extension))) {
			files = append(files, file)
		}
	}
	return files
}

func (r *resolver) filesBelow(dir string) []string { return r.startingWith(child(dir, "")) }

// supplied resolves AutoImports, Imports or a component for a file. ok is false for any other specifier.
func (r *resolver) supplied(from, spec string) (found lang.Resolution, ok bool) {
	tag, isComponent := strings.CutPrefix(spec, ComponentPrefix)
	if !isComponent && spec != AutoImports && spec != Imports {
		return broken, false
	}
	app := r.nuxtAround(path.Dir(from))
	switch {
	case app == nil && isComponent:
		return r.declaredComponent(from, tag), true
	case app == nil:
		return external, spec != Imports
	case isComponent:
		tag = strings.ToLower(tag)
		found.Files = app.components()[tag]
		if found.Files == nil {
			found.Files = app.components()[strings.TrimPrefix(tag, "lazy")]
		}
	case spec == Imports || app.layers[0].importsAutomatically:
		found.Files = app.importsOf(from)
	}
	found.External = found.Files == nil
	return found, true
}

// importsOf returns the files whose exports a file sees. The server and the client see different ones.
func (app *nuxtApp) importsOf(file string) []string {
	isIn := func(dirs func(*nuxtLayer) []string) bool {
		return slices.ContainsFunc(app.layers, func(l *nuxtLayer) bool {
			return slices.ContainsFunc(dirs(l), func(dir string) bool {
				_, ok := below(dir, file)
				return ok
			})
		})
	}
	switch {
	case isIn(func(l *nuxtLayer) []string { return l.serverDirs }):
		return app.server()
	case isIn(func(l *nuxtLayer) []string { return []string{child(l.root, "shared")} }):
		return app.shared()
	case isIn(func(l *nuxtLayer) []string {
		return []string{l.source, child(l.root, "modules"), child(l.root, "test"), child(l.root, "tests")}
	}):
		return app.client()
	}
	return nil
}

// nuxtAlias resolves the aliases of a tsconfig that Nuxt generates, which a fresh checkout lacks.
func (im *importer) nuxtAlias(spec string) lang.Resolution {
	if spec == "" || strings.IndexByte("~@#", spec[0]) < 0 {
		return broken
	}
	app := im.nuxtAround(im.dir)
	if app == nil {
		return broken
	}
	for _, layer := range app.layers {
		if target, ok := layer.expand(spec); ok {
			if found := im.locate(target); !isBroken(found) {
				return found
			}
		}
	}
	first, _, _ := strings.Cut(spec, "/")
	return lang.Resolution{External: first == "#app" || first == "#build" || spec == Components}
}

// nuxtComponents names the files of the components' folders. An earlier layer's hide a later one's.
func (r *resolver) nuxtComponents(app *nuxtApp) map[string][]string {
	byTag, named := map[string][]string{}, map[string]bool{}
	for _, layer := range app.layers {
		for _, dir := range layer.componentDirs {
			own := map[string][]string{} // several for a client's and a server's version
			for _, file := range r.filesBelow(dir.path) {
				isScript := standsFor[path.Ext(file)] != nil && !strings.HasSuffix(file, ".d.ts")
				if !named[file] && (isScript || path.Ext(file) == component.Vue) {
					tag := dir.tagOf(file)
					own[tag], named[file] = append(own[tag], file), true
				}
			}
			for tag, files := range own {
				if byTag[tag] == nil {
					byTag[tag] = files
				}
			}
		}
	}
	return byTag
}

// tagOf returns, in lower case, the name of a component: the words of its folders and then those of its file, without
// the words that the file repeats. Both form/TextField.vue and form/text/FormTextField.vue are FormTextField.
func (dir componentDir) tagOf(file string) string {
	lowerWords := func(name string) []string {
		return strings.Fields(strings.ToLower(strings.Join(component.Words(name), " ")))
	}
	prefix, own := lowerWords(dir.prefix), lowerWords(component.OwnName(file))
	if dir.namesByPath {
		folders, _ := below(dir.path, path.Dir(file))
		for folder := range strings.SplitSeq(folders, "/") {
			if !strings.HasPrefix(folder, "(") { // a group
				prefix = append(prefix, lowerWords(folder)...)
			}
		}
		if component.Stem(file) == "index" {
			own = nil
		}
	}
	for i := range prefix {
		if repeated := prefix[i:]; len(repeated) <= len(own) && slices.Equal(repeated, own[:len(repeated)]) {
			prefix = prefix[:i]
			break
		}
	}
	return strings.Join(append(prefix, own...), "")
}
