package csharp

import (
	"cmp"
	"math"
	"path"
	"slices"
	"strings"
	"sync"

	"skel/index/internal/lang"
)

type resolver struct {
	project    lang.Project
	projects   projects
	namespaces map[string]*namespace
	parts      map[inProject][]string // by partMark and name
	usings     map[string][]string    // by project: the namespaces of its global usings
	usingFiles map[string][]string    // by project: the files with global aliases or static usings
	views      sync.Map               // inProject to the files that a spec leads to from there
}

type inProject struct{ project, name string }

// A namespace lists its files, with each partial type's main part before the others.
type namespace struct {
	files []string
	// declaring holds the project of each name. If two projects declare one, the namespace is scattered.
	declaring map[string]string
	scattered bool
}

// newResolver finds files by the namespaces that they declare, wherever they lie.
func newResolver(p lang.Project) lang.Resolver {
	r := &resolver{project: p, projects: readProjects(p), namespaces: map[string]*namespace{}, parts: map[inProject][]string{},
		usings: map[string][]string{}, usingFiles: map[string][]string{}}
	var files []string
	for _, file := range p.Paths() {
		if path.Ext(file) == extension {
			files = append(files, file)
		}
	}
	// Order.cs is the main part beside Order.Async.cs and OrderExtensions.cs.
	slices.SortStableFunc(files, func(a, b string) int { return cmp.Compare(len(path.Base(a)), len(path.Base(b))) })
	for _, file := range files {
		r.add(file)
	}
	return r
}

func (r *resolver) add(file string) {
	project, homes := r.projects.of(file), []string{r.project.Package(file)}
	var names []string
	for _, name := range slices.Compact(r.project.Exports(file)) {
		opened, isUsing := strings.CutPrefix(name, globalUsingMark)
		switch home, isNamespace := strings.CutPrefix(name, namespaceMark); {
		case isNamespace:
			homes = append(homes, home)
		case isUsing && opened == "":
			r.usingFiles[project] = append(r.usingFiles[project], file)
		case isUsing:
			r.usings[project] = append(r.usings[project], opened)
		case strings.HasPrefix(name, partMark):
			r.parts[inProject{project, name}] = append(r.parts[inProject{project, name}], file)
		default:
			names = append(names, name)
		}
	}
	if len(names) == 0 || slices.Contains(r.usingFiles[project], file) && homes[0] == "" {
		return
	}
	for _, home := range homes {
		if r.namespaces[home] == nil {
			r.namespaces[home] = &namespace{declaring: map[string]string{}}
		}
		n := r.namespaces[home]
		n.files = append(n.files, file)
		for _, name := range names {
			other, isDeclared := n.declaring[name]
			n.declaring[name], n.scattered = project, n.scattered || isDeclared && other != project
		}
	}
}

func (r *resolver) Resolve(from, spec string) lang.Resolution {
	project := r.projects.of(from)
	if strings.HasPrefix(spec, partMark) {
		return lang.Resolution{Files: r.parts[inProject{project, spec}]}
	}
	if spec == globalsSpec {
		return lang.Resolution{Files: r.view(inProject{project, spec}, r.globalFiles), External: true}
	}
	if strings.HasPrefix(spec, staticSpec) {
		return lang.Resolution{Files: r.view(inProject{project, spec}, r.declaringFiles), External: true}
	}
	spec, isMaybe := strings.CutPrefix(spec, maybeSpec)
	spec, isRooted := strings.CutPrefix(spec, rootedSpec)
	// A using before the file's namespace is not relative to it, and is far more common than one inside.
	if isRooted || !isMaybe && r.namespaces[spec] != nil {
		return lang.Resolution{Files: r.filesOf(inProject{project, spec}), External: true}
	}
	for outer := r.project.Package(from); ; outer = parentOf(outer) {
		if files := r.filesOf(inProject{project, join(outer, spec)}); len(files) > 0 || outer == "" {
			return lang.Resolution{Files: files, External: !isMaybe}
		}
	}
}

// view returns one list for all who ask the same.
func (r *resolver) view(key inProject, list func(inProject) []string) []string {
	known, ok := r.views.Load(key)
	if !ok {
		known, _ = r.views.LoadOrStore(key, list(key))
	}
	return known.([]string)
}

// filesOf returns the files of a namespace. Where it matters, those of the nearest project come first. One that is not
// referred to comes last rather than not at all, since builds have many ways to bring it in.
func (r *resolver) filesOf(key inProject) []string {
	n := r.namespaces[key.name]
	switch {
	case n == nil:
		return nil
	case !n.scattered:
		return n.files
	}
	return r.view(key, func(key inProject) []string {
		distances := r.projects.distances(key.project)
		distance := make(map[string]int, len(n.files))
		for _, file := range n.files {
			d, isSeen := distances[r.projects.of(file)]
			if !isSeen {
				d = math.MaxInt
			}
			distance[file] = d
		}
		return slices.SortedStableFunc(slices.Values(n.files), func(a, b string) int { return cmp.Compare(distance[a], distance[b]) })
	})
}

// declaringFiles returns those of the type that a staticSpec names.
func (r *resolver) declaringFiles(key inProject) (files []string) {
	full := strings.TrimPrefix(key.name, staticSpec)
	name := full[strings.LastIndexByte(full, '.')+1:]
	for _, file := range r.filesOf(inProject{key.project, parentOf(full)}) {
		if slices.Contains(r.project.Exports(file), name) {
			files = append(files, file)
		}
	}
	return files
}

// globalFiles returns the files whose names a project's global usings make visible.
func (r *resolver) globalFiles(key inProject) []string {
	files := slices.Clone(r.usingFiles[key.project])
	opened := slices.Concat(r.usings[key.project], r.projects[key.project].usings)
	slices.Sort(opened)
	for _, name := range slices.Compact(opened) {
		files = append(files, r.filesOf(inProject{key.project, name})...)
	}
	return files
}
