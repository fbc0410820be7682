package query

import (
	"slices"
	"strings"

	"skel/index/internal/abridge"
	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/lazy"
)

// Actions returns what the lines of s do with the project's own code and with its dependencies, for its steps.
func Actions(g *graph.Graph, s graph.SymbolID) []abridge.Mark {
	file, d := g.FileOf(s), g.Decl(s)
	f := &g.Files[file]
	var marks []abridge.Mark
	add := func(line uint32, name string, kind abridge.MarkKind) {
		if d.Start <= line && line <= d.End {
			marks = append(marks, abridge.Mark{Line: int(line), Name: name, Kind: kind})
		}
	}
	for at := g.ID(file, facts.Top); at < g.ID(file+1, facts.Top); at++ {
		inner := g.Decl(at)
		if at != s && !isWithin(g, at, g.Primary(s)) {
			continue
		}
		if at != s && inner.Flags&facts.Implied == 0 && (inner.Kind.Callable() || inner.Kind == facts.KindClass) {
			add(inner.Line, g.ShortName(at), abridge.Declares)
		}
		for _, e := range g.From(at) {
			if kind, ok := markOf(g, e); ok {
				add(e.Line, g.ShortName(e.To), kind)
			}
		}
	}
	for _, call := range allOutsideCalls(g, s) {
		if IsTelling(g, call) {
			add(call.Line, call.Name[strings.LastIndexByte(call.Name, '.')+1:], abridge.Acts)
		}
	}
	for i, site := range f.Facts.Keys {
		if site.Side <= facts.Registers && !f.Links.Keys[i].Dormant && (site.Kind != facts.KeySetting || site.Side == facts.Registers) {
			add(site.Line, f.KeyName(i), abridge.Acts)
		}
	}
	for _, u := range f.Links.Unresolved {
		if u.Counted && f.Facts.Info.Traits&facts.Untyped == 0 {
			continue
		}
		name := f.Facts.Str(u.Name)
		isMethod := func(other graph.SymbolID) bool {
			return g.Decl(other).Kind == facts.KindMethod && g.Tier(other) != graph.Test
		}
		if !u.Counted && d.Start <= u.Line && u.Line <= d.End && slices.ContainsFunc(g.Named(name), isMethod) {
			add(u.Line, name, abridge.Acts)
		}
	}
	return marks
}

func markOf(g *graph.Graph, e graph.Edge) (abridge.MarkKind, bool) {
	kind := g.Decl(e.To).Kind
	switch {
	case kind == facts.KindKey:
		return 0, false // the key's own sites are marked
	case e.Role == facts.RoleCall, e.Role == facts.RoleWrite:
		return abridge.Acts, true
	case e.Role != facts.RoleRead:
		return 0, false
	case kind.Callable():
		return abridge.Acts, true // it is handed on
	case kind == facts.KindClass:
		return abridge.NamesClass, true
	default:
		return abridge.Reads, true
	}
}

// plainValue is the end of a constant's signature, if that is a number or a short string.
var plainValue = lazy.Regexp(`= (-?\d[\w.]*(?: (?:\*|<<) \d+)*|"[^"]{1,16}"|'[^']{1,16}')$`)

// Constants returns the plain values of the constants that s reads, by name.
func Constants(g *graph.Graph, s graph.SymbolID) map[string]string {
	values := map[string]string{}
	for _, e := range g.UsedBy(s) {
		if g.Decl(e.To).Kind != facts.KindVariable || g.Tier(e.To) == graph.Generated || slices.ContainsFunc(g.To(e.To), func(use graph.Edge) bool { return use.Role == facts.RoleWrite }) {
			continue
		}
		if value := plainValue().FindStringSubmatch(g.Signature(e.To)); value != nil {
			values[g.ShortName(e.To)] = value[1]
		}
	}
	return values
}
