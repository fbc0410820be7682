package link

import (
	"slices"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
)

// maxNamesakes is how many declarations a name may have and still say something of where a use leads.
const maxNamesakes = 4

// linkByName links a use in a file whose types are not inferred to every declaration of its name.
func (l *linker) linkByName(f *facts.File, use facts.Use) {
	found := slices.DeleteFunc(slices.Clone(l.refer(scope{file: l.file}, use.Expr, facts.AsEither)), func(e entity) bool {
		return !l.isProjectSymbol(e.at) || l.files[e.at.File].Tier == graph.Test && l.files[l.file].Tier != graph.Test
	})
	defined := map[string]bool{}
	for _, e := range found {
		if l.decl(e.at).Flags&facts.Prototype == 0 {
			defined[l.facts(e.at.File).QualifiedName(e.at.Decl)] = true
		}
	}
	found = slices.DeleteFunc(found, func(e entity) bool {
		return l.decl(e.at).Flags&facts.Prototype != 0 && defined[l.facts(e.at.File).QualifiedName(e.at.Decl)]
	})
	if len(found) == 0 || len(found) > maxNamesakes {
		l.countCall(use, len(found) == 0)
	}
	if len(found) > maxNamesakes {
		e := f.Exprs[use.Expr]
		if e.Op == facts.OpFirst { // the name with its qualifier, or else alone
			e = f.Exprs[e.B]
		}
		if e.Op == facts.OpMember {
			l.addUnresolved(f, use, graph.Unresolved{Name: facts.Str(e.B), Counted: true})
		}
		return
	}
	for _, e := range found {
		l.addEdge(graph.Ref{To: e.at, From: use.From, Line: use.Line, Role: use.Role, Link: graph.ByName})
	}
}
