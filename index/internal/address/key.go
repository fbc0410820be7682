package address

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/search"
)

const keyPrefix = "key:"

// splitKey takes "key:KIND:NAME" or "key:NAME" apart.
func splitKey(given string) (name string, accepts func(facts.KeyKind) bool) {
	name = strings.TrimPrefix(given, keyPrefix)
	word, rest, _ := strings.Cut(name, ":")
	if kind, ok := facts.ParseKeyKind(word); ok && rest != "" {
		return rest, func(k facts.KeyKind) bool { return k == kind }
	}
	return name, func(facts.KeyKind) bool { return true }
}

// CutVerbs takes the methods from a request such as "POST /orders" or "GET,PUT key:route:/orders". Other text has none.
func CutVerbs(text string) (verbs facts.Verbs, rest string) {
	first, rest, _ := strings.Cut(text, " ")
	rest = strings.TrimSpace(rest)
	for word := range strings.SplitSeq(first, ",") {
		if facts.ParseVerb(word) == 0 {
			return 0, text
		}
		verbs |= facts.ParseVerb(word)
	}
	if strings.HasPrefix(rest, "/") || strings.HasPrefix(rest, keyPrefix) {
		return verbs, rest
	}
	return 0, text
}

// KeysNamed is graph.Graph.KeysNamed, but a route may follow its method.
func KeysNamed(g *graph.Graph, name string) []*graph.Key {
	verbs, name := CutVerbs(name)
	return withVerbs(g.KeysNamed(name), verbs)
}

// withVerbs narrows routes to the sites that may have one of the methods.
func withVerbs(keys []*graph.Key, verbs facts.Verbs) []*graph.Key {
	if verbs == 0 {
		return keys
	}
	var narrowed []*graph.Key
	for _, key := range keys {
		part := &graph.Key{Kind: key.Kind, Name: key.Name}
		for _, site := range key.Sites {
			if site.Key = part; site.Verbs.Meets(verbs) {
				part.Sites = append(part.Sites, site)
			}
		}
		if key.Kind == facts.KeyRoute && len(part.Sites) > 0 {
			narrowed = append(narrowed, part)
		}
	}
	return narrowed
}

// resolveRequest reads a route that follows its method.
func (r *Resolver) resolveRequest(given string, verbs facts.Verbs, path string) (Target, error) {
	t, err := r.resolveKey(keyPrefix+strings.TrimPrefix(path, keyPrefix), "")
	if err != nil {
		return t, err
	}
	if narrowed := withVerbs(t.Keys, verbs); len(narrowed) > 0 {
		return Target{Given: given, Keys: narrowed}, nil
	}
	var answered facts.Verbs
	for _, site := range t.Keys[0].Sites {
		answered |= site.Verbs
	}
	return Target{Given: given}, fmt.Errorf("no route %q; %s has %s", given, t.Keys[0], cmp.Or(answered.String(), "no method"))
}

func (r *Resolver) resolveKey(given, filename string) (Target, error) {
	name, accepts := splitKey(given)
	t := Target{Given: given}
	t.Keys = slices.DeleteFunc(KeysNamed(r.g, name), func(k *graph.Key) bool { return !accepts(k.Kind) })
	if len(t.Keys) == 0 {
		t.Keys = r.g.KeysNamed(strings.TrimPrefix(given, keyPrefix)) // a name that starts like a kind
	}
	if len(t.Keys) == 0 {
		scope := search.Everywhere(r.g)
		scope.Accepts = func(s graph.SymbolID) bool { return r.g.Decl(s).Kind == facts.KindKey }
		var near []string
		hits, _ := search.Symbols(r.g, name, scope)
		for _, hit := range hits {
			if key := r.g.Name(hit.Symbol); len(near) < 3 && !slices.Contains(near, key) {
				near = append(near, key)
			}
		}
		if len(near) > 0 {
			return t, fmt.Errorf("no key %q; near: %s", given, strings.Join(near, ", "))
		}
		return t, fmt.Errorf("no key %q; search_text finds the string, and .skel.json can teach skel its call shape", given)
	}
	if filename == "" {
		return t, nil
	}
	file, err := r.File(filename)
	for _, s := range t.Registrations() {
		if err == nil && r.g.FileOf(s) == file {
			t.Symbols = append(t.Symbols, s)
		}
	}
	if len(t.Symbols) > 0 {
		t.Keys = nil
	}
	return t, err
}
