package golang

import (
	"cmp"
	"fmt"
	"go/parser"
	"go/token"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	gomodule "golang.org/x/mod/module"

	"skel/index/internal/gomod"
)

// A place is where a package lies.
type place struct {
	module *module
	path   string // its import path
	name   string // as its files declare it
}

func (p place) dir() string {
	below := p.path
	if p.module.path != standardPath {
		below = strings.TrimPrefix(p.path, p.module.path)
	}
	return filepath.Join(p.module.dir, filepath.FromSlash(below))
}

// sourceFiles returns the Go files of a folder but for its tests, and the folders in it that may be packages.
func sourceFiles(dir string) (files, folders []os.DirEntry) {
	entries, _ := os.ReadDir(dir)
	for _, e := range entries {
		switch name := e.Name(); {
		case name[0] == '.' || name[0] == '_':
		case e.IsDir() && name != "testdata" && name != "vendor" && name != "internal":
			folders = append(folders, e)
		case e.Type().IsRegular() && strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go"):
			files = append(files, e)
		}
	}
	return files, folders
}

// packageName returns the name that the files of a folder declare, or "" if they are only programs.
func packageName(dir string, files []os.DirEntry) string {
	for _, file := range files {
		parsed, err := parser.ParseFile(token.NewFileSet(), filepath.Join(dir, file.Name()), nil, parser.PackageClauseOnly)
		if err == nil && parsed.Name.Name != "main" && parsed.Name.Name != "ignore" && parsed.Name.Name != "documentation" {
			return parsed.Name.Name
		}
	}
	return ""
}

func placeIn(m *module, importPath string) (place, bool) {
	p := place{module: m, path: importPath}
	if m.dir != "" {
		files, _ := sourceFiles(p.dir())
		p.name = packageName(p.dir(), files)
	}
	return p, p.name != ""
}

// locate finds the package of an import path. It gives an error only if that is a module's and cannot be read.
func (v *view) locate(importPath string) (found place, ok bool, err error) {
	if gomodule.CheckImportPath(importPath) != nil {
		return place{}, false, nil
	}
	providers := slices.DeleteFunc(slices.Clone(v.modules), func(m *module) bool { return m.path == standardPath || !gomod.Within(importPath, m.path) })
	slices.SortStableFunc(providers, func(a, b *module) int { return len(b.path) - len(a.path) })
	for _, m := range providers {
		if found, ok = placeIn(m, importPath); ok {
			v.noteOtherVersions(m)
			return found, true, nil
		} else if err = m.absent(); err != nil {
			return place{}, false, err
		}
	}
	first, _, _ := strings.Cut(importPath, "/")
	if strings.Contains(first, ".") || len(providers) > 0 {
		return place{}, false, nil
	}
	standard, importPath := v.standard(), strings.TrimPrefix(importPath, standardPath+"/")
	if found, ok = placeIn(standard, importPath); !ok && gomod.IsStandard(importPath) {
		err = standard.absent()
	}
	return found, ok, err
}

func (v *view) standard() *module {
	return v.modules[slices.IndexFunc(v.modules, func(m *module) bool { return m.path == standardPath })]
}

func (v *view) noteOtherVersions(chosen *module) {
	for _, m := range v.modules {
		if m.path == chosen.path && m.version != chosen.version && m.version != "" {
			v.note("another module of the project requires %s; filename picks the one that a file gets", m.id())
		}
	}
}

// notRequired returns an error for what is clearly the import path of a module that no go.mod names.
func (v *view) notRequired(importPath string) error {
	host, rest, _ := strings.Cut(importPath, "/")
	known := func(modulePath string) bool { return gomod.Within(importPath, modulePath) }
	if rest == "" || path.Ext(rest) != "" && !strings.HasPrefix(path.Ext(rest), ".v") || gomodule.CheckPath(host) != nil ||
		slices.ContainsFunc(v.own, known) || slices.ContainsFunc(v.modules, func(m *module) bool { return known(m.path) }) {
		return nil
	}
	return fmt.Errorf("no module that go.mod requires has the package %s; search_symbol with scope=* lists those, and go get adds one", importPath)
}

// packagesOf lists the packages of a module that another may import.
func (v *view) packagesOf(m *module) []place {
	listed, ok := v.listings[m.dir]
	if !ok && isFolder(m.dir) {
		root := m.path
		if root == standardPath {
			root = ""
		}
		if listed = v.walk(nil, m.dir, root); m.fixed && v.ctx.Err() == nil {
			v.listings[m.dir] = listed
		}
	}
	listed = slices.Clone(listed)
	for i := range listed {
		listed[i].module = m
	}
	return listed
}

func (v *view) walk(found []place, dir, importPath string) []place {
	files, folders := sourceFiles(dir)
	if name := packageName(dir, files); name != "" && importPath != "" {
		found = append(found, place{path: importPath, name: name})
	}
	for _, folder := range folders {
		below := filepath.Join(dir, folder.Name())
		if _, err := os.Lstat(filepath.Join(below, "go.mod")); err != nil && v.ctx.Err() == nil { // else a module of its own
			found = v.walk(found, below, path.Join(importPath, folder.Name()))
		}
	}
	return found
}

// packagesNamed returns the packages with a name. Of an indirect requirement only the root counts.
func (v *view) packagesNamed(name string) (found []place) {
	for _, m := range v.modules {
		var places []place
		if m.direct {
			places = v.packagesOf(m)
		} else if root, ok := placeIn(m, m.path); ok { // "go get" marks a new one as indirect
			places = []place{root}
		}
		for _, p := range places {
			if p.name == name && !slices.ContainsFunc(found, func(seen place) bool { return seen.path == p.path }) {
				found = append(found, p)
			}
		}
	}
	slices.SortStableFunc(found, func(a, b place) int { return cmp.Compare(strings.Count(a.path, "/"), strings.Count(b.path, "/")) })
	return found
}
