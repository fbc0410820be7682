package index_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	sitter "github.com/smacker/go-tree-sitter"
	"github.com/smacker/go-tree-sitter/typescript/tsx"
	"github.com/smacker/go-tree-sitter/typescript/typescript"
	rust "github.com/tree-sitter/tree-sitter-rust/bindings/go"

	"skel/index"
)

// benchRoot is the TypeScript repository to measure on.
func benchRoot() string {
	if root := os.Getenv("SKEL_BENCH_ROOT"); root != "" {
		return root
	}
	return "../testdata/sample"
}

// firstAnswer returns the time from opening root to the answer of a search. The cache is written after that.
func firstAnswer(b *testing.B, root string) time.Duration {
	start := time.Now()
	ix, err := index.Open(root, index.Options{})
	if err != nil {
		b.Fatal(err)
	}
	defer ix.Close()
	if got := ask(b, ix, "search create"); got.Total == 0 {
		b.Fatal(got.Text)
	}
	return time.Since(start)
}

func coldStart(b *testing.B, root string) time.Duration {
	b.Setenv("SKEL_CACHE_DIR", b.TempDir())
	runtime.GC()
	return firstAnswer(b, root)
}

// BenchmarkColdStart compares a start without a cache with nothing but tree-sitter's parse of the same
// files, read beforehand, on the same cores.
func BenchmarkColdStart(b *testing.B) {
	type source struct {
		grammar *sitter.Language
		text    []byte
	}
	files, err := openIndex(b, benchRoot(), false).Files(b.Context())
	if err != nil {
		b.Fatal(err)
	}
	var sources []source
	for _, f := range files {
		grammar := tsx.GetLanguage()
		switch filepath.Ext(f.Path) {
		case ".ts", ".mts", ".cts":
			grammar = typescript.GetLanguage()
		case ".tsx", ".js", ".jsx", ".mjs", ".cjs":
		case ".rs":
			grammar = sitter.NewLanguage(rust.Language())
		default:
			continue
		}
		text, _ := os.ReadFile(filepath.Join(benchRoot(), f.Path))
		sources = append(sources, source{grammar, text})
	}
	var cold, parsing time.Duration
	for b.Loop() {
		cold += coldStart(b, benchRoot())
		queue := make(chan source, len(sources))
		for _, s := range sources {
			queue <- s
		}
		close(queue)
		start := time.Now()
		var workers sync.WaitGroup
		for range runtime.GOMAXPROCS(0) {
			workers.Go(func() {
				parser := sitter.NewParser()
				defer parser.Close()
				for s := range queue {
					parser.SetLanguage(s.grammar)
					if tree, err := parser.ParseCtx(context.Background(), nil, s.text); err == nil {
						tree.Close()
					}
				}
			})
		}
		workers.Wait()
		parsing += time.Since(start)
	}
	b.ReportMetric(float64(cold)/float64(b.N), "ns/op")
	b.ReportMetric(parsing.Seconds()/float64(b.N), "parse-s")
	b.ReportMetric(float64(cold)/float64(parsing), "x-parse")
}

func BenchmarkWarmStart(b *testing.B) {
	coldStart(b, benchRoot())
	for b.Loop() {
		firstAnswer(b, benchRoot())
	}
}

// BenchmarkLookUp asks about the most central symbols, whose answers are the largest.
func BenchmarkLookUp(b *testing.B) {
	ix := openIndex(b, benchRoot(), true)
	symbols := slices.DeleteFunc(ask(b, ix, "top topK=500").Items, func(s index.Item) bool { return strings.Contains(s.Address, `"`) })
	for name, command := range map[string]func(index.Item) string{
		"search":   func(s index.Item) string { return `search "` + s.Name + `"` },
		"skeleton": func(s index.Item) string { return `skeleton "` + s.File + `"` },
		"show":     func(s index.Item) string { return `show "` + s.Address + `"` },
		"refs":     func(s index.Item) string { return `refs "` + s.Address + `" depth=2` },
		"grep":     func(s index.Item) string { return `grep "` + s.Name + `"` },
		"explore":  func(s index.Item) string { return `explore "How does ` + s.Name + ` work?"` },
	} {
		b.Run(name, func(b *testing.B) {
			var times []time.Duration
			for b.Loop() {
				start := time.Now()
				if got := ask(b, ix, command(symbols[len(times)%len(symbols)])); got.IsError {
					b.Fatal(got.Text)
				}
				times = append(times, time.Since(start))
			}
			slices.Sort(times)
			b.ReportMetric(times[len(times)*95/100].Seconds()*1000, "p95-ms")
		})
	}
}

// copyRoot copies the root with its links, without its history.
func copyRoot(b *testing.B, to string) {
	if out, err := exec.Command("cp", "-RPp", benchRoot(), to).CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, out)
	}
	if err := os.RemoveAll(filepath.Join(to, ".git")); err != nil {
		b.Fatal(err)
	}
}

// BenchmarkEdit adds a function to the most central file and waits for a search to show it.
func BenchmarkEdit(b *testing.B) {
	root := filepath.Join(b.TempDir(), "copy")
	copyRoot(b, root)
	ix := openIndex(b, root, true)
	file := ask(b, ix, "top kind=file").Items[0].File
	text, _ := os.ReadFile(filepath.Join(root, file))
	for n := 0; b.Loop(); n++ {
		name := fmt.Sprint("freshlyAdded", n)
		writeFile(b, root, file, fmt.Sprintf("%s\nexport function %s() {}\n", text, name))
		if got := ask(b, ix, "search "+name); !strings.Contains(got.Text, name+"()") {
			b.Fatal(got.Text)
		}
	}
}

// BenchmarkTenCopies compares a cold start on ten copies of the root with one on a single copy.
// Run it alone, since the peak of memory is the whole process's.
func BenchmarkTenCopies(b *testing.B) {
	root := b.TempDir()
	for n := range 10 {
		copyRoot(b, filepath.Join(root, fmt.Sprint(n)))
	}
	var one, ten time.Duration
	for b.Loop() {
		one += coldStart(b, filepath.Join(root, "0"))
		ten += coldStart(b, root)
	}
	b.ReportMetric(float64(ten)/float64(b.N), "ns/op")
	b.ReportMetric(float64(ten)/float64(one), "x-one")
	reportPeakMemory(b)
}

func reportPeakMemory(b *testing.B) {
	status, _ := os.ReadFile("/proc/self/status")
	if _, peak, ok := strings.Cut(string(status), "VmHWM:"); ok {
		var kilobytes float64
		_, _ = fmt.Sscan(peak, &kilobytes)
		b.ReportMetric(kilobytes/1024, "peak-MB")
	}
}

// BenchmarkTables indexes typed data of shapes that are slow unless each expected type is worked out once.
func BenchmarkTables(b *testing.B) {
	const entries, levels = 40_000, 400
	nested := strings.Repeat("{ tag: 'a', next:\n", levels) + "null" + strings.Repeat("}", levels)
	for _, table := range []struct{ name, code string }{
		{"wide", "const table: Record<string, Row> = {\n" + strings.Repeat("key: { next: null },\n", entries) + "}"},
		{"deep", strings.Repeat("create("+nested+")\n", entries/levels)},
		{"arguments", "create(\n" + strings.Repeat("{ next: null },\n", entries) + ")"},
	} {
		b.Run(table.name, func(b *testing.B) {
			root := b.TempDir()
			writeFile(b, root, "table.ts", "interface Row { next: Row }\nfunction create(...rows: Row[]) {}\n"+table.code)
			for b.Loop() {
				coldStart(b, root)
			}
		})
	}
}
