package golang_test

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"skel/index/internal/deps"
	"skel/index/internal/deps/golang"
)

func write(t *testing.T, dir string, files map[string]string) {
	t.Helper()
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

// sample lays out a home folder with a project in app, and returns a way to make its provider.
func sample(t *testing.T, files map[string]string) (home string, open func() *golang.Provider) {
	home = t.TempDir()
	for name, value := range map[string]string{"GOROOT": filepath.Join(home, "goroot"), "GOMODCACHE": "", "GOWORK": "", "GOTOOLCHAIN": "",
		"GOENV": filepath.Join(home, "env")} {
		t.Setenv(name, value)
	}
	write(t, home, map[string]string{"env": "GOMODCACHE=" + filepath.Join(home, "mod") + "\r\n", "goroot/VERSION": "go1.24.3",
		"goroot/src/fmt/a.go": "package fmt\nfunc Print()"})
	write(t, home, files)
	return home, func() *golang.Provider {
		return golang.New(golang.Config{Root: filepath.Join(home, "app"), CacheDir: filepath.Join(home, "cache"), Paths: func() []string { return []string{"go.mod"} }})
	}
}

func wantDeclaration(t *testing.T, p *golang.Provider, name, want string) {
	t.Helper()
	answer, err := p.Get(t.Context(), deps.Request{Name: name})
	if err != nil || answer.Details == nil {
		t.Fatalf("%s: %+v, %v", name, answer, err)
	}
	if d := answer.Details.Declarations[0]; d.Origin+": "+d.Signature != want {
		t.Errorf("got %s: %s, want %s", d.Origin, d.Signature, want)
	}
}

func TestEditsTakeEffect(t *testing.T) {
	home, open := sample(t, map[string]string{
		"app/go.mod":                      "module app\nrequire example.com/lib v1.0.0",
		"mod/example.com/lib@v1.0.0/a.go": "package lib\nfunc Do()",
		"lib/a.go":                        "package lib\nfunc Do(a int)",
	})
	p := open()
	check := func(origin, signature string) {
		t.Helper()
		wantDeclaration(t, p, "lib.Do", origin+": "+signature)
		for _, searched := range []*golang.Provider{p, open()} { // from memory, and from the catalog on disk
			listing, err := searched.Find(t.Context(), deps.Query{Scope: deps.Everything, Text: "Do", Limit: 5})
			if err != nil || len(listing.Matches) != 1 || listing.Matches[0].Signature != signature {
				t.Errorf("found %+v, %v; want %s", listing.Matches, err, signature)
			}
		}
	}
	check("example.com/lib@v1.0.0", "func Do()")
	write(t, home, map[string]string{"app/go.mod": "\uFEFFmodule app\r\nrequire example.com/lib v1.0.0\r\nreplace example.com/lib => ../lib\r\n"})
	check("example.com/lib@v1.0.0 => ../lib", "func Do(a int)")
	write(t, home, map[string]string{"lib/a.go": "package lib\nfunc Do(a, b int)"})
	check("example.com/lib@v1.0.0 => ../lib", "func Do(a, b int)")

	catalogs, _ := filepath.Glob(filepath.Join(home, "cache", "*"))
	if len(catalogs) == 0 {
		t.Fatal("no catalog was written")
	}
	for _, catalog := range catalogs {
		if err := os.Truncate(catalog, 40); err != nil {
			t.Fatal(err)
		}
	}
	check("example.com/lib@v1.0.0 => ../lib", "func Do(a, b int)")
}

func TestFetchedToolchain(t *testing.T) {
	_, open := sample(t, map[string]string{
		"app/go.mod": "module app\ngo 1.25",
		"mod/golang.org/toolchain@v0.0.1-go1.25.0." + runtime.GOOS + "-" + runtime.GOARCH + "/src/fmt/a.go": "package fmt\nfunc Print(a int)",
	})
	wantDeclaration(t, open(), "fmt.Print", "std@go1.25.0: func Print(a int)")
	t.Setenv("GOTOOLCHAIN", "local")
	wantDeclaration(t, open(), "fmt.Print", "std@go1.24.3: func Print()")
}
