package graph

import (
	"iter"
	"math/bits"
	"slices"
)

// A wordFilter has a row of bits, one per file, for each bucket of words. Looking a word up in every file costs a
// cache miss apiece; two rows rule out nearly all the others at once.
type wordFilter struct {
	rows  []uint64
	width int // of a row
	// edited is a row of the files that have changed since the others were filled, and so may hold any word.
	edited []uint64
}

const bucketBits = 11

// rowsOf returns two rows, in both of which a file that holds the word has its bit.
func (s *wordFilter) rowsOf(word uint32) (first, second []uint64) {
	mixed := word * 2654435761
	row := func(bucket uint32) []uint64 { return s.rows[int(bucket%(1<<bucketBits))*s.width:][:s.width] }
	return row(mixed >> (32 - bucketBits)), row(mixed >> (32 - 2*bucketBits))
}

func (g *Graph) buildWordFilter() *wordFilter {
	s := &wordFilter{width: (len(g.Files) + 63) / 64}
	s.edited = make([]uint64, s.width)
	s.rows = make([]uint64, s.width<<bucketBits)
	for file := range g.Files {
		f := &g.Files[file]
		if !f.IsParsed() {
			continue
		}
		for _, words := range [...][]uint32{f.PathWords, f.Facts.Words} {
			for _, word := range words {
				first, second := s.rowsOf(word)
				first[file/64] |= 1 << (file % 64)
				second[file/64] |= 1 << (file % 64)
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

// mayHold yields, in order, every parsed file whose path or text holds all of some words, and some other files.
func (g *Graph) mayHold(words ...uint32) iter.Seq[FileID] {
	return func(yield func(FileID) bool) {
		filter := g.words.get()
		sets := slices.Repeat([]uint64{^uint64(0)}, filter.width)
		for _, word := range words {
			first, second := filter.rowsOf(word)
			for i := range sets {
				sets[i] &= first[i]&second[i] | filter.edited[i]
			}
		}
		for i, set := range sets {
			for ; set != 0; set &= set - 1 {
				if file := i*64 + bits.TrailingZeros64(set); file >= len(g.Files) || !yield(FileID(file)) {
					return
				}
			}
		}
	}
}
