package golang

import (
	"cmp"
	"fmt"
	"go/build"
	"go/token"
	"go/version"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"skel/index/internal/deps"
	"skel/index/internal/deps/internal/filetime"
	"skel/index/internal/facts"
	"skel/index/internal/gomod"
	language "skel/index/internal/lang/golang"
	"skel/index/internal/parallel"
)

// contents is what a package declares for one system.
type contents struct {
	Stamp    uint64 // of its files' names, sizes and times
	Doc      string
	Entries  []entry
	Problems []string
}

// An entry is one declaration.
type entry struct {
	Owner, Name      string
	Kind             deps.Kind
	Signature, Doc   string
	File             string // within the package's folder
	Line, Start, End int
	Public           bool
	Abstract         bool
	Deprecated       bool
	// Of is the package's own type that a function makes, or that a constant or variable has.
	Of string
	// Embeds are the types whose members it has. With FieldsOnly it is defined as one, and lacks its methods.
	Embeds     []typeName
	FieldsOnly bool
}

// A typeName has an empty Package if it is of the package that mentions it.
type typeName struct{ Package, Name string }

func (e *entry) fullName() string { return strings.TrimPrefix(e.Owner+"."+e.Name, ".") }

func stampOf(files []os.DirEntry) uint64 {
	sum := xxh3.New()
	for _, file := range files {
		if info, err := file.Info(); err == nil {
			fmt.Fprintln(sum, file.Name(), info.Size(), info.ModTime().UnixNano(), filetime.Changed(info))
		}
	}
	return sum.Sum64()
}

// maxParsed bounds the packages that are kept in memory.
const maxParsed = 200

// sources are the files of a package that a build for one system takes.
type sources struct {
	stamp    uint64
	files    []sourceFile
	problems []string
	contents *contents // once asked for
}

type sourceFile struct {
	*facts.File
	name string
}

func (v *view) sourcesOf(p place, s system) *sources {
	files, _ := sourceFiles(p.dir())
	key, stamp := p.dir()+" "+s.String(), stampOf(files)
	if known := v.parsed[key]; known == nil || known.stamp != stamp {
		if len(v.parsed) >= maxParsed {
			clear(v.parsed)
		}
		v.parsed[key] = v.parse(p, s, files)
	}
	return v.parsed[key]
}

func (v *view) contentsOf(p place, s system) *contents {
	found := v.sourcesOf(p, s)
	if found.contents == nil {
		found.contents = found.describe(p)
	}
	for _, problem := range found.contents.Problems {
		v.note("%s", problem)
	}
	return found.contents
}

func (v *view) parse(p place, s system, files []os.DirEntry) *sources {
	constraints := build.Default
	constraints.GOOS, constraints.GOARCH, constraints.CgoEnabled = s.os, s.arch, true
	if release := v.standard().version; version.IsValid(release) {
		constraints.ReleaseTags = nil
		for minor := 1; version.Compare(fmt.Sprint("go1.", minor), release) <= 0 && minor < 1000; minor++ {
			constraints.ReleaseTags = append(constraints.ReleaseTags, fmt.Sprint("go1.", minor))
		}
	}
	parsed, problems := make([]sourceFile, len(files)), make([]string, len(files))
	parallel.Workers(len(files), func(jobs iter.Seq[int]) {
		extractor := language.Language.NewExtractor(nil)
		defer extractor.Close()
		for i := range jobs {
			name := files[i].Name()
			if built, err := constraints.MatchFile(p.dir(), name); !built && err == nil {
				continue
			}
			if text, err := readFile(filepath.Join(p.dir(), name)); err != nil {
				problems[i] = fmt.Sprintf("%s/%s is skipped: %v", p.path, name, err)
			} else if f := extractor.Extract(name, text); f.Str(f.Info.Package) == p.name {
				parsed[i] = sourceFile{f, name}
			}
		}
	})
	return &sources{stamp: stampOf(files), files: slices.DeleteFunc(parsed, func(f sourceFile) bool { return f.File == nil }),
		problems: slices.DeleteFunc(problems, func(problem string) bool { return problem == "" })}
}

func (s *sources) describe(p place) *contents {
	c := &contents{Stamp: s.stamp, Problems: s.problems}
	for _, file := range s.files {
		part := describe(file.File, p, file.name)
		if c.Doc == "" || strings.HasPrefix(part.Doc, "Package "+p.name) && !strings.HasPrefix(c.Doc, "Package "+p.name) {
			c.Doc = part.Doc
		}
		c.Entries, c.Problems = append(c.Entries, part.Entries...), append(c.Problems, part.Problems...)
	}
	return c
}

func describe(f *facts.File, p place, file string) contents {
	// Each text is copied, or it would keep all of the file's facts alive.
	text := func(s facts.Str) string { return strings.Clone(f.Str(s)) }
	c := contents{Doc: text(f.Decls[facts.Top].Doc)}
	if f.Info.Problem != 0 {
		c.Problems = []string{fmt.Sprintf("%s/%s is half-parsed: %s at line %d", p.path, file, f.Str(f.Info.Problem), f.Info.ProblemLine)}
	}
	for _, d := range f.Decls[1:] {
		e := entry{Owner: text(cmp.Or(d.Receiver, f.Decls[d.Parent].Name)), Name: text(d.Name), Kind: deps.Kind(d.Kind.String()),
			Signature: text(d.Signature), Doc: text(d.Doc), File: file, Line: int(d.Line), Start: int(d.Start), End: int(d.End),
			Abstract: d.Flags&facts.Abstract != 0, Deprecated: d.Flags&facts.Deprecated != 0}
		if e.Signature == "error" && d.Parent != facts.Top { // embedded, and a type that the facts do not name
			if at := slices.IndexFunc(c.Entries, func(owner entry) bool { return owner.fullName() == e.Owner }); at >= 0 {
				c.Entries[at].Embeds = append(c.Entries[at].Embeds, typeName{"builtin", "error"})
			}
		}
		if d.Kind == facts.KindNote || e.Name == "init" && e.Owner == "" {
			continue
		}
		e.Public = token.IsExported(e.Name) || p.path == "builtin"
		embeds := f.List(d.Supers)
		switch {
		case d.Kind == facts.KindType && len(embeds) == 0: // an alias
			embeds = []uint32{uint32(d.Type)}
		case d.Kind == facts.KindType:
			e.FieldsOnly = true
		case d.Kind == facts.KindFunction || d.Kind == facts.KindVariable:
			if made, ok := typeNamed(f, firstResult(f, d.Type)); ok && made.Package == "" {
				e.Of = made.Name
			}
		}
		for _, embedded := range embeds {
			if name, ok := typeNamed(f, facts.ExprID(embedded)); ok {
				e.Embeds = append(e.Embeds, name)
			}
		}
		c.Entries = append(c.Entries, e)
	}
	return c
}

// firstResult returns any type but a function's as it is.
func firstResult(f *facts.File, t facts.ExprID) facts.ExprID {
	if f.Exprs[t].Op == facts.OpFunc {
		t = facts.ExprID(f.Exprs[t].A)
	}
	if results := f.Exprs[t]; results.Op == facts.OpTuple && results.B != 0 {
		return facts.ExprID(f.List(facts.List(results.B))[0])
	}
	return t
}

// typeNamed reads the name off an Instance expression.
func typeNamed(f *facts.File, t facts.ExprID) (typeName, bool) {
	if f.Exprs[t].Op != facts.OpInstance {
		return typeName{}, false
	}
	name := f.Exprs[f.Exprs[t].A]
	if name.Op == facts.OpFirst {
		name = f.Exprs[name.A]
	}
	switch name.Op {
	case facts.OpNamed:
		return typeName{Name: strings.Clone(f.Name(facts.DeclID(name.A)))}, true
	case facts.OpGlobal:
		return typeName{Name: strings.Clone(f.Str(facts.Str(name.A)))}, true
	case facts.OpMember:
		if owner := f.Exprs[name.A]; owner.Op == facts.OpModule {
			return typeName{strings.Clone(f.Str(f.Imports[owner.A].Spec)), strings.Clone(f.Str(facts.Str(name.B)))}, true
		}
	}
	return typeName{}, false
}

// systems lists those whose files are tried, when a package or a name is not there for this one.
func (v *view) systems(p place) []system {
	all := []system{v.env.system}
	for _, other := range [...]system{{"linux", "amd64"}, {"darwin", "arm64"}, {"windows", "amd64"}, {"js", "wasm"}} {
		if other.os != v.env.system.os && (other.os != "js" || gomod.Within(p.path, "syscall/js")) {
			all = append(all, other)
		}
	}
	return all
}
