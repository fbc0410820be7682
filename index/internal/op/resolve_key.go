package op

import (
	"fmt"
	"slices"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/search"
)

// splitKey takes "key:KIND:NAME" or "key:NAME" apart.
func splitKey(given string) (name string, accepts func(facts.KeyKind) bool) {
	name = strings.TrimPrefix(given, "key:")
	word, rest, _ := strings.Cut(name, ":")
	if kind, ok := facts.ParseKeyKind(word); ok && rest != "" {
		return rest, func(k facts.KeyKind) bool { return k == kind }
	}
	return name, func(facts.KeyKind) bool { return true }
}

func (env *Env) resolveKey(given, filename string) (target, error) {
	name, accepts := splitKey(given)
	t := target{given: given}
	t.keys = slices.DeleteFunc(env.g.KeysNamed(name), func(k *graph.Key) bool { return !accepts(k.Kind) })
	if len(t.keys) == 0 {
		t.keys = env.g.KeysNamed(strings.TrimPrefix(given, "key:")) // a name that starts like a kind
	}
	if len(t.keys) == 0 {
		scope := search.Everywhere(env.g)
		scope.Accepts = env.kindFilter("key")
		var near []string
		for _, hit := range search.Symbols(env.g, name, scope) {
			if key := env.g.Name(hit.Symbol); len(near) < 3 && !slices.Contains(near, key) {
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
	file, err := env.file(filename)
	for _, s := range t.registrations() {
		if err == nil && env.g.FileOf(s) == file {
			t.symbols = append(t.symbols, s)
		}
	}
	if len(t.symbols) > 0 {
		t.keys = nil
	}
	return t, err
}

func (t target) registrations() []graph.SymbolID {
	var symbols []graph.SymbolID
	for _, key := range t.keys {
		for _, site := range key.Registrations() {
			symbols = append(symbols, site.Symbol)
		}
	}
	return symbols
}
