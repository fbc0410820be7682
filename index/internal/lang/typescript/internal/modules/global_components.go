package modules

import (
	"path"
	"strings"

	"skel/index/internal/lang"
	"skel/index/internal/lazy"
)

// globalComponentsFile is where unplugin-vue-components writes down the tags that it supplies. Reading that is surer
// than following its many settings.
const globalComponentsFile = "components.d.ts"

// globalComponent matches a line such as: ItemCard: typeof import('./item/Card.vue')['default']
var globalComponent = lazy.Regexp(`(?m)^\s*['"]?([\w$]+)['"]?: typeof import\(['"]([^'"\n]+)['"]\)(?:\[['"]default['"]\]|\.default\b)`)

// declaredComponent resolves a tag by the declarations of the package that the file belongs to.
func (r *resolver) declaredComponent(from, tag string) lang.Resolution {
	files := r.globalComponents.get(r.packageAround(path.Dir(from)), r.readGlobalComponents)[strings.ToLower(tag)]
	return lang.Resolution{Files: files, External: files == nil}
}

// readGlobalComponents returns the files of a package's components by tag, in lower case. p is nil outside any package.
func (r *resolver) readGlobalComponents(p *pkg) map[string][]string {
	dir, byTag := ".", map[string][]string{}
	if p != nil {
		dir = p.dir
	}
	add := func(file string, source []byte) {
		for _, line := range globalComponent().FindAllStringSubmatch(string(source), -1) {
			if tag := strings.ToLower(line[1]); byTag[tag] == nil {
				byTag[tag] = r.importers.get(importerKey{file, false}, r.newImporter).resolve(line[2]).Files
			}
		}
	}
	for _, file := range r.filesBelow(dir) {
		if path.Base(file) == globalComponentsFile && r.packageAround(path.Dir(file)) == p {
			source, _ := r.project.Read(file) // one that cannot be read is listed among the skipped files
			add(file, source)
		}
	}
	// As it is generated, it is often ignored, and can then only be sought in its usual places.
	for _, folder := range []string{dir, child(dir, "src")} {
		if file := child(folder, globalComponentsFile); !r.project.Has(file) {
			_, source := r.project.ReadUnlisted(file)
			add(file, source)
		}
	}
	return byTag
}
