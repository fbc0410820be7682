package modules

import (
	"path"
	"slices"
	"strings"

	"skel/index/internal/lang"
)

// Published returns a test for the files that a package.json offers to others.
func Published(project lang.Project) func(file string) bool {
	r := New(project).(*resolver)
	offered := map[string]bool{}
	for _, file := range project.Paths() {
		if path.Base(file) != "package.json" {
			continue
		}
		im := r.newImporter(importerKey{file: file})
		for _, target := range r.offeredBy(im.pkg) {
			for _, source := range im.matching(target) {
				offered[source] = true
			}
		}
	}
	return func(file string) bool { return offered[file] }
}

// offeredBy returns the paths that a manifest names, of which some may hold a "*".
func (r *resolver) offeredBy(p *pkg) []string {
	var more struct {
		Browser, Svelte string
		Bin             string
	}
	var named struct{ Bin map[string]string }
	readJSON(r, child(p.dir, "package.json"), &more)
	readJSON(r, child(p.dir, "package.json"), &named)
	targets := []string{p.Source, p.Typings, p.Types, p.Main, p.Module, more.Browser, more.Svelte, more.Bin}
	for _, program := range named.Bin {
		targets = append(targets, program)
	}
	for _, subpath := range append(p.Exports.Subpaths(), ".") {
		targets = append(targets, p.Exports.Targets(subpath, nil)...)
	}
	if p.Main == "" && p.Exports.IsEmpty() {
		targets = append(targets, "index")
	}
	return slices.DeleteFunc(targets, func(target string) bool { return target == "" })
}

// matching returns the sources of a path that the importer's package offers. A pattern that leads into build output is
// taken to mean every file of the package.
func (im *importer) matching(target string) []string {
	before, _, isPattern := strings.Cut(target, "*")
	if !isPattern {
		return im.built(im.pkg, target)
	}
	folder, _ := path.Split(before)
	if files := im.filesBelow(path.Join(im.pkg.dir, folder)); len(files) > 0 {
		return files
	}
	return im.filesBelow(im.pkg.dir)
}
