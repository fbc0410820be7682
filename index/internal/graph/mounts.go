package graph

import (
	"maps"
	"slices"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/route"
)

// A router is the symbol that holds it, or else a local or a parameter of some symbol.
type router struct {
	symbol SymbolID
	local  string
}

type mount struct {
	on       router
	prefix   string
	replaces bool // the router's own prefix
}

// A mountTable tells where each router is mounted, and what prefix it has of its own.
type mountTable struct {
	mounts   map[router][]mount
	prefixes map[router]string
}

// routerAt returns the router that holder is, or if that is unknown, the one that within calls name.
func (g *Graph) routerAt(holder Place, within SymbolID, name string) router {
	switch {
	case strings.HasPrefix(name, facts.UnnamedRouter):
		return router{g.ID(g.fileOf[within], facts.Top), name}
	case holder.Decl != facts.Top && strings.HasPrefix(name, facts.ParameterRouter):
		return router{g.At(holder), name}
	case holder.Decl != facts.Top:
		return router{symbol: g.At(holder)}
	}
	for g.Decl(within).Kind == facts.KindKey {
		within = g.Parent(within)
	}
	return router{within, name}
}

// mounts leaves out what a test mounts of other files, since it puts routers under prefixes of its own.
func (g *Graph) mounts(supers func() map[SymbolID][]SymbolID) mountTable {
	t := mountTable{map[router][]mount{}, map[router]string{}}
	var classes []router
	classOf := map[router]SymbolID{}
	decorated := map[SymbolID]bool{} // the classes that say where they are themselves
	for file := range FileID(len(g.Files)) {
		f := &g.Files[file]
		for i, k := range f.Facts.Keys {
			link, within := f.Links.Keys[i], g.ID(file, k.Decl)
			if k.Kind != facts.KeyRoute || k.Side == facts.Triggers {
				continue
			}
			on := g.routerAt(link.Holder, within, f.Facts.Str(k.Receiver.Name))
			if link.Class.Decl != facts.Top {
				classOf[on] = g.At(link.Class)
			}
			if k.Side == facts.Registers {
				continue
			}
			if k.Side == facts.Prefixes {
				t.prefixes[on] = f.KeyName(i)
				continue
			}
			name := f.Facts.Str(k.Mounted.Name)
			if link.Mounted.Decl == facts.Top && strings.HasPrefix(name, facts.ParameterRouter) && k.Mounted.Expr != facts.Unknown {
				continue // handed to a function of a dependency
			}
			mounted := g.routerAt(link.Mounted, within, name)
			m := mount{on, f.KeyName(i), k.Flags&facts.Replaces != 0}
			if g.Tiers[file] == Test && g.Tier(mounted.symbol) != Test || slices.Contains(t.mounts[mounted], m) {
				continue
			}
			if t.mounts[mounted] == nil && mounted.local == "" && g.Decl(mounted.symbol).Supers != 0 {
				classes = append(classes, mounted)
			}
			t.mounts[mounted] = append(t.mounts[mounted], m)
			if kind := g.Decl(within).Kind; mounted == (router{symbol: within}) && (kind == facts.KindClass || kind == facts.KindInterface) {
				decorated[within] = true
			}
		}
	}
	t.addPrefixesOfClasses(classOf, supers)
	g.mountImplementations(t)
	if len(decorated) > 0 {
		classes = append(classes, g.inheritMounts(t, decorated, supers())...)
	}
	// A class answers the routes of its supertypes too. An abstract type answers none by itself.
	own, replaced := maps.Clone(t.mounts), map[SymbolID]bool{}
	for _, class := range classes {
		for _, super := range ancestors(class.symbol, supers()) {
			isAbstract := g.Decl(super).Kind == facts.KindInterface || g.Decl(super).Flags&facts.Abstract != 0
			if isAbstract && decorated[super] && !replaced[super] {
				t.mounts[router{symbol: super}], replaced[super] = nil, true
			}
			t.mounts[router{symbol: super}] = slices.Concat(t.mounts[router{symbol: super}], own[class])
		}
	}
	return t
}

// addPrefixesOfClasses puts in front of each router's own prefix those that its class and their bases add.
func (t mountTable) addPrefixesOfClasses(classOf map[router]SymbolID, supers func() map[SymbolID][]SymbolID) {
	if len(t.prefixes) == 0 {
		return
	}
	own := maps.Clone(t.prefixes)
	for r, class := range classOf {
		for _, adding := range append([]SymbolID{class}, ancestors(class, supers())...) {
			t.prefixes[r] = route.Join(own[router{symbol: adding}], t.prefixes[r])
		}
	}
}

// mountImplementations gives the methods that implement an abstract one the routers that it is given, or its place.
func (g *Graph) mountImplementations(t mountTable) {
	abstract := map[SymbolID][]router{}
	for r := range t.mounts {
		if d := g.Decl(r.symbol); d.Kind == facts.KindMethod && d.Flags&facts.Abstract != 0 {
			abstract[r.symbol] = append(abstract[r.symbol], r)
		}
	}
	if len(abstract) == 0 {
		return
	}
	for _, e := range slices.Concat(g.relations(), g.structural.get()) {
		if e.Role != facts.RoleOverrides || abstract[e.From] != nil {
			continue
		}
		for _, r := range abstract[e.To] {
			own := router{e.From, r.local}
			if t.mounts[own] == nil { // a call of the method itself says more
				t.mounts[own] = t.mounts[r]
			}
		}
	}
}

// inheritMounts puts each class that has no place of its own where its nearest decorated supertype is, and returns those.
func (g *Graph) inheritMounts(t mountTable, decorated map[SymbolID]bool, supers map[SymbolID][]SymbolID) (heirs []router) {
	for _, class := range slices.Sorted(maps.Keys(supers)) {
		heir, above := router{symbol: class}, ancestors(class, supers)
		nearest := slices.IndexFunc(above, func(super SymbolID) bool { return decorated[super] })
		if nearest >= 0 && t.mounts[heir] == nil {
			t.mounts[heir], heirs = t.mounts[router{symbol: above[nearest]}], append(heirs, heir)
		}
	}
	return heirs
}

// These bound the routers around a route, and the paths at which it is known.
const (
	maxMountDepth = 16
	maxMountPaths = 16
	maxMountSteps = 256
)

// paths returns each whole path of a route on r.
func (t mountTable) paths(r router, path string) (paths []string) {
	steps := 0
	var climb func(r router, path string, through []router)
	climb = func(r router, path string, through []router) {
		mounts := t.mounts[r]
		if mounts == nil && !strings.HasPrefix(r.local, facts.UnnamedRouter) {
			mounts = t.mounts[router{symbol: r.symbol}] // what is mounted of a function is the router that it fills
		}
		prefixed, isTop := route.Join(t.prefixes[r], path), true
		for _, m := range mounts {
			steps++
			if steps > maxMountSteps || len(through) >= maxMountDepth || m.on == r || slices.Contains(through, m.on) {
				continue
			}
			below := prefixed
			if m.replaces {
				below = path
			}
			climb(m.on, route.Join(m.prefix, below), append(through, r))
			isTop = false
		}
		if isTop && len(paths) < maxMountPaths && !slices.Contains(paths, prefixed) {
			paths = append(paths, prefixed)
		}
	}
	climb(r, path, nil)
	return paths
}
