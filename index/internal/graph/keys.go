package graph

import (
	"cmp"
	"maps"
	"slices"
	"sort"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/route"
)

// A Key is a string that joins the places which register it to those which trigger it.
type Key struct {
	Kind  facts.KeyKind
	Name  string
	Sites []KeySite // registrations first
}

func (k *Key) String() string { return "key:" + k.Kind.String() + ":" + k.Name }

// Registrations returns the sites that register k.
func (k *Key) Registrations() []KeySite {
	return k.Sites[:sort.Search(len(k.Sites), func(i int) bool { return !k.Sites[i].Registers })]
}

// A KeySite is one registration or trigger.
type KeySite struct {
	Key       *Key
	Symbol    SymbolID // a registration's own declaration, or what encloses a trigger
	Line      uint32
	Registers bool
	// Scoped sites belong to a receiver, known by what holds it, by its class or only as it is written.
	Scoped        bool
	Holder, Class SymbolID // 0 if unknown
	Via           string
	Verbs         facts.Verbs
	// OtherPaths are those of a route whose router is mounted in several places, besides the key's name.
	OtherPaths []string

	kind  facts.KeyKind
	name  string
	alias string
	flags facts.KeyFlags
	// mayMeanPage is set for a request whose path is surely the whole one.
	mayMeanPage bool
}

// A keyTable joins the key sites of all files.
type keyTable struct {
	keys   []Key // sorted by name, then kind
	routes route.Table
	// forClients has the routes as a client sees them that may put a base in front of its paths. It has no pages.
	forClients route.Table
	computed   []KeySite

	mountedAs map[string][]string // the whole paths of a route, by the name that its router gives it
	ofDecl    map[SymbolID]*KeySite
	edges     []Edge // from triggers, and from what registers, to registrations
}

// Keys returns all keys, sorted by name and then kind.
func (g *Graph) Keys() []Key { return g.keys.get().keys }

// Registration returns the site that the key declaration s stands for.
func (g *Graph) Registration(s SymbolID) *KeySite { return g.keys.get().ofDecl[s] }

// KeysNamed returns the keys of any kind that have this name, or that are the route which it requests.
func (g *Graph) KeysNamed(name string) []*Key {
	if g.keys.known() == nil && !g.mayBeKey(name) {
		return nil
	}
	table := g.keys.get()
	found := table.named(name)
	for i, k := range found {
		found[i] = g.withInheritedListeners(k)
	}
	if slices.ContainsFunc(found, func(k *Key) bool { return k.Kind == facts.KeyRoute }) {
		return found
	}
	if mounted := table.mountedAs[name]; mounted != nil {
		for _, path := range slices.Compact(slices.Sorted(slices.Values(mounted))) {
			found = append(found, g.KeysNamed(path)...)
		}
		return found
	}
	// A word that names another kind of key only means a route too if the route is spelled the same.
	if path := table.routes.Match(name); path != "" && (len(found) == 0 || strings.Trim(path, "/") == name) {
		for _, k := range g.KeysNamed(path) {
			if k.Kind == facts.KeyRoute {
				found = append(found, k)
			}
		}
	}
	return found
}

func (table *keyTable) named(name string) (found []*Key) {
	i := sort.Search(len(table.keys), func(i int) bool { return table.keys[i].Name >= name })
	for ; i < len(table.keys) && table.keys[i].Name == name; i++ {
		found = append(found, &table.keys[i])
	}
	return found
}

// mayBeKey rules most names out in a fraction of the time that joining the keys takes.
func (g *Graph) mayBeKey(name string) bool {
	if strings.ContainsAny(name, "/:?#") {
		return true
	}
	for file := range g.Files {
		for i := range g.Files[file].Links.Keys {
			if strings.Contains(g.Files[file].KeyName(i), name) {
				return true
			}
		}
	}
	return false
}

// ComputedKeys returns the sites of a kind whose key is built at run time, and so has no name.
func (g *Graph) ComputedKeys(kind facts.KeyKind) []KeySite {
	return slices.DeleteFunc(slices.Clone(g.keys.get().computed), func(site KeySite) bool { return site.kind != kind })
}

// IsDormant reports whether s is a registration that proved to be none, and so is no symbol.
func (g *Graph) IsDormant(s SymbolID) bool {
	f, d := &g.Files[g.fileOf[s]], facts.DeclID(s-g.first[g.fileOf[s]])
	if f.Facts.Decls[d].Flags&facts.Conditional == 0 {
		return false
	}
	i := slices.IndexFunc(f.Facts.Keys, func(site facts.KeySite) bool { return site.Decl == d })
	return f.Links.Keys[i].Dormant
}

func (table *keyTable) group(unsorted []KeySite) {
	counts := make(map[keyName]int, len(unsorted)/2)
	for i := range unsorted {
		counts[keyName{unsorted[i].name, unsorted[i].kind}]++
	}
	names := slices.AppendSeq(make([]keyName, 0, len(counts)), maps.Keys(counts))
	slices.SortFunc(names, func(a, b keyName) int { return cmp.Or(strings.Compare(a.name, b.name), cmp.Compare(a.kind, b.kind)) })
	room, places := make([]KeySite, len(unsorted)), counts
	table.keys = make([]Key, len(names))
	for k, name := range names {
		table.keys[k], room = Key{Kind: name.kind, Name: name.name, Sites: room[:0:counts[name]]}, room[counts[name]:]
		places[name] = k
	}
	for _, registers := range [...]bool{true, false} {
		for i := range unsorted {
			if site := &unsorted[i]; site.Registers == registers {
				key := &table.keys[places[keyName{site.name, site.kind}]]
				key.Sites = append(key.Sites, *site)
			}
		}
	}
	for k := range table.keys {
		for i := range table.keys[k].Sites {
			site := &table.keys[k].Sites[i]
			if site.Key = &table.keys[k]; site.Registers {
				table.ofDecl[site.Symbol] = site
			}
		}
	}
}
