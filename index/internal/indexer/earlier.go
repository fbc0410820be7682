package indexer

import (
	"context"
	"iter"
	"maps"
	"slices"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/link"
	"skel/index/internal/parallel"
	"skel/index/internal/store"
)

// earlierFacts keeps what the last call of Earlier parsed, since the next one mostly has the same base.
type earlierFacts struct {
	settings uint64
	known    map[contentKey]*facts.File
}

// WithoutBarred drops the paths that would not be read if they were files now.
func (ix *Indexer) WithoutBarred(ctx context.Context, paths []string) ([]string, error) {
	return inTurn(ctx, ix, func() ([]string, error) {
		return slices.DeleteFunc(paths, func(path string) bool { return ix.isOwn(path) || ix.workspace.Bars(path) }), nil
	})
}

// Earlier returns the graph that now would have, if some files had these texts and others were not there.
// It costs what the same edits would, and leaves the index as it is.
func (ix *Indexer) Earlier(ctx context.Context, now *Snapshot, texts map[string][]byte, absent map[string]bool) (*graph.Graph, error) {
	return inTurn(ctx, ix, func() (*graph.Graph, error) {
		entries := slices.DeleteFunc(slices.Clone(now.Entries), func(e store.Entry) bool {
			_, differs := texts[e.Path]
			return differs || absent[e.Path]
		})
		entries = append(entries, ix.examineEarlier(now, texts)...)
		slices.SortFunc(entries, func(a, b store.Entry) int { return strings.Compare(a.Path, b.Path) })
		p, hosts := newProject(ix.workspace, now.Listing, entries), hostsIn(entries)
		p.texts = texts
		g, _ := link.Link(link.Input{Files: graphFiles(entries), Previous: now.Graph, Languages: languages, Project: p, Hosts: hosts,
			Moved: !maps.EqualFunc(hosts, hostsIn(now.Entries), slices.Equal)})
		return g, nil
	})
}

func (ix *Indexer) examineEarlier(now *Snapshot, texts map[string][]byte) []store.Entry {
	if ix.earlier.settings != now.Settings {
		ix.earlier = earlierFacts{settings: now.Settings}
	}
	paths := slices.Collect(maps.Keys(texts))
	entries := make([]store.Entry, len(paths))
	parallel.Workers(len(paths), func(numbers iter.Seq[int]) {
		x := ix.newExaminer(now, func() map[contentKey]*facts.File { return ix.earlier.known })
		x.read = func(path string, _ *[]byte) ([]byte, error) { return texts[path], nil }
		defer x.close()
		for i := range numbers {
			e, language := &entries[i], LanguageOf(paths[i])
			if current := find(now.Entries, paths[i]); language == nil && current != nil {
				language = current.Language // a template that is attached
			}
			e.Path = paths[i]
			if x.examine(e, nil, language); e.Skipped == "" {
				e.Tier = TierOf(&e.File)
			}
		}
	})
	ix.earlier.known = ix.byContent(entries)
	return entries
}
