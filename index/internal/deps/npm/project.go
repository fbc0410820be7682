package npm

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"skel/index/internal/deps/npm/installed"
	"skel/index/internal/lazy"
	"skel/index/internal/packagejson"
)

// A placedManifest is a package.json and its folder.
type placedManifest struct {
	*packagejson.Manifest
	dir string // absolute
}

// readManifests returns the repository's manifests, the shallowest first.
func (v *view) readManifests() []placedManifest {
	var manifests []placedManifest
	for _, file := range v.paths {
		if !strings.HasSuffix(file, "package.json") || path.Base(file) != "package.json" {
			continue
		}
		if text, err := os.ReadFile(v.absolute(file)); err == nil {
			manifest, _ := packagejson.Parse(text) // a malformed one declares nothing
			manifests = append(manifests, placedManifest{manifest, v.absolute(path.Dir(file))})
		}
	}
	slices.SortStableFunc(manifests, func(a, b placedManifest) int {
		return strings.Count(a.dir, string(filepath.Separator)) - strings.Count(b.dir, string(filepath.Separator))
	})
	return manifests
}

func (v *view) absolute(file string) string { return filepath.Join(v.config.Root, file) }

// inRoot returns a package's folder relative to the root, if it lies there.
func (v *view) inRoot(p *installed.Package) (string, bool) {
	dir, err := filepath.Rel(v.config.Root, p.Dir)
	return filepath.ToSlash(dir), err == nil && filepath.IsLocal(dir) && !p.Archived
}

// readable keeps a link in node_modules from leading to a file of the repository that is ignored.
func (v *view) readable(file string) bool {
	inside, ok := strings.CutPrefix(filepath.ToSlash(file), strings.TrimSuffix(filepath.ToSlash(v.config.Root), "/")+"/")
	if !ok || strings.Contains("/"+inside, "/node_modules/") {
		return true
	}
	_, listed := slices.BinarySearch(v.paths, inside)
	return listed
}

// isOwn reports whether p is one of the repository's packages, linked in by a workspace.
func (v *view) isOwn(p *installed.Package) bool {
	return slices.ContainsFunc(v.manifests, func(m placedManifest) bool { return m.dir == p.Dir })
}

// typesName returns the name of the package that holds the typings for name.
func typesName(name string) string {
	return "@types/" + strings.Replace(strings.TrimPrefix(name, "@"), "/", "__", 1)
}

// packageOf returns the name of the package that a specifier leads into, or "".
func packageOf(spec string) string {
	if packagejson.IsBuiltin(spec) {
		return typesName("node")
	}
	name, _, _ := packagejson.Split(spec)
	return name
}

// findEither returns the package of that name, or else its typings.
func (v *view) findEither(name, dir string) *installed.Package {
	if p := v.tree.Find(name, dir); p != nil {
		return p
	}
	return v.tree.Find(typesName(name), dir)
}

// importingDir chooses the folder that a package is looked up from: that of the importing file, or without
// one the first manifest's that has it. It returns "" if the package is not installed.
func (v *view) importingDir(name, from, coordinate string) (string, error) {
	var dirs, origins []string
	if from != "" {
		dirs = append(dirs, v.absolute(path.Dir(from)))
	}
	if from == "" || coordinate != "" {
		dirs = append(dirs, v.config.Root)
		for _, m := range v.manifests {
			if _, declared := m.Dependency(name); declared {
				dirs = append(dirs, m.dir)
			}
		}
	}
	chosen := ""
	for _, dir := range dirs {
		p := v.findEither(name, dir)
		if p == nil || slices.Contains(origins, p.Origin()) {
			continue
		}
		if origins = append(origins, p.Origin()); chosen == "" && v.isAt(coordinate, name, dir) {
			chosen = dir
		}
	}
	switch {
	case chosen == "" && len(origins) > 0:
		return "", fmt.Errorf("%s is not installed; pass one of: %s", coordinate, strings.Join(origins, ", "))
	case coordinate == "" && len(origins) > 1:
		v.note("also installed: %s; pass the importing filename to choose", strings.Join(origins[1:], ", "))
	}
	return chosen, nil
}

// maxIndirection is how far down the dependencies of dependencies are searched for a name.
const maxIndirection = 2

// indirectImporter returns the folder of a package that depends on name, or "". pnpm and Yarn hide such
// a name from the project, yet it may be in an answer, as a supertype's home.
func (v *view) indirectImporter(name string) string {
	level := slices.Clone(v.manifests)
	seen := map[*installed.Package]bool{}
	for range maxIndirection {
		var next []placedManifest
		for _, m := range level {
			for _, used := range m.DependencyNames() {
				p := v.tree.Find(used, m.dir)
				if p == nil || seen[p] {
					continue
				}
				if _, declared := p.Dependency(name); declared && v.tree.Find(name, p.Dir) != nil {
					return p.Dir
				}
				seen[p], next = true, append(next, placedManifest{p.Manifest, p.Dir})
			}
		}
		level = next
	}
	return ""
}

// isAt reports whether coordinate, if there is one, names the copy of a package or its typings that dir sees.
func (v *view) isAt(coordinate, name, dir string) bool {
	for _, p := range [...]*installed.Package{v.tree.Find(name, dir), v.tree.Find(typesName(name), dir)} {
		if p != nil && slices.Contains([]string{"", name, p.Name, p.Version, p.Origin()}, coordinate) {
			return true
		}
	}
	return false
}

// likePackage matches the specifiers that are more likely a package's than a file's or a class's.
var likePackage = lazy.Regexp(`^(@[a-z0-9][a-z0-9._-]*/)?[a-z0-9][a-z0-9_-]*$`)

// notInstalled explains an absent package. It returns nil if spec is probably not meant as one; sure says
// that it was written where only a package or a file can stand.
func (v *view) notInstalled(spec string, sure bool) error {
	name := packageOf(spec)
	if len(v.manifests) == 0 || name == "" {
		return nil
	}
	for _, m := range v.manifests {
		if m.Name == name {
			return nil
		}
	}
	for _, m := range v.manifests {
		if _, declared := m.Dependency(name); declared {
			manifest, _ := filepath.Rel(v.config.Root, filepath.Join(m.dir, "package.json"))
			return fmt.Errorf("%s is not installed, though %s depends on it; run your package manager's install, such as npm install",
				name, filepath.ToSlash(manifest))
		}
	}
	switch {
	case !sure:
		return nil
	case packagejson.IsBuiltin(spec):
		return fmt.Errorf("%s is described by %s, which is not installed; run npm install --save-dev %[2]s", spec, name)
	case likePackage().MatchString(spec) && !slices.ContainsFunc(v.config.Paths(), func(file string) bool { return isCalled(file, spec) }):
		return fmt.Errorf("%s is not installed, and no package.json depends on it; check the name, or search with scope *", name)
	}
	return nil
}

// isCalled reports whether name is that of file without its extension, or of one of its folders.
func isCalled(file, name string) bool {
	return strings.Contains("/"+file, "/"+name+"/") || strings.HasPrefix(path.Base(file), name+".")
}

// dependencies returns the installed packages that the repository's manifests name, with those names.
func (v *view) dependencies() []dependency {
	var found []dependency
	var absent []string
	seen := map[*installed.Package]bool{}
	for _, m := range v.manifests {
		for _, name := range m.DependencyNames() {
			if packagejson.IsBuiltin(name) { // Node's own module hides it
				continue
			}
			switch p := v.tree.Find(name, m.dir); {
			case p == nil:
				if _, required := m.Dependencies[name]; required && v.notInstalled(name, false) != nil && !slices.Contains(absent, name) {
					absent = append(absent, name)
				}
			case !v.isOwn(p):
				if d := v.dependency(name, m.dir); d.pkg != nil && !seen[d.pkg] {
					seen[d.pkg] = true
					found = append(found, d)
				}
			}
		}
	}
	if len(absent) > 0 {
		v.note("not installed, so not searched: %s (%d in all); run your package manager's install",
			strings.Join(absent[:min(len(absent), 3)], ", "), len(absent))
	}
	return found
}

// A dependency is a package as one folder imports it.
type dependency struct {
	name string             // as imported: "react" for @types/react
	dir  string             // the importing folder
	pkg  *installed.Package // the one with the declarations
}

func (v *view) dependency(name, dir string) dependency {
	d := dependency{name: name, dir: dir, pkg: v.tree.Find(name, dir)}
	if described, ok := strings.CutPrefix(name, "@types/"); ok && name != typesName("node") {
		if strings.Contains(described, "__") {
			described = "@" + strings.Replace(described, "__", "/", 1)
		}
		if m := v.importModule(described, dir, asTypes); m != nil && m.pkg() == d.pkg && len(m.units) > 0 {
			d.name = described
		}
	} else if m := v.importModule(name, dir, asTypes); m != nil {
		d.pkg = m.pkg()
	}
	return d
}

// mayHavePackages looks beside each manifest and above the root for something installed.
func (v *view) mayHavePackages() bool {
	holdsPackages := func(dir string) bool {
		return slices.ContainsFunc([]string{"node_modules", ".pnp.cjs", ".pnp.js", ".pnp.data.json"}, func(name string) bool {
			_, err := os.Stat(filepath.Join(dir, name))
			return err == nil
		})
	}
	for dir := v.config.Root; ; dir = filepath.Dir(dir) {
		if holdsPackages(dir) {
			return true
		} else if dir == filepath.Dir(dir) {
			break
		}
	}
	return slices.ContainsFunc(v.paths, func(file string) bool {
		return strings.HasSuffix(file, "/package.json") && holdsPackages(v.absolute(path.Dir(file)))
	})
}
