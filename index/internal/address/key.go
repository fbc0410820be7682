package address

import (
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

func (r *Resolver) resolveKey(given, filename string) (Target, error) {
	name, accepts := splitKey(given)
	t := Target{Given: given}
	t.Keys = slices.DeleteFunc(r.g.KeysNamed(name), func(k *graph.Key) bool { return !accepts(k.Kind) })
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
