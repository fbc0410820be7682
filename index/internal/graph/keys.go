package graph

import (
	"cmp"
	"maps"
	"slices"
	"sort"
	"strings"

	"skel/index/internal/facts"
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
	Verb          string // of a route, if it has just one

	kind facts.KeyKind
	name string
}

// A keyTable joins the key sites of all files.
type keyTable struct {
	keys      []Key // sorted by name, then kind
	routes    routeTable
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
	var found []*Key
	table := g.keys.get()
	i := sort.Search(len(table.keys), func(i int) bool { return table.keys[i].Name >= name })
	for ; i < len(table.keys) && table.keys[i].Name == name; i++ {
		found = append(found, &table.keys[i])
	}
	if slices.ContainsFunc(found, func(k *Key) bool { return k.Kind == facts.KeyRoute }) {
		return found
	}
	if mounted := table.mountedAs[name]; mounted != nil {
		for _, route := range slices.Compact(slices.Sorted(slices.Values(mounted))) {
			found = append(found, g.KeysNamed(route)...)
		}
		return found
	}
	// A word that names another kind of key only means a route too if the route is spelled the same.
	if route := table.routes.match(name); route != "" && (len(found) == 0 || strings.Trim(route, "/") == name) {
		for _, k := range g.KeysNamed(route) {
			if k.Kind == facts.KeyRoute {
				found = append(found, k)
			}
		}
	}
	return found
}

// mayBeKey rules most names out in a fraction of the time that joining the keys takes.
func (g *Graph) mayBeKey(name string) bool {
	if strings.ContainsAny(name, "/:?#") {
		return true
	}
	for file := range g.Files {
		for _, link := range g.Files[file].Links.Keys {
			if strings.Contains(g.text(link.Name), name) || link.Prefix.Str != 0 && strings.Contains(g.text(link.Prefix), name) {
				return true
			}
		}
	}
	return false
}

func (g *Graph) keySites(table *keyTable) []KeySite {
	count := 0
	for file := range g.Files {
		count += len(g.Files[file].Links.Keys)
	}
	sites := make([]KeySite, 0, count)
	routes, mounts := routeTable{}, g.mounts()
	table.routes, table.mountedAs = routes, map[string][]string{}
	known := func(p Place) SymbolID {
		if p.Decl == facts.Top {
			return 0
		}
		return g.At(p)
	}
	for file := range g.Files {
		f := &g.Files[file]
		for i, k := range f.Facts.Keys {
			if k.MountedVia != 0 {
				continue
			}
			link := f.Links.Keys[i]
			site := KeySite{Symbol: g.ID(FileID(file), k.Decl), Line: k.Line, Registers: k.Registers, Scoped: k.Scoped,
				Holder: known(link.Holder), Class: known(link.Class), Via: f.Facts.Str(k.Via),
				kind: k.Kind, name: g.text(link.Name), Verb: f.Facts.Str(k.Verb)}
			if k.Kind == facts.KeyEvent && !k.Scoped {
				site.Class = 0 // the key is global, whichever object carries it
			}
			if k.Kind == facts.KeyRoute && k.Registers {
				written := site.name
				paths := mounts.paths(g.routerAt(link.Holder, site.Symbol, site.Via), joinRoute(g.text(link.Prefix), site.name))
				if site.name = paths[0]; site.name != written {
					table.mountedAs[written] = append(table.mountedAs[written], site.name)
				}
				for _, path := range paths {
					routes.add(site.name, path, written)
				}
			}
			sites = append(sites, site)
		}
	}
	var unanswered []string
	for i := range sites {
		if site := &sites[i]; site.kind == facts.KeyRoute && !site.Registers {
			if route := routes.match(site.name); route != "" {
				site.name = route
			} else {
				unanswered = append(unanswered, site.name)
			}
		}
	}
	for _, name := range unanswered {
		routes.add(name, name, name)
	}
	return sites
}

// maxHandlers bounds the edges of one trigger.
const maxHandlers = 200

func (g *Graph) joinKeys() *keyTable {
	table := &keyTable{}
	table.group(g.keySites(table))
	if len(table.keys) == 0 {
		return table
	}
	supers := map[SymbolID][]SymbolID{}
	for _, e := range g.relations() {
		if e.Role == facts.RoleInherits {
			supers[e.From] = append(supers[e.From], e.To)
		}
	}
	var edges []Edge
	roots := g.splitRoots()
	for k := range table.keys {
		handlers := table.keys[k].Registrations()
		for _, h := range handlers {
			if parent := g.Parent(h.Symbol); g.Decl(parent).Kind.Callable() {
				edges = append(edges, Edge{From: parent, To: h.Symbol, Line: h.Line, Role: facts.RoleRead, Link: Keyed})
			}
		}
		for _, t := range table.keys[k].Sites[len(handlers):] {
			before := len(edges)
			for _, h := range handlers[:min(len(handlers), maxHandlers)] {
				if link, ok := g.joins(&t, &h, len(handlers), supers); ok && !g.keptApart(&t, &h, roots) {
					edges = append(edges, Edge{From: t.Symbol, To: h.Symbol, Line: t.Line, Role: facts.RoleCall, Link: link})
				}
			}
			// Where a trigger surely reaches one handler, the others are another bus's.
			if own := edges[before:]; slices.ContainsFunc(own, func(e Edge) bool { return e.Link == Keyed }) {
				edges = edges[:before+len(slices.DeleteFunc(own, func(e Edge) bool { return e.Link == Guess }))]
			}
		}
	}
	table.edges = edges
	return table
}

func (table *keyTable) group(unsorted []KeySite) {
	type keyName struct {
		name string
		kind facts.KeyKind
	}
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
	table.ofDecl = make(map[SymbolID]*KeySite, len(table.keys))
	for k := range table.keys {
		for i := range table.keys[k].Sites {
			site := &table.keys[k].Sites[i]
			if site.Key = &table.keys[k]; site.Registers {
				table.ofDecl[site.Symbol] = site
			}
		}
	}
}

// joins decides whether a trigger reaches a handler of the same key, and how surely.
func (g *Graph) joins(t, h *KeySite, handlers int, supers map[SymbolID][]SymbolID) (Link, bool) {
	isSingleton := func(s SymbolID) bool { return s != 0 && g.Decl(s).Parent == facts.Top }
	switch {
	case t.Verb != "" && h.Verb != "" && t.Verb != h.Verb:
		return Keyed, false
	case !h.Scoped && t.Class == 0, t.Holder != 0 && t.Holder == h.Holder:
		return Keyed, true
	case !t.Scoped || !h.Scoped:
		return Guess, handlers <= maxGuesses
	case isSingleton(t.Holder) && isSingleton(h.Holder):
		return Keyed, false
	case t.Class != 0 && h.Class != 0:
		return Keyed, inherits(t.Class, h.Class, supers, 0) || inherits(h.Class, t.Class, supers, 0)
	case t.Holder == 0 && t.Class == 0 && h.Holder == 0 && h.Class == 0 && t.Via == h.Via && g.fileOf[t.Symbol] == g.fileOf[h.Symbol]:
		return Guess, g.Parent(h.Symbol) == t.Symbol || handlers <= maxGuesses
	default:
		bothHeld := max(t.Holder, t.Class) != 0 && max(h.Holder, h.Class) != 0
		return Guess, !bothHeld && handlers <= maxGuesses
	}
}

const maxInheritance = 8

func inherits(class, base SymbolID, supers map[SymbolID][]SymbolID, depth int) bool {
	return class == base || depth < maxInheritance &&
		slices.ContainsFunc(supers[class], func(super SymbolID) bool { return inherits(super, base, supers, depth+1) })
}
