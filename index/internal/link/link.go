// Package link resolves Facts into a Graph. It knows no language: it evaluates facts.Expr and asks each
// language's Resolver where imports lead. A file's Links are a pure function of the files that it reads and the
// names that it looks up, with no memo shared between files, so an update equals a rebuild whatever the scheduling.
package link

import (
	"iter"
	"slices"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/lang"
	"skel/index/internal/parallel"
)

// Input is the state of a project to link.
type Input struct {
	Files     []graph.File // sorted by path; Link fills in their Links
	Languages []*lang.Language
	Project   lang.Project
	// Hosts has, for each file that is facts.Attached, the files that attach it.
	Hosts map[string][]string
	// Previous is the graph of an earlier state, if there is one, so that most of it can be kept.
	Previous *graph.Graph
	// Moved says that something other than Files changed which may move an import: a link, a binary file.
	Moved bool
}

// Link returns the graph, and how many files had to be linked anew.
func Link(in Input) (*graph.Graph, int) {
	c := compare(in)
	c.resolveImports()
	c.findRevisions()
	stale := c.stale()
	c.renumberKept(stale)
	if len(stale) > 0 {
		p := newProgram(in.Files)
		// Workers read every file's import tables through p, so results are attached only at the end.
		linked := make([]*graph.Links, len(stale))
		parallel.Workers(len(stale), func(jobs iter.Seq[int]) {
			l := newLinker(p)
			for i := range jobs {
				linked[i] = l.linkFile(stale[i])
			}
		})
		for i, file := range stale {
			in.Files[file].Links = linked[i]
		}
	}
	return graph.Build(in.Files, c.keptTables(stale)), len(stale)
}

// linkFile resolves everything that one file says. A fault costs that file's links, and nothing else.
func (l *linker) linkFile(file graph.FileID) (links *graph.Links) {
	f, imports := l.files[file].Facts, l.files[file].Links
	links = &graph.Links{Targets: imports.Targets, States: imports.States,
		Keys: make([]graph.KeyLink, len(f.Keys)), Aliases: make([]graph.Place, len(f.Aliases))}
	l.start(file)
	defer func() {
		links.Faulted = recover() != nil
		links.Refs, links.ByTarget, links.Unresolved = slices.Clone(l.refs), byTarget(l.refs), slices.Clone(l.unresolved)
		links.Unfollowed = slices.Clone(l.unfollowed)
		slices.Sort(l.lookedUp)
		links.Reads, links.Names = slices.Clone(l.reads), slices.Clone(l.lookedUp)
	}()
	for _, use := range f.Uses {
		l.linkUse(f, use)
	}
	for i, alias := range f.Aliases {
		l.resetBudget()
		if found := l.referLeniently(scope{file: file}, alias.Expr, facts.AsValue); len(found) > 0 && l.isProjectSymbol(found[0].at) {
			links.Aliases[i] = found[0].at
		}
	}
	l.linkKeys(f, links)
	for d := 1; d < len(f.Decls); d++ {
		l.linkRelations(f, facts.DeclID(d))
	}
	links.Signatures = l.signatures(f)
	return links
}

func byTarget(refs []graph.Ref) []uint32 {
	keys := make([]uint64, len(refs))
	for i, r := range refs {
		keys[i] = uint64(r.To.File)<<32 | uint64(i)
	}
	slices.Sort(keys)
	order := make([]uint32, len(keys))
	for i, key := range keys {
		order[i] = uint32(key)
	}
	return order
}
