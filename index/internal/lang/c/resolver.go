package c

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"skel/index/internal/lang"
	"skel/index/internal/lang/byname"
)

// sameFolder is the import that leads to the sources beside a file.
const sameFolder = "%folder"

// A resolver knows no build's include paths. It takes the files whose paths end as the include does.
type resolver struct {
	project  lang.Project
	all      []string
	byFolder map[string][]string
	byName   map[string][]string
}

func newResolver(project lang.Project) lang.Resolver {
	r := &resolver{project: project, byFolder: map[string][]string{}, byName: map[string][]string{}}
	for _, file := range project.Paths() {
		switch path.Ext(file) {
		case ".c":
			r.byFolder[path.Dir(file)] = append(r.byFolder[path.Dir(file)], file)
		case ".h", ".cc", ".cpp", ".cxx", ".hpp", ".hh", ".hxx":
		default:
			continue
		}
		r.all, r.byName[path.Base(file)] = append(r.all, file), append(r.byName[path.Base(file)], file)
	}
	return r
}

// Resolve takes an include as it is written, with "<" before one of the system.
func (r *resolver) Resolve(from, spec string) lang.Resolution {
	switch spec {
	case sameFolder:
		return lang.Resolution{Files: r.byFolder[path.Dir(from)], External: true}
	case byname.AllFiles:
		return lang.Resolution{Files: r.all}
	}
	name, isSystem := strings.CutPrefix(strings.TrimSuffix(spec, ">"), "<")
	if beside := path.Join(path.Dir(from), name); !isSystem && r.project.Has(beside) {
		return lang.Resolution{Files: []string{beside}}
	}
	var found []string
	for _, file := range r.byName[path.Base(name)] {
		folder, fits := strings.CutSuffix("/"+file, "/"+name)
		// A system's header is the project's only if it lies where headers are looked for.
		if fits && file != from && (!isSystem || strings.Contains(name, "/") || folder == "" || strings.HasPrefix(path.Base(folder), "inc")) {
			found = append(found, file)
		}
	}
	if len(found) == 0 {
		return lang.Resolution{External: true}
	}
	return lang.Resolution{Files: []string{slices.MaxFunc(found, func(a, b string) int {
		return cmp.Or(sharedFolders(a, from)-sharedFolders(b, from), len(b)-len(a))
	})}}
}

func sharedFolders(a, b string) (folders int) {
	for i := 0; i < min(len(a), len(b)) && a[i] == b[i]; i++ {
		if a[i] == '/' {
			folders++
		}
	}
	return folders
}
