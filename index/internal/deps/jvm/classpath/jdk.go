package classpath

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"skel/index/internal/deps/jvm/repository"
	"skel/index/internal/lazy"
)

// ImageName is the file name of a JDK image.
const ImageName = "modules"

var releaseVersion = lazy.Regexp(`(?m)^JAVA_VERSION="?([^"\s]+)`)

// findJDK returns the classes of JAVA_HOME, else of the java on PATH, which it does not run.
// Without one it returns the zero Entry.
func findJDK() Entry {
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
		if jdk := jdkAt(home); jdk.Path != "" {
			return jdk
		}
	}
	return Entry{}
}

var jdkClasses = []string{"lib/" + ImageName, "jre/lib/rt.jar", "lib/rt.jar"}

func jdkAt(home string) Entry {
	if filepath.Base(home) == "jre" {
		if around := jdkAt(filepath.Dir(home)); around.Path != "" {
			return around
		}
	}
	for _, classes := range jdkClasses {
		file := filepath.Join(home, filepath.FromSlash(classes))
		if info, err := os.Stat(file); home != "" && err == nil && info.Mode().IsRegular() {
			return Entry{Path: file, JDK: jdkVersion(home), Sources: []string{filepath.Join(home, "lib", "src.zip"), filepath.Join(home, "src.zip")}}
		}
	}
	return Entry{}
}

func jdkVersion(home string) string {
	release, _ := repository.ReadText(filepath.Join(home, "release")) // some builds have none
	if version := releaseVersion().FindSubmatch(release); version != nil {
		return string(version[1])
	}
	return "unknown"
}

// release returns the 17 of "17.0.1" and the 8 of "1.8.0_392", or 0.
func release(version string) int {
	version = strings.TrimPrefix(version, "1.")
	digits := len(version) - len(strings.TrimLeft(version, "0123456789"))
	number, _ := strconv.Atoi(version[:digits])
	return number
}

func (cp *Classpath) addJDK() {
	if cp.jdk.Path == "" {
		cp.problem("no JDK was found, so java.* is unknown; set JAVA_HOME")
		return
	}
	cp.watch(cp.jdk.Path)
	cp.Entries = append([]Entry{cp.jdk}, cp.Entries...)
	for i := range cp.Entries {
		cp.Entries[i].Release = release(cp.jdk.JDK)
	}
}
