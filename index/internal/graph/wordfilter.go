package graph

import (
	"iter"
	"math/bits"
	"slices"
)

// A wordFilter has a row of bits, one per file, for each bucket of words. Looking a word up in every file costs a
// cache miss apiece; a row rules out nine files in ten at once.
type wordFilter struct {
	rows  []uint64
	width int // of a row
	// edited is a row of the files that have changed since the others were filled, and so may hold any word.
	edited []uint64
}

const bucketBits = 11

func (s *wordFilter) row(word uint32) []uint64 {
	bucket := int(word * 2654435761 >> (32 - bucketBits))
	return s.rows[bucket*s.width:][:s.width]
}

func (g *Graph) buildWordFilter() *wordFilter {
	s := &wordFilter{width: (len(g.Files) + 63) / 64}
	s.edited = make([]uint64, s.width)
	s.rows = make([]uint64, s.width<<bucketBits)
	for file := range g.Files {
		f := &g.Files[file]
		if !f.IsSource() {
			continue
		}
		for _, words := range [...][]uint32{f.PathWords, f.Facts.Words} {
			for _, word := range words {
				s.row(word)[file/64] |= 1 << (file % 64)
			}
		}
	}
	return s
}

// with returns the filter for after some files were edited.
func (s *wordFilter) with(edited []FileID) *wordFilter {
	next := &wordFilter{s.rows, s.width, slices.Clone(s.edited)}
	for _, file := range edited {
		next.edited[file/64] |= 1 << (file % 64)
	}
	return next
}

// mayHold yields, in order, every source file whose path or text holds word, and some that do not.
func (g *Graph) mayHold(word uint32) iter.Seq[FileID] {
	return func(yield func(FileID) bool) {
		filter := g.words.get()
		for i, set := range filter.row(word) {
			for set |= filter.edited[i]; set != 0; set &= set - 1 {
				if !yield(FileID(i*64 + bits.TrailingZeros64(set))) {
					return
				}
			}
		}
	}
}
