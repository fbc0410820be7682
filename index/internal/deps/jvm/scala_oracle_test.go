//go:build integration

package jvm

import (
	"flag"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"skel/index/internal/deps"
	"skel/index/internal/deps/jvm/classpath"
	ct "skel/index/internal/deps/jvm/classtest"
	"skel/index/internal/deps/jvm/notation"
	"skel/index/internal/facts"
	"skel/index/internal/lang"
	"skel/index/internal/lang/scala"
)

var scalaSample = flag.Int("scala-sample", 500, "how many members of each Scala library to compare")

// scalaProvider has one jar on its classpath, beside whatever else is copied with it.
func scalaProvider(t *testing.T, jar string, beside ...string) *Provider {
	t.Helper()
	root := t.TempDir()
	for _, file := range append(beside, jar) {
		data, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		ct.Write(t, root, map[string]string{filepath.Base(file): string(data)})
	}
	return New(Config{Root: root, Classpath: []string{filepath.Join(root, filepath.Base(jar))}, Languages: []*lang.Language{scala.Language},
		Project: func() classpath.Project { return classpath.Project{} }})
}

type writtenMember struct{ class, name, signature string }

// writtenMembers lists the public members that the sources jar declares in classes that are public there too.
func writtenMembers(t *testing.T, p *Provider) []writtenMember {
	t.Helper()
	all, err := within(t.Context(), p, deps.Request{}, func(v *view) (all []writtenMember, err error) {
		for _, d := range v.classesWhere(func(string) bool { return true }) {
			for _, part := range d.parts() {
				source := v.sourceOf(part)
				if !part.Scala || source == nil || source.facts == nil || !isPublic(source.facts, source.decl) {
					continue
				}
				for _, m := range source.scalaMembers(part) {
					// skel cuts off a signature of several hundred characters, which then cannot be compared.
					if signature := source.scalaSignature(m); isPublic(source.facts, m.decl) && (len(signature) < 500 || !strings.HasSuffix(signature, "…")) {
						all = append(all, writtenMember{strings.TrimSuffix(part.Name, "$"), m.name, signature})
					}
				}
			}
		}
		return all, nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func isPublic(f *facts.File, d facts.DeclID) bool {
	return d == facts.Top || f.Decls[d].Flags&(facts.Private|facts.Internal|facts.Protected) == 0 && isPublic(f, f.Decls[d].Parent)
}

// A rewrite removes one way in which two texts may differ and be the same signature.
type rewrite struct {
	pattern     *regexp.Regexp
	replacement string
}

var rewrites = []rewrite{
	{regexp.MustCompile(`"(?:\\.|[^"\\])*"`), `""`},
	{regexp.MustCompile(`@[\w.]+(?:\[\w+\])?(?:\((?:[^():]|\([^()]*\))*\))?`), ""}, // annotations
	{regexp.MustCompile(`([\w\])])\^(?:\{[^{}]*\})?|([=-]>)\{[^{}]*\}`), "$1$2"},   // capture sets, which are annotations too
	{regexp.MustCompile(`(\w)\.type\b`), "${1}_type"},
	{regexp.MustCompile("\\b(?:[\\pL_][\\w$]*\\.)+|`"), ""}, // prefixes, which depend on the imports
	{regexp.MustCompile(`\bObject\b`), "AnyRef"},
	{regexp.MustCompile(`⇒| -> `), " => "},
	{regexp.MustCompile(` with `), " & "},
	{regexp.MustCompile(`([\[ ])\?([\], ])`), "${1}_$2"},
	{regexp.MustCompile(` >: Nothing\b| <: Any\b`), ""},
	{regexp.MustCompile(` = (?:[^,()\[\]]|\((?:[^()]|\([^()]*\))*\)|\[[^\[\]]*\])*([,)])`), " = _$1"}, // a default's value, which a pickle lacks
	{regexp.MustCompile(`^((?:\w+ )*va[lr] .*?) = .*`), "$1"},                                         // an initializer
	{regexp.MustCompile(`(override (?:final )?def \w+)\(\)`), "$1"},                                   // Scala 2 adds them to toString
	{regexp.MustCompile(`(def \S+) +([(\[])`), "$1$2"},
	{regexp.MustCompile(`\bgiven given_\w+(?:: )?`), "given "},
}

var (
	scalaModifiers = regexp.MustCompile(`\b(?:(?:override|final|implicit|lazy|inline|transparent|abstract|infix) +){2,}`)
	// innermost matches brackets with none inside, with the name before them and the arrow after.
	innermost = regexp.MustCompile(`([\pL\d_]*|[~<>:=+*]+)([(\[])([^()\[\]]*)[)\]]( *=>)?`)
	infixType = regexp.MustCompile(`^(?:[~<>:=+*]{2,}|As|Is|Ior|Either)$`)
	numbered  = regexp.MustCompile(`^(Tuple|Function)\d+$`)
)

// flatten gives one spelling to the types that have two, and swaps the brackets that it keeps for others.
func flatten(group string) string {
	parts := innermost.FindStringSubmatch(group)
	name, square, inside, arrow := parts[1], parts[2] == "[", parts[3], parts[4]
	items, closed := strings.Split(inside, ","), strings.NewReplacer(",", "‚", "=>", "→").Replace
	switch stem := numbered.ReplaceAllString(name, "#$1"); {
	case !square && name == "" && len(items) == 1 && inside != "" && (arrow == "" || !strings.Contains(inside, "=>")):
		return inside + arrow
	case !square, stem == "#Tuple":
		return strings.TrimPrefix(stem, "#Tuple") + "⟨" + closed(strings.TrimRight(inside, ", ")) + "⟩" + arrow
	case stem == "#Function":
		return flatten("("+strings.Join(items[:len(items)-1], ",")+") =>") + items[len(items)-1] + arrow
	case len(items) == 2 && infixType.MatchString(name):
		return items[0] + name + items[1] + arrow
	case name == "λ", name == "Lambda":
		params, body, _ := strings.Cut(inside, "=>")
		return "⟦" + strings.Trim(params, "⟨⟩ ") + "⟧ =>>" + body + arrow
	}
	return name + "⟦" + closed(inside) + "⟧" + arrow
}

func withoutNotation(signature string) string {
	signature = scalaModifiers.ReplaceAllStringFunc(signature, func(words string) string {
		return strings.Join(slices.Sorted(strings.FieldsSeq(words)), " ") + " "
	})
	for _, r := range rewrites {
		signature = strings.TrimSpace(r.pattern.ReplaceAllString(signature, r.replacement))
	}
	for innermost.MatchString(signature) {
		signature = innermost.ReplaceAllStringFunc(signature, flatten)
	}
	return strings.NewReplacer(" ", "", "→", "=>").Replace(signature)
}

// agrees lets the compiler's signature have the result type that the source leaves to be inferred.
func agrees(source, compiled string) bool {
	rest, ok := strings.CutPrefix(withoutNotation(compiled), withoutNotation(source))
	return ok && (rest == "" || rest[0] == ':')
}

func TestNotationHidesNoDifference(t *testing.T) {
	const source = "def f[A <: B](g: (A => B) => C, n: Int)(implicit o: Ord[A]): List[Int]"
	for _, change := range [][2]string{
		{"A <: B", "A"}, {"(A => B) => C", "A => B => C"}, {")(implicit ", ", "}, {"implicit ", ""}, {"implicit", "using"},
		{"List[Int]", "List[Any]"}, {"n: Int", "m: Int"}, {"n: Int", "n: => Int"}, {"n: Int", "n: Int = 1"}, {"def", "private[a] def"},
	} {
		if other := strings.Replace(source, change[0], change[1], 1); agrees(source, other) {
			t.Errorf("%s passes for %s", other, source)
		}
	}
}

func TestScalaSignaturesAgreeWithSources(t *testing.T) {
	installed := os.Getenv("SKEL_TEST_SCALA")
	jars, _ := filepath.Glob(filepath.Join(installed, "classes", "*.jar"))
	if len(jars) == 0 {
		t.Fatal("SKEL_TEST_SCALA names no jars; .ci/install.d/scala.sh sets it")
	}
	ct.Isolate(t)
	for _, jar := range jars {
		name := strings.TrimSuffix(filepath.Base(jar), ".jar")
		t.Run(name, func(t *testing.T) {
			members := writtenMembers(t, scalaProvider(t, jar, filepath.Join(installed, "sources", name+"-sources.jar")))
			rand.New(rand.NewPCG(18, 500)).Shuffle(len(members), func(i, j int) { members[i], members[j] = members[j], members[i] })
			sample := members[:min(*scalaSample, len(members))]
			slices.SortStableFunc(sample, func(a, b writtenMember) int { return strings.Compare(a.class, b.class) })
			p, agreed := scalaProvider(t, jar), 0
			for _, m := range sample {
				if got := compiledSignatures(t, p, m); slices.ContainsFunc(got, func(s string) bool { return agrees(m.signature, s) }) {
					agreed++
				} else {
					t.Logf("%s\n  source: %s\n     got: %s", m.class, m.signature, strings.Join(got, "\n      or: "))
				}
			}
			t.Logf("%d of %d agree, drawn from %d members", agreed, len(sample), len(members))
			if len(sample) == 0 || agreed*100 < len(sample)*98 {
				t.Error("that is under 98%")
			}
		})
	}
}

// compiledSignatures asks for a member by name, as a user does.
func compiledSignatures(t *testing.T, p *Provider, m writtenMember) (signatures []string) {
	t.Helper()
	owner := notation.Qualified(m.class)
	if notation.IsPackageObject(m.class) {
		owner = notation.Package(m.class)
	}
	answer, err := p.Get(t.Context(), deps.Request{Name: owner + "." + notation.Quoted(m.name)})
	if err != nil || answer.Details == nil {
		return nil
	}
	for _, d := range answer.Details.Declarations {
		if d.File != "" {
			t.Fatalf("%s is from %s, but there should be no source", d.Ref, d.File)
		} else if d.InheritedFrom == "" {
			signatures = append(signatures, d.Signature)
		}
	}
	return signatures
}
