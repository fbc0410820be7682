package classpath

import (
	"path"
	"strings"

	"skel/index/internal/deps/jvm/repository"
)

// addGradle reads the lockfiles. They are sorted, so the classpath's own order is lost.
func (cp *Classpath) addGradle() {
	for _, lockfile := range cp.buildFiles("gradle.lockfile") {
		text, err := cp.read(cp.inRoot(lockfile))
		if err != nil {
			cp.problem("cannot read %s: %v; run gradle dependencies --write-locks", lockfile, err)
			continue
		}
		module := path.Dir(lockfile)
		for _, language := range []string{"java", "scala", "kotlin"} {
			cp.addClasses(cp.inRoot(path.Join(module, "build/classes", language, "main")), []string{cp.inRoot(path.Join(module, "src/main", language))}, module)
		}
		var later []repository.Coordinate
		for i, line := range strings.Split(string(text), "\n") {
			name, configurations, _ := strings.Cut(strings.Trim(line, " \t\r\x1a"), "=")
			if name = strings.TrimSpace(name); name == "" || name == "empty" || name[0] == '#' {
				continue
			}
			switch c, err := repository.ParseCoordinate(name); {
			case err != nil || !c.Complete() || configurations == "":
				cp.problem("%s:%d is not group:artifact:version=configurations; run gradle dependencies --write-locks", lockfile, i+1)
			case strings.Contains(configurations, "compileClasspath"):
				cp.addLocked(c, module)
			case strings.Contains(strings.ToLower(configurations), "classpath"): // tests and run time, not tools
				later = append(later, c)
			}
		}
		for _, c := range later {
			cp.addLocked(c, module)
		}
	}
	cp.reportMissing("Gradle's cache", "run gradle testClasses")
}

func (cp *Classpath) addLocked(c repository.Coordinate, module string) {
	dir := cp.Stores.InGradle(c)
	cached := cp.watch(dir)
	jar := cp.Stores.Locate(c, repository.Jar)
	if jar == "" {
		// A variant can have a file name of its own.
		for _, file := range repository.Glob(dir, "*/*"+repository.Jar) {
			if !strings.HasSuffix(file, repository.SourcesJar) && !strings.HasSuffix(file, "-javadoc.jar") {
				jar = file
			}
		}
	}
	switch {
	case jar != "":
		cp.watch(jar)
		cp.add(Entry{Path: jar, Coordinate: c, Modules: []string{module}})
	case !cached || wantsJar(dir):
		cp.lacks(c.String())
	}
}

// wantsJar reports whether the POM that Gradle cached is a library's rather than a platform's.
func wantsJar(dir string) bool {
	for _, file := range repository.Glob(dir, "*/*"+repository.POM) {
		if pom, err := repository.ReadPOM(file); err == nil {
			return pom.Packaging != "pom"
		}
	}
	return false
}
