package classpath

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/git-pkgs/pom"

	"skel/index/internal/deps/jvm/repository"
)

const pomName = "pom.xml"

// A reactor is the project's own POMs, in front of the local repository. It is
// the POM library's only source, so that library never reaches the network.
type reactor struct {
	cp       *Classpath
	resolver *pom.Resolver
	jdk      string
	modules  []*mavenModule
	parsed   map[pom.GAV]*pom.POM
}

type mavenModule struct {
	// file is relative to the root.
	file string
	pom  *pom.POM
	// layout is what the POM library does not read.
	layout mavenLayout
}

type mavenLayout struct {
	Modules      []string `xml:"modules>module"`
	Dependencies []struct {
		SystemPath string `xml:"systemPath"`
	} `xml:"dependencies>dependency"`
}

func (cp *Classpath) addMaven(ctx context.Context) {
	r := &reactor{cp: cp, parsed: map[pom.GAV]*pom.POM{}}
	r.resolver = pom.NewResolver(r)
	for _, file := range cp.buildFiles(pomName) {
		if r.jdk == "" {
			jdk, _ := findJDK()
			r.jdk = jdk.JDK
		}
		r.load(file)
	}
	for _, module := range r.modules {
		r.addModule(ctx, module)
	}
	cp.reportMissing("the local Maven repository", "run mvn dependency:resolve")
}

// load reads one of the project's POMs and those of its modules.
func (r *reactor) load(file string) {
	if !fs.ValidPath(file) || slices.ContainsFunc(r.modules, func(m *mavenModule) bool { return m.file == file }) {
		return
	}
	module := &mavenModule{file: file}
	text, err := r.cp.read(r.cp.inRoot(file))
	if err == nil && !r.cp.insideRoot(r.cp.inRoot(file)) {
		err = errors.New("it is a link out of the root")
	}
	if err == nil {
		module.pom, err = r.parse(text)
	}
	if err == nil {
		module.layout, err = repository.UnmarshalXML[mavenLayout](text)
	}
	if err != nil {
		r.cp.problem("cannot read %s: %s; correct it, or pass --classpath", file, strings.TrimPrefix(err.Error(), "pom: parse pom: "))
		return
	}
	r.modules = append(r.modules, module)
	for _, name := range module.layout.Modules {
		if name = path.Join(path.Dir(file), strings.TrimSpace(name)); path.Ext(name) != ".xml" {
			name = path.Join(name, pomName)
		}
		r.load(name)
	}
}

// parse also switches on the profiles that the JDK or the lack of a property activates.
func (r *reactor) parse(text []byte) (*pom.POM, error) {
	parsed, err := pom.ParsePOM(text)
	if err != nil {
		return nil, err
	}
	for i := range parsed.Profiles {
		when := &parsed.Profiles[i].Activation
		jdk, property := strings.TrimSpace(when.JDK), strings.TrimSpace(when.Property.Name)
		bySystem := when.OS.Name+when.OS.Family+when.OS.Arch != ""
		if jdk+property != "" && !bySystem && (jdk == "" || r.hasJDK(jdk)) && (property == "" || property[0] == '!') {
			when.ActiveByDefault = "true"
		}
	}
	return parsed, nil
}

func (r *reactor) hasJDK(wanted string) bool {
	if repository.IsRange(wanted) {
		return repository.InRange(r.jdk, wanted)
	}
	prefix, negated := strings.CutPrefix(wanted, "!")
	return strings.HasPrefix(r.jdk, prefix) != negated
}

// module finds the project's own artifact. Its version may still be a property, such as ${revision}.
func (r *reactor) module(gav pom.GAV) *mavenModule {
	for _, module := range r.modules {
		own := module.pom.EffectiveGAV()
		if own.GA() == gav.GA() && (own.Version == gav.Version || strings.Contains(own.Version+gav.Version, "${")) {
			return module
		}
	}
	return nil
}

// read gives a POM of the project or of the local repository, and records a failure.
func (r *reactor) read(gav pom.GAV) (*pom.POM, error) {
	if module := r.module(gav); module != nil {
		return module.pom, nil
	}
	if parsed := r.parsed[gav]; parsed != nil {
		return parsed, nil
	}
	c := coordinateOf(gav)
	if !c.Complete() {
		r.cp.lacks(c.String())
		return nil, fs.ErrNotExist
	}
	file := r.cp.Stores.InMaven(c, repository.POM)
	text, err := r.cp.read(file)
	if err == nil {
		r.parsed[gav], err = r.parse(text)
	}
	if errors.Is(err, fs.ErrNotExist) {
		r.cp.lacks(c.String())
	} else if err != nil {
		r.cp.problem("cannot read %s: %v; delete it and run mvn dependency:resolve", file, err)
	}
	return r.parsed[gav], err
}

func coordinateOf(gav pom.GAV) repository.Coordinate {
	return repository.Coordinate{Group: gav.GroupID, Artifact: gav.ArtifactID, Version: gav.Version}
}

func (r *reactor) addModule(ctx context.Context, module *mavenModule) {
	effective, err := r.resolver.ResolvePOM(ctx, r.inherit(module.pom), pom.Options{})
	if err != nil {
		r.cp.problem("cannot resolve %s: %v; pass --classpath", module.file, err)
		return
	}
	dir := path.Dir(module.file)
	var sources []string
	for _, name := range []string{"src/main/java", "src/main/scala", "src/main/kotlin"} {
		sources = append(sources, r.cp.inRoot(path.Join(dir, name)))
	}
	r.cp.addClasses(r.cp.inRoot(path.Join(dir, "target/classes")), sources, dir)
	for _, dep := range module.layout.Dependencies {
		if file := strings.TrimSpace(dep.SystemPath); file != "" {
			base := r.cp.inRoot(dir)
			r.cp.addPath(absolute(base, strings.NewReplacer("${project.basedir}", base, "${basedir}", base).Replace(file)))
		}
	}
	r.addTree(r.mediate(ctx, effective), dir)
}

// addTree lists each artifact before what it brought in, as Maven does.
func (r *reactor) addTree(node *dependency, module string) {
	for _, child := range node.children {
		suffix, onClasspath := child.suffix()
		if c := coordinateOf(child.GAV()); onClasspath && r.module(child.GAV()) == nil && c.Complete() {
			if jar := r.cp.Stores.InMaven(c, suffix); filepath.Base(jar) == c.Artifact+"-"+c.Version+suffix && r.cp.watch(jar) {
				r.cp.add(Entry{Path: jar, Coordinate: c, Modules: []string{module}})
			} else {
				r.cp.lacks(c.String())
			}
		}
		r.addTree(child, module)
	}
}
