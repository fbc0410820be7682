package address

import (
	"slices"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
)

// suppliedAs returns the symbols that a framework supplies under a name which is not their own, as when it names a
// component after its folders.
func (r *Resolver) suppliedAs(name string) (found []graph.SymbolID) {
	for i := range r.g.Files {
		f := r.g.Files[i].Facts
		for n, alias := range f.Aliases {
			at, member := r.g.Files[i].Links.Aliases[n], f.Exprs[alias.Expr]
			if at.Decl == facts.Top || member.Op != facts.OpMember || f.Str(alias.Name) != name {
				continue
			}
			module, s := f.Exprs[member.A], r.g.ID(at.File, at.Decl)
			if module.Op == facts.OpModule && f.Imports[module.A].Flags&facts.Unwritten != 0 && !slices.Contains(found, s) {
				found = append(found, s)
			}
		}
	}
	return found
}

// suppliedAsDeclared is suppliedAs if symbols are only the fields by which stubs tell a compiler of the name.
func (r *Resolver) suppliedAsDeclared(name string, symbols []graph.SymbolID) []graph.SymbolID {
	isOfCode := func(s graph.SymbolID) bool {
		return r.g.Decl(s).Kind != facts.KindField || r.g.Files[r.g.FileOf(s)].Facts.Info.Traits&facts.Stub == 0
	}
	if len(symbols) == 0 || slices.ContainsFunc(symbols, isOfCode) {
		return nil
	}
	return r.suppliedAs(name)
}
