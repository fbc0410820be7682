// Package jvm holds what Java, Scala and Kotlin share: one space of packages, the way from a qualified name to
// a declaration, and the writing of a declaration's header. It knows no grammar, and no classpath.
package jvm

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"sync"

	"skel/index/internal/lang"
)

// Wildcard is the last part of a spec that asks for all of a package, or for the members of a type.
// Any other spec is the qualified name of a declaration.
const Wildcard = "*"

// Family is that of the languages of the JVM.
const Family lang.Family = "jvm"

// packageOnly starts a spec that asks for all of a package, and for nothing if the name is an object's.
const packageOnly = "only "

// Exports with these prefixes are no names. They say that the file adds to a package below its own.
const (
	// PackagingMark starts the name of a package whose body is in the file, among other things.
	PackagingMark = "package "
	// PackageObjectMark starts the name of a package whose members are those of the file as a whole.
	PackageObjectMark = "package object "
)

type resolver struct {
	project  lang.Project
	packages map[string]*pkg
}

// A pkg lists files in the order of their paths.
type pkg struct {
	files     []string
	objects   []string            // those that hold its package object
	declaring map[string][]string // by top-level name
	scattered bool                // two files declare one name, as in two modules of a build
	views     sync.Map            // a folder to the files as they are seen from there
}

// NewResolver finds files by the packages that they declare, wherever they lie.
func NewResolver(project lang.Project) lang.Resolver {
	r := &resolver{project: project, packages: map[string]*pkg{}}
	for _, file := range project.Paths() {
		if extension := path.Ext(file); extension == ".java" || extension == ".scala" || extension == ".kt" {
			r.add(file)
		}
	}
	return r
}

func (r *resolver) add(file string) {
	own, exports := r.project.Package(file), r.project.Exports(file)
	var names, homes []string
	for _, name := range exports {
		if inner, ok := strings.CutPrefix(name, PackageObjectMark); ok {
			p := r.pkg(Join(own, inner))
			p.objects = append(p.objects, file)
		} else if inner, ok := strings.CutPrefix(name, PackagingMark); ok {
			homes = append(homes, Join(own, inner))
		} else if name != "" {
			names = append(names, name)
		}
	}
	if len(names) > 0 || own == "" {
		homes = append(homes, own)
	}
	for _, home := range slices.Compact(homes) {
		p := r.pkg(home)
		p.files = append(p.files, file)
		for _, name := range slices.Compact(slices.Clone(names)) {
			p.declaring[name] = append(p.declaring[name], file)
			p.scattered = p.scattered || len(p.declaring[name]) > 1
		}
	}
}

func (r *resolver) pkg(name string) *pkg {
	if r.packages[name] == nil {
		r.packages[name] = &pkg{declaring: map[string][]string{}}
	}
	return r.packages[name]
}

// Join puts a dot between two names, unless one is empty.
func Join(outer, inner string) string {
	if outer == "" || inner == "" {
		return outer + inner
	}
	return outer + "." + inner
}

func (r *resolver) Resolve(from, spec string) lang.Resolution {
	find := r.absolute
	if name, ok := strings.CutPrefix(spec, packageOnly); ok {
		find, spec = r.wholePackage, name
	}
	spec, rooted := strings.CutPrefix(spec, "_root_.")
	found := find(from, spec)
	if rooted || spec == Wildcard || path.Ext(from) != ".scala" {
		return found
	}
	// Scala's imports may start in an enclosing package.
	for outer := r.project.Package(from); outer != "" && len(found.Files) == 0; outer = outer[:max(0, strings.LastIndexByte(outer, '.'))] {
		if relative := find(from, outer+"."+spec); len(relative.Files) > 0 {
			return relative
		}
	}
	return found
}

func (r *resolver) wholePackage(from, name string) lang.Resolution {
	p := r.packages[name]
	if p == nil {
		return lang.Resolution{External: true}
	}
	isOrdered := p.scattered || name == ""
	if !isOrdered && len(p.objects) == 0 {
		return lang.Resolution{Files: p.files}
	}
	// The order depends only on the longest folder of from that holds any of the package's files.
	folder := from[:strings.LastIndexByte(from, '/')+1]
	for folder != "" && !holdsAny(folder, p.files) && !holdsAny(folder, p.objects) {
		folder = folder[:strings.LastIndexByte(folder[:len(folder)-1], '/')+1]
	}
	known, ok := p.views.Load(folder)
	if !ok {
		files := p.files
		if isOrdered {
			files = nearestFirst(folder, files)
		}
		known, _ = p.views.LoadOrStore(folder, slices.Concat(nearest(folder, p.objects), files))
	}
	return lang.Resolution{Files: known.([]string)}
}

func holdsAny(folder string, sorted []string) bool {
	i, _ := slices.BinarySearch(sorted, folder)
	return i < len(sorted) && strings.HasPrefix(sorted[i], folder)
}

func (r *resolver) absolute(from, spec string) lang.Resolution {
	name, whole := strings.CutSuffix(spec, Wildcard)
	name = strings.TrimSuffix(name, ".")
	if whole && r.packages[name] != nil {
		return r.wholePackage(from, name)
	}
	for end := strings.LastIndexByte(name, '.'); end > 0; end = strings.LastIndexByte(name[:end], '.') {
		p := r.packages[name[:end]]
		if p == nil {
			continue
		}
		top, _, _ := strings.Cut(name[end+1:], ".")
		switch files := p.declaring[top]; {
		case len(files) > 0 && !IsTypeName(top) && isKotlin(from): // a function's overloads may lie in several files
			return lang.Resolution{Files: nearestFirst(from, files)}
		case len(files) > 0:
			return lang.Resolution{Files: nearest(from, files)}
		case len(p.objects) > 0 && r.packages[name] == nil && (IsTypeName(top) || name[end+1:] == top):
			return lang.Resolution{Files: nearest(from, p.objects)}
		case IsTypeName(top):
			return lang.Resolution{} // the package is the project's, so the type should be too
		}
	}
	return lang.Resolution{External: true}
}

func isKotlin(file string) bool { return path.Ext(file) == ".kt" || path.Ext(file) == ".kts" }

func nearest(from string, files []string) []string {
	return nearestFirst(from, files)[:min(1, len(files))]
}

// nearestFirst sorts files by how many folders they share with from. Among equals, the code that Kotlin
// shares between platforms comes first, since it declares what each of them implements.
func nearestFirst(from string, files []string) []string {
	if len(files) < 2 {
		return files
	}
	closeness := func(file string) (points int) {
		if strings.Contains(file, "/common") && isKotlin(file) {
			points = 1
		}
		for i := 0; i < len(file) && i < len(from) && file[i] == from[i]; i++ {
			if file[i] == '/' {
				points += 2
			}
		}
		return points
	}
	return slices.SortedStableFunc(slices.Values(files), func(a, b string) int { return cmp.Compare(closeness(b), closeness(a)) })
}

// Library is that of the JVM's languages.
var Library = lang.Library{Separator: ".", Acting: []string{"java.nio.file", "java.net.http", "java.sql"}, Described: []string{"scala.*"},
	IsStandard: func(pkg string) bool {
		root, _, _ := strings.Cut(pkg, ".")
		return root == "java" || root == "scala" || root == "kotlin"
	}}
