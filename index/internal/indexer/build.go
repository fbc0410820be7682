package indexer

import (
	"context"
	"fmt"
	"iter"
	"maps"
	"slices"
	"sync"

	"github.com/zeebo/xxh3"

	"skel/index/internal/config"
	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/keys"
	"skel/index/internal/link"
	"skel/index/internal/packs"
	"skel/index/internal/parallel"
	"skel/index/internal/store"
	"skel/index/internal/workspace"
)

// build returns the snapshot of listing, taking from old whatever still holds.
func (ix *Indexer) build(ctx context.Context, listing *workspace.Listing, old *Snapshot) (*Snapshot, error) {
	next := &Snapshot{Listing: listing, mapping: old.mapping}
	if text, err := ix.workspace.Read(config.Name); err == nil {
		next.Config = config.Parse(text)
	}
	next.Rules = &keys.Rules{Own: next.Config.Keys, Packs: packs.All(), Declared: ix.manifests.declared(ix.workspace, listing)}
	next.Settings = xxh3.HashString(fmt.Sprint(next.Config.Keys, next.Rules.Identity()))
	if old.Settings != next.Settings {
		old = &Snapshot{}
	}
	next.Parsed = ix.examineAll(ctx, next, old)
	hosts, oldHosts := hostsIn(next.Entries), hostsIn(old.Entries)
	next.Parsed += ix.attach(ctx, next, hosts, oldHosts)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	next.Surroundings = surroundings(listing, next.Entries)
	files := graphFiles(next.Entries)
	moved := next.Surroundings != old.Surroundings || ix.unlistedChanged(old) || !maps.EqualFunc(hosts, oldHosts, slices.Equal)
	if !moved {
		next.Unlisted = old.Unlisted
	}
	sameFile := func(a, b graph.File) bool { return a.Path == b.Path && a.Hash == b.Hash && a.Facts == b.Facts }
	if old.Graph != nil && !moved && slices.EqualFunc(files, old.Graph.Files, sameFile) {
		next.Graph = old.Graph
	} else {
		p := newProject(ix.workspace, listing, next.Entries)
		next.Graph, next.Linked = link.Link(link.Input{Files: files, Previous: old.Graph, Moved: moved,
			Languages: languages, Project: p, Hosts: hosts})
		next.Unlisted = p.unlistedFiles(next.Unlisted)
	}
	file := 0
	for i := range next.Entries {
		if next.Entries[i].Skipped == "" {
			next.Entries[i].File = next.Graph.Files[file]
			file++
		}
	}
	return next, nil
}

// examineAll fills in the entries of next, and returns how many files were parsed.
func (ix *Indexer) examineAll(ctx context.Context, next, old *Snapshot) int {
	type job struct {
		entry int
		old   *store.Entry
	}
	var jobs []job
	next.Entries = make([]store.Entry, 0, len(next.Listing.Files))
	pending, settled, rest := 0, 0, old.Entries
	for _, f := range next.Listing.Files {
		if ix.isOwn(f.Path) {
			continue
		}
		for len(rest) > 0 && rest[0].Path < f.Path {
			rest = rest[1:]
		}
		var before *store.Entry
		if len(rest) > 0 && rest[0].Path == f.Path && !ix.isDropped(f.Path) {
			before = &rest[0]
		}
		if before != nil && before.Stamp == f.Stamp && !before.Young {
			if next.Entries = append(next.Entries, *before); before.IsSource() {
				settled++
			}
			continue
		}
		if IsSource(f.Path) {
			pending++
		}
		jobs = append(jobs, job{len(next.Entries), before})
		next.Entries = append(next.Entries, store.Entry{File: graph.File{Path: f.Path}, Stamp: f.Stamp, Young: f.Young})
	}
	ix.progress.start(settled+pending, settled)

	known := sync.OnceValue(func() map[contentKey]*facts.File { return ix.byContent(old.Entries) })
	parallel.Workers(len(jobs), func(numbers iter.Seq[int]) {
		x := ix.newExaminer(next, known)
		defer x.close()
		for i := range numbers {
			if ctx.Err() != nil {
				return
			}
			e := &next.Entries[jobs[i].entry]
			parsed := x.examine(e, jobs[i].old, LanguageOf(e.Path))
			if e.Skipped == "" {
				e.Tier = TierOf(&e.File)
			}
			if e.IsSource() && !IsSource(e.Path) {
				ix.progress.total.Add(1) // a script
			}
			if e.IsSource() {
				ix.progress.step(parsed)
			} else if IsSource(e.Path) {
				ix.progress.total.Add(-1) // skipped
			}
		}
	})
	return ix.Progress().Parsed
}

// byContent lets a file that was moved or copied keep its facts.
func (ix *Indexer) byContent(entries []store.Entry) map[contentKey]*facts.File {
	known := make(map[contentKey]*facts.File, len(entries))
	for i := range entries {
		if e := &entries[i]; e.IsParsed() && len(ix.dropped) == 0 {
			known[contentKeyOf(&e.File)] = e.Facts
		}
	}
	return known
}

func graphFiles(entries []store.Entry) []graph.File {
	files := make([]graph.File, 0, len(entries))
	for i := range entries {
		if entries[i].Skipped == "" {
			files = append(files, entries[i].File)
		}
	}
	return files
}

// surroundings hashes what an import may depend on that is not a file of the graph.
func surroundings(listing *workspace.Listing, entries []store.Entry) uint64 {
	sum := xxh3.New()
	for _, l := range listing.Links {
		fmt.Fprintln(sum, l.Path, "\x00", l.Target)
	}
	for i := range entries {
		if entries[i].Skipped != "" {
			fmt.Fprintln(sum, entries[i].Path)
		}
	}
	return sum.Sum64()
}
