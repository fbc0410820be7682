//go:build integration

package index_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"skel/index"
)

// jvmReference is a project that depends on 22 of Debian's libraries, 48 jars in all.
const jvmReference = "../testdata/jvm"

type jvmScenario struct {
	name, tool, arguments string
	// inOrder are texts that the answer has, one after the other; absent are those that it lacks.
	inOrder, absent []string
	// counts says how often a text occurs.
	counts  map[string]int
	isError bool
}

func jvmGet(name string, inOrder ...string) jvmScenario {
	return jvmScenario{name: name, tool: "read_symbol_details", arguments: `{"symbolName": "` + name + `"}`, inOrder: inOrder}
}

func jvmFind(scope, query string, inOrder ...string) jvmScenario {
	return jvmScenario{name: scope + " " + query, tool: "search_symbol", arguments: `{"scope": "` + scope + `", "query": "` + query + `"}`, inOrder: inOrder}
}

func jvmSource(name string, inOrder ...string) jvmScenario {
	s := jvmGet(name, inOrder...)
	s.name, s.tool = "source of "+name, "get_symbol_source"
	return s
}

func (s jvmScenario) counting(counts map[string]int) jvmScenario { s.counts = counts; return s }

func (s jvmScenario) without(texts ...string) jvmScenario { s.absent = texts; return s }

func (s jvmScenario) failing() jvmScenario { s.isError = true; return s }

func (s jvmScenario) uncapped() jvmScenario {
	s.arguments = strings.TrimSuffix(s.arguments, "}") + `, "limit": 500}`
	return s
}

var jvmScenarios = []jvmScenario{
	jvmGet("com.fasterxml.jackson.databind.ObjectMapper.readValue", "jackson-databind", "<T> T readValue(String content, TypeReference<T> valueTypeRef)").
		counting(map[string]int{" readValue(": 27}),
	jvmGet("io.reactivex.rxjava3.core.Flowable", "abstract class Flowable<T> implements Publisher<T>", "495 more"),
	jvmGet("com.google.common.collect.ImmutableList", "ImmutableList<E> subList(", "E... others)").uncapped().
		counting(map[string]int{"static <E> ImmutableList<E> of(": 13, " subList(": 1}),
	jvmGet("org.springframework.jdbc.core.JdbcTemplate.setDataSource", "inherited from org.springframework.jdbc.support.JdbcAccessor", "void setDataSource(DataSource"),
	jvmGet("org.springframework.web.bind.annotation.RestController", "@Controller", "@ResponseBody", "@interface RestController", `String value() default ""`),
	jvmGet("io.netty.channel.ChannelHandler", "@Deprecated void exceptionCaught(", "@interface Sharable").
		counting(map[string]int{" void ": 3, "@Deprecated": 1}),
	jvmGet("org.apache.commons.lang3.StringUtils.abbreviate", "static String abbreviate(String str, int maxWidth)"),
	jvmGet("org.hibernate.Session.createQuery", "Query createQuery(String) throws HibernateException"),
	jvmGet("java.util.Map.Entry.comparingByKey", "<K extends Comparable<? super K>, V> Comparator<Map.Entry<K, V>>").
		counting(map[string]int{">> comparingByKey(": 2}),
	jvmGet("java.lang.constant.ConstantDesc",
		"sealed interface ConstantDesc permits ClassDesc, MethodHandleDesc, MethodTypeDesc, Double, DynamicConstantDesc, Float, Integer, Long, String"),
	jvmGet("jdk.net.UnixDomainPrincipal", "record UnixDomainPrincipal(UserPrincipal user, GroupPrincipal group)"),
	jvmGet("java.lang.StringBuilder.length", "int length()").counting(map[string]int{"int length()": 1}),
	jvmGet("io.netty.buffer.ByteBufAllocator", "subtypes", "io.netty.buffer.AbstractByteBufAllocator", "io.netty.channel.PreferHeapByteBufAllocator"),
	jvmGet("scala.collection.immutable.List.::", "def ::[B >: A](x: B): List[B]").without("$", "JVM view"),
	jvmGet("com.google.common.ImmutableList", "com.google.common.collect.ImmutableList").failing(),
	jvmGet("org.objectweb.asm.ClassReader", "org.ow2.asm:asm:", "also in asm-all.jar", "class ClassReader"),
	jvmFind("org.springframework.jdbc.core.namedparam", "", "MapSqlParameterSource", "class NamedParameterJdbcTemplate", "interface SqlParameterSource").without("$"),
	jvmFind("com.fasterxml.jackson.databind.ObjectMapper", "writeValue", " writeValue(", " writeValueAsBytes(", " writeValueAsString(").
		counting(map[string]int{" writeValue(": 5, "throws": 7}),
	jvmFind("*", "StringUtils", "org.springframework.util", "spring-core", "class StringUtils", "org.apache.commons.lang3", "commons-lang3", "class StringUtils", "class RandomStringUtils"),
	jvmFind("*", "writeValueAsString", "ObjectMapper", "String writeValueAsString(", "ObjectWriter", "String writeValueAsString("),
	jvmSource("java.util.Optional.orElseThrow", "java.base/java/util/Optional.java", `"No value present"`, "throw exceptionSupplier.get()").without("orElseGet", "class Optional"),
	jvmSource("com.google.common.collect.ImmutableList", "exists", "no sources jar is present for com.google.guava:guava", "skel deps fetch").failing(),
}

// setUpJVM points the environment at Debian's jars and at the JDK with its sources.
// It returns the classpath as Maven resolves it, with a second copy of ASM at the end.
func setUpJVM(t testing.TB) string {
	t.Helper()
	repository, sources := os.Getenv("SKEL_TEST_MAVEN_REPO"), os.Getenv("SKEL_TEST_JDK_SOURCES")
	if repository == "" || sources == "" {
		t.Fatal("SKEL_TEST_MAVEN_REPO or SKEL_TEST_JDK_SOURCES is not set; .ci/install.d/jvm.sh sets them")
	}
	t.Setenv("MAVEN_OPTS", "-Dmaven.repo.local="+repository)
	t.Setenv("SKEL_CACHE_DIR", t.TempDir())
	scratch := t.TempDir()
	list := filepath.Join(scratch, "classpath.txt")
	runJVMTool(t, "mvn", "--offline", "--quiet", "--file", jvmReference, "dependency:build-classpath", "-Dmdep.outputFile="+list)
	jars, err := os.ReadFile(list)
	if err != nil {
		t.Fatal(err)
	}
	javap, _ := exec.LookPath("javap")
	if javap, err = filepath.EvalSymlinks(javap); err != nil {
		t.Fatal("no javap:", err)
	}
	jdk := filepath.Dir(filepath.Dir(javap))
	if err := os.Mkdir(filepath.Join(scratch, "lib"), 0o750); err != nil {
		t.Fatal(err)
	}
	for link, target := range map[string]string{"lib/modules": filepath.Join(jdk, "lib/modules"), "release": filepath.Join(jdk, "release"), "lib/src.zip": sources} {
		if err := os.Symlink(target, filepath.Join(scratch, link)); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("JAVA_HOME", scratch)
	return string(jars) + ":/usr/share/java/asm-all.jar"
}

func runJVMTool(t testing.TB, name string, args ...string) {
	t.Helper()
	if out, err := exec.Command(name, args...).CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%.2000s", name, err, out)
	}
}

func openJVMReference(t testing.TB, options index.Options) *index.Index {
	t.Helper()
	ix, err := index.Open(jvmReference, options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = ix.Close() })
	return ix
}

func (s jvmScenario) check(t testing.TB, ix *index.Index) {
	t.Helper()
	result := ix.Call(t.Context(), s.tool, json.RawMessage(s.arguments))
	failedBefore := t.Failed()
	defer func() {
		if t.Failed() && !failedBefore {
			t.Log(result.Text)
		}
	}()
	if result.IsError != s.isError {
		t.Errorf("isError is %v", result.IsError)
	}
	rest := result.Text
	for _, text := range s.inOrder {
		_, after, found := strings.Cut(rest, text)
		if !found {
			t.Fatalf("%q is missing or out of order", text)
		}
		rest = after
	}
	for _, text := range s.absent {
		if strings.Contains(result.Text, text) {
			t.Errorf("%q is there", text)
		}
	}
	for text, want := range s.counts {
		if got := strings.Count(result.Text, text); got != want {
			t.Errorf("%q is there %d times, want %d", text, got, want)
		}
	}
	for _, item := range result.Items {
		again := ix.Call(t.Context(), "read_symbol_details", json.RawMessage(`{"limit": 1, "symbolName": "`+item.Address+`"}`))
		if item.Origin == "" || again.IsError || again.Meta.Ambiguous {
			t.Errorf("the item %+v has no origin, or cannot be pasted back: %s", item, again.Text)
		}
	}
}

func TestJVMScenarios(t *testing.T) {
	listed := openJVMReference(t, index.Options{Classpath: setUpJVM(t)})
	fromPOM := openJVMReference(t, index.Options{})
	for _, s := range jvmScenarios {
		t.Run("listed/"+s.name, func(t *testing.T) { s.check(t, listed) })
		if !strings.Contains(s.name, "objectweb") { // the POM has one copy of ASM
			t.Run("pom/"+s.name, func(t *testing.T) { s.check(t, fromPOM) })
		}
	}
}

// jvmGets are the classes that both javap and a cold process are timed on.
var jvmGets = []string{
	"com.fasterxml.jackson.databind.ObjectMapper", "io.reactivex.rxjava3.core.Flowable", "org.springframework.jdbc.core.JdbcTemplate", "java.util.Map",
}

// BenchmarkJVM times each side in turn within every round, so that load on the machine falls on all alike.
// Its figures are milliseconds for one call.
func BenchmarkJVM(b *testing.B) {
	jars := setUpJVM(b)
	binary := filepath.Join(b.TempDir(), "skel")
	runJVMTool(b, "go", "build", "-o", binary, "../cmd/skel")
	ix := openJVMReference(b, index.Options{Classpath: jars, Watch: true})
	for _, s := range jvmScenarios {
		s.check(b, ix)
	}
	filled := os.Getenv("SKEL_CACHE_DIR")
	spent, calls := map[string]time.Duration{}, map[string]int{}
	timed := func(what string, work func()) {
		start := time.Now()
		work()
		spent[what] += time.Since(start)
		calls[what]++
	}
	for b.Loop() {
		for _, class := range jvmGets {
			timed("javap", func() { runJVMTool(b, "javap", "-cp", jars, class) })
			for what, cache := range map[string]string{"cold-process": filled, "empty-cache": b.TempDir()} {
				b.Setenv("SKEL_CACHE_DIR", cache)
				timed(what, func() { runJVMTool(b, binary, "show", class, "--root", jvmReference) })
			}
			for _, s := range jvmScenarios {
				timed("warm", func() { ix.Call(b.Context(), s.tool, json.RawMessage(s.arguments)) })
			}
		}
	}
	mean := func(what string) float64 { return spent[what].Seconds() * 1000 / float64(calls[what]) }
	for what := range spent {
		b.ReportMetric(mean(what), what+"-ms")
	}
	b.ReportMetric(mean("javap")/mean("warm"), "javap/warm")
	b.ReportMetric(0, "ns/op")
}
