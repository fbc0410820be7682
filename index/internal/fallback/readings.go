package fallback

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"skel/index/internal/address"
	"skel/index/internal/deps"
	"skel/index/internal/facts"
	"skel/index/internal/graph"
)

// maxReadings bounds the types in which one member is looked for.
const maxReadings = 8

// firstReading is firstAnswer for a name, which may also be a member that a project's type has from a dependency,
// or one that the project imports somewhere. If nothing answers, the error is about the name as it was given.
func firstReading[T any](f Finder, req deps.Request, miss error, ask func(deps.Provider, deps.Request) (T, deps.Remarks, bool, error)) (T, error) {
	var near []string // members of a type that a reading found
	try := func(reading deps.Request) (T, error) {
		reading.Private, reading.Coordinate = req.Private, req.Coordinate
		return firstAnswer(f, req.Name, miss, func(p deps.Provider) (T, deps.Remarks, bool, error) {
			answer, remarks, found, err := ask(p, reading)
			if near == nil && reading.Name != req.Name && len(remarks.Near) > 0 && sharesOwner(reading.Name, remarks.Near[0]) {
				near = remarks.Near
			}
			return answer, remarks, found, err
		})
	}
	answer, failure := try(req)
	if failure == nil {
		return answer, nil
	}
	readings := append(f.inheritedReadings(req), f.importedReadings(req)...)
	for _, reading := range readings[:min(len(readings), maxReadings)] {
		if answer, err := try(reading); err == nil {
			return answer, nil
		}
	}
	var own address.NotFound
	if near != nil && strings.Contains(req.Name, ".") && errors.As(miss, &own) && own.Missing != address.NoPath {
		own.InDependencies = near
		return answer, own
	}
	return answer, failure
}

// inheritedReadings takes "Owner.member" as a member of what the project's Owner extends or is an instance of,
// and a bare name as a member of what the file's types extend.
func (f Finder) inheritedReadings(req deps.Request) (readings []deps.Request) {
	g := f.Graph
	var owners []graph.SymbolID
	dot := strings.LastIndexByte(req.Name, '.')
	if dot > 0 {
		if t, err := f.Names.Symbol(req.Name[:dot], req.From); err == nil && len(t.Symbols) == 1 {
			owners = g.Namesakes(t.Symbols[0])
		}
	} else if file, err := f.Names.File(req.From); req.From != "" && err == nil {
		owners = slices.DeleteFunc(slices.Clone(g.Children(g.ID(file, facts.Top))), func(s graph.SymbolID) bool { return g.Decl(s).Supers == 0 })
	}
	for i := 0; i < len(owners) && len(readings) < maxReadings; i++ {
		file, decl := &g.Files[g.FileOf(owners[i])], g.Decl(owners[i])
		for _, t := range append(slices.Clone(file.Facts.List(decl.Supers)), uint32(decl.Type)) {
			if written := typeName(file.Facts, facts.ExprID(t), maxDepth); written != "" {
				readings = append(readings, deps.Request{Name: written + "." + req.Name[dot+1:], From: file.Path, Imports: importsOf(file)})
			}
		}
		for _, super := range g.Related(owners[i], facts.RoleInherits, graph.Out) {
			if !slices.Contains(owners, super) {
				owners = append(owners, super)
			}
		}
	}
	return readings
}

// typeName returns the name by which a file knows a type from elsewhere, or "".
func typeName(f *facts.File, id facts.ExprID, depth int) string {
	for _, alias := range f.Aliases {
		if alias.Expr == id && id > facts.External {
			return f.Str(alias.Name)
		}
	}
	switch e := f.Exprs[id]; {
	case depth == 0:
	case e.Op == facts.OpInstance || e.Op == facts.OpNew:
		return typeName(f, facts.ExprID(e.A), depth-1)
	case e.Op == facts.OpFirst:
		return cmp.Or(typeName(f, facts.ExprID(e.A), depth-1), typeName(f, facts.ExprID(e.B), depth-1))
	case e.Op == facts.OpGlobal:
		return f.Str(facts.Str(e.A))
	case e.Op == facts.OpMember:
		if owner := typeName(f, facts.ExprID(e.A), depth-1); owner != "" {
			return owner + "." + f.Str(facts.Str(e.B))
		}
		if module := f.Exprs[e.A]; module.Op == facts.OpModule && f.Imports[module.A].Flags&facts.Qualified != 0 {
			return f.Str(f.Imports[module.A].Spec)
		}
	}
	return ""
}

// importedReadings reads a name without a file as the project's files import it, if they all agree.
func (f Finder) importedReadings(req deps.Request) (readings []deps.Request) {
	if req.From != "" {
		return nil
	}
	root, _, _ := strings.Cut(req.Name, ".")
	var first deps.Import
	for i := range f.Graph.Files {
		file := &f.Graph.Files[i]
		if !slices.ContainsFunc(file.Facts.Aliases, func(a facts.Alias) bool { return file.Facts.Str(a.Name) == root }) {
			continue
		}
		imports := importsOf(file)
		switch at := slices.IndexFunc(imports, func(i deps.Import) bool { return i.Local == root }); {
		case at < 0:
		case readings == nil:
			first, readings = imports[at], []deps.Request{{Name: req.Name, From: file.Path, Imports: imports}}
		case imports[at] != first:
			return nil
		}
	}
	return readings
}
