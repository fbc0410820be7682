package golang

import (
	"cmp"
	"fmt"
	"go/version"
	"path"
	"path/filepath"
	"slices"
	"strings"

	gomodule "golang.org/x/mod/module"
	"golang.org/x/mod/semver"

	"skel/index/internal/gomod"
)

const standardPath = gomod.StandardModule

// A module is a dependency and the folder that should hold it.
type module struct {
	path, version string
	// replacement is what stands in for it, if anything does.
	replacement gomodule.Version
	dir         string
	provenance  string
	direct      bool
	fixed       bool // its files never change
}

func (m *module) id() string { return strings.TrimSuffix(m.path+"@"+m.version, "@") }

func (m *module) origin() string {
	if m.replacement.Path != "" {
		return m.id() + " => " + m.replacement.String()
	}
	return m.id()
}

// absent returns an error if the module is not on this disk.
func (m *module) absent() error {
	switch {
	case isFolder(m.dir):
		return nil
	case m.path == standardPath:
		return fmt.Errorf("the source of Go's standard library is not at %q; set GOROOT, or put go on PATH", m.dir)
	case m.fixed:
		return fmt.Errorf("%s is not in the module cache; run: go mod download %s", m.origin(), cmp.Or(m.replacement.String(), m.id()))
	}
	return fmt.Errorf("%s is not in %s, at %s; mend go.mod, or run: go mod vendor", m.origin(), m.provenance, m.dir)
}

// manifests returns the folders of the go.mod files that count: that of from, or else all of the
// project's, the topmost first. The root may lie below its go.mod.
func (p *Provider) manifests(from string) (dirs []string, hasGo bool) {
	if from != "" && path.Ext(from) != ".go" {
		return nil, false
	}
	for _, file := range p.config.Paths() {
		if strings.HasSuffix(file, "go.mod") && path.Base(file) == "go.mod" {
			dirs = append(dirs, filepath.Join(p.config.Root, filepath.FromSlash(path.Dir(file))))
		}
		hasGo = hasGo || strings.HasSuffix(file, ".go")
	}
	if !hasGo && len(dirs) == 0 && from == "" {
		return nil, false
	}
	slices.SortStableFunc(dirs, func(a, b string) int { return len(a) - len(b) })
	if dir := above(filepath.Join(p.config.Root, filepath.FromSlash(path.Dir(from))), "go.mod"); dir != "" && (from != "" || len(dirs) == 0) {
		return []string{dir}, true
	}
	return dirs, true
}

// above returns dir or the nearest folder above it that has a file, or "".
func above(dir, file string) string {
	for ; ; dir = filepath.Dir(dir) {
		if _, err := readFile(filepath.Join(dir, file)); err == nil {
			return dir
		} else if dir == filepath.Dir(dir) {
			return ""
		}
	}
}

// A manifest is a go.mod or go.work with the folder that its paths start from.
type manifest struct {
	*gomod.File
	dir string
}

func readManifest(dir string) manifest {
	text, _ := readFile(filepath.Join(dir, "go.mod"))
	return manifest{gomod.Parse(text), dir}
}

func (m manifest) resolve(written string) string {
	if written = filepath.FromSlash(written); filepath.IsAbs(written) {
		return filepath.Clean(written)
	}
	return filepath.Join(m.dir, written)
}

// workspace returns the manifests that are built together with that in dir: a go.work and all that it
// uses, if it uses dir, and else only the go.mod.
func (v *view) workspace(dir string) []manifest {
	file := cmp.Or(v.env.work, filepath.Join(cmp.Or(above(dir, "go.work"), dir), "go.work"))
	if text, err := readFile(file); err == nil && v.env.work != "off" {
		work := manifest{gomod.ParseWork(text), filepath.Dir(file)}
		all := []manifest{work}
		for _, use := range work.Uses {
			all = append(all, readManifest(work.resolve(use)))
		}
		if slices.ContainsFunc(all[1:], func(m manifest) bool { return m.dir == dir }) {
			return all
		}
	}
	return []manifest{readManifest(dir)}
}

func (v *view) readModules(dirs []string) {
	toolchain, done := "", map[string]bool{}
	for _, dir := range dirs {
		if done[dir] {
			continue
		}
		build := v.workspace(dir)
		for _, m := range build {
			if done[m.dir] = true; version.Compare(m.Toolchain, toolchain) > 0 {
				toolchain = m.Toolchain
			}
			if m.Path != "" && m.Path != standardPath {
				v.add(&module{path: m.Path, dir: m.dir, provenance: "a local folder", direct: true})
			}
		}
		for _, m := range v.required(build) {
			v.add(m)
		}
	}
	v.modules = slices.Insert(v.modules, 0, v.env.standardLibrary(toolchain))
}

// add leaves out a module that is the project's own. What is vendored counts, since it may be ignored.
func (v *view) add(m *module) {
	if _, inside := v.inRoot(m.dir); inside && !m.fixed && m.provenance != vendored {
		v.own = append(v.own, m.path)
	} else if at := slices.IndexFunc(v.modules, func(known *module) bool { return known.path == m.path && known.dir == m.dir }); at >= 0 {
		v.modules[at].direct = v.modules[at].direct || m.direct
	} else {
		v.modules = append(v.modules, m)
	}
}

func (v *view) inRoot(file string) (string, bool) {
	relative, err := filepath.Rel(v.config.Root, file)
	return filepath.ToSlash(relative), err == nil && filepath.IsLocal(relative)
}

const vendored = "the vendor folder"

// required returns what the manifests of one build require, each at the highest version asked for.
func (v *view) required(build []manifest) (modules []*module) {
	byPath := map[string]*module{}
	for _, m := range build {
		for _, r := range m.Requires {
			if slices.ContainsFunc(build, func(m manifest) bool { return m.Path == r.Path }) || gomodule.CheckImportPath(r.Path) != nil {
				continue
			}
			if byPath[r.Path] == nil {
				byPath[r.Path] = &module{path: r.Path, version: r.Version}
				modules = append(modules, byPath[r.Path])
			}
			found := byPath[r.Path]
			if found.direct = found.direct || !m.Indirect[r.Path]; semver.Compare(r.Version, found.version) > 0 {
				found.version = r.Version
			}
		}
	}
	_, noVendor := readFile(filepath.Join(build[0].dir, "vendor", "modules.txt"))
	for _, m := range modules {
		v.place(m, build)
		if noVendor == nil {
			m.dir, m.provenance, m.fixed = filepath.Join(build[0].dir, "vendor", filepath.FromSlash(m.path)), vendored, false
		}
	}
	return modules
}

// place finds the folder of a module, after the first replacement that the manifests have for it.
func (v *view) place(m *module, build []manifest) {
	source := gomodule.Version{Path: m.path, Version: m.version}
	for _, declaring := range build {
		if replacement, ok := declaring.Replacing(source); ok {
			if m.replacement, source = replacement, replacement; replacement.Version == "" {
				m.dir, m.provenance = declaring.resolve(replacement.Path), "a local folder"
				return
			}
			break
		}
	}
	m.provenance, m.fixed = "the module cache", true
	escapedPath, pathErr := gomodule.EscapePath(source.Path)
	escapedVersion, versionErr := gomodule.EscapeVersion(source.Version)
	if pathErr == nil && versionErr == nil {
		m.dir = filepath.Join(v.env.modCache, filepath.FromSlash(escapedPath)+"@"+escapedVersion)
	}
}

// pin keeps only the module of "path" or "path@version", which may be a version that nothing requires.
// It returns nil if the coordinate is not Go's.
func (v *view) pin(coordinate string) *module {
	coordinate, _, _ = strings.Cut(coordinate, " => ")
	modulePath, wanted, _ := strings.Cut(coordinate, "@")
	at := slices.IndexFunc(v.modules, func(m *module) bool { return m.path == modulePath && (wanted == "" || wanted == m.version) })
	var m *module
	switch {
	case at >= 0:
		m = v.modules[at]
	case semver.IsValid(wanted) && gomodule.CheckPath(modulePath) == nil:
		m = &module{path: modulePath, version: wanted}
		v.place(m, nil)
	default:
		return nil
	}
	v.modules = append([]*module{m}, slices.DeleteFunc(v.modules, func(other *module) bool { return other.path == modulePath })...)
	return m
}
