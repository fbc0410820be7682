package search

import (
	"path"
	"slices"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
)

// matchNames returns the symbols that the query names, if it names any.
func (q *query) matchNames(g *graph.Graph, scope Scope) map[graph.SymbolID]nameMatch {
	at := slices.IndexFunc(q.tokens, looksLikeName)
	if len(q.tokens) == 1 {
		at = 0
	}
	found := map[graph.SymbolID]nameMatch{}
	if at >= 0 {
		found = q.matchToken(g, q.tokens[at], scope)
	}
	var spelled []graph.SymbolID
	if q.spelledOut() {
		spelled = spelledAs(g, strings.Join(q.typed, ""), scope)
	}
	for _, s := range spelled {
		found[s] = nameMatch{Folded, 1}
	}
	if len(q.typed) == 2 && len(spelled) == 0 && !scope.Outlines {
		q.matchWithHome(g, found)
	}
	return found
}

// maxNameWords is how many words are still tried as one name.
const maxNameWords = 8

// spelledOut reports whether the query may be one name with spaces in it: "send message".
func (q *query) spelledOut() bool {
	return len(q.typed) > 1 && len(q.typed) <= maxNameWords && !slices.ContainsFunc(q.typed, looksLikeName)
}

// withHome is the similarity of a symbol whose owner or place was named too. It goes before whatever bears either name alone.
const withHome = 2

// matchWithHome reads two words, in either order, as a name and its owner, file or folder.
func (q *query) matchWithHome(g *graph.Graph, found map[graph.SymbolID]nameMatch) {
	for i, home := range q.typed {
		name := q.typed[1-i]
		for _, s := range g.Named(name) {
			file, _, _ := strings.Cut(path.Base(g.Path(s)), ".")
			d := g.Decl(s)
			// A plain word beside a folder's name is more often prose, unless it names something of note.
			inFolder := strings.Contains("/"+g.Path(s), "/"+home+"/") && (looksLikeName(name) || d.Flags&facts.Exported != 0 && d.Kind.Callable())
			if inFolder || file == home && d.Parent == facts.Top || strings.HasSuffix("."+g.Name(s), "."+home+"."+name) {
				found[s] = nameMatch{Exact, withHome}
			}
		}
	}
}

// matchToken matches one name. "Owner.member" needs both parts to match.
func (q *query) matchToken(g *graph.Graph, token string, scope Scope) map[graph.SymbolID]nameMatch {
	found := matchNames(g, token, scope)
	if dot := strings.LastIndexByte(token, '.'); dot > 0 && dot < len(token)-1 {
		owner := strings.ToLower(token[:dot+1])
		for s, match := range matchNames(g, token[dot+1:], scope) {
			f := g.Files[g.FileOf(s)].Facts
			full := "." + strings.ToLower(f.Str(f.Info.Package)+"."+strings.TrimSuffix(g.Name(s), g.ShortName(s)))
			if strings.HasSuffix(full, "."+owner) {
				found[s] = match
			} else if _, known := found[s]; !known && match.how <= Folded {
				found[s] = nameMatch{Substring, 0.5}
			}
		}
	}
	for s, match := range found {
		if len(q.tokens) > 1 && match.how == Prefix { // the other words may well be a better guide
			found[s] = nameMatch{Substring, match.similarity}
		}
	}
	if len(q.tokens) > 3 { // in a sentence, a name is one clue among others
		for s, match := range found {
			found[s] = nameMatch{max(match.how, Substring), match.similarity}
		}
	}
	return found
}

// spelledAs returns the symbols in scope whose name, or Owner.member, is text, but for case and separators.
func spelledAs(g *graph.Graph, text string, scope Scope) []graph.SymbolID {
	var found []graph.SymbolID
	m := newNameMatcher(text)
	last := facts.Letters(m.folded[max(0, len(m.folded)-2):]) // a name must end as the text does
	for file := scope.From; file < scope.To; file++ {
		if g.Files[file].IsOutline() != scope.Outlines {
			continue
		}
		f := g.Files[file].Facts
		for d, key := range g.NameKeysIn(file) {
			if key.Letters == 0 || key.Letters&^m.letters != 0 || last&^key.Letters != 0 {
				continue
			}
			s, name := g.ID(file, facts.DeclID(d)), m.fold(f.Name(facts.DeclID(d)))
			if start := len(m.folded) - len(name); start >= 0 && m.folded[start:] == string(name) &&
				(start == 0 || f.Decls[d].Kind != facts.KindField && string(m.fold(g.Name(s))) == m.folded) {
				found = append(found, s)
			}
		}
	}
	return found
}
