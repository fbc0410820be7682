package classpath

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"

	"skel/index/internal/deps/jvm/repository"
)

type bloopFile struct {
	Project struct {
		Directory  string   `json:"directory"`
		Classpath  []string `json:"classpath"`
		ClassesDir string   `json:"classesDir"`
		Sources    []string `json:"sources"`
		Resolution struct {
			Modules []bloopModule `json:"modules"`
		} `json:"resolution"`
	} `json:"project"`
}

type bloopModule struct {
	Organization string `json:"organization"`
	Name         string `json:"name"`
	Version      string `json:"version"`
	Artifacts    []struct {
		Classifier string `json:"classifier"`
		Path       string `json:"path"`
	} `json:"artifacts"`
}

// addBloop reads the files that sbt, Mill and others export, and reports whether they gave anything.
func (cp *Classpath) addBloop() bool {
	for _, dir := range []string{".bloop", ".scala-build/.bloop", ".bleep/builds/normal/.bloop"} {
		cp.watch(cp.inRoot(dir))
		for _, file := range repository.Glob(cp.inRoot(dir), "*.json") {
			var config bloopFile
			text, err := cp.read(file)
			if err == nil {
				err = json.Unmarshal(text, &config)
			}
			if err != nil {
				cp.problem("cannot read %s: %v; export the build to Bloop again", cp.relative(file), err)
				continue
			}
			cp.addBloopProject(config)
		}
	}
	cp.reportMissing("the file system", "export the build to Bloop again")
	return len(cp.Entries) > 0
}

func (cp *Classpath) addBloopProject(config bloopFile) {
	project := config.Project
	module := cp.relative(absolute(cp.root, project.Directory))
	if project.ClassesDir != "" {
		for i, dir := range project.Sources {
			project.Sources[i] = absolute(cp.root, dir)
		}
		cp.addClasses(absolute(cp.root, project.ClassesDir), project.Sources, module)
	}
	resolved := map[string]Entry{}
	for _, m := range project.Resolution.Modules {
		entry := Entry{Coordinate: repository.Coordinate{Group: m.Organization, Artifact: m.Name, Version: m.Version}}
		for _, artifact := range m.Artifacts {
			if artifact.Classifier == "sources" {
				entry.Sources = append(entry.Sources, absolute(cp.root, artifact.Path))
			}
		}
		for _, artifact := range m.Artifacts {
			resolved[artifact.Path] = entry
		}
	}
	for _, item := range project.Classpath {
		entry := resolved[item]
		entry.Path, entry.Modules = absolute(cp.root, item), []string{module}
		cp.watch(entry.Path)
		// The list also has resource folders that never existed, and plain files.
		isJar := strings.EqualFold(filepath.Ext(item), repository.Jar)
		if info, err := os.Stat(entry.Path); err == nil && (isJar || info.IsDir()) {
			cp.add(entry)
		} else if isJar {
			cp.lacks(filepath.Base(item))
		}
	}
}
