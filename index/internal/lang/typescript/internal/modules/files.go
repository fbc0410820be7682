package modules

import (
	"path"
	"slices"
	"strings"

	"skel/index/internal/lang"
	"skel/index/internal/lang/typescript/internal/component"
)

var (
	// sourceExtensions are tried on a specifier without one: the compiler's, then those that bundlers add.
	sourceExtensions = []string{".ts", ".tsx", ".d.ts", ".js", ".jsx", ".mts", ".mjs", ".cts", ".cjs", ".d.mts", ".d.cts", ".json"}
	// standsFor lists the files that a written extension may mean, in the compiler's order.
	standsFor = map[string][]string{
		".js":  {".ts", ".tsx", ".d.ts", ".js", ".jsx"},
		".jsx": {".tsx", ".ts", ".d.ts", ".jsx", ".js"},
		".mjs": {".mts", ".d.mts", ".mjs"},
		".cjs": {".cts", ".d.cts", ".cjs"},
		".ts":  {".ts", ".tsx", ".d.ts"},
		".tsx": {".tsx", ".ts", ".d.ts"},
		".mts": {".mts", ".d.mts"},
		".cts": {".cts", ".d.cts"},
	}
	platforms = []string{".native", ".ios", ".android", ".web", ".macos", ".windows"}
	noSuffix  = []string{""}
)

// locate resolves a path that need not exist as written: it may lead through links, into build output or
// into an installed package.
func (im *importer) locate(target string) lang.Resolution {
	if files := im.module(target); files != nil {
		return lang.Resolution{Files: files}
	}
	if isInstalled(target) || isInstalled(im.project.Canonical(path.Clean(target))) {
		return external
	}
	if isOutside(target) {
		return broken
	}
	if p := im.packageAround(path.Dir(target)); p != nil {
		return lang.Resolution{Files: im.sourceOf(p, path.Clean(target))}
	}
	return broken
}

// module resolves target as a file, then as a folder.
func (im *importer) module(target string) []string {
	if isOutside(target) {
		return nil
	}
	dir, onlyFolder := strings.CutSuffix(target, "/")
	// Following links is the slow part of a miss, so they are tried once everything else has failed.
	for _, exists := range [...]finder{im.plain, im.linked} {
		if !onlyFolder {
			if files := im.file(target, exists); files != nil {
				return files
			}
		}
		if manifest := exists(child(dir, "package.json")); manifest != "" {
			if p := im.packageAround(path.Dir(manifest)); p != nil {
				if files := im.mainOf(p); files != nil {
					return files
				}
			}
		}
		if files := im.file(child(dir, "index"), exists); files != nil {
			return files
		}
	}
	return im.variants(target)
}

// fileOrIndex is module for the targets of a package.json, which never lead through a second one.
func (im *importer) fileOrIndex(target string) []string {
	for _, exists := range [...]finder{im.plain, im.linked} {
		for _, stem := range [...]string{target, path.Join(target, "index")} {
			if files := im.file(stem, exists); files != nil {
				return files
			}
		}
	}
	return im.variants(target)
}

// A finder returns the project's name for a file, or "".
type finder func(file string) string

func (r *resolver) plain(file string) string {
	if r.project.Has(file) {
		return file
	}
	return ""
}

func (r *resolver) linked(file string) string { return r.plain(r.project.Canonical(file)) }

func (im *importer) file(target string, exists finder) []string {
	suffixes := im.config.ModuleSuffixes
	if len(suffixes) == 0 {
		suffixes = noSuffix
	}
	ext := path.Ext(target)
	stem := strings.TrimSuffix(target, ext)
	if component.Is(target) && exists(target) != "" { // before Card.svelte.ts, which is a module of its own
		return []string{exists(target)}
	}
	found := firstOf(stem, suffixes, standsFor[ext], exists)
	if found == "" && ext != "" {
		// "./theme.css" means theme.css.ts, or a declaration of the style sheet, before the sheet itself.
		found = firstOf(target, suffixes, sourceExtensions[:3], exists)
		if found == "" {
			found = firstOf(stem, noSuffix, []string{".d" + ext + ".ts", ext}, exists)
		}
	}
	if found == "" {
		found = firstOf(target, suffixes, sourceExtensions, exists)
	}
	if found == "" {
		found = exists(target + component.Vue) // as Vue CLI and Nuxt allow
	}
	if found == "" {
		return nil
	}
	return []string{found}
}

func firstOf(stem string, suffixes, extensions []string, exists finder) string {
	for _, ext := range extensions {
		for _, suffix := range suffixes {
			if found := exists(stem + suffix + ext); found != "" {
				return found
			}
		}
	}
	return ""
}

// variants returns each platform's version of a module that has no common one.
func (r *resolver) variants(target string) []string {
	stems := []string{path.Join(target, "index")}
	if !strings.HasSuffix(target, "/") {
		if ext := path.Ext(target); standsFor[ext] != nil {
			target = strings.TrimSuffix(target, ext)
		}
		stems = slices.Insert(stems, 0, target)
	}
	for _, stem := range stems {
		if len(r.startingWith(stem+".")) == 0 {
			continue
		}
		var files []string
		for _, platform := range platforms {
			if found := firstOf(stem+platform, noSuffix, sourceExtensions, r.plain); found != "" {
				files = append(files, found)
			}
		}
		if files != nil {
			return files
		}
	}
	return nil
}

// startingWith returns the project's files whose path has the prefix.
func (r *resolver) startingWith(prefix string) []string {
	paths := r.project.Paths()
	start, _ := slices.BinarySearch(paths, prefix)
	end, _ := slices.BinarySearch(paths, prefix+"\xff")
	return paths[start:end]
}

// child is path.Join for a clean dir and a plain name.
func child(dir, name string) string {
	if dir == "." {
		return name
	}
	return dir + "/" + name
}
