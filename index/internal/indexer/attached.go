package indexer

import (
	"context"
	"iter"
	"maps"
	"path"
	"slices"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/lang"
	"skel/index/internal/parallel"
	"skel/index/internal/store"
)

// Some files are code only because source says so, as a component does of its template; see facts.Attached. They are
// first examined as what their name makes them, so that a project without such source pays nothing.

// hostsIn returns, for each file that is attached, the files that attach it.
func hostsIn(entries []store.Entry) map[string][]string {
	hosts := map[string][]string{}
	for i := range entries {
		e := &entries[i]
		if e.Facts == nil || e.Facts.Info.Traits&facts.Attaches == 0 {
			continue
		}
		for _, written := range e.Facts.Imports {
			if written.Flags&facts.Attached != 0 {
				file := path.Join(path.Dir(e.Path), e.Facts.Str(written.Spec))
				hosts[file] = append(hosts[file], e.Path)
			}
		}
	}
	return hosts
}

// attach examines again the files that have become attached or have ceased to be, and returns how many it parsed.
func (ix *Indexer) attach(ctx context.Context, next *Snapshot, hosts, oldHosts map[string][]string) (parsed int) {
	languageOf := func(file string) *lang.Language {
		if len(hosts[file]) > 0 {
			return find(next.Entries, hosts[file][0]).Language
		}
		return LanguageOf(file)
	}
	files := slices.AppendSeq(slices.Collect(maps.Keys(hosts)), maps.Keys(oldHosts))
	slices.Sort(files)
	// All entries are found first, since a search would read those that other workers are replacing.
	type change struct {
		entry    *store.Entry
		language *lang.Language
	}
	var changes []change
	for _, file := range slices.Compact(files) {
		if e := find(next.Entries, file); e != nil && e.Skipped == "" && e.Language != languageOf(file) {
			changes = append(changes, change{e, languageOf(file)})
		}
	}
	parallel.Workers(len(changes), func(numbers iter.Seq[int]) {
		x := ix.newExaminer(next, func() map[contentKey]*facts.File { return nil })
		defer x.close()
		for i := range numbers {
			if ctx.Err() != nil {
				return
			}
			e := changes[i].entry
			*e = store.Entry{File: graph.File{Path: e.Path}, Stamp: e.Stamp, Young: e.Young}
			x.examine(e, nil, changes[i].language)
			if e.Skipped == "" {
				e.Tier = TierOf(&e.File)
			}
		}
	})
	for _, c := range changes {
		if c.entry.IsSource() {
			parsed++
		}
	}
	return parsed
}

func (ix *Indexer) newExaminer(next *Snapshot, known func() map[contentKey]*facts.File) *examiner {
	return &examiner{read: ix.workspace.Glance, rules: next.Rules, known: known, extractors: map[*lang.Language]lang.Extractor{}}
}
