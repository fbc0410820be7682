package workspace_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"
)

// benchRoot is SKEL_BENCH_ROOT, or else a generated tree.
func benchRoot(b *testing.B) string {
	b.Helper()
	if root := os.Getenv("SKEL_BENCH_ROOT"); root != "" {
		return root
	}
	return generatedTree(b)
}

// generatedTree has 12,000 files in 3,000 folders, none of them Young.
func generatedTree(b *testing.B) string {
	b.Helper()
	root := sandbox(b)
	write(b, root, ".gitignore", "*.log\n/dist\n**/cache/**\n")
	for i := range 12000 {
		write(b, root, fmt.Sprintf("p%d/m%d/f%d.ts", i/100, i/4, i), "export {}\n")
	}
	time.Sleep(settled)
	return root
}

func inBothModes(b *testing.B, run func(b *testing.B, watch bool)) {
	b.Helper()
	b.Run("watcher", func(b *testing.B) { run(b, true) })
	b.Run("sweep", func(b *testing.B) { run(b, false) })
}

func BenchmarkFirstRefresh(b *testing.B) {
	root := benchRoot(b)
	inBothModes(b, func(b *testing.B, watch bool) {
		for b.Loop() {
			w := open(b, root, watch)
			refresh(b, w)
			must(b, w.Close())
			b.StopTimer()
			time.Sleep(30 * time.Millisecond) // the kernel is still removing watches
			b.StartTimer()
		}
	})
}

func BenchmarkRefreshUnchanged(b *testing.B) {
	root := benchRoot(b)
	inBothModes(b, func(b *testing.B, watch bool) {
		w := open(b, root, watch)
		refresh(b, w)
		for b.Loop() {
			refresh(b, w)
		}
	})
}

// The corpus is never written to, so this always takes a generated tree.
func BenchmarkRefreshAfterEdit(b *testing.B) {
	root := generatedTree(b)
	inBothModes(b, func(b *testing.B, watch bool) {
		w := open(b, root, watch)
		refresh(b, w)
		for b.Loop() {
			b.StopTimer()
			must(b, os.WriteFile(filepath.Join(root, "p0/m0/f0.ts"), []byte("edited\n"), 0o600))
			b.StartTimer()
			refresh(b, w)
		}
	})
}

func BenchmarkCanonical(b *testing.B) {
	l := refresh(b, open(b, benchRoot(b), false))
	for i := 0; b.Loop(); i++ {
		l.Canonical(l.Files[i%len(l.Files)].Path)
	}
}
