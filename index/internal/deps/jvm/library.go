package jvm

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"skel/index/internal/deps/jvm/archive"
	"skel/index/internal/deps/jvm/catalog"
	"skel/index/internal/deps/jvm/classfile"
	"skel/index/internal/deps/jvm/classpath"
	"skel/index/internal/deps/jvm/notation"
	"skel/index/internal/deps/jvm/repository"
)

// maxParsedClasses bounds the classes that one library keeps parsed.
const maxParsedClasses = 1000

// A library is one entry of the classpath and what has been learned of it.
type library struct {
	classpath.Entry
	stores repository.Stores
	stamp  *archive.Stamp
	contents
}

// contents is all that a change of the library's file makes void.
type contents struct {
	// files is nil exactly when err says why.
	files *archive.Archive
	err   error
	// The rest is filled in when first needed.
	catalog    *catalog.Catalog
	identity   *repository.Coordinate
	exported   map[string]bool
	objects    map[string][]string // Scala's package objects, by package
	parsed     map[string]*class
	stubs      map[string]parsedStub // by top-level class
	units      map[string]unitFacts  // likewise
	sourcesJar *sourcesJar
}

// A class is a class file and where it came from.
type class struct {
	*classfile.Class
	library *library
}

// open brings the list of files up to date.
func (lib *library) open() {
	// A folder's stamp does not cover its subfolders, so a folder is listed every time.
	if lib.stamp != nil && !lib.stamp.IsDir() && !lib.stamp.Changed() {
		return
	}
	lib.stamp = archive.NewStamp(lib.Path)
	open := func(path string) (*archive.Archive, error) { return archive.OpenJarFor(path, lib.Release) }
	if lib.stamp.IsDir() {
		open = archive.OpenFolder
	} else if filepath.Base(lib.Path) == classpath.ImageName {
		open = archive.OpenImage
	}
	files, err := open(lib.Path)
	if err != nil || lib.files == nil || !lib.stamp.IsDir() || files.Fingerprint != lib.files.Fingerprint {
		lib.contents = contents{files: files, err: err}
	}
}

func (lib *library) has(name string) bool { return lib.files.Has(name + archive.ClassSuffix) }

func (lib *library) load(name string) (*class, error) {
	if known := lib.parsed[name]; known != nil {
		return known, nil
	}
	data, err := lib.files.Read(name+archive.ClassSuffix, nil)
	if err != nil {
		return nil, err
	}
	parsed, err := classfile.Parse(data)
	if err != nil {
		return nil, err
	}
	if lib.parsed == nil || len(lib.parsed) >= maxParsedClasses {
		lib.parsed = map[string]*class{}
	}
	lib.parsed[name] = &class{parsed, lib}
	return lib.parsed[name], nil
}

// coordinate is zero when nothing tells it.
func (lib *library) coordinate() repository.Coordinate {
	if lib.identity == nil {
		lib.identity = &repository.Coordinate{}
		if lib.JDK == "" && !lib.stamp.IsDir() {
			*lib.identity = lib.stores.Identify(lib.Path, lib.Coordinate, lib.files)
		}
	}
	return *lib.identity
}

// exports is false for the JDK's internal packages.
func (lib *library) exports(class string) bool {
	if lib.JDK != "" && lib.exported == nil {
		lib.exported = catalog.Exported(lib.files)
	}
	return lib.exported == nil || lib.exported[path.Dir(class)]
}

func (lib *library) packageObjectsOf(pkg string) []string {
	if lib.objects == nil && lib.JDK == "" {
		lib.objects = map[string][]string{}
		for _, file := range lib.files.Names {
			if name, ok := strings.CutSuffix(file, "$"+archive.ClassSuffix); ok && notation.IsPackageObject(name) {
				lib.objects[path.Dir(name)] = append(lib.objects[path.Dir(name)], name)
			}
		}
	}
	return lib.objects[pkg]
}

// origin names the library of a class, or with no class the library as a whole.
func (v *view) origin(lib *library, class string) string {
	if lib.JDK != "" {
		if module := lib.files.Module(class + archive.ClassSuffix); module != "" {
			return module + "@" + lib.JDK
		}
		return "jdk@" + lib.JDK
	}
	if c := lib.coordinate(); c.Complete() {
		return c.String()
	}
	return v.label(lib)
}

// label names a library by its file: briefly, since a jar's own name says enough.
func (v *view) label(lib *library) string {
	if inside, ok := v.inRoot(lib.Path); ok {
		return inside
	}
	if lib.stamp.IsDir() || lib.JDK != "" {
		return lib.Path
	}
	return filepath.Base(lib.Path)
}

func (v *view) inRoot(file string) (string, bool) {
	inside, err := filepath.Rel(v.provider.config.Root, file)
	return filepath.ToSlash(inside), err == nil && filepath.IsLocal(inside)
}

// librariesNamed finds libraries by origin, "group:artifact", artifact, file name or JDK module.
func (v *view) librariesNamed(name string) (named []*library) {
	for _, lib := range v.libraries {
		c := lib.coordinate()
		names := []string{v.origin(lib, ""), filepath.Base(lib.Path), c.Artifact, c.Group + ":" + c.Artifact, lib.Coordinate.String()}
		if lib.JDK != "" {
			names = []string{"jdk", names[0]}
		}
		if name != ":" && slices.Contains(names, name) || lib.module(name) != "" {
			named = append(named, lib)
		}
	}
	return named
}

// module returns the JDK's module that name stands for, with or without the version, or "".
func (lib *library) module(name string) string {
	if lib.JDK == "" {
		return ""
	}
	return lib.files.Module(strings.TrimSuffix(name, "@"+lib.JDK) + "/module-info" + archive.ClassSuffix)
}
