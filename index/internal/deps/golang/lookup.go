package golang

import (
	"cmp"
	"go/token"
	"path"
	"slices"
	"strings"

	"skel/index/internal/deps"
	"skel/index/internal/gomod"
)

// A target is a declaration of a package, or without one the package itself.
type target struct {
	place
	system system
	*entry
	// inheritedFrom names the embedded type that declares it, if it was reached through another.
	inheritedFrom string
}

type found struct {
	targets []target
	near    []string
}

const maxNear = 3

// lookUp finds what a name means. One that is not Go's gives nothing.
func (v *view) lookUp(req deps.Request) (result found, err error) {
	places, name, err := v.readName(req)
	for _, p := range places {
		if t, ok := v.inPackage(p, name); ok && (t.entry == nil || t.Public || len(places) == 1) {
			result.targets = append(result.targets, t)
		}
	}
	if len(result.targets) == 1 && result.targets[0].system != v.env.system {
		v.note("not built for %s; this is for %s", v.env.system, result.targets[0].system)
	}
	if len(result.targets) > 0 {
		return result, nil
	}
	if strings.ContainsAny(req.Name, ".#") {
		for _, p := range places {
			result.near = append(result.near, v.near(p, name)...)
		}
	}
	if len(places) == 0 && err == nil {
		result.near = v.nearPackages(req.Name)
	}
	result.near = result.near[:min(len(result.near), maxNear)]
	return result, err
}

// readName returns the packages that a request may mean, and the name within them.
func (v *view) readName(req deps.Request) (places []place, name string, err error) {
	name = strings.NewReplacer("(*", "", ")", "").Replace(req.Name) // as in a stack trace
	qualifier, rest, sharp := strings.Cut(name, "#")
	coordinate := req.Coordinate
	if at := strings.IndexByte(qualifier, '@'); at > 0 && sharp {
		version, below, _ := strings.Cut(qualifier[at:], "/")
		coordinate, qualifier = v.moduleOf(qualifier[:at])+version, path.Join(qualifier[:at], below)
		name = qualifier + "#" + rest
	}
	var pinned *module
	if coordinate != "" {
		if pinned = v.pin(coordinate); pinned == nil {
			return nil, "", nil
		} else if err := pinned.absent(); err != nil {
			return nil, "", err
		}
	}
	if sharp {
		places, err = v.packagesMeant(qualifier, req.Imports, true)
		return within(places, pinned), rest, err
	}
	// The last element of an import path may hold dots itself, as in gopkg.in/yaml.v3.Node.
	for end := len(name); end > strings.LastIndexByte(name, '/') && end > 0; end = strings.LastIndexByte(name[:end], '.') {
		if !strings.Contains(name, "/") && strings.Contains(name[:end], ".") {
			continue
		}
		var failure error
		if places, failure = v.packagesMeant(name[:end], req.Imports, end == len(name)); len(within(places, pinned)) > 0 {
			return within(places, pinned), strings.TrimPrefix(name[end:], "."), nil
		}
		err = cmp.Or(failure, err)
	}
	if err != nil || strings.Contains(name, "/") {
		return nil, "", err
	}
	if pinned != nil {
		return v.packagesOf(pinned), name, nil
	}
	return v.seenFrom(req, name), name, nil
}

// moduleOf returns the path of the required module that a package lies in, or else the path as it is.
func (v *view) moduleOf(importPath string) string {
	best := ""
	for _, m := range v.modules {
		if gomod.Within(importPath, m.path) && len(m.path) > len(best) {
			best = m.path
		}
	}
	return cmp.Or(best, importPath)
}

func within(places []place, m *module) []place {
	return slices.DeleteFunc(slices.Clone(places), func(p place) bool { return m != nil && p.module != m })
}

// packagesMeant reads an import path, or a package's name: as a file imports it, else wherever there is one.
// With pathFirst, "errors" is only the standard library's.
func (v *view) packagesMeant(qualifier string, imports []deps.Import, pathFirst bool) ([]place, error) {
	if !token.IsIdentifier(qualifier) {
		p, ok, err := v.locate(qualifier)
		if !ok {
			return nil, cmp.Or(err, v.notRequired(qualifier))
		}
		return []place{p}, nil
	}
	for _, imported := range imports {
		// Local is only a guess at the name of a package that the import does not rename.
		if imported.Local != qualifier && imported.Local != gomod.PackageName(imported.Specifier) {
			continue
		}
		switch p, ok, err := v.locate(imported.Specifier); {
		case ok && (imported.Local == qualifier || p.name == qualifier):
			return []place{p}, nil
		case imported.Local == qualifier:
			return nil, cmp.Or(err, v.notRequired(imported.Specifier))
		}
	}
	if token.IsExported(qualifier) {
		return nil, nil
	}
	p, ok, err := v.locate(qualifier)
	if ok && pathFirst {
		return []place{p}, nil
	}
	return v.packagesNamed(qualifier), err
}

// seenFrom returns the packages in which a file may have met a name without a qualifier.
func (v *view) seenFrom(req deps.Request, name string) (places []place) {
	imports := req.Imports
	if req.From != "" && !token.IsExported(name) {
		imports = []deps.Import{{Specifier: "builtin"}}
	}
	for _, imported := range imports {
		if p, ok, _ := v.locate(imported.Specifier); ok && !slices.Contains(places, p) {
			places = append(places, p)
		}
	}
	return places
}

// inPackage finds "Name", "Type.Member" or with "" the package, for this system or else for another.
func (v *view) inPackage(p place, name string) (target, bool) {
	top, member, _ := strings.Cut(name, ".")
	for _, s := range v.systems(p) {
		if name == "" && len(v.contentsOf(p, s).Entries) > 0 {
			return target{place: p, system: s}, true
		}
		t, ok := v.topLevel(p, s, top)
		if ok && member != "" {
			members := v.membersOf(t)
			at := slices.IndexFunc(members, func(m target) bool { return m.Name == member })
			if ok = at >= 0; ok {
				t = members[at]
			}
		}
		if ok {
			return t, true
		}
	}
	return target{place: p, system: v.env.system}, name == ""
}

func (v *view) topLevel(p place, s system, name string) (target, bool) {
	entries := v.contentsOf(p, s).Entries
	at := slices.IndexFunc(entries, func(e entry) bool { return e.Owner == "" && e.Name == name })
	if at < 0 {
		return target{}, false
	}
	return target{place: p, system: s, entry: &entries[at]}, true
}

// near suggests the public names of a package, or the members of a type, that are most like a wrong one.
func (v *view) near(p place, name string) (refs []string) {
	candidates := v.declaredIn(target{place: p, system: v.env.system})
	top, member, _ := strings.Cut(name, ".")
	if owner, ok := v.topLevel(p, v.env.system, top); ok {
		candidates, top = v.membersOf(owner), member
	}
	matcher := deps.NewMatcher(top)
	likeness := func(t target) int {
		switch tier := matcher.Tier(t.Name); {
		case !isVisible(t):
			return int(deps.NoMatch)
		case tier > deps.ExactFolded && matcher.IsNear(t.Name):
			return int(deps.Prefix)
		case tier == deps.Prefix || tier == deps.NoMatch && len(t.Name) > 3 && strings.Contains(top, t.Name):
			return int(deps.Substring)
		default:
			return int(tier)
		}
	}
	candidates = slices.DeleteFunc(candidates, func(t target) bool { return likeness(t) == int(deps.NoMatch) })
	slices.SortStableFunc(candidates, func(a, b target) int {
		return cmp.Or(likeness(a)-likeness(b), len(a.fullName())-len(b.fullName()))
	})
	for _, t := range candidates[:min(len(candidates), maxNear)] {
		refs = append(refs, t.ref())
	}
	return refs
}

// nearPackages mends the last element of an import path, and keeps what follows it.
func (v *view) nearPackages(name string) (refs []string) {
	qualifier, _, _ := strings.Cut(name, "#")
	folder, last := path.Split(qualifier)
	last, _, _ = strings.Cut(last, ".")
	matcher := deps.NewMatcher(last)
	for _, m := range v.modules {
		if folder == "" || !gomod.Within(path.Clean(folder), m.path) && (m.path != standardPath || !gomod.IsStandard(folder)) {
			continue
		}
		for _, p := range v.packagesOf(m) {
			if matcher.IsNear(path.Base(p.path)) {
				refs = append(refs, p.path+name[len(folder)+len(last):])
			}
		}
	}
	return refs
}
