package index_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"skel/index"
	ct "skel/index/internal/deps/jvm/classtest"
)

// useSampleJDK keeps the machine's JDK and caches out of a test's answers. It returns the new home folder.
func useSampleJDK(t *testing.T) string {
	t.Helper()
	home := ct.Isolate(t)
	for _, name := range []string{"VIRTUAL_ENV", "CONDA_PREFIX"} {
		t.Setenv(name, "")
	}
	ct.Write(t, home, map[string]string{"lib/modules": ct.Image(t, "java.base", false, ct.JDK()...), "release": `JAVA_VERSION="17"`})
	return home
}

// sampleJars are the files that a path in angle brackets stands for.
func sampleJars() map[string]map[string]string {
	pickled := func(pickle []byte) map[string]string {
		return ct.Files(ct.ScalaLibraryWith(ct.Pickled(pickle, 30000))...)
	}
	withTasty := func(tasty []byte) map[string]string {
		files := ct.Files(ct.ScalaLibraryWith(ct.Attr("TASTY"))...)
		files["acme/fp/Box.tasty"] = string(tasty)
		return files
	}
	return map[string]map[string]string{
		"<java>": ct.Files(ct.JavaLibrary()...), "<scala>": ct.Files(ct.ScalaLibrary()...), "<data>": ct.Files(dataLibrary()...),
		"<pickle>": pickled(ct.BoxPickle(2)), "<cut pickle>": pickled(ct.BoxPickle(2)[:200]),
		"<tasty>": withTasty(ct.BoxTasty(3)), "<new tasty>": withTasty(ct.BoxTasty(99)),
	}
}

// withJars turns the sections named "A.jar!PATH" into jars. A PATH may be one of sampleJars.
func withJars(t *testing.T, sections []txtar.File) (files []txtar.File) {
	t.Helper()
	samples := sampleJars()
	jars := map[string]map[string]string{}
	for _, section := range sections {
		jar, name, inJar := strings.Cut(section.Name, ".jar!")
		if !inJar {
			files = append(files, section)
			continue
		}
		if jars[jar] == nil {
			jars[jar] = map[string]string{}
		}
		maps.Copy(jars[jar], samples[name])
		if samples[name] == nil {
			jars[jar][name] = string(section.Data)
		}
	}
	for jar, content := range jars {
		files = append(files, txtar.File{Name: jar + ".jar", Data: []byte(ct.Zip(t, content))})
	}
	return files
}

func wantAnswer(t *testing.T, ix *index.Index, command, want string) {
	t.Helper()
	if got := ask(t, ix, command).Text; !strings.Contains(got, want) {
		t.Errorf("%s lacks %q:\n%s", command, want, got)
	}
}

func classWith(method string) ct.Class {
	return ct.Class{Name: "acme/Lib", Flags: ct.Public, Attributes: []ct.Attribute{ct.SourceFile("Lib.java")}, Members: []ct.Member{ct.M(ct.Public, method, "()V")}}
}

func TestJVMFollowsBuildFilesAndJars(t *testing.T) {
	home, root := useSampleJDK(t), t.TempDir()
	install := func(version, method string) {
		base := fmt.Sprintf(".m2/repository/g/lib/%s/lib-%[1]s", version)
		writeFile(t, home, base+".pom", "<project/>")
		writeFile(t, home, base+".jar", ct.Jar(t, classWith(method)))
	}
	depend := func(version string) {
		writeFile(t, root, "pom.xml", "<project><dependencies><dependency><groupId>g</groupId><artifactId>lib</artifactId><version>"+
			version+"</version></dependency></dependencies></project>")
	}
	install("1", "one")
	depend("1")
	ix := openIndex(t, root, true)
	wantAnswer(t, ix, "search one scope=*", "Lib: public void one()")
	depend("2")
	wantAnswer(t, ix, "show acme.Lib", "not in the local Maven repository: g:lib:2")
	install("2", "two")
	wantAnswer(t, ix, "show acme.Lib", "(g:lib:2)")
	wantAnswer(t, ix, "search two scope=*", "Lib: public void two()")
	install("2", "new")
	wantAnswer(t, ix, "search new scope=*", "Lib: public void new()")
	wantAnswer(t, ix, "source acme.Lib.one coordinate=g:lib:1", "no sources jar is present for g:lib:1")
	wantAnswer(t, ix, "source acme.Lib coordinate=g:lib:3", "mvn dependency:get -Dartifact=g:lib:3")
}

func TestJVMReadsAMultiReleaseJarAndNamesATruncatedOne(t *testing.T) {
	home, root := useSampleJDK(t), t.TempDir()
	jar := ct.Zip(t, map[string]string{
		"META-INF/MANIFEST.MF":                "Multi-Release: true\r\n",
		"acme/Lib.class":                      string(classWith("plain").Bytes()),
		"META-INF/versions/11/acme/Lib.class": string(classWith("eleven").Bytes()),
		"META-INF/versions/21/acme/Lib.class": string(classWith("newest").Bytes()),
	})
	ct.Write(t, root, map[string]string{".skel.json": `{"classpath": ["lib/*"]}`, "lib/half.jar": jar[:len(jar)/2], "lib/whole.jar": jar})
	ix := openIndex(t, root, true)
	wantAnswer(t, ix, "show acme.Lib", "skipped lib/half.jar (it is cut short)")
	wantAnswer(t, ix, "search eleven scope=*", "Lib: public void eleven()")
	writeFile(t, home, "release", `JAVA_VERSION="21"`)
	writeFile(t, home, "lib/modules", ct.Image(t, "java.base", true, ct.JDK()...))
	wantAnswer(t, ix, "search newest scope=*", "Lib: public void newest()")
}

func TestJVMPrefersTheVersionOfTheFilesModule(t *testing.T) {
	home, root := useSampleJDK(t), t.TempDir()
	for module, version := range map[string]string{"a": "1", "b": "2"} {
		writeFile(t, home, ".gradle/caches/modules-2/files-2.1/g/lib/"+version+"/0a/lib-"+version+".jar", ct.Jar(t, classWith("run")))
		writeFile(t, root, module+"/gradle.lockfile", "g:lib:"+version+"=compileClasspath\n")
	}
	ix := openIndex(t, root, false)
	wantAnswer(t, ix, "show acme.Lib", "acme.Lib (g:lib:1)\nLib is also in lib-2.jar")
	wantAnswer(t, ix, "show acme.Lib filename=b/gradle.lockfile", "acme.Lib (g:lib:2)")
}

func TestJVMClassesOlderThanTheirSource(t *testing.T) {
	useSampleJDK(t)
	root := t.TempDir()
	ct.Write(t, root, map[string]string{"pom.xml": "<project/>", "src/main/java/acme/Lib.java": "package acme;\npublic class Lib {}\n"})
	writeFile(t, root, "target/classes/acme/Lib.class", string(classWith("removed").Bytes()))
	ix := openIndex(t, root, false)
	const command, banner = "show acme.Lib.removed", "stale: the classes in target/classes are older than src/main/java/acme/Lib.java"
	if got := ask(t, ix, command).Text; strings.Contains(got, "stale") || !strings.Contains(got, "void removed()") {
		t.Errorf("fresh classes gave:\n%s", got)
	}
	later := time.Now().Add(time.Minute)
	if err := os.Chtimes(filepath.Join(root, "src/main/java/acme/Lib.java"), later, later); err != nil {
		t.Fatal(err)
	}
	wantAnswer(t, ix, command, banner)
	writeFile(t, root, "target/classes/acme/Lib.class", string(classWith("other").Bytes()))
	wantAnswer(t, ix, command, "no symbol")
}

func TestJVMCostsNothingUntilAsked(t *testing.T) {
	useSampleJDK(t)
	root := t.TempDir()
	writeFile(t, root, "a.ts", "export function own() {}\n")
	writeFile(t, root, "lib.jar", ct.Jar(t, classWith("run")))
	ix, err := index.Open(root, index.Options{ClasspathCommand: "echo x>> .runs&& echo lib.jar"})
	if err != nil {
		t.Fatal(err)
	}
	defer ix.Close()
	runs := func(commands ...string) int {
		for _, command := range commands {
			if result := ask(t, ix, command); result.IsError {
				t.Fatalf("%s: %s", command, result.Text)
			}
		}
		log, _ := os.ReadFile(filepath.Join(root, ".runs"))
		return strings.Count(string(log), "x")
	}
	if n := runs("status", "show own", "source own", "search Lib", "outline"); n != 0 {
		t.Errorf("the project's own look-ups ran the command %d times", n)
	}
	if n := runs("show acme.Lib", "search run scope=*"); n != 1 {
		t.Errorf("two look-ups ran the command %d times", n)
	}
	if n := runs("cache clear", "show acme.Lib"); n != 2 {
		t.Errorf("after clearing the cache the command has run %d times", n)
	}
}

func TestJVMPagesCoverEverything(t *testing.T) {
	useSampleJDK(t)
	root := t.TempDir()
	big := ct.Class{Name: "acme/Big", Flags: ct.Public, Attributes: []ct.Attribute{ct.SourceFile("Big.kt")}}
	var source strings.Builder
	const members = 1200
	for i := range members {
		big.Members = append(big.Members, ct.M(ct.Public|i%2*ct.Static, fmt.Sprint("method", i), "(IJ)V"))
		fmt.Fprintf(&source, "fun method%d(first: Int, second: Long) = println(first + second)\n", i)
	}
	ct.Write(t, root, map[string]string{".skel.json": `{"classpath": ["big.jar"]}`, "big.jar": ct.Jar(t, big),
		"big-sources.jar": ct.Zip(t, map[string]string{"jvmMain/acme/Big.kt": source.String()})})
	ix := openIndex(t, root, false)
	var calls sync.WaitGroup
	for command, want := range map[string]int{"show acme.Big": members + 1, "search scope=acme.Big": members, "search method scope=*": members} {
		calls.Go(func() {
			seen := map[string]bool{}
			for _, item := range allItems(t, ix, command) {
				seen[item.Address] = true
			}
			if len(seen) != want {
				t.Errorf("the pages of %s hold %d symbols, want %d", command, len(seen), want)
			}
		})
	}
	calls.Wait()
	lines := 0
	for offset := 0; ; {
		page := ix.Call(t.Context(), "get_symbol_source", json.RawMessage(fmt.Sprintf(`{"symbolName": "acme.Big", "offset": %d}`, offset)))
		if lines += strings.Count(page.Text, "fun method"); page.Tokens > 8000 {
			t.Errorf("a page has %d tokens", page.Tokens)
		}
		if offset = page.Meta.NextOffset; offset == 0 {
			break
		}
	}
	if lines != members {
		t.Errorf("the pages of source hold %d lines, want %d", lines, members)
	}
}
