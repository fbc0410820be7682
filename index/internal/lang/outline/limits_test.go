package outline

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"testing"

	"skel/index/internal/facts"
	"skel/index/internal/lang"
)

func repeated(format string, n int) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

func TestLargeFilesAreCutAndSaySo(t *testing.T) {
	for _, c := range []struct {
		path, text string
		most       int // declarations
		says       string
	}{
		{"flat.json", "{" + repeated(`"k%d": 1,`, 20_000) + "}", 11, "… 19990 more keys left out"},
		{"wide.json", `{"long": {` + repeated(`"k%d": 1,`, 400) + `}, "short": {"kept": 1}}`, 13, "long: {… 390 keys}\n"},
		{"wide.yaml", "long:\n" + repeated("  k%d: 1\n", 400) + "short:\n  kept: 1\n", 13, "kept: 1"},
		{"huge.yaml", repeated("key%d: some value\n", 100_000), 6, "further keys are left out"},
		{"wide.toml", repeated("[t%d]\na = 1\n", 1000), 11, "… 990 more keys left out"},
		{"deep.json", strings.Repeat(`{"a":`, 100_000), 3, "a: {… 1 key}"},
		{"long.md", "# Top\n" + repeated("## Part %d\n", 2000), 301, "# Top (1700 headings left out)"},
		{"CHANGELOG.md", repeated("# 1.%d\n## Fixes\n", 100), 21, "… 80 more headings left out"},
		{"dump.sql", repeated("CREATE TABLE t%d (id int);\n", 10_000), mostDeclarations + 2, "the rest of the file is left out"},
		{"deep.proto", strings.Repeat("message A {", 100_000), maxNesting + 1, "message A"},
	} {
		at := slices.IndexFunc(Languages, func(l *lang.Language) bool {
			return slices.Contains(l.Extensions, path.Ext(c.path)) && (l.Matches == nil || l.Matches(c.path))
		})
		f := Languages[at].NewExtractor(nil).Extract(c.path, []byte(c.text))
		var skeleton strings.Builder
		for _, d := range f.Decls[facts.Top+1:] {
			skeleton.WriteString(f.Str(d.Signature) + "\n")
		}
		if n := len(f.Decls) - 1; n > c.most || !strings.Contains(skeleton.String(), c.says) {
			t.Errorf("%s has %d declarations, want at most %d and %q:\n%.600s", c.path, n, c.most, c.says, skeleton.String())
		}
	}
}
