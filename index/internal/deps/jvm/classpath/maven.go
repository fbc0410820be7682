package classpath

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"skel/index/internal/deps/jvm/repository"
	"skel/index/internal/deps/jvm/repository/pom"
)

const pomName = "pom.xml"

// A reactor is the project's own POMs, in front of the local repository.
type reactor struct {
	cp      *Classpath
	modules []*mavenModule
	// byFile has nil for a file that could not be read.
	byFile     map[string]*mavenModule
	byPOM      map[*pom.POM]*mavenModule
	byArtifact map[string][]*mavenModule
	// runs are by the folder that holds .mvn, relative to the root.
	runs map[string]*run
	// parsed has the POMs of the repository, and nil for one that could not be read.
	parsed map[pom.ID]*pom.POM
	// versions are by a group and an artifact, the highest first.
	versions map[pom.ID][]string
}

type mavenModule struct {
	// file is relative to the root.
	file string
	pom  *pom.POM
	run  *run
}

func (m *mavenModule) dir() string { return m.run.cp.inRoot(path.Dir(m.file)) }

func (m *mavenModule) model() *pom.Model { return m.run.builder.Project(m.pom, m.dir()) }

func (cp *Classpath) addMaven(ctx context.Context) {
	r := &reactor{
		cp: cp, byFile: map[string]*mavenModule{}, byPOM: map[*pom.POM]*mavenModule{}, byArtifact: map[string][]*mavenModule{},
		runs: map[string]*run{}, parsed: map[pom.ID]*pom.POM{}, versions: map[pom.ID][]string{},
	}
	for _, file := range cp.buildFiles(pomName) {
		r.load(file)
	}
	for _, module := range r.modules {
		if ctx.Err() == nil {
			r.addModule(module)
		}
	}
	cp.reportMissing("the local Maven repository", "run mvn dependency:resolve")
}

// load reads one of the project's POMs and those of its modules.
func (r *reactor) load(file string) {
	if _, tried := r.byFile[file]; tried || !fs.ValidPath(file) {
		return
	}
	r.byFile[file] = nil
	whole := r.cp.inRoot(file)
	r.cp.watch(whole)
	parsed, err := repository.ReadPOM(whole)
	if parsed != nil && !r.cp.insideRoot(whole) {
		err = errors.New("it is a link out of the root")
	}
	if err != nil {
		r.cp.problem("cannot read %s: %v; correct it, or pass --classpath", file, err)
		return
	}
	module := &mavenModule{file: file, pom: parsed, run: r.runFor(path.Dir(file))}
	r.modules = append(r.modules, module)
	r.byFile[file], r.byPOM[parsed] = module, module
	r.byArtifact[parsed.Artifact] = append(r.byArtifact[parsed.Artifact], module)
	for _, name := range module.run.builder.Modules(parsed, module.dir()) {
		r.load(module.pomAt(name))
	}
}

// pomAt returns the file that a module's name or a relativePath leads to.
func (m *mavenModule) pomAt(relative string) string {
	file := path.Join(path.Dir(m.file), strings.ReplaceAll(relative, `\`, "/"))
	if path.Ext(file) != ".xml" {
		return path.Join(file, pomName)
	}
	return file
}

// is reports whether the module is an artifact. A version may still be a property, such as ${revision}.
func (m *mavenModule) is(id pom.ID) bool {
	own := m.pom.ID
	if own.Group != id.Group || own.Artifact != id.Artifact {
		return false
	}
	return own.Version == id.Version || strings.Contains(own.Version+id.Version, "${") ||
		repository.IsRange(id.Version) && repository.InRange(own.Version, id.Version)
}

// module finds the project's own artifact.
func (r *reactor) module(id pom.ID) *mavenModule {
	for _, module := range r.byArtifact[id.Artifact] {
		if module.is(id) {
			return module
		}
	}
	return nil
}

// Parent implements pom.Source.
func (r *reactor) Parent(child *pom.POM) *pom.POM {
	id := child.Parent
	if module := r.byPOM[child]; module != nil && child.ParentPath != "" {
		if near := r.byFile[module.pomAt(child.ParentPath)]; near != nil && near.is(id) {
			return near.pom
		}
	}
	if repository.IsRange(id.Version) {
		if version := r.highest(id, []string{id.Version}); version != "" {
			id.Version = version
		}
	}
	return r.Read(id)
}

// Read implements pom.Source.
func (r *reactor) Read(id pom.ID) *pom.POM {
	if module := r.module(id); module != nil {
		return module.pom
	}
	if parsed, tried := r.parsed[id]; tried {
		return parsed
	}
	r.parsed[id] = nil
	c := coordinateOf(id)
	if !c.Complete() || !r.cp.watch(r.cp.Stores.InMaven(c, repository.POM)) {
		r.cp.lacks(c.String())
		return nil
	}
	file := r.cp.Stores.InMaven(c, repository.POM)
	parsed, err := repository.ReadPOM(file)
	if err != nil {
		r.cp.problem("cannot read %s: %v; delete it and run mvn dependency:resolve", file, err)
		return nil
	}
	r.parsed[id] = parsed
	return parsed
}

// highest returns the highest version of an artifact that is on this machine and in all of the ranges, or "".
func (r *reactor) highest(id pom.ID, ranges []string) string {
	for _, version := range r.versionsOf(id) {
		if inAll(version, ranges) {
			return version
		}
	}
	return ""
}

func inAll(version string, ranges []string) bool {
	return !slices.ContainsFunc(ranges, func(intervals string) bool { return !repository.InRange(version, intervals) })
}

func (r *reactor) versionsOf(id pom.ID) []string {
	id.Version = ""
	versions, known := r.versions[id]
	c := repository.Coordinate{Group: id.Group, Artifact: id.Artifact, Version: "0"}
	if known || !c.Complete() {
		return versions
	}
	dir := filepath.Dir(filepath.Dir(r.cp.Stores.InMaven(c, repository.POM)))
	r.cp.watch(dir)
	entries, _ := os.ReadDir(dir) // without any, the caller reports the artifact as missing
	for _, entry := range entries {
		c.Version = entry.Name()
		if !entry.Type().IsRegular() && c.Complete() && r.cp.watch(r.cp.Stores.InMaven(c, repository.POM)) {
			versions = append(versions, c.Version)
		}
	}
	for _, module := range r.byArtifact[id.Artifact] {
		if module.pom.Group == id.Group && !strings.Contains(module.pom.Version, "${") {
			versions = append(versions, module.pom.Version)
		}
	}
	slices.SortFunc(versions, func(a, b string) int { return repository.CompareVersions(b, a) })
	r.versions[id] = versions
	return versions
}

// coordinateOf copies, since the parts of an ID keep the whole text of their POM in memory.
func coordinateOf(id pom.ID) repository.Coordinate {
	return repository.Coordinate{Group: strings.Clone(id.Group), Artifact: strings.Clone(id.Artifact), Version: strings.Clone(id.Version)}
}

func (r *reactor) addModule(module *mavenModule) {
	dir := path.Dir(module.file)
	var sources []string
	for _, name := range []string{"src/main/java", "src/main/scala", "src/main/kotlin"} {
		sources = append(sources, r.cp.inRoot(path.Join(dir, name)))
	}
	r.cp.addClasses(r.cp.inRoot(path.Join(dir, "target/classes")), sources, dir)
	r.addTree(mediate(module), module)
}

// addTree lists each artifact before what it brought in, as Maven does.
func (r *reactor) addTree(node *dependency, module *mavenModule) {
	for _, child := range node.children {
		r.addArtifact(child, module)
		r.addTree(child, module)
	}
}

func (r *reactor) addArtifact(d *dependency, module *mavenModule) {
	c, id := coordinateOf(d.ID), identityOf(&d.Dependency)
	modules := []string{path.Dir(module.file)}
	suffix := repository.Jar
	if id.classifier != "" {
		suffix = "-" + id.classifier + suffix
	}
	switch property := d.Unexpanded(); {
	case id.extension != "jar" || r.module(d.ID) != nil:
	case property != "":
		r.cp.problem("%s:%s is left out: ${%s} has no value outside a running Maven; put -D%[3]s=VALUE in %s", d.Group, d.Artifact, property, repository.MavenConfig)
	case d.Scope == "system":
		if file := absolute(module.dir(), d.SystemPath); d.SystemPath != "" && r.cp.watch(file) {
			r.cp.add(Entry{Path: file, Modules: modules})
		} else {
			r.cp.problem("the systemPath of %s, %q, does not exist", c, d.SystemPath)
		}
	case c.Complete() && !strings.ContainsAny(suffix, `/\`) && r.cp.watch(r.cp.Stores.InMaven(c, suffix)):
		r.cp.add(Entry{Path: r.cp.Stores.InMaven(c, suffix), Coordinate: c, Modules: modules})
	default:
		r.cp.lacks(c.String())
	}
}
