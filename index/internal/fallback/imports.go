package fallback

import (
	"strings"

	"skel/index/internal/deps"
	"skel/index/internal/facts"
	"skel/index/internal/graph"
)

// maxDepth bounds the expressions that are followed from one name.
const maxDepth = 12

// request returns false if the request depends on a file that the project lacks.
func (f Finder) request(name, filename string) (deps.Request, bool) {
	req := deps.Request{Name: strings.TrimSuffix(strings.TrimSpace(name), "()")}
	if filename == "" {
		return req, true
	}
	file, err := f.Names.File(filename)
	if err != nil {
		return req, strings.ContainsAny(name, ".#") // a full name, perhaps with the dependency's own file
	}
	req.From, req.Imports = f.Graph.Files[file].Path, importsOf(&f.Graph.Files[file])
	return req, true
}

// importsOf lists the names that a file takes from other modules, and the modules that it opens.
func importsOf(file *graph.File) (imports []deps.Import) {
	f := file.Facts
	for i, alias := range f.Aliases {
		if imported, ok := importBehind(f, alias.Expr, maxDepth); ok && file.Links.Aliases[i].Decl == facts.Top {
			imported.Local = f.Str(alias.Name)
			imports = append(imports, imported)
		}
	}
	for _, written := range f.Imports {
		if whole := moduleImport(f, written); whole.Name == "*" && written.Flags&(facts.Open|facts.Qualified) != 0 && whole.Specifier != "" {
			imports = append(imports, whole)
		}
	}
	return imports
}

// moduleImport is what an import takes before any member is picked from it.
func moduleImport(f *facts.File, written facts.Import) deps.Import {
	spec := f.Str(written.Spec)
	if written.Flags&facts.Qualified == 0 {
		return deps.Import{Specifier: spec, Name: "*"}
	}
	dot := strings.LastIndexByte(spec, '.')
	return deps.Import{Specifier: spec[:max(dot, 0)], Name: spec[dot+1:]}
}

// importBehind follows an alias to its module. Of several readings it takes the first.
func importBehind(f *facts.File, id facts.ExprID, depth int) (imported deps.Import, ok bool) {
	qualified := len(f.Imports) > 0 && f.Imports[0].Flags&facts.Qualified != 0 // then the spec says it all
	switch e := f.Exprs[id]; {
	case depth == 0:
	case e.Op == facts.OpModule:
		return moduleImport(f, f.Imports[e.A]), f.Imports[e.A].Flags&facts.Unwritten == 0
	case e.Op == facts.OpFirst:
		if imported, ok = importBehind(f, facts.ExprID(e.A), depth-1); !ok {
			return importBehind(f, facts.ExprID(e.B), depth-1)
		}
	case e.Op == facts.OpMember:
		imported, ok = importBehind(f, facts.ExprID(e.A), depth-1)
		if !qualified {
			imported.Name = strings.TrimPrefix(imported.Name+"."+f.Str(facts.Str(e.B)), "*.")
		}
	}
	return imported, ok
}
