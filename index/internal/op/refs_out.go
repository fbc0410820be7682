package op

import (
	"cmp"
	"slices"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
)

// callees returns what s calls, renders or hands on as a function, once each, in the order of the source.
func (env *Env) callees(s graph.SymbolID) []graph.Edge {
	return env.distinct(s, env.g.Calls(s))
}

func (env *Env) distinct(s graph.SymbolID, edges []graph.Edge) []graph.Edge {
	slices.SortStableFunc(edges, func(a, b graph.Edge) int { return cmp.Or(cmp.Compare(a.To, b.To), cmp.Compare(a.Link, b.Link)) })
	edges = slices.CompactFunc(edges, func(a, b graph.Edge) bool { return a.To == b.To })
	slices.SortStableFunc(edges, func(a, b graph.Edge) int {
		return cmp.Or(cmp.Compare(a.Link/graph.Guess, b.Link/graph.Guess), cmp.Compare(a.Line, b.Line))
	})
	return slices.DeleteFunc(edges, func(e graph.Edge) bool { return e.To == s })
}

// dependencies is callees for code. A class or type has no calls of its own, so all that its members use counts.
func (env *Env) dependencies(s graph.SymbolID) []graph.Edge {
	g := env.g
	if g.Decl(s).Kind.Callable() {
		return env.callees(s)
	}
	edges := g.UsedBy(s)
	members := g.Members(s)
	for _, member := range members {
		if g.Decl(member).Kind.Callable() && g.Decl(member).Flags&facts.Abstract == 0 {
			edges = append(edges, g.Calls(member)...)
		} else {
			edges = append(edges, g.UsedBy(member)...)
		}
	}
	return slices.DeleteFunc(env.distinct(s, edges), func(e graph.Edge) bool { return slices.Contains(members, e.To) })
}

func (env *Env) calleeLevels(t target, args refsArgs) Result {
	type callee struct {
		graph.Edge
		depth int
	}
	var callees []callee
	frontier, seen := t.starts(), map[graph.SymbolID]bool{}
	for _, s := range frontier {
		seen[s] = true
	}
	for depth := 1; depth <= args.Depth; depth++ {
		var next []graph.SymbolID
		for _, s := range frontier {
			edges := env.callees(s)
			if depth == 1 {
				edges = env.dependencies(s)
			}
			for _, e := range edges {
				if seen[e.To] || e.Link == graph.Guess && depth > 1 {
					continue
				}
				e.From, seen[e.To] = s, true
				if callees = append(callees, callee{e, depth}); e.Link != graph.Guess {
					next = append(next, e.To)
				}
			}
		}
		frontier = next
	}
	var a answer
	a.line(heading("%s: %s", env.targetName(t), count(len(callees), "callee")))
	w := args.window(len(callees), anyNumber)
	a.page(w, func(i int) {
		c := callees[i]
		if args.Depth > 1 && (i == w.from || callees[i-1].depth != c.depth) {
			a.section("depth %d", c.depth)
		}
		remarks := []Span{linkRemark(c.Link)}
		if c.depth > 1 {
			remarks = append(remarks, plain(" <- "), env.nameSpan(c.From))
		}
		item := a.symbol(env, c.To, useTextLength, remarks...)
		item.Depth, item.Link = c.depth, c.Link.String()
	})
	a.notePassedOver(t)
	return a.result()
}
