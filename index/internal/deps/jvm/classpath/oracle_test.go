//go:build integration

package classpath

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"skel/index/internal/deps/jvm/archive"
	ct "skel/index/internal/deps/jvm/classtest"
	"skel/index/internal/deps/jvm/repository"
)

// Maven gets the scene's artifacts from one folder and its plugin from another, and so never uses the network.
const globalSettings = `<settings>
<mirrors><mirror><id>plugins</id><mirrorOf>*,!scene</mirrorOf><url>file://%s</url></mirror></mirrors>
<profiles><profile><id>scene</id><repositories><repository><id>scene</id><url>file://%s</url></repository></repositories></profile></profiles>
<activeProfiles><activeProfile>scene</activeProfile></activeProfiles></settings>`

const answerFile = "classpath.txt"

func required(t testing.TB, variable string) string {
	t.Helper()
	if os.Getenv(variable) == "" {
		t.Fatalf("%s is not set; .ci/install.d/jvm.sh sets it", variable)
	}
	return os.Getenv(variable)
}

// runMaven lays out a scene, moves its artifacts to a remote repository and has Maven fetch what it wants
// of them. Each module that resolves is left with an answerFile.
func runMaven(t *testing.T, archive *txtar.Archive) (s *scene, log []byte) {
	t.Helper()
	plugins, path, javaHome := required(t, "SKEL_TEST_MAVEN_REPO"), os.Getenv("PATH"), os.Getenv("JAVA_HOME")
	s = layOut(t, archive)
	t.Setenv("PATH", path)
	t.Setenv("JAVA_HOME", javaHome)
	remote := filepath.Join(s.home, "remote")
	if err := os.Rename(filepath.Join(s.home, ".m2", "repository"), remote); err != nil {
		t.Fatal(err)
	}
	for _, artifact := range repository.Glob(remote, "*/*") {
		versions := ""
		for _, version := range repository.Glob(artifact, "*") {
			versions += "<version>" + filepath.Base(version) + "</version>"
		}
		ct.Write(t, artifact, map[string]string{"maven-metadata.xml": "<metadata><versioning><versions>" + versions + "</versions></versioning></metadata>"})
	}
	ct.Write(t, s.home, map[string]string{"global.xml": fmt.Sprintf(globalSettings, plugins, remote)})

	// Before 3.9 Maven's script does not pass on MAVEN_ARGS.
	mvn := exec.CommandContext(t.Context(), "mvn", append(strings.Fields(os.Getenv("MAVEN_ARGS")), "--batch-mode", "--fail-never",
		"--global-settings", filepath.Join(s.home, "global.xml"), "-Dmdep.outputFile="+answerFile,
		"-Dorg.slf4j.simpleLogger.defaultLogLevel=error", "org.apache.maven.plugins:maven-dependency-plugin:3.5.0:build-classpath")...)
	mvn.Dir = s.options.Root
	mvn.Env = append(os.Environ(), "MAVEN_ARGS=", "MAVEN_OPTS=-XX:TieredStopAtLevel=1 -Duser.home="+s.home)
	log, err := mvn.CombinedOutput()
	if err != nil {
		t.Fatalf("mvn: %v\n%.3000s", err, log)
	}
	return s, log
}

// mavenJars returns false for a module that Maven could not resolve.
func mavenJars(dir string) ([]string, bool) {
	text, err := os.ReadFile(filepath.Join(dir, answerFile))
	return slices.DeleteFunc(filepath.SplitList(string(text)), func(file string) bool { return filepath.Ext(file) != ".jar" }), err == nil
}

func jarsOf(cp *Classpath) (jars []string) {
	for _, entry := range cp.Entries {
		if entry.JDK == "" {
			jars = append(jars, entry.Path)
		}
	}
	return jars
}

func brief(jars []string) (names []string) {
	for _, jar := range jars {
		names = append(names, filepath.Base(jar))
	}
	return names
}

func TestArchivesAgreeWithMaven(t *testing.T) {
	eachArchive(t, "testdata/maven/*.txtar", func(t *testing.T, archive *txtar.Archive) {
		s, log := runMaven(t, archive)
		var want []string
		for _, file := range s.project.Files {
			if filepath.Base(file) == pomName {
				jars, ok := mavenJars(filepath.Join(s.options.Root, filepath.Dir(file)))
				if !ok {
					t.Fatalf("Maven did not resolve %s:\n%.3000s", file, log)
				}
				want = append(want, jars...)
			}
		}
		cp := Discover(t.Context(), s.options, s.project)
		if got := jarsOf(cp); !slices.Equal(got, want) || (len(cp.Problems) > 0) != strings.Contains(s.want, "\n! ") {
			t.Errorf("got   %s %s\nMaven %s", brief(got), cp.Problems, brief(want))
		}
	})
}

const randomArtifacts, randomModules = 16, 200

// randomDependencies draws from the artifacts after the first few, so that no circle arises.
func randomDependencies(random *rand.Rand, first, most int, managed bool) string {
	text := "<dependencies>"
	for range random.IntN(most + 1) {
		if first == randomArtifacts {
			break
		}
		pick := func() int { return first + random.IntN(randomArtifacts-first) }
		version := fmt.Sprint(1 + random.IntN(3))
		if !managed && random.IntN(8) == 0 {
			version = []string{"[2,)", "(,2]", "[2]", "[1,3]", "[2,)", "[3]"}[random.IntN(6)]
		}
		text += fmt.Sprintf("<dep g:a%d:%s>", pick(), version)
		switch random.IntN(12) {
		case 0:
			text += "<scope>" + []string{"test", "provided", "runtime"}[random.IntN(3)] + "</scope>"
		case 1:
			text += "<optional>true</optional>"
		case 2, 3:
			text += fmt.Sprintf("<exclusions><exclusion><groupId>g</groupId><artifactId>a%d</artifactId></exclusion></exclusions>", pick())
		}
		text += "</dep>"
	}
	return text + "</dependencies>"
}

func randomPOM(random *rand.Rand, first, most int) string {
	return "<dependencyManagement>" + randomDependencies(random, first, 2, true) + "</dependencyManagement>" + randomDependencies(random, first, most, false)
}

func TestRandomProjectsAgreeWithMaven(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	archive := &txtar.Archive{}
	add := func(name, text string) {
		archive.Files = append(archive.Files, txtar.File{Name: name, Data: []byte(text)})
	}
	for i := range 3 * randomArtifacts {
		add(fmt.Sprintf("g:a%d:%d", i/3, 1+i%3), randomPOM(random, i/3+1, 4))
	}
	project := func(name, content string) string {
		return "<project>" + identify(repository.Coordinate{Group: "app", Artifact: name, Version: "1"}) + content + "</project>"
	}
	modules := ""
	for i := range randomModules {
		modules += fmt.Sprintf("<module>m%d</module>", i)
		add(fmt.Sprintf("app/m%d/pom.xml", i), project(fmt.Sprint("m", i), randomPOM(random, 0, 7)))
	}
	add("app/pom.xml", project("all", "<packaging>pom</packaging><modules>"+modules+"</modules>"))
	s, log := runMaven(t, archive)

	resolved := 0
	for i := range randomModules {
		dir := filepath.Join(s.options.Root, fmt.Sprint("m", i))
		cp := Discover(t.Context(), Options{Root: dir}, Project{})
		want, ok := mavenJars(dir)
		if !ok {
			if len(cp.Problems) == 0 {
				t.Errorf("m%d: Maven fails, and there is no note", i)
			}
			continue
		}
		resolved++
		if got := jarsOf(cp); !slices.Equal(got, want) || len(cp.Problems) > 0 {
			t.Errorf("m%d:\ngot   %s %s\nMaven %s", i, brief(got), cp.Problems, brief(want))
		}
	}
	if resolved < randomModules/2 {
		t.Errorf("Maven resolved only %d modules:\n%.3000s", resolved, log)
	}
	t.Logf("%d of %d modules resolve", resolved, randomModules)
}

func springBoot(t testing.TB) Options {
	t.Helper()
	t.Setenv("MAVEN_OPTS", "-Dmaven.repo.local="+required(t, "SKEL_TEST_MAVEN_DOWNLOADS"))
	root, err := filepath.Abs("../../../../../testdata/spring-boot")
	if err != nil {
		t.Fatal(err)
	}
	return Options{Root: root}
}

func TestSpringBootAgreesWithMaven(t *testing.T) {
	options, dir := springBoot(t), t.TempDir()
	log, err := exec.CommandContext(t.Context(), "mvn", "--offline", "--quiet", "--file", options.Root,
		"org.apache.maven.plugins:maven-dependency-plugin:3.6.1:build-classpath", "-Dmdep.outputFile="+filepath.Join(dir, answerFile)).CombinedOutput()
	want, ok := mavenJars(dir)
	if !ok {
		t.Fatalf("mvn: %v\n%.3000s", err, log)
	}
	cp := Discover(t.Context(), options, Project{})
	if got := jarsOf(cp); !slices.Equal(got, want) || len(cp.Problems) > 0 {
		t.Errorf("got   %s %s\nMaven %s", brief(got), cp.Problems, brief(want))
	}
	t.Logf("%d jars", len(want))
}

func BenchmarkSpringBoot(b *testing.B) {
	options := springBoot(b)
	cp := Discover(b.Context(), options, Project{})
	b.Run("Discover", func(b *testing.B) {
		for b.Loop() {
			Discover(b.Context(), options, Project{})
		}
	})
	b.Run("Outdated", func(b *testing.B) {
		for b.Loop() {
			if cp.Outdated(Project{}) {
				b.Fatal("a file has changed")
			}
		}
	})
	b.Run("OpenJars", func(b *testing.B) {
		for b.Loop() {
			for _, entry := range cp.Entries[1:] {
				if _, err := archive.OpenJarFor(entry.Path, entry.Release); err != nil {
					b.Fatal(err)
				}
			}
		}
	})
}
