package environment

import (
	"path/filepath"
	"slices"
	"strings"
)

const stubsSuffix = "-stubs"

// typesheds says where the packages that ship stubs for the standard library keep them.
var typesheds = []string{
	"mypy/typeshed/stdlib",
	"basedpyright/dist/typeshed-fallback/stdlib",
	"pyright/dist/dist/typeshed-fallback/stdlib",
	"jedi/third_party/typeshed/stdlib",
}

type typeshed struct {
	// folders has one folder, or several for the older layout that jedi ships, with one for each version.
	folders []string
	// versions has the Pythons that have a module, as "3.0-3.11" or "3.9-". The older layout has no such list.
	versions map[string]string
}

func (e *Environment) findTypeshed() typeshed {
	for _, inside := range typesheds {
		owner, _, _ := strings.Cut(inside, "/")
		for _, site := range e.sites {
			dir := filepath.Join(site, inside)
			if e.listings.of(site)[owner]&asFolder != 0 && len(e.listings.of(dir)) > 0 {
				return e.readTypeshed(dir)
			}
		}
	}
	return typeshed{}
}

func (e *Environment) readTypeshed(dir string) typeshed {
	t := typeshed{versions: map[string]string{}}
	content := e.listings.of(dir)
	if content["2and3"] == 0 {
		t.folders = []string{dir}
		for _, line := range lines(filepath.Join(dir, "VERSIONS")) {
			line, _, _ = strings.Cut(line, "#")
			module, versions, _ := strings.Cut(line, ":")
			t.versions[module] = strings.TrimSpace(versions)
		}
		return t
	}
	var since []string
	for name := range content {
		if strings.HasPrefix(name, "3") && compareVersions(name, e.Version) <= 0 {
			since = append(since, name)
		}
	}
	slices.SortFunc(since, func(a, b string) int { return compareVersions(b, a) })
	for _, name := range append(since, "2and3") {
		t.folders = append(t.folders, filepath.Join(dir, name))
		for module := range e.listings.of(filepath.Join(dir, name)) {
			t.versions[module] = "3.0-"
		}
	}
	return t
}

// has reports whether a version of Python has a module. One that is not listed goes with its package.
func (t typeshed) has(parts []string, version string) bool {
	for n := len(parts); n > 0; n-- {
		if versions, ok := t.versions[strings.Join(parts[:n], ".")]; ok {
			first, last, _ := strings.Cut(versions, "-")
			return version == "" || compareVersions(first, version) <= 0 && (last == "" || compareVersions(version, last) <= 0)
		}
	}
	return false
}

// findStubs finds the stubs that are kept apart from the code: in typeshed, or in a package NAME-stubs.
func (e *Environment) findStubs(parts []string, standard bool) place {
	var at place
	switch {
	case !standard:
		at.folders, parts = e.path().folders, stubName(parts)
	case e.typeshed().has(parts, e.Version):
		at.folders = e.typeshed().folders
	}
	for _, part := range parts {
		at = e.lookIn(at.folders, part)
	}
	return at
}

func stubName(parts []string) []string {
	return append([]string{parts[0] + stubsSuffix}, parts[1:]...)
}
