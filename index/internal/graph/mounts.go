package graph

import (
	"slices"
	"strings"

	"skel/index/internal/facts"
)

// A router is the symbol that holds it, or else a local of some symbol.
type router struct {
	symbol SymbolID
	local  string
}

type mount struct {
	on     router
	prefix string
}

// A mountTable tells where each router is mounted.
type mountTable map[router][]mount

// routerAt returns the router that holder is, or if that is unknown, the one that within calls local.
func (g *Graph) routerAt(holder Place, within SymbolID, local string) router {
	if holder.Decl != facts.Top {
		return router{symbol: g.At(holder)}
	}
	for g.Decl(within).Kind == facts.KindKey {
		within = g.Parent(within)
	}
	return router{within, local}
}

// mounts leaves out what tests mount, since they put routers under prefixes of their own.
func (g *Graph) mounts() mountTable {
	table := mountTable{}
	for file := range g.Files {
		f := &g.Files[file]
		for i, k := range f.Facts.Keys {
			if link, within := f.Links.Keys[i], g.ID(FileID(file), k.Decl); k.MountedVia != 0 && g.Tiers[file] != Test {
				mounted := g.routerAt(link.Mounted, within, f.Facts.Str(k.MountedVia))
				table[mounted] = append(table[mounted], mount{g.routerAt(link.Holder, within, f.Facts.Str(k.Via)), g.text(link.Prefix)})
			}
		}
	}
	return table
}

// These bound the routers around a route, and the paths at which it is known.
const (
	maxMountDepth = 6
	maxMountPaths = 8
)

// paths returns each whole path of a route on r. What is mounted of a function is the router that it fills.
func (t mountTable) paths(r router, path string, through ...router) []string {
	mounts := t[r]
	if mounts == nil {
		mounts = t[router{symbol: r.symbol}]
	}
	var paths []string
	for _, m := range mounts {
		if len(paths) < maxMountPaths && len(through) < maxMountDepth && m.on != r && !slices.Contains(through, m.on) {
			paths = append(paths, t.paths(m.on, joinRoute(m.prefix, path), append(through, r)...)...)
		}
	}
	if paths == nil {
		return []string{path}
	}
	return paths
}

func joinRoute(prefix, path string) string {
	if prefix = strings.Trim(prefix, "/"); prefix == "" {
		return path
	}
	return strings.TrimSuffix("/"+prefix+"/"+strings.TrimPrefix(path, "/"), "/")
}
