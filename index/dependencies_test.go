package index_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	ct "skel/index/internal/deps/jvm/classtest"
)

// dataLibrary is a library whose generic types carry those of a project.
func dataLibrary() []ct.Class {
	const abstract, generic = ct.Public | ct.Abstract, "<T:Ljava/lang/Object;>Ljava/lang/Object;"
	return []ct.Class{
		{Name: "acme/data/Maybe", Flags: ct.Public | ct.Final, Attributes: []ct.Attribute{ct.Signature(generic)},
			Members: []ct.Member{ct.M(ct.Public, "orThrow", "()Ljava/lang/Object;", ct.Signature("()TT;"))}},
		{Name: "acme/data/Visitor", Flags: ct.Public | ct.Interface, Attributes: []ct.Attribute{ct.Signature(generic)},
			Members: []ct.Member{ct.M(abstract, "visit", "(Ljava/lang/Object;)V", ct.Signature("(TT;)V"))}},
		{Name: "acme/data/Repository", Flags: ct.Public | ct.Interface, Attributes: []ct.Attribute{ct.Signature(generic)},
			Members: []ct.Member{
				ct.M(abstract, "find", "(I)Lacme/data/Maybe;", ct.Signature("(I)Lacme/data/Maybe<TT;>;")),
				ct.M(abstract, "save", "(Ljava/lang/Object;)V", ct.Signature("(TT;)V")),
				ct.M(abstract, "each", "(Lacme/data/Visitor;)V", ct.Signature("(Lacme/data/Visitor<-TT;>;)V")),
				ct.M(ct.Public, "made-up", "()V"),
			}},
	}
}

func TestAnInstallationTakesEffectInTheNextCall(t *testing.T) {
	for name, c := range map[string]struct {
		project, installed map[string]string
		library            string // the file that an upgrade rewrites
		upgraded           string
	}{
		"npm": {
			project: map[string]string{"package.json": "{}", "a.ts": "import { same } from 'lib';\nclass Cart { total() {} }\nsame(new Cart()).total();\n"},
			installed: map[string]string{"node_modules/lib/package.json": `{"name": "lib", "version": "1.0.0"}`,
				"node_modules/lib/index.d.ts": "export function same<T>(value: T): T;\n"},
			library: "node_modules/lib/index.d.ts", upgraded: "export interface Sum { total(): void }\nexport function same<T>(value: T): Sum;\n",
		},
		"Python": {
			project: map[string]string{".gitignore": ".venv\n", "a.py": "from lib import same\nclass Cart:\n    def total(self): ...\nsame(Cart()).total()\n"},
			installed: map[string]string{".venv/pyvenv.cfg": "version = 3.12.1\n",
				".venv/lib/python3.12/site-packages/lib.py": "def same[T](value: T) -> T: ...\n"},
			library: ".venv/lib/python3.12/site-packages/lib.py", upgraded: "class Sum:\n    def total(self): ...\ndef same[T](value: T) -> Sum: ...\n",
		},
	} {
		t.Run(name, func(t *testing.T) {
			useSampleJDK(t)
			root := rootWith(t, c.project)
			ix := openIndex(t, root, true)
			wantLink := func(want string) {
				t.Helper()
				got := "none"
				for _, item := range ask(t, ix, "refs Cart.total").Items {
					got = item.Link
				}
				if (got == "direct") != (want == "direct") || want == "none" && got != want {
					t.Errorf("the use is %s, not %s", got, want)
				}
			}
			wantLink("not direct")
			for file, text := range c.installed {
				writeFile(t, root, file, text)
			}
			wantLink("direct")
			writeFile(t, root, c.library, c.upgraded)
			wantLink("none")
			wantAnswer(t, ix, "refs Sum.total", "1 call")
			must(t, os.Remove(filepath.Join(root, c.library)))
			wantLink("not direct")
		})
	}
}

func TestAMissInPythonsLibrarySaysWhyThatIsGone(t *testing.T) {
	useSampleJDK(t)
	ix := openIndex(t, rootWith(t, map[string]string{".gitignore": ".venv\n", "a.py": "import json\n",
		".venv/pyvenv.cfg": "version = 3.12.1\nhome = gone\n"}), false)
	const advice = "make the environment again"
	if got := ask(t, ix, "show json.loads").Text; !strings.Contains(got, advice) {
		t.Errorf("the answer lacks %q:\n%s", advice, got)
	}
	if got := ask(t, ix, "show Cart.total").Text; strings.Contains(got, advice) {
		t.Errorf("a name that is not the library's got its advice:\n%s", got)
	}
}
