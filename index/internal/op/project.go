package op

import (
	"strings"

	"skel/index/internal/config"
	"skel/index/internal/indexer"
)

// A projectState is what providers may know of a snapshot.
type projectState struct {
	snapshot *indexer.Snapshot
	paths    []string
}

// Observe makes ObservedPaths and ObservedConfig those of a snapshot. Call it before asking a provider.
func (s *Session) Observe(snapshot *indexer.Snapshot) {
	if known := s.observed.Load(); known != nil && known.snapshot == snapshot {
		return
	}
	paths := make([]string, 0, len(snapshot.Graph.Files))
	for i := range snapshot.Graph.Files {
		// What a test's sample project depends on is no dependency of this one.
		if path := snapshot.Graph.Files[i].Path; !strings.HasPrefix(path, "testdata/") && !strings.Contains(path, "/testdata/") {
			paths = append(paths, path)
		}
	}
	s.observed.Store(&projectState{snapshot, paths})
}

// ObservedPaths gives providers the project's text files, sorted.
func (s *Session) ObservedPaths() []string { return s.observed.Load().paths }

// ObservedConfig gives providers the project's settings.
func (s *Session) ObservedConfig() config.Config { return s.observed.Load().snapshot.Config }
