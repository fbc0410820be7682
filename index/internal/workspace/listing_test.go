package workspace_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"skel/index/internal/workspace"
)

// An archive holds files relative to the root, "links" to make, and the listing
// that it "want"s.
func TestListings(t *testing.T) {
	files, _ := filepath.Glob("testdata/*.txtar")
	if len(files) == 0 {
		t.Fatal("no archives")
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			archive, err := txtar.ParseFile(file)
			must(t, err)
			root, want := sandbox(t), ""
			for _, part := range archive.Files {
				switch text := string(part.Data); part.Name {
				case "want":
					want = text
				case "links":
					for line := range strings.Lines(strings.ReplaceAll(text, "$ROOT", root)) {
						path, target, _ := strings.Cut(strings.TrimSpace(line), " -> ")
						symlink(t, root, path, target)
					}
				default:
					write(t, root, part.Name, text)
				}
			}
			expectListing(t, open(t, root, true), want)
		})
	}
}

func TestIgnoreFilesAsEditorsSaveThem(t *testing.T) {
	for name, c := range map[string]struct{ file, text string }{
		"mark and CRLF":   {".gitignore", "\ufeff.*\r\na  \r\n"},
		"no last newline": {".gitignore", ".*\na"},
		"UTF-16":          {".skelignore", "\xff\xfe.\x00*\x00\r\x00\n\x00a\x00"},
		"lone CR":         {".geminiignore", ".*\ra\r"},
		"many stars":      {".gitignore", ".*\na\n" + strings.Repeat("*b", 50) + "c*\n"},
	} {
		t.Run(name, func(t *testing.T) {
			root, kept := sandbox(t), strings.Repeat("b", 200)
			write(t, root, c.file, c.text)
			write(t, root, "a", "")
			write(t, root, kept, "")
			expectListing(t, open(t, root, false), kept)
		})
	}
}

func TestOpenSaysWhatIsWrong(t *testing.T) {
	root := sandbox(t)
	write(t, root, "a.ts", "")
	for name, want := range map[string]string{"gone": "does not exist", "a.ts": "is a file, not a folder"} {
		_, err := workspace.Open(filepath.Join(root, name), false)
		if err == nil || !strings.Contains(err.Error(), name+`" `+want) {
			t.Errorf("Open(%s): %v, want %q", name, err, want)
		}
	}
}

func TestCanonical(t *testing.T) {
	l := &workspace.Listing{Links: []workspace.Link{
		{Path: "lib", Target: "src/lib"},
		{Path: "lib-x", Target: "x"},
		{Path: "src/lib/b.ts", Target: "b.ts"},
		{Path: "src/top", Target: ""},
	}}
	for path, want := range map[string]string{
		"": "", "a.ts": "a.ts", "library/a.ts": "library/a.ts", "src/lib": "src/lib",
		"lib": "src/lib", "lib/new.ts": "src/lib/new.ts", "lib/b.ts": "b.ts", "lib-x/a": "x/a",
		"src/top": "", "src/top/src/top/lib/b.ts": "b.ts",
	} {
		if got := l.Canonical(path); got != want {
			t.Errorf("Canonical(%q) = %q, want %q", path, got, want)
		}
	}
}

func TestLocate(t *testing.T) {
	root := sandbox(t)
	for _, path := range []string{"src/a.ts", ".env", ".git/config", "node_modules/p/i.js", "../outside.ts", "../rootless/a.ts"} {
		write(t, root, path, "")
	}
	write(t, root, ".gitignore", ".env")
	must(t, os.Mkdir(filepath.Join(root, "empty"), 0o750))
	for path, target := range map[string]string{"lib": "src", "up": "..", "env": ".env", "loop": "loop", "../alias": "root"} {
		symlink(t, root, path, target)
	}
	base := filepath.Dir(root)
	w := open(t, filepath.Join(base, "alias"), false)
	if w.Root() != root {
		t.Errorf("Root() = %q, want %q", w.Root(), root)
	}
	l := refresh(t, w)

	for want, inputs := range map[string][]string{
		"src/a.ts": {
			"src/a.ts", "./src//a.ts", `src\a.ts`, `.\lib\a.ts`, "empty/../src/a.ts", "../root/src/a.ts",
			root + "/src/a.ts", base + "/alias/lib/a.ts",
		},
		"src":   {"src", "src/", "lib"},
		"empty": {"empty"},
		"":      {"", ".", "src/..", root, root + "/", base + "/alias"},
	} {
		for _, input := range inputs {
			if got, err := w.Locate(l, input); got != want || err != nil {
				t.Errorf("Locate(%q) = %q, %v; want %q", input, got, err, want)
			}
		}
	}
	for want, inputs := range map[error][]string{
		workspace.ErrOutside: {
			"..", "../outside.ts", "../gone.ts", `..\outside.ts`, "up", "up/outside.ts", "up/gone.ts",
			base, base + "/outside.ts", base + "/rootless/a.ts",
		},
		workspace.ErrIgnored: {".env", "env", ".git", ".git/config", "node_modules/p/i.js", root + "/.env"},
		fs.ErrNotExist:       {"gone.ts", "lib/gone.ts", "src/a.ts/x", "loop", "a\x00b", strings.Repeat("a/", 1<<16)},
	} {
		for _, input := range inputs {
			if _, err := w.Locate(l, input); !errors.Is(err, want) || len(err.Error()) > 500 {
				t.Errorf("Locate(%.80q): %.80v, want a short %q", input, err, want)
			}
			if _, err := w.Read(input); !errors.Is(err, want) {
				t.Errorf("Read(%.80q): %.80v, want %q", input, err, want)
			}
		}
	}
}
