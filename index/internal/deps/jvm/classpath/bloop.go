package classpath

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"skel/index/internal/deps/jvm/repository"
)

type bloopFile struct {
	Project struct {
		Directory  string   `json:"directory"`
		Classpath  []string `json:"classpath"`
		ClassesDir string   `json:"classesDir"`
		Sources    []string `json:"sources"`
		Platform   struct {
			Config struct {
				Home string `json:"home"`
			} `json:"config"`
		} `json:"platform"`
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
	var homes []string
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
			if home := config.Project.Platform.Config.Home; home != "" && !slices.Contains(homes, home) {
				homes = append(homes, home)
			}
		}
	}
	cp.reportMissing("the file system", "export the build to Bloop again")
	cp.takeBloopJDK(homes)
	return len(cp.Entries) > 0
}

// takeBloopJDK takes the newest of the JDKs that the projects name, since a classpath has one.
func (cp *Classpath) takeBloopJDK(homes []string) {
	var named []Entry
	for _, home := range homes {
		home = absolute(cp.root, home)
		cp.watch(filepath.Join(home, "lib"))
		if jdk := jdkAt(home); jdk.Path != "" {
			named = append(named, jdk)
		} else {
			cp.problem("Bloop's files name the JDK %s, which is not there; export the build to Bloop again", home)
		}
	}
	if len(named) == 0 {
		return
	}
	cp.jdk = slices.MaxFunc(named, func(a, b Entry) int { return repository.CompareVersions(a.JDK, b.JDK) })
	if slices.ContainsFunc(named, func(other Entry) bool { return release(other.JDK) != release(cp.jdk.JDK) }) {
		cp.problem("Bloop's files name several JDKs; the newest, %s, is used for every project", cp.jdk.JDK)
	}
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
