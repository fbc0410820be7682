package classpath

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	ct "skel/index/internal/deps/jvm/classtest"
	"skel/index/internal/deps/jvm/repository"
)

// A scene is an archive laid out in a home folder, with the project under app/. A file named
// "group:artifact:version" is an artifact of the local Maven repository, and holds the inside
// of its POM. "<dep g:a:v>" opens a dependency, and $HOME is the home folder. "variables" has the process's, a line each.
type scene struct {
	home    string
	options Options
	project Project
	want    string
}

func layOut(t *testing.T, archive *txtar.Archive) *scene {
	t.Helper()
	home := ct.Isolate(t)
	s := &scene{home: home, options: Options{Root: filepath.Join(home, "app")}}
	files := map[string]string{"lib/modules": "", "release": `JAVA_VERSION="17.0.1"`}
	for _, file := range archive.Files {
		text := expandDependencies(strings.ReplaceAll(string(file.Data), "$HOME", filepath.ToSlash(home)))
		switch c, err := repository.ParseCoordinate(file.Name); {
		case err == nil:
			files[".m2/repository/"+c.Path(repository.Jar)] = ""
			files[".m2/repository/"+c.Path(repository.POM)] = fmt.Sprintf("<project>%s%s</project>", identify(c), text)
		case file.Name == "want":
			s.want = text
		case file.Name == "variables":
			for line := range strings.Lines(text) {
				name, value, _ := strings.Cut(strings.TrimSpace(line), "=")
				t.Setenv(name, value)
			}
		case file.Name == "flag":
			s.options.List = []string{text}
		case file.Name == "setting":
			s.project.Setting = strings.Fields(text)
		default:
			files[file.Name] = text
			if inside, ok := strings.CutPrefix(file.Name, "app/"); ok {
				s.project.Files = append(s.project.Files, inside)
			}
		}
	}
	for name, text := range files {
		files[name] = strings.Replace(text, "<project>", "<project><modelVersion>4.0.0</modelVersion>", 1)
	}
	ct.Write(t, home, files)
	return s
}

func identify(c repository.Coordinate) string {
	text := fmt.Sprintf("<groupId>%s</groupId><artifactId>%s</artifactId><version>%s</version>", c.Group, c.Artifact, c.Version)
	return strings.TrimSuffix(text, "<version></version>")
}

func expandDependencies(text string) string {
	parts := strings.Split(strings.ReplaceAll(text, "</dep>", "</dependency>"), "<dep ")
	for i, part := range parts[1:] {
		name, rest, _ := strings.Cut(part, ">")
		words := strings.Split(name+":", ":")
		parts[i+1] = "<dependency>" + identify(repository.Coordinate{Group: words[0], Artifact: words[1], Version: words[2]}) + rest
	}
	return strings.Join(parts, "")
}

func describe(cp *Classpath) string {
	var lines []string
	for _, entry := range cp.Entries {
		if entry.JDK != "" {
			lines = append(lines, "jdk "+entry.JDK+"\n")
		} else {
			lines = append(lines, filepath.Base(entry.Path)+"\n")
		}
	}
	for _, problem := range cp.Problems {
		lines = append(lines, "! "+problem+"\n")
	}
	return strings.Join(lines, "")
}

func eachArchive(t *testing.T, pattern string, check func(*testing.T, *txtar.Archive)) {
	t.Helper()
	files, _ := filepath.Glob(pattern)
	if len(files) == 0 {
		t.Fatal("no archives")
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			archive, err := txtar.ParseFile(file)
			if err != nil {
				t.Fatal(err)
			}
			check(t, archive)
		})
	}
}

// Maven itself is asked about the archives of testdata/maven, in the integration tests.
func TestDiscover(t *testing.T) {
	for _, pattern := range []string{"testdata/*.txtar", "testdata/maven/*.txtar"} {
		eachArchive(t, pattern, func(t *testing.T, archive *txtar.Archive) {
			s := layOut(t, archive)
			cp := Discover(t.Context(), s.options, s.project)
			if got := describe(cp); got != s.want {
				t.Errorf("got:\n%swant:\n%s", got, s.want)
			}
			if cp.Outdated(s.project) {
				t.Error("outdated with nothing changed")
			}
		})
	}
}

// settled lays out a project whose files are old enough for their times to be trusted.
func settled(t *testing.T) *scene {
	t.Helper()
	s := layOut(t, txtar.Parse([]byte(`-- g:a:1 --
-- g:ranged:1 --
-- app/pom.xml --
<project><dependencies><dep g:a:1></dep><dep g:absent:1></dep><dep g:ranged:[1,)></dep></dependencies><profiles>
<profile><activation><file><exists>marker</exists></file></activation></profile>
<profile><activation><property><name>env.STAGE</name></property></activation></profile></profiles></project>`)))
	err := filepath.WalkDir(s.home, func(path string, _ fs.DirEntry, _ error) error {
		return os.Chtimes(path, time.Time{}, time.Now().Add(-time.Hour))
	})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestOutdated(t *testing.T) {
	for _, changed := range []string{"app/pom.xml", "app/gradle.lockfile", "app/.bloop/a.json", "app/target/classes/A.class",
		"app/marker", "app/.mvn/maven.config", "lib/modules", ".m2/settings.xml", ".m2/repository/g/a/1/a-1.pom",
		".m2/repository/g/a/1/a-1.jar", ".m2/repository/g/absent/1/absent-1.jar", ".m2/repository/g/ranged/2/ranged-2.pom"} {
		t.Run(changed, func(t *testing.T) {
			s := settled(t)
			cp := Discover(t.Context(), s.options, s.project)
			if cp.Outdated(s.project) {
				t.Error("it is outdated with nothing changed")
			}
			ct.Write(t, s.home, map[string]string{changed: "changed"})
			if !cp.Outdated(s.project) {
				t.Error("the change went unnoticed")
			}
		})
	}
}

func TestANewModuleMakesItOutdated(t *testing.T) {
	s := settled(t)
	cp := Discover(t.Context(), s.options, s.project)
	s.project.Files = append(s.project.Files, "a/pom.xml")
	if !cp.Outdated(s.project) {
		t.Error("the change went unnoticed")
	}
}

func TestCommand(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the commands are written for sh")
	}
	for command, want := range map[string]string{
		`echo '[info] building: lib'; echo "$PWD/lib/b.jar:lib/a.jar"`: "jdk 17.0.1\nb.jar\na.jar\n",
		`printf '[\n  "qref:v1:0a1b:%s/lib/a.jar",\n]\n' "$PWD"`:       "jdk 17.0.1\na.jar\n",
		`echo done`:                  "jdk 17.0.1\n! --classpath-command printed no path that exists; make it print the classpath on standard output\n",
		`echo no plugin >&2; exit 3`: "jdk 17.0.1\n! --classpath-command failed (exit status 3): no plugin; run it by hand in the root\n",
	} {
		s := layOut(t, txtar.Parse([]byte("-- app/lib/a.jar --\n-- app/lib/b.jar --\n")))
		s.options.Command = command
		if got := describe(Discover(t.Context(), s.options, s.project)); got != want {
			t.Errorf("%s gave:\n%swant:\n%s", command, got, want)
		}
	}
}
