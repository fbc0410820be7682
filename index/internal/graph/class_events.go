package graph

import (
	"slices"

	"skel/index/internal/facts"
)

// An event may be an object, whose key is then the name of its class. It also reaches the listeners of its supertypes.

// withSupertypes repeats the trigger of an event that is a class for each supertype, whose listeners get it too.
func (g *Graph) withSupertypes(sites []KeySite, supers func() map[SymbolID][]SymbolID) []KeySite {
	for _, site := range sites {
		if site.Registers || site.EventClass() == 0 {
			continue
		}
		site.flags |= facts.IfRegistered
		for _, super := range ancestors(site.Class, supers()) {
			site.name = g.ShortName(super)
			sites = append(sites, site)
		}
	}
	return sites
}

func ancestors(class SymbolID, supers map[SymbolID][]SymbolID) []SymbolID {
	all := []SymbolID{class}
	for i := 0; i < len(all); i++ {
		for _, super := range supers[all[i]] {
			if !slices.Contains(all, super) {
				all = append(all, super)
			}
		}
	}
	return all[1:]
}

// withInheritedListeners returns k, or for an event that is a class a copy that has the listeners of its supertypes too.
func (g *Graph) withInheritedListeners(k *Key) *Key {
	at := slices.IndexFunc(k.Sites, func(site KeySite) bool { return site.EventClass() != 0 && g.ShortName(site.Class) == k.Name })
	if at < 0 {
		return k
	}
	var inherited []KeySite
	for _, super := range g.hierarchy(k.Sites[at].Class, Out) {
		for _, other := range g.keys.get().named(g.ShortName(super)) {
			for _, site := range other.Registrations() {
				if site.EventClass() == super && other != k {
					inherited = append(inherited, site)
				}
			}
		}
	}
	if len(inherited) == 0 {
		return k
	}
	own := len(k.Registrations())
	whole := &Key{Kind: k.Kind, Name: k.Name, Sites: slices.Concat(k.Sites[:own], inherited, k.Sites[own:])}
	for i := range whole.Sites {
		whole.Sites[i].Key = whole
	}
	return whole
}

// EventClass returns the class whose objects a site fires or listens to, or 0.
func (site *KeySite) EventClass() SymbolID {
	if site.flags&facts.ByType == 0 {
		return 0
	}
	return site.Class
}

// EventsOfClass returns the keys under which the objects of a class are fired or listened to.
func (g *Graph) EventsOfClass(class SymbolID) []*Key {
	if g.Decl(class).Kind.Callable() {
		return nil
	}
	return slices.DeleteFunc(g.KeysNamed(g.ShortName(class)), func(k *Key) bool {
		return !slices.ContainsFunc(k.Sites, func(site KeySite) bool { return site.EventClass() == class })
	})
}
