package link

import (
	"slices"
	"sync"
	"sync/atomic"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/lang"
)

// A program is what all workers share: the files, followed by the preludes, and tables derived from them.
type program struct {
	files        []graph.File
	projectFiles int
	environments map[string]*environment // by language
	starred      []atomic.Pointer[starTable]
}

// An environment holds the names that all files of a language see.
type environment struct {
	ambient        map[string][]graph.Place // the project's, then the prelude's
	builtinMembers map[string]bool
}

// A starTable tells which file a name comes from, among those that a file re-exports whole.
type starTable struct {
	origins map[string][]graph.FileID
	open    bool // one of them is external, so any name may exist
}

var preludes sync.Map // *lang.Language to *facts.File

func preludeOf(language *lang.Language) *facts.File {
	if f, ok := preludes.Load(language); ok {
		return f.(*facts.File)
	}
	x := language.NewExtractor(nil)
	defer x.Close()
	f := x.Extract("prelude"+language.Extensions[0], []byte(language.Prelude))
	preludes.Store(language, f)
	return f
}

func newProgram(in Input) *program {
	p := &program{files: slices.Clone(in.Files), projectFiles: len(in.Files), environments: map[string]*environment{}}
	for file := 0; file < len(p.files); file++ {
		name, f := p.files[file].Language, p.files[file].Facts
		if name == "" {
			continue
		}
		env := p.environments[name]
		if env == nil {
			env = &environment{ambient: map[string][]graph.Place{}, builtinMembers: map[string]bool{}}
			p.environments[name] = env
			prelude := preludeOf(languageNamed(in.Languages, name))
			p.files = append(p.files, graph.File{Language: name, Facts: prelude, Links: &graph.Links{
				TargetStart: make([]uint32, len(prelude.Imports)+1), States: make([]graph.ImportState, len(prelude.Imports))}})
		}
		builtin := file >= p.projectFiles
		for d := 1; d < len(f.Decls); d++ {
			decl, at := &f.Decls[d], graph.Place{File: graph.FileID(file), Decl: facts.DeclID(d)}
			if (decl.Flags&facts.Ambient != 0 || builtin && decl.Parent == facts.Top) && firstNamesake(f, at.Decl) == at.Decl {
				env.ambient[f.Name(at.Decl)] = append(env.ambient[f.Name(at.Decl)], at)
			}
			if builtin && decl.Kind == facts.KindMethod {
				env.builtinMembers[f.Name(at.Decl)] = true
			}
		}
	}
	p.starred = make([]atomic.Pointer[starTable], len(p.files))
	return p
}

func firstNamesake(f *facts.File, d facts.DeclID) facts.DeclID {
	for first := range f.Namesakes(d) {
		return first
	}
	return d
}

func (p *program) environment(file graph.FileID) *environment {
	return p.environments[p.files[file].Language]
}

// stars returns a file's table. Two workers may both build it; they build the same.
func (p *program) stars(file graph.FileID) *starTable {
	if t := p.starred[file].Load(); t != nil {
		return t
	}
	t := &starTable{}
	var seen map[graph.FileID]bool
	for queue := []graph.FileID{file}; len(queue) > 0; queue = queue[1:] {
		f := &p.files[queue[0]]
		for i, written := range f.Facts.Imports {
			if written.Flags&facts.ReexportsAll == 0 {
				continue
			}
			if seen == nil {
				seen, t.origins = map[graph.FileID]bool{file: true}, map[string][]graph.FileID{}
			}
			t.open = t.open || f.Links.States[i] == graph.External
			for _, target := range f.Links.ImportTargets(i) {
				if !seen[target] {
					seen[target], queue = true, append(queue, target)
					t.add(p.files[target].Facts, target)
				}
			}
		}
	}
	p.starred[file].Store(t)
	return t
}

func (t *starTable) add(f *facts.File, file graph.FileID) {
	for _, export := range f.Exports {
		if name := f.Str(export.Name); !export.Unlisted && name != "default" && name != facts.WholeModuleName {
			t.origins[name] = append(t.origins[name], file)
		}
	}
}
