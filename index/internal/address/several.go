package address

import (
	"slices"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
)

// maxWordsInOne is how many words are still tried as one path or key, among several addresses.
const maxWordsInOne = 6

// Split takes several addresses apart at their spaces. Words that together name a file, a key or a symbol stay
// together, and the whole text is tried first.
func (r *Resolver) Split(given string) []string {
	words := strings.Fields(given)
	if len(words) < 2 || r.namesOne(strings.TrimSpace(given)) {
		return []string{given}
	}
	var addresses []string
	for len(words) > 0 {
		n := min(len(words), maxWordsInOne)
		for n > 1 && !r.namesOne(strings.Join(words[:n], " ")) {
			n--
		}
		// Models put commas between the parts of a list.
		address := strings.TrimSuffix(strings.Join(words[:n], " "), ",")
		if address != "" && !slices.Contains(addresses, address) {
			addresses = append(addresses, address)
		}
		words = words[n:]
	}
	if len(addresses) == 0 {
		return []string{given}
	}
	return addresses
}

// namesOne reports whether a text with spaces is one address. It looks for no near matches, so it is cheap.
func (r *Resolver) namesOne(text string) bool {
	if owner, quoted, ok := strings.Cut(text, ".`"); ok && !strings.Contains(owner, " ") && quoted != "" && strings.Index(quoted, "`") == len(quoted)-1 {
		return true // a member in backquotes
	}
	request, _ := splitKey(text)
	if verbs, path := CutVerbs(request); verbs != 0 && !strings.Contains(path, " ") {
		return true
	}
	if file, name, ok := r.cutOutline(text); ok {
		return len(r.inOutline(file, name)) > 0
	}
	path, name, inFile := text, "", false
	if hash := r.pathEnd(text); hash > 0 {
		path, name, inFile = text[:hash], text[hash+1:], true
	}
	if place := lineSuffix().FindStringSubmatch(text); place != nil {
		path, inFile = place[1], false
	}
	switch {
	case strings.HasPrefix(text, keyPrefix):
		name, _ = splitKey(text)
		return r.isKey(name)
	case inFile && strings.Contains(name, " "):
		return len(r.named(name)) > 0
	case len(r.named(text)) > 0, r.isKey(text), r.isTitle(text):
		return true
	}
	_, err := r.workspace.Locate(r.snapshot.Listing, path)
	return strings.Contains(path, " ") && (err == nil || len(r.endingIn(path)) > 0)
}

// isKey reports whether a key has exactly this name; a route's parameter would match any words.
func (r *Resolver) isKey(name string) bool {
	return slices.ContainsFunc(r.g.KeysNamed(name), func(k *graph.Key) bool { return k.Name == name })
}

// Beside picks, from the symbols that a name may mean, the only one that calls or is called by one of others.
// Names that are asked for together are nearly always steps of one flow.
func Beside(g *graph.Graph, candidates, others []graph.SymbolID) (graph.SymbolID, bool) {
	calls := func(from, to graph.SymbolID) bool {
		return slices.ContainsFunc(g.Calls(from), func(e graph.Edge) bool { return e.To == to && e.Link != graph.Guess })
	}
	var joined []graph.SymbolID
	for _, c := range candidates {
		isJoined := func(other graph.SymbolID) bool { return other != c && (calls(other, c) || calls(c, other)) }
		if g.Decl(c).Kind != facts.KindField && !g.DeclaresOnly(c) && g.Tier(c) != graph.Test && slices.ContainsFunc(others, isJoined) {
			joined = append(joined, c)
		}
	}
	if len(joined) != 1 {
		return 0, false
	}
	return joined[0], true
}

// Outermost picks, from the symbols that a name may mean, the only one that calls another of them, as a route
// calls the function that it is named after. A flow from there passes both.
func Outermost(g *graph.Graph, candidates []graph.SymbolID) (graph.SymbolID, bool) {
	outer := slices.DeleteFunc(slices.Clone(candidates), func(c graph.SymbolID) bool {
		return g.Tier(c) != graph.Main || !g.Decl(c).Kind.Callable() || !slices.ContainsFunc(g.Calls(c), func(e graph.Edge) bool {
			return e.To != c && e.Link != graph.Guess && slices.Contains(candidates, e.To)
		})
	})
	if len(outer) != 1 {
		return 0, false
	}
	return outer[0], true
}

// SoleImplementation picks, from the symbols that a name may mean, the one that implements all the others. Its uses
// include the calls through them.
func SoleImplementation(g *graph.Graph, candidates []graph.SymbolID) (graph.SymbolID, bool) {
	if len(candidates) < 2 {
		return 0, false
	}
	for _, c := range candidates {
		bases := g.Related(c, facts.RoleOverrides, graph.Out)
		if !slices.ContainsFunc(candidates, func(other graph.SymbolID) bool {
			return other != c && (!g.DeclaresOnly(other) || !slices.Contains(bases, other))
		}) {
			return c, true
		}
	}
	return 0, false
}
