package indexer

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"skel/index/internal/graph"
	"skel/index/internal/lang"
	"skel/index/internal/store"
	"skel/index/internal/workspace"
)

// project is what the languages' resolvers see of the root.
type project struct {
	workspace *workspace.Workspace
	listing   *workspace.Listing
	entries   []store.Entry
	texts     map[string][]byte // that stand in for what is on disk
	paths     func() []string
	present   func() map[string]bool

	mu       sync.Mutex
	unlisted map[string]uint64 // hashes by path; guarded by mu
}

func newProject(w *workspace.Workspace, listing *workspace.Listing, entries []store.Entry) *project {
	p := &project{workspace: w, listing: listing, entries: entries, unlisted: map[string]uint64{}}
	p.paths = sync.OnceValue(func() []string {
		paths := make([]string, len(entries))
		for i := range entries {
			paths[i] = entries[i].Path
		}
		return paths
	})
	p.present = sync.OnceValue(func() map[string]bool {
		present := make(map[string]bool, len(entries))
		for i := range entries {
			present[entries[i].Path] = true
		}
		return present
	})
	return p
}

func (p *project) Name() string                 { return filepath.Base(p.workspace.Root()) }
func (p *project) Paths() []string              { return p.paths() }
func (p *project) Has(path string) bool         { return p.present()[path] }
func (p *project) Canonical(path string) string { return p.listing.Canonical(path) }

func (p *project) Read(path string) ([]byte, error) {
	if text, ok := p.texts[path]; ok {
		return text, nil
	}
	return p.workspace.Read(path)
}

func (p *project) Package(path string) string {
	e := find(p.entries, path)
	if e == nil || e.Facts == nil {
		return ""
	}
	return e.Facts.Str(e.Facts.Info.Package)
}

func (p *project) Exports(path string) []string {
	e := find(p.entries, path)
	if e == nil || e.Facts == nil {
		return nil
	}
	names := make([]string, len(e.Facts.Exports))
	for i, export := range e.Facts.Exports {
		names[i] = e.Facts.Str(export.Name)
	}
	return names
}

func find(entries []store.Entry, path string) *store.Entry {
	i, ok := slices.BinarySearchFunc(entries, path, func(e store.Entry, path string) int { return strings.Compare(e.Path, path) })
	if !ok {
		return nil
	}
	return &entries[i]
}

// Skipped says why a listed file is not in the graph, or is empty.
func (s *Snapshot) Skipped(path string) string {
	if e := find(s.Entries, path); e != nil {
		return e.Skipped
	}
	return ""
}

// Project returns the root as the languages see it.
func (ix *Indexer) Project(s *Snapshot) lang.Project {
	return newProject(ix.workspace, s.Listing, s.Entries)
}

// ConfigProblems names the languages' configuration files that cannot be used, tests' fixtures aside.
func (ix *Indexer) ConfigProblems(s *Snapshot) (problems []string) {
	g, p := s.Graph, ix.Project(s)
	for i, f := range g.Files {
		for _, l := range languages {
			if l.CheckConfig == nil || g.Tiers[i] == graph.Test || !l.IsConfig(f.Path) {
				continue
			}
			if err := l.CheckConfig(p, f.Path); err != nil {
				problems = append(problems, fmt.Sprintf("%s: %v; the file is ignored", f.Path, err))
			}
		}
	}
	return problems
}
