package classpath

import (
	"os"
	"os/exec"
	"path/filepath"

	"skel/index/internal/deps/jvm/repository"
	"skel/index/internal/lazy"
)

// ImageName is the file name of a JDK image.
const ImageName = "modules"

var releaseVersion = lazy.Regexp(`(?m)^JAVA_VERSION="?([^"\s]+)`)

// findJDK returns the classes of JAVA_HOME, else of the java on PATH, which it does not run.
func findJDK() (Entry, bool) {
	homes := []string{os.Getenv("JAVA_HOME")}
	if java, err := exec.LookPath("java"); err == nil {
		if java, err = filepath.EvalSymlinks(java); err == nil {
			home := filepath.Dir(filepath.Dir(java))
			homes = append(homes, filepath.Dir(home), home) // Java 8 has a JRE inside the JDK
		}
		// On macOS the java on PATH is a stub that picks among these.
		homes = append(homes, repository.Glob("/Library/Java/JavaVirtualMachines", "*/Contents/Home")...)
	}
	for _, home := range homes {
		for _, classes := range []string{"lib/" + ImageName, "jre/lib/rt.jar", "lib/rt.jar"} {
			file := filepath.Join(home, filepath.FromSlash(classes))
			if info, err := os.Stat(file); home != "" && err == nil && info.Mode().IsRegular() {
				return Entry{Path: file, JDK: jdkVersion(home), Sources: []string{filepath.Join(home, "lib", "src.zip"), filepath.Join(home, "src.zip")}}, true
			}
		}
	}
	return Entry{}, false
}

func jdkVersion(home string) string {
	release, _ := repository.ReadText(filepath.Join(home, "release")) // some builds have none
	if version := releaseVersion().FindSubmatch(release); version != nil {
		return string(version[1])
	}
	return "unknown"
}

func (cp *Classpath) jdk() []Entry {
	entry, ok := findJDK()
	if !ok {
		cp.problem("no JDK was found, so java.* is unknown; set JAVA_HOME")
		return nil
	}
	cp.watch(entry.Path)
	return []Entry{entry}
}
