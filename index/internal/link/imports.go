package link

import (
	"slices"
	"sort"
	"sync"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/lang"
	"skel/index/internal/parallel"
)

// All imports of one package share one list of its files, or the lists would take room in the square of its size.
// Whatever is done to a list is done once, by its listKey.
type listKey = graph.ListKey

// resolveImports gives every file its import tables, and marks as edited those in which an import has moved.
func (c *change) resolveImports() {
	var pending []int
	resolvers := map[*lang.Language]lang.Resolver{}
	for i := range c.Files {
		f, old := &c.Files[i], c.before(graph.FileID(i))
		switch {
		case !c.edited[i] && (!c.resolveAll || len(f.Facts.Imports) == 0):
		case len(f.Facts.Imports) == 0:
			f.Links = &graph.Links{}
		case !c.resolveAll && old != nil && sameSpecs(old.Facts, f.Facts):
			f.Links = &graph.Links{Targets: old.Links.Targets, States: old.Links.States}
		default:
			pending = append(pending, i)
			if resolvers[f.Language] == nil {
				resolvers[f.Language] = f.Language.NewResolver(c.Project)
			}
		}
	}
	numbers := fileNumbers{files: c.Files}
	resolved := make([]*graph.Links, len(pending))
	parallel.For(len(pending), func(job int) {
		f := &c.Files[pending[job]]
		resolved[job] = numbers.resolve(f, resolvers[f.Language], c.Hosts[f.Path])
	})
	for job, i := range pending {
		old, links := c.Files[i].Links, resolved[job]
		for n := 0; !c.edited[i] && n < len(links.States); n++ {
			c.edited[i] = !c.sameImport(old, n, links, n)
		}
		if !c.edited[i] { // all but the import tables still has the old numbers
			kept := *old
			kept.Targets, links = links.Targets, &kept
		}
		c.Files[i].Links = links
	}
}

func sameSpecs(was, now *facts.File) bool {
	return slices.EqualFunc(was.Imports, now.Imports, func(a, b facts.Import) bool {
		return a.Flags == b.Flags && was.Str(a.Spec) == now.Str(b.Spec)
	})
}

// fileNumbers turns the paths that resolvers give into FileIDs. It is safe for concurrent use.
type fileNumbers struct {
	files []graph.File
	lists sync.Map // pathsKey to []graph.FileID
}

type pathsKey struct {
	first  *string
	length int
}

func (n *fileNumbers) resolve(f *graph.File, resolver lang.Resolver, hosts []string) *graph.Links {
	imports := f.Facts.Imports
	links := &graph.Links{Targets: make([][]graph.FileID, len(imports)), States: make([]graph.ImportState, len(imports))}
	for i, written := range imports {
		if written.Flags&facts.Host != 0 {
			links.Targets[i] = n.find(hosts)
			continue
		}
		resolve := resolver.Resolve
		if r, ok := resolver.(lang.RequireResolver); ok && written.Flags&facts.Required != 0 {
			resolve = r.ResolveRequired
		}
		switch resolution := resolve(f.Path, f.Facts.Str(written.Spec)); {
		case len(resolution.Files) > 0:
			links.Targets[i] = n.listOf(resolution.Files)
		case resolution.External:
			links.States[i] = graph.External
		default:
			links.States[i] = graph.Broken
		}
	}
	return links
}

func (n *fileNumbers) listOf(paths []string) []graph.FileID {
	if len(paths) == 1 {
		return n.find(paths)
	}
	key := pathsKey{&paths[0], len(paths)}
	list, known := n.lists.Load(key)
	if !known {
		list, _ = n.lists.LoadOrStore(key, n.find(paths))
	}
	return list.([]graph.FileID)
}

func (n *fileNumbers) find(paths []string) (list []graph.FileID) {
	for _, path := range paths {
		if i := sort.Search(len(n.files), func(i int) bool { return n.files[i].Path >= path }); i < len(n.files) && n.files[i].Path == path {
			list = append(list, graph.FileID(i))
		}
	}
	return list
}

// sameImport reports whether a look-up through an old import and through a new one ends alike, but for the names in
// c.exported. So a package may have gained or lost files.
func (c *change) sameImport(old *graph.Links, was int, links *graph.Links, now int) bool {
	a, b := old.Targets[was], links.Targets[now]
	if old.States[was] != links.States[now] || min(len(a), 2) != min(len(b), 2) {
		return false
	}
	if len(a) < 2 {
		return len(a) == 0 || c.newID[a[0]] == b[0]
	}
	key := [2]listKey{graph.KeyOfList(a), graph.KeyOfList(b)}
	same, known := c.sameLists[key]
	if !known {
		same = slices.Equal(c.lasting(a, c.old, c.newID, true), c.lasting(b, c.Files, c.oldID, false))
		c.sameLists[key] = same
	}
	return same
}

// lasting returns, by their new IDs, the files of a list that both states have. One that only this state has is left
// out if it offers nothing but its own exports, and else makes the list unlike any other.
func (c *change) lasting(list []graph.FileID, files []graph.File, otherID []graph.FileID, isOld bool) (kept []graph.FileID) {
	for _, file := range list {
		f := &files[file]
		switch {
		case otherID[file] != gone && isOld:
			kept = append(kept, otherID[file])
		case otherID[file] != gone:
			kept = append(kept, file)
		case !f.IsSource() || isBarrel(f.Facts) || len(slices.Collect(f.Facts.ExportsNamed(facts.WholeModuleName))) > 0:
			if isOld {
				return []graph.FileID{gone}
			}
			return []graph.FileID{gone, gone}
		}
	}
	return kept
}
