package classpath

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"skel/index/internal/deps/jvm/repository"
	"skel/index/internal/deps/jvm/repository/pom"
)

// A dependency is a node of a module's resolved tree.
type dependency struct {
	pom.Dependency
	parent   *dependency
	children []*dependency
	// model is nil when the artifact brings nothing in, or its POM could not be read.
	model *pom.Model
}

// identity is what two versions of a dependency have in common.
type identity struct{ group, artifact, extension, classifier string }

func identityOf(d *pom.Dependency) identity {
	id := identity{d.Group, d.Artifact, "jar", d.Classifier}
	switch d.Type {
	case "test-jar":
		id.classifier = cmp.Or(d.Classifier, "tests")
	case "ejb-client":
		id.classifier = cmp.Or(d.Classifier, "client")
	case "jar", "bundle", "ejb", "maven-plugin":
	default:
		id.extension = d.Type
	}
	return id
}

func (d *dependency) isExcluded() bool {
	for above := d.parent; above != nil; above = above.parent {
		for _, e := range above.Exclusions {
			if (e.Group == "*" || e.Group == d.Group) && (e.Artifact == "*" || e.Artifact == d.Artifact) {
				return true
			}
		}
	}
	return false
}

// A mediation picks one version of each dependency of a module.
//
// Maven takes the nearest declaration, and of two as near the first, among those whose version lies in every
// range that is declared for the artifact anywhere in the tree. A walk breadth first meets them in that order,
// but may meet a range after it has chosen. It is then repeated, knowing the ranges, until they stay the same.
type mediation struct {
	*run
	managed map[identity]*pom.Dependency
	// ranges are those of the walk before, and met those of this one.
	ranges, met map[identity][]string
	// unsolvable has the artifacts whose ranges no version meets. Maven fails on these; here the nearest wins.
	unsolvable map[identity]bool
	chosen     map[identity]*dependency
}

// maxWalks ends the case in which a range removes the very dependency that declares it.
const maxWalks = 10

// mediate resolves a module's dependencies of every scope.
func mediate(module *mavenModule) *dependency {
	model := module.model()
	m := &mediation{run: module.run, managed: make(map[identity]*pom.Dependency, len(model.Managed)), unsolvable: map[identity]bool{}}
	for i := len(model.Managed) - 1; i >= 0; i-- {
		m.managed[identityOf(&model.Managed[i])] = &model.Managed[i]
	}
	for walks := 1; ; walks++ {
		root := m.walk(model)
		settled := maps.EqualFunc(m.ranges, m.met, slices.Equal)
		if settled {
			for id := range m.met {
				if m.chosen[id] == nil && !m.unsolvable[id] {
					m.unsolvable[id], settled = true, false
				}
			}
		}
		if settled || walks == maxWalks {
			m.reportRanges(module, settled)
			return root
		}
		m.ranges = m.met
	}
}

func (m *mediation) reportRanges(module *mavenModule, settled bool) {
	var conflicts []string
	for id, ranges := range m.met {
		// A range that stands alone has been reported as missing.
		alone := len(ranges) == 1 && m.chosen[id] != nil && m.chosen[id].Version == ranges[0]
		if m.unsolvable[id] && !alone || !settled && !slices.Equal(ranges, m.ranges[id]) {
			conflicts = append(conflicts, id.group+":"+id.artifact+" "+strings.Join(ranges, " and "))
		}
	}
	slices.Sort(conflicts)
	for _, conflict := range conflicts {
		m.cp.problem("no version on this machine settles %s, so the nearest is used; set one in the dependencyManagement of %s", conflict, module.file)
	}
}

func (m *mediation) walk(model *pom.Model) *dependency {
	root := &dependency{model: model}
	m.met = map[identity][]string{}
	m.chosen = map[identity]*dependency{{model.ID.Group, model.ID.Artifact, "jar", ""}: root}
	for queue := []*dependency{root}; len(queue) > 0; queue = queue[1:] {
		parent := queue[0]
		if parent.model == nil {
			continue
		}
		for i := range parent.model.Dependencies {
			declared := &parent.model.Dependencies[i]
			if parent == root || !pom.IsTrue(declared.Optional) && declared.Scope != "test" && declared.Scope != "provided" {
				m.offer(&dependency{Dependency: *declared, parent: parent})
			}
		}
		queue = append(queue, parent.children...)
	}
	return root
}

// offer adds a dependency to its parent unless it is excluded or loses. It follows relocations.
func (m *mediation) offer(d *dependency) {
	var aliases []identity
	for visited := []pom.ID(nil); ; {
		id := identityOf(&d.Dependency)
		if d.isExcluded() {
			return
		}
		// A move to another version of the same artifact is not managed back.
		if !slices.Contains(aliases, id) {
			m.manage(d, id)
		}
		if !m.pickVersion(d, id) || !beats(d, m.chosen[id]) {
			return
		}
		aliases, visited = append(aliases, id), append(visited, d.ID)
		d.model = m.modelOf(d)
		if d.model == nil {
			break
		}
		to := d.model.Relocation
		moved := pom.ID{Group: cmp.Or(to.Group, d.Group), Artifact: cmp.Or(to.Artifact, d.Artifact), Version: cmp.Or(to.Version, d.Version)}
		if slices.Contains(visited, moved) {
			break
		}
		d.ID = moved
	}
	for _, id := range aliases {
		if loser := m.chosen[id]; loser != nil {
			d.parent.children = slices.DeleteFunc(d.parent.children, func(sibling *dependency) bool { return sibling == loser })
		}
		m.chosen[id] = d
	}
	d.parent.children = append(d.parent.children, d)
}

// beats is false but for two declarations in one POM that came to name one artifact: the higher wins.
func beats(d, earlier *dependency) bool {
	return earlier == nil || earlier.parent == d.parent && repository.CompareVersions(d.Version, earlier.Version) > 0
}

// manage applies the module's own dependencyManagement, which overrides what a library declares.
func (m *mediation) manage(d *dependency, id identity) {
	rule := m.managed[id]
	if rule == nil {
		return
	}
	d.Exclusions = slices.Concat(d.Exclusions, rule.Exclusions)
	if transitive := d.parent.parent != nil; transitive {
		d.Version, d.Scope, d.SystemPath = cmp.Or(rule.Version, d.Version), cmp.Or(rule.Scope, d.Scope), cmp.Or(rule.SystemPath, d.SystemPath)
	}
}

// pickVersion turns a range into a version, and reports whether the version meets the known ranges.
func (m *mediation) pickVersion(d *dependency, id identity) bool {
	ranges := m.ranges[id]
	if m.unsolvable[id] {
		ranges = nil
	}
	switch {
	case repository.IsRange(d.Version):
		if !slices.Contains(m.met[id], d.Version) {
			m.met[id] = append(m.met[id], d.Version)
		}
		version := m.highest(d.ID, append([]string{d.Version}, ranges...))
		d.Version = cmp.Or(version, d.Version)
		return version != "" || m.unsolvable[id]
	case d.Version == "LATEST" || d.Version == "RELEASE":
		for _, version := range m.versionsOf(d.ID) {
			if d.Version == "LATEST" || !strings.HasSuffix(version, "-SNAPSHOT") {
				d.Version = version
				break
			}
		}
	}
	return inAll(d.Version, ranges)
}

func (m *mediation) modelOf(d *dependency) *pom.Model {
	// A war holds its dependencies itself.
	if d.Scope == "system" || slices.Contains([]string{"war", "ear", "rar", "par"}, d.Type) {
		return nil
	}
	if module := m.module(d.ID); module != nil {
		return module.model()
	}
	if d.Unexpanded() != "" {
		return nil
	}
	parsed := m.Read(d.ID)
	if parsed == nil {
		return nil
	}
	model := m.builder.Library(parsed)
	if fault := model.Fault(); fault != "" {
		m.cp.problem("the dependencies of %s are left out, as by Maven: in its POM %s; declare those that you need", coordinateOf(d.ID), fault)
		return nil
	}
	return model
}
