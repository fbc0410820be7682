package catalog

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"skel/index/internal/deps/jvm/archive"
	ct "skel/index/internal/deps/jvm/classtest"
)

func TestCache(t *testing.T) {
	dir, cache := t.TempDir(), t.TempDir()
	jar := filepath.Join(dir, "a.jar")
	open := func(classes []ct.Class) *archive.Archive {
		ct.Write(t, dir, map[string]string{"a.jar": ct.Jar(t, classes...)})
		files, err := archive.OpenJar(jar)
		if err != nil {
			t.Fatal(err)
		}
		return files
	}
	load := func(files *archive.Archive) string {
		catalog, err := Load(t.Context(), cache, jar, files)
		if err != nil {
			t.Fatal(err)
		}
		return fmt.Sprint(*catalog)
	}
	files := open(slices.Concat(ct.JavaLibrary(), ct.ScalaLibrary()))
	built := load(files)
	saved, _ := filepath.Glob(filepath.Join(cache, "*"))
	if len(saved) != 1 {
		t.Fatalf("the cache holds %v", saved)
	}
	intact, _ := os.ReadFile(saved[0])

	for at := 0; at < len(intact); at += 29 {
		flipped := slices.Clone(intact)
		flipped[at] ^= 1
		for _, damaged := range [][]byte{flipped, intact[:at]} {
			ct.Write(t, cache, map[string]string{filepath.Base(saved[0]): string(damaged)})
			if got := load(files); got != built {
				t.Fatalf("damage at byte %d gave %s", at, got)
			}
		}
	}
	if err := os.Remove(jar); err != nil {
		t.Fatal(err)
	}
	if got := load(files); got != built {
		t.Errorf("without the jar, the repaired cache gave %s, want %s", got, built)
	}
	if got := load(open(ct.ScalaLibrary())); got == built {
		t.Error("a changed jar kept its catalog")
	}
}
