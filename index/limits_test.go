package index_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"skel/index"
)

func TestTheRootIsAWall(t *testing.T) {
	outer := t.TempDir()
	root := filepath.Join(outer, "repo")
	for _, name := range []string{"secret.ts", "repo/.env", "repo/.git/config", "repo/node_modules/x/index.ts", "repo/ignored/a.ts"} {
		writeFile(t, outer, name, "export const classified = 1\n")
	}
	writeFile(t, root, ".gitignore", ".env\nignored/\n")
	writeFile(t, root, "src/open.ts", "import { classified } from '../../secret'\nexport const open = 1\n")
	for link, target := range map[string]string{"up": "..", "leak.ts": "../secret.ts", "env.ts": ".env", "alias": "src", "loop": "."} {
		if err := os.Symlink(target, filepath.Join(root, link)); err != nil {
			t.Fatal(err)
		}
	}
	ix := openIndex(t, root, false)
	for _, path := range []string{"../secret.ts", "src/../../secret.ts", filepath.Join(outer, "secret.ts"), "up/secret.ts", "leak.ts",
		"env.ts", ".env", ".git/config", "node_modules/x/index.ts", "ignored/a.ts", "secret.ts baseDir=..", "secret.ts baseDir=up"} {
		for _, command := range []string{"read " + path, "skeleton " + path, "source " + path + ":1", "grep const scope=" + path, "outline " + path} {
			if strings.Contains(path, "baseDir") && !strings.HasPrefix(command, "read") {
				continue
			}
			if got := ask(t, ix, command); !got.IsError || strings.Contains(got.Text, "classified") {
				t.Errorf("%s: %s", command, got.Text)
			}
		}
	}
	if got := ask(t, ix, `grep "= 1"`); got.Total != 1 {
		t.Errorf("want one line, once:\n%s", got.Text)
	}
	for _, path := range []string{"alias/open.ts", "loop/src/open.ts", filepath.Join(root, "src/open.ts")} {
		if got := ask(t, ix, "read "+path); !strings.HasPrefix(got.Text, "src/open.ts") {
			t.Errorf("%s: %s", path, got.Text)
		}
	}
}

func TestHostileFilesAreReportedAndStopNothing(t *testing.T) {
	root := t.TempDir()
	writeFile(t, root, "fine.ts", "export function fine() {}\n")
	writeFile(t, root, "deep.ts", "export function shallow() {}\nconst x = "+strings.Repeat("[\n", 200_000)+strings.Repeat("]\n", 200_000))
	writeFile(t, root, "noise.ts", strings.Repeat("\x00\x9f\x01\xfe", 1000))
	writeFile(t, root, "huge.ts", "")
	if err := os.Truncate(filepath.Join(root, "huge.ts"), 100<<20); err != nil {
		t.Fatal(err)
	}
	writeFile(t, root, "cycles.ts", `type A<T> = A<T[]> | B; type B = B["x"]; class C extends C {}; const d = d.e(); let a: A<C>; a.b.c(); new C().f()`)
	ix := openIndex(t, root, false)
	status := ask(t, ix, "status").Text
	for _, want := range []string{"binary: noise.ts", "oversized: huge.ts", "deep.ts:1 nested too deeply"} {
		if !strings.Contains(status, want) {
			t.Errorf("status lacks %q:\n%s", want, status)
		}
	}
	for _, name := range []string{"fine", "shallow", "C"} {
		if got := ask(t, ix, "show "+name); got.IsError {
			t.Error(got.Text)
		}
	}
}

// TestAnswersStayWithinTheCeiling also checks that pages join up to the whole list, once each.
func TestAnswersStayWithinTheCeiling(t *testing.T) {
	root := t.TempDir()
	var text strings.Builder
	text.WriteString("export function hub() {}\nexport class Wide {\n")
	for i := range 1200 {
		fmt.Fprintf(&text, "  method%d(%s) { hub() }\n", i, strings.Repeat("ünïcödé_1: 0 | 1, ", i%20))
	}
	writeFile(t, root, "wide.ts", text.String()+"}\n")
	ix := openIndex(t, root, false)
	check := func(command string) index.Result {
		got := ask(t, ix, command)
		if got.IsError || got.Tokens > 8000 || len(got.Text) > 39_000 {
			t.Fatalf("%s: %d tokens, %d bytes: %.200s", command, got.Tokens, len(got.Text), got.Text)
		}
		return got
	}
	for _, command := range []string{"source Wide", "read wide.ts maxLines=9999", "explore hub maxTokens=99999"} {
		check(command)
	}
	for _, command := range []string{"skeleton wide.ts", "show Wide", "refs hub", "grep hub", "top", "search scope=Wide", "search method", "outline"} {
		check(command + " limit=500")
		lines := map[int]bool{}
		items := allItems(t, ix, command)
		for _, item := range items {
			lines[item.Line] = true
		}
		if total := check(command).Total; len(items) != total || len(lines) != total || total < 1200 {
			t.Errorf("%s: %d items on %d lines, total %d", command, len(items), len(lines), total)
		}
	}
	for _, budget := range []int{150, 400, 3000} {
		for _, command := range []string{"outline", `explore "method hub"`, "explore overview"} {
			if got := check(fmt.Sprint(command, " maxTokens=", budget)); got.Tokens > budget || len(got.Items) == 0 {
				t.Errorf("%s: %d tokens and %d items for a budget of %d", command, got.Tokens, len(got.Items), budget)
			}
		}
	}
}

func TestWrongArgumentsGetOneClearLine(t *testing.T) {
	ix := openIndex(t, t.TempDir(), false)
	for _, c := range [][3]string{
		{"search_symbols", `{}`, `no tool "search_symbols"`},
		{"search_symbol", `[1]`, "must be a JSON object"},
		{"search_symbol", `{"q": "x"}`, `no argument "q"; it takes: query,`},
		{"search_symbol", `{"query": 3}`, "query is 3; it must be a string"},
		{"search_symbol", `{"query": "x", "limit": 2.5}`, "a whole number from 0 to 500"},
		{"search_symbol", `{"query": "` + strings.Repeat("x", 1<<20) + `"}`, "shorten it to 2000"},
		{"get_file_skeleton", `{"filename": null}`, "needs filename"},
		{"repo_index", `{"targetDir": "a\nb"}`, "no file or folder"},
	} {
		got := ix.Call(t.Context(), c[0], json.RawMessage(c[1]))
		if !got.IsError || !strings.Contains(got.Text, c[2]) || strings.Contains(got.Text, "\n") || len(got.Text) > 700 {
			t.Errorf("%s %.40s: %s", c[0], c[1], got.Text)
		}
	}
	for _, command := range []string{"search x", "files", "top", "top kind=file", "grep x", "outline", "explore x", "explore overview", "status"} {
		if got := ask(t, ix, command); got.IsError {
			t.Errorf("%s in an empty folder: %s", command, got.Text)
		}
	}
}
