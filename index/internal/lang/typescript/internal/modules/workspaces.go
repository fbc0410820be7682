package modules

import (
	"path"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"go.yaml.in/yaml/v3"

	"skel/index/internal/packagejson"
)

const pnpmWorkspace = "pnpm-workspace.yaml"

// findPackages lists every named package. It reads no tsconfig, because reading one may need this list.
func (r *resolver) findPackages() map[string][]*pkg {
	byName := map[string][]*pkg{}
	for _, file := range r.project.Paths() {
		if path.Base(file) == "package.json" && !isInstalled(file) {
			if p := r.packageAround(path.Dir(file)); p != nil && p.Name != "" {
				byName[p.Name] = append(byName[p.Name], p)
			}
		}
	}
	return byName
}

// closest chooses among packages of one name: a workspace's member before a stray copy, then the one that
// shares the deepest folder with dir.
func (r *resolver) closest(packages []*pkg, dir string) *pkg {
	if len(packages) == 1 {
		return packages[0]
	}
	var best *pkg
	bestIsMember, bestShared := false, -1
	for _, p := range packages {
		isMember, shared := r.isMember(p.dir), 0
		if common := commonFolder(p.dir, dir); common != "." {
			shared = len(common)
		}
		if isMember && !bestIsMember || isMember == bestIsMember && shared > bestShared {
			best, bestIsMember, bestShared = p, isMember, shared
		}
	}
	return best
}

func commonFolder(a, b string) string {
	for ; a != path.Dir(a); a = path.Dir(a) {
		if _, ok := below(a, b); ok {
			break
		}
	}
	return a
}

// isMember reports whether a workspace around dir lists it.
func (r *resolver) isMember(dir string) bool { return r.members.get(dir, r.isListed) }

func (r *resolver) isListed(dir string) bool {
	for root := dir; root != path.Dir(root); {
		root = path.Dir(root)
		rest, _ := below(root, dir)
		listed := false
		for _, pattern := range r.workspaces.get(root, r.memberPatterns) {
			pattern, negated := strings.CutPrefix(pattern, "!")
			if doublestar.MatchUnvalidated(path.Clean(pattern), rest) {
				listed = !negated
			}
		}
		if listed {
			return true
		}
	}
	return false
}

// memberPatterns returns the members that dir declares to npm, yarn, Lerna or pnpm.
func (r *resolver) memberPatterns(dir string) []string {
	var patterns packagejson.Workspaces
	readJSON(r, child(dir, "lerna.json"), &patterns)
	if p := r.packageAround(dir); p != nil && p.dir == dir {
		patterns = append(patterns, p.Workspaces...)
	}
	if file := child(dir, pnpmWorkspace); r.project.Has(file) {
		var pnpm struct{ Packages []string }
		if text, err := r.project.Read(file); err == nil && yaml.Unmarshal(text, &pnpm) == nil {
			patterns = append(patterns, pnpm.Packages...)
		}
	}
	return patterns
}
