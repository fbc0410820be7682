package index_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"skel/index"
)

// openArchive indexes the repository of an archive in testdata/answers.
func openArchive(t *testing.T, name string) *index.Index {
	t.Helper()
	archive, err := txtar.ParseFile("../testdata/answers/" + name)
	must(t, err)
	root := t.TempDir()
	for _, file := range archive.Files {
		if !strings.Contains(file.Name, ": ") {
			writeFile(t, root, file.Name, string(file.Data))
		}
	}
	return openIndex(t, root, false)
}

func TestOverviewItemsAreAreasAndEntriesToFollow(t *testing.T) {
	ix := openArchive(t, "operations/entry-points.txtar")
	var got []string
	for _, item := range ask(t, ix, `explore "an overview"`).Items {
		if item.Group == "" {
			continue
		}
		got = append(got, fmt.Sprintf("%s %s %d", item.Group, item.Name, item.Count))
		command := "trace "
		if item.Kind == "folder" {
			command = "outline "
		}
		if followed := ask(t, ix, command+item.Address); followed.IsError || followed.Meta.Ambiguous {
			t.Errorf("%s%s: %s", command, item.Address, followed.Text)
		}
	}
	want := []string{"program main 0", "program Command 0", "route key:route:/api/orders 2", "route key:route:/users/<id> 1",
		"command key:command:place 0", "command key:command:pack-all 0", "command key:command:serve 0", "command key:command:list 0",
		"task key:task:ship 0", "task key:task:orders.remind 0", "area shop 3", "area web 2"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
}

func TestDampedSymbolsKeepTheirPageRank(t *testing.T) {
	items := allItems(t, openArchive(t, "operations/top-damped.txtar"), "top")
	for name, group := range map[string]string{"classes": "utility", "merge": "utility", "WithId": "utility", "wire": "generated"} {
		at := slices.IndexFunc(items, func(item index.Item) bool { return item.Name == name })
		if at < 1 || items[at].Group != group || items[at].Rank <= items[at-1].Rank && items[at-1].Group == "" {
			t.Errorf("%s is at %d of %+v", name, at, items)
		}
	}
}
