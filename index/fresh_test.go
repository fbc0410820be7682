package index_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"skel/index"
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

// everything returns answers that between them show every symbol, edge and rank.
func everything(t *testing.T, ix *index.Index) string {
	var all strings.Builder
	commands := []string{"files", "top limit=500", "top kind=file", "search run", "grep run", `explore "red run"`, "refs key:keyRed"}
	for _, symbol := range allItems(t, ix, "top") {
		commands = append(commands, "refs "+symbol.Address, "show "+symbol.Address)
	}
	for _, command := range commands {
		result := ask(t, ix, command)
		if strings.Contains(result.Text, "internal error") {
			t.Fatalf("%s: %s", command, result.Text)
		}
		fmt.Fprintln(&all, command, "\n", result.Text, result.Items)
	}
	return all.String()
}

// TestUpdateEqualsRebuild compares an index that follows the changes, and one that starts from its
// cache file, with one that is built from nothing.
func TestUpdateEqualsRebuild(t *testing.T) {
	for seed := range uint64(6) {
		t.Run(fmt.Sprint("seed", seed), func(t *testing.T) {
			p := project{t, t.TempDir(), rand.New(rand.NewPCG(seed, 1))}
			for range 25 {
				p.change()
			}
			following, cache := openIndex(t, p.root, seed%3 > 0), t.TempDir()
			reopened := func(cache string) string {
				t.Setenv("SKEL_CACHE_DIR", cache)
				ix := openIndex(t, p.root, true)
				defer ix.Close()
				return everything(t, ix)
			}
			for step := range 25 {
				for range 1 + p.IntN(2) {
					p.change()
				}
				want := reopened(t.TempDir())
				for which, got := range map[string]string{"following": everything(t, following), "cached": reopened(cache)} {
					if got != want {
						t.Fatalf("step %d: the %s index differs from a rebuild\n%s", step, which, firstDifference(got, want))
					}
				}
			}
		})
	}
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
