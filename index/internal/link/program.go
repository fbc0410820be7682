package link

import (
	"slices"
	"sync"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/lang"
)

// A program is what all workers share: the files, followed by the preludes, and tables derived from them.
type program struct {
	files        []graph.File
	projectFiles int
	environments map[*lang.Language]*environment
	stars        sync.Map // graph.FileID of a barrel to *stars
	units        *units   // nil unless dependencies are loaded
	tables       sync.Map // graph.ListKey to *nameTable
}

// An environment holds the names that all files of a language see.
type environment struct {
	ambient        map[string][]graph.Place // the project's, then the prelude's
	builtinMembers map[string]bool
	generators     []generator // none in a project without rpcs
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

func newProgram(files []graph.File) *program {
	p := &program{files: slices.Clone(files), projectFiles: len(files), environments: map[*lang.Language]*environment{}}
	var rpcs []rpc
	for i := range files {
		rpcs = append(rpcs, rpcsOf(files[i].Facts, graph.FileID(i))...)
	}
	for i := range files {
		if language := files[i].Language; language != nil && p.environments[language] == nil {
			p.addEnvironment(language).generators = generatorsOf(language, files, rpcs)
		}
	}
	for i := range p.files {
		f, isPrelude := &p.files[i], i >= p.projectFiles
		if !isPrelude && f.Facts.Info.Traits&facts.HasAmbient == 0 {
			continue
		}
		// A whole family sees the project's names, but each language has a prelude of its own.
		for language, env := range p.environments {
			if language == f.Language || !isPrelude && language.Family == f.Language.Family {
				env.add(f.Facts, graph.FileID(i), isPrelude)
			}
		}
	}
	return p
}

// addEnvironment also makes the language's prelude the last file.
func (p *program) addEnvironment(language *lang.Language) *environment {
	prelude := preludeOf(language)
	p.files = append(p.files, graph.File{Language: language, Facts: prelude, Links: &graph.Links{
		Targets: make([][]graph.FileID, len(prelude.Imports)), States: make([]graph.ImportState, len(prelude.Imports))}})
	p.environments[language] = &environment{ambient: map[string][]graph.Place{}, builtinMembers: map[string]bool{}}
	return p.environments[language]
}

func (env *environment) add(f *facts.File, file graph.FileID, isPrelude bool) {
	for d := facts.DeclID(1); int(d) < len(f.Decls); d++ {
		decl := &f.Decls[d]
		if (decl.Flags&facts.Ambient != 0 || isPrelude && decl.Parent == facts.Top && decl.Flags&facts.Addition == 0) && firstNamesake(f, d) == d {
			env.ambient[f.Name(d)] = append(env.ambient[f.Name(d)], graph.Place{File: file, Decl: d})
		}
		if isPrelude && decl.Kind == facts.KindMethod {
			env.builtinMembers[f.Name(d)] = true
		}
	}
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
