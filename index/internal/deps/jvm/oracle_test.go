//go:build integration

package jvm

import (
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"skel/index/internal/deps"
	"skel/index/internal/deps/jvm/classpath"
	ct "skel/index/internal/deps/jvm/classtest"
	"skel/index/internal/deps/jvm/notation"
)

// referenceProject depends on 22 of Debian's libraries.
const referenceProject = "../../../../testdata/jvm"

func referenceProvider(t *testing.T) (p *Provider, jars []string) {
	t.Helper()
	if os.Getenv("SKEL_TEST_MAVEN_REPO") == "" {
		t.Fatal("SKEL_TEST_MAVEN_REPO is not set; .ci/install.d/jvm.sh sets it")
	}
	t.Setenv("MAVEN_OPTS", "-Dmaven.repo.local="+os.Getenv("SKEL_TEST_MAVEN_REPO"))
	root, _ := filepath.Abs(referenceProject)
	p = New(Config{Root: root, Project: func() classpath.Project { return classpath.Project{} }})
	found := classpath.Discover(t.Context(), classpath.Options{Root: root}, classpath.Project{})
	if len(found.Problems) > 0 {
		t.Fatal(found.Problems)
	}
	for _, entry := range found.Entries[1:] {
		jars = append(jars, entry.Path)
	}
	return p, jars
}

func run(t *testing.T, name string, args ...string) string {
	t.Helper()
	out, err := exec.CommandContext(t.Context(), name, args...).CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%.2000s", name, err, out)
	}
	return string(out)
}

func TestClasspathAgreesWithMaven(t *testing.T) {
	_, jars := referenceProvider(t)
	list := filepath.Join(t.TempDir(), "classpath.txt")
	run(t, "mvn", "--offline", "--quiet", "--file", referenceProject, "dependency:build-classpath", "-Dmdep.outputFile="+list)
	text, err := os.ReadFile(list)
	if err != nil {
		t.Fatal(err)
	}
	if want := filepath.SplitList(string(text)); !slices.Equal(jars, want) {
		t.Errorf("got:\n%s\nMaven has:\n%s", strings.Join(jars, "\n"), strings.Join(want, "\n"))
	}
}

// sampleClasses draws public Java classes from the whole classpath and the JDK. Scala's are
// left out: javap shows their encoding, which it is skel's job to hide.
func sampleClasses(t *testing.T, p *Provider, size int) []string {
	t.Helper()
	names, err := within(t.Context(), p, deps.Request{}, func(v *view) (names []string, err error) {
		// The archives' own lists, so that a class which the catalog wrongly drops is still drawn.
		for _, d := range v.classesWhere(func(name string) bool { return !strings.HasPrefix(name, "scala/") }) {
			names = append(names, d.main().Name)
		}
		return names, nil
	})
	if err != nil || len(names) < size {
		t.Fatalf("%d classes, %v", len(names), err)
	}
	rand.New(rand.NewPCG(8, 500)).Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
	return names[:size]
}

var (
	javapMember   = regexp.MustCompile(`(?m)^  (\S.*);\n    descriptor: .*\n    flags: (.*)$`)
	qualifier     = regexp.MustCompile(`(?:\w+[.$/])+(\w)|(>)\.`)
	modifier      = regexp.MustCompile(`@Deprecated |\b(?:public|abstract|default|native|synchronized|transient|strictfp) | extends Object\b`)
	parameterName = regexp.MustCompile(`(\w|[>\].]) [\w$]+([,)])`)
	memberValue   = regexp.MustCompile(` = .*|(\)) default .*`)
)

// normalise leaves the types, name, type parameters, exceptions and the modifiers that both tools print.
func normalise(signature string) string {
	signature = qualifier.ReplaceAllString(memberValue.ReplaceAllString(signature, "$1"), "$1$2")
	return parameterName.ReplaceAllString(modifier.ReplaceAllString(signature, ""), "$1$2")
}

func javapMembers(listing, class string) (members []string) {
	outerInstance := ""
	if regexp.MustCompile(`(?m)^  (?:(?:public|protected|final|abstract) )+#\d+= #\d+ of #\d+; +// \w+=class ` + regexp.QuoteMeta(class) + ` of`).MatchString(listing) {
		outerInstance = notation.Simple(class[:strings.LastIndexByte(class, '$')])
	}
	for _, match := range javapMember.FindAllStringSubmatch(listing, -1) {
		member, flags := normalise(match[1]), match[2]
		constructor := notation.Simple(class) + "("
		switch {
		case strings.Contains(flags, "ACC_SYNTHETIC"), strings.Contains(flags, "ACC_BRIDGE"), strings.Contains(member, "{}"):
			continue
		case strings.Contains(flags, "ACC_ENUM"):
			member = member[strings.LastIndexByte(member, ' ')+1:]
		case outerInstance != "":
			member = strings.NewReplacer(constructor+outerInstance+", ", constructor, constructor+outerInstance+")", constructor+")").Replace(member)
		}
		members = append(members, member)
	}
	return members
}

func TestMembersAgreeWithJavap(t *testing.T) {
	p, jars := referenceProvider(t)
	classes := sampleClasses(t, p, 500)
	output := run(t, "javap", append([]string{"-protected", "-v", "-cp", strings.Join(jars, string(os.PathListSeparator))}, classes...)...)
	listings := strings.Split("\n"+output, "\nClassfile ")[1:]
	if len(listings) != len(classes) {
		t.Fatalf("javap listed %d of %d classes", len(listings), len(classes))
	}
	compared := 0
	for i, class := range classes {
		answer, err := p.Get(t.Context(), deps.Request{Name: notation.Qualified(class)})
		if err != nil || answer.Details == nil {
			t.Errorf("%s: %+v, %v", class, answer, err)
			continue
		}
		var got []string
		for _, m := range answer.Details.Members {
			if m.InheritedFrom == "" && m.Category != deps.Types {
				got = append(got, normalise(m.Signature))
			}
		}
		want := javapMembers(listings[i], class)
		if compared += len(want); !slices.Equal(got, want) {
			only := func(a, b []string) []string {
				return slices.DeleteFunc(slices.Clone(a), func(m string) bool { return slices.Contains(b, m) })
			}
			t.Errorf("%s: only skel has %q, only javap %q", class, only(got, want), only(want, got))
		}
	}
	t.Logf("%d members of %d classes compared", compared, len(classes))
}

func TestCompressedImage(t *testing.T) {
	image := filepath.Join(t.TempDir(), "image")
	run(t, "jlink", "--add-modules", "java.base", "--compress=2", "--output", image)
	ct.Isolate(t)
	t.Setenv("JAVA_HOME", image)
	p := New(Config{Root: t.TempDir(), Project: func() classpath.Project { return classpath.Project{Files: []string{"A.java"}} }})
	answer, err := p.Get(t.Context(), deps.Request{Name: "java.lang.String.isEmpty"})
	if err != nil || answer.Details == nil || answer.Details.Declarations[0].Signature != "public boolean isEmpty()" {
		t.Errorf("got %+v, %v", answer, err)
	}
}
