package address

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/indexer"
)

// moduleFiles returns the files that a module's or package's name stands for, in the languages that name
// them by their place: by the end of a path, with dots or slashes, or else as some file imports them.
func (r *Resolver) moduleFiles(module string) (files []graph.FileID) {
	dotted := func(path string) string { return "." + strings.ReplaceAll(path, "/", ".") }
	root, want := filepath.Base(r.workspace.Root()), dotted(module)
	var imported []graph.FileID
	for _, language := range indexer.Languages() {
		own := "" // the name that a manifest gives the root, where code may use it in place of the folder's
		if language.Qualifier != nil && language.ProjectName != nil {
			own = language.ProjectName(r.read)
		}
		for i := 0; language.Qualifier != nil && i < len(r.g.Files); i++ {
			f := &r.g.Files[i]
			if f.Language != language {
				continue
			}
			if strings.HasSuffix(dotted(language.Qualifier(root+"/"+f.Path)), want) || own != "" && dotted(language.Qualifier(own+"/"+f.Path)) == want {
				files = append(files, graph.FileID(i))
			}
			for n, written := range f.Facts.Imports {
				if written.Flags&facts.Unwritten != 0 || f.Facts.Str(written.Spec) != module {
					continue
				}
				if f.Links.States[n] == graph.External {
					return nil // the project's own code means a dependency by it
				} else if imported == nil {
					imported = f.Links.ImportTargets(n)
				}
			}
		}
	}
	if len(files) == 0 {
		return imported
	}
	return files
}

// read returns the text of a file of the index.
func (r *Resolver) read(path string) ([]byte, error) {
	if _, isListed := r.g.Find(path); !isListed {
		return nil, fs.ErrNotExist
	}
	return r.workspace.Read(path)
}

// inModule returns what a module declares or passes on under a name.
func (r *Resolver) inModule(module, name string) (found []graph.SymbolID) {
	g := r.g
	files := r.moduleFiles(module)
	if len(files) == 0 {
		return nil
	}
	candidates := slices.DeleteFunc(g.Named(name), func(s graph.SymbolID) bool { return g.Name(s) != name })
	for _, file := range files {
		for _, s := range candidates {
			if g.FileOf(s) == file || r.g.IsListed(s) && r.g.PassesOn(file, g.FileOf(s)) {
				found = append(found, s)
			}
		}
		f := &g.Files[file]
		for i, alias := range f.Facts.Aliases {
			if at := f.Links.Aliases[i]; at.Decl != facts.Top && f.Facts.Str(alias.Name) == name {
				found = append(found, g.At(at))
			}
		}
	}
	return found
}

// throughModule narrows candidates to those in the module that an alias stands for, if any is. A dependency has none.
func (r *Resolver) throughModule(f *graph.File, alias facts.Alias, candidates []graph.SymbolID) []graph.SymbolID {
	e := f.Facts.Exprs[alias.Expr]
	if e.Op == facts.OpFirst { // a name of a package, or else a module in it
		e = f.Facts.Exprs[e.B]
	}
	if e.Op != facts.OpModule {
		return candidates
	}
	if f.Links.States[e.A] == graph.External {
		return nil
	}
	inside := slices.DeleteFunc(slices.Clone(candidates), func(s graph.SymbolID) bool {
		return !slices.Contains(f.Links.ImportTargets(int(e.A)), r.g.FileOf(s))
	})
	if len(inside) == 0 {
		return candidates
	}
	return inside
}
