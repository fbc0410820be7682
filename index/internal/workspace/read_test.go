package workspace_test

import (
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"skel/index/internal/workspace"
)

func TestRead(t *testing.T) {
	root := sandbox(t)
	files := map[string]struct {
		raw, text string
		err       error
	}{
		"empty.ts":  {},
		"marked.ts": {raw: "\ufefflet a\n", text: "let a\n"},
		"limit.ts":  {raw: strings.Repeat("a", workspace.MaxFileSize), text: strings.Repeat("a", workspace.MaxFileSize)},
		"large.ts":  {raw: strings.Repeat("a", workspace.MaxFileSize+1), err: workspace.ErrTooLarge},
		"image.ts":  {raw: "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", err: workspace.ErrBinary},
	}
	for path, file := range files {
		write(t, root, path, file.raw)
	}
	w := open(t, root, false)
	expectListing(t, w, "empty.ts", "image.ts", "large.ts", "limit.ts", "marked.ts")
	for path, want := range files {
		if text, err := w.Read(path); string(text) != want.text || !errors.Is(err, want.err) {
			t.Errorf("Read(%s) = %.20q, %v; want %.20q, %v", path, text, err, want.text, want.err)
		}
	}
}

func TestReadFollowsNoLinkThatWasSwappedIn(t *testing.T) {
	root := sandbox(t)
	write(t, root, ".gitignore", ".env")
	for _, path := range []string{"a.ts", "b.ts", "src/c.ts", ".env", "../outside/c.ts"} {
		write(t, root, path, "text")
	}
	w := open(t, root, false)
	refresh(t, w)
	for path, target := range map[string]string{"a.ts": "../outside/c.ts", "b.ts": ".env", "src": "../outside"} {
		must(t, os.RemoveAll(filepath.Join(root, path)))
		symlink(t, root, path, target)
	}
	for _, path := range []string{"a.ts", "b.ts", "src/c.ts"} {
		if text, err := w.Read(path); err == nil {
			t.Errorf("Read(%s) = %q, want an error", path, text)
		}
	}
}

func TestDecode(t *testing.T) {
	for _, c := range []struct{ name, raw, want string }{
		{"empty", "", ""},
		{"only a mark", "\xef\xbb\xbf", ""},
		{"UTF-8 with a mark", "\xef\xbb\xbfé\n", "é\n"},
		{"UTF-16 LE", "\xff\xfea\x00\xe9\x00=\xd8\x00\xde", "aé😀"},
		{"UTF-16 BE", "\xfe\xff\x00a\x00\xe9\x00\r", "aé\n"},
		{"UTF-16 LE, no mark", "l\x00e\x00t\x00 \x00\xe9\x00", "let é"},
		{"UTF-16 BE, no mark", "\x00l\x00e\x00t\x00\n", "let\n"},
		{"UTF-32 LE", "\xff\xfe\x00\x00a\x00\x00\x00", "a"},
		{"UTF-32 BE", "\x00\x00\xfe\xff\x00\x00\x00a", "a"},
		{"Windows-1252", "// caf\xe9 \x93\x80\x94\n", "// café “€”\n"},
		{"one pasted byte", "'日本' // \xa9\n", "'日本' // ©\n"},
		{"lone CR", "a\rb\r\nc\r", "a\nb\r\nc\n"},
		{"stray NUL", "a = '\x00';\n", "a = '\x00';\n"},
		{"stray NUL in Latin-1", "a = '\x00'; // \xe9\n", "a = '\x00'; // é\n"},
		{"terminal colours", "\x1b[1m\x1b[31m\xe9\x1b[0m\n", "\x1b[1m\x1b[31mé\x1b[0m\n"},
	} {
		raw := []byte(c.raw)
		if got, err := workspace.Decode(raw); string(got) != c.want || err != nil || string(raw) != c.raw {
			t.Errorf("%s: got %q, %v; want %q and the input unaltered", c.name, got, err, c.want)
		}
	}
	plain := []byte("é\r\n")
	if got, _ := workspace.Decode(plain); &got[0] != &plain[0] {
		t.Error("plain UTF-8 was copied")
	}
}

func TestDecodeRefusesBinary(t *testing.T) {
	samples := []string{"\x00\x01\x02", "\x7fELF\x02\x01\x01\x00", "PK\x03\x04\x14\x00", "%PDF-1.4\n", string(make([]byte, 64))}
	random := rand.NewChaCha8([32]byte{})
	for _, mark := range []string{"", "\xef\xbb\xbf", "\xff\xfe", "\xfe\xff"} {
		for range 100 {
			noise := make([]byte, 512)
			_, _ = random.Read(noise)
			samples = append(samples, mark+string(noise))
		}
	}
	for _, raw := range samples {
		if _, err := workspace.Decode([]byte(raw)); !errors.Is(err, workspace.ErrBinary) {
			t.Errorf("Decode(%.20q): %v, want ErrBinary", raw, err)
		}
	}
}

func TestMinified(t *testing.T) {
	packed := strings.Repeat(`function a(b){if(!/["']/.test(b))return null;var c=b+1;return c}`, 40)
	for _, c := range []struct {
		path, text string
		want       bool
	}{
		{"vendor/lib.min.js", "a()", true},
		{"theme.MIN.css", "a{}", true},
		{"bundle.js", "/*! licence */\n" + packed + "\n", true},
		{"wrapped.js", strings.Repeat(packed[:500]+"\n", 20), true},
		{"with-data.js", strings.Repeat(packed, 30) + "\n" + strings.Repeat("1,\n", 1e5), true},
		{"short-lines.js", strings.Repeat(packed[:64]+"\n", 2000), true},
		{"terse.js", strings.Repeat("function a(b){\n    if(!b){\n        return null;\n    }\n}\n", 2000), false},
		{"dev.js", `eval("` + strings.Repeat(`const a = 1;\n`, 100) + `");`, true},
		{"app.css", strings.Repeat(".a{color:red;margin:0}", 100), true},
		{"empty.js", "", false},
		{"array-min.js", "export const min = Math.min\n", false},
		{"math.min.ts", "export const min = Math.min\n", false},
		{"logo.ts", `export const logo = "` + strings.Repeat("iVBORw0K", 5000) + "\";\n", false},
		{"table.ts", "export const rows = [" + strings.Repeat(`{id:1,at:new Date(0),tags:["a"]},`, 500) + "];\n", false},
		{"Icon.tsx", "export const Icon = () => <svg>" + strings.Repeat(`<path d="M0 0z" style="a:b;c:d" x={f(1)}/>`, 99) + "</svg>\n", false},
		{"snippet.ts", "export const script = `" + packed + "`;\n", false},
		{"mostly-source.js", packed + strings.Repeat("\nexport function f() { return 1 }", 200), false},
		{"notes.md", packed, false},
	} {
		if got := workspace.Minified(c.path, []byte(c.text)); got != c.want {
			t.Errorf("Minified(%s) = %v", c.path, got)
		}
	}
}
