package index_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"skel/index"
	"skel/index/internal/indexer"
)

// A project is a small repository that changes at random, in every way that can move a link.
type project struct {
	t    *testing.T
	root string
	*rand.Rand
}

var (
	folders = []string{"a", "b", "b/c"}
	modules = []string{"index", "one", "two"}
	names   = []string{"Red", "Tan", "Sky"} // of one length, so that many edits keep a file's size
)

func (p project) pick(from []string) string { return from[p.IntN(len(from))] }

func (p project) file() string {
	return p.pick(folders) + "/" + p.pick(modules) + p.pick([]string{".ts", ".ts", ".ts", ".js", ".d.ts"})
}

func (p project) statement() string {
	spec := p.pick([]string{"./", "../", "../b/", "@/", "./c/"}) + p.pick(modules)
	return strings.NewReplacer("SPEC", spec, "X", p.pick(names), "Y", p.pick(names)).Replace(p.pick([]string{
		`import { X } from "SPEC"`, `import { X } from "SPEC"`, `import { X as Y } from "SPEC"`, `import X from "SPEC"`,
		`export * from "SPEC"`, `export * from "SPEC"`, `export { X as Y } from "SPEC"`, `export default X`,
		`export class X { run() { return new Y() } }`, `export class X extends Y { stop() { this.run().stop() } }`,
		`export const X = new Y()`, `export function useX(x: Y) { x.run().run(); X.run(); unknown().stop() }`,
		`declare global { class X { run(): Y } }`, `export const X = "keyY"`, `bus.on(X, () => Y)`, `bus.emit("keyX")`,
		`hook("keyX", () => new Y())`,
	}))
}

func (p project) change() {
	path := func(name string) string { return filepath.Join(p.root, name) }
	switch p.IntN(16) {
	case 0:
		os.Remove(path(p.file()))
	case 1:
		_ = os.Rename(path(p.file()), path(p.file()))
	case 2:
		_ = os.Rename(path(p.pick(folders)), path(p.pick(folders)))
	case 3:
		writeFile(p.t, p.root, ".gitignore", p.pick(append(folders, "*.js", "two.*", "none")))
	case 4:
		writeFile(p.t, p.root, "tsconfig.json", `{"compilerOptions": {"paths": {"@/*": ["./`+p.pick(folders)+`/*"]}}}`)
	case 5:
		writeFile(p.t, p.root, ".skel.json", `{"keys": [{"call": "hook", "kind": "event", "side": "`+p.pick([]string{"register", "trigger"})+`"}]}`)
	case 6:
		_ = os.Symlink(p.pick(modules)+".ts", path(p.pick(folders)+"/"+p.pick(modules)+".tsx"))
	case 7, 8: // the same size and the same time
		name := p.file()
		text, err := os.ReadFile(path(name))
		if info, _ := os.Stat(path(name)); err == nil {
			writeFile(p.t, p.root, name, strings.Replace(string(text), p.pick(names), p.pick(names), 1))
			_ = os.Chtimes(path(name), time.Time{}, info.ModTime())
		}
	default:
		var text strings.Builder
		for range 1 + p.IntN(5) {
			text.WriteString(p.statement() + ";\n")
		}
		writeFile(p.t, p.root, p.file(), text.String())
	}
}

// changeOutline writes or removes a document or a schema.
func (p project) changeOutline() string {
	ending := p.pick([]string{".md", ".proto", ".proto", ".graphql", ".yaml"})
	name := p.pick(folders[:2]) + "/" + p.pick(modules[:2]) + ending
	if p.IntN(6) == 0 {
		os.Remove(filepath.Join(p.root, name))
		return "remove " + name
	}
	lines := map[string][]string{
		".md":      {"# X", "## X run", "Y"},
		".proto":   {`import "SPEC.proto";`, `import "SPEC.proto";`, "message X { Y run = 1; }", "message X {}"},
		".graphql": {"type X { run: Y }", "scalar X"},
		".yaml":    {"X: Y", "X:\n  run: 1"},
	}[ending]
	var text strings.Builder
	for range p.IntN(5) {
		text.WriteString(strings.NewReplacer("SPEC", p.pick(modules[:2]), "X", p.pick(names), "Y", p.pick(names)).Replace(p.pick(lines)) + "\n")
	}
	writeFile(p.t, p.root, name, text.String())
	return "write " + name
}

// questions returns commands whose answers between them show every symbol, edge, importer and rank.
func questions(t *testing.T, ix *index.Index) []string {
	commands := []string{"files", "top limit=500", "top kind=file", "search run", "grep run", `explore "red run"`, "refs key:keyRed"}
	symbols := slices.Concat(allItems(t, ix, "top"), allItems(t, ix, "top kind=key"), allItems(t, ix, "search kind=message"),
		allItems(t, ix, "search kind=heading"), allItems(t, ix, "search kind=type"))
	for _, symbol := range symbols {
		symbol.Address = strconv.Quote(symbol.Address)
		for _, form := range []string{"refs %s limit=500", "refs %s direction=out limit=500", "show %s", "source %s"} {
			commands = append(commands, fmt.Sprintf(form, symbol.Address))
		}
	}
	for _, file := range allItems(t, ix, "top kind=file") {
		commands = append(commands, "refs "+file.File, "refs direction=out "+file.File, "skeleton "+file.File)
	}
	return commands
}

func answer(t *testing.T, ix *index.Index, command string) string {
	result := ask(t, ix, command)
	if strings.Contains(result.Text, "internal error") {
		t.Fatalf("%s: %s", command, result.Text)
	}
	return fmt.Sprintln(result.Text, result.Items)
}

// TestUpdateEqualsRebuild compares an index that follows the changes, and one that starts from its
// cache file, with one that is built from nothing. SKEL_TEST_SEEDS asks for a longer search.
func TestUpdateEqualsRebuild(t *testing.T) {
	seeds, err := strconv.ParseUint(cmp.Or(os.Getenv("SKEL_TEST_SEEDS"), "2"), 10, 64)
	must(t, err)
	for seed := range seeds {
		t.Run(fmt.Sprint("layout/seed", seed), func(t *testing.T) {
			p := project{t, t.TempDir(), rand.New(rand.NewPCG(seed, 1))}
			for range 25 {
				p.change()
			}
			followChanges(t, p.root, seed, func() string {
				p.change()
				return "change the layout or a whole file"
			})
		})
		t.Run(fmt.Sprint("outlines/seed", seed), func(t *testing.T) {
			p := project{t, t.TempDir(), rand.New(rand.NewPCG(seed, 1))}
			for range 10 {
				p.change()
				p.changeOutline()
			}
			followChanges(t, p.root, seed, p.changeOutline)
		})
		for _, d := range dialects {
			t.Run(fmt.Sprint(d.name, "/seed", seed), func(t *testing.T) {
				p := newProgram(t, d, rand.New(rand.NewPCG(seed, 1)))
				followChanges(t, p.root, seed, p.change)
			})
		}
	}
}

// followChanges varies what happens between edits, since an index builds tables when a question first
// needs them and carries them over to its next state.
func followChanges(t *testing.T, root string, seed uint64, change func() string) {
	random := rand.New(rand.NewPCG(seed, 2))
	open := func(cache string, watch bool) *index.Index {
		t.Setenv("SKEL_CACHE_DIR", cache)
		return openIndex(t, root, watch)
	}
	followingCache, sharedCache, watch := t.TempDir(), t.TempDir(), seed%3 > 0
	following := open(followingCache, watch)
	cheap := func(ix *index.Index) { answer(t, ix, "source "+names[random.IntN(len(names))]) }
	cheap(following)
	var history []string
	for range 15 {
		if random.IntN(6) == 0 {
			history = append(history, "reopen")
			must(t, following.Close())
			following = open(followingCache, watch)
			cheap(following)
		}
		history = append(history, change())
		for random.IntN(5) < 2 {
			if random.IntN(2) == 0 {
				history = append(history, "ask for one source")
				cheap(following)
				once := open(sharedCache, false)
				cheap(once)
				must(t, once.Close())
			}
			history = append(history, change())
		}

		rebuilt, cached := open(t.TempDir(), true), open(sharedCache, true)
		commands := questions(t, rebuilt)
		// Any question may be the first to need a table.
		random.Shuffle(len(commands), func(i, j int) { commands[i], commands[j] = commands[j], commands[i] })
		for _, command := range commands {
			want := answer(t, rebuilt, command)
			for which, ix := range map[string]*index.Index{"following": following, "cached": cached} {
				if got := answer(t, ix, command); got != want {
					t.Fatalf("%s: the %s index differs from a rebuild\n%s\n--- after\n%s\n--- files\n%s",
						command, which, firstDifference(got, want), strings.Join(history, "\n"), allText(t, rebuilt))
				}
			}
		}
		must(t, rebuilt.Close())
		must(t, cached.Close())
		history = append(history, "ask everything")
	}
}

// allText returns the files as a text archive, from which a failure can be made a test of its own.
func allText(t *testing.T, ix *index.Index) string {
	files, err := ix.Files(t.Context())
	must(t, err)
	var all strings.Builder
	for _, f := range files {
		text, _ := os.ReadFile(filepath.Join(ix.Root(), f.Path))
		fmt.Fprintf(&all, "-- %s --\n%s", f.Path, text)
	}
	return all.String()
}

func firstDifference(got, want string) string {
	i := 0
	for i < min(len(got), len(want)) && got[i] == want[i] {
		i++
	}
	around := func(text string) string { return text[max(0, i-300):min(len(text), i+300)] }
	return "--- got\n" + around(got) + "\n--- want\n" + around(want)
}

func TestAwaitChangeWakesAfterAnEdit(t *testing.T) {
	root := t.TempDir()
	writeFile(t, root, "a.ts", "export const one = 1")
	ix := openIndex(t, root, true)
	woken := make(chan error)
	go func() { woken <- ix.AwaitChange(t.Context()) }()
	for n := 0; ; n++ { // until the waiter has seen a first state to compare with
		writeFile(t, root, "a.ts", fmt.Sprint("export const two = ", n))
		select {
		case err := <-woken:
			if got := ask(t, ix, "show two"); err != nil || got.IsError {
				t.Fatal(err, got.Text)
			}
			return
		case <-time.After(20 * time.Millisecond):
		}
	}
}

func TestRelinkingFollowsTheChange(t *testing.T) {
	t.Setenv("SKEL_CACHE_DIR", t.TempDir())
	root := t.TempDir()
	const library = "package lib\nfunc Send() int { return 1 }\n"
	writeFile(t, root, "go.mod", "module shop\n")
	writeFile(t, root, "lib/lib.go", library)
	writeFile(t, root, "lib/doc.go", "package lib\n")
	writeFile(t, root, "a/a.go", "package a\nimport \"shop/lib\"\nvar _ = lib.Send()\n")
	writeFile(t, root, "b/b.go", "package b\nimport \"shop/lib\"\nvar _, _ = lib.Send(), lib.Later()\n")
	x, err := indexer.Open(root, false)
	must(t, err)
	defer x.Close()
	for _, step := range []struct {
		what, file, text string
		linked           int
	}{
		{"the first start", "README.md", "", 4},
		{"a document", "README.md", "news", 0},
		{"a comment", "lib/lib.go", "// Package lib sends.\n" + library, 1},
		{"a body", "lib/lib.go", strings.Replace(library, "return 1", "return len(\"two\")", 1), 1},
		{"a function that nobody asks for", "lib/lib.go", strings.Replace(library, "func", "func First() {}\nfunc", 1), 1},
		{"a file that nobody asks for", "lib/another.go", "package lib\nfunc Another() {}\n", 1},
		{"a function that one file asks for", "lib/another.go", "package lib\nfunc Another() {}\nfunc Later() {}\n", 2},
		{"another result type", "lib/lib.go", "package lib\ntype T struct{}\nfunc Send() T { return T{} }\n", 3},
	} {
		writeFile(t, root, step.file, step.text)
		snapshot, err := x.Latest(t.Context())
		must(t, err)
		if snapshot.Linked != step.linked {
			t.Errorf("%s: %d files were linked, want %d", step.what, snapshot.Linked, step.linked)
		}
	}
}
