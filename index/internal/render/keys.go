package render

import (
	"slices"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/phrase"
	"skel/index/internal/query"
)

// otherPathsShown is how many further paths of a route, or places of computed keys, are named.
const otherPathsShown = 3

// Registrations lists the keys of one kind, each with its handler. Those of tests must come last.
func (w *Writer) Registrations(scope string, kind facts.KeyKind, symbols []graph.SymbolID) Result {
	g, a := w.Graph, w.begin()
	own := countWhile(symbols, func(s graph.SymbolID) bool { return g.Tier(s) != graph.Test })
	title := Line{heading("%s: %s", folderName(scope), phrase.Count(own, kind.String()))}
	if own < len(symbols) {
		title = append(title, heading(", then %d in tests", len(symbols)-own))
	}
	a.line(title...)
	a.page(w.detailsWindow(len(symbols), anyNumber), func(i int) { a.registration(symbols[i], a.mainCallOfUnnamed(symbols[i])) })
	if w.Paging.Offset == 0 && scope == "" {
		a.noteComputed(kind, facts.Registers)
	}
	return a.result()
}

func (w *Writer) isRoute(s graph.SymbolID) bool {
	return w.Graph.Decl(s).Kind == facts.KindKey && w.Graph.Registration(s).Key.Kind == facts.KeyRoute
}

// requestOrKey spells a route as a request does, which is an address too.
func requestOrKey(site *graph.KeySite) string {
	name := site.Key.String()
	if site.Key.Kind == facts.KeyRoute && strings.HasPrefix(site.Key.Name, "/") {
		name = site.Key.Name
	}
	return strings.TrimSpace(site.Verbs.String() + " " + name)
}

func (a *answer) registration(s graph.SymbolID, mainCall []graph.SymbolID, remarks ...Span) {
	g, site := a.Graph, a.Graph.Registration(s)
	a.path(g.Path(s))
	target := a.item(a.itemOf(s))
	line := Line{number(target.Line, target), {Text: requestOrKey(site), Role: RoleName, Target: target}}
	if len(mainCall) > 0 {
		line = append(line, note(" calls "), a.nameSpan(mainCall[0]))
	} else {
		line = append(line, Span{Text: phrase.ClipWords(a.afterKey(s), hitSignature), Role: RoleCode, Target: target})
	}
	if len(site.OtherPaths) > 0 {
		line = append(line, remark("also %s", otherPathsOf(site)))
	}
	a.line(append(line, remarks...)...)
}

// afterKey returns what the signature of a registration says beyond its key and its methods.
func (w *Writer) afterKey(s graph.SymbolID) string {
	g, site := w.Graph, w.Graph.Registration(s)
	rest := strings.TrimPrefix(g.Signature(s), g.Name(s))
	if site.Verbs != 0 {
		rest = strings.TrimPrefix(rest, " "+site.Verbs.String())
	}
	if rest == " -> "+site.Key.Name {
		return ""
	}
	return rest
}

// mainCallOfUnnamed tells a handler that has no name, whose parameters are those of every other, or one that is
// wrapped in more code than a signature shows.
func (w *Writer) mainCallOfUnnamed(s graph.SymbolID) []graph.SymbolID {
	g, rest := w.Graph, w.afterKey(s)
	switch {
	case strings.HasPrefix(rest, " ("):
		return query.MainCalls(g, s, 1)
	case rest == "" && g.Registration(s).Key.Kind == facts.KeyRoute && !strings.Contains(g.Signature(s), "-> "):
		return query.WrappedHandler(g, s)
	default:
		return nil
	}
}

// otherPathsOf spells a route's further paths without the end that they share with the first, as "/v2/…".
func otherPathsOf(site *graph.KeySite) string {
	own := strings.Split(site.Key.Name, "/")
	var paths []string
	for _, other := range site.OtherPaths {
		segments, shared := strings.Split(other, "/"), 0
		for shared < min(len(own), len(segments))-1 && own[len(own)-1-shared] == segments[len(segments)-1-shared] {
			shared++
		}
		if shared > 1 && len(segments)-shared > 1 {
			other = strings.Join(segments[:len(segments)-shared], "/") + "/…"
		}
		paths = append(paths, other)
	}
	return phrase.Some(paths, otherPathsShown)
}

// noteComputed names the places outside tests where one side of a key of some kind is built at run time.
func (a *answer) noteComputed(kind facts.KeyKind, side facts.Side) {
	g := a.Graph
	sites := slices.DeleteFunc(g.ComputedKeys(kind), func(site graph.KeySite) bool {
		return site.Registers != (side == facts.Registers) || g.Tier(site.Symbol) == graph.Test
	})
	if len(sites) == 0 {
		return
	}
	noun := "trigger"
	if side == facts.Registers {
		noun = "registration"
	}
	line := Line{note("unknown: %s whose %s is built at run time:", phrase.Count(len(sites), noun), kind)}
	for _, site := range sites[:min(len(sites), otherPathsShown)] {
		line = append(line, plain(" "), a.place(g.FileOf(site.Symbol), fileItem(g.Path(site.Symbol), int(site.Line))))
	}
	a.line(line...)
}
