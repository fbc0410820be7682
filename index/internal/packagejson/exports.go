package packagejson

import (
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"skel/index/internal/jsonc"
)

// A Map is the value of "exports", "imports" or "typesVersions", or a part of one: a path, a list of fallbacks, an object
// keyed by subpaths or conditions, or null.
type Map struct {
	key      string // in the enclosing object; "" in a list
	path     string
	null     bool
	entries  []Map    // in the file's order, which ranks conditions
	subpaths Patterns // the keys of entries, if they are subpaths
}

// UnmarshalJSON keeps the order of keys, which a Go map would lose.
func (m *Map) UnmarshalJSON(text []byte) error {
	value, err := jsonc.Parse(text)
	if err == nil {
		*m = newMap("", value)
	}
	return err
}

func newMap(key string, value hujson.Value) Map {
	m := Map{key: key}
	switch v := value.Value.(type) {
	case *hujson.Object:
		for _, member := range v.Members {
			if name, ok := member.Name.Value.(hujson.Literal); ok {
				m.entries = append(m.entries, newMap(name.String(), member.Value))
			}
		}
	case *hujson.Array:
		for _, element := range v.Elements {
			m.entries = append(m.entries, newMap("", element))
		}
	case hujson.Literal:
		if m.null = v.Kind() != '"'; !m.null {
			m.path = v.String()
		}
	}
	if m.hasSubpaths() {
		m.subpaths = NewPatterns(m.keys())
	}
	return m
}

// IsEmpty reports whether the map leads nowhere, as when its field is absent.
func (m *Map) IsEmpty() bool { return m.path == "" && len(m.entries) == 0 }

// Targets returns where subpath (".", "./x" or "#x") leads, best first, with wildcards filled in.
// "default" always holds; nil conditions make every condition hold.
func (m *Map) Targets(subpath string, conditions []string) []string {
	var targets []string
	if !m.hasSubpaths() {
		if subpath == "." {
			m.collect(&targets, "", conditions)
		}
		return targets
	}
	if i, star := m.subpaths.Best(subpath); i >= 0 {
		m.entries[i].collect(&targets, star, conditions)
	}
	return targets
}

// Newest reads the map as "typesVersions": it returns where the newest compiler looks for a path.
func (m *Map) Newest(path string) []string {
	var targets []string
	for i := range m.entries {
		if paths := &m.entries[i]; paths.key == "*" || strings.HasPrefix(paths.key, ">") && !strings.Contains(paths.key, "<") {
			if best, star := NewPatterns(paths.keys()).Best(path); best >= 0 {
				paths.entries[best].collect(&targets, star, nil)
			}
			break
		}
	}
	return targets
}

// Subpaths returns the subpaths and patterns that the map lists.
func (m *Map) Subpaths() []string {
	if m.IsEmpty() {
		return nil
	}
	if !m.hasSubpaths() {
		return []string{"."}
	}
	return m.keys()
}

func (m *Map) keys() []string {
	keys := make([]string, len(m.entries))
	for i := range m.entries {
		keys[i] = m.entries[i].key
	}
	return keys
}

func (m *Map) hasSubpaths() bool {
	return len(m.entries) > 0 && (strings.HasPrefix(m.entries[0].key, ".") || strings.HasPrefix(m.entries[0].key, "#"))
}

// collect reports false once a null has shut out what follows it.
func (m *Map) collect(targets *[]string, star string, conditions []string) bool {
	if m.path != "" {
		*targets = append(*targets, strings.ReplaceAll(m.path, "*", star))
	}
	for i := range m.entries {
		entry := &m.entries[i]
		if entry.key == "" || entry.key == "default" || conditions == nil || slices.Contains(conditions, entry.key) {
			if !entry.collect(targets, star, conditions) && entry.key != "" && conditions != nil {
				return false
			}
		}
	}
	return !m.null
}
