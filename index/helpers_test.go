package index_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"skel/index"
)

func TestMain(m *testing.M) {
	scratch, err := os.MkdirTemp("", "skel-test")
	if err != nil {
		panic(err)
	}
	os.Setenv("SKEL_CACHE_DIR", scratch)
	code := m.Run()
	os.RemoveAll(scratch)
	os.Exit(code)
}

func writeFile(t testing.TB, root, name, text string) {
	t.Helper()
	path := filepath.Join(root, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func openIndex(t testing.TB, root string, watch bool) *index.Index {
	t.Helper()
	ix, err := index.Open(root, index.Options{Watch: watch})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { ix.Close() })
	return ix
}

var commandWord = regexp.MustCompile(`(?:[^\s"]|"[^"]*")+`)

// ask runs a command line such as `refs "a b.ts#c" depth=2`.
func ask(t testing.TB, ix *index.Index, command string) index.Result {
	t.Helper()
	for _, operation := range index.Operations() {
		rest, ok := strings.CutPrefix(command+" ", operation.Command+" ")
		if !ok {
			continue
		}
		arguments := map[string]json.RawMessage{}
		var positional []string
		for _, word := range commandWord.FindAllString(rest, -1) {
			name, value, named := strings.Cut(strings.ReplaceAll(word, `"`, ""), "=")
			at := slices.IndexFunc(operation.Params, func(p index.Param) bool { return p.Name == name })
			if !named || at < 0 {
				positional = append(positional, strings.ReplaceAll(word, `"`, ""))
				at, value = 0, strings.Join(positional, " ")
			}
			raw, err := operation.Params[at].Parse(value)
			if err != nil {
				return index.Failure(err)
			}
			arguments[operation.Params[at].Name] = raw
		}
		raw, _ := json.Marshal(arguments)
		return ix.Call(t.Context(), operation.Name, raw)
	}
	t.Fatalf("no operation in %q", command)
	return index.Result{}
}

// allItems follows the pages of a list.
func allItems(t testing.TB, ix *index.Index, command string) []index.Item {
	t.Helper()
	var items []index.Item
	for {
		offset, _ := json.Marshal(len(items))
		page := ask(t, ix, command+" limit=500 offset="+string(offset))
		if items = append(items, page.Items...); len(page.Items) == 0 || len(items) >= page.Total {
			return items
		}
	}
}
