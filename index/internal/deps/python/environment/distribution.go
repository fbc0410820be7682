package environment

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// A Distribution is what an installer installed under one name.
type Distribution struct {
	Name, Version string
	// Modules has its top-level modules, sorted. In a namespace these are its own parts, as "google.protobuf".
	// For stubs they are the modules described.
	Modules []string
}

// Origin returns what the distribution's modules have as theirs.
func (d Distribution) Origin() string {
	if d.Version == "" {
		return d.Name
	}
	return d.Name + "@" + d.Version
}

// A distribution is known by the name of its folder until more is needed.
type distribution struct {
	key      string // its name, normalized
	site     string
	identity func() Distribution // without Modules
	modules  func() []string     // sorted; stubs keep their suffix
}

// Distributions returns what is installed, by name. Of two with one name it has the one that Python would find.
// It reads the list of files of each, which Module mostly avoids.
func (e *Environment) Distributions() []Distribution {
	var all []Distribution
	seen := map[string]bool{}
	for _, d := range e.distributions() {
		if seen[d.key] {
			continue
		}
		seen[d.key] = true
		found := d.identity()
		for _, module := range d.modules() {
			found.Modules = append(found.Modules, strings.Replace(module, stubsSuffix, "", 1))
		}
		slices.Sort(found.Modules)
		found.Modules = slices.Compact(found.Modules)
		all = append(all, found)
	}
	slices.SortFunc(all, func(a, b Distribution) int { return cmp.Compare(normalize(a.Name), normalize(b.Name)) })
	return all
}

func (e *Environment) listDistributions() []*distribution {
	var all []*distribution
	for _, site := range e.path().folders {
		for _, folder := range e.listings.of(site).endingIn(".dist-info", ".egg-info") {
			info := filepath.Join(site, folder)
			name, rest, _ := strings.Cut(strings.TrimSuffix(folder, filepath.Ext(folder)), "-")
			version, _, _ := strings.Cut(rest, "-")
			all = append(all, &distribution{
				key: normalize(name), site: site,
				identity: sync.OnceValue(func() Distribution { return readIdentity(info, name, version) }),
				modules:  sync.OnceValue(func() []string { return e.readModules(info, name) }),
			})
		}
	}
	return all
}

var separators = strings.NewReplacer("-", "_", ".", "_")

func normalize(name string) string { return separators.Replace(strings.ToLower(name)) }

// readIdentity prefers the metadata to the folder's name, which has lost capitals and hyphens.
func readIdentity(info, name, version string) Distribution {
	text := ""
	for _, file := range []string{"METADATA", "PKG-INFO", ""} { // an old .egg-info is itself the file
		text = readText(filepath.Join(info, file), maxHead)
		if text != "" {
			break
		}
	}
	var d Distribution
	for line := range strings.Lines(text) {
		if value, ok := strings.CutPrefix(line, "Name:"); ok {
			d.Name = cmp.Or(d.Name, strings.TrimSpace(value))
		} else if value, ok := strings.CutPrefix(line, "Version:"); ok {
			d.Version = cmp.Or(d.Version, strings.TrimSpace(value))
		}
	}
	return Distribution{Name: cmp.Or(d.Name, name), Version: cmp.Or(d.Version, version)}
}

func (e *Environment) readModules(info, name string) []string {
	site := filepath.Dir(info)
	found := map[string]bool{}
	for _, line := range lines(filepath.Join(info, "RECORD")) {
		file, _, _ := strings.Cut(line, ",")
		if strings.HasSuffix(file, ".pth") {
			added := e.path().added[filepath.Join(site, file)]
			for _, module := range added.modules {
				found[module] = true
			}
			for _, dir := range added.folders {
				e.addModules(found, dir, "", namespaceDepth)
			}
		} else if module := e.moduleOwning(site, file); module != "" {
			found[module] = true
		}
	}
	if len(found) > 0 {
		return slices.Sorted(maps.Keys(found))
	}
	// Debian's packages and eggs have no list of files.
	tops := lines(filepath.Join(info, "top_level.txt"))
	if len(tops) == 0 {
		tops = []string{name, normalize(name)}
	}
	for _, top := range tops {
		at := e.lookIn([]string{site}, top)
		if at.base != "" {
			found[top] = true
		} else if at.found {
			// Of a shared namespace, zope.interface owns the part with its own name.
			parts := map[string]bool{}
			e.addModules(parts, at.folders[0], top+".", namespaceDepth)
			for part := range parts {
				if normalize(part) == normalize(name) || normalize(top) == normalize(name) {
					found[part] = true
				}
			}
		}
	}
	return slices.Sorted(maps.Keys(found))
}

// moduleOwning returns the outermost regular package around an installed file, or else its own module.
func (e *Environment) moduleOwning(site, file string) string {
	stem, form := formOf(file[strings.LastIndexByte(file, '/')+1:])
	if form == 0 || strings.Contains(file, "__pycache__/") || strings.HasPrefix(file, "__editable__") {
		return ""
	}
	parts := strings.Split(file, "/")
	parts[len(parts)-1] = stem
	dir := site
	for i, part := range parts {
		if !isIdentifier(strings.TrimSuffix(part, stubsSuffix)) {
			return ""
		}
		dir += string(filepath.Separator) + part
		if i == len(parts)-1 || e.listings.of(dir)["__init__"]&asFile != 0 {
			return strings.Join(parts[:i+1], ".")
		}
	}
	return ""
}

// addModules adds the modules and regular packages of a folder, and those of its namespaces.
func (e *Environment) addModules(found map[string]bool, dir, prefix string, depth int) {
	for name := range e.listings.of(dir) {
		if !isIdentifier(name) || name == "__pycache__" {
			continue
		}
		at := e.lookIn([]string{dir}, name)
		if at.base != "" {
			found[prefix+name] = true
		} else if at.found && depth > 1 {
			e.addModules(found, at.folders[0], prefix+name+".", depth-1)
		}
	}
}

// originOf names the distribution of a module that was found in the folder base.
func (e *Environment) originOf(parts []string, base string) string {
	top := normalize(parts[0])
	var alike, others []*distribution
	for _, d := range e.distributions() {
		here := within(d.site, base)
		switch {
		case here && d.key == top && e.lookIn([]string{d.site}, parts[0]).base != "":
			return d.identity().Origin()
		case here && strings.Contains(d.key, top):
			alike = append(alike, d)
		case here || !slices.ContainsFunc(e.sites, func(site string) bool { return within(site, base) }):
			others = append(others, d)
		}
	}
	// Lists of files are long, so read first those that are likely to have it: PyYAML's for yaml.
	for _, d := range append(alike, others...) {
		for n := range parts {
			if _, owns := slices.BinarySearch(d.modules(), strings.Join(parts[:n+1], ".")); owns {
				return d.identity().Origin()
			}
		}
	}
	return ""
}
