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
	stars        []atomic.Pointer[stars] // by file
	tables       sync.Map                // graph.ListKey to *nameTable
}

// An environment holds the names that all files of a language see.
type environment struct {
	ambient        map[string][]graph.Place // the project's, then the prelude's
	builtinMembers map[string]bool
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
				Targets: make([][]graph.FileID, len(prelude.Imports)), States: make([]graph.ImportState, len(prelude.Imports))}})
		}
		builtin := file >= p.projectFiles
		if !builtin && f.Info.Traits&facts.HasAmbient == 0 {
			continue
		}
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
	p.stars = make([]atomic.Pointer[stars], len(p.files))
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
