package graph

import (
	"slices"
	"strings"

	"skel/index/internal/facts"
)

// An rpc is like an interface's method: clients use it, and handlers override it. But a flow passes through it rather
// than by it, since that is where a call leaves its process.

// IsRPC reports whether s is a method of a schema's service.
func (g *Graph) IsRPC(s SymbolID) bool { return g.Decl(s).Flags&facts.Remote != 0 }

// HandlesRPC reports whether s is the handler of an rpc.
func (g *Graph) HandlesRPC(s SymbolID) bool {
	return slices.ContainsFunc(g.Related(s, facts.RoleOverrides, Out), g.IsRPC)
}

// handlerEdges returns the calls that an rpc stands for.
func (g *Graph) handlerEdges(rpc SymbolID) (edges []Edge) {
	for _, e := range g.To(rpc) {
		if e.Role == facts.RoleOverrides {
			call := Edge{From: rpc, To: g.Primary(e.From), Line: g.Decl(rpc).Line, Role: facts.RoleCall, Link: Interface}
			if e.Link == Guess {
				call.Link = Guess
			}
			edges = append(edges, call)
		}
	}
	return edges
}

// usesThrough returns the uses of an rpc, its routes included, as uses of its handler s.
func (g *Graph) usesThrough(rpc, s SymbolID) (uses []Edge) {
	isGuessed := slices.ContainsFunc(g.handlerEdges(rpc), func(e Edge) bool { return e.To == g.Primary(s) && e.Link == Guess })
	for _, e := range g.edgesUsing(rpc, AnyOverload) {
		if isGuessed {
			e.Link = Guess
		} else if e.Link == Direct {
			e.Link = Interface
		}
		e.To = s
		uses = append(uses, e)
	}
	return uses
}

// withoutStubs drops the calls of generated methods that only carry a call of an rpc, and of that rpc's copies.
func (g *Graph) withoutStubs(calls []Edge) []Edge {
	var remote []Edge
	for _, e := range calls {
		if g.IsRPC(e.To) {
			remote = append(remote, e)
		}
	}
	if len(remote) == 0 {
		return calls
	}
	plain := func(s SymbolID) string { return strings.ToLower(strings.ReplaceAll(g.ShortName(s), "_", "")) }
	return slices.DeleteFunc(calls, func(e Edge) bool {
		i := slices.IndexFunc(remote, func(call Edge) bool { return call.Line == e.Line && plain(call.To) == plain(e.To) })
		if i < 0 || g.IsRPC(e.To) {
			return i >= 0 && e.Link != Guess && e.To != remote[i].To && g.Name(e.To) == g.Name(remote[i].To)
		}
		return g.IsGenerated(e.To)
	})
}

// IsGenerated reports whether a tool wrote s, even among tests.
func (g *Graph) IsGenerated(s SymbolID) bool {
	return g.Tier(s) == Generated || g.Files[g.fileOf[s]].Facts.Info.Traits&facts.Generated != 0
}
