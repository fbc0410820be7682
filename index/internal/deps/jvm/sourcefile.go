package jvm

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"skel/index/internal/deps/jvm/archive"
	"skel/index/internal/deps/jvm/classpath"
	"skel/index/internal/deps/jvm/notation"
	"skel/index/internal/deps/jvm/repository"
	"skel/index/internal/facts"
	"skel/index/internal/workspace"
)

// maxParsedSources bounds the files that one sources jar keeps parsed.
const maxParsedSources = 64

// A sourcesJar is a library's sources jar, or the JDK's src.zip.
type sourcesJar struct {
	path   string
	stamp  *archive.Stamp
	files  *archive.Archive
	parsed map[string]*sourceFile
}

// A sourceFile is the text that a class was compiled from.
type sourceFile struct {
	// name is relative to the root if the file is inside it, else its path in its archive.
	name       string
	provenance string
	text       string
	// facts is nil for a language whose classes are not matched to their source.
	facts *facts.File
	// stub marks what was written from a Scala signature. It has no text, and its name and lines mean nothing.
	stub bool
}

// sourceOf finds a class's declaration in source, or returns nil.
func (v *view) sourceOf(c *class) *sourceClass {
	source, known := v.sources[c]
	if known {
		return source
	}
	source, err := v.findSource(c)
	if err != nil {
		v.note("%v", err)
	}
	v.sources[c] = source
	return source
}

// sourcePath is where a class's source lies if folders follow packages.
func sourcePath(c *class) string {
	name := c.SourceFile
	if name != path.Base(name) || strings.Contains(name, `\`) || !classpath.IsSource(name) {
		name, _, _ = strings.Cut(path.Base(c.Name), "$")
		if c.Scala {
			name += ".scala"
		} else {
			name += ".java"
		}
	}
	return path.Join(path.Dir(c.Name), name)
}

func (v *view) findSource(c *class) (*sourceClass, error) {
	if file := v.looseSource(c); file != "" {
		text, err := repository.ReadText(file)
		if err != nil {
			return nil, fmt.Errorf("cannot read %s: %w", file, err)
		}
		name, inside := v.inRoot(file)
		if !inside {
			name = sourcePath(c)
		}
		return locate(v.parseSource(name, "source file", text), c), nil
	}
	jar, err := v.sourcesJarOf(c.library)
	if jar == nil {
		return nil, err
	}
	for _, name := range jar.candidates(c) {
		file, err := v.readSource(jar, name)
		if err != nil {
			return nil, fmt.Errorf("cannot read %s in %s: %w; delete it and download it again", name, jar.path, err)
		}
		if source := locate(file, c); source != nil {
			return source, nil
		}
	}
	return nil, nil
}

// candidates lists the files that may declare a class. Scala and Kotlin let a file lie in any folder.
func (jar *sourcesJar) candidates(c *class) []string {
	usual := sourcePath(c)
	if name := path.Join(c.library.files.Module(c.Name+archive.ClassSuffix), usual); jar.files.Has(name) {
		return []string{name}
	}
	var placed, elsewhere []string
	base := "/" + path.Base(usual)
	for _, name := range jar.files.Names {
		switch {
		case !strings.HasSuffix(name, base) && name != base[1:]:
		case strings.HasSuffix(name, "/"+usual):
			placed = append(placed, name)
		default:
			elsewhere = append(elsewhere, name)
		}
	}
	return append(placed, elsewhere...)
}

// sourcesPath looks for a library's sources jar. It looks every time, since one may be downloaded at any moment.
func (lib *library) sourcesPath() string {
	for _, file := range lib.Sources {
		if info, err := os.Stat(file); err == nil && !info.IsDir() {
			return file
		}
	}
	if lib.JDK != "" || lib.stamp.IsDir() {
		return ""
	}
	return lib.stores.SourcesOf(lib.Path, lib.coordinate())
}

func (v *view) sourcesJarOf(lib *library) (*sourcesJar, error) {
	if jar := lib.sourcesJar; jar != nil && !jar.stamp.Changed() {
		return jar, nil
	} else if jar != nil {
		jar.files.Release()
	}
	lib.sourcesJar = nil
	if v.withoutSources[lib] {
		return nil, nil
	}
	file := lib.sourcesPath()
	if file == "" {
		v.withoutSources[lib] = true
		return nil, nil
	}
	stamp := archive.NewStamp(file)
	files, err := archive.OpenJar(file)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w; delete it and download it again", file, err)
	}
	lib.sourcesJar = &sourcesJar{path: file, stamp: stamp, files: files}
	return lib.sourcesJar, nil
}

func (v *view) readSource(jar *sourcesJar, name string) (*sourceFile, error) {
	if file := jar.parsed[name]; file != nil {
		return file, nil
	}
	text, err := jar.files.Read(name, nil)
	if err == nil {
		text, err = workspace.Decode(text)
	}
	if err != nil {
		return nil, err
	}
	if jar.parsed == nil || len(jar.parsed) >= maxParsedSources {
		jar.parsed = map[string]*sourceFile{}
	}
	jar.parsed[name] = v.parseSource(name, filepath.Base(jar.path), text)
	return jar.parsed[name], nil
}

func (v *view) parseSource(name, provenance string, text []byte) *sourceFile {
	file := &sourceFile{name: name, provenance: provenance, text: string(text)}
	if path.Ext(name) == ".kt" { // only its metadata would tell which declaration a compiled member comes from
		return file
	}
	for _, language := range v.provider.config.Languages {
		if slices.Contains(language.Extensions, path.Ext(name)) {
			extractor := language.NewExtractor(nil)
			file.facts = extractor.Extract(name, text)
			extractor.Close()
		}
	}
	return file
}

// looseSource is the file on disk that a class of the project's own making was compiled from, or "".
func (v *view) looseSource(c *class) string {
	lib := c.library
	if _, inside := v.inRoot(lib.Path); lib.JDK != "" || !inside && !lib.stamp.IsDir() {
		return ""
	}
	usual := sourcePath(c)
	for _, dir := range slices.Concat(lib.Sources, conventionalSources(lib.Path)) {
		if file := filepath.Join(dir, filepath.FromSlash(usual)); filepath.IsLocal(usual) && archive.NewStamp(file).Exists() {
			return file
		}
	}
	var namesakes []string
	base := path.Base(usual)
	for _, file := range v.project.Files {
		if !strings.HasSuffix(file, base) || path.Base(file) != base {
			continue
		}
		if strings.HasSuffix("/"+file, "/"+usual) {
			namesakes = []string{file}
			break
		}
		namesakes = append(namesakes, file)
	}
	// Away from its package's folder, a file must at least name the package.
	for _, name := range namesakes {
		file := filepath.Join(v.provider.config.Root, filepath.FromSlash(name))
		if strings.HasSuffix("/"+name, "/"+usual) {
			return file
		}
		if text, err := repository.ReadText(file); err == nil && strings.Contains(string(text), "package "+notation.Package(c.Name)) {
			return file
		}
	}
	return ""
}

// conventionalSources are the source folders of the module whose Maven, sbt or Gradle output is dir.
func conventionalSources(dir string) (sources []string) {
	slashed := filepath.ToSlash(dir)
	at := max(strings.LastIndex(slashed, "/target/"), strings.LastIndex(slashed, "/build/classes/"))
	if at < 0 {
		return nil
	}
	for _, language := range []string{"java", "scala", "kotlin"} {
		sources = append(sources, filepath.Join(dir[:at], "src", "main", language))
	}
	return sources
}

// checkAge puts a banner on the answer if the class is older than its source.
func (v *view) checkAge(c *class) {
	if v.stale {
		return
	}
	file := v.looseSource(c)
	if file == "" {
		return
	}
	compiled := c.library.Path
	if c.library.stamp.IsDir() {
		compiled = filepath.Join(compiled, filepath.FromSlash(c.Name)+archive.ClassSuffix)
	}
	source, sourceErr := os.Stat(file)
	output, outputErr := os.Stat(compiled)
	if cmp.Or(sourceErr, outputErr) != nil || !source.ModTime().After(output.ModTime()) {
		return
	}
	if inside, ok := v.inRoot(file); ok {
		file = inside
	}
	v.stale = true
	v.notes = slices.Insert(v.notes, 0, fmt.Sprintf("stale: the classes in %s are older than %s; compile again", v.label(c.library), file))
}
