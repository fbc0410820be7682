package pom

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"
)

// A Source is a Builder's view of the machine.
type Source interface {
	// Read returns a POM, or nil after it has reported why it cannot. Equal IDs give the same pointer.
	Read(ID) *POM
	// Parent is like Read, for a POM that has a parent.
	Parent(child *POM) *POM
	// System returns a property of the JVM that would run Maven; "env.NAME" is a variable.
	System(name string) (string, bool)
	Exists(path string) bool
	// Undecided reports a profile that was left inactive for want of a property. A nil owner is the settings.
	Undecided(owner *POM, profile, property string)
}

// A Builder makes the models of one run of Maven. It is not safe for concurrent use.
type Builder struct {
	Source Source
	// User has the properties given with -D.
	User map[string]string
	// Active and Inactive are the profiles that -P and the settings name.
	Active, Inactive []string
	// Settings has the profiles of settings.xml.
	Settings []Profile
	// Private is told of each value that a model takes from the settings or from a variable.
	Private func(name, value string)

	// built has nil for a model that is being built, which ends a circle of imports.
	built map[request]*Model
}

// A Model is an effective POM. Models share their slices, so none may be changed.
type Model struct {
	ID, Relocation        ID
	Dependencies, Managed []Dependency
}

// Fault says why Maven would refuse the model, or is "".
func (m *Model) Fault() string {
	for i := range m.Dependencies {
		if d := &m.Dependencies[i]; d.Version == "" {
			return d.Group + ":" + d.Artifact + " has no version"
		}
	}
	for _, list := range [][]Dependency{m.Dependencies, m.Managed} {
		for i := range list {
			if d := &list[i]; d.Scope == "system" && !filepath.IsAbs(d.SystemPath) {
				return "the systemPath of " + d.Group + ":" + d.Artifact + " is not absolute"
			}
		}
	}
	return ""
}

type request struct {
	pom *POM
	// dir is the project's folder, or "" for a POM of the repository.
	dir string
	// overridden says that -D beats the POM's own properties, as in a project and in what that imports.
	overridden bool
}

// Project returns the model of a project's POM, which is in the folder dir.
func (b *Builder) Project(p *POM, dir string) *Model { return b.build(request{p, dir, true}) }

// Library returns the model of a dependency's POM.
func (b *Builder) Library(p *POM) *Model { return b.build(request{pom: p}) }

// Modules returns the modules of a project's POM and of its active profiles.
func (b *Builder) Modules(p *POM, dir string) []string {
	s, _ := b.selector(p, dir)
	return s.withProfiles(p).Modules
}

// selector also returns the properties that the settings add to a project.
func (b *Builder) selector(p *POM, dir string) (*selector, map[string]string) {
	s := &selector{Builder: b, dir: dir, given: b.User}
	if dir == "" {
		return s, nil
	}
	settings := map[string]string{}
	for _, profile := range s.active(nil, b.Settings) {
		maps.Copy(settings, profile.Properties)
	}
	s.given = map[string]string{"packaging": p.Packaging}
	maps.Copy(s.given, settings)
	maps.Copy(s.given, b.User)
	return s, settings
}

func (s *selector) withProfiles(p *POM) Content {
	c := p.Content
	for _, profile := range s.active(p, p.Profiles) {
		if len(profile.Properties) > 0 {
			properties := maps.Clone(profile.Properties)
			for name, value := range c.Properties {
				if _, set := properties[name]; !set {
					properties[name] = value
				}
			}
			c.Properties = properties
		}
		c.Dependencies = merge(c.Dependencies, profile.Dependencies, true)
		c.Managed = merge(c.Managed, profile.Managed, true)
		c.Modules = slices.Concat(c.Modules, profile.Modules)
	}
	return c
}

func (b *Builder) build(req request) *Model {
	if model, known := b.built[req]; known {
		return model
	}
	if b.built == nil {
		b.built = map[request]*Model{}
	}
	b.built[req] = nil

	s, settings := b.selector(req.pom, req.dir)
	values := &values{Builder: b, request: req, properties: []map[string]string{settings}}
	var lineage []*POM
	for p := req.pom; p != nil && !slices.Contains(lineage, p); p = b.Source.Parent(p) {
		lineage = append(lineage, p)
		if p.Parent == (ID{}) {
			break
		}
	}
	// What a child declares comes before what it inherits, and replaces it.
	var dependencies, managed []Dependency
	for _, p := range slices.Backward(lineage) {
		c := s.withProfiles(p)
		values.properties = slices.Insert(values.properties, 1, c.Properties)
		dependencies = merge(c.Dependencies, dependencies, false)
		managed = merge(c.Managed, managed, false)
	}
	model := &Model{
		ID: values.id(req.pom.ID), Relocation: values.id(req.pom.Relocation),
		Dependencies: values.dependencies(dependencies), Managed: b.withImports(values.dependencies(managed), req.overridden),
	}
	model.applyManaged()
	b.built[req] = model
	return model
}

// withImports replaces each import by the entries of its BOM that nothing before it has managed.
func (b *Builder) withImports(managed []Dependency, overridden bool) []Dependency {
	var imported []Dependency
	managed = slices.DeleteFunc(managed, func(d Dependency) bool {
		if d.Scope != "import" || d.Type != "pom" {
			return false
		}
		if p := b.Source.Read(d.ID); p != nil {
			if bom := b.build(request{pom: p, overridden: overridden}); bom != nil {
				imported = append(imported, bom.Managed...)
			}
		}
		return true
	})
	return merge(managed, imported, false)
}

// applyManaged fills in what the model's own dependencies leave out. Whether one is optional is never managed.
func (m *Model) applyManaged() {
	for i := range m.Dependencies {
		d := &m.Dependencies[i]
		for j := range m.Managed {
			rule := &m.Managed[j]
			if rule.Artifact != d.Artifact || rule.key() != d.key() {
				continue
			}
			d.Version, d.Scope, d.SystemPath = cmp.Or(d.Version, rule.Version), cmp.Or(d.Scope, rule.Scope), cmp.Or(d.SystemPath, rule.SystemPath)
			if len(d.Exclusions) == 0 {
				d.Exclusions = rule.Exclusions
			}
		}
	}
}

type key struct{ group, artifact, kind, classifier string }

func (d *Dependency) key() key { return key{d.Group, d.Artifact, d.Type, d.Classifier} }

// merge returns a list with more entries. One that it has already is dropped, or with replace takes the old one's place.
// As in Maven, the list's own duplicates stay if there is nothing to add, and otherwise yield to the last.
func merge(list, more []Dependency, replace bool) []Dependency {
	if len(more) == 0 {
		return list
	}
	merged := make([]Dependency, 0, len(list)+len(more))
	position := make(map[key]int, len(list)+len(more))
	put := func(entries []Dependency, replace bool) {
		for i := range entries {
			d := &entries[i]
			if at, known := position[d.key()]; !known {
				position[d.key()] = len(merged)
				merged = append(merged, *d)
			} else if replace {
				merged[at] = *d
			}
		}
	}
	put(list, true)
	put(more, replace)
	return merged
}

// values gives the properties of one model their values.
type values struct {
	*Builder
	request
	// properties has those of the settings, of the POM, and of its ancestors, the strongest first.
	properties []map[string]string
}

func (v *values) lookUp(name string) (string, bool) {
	if name == "basedir" && v.dir != "" {
		return v.dir, true
	}
	for _, prefix := range []string{"project.", "pom."} {
		if field, ok := strings.CutPrefix(name, prefix); ok && v.field(field) != "" {
			return v.field(field), true
		}
	}
	user, given := v.User[name]
	if given && v.overridden {
		return user, true
	}
	for i, properties := range v.properties {
		if value, ok := properties[name]; ok {
			if i == 0 {
				v.Private(name, value)
			}
			return value, true
		}
	}
	if given {
		return user, true
	}
	if value, ok := v.Source.System(name); ok {
		if strings.HasPrefix(name, "env.") {
			v.Private(name, value)
		}
		return value, true
	}
	return v.field(name), v.field(name) != ""
}

func (v *values) field(name string) string {
	id := v.pom.ID
	if rest, ok := strings.CutPrefix(name, "parent."); ok {
		id, name = v.pom.Parent, rest
	}
	switch name {
	case "groupId":
		return id.Group
	case "artifactId":
		return id.Artifact
	case "version":
		return id.Version
	case "packaging":
		return v.pom.Packaging
	case "basedir":
		return v.dir
	}
	return ""
}

func (v *values) text(text string) string {
	if strings.IndexByte(text, '$') < 0 {
		return text
	}
	return expand(text, v.lookUp)
}

func (v *values) id(id ID) ID { return ID{v.text(id.Group), v.text(id.Artifact), v.text(id.Version)} }

func (v *values) dependencies(written []Dependency) []Dependency {
	expanded := make([]Dependency, len(written))
	for i, d := range written {
		expanded[i] = Dependency{
			ID: v.id(d.ID), Type: cmp.Or(v.text(d.Type), "jar"), Classifier: v.text(d.Classifier),
			Scope: v.text(d.Scope), SystemPath: v.text(d.SystemPath), Optional: v.text(d.Optional),
		}
		for _, exclusion := range d.Exclusions {
			expanded[i].Exclusions = append(expanded[i].Exclusions, v.id(exclusion))
		}
	}
	return expanded
}
