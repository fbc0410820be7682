package python

import (
	"path"
	"slices"
	"strings"
	"sync"

	"skel/index/internal/lang"
)

const packageStem = "__init__"

// A resolver finds modules by where their files lie. It reads files only to find Django's settings.
type resolver struct {
	project lang.Project
	folders map[string]bool // that have Python somewhere below
	// roots holds, for each top-level package, the folders that it lies in.
	roots map[string][]string
	// portions holds the same for each namespace package, which has no __init__.py.
	portions map[string][]string

	namedSettings, usualSettings func() []settingsModule
}

func newResolver(project lang.Project) lang.Resolver {
	r := &resolver{project: project, folders: map[string]bool{}, roots: map[string][]string{}, portions: map[string][]string{}}
	r.namedSettings, r.usualSettings = sync.OnceValue(r.findNamedSettings), sync.OnceValue(r.findUsualSettings)
	for _, file := range project.Paths() {
		if extension := path.Ext(file); extension != ".py" && extension != ".pyi" {
			continue
		}
		for dir := path.Dir(file); !r.folders[dir]; dir = path.Dir(dir) {
			r.folders[dir] = true
			if r.isPackage(dir) && dir != "." && !r.isPackage(path.Dir(dir)) && !isSetAside(dir) {
				r.roots[path.Base(dir)] = append(r.roots[path.Base(dir)], path.Dir(dir))
			} else if dir != "." && !r.isPackage(dir) && r.isSourceRoot(path.Dir(dir)) && !isSetAside(dir) {
				r.portions[path.Base(dir)] = append(r.portions[path.Base(dir)], path.Dir(dir))
			}
		}
	}
	return r
}

// isSourceRoot reports whether the packages of a distribution lie in dir.
func (r *resolver) isSourceRoot(dir string) bool {
	has := func(name string) bool { return r.project.Has(path.Join(dir, name)) }
	return (path.Base(dir) == "src" || has("pyproject.toml") || has("setup.py") || has("setup.cfg")) && !r.isPackage(dir)
}

// isSetAside reports whether a folder holds packages that the rest of a project does not import by chance.
func isSetAside(dir string) bool {
	return slices.ContainsFunc(strings.Split(path.Dir(dir), "/"), func(name string) bool {
		return name == "site-packages" || name == "testdata" || name == "fixtures" || name == "tests" || name == "examples" || name == "build"
	})
}

func (r *resolver) isPackage(dir string) bool { return len(r.files(path.Join(dir, packageStem))) > 0 }

// files returns a module's stub and source. The stub comes first, as it does for a type checker.
func (r *resolver) files(stem string) (files []string) {
	for _, extension := range [...]string{".pyi", ".py", ".pyx"} {
		if r.project.Has(stem + extension) {
			files = append(files, stem+extension)
		}
	}
	return files
}

// module returns the files of the package or module at a place.
func (r *resolver) module(place string) []string {
	if files := r.files(path.Join(place, packageStem)); len(files) > 0 {
		return files
	}
	return r.files(place)
}

// at resolves a place. A namespace package has no file, so its folder stands in.
func (r *resolver) at(place string) lang.Resolution {
	place = r.project.Canonical(place)
	if files := r.module(place); len(files) > 0 || !r.folders[place] {
		return lang.Resolution{Files: files}
	}
	return lang.Resolution{Files: []string{place}}
}

func (r *resolver) Resolve(from, spec string) lang.Resolution {
	switch {
	case spec == ownModule:
		return lang.Resolution{Files: []string{from}}
	case spec == conftests:
		return r.conftestsOf(from)
	case spec == namedSettings || spec == anySettings:
		return r.settings(from, spec)
	case strings.HasPrefix(spec, appModels):
		return r.modelsOf(from, strings.TrimPrefix(spec, appModels))
	}
	name := strings.TrimLeft(spec, ".")
	below := strings.ReplaceAll(name, ".", "/")
	if dots := len(spec) - len(name); dots > 0 {
		place := path.Join(path.Dir(from), strings.Repeat("../", dots-1), below)
		if place == ".." || strings.HasPrefix(place, "../") { // the root lies within a package
			return lang.Resolution{External: true}
		}
		return r.at(place)
	}
	top, rest, _ := strings.Cut(below, "/")
	if top == r.project.Name() && r.isPackage(".") && !r.isPackage(top) {
		return r.at(path.Join(".", rest))
	}
	var namespace lang.Resolution
	for _, root := range r.searchPath(from, top) {
		if files := r.module(r.project.Canonical(path.Join(root, top))); len(files) > 0 && (!slices.Contains(files, from) || r.isPackage(path.Join(root, top))) {
			// A plain module may make up others, as os does os.path, and a package may be spread over several roots.
			found := r.at(path.Join(root, below))
			if found.External = !r.isPackage(path.Join(root, top)); len(found.Files) > 0 || found.External || len(r.roots[top])+len(r.portions[top]) < 2 {
				return found
			}
		} else if found := r.at(path.Join(root, below)); len(files) == 0 && len(namespace.Files) == 0 && !isStandard(top) {
			namespace = found
		}
	}
	namespace.External = len(namespace.Files) == 0
	return namespace
}

// searchPath returns the folders in which a file's import of a top-level name is looked for: those around
// it that are no packages, with their src folders, and then wherever else the project has that package.
func (r *resolver) searchPath(from, top string) (roots []string) {
	standard := isStandard(top)
	if path.Ext(from) == notebookExtension { // it runs in its folder, package or not
		roots = append(roots, path.Dir(from))
	}
	for dir := path.Dir(from); ; dir = path.Dir(dir) {
		if r.isPackage(dir) && standard {
			roots = nil // what lies within a package hides nothing of the standard library
		} else if !r.isPackage(dir) {
			roots = append(roots, dir)
		}
		if src := path.Join(dir, "src"); r.folders[src] && !standard {
			roots = append(roots, src)
		}
		if dir == "." {
			break
		}
	}
	if standard {
		return roots
	}
	// An __init__.py in the root is more often a stray than the sign of a package.
	others := slices.Concat([]string{"."}, r.roots[top], r.portions[top])
	slices.SortStableFunc(others[1:], func(a, b string) int { return sharedPrefix(b, from) - sharedPrefix(a, from) })
	return append(roots, others...)
}

func sharedPrefix(a, b string) (n int) {
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return n
}

func isOfStandardLibrary(module string) bool {
	top, _, _ := strings.Cut(module, ".")
	return isStandard(top) || top == "smtplib" || top == "imaplib" || top == "__future__"
}

// isStandard lists the modules of the standard library whose names a project's files and folders tend to share.
func isStandard(name string) bool {
	switch name {
	case "abc", "argparse", "array", "ast", "asyncio", "base64", "builtins", "calendar", "cmd", "code", "codecs", "collections",
		"concurrent", "configparser", "contextlib", "copy", "csv", "ctypes", "dataclasses", "datetime", "decimal", "email", "enum",
		"errno", "functools", "glob", "gzip", "hashlib", "heapq", "hmac", "html", "http", "importlib", "inspect", "io", "ipaddress",
		"itertools", "json", "keyword", "locale", "logging", "math", "mimetypes", "multiprocessing", "numbers", "operator", "os",
		"pathlib", "pickle", "platform", "pprint", "profile", "queue", "random", "re", "resource", "sched", "secrets", "select",
		"selectors", "shutil", "signal", "site", "socket", "sqlite3", "ssl", "stat", "statistics", "string", "struct", "subprocess",
		"sys", "tempfile", "textwrap", "threading", "time", "token", "tokenize", "trace", "traceback", "types", "typing", "unittest",
		"urllib", "uuid", "venv", "warnings", "weakref", "xml", "zipfile", "zlib":
		return true
	}
	return false
}

// AbsoluteModule returns the module that an import in another one names, or "" if it names none.
func AbsoluteModule(spec, importer string, isPackage bool) string {
	name := strings.TrimLeft(spec, ".")
	dots, parts := len(spec)-len(name), strings.Split(importer, ".")
	if isPackage {
		parts = append(parts, packageStem)
	}
	switch {
	case spec == ownModule:
		return importer
	case strings.HasPrefix(spec, "%") || dots >= len(parts):
		return ""
	case dots == 0:
		return spec
	}
	return strings.TrimSuffix(strings.Join(parts[:len(parts)-dots], ".")+"."+name, ".")
}
