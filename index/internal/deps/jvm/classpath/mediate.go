package classpath

import (
	"cmp"
	"context"
	"path"
	"slices"

	"github.com/git-pkgs/pom"

	"skel/index/internal/deps/jvm/repository"
)

// A dependency is a node of a module's resolved tree. Its Exclusions include its ancestors'.
type dependency struct {
	pom.ResolvedDep
	children []*dependency
	// model is nil when the artifact's POM could not be read.
	model *pom.EffectivePOM
}

// suffix ends the name of the dependency's file; false if that is no jar.
func (d *dependency) suffix() (string, bool) {
	classifier := d.Classifier
	switch d.Type {
	case "test-jar":
		classifier = cmp.Or(classifier, "tests")
	case "jar", "bundle", "ejb", "maven-plugin":
	default:
		return "", false
	}
	if classifier != "" {
		return "-" + classifier + repository.Jar, true
	}
	return repository.Jar, true
}

// identity is what two versions of a dependency have in common.
type identity struct{ group, artifact, kind, classifier string }

func declaredIdentity(d pom.Dep) identity {
	return identity{d.GroupID, d.ArtifactID, cmp.Or(d.Type, "jar"), d.Classifier}
}

func (d *dependency) identity() identity {
	return identity{d.GroupID, d.ArtifactID, d.Type, d.Classifier}
}

func (d *dependency) excludes(other *dependency) bool {
	return slices.ContainsFunc(d.Exclusions, func(e pom.Exclusion) bool {
		group, _ := path.Match(e.GroupID, other.GroupID) // a malformed pattern excludes nothing
		artifact, _ := path.Match(e.ArtifactID, other.ArtifactID)
		return group && artifact
	})
}

// mediate resolves a module's dependencies of every scope. It goes breadth first, so of two
// versions the nearer wins, and of two as near the one declared first.
func (r *reactor) mediate(ctx context.Context, module *pom.EffectivePOM) *dependency {
	managed := make(map[identity]pom.Dep, len(module.DependencyManagement))
	for _, dep := range module.DependencyManagement {
		managed[declaredIdentity(dep)] = dep
	}
	root := &dependency{model: module}
	chosen := map[identity]bool{{module.GAV.GroupID, module.GAV.ArtifactID, "jar", ""}: true}
	for queue := []*dependency{root}; len(queue) > 0; queue = queue[1:] {
		parent := queue[0]
		for _, declared := range parent.model.Dependencies {
			child := &dependency{ResolvedDep: declared}
			transitive := parent != root
			if child.Scope == "system" || transitive && (child.Optional || child.Scope == "test" || child.Scope == "provided") {
				continue
			}
			if rule, ok := managed[child.identity()]; ok && transitive {
				child.Version = cmp.Or(rule.Version, child.Version)
				child.Exclusions = slices.Concat(child.Exclusions, rule.Exclusions)
			}
			if !r.settle(ctx, child, parent, chosen) {
				continue
			}
			child.Exclusions = slices.Concat(child.Exclusions, parent.Exclusions)
			parent.children = append(parent.children, child)
			if child.model != nil {
				queue = append(queue, child)
			}
		}
	}
	return root
}

// settle fixes a dependency's version, follows relocations and reads its POM.
// It returns false if the dependency is excluded or a nearer one has won.
func (r *reactor) settle(ctx context.Context, d, parent *dependency, chosen map[identity]bool) bool {
	for seen := map[pom.GAV]bool{}; !seen[d.GAV()]; {
		if parent.excludes(d) || chosen[d.identity()] {
			return false
		}
		seen[d.GAV()] = true
		if repository.IsRange(d.Version) {
			d.Version = cmp.Or(r.cp.Stores.Highest(coordinateOf(d.GAV())), d.Version)
		}
		d.model, _ = r.resolver.Resolve(ctx, d.GAV(), pom.Options{}) // Fetch has recorded the failure
		if d.model == nil || d.model.Relocation == nil {
			break
		}
		moved := d.model.Relocation.Target(d.GAV())
		d.GroupID, d.ArtifactID, d.Version = moved.GroupID, moved.ArtifactID, moved.Version
	}
	chosen[d.identity()] = true
	return true
}
