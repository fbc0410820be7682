package repository

import (
	"cmp"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"skel/index/internal/deps/jvm/archive"
	"skel/index/internal/lazy"
)

// Stores are the folders on this machine that hold artifacts. Any of them may not exist.
type Stores struct {
	Maven    string
	Gradle   string
	Coursier string
	// Fetched holds what a Fetcher downloaded, in Maven's layout.
	Fetched string
}

// FindStores locates the caches as their tools would for the project at root.
// The stores are usable even with an error, which is about the user's Maven settings.
func FindStores(root, fetched string) (Stores, error) {
	const property = "maven.repo.local"
	options := ReadOptions(root)
	settings, err := ReadSettings(options.Settings)
	maven := cmp.Or(options.User[property], options.System[property], expand(settings.LocalRepository), filepath.Join(home(), ".m2", "repository"))
	if !filepath.IsAbs(maven) {
		maven = filepath.Join(root, maven)
	}
	gradle := cmp.Or(os.Getenv("GRADLE_USER_HOME"), filepath.Join(home(), ".gradle"))
	return Stores{
		Maven:    maven,
		Gradle:   filepath.Join(gradle, "caches", "modules-2", gradleFiles),
		Coursier: cmp.Or(os.Getenv("COURSIER_CACHE"), coursierCache()),
		Fetched:  fetched,
	}, err
}

const gradleFiles = "files-2.1"

func coursierCache() string {
	caches, _ := os.UserCacheDir() // as for home
	switch runtime.GOOS {
	case "darwin":
		return filepath.Join(caches, "Coursier", "v1")
	case "windows":
		return filepath.Join(caches, "Coursier", "Cache", "v1")
	}
	return filepath.Join(caches, "coursier", "v1")
}

// InMaven is where the local Maven repository has, or would have, a file of a Complete coordinate.
func (s Stores) InMaven(c Coordinate, suffix string) string {
	return filepath.Join(s.Maven, filepath.FromSlash(c.Path(suffix)))
}

// InGradle is the folder in which Gradle keeps, or would keep, the files of a Complete coordinate.
func (s Stores) InGradle(c Coordinate) string {
	return filepath.Join(s.Gradle, c.Group, c.Artifact, c.Version)
}

// Locate finds a file of an artifact in any store, or returns "".
func (s Stores) Locate(c Coordinate, suffix string) string {
	if !c.Complete() {
		return ""
	}
	layout := c.Path(suffix)
	// Coursier puts the scheme, the host and the repository's own path before the layout.
	for _, place := range [][2]string{
		{s.Maven, layout}, {s.InGradle(c), "*/" + c.fileName(suffix)}, {s.Fetched, layout},
		{s.Coursier, "*/*/*/" + layout}, {s.Coursier, "*/*/" + layout}, {s.Coursier, "*/*/*/*/" + layout},
	} {
		if found := Glob(place[0], place[1]); len(found) > 0 {
			return found[0]
		}
	}
	return ""
}

// Glob lists what matches a pattern under dir, whose own name is not a pattern.
func Glob(dir, pattern string) []string {
	if dir == "" {
		return nil
	}
	found, _ := fs.Glob(os.DirFS(dir), pattern) // a malformed pattern matches nothing
	for i, name := range found {
		found[i] = filepath.Join(dir, filepath.FromSlash(name))
	}
	return found
}

// SourcesOf finds the sources jar of a jar, beside it or by its coordinate, or returns "".
func (s Stores) SourcesOf(jar string, c Coordinate) string {
	dir, name := filepath.Dir(jar), strings.TrimSuffix(filepath.Base(jar), Jar)+SourcesJar
	for _, beside := range []string{filepath.Join(dir, name), filepath.Join(dir, "..", "srcs", name)} { // the second is Ivy's
		if _, err := os.Stat(beside); err == nil {
			return beside
		}
	}
	return s.Locate(c, SourcesJar)
}

// Identify works out a jar's coordinate from where it lies or, failing that, from what it
// holds. The build's own word for it is known, which may be zero.
func (s Stores) Identify(jar string, known Coordinate, contents *archive.Archive) Coordinate {
	parts := strings.Split(filepath.ToSlash(jar), "/")
	n := len(parts)
	switch {
	case n > 5 && parts[n-6] == gradleFiles:
		return Coordinate{parts[n-5], parts[n-4], parts[n-3]}
	case n > 3 && strings.HasPrefix(parts[n-1], parts[n-3]+"-"+parts[n-2]):
		c := Coordinate{cmp.Or(known.Group, s.groupOf(parts[:n-3])), parts[n-3], parts[n-2]}
		if c = c.correctedBy(filepath.Join(filepath.Dir(jar), c.fileName(POM))); c.Complete() {
			return c
		}
	}
	if known.Complete() || contents == nil {
		return known
	}
	return embeddedCoordinate(filepath.Base(jar), contents)
}

// groupOf reads the group from the path of an artifact's parent folder, if it shows where the repository starts.
func (s Stores) groupOf(dirs []string) string {
	if group, ok := strings.CutPrefix(strings.Join(dirs, "/"), filepath.ToSlash(s.Maven)+"/"); ok {
		return strings.ReplaceAll(group, "/", ".")
	}
	if start := slices.Index(dirs, "maven2"); start >= 0 {
		return strings.Join(dirs[start+1:], ".")
	}
	return ""
}

// correctedBy takes the group from the artifact's POM, and the true version where
// Debian has filed the artifact under an alias such as "debian" or "2.x".
func (c Coordinate) correctedBy(pomFile string) Coordinate {
	pom, _ := ReadPOM(pomFile) // a broken POM corrects what it can
	if pom == nil {
		return c
	}
	c.Group = cmp.Or(c.Group, strings.Clone(pom.Group))
	if version := strings.Clone(pom.Properties["debian.originalVersion"]); safe(version) {
		c.Version = version
	}
	return c
}

var versionProperty = lazy.Regexp(`(?m)^version\s*=\s*(\S+)`)

// embeddedCoordinate reads the pom.properties that Maven packs. A shaded jar has several.
func embeddedCoordinate(jarName string, contents *archive.Archive) Coordinate {
	var packed []string
	for _, name := range contents.Names {
		if ok, _ := path.Match("META-INF/maven/*/*/pom.properties", name); ok {
			packed = append(packed, name)
		}
	}
	var best Coordinate
	for _, name := range packed {
		parts := strings.Split(name, "/")
		text, err := contents.Read(name, nil)
		if err != nil || len(packed) > 1 && !strings.HasPrefix(jarName, parts[3]) {
			continue
		}
		if version := versionProperty().FindSubmatch(text); version != nil {
			if c := (Coordinate{parts[2], parts[3], string(version[1])}); c.Complete() && len(c.Artifact) > len(best.Artifact) {
				best = c
			}
		}
	}
	return best
}
