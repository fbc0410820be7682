package modules_test

import (
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"skel/index/internal/lang"
	"skel/index/internal/lang/typescript/internal/modules"
)

type project struct {
	files, links map[string]string
	paths        []string
}

func (p *project) Name() string          { return "project" }
func (p *project) Paths() []string       { return p.paths }
func (p *project) Package(string) string { return "" }

func (p *project) Exports(string) []string { return nil }

func (p *project) Has(file string) bool {
	_, ok := p.files[file]
	return ok
}

func (p *project) Canonical(file string) string {
	for end := len(file); end > 0; end = strings.LastIndexByte(file[:end], '/') {
		if target, ok := p.links[file[:end]]; ok {
			return path.Join(target, file[end:])
		}
	}
	return file
}

func (p *project) Read(file string) ([]byte, error) {
	if !p.Has(file) || !modules.IsConfig(file) {
		return nil, fs.ErrNotExist
	}
	return []byte(p.files[file]), nil
}

// ReadUnlisted finds the archive's files whose names start with "unlisted/".
func (p *project) ReadUnlisted(file string) (string, []byte) {
	file = p.Canonical(file)
	if text, ok := p.files["unlisted/"+file]; ok {
		return file, []byte(text)
	}
	return "", nil
}

func describe(r lang.Resolution) string {
	switch {
	case r.External:
		return "external"
	case len(r.Files) == 0:
		return "broken"
	}
	return strings.Join(r.Files, " ")
}

// load reads an archive. Besides configs it has "files" (empty ones, by name), "links" (link, then target)
// and "want" (importer, specifier, then the answer).
func load(t testing.TB, file string) (p *project, want [][]string) {
	archive, err := txtar.ParseFile(file)
	if err != nil {
		t.Fatal(err)
	}
	p = &project{files: map[string]string{}, links: map[string]string{}}
	for _, f := range archive.Files {
		switch f.Name {
		case "files":
			for name := range strings.FieldsSeq(string(f.Data)) {
				p.files[name] = ""
			}
		case "links":
			for pair := range slices.Chunk(strings.Fields(string(f.Data)), 2) {
				p.links[pair[0]] = pair[1]
			}
		case "want":
			for line := range strings.Lines(string(f.Data)) {
				want = append(want, strings.Fields(line))
			}
		default:
			p.files[f.Name] = string(f.Data)
		}
	}
	p.paths = slices.Sorted(maps.Keys(p.files))
	return p, want
}

func TestResolve(t *testing.T) {
	archives, _ := filepath.Glob("testdata/*.txtar")
	if len(archives) == 0 {
		t.Fatal("no archives")
	}
	for _, archive := range archives {
		t.Run(filepath.Base(archive), func(t *testing.T) {
			p, want := load(t, archive)
			resolver := modules.New(p)
			for _, row := range want {
				t.Run(row[1], func(t *testing.T) {
					t.Parallel()
					if got, want := describe(resolver.Resolve(row[0], row[1])), strings.Join(row[2:], " "); got != want {
						t.Errorf("%s imports %s: got %s, want %s", row[0], row[1], got, want)
					}
				})
			}
		})
	}
}

// Whatever the configs say, an import leads only to files that exist.
func FuzzResolve(f *testing.F) {
	f.Add(`{"extends":["./tsconfig"],"compilerOptions":{"baseUrl":"..","paths":{"*":["*"]}}}`, `{"name":"a","main":"."}`, "a")
	f.Add(`{"references":[{"path":"."}],"compilerOptions":{"outDir":"."}}`, `{"imports":{"#a":"#a"},"exports":[null,"/"]}`, "#a")
	f.Add("const a = b, b = a; x = {alias: [{find: /^@/, replacement: `${a}/src`}], entries: {a: f('.')}}", "", "@/index")
	f.Fuzz(func(t *testing.T, tsconfig, manifest, spec string) {
		p := &project{files: map[string]string{"a/tsconfig.json": tsconfig, "a/package.json": manifest, "a/src/index.ts": "",
			"a/vite.config.js": tsconfig}}
		p.paths = slices.Sorted(maps.Keys(p.files))
		for _, file := range modules.New(p).Resolve("a/src/index.ts", spec).Files {
			if !p.Has(file) {
				t.Errorf("%q led to %q, which does not exist", spec, file)
			}
		}
	})
}
