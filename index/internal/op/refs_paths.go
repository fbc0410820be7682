package op

import (
	"context"

	"skel/index/internal/graph"
)

const pathsShown = 6

// paths shows call paths from the target to args.To, one item to a hop.
func (env *Env) paths(ctx context.Context, from target, args refsArgs) (Result, error) {
	to, err := env.resolveTarget(args.To)
	if err != nil {
		return orChoices(err, args.paging)
	}
	if len(to.symbols) > 1 {
		return env.choices(to, args.paging), nil
	}
	found := env.g.Paths(ctx, from.starts(), to.starts(), pathsShown)
	if ctx.Err() != nil {
		return Result{}, ctx.Err()
	}
	var a answer
	a.line(heading("%s -> %s: %s", env.targetName(from), env.targetName(to), count(len(found), "path")))
	type hop struct{ path, index int }
	var hops []hop
	for p, path := range found {
		for i := range path {
			hops = append(hops, hop{p, i})
		}
	}
	w := args.window(len(hops), anyNumber)
	a.page(w, func(i int) {
		h := hops[i]
		if h.index == 0 || i == w.from {
			a.section("path %d, %s", h.path+1, count(len(found[h.path]), "hop"))
		}
		e := found[h.path][h.index]
		item := env.itemOf(e.To)
		item.Depth, item.Link = h.index+1, e.Link.String()
		target := a.item(item)
		a.line(plain(" -> "), Span{Text: item.Name, Role: RoleName, Target: target}, linkRemark(e.Link), plain(" "),
			Span{Text: place(item), Role: RolePath, Target: target})
	})
	if len(found) == 0 {
		hint := "the calls may go through a receiver of unknown type, or a dependency"
		if len(env.g.Paths(ctx, to.starts(), from.starts(), 1)) > 0 {
			hint = "there is one the other way round"
		}
		a.line(note("none within %d hops; %s", graph.MaxHops, hint))
	}
	return a.result(), nil
}
