package graph

import (
	"slices"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/route"
)

// keySites returns the sites that count, each with the name of the key that it belongs to.
func (g *Graph) keySites(table *keyTable, supers func() map[SymbolID][]SymbolID) []KeySite {
	count := 0
	for file := range g.Files {
		count += len(g.Files[file].Links.Keys)
	}
	sites := make([]KeySite, 0, count)
	table.routes, table.forClients, table.mountedAs = route.Table{}, route.Table{}, map[string][]string{}
	mounts := g.mounts(supers)
	for file := range FileID(len(g.Files)) {
		f := &g.Files[file]
		for i, k := range f.Facts.Keys {
			if k.Side > facts.Registers {
				continue
			}
			site := g.siteAt(file, i)
			switch {
			case f.Links.Keys[i].Dormant:
				if site.Registers {
					site.Key = &Key{Kind: site.kind, Name: site.name}
					table.ofDecl[site.Symbol] = &site
				}
				continue
			case site.name == "":
				table.computed = append(table.computed, site)
				continue
			case k.Kind == facts.KeyRoute && site.Registers:
				table.addRoute(&site, mounts.paths(g.routerAt(f.Links.Keys[i].Holder, site.Symbol, site.Via), site.name))
			}
			sites = append(sites, site)
		}
	}
	table.nameRequests(sites)
	nameByAlias(sites)
	g.nameTasks(sites)
	return withoutStrays(g.withSupertypes(sites, supers))
}

func (g *Graph) siteAt(file FileID, i int) KeySite {
	f := &g.Files[file]
	k, link := &f.Facts.Keys[i], &f.Links.Keys[i]
	known := func(p Place) SymbolID {
		if p.Decl == facts.Top {
			return 0
		}
		return g.At(p)
	}
	site := KeySite{Symbol: g.ID(file, k.Decl), Line: k.Line, Registers: k.Side == facts.Registers, Scoped: k.Flags&facts.Scoped != 0,
		Holder: known(link.Holder), Class: known(link.Class), Via: f.Facts.Str(k.Receiver.Name), Verbs: k.Verbs | link.Verbs,
		kind: k.Kind, name: f.KeyName(i), flags: k.Flags}
	site.alias = f.Facts.Str(k.Alias)
	if link.IfRegistered {
		site.flags |= facts.IfRegistered
	}
	site.mayMeanPage = k.Flags&facts.Direct != 0 || g.Tiers[file] == Test && k.Flags&facts.IfRegistered == 0
	if k.Kind == facts.KeyEvent && k.Flags&(facts.Scoped|facts.ByType) == 0 {
		site.Class = 0 // the key is global, whichever object carries it
	}
	return site
}

// addRoute names a registration by the first of its whole paths.
func (table *keyTable) addRoute(site *KeySite, paths []string) {
	written := site.name
	site.name, site.OtherPaths = paths[0], paths[1:]
	if site.name != written {
		table.mountedAs[written] = append(table.mountedAs[written], site.name)
	}
	for _, path := range paths {
		table.routes.Add(site.name, path, written)
		if site.flags&facts.Page == 0 {
			table.forClients.Add(site.name, path, route.WithoutBase(written))
		}
	}
}

// nameRequests gives each request the name of the route that answers it.
func (table *keyTable) nameRequests(sites []KeySite) {
	pages := map[string]bool{}
	for i := range sites {
		if sites[i].flags&facts.Page != 0 {
			pages[sites[i].name] = true
		}
	}
	var unanswered []string
	for i := range sites {
		site := &sites[i]
		if site.kind != facts.KeyRoute || site.Registers || site.alias != "" {
			continue
		}
		routes := table.forClients
		if site.mayMeanPage {
			routes = table.routes
		}
		if name := routes.Match(site.name); name != "" {
			site.name = name
		} else if !site.mayMeanPage && pages[site.name] {
			site.name = ""
		} else if site.flags&facts.IfRegistered == 0 {
			unanswered = append(unanswered, site.name)
		}
	}
	for _, name := range unanswered {
		table.routes.Add(name, name, name)
	}
}

// nameByAlias gives each trigger that has an alias the name of the one route with that alias, or else none.
func nameByAlias(sites []KeySite) {
	names := map[string]string{} // "" where routes at several paths share the alias
	for i := range sites {
		site := &sites[i]
		if !site.Registers || site.alias == "" {
			continue
		}
		if name, isTaken := names[site.alias]; !isTaken {
			names[site.alias] = site.name
		} else if name != site.name {
			names[site.alias] = ""
		}
	}
	for i := range sites {
		site := &sites[i]
		if site.Registers || site.alias == "" {
			continue
		}
		// A route knows only the innermost of its namespaces.
		parts := strings.Split(site.alias, ":")
		site.name = names[strings.Join(parts[max(len(parts)-2, 0):], ":")]
	}
}

// nameTasks gives each trigger of a task the name under which that is registered. A trigger knows the task's function,
// or a string such as "shop.tasks.ship" that ends in the function's module and name.
func (g *Graph) nameTasks(sites []KeySite) {
	byHolder, byName := map[SymbolID]*KeySite{}, map[string][]*KeySite{}
	for i := range sites {
		if site := &sites[i]; site.kind == facts.KeyTask && site.Registers && site.Holder != 0 {
			byHolder[site.Holder], byName[site.name] = site, append(byName[site.name], site)
		}
	}
	for i := range sites {
		site := &sites[i]
		if site.kind != facts.KeyTask || site.Registers {
			continue
		}
		if site.flags&facts.BySymbol != 0 {
			if task := byHolder[site.Holder]; task != nil {
				site.name = task.name
			} else {
				site.name = "" // some other object with a method of that name
			}
			continue
		}
		dot := strings.LastIndexByte(site.name, '.')
		if dot < 0 || byName[site.name] != nil {
			continue
		}
		module := "/" + strings.ReplaceAll(site.name[:dot], ".", "/")
		for _, task := range byName[site.name[dot+1:]] {
			f := &g.Files[g.fileOf[task.Holder]]
			if f.Language.Qualifier != nil && strings.HasSuffix("/"+f.Language.Qualifier(f.Path), module) {
				site.name, site.Holder = task.name, task.Holder
				break
			}
		}
	}
}

// withoutStrays drops the tentative triggers that meet no registration.
func withoutStrays(sites []KeySite) []KeySite {
	registered := map[keyName]bool{}
	for i := range sites {
		if sites[i].Registers {
			registered[keyName{sites[i].name, sites[i].kind}] = true
		}
	}
	return slices.DeleteFunc(sites, func(site KeySite) bool {
		return site.name == "" || site.flags&facts.IfRegistered != 0 && !registered[keyName{site.name, site.kind}]
	})
}

type keyName struct {
	name string
	kind facts.KeyKind
}
