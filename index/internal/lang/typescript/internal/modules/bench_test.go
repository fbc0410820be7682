package modules_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"skel/index/internal/lang/typescript/internal/modules"
)

// BenchmarkHeirs resolves an alias in each of many packages that extend one config with an alias for each.
// It must show about the same time per package at both sizes.
func BenchmarkHeirs(b *testing.B) {
	for _, packages := range []int{500, 5000} {
		p := &project{files: map[string]string{}}
		var aliases []string
		for i := range packages {
			aliases = append(aliases, fmt.Sprintf(`"@app/p%d/*": ["libs/p%[1]d/*"]`, i))
			p.files[fmt.Sprintf("libs/p%d/tsconfig.json", i)] = `{"extends": "../../tsconfig.base.json"}`
			p.files[fmt.Sprintf("libs/p%d/main.ts", i)] = ""
		}
		p.files["tsconfig.base.json"] = `{"compilerOptions": {"paths": {` + strings.Join(aliases, ",") + `}}}`
		p.paths = slices.Sorted(maps.Keys(p.files))
		b.Run(fmt.Sprint(packages), func(b *testing.B) {
			for b.Loop() {
				r := modules.New(p)
				for i := range packages {
					if got := r.Resolve(fmt.Sprintf("libs/p%d/main.ts", i), fmt.Sprintf("@app/p%d/main", i/2)); len(got.Files) != 1 {
						b.Fatal(describe(got))
					}
				}
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*packages), "ns/package")
		})
	}
}
