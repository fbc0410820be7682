package environment

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
)

// A Module is where an import leads.
type Module struct {
	// Path is the file that declares the module's names: its stub if it has one, else its source. It is ""
	// for a namespace package, and for a compiled module without a stub.
	Path string
	// Source is the code that Path stands for if that is a stub, and "" otherwise or if the code is compiled.
	Source string
	// Package says that the module can have submodules.
	Package bool
	// Standard says that it is part of the standard library.
	Standard bool
	// Origin is the distribution that installed the code, as "Django@5.1.2", or else the stub; or it is
	// "python@3.11". It is "" if none did, and for a namespace package, which many may share.
	Origin string
}

// A place is what a search found for a name. The zero place is nothing.
type place struct {
	found        bool
	isPackage    bool
	source, stub string
	base         string   // the folder that a file or a regular package was found in; "" for a namespace
	folders      []string // where its submodules are
}

// Module finds a module by its absolute name, such as "django.db.models". Stubs that leave a module
// out do not hide it, whether they call themselves partial or not, since the program can import it.
func (e *Environment) Module(dotted string) (Module, bool) {
	parts := strings.Split(dotted, ".")
	if !allIdentifiers(parts) {
		return Module{}, false
	}
	standard := e.isStandard(parts[0])
	code, stubs := e.findCode(parts), e.findStubs(parts, standard)
	if !code.found && !stubs.found {
		return Module{}, false
	}
	m := Module{Path: code.source, Package: code.isPackage || stubs.isPackage, Standard: standard}
	if stub := cmp.Or(stubs.stub, code.stub); stub != "" {
		m.Path, m.Source = stub, code.source
	}
	switch {
	case standard:
		m.Origin = e.standardOrigin()
	case code.base != "":
		m.Origin = e.originOf(parts, code.base)
	case stubs.base != "":
		m.Origin = e.originOf(stubName(parts), stubs.base)
	}
	return m, true
}

// Submodules returns the names that may follow a package's, sorted. For "" they are all top-level modules.
// A folder of data, which Python would import as an empty namespace, is left out.
func (e *Environment) Submodules(dotted string) []string {
	found := map[string]bool{}
	path := e.path()
	var folders, candidates []string
	if dotted == "" {
		folders = path.folders
		candidates = slices.Concat(builtIn, slices.Collect(maps.Keys(e.typeshed().versions)))
	} else if parts := strings.Split(dotted, "."); allIdentifiers(parts) {
		folders = slices.Concat(e.findCode(parts).folders, e.findStubs(parts, e.isStandard(parts[0])).folders)
	}
	prefix := strings.TrimPrefix(dotted+".", ".")
	for _, dir := range folders {
		for name, form := range e.listings.of(dir) {
			module := strings.TrimSuffix(name, stubsSuffix)
			if module != "__init__" && isIdentifier(module) && (form&asFile != 0 || e.hasModules(filepath.Join(dir, name), namespaceDepth)) {
				candidates = append(candidates, prefix+module)
			}
		}
	}
	for _, name := range slices.AppendSeq(candidates, maps.Keys(path.mapped)) {
		rest, inside := strings.CutPrefix(name, prefix)
		next, _, _ := strings.Cut(rest, ".")
		if !inside || found[next] {
			continue
		}
		parts := strings.Split(prefix+next, ".")
		if e.findCode(parts).found || e.findStubs(parts, e.isStandard(parts[0])).found {
			found[next] = true
		}
	}
	return slices.Sorted(maps.Keys(found))
}

// namespaceDepth is how many namespaces may nest above a module, as google.cloud.x.v1 does.
const namespaceDepth = 4

func (e *Environment) hasModules(dir string, depth int) bool {
	if depth == 0 || filepath.Base(dir) == "__pycache__" {
		return false
	}
	content := e.listings.of(dir)
	for name, form := range content {
		if form&asFile != 0 && isIdentifier(name) {
			return true
		}
	}
	for name := range content {
		if content[name] == asFolder && isIdentifier(name) && e.hasModules(filepath.Join(dir, name), depth-1) {
			return true
		}
	}
	return false
}

// findCode follows a name as Python's importer does.
func (e *Environment) findCode(parts []string) place {
	path := e.path()
	at := place{folders: path.folders}
	for i, part := range parts {
		name := strings.Join(parts[:i+1], ".")
		if e.isBuiltIn(name) {
			at = place{found: true}
			continue
		}
		at = e.lookIn(at.folders, part)
		if at.base != "" {
			continue
		}
		if target, ok := path.mapped[name]; ok {
			at = e.lookIn([]string{filepath.Dir(target)}, filepath.Base(target))
		} else if folders, ok := path.namespaces[name]; ok {
			at = place{found: true, isPackage: true, folders: slices.Concat(at.folders, folders)}
		} else if alias := e.aliasOf(name); alias != "" {
			at = e.lookIn(e.standard, alias)
		}
	}
	return at
}

// lookIn returns the first regular package or module of a name, or else the namespace that its folders make.
func (e *Environment) lookIn(folders []string, name string) place {
	var namespace place
	for _, dir := range folders {
		form := e.listings.of(dir)[name]
		path := filepath.Join(dir, name)
		if form&asFolder != 0 {
			if init := e.listings.of(path)["__init__"]; init&asFile != 0 {
				found := filesOf(filepath.Join(path, "__init__"), init)
				found.isPackage, found.base, found.folders = true, dir, []string{path}
				return found
			}
			namespace = place{found: true, isPackage: true, folders: append(namespace.folders, path)}
		}
		if form&asFile != 0 {
			found := filesOf(path, form)
			found.base = dir
			return found
		}
	}
	return namespace
}

func filesOf(stem string, form forms) place {
	found := place{found: true}
	if form&asSource != 0 {
		found.source = stem + ".py"
	}
	if form&asStub != 0 {
		found.stub = stem + ".pyi"
	}
	return found
}

func isIdentifier(name string) bool {
	for i, r := range name {
		if r != '_' && !unicode.IsLetter(r) && (i == 0 || !unicode.IsDigit(r)) {
			return false
		}
	}
	return name != ""
}

func allIdentifiers(parts []string) bool {
	return !slices.ContainsFunc(parts, func(part string) bool { return !isIdentifier(part) })
}
