package render

import (
	"fmt"
	"slices"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/phrase"
	"skel/index/internal/query"
)

// noteUnlisted says where a symbol is re-exported, and which places might use it without skel being able to tell.
func (a *answer) noteUnlisted(list useList, hiddenGuesses int) {
	g, s := a.Graph, list.target.Symbols[0]
	if list.filter.Kind == query.Extend {
		return
	}
	if !list.isNarrowed() {
		a.noteOtherWaysIn(s, len(list.uses))
	}
	unresolved := g.UnresolvedUses(s)
	for _, u := range list.uses {
		if u.Link == graph.Guess && u.Depth == 1 {
			unresolved--
		}
	}
	unresolved = max(unresolved, hiddenGuesses)
	if unresolved > 0 && g.Decl(s).Kind != facts.KindKey {
		a.line(note("not listed: %s of this name that could not be resolved: %s",
			phrase.Count(unresolved, "use"), callOf("search_text", g.ShortName(s))))
	}
}

func (a *answer) noteOtherWaysIn(s graph.SymbolID, uses int) {
	g := a.Graph
	var places []string
	for _, at := range query.Reexports(g, s) {
		places = append(places, fmt.Sprintf("%s:%d", g.ShortPath(at.File), at.Line))
	}
	if len(places) > 0 {
		a.line(note("re-exported at %s", phrase.Some(places, 3)))
	}
	if implementations := g.Implementations(s); len(implementations) > 0 {
		a.line(note("%s: %s", phrase.Count(len(implementations), "implementation"), a.subtypesCall(s)))
	}
	if d := g.Decl(s); uses == 0 && d.Receiver != 0 && d.Flags&facts.Private == 0 {
		a.line(note("a dependency may still call it, through an interface of its own"))
	}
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
	isOneSided := func(key *graph.Key) bool {
		return len(key.Registrations()) == 0 || len(key.Registrations()) == len(key.Sites)
	}
	if at := slices.IndexFunc(keys, isOneSided); at >= 0 {
		a.line(note("a computed key or a call of unknown shape would be missed: %s", callOf("search_text", keys[at].Name)))
	}
}
