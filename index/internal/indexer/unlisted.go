package indexer

import (
	"maps"
	"slices"

	"github.com/zeebo/xxh3"

	"skel/index/internal/store"
)

// A resolver may read files that the listing leaves out and no watcher sees, such as a generated tsconfig.
// The state notes each one that was asked for, present or not, and every refresh looks at them again.

func unlistedHash(place string, text []byte) uint64 {
	return xxh3.HashSeed(text, xxh3.HashString(place))
}

func (p *project) ReadUnlisted(path string) (place string, text []byte) {
	place, text = p.workspace.ReadUnlisted(path)
	p.mu.Lock()
	defer p.mu.Unlock()
	if _, known := p.unlisted[path]; !known { // if it has changed since, the first hash brings another refresh
		p.unlisted[path] = unlistedHash(place, text)
	}
	return place, text
}

// unlistedFiles returns what has been asked for, after the files that kept links rest on.
func (p *project) unlistedFiles(kept []store.Unlisted) []store.Unlisted {
	for _, f := range kept {
		p.unlisted[f.Path] = f.Hash
	}
	var files []store.Unlisted
	for _, path := range slices.Sorted(maps.Keys(p.unlisted)) {
		files = append(files, store.Unlisted{Path: path, Hash: p.unlisted[path]})
	}
	return files
}

func (ix *Indexer) unlistedChanged(s *Snapshot) bool {
	return slices.ContainsFunc(s.Unlisted, func(f store.Unlisted) bool {
		return unlistedHash(ix.workspace.ReadUnlisted(f.Path)) != f.Hash
	})
}
