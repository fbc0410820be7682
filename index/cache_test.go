package index_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"skel/index"
)

func cachedProject(t *testing.T) string {
	t.Setenv("SKEL_CACHE_DIR", t.TempDir())
	root := t.TempDir()
	writeFile(t, root, "lib/mail.ts", "export function send() {}\n")
	writeFile(t, root, "README.md", "# Mail\n")
	writeFile(t, root, "app/main.ts", "import { send } from '../lib/mail'\nexport const notify = () => send()\n")
	return root
}

// start opens root, checks one answer, and returns the cache's state and how many files were parsed.
func start(t *testing.T, root string) (layer, file string, parsed int) {
	ix, err := index.Open(root, index.Options{})
	if err != nil {
		t.Error(err)
		return
	}
	defer ix.Close()
	cache, parsed := ask(t, ix, "outline").Meta.Cache, ix.Progress().Parsed
	if uses := ask(t, ix, "refs send"); uses.Total != 1 || uses.Items[0].Name != "notify" {
		t.Errorf("wrong answer: %s", uses.Text)
	}
	return cache.Layer, cache.CacheFile, parsed
}

func TestSecondStartParsesOnlyWhatChanged(t *testing.T) {
	root := cachedProject(t)
	for _, step := range []struct {
		what, layer string
		parsed      int
		change      func()
	}{
		{"first start", "none", 2, func() {}},
		{"no change", "disk", 0, func() {}},
		{"same content", "disk", 0, func() { writeFile(t, root, "lib/mail.ts", "export function send() {}\n") }},
		{"a rename", "disk", 0, func() { must(t, os.Rename(filepath.Join(root, "app"), filepath.Join(root, "web"))) }},
		{"an edit", "none", 1, func() { writeFile(t, root, "lib/mail.ts", "export function send(to) {}\n") }},
	} {
		step.change()
		if layer, _, parsed := start(t, root); layer != step.layer || parsed != step.parsed {
			t.Errorf("%s: layer %s with %d parsed, want %s with %d", step.what, layer, parsed, step.layer, step.parsed)
		}
	}
}

func TestDamagedCacheIsRebuilt(t *testing.T) {
	root := cachedProject(t)
	_, file, _ := start(t, root)
	good, _ := os.ReadFile(file)
	flipped := func(at int) []byte {
		damaged := bytes.Clone(good)
		damaged[at] ^= 1
		return damaged
	}
	for what, content := range map[string][]byte{"empty": nil, "truncated": good[:len(good)/2], "altered": flipped(len(good) - 9),
		"another version": flipped(8), "longer": append(bytes.Clone(good), 0)} {
		must(t, os.WriteFile(file, content, 0o600))
		if layer, _, _ := start(t, root); layer != "none" {
			t.Errorf("%s: the cache was used", what)
		}
		if layer, _, _ := start(t, root); layer != "disk" {
			t.Errorf("%s: the cache was not replaced", what)
		}
	}
}

func TestUnwritableCacheCostsNothingElse(t *testing.T) {
	root := cachedProject(t)
	t.Setenv("SKEL_CACHE_DIR", filepath.Join(root, "lib", "mail.ts", "cache")) // below a file
	start(t, root)
	ix := openIndex(t, root, false)
	ask(t, ix, "outline")
	if stats := ask(t, ix, "cache stats").Text; !strings.Contains(stats, "not written") || ask(t, ix, "outline").Meta.Cache.Enabled {
		t.Errorf("the fault is not reported:\n%s", stats)
	}
}

func TestManyIndexesShareOneCache(t *testing.T) {
	root := cachedProject(t)
	var all sync.WaitGroup
	for range 12 {
		all.Go(func() { start(t, root) })
	}
	all.Wait()
	layer, file, _ := start(t, root)
	if left, _ := os.ReadDir(filepath.Dir(file)); layer != "disk" || len(left) != 1 {
		t.Errorf("layer %s, files %v", layer, left)
	}
}

func TestCacheOperationsTellTheTruth(t *testing.T) {
	ix := openIndex(t, cachedProject(t), false)
	for _, step := range [][2]string{
		{"cache stats", "memory: 0 entries"},
		{"outline", "cache: miss"},
		{"outline", "cache: hit, memory"},
		{"cache stats", "1 hit, 1 miss\ndisk: 1 entry"},
		{"cache stats lib", "memory: 1 entry"},
		{"read mail.ts", "send"},
		{"read mail.ts", "send"},
		{"cache stats", "reads: 1 entry, 0 kB, 1 hit, 1 miss"},
		{"outline lib forceRefresh=true", "cache: miss"},
		{"cache clear lib", "dropped the index of lib"},
		{"cache stats", "memory: 1 entry"},
		{"outline", "cache: miss"},
		{"cache clear clearReadFileCache=true", "dropped 1 entry"},
		{"cache stats", "disk: 0 entries"},
		{"refs send", "notify"},
		{"cache clear nowhere", "nowhere"},
	} {
		if got := ask(t, ix, step[0]).Text; !strings.Contains(got, step[1]) {
			t.Errorf("%s lacks %q:\n%s", step[0], step[1], got)
		}
	}
}

func TestCacheThatChangesUnderARunningIndex(t *testing.T) {
	overwrite := func(file string, content []byte) error {
		f, err := os.OpenFile(file, os.O_WRONLY, 0)
		if err != nil {
			return err
		}
		_, err = f.Write(content)
		return errors.Join(err, f.Close())
	}
	for what, harm := range map[string]func(file string, good []byte) error{
		"emptied":   func(file string, _ []byte) error { return os.Truncate(file, 0) },
		"truncated": func(file string, good []byte) error { return os.Truncate(file, int64(len(good)/2)) },
		"garbled":   func(file string, good []byte) error { return overwrite(file, bytes.Repeat([]byte{0xA5}, len(good))) },
		"one name altered": func(file string, good []byte) error {
			return overwrite(file, bytes.ReplaceAll(good, []byte("notify"), []byte("nudges")))
		},
		"removed": func(file string, _ []byte) error { return os.Remove(file) },
		"replaced": func(file string, _ []byte) error {
			return errors.Join(os.WriteFile(file+".new", []byte("something else"), 0o600), os.Rename(file+".new", file))
		},
	} {
		t.Run(what, func(t *testing.T) {
			root := cachedProject(t)
			_, file, _ := start(t, root)
			good, err := os.ReadFile(file)
			must(t, err)
			ix, err := index.Open(root, index.Options{})
			must(t, err)
			before := ask(t, ix, "refs send")
			writeFile(t, root, "lib/other.ts", "export const other = 1\n")
			ask(t, ix, "skeleton other.ts") // which leaves a save to do

			must(t, harm(file, good))
			if after := ask(t, ix, "refs send"); after.Text != before.Text {
				t.Errorf("got %s, want %s", after.Text, before.Text)
			}
			must(t, ix.Close())
			if before.Items[0].Name != "notify" {
				t.Errorf("an earlier answer has become %q", before.Items[0].Name)
			}
			start(t, root)
		})
	}
}
