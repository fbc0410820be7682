// Package pom reads Maven's POMs and settings, and builds a POM's effective model by Maven 3's rules:
// profiles, inheritance, properties, imports and managed versions. It opens no file and knows nothing
// of transitive dependencies.
package pom

// An ID names a POM.
type ID struct{ Group, Artifact, Version string }

// A POM is one file as it is written, less what has no bearing on a classpath.
type POM struct {
	// ID has the parent's group and version where the file gives none.
	ID
	Packaging string
	// Parent is zero if there is none. ParentPath is where its file may be, or "" for the repository alone.
	Parent     ID
	ParentPath string
	// Relocation is zero unless the artifact has moved, and has only the parts that changed.
	Relocation ID
	Content
	Profiles []Profile
}

// Content is what a POM and a profile both have.
type Content struct {
	Properties            map[string]string
	Dependencies, Managed []Dependency
	Modules               []string
}

// A Dependency is declared or managed. What the file leaves out is "", but for Type, which is then "jar".
type Dependency struct {
	ID
	Type, Classifier, Scope, SystemPath, Optional string
	// Exclusions have a group and an artifact, either of which may be "*".
	Exclusions []ID
}

// Settings are the parts of a settings.xml that matter here.
type Settings struct {
	LocalRepository string
	Mirrors         []Mirror
	Profiles        []Profile
	ActiveProfiles  []string
}

// A Mirror stands in for the repositories that Of lists.
type Mirror struct{ Of, URL string }

// Parse reads a POM. With an error it still returns what stood before the fault.
func Parse(text string) (*POM, error) {
	r := &reader{text: text}
	r.root("project")
	p := &POM{Packaging: "jar"}
	for name := range r.children() {
		switch name {
		case "packaging":
			p.Packaging = r.value()
		case "parent":
			p.ParentPath = "../pom.xml"
			for name := range r.children() {
				if name == "relativePath" {
					p.ParentPath = r.value()
				}
				p.Parent.read(r, name)
			}
		case "distributionManagement":
			for range r.childrenNamed("relocation") {
				p.Relocation = readID(r)
			}
		case "profiles":
			p.Profiles = readProfiles(r)
		default:
			p.ID.read(r, name)
			p.Content.read(r, name)
		}
	}
	if p.Group == "" {
		p.Group = p.Parent.Group
	}
	if p.Version == "" {
		p.Version = p.Parent.Version
	}
	// Of two declarations of one dependency the later counts, in the place of the first.
	p.Dependencies = merge(nil, p.Dependencies, true)
	return p, r.err
}

// ParseSettings reads a settings.xml.
func ParseSettings(text string) (Settings, error) {
	r := &reader{text: text}
	r.root("settings")
	var s Settings
	for name := range r.children() {
		switch name {
		case "localRepository":
			s.LocalRepository = r.value()
		case "mirrors":
			for range r.children() {
				fields := r.fields()
				s.Mirrors = append(s.Mirrors, Mirror{Of: fields["mirrorOf"], URL: fields["url"]})
			}
		case "profiles":
			s.Profiles = readProfiles(r)
		case "activeProfiles":
			s.ActiveProfiles = r.values()
		}
	}
	return s, r.err
}

func (id *ID) read(r *reader, name string) {
	switch name {
	case "groupId":
		id.Group = r.value()
	case "artifactId":
		id.Artifact = r.value()
	case "version":
		id.Version = r.value()
	}
}

func readID(r *reader) (id ID) {
	for name := range r.children() {
		id.read(r, name)
	}
	return id
}

func (c *Content) read(r *reader, name string) {
	switch name {
	case "properties":
		c.Properties = r.fields()
	case "modules":
		c.Modules = r.values()
	case "dependencies":
		c.Dependencies = readDependencies(r)
	case "dependencyManagement":
		for range r.childrenNamed("dependencies") {
			c.Managed = readDependencies(r)
		}
	}
}

func readDependencies(r *reader) (all []Dependency) {
	for range r.childrenNamed("dependency") {
		d := Dependency{Type: "jar"}
		for name := range r.children() {
			switch name {
			case "type":
				d.Type = r.value()
			case "classifier":
				d.Classifier = r.value()
			case "scope":
				d.Scope = r.value()
			case "systemPath":
				d.SystemPath = r.value()
			case "optional":
				d.Optional = r.value()
			case "exclusions":
				for range r.children() {
					d.Exclusions = append(d.Exclusions, readID(r))
				}
			default:
				d.read(r, name)
			}
		}
		all = append(all, d)
	}
	return all
}

func readProfiles(r *reader) (all []Profile) {
	for range r.children() {
		p := Profile{ID: "default"}
		for name := range r.children() {
			switch name {
			case "id":
				p.ID = r.value()
			case "activation":
				p.when = readActivation(r)
			default:
				p.read(r, name)
			}
		}
		all = append(all, p)
	}
	return all
}

func readActivation(r *reader) (a activation) {
	for name := range r.children() {
		switch name {
		case "activeByDefault":
			a.byDefault = IsTrue(r.value())
		case "jdk":
			a.jdk = r.value()
		case "os":
			a.os = r.fields()
		case "property":
			a.property = r.fields()
		case "file":
			a.file = r.fields()
		}
	}
	return a
}
