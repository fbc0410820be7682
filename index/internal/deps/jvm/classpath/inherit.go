package classpath

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/git-pkgs/pom"
)

// The POM library puts a parent's dependencies and BOM imports before its child's. Maven puts
// them after, and since the first wins, that decides versions. So the library is given each POM
// with both already inherited, and as its parents copies without either, which it asks for
// under this mark.
const asParent = " (as a parent)"

// Fetch implements pom.Fetcher.
func (r *reactor) Fetch(_ context.Context, gav pom.GAV) (*pom.POM, error) {
	var isParent bool
	gav.ArtifactID, isParent = strings.CutSuffix(gav.ArtifactID, asParent)
	model, err := r.read(gav)
	switch {
	case err != nil:
		return nil, err
	case isParent:
		return bare(model), nil
	}
	return r.inherit(model), nil
}

func isImport(d pom.Dep) bool { return d.Scope == "import" }

// bare is a copy without dependencies and imports, whose parent is marked.
func bare(model *pom.POM) *pom.POM {
	stripped := *model
	stripped.Dependencies = nil
	stripped.DependencyManagement.Dependencies = slices.DeleteFunc(slices.Clone(model.DependencyManagement.Dependencies), isImport)
	if model.Parent != nil {
		parent := *model.Parent
		parent.ArtifactID += asParent
		stripped.Parent = &parent
	}
	return &stripped
}

// inherit is a copy with its own dependencies and imports, then those of its ancestors that it does not redeclare.
func (r *reactor) inherit(model *pom.POM) *pom.POM {
	heir := bare(model)
	if model.Parent != nil {
		heir.Properties = pom.Properties{"project.parent.artifactId": model.Parent.ArtifactID}
		maps.Copy(heir.Properties, model.Properties)
	}
	managed := &heir.DependencyManagement.Dependencies
	for seen := map[*pom.POM]bool{}; model != nil && !seen[model]; {
		seen[model] = true
		for _, dep := range model.Dependencies {
			if !slices.ContainsFunc(heir.Dependencies, func(own pom.Dep) bool { return declaredIdentity(own) == declaredIdentity(dep) }) {
				heir.Dependencies = append(heir.Dependencies, dep)
			}
		}
		for _, dep := range model.DependencyManagement.Dependencies {
			if isImport(dep) {
				*managed = append(*managed, dep)
			}
		}
		if model.Parent != nil {
			model, _ = r.read(model.Parent.GAV()) // read has recorded the failure
		}
	}
	return heir
}
