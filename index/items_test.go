package index_test

import (
	"slices"
	"strings"
	"testing"

	"skel/index"
)

func TestItemsTellTestsApart(t *testing.T) {
	ix := openIndex(t, "../testdata/sample", false)
	for _, command := range []string{"refs Cart.total", "refs src/cart.ts", "grep total", "grep total detail=files", "files cart"} {
		items := allItems(t, ix, command)
		for _, item := range items {
			if item.Test != strings.HasPrefix(item.File, "test/") {
				t.Errorf("%s gave %+v", command, item)
			}
		}
		if !slices.ContainsFunc(items, func(item index.Item) bool { return item.Test }) {
			t.Errorf("%s gave no test", command)
		}
	}
}

// The text gives a test file one row, but its items keep their lines.
func TestEveryMatchHasItsExcerpt(t *testing.T) {
	items := allItems(t, openIndex(t, "../testdata/sample", false), "grep total()")
	if len(items) == 0 {
		t.Fatal("no match")
	}
	for _, item := range items {
		if !strings.Contains(item.Excerpt, "total()") {
			t.Errorf("got %+v", item)
		}
	}
}
