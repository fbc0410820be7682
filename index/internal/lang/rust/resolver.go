package rust

import (
	"path"
	"slices"
	"strings"

	"skel/index/internal/cargo"
	"skel/index/internal/lang"
)

// A resolver knows the tree of modules of every crate. It never changes once built.
type resolver struct {
	project  lang.Project
	files    []string
	modules  map[string]*module       // by file
	packages map[string]*cargoPackage // by the path of the manifest
}

// A module is a file in the tree of a crate. One that several crates declare belongs to the first, libraries first.
type module struct {
	file     string
	folder   string // where the files of its children lie
	parent   *module
	crate    *crate
	children map[string]*module // by name; with the inline modules between, if there are any
}

type crate struct {
	root  *module
	files []string
	owner *cargoPackage // nil without a manifest
}

type cargoPackage struct {
	*cargo.Manifest
	folder string
	// libraries are the roots of the project's crates that its code can name.
	libraries map[string]string
}

func (p *cargoPackage) library() string { return path.Join(p.folder, p.LibraryPath) }

func isManifest(file string) bool { return path.Base(file) == cargo.ManifestName }

func checkManifest(p lang.Project, file string) error {
	text, err := p.Read(file)
	if err == nil {
		_, err = cargo.ParseManifest(text)
	}
	return err
}

func projectName(read func(string) ([]byte, error)) string {
	text, _ := read(cargo.ManifestName) // a missing or broken manifest has no name
	m, _ := cargo.ParseManifest(text)
	return m.Name
}

func newResolver(p lang.Project) lang.Resolver { return readCrates(p) }

func readCrates(p lang.Project) *resolver {
	r := &resolver{project: p, modules: map[string]*module{}, packages: map[string]*cargoPackage{}}
	var manifests []string
	for _, file := range p.Paths() {
		if path.Ext(file) == ".rs" {
			r.files = append(r.files, file)
		} else if isManifest(file) {
			text, _ := p.Read(file) // checkManifest reports a fault
			m, _ := cargo.ParseManifest(text)
			r.packages[file], manifests = &cargoPackage{Manifest: m, folder: path.Dir(file)}, append(manifests, file)
		}
	}
	for _, file := range manifests {
		r.findLibraries(r.packages[file])
		r.addCrate(r.packages[file].library())
	}
	for _, file := range manifests {
		for _, program := range r.packages[file].Programs {
			r.addCrate(path.Join(path.Dir(file), program))
		}
	}
	r.addUnlisted()
	return r
}

// addUnlisted places the files that no listed root leads to: those that Cargo finds by their folder, and those that only
// a macro declares. A file comes after all that may declare it.
func (r *resolver) addUnlisted() {
	left := slices.DeleteFunc(slices.Clone(r.files), func(file string) bool { return r.modules[file] != nil })
	declared := map[string]bool{}
	for _, file := range left {
		for _, spec := range r.declaredBy(file) {
			child, _ := r.placeOf(&module{file: file, folder: path.Dir(file)}, spec)
			declared[child.File] = true
		}
	}
	order := func(file string) int {
		place := 4 * strings.Count(file, "/")
		if declared[file] {
			place += 2
		}
		if base := path.Base(file); base != "main.rs" && base != "lib.rs" && base != "mod.rs" {
			place++
		}
		return place
	}
	slices.SortStableFunc(left, func(a, b string) int { return order(a) - order(b) })
	for _, file := range left {
		if parent, name := r.parentByFolder(file); parent != nil {
			r.addModule(Place{name, file, folderOf(file)}, parent, parent.crate)
		} else {
			r.addCrate(file)
		}
	}
}

// parentByFolder returns the module that a file would be a child of, by its place alone.
func (r *resolver) parentByFolder(file string) (parent *module, name string) {
	own := folderOf(file)
	folder := path.Dir(own)
	if base := path.Base(file); base == "main.rs" || base == "lib.rs" || base == "build.rs" {
		return nil, ""
	}
	for _, candidate := range [...]string{folder + ".rs", folder + "/mod.rs", folder + "/lib.rs", folder + "/main.rs"} {
		if m := r.modules[path.Clean(candidate)]; m != nil {
			return m, path.Base(own)
		}
	}
	return nil, ""
}

// folderOf returns the folder of the children of a module that is found by its name.
func folderOf(file string) string {
	if path.Base(file) == "mod.rs" {
		return path.Dir(file)
	}
	return strings.TrimSuffix(file, ".rs")
}

func (r *resolver) addCrate(root string) {
	if r.project.Has(root) && r.modules[root] == nil {
		c := &crate{owner: r.packages[lang.NearestFile(r.project, root, cargo.ManifestName)]}
		c.root = r.addModule(Place{File: root, Folder: path.Dir(root)}, nil, c)
	}
}

func (r *resolver) addModule(at Place, parent *module, c *crate) *module {
	file := at.File
	m := r.modules[file]
	if m == nil {
		m = &module{file: file, folder: at.Folder, parent: parent, crate: c, children: map[string]*module{}}
		r.modules[file], c.files = m, append(c.files, file)
		for _, spec := range r.declaredBy(file) {
			if child, ok := r.placeOf(m, spec); ok {
				r.addModule(child, m, c)
			}
		}
	}
	if parent != nil && parent.children[at.Name] == nil {
		parent.children[at.Name] = m
	}
	return m
}

// declaredBy returns the specs, without their prefix, of the modules that a file declares.
func (r *resolver) declaredBy(file string) (specs []string) {
	for _, name := range r.project.Exports(file) {
		if spec, ok := strings.CutPrefix(name, ModulePrefix); ok {
			specs = append(specs, spec)
		}
	}
	slices.Sort(specs)
	return specs
}

func (r *resolver) placeOf(parent *module, spec string) (Place, bool) {
	for _, at := range PlacesOfModule(parent.file, parent.folder, spec) {
		if at.File = r.project.Canonical(at.File); r.project.Has(at.File) {
			return at, true
		}
	}
	return Place{}, false
}

// A Place is where a module lies.
type Place struct {
	Name   string // after those of the inline modules around it, with slashes
	File   string
	Folder string // of its children
}

// PlacesOfModule returns where a module may lie that a file declares by a spec without its prefix. The file's children
// lie in folder.
func PlacesOfModule(file, folder, spec string) []Place {
	name, written, hasPath := strings.Cut(spec, "=")
	if !hasPath {
		own := path.Join(folder, name)
		return []Place{{name, own + ".rs", own}, {name, own + "/mod.rs", own}}
	}
	if !strings.Contains(name, "/") {
		folder = path.Dir(file)
	}
	found := path.Join(folder, path.Dir(name), written)
	return []Place{{name, found, path.Dir(found)}}
}

// findLibraries follows the dependencies of a package that lie in the project.
func (r *resolver) findLibraries(p *cargoPackage) {
	p.libraries = map[string]string{p.Library: p.library()}
	workspace := r.workspaceOf(p)
	for name, d := range p.Dependencies {
		from := p
		if d.Inherited {
			d, from = workspace.Shared[name], workspace
		}
		if d.Path == "" {
			d.Path, from = workspace.Patches[cargo.CrateName(d.Package)].Path, workspace
		}
		target := r.packages[r.project.Canonical(path.Join(from.folder, d.Path, cargo.ManifestName))]
		if d.Path == "" || target == nil {
			continue
		}
		if !d.Renamed {
			name = target.Library
		}
		p.libraries[name] = target.library()
	}
}

// workspaceOf returns the nearest workspace around a package, or else the package.
func (r *resolver) workspaceOf(p *cargoPackage) *cargoPackage {
	for folder := p.folder; ; folder = path.Dir(folder) {
		if outer := r.packages[path.Join(folder, cargo.ManifestName)]; outer != nil && outer.IsWorkspace {
			return outer
		}
		if folder == path.Dir(folder) {
			return p
		}
	}
}

func (r *resolver) Resolve(from, spec string) lang.Resolution {
	m := r.modules[from]
	if spec == EveryFile || m == nil {
		return lang.Resolution{Files: r.files}
	}
	if declared, ok := strings.CutPrefix(spec, ModulePrefix); ok {
		if child, ok := r.placeOf(m, declared); ok {
			return lang.Resolution{Files: []string{child.File}}
		}
		return lang.Resolution{}
	}
	for i, segment := range strings.Split(spec, "::") {
		switch {
		case segment == EveryFile:
			return lang.Resolution{Files: m.crate.files}
		case segment == "self":
		case segment == "crate":
			m = m.crate.root
		case segment == "super":
			m = m.parent
		case i == 0:
			m = r.crateNamed(m.crate, segment)
		case m.children[segment] == nil: // an inline module, a re-export or no module at all
			return lang.Resolution{Files: []string{m.file}}
		default:
			m = m.children[segment]
		}
		if m == nil {
			return lang.Resolution{External: segment != "super"}
		}
	}
	return lang.Resolution{Files: []string{m.file}}
}

// crateNamed returns the root of a crate of the project. Before the edition of 2018, a path may also start at the root.
func (r *resolver) crateNamed(from *crate, name string) *module {
	if from.owner != nil {
		if root := from.owner.libraries[name]; root != "" {
			return r.modules[root]
		}
		if _, isDependency := from.owner.Dependencies[name]; isDependency {
			return nil
		}
	}
	if isStandard(name) {
		return nil
	}
	return from.root.children[name]
}
