package npm_test

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"skel/index/internal/deps"
	"skel/index/internal/deps/npm"
)

var update = flag.Bool("update", false, "rewrite the answers in testdata")

// ask runs "get NAME", "source NAME" or "find SCOPE", with options like query=x, and writes out the answer.
func ask(ctx context.Context, p deps.Provider, command string) string {
	words := strings.Fields(command)
	req, query := deps.Request{Name: words[1]}, deps.Query{Scope: words[1], Limit: 20}
	for _, option := range words[2:] {
		switch key, value, _ := strings.Cut(option, "="); key {
		case "from":
			req.From = value
		case "import":
			parts := strings.Split(value, ",")
			req.Imports = append(req.Imports, deps.Import{Specifier: parts[0], Name: parts[1], Local: parts[2]})
		case "coordinate":
			req.Coordinate = value
		case "private":
			req.Private = true
		case "query":
			query.Text = value
		case "kind":
			query.Kind = deps.Kind(value)
		}
	}
	var out answer
	switch words[0] {
	case "get":
		got, err := p.Get(ctx, req)
		out.remarks(got.Remarks, got.Choices, err)
		out.details(got.Details)
	case "source":
		got, err := p.Source(ctx, req)
		out.remarks(got.Remarks, got.Choices, err)
		for _, e := range got.Excerpts {
			out.line("%s: %s:%d\n%s", e.Provenance, e.File, e.FirstLine, strings.Join(e.Lines, "\n"))
		}
	default:
		got, err := p.Find(ctx, query)
		out.remarks(got.Remarks, nil, err)
		for _, m := range got.Matches {
			out.line("%s | %s", m.Ref, m.Signature)
		}
		if got.Known {
			out.line("%d in all", got.Total)
		}
	}
	return out.String()
}

type answer struct{ strings.Builder }

func (a *answer) line(format string, args ...any) { fmt.Fprintf(a, format+"\n", args...) }

func (a *answer) list(label string, items []string) {
	if len(items) > 0 {
		a.line("%s: %s", label, strings.Join(items, ", "))
	}
}

func (a *answer) remarks(r deps.Remarks, choices []deps.Symbol, err error) {
	if err != nil {
		a.line("error: %v", err)
	}
	a.list("note", r.Notes)
	a.list("near", r.Near)
	for _, choice := range choices {
		a.line("choice: %s", choice.Ref)
	}
}

func (a *answer) details(d *deps.Details) {
	if d == nil {
		return
	}
	for _, m := range d.Declarations {
		a.line("%s (%s %s, %s) %s:%d\n%s%s", m.Ref, m.Kind, m.Name, m.Origin, m.File, m.Line, m.Signature, marks(m))
		a.list("doc", slices.Collect(strings.Lines(m.Doc)))
	}
	for _, m := range d.Members {
		a.line("  %s%s", m.Signature, marks(m))
	}
	a.list("supertypes", d.Supertypes)
	a.list("subtypes", d.Subtypes)
}

func marks(m deps.Member) (text string) {
	if m.Static {
		text += " [static]"
	}
	if m.Deprecated {
		text += " [deprecated]"
	}
	if m.InheritedFrom != "" {
		text += " [from " + m.InheritedFrom + "]"
	}
	return text
}

// checkRefs passes back every Ref in the details of a name.
func checkRefs(t *testing.T, p deps.Provider, name string) {
	got, _ := p.Get(t.Context(), deps.Request{Name: name})
	refs := got.Near
	if d := got.Details; d != nil {
		refs = slices.Concat(d.Supertypes, d.Subtypes)
		for _, m := range slices.Concat(d.Declarations, d.Members) {
			refs = append(refs, m.Ref)
		}
	}
	for _, ref := range slices.Compact(refs) {
		if again, err := p.Get(t.Context(), deps.Request{Name: ref}); again.Details == nil {
			t.Errorf("%s gave %s, which leads nowhere (%v)", name, ref, err)
		}
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t testing.TB, file string, data []byte) {
	must(t, os.MkdirAll(filepath.Dir(file), 0o750))
	must(t, os.WriteFile(file, data, 0o600))
}

// install writes an archive's files: "a -> b" as a link, and "a.zip/b" into an archive.
func install(t *testing.T, archive *txtar.Archive) npm.Config {
	root, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	var paths []string
	zips := map[string][]txtar.File{}
	for _, f := range archive.Files {
		link, target, isLink := strings.Cut(f.Name, " -> ")
		switch outer, inner, zipped := strings.Cut(f.Name, ".zip/"); {
		case strings.HasPrefix(f.Name, "want: "):
		case isLink:
			must(t, os.MkdirAll(filepath.Dir(filepath.Join(root, link)), 0o750))
			must(t, os.Symlink(filepath.Join(root, target), filepath.Join(root, link)))
		case zipped:
			zips[outer] = append(zips[outer], txtar.File{Name: inner, Data: f.Data})
		default:
			if write(t, filepath.Join(root, f.Name), f.Data); !strings.Contains(f.Name, "node_modules") {
				paths = append(paths, f.Name)
			}
		}
	}
	for name, files := range zips {
		var data bytes.Buffer
		w := zip.NewWriter(&data)
		for _, f := range files {
			entry, err := w.Create(f.Name)
			must(t, err)
			_, err = entry.Write(f.Data)
			must(t, err)
		}
		must(t, w.Close())
		write(t, filepath.Join(root, name+".zip"), data.Bytes())
	}
	slices.Sort(paths)
	return npm.Config{Root: root, CacheDir: t.TempDir(), Paths: func() []string { return paths }}
}

func TestAnswers(t *testing.T) {
	files, _ := filepath.Glob("testdata/*.txtar")
	if len(files) == 0 {
		t.Fatal("no archives")
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			archive, err := txtar.ParseFile(file)
			must(t, err)
			config := install(t, archive)
			warm := npm.New(config)
			for i, f := range archive.Files {
				command, ok := strings.CutPrefix(f.Name, "want: ")
				if !ok {
					continue
				}
				got := ask(t.Context(), warm, command)
				if archive.Files[i].Data = []byte(got); got != string(f.Data) && !*update {
					t.Errorf("%s gave\n%swant\n%s", command, got, f.Data)
				}
				if cold := ask(t.Context(), npm.New(config), command); cold != got {
					t.Errorf("%s gave\n%sbut in a new process\n%s", command, got, cold)
				}
				checkRefs(t, warm, strings.Fields(command)[1])
			}
			if *update {
				write(t, file, txtar.Format(archive))
			}
		})
	}
}

func smallProject(t *testing.T) npm.Config {
	return install(t, txtar.Parse([]byte(`-- package.json --
{"dependencies": {"kit": "1"}}
-- node_modules/kit/package.json --
{"name": "kit"}
-- node_modules/kit/index.d.ts --
export * from "./tools"; export * from "extra";
-- node_modules/kit/tools.d.ts --
export function hammer(): void
`)))
}

func expect(t *testing.T, p deps.Provider, command, fragment string) {
	t.Helper()
	if got := ask(t.Context(), p, command); !strings.Contains(got, fragment) {
		t.Errorf("%s lacks %q:\n%s", command, fragment, got)
	}
}

func TestAnswersFollowTheDisk(t *testing.T) {
	config := smallProject(t)
	p := npm.New(config)
	expect(t, p, "find * query=hammer", "hammer(): void")

	write(t, filepath.Join(config.Root, "node_modules/kit/tools.d.ts"), []byte("export function hammer(nail: string): void"))
	expect(t, npm.New(config), "find * query=hammer", "hammer(nail: string)")
	expect(t, p, "get kit#hammer", "hammer(nail: string)")

	write(t, filepath.Join(config.Root, "node_modules/extra/package.json"), []byte("{}"))
	write(t, filepath.Join(config.Root, "node_modules/extra/index.d.ts"), []byte("export const saw: 1"))
	expect(t, p, "find * query=saw", "kit#saw")

	must(t, os.RemoveAll(filepath.Join(config.Root, "node_modules/kit")))
	expect(t, p, "get kit#hammer", "kit is not installed")
}

func TestDamagedCatalogIsAMiss(t *testing.T) {
	config := smallProject(t)
	expect(t, npm.New(config), "find * query=hammer", "kit#hammer")
	files, _ := filepath.Glob(filepath.Join(config.CacheDir, "*"))
	if len(files) != 1 {
		t.Fatalf("cached %v, want one catalog", files)
	}
	data, err := os.ReadFile(files[0])
	must(t, err)
	write(t, files[0], bytes.ReplaceAll(data, []byte("hammer"), []byte("mallet")))
	expect(t, npm.New(config), "find * query=hammer", "kit#hammer")
}

func TestCancelledCallLeavesNoTrace(t *testing.T) {
	p := npm.New(smallProject(t))
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := p.Find(ctx, deps.Query{Scope: deps.Everything}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want it cancelled", err)
	}
	expect(t, p, "find * query=hammer", "kit#hammer")
}
