package golang

import (
	"cmp"
	"path"
	"slices"
	"sort"
	"strings"

	"skel/index/internal/gomod"
	"skel/index/internal/lang"
)

func isConfig(file string) bool { return path.Base(file) == "go.mod" || path.Base(file) == "go.work" }

// A resolver knows the project's folders of Go files and its modules. It never changes once made.
type resolver struct {
	project    lang.Project
	folders    map[string]*folder
	modules    map[string]*gomod.File // by folder
	workspaces map[string]*gomod.File
	byPath     map[string]string // a module's folder by its path
}

type folder struct {
	// packages holds the files by package clause, tests last.
	packages map[string][]string
	// importable is the package that an import of the folder means.
	importable string
}

func newResolver(project lang.Project) lang.Resolver {
	r := &resolver{project: project, folders: map[string]*folder{}, modules: map[string]*gomod.File{},
		workspaces: map[string]*gomod.File{}, byPath: map[string]string{}}
	for _, file := range project.Paths() {
		switch dir := path.Dir(file); {
		case path.Ext(file) == ".go":
			if r.folders[dir] == nil {
				r.folders[dir] = &folder{packages: map[string][]string{}}
			}
			packages, name := r.folders[dir].packages, project.Package(file)
			packages[name] = append(packages[name], file)
		case isConfig(file):
			r.readConfig(file)
		}
	}
	for dir, f := range r.folders {
		f.finish(path.Base(dir))
	}
	return r
}

func (r *resolver) readConfig(file string) {
	text, err := r.project.Read(file)
	if err != nil {
		return
	}
	dir := path.Dir(file)
	if path.Base(file) == "go.work" {
		r.workspaces[dir] = gomod.ParseWork(text)
		return
	}
	module := gomod.Parse(text)
	r.modules[dir] = module
	if known, ok := r.byPath[module.Path]; (!ok || len(dir) < len(known)) && !strings.Contains("/"+file, "/testdata/") {
		r.byPath[module.Path] = dir
	}
}

func isTest(file string) bool { return strings.HasSuffix(file, "_test.go") }

func boolRank(b bool) int {
	if b {
		return 1
	}
	return 0
}

// finish picks the importable package: a folder may also hold tests and programs that are built on their own.
func (f *folder) finish(base string) {
	fitness := func(name string) int {
		files := f.packages[name]
		if len(files) == 0 || isTest(files[0]) || name == "" {
			return 0
		}
		return 1 + 2*boolRank(name != "main") + boolRank(name == base)
	}
	for _, files := range f.packages {
		slices.SortStableFunc(files, func(a, b string) int { return boolRank(isTest(a)) - boolRank(isTest(b)) })
	}
	for name := range f.packages {
		if fitness(name) > 0 && cmp.Or(fitness(name)-fitness(f.importable),
			len(f.packages[name])-len(f.packages[f.importable]), strings.Compare(f.importable, name)) > 0 {
			f.importable = name
		}
	}
}

func (r *resolver) Resolve(from, spec string) lang.Resolution {
	here := path.Dir(from)
	if spec == OwnPackage {
		if f := r.folders[here]; f != nil {
			return lang.Resolution{Files: f.packages[r.project.Package(from)]}
		}
		return lang.Resolution{}
	}
	dir, ours := r.locate(here, spec)
	f := r.folders[dir]
	if f == nil && dir != "" {
		f = r.folders[r.project.Canonical(dir)]
	}
	if f == nil || f.importable == "" {
		return lang.Resolution{External: !ours}
	}
	files := f.packages[f.importable]
	// An external test also sees what the package's own tests export.
	if dir != here || !isTest(from) {
		files = files[:sort.Search(len(files), func(i int) bool { return isTest(files[i]) })]
	}
	return lang.Resolution{Files: files}
}

// nearest returns the entry of dir or of the closest folder above it.
func nearest(entries map[string]*gomod.File, dir string) (*gomod.File, string) {
	for entries[dir] == nil && dir != "." {
		dir = path.Dir(dir)
	}
	return entries[dir], dir
}

// locate returns the folder that an import would be in, and whether only the project can have it.
func (r *resolver) locate(here, spec string) (dir string, ours bool) {
	if strings.HasPrefix(spec, "./") || strings.HasPrefix(spec, "../") {
		return path.Join(here, spec), true
	}
	module, moduleDir := nearest(r.modules, here)
	if standard, ok := r.byPath[gomod.StandardModule]; ok && gomod.IsStandard(spec) {
		return path.Join(standard, spec), false
	}
	for prefix := spec; prefix != "." && prefix != "/"; prefix = path.Dir(prefix) {
		if root, ok := r.moduleFolder(here, prefix); ok {
			dir = path.Join(root, strings.TrimPrefix(path.Clean(spec), path.Clean(prefix)))
			// A module of a longer path may be a dependency, as example.com/m/v2 is to example.com/m.
			required, _ := module.Providing(spec)
			return dir, len(required.Path) <= len(prefix) && !gomod.IsStandard(spec)
		}
	}
	if module == nil {
		return r.guess(here, spec), false
	}
	return path.Join(moduleDir, "vendor", spec), false
}

// moduleFolder finds a module as the go command would, and failing that anywhere in the project.
func (r *resolver) moduleFolder(here, modulePath string) (string, bool) {
	module, moduleDir := nearest(r.modules, here)
	if module != nil && module.Path == modulePath {
		return moduleDir, true
	}
	work, workDir := nearest(r.workspaces, here)
	if work != nil {
		for _, use := range work.Uses {
			if dir := path.Join(workDir, use); r.modules[dir] != nil && r.modules[dir].Path == modulePath {
				return dir, true
			}
		}
	}
	// A workspace's replacements come first, and those of all its modules hold for each.
	type source struct {
		file *gomod.File
		dir  string
	}
	sources := []source{{work, workDir}, {module, moduleDir}}
	if work != nil {
		for _, use := range work.Uses {
			dir := path.Join(workDir, use)
			sources = append(sources, source{r.modules[dir], dir})
		}
	}
	otherVersion := false
	for _, s := range sources {
		if s.file == nil {
			continue
		}
		replacement, found := s.file.Replacing(module.Required(modulePath))
		if found && replacement.Version != "" {
			return "", false
		}
		if dir := path.Join(s.dir, replacement.Path); found && r.modules[dir] != nil {
			return dir, true
		}
		otherVersion = otherVersion || !found && slices.ContainsFunc(s.file.Replaces, func(each gomod.Replacement) bool { return each.Old.Path == modulePath })
	}
	if otherVersion && module.Required(modulePath).Version != "" {
		return "", false // the project's copy stands for a version that is not in use
	}
	dir, ok := r.byPath[modulePath]
	return dir, ok
}

// guess serves a root that lies below its go.mod, or has none: the end of the import must name a folder,
// and what comes before it must fit the root.
func (r *resolver) guess(here, spec string) string {
	rootName := ""
	if root := r.folders["."]; root != nil && root.importable != "main" {
		rootName = root.importable
	}
	for at := range len(spec) {
		if spec[at] != '/' || r.folders[spec[at+1:]] == nil {
			continue
		}
		if prefix := spec[:at]; gomod.PackageName(prefix) == rootName || rootName == "" && !gomod.IsStandard(prefix) {
			return spec[at+1:]
		}
	}
	if gomod.PackageName(spec) == rootName {
		return "."
	}
	if !gomod.IsStandard(spec) && spec != here { // the root may be the src folder of a GOPATH
		return spec
	}
	return ""
}
