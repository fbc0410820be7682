package render

import (
	"fmt"
	"slices"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/phrase"
	"skel/index/internal/query"
)

// noteUnlisted says where a symbol is re-exported, and which places might use it without skel being able to tell.
func (a *answer) noteUnlisted(list useList) {
	s := list.target.Symbols[0]
	if list.filter.Kind == query.Extend {
		return
	}
	if !list.isNarrowed() {
		a.noteOtherWaysIn(s, list.target.Overload, len(list.uses))
	}
	a.noteSuspects(s, list.suspects)
}

// suspectsShown is how many files are named for each reason.
const suspectsShown = 3

var reasonTexts = [...]string{
	query.NotParsed:  "in files that skel does not parse",
	query.HalfParsed: "in half-parsed files",
	query.Unresolved: "that could not be resolved",
	query.Spelled:    "in strings, on a dependency's value or as another name",
}

// noteSuspects keeps a list of uses, an empty one above all, from passing for complete when it may not be.
func (a *answer) noteSuspects(s graph.SymbolID, suspects query.Suspects) {
	g, hasMore := a.Graph, suspects.Incomplete
	for rest := suspects.Places; len(rest) > 0; {
		n := countWhile(rest, func(other query.Suspect) bool { return other.Reason == rest[0].Reason })
		line := Line{note("not listed: %s of this name %s:", phrase.Count(n, "occurrence"), reasonTexts[rest[0].Reason])}
		shown := slices.CompactFunc(slices.Clone(rest[:n]), func(x, y query.Suspect) bool { return x.File == y.File })
		shown = shown[:min(len(shown), suspectsShown)]
		for _, at := range shown {
			line = append(line, plain(" "), a.place(at.File, fileItem(g.Files[at.File].Path, int(at.Line))))
		}
		a.line(line...)
		hasMore, rest = hasMore || len(shown) < n, rest[n:]
	}
	if suspects.Incomplete {
		a.line(note("the name is too common to check every file for it"))
	}
	if suspects.Unsought {
		a.line(note("its uses in code are not followed: %s", callOf("search_text", g.ShortName(s))))
	} else if hasMore {
		a.line(note("all of them: %s", callOf("search_text", g.ShortName(s))))
	}
}

// noteUnfollowed says how many calls of symbols have no row.
func (a *answer) noteUnfollowed(symbols []graph.SymbolID) {
	var external, unresolved int
	for _, s := range symbols {
		e, u := query.UnfollowedCalls(a.Graph, s)
		external, unresolved = external+e, unresolved+u
	}
	var parts []string
	if external > 0 {
		parts = append(parts, phrase.Count(external, "other call")+" of dependencies or built-ins")
	}
	if unresolved > 0 {
		parts = append(parts, phrase.Count(unresolved, "unresolved call"))
	}
	if parts != nil {
		a.line(note("also %s", strings.Join(parts, ", ")))
	}
}

func (a *answer) noteOtherWaysIn(s graph.SymbolID, overload graph.Overload, uses int) {
	g := a.Graph
	var places []string
	for _, at := range query.Reexports(g, s) {
		places = append(places, fmt.Sprintf("%s:%d", g.ShortPath(at.File), at.Line))
	}
	if len(places) > 0 && !g.Files[g.FileOf(s)].Language.HasPrototypes { // where every include passes its names on
		a.line(note("re-exported at %s", phrase.Some(places, 3)))
	}
	if implementations := g.ImplementationsOfOverload(s, overload); len(implementations) > 0 && !g.IsRPC(s) {
		a.line(note("%s: %s", phrase.Count(len(implementations), "implementation"), a.namedOrCall(implementations, a.subtypesCall(s))))
	}
	a.noteBases(s)
	a.noteForwarding(s)
	a.noteOverriddenOutside(s)
	if d := g.Decl(s); uses == 0 && !g.InOutline(s) && !g.Files[g.FileOf(s)].Language.LinksByName && d.Receiver != 0 && d.Flags&facts.Private == 0 {
		a.line(note("a dependency may still call it, through an interface of its own"))
	}
}

// noteBases names the members that s implements or overrides, which a change of its signature must change too.
func (a *answer) noteBases(s graph.SymbolID) {
	g := a.Graph
	var bases []string
	verb := "implements"
	for _, base := range g.Related(s, facts.RoleOverrides, graph.Out) {
		if g.Tier(base) != graph.Generated && !g.IsRPC(base) {
			bases = append(bases, g.Name(base)+" "+a.Names.ByLine(base))
			if g.Decl(base).Kind.Callable() && !g.DeclaresOnly(base) {
				verb = "overrides"
			}
		}
	}
	if len(bases) > 0 {
		a.line(note("%s %s", verb, phrase.Some(bases, suspectsShown)))
	}
}

// noteForwarding names the member of an interface that s only hands its work to under the same name. A new parameter
// must mostly go there too.
func (a *answer) noteForwarding(s graph.SymbolID) {
	const wrapperLines = 8
	g, d := a.Graph.Own(), a.Graph.Decl(s)
	if d.End-d.Start > wrapperLines || !d.Kind.Callable() {
		return
	}
	for _, e := range g.From(s) {
		if e.Role == facts.RoleCall && e.Link == graph.Direct && g.DeclaresOnly(e.To) && g.ShortName(e.To) == g.ShortName(s) && !g.IsRPC(e.To) {
			var places []string
			for _, implementation := range g.Implementations(e.To) {
				if implementation != s {
					places = append(places, a.Names.ByLine(implementation))
				}
			}
			line := Line{note("forwards to %s %s", g.Name(e.To), a.Names.ByLine(e.To))}
			if len(places) > 0 {
				line = append(line, note(", implemented at %s", phrase.Some(places, suspectsShown)))
			}
			a.line(line...)
			return
		}
	}
}

// namedOrCall names a few symbols with their places, or else gives the call that lists them.
func (w *Writer) namedOrCall(symbols []graph.SymbolID, call Call) string {
	if len(symbols) > suspectsShown {
		return call.String()
	}
	var names []string
	for _, s := range symbols {
		names = append(names, w.Graph.Name(s)+" "+w.Names.ByLine(s))
	}
	return strings.Join(names, ", ")
}

// subtypesCall lists the subtypes or implementations of s at any depth that code has.
func (w *Writer) subtypesCall(s graph.SymbolID) Call {
	return callOf("find_references", w.Names.Short(s)).with("use", "extend").with("depth", "20")
}

// noteKeyLimits points to the other uses of the constants that spell keys, and keeps "0 triggers" from reading as
// "never triggered".
func (a *answer) noteKeyLimits(keys []*graph.Key) {
	constants := query.KeyConstants(a.Graph, keys)
	for _, c := range constants[:min(len(constants), maxConstantsNoted)] {
		a.line(note("not listed: %s of its constant: %s", phrase.Count(c.OtherUses, "other use"), callOf("find_references", a.Names.Short(c.Symbol))))
	}
	for _, key := range keys {
		a.noteDirectCalls(key)
	}
	isOneSided := func(key *graph.Key) bool {
		return len(key.Registrations()) == 0 || len(key.Registrations()) == len(key.Sites)
	}
	if at := slices.IndexFunc(keys, isOneSided); at >= 0 {
		a.line(note("a computed key or a call of unknown shape would be missed: %s", callOf("search_text", keys[at].Name)))
	}
}

// noteDirectCalls says that code also calls the one handler of a key without going through the key.
func (a *answer) noteDirectCalls(key *graph.Key) {
	const mostNamed = 3
	g, sites := a.Graph, key.Registrations()
	if len(sites) != 1 {
		return
	}
	handler, delegates := query.Delegate(g, sites[0].Symbol)
	var places []string
	for _, e := range g.UsesOf(handler) {
		if delegates && e.Role == facts.RoleCall && e.Link == graph.Direct && g.Tier(e.From) != graph.Test {
			places = append(places, fmt.Sprintf("%s:%d", g.ShortPath(g.FileOf(e.From)), e.Line))
		}
	}
	if len(places) > 0 {
		a.line(note("its handler is also called directly, at %s", phrase.Some(places, mostNamed)))
	}
}
