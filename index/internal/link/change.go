package link

import (
	"slices"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/lang"
	"skel/index/internal/parallel"
)

// gone stands for a file that no longer exists.
const gone = ^graph.FileID(0)

// A change is the difference between two states of a project.
type change struct {
	changed    []bool // by file: its facts, or where its imports lead
	resolveAll bool
	linkAll    bool // a name that is visible everywhere came or went
}

// compare hands the previous Links to the files that are unchanged, renumbered.
func compare(in Input) *change {
	c := &change{changed: make([]bool, len(in.Files)), resolveAll: in.Moved}
	now := make([]graph.FileID, len(in.Previous))
	before := make([]*graph.File, len(in.Files))
	renumbered := len(in.Files) != len(in.Previous)
	next := 0
	for old := range in.Previous {
		f := &in.Previous[old]
		for next < len(in.Files) && in.Files[next].Path < f.Path {
			next++
		}
		if now[old] = gone; next < len(in.Files) && in.Files[next].Path == f.Path {
			now[old], before[next] = graph.FileID(next), f
		} else {
			c.linkAll = c.linkAll || len(ambientNames(f.Facts)) > 0
		}
		renumbered = renumbered || now[old] != graph.FileID(old)
	}
	c.resolveAll = c.resolveAll || renumbered
	for i := range in.Files {
		f, old := &in.Files[i], before[i]
		if old != nil && old.Hash == f.Hash && old.Facts == f.Facts {
			if f.Links = old.Links; renumbered {
				f.Links = renumber(old.Links, now)
			}
			continue
		}
		f.Links, c.changed[i] = nil, true
		was := graph.Plain
		if old != nil {
			was = old.Facts
		}
		c.linkAll = c.linkAll || !slices.Equal(ambientNames(was), ambientNames(f.Facts))
		c.resolveAll = c.resolveAll || !samePackageNames(was, f.Facts) ||
			slices.ContainsFunc(in.Languages, func(l *lang.Language) bool { return l.IsConfig != nil && l.IsConfig(f.Path) })
	}
	return c
}

// samePackageNames reports whether two states of a file add the same names to the same package.
func samePackageNames(was, now *facts.File) bool {
	name := was.Str(was.Info.Package)
	return name == now.Str(now.Info.Package) && (name == "" ||
		slices.EqualFunc(was.Exports, now.Exports, func(a, b facts.Export) bool { return was.Str(a.Name) == now.Str(b.Name) }))
}

type ambientName struct {
	name    string
	meaning facts.Meaning
	script  bool
}

func ambientNames(f *facts.File) []ambientName {
	var names []ambientName
	for d := range f.Decls {
		if decl := &f.Decls[d]; decl.Flags&facts.Ambient != 0 {
			names = append(names, ambientName{f.Str(decl.Name), decl.Meaning, f.Info.Traits&facts.Script != 0})
		}
	}
	return names
}

// renumber copies links with new file numbers. A link to a file that is gone is always among Reads too.
func renumber(old *graph.Links, now []graph.FileID) *graph.Links {
	links := *old
	links.Targets, links.Reads = slices.Clone(old.Targets), slices.Clone(old.Reads)
	links.Refs, links.Keys, links.Aliases = slices.Clone(old.Refs), slices.Clone(old.Keys), slices.Clone(old.Aliases)
	for _, files := range [][]graph.FileID{links.Targets, links.Reads} {
		for i := range files {
			files[i] = now[files[i]]
		}
	}
	move := func(p *graph.Place) {
		if p.Decl != facts.Top {
			p.File = now[p.File]
		}
	}
	for i := range links.Refs {
		move(&links.Refs[i].To)
		move(&links.Refs[i].Heir)
	}
	for i := range links.Aliases {
		move(&links.Aliases[i])
	}
	for i := range links.Keys {
		move(&links.Keys[i].Holder)
		move(&links.Keys[i].Class)
		move(&links.Keys[i].Mounted)
		links.Keys[i].Name.File, links.Keys[i].Prefix.File = now[links.Keys[i].Name.File], now[links.Keys[i].Prefix.File]
	}
	return &links
}

// resolveImports gives every file its import tables, and marks those in which an import has moved.
func resolveImports(in Input, c *change) {
	var pending []int
	resolvers := map[string]lang.Resolver{}
	for i := range in.Files {
		if f := &in.Files[i]; c.changed[i] || c.resolveAll && len(f.Facts.Imports) > 0 {
			pending = append(pending, i)
			if _, ok := resolvers[f.Language]; !ok && len(f.Facts.Imports) > 0 {
				resolvers[f.Language] = languageNamed(in.Languages, f.Language).NewResolver(in.Project)
			}
		}
	}
	if len(pending) == 0 {
		return
	}
	numbers := make(map[string]graph.FileID, len(in.Files))
	for i := range in.Files {
		numbers[in.Files[i].Path] = graph.FileID(i)
	}
	parallel.For(len(pending), func(job int) {
		f := &in.Files[pending[job]]
		links := resolveFile(f, resolvers[f.Language], numbers)
		if old := f.Links; old == nil || !slices.Equal(old.Targets, links.Targets) ||
			!slices.Equal(old.TargetStart, links.TargetStart) || !slices.Equal(old.States, links.States) {
			f.Links, c.changed[pending[job]] = links, true
		}
	})
}

func languageNamed(languages []*lang.Language, name string) *lang.Language {
	return languages[slices.IndexFunc(languages, func(l *lang.Language) bool { return l.Name == name })]
}

func resolveFile(f *graph.File, resolver lang.Resolver, numbers map[string]graph.FileID) *graph.Links {
	imports := f.Facts.Imports
	links := &graph.Links{TargetStart: make([]uint32, 1, len(imports)+1), States: make([]graph.ImportState, len(imports))}
	for i, written := range imports {
		resolution := resolver.Resolve(f.Path, f.Facts.Str(written.Spec))
		for _, path := range resolution.Files {
			if target, ok := numbers[path]; ok {
				links.Targets = append(links.Targets, target)
			}
		}
		links.TargetStart = append(links.TargetStart, uint32(len(links.Targets)))
		if len(resolution.Files) == 0 {
			links.States[i] = graph.Broken
			if resolution.External {
				links.States[i] = graph.External
			}
		}
	}
	return links
}

// stale returns the files whose links may differ from what they hold.
func (c *change) stale(files []graph.File) []graph.FileID {
	// A look-up in a file that re-exports others whole reads only the file in which it succeeds,
	// so such a file changes with all of them.
	passedOnBy := map[graph.FileID][]graph.FileID{}
	var queue []graph.FileID
	for i := range files {
		for n, written := range files[i].Facts.Imports {
			for _, target := range files[i].Links.ImportTargets(n) {
				if written.Flags&facts.ReexportsAll != 0 {
					passedOnBy[target] = append(passedOnBy[target], graph.FileID(i))
				}
			}
		}
		if c.changed[i] {
			queue = append(queue, graph.FileID(i))
		}
	}
	for i := 0; i < len(queue); i++ {
		for _, barrel := range passedOnBy[queue[i]] {
			if !c.changed[barrel] {
				c.changed[barrel], queue = true, append(queue, barrel)
			}
		}
	}
	var stale []graph.FileID
	readChanged := func(read graph.FileID) bool { return read == gone || c.changed[read] }
	for i := range files {
		if files[i].Language != "" && (c.linkAll || c.changed[i] || slices.ContainsFunc(files[i].Links.Reads, readChanged)) {
			stale = append(stale, graph.FileID(i))
		}
	}
	return stale
}
