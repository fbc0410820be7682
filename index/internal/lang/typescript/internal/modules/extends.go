package modules

import (
	"path"

	"skel/index/internal/packagejson"
)

// extended finds the file that "extends" names: beside the config, in one of the repository's packages or in
// an installed one. It may be a file that is not listed, as those that frameworks generate are.
func (r *resolver) extended(dir, spec string) string {
	if packagejson.IsRelative(spec) {
		return r.firstConfig([]string{path.Join(dir, spec)})
	}
	name, subpath, ok := packagejson.Split(spec)
	if !ok {
		return ""
	}
	p := r.closest(r.packagesByName()[name], dir)
	if p == nil {
		p = r.installedPackage(dir, name)
	}
	if p == nil {
		return ""
	}
	var candidates []string
	targets := p.Exports.Targets(subpath, nil)
	if subpath == "." && p.Tsconfig != "" {
		targets = append(targets, p.Tsconfig)
	}
	for _, target := range append(targets, subpath) {
		candidates = append(candidates, path.Join(p.dir, target))
	}
	return r.firstConfig(candidates)
}

// firstConfig prefers any listed file, since each look at an unlisted one is repeated at every refresh.
func (r *resolver) firstConfig(candidates []string) string {
	var files []string
	for _, candidate := range candidates {
		if isJSON(candidate) {
			files = append(files, candidate)
		} else {
			files = append(files, candidate+".json", child(candidate, "tsconfig.json"))
		}
	}
	for _, file := range files {
		if r.linked(file) != "" {
			return file
		}
	}
	for _, file := range files {
		if place, _ := r.project.ReadUnlisted(file); place != "" {
			return place
		}
	}
	return ""
}

// installedPackage looks in the node_modules of dir and of the folders above it.
func (r *resolver) installedPackage(dir, name string) *pkg {
	for ; ; dir = path.Dir(dir) {
		if place, source := r.project.ReadUnlisted(path.Join(dir, "node_modules", name, "package.json")); place != "" {
			p := &pkg{dir: path.Dir(place)}
			_ = packagejson.Unmarshal(source, &p.Manifest)
			return p
		}
		if dir == path.Dir(dir) {
			return nil
		}
	}
}
